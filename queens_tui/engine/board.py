"""A board that knows its attacks at all times."""

from array import array
from collections.abc import Iterator, MutableSequence, Sequence
from operator import ne
from typing import Self

from queens_tui.engine.events import NOWHERE
from queens_tui.helpers.display import Displayed

Square = tuple[int, int]
"""(row, col), always in the whole board's coordinates."""

Queens = tuple[int, ...]
"""The column of each row."""

SMALL = 32
"""Up to this N plain lists are quickest; beyond it, arrays that NumPy can read in place."""


def attack(first: Square, second: Square) -> bool:
    """Whether they share a row, column or diagonal."""
    down, across = abs(first[0] - second[0]), abs(first[1] - second[1])
    return down == 0 or across == 0 or down == across


def filled(value: int, length: int, n: int) -> MutableSequence[int]:
    """A row of numbers, stored as suits a board of size `n`."""
    return [value] * length if n <= SMALL else array("i", [value]) * length


class Board(Displayed):
    """At most one queen a row, with a count of the queens on every column and diagonal.

    A square lies on `columns[col]`, `sums[row + col]` and `differences[col - row + n - 1]`, so
    the counts along one row are three plain slices. It checks no argument: users get the subclass
    in `checked_board.py`.
    """

    __slots__ = ("attacks", "columns", "differences", "n", "placed", "queens", "sums")
    placed: int

    def __init__(self, n: int) -> None:
        self.n = n
        self._clear()

    @classmethod
    def of(cls, queens: Sequence[int]) -> Self:
        board = cls(len(queens))
        board.load(queens)
        return board

    def __reduce__(self) -> tuple[object, ...]:
        return type(self).of, (self.queens,)

    @property
    def solved(self) -> bool:
        return self.placed == self.n and self.attacks == 0

    def place(self, row: int, col: int) -> None:
        rising, falling = row + col, col - row + self.n - 1
        self.attacks += self.columns[col] + self.sums[rising] + self.differences[falling]
        self.columns[col] += 1
        self.sums[rising] += 1
        self.differences[falling] += 1
        self.queens[row] = col
        self.placed += 1

    def remove(self, row: int) -> None:
        col = self.queens[row]
        rising, falling = row + col, col - row + self.n - 1
        self.columns[col] -= 1
        self.sums[rising] -= 1
        self.differences[falling] -= 1
        self.attacks -= self.columns[col] + self.sums[rising] + self.differences[falling]
        self.queens[row] = NOWHERE
        self.placed -= 1

    def move(self, row: int, col: int) -> None:
        self.remove(row)
        self.place(row, col)

    def load(self, queens: Sequence[int]) -> None:
        if self.placed:
            self._clear()
        if self.n > 2000:
            self._count_at_once(queens)
            return
        columns, sums, differences, own = self.columns, self.sums, self.differences, self.queens
        shift, attacks, placed = self.n - 1, 0, 0
        for row, col in enumerate(queens):
            if col != NOWHERE:
                rising, falling = row + col, shift + col - row
                attacks += columns[col] + sums[rising] + differences[falling]
                columns[col] += 1
                sums[rising] += 1
                differences[falling] += 1
                own[row] = col
                placed += 1
        self.attacks, self.placed = attacks, placed

    def squares(self) -> Iterator[Square]:
        return ((row, col) for row, col in enumerate(self.queens) if col != NOWHERE)

    def conflicts(self, row: int, col: int) -> int:
        """How many queens on other rows attack this square."""
        lines = self.columns[col] + self.sums[row + col] + self.differences[col - row + self.n - 1]
        return lines - 3 if self.queens[row] == col else lines

    def delta(self, row: int, col: int) -> int:
        """The change in attacks if this row's queen went to `col`, or one were placed there."""
        here, shift = self.queens[row], self.n - 1 - row
        if here == col:
            return 0
        gained = self.columns[col] + self.sums[row + col] + self.differences[shift + col]
        if here == NOWHERE:
            return gained
        lost = self.columns[here] + self.sums[row + here] + self.differences[shift + here] - 3
        return gained - lost

    def lines_along(self, row: int) -> tuple[Sequence[int], Sequence[int], Sequence[int]]:
        """The three counts under each square of a row."""
        n = self.n
        return (
            self.columns,
            self.sums[row : row + n],
            self.differences[n - 1 - row : 2 * n - 1 - row],
        )

    def open_columns(self, row: int) -> list[int]:
        """The squares of an empty row that no queen attacks."""
        sums, differences, shift = self.sums, self.differences, self.n - 1 - row
        return [
            col
            for col, taken in enumerate(self.columns)
            if not (taken or sums[row + col] or differences[shift + col])
        ]

    def attackers(self, row: int, col: int) -> list[Square]:
        """The queens on other rows that attack this square, from the top down."""
        if not self.conflicts(row, col):
            return []
        if self.n <= 2000:
            return [
                (r, c) for r, c in self.squares() if r != row and abs(c - col) in (0, abs(r - row))
            ]
        import numpy as np

        cols = np.asarray(self.queens)
        gaps = np.abs(np.arange(-row, self.n - row, dtype=np.int32))
        found = np.flatnonzero(((cols == col) | (np.abs(cols - col) == gaps)) & (cols != NOWHERE))
        return [(r, self.queens[r]) for r in found.tolist() if r != row]

    def first_attack(self) -> tuple[Square, Square] | None:
        """The topmost two queens that attack each other."""
        if self.attacks:
            for square in self.squares():
                if attackers := self.attackers(*square):
                    return square, attackers[0]
        return None

    def _clear(self) -> None:
        n = self.n
        self.queens, self.columns = filled(NOWHERE, n, n), filled(0, n, n)
        self.sums, self.differences = filled(0, 2 * n, n), filled(0, 2 * n, n)
        self.attacks = 0
        self.placed = 0

    def _count_at_once(self, queens: Sequence[int]) -> None:
        import numpy as np

        everything = np.asarray(self.queens)
        everything[:] = queens
        rows = np.flatnonzero(everything != NOWHERE)
        cols = everything[rows]
        self.placed = len(rows)
        for counts, lines in (
            (self.columns, cols),
            (self.sums, rows + cols),
            (self.differences, cols - rows + (self.n - 1)),
        ):
            on_line = np.bincount(lines, minlength=len(counts))
            np.asarray(counts)[:] = on_line
            self.attacks += (int(on_line @ on_line) - self.placed) // 2


