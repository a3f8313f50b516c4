"""Surreal numbers."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import total_ordering
from numbers import Number, Rational
from typing import Any, TypeAlias

from _grundy import core

from ._arguments import Count, DivisionByZero, count
from ._nimber import Nimber
from ._numbers import refuse_text
from ._settings import Settings, Unpack, call

Operand: TypeAlias = "Surreal | int | Fraction"


@total_ordering
class Surreal:
    """A surreal number in Conway's normal form, from an integer, a Fraction or text such as "1/w".

    `+ - * / **` and the comparisons are exact. Only ω takes an exponent that is no integer.

    >>> w = grundy.Surreal("w")
    >>> (w**2 - 1) / (w - 1)
    Surreal('w + 1')
    >>> 0 < 1 / w < Fraction(1, 10**100)
    True
    """

    __slots__ = ("_core",)
    _core: core.Surreal

    def __init__(self, value: Operand | str, **settings: Unpack[Settings]) -> None:
        if isinstance(value, Surreal):
            self._core = value._core
        elif isinstance(value, Rational):
            ratio = int(value.numerator), int(value.denominator)
            self._core = core.Surreal.of_ratio(*ratio, call(settings))
        elif not isinstance(value, str):
            raise TypeError(f"a Surreal is made from an int, a Fraction or text, not {value!r}")
        elif isinstance(read := core.Surreal.evaluate(value, call(settings)), core.Surreal):
            self._core = read
        else:
            raise ValueError(f"{value!r} is a comparison, not a number")

    @classmethod
    def _of(cls, handle: core.Surreal) -> Surreal:
        number = cls.__new__(cls)
        number._core = handle
        return number

    @classmethod
    def between(
        cls,
        left: Iterable[Operand | str],
        right: Iterable[Operand | str],
        **settings: Unpack[Settings],
    ) -> Surreal:
        """The simplest number that is above all of `left` and below all of `right`."""
        lefts, rights = ([cls(option)._core for option in side] for side in (left, right))
        return cls._of(core.Surreal.between(lefts, rights, call(settings)))

    def sqrt(self, **settings: Unpack[Settings]) -> Surreal:
        """The square root, if it is exact. If not, this raises `LimitReached`."""
        return self._of(self._core.sqrt(call(settings)))

    def birthday(self, **settings: Unpack[Settings]) -> Surreal:
        """The day on which a finite sum of terms is born, which is an ordinal."""
        return self._of(self._core.birthday(call(settings)))

    def to_fraction(self) -> Fraction | None:
        """The rational number that it is, if it is one."""
        return self._core.to_fraction()

    def first_terms(self, terms: Count, **settings: Unpack[Settings]) -> Surreal:
        """The sum of the first terms of its normal form, which may have no end."""
        return self._of(self._core.first_terms(count(terms, "terms"), call(settings)))

    def __add__(self, other: Operand) -> Surreal:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        return self._of(self._core.plus(Surreal(other)._core, call()))

    def __mul__(self, other: Operand) -> Surreal:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        return self._of(self._core.times(Surreal(other)._core, call()))

    __radd__ = __add__
    __rmul__ = __mul__

    def __sub__(self, other: Operand) -> Surreal:
        return self + -Surreal(other) if isinstance(other, _OPERANDS) else NotImplemented

    def __rsub__(self, other: Operand) -> Surreal:
        return -self + other if isinstance(other, _OPERANDS) else NotImplemented

    def __truediv__(self, other: Operand) -> Surreal:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        if not other:
            raise DivisionByZero("division by zero")
        return self._of(self._core.over(Surreal(other)._core, call()))

    def __rtruediv__(self, other: Operand) -> Surreal:
        return Surreal(other) / self if isinstance(other, _OPERANDS) else NotImplemented

    def __pow__(self, other: Operand) -> Surreal:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        return self._of(self._core.power(Surreal(other)._core, call()))

    def __rpow__(self, other: Operand) -> Surreal:
        return Surreal(other) ** self if isinstance(other, _OPERANDS) else NotImplemented

    def __neg__(self) -> Surreal:
        return self._of(self._core.negative())

    def __abs__(self) -> Surreal:
        return -self if self < 0 else self

    def __eq__(self, other: object) -> bool:
        refuse_text(self, other)
        if isinstance(other, Surreal):
            return self._core.compare(other._core, call()) == 0
        if isinstance(other, Nimber):
            # As games, they are equal only at 0.
            return not self and not other
        return self.to_fraction() == other if isinstance(other, Number) else NotImplemented

    def __lt__(self, other: Operand) -> bool:
        if not isinstance(other, _OPERANDS):
            return NotImplemented
        return self._core.compare(Surreal(other)._core, call()) < 0

    def __hash__(self) -> int:
        rational = self.to_fraction()
        # Finding the leading term may take long, and `first_terms` hears Ctrl-C.
        return hash(self.first_terms(1)._core.digest() if rational is None else rational)

    def __bool__(self) -> bool:
        return self != 0

    def __str__(self) -> str:
        return str(self._core)

    def __repr__(self) -> str:
        return f"Surreal({str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        rational = self.to_fraction()
        return Surreal, (self._core.in_full(call()) if rational is None else rational,)


_OPERANDS = (Surreal, Rational)
