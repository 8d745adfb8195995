"""Listing the ways to fill half a board on a given set of columns.

A way is one word: the diagonals its queens take. The rows next to the middle of the board are
tabulated for every subset of the columns; the outer rows are walked by backtracking, and each
placement of them is completed from the table by a loop without branches.
"""

from math import factorial

from queens_tui.compute.kernels.compiler import compiled
from queens_tui.compute.kernels.instructions import count_bits, lowest_bit, word_at
from queens_tui.compute.kernels.layout import MAX_INNER_ROWS, STACK_FIELDS, STRIDE, Half, Words
from queens_tui.compute.kernels.sifting import sift

FINISHED = -1
_MOST_COMPLETIONS = factorial(MAX_INNER_ROWS)
_UNTRIED, _COLUMNS, _SUBSET, _RISING, _FALLING, _TAKEN = range(STACK_FIELDS)


@compiled
def tabulate(half: Half, columns: int) -> None:
    """Fill the table: the ways for a subset extend those for the subsets one column smaller."""
    height, (ways, starts, tabulated) = len(half.rows), half.table
    if tabulated[0] == columns:
        return
    tabulated[0] = columns
    remaining = columns
    for slot in range(count_bits(columns)):
        half.slots[lowest_bit(remaining)] = 1 << slot
        remaining &= remaining - 1

    ways[0], starts[0], starts[1] = 0, 0, 1
    size, chosen = 1, 0
    for subset in range(1, 1 << count_bits(columns)):
        chosen = (chosen - columns) & columns
        depth = height - count_bits(subset)
        untried = chosen & half.open_columns[depth] if depth >= half.outer_rows else 0
        while untried:
            col = lowest_bit(untried)
            untried &= untried - 1
            smaller = subset ^ half.slots[col]
            size = _complete(half, smaller, half.diagonals[depth, col], ways, size)
        starts[subset + 1] = size


@compiled
def rewind(half: Half, columns: int) -> int:
    """Go back to the first way. Returns the depth to give to `list_ways`."""
    root = half.stack[0]
    root[_UNTRIED] = columns & half.open_columns[0]
    root[_COLUMNS] = columns
    root[_SUBSET] = root[_RISING] = root[_FALLING] = root[_TAKEN] = 0
    for col in range(len(half.slots)):
        root[_SUBSET] |= half.slots[col] * (columns >> col & 1)
    return 0


@compiled
def list_ways(half: Half, depth: int, ways: Words) -> tuple[int, int]:
    """Write ways until room runs out. Returns how many, and the depth to go on from."""
    size = 0
    while depth != FINISHED and size + _MOST_COMPLETIONS + STRIDE <= len(ways):
        here = half.stack[depth]
        if not here[_UNTRIED]:
            depth -= 1
            continue
        col = lowest_bit(here[_UNTRIED])
        here[_UNTRIED] &= here[_UNTRIED] - 1
        subset = here[_SUBSET] ^ half.slots[col]
        taken = here[_TAKEN] | half.diagonals[depth, col]
        if depth + 1 == half.outer_rows:
            size = _complete(half, subset, taken, ways, size)
            continue
        gap = abs(half.rows[depth + 1] - half.rows[depth])
        depth += 1
        below = half.stack[depth]
        below[_SUBSET], below[_TAKEN] = subset, taken
        below[_COLUMNS] = here[_COLUMNS] ^ (1 << col)
        below[_RISING] = (here[_RISING] | (1 << col)) >> gap
        below[_FALLING] = (here[_FALLING] | (1 << col)) << gap
        attacked = below[_RISING] | below[_FALLING]
        below[_UNTRIED] = below[_COLUMNS] & half.open_columns[depth] & ~attacked
    return size, depth


@compiled
def _complete(half: Half, subset: int, taken: int, ways: Words, size: int) -> int:
    """Append each of the table's ways for `subset` that keeps off the diagonals `taken`."""
    start, stop = word_at(half.table.starts, subset), word_at(half.table.starts, subset + 1)
    while start < stop:
        size = sift(half.table.ways, start, stop, taken, ways, size)
        start += STRIDE
    return size
