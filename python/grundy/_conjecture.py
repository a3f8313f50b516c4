"""A Python function as a conjecture."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

from ._cells import public


def judge_of(
    conjecture: Callable[..., object], columns: list[str]
) -> Callable[[list[Any]], object]:
    """A function of a row, which hands the conjecture the cells that it names."""
    places = {name: place for place, name in enumerate(columns)}
    if "class" in places:
        places["class_"] = places.pop("class")
    wanted = {}
    for name, parameter in inspect.signature(conjecture).parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            wanted = places
        elif name in places:
            wanted[name] = places[name]
        elif parameter.default is parameter.empty:
            raise ValueError(f"a conjecture may use {', '.join(places)}; but not {name}")

    def judge(row: list[Any]) -> object:
        verdict = conjecture(**{name: public(row[place]) for name, place in wanted.items()})
        if verdict is None:
            raise TypeError("a conjecture must give True or False, but gave None")
        return verdict

    return judge
