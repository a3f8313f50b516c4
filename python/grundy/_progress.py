"""The progress of a long call. The compiled part calls `show` ten times a second, and `clear` at
the end."""

from __future__ import annotations

import sys
from collections.abc import Callable

_DELAY = 1.0
_BAR_WIDTH = 24


class Bar:
    """A line on standard error."""

    def __init__(self, is_forced: bool) -> None:
        self._is_forced = is_forced
        self._width = 0

    def show(self, done: int, total: int | None, unit: str, seconds: float) -> None:
        if not self._is_forced and (seconds < _DELAY or not _is_watched()):
            return
        line = f"{done:,} {unit}, {seconds:.0f} s"
        if total:
            bar = "=" * (_BAR_WIDTH * min(done, total) // total)
            line = f"[{bar:{_BAR_WIDTH}}] {done:,} of {total:,} {unit}, {seconds:.0f} s"
        print(f"\r{line:{self._width}}", end="", file=sys.stderr, flush=True)
        self._width = len(line)

    def clear(self) -> None:
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)
        self._width = 0


class Callback:
    """A function of the user's."""

    def __init__(self, function: Callable[[int, int | None, str], object]) -> None:
        self._function = function

    def show(self, done: int, total: int | None, unit: str, seconds: float) -> None:
        self._function(done, total, unit)

    def clear(self) -> None:
        pass


def _is_watched() -> bool:
    is_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    return is_notebook or sys.stderr is not None and sys.stderr.isatty()
