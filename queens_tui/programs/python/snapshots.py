"""Copies of a program's values, bounded in size, that stay as they were when taken."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from numbers import Number
from typing import Any, NamedTuple

MAX_N = 1000
_MOST_ITEMS = 2 * MAX_N + 2
_MOST_BOARDS = 500
_MOST_OBJECTS = 40
_GLIMPSE = 4
_TEXT_LENGTH = 120
_MATRIX_SIZES = range(4, 17)
_MARKS = {0: ".", None: ".", "": ".", " ": ".", 1: "1"}
"""False and 0.0 are 0 here, and True is 1."""
_REMEMBERED = 4000
_PLAIN = frozenset({int, bool, float, str, type(None)})


class Write(NamedTuple):
    """A store such as `queens[row] = col`, which may leave the value as it was."""

    at: tuple[Any, ...]
    constant: bool


class Snapshot:
    """`value` is made of built-in types. An array becomes a list, and an object a dict."""

    __slots__ = ("_text", "value", "write")

    def __init__(self, value: Any, write: Write | None = None) -> None:
        self.value, self.write, self._text = value, write, ""

    def text(self) -> str:
        if not self._text:
            value = self.value
            huge = type(value) is int and value.bit_length() > 4 * _TEXT_LENGTH
            self._text = _as_matrix(value) or _cut(hex(value) if huge else repr(_shortened(value)))
        return self._text


class Omitted(NamedTuple):
    """Stands for what was left out of a copy."""

    label: str

    def __repr__(self) -> str:
        return self.label


SMALL_NUMBERS = {number: Snapshot(number) for number in range(-256, 2048)}
_CONSTANTS = {value: Snapshot(value) for value in (None, False, True)}


class SnapshotCache:
    """Gives the same snapshot for as long as a value stays the same."""

    def __init__(self) -> None:
        self.version = 0
        """Goes up whenever any value may have been changed in place."""
        self._taken: dict[int, tuple[object, Snapshot, int, bool]] = {}
        self._exact = True

    def take(self, value: Any, write: Write | None = None) -> Snapshot:
        kind = type(value)
        if kind is int and value in SMALL_NUMBERS:
            return SMALL_NUMBERS[value]
        if kind is bool or value is None:
            return _CONSTANTS[value]
        _, known, version, exact = self._taken.get(id(value), (None, None, 0, False))
        if known and version == self.version and not write:
            return known
        if known and not write and exact and _equal(known.value, value):
            snapshot = known
        else:
            self._exact = True
            copy = self._copy(value, 2)
            exact = self._exact
            snapshot = (
                known if known and not write and known.value == copy else Snapshot(copy, write)
            )
        if len(self._taken) > _REMEMBERED:
            self._taken.clear()
        # Holding the value keeps its id from passing to another.
        self._taken[id(value)] = value, snapshot, self.version, exact
        return snapshot

    def _copy(self, value: Any, depth: int) -> Any:
        kind = type(value)
        if kind in _PLAIN:
            return value
        if kind in (list, set, dict) and len(value) <= _MOST_ITEMS:
            parts = [*value, *value.values()] if kind is dict else value
            if _PLAIN.issuperset(map(type, parts)):
                return value.copy()
        self._exact &= kind in (list, tuple, set, frozenset, dict)
        if kind.__module__ in ("numpy", "array") and hasattr(value, "tolist"):
            small = getattr(value, "size", 0) <= MAX_N**2
            return self._copy(value.tolist(), depth) if small else Omitted("a large array")
        if isinstance(value, dict) and depth:
            keys = self._items(list(islice(value, _MOST_ITEMS)), 1)
            values = self._items(list(islice(value.values(), _MOST_ITEMS)), depth)
            return {_hashable(key): item for key, item in zip(keys, values, strict=False)}
        if isinstance(value, set | frozenset) and depth:
            return set(map(_hashable, self._items(list(islice(value, _MOST_ITEMS + 1)), depth)))
        if isinstance(value, list | tuple | deque | bytearray) and depth:
            items = self._items(list(islice(value, _MOST_ITEMS + 1)), depth)
            return tuple(items) if isinstance(value, tuple) else items
        self._exact = False
        if isinstance(value, list | tuple):
            return Omitted("[…]" if value else "[]")
        if isinstance(value, Number | range):
            return Omitted(str(value))
        if depth == 1 and (fields := _whole_fields(value)):
            return fields
        return Omitted(f"<{kind.__name__}>")

    def _items(self, items: list[Any], depth: int) -> list[Any]:
        if len(items) <= _MOST_ITEMS and _PLAIN.issuperset(map(type, items)):
            return items
        if len(items) > _worth_keeping(items[0]):
            self._exact = False
            return [*(self._copy(item, depth - 1) for item in items[:_GLIMPSE]), Omitted("…")]
        return [self._copy(item, depth - 1) for item in items]


def _worth_keeping(first: Any) -> int:
    """How long a list that starts like this may be, and yet be a board or a population."""
    if isinstance(first, list | tuple):
        nested = first and isinstance(first[0], list | tuple | str) and len(first[0]) > 1
        return _GLIMPSE if nested else max(_MOST_BOARDS, len(first) + 2)
    if type(first).__module__ in ("builtins", "numpy"):
        return _MOST_BOARDS
    return _MOST_OBJECTS if len(_whole_fields(first)) > 1 else _GLIMPSE


def _whole_fields(value: object) -> dict[str, int]:
    """The integers in an object, such as a queen's row and column."""
    fields = getattr(value, "__dict__", {})
    return {name: field for name, field in fields.items() if type(field) is int}


def _hashable(item: Any) -> Any:
    return tuple(item.values()) if isinstance(item, dict) else item


def _equal(copy: object, value: object) -> bool:
    try:
        return bool(copy == value)
    except Exception:  # It has come to hold something that compares in a way of its own.
        return False


def _as_matrix(value: Any) -> str:
    """A word for each row, if it is square and has a few marks of one character."""
    if type(value) is not list or len(value) not in _MATRIX_SIZES:
        return ""
    if not all(type(row) is list and len(row) == len(value) for row in value):
        return ""
    try:
        marks = {cell: _MARKS.get(cell) or str(cell) for cell in set().union(*value)}
    except TypeError:
        return ""
    distinct = len(set(marks.values())) == len(marks) <= 3
    if not distinct or any(len(mark) != 1 for mark in marks.values()):
        return ""
    return " ".join("".join(map(marks.__getitem__, row)) for row in value)


def _cut(text: str) -> str:
    return text if len(text) <= _TEXT_LENGTH else f"{text[:_TEXT_LENGTH]}…"


def _shortened(value: Any) -> Any:
    """No more than the text has room for."""
    if not isinstance(value, list | tuple | str):
        return value
    nested = value and isinstance(value[0], list | tuple)
    return value[: _TEXT_LENGTH // (max(len(value[0]), 1) if nested else 1) + 1]


def members(value: Any) -> frozenset[int] | None:
    """The lines that a set, a row of flags or a bit mask marks as taken."""
    if type(value) is int:
        return frozenset(_bits(value)) if value.bit_length() <= _MOST_ITEMS else None
    if isinstance(value, list):
        value = dict(enumerate(value))
    if isinstance(value, dict):
        if not all(type(flag) in (bool, int, float) for flag in value.values()):
            return None
        value = {key for key, flag in value.items() if flag}
    if isinstance(value, set) and all(type(member) is int for member in value):
        return frozenset(value)
    return None


def _bits(mask: int) -> Iterator[int]:
    return (bit for bit in range(mask.bit_length()) if mask >> bit & 1)
