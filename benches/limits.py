"""The sections on limits and on growth, which no test may time."""

import json
import os
import random
import signal
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path

from measure import GRUNDY, duration, header, measure, row

SCRIPTS = {
    "endless.rhai": "fn options(n) { loop {} }",
    "replace.rhai": 'fn options(n) { let s = "a"; s.pad(4000000, "a"); s.replace("a", s); [] }',
    "climb.rhai": "fn options(n) { [n + 1] }",
}

# Each would run for long, or need much memory. "heap.txt" has one heap of a million digits.
HARD_JOBS = [
    "value form *[{3000}_{3001}]",
    "value cram 9x9",
    "value chomp 40x40",
    "value wythoff 1e6,1e6",
    "value node-kayles queens:15",
    "value kayles 300 --misere",
    "value silver-dollar 1e9,2e9 --misere",
    "value climb.rhai 0",
    "value endless.rhai 1",
    "value replace.rhai 1",
    "value kayles --input heap.txt --max-moves 1e6",
    "value nim --input silent.fifo",
    "genus 0.07 400",
    "table graph:moves.csv --misere --genus -o rows.csv",
    "table nim --to 1e11 -o silent.fifo",
    "stats deletions --length 9000",
    "stats nim --to 1e11",
    "stats 0.007 --to 1e7",
    "period deletions:30",
    "census 0.xxxx --limit 1e6",
    "compare 0.007 file:bfile.txt",
    "plot heatmap cram 1..9x1..9 -o plot.svg",
    "nimber inv([2^1000000]+[3^600000])",
    "report -o report",
]


def write_inputs(folder: Path) -> None:
    pick = random.Random(1).randrange
    for name, script in SCRIPTS.items():
        (folder / name).write_text(script)
    (folder / "heap.txt").write_text("7" * 10**6)
    moves = (f"{n // 4 + 1},{pick(n // 4 + 1)}\n" for n in range(10**6))
    (folder / "moves.csv").write_text("".join(moves))
    (folder / "bfile.txt").write_text("".join(f"{n + 10**7} 1\n" for n in range(10**6)))
    os.mkfifo(folder / "silent.fifo")


def start(job: str, folder: str) -> subprocess.Popen[bytes]:
    command = ["time", "--quiet", "--format=%M", "--output=peak.txt", GRUNDY, *job.split()]
    quiet = subprocess.DEVNULL
    return subprocess.Popen(command, cwd=folder, stdout=quiet, stderr=quiet, process_group=0)


def limits() -> None:
    """Only a job that finishes by itself has the status 0."""
    # A shell's background job ignores Ctrl-C, and the jobs would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    header("Job", "Past a time limit of 1 s", "After Ctrl-C", "Peak at a memory limit of 30 MB")
    with tempfile.TemporaryDirectory() as folder:
        write_inputs(Path(folder))
        for job in HARD_JOBS:
            begun = time.perf_counter()
            assert start(f"{job} --time-limit 1", folder).wait() in (0, 3), job
            overrun = max(time.perf_counter() - begun - 1, 0)

            process = start(job, folder)
            time.sleep(0.5)
            begun = time.perf_counter()
            os.killpg(process.pid, signal.SIGINT)
            process.wait()
            delay = time.perf_counter() - begun

            assert start(f"{job} --memory-limit 30M --time-limit 2", folder).wait() in (0, 3), job
            peak = int(Path(folder, "peak.txt").read_text()) / 1024
            row(f"`{job}`", duration(overrun), duration(delay), f"{peak:.0f} MB")


def edges(ends: Callable[[int], tuple[int, int]], count: int) -> list[str]:
    return ["hackenbush", ",".join("{}-{}".format(*ends(n)) for n in range(count))]


POSITIONS: list[tuple[str, int, Callable[[int], list[str]]]] = [
    ("coins", 2001, lambda size: ["silver-dollar", ",".join(str(4 * n) for n in range(size))]),
    ("edges of a stalk", 500, lambda size: edges(lambda n: (n, n + 1), size)),
    ("edges of a ring", 499, lambda size: edges(lambda n: (n, (n + 1) % size), size)),
    ("Nim heaps", 3000, lambda size: ["nim", *map(str, range(1, size + 1))]),
    ("digits of a string", 10**4, lambda size: ["deletions", "9" * size]),
    ("digits of a Kayles heap", 10**4, lambda size: ["kayles", "7" * size]),
]


def moves() -> None:
    header("Position", "The value", "With 20 winning moves", "Memory")
    for name, small, position in POSITIONS:
        for size in (small, 10 * small - 9 * (small % 2)):
            command = [GRUNDY, "value", *position(size), "--max-moves"]
            alone, listed = (measure([*command, most]) for most in ("0", "20"))
            times = duration(alone.seconds), duration(listed.seconds)
            row(f"{size:,} {name}", *times, f"{listed.megabytes:.0f} MB")


def browser() -> None:
    """Lowers one digit by one on every turn, which makes the longest match."""
    header("Moves made on 200 digits", "A round: the move, the analysis and the reply")
    command = [GRUNDY, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        address = server.stdout.readline().decode().strip() + "api/match"
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def ask(**request: object) -> str:
            answer = json.load(opener.open(address, json.dumps(request).encode()))
            return str(answer.get("saved"))

        try:
            saved = json.loads(ask(command="new", start="deletions " + "9" * 200, level="tough"))
            for count in (0, 100, 400, 1000):
                places = ((n % 200 + 1, 9 - n // 200) for n in range(count))
                names = (f"lower digit {place} from {old} to {old - 1}" for place, old in places)
                saved["moves"] = [{"part": 1, "move": name} for name in names]
                begun = time.perf_counter()
                ask(command="analyse", saved=json.dumps(saved))
                ask(command="reply", saved=ask(command="move", saved=json.dumps(saved), index=500))
                row(count, duration(time.perf_counter() - begun))
        finally:
            server.kill()


SECTIONS: list[Callable[[], None]] = [limits, moves, browser]
