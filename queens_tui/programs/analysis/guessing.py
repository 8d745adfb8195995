"""Which layouts are worth trying on a variable, going by the values that it took."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any

from queens_tui.programs.analysis.layouts import (
    ANY_NUMBER,
    BestOfMany,
    Layout,
    Matrix,
    Numbers,
    Squares,
    Taken,
    as_position,
    pairs_in,
)
from queens_tui.programs.analysis.snapshots import members
from queens_tui.programs.plan import MAX_N

_SMALLEST_GUESS = 4
_MOST_CELLS = 20_000


def layouts_for(values: Sequence[Any], n: int | None) -> Iterator[Layout]:
    """What a variable that took these values might be. With no `n`, its size is guessed too."""
    rows = [value for value in values if isinstance(value, list | tuple | str)]
    cells = [cell for row in rows for cell in row]
    if cells and all(as_position(cell) is not None for cell in cells):
        yield from _number_layouts(rows, cells, n)
    elif lines := [cell for cell in cells if isinstance(cell, list | tuple | str)]:
        yield from _grid_layouts(rows, lines, n)
    if pairs := [pair for value in values for pair in pairs_in(value) or ()]:
        keyed = isinstance(values[-1], dict) and not any(type(key) is tuple for key in values[-1])
        yield from _square_layouts(pairs, keyed, n)
    if all(cell in (0, 1) for cell in cells if not isinstance(cell, list | tuple)):
        yield from _taken_layouts([held for value in values if (held := members(value))], n)


def _taken_layouts(held: list[frozenset[int]], n: int | None) -> Iterator[Layout]:
    found = frozenset().union(*held)
    for base in (0, 1) if found else ():
        for size in _sizes(n, max(found) + 1 - base):
            if 2 * len(found) > size:
                yield Taken(size, base, base, free=len(held[0]) >= max(size - 1, 2))


def _number_layouts(rows: list[Any], cells: list[Any], n: int | None) -> Iterator[Layout]:
    if any(type(cell) is bool for cell in cells):
        return
    longest, top = max(map(len, rows)), max(as_position(cell) or 0 for cell in cells)
    fixed = min(map(len, rows[len(rows) // 4 :])) == longest  # At first, it is being built.
    for pad, base in (0, 0), (0, 1), (1, 1), (1, 0):
        for size in _sizes(n, top + 1 - base, longest - pad):
            roomy = fixed and longest > size + pad
            if top <= size + base and (longest >= size + pad or not fixed):
                yield Numbers(size, base, pad, roomy=roomy)
                yield Numbers(size, base, pad, stale=fixed, roomy=roomy, backwards=not fixed)
                if fixed and longest == size:  # It may be filled from its last row.
                    yield Numbers(size, base, stale=True, backwards=True)


def _square_layouts(pairs: list[tuple[int, int]], keyed: bool, n: int | None) -> Iterator[Layout]:
    """A dict that is keyed by row may be stale, and any other pairs may be the other way round."""
    for turned in (False,) if keyed else (False, True):
        rows, cols = zip(*(pair[::-1] if turned else pair for pair in pairs), strict=True)
        for pad, base in (0, 0), (1, 1), (0, 1):
            for size in _sizes(n, max(max(rows) - pad, max(cols) - base) + 1):
                if pad <= min(rows) and max(rows) < size + pad and max(cols) < size + base:
                    yield Squares(size, base, pad, turned)
                    if keyed:
                        yield Squares(size, base, pad, stale=True)


def _grid_layouts(rows: list[Any], lines: list[Any], n: int | None) -> Iterator[Layout]:
    width, height = max(map(len, lines)), max(map(len, rows))
    lines = lines[:: len(lines) * width // _MOST_CELLS + 1]
    cells = {cell for line in lines for cell in line if isinstance(cell, int | float | str)}
    marks: list[Any] = [cell for cell in cells if any([*line].count(cell) == 1 for line in lines)]
    if height > width and len(cells) >= width - 1:
        for size in _sizes(n, width):
            yield BestOfMany(size, base=int(0 not in cells), size=height)
    marks = sorted(marks, key=repr) if len(marks) <= 3 else [ANY_NUMBER, 1, -1, "Q"]
    for pad, mark, transposed, stale in product((0, 1), marks, (False, True), (False, True)):
        for size in _sizes(n, width - pad):
            if size + pad <= width and height <= width and (size > 2 or not stale):
                yield Matrix(size, pad, pad, transposed, stale, mark)


def _sizes(known: int | None, *guesses: int) -> Iterable[int]:
    if known:
        return [known]
    return sorted({size for size in guesses if _SMALLEST_GUESS <= size <= MAX_N})
