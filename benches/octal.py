"""The sections on octal games."""

import csv
import json
import os
import re
import statistics
import subprocess
from collections.abc import Callable

from measure import GRUNDY, ROOT, Run, duration, grundy, header, measure, once, row

OGSOLVE = os.environ.get("OGSOLVE", "ogsolve")
METHODS = ("rc2", "rc", "rc2s", "rcs", "naive")

# Where the published preperiod is not the least; docs/certificates.md gives the last exception.
LEAST_PREPERIODS = {"4.404": 6_872_964_789}

# Codes that have no proved period within these heaps, with ogsolve's fastest method in a trial.
OTHER_CODES = [
    ("0.04", 60_000, "naive"),
    ("0.06", 60_000, "naive"),
    ("0.14", 100_000, "rc2s"),
    ("0.36", 400_000, "rc2"),
    ("0.37", 200_000, "rc2"),
    ("0.64", 200_000, "rc"),
    ("0.74", 100_000, "rc2"),
    ("0.76", 50_000, "naive"),
    ("0.054", 3_000_000, "rc"),
    ("0.104", 5_000_000, "rc2s"),
    ("0.135", 50_000, "naive"),
    ("0.161", 500_000, "rc"),
    ("0.163", 50_000, "naive"),
    ("0.166", 1_000_000, "rc2"),
    ("0.172", 100_000, "rc2"),
    ("0.204", 100_000, "rc2s"),
    ("0.414", 40_000, "naive"),
    ("0.774", 200_000, "rc2"),
    ("4.007", 40_000, "rc2s"),
    ("4.045", 3_000_000, "rc"),
    ("4.404", 500_000, "rc2"),
    ("0.0755", 300_000, "rc2s"),
    ("0.1127", 2_000_000, "rc2s"),
    ("0.1235", 40_000, "rcs"),
    ("0.3446", 40_000, "naive"),
    ("0.3661", 100_000, "rc2s"),
    ("0.4244", 100_000, "rc2"),
    ("0.4504", 2_000_000, "rc"),
    ("0.6261", 40_000, "rc2s"),
    ("0.6744", 100_000, "rc2s"),
    ("0.7607", 40_000, "rcs"),
    ("0.7723", 40_000, "naive"),
    ("0.7745", 2_000_000, "rc2s"),
    ("0.7746", 2_000_000, "rc"),
    ("4.0747", 40_000, "naive"),
    ("4.4465", 300_000, "rc2"),
]


def published(name: str) -> list[dict[str, str]]:
    with open(ROOT / "data/published" / name) as table:
        return list(csv.DictReader(table))


def checksum(game: str, last_heap: int) -> str:
    command = [GRUNDY, "table", game, "--to", str(last_heap), "--format", "bfile"]
    low = high = 0
    for line in subprocess.check_output(command).splitlines():
        low += int(line.split()[1])
        high += low
    return f"{high % 65536:04X}{low % 65536:04X}"


def ogsolve(game: str, last_heap: int, method: str) -> list[str]:
    return [OGSOLVE, game, "-n", str(last_heap), "-m", method]


def megabytes(run: Run) -> str:
    return f"{run.megabytes:.0f} MB"


def octal() -> None:
    header("Game", "Heaps", "ogsolve", "grundy", "Ratio", "One thread", "Ratio", "Memory")
    ratios = []
    for entry in published("checksums.csv"):
        game, heaps = entry["game"], int(entry["last_heap"])
        assert checksum(game, heaps) == entry["checksum"], game
        peer = measure(ogsolve(game, heaps, entry["ogsolve_method"]))
        runs = [grundy(f"stats {game} --to {heaps} --threads {n}") for n in (0, 1)]
        ratios.append([peer.seconds / run.seconds for run in runs])
        cells = [f"{duration(r.seconds)} | {peer.seconds / r.seconds:.1f}" for r in runs]
        row(game, f"{heaps:,}", duration(peer.seconds), *cells, megabytes(runs[0]))
    both, single = (
        f"{statistics.geometric_mean(column):.1f}" for column in zip(*ratios, strict=True)
    )
    row("Geometric mean", "", "", "", both, "", single, "")


