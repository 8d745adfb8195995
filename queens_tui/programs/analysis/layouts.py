"""The ways in which a value can hold a board."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, ClassVar

from msgspec import Struct

from queens_tui.engine.board import Board, Queens
from queens_tui.engine.events import NOWHERE
from queens_tui.programs.analysis.snapshots import Snapshot, members

ANY_NUMBER = object()
"""The mark of a matrix whose queens are numbered."""


@lru_cache(maxsize=2**14)
def attacks(queens: Queens) -> int:
    return Board.of(queens).attacks


@cache
def _numbered(n: int, base: int) -> frozenset[int]:
    return frozenset(range(base, base + n))


def is_solved(queens: Queens) -> bool:
    return NOWHERE not in queens and not attacks(queens)


class Layout(Struct, frozen=True):
    description: ClassVar[str]
    n: int
    base: int = 0
    """The number of the first column."""
    pad: int = 0
    """The number of the first row."""
    transposed: bool = False
    stale: bool = False
    """Whether the rows beyond the one last written hold only what an earlier try left there."""

    def decode(self, value: Any) -> Queens | None:
        """None if the value alone does not give a board."""
        return None

    def read(self, now: Snapshot, earlier: Snapshot | None, board: Queens) -> Queens | None:
        """The board that `now` makes of `board`, or None if it cannot be one."""
        return self.decode(now.value)

    def squares(self, value: Any) -> list[tuple[int, int]]:
        """Every square that the value itself says has a queen."""
        queens = None if self.stale else self.decode(value)
        return [(row, col) for row, col in enumerate(queens or ()) if col != NOWHERE]

    def _filled(self, cols: Sequence[int]) -> Queens:
        return (*cols, *(NOWHERE,) * (self.n - len(cols)))


class Numbers(Layout, frozen=True):
    """`queens[row]` is a column."""

    roomy: bool = False
    """Whether it is longer than it need be."""
    backwards: bool = False
    description = "a list of positions"

    def decode(self, value: Any) -> Queens | None:
        if not isinstance(value, list | tuple | str):
            return None
        if len(value) > self.pad + self.n and not self.roomy:
            return None
        cells: Any = (value[::-1] if self.backwards else value)[self.pad : self.pad + self.n]
        if set(map(type, cells)) == {int} and _numbered(self.n, self.base).issuperset(cells):
            return self._filled([cell - 1 for cell in cells] if self.base else cells)
        cols = []
        for cell in cells:
            number = cell if type(cell) is int else as_position(cell)
            if number is None or number > self.n + self.base:
                return None
            # One past the end is where a loop leaves a row that has no square left.
            cols.append(number - self.base if self.base <= number < self.n + self.base else NOWHERE)
        return self._filled(cols)

    def read(self, now: Snapshot, earlier: Snapshot | None, board: Queens) -> Queens | None:
        queens = self.decode(now.value)
        if not self.stale or queens is None:
            return queens
        if now.write and isinstance(row := as_position(now.write.at[0]), int):
            row = len(now.value) - 1 - row if self.backwards else row
            return self._filled(queens[: max(0, row - self.pad + (not now.write.constant))])
        old = (self.decode(earlier.value) if earlier else None) or queens
        changed = [row for row in range(self.n) if old[row] != queens[row]]
        return self._filled(queens[: changed[0] + 1]) if len(changed) == 1 else board


class Matrix(Layout, frozen=True):
    """A matrix, or a string for each row."""

    mark: Any = 1
    description = "a matrix"

    def decode(self, value: Any) -> Queens | None:
        if (lines := self._lines(value)) is None:
            return None
        cols = []
        for line in lines:
            if (count := line.count(self.mark)) > 1:
                return None
            cols.append(line.index(self.mark) if count else NOWHERE)
        return self._filled(cols)

    def read(self, now: Snapshot, earlier: Snapshot | None, board: Queens) -> Queens | None:
        if not self.stale:
            return self.decode(now.value)
        if (lines := self._lines(now.value)) is None:
            return None
        index = [as_position(part) for part in now.write.at] if now.write else []
        square = [part - self.pad for part in index if part is not None]
        if len(square) != 2 or not all(0 <= part < len(lines) for part in square):
            return board
        row, col = square[::-1] if self.transposed else square
        if lines[row][col] == self.mark:
            return self._filled([*board[:row], col])
        return self._filled(board[:row]) if board[row] == col else board

    def squares(self, value: Any) -> list[tuple[int, int]]:
        lines = enumerate(self._lines(value) or ())
        return [(r, c) for r, line in lines for c, cell in enumerate(line) if cell == self.mark]

    def _lines(self, value: Any) -> list[Any] | None:
        if not isinstance(value, list | tuple):
            return None
        first, end = self.pad, self.pad + self.n
        lines = []
        for row in value[first:end]:
            if not isinstance(row, list | tuple | str) or len(row) < end:
                return None
            cells = row[first:end]
            if self.mark is ANY_NUMBER:
                cells = [ANY_NUMBER if cell else 0 for cell in cells]
            lines.append(list(cells) if isinstance(cells, str) else cells)
        return list(zip(*lines, strict=True)) if self.transposed else lines


class Squares(Layout, frozen=True):
    """Pairs of row and column, as tuples, as objects, or as the items of a dict."""

    description = "a collection of squares"

    def decode(self, value: Any) -> Queens | None:
        if (pairs := pairs_in(value)) is None:
            return None
        queens = [NOWHERE] * self.n
        for pair in pairs:
            row, col = pair[::-1] if self.transposed else pair
            row, col = row - self.pad, col - self.base
            if not (0 <= row < self.n and col < self.n) or queens[row] != NOWHERE:
                return None
            queens[row] = max(col, NOWHERE)
        return tuple(queens)

    def read(self, now: Snapshot, earlier: Snapshot | None, board: Queens) -> Queens | None:
        queens = self.decode(now.value)
        if not self.stale or queens is None:
            return queens
        row = as_position(now.write.at[0]) if now.write else None
        if now.write is None or row is None:
            return board
        return self._filled(queens[: max(0, row - self.pad + (not now.write.constant))])


class Taken(Layout, frozen=True):
    """A set, flags or a bit mask of columns. The order in which they come gives the rows."""

    free: bool = False
    """Whether it holds the columns that are not taken."""
    description = "a record of the columns, whose order gives the rows"

    def read(self, now: Snapshot, earlier: Snapshot | None, board: Queens) -> Queens | None:
        taken = self._taken(now.value)
        if taken is None:
            return None
        added = taken - ((self._taken(earlier.value) if earlier else None) or set())
        kept = [col for col in board if col in taken and col not in added]
        return self._filled([*kept, *added]) if len(added) <= 1 else None

    def _taken(self, value: Any) -> set[int] | None:
        if (found := members(value)) is None:
            return None
        cols, every = {member - self.base for member in found}, set(range(self.n))
        if self.free:
            return every - cols
        return cols if cols <= every else None


class BestOfMany(Layout, frozen=True):
    """Many boards, of which the best is shown."""

    size: int = 0
    description = "the best board of a population"

    def decode(self, value: Any) -> Queens | None:
        if not isinstance(value, list | tuple) or len(value) < self.size:
            return None
        boards = map(Numbers(self.n, self.base).decode, value)
        return min((one for one in boards if one and NOWHERE not in one), key=attacks, default=None)


def as_position(cell: Any) -> int | None:
    """None for what cannot be a position. An empty cell is below zero."""
    if isinstance(cell, int):
        return cell
    if cell is None:
        return NOWHERE
    if isinstance(cell, str):
        return int(cell) if cell.isdecimal() and len(cell) < 5 else None
    if type(cell).__module__ == "numpy" and getattr(cell, "shape", None) == ():
        return as_position(cell.item())
    return int(cell) if isinstance(cell, float) and cell.is_integer() else None


def pairs_in(value: Any) -> list[tuple[int, int]] | None:
    if isinstance(value, dict):
        if {*map(type, value), *map(type, value.values())} == {int}:
            return list(value.items())
        squares = all(isinstance(key, tuple) for key in value)
        value = [key for key, flag in value.items() if flag] if squares else list(value.items())
    if not isinstance(value, list | tuple | set):
        return None
    pairs = []
    for item in value:
        parts = item
        if isinstance(item, dict):
            parts = [field for field in item.values() if type(field) is int][:2]
        if not isinstance(parts, list | tuple) or len(parts) != 2:
            return None
        first, second = map(as_position, parts)
        if first is None or second is None or type(parts[1]) is bool:
            return None
        pairs.append((first, second))
    return pairs
