"""What a program returns or yields, as plain values."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from queens_tui.programs.plan import SharedItems

_MOST_ITEMS = 400_000
_DEPTH = 5


class ReturnedValue:
    """What the search gave back, to us or to the script that called it."""

    def __init__(self) -> None:
        self.value: Any = None
        self.yielded = False
        self._unstarted: Iterator[Any] = iter(())

    def keep(self, value: Any) -> Any:
        if isinstance(value, Iterator):
            self.value, self.yielded = [], True
            value = self._unstarted = self._copying(value, self.value)
        elif value is not None and (self.value is None or self.yielded):
            self.value, self.yielded = value, False
        return value

    def run_generator(self) -> None:
        """One that nobody has started."""
        for _ in self._unstarted:
            pass

    def _copying(self, items: Iterator[Any], copies: list[Any]) -> Iterator[Any]:
        """A generator may yield one list again and again, and change it in between."""
        self._unstarted = iter(())
        for item in items:
            if len(copies) < _MOST_ITEMS:
                copies.append(plain(item))
            yield item


def plain(value: Any, depth: int = _DEPTH) -> Any:
    """With arrays, tuples and sets made into lists, and objects into dicts."""
    if isinstance(value, str | float) or value is None:
        return value
    if isinstance(value, int):
        return value if value.bit_length() < 4000 else None
    with suppress(Exception):  # Looking at it may run the program's code.
        if hasattr(value, "tolist"):
            return plain(value.tolist(), depth)
        if depth and isinstance(value, dict) and all(isinstance(key, int) for key in value):
            return [[key, plain(item, depth - 1)] for key, item in value.items()]
        if depth and isinstance(value, Iterable) and not isinstance(value, dict):
            return [plain(item, depth - 1) for item in islice(value, _MOST_ITEMS)]
        if depth:
            fields = value if isinstance(value, dict) else vars(value)
            return {str(key): plain(item, depth - 1) for key, item in fields.items()}
    return None


def shared_items(values: Iterable[tuple[str, object]]) -> Iterator[SharedItems]:
    for name, value in values:
        if type(value) is list and len(value) > 1:
            first, last = value[0], value[-1]
            rows = [board[0] for board in (first, last) if type(board) is list and board]
            if first is last and isinstance(first, list | dict | set):
                yield SharedItems(name, len(value), only_rows=False)
            elif len(rows) == 2 and type(rows[0]) is list and rows[0] is rows[1]:
                yield SharedItems(name, len(value), only_rows=True)
