"""The picture of the squares that each row has left."""

from bisect import bisect_left
from collections.abc import Sequence

from queens_tui.engine.board import Board
from queens_tui.engine.events import NOWHERE, Place, Remove
from queens_tui.engine.solvers.diagrams import Domain, Domains
from queens_tui.engine.solvers.local.scoring import Positions, at_most, row_conflicts

SHOWN_SQUARES = 64
_SHOWN_ROWS = 50


def open_squares(board: Board, row: int) -> Positions:
    return at_most(row_conflicts(board, row), 0)


def domains_diagram(board: Board, step: Place | Remove | None, next_row: int) -> Domains:
    rows: Sequence[int] = range(board.n)
    if board.n > SHOWN_SQUARES:
        empty = [row for row in rows if board.queens[row] == NOWHERE]
        first = max(0, bisect_left(empty, next_row) - _SHOWN_ROWS // 2)
        rows = empty[first : first + _SHOWN_ROWS]
    domains = [_domain(board, row, step) for row in rows]
    return Domains(domains, next_row)


def _domain(board: Board, row: int, step: Place | Remove | None) -> Domain:
    n, queen = board.n, board.queens[row]
    if queen != NOWHERE:
        return Domain(row, 1, 0, "." * queen + "Q" + "." * (n - queen - 1), filled=True)
    cols, changed = open_squares(board, row), []
    placing = isinstance(step, Place)
    if step and row != step.row:
        lines = (step.col + slope * (row - step.row) for slope in (-1, 0, 1))
        changed = [c for c in lines if 0 <= c < n and board.conflicts(row, c) == placing]
    marks = dict.fromkeys(cols if n <= SHOWN_SQUARES else (), "o")
    marks |= dict.fromkeys(changed, "x" if placing else "+")
    squares = "".join(marks.get(col, ".") for col in range(n if n <= SHOWN_SQUARES else 0))
    return Domain(row, len(cols), -len(changed) if placing else len(changed), squares)
