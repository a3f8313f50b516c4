"""The positions of a game in Python, as text.

Tables, patterns and matches know a position by its text, so two positions must never share one.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Hashable
from typing import Any

_LONGEST = 200
_NUMBERS = re.compile(r"(0|-?[1-9][0-9]*)(,(0|-?[1-9][0-9]*))*")


class Notation:
    """Reads and shows positions. The compiled part does integers and their tuples by itself, if the
    notation `is_plain`."""

    def __init__(self, parse: Callable[[str], Hashable] | None) -> None:
        self.is_plain = parse is None
        self._parse = parse
        self._texts: dict[Hashable, str] = {}
        self._positions: dict[str, Hashable] = {}

    def read(self, text: str) -> Any:
        if text in self._positions:
            return self._positions[text]
        return (self._parse or _literal)(text)

    def show(self, position: Hashable) -> str:
        if position not in self._texts:
            self._texts[position] = self._new_text(position)
        return self._texts[position]

    def _new_text(self, position: Hashable) -> str:
        plain = position if isinstance(position, str) else _compact(position)
        for text in (plain, repr(position)) if isinstance(position, str) else (plain,):
            if self._suits(text, position) and self._claim(text, position):
                return text
        start = "".join(filter(str.isprintable, plain[:_LONGEST]))
        number = len(self._positions)
        while not self._claim(f"{start}#{number}", position):
            number += 1
        return f"{start}#{number}"

    def _suits(self, text: str, position: Hashable) -> bool:
        """Whether someone who typed this text could mean no other position."""
        if not (0 < len(text) <= _LONGEST and text.isprintable()):
            return False
        try:
            read = (self._parse or _literal)(text)
        except Exception:
            # The user's `parse` need not take text that they never meant to type.
            return True
        is_only_a_name = self.is_plain and read is text
        return is_only_a_name or bool(read == position)

    def _claim(self, text: str, position: Hashable) -> bool:
        return self._positions.setdefault(text, position) is position


def _compact(position: Hashable) -> str:
    try:
        return str(position).replace(", ", ",")
    except (ValueError, RecursionError):
        # Python prints no integer of thousands of digits, and no tuple nested that deep.
        return type(position).__name__


def _literal(text: str) -> Any:
    """`12`, `3,5`, or a literal in brackets or quotes. Any other text is a string."""
    if _NUMBERS.fullmatch(text):
        numbers = tuple(map(int, text.split(",")))
        return numbers if len(numbers) > 1 else numbers[0]
    if not text.startswith(("(", "'", '"')):
        return text
    try:
        position = ast.literal_eval(text)
        hash(position)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return text
    return position
