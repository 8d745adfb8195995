"""Copies of a program's values, bounded in size, that stay as they were when taken."""

from collections import deque
from itertools import islice
from numbers import Number
from typing import Any

from queens_tui.programs.analysis.snapshots import (
    MOST_ITEMS,
    SMALL_NUMBERS,
    Omitted,
    Snapshot,
    Write,
)
from queens_tui.programs.plan import MAX_N

_MOST_BOARDS = 500
_MOST_OBJECTS = 40
_GLIMPSE = 4
_REMEMBERED = 4000
_PLAIN = frozenset({int, bool, float, str, type(None)})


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
            kept = known.value if known and exact and _has_grown(known.value, value) else []
            copy = kept + self._copy(value[len(kept) :], 2) if kept else self._copy(value, 2)
            exact = self._exact
            is_same = known and not write and known.value == copy
            snapshot = known if known and is_same else Snapshot(copy, write)
        if len(self._taken) > _REMEMBERED:
            self._taken.clear()
        # Holding the value keeps its id from passing to another.
        self._taken[id(value)] = value, snapshot, self.version, exact
        return snapshot

    def _copy(self, value: Any, depth: int) -> Any:
        kind = type(value)
        if kind in _PLAIN:
            return value
        if kind in (list, set, dict) and len(value) <= MOST_ITEMS:
            parts = [*value, *value.values()] if kind is dict else value
            if _PLAIN.issuperset(map(type, parts)):
                return value.copy()
        self._exact &= kind in (list, tuple, set, frozenset, dict)
        if kind.__module__ in ("numpy", "array") and hasattr(value, "tolist"):
            small = getattr(value, "size", 0) <= MAX_N**2
            return self._copy(value.tolist(), depth) if small else Omitted("a large array")
        if isinstance(value, dict) and depth:
            keys = self._items(list(islice(value, MOST_ITEMS)), 1)
            values = self._items(list(islice(value.values(), MOST_ITEMS)), depth)
            return {_hashable(key): item for key, item in zip(keys, values, strict=False)}
        if isinstance(value, set | frozenset) and depth:
            return set(map(_hashable, self._items(list(islice(value, MOST_ITEMS + 1)), depth)))
        if isinstance(value, list | tuple | deque | bytearray) and depth:
            items = self._items(list(islice(value, MOST_ITEMS + 1)), depth)
            return tuple(items) if isinstance(value, tuple) else items
        self._exact = False
        if isinstance(value, list | tuple):
            return Omitted("[…]" if value else "[]")
        if isinstance(value, Number | range):
            return Omitted(str(value))
        if depth < 2 and (fields := _plain_fields(value)):
            return fields
        return Omitted(f"<{kind.__name__}>")

    def _items(self, items: list[Any], depth: int) -> list[Any]:
        if len(items) <= MOST_ITEMS and _PLAIN.issuperset(map(type, items)):
            return items
        if len(items) > _worth_keeping(items[0]):
            self._exact = False
            return [*(self._copy(item, depth - 1) for item in items[:_GLIMPSE]), Omitted("…")]
        return [self._copy(item, depth - 1) for item in items]


def _has_grown(copy: Any, value: Any) -> bool:
    """Whether a list of boards has only been added to, so that their copies still serve."""
    if type(value) is not list or not 0 < len(copy) < len(value) or type(value[0]) is not list:
        return False
    return len(value) <= _worth_keeping(value[0]) and _equal(copy, value[: len(copy)])


def _worth_keeping(first: Any) -> int:
    """How long a list that starts like this may be, and yet be a board or a population."""
    if isinstance(first, list | tuple):
        if first and _plain_fields(first[0]):  # A matrix with an object for each square.
            return len(first) if len(first) <= _MOST_OBJECTS else _GLIMPSE
        nested = first and isinstance(first[0], list | tuple | str) and len(first[0]) > 1
        return _GLIMPSE if nested else max(_MOST_BOARDS, len(first) + 2)
    if type(first).__module__ in ("builtins", "numpy"):
        return _MOST_BOARDS
    return _MOST_OBJECTS if _plain_fields(first) else _GLIMPSE


def _plain_fields(value: object) -> dict[str, object]:
    """Such as a queen's row and column, or whether a square has a queen."""
    fields = {} if callable(value) else getattr(value, "__dict__", {})
    return {name: field for name, field in fields.items() if type(field) in (int, bool, str)}


def _hashable(item: Any) -> Any:
    return tuple(item.values()) if isinstance(item, dict) else item


def _equal(copy: object, value: object) -> bool:
    try:
        return bool(copy == value)
    except Exception:  # It has come to hold something that compares in a way of its own.
        return False
