"""The verb `census`."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from _grundy import core

from . import _plots
from ._arguments import Count, Path, Variables, count, definitions, optional_count, refuse
from ._cells import table, trial
from ._families import Added, Formulas, formulas
from ._game import Game
from ._plots import KindName, Plot
from ._proof import Numeration, wish
from ._results import CensusCounterexample, Trial
from ._settings import Settings, Unpack, call
from ._table import Table
from ._verbs import shard_text


@dataclass
class Request:
    pattern: str | None
    rows: str | None
    definitions: list[str]
    games: list[core.Game]
    limit: int
    misere: bool
    outcome_only: bool
    formulas: Formulas
    hunt: int | None = None
    scout: int | None = None
    distinct: bool = False
    shard: str = "1/1"
    checkpoint: Path | None = None
    join: list[Path] = field(default_factory=list)


def _request(
    games: str | Iterable[Game | str],
    rows: str | None,
    variables: Variables | None,
    limit: Count | None,
    misere: bool,
    outcome_only: bool,
    chosen: Formulas,
) -> Request:
    listed = []
    if not isinstance(games, str):
        refuse("needs a pattern of games", variables=variables, rows=rows)
        listed = [(game if isinstance(game, Game) else Game(game))._core for game in games]
    pattern = games if isinstance(games, str) else None
    if rows is not None:
        refuse("cannot go with rows=", limit=limit)
    last_heap = count(10_000 if limit is None else limit, "limit")
    return Request(
        pattern,
        rows,
        definitions(variables),
        listed,
        last_heap,
        bool(misere),
        bool(outcome_only),
        chosen,
    )


def census(
    games: str | Iterable[Game | str],
    *,
    rows: str | None = None,
    variables: Variables | None = None,
    limit: Count | None = None,
    hunt: Count | None = None,
    scout: Count | None = None,
    distinct: bool = False,
    misere: bool = False,
    outcome_only: bool = False,
    shard: tuple[int, int] | None = None,
    checkpoint: Path | None = None,
    join: Iterable[Path] | None = None,
    where: str | None = None,
    add: Added = None,
    first: Count | None = None,
    best: str | None = None,
    **settings: Unpack[Settings],
) -> Table:
    """Seeks the period of each of many heap games, or with `misere` its quotient.

    >>> grundy.census("subtraction:1,{b}", variables={"b": range(2, 6)})["period"]
    [3, 2, 5, 2]

    games: Some games; or a code in which x is any octal digit, such as "0.xx"; or a name with
        `variables` in it.
    rows: Positions that take the place of the heaps, such as "0..9,0..2000". The last range runs
        along each row, and the others choose the row.
    limit: The largest heap to compute in each game. By default 10,000.
    outcome_only: Seeks the period of the outcomes alone. The games may then be partizan.
    hunt: Takes the games with few rare heaps further, the most promising as far as this heap.
    scout: A faster hunt, which guesses, and verifies all the way only if it meets a cycle.
    distinct: Gives one row for each class of octal games that have the same values but for a shift.
    shard: `(k, m)` does only job k of m, counted from 1.
    checkpoint: A file that saves the progress, and from which the same call resumes.
    join: Computes nothing, but puts the census together from the checkpoints of all its shards.
    where, add, first, best: As for `Game.table`, in the variables and the columns of the census.
    """
    if misere:
        refuse("is for normal play", hunt=hunt, scout=scout, distinct=distinct)
    shards: list[Path] = [join] if isinstance(join, (str, os.PathLike)) else list(join or [])
    if join is not None:
        refuse("cannot go with join=", shard=shard, checkpoint=checkpoint)
        if not shards:
            raise ValueError("join= has no file")
    request = replace(
        _request(
            games, rows, variables, limit, misere, outcome_only, formulas(where, add, first, best)
        ),
        hunt=optional_count(hunt, "hunt"),
        scout=optional_count(scout, "scout"),
        distinct=bool(distinct),
        shard=shard_text(shard or (1, 1)),
        checkpoint=checkpoint,
        join=shards,
    )
    for name, furthest in (("hunt", request.hunt), ("scout", request.scout)):
        if furthest is not None and furthest < request.limit:
            raise ValueError(f"{name}= must be at least limit=, to which every game is taken")
    return table(core.census(request, call(settings)))


def check_census(
    games: str | Iterable[Game | str],
    that: str,
    *,
    rows: str | None = None,
    variables: Variables | None = None,
    limit: Count | None = None,
    misere: bool = False,
    outcome_only: bool = False,
    where: str | None = None,
    all: bool = False,
    **settings: Unpack[Settings],
) -> Trial:
    """Tests a formula in the columns of a `census` on each of its games, as `Game.check` does.

    >>> grundy.check_census("subtraction:1,{b}", "period <= b + 1", variables={"b": range(2, 9)})
    Trial(holds=True, checked=7, counterexample=None)
    """
    request = _request(games, rows, variables, limit, misere, outcome_only, formulas(where))
    return trial(core.check_census(request, that, bool(all), call(settings)), CensusCounterexample)


def prove_census(
    games: str | Iterable[Game | str],
    that: str | None = None,
    *,
    variables: Variables | None = None,
    where: str | None = None,
    misere: bool = False,
    values: bool = False,
    numeration: Numeration = None,
    quick: bool = False,
    **settings: Unpack[Settings],
) -> Table:
    """`Game.prove` for each of the games of a `census`, with a row for each.

    The formulas may use the `variables`, and a `where` in those alone chooses the games.
    """
    request = _request(games, None, variables, None, misere, False, formulas(None))
    asked = wish(that, where, misere, values, numeration, quick)
    return table(core.prove_census(request, asked, call(settings)))


def plot_census(
    kind: KindName,
    games: str | Iterable[Game | str],
    column: str = "period",
    *,
    rows: str | None = None,
    variables: Variables | None = None,
    limit: Count | None = None,
    misere: bool = False,
    outcome_only: bool = False,
    where: str | None = None,
    add: Added = None,
    log: bool = False,
    title: str | None = None,
    size: tuple[int, int] | None = None,
    greyscale: bool = False,
    **settings: Unpack[Settings],
) -> Plot:
    """Draws a column of a `census`: its "values", their "distribution", or a "heatmap"."""
    chosen = _plots.kind(kind, misere, log, None, column, None)
    request = _request(games, rows, variables, limit, misere, outcome_only, formulas(where, add))
    style = _plots.style(title, size, greyscale)
    return Plot(core.plot_census(request, chosen, style, call(settings)))
