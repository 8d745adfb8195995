"""Counting by meeting in the middle: split the columns between two halves, and match those."""

from queens_tui.compute.kernels.compiler import compiled
from queens_tui.compute.kernels.halves import (
    FINISHED,
    list_ways,
    rewind,
    tabulate,
)
from queens_tui.compute.kernels.instructions import count_bits, lowest_bit
from queens_tui.compute.kernels.layout import MAX_TABLE_COLUMNS, TILE_BITS, Half, Words, Workspace
from queens_tui.compute.kernels.matching import count_pairs, sort_ways

_TOPS_PER_GROUP = 16
_BOTTOMS_PER_GROUP = 256


@compiled
def count_splits(space: Workspace, first: int, step: int, stop: Words) -> int:
    """Count the solutions for every `step`-th split of the columns; give up if `stop[0]` is set.

    A split has a bit for each free column, set if the top half gets it.
    """
    width = count_bits(space.columns)
    top_reach, bottom_reach = _reach(space.top), _reach(space.bottom)
    solutions = 0
    # A step that might be 0 would give the kernel an exception to raise.
    for split in range(first, 1 << width, max(step, 1)):
        if stop[0] or count_bits(split) != len(space.top.rows):
            continue
        top_columns, mirror_image, remaining = 0, 0, space.columns
        for slot in range(width):
            top_columns |= (split >> slot & 1) << lowest_bit(remaining)
            mirror_image |= (split >> slot & 1) << (width - 1 - slot)
            remaining &= remaining - 1
        bottom_columns = space.columns ^ top_columns
        if top_columns & ~top_reach or bottom_columns & ~bottom_reach:
            continue
        if space.mirrored and split > mirror_image:
            continue
        weight = 2 if space.mirrored and split < mirror_image else 1
        solutions += weight * _count_split(space, top_columns, bottom_columns, stop)
    return solutions


@compiled
def _reach(half: Half) -> int:
    columns = 0
    for open_columns in half.open_columns:
        columns |= open_columns
    return columns


@compiled
def _count_split(space: Workspace, top_columns: int, bottom_columns: int, stop: Words) -> int:
    """Match every block of tops with every block of bottoms. Small boards have one of each."""
    # On a narrow board, one table over all the columns serves every split.
    also = space.columns if count_bits(space.columns) <= MAX_TABLE_COLUMNS else 0
    tabulate(space.top, top_columns | also)
    tabulate(space.bottom, bottom_columns | also)
    solutions = 0
    top_depth = rewind(space.top, top_columns)
    while top_depth != FINISHED:
        size, top_depth = list_ways(space.top, top_depth, space.unsorted)
        sort_ways(space.matcher, space.unsorted[:size], space.tops, _TOPS_PER_GROUP)
        tops = space.tops.ways[:size]
        bottom_depth = rewind(space.bottom, bottom_columns)
        while len(tops) and bottom_depth != FINISHED:
            size, bottom_depth = list_ways(space.bottom, bottom_depth, space.unsorted)
            shift = sort_ways(
                space.matcher, space.unsorted[:size], space.bottoms, _BOTTOMS_PER_GROUP
            )
            for start in range(0, len(tops), TILE_BITS):
                if stop[0]:
                    return 0
                tile = tops[start : start + TILE_BITS]
                solutions += count_pairs(space.matcher, tile, space.bottoms, shift)
    return solutions
