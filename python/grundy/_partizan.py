"""The values of partizan games."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from fractions import Fraction
from numbers import Integral, Number, Rational
from typing import Any, Literal, TypeAlias

from _grundy import core

from ._nimber import Nimber
from ._numbers import refuse_text
from ._plots import Plot, style
from ._settings import Settings, Unpack, call
from ._surreal import Surreal

Operand: TypeAlias = "PartizanValue | int | Fraction | Nimber"
Side: TypeAlias = Literal["left", "right"]

# The text of a value, or else the places of its Left and Right options among the earlier steps.
_Step: TypeAlias = "str | tuple[list[int], list[int]]"


class PartizanValue:
    """The value of a game, from a number, a `Nimber`, or text such as "{3||2|1}" or "over".

    It has `+`, `-`, multiples such as `3 * g`, and the comparisons. The order is partial: of two
    games that are `confused_with` each other, neither is `<=` the other. What only a short
    game has, such as a temperature, raises `ValueError` for a loopy one.

    >>> up, star = grundy.PartizanValue("^"), grundy.PartizanValue("*")
    >>> up + up + star
    PartizanValue('^^*')
    >>> up > 0, up > star, up.confused_with(star)
    (True, False, True)
    """

    __slots__ = ("_core",)
    _core: core.Partizan

    def __init__(self, value: Operand | str, **settings: Unpack[Settings]) -> None:
        if isinstance(value, PartizanValue):
            self._core = value._core
        elif isinstance(value, Rational):
            denominator = int(value.denominator)
            if denominator.bit_count() != 1:
                raise ValueError(f"{value} is no short game: its denominator is no power of 2")
            self._core = core.Partizan.of_dyadic(int(value.numerator), denominator.bit_length() - 1)
        elif isinstance(value, Nimber):
            self._core = PartizanValue(f"*{int(value)}")._core
        elif not isinstance(value, str):
            raise TypeError(f"a PartizanValue is made from an exact number or text, not {value!r}")
        elif isinstance(read := core.Partizan.evaluate(value, call(settings)), core.Partizan):
            self._core = read
        else:
            raise ValueError(f"{value!r} is a question, not a value")

    @classmethod
    def _of(cls, handle: core.Partizan) -> PartizanValue:
        value = cls.__new__(cls)
        value._core = handle
        return value

    @classmethod
    def from_options(
        cls,
        left: Iterable[Operand | str],
        right: Iterable[Operand | str],
        **settings: Unpack[Settings],
    ) -> PartizanValue:
        """The value of the game in which Left and Right have these options."""
        lefts, rights = ([cls(option)._core for option in side] for side in (left, right))
        return cls._of(core.Partizan.of_options(lefts, rights, call(settings)))

    @classmethod
    def _public(cls, answer: object) -> Any:
        if isinstance(answer, list):
            return list(map(cls._public, answer))
        return cls._of(answer) if isinstance(answer, core.Partizan) else answer

    def _apply(self, function: str, settings: Settings, *others: Operand | str) -> Any:
        arguments = [PartizanValue(each)._core for each in (self, *others)]
        return self._public(core.Partizan.apply(function, arguments, call(settings)))

    def _game(self, function: str, settings: Settings, *others: Operand | str) -> PartizanValue:
        return PartizanValue(self._apply(function, settings, *others))

    def options(self, side: Side, **settings: Unpack[Settings]) -> list[PartizanValue]:
        """The options of the canonical form for "left" or "right", the simplest first."""
        return list(self._apply(f"{_checked(side)}_options", settings))

    def to_fraction(self) -> Fraction | None:
        """The number that it is, if it is one."""
        return self._core.to_fraction()

    def stop(self, side: Side, **settings: Unpack[Settings]) -> Fraction | Any:
        """The number that best play reaches if this side starts, or a value such as `1over`."""
        stop = self._game(f"{_checked(side)}_stop", settings)
        return _fraction(stop) if stop.is_short() else stop

    def corners(self, **settings: Unpack[Settings]) -> list[tuple[Fraction, ...]]:
        """The thermograph as numbers: each temperature with a corner, Left's stop and Right's."""
        return [tuple(map(_fraction, row)) for row in self._apply("thermograph", settings)]

    def is_short(self) -> bool:
        """Whether it equals a game in which play must end."""
        return self._core.is_short()

    def outcome(self, **settings: Unpack[Settings]) -> str:
        """Who wins: "L" or "R" whoever starts, "N" the first, "P" the second; or a kind of draw."""
        return str(self._apply("outcome", settings))

    def birthday(self, **settings: Unpack[Settings]) -> int:
        """The length of the longest run of moves in its form."""
        return int(_fraction(self._apply("birthday", settings)))

    def temperature(self, **settings: Unpack[Settings]) -> Fraction:
        """How urgent it is to move. That of a number is negative."""
        return _fraction(self._apply("temperature", settings))

    def mean(self, **settings: Unpack[Settings]) -> Fraction:
        """What each copy is worth in a sum of very many."""
        return _fraction(self._apply("mean", settings))

    def cool(self, by: Operand | str, **settings: Unpack[Settings]) -> PartizanValue:
        """The game with a tax on each move, which is a number above -1."""
        return self._game("cool", settings, by)

    def freeze(self, **settings: Unpack[Settings]) -> PartizanValue:
        """The game cooled by its own temperature."""
        return self._game("freeze", settings)

    def heat(self, by: Operand | str, **settings: Unpack[Settings]) -> PartizanValue:
        """The game with a reward for each move, except in a number."""
        return self._game("heat", settings, by)

    def overheat(
        self, unit: Operand | str, by: Operand | str, **settings: Unpack[Settings]
    ) -> PartizanValue:
        """The game in which 1 is `unit`, and each move outside an integer earns `by`."""
        return self._game("overheat", settings, unit, by)

    def reduced(self, **settings: Unpack[Settings]) -> PartizanValue:
        """The simplest game that differs from it by an infinitesimal."""
        return self._game("reduced", settings)

    def atomic_weight(self, **settings: Unpack[Settings]) -> PartizanValue:
        """About how many ups an infinitesimal is worth."""
        return self._game("atomic_weight", settings)

    def companion(self, **settings: Unpack[Settings]) -> PartizanValue:
        """Its image under the symmetry of the order of games that exchanges 0 and *."""
        return self._game("companion", settings)

    def norton(self, unit: Operand | str, **settings: Unpack[Settings]) -> PartizanValue:
        """Norton's product: so many of `unit`."""
        return self._game("norton", settings, unit)

    def product(self, other: Operand | str, **settings: Unpack[Settings]) -> PartizanValue:
        """Conway's product of the two canonical forms."""
        return self._game("product", settings, other)

    def ordinal_sum(self, top: Operand | str, **settings: Unpack[Settings]) -> PartizanValue:
        """The sum in which a move in this canonical form removes `top`."""
        return self._game("ordinal_sum", settings, top)

    def pow(self, exponent: Operand | str, **settings: Unpack[Settings]) -> PartizanValue:
        """A power of a game {0|H}, as ^<3> is of ^."""
        return self._game("pow", settings, exponent)

    def pow_to(self, exponent: Operand | str, **settings: Unpack[Settings]) -> PartizanValue:
        """The sum of its powers up to one, as ^[3] is of ^."""
        return self._game("pow_to", settings, exponent)

    def incentives(self, **settings: Unpack[Settings]) -> list[PartizanValue]:
        """What a move gains for its player, without the gains that another exceeds."""
        return list(self._apply("incentives", settings))

    def uptimal(self, **settings: Unpack[Settings]) -> list[PartizanValue]:
        """Its number plus its nimber, and then how many it has of ^, ^<2>, ^<3> and so on."""
        return list(self._apply("uptimal", settings))

    def is_number(self, **settings: Unpack[Settings]) -> bool:
        """Whether it is a number."""
        return bool(self._apply("is_number", settings))

    def is_nimber(self, **settings: Unpack[Settings]) -> bool:
        """Whether it is a heap of Nim."""
        return bool(self._apply("is_nimber", settings))

    def is_all_small(self, **settings: Unpack[Settings]) -> bool:
        """Whether each side has a move whenever the other has."""
        return bool(self._apply("is_all_small", settings))

    def is_infinitesimal(self, **settings: Unpack[Settings]) -> bool:
        """Whether it lies between all the negative and all the positive numbers."""
        return bool(self._apply("is_infinitesimal", settings))

    def is_uptimal(self, **settings: Unpack[Settings]) -> bool:
        """Whether it is a sum of a number, a nimber and powers of up."""
        return bool(self._apply("is_uptimal", settings))

    def is_stopper(self, **settings: Unpack[Settings]) -> bool:
        """Whether its onside and its offside are equal."""
        return bool(self._apply("is_stopper", settings))

    def onside(self, **settings: Unpack[Settings]) -> PartizanValue:
        """What it is worth if draws go to Left."""
        return self._game("onside", settings)

    def offside(self, **settings: Unpack[Settings]) -> PartizanValue:
        """What it is worth if draws go to Right."""
        return self._game("offside", settings)

    def upsum(self, other: Operand | str, **settings: Unpack[Settings]) -> PartizanValue:
        """The onside of the sum."""
        return self._game("upsum", settings, other)

    def downsum(self, other: Operand | str, **settings: Unpack[Settings]) -> PartizanValue:
        """The offside of the sum."""
        return self._game("downsum", settings, other)

    def degree(self, **settings: Unpack[Settings]) -> PartizanValue:
        """How loopy a stopper is: the upsum of it and its negative."""
        return self._game("degree", settings)

    def confused_with(self, other: Operand | str, **settings: Unpack[Settings]) -> bool:
        """Whether the first player wins their difference."""
        return self._core.compare(PartizanValue(other)._core, call(settings)) is None

    def thermograph(
        self,
        *,
        title: str | None = None,
        size: tuple[int, int] | None = None,
        greyscale: bool = False,
        **settings: Unpack[Settings],
    ) -> Plot:
        """A plot of the stops at every temperature. The keywords are as for `Game.plot`."""
        chosen = style(title, size, greyscale)
        return Plot(self._core.thermograph(str(self), chosen, call(settings)))

    def __add__(self, other: Operand) -> PartizanValue:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        return self._of(self._core.plus(PartizanValue(other)._core, call()))

    __radd__ = __add__

    def __neg__(self) -> PartizanValue:
        return self._of(self._core.negative(call()))

    def __sub__(self, other: Operand) -> PartizanValue:
        return self + -PartizanValue(other) if isinstance(other, _OPERANDS) else NotImplemented

    def __rsub__(self, other: Operand) -> PartizanValue:
        return -self + other if isinstance(other, _OPERANDS) else NotImplemented

    def __mul__(self, copies: int) -> PartizanValue:
        if not isinstance(copies, Integral):
            return NotImplemented
        total = PartizanValue(0)
        for bit in format(abs(operator.index(copies)), "b"):
            total += total + self if bit == "1" else total
        return -total if copies < 0 else total

    __rmul__ = __mul__

    def _sign_of_difference(self, other: Operand) -> int | None:
        return self._core.compare(PartizanValue(other)._core, call())

    def __lt__(self, other: Operand) -> bool:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        return self._sign_of_difference(other) == -1

    def __le__(self, other: Operand) -> bool:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        return self._sign_of_difference(other) in (-1, 0)

    def __gt__(self, other: Operand) -> bool:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        return self._sign_of_difference(other) == 1

    def __ge__(self, other: Operand) -> bool:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        return self._sign_of_difference(other) in (0, 1)

    def __eq__(self, other: object) -> bool:
        refuse_text(self, other)
        if isinstance(other, PartizanValue):
            return self._core == other._core
        if isinstance(other, Nimber):
            return other == self._core.to_star()
        return (
            other == self.to_fraction() if isinstance(other, Number | Surreal) else NotImplemented
        )

    def __hash__(self) -> int:
        """That of the number or the `Nimber` that it equals."""
        equal = self._core.to_star() or self.to_fraction()
        return hash(self._core if equal is None else equal)

    def __bool__(self) -> bool:
        return self != 0

    def __str__(self) -> str:
        return str(self._core)

    def __repr__(self) -> str:
        return f"PartizanValue({str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        number = self.to_fraction()
        if number is not None:
            return PartizanValue, (number,)
        if not self.is_short():
            if (text := self._core.in_full()) is None:
                raise ValueError("this loopy value is too long to pickle")
            return PartizanValue, (text,)
        steps: list[_Step] = []
        self._add_steps(steps, {})
        return PartizanValue._from_steps, (steps,)

    def _add_steps(self, steps: list[_Step], places: dict[PartizanValue, int]) -> int:
        """The text of a large value is abbreviated, so such a value is pickled by its options."""
        if self not in places:
            step: _Step = self._core.in_full() or (
                [option._add_steps(steps, places) for option in self.options("left")],
                [option._add_steps(steps, places) for option in self.options("right")],
            )
            places[self] = len(steps)
            steps.append(step)
        return places[self]

    @classmethod
    def _from_steps(cls, steps: list[_Step]) -> PartizanValue:
        values: list[PartizanValue] = []
        for step in steps:
            if isinstance(step, str):
                # Here a caret is always an up, even in the "1/2^10" of a stored pickle.
                values.append(cls(step.replace("^", "↑")))
            else:
                left, right = ([values[place] for place in side] for side in step)
                values.append(cls.from_options(left, right))
        return values[-1]


def _checked(side: str) -> str:
    if side not in ("left", "right"):
        raise ValueError(f'a side is "left" or "right", not {side!r}')
    return side


def _fraction(number: PartizanValue) -> Fraction:
    return Fraction(number.to_fraction() or 0)


_OPERANDS = (PartizanValue, Rational, Nimber)
