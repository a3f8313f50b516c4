#!/usr/bin/env python3
"""Prints a b-file: for each n, the longest period of a subtraction set whose largest member is n.

Usage: scripts/longest_periods.py LAST [--outcome-only]
"""

import json
import subprocess
import sys

# An unproved game outranks every period, so that it cannot pass unseen.
RANK = 'if status == "proved" { period } else { 1e9 }'


def longest_period(largest: int, flags: list[str]) -> int:
    # The octal digit 3 puts its place in the set.
    places = range(1, largest)
    code = "0." + "".join(f"{{3*d{place}}}" for place in places) + "3"
    ranges = [f"--for=d{place}=0..1" for place in places]
    census = ["grundy", "census", code, *ranges, *flags, "--limit=1e6", "--best", RANK]
    best = json.loads(subprocess.check_output([*census, "--format=json"]))[0]
    if best["status"] != "proved":
        sys.exit(f"{best['game']} has no proved period")
    return int(best["period"])


for largest in range(1, int(sys.argv[1]) + 1):
    print(largest, longest_period(largest, sys.argv[2:]), flush=True)
