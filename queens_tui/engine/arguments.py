"""What the library's users pass, as the plain values that the engine relies on."""

import os
from array import array
from collections.abc import Iterable, Sequence, Set
from contextlib import suppress
from enum import Enum
from operator import index
from reprlib import repr as brief
from typing import Any, TypeVar

from queens_tui.engine.events import NOWHERE
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import listed

E = TypeVar("E", bound=Enum)


def whole(value: Any, what: str) -> int:
    """Any kind of integer, NumPy's included."""
    try:
        return index(value)
    except TypeError:
        raise QueensError(f"{what} must be a whole number, not {brief(value)}") from None


def one_of(kind: type[E], value: Any, what: str) -> E:
    try:
        return kind(value)
    except ValueError:
        choices = listed(repr(one.value) for one in kind)
        raise QueensError(f"{what} must be {choices}, not {brief(value)}") from None


def line_of(value: Any, what: str, n: int) -> int:
    """A row or a column. A negative one must not count from the end."""
    if not 0 <= (line := whole(value, f"a {what}")) < n:
        raise QueensError(f"{what} {line} is off the board: N is {n:,}, and {what}s start at 0")
    return line


def columns_of(queens: Any, what: str = "a board") -> Sequence[int]:
    """A whole number for each row, with -1 for None. An array, which may be huge, is not copied."""
    if _is_array_of_integers(queens):
        return queens  # type: ignore[no-any-return]
    given = items_of(queens, f"{what} must be a list with a column for each row")
    with suppress(TypeError):
        return tuple(map(index, given))
    return tuple(
        NOWHERE if col is None else whole(col, f"the column in row {row} of {what}")
        for row, col in enumerate(given)
    )


def queens_of(queens: Any, what: str = "a board") -> tuple[int, ...]:
    """As `columns_of`, but always Python's own integers, which cannot overflow."""
    return tuple(map(index, columns_of(queens, what)))


def squares_of(squares: Any, n: int) -> list[tuple[int, int]]:
    rule = "a square must be a row and a column"
    pairs = [items_of(square, rule) for square in items_of(squares, "squares must be in a list")]
    for pair in pairs:
        if len(pair) != 2:
            raise QueensError(f"{rule}, not {brief(pair)}")
    return [(line_of(row, "row", n), line_of(col, "column", n)) for row, col in pairs]


def items_of(values: Any, rule: str) -> tuple[Any, ...]:
    """Things in order. A dict would give its keys, a set any order, and a string its letters."""
    if isinstance(values, (tuple, list)):
        return tuple(values)
    iterable = isinstance(values, Iterable) and getattr(values, "ndim", 1) != 0
    # A pandas table, like a dict, has `keys` and iterates over them.
    keyed = hasattr(values, "keys") and getattr(values, "ndim", 2) != 1
    if not iterable or keyed or isinstance(values, str | Set):
        raise QueensError(f"{rule}, not the {type(values).__name__} {brief(values)}")
    return tuple(values)


def text_or_path(value: Any, what: str) -> str:
    with suppress(TypeError):
        if "\0" not in (text := os.fsdecode(value)):
            return text
    raise QueensError(f"{what} must be a name or a path, not {brief(value)}")


def _is_array_of_integers(values: Any) -> bool:
    if isinstance(values, array):
        return values.typecode in "bBhHiIlLqQ"
    kind = getattr(getattr(values, "dtype", None), "kind", None)
    return kind in ("i", "u") and values.ndim == 1 and not hasattr(values, "mask")
