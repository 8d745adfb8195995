"""The squares that each row has left, as sets."""

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import NOWHERE

Open = dict[int, frozenset[int]]
"""The domains: each row that is still to fill, with the columns that it has left."""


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
