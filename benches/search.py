"""Search beside igsolve, and Node Kayles beside queens-nimbers and a plain memo."""

import os
import random
import statistics
import time
from functools import cache

from measure import GRUNDY, Run, duration, grundy, header, once, report, row

IGSOLVE = os.environ.get("IGSOLVE", "igsolve")
QUEENS = os.environ.get("QUEENS", "queens")

# The rows, the columns and the value.
CRAM = [(3, 14, 3), (3, 15, 1), (3, 17, 0), (3, 18, 1), (4, 11, 1), (5, 7, 1), (5, 8, 1), (5, 9, 1)]
CHOMP = [(4, 59, 160), (5, 45, 150), (6, 28, 83), (8, 18, 92), (10, 12, 75), (13, 13, 33)]


def median_of_turns(commands: list[list[str]]) -> list[Run]:
    """They wait on memory, so short runs take turns through the machine's moods."""
    turns: list[list[Run]] = []
    while len(turns) < 5 and sum(turn[0].seconds for turn in turns) < 4:
        turns.append([once(command, "") for command in commands])
    return [
        sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]
        for runs in zip(*turns, strict=True)
    ]


def search() -> None:
    header("Position", "igsolve", "One thread", "Ratio", "Two threads", "Ratio", "Memory")
    ratios: dict[str, list[list[float]]] = {"cram": [], "chomp": []}
    for game, model, boards in (("cram", "cram", CRAM), ("chomp", "chomp-sl", CHOMP)):
        for rows, columns, value in boards:
            ours = [GRUNDY, "value", game, f"{rows}x{columns}", "--max-moves", "0", "--threads"]
            theirs = [IGSOLVE, "--tt", "hash-map", model, f"-r{rows}", f"-c{columns}"]
            peer, *runs = median_of_turns([theirs, [*ours, "1"], [*ours, "2"]])
            assert f"position: {value}\n" in peer.output
            assert all(f"Value:      {value}\n" in run.output for run in runs)
            ratios[game].append([peer.seconds / run.seconds for run in runs])
            cells = [f"{duration(run.seconds)} | {peer.seconds / run.seconds:.1f}" for run in runs]
            memory = max(run.megabytes for run in runs)
            row(f"{game} {rows}x{columns}", duration(peer.seconds), *cells, f"{memory:.0f} MB")
    for name, rows_of_ratios in (*ratios.items(), ("all", ratios["cram"] + ratios["chomp"])):
        one, two = (
            f"{statistics.geometric_mean(each):.1f}" for each in zip(*rows_of_ratios, strict=True)
        )
        row(f"Geometric mean, {name}", "", "", one, "", two, "")


def plain_memo(neighbourhoods: list[int]) -> int:
    """Node Kayles as a researcher would write it: a memo on the connected sets of vertices."""

    def members(vertices: int) -> list[int]:
        return [vertex for vertex in range(len(neighbourhoods)) if vertices >> vertex & 1]

    def value(left: int) -> int:
        total = 0
        while left:
            component, frontier = 0, left & -left
            while frontier:
                lowest = frontier & -frontier
                component |= lowest
                frontier = (frontier | neighbourhoods[lowest.bit_length() - 1] & left) & ~component
            total ^= connected(component)
            left ^= component
        return total

    @cache
    def connected(left: int) -> int:
        seen = {value(left & ~neighbourhoods[vertex]) for vertex in members(left)}
        return min(set(range(len(seen) + 1)) - seen)

    return value((1 << len(neighbourhoods)) - 1)


def queens() -> None:
    header("Side", "Value", "queens-nimbers", "Memory", "grundy", "Memory")
    for side, value in ((13, 1), (14, 0), (15, 1)):
        ours = grundy(f"value node-kayles queens:{side} --max-moves 0")
        assert f"Value:      {value}\n" in ours.output
        peer = once([QUEENS, "nimber", str(side)], "")
        cells = [f"{duration(run.seconds)} | {run.megabytes:.0f} MB" for run in (peer, ours)]
        row(side, value, *cells)


def grids() -> None:
    header("Grid", "Value", "Time", "Memory")
    for columns, value in enumerate((1, 3, 0, 2, 5, 1, 0, 2, 6, 1), 24):
        run = grundy(f"value node-kayles grid:3x{columns}")
        assert f"Value:      {value}\n" in run.output
        row(f"3x{columns}", value, duration(run.seconds), f"{run.megabytes:.0f} MB")


def graphs() -> None:
    header("Random graph", "Plain memo in Python", "One thread", "Ratio")
    for order, density in ((38, 0.1), (38, 0.2), (50, 0.3), (80, 0.5)):
        chance = random.Random(order).random
        edges = [(a, b) for b in range(order) for a in range(b + 1) if a == b or chance() < density]
        neighbourhoods = [0] * order
        for a, b in edges:
            neighbourhoods[a] |= 1 << b
            neighbourhoods[b] |= 1 << a
        start = time.perf_counter()
        value = plain_memo(neighbourhoods)
        plain = time.perf_counter() - start
        position = ",".join(f"{a}-{b}" for a, b in edges)
        run = grundy(f"value node-kayles {position} --max-moves 0 --threads 1")
        assert f"Value:      {value}\n" in run.output
        times = duration(plain), duration(run.seconds), f"{plain / run.seconds:.0f}"
        row(f"{order} vertices, density {density}", *times)

    header("Job", "Time", "Memory")
    command = "value cram 5x9 --memory-limit 40M"
    report(f"`{command}`", grundy(f"{command} --max-moves 0"), "Value:      1\n")
    command = "value node-kayles petersen:18,7 + nim 5"
    report(f"`{command}`", grundy(command), "Winning moves")
    pick = random.Random(1).randrange
    moves = "".join(f"{n // 4 + 1},{pick(n // 4 + 1 + 50 * (n % 99 == 0))}\n" for n in range(10**6))
    run = grundy("table graph:-", moves)
    report("`table graph:FILE`, a million random moves with cycles", run, ",inf(")
