"""Checks on arguments, so that a bad one gets a ValueError that names it."""

from __future__ import annotations

import operator
import os
from collections.abc import Mapping
from decimal import Decimal
from typing import SupportsIndex, TypeAlias

Path: TypeAlias = "str | os.PathLike[str]"

Count: TypeAlias = "SupportsIndex | float"
"""A whole number. A float such as `1e6` will do."""

Variables: TypeAlias = "Mapping[str, str | range]"
"""The range of each variable of a pattern: `{"n": range(1, 10), "m": "n+1..9"}`."""


class DivisionByZero(ZeroDivisionError, ValueError):
    """It is bad input, and it is also what Python's own numbers raise."""


def whole(number: Count, name: str) -> int:
    if not isinstance(number, float):
        return operator.index(number)
    if not (number.is_integer() and abs(number) <= 2**53):
        raise ValueError(f"{name} must be a whole number, and the float {number} may not be exact")
    return int(number)


def count(number: Count, name: str, bits: int = 64) -> int:
    counted = whole(number, name)
    if not 0 <= counted < 2**bits:
        raise ValueError(f"{name} must be from 0 to 2^{bits} - 1")
    return counted


def optional_count(number: Count | None, name: str) -> int | None:
    return None if number is None else count(number, name)


def numeral(number: int) -> str:
    """Unlike `str`, this takes any number of digits."""
    return str(number) if number.bit_length() < 2000 else format(Decimal(number), "f")


def range_text(numbers: range, name: str) -> str:
    if numbers.step != 1 or not numbers:
        raise ValueError(f"the range of {name} must have a step of 1, and must not be empty")
    return f"{numbers[0]}..{numbers[-1]}"


def definitions(variables: Variables | None) -> list[str]:
    if variables is not None and not isinstance(variables, Mapping):
        raise TypeError(f"variables must be a dict such as {{'n': range(9)}}, not {variables!r}")
    return [
        f"{name}={range_text(values, name) if isinstance(values, range) else values}"
        for name, values in (variables or {}).items()
    ]


def refuse(reason: str, **arguments: object) -> None:
    """Fails if one of these arguments was given, where it would have no effect."""
    for name, argument in arguments.items():
        if argument is not None and argument is not False:
            raise ValueError(f"{name}= {reason}")
