"""The tally of a huge board, a slice at a time so that memory stays near the board's own."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from queens_tui.answers.checking.tally import LISTED, Tally, off_the_board
from queens_tui.engine.board import Square
from queens_tui.helpers.errors import QueensError

_SLICE = 1 << 20

_Numbers = NDArray[np.int64]


def tally_with_numpy(queens: Sequence[int], extras: Sequence[Square]) -> Tally:
    columns = np.asarray(queens)
    n = len(columns)
    if columns.ndim != 1 or columns.dtype.kind not in "iu":
        raise QueensError("a board is a list of whole numbers")
    for row in (int(columns.argmin()), int(columns.argmax())):
        if not -1 <= columns[row] < n:
            raise off_the_board(row, int(columns[row]), n)
    crowded_rows = Counter(row for row, _ in extras)
    attacks = sum(count * (count + 1) // 2 for count in crowded_rows.values())
    attacked = {*extras[:LISTED], *((row, int(columns[row])) for row, _ in extras[:LISTED])}
    # Along each line, col + slope * row is the same.
    for slope in (0, 1, -1):
        counts = np.zeros(2 * n if slope else n, np.int32)
        for _, _, lines in _slices(columns, extras, slope):
            np.add.at(counts, lines, np.int32(1))
        if counts.max() > 1:
            attacks += _pairs_among(counts)
            attacked.update(_first_attacked(columns, extras, slope, counts))
    empty = np.flatnonzero(columns < 0)
    return Tally(attacks, list(attacked), len(empty), empty[:LISTED].tolist())


def _slices(
    columns: NDArray[np.integer], extras: Sequence[Square], slope: int
) -> Iterator[tuple[_Numbers, _Numbers, _Numbers]]:
    """The rows, columns and lines of the queens. A negative line indexes from the end."""
    for start in range(0, len(columns), _SLICE):
        part = columns[start : start + _SLICE]
        rows = np.flatnonzero(part >= 0)
        cols = part[rows].astype(np.int64)
        rows += start
        yield rows, cols, cols + slope * rows
    if extras:
        rows, cols = np.array(extras, np.int64).T
        yield rows, cols, cols + slope * rows


def _pairs_among(counts: NDArray[np.int32]) -> int:
    parts = (counts[at : at + _SLICE].astype(np.int64) for at in range(0, len(counts), _SLICE))
    return sum(int(part @ (part - 1)) for part in parts) // 2


def _first_attacked(
    columns: NDArray[np.integer], extras: Sequence[Square], slope: int, counts: NDArray[np.int32]
) -> Iterator[Square]:
    """The first queens on each of the first lines that hold several."""
    chosen: list[int] = []
    for rows, cols, lines in _slices(columns, extras, slope):
        if len(chosen) < LISTED:
            chosen = list(dict.fromkeys(chosen + lines[counts[lines] > 1][:LISTED].tolist()))
        for line in chosen:
            on_line = np.flatnonzero(lines == line)[:LISTED]
            yield from zip(rows[on_line].tolist(), cols[on_line].tolist(), strict=True)
