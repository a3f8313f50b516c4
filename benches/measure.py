"""Times whole processes."""

import os
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GRUNDY = os.environ.get("GRUNDY", str(ROOT / "target/release/grundy"))


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str


def once(command: list[str], stdin: str) -> Run:
    # GNU time starts the command, because a child of Python would inherit Python's peak memory.
    with tempfile.NamedTemporaryFile("r") as peak:
        timed = ["time", "--format=%M", f"--output={peak.name}", *command]
        start = time.perf_counter()
        done = subprocess.run(timed, input=stdin, stdout=subprocess.PIPE, text=True, check=True)
        return Run(time.perf_counter() - start, int(peak.read()) / 1024, done.stdout)


def measure(command: list[str], stdin: str = "") -> Run:
    """The median of as many runs as start within two seconds, up to 25."""
    runs = [once(command, stdin)]
    while len(runs) < 25 and sum(run.seconds for run in runs) < 2:
        runs.append(once(command, stdin))
    seconds = statistics.median(run.seconds for run in runs)
    return Run(seconds, max(run.megabytes for run in runs), runs[0].output)


def best_runs(commands: list[list[str]]) -> list[Run]:
    """The fastest run of each, from 5 to 30 turns. Other load only ever adds time."""
    turns: list[list[Run]] = []
    while len(turns) < 5 or len(turns) < 30 and sum(turn[0].seconds for turn in turns) < 2:
        turns.append([once(command, "") for command in commands])
    return [min(runs, key=lambda run: run.seconds) for runs in zip(*turns, strict=True)]


def grundy(arguments: str, stdin: str = "") -> Run:
    return measure([GRUNDY, *arguments.split()], stdin)


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 1 else f"{seconds:.3g} s"


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*names: str) -> None:
    print()
    row(*names)
    print("|" + "---|" * len(names))


def report(job: str, run: Run, expected: str = "") -> None:
    """Prints a row of time and memory, if the run gave the right answer."""
    assert expected in run.output, f"{job}: {expected!r} is not in {run.output[:500]!r}"
    row(job, duration(run.seconds), f"{run.megabytes:.0f} MB")
