#!/usr/bin/env python3
"""Prints reports/atlas.md, the report's chapter on data/atlas.csv."""

import csv
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LISTED = 15

Row = dict[str, str]


def codes(row: Row) -> list[str]:
    return [row["game"], *row["cousins"].split()]


def tabulated(row: Row) -> str:
    """The class's shortest code, if it has at most three places, as in Flammenkamp's tables."""
    shortest = min(codes(row), key=len)
    return shortest if len(shortest) <= len("0.000") else ""


def number(row: Row, column: str) -> str:
    return f"{int(row[column]):,}"


def table(header: list[str], rows: Iterable[list[str]]) -> None:
    print("| " + " | ".join(header) + " |\n|:--|" + "--:|" * (len(header) - 1))
    for cells in rows:
        print("| " + " | ".join(cells) + " |")


def games(rows: list[Row], columns: dict[str, str]) -> None:
    def cells(row: Row) -> list[str]:
        numbers = [number(row, column) for column in columns.values()]
        return [row["game"], *numbers, tabulated(row) or "not in them"]

    table(["Game", *columns, "In Flammenkamp's tables as"], map(cells, rows))


def main() -> None:
    with open(ROOT / "data/atlas.csv") as file:
        rows = list(csv.DictReader(file))
    solved = [row for row in rows if row["status"] == "proved"]
    unsolved = [row for row in rows if row["status"] != "proved"]

    print("# An atlas of the four-place octal games\n")
    print(
        f"The {sum(len(codes(row)) for row in rows):,} codes of up to four places fall into"
        f" {len(rows):,} [classes of cousins](../docs/census.md#cousins), and {len(solved):,} of"
        " those are solved. Every number here is from [atlas.csv](../data/atlas.csv). Flammenkamp's"
        " tables cover the codes of up to three places.\n"
    )
    counts = Counter((row["status"], bool(tabulated(row))) for row in rows)
    table(
        ["Period", "Classes with a code of up to three places", "Other classes"],
        (
            [status, f"{counts[status, True]:,}", f"{counts[status, False]:,}"]
            for status in ("proved", "apparent", "none")
        ),
    )

    print("\n## The longest periods\n")
    print(
        "These take longest to settle and go round once. The preperiod is that of the code shown,"
        " and a cousin's differs by its shift. Each proof that rests on over a million heaps has a"
        " [certificate](../docs/certificates.md).\n"
    )
    solved.sort(key=lambda row: -int(row["preperiod"]) - int(row["period"]))
    columns = {"Preperiod": "preperiod", "Period": "period", "Rare heaps": "rare_heaps"}
    games(solved[:LISTED], columns | {"Largest value": "max_value"})

    print("\n## The likeliest open games\n")
    print(
        "Of the classes in which the atlas proves no period, these have the fewest rare heaps. That"
        " is a guide and no theorem. A few, such as 0.106, were solved by others, further out.\n"
    )
    unsolved.sort(key=lambda row: (int(row["rare_heaps"]), int(row["max_value"])))
    columns = {"Heaps computed": "heaps_computed", "Rare heaps": "rare_heaps"}
    games(unsolved[:LISTED], columns | {"The last": "last_rare", "Largest value": "max_value"})


if __name__ == "__main__":
    main()
