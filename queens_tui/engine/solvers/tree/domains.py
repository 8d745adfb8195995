"""The squares that each row has left, as sets: pruning them, and choosing among them."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import NOWHERE

Open = dict[int, frozenset[int]]
"""The domains: each row that is still to fill, with the columns that it has left."""
_MOST_ATTACKED = 3
"""A square attacks at most three of another row, so a row with more supports every square."""


def attacked(square: Square, row: int) -> set[int]:
    """The columns of another row that a square attacks."""
    col, gap = square[1], row - square[0]
    return {col - gap, col, col + gap}


def unattacked(board: Board) -> Open:
    empty = (row for row, col in enumerate(board.queens) if col == NOWHERE)
    return {row: frozenset(board.open_columns(row)) for row in empty}


def left_by(domains: Open, square: Square) -> Open:
    return {row: cols - attacked(square, row) for row, cols in domains.items() if row != square[0]}


def struck_by(domains: Open, square: Square) -> int:
    rest = (row for row in domains if row != square[0])
    return sum(len(domains[row] & attacked(square, row)) for row in rest)


class Propagation(NamedTuple):
    domains: Open
    unsupported: dict[Square, int]
    """The squares that AC-3 struck out, in order, each with the row that had no support left."""
    checked: int


def ac_3(given: Open) -> Propagation:
    """Strike out each square that attacks all that another row has left, until none does."""
    domains, checked = dict(given), 0
    unsupported: dict[Square, int] = {}
    tight = [row for row in domains if len(domains[row]) <= _MOST_ATTACKED]
    arcs = deque((row, other) for other in tight for row in domains if row != other)
    while arcs and all(domains.values()):
        row, other = arcs.popleft()
        checked += len(domains[row])
        lost = [
            col for col in sorted(domains[row]) if domains[other] <= attacked((row, col), other)
        ]
        if lost:
            domains[row] = domains[row].difference(lost)
            unsupported |= {(row, col): other for col in lost}
            if len(domains[row]) <= _MOST_ATTACKED:
                arcs += [(third, row) for third in domains if third != row]
    return Propagation(domains, unsupported, checked)


def propagate(domains: Open, square: Square) -> Propagation:
    """What is left once a queen is on this square."""
    return ac_3(left_by(domains, square))


class Ordering:
    """Which row is next, by minimum remaining values, and which square, by least constraining."""

    def __init__(self, n: int, mrv: bool, lcv: bool) -> None:
        self.mrv, self.lcv = mrv, lcv
        self._centre_out = [abs(4 * index - 2 * n + 3) for index in range(n)].__getitem__

    def next_row(self, options: dict[int, int]) -> int:
        """A row with no square left, if there is one. `options` counts each row's squares."""
        fewest = min(options.values())
        if fewest and not self.mrv:
            return min(options)
        return min((row for row, left in options.items() if left == fewest), key=self._centre_out)

    def columns(self, cols: list[int], strikes: Callable[[int], int]) -> list[int]:
        """The least constraining value strikes out fewest squares. Ties keep the fixed order."""
        cols = sorted(cols, key=self._centre_out) if self.mrv else cols
        return sorted(cols, key=strikes) if self.lcv else cols

    def values_of(self, domains: Open, row: int) -> list[int]:
        return self.columns(sorted(domains[row]), lambda col: struck_by(domains, (row, col)))

    def work(self, squares: int, other_rows: int) -> int:
        return 3 * squares * other_rows if self.lcv else 0
