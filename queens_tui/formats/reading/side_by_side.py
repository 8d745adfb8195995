"""Grids that are printed side by side, put one under another."""

import re
from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from queens_tui.formats.reading.cells import cells_of
from queens_tui.formats.reading.rows import Row

_GUTTER = re.compile(r" {2,}|\t| \| ")
_LONGEST_ROW = 1_000


def unstacked(rows: list[Row]) -> Iterator[Row]:
    for _, group in groupby(((row, _parts(row)) for row in rows), lambda pair: _shape(pair[1])):
        run = list(group)
        across, side = _shape(run[0][1])
        if across < 2 or side < 4 or len(run) % side:
            yield from (row for row, _ in run)
            continue
        for top in range(0, len(run), side):
            for grid in range(across):
                for y, (row, parts) in enumerate(run[top : top + side]):
                    yield replace(row, text=parts[grid], after_gap=y == 0)


def _parts(row: Row) -> list[str]:
    return [] if row.bracket or len(row.text) > _LONGEST_ROW else _GUTTER.split(row.text.strip())


def _shape(parts: list[str]) -> tuple[int, int]:
    """How many rows of grids these are, and the squares in each; zeros for anything else."""
    if len(parts) < 2 or len(set(map(len, parts))) > 1 or len(parts[0]) < 4:
        return 0, 0
    grids = [cells_of(part) or [] for part in parts]
    alike = all(len(set(cells)) == 2 and len(cells) == len(grids[0]) for cells in grids)
    return (len(grids), len(grids[0])) if alike else (0, 0)
