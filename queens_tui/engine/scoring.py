"""Scoring many squares at once: in plain lists on small boards, with NumPy on large ones."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from queens_tui.engine.board import SMALL, Board

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Scores: TypeAlias = "list[int] | NDArray[np.signedinteger]"

BARRED = 30_000
"""The score of a move that is not allowed: above any real one, and within 16 bits."""


def row_conflicts(board: Board, row: int) -> Scores:
    """How many queens attack each square of an empty row."""
    n = board.n
    if n <= SMALL:
        return [a + b + c for a, b, c in zip(*board.lines_along(row), strict=True)]
    import numpy as np

    scores: NDArray[np.int32] = np.asarray(board.sums)[row : row + n] + np.asarray(board.columns)
    scores += np.asarray(board.differences)[n - 1 - row : 2 * n - 1 - row]
    return scores


def move_deltas(board: Board, pinned_rows: Sequence[int] = ()) -> Scores:
    """The change in attacks for every one-queen move on a full board, at `row * n + col`."""
    n = board.n
    if n > SMALL:
        return _move_deltas_at_once(board, pinned_rows)
    columns, sums, differences = board.columns, board.sums, board.differences
    deltas = []
    for row, here in enumerate(board.queens):
        shift = n - 1 - row
        now = columns[here] + sums[row + here] + differences[shift + here] - 3
        deltas += [
            columns[col] + sums[row + col] + differences[shift + col] - now for col in range(n)
        ]
        deltas[row * n + here] = BARRED
    for row in pinned_rows:
        deltas[row * n : (row + 1) * n] = [BARRED] * n
    return deltas


def _move_deltas_at_once(board: Board, pinned_rows: Sequence[int]) -> Scores:
    import numpy as np
    from numpy.lib.stride_tricks import sliding_window_view

    n, rows, cols = board.n, np.arange(board.n), np.asarray(board.queens)
    sums = sliding_window_view(np.asarray(board.sums, np.int16), n)[:n]
    differences = sliding_window_view(np.asarray(board.differences, np.int16), n)[n - 1 :: -1]
    table: NDArray[np.int16] = sums + differences
    table += np.asarray(board.columns, np.int16)
    table -= (table[rows, cols] - 3)[:, None]
    table[rows, cols] = BARRED
    table[list(pinned_rows)] = BARRED
    return table.ravel()


def lowest(scores: Scores) -> int:
    return min(scores) if isinstance(scores, list) else int(scores.min())


def at_most(scores: Scores, limit: int) -> Scores:
    """The positions, in order, whose score is `limit` or less."""
    if isinstance(scores, list):
        return [position for position, score in enumerate(scores) if score <= limit]
    return (scores <= limit).nonzero()[0]
