"""The density map of a board too large to draw square by square."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from queens_tui.engine.board import Board
from queens_tui.view.scene import Density, Window

Ints = NDArray[np.signedinteger]
Crowded = Sequence[NDArray[np.bool_]]
"""For the columns, the sums and the differences: which lines hold more than one queen."""

_CHUNK = 2**16


def density_of_board(
    board: Board, window: Window, cells: int, pins: Sequence[int] | None
) -> Density:
    counts = board.columns, board.sums, board.differences
    crowded = [np.asarray(count) > 1 for count in counts] if board.attacks else []
    return _density(np.asarray(board.queens), window, cells, crowded, pins)


def density_of_queens(queens: Sequence[int] | Ints, cells: int) -> Density:
    """The same with no counts at hand, in a few bytes a queen."""
    cols = np.asarray(queens)
    whole = Window(0, 0, len(cols))
    crowded = []
    for kind in range(3):
        seen, twice = np.zeros((2, 2 * len(cols)), np.bool_)
        for rows, part in _in_view(cols, whole):
            lines = np.sort(_line(kind, rows, part, len(cols)))
            twice[lines[seen[lines]]] = True
            twice[lines[1:][lines[1:] == lines[:-1]]] = True
            seen[lines] = True
        crowded.append(twice.copy())
    return _density(cols, whole, cells, crowded, None)


def _density(
    queens: Ints, window: Window, cells: int, crowded: Crowded, pins: Sequence[int] | None
) -> Density:
    counts = np.zeros(cells * cells, np.int64)
    attacked, pinned = np.zeros((2, cells * cells), np.bool_)
    kinds = [kind for kind, lines in enumerate(crowded) if lines.any()]
    for rows, cols in _in_view(queens, window):
        spots = _cells_of(rows, cols, window, cells)
        counts += np.bincount(spots, minlength=cells * cells)
        for kind in kinds:
            attacked[spots[crowded[kind].take(_line(kind, rows, cols, len(queens)))]] = True
    for rows, cols in _in_view(np.asarray(pins), window) if pins else ():
        pinned[_cells_of(rows, cols, window, cells)] = True
    return Density(
        counts.reshape(cells, cells).tolist(), _spots(attacked, cells), _spots(pinned, cells)
    )


def _in_view(queens: Ints, window: Window) -> Iterator[tuple[Ints, Ints]]:
    """The rows and columns of the queens in the window, in pieces that fit a cache."""
    bottom, right = window.top + window.span, window.left + window.span
    for top in range(window.top, bottom, _CHUNK):
        cols = queens[top : min(top + _CHUNK, bottom)]
        rows = np.arange(top, top + len(cols))
        if cols.min() < window.left or cols.max() >= right:
            inside = np.flatnonzero((cols >= window.left) & (cols < right))
            rows, cols = rows[inside], cols[inside]
        if len(rows):
            yield rows, cols.astype(np.int64)


def _line(kind: int, rows: Ints, cols: Ints, n: int) -> Ints:
    return cols if kind == 0 else rows + cols if kind == 1 else cols - rows + (n - 1)


def _cells_of(rows: Ints, cols: Ints, window: Window, cells: int) -> Ints:
    ys = (rows - window.top) * cells // window.span
    return ys * cells + (cols - window.left) * cells // window.span


def _spots(flags: NDArray[np.bool_], cells: int) -> frozenset[tuple[int, int]]:
    return frozenset(divmod(spot, cells) for spot in np.flatnonzero(flags).tolist())