def is_solution(queens: Sequence[int]) -> bool:
    return Board.of(queens).solved


def is_permutation(board: Board) -> bool:
    return board.placed == board.n and 0 not in board.columns


def swap(board: Board, row: int, other: int) -> None:
    col = board.queens[row]
    board.move(row, board.queens[other])
    board.move(other, col)


def swap_delta(board: Board, row: int, other: int) -> int:
    """The change in attacks if two rows traded columns. Only the diagonals can change."""
    col, its = board.queens[row], board.queens[other]
    if col == its:
        return 0
    sums, differences, shift = board.sums, board.differences, board.n - 1
    gained = sums[row + its] + differences[its - row + shift]
    gained += sums[other + col] + differences[col - other + shift]
    lost = sums[row + col] + differences[col - row + shift] - 2
    lost += sums[other + its] + differences[its - other + shift] - 2
    # If the two attack each other they still will, which `lost` counts twice and `gained` never.
    return gained - lost + 2 * (abs(row - other) == abs(col - its))


def one_move_apart(one: Sequence[int], other: Sequence[int]) -> bool:
    """By one queen's move, or by a swap."""
    distance = sum(map(ne, one, other))
    return distance == 1 or (distance == 2 and sorted(one) == sorted(other))


def attacked_squares(board: Board) -> int:
    """How many squares lie on a queen's row, column or diagonals. Her own is one of them."""
    n, columns, sums, differences = board.n, 0, 0, 0
    for row, col in board.squares():
        columns |= 1 << col
        sums |= 1 << (row + col)
        differences |= 1 << (col - row + n - 1)
    whole_row = (1 << n) - 1
    return board.placed * n + sum(
        ((columns | sums >> row | differences >> (n - 1 - row)) & whole_row).bit_count()
        for row, col in enumerate(board.queens)
        if col == NOWHERE
    )
