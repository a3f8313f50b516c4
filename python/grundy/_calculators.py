"""The calculators of the command, which read expressions."""

from __future__ import annotations

from typing import Any

from _grundy import core

from ._cells import public
from ._nimber import Nimber
from ._partizan import PartizanValue
from ._settings import Settings, Unpack, call
from ._surreal import Surreal


def nimber(expression: str, **settings: Unpack[Settings]) -> Nimber | Any:
    """A `Nimber`, or the truth of a comparison. Square brackets hold ordinary arithmetic.

    >>> grundy.nimber("[w^w]^5")
    Nimber(4)
    """
    return public(core.Nimber.evaluate(expression, call(settings)))


def partizan(expression: str, **settings: Unpack[Settings]) -> PartizanValue | Any:
    """A `PartizanValue`, a truth, the letter of an outcome, or a list.

    >>> grundy.partizan("^ <> *")
    True
    """
    return PartizanValue._public(core.Partizan.evaluate(expression, call(settings)))


def surreal(expression: str, **settings: Unpack[Settings]) -> Surreal | Any:
    """A `Surreal`, or the truth of a comparison.

    >>> grundy.surreal("(w^2 - 1)/(w - 1)")
    Surreal('w + 1')
    """
    return public(core.Surreal.evaluate(expression, call(settings)))
