#!/usr/bin/env python3
"""Prints the figures of docs/performance.md and data/benchmarks. Usage: benches/run.py [SECTION...]"""

import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import bindings
import boards
import chomp
import inputs
import limits
import octal
import opponent
import outcomes
import partizan
import proofs
import quotients
import rule_files
import scripts
import search
from measure import GRUNDY, ROOT, duration, grundy, header, once, report, row

# A command that runs SPOTS, given a number of spots.
SPOTS = os.environ.get("SPOTS", "").split()


def deletions() -> None:
    header("Job", "Time", "Memory")
    command = "value deletions 8315553613086720000"
    report(f"`{command}`", grundy(command), "Winning moves (2)")
    for start, state in (("314159265358979323", "won"), ("999999999999999999 --normal", "lost")):
        run = grundy(f"play deletions {start} --level tough --first computer --format json")
        report(f"`play`: start up and make a tough reply on 18 digits, {state}", run, '"move"')
    to_digits = bytes(ord("0") + byte % 10 for byte in range(256))
    with tempfile.TemporaryDirectory() as folder:
        digits = Path(folder, "digits.txt")
        for power in (7, 8):
            digits.write_bytes(random.Random(1).randbytes(10**power).translate(to_digits))
            run = grundy(f"value deletions --input {digits} -o {os.devnull}")
            report(f"`value deletions --input`, one string of 10^{power} random digits", run)
        run = grundy(f"table deletions --length 7 -o {folder}/table.csv")
        rate = f"{10 / run.seconds:.1f} million rows a second"
        report(f"`table deletions --length 7` to a file: {rate}", run)


def counts() -> None:
    header("Job", "Time", "Memory")
    for length in (1000, 3000):
        command = f"stats deletions --length {length}"
        report(f"`{command}`", grundy(command), f"{length},0,")
    with tempfile.TemporaryDirectory() as folder:
        report("`report`", grundy(f"report -o {folder}"))


def heaps() -> None:
    header("Job", "Time", "Memory")
    for command, expected in (
        ("table 0.F6 --to 5000", "\n1929,326,"),
        ("stats subtraction:squares --to 1e7", "\n0,"),
        ("census 0.xxx --limit 1e4", "\n0.77,proved,71,12,"),
        ("value kayles 1e100 7", "Value:      3"),
    ):
        report(f"`{command}`", grundy(command), expected)


def sprouts() -> None:
    header("Spots", "Outcome", "SPOTS", "grundy", "Memory")
    for spots in range(6, 14):
        outcome = "N" if spots % 6 >= 3 else "P"
        run = grundy(f"value sprouts {spots} --outcome-only --max-moves 0")
        assert f"Outcome:    {outcome}" in run.output
        peer = duration(once([*SPOTS, str(spots)], "").seconds) if SPOTS else ""
        row(spots, outcome, peer, duration(run.seconds), f"{run.megabytes:.0f} MB")


def theories() -> None:
    header("Job", "Time", "Memory")
    for command, expected in (
        ("value wythoff 3000,3000", "Outcome:    N"),
        ("value wythoff 1e1000,2e1000 --outcome-only", "Winning moves (1)"),
        ("table mock-turtles --to 1e5", "\n100000,"),
        ("value mock-turtles 1e5", "Winning moves"),
        ("table moebius --to 1000", "\n12,213,"),
        ("table mogul --to 200", "\n12,911,"),
    ):
        report(f"`{command}`", grundy(command), expected)


def misere() -> None:
    header("Job", "Time", "Memory")
    for game, last_heap in (("kayles", 50), ("0.07", 60)):
        command = f"table {game} --to {last_heap} --genus"
        report(f"`{command}`", grundy(command), f"\n{last_heap},")
    for spots in (10, 12):
        command = f"value sprouts {spots} --misere"
        report(f"`{command}`", grundy(f"{command} --max-moves 0"), "Outcome:    N")
    header("Game", "Last heap with its genus after one minute")
    for game in ("kayles", "0.07"):
        bounds = ["--time-limit", "60", "--memory-limit", "16G"]
        table = [GRUNDY, "table", game, "--to", "250", "--genus", *bounds]
        row(game, subprocess.run(table, capture_output=True).stdout.count(b"\n") - 2)


def nimbers() -> None:
    header("Job", "Time", "Memory")
    bits = random.Random(1).getrandbits
    lines = "".join(f"{bits(64)}*{bits(64)}\n" for _ in range(10**6))
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(lines)
        file.flush()
        run = grundy(f"nimber --input {file.name} -o {os.devnull}")
        report("`nimber --input`, a million lines of 64-bit `a*b`", run)
    run = grundy(f"nimber {bits(65536):#x}*{bits(65536):#x}")
    report("`nimber`, the product of two numbers of 65,536 bits", run)
    report("`nimber '[w^(w^13)]^47'`", grundy("nimber [w^(w^13)]^47"), "[w^(w^7)+1]")
    cargo = ["cargo", "bench", "--quiet", "--no-default-features", "--bench", "nimber"]
    subprocess.run(cargo, cwd=ROOT, check=True)


SECTIONS: list[Callable[[], None]] = [
    deletions,
    counts,
    heaps,
    search.search,
    search.graphs,
    search.queens,
    search.grids,
    sprouts,
    theories,
    misere,
    nimbers,
    partizan.domineering,
    partizan.partizan,
]
SECTIONS += quotients.SECTIONS + scripts.SECTIONS + limits.SECTIONS + octal.SECTIONS
SECTIONS += bindings.SECTIONS + inputs.SECTIONS + chomp.SECTIONS + rule_files.SECTIONS
SECTIONS += proofs.SECTIONS + boards.SECTIONS + opponent.SECTIONS + outcomes.SECTIONS

if __name__ == "__main__":
    by_name = {section.__name__: section for section in SECTIONS}
    if unknown := set(sys.argv[1:]) - set(by_name):
        sys.exit(f"no section {unknown.pop()}; the sections are {', '.join(by_name)}")
    for name in sys.argv[1:] or by_name:
        by_name[name]()
