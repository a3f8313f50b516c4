"""The arguments that name a family of positions, and what is asked of each."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from _grundy import core

from ._arguments import (
    Count,
    Path,
    Variables,
    count,
    definitions,
    numeral,
    optional_count,
    range_text,
    refuse,
    whole,
)
from ._graphs import Arrows, is_networkx, typed_graph
from ._settings import call

if TYPE_CHECKING:
    from ._game import Game

Positions: TypeAlias = "str | Iterable[Any] | None"
Added: TypeAlias = "Mapping[str, str] | None"
Lengths: TypeAlias = "int | str | range | Iterable[int] | None"


@dataclass
class Members:
    game: core.Game
    pattern: str | None = None
    definitions: list[str] = field(default_factory=list)
    heaps: tuple[int, int] | None = None
    lengths: str | None = None
    file: Path | None = None
    listed: list[core.Position] | None = None
    # The files from which they were read.
    inputs: list[Path] = field(default_factory=list)
    # The games in them whose rules are in Python.
    own_games: tuple[Game, ...] = ()


@dataclass
class Formulas:
    condition: str | None
    columns: list[tuple[str, str]]
    first: int | None
    best: str | None


@dataclass
class Asked:
    formulas: Formulas
    misere: bool = False
    only: str | None = None
    outcome_only: bool = False
    max_moves: int | None = None
    genus: bool = False
    remoteness: bool = False
    reduced: bool = False


def formulas(
    where: str | None, add: Added = None, first: Count | None = None, best: str | None = None
) -> Formulas:
    if add is not None and not isinstance(add, Mapping):
        raise TypeError(f"add must be a dict such as {{'gap': 'b - a'}}, not {add!r}")
    columns = list((add or {}).items())
    for text in (where, best, *(formula for _, formula in columns)):
        if not isinstance(text, str | None):
            raise TypeError(f"a formula is text such as 'a < b', not {text!r}")
    return Formulas(where, columns, optional_count(first, "first"), best)


def refuse_unused(add: Added, where: str | None, column: str | None) -> None:
    """For a grid or a plot, which shows one column only."""
    if where is None and column is None:
        refuse("needs column= or where=", add=add or None)


def members(
    game: Game,
    positions: Positions,
    start: Count | None = None,
    to: Count | None = None,
    length: Lengths = None,
    input: Path | None = None,
    variables: Variables | None = None,
) -> Members:
    if sum(way is not None for way in (positions, to, length, input)) > 1:
        raise ValueError("give only one of a pattern, some positions, to=, length= and input=")
    if to is None:
        refuse("needs to=", start=start)
    family = Members(game._core, file=input, own_games=game._own)
    if isinstance(positions, str):
        family.pattern = positions
        family.definitions = definitions(variables)
        return family
    refuse("needs a pattern", variables=variables)
    if to is not None:
        family.heaps = heaps(start, to)
    elif length is not None:
        family.lengths = _lengths(length)
    elif positions is not None:
        is_one_graph = is_networkx(positions) and not game._has_objects
        _list(family, game, [positions] if is_one_graph else list(plain(positions)))
    elif input is None and game._recipe and isinstance(game._recipe.first, Arrows):
        _list(family, game, list(game._recipe.first.moves))
    return family


def _list(family: Members, game: Game, parts: list[Any]) -> None:
    """Makes these positions the members."""
    if not game._has_objects and all(isinstance(part, (str, int, tuple, list)) for part in parts):
        family.listed = game._core.read_each([typed(game, part) for part in parts], call({}))
        family.inputs = core.last_inputs()
        return
    listed = [game.position(part) for part in parts]
    own_games = {id(own): own for each in listed for own in each._own_games}
    family.listed = [each._core for each in listed]
    family.own_games += tuple(own_games.values())


def typed(game: Game, part: Any) -> str:
    """Text, an integer, a tuple of integers or a graph, as it is typed."""
    if isinstance(part, str):
        return part
    if is_networkx(part):
        if not game._core.is_on_graphs():
            raise TypeError(f"{game} is not played on graphs")
        has_marks = game._recipe is not None or game._core.checksum() is not None
        return typed_graph(part, game.name, has_marks)
    if not isinstance(part, (tuple, list)):
        return numeral(whole(part, "a position"))
    text = ",".join([numeral(whole(number, "a position")) for number in part])
    # With no comma in it, a script would not know it for an array.
    return f"array:{text}" if len(part) < 2 and ".rhai" in game.name.lower() else text


def heaps(start: Count | None, to: Count) -> tuple[int, int]:
    return count(start or 0, "start"), count(to, "to")


def plain(positions: Iterable[Any]) -> Iterable[Any]:
    """The rows of an array become tuples, and its numbers Python's own."""
    if not isinstance(positions, np.ndarray):
        return positions
    return map(tuple, positions.tolist()) if positions.ndim == 2 else list(positions.tolist())


def selection(only: object) -> str | None:
    if only is None:
        return None
    return numeral(only) if isinstance(only, int) else str(only)


def _lengths(length: int | str | range | Iterable[int]) -> str:
    if not isinstance(length, Iterable):
        return str(count(length, "length"))
    if isinstance(length, str):
        return length
    if isinstance(length, range) and length.step == 1:
        return range_text(length, "length")
    return ",".join(str(count(each, "length")) for each in length)
