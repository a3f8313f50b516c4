"""Positions and moves."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from _grundy import core

from ._arguments import Count, Path, count, refuse
from ._cells import public
from ._display import boards_html
from ._partizan import PartizanValue, Side
from ._plots import Plot, style
from ._results import Genus, Quotient
from ._settings import Settings, Unpack, call, warn

if TYPE_CHECKING:
    from ._game import Game

# A heap of 10^100 may have nearly as many moves.
_MOST_MOVES = 10_000


@dataclass(frozen=True, repr=False)
class Move:
    """A move, with the keys of the command's JSON.

    move: Its description, which in a sum names the part.
    name: What its game calls it.
    part: Which part of the sum it is made in, counted from 1.
    player: "left" or "right", in a partizan game.
    result: The whole position after it. None if the part would pass 10,000 characters.
    """

    move: str
    name: str
    part: int
    player: Side | None
    result: Position | Any

    @property
    def to(self) -> str | None:
        """The text of the result."""
        return None if self.result is None else self.result.text

    def __str__(self) -> str:
        return f"{self.player}: {self.move}" if self.player else self.move

    def __repr__(self) -> str:
        return f"<Move {str(self)!r} to {self.to!r}>"


class Position:
    """A position of any game, or a sum of them, as the command reads it. `+` adds two.

    >>> position = grundy.Position("nim 3 4 5")
    >>> position.value(), position.outcome(misere=True)
    (2, 'N')
    >>> position.winning_moves()[0].result
    Position('nim 1 4 5')

    To ask about many positions of one game, make them with `Game.position`. They then share what
    has been computed.
    """

    __slots__ = ("_core", "_own_games")
    _core: core.Position
    # The games whose rules are in Python, which no name finds.
    _own_games: tuple[Game, ...]

    def __init__(self, text: str, **settings: Unpack[Settings]) -> None:
        self._core = core.Position.read(text, call(settings))
        self._own_games = ()

    @classmethod
    def _of(cls, handle: core.Position, own_games: tuple[Game, ...]) -> Position:
        position = cls.__new__(cls)
        position._core = handle
        position._own_games = own_games
        return position

    @classmethod
    def _of_parts(cls, games: list[Game], parts: list[tuple[int, Any]]) -> Position:
        texts = [(index, games[index]._text_of(part)) for index, part in parts]
        handle = core.Position.of_parts([game._core for game in games], texts, call())
        return cls._of(handle, tuple(own for game in games for own in game._own))

    @property
    def text(self) -> str:
        """The position as a table has it: its games are named only in a mixed sum."""
        return self._core.text()

    @property
    def games(self) -> list[Game]:
        """The games that are named in it."""
        from ._game import Game

        def wrapped(handle: core.Game) -> Game:
            own = (game for game in self._own_games if game._core.is_same(handle))
            return next(own, None) or Game._of(handle)

        return list(map(wrapped, self._core.games()))

    @property
    def parts(self) -> list[tuple[Game, Any]]:
        """Each term of the sum: its game, and its text or, for rules in Python, its object."""
        games, parts = self._games_and_parts()
        return [(games[index], part) for index, part in parts]

    @property
    def is_partizan(self) -> bool:
        """Whether Left and Right have different moves in some part."""
        return self._core.is_partizan()

    def value(self, *, checkpoint: Path | None = None, **settings: Unpack[Settings]) -> int | Any:
        """The Grundy value in normal play, as an int of any size.

        A partizan position has a `PartizanValue`, and an infinite Nim heap a `Nimber`. Among cycles
        a value may be infinite, and is then text such as "inf(0,2)".

        `checkpoint` is a file that saves the search, and from which the same call resumes.
        """
        return public(self._core.value(checkpoint, call(settings)))

    def partizan_value(self, **settings: Unpack[Settings]) -> PartizanValue:
        """The canonical form, even of an impartial position: that of `nim 3` is *3."""
        return PartizanValue._of(self._core.partizan_value(call(settings)))

    def outcome(
        self, *, misere: bool = False, checkpoint: Path | None = None, **settings: Unpack[Settings]
    ) -> str:
        """Who wins: "N" the player to move, "P" the other, or "D" for a draw.

        In a partizan game it may be "L" or "R": that side wins, whoever starts. A loopy one also
        has "NHat", "PHat", "NCheck" and "PCheck", in which one starter draws. The outcome can take
        far less search than the value.
        """
        if misere:
            refuse("is for normal play", checkpoint=checkpoint)
        return self._core.outcome(bool(misere), checkpoint, call(settings))

    def remoteness(self, *, misere: bool = False, **settings: Unpack[Settings]) -> int | str:
        """How many moves it lasts if the winner hurries and the loser delays. A draw has "inf"."""
        moves = self._core.remoteness(bool(misere), call(settings))
        return "inf" if moves is None else moves

    def winning_moves(
        self, *, misere: bool = False, max_moves: Count | None = None, **settings: Unpack[Settings]
    ) -> list[Move]:
        """The moves that win, part by part; in a partizan game, Left's and then Right's.

        `max_moves` keeps the first so many, for each side. Without it the list ends at 10,000, with
        a warning.
        """
        asked = call(settings)
        return self._listed(
            lambda most: self._core.winning_moves(bool(misere), most, asked), max_moves
        )

    def moves(self, *, max_moves: Count | None = None, **settings: Unpack[Settings]) -> list[Move]:
        """The legal moves. `max_moves` is as for `winning_moves`."""
        return self._listed(lambda most: self._core.moves(most, call(settings)), max_moves)

    def explain(self, *, misere: bool = False, **settings: Unpack[Settings]) -> str:
        """The reasoning behind the value and the outcome, in words."""
        return "\n".join(self._core.explain(bool(misere), call(settings)) or [])

    def genus(self, **settings: Unpack[Settings]) -> Genus:
        """The misère genus, class and canonical form."""
        return Genus(self.text, *self._core.genus(call(settings)))

    def quotient(self, **settings: Unpack[Settings]) -> Quotient:
        """The misère quotient of all sums of the positions that this one can reach.

        At a limit, the `partial` of `LimitReached` is the last quotient that was verified.
        """
        return quotient_of(core.quotient(self._core, False, None, call(settings)))

    def thermograph(
        self,
        *,
        title: str | None = None,
        size: tuple[int, int] | None = None,
        greyscale: bool = False,
        **settings: Unpack[Settings],
    ) -> Plot:
        """A plot of the stops at every temperature. The keywords are as for `Game.plot`."""
        value = self._core.partizan_value(call(settings))
        return Plot(value.thermograph(str(self), style(title, size, greyscale), call(settings)))

    def board(
        self,
        *,
        title: str | None = None,
        size: tuple[int, int] | None = None,
        greyscale: bool = False,
        **settings: Unpack[Settings],
    ) -> Plot:
        """A plot of the board, which also saves as TikZ. The keywords are as for `Game.plot`."""
        chart = self._core.board(style(title, size, greyscale), call(settings))
        return Plot(chart, has_tikz=True)

    def serve(self, *, port: int = 8314, **settings: Unpack[Settings]) -> None:
        """Serves the browser player on this computer, opening on this position, until Ctrl-C.

        Port 0 picks a free one. The address is printed.
        """

        def announce(chosen: int) -> None:
            print(f"http://127.0.0.1:{chosen}/", flush=True)

        core.serve(self._core, count(port, "port", bits=16), announce, call(settings))

    def __add__(self, other: Position) -> Position:
        if not isinstance(other, Position):
            return NotImplemented
        own_games = {id(game): game for game in self._own_games + other._own_games}
        return self._of(self._core.plus(other._core), tuple(own_games.values()))

    def __radd__(self, other: int) -> Position:
        """`sum` starts from 0."""
        return self if isinstance(other, int) and other == 0 else NotImplemented

    def __eq__(self, other: object) -> bool:
        """Whether they have the same parts in the same order. Their values may be compared too."""
        return self.parts == other.parts if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self.parts))

    def __str__(self) -> str:
        return str(self._core)

    def __repr__(self) -> str:
        return f"<Position {str(self)!r}>" if self._own_games else f"Position({str(self)!r})"

    def _repr_html_(self) -> str:
        return boards_html(self._core.boards(call()), str(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Position._of_parts, self._games_and_parts()

    def _games_and_parts(self) -> tuple[list[Game], list[tuple[int, Any]]]:
        games = self.games
        return games, [(index, games[index]._part_of(text)) for index, text in self._core.parts()]

    def _listed(
        self, find: Callable[[int], tuple[list[core._MoveFields], bool]], max_moves: Count | None
    ) -> list[Move]:
        moves, has_more = find(_MOST_MOVES if max_moves is None else count(max_moves, "max_moves"))
        if has_more and max_moves is None:
            warn(f"only the first {_MOST_MOVES:,} moves are listed: max_moves= says how many")
        return [move_of(fields, self._own_games) for fields in moves]


def move_of(fields: core._MoveFields, own_games: tuple[Game, ...]) -> Move:
    description, name, part, player, result = fields
    after = None if result is None else Position._of(result, own_games)
    return Move(description, name, part + 1, player, after)


def quotient_of(raw: tuple[str, core.LimitReached | None]) -> Quotient:
    record, limit = raw
    quotient = Quotient(**json.loads(record))
    if limit:
        limit.partial = quotient
        raise limit
    return quotient
