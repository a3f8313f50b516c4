"""Games, and the verbs that ask about many positions of one."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any, Literal, TypeAlias

import numpy as np
from _grundy import core
from numpy.typing import NDArray

from . import _plots
from ._arguments import Count, Path, Variables, count, optional_count, refuse, whole
from ._cells import array, in_rows, table, trial
from ._conjecture import judge_of
from ._families import (
    Added,
    Asked,
    Lengths,
    Positions,
    formulas,
    heaps,
    members,
    plain,
    refuse_unused,
    selection,
    typed,
)
from ._graphs import Arrows, drawn, is_networkx
from ._guess import Guesses
from ._notation import Notation
from ._plots import KindName, Plot
from ._position import Position, move_of, quotient_of
from ._proof import Numeration, Proof, wish
from ._results import Comparison, Counterexample, MisereCounterexample, Period, Quotient, Trial
from ._settings import Settings, Unpack, call, warn
from ._table import Table

Rule: TypeAlias = Callable[[Any], Iterable[Any]]
GraphRule: TypeAlias = Callable[[core.Graph], Iterable[core.Graph]]
Parse: TypeAlias = Callable[[str], Hashable]
MoveName: TypeAlias = Callable[[Any, Any], str]
Draw: TypeAlias = Callable[[Any], Any]


@dataclass(frozen=True)
class _Recipe:
    """All that makes a game from Python's functions."""

    first: Rule
    right: Rule | None
    name: str
    parse: Parse | None = None
    move_name: MoveName | None = None
    draw: Draw | None = None
    is_on_graphs: bool = False


