"""The value of a variable at one moment, in built-in types, and as text."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from queens_tui.programs.plan import MAX_N

MOST_ITEMS = 2 * MAX_N + 2
_TEXT_LENGTH = 120
_MATRIX_SIZES = range(4, 17)
_MARKS = {0: ".", None: ".", "": ".", " ": ".", 1: "1"}
"""False and 0.0 are 0 here, and True is 1."""


class Write(NamedTuple):
    """A store such as `queens[row] = col`, which may leave the value as it was."""

    at: tuple[Any, ...]
    constant: bool


class Snapshot:
    """`value` is made of built-in types. An array becomes a list, and an object a dict."""

    __slots__ = ("_text", "value", "write")

    def __init__(self, value: Any, write: Write | None = None) -> None:
        self.value, self.write, self._text = value, write, ""

    def stores_beside(self, earlier: "Snapshot | None") -> bool:
        """Whether both come from stores, at different places."""
        return bool(self.write and earlier and earlier.write and self.write.at != earlier.write.at)

    def field(self, name: str) -> "Snapshot":
        """With each object in it replaced by one of its fields."""
        return Snapshot(_field(self.value, name))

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


def fields_in(value: Any) -> list[str]:
    """Those of the objects in a list or a matrix."""
    while isinstance(value, list) and value:
        if isinstance(value := value[0], dict):
            return [key for key in value if isinstance(key, str) and key.isidentifier()]
    return []


def _field(value: Any, name: str) -> Any:
    if isinstance(value, list):
        return [_field(item, name) for item in value]
    return value.get(name) if isinstance(value, dict) else None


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
        return frozenset(_bits(value)) if value.bit_length() <= MOST_ITEMS else None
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