def codes() -> None:
    header("Game", "Heaps", "Largest value", "Rare heaps", "ogsolve", "Method", "grundy", "Ratio")
    ratios = []
    for game, heaps, method in OTHER_CODES:
        peer = once(ogsolve(game, heaps, method), "")
        assert checksum(game, heaps) == re.findall(r"checksum: (\w+)", peer.output)[0].zfill(8), (
            game
        )
        command = [GRUNDY, "stats", game, "--to", str(heaps), "--format", "text"]
        runs = [once(command, "") for _ in range(3)]
        seconds = statistics.median(run.seconds for run in runs)
        facts = re.findall(r"(?:Largest value|Rare heaps): +([\d,]*\d)", runs[0].output)
        ratios.append(peer.seconds / seconds)
        times = duration(peer.seconds), method, duration(seconds)
        row(game, f"{heaps:,}", *facts, *times, f"{ratios[-1]:.1f}")
    row("Geometric mean", *[""] * 6, f"{statistics.geometric_mean(ratios):.1f}")


def methods() -> None:
    """Finds the methods of OTHER_CODES. Each gets as long as the best so far took."""
    header("Game", "Heaps", "Fastest method", "Time")
    for game, heaps, _ in OTHER_CODES:
        best = (60.0, "")
        for method in METHODS:
            command = ["timeout", f"{best[0]:.3f}", *ogsolve(game, heaps, method)]
            try:
                best = min(best, (once(command, "").seconds, method))
            except subprocess.CalledProcessError:
                continue
        row(game, f"{heaps:,}", best[1], duration(best[0]))


def prove(games: list[str], limit: str) -> None:
    header("Game", "Preperiod", "Period", "Theorem", "Heaps", "Time", "Memory")
    periods = {entry["game"]: entry for entry in published("periods.csv")}
    for game in games:
        run = grundy(f"period {game} --limit {limit} --format json")
        answer = json.loads(run.output)
        assert answer["status"] == "proved", game
        found = [answer[key] for key in ("preperiod", "period")]
        preperiod = LEAST_PREPERIODS.get(game, int(periods[game]["preperiod"]))
        assert found == [preperiod, int(periods[game]["period"])], game
        proof = answer["theorem"], f"{answer['heaps_computed']:,}"
        row(game, *(f"{n:,}" for n in found), *proof, duration(run.seconds), megabytes(run))


def records() -> None:
    prove(["0.127", "0.16", "0.56", "0.354", "0.376", "0.454", "0.104", "0.054"], "1e9")


def growth() -> None:
    header("Game", "Heaps", "Time", "Times the row above", "Memory")
    for game, powers in (("0.106", (7, 8, 9)), ("0.6", (5, 6, 7)), ("0.007", (4, 5, 6))):
        before = None
        for power in powers:
            run = grundy(f"stats {game} --to 1e{power}")
            factor = f"{run.seconds / before:.1f}" if before else ""
            row(game, f"10^{power}", duration(run.seconds), factor, megabytes(run))
            before = run.seconds


def long() -> None:
    header("Job", "Time", "Heaps a second", "Memory")
    command = "stats 0.106 --to 1e10"
    run = grundy(command)
    assert sum(int(line["count"]) for line in csv.DictReader(run.output.split())) == 10**10 + 1
    row(f"`{command}`", duration(run.seconds), f"{10**4 / run.seconds:.0f} million", megabytes(run))


def hunts() -> None:
    header("Game", "Hunt", "Scout", "Ratio")
    for game in ("0.1712", "0.1156", "0.3154", "0.5242", "0.4504", "0.7045"):
        hunt, scout = (
            grundy(f"census {game} --limit 1e5 --{way} 2e9 --threads 1").seconds
            for way in ("hunt", "scout")
        )
        row(game, duration(hunt), duration(scout), f"{hunt / scout:.1f}")


def longest() -> None:
    prove(["4.404"], "1e10")


SECTIONS: list[Callable[[], None]] = [octal, codes, methods, records, growth, long, hunts, longest]