class Game:
    """A game, by a name from `grundy.games()`, a code such as "0.77", or the path of a script.

    `from_options`, `from_sides` and `from_graph_moves` make one from Python's functions. A game
    keeps what it has computed, so use one object for many questions.

    `values`, `table`, `grid`, `stats`, `check`, `guess` and `plot` take a *family* of positions,
    in one of these ways:

    - a pattern, in which any number may be a range with both its ends: "3x1..30". With
      `variables={"n": range(1, 10)}` it may have formulas in braces: "{n}x{n+1}";
    - "partitions:1..30" or "boards:3x5": every partition of those numbers, or board of that size;
    - a list or other iterable of positions, each as `position` takes it;
    - `to=`, and perhaps `start=`: the heaps from 0 or `start` up to and including `to`;
    - `length=`: every string of a length, or of several, in Digital Deletions;
    - `input=`: the positions in a file;
    - nothing: every vertex of a graph.

    `where=` keeps the positions for which a formula holds, such as "a < b && value == 0". If it
    names only variables, the others are never solved.
    """

    __slots__ = ("_core", "_recipe")
    _core: core.Game
    _recipe: _Recipe | None

    def __init__(self, name: Path, **settings: Unpack[Settings]) -> None:
        self._core = core.Game.open(os.fspath(name), call(settings))
        self._recipe = None

    @classmethod
    def from_options(
        cls,
        options: Rule,
        *,
        name: str | None = None,
        parse: Parse | None = None,
        move_name: MoveName | None = None,
        draw: Draw | None = None,
    ) -> Game:
        """An impartial game, from a function that gives the options of a position.

        A position is anything hashable. An option is a position, or a `Sum` of several; `Sums`
        gives many of those faster. Play may be as deep as memory allows, and if it can go round in
        a cycle, that is a draw.

        >>> def options(n):
        ...     return [grundy.Sum(a, n - 1 - a) for a in range(n)]
        >>> grundy.Game.from_options(options).values(to=5)
        array([0, 1, 0, 1, 0, 1])

        In a pattern or a file, `12` is an int, `3,5` a tuple, and other text a string. `parse`
        reads such text in your own way, and raises ValueError for what is no position.

        `move_name` takes a position and an option to the name of that move. `draw` takes a
        position to its board: a string for a strip, a list of strings for a grid, or a NetworkX
        graph whose vertices may have a "piece".
        """
        return cls._made(options, None, name or _name_of(options), parse, move_name, draw)

    @classmethod
    def from_sides(
        cls,
        left: Rule,
        right: Rule,
        *,
        name: str = "game",
        parse: Parse | None = None,
        move_name: MoveName | None = None,
        draw: Draw | None = None,
    ) -> Game:
        """A partizan game, from the options of Left and those of Right. It may be loopy.

        The rest is as for `from_options`.
        """
        if not callable(right):
            raise TypeError(f"the rules must be a function, not {right!r}")
        return cls._made(left, right, name, parse, move_name, draw)

    @classmethod
    def from_graph_moves(
        cls, moves: GraphRule, right: GraphRule | None = None, *, name: str | None = None
    ) -> Game:
        """A game on graphs, from a function that gives what each move makes of a connected `Graph`.

        With two functions it is partizan, and they give the moves of Left and of Right. A position
        is a NetworkX graph, or text as for Node Kayles.

        >>> arc_kayles = grundy.Game.from_graph_moves(lambda g: [g.without(*e) for e in g.edges])
        >>> arc_kayles.values("path:1..6")
        array([0, 1, 1, 2, 0, 3])
        """
        return cls._made(moves, right, name or _name_of(moves), is_on_graphs=True)

    @classmethod
    def from_graph(cls, graph: Any, *, name: str = "graph") -> Game:
        """The game whose positions are the vertices of a NetworkX graph, and whose moves its edges.

        An edge that is not directed is a move both ways. Play that never ends is a draw.
        """
        if not is_networkx(graph):
            raise TypeError(f"this takes a NetworkX graph, not {graph!r}")
        return cls._made(Arrows({each: tuple(graph.adj[each]) for each in graph}), None, name)

    @classmethod
    def _made(cls, *parts: Any, **named: Any) -> Game:
        """From the fields of a recipe."""
        recipe = _Recipe(*parts, **named)
        first, right = recipe.first, recipe.right
        if not callable(first):
            raise TypeError(f"the rules must be a function, not {first!r}")
        for function in (right, recipe.move_name, recipe.draw):
            if not (function is None or callable(function)):
                raise TypeError(f"{function!r} is no function")
        in_words = inspect.isfunction(first) and not right and inspect.getdoc(first)
        in_words = " ".join((in_words or "The moves that its rules list.").split())
        if recipe.is_on_graphs:
            handle = core.Game.from_graph_functions(recipe.name, in_words, first, right)
        else:
            dress = (recipe.move_name, partial(drawn, recipe.draw) if recipe.draw else None)
            notation = Notation(recipe.parse)
            handle = core.Game.from_functions(recipe.name, in_words, notation, first, right, dress)
        game = cls._of(handle)
        game._recipe = recipe
        return game

    @classmethod
    def _of(cls, handle: core.Game) -> Game:
        game = cls.__new__(cls)
        game._core = handle
        game._recipe = None
        return game

    @classmethod
    def _reopened(cls, name: str, checksum: int | None) -> Game:
        game = cls(name)
        if game._core.checksum() != checksum:
            raise ValueError(f"the file of {name} is not the one that it was when this was pickled")
        return game

    @property
    def name(self) -> str:
        """The canonical name."""
        return self._core.name()

    @property
    def rules(self) -> str:
        """The rules in words."""
        return self._core.rules()

    @property
    def is_partizan(self) -> bool:
        """Whether Left and Right have different moves."""
        return self._core.is_partizan()

    def position(self, *parts: Any, **settings: Unpack[Settings]) -> Position:
        """A position, or the sum of several.

        For rules in Python, each part is the object that they take. Otherwise it is text, an
        integer, a tuple of integers, or in a game on graphs a NetworkX graph.

        >>> grundy.Game("kayles").position(5, 7) + grundy.Game("wythoff").position((3, 5))
        Position('kayles 5 7 + wythoff 3,5')
        """
        asked = call(settings)
        if not parts:
            return Position._of(core.Position.of_parts([self._core], [], asked), self._own)
        terms = (self._term(part, asked) for part in parts)
        return reduce(Position.__add__, terms)

    def values(
        self,
        positions: Positions = None,
        *,
        start: Count | None = None,
        to: Count | None = None,
        length: Lengths = None,
        input: Path | None = None,
        variables: Variables | None = None,
        where: str | None = None,
        **settings: Unpack[Settings],
    ) -> NDArray[Any]:
        """The values of a family in its order, as an array. With `to=`, `values[n]` is that of heap n.

        A family of two variables gives two dimensions, with a row for each value of the first. If
        some pairs are not in the family, the array is masked there.

        The type is int64, or object if some value is no such number.
        """
        asked = call(settings)
        has_more = any(each is not None for each in (start, to, length, input, variables, where))
        is_impartial_python = self._has_objects and not self.is_partizan
        if is_impartial_python and not has_more and not isinstance(positions, str | None):
            positions = positions if isinstance(positions, range) else list(plain(positions))
            if isinstance(positions, range) or Position not in set(map(type, positions)):
                return array(self._core.object_values(positions, asked))
        family = members(self, positions, start, to, length, input, variables)
        raw, layout = core.values(family, Asked(formulas(where)), asked)
        return in_rows(array(raw), *layout) if layout else array(raw)

    def table(
        self,
        positions: Positions = None,
        *,
        start: Count | None = None,
        to: Count | None = None,
        length: Lengths = None,
        input: Path | None = None,
        variables: Variables | None = None,
        misere: bool = False,
        only: object = None,
        outcome_only: bool = False,
        max_moves: Count | None = None,
        genus: bool = False,
        remoteness: bool = False,
        reduced: bool = False,
        where: str | None = None,
        add: Added = None,
        first: Count | None = None,
        best: str | None = None,
        **settings: Unpack[Settings],
    ) -> Table:
        """The value and the outcome of each position of a family, and a column for each variable.

        >>> grundy.Game("wythoff").table("0..9,{a}..9", only="P")["position"]
        ['0,0', '1,2', '3,5', '4,7']

        misere: The outcomes and moves are those of misère play. The value is then `normal_value`.
        only: Keeps the rows with this outcome, or in normal play with this value.
        outcome_only: Skips the value, which can take far more search.
        max_moves: Adds at most so many winning moves.
        genus: Adds the misère genus, class and value.
        remoteness: Adds how many moves the game lasts, or "inf" for a draw.
        reduced: Shows partizan values in their reduced forms, as the column `reduced`.
        add: Columns that formulas compute, as in `{"gap": "b - a"}`. Later formulas may use them.
        first: Stops after so many rows.
        best: Keeps only the rows on which this formula is largest.

        At a limit, the `partial` of `LimitReached` has the rows that were finished.
        """
        family = members(self, positions, start, to, length, input, variables)
        most = optional_count(max_moves, "max_moves")
        chosen = formulas(where, add, first, best)
        asked = Asked(chosen, bool(misere), selection(only), bool(outcome_only), most, bool(genus))
        asked.remoteness, asked.reduced = bool(remoteness), bool(reduced)
        raw = core.table(family, asked, call(settings))
        return table(raw, partial(move_of, own_games=family.own_games))

    def grid(
        self,
        positions: str | None = None,
        *,
        start: Count | None = None,
        to: Count | None = None,
        variables: Variables | None = None,
        misere: bool = False,
        only: object = None,
        outcome_only: bool = False,
        where: str | None = None,
        add: Added = None,
        column: str | None = None,
        **settings: Unpack[Settings],
    ) -> Table:
        """A family of two variables, with a row for each value of the first and a column for each
        value of the second. The cells hold values, or outcomes with `misere` or `outcome_only`,
        or else the `column` that is named, which may be one of `add`."""
        refuse_unused(add, where, column)
        family = members(self, positions, start, to, variables=variables)
        asked = Asked(formulas(where, add), bool(misere), selection(only), bool(outcome_only))
        return table(core.grid(family, asked, column, call(settings)))

    def stats(
        self,
        positions: Positions = None,
        *,
        start: Count | None = None,
        to: Count | None = None,
        length: Lengths = None,
        input: Path | None = None,
        variables: Variables | None = None,
        outcomes: bool = False,
        misere: bool = False,
        checkpoint: Path | None = None,
        where: str | None = None,
        **settings: Unpack[Settings],
    ) -> Table:
        """How often each value occurs in a family, or with `outcomes` each outcome. It is exact.

        `checkpoint` is a file that saves a long range of heaps, and from which the same call resumes.
        """
        if not outcomes:
            both = "a position has two values, normal_value and misere_value"
            refuse(f"needs outcomes=True: {both}", misere=misere)
        if misere:
            refuse("is for normal play", checkpoint=checkpoint)
        family = members(self, positions, start, to, length, input, variables)
        asked = Asked(formulas(where), bool(misere))
        return table(core.stats(family, asked, bool(outcomes), checkpoint, call(settings)))

    def check(
        self,
        positions: Positions = None,
        that: str | Callable[..., object] | None = None,
        *,
        start: Count | None = None,
        to: Count | None = None,
        length: Lengths = None,
        input: Path | None = None,
        variables: Variables | None = None,
        misere: bool = False,
        only: object = None,
        outcome_only: bool = False,
        genus: bool = False,
        where: str | None = None,
        all: bool = False,
        **settings: Unpack[Settings],
    ) -> Trial:
        """Tests a conjecture on a family, up to the first counterexample.

        `that` is a function whose parameters are named for the columns that it needs, or else a
        formula as for `grundy check`. It gives True or False. With `to=` the heap is `a`. The rest
        is as for `table`. With `all`, it goes on to the end, and gives a `FullTrial`.

        >>> grundy.Game("nim").check("0..9 0..9", lambda a, b, value: value == a ^ b)
        Trial(holds=True, checked=100, counterexample=None)
        """
        if that is None:
            raise TypeError("check needs a conjecture, as that=")
        family = members(self, positions, start, to, length, input, variables)
        asked = Asked(
            formulas(where), bool(misere), selection(only), bool(outcome_only), None, bool(genus)
        )
        conjecture = that if isinstance(that, str) else partial(judge_of, that, asked.outcome_only)
        raw = core.check(family, asked, conjecture, bool(all), call(settings))
        return trial(raw, MisereCounterexample if misere else Counterexample)

    def guess(
        self,
        positions: Positions = None,
        *,
        start: Count | None = None,
        to: Count | None = None,
        length: Lengths = None,
        input: Path | None = None,
        variables: Variables | None = None,
        misere: bool = False,
        outcome_only: bool = False,
        where: str | None = None,
        **settings: Unpack[Settings],
    ) -> Guesses:
        """Descriptions of the values, each tested on positions that it was not fitted to.

        >>> grundy.Game("subtraction:1,2,3").guess()[0]
        Guess(kind='expression', formula='a % 4', status='proved')

        With no family, it takes the smallest positions of the game. With `outcome_only` or
        `misere`, it describes the P-positions.
        """
        family = members(self, positions, start, to, length, input, variables)
        condition = formulas(where).condition
        raw = core.guess(family, condition, bool(misere), bool(outcome_only), call(settings))
        return Guesses._of(raw)

    def prove(
        self,
        that: str | None = None,
        *,
        where: str | None = None,
        misere: bool = False,
        values: bool = False,
        numeration: Numeration = None,
        quick: bool = False,
        export: Path | None = None,
        **settings: Unpack[Settings],
    ) -> Proof:
        """Decides a claim for all positions. With none, it seeks an automaton for the P-positions.

        >>> grundy.Game("wythoff").prove()
        Proof(status='proved', numeration='zeckendorf', states=8)

        that: A formula in the heaps `a`, `b`, `c`…, `value` and `outcome`. In a game of one heap,
            further heaps make it a claim about a sum.
        where: Claims it only of the positions for which this formula holds.
        values: With no claim, seeks an automaton for the Grundy values.
        numeration: A base, "zeckendorf" or "pell". By default the likely ones are tried.
        quick: With no claim, gives up after the small tables.
        export: A folder in which to write the proof for Walnut, and in base 2 for MONA.
        """
        asked = wish(that, where, misere, values, numeration, quick)
        proof = Proof._of(core.prove(self._core, asked, export, call(settings)))
        if export is not None and not proof:
            warn("there is no proof, so nothing was exported")
        return proof

    def period(
        self,
        pattern: str | None = None,
        *,
        variables: Variables | None = None,
        limit: Count | None = None,
        misere: bool = False,
        outcome_only: bool = False,
        certificate: Path | None = None,
        checkpoint: Path | None = None,
        **settings: Unpack[Settings],
    ) -> Period:
        """Whether the values of the heaps are periodic, with a proof if there is one.

        pattern: Positions with one range, which takes the place of the heap: "1x1..120".
        limit: The largest heap to compute. By default a million, or less where that would be slow.
        misere: Seeks a period in the misère outcomes of single heaps.
        outcome_only: Seeks the period of the outcomes, which may be shorter. The game may be partizan.
        certificate: A file to write, from which `grundy.verify` can check the proof again.
        checkpoint: A file that saves the progress, and from which the same call resumes.
        """
        files = {"certificate": certificate, "checkpoint": checkpoint}
        if pattern is not None:
            refuse("cannot go with a pattern", limit=limit, **files)
        if misere:
            refuse("is for normal play", **files)
        if outcome_only:
            refuse("is for the period of the values", **files)
        family = members(self, pattern, variables=variables)
        last_heap = optional_count(limit, "limit")
        paths = (checkpoint, certificate)
        raw = core.period(
            family, last_heap, bool(misere), bool(outcome_only), paths, call(settings)
        )
        found = Period(**table(raw)[0])
        if certificate is not None and found.status != "proved":
            warn("no period was proved, so no certificate was written")
        return found

    def compare(
        self,
        other: Game | Path,
        pattern: str | None = None,
        *,
        variables: Variables | None = None,
        start: Count = 0,
        to: Count | None = None,
        shift: int = 0,
        misere: bool = False,
        **settings: Unpack[Settings],
    ) -> Comparison:
        """The first heap n at which this game differs from another at heap n + `shift`.

        other: A game or its name. A path object, or "file:PATH", is an OEIS b-file or a table.
        pattern: Positions with one range, which takes the place of the heap.
        to: The last heap. By default, the end of the file or the pattern.
        misere: Compares the misère outcomes. In a file, 0 then means P.
        """
        if isinstance(other, str):
            kind, _, path = other.partition(":")
            other = path if kind.lower() == "file" else Game(other)
        if to is None and pattern is None and isinstance(other, Game):
            raise ValueError("give the last heap to compare, such as to=1000")
        if abs(whole(shift, "shift")) >= 2**63:
            raise ValueError("shift must be less than 2^63 either way")
        raw = core.compare(
            members(self, pattern, variables=variables),
            other._core if isinstance(other, Game) else other,
            (count(start, "start"), optional_count(to, "to")),
            whole(shift, "shift"),
            bool(misere),
            call(settings),
        )
        return Comparison(**table(raw)[0])

    def quotient(self, *, to: Count | None = None, **settings: Unpack[Settings]) -> Quotient:
        """The misère quotient of the heaps, until it is solved or up to heap `to`.

        With neither `to` nor a time limit, the search gives up after some seconds' worth of `steps`.
        At a limit, the `partial` of `LimitReached` is the last quotient that was verified.
        """
        last_heap = optional_count(to, "to")
        return quotient_of(core.quotient(self.position()._core, True, last_heap, call(settings)))

    def plot(
        self,
        kind: KindName | Literal["automaton"],
        positions: Positions = None,
        *,
        start: Count | None = None,
        to: Count | None = None,
        length: Lengths = None,
        input: Path | None = None,
        variables: Variables | None = None,
        misere: bool = False,
        log: bool = False,
        width: Count | None = None,
        title: str | None = None,
        size: tuple[int, int] | None = None,
        greyscale: bool = False,
        where: str | None = None,
        add: Added = None,
        column: str | None = None,
        lines: str | Iterable[str] | None = None,
        values: bool = False,
        numeration: Numeration = None,
        **settings: Unpack[Settings],
    ) -> Plot:
        """A picture of a family.

        kind: "values" against the heap or the variable; their "distribution"; the share of each of
            the "outcomes"; the values in rows that "wrap" after `width`; or, for two variables, a
            "heatmap" or the P-"positions". The "automaton" that `prove` finds takes no family.
        log: A logarithmic scale, for a distribution or outcomes.
        title: In place of the heading. "" leaves it out.
        size: The width and height, in pixels or for PDF in points.
        column: Draws this column in place of the value. It may be one of `add`, as for `table`.
        lines: Formulas in the first variable, such as "phi * a", to draw over the positions.
        values, numeration: For the automaton, as for `prove`.
        """
        style = _plots.style(title, size, greyscale)
        if kind == "automaton":
            idle = "cannot go with an automaton, which is of all positions"
            refuse(idle, positions=positions, start=start, to=to, length=length, input=input)
            refuse(idle, variables=variables, where=where, add=add, column=column)
            refuse(idle, log=log, width=width, lines=lines)
            asked = wish(None, None, misere, values, numeration)
            return Plot(
                core.plot_automaton(self._core, asked, style, call(settings)), has_tikz=True
            )
        refuse("is for the plot automaton", values=values, numeration=numeration)
        chosen = _plots.kind(kind, misere, log, width, column, lines)
        refuse_unused(add, where, column)
        family = members(self, positions, start, to, length, input, variables)
        return Plot(core.plot(family, formulas(where, add), chosen, style, call(settings)))

    def prefix_table(
        self, *, to: Count, start: Count = 0, grid: bool = False, **settings: Unpack[Settings]
    ) -> Table:
        """For Digital Deletions: the value of each digit before a string of each value up to `to`."""
        return table(core.prefix_table(self._core, heaps(start, to), bool(grid), call(settings)))

    def prefix_periods(self, **settings: Unpack[Settings]) -> Table:
        """For Digital Deletions: the proved period of each row of the prefix table."""
        return table(core.row_periods(self._core, call(settings)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self._recipe == other._recipe if self._recipe else self._core.is_same(other._core)

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Game {self.name!r}>" if self._recipe else f"Game({self.name!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        if recipe := self._recipe:
            return Game._made, tuple(vars(recipe).values())
        return Game._reopened, (self.name, self._core.checksum())

    @property
    def _own(self) -> tuple[Game, ...]:
        return (self,) if self._recipe else ()

    @property
    def _has_objects(self) -> bool:
        """Whether its positions are Python's objects."""
        return self._recipe is not None and not self._recipe.is_on_graphs

    def _text_of(self, part: Any) -> str:
        return self._core.text_of(part) if self._has_objects else str(part)

    def _can_type(self, part: Any) -> bool:
        """Whether the text of a part would find it in another process too."""
        if not (self._recipe and self._has_objects):
            return True
        return bool(Notation(self._recipe.parse).read(self._core.text_of(part)) == part)

    def _part_of(self, text: str) -> Any:
        return self._core.object_of(text) if self._has_objects else text

    def _term(self, part: Any, asked: core.Call) -> Position:
        if isinstance(part, np.generic):
            part = part.item()
        if isinstance(part, Position):
            return part
        if isinstance(part, core.Sum):
            return self.position(*part.parts)
        if self._has_objects:
            handle = core.Position.of_parts([self._core], [(0, self._core.text_of(part))], asked)
            return Position._of(handle, self._own)
        return Position._of(self._core.read(typed(self, part), asked), self._own)


def _name_of(function: Rule) -> str:
    name = getattr(function, "__name__", "")
    return name if name.isidentifier() else "game"
