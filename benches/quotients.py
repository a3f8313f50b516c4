"""Misère quotients, beside MisereSolver."""

import json
import os
import shlex
from collections.abc import Callable

from measure import duration, grundy, header, once, report, row

# A command that runs MisereSolver, given a code and a last heap.
PEER = shlex.split(os.environ.get("MISERESOLVER", ""))


def quotients() -> None:
    header("Code", "Last heap", "Order", "MisereSolver", "grundy", "Ratio", "Memory")
    for code, last_heap, order in (
        ("0.07", 33, 638),
        ("0.644", 7399, 172),
        ("4.7", 22, 154),
        ("0.156", 7659, 34),
        ("0.357", 40, 84),
        ("0.417", 34, 758),
    ):
        run = grundy(f"quotient {code} --to {last_heap} --format json")
        found = json.loads(run.output)
        assert (found["heaps"], found["order"]) == (last_heap, order), code
        peer_time = ratio = ""
        if PEER:
            peer = once([*PEER, code, str(last_heap)], "")
            assert str(order) in peer.output, code
            peer_time = duration(peer.seconds)
            ratio = f"{peer.seconds / run.seconds:.0f}"
        memory = f"{run.megabytes:.0f} MB"
        row(code, f"{last_heap:,}", order, peer_time, duration(run.seconds), ratio, memory)
    header("Job", "Time", "Memory")
    for command, expected in (
        ("value kayles 1e100 25 9 4 --misere", "Winning moves (6)"),
        ("value 0.644 5000 --misere", "Outcome:"),
        (f"table kayles --to 1e7 --misere -o {os.devnull}", ""),
        (f"table kayles --to 1e7 -o {os.devnull}", ""),
    ):
        report(f"`{command}`", grundy(command), expected)


SECTIONS: list[Callable[[], None]] = [quotients]
