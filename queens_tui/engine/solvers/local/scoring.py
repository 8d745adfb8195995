"""Scoring many squares at once: in plain Python on small boards, with NumPy on large ones."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import combinations
from operator import getitem
from typing import TYPE_CHECKING, TypeAlias

from queens_tui.engine.board import SMALL, Board, swap_delta

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Scores: TypeAlias = "bytes | NDArray[np.signedinteger]"
Positions: TypeAlias = "list[int] | NDArray[np.signedinteger]"

LEVEL = SMALL
"""The score of a move that changes nothing. It is not 0, so that small scores fit in a byte."""
_BARRED, _BARRED_LARGE = 2 * SMALL, 30_000
_BARRED_BYTE = 255
_FEW_SWAPS = 16
"""Up to this N, the score of any swap fits in a byte."""


def row_conflicts(board: Board, row: int) -> Scores:
    """How many queens attack each square of an empty row."""
    n = board.n
    if n <= SMALL:
        return bytes([a + b + c for a, b, c in zip(*board.lines_along(row), strict=True)])
    import numpy as np

    scores: NDArray[np.int32] = np.asarray(board.sums)[row : row + n] + np.asarray(board.columns)
    scores += np.asarray(board.differences)[n - 1 - row : 2 * n - 1 - row]
    return scores


def move_scores(board: Board, pinned_rows: Sequence[int] = ()) -> Scores:
    """`LEVEL` plus the change in attacks, for each move on a full board, at `row * n + col`.

    A queen's own square and the pinned rows score above every move.
    """
    n = board.n
    if n > SMALL:
        return _move_scores_at_once(board, pinned_rows)
    # One long integer holds the whole table, a byte a square, so that one sum adds to them all.
    marks, rows = _tables(n)
    table = sum(map(getitem, marks, board.queens))
    conflicts = table.to_bytes(n * n, "little")
    for row, col in enumerate(board.queens):
        table += rows[row][conflicts[row * n + col]]
    for row in pinned_rows:
        table += rows[row][LEVEL]
    return table.to_bytes(n * n, "little")


@cache
def _tables(n: int) -> tuple[list[list[int]], list[list[int]]]:
    """What a queen on each square adds to the table; and what a row adds, by its queen's byte."""

    def ones(squares: Iterable[tuple[int, int]]) -> int:
        return sum(1 << 8 * (row * n + col) for row, col in squares if 0 <= col < n)

    def mark(row: int, col: int) -> int:
        lines = ((r, col + slope * (r - row)) for r in range(n) if r != row for slope in (-1, 0, 1))
        return ones(lines) + _BARRED * ones([(row, col)])

    marks = [[mark(row, col) for col in range(n)] for row in range(n)]
    rows = [ones((row, col) for col in range(n)) for row in range(n)]
    return marks, [[(LEVEL + _BARRED - own) * row for own in range(_BARRED + n)] for row in rows]


def _move_scores_at_once(board: Board, pinned_rows: Sequence[int]) -> Scores:
    import numpy as np
    from numpy.lib.stride_tricks import sliding_window_view

    n, rows, cols = board.n, np.arange(board.n), np.asarray(board.queens)
    sums = sliding_window_view(np.asarray(board.sums, np.int16), n)[:n]
    differences = sliding_window_view(np.asarray(board.differences, np.int16), n)[n - 1 :: -1]
    table: NDArray[np.int16] = sums + differences
    table += np.asarray(board.columns, np.int16)
    table -= (table[rows, cols] - 3 - LEVEL)[:, None]
    table[rows, cols] = _BARRED_LARGE
    table[list(pinned_rows)] = _BARRED_LARGE
    return table.ravel()


def swap_scores(board: Board, pinned_rows: Sequence[int] = ()) -> Scores:
    """`LEVEL` plus the change in attacks, for each swap on a permutation, at `row * n + other`.

    Only `row < other` counts. The rest, and the pinned rows, score above every swap.
    """
    n = board.n
    if n <= _FEW_SWAPS:
        small = bytearray([_BARRED_BYTE]) * (n * n)
        for row, other in combinations([row for row in range(n) if row not in pinned_rows], 2):
            small[row * n + other] = LEVEL + swap_delta(board, row, other)
        return bytes(small)
    import numpy as np

    # `swap_delta`, for all pairs at once.
    rows, cols = np.arange(n, dtype=np.int32)[:, None], np.asarray(board.queens, np.int32)
    sums, differences = np.asarray(board.sums, np.int16), np.asarray(board.differences, np.int16)
    diagonals = sums[rows + cols] + differences[cols - rows + (n - 1)]
    change = diagonals - (diagonals.diagonal()[:, None] - 2)
    table: NDArray[np.int16] = change + change.T + LEVEL
    table[abs(rows - rows.T) == abs(cols[:, None] - cols)] += 2
    table[rows >= rows.T] = _BARRED_LARGE
    table[list(pinned_rows)] = table[:, list(pinned_rows)] = _BARRED_LARGE
    return table.ravel()


def barring(scores: Scores, positions: Collection[int]) -> Scores:
    """A copy, in which these positions score above every move."""
    if isinstance(scores, bytes):
        small = bytearray(scores)
        for position in positions:
            small[position] = _BARRED_BYTE
        return bytes(small)
    large = scores.copy()
    large[list(positions)] = _BARRED_LARGE
    return large


def exactly(scores: Scores, score: int) -> Positions:
    if isinstance(scores, bytes):
        return [position for position, one in enumerate(scores) if one == score]
    found: Positions = (scores == score).nonzero()[0]
    return found


def lowest(scores: Scores) -> int:
    return min(scores) if isinstance(scores, bytes) else int(scores.min())


def tally(scores: Scores, moves: int) -> dict[int, int]:
    """How many of the moves have each score, leaving out the barred squares."""
    if isinstance(scores, bytes):
        return Counter(sorted(scores)[:moves])
    import numpy as np

    allowed = scores[scores < _BARRED_LARGE]
    least = int(allowed.min())
    return dict(enumerate(np.bincount(allowed - least).tolist(), least))


def at_most(scores: Scores, limit: int) -> Positions:
    """The positions, in order, whose score is `limit` or less."""
    if isinstance(scores, bytes):
        flags, found, at = scores.translate(_flags(limit)), [], -1
        while (at := flags.find(1, at + 1)) >= 0:
            found.append(at)
        return found
    return (scores <= limit).nonzero()[0]


@cache
def _flags(limit: int) -> bytes:
    return bytes(score <= limit for score in range(256))
