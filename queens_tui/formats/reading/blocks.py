"""Gathering rows into blocks of squares, without their borders, titles and axes."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, groupby
from math import gcd
from typing import NamedTuple

from queens_tui.formats.reading.cells import cells_of, is_axis, is_number, may_be_frame
from queens_tui.formats.reading.rows import Row, paragraphs
from queens_tui.formats.reading.symbols import is_crown

_MAX_SCATTERED = 200
"""The largest grid that is pieced together across blank lines or from indentation."""


class Rank(NamedTuple):
    """A row that may belong to a grid."""

    place: int
    row: Row
    cells: list[str]


Block = list[Rank]


def find_blocks(rows: list[Row]) -> Iterator[Block]:
    for run in _runs(rows):
        yield from _rejoined([block for part in _parts(run) for block in _blocks(part)])


def _runs(rows: list[Row]) -> Iterator[Block]:
    run: Block = []
    known = lru_cache(maxsize=1024)(cells_of)  # a file of grids repeats the same few rows
    for place, row in enumerate(rows):
        cells = known(row.text)
        if cells is not None:
            run.append(Rank(place, row, cells))
        elif may_be_frame(row.text):
            run.append(Rank(place, row, []))
        elif run:
            yield run
            run = []
    if run:
        yield run


def _parts(run: Block) -> Iterator[Block]:
    start = 0
    for paragraph in paragraphs([rank.row for rank in run]):
        yield _with_spaces_as_squares(run[start : start + len(paragraph)])
        start += len(paragraph)


def _with_spaces_as_squares(ranks: Block) -> Block:
    """Where empty squares are not drawn at all, a queen's column is its indentation."""
    drawn = [rank for rank in ranks if not may_be_frame(rank.row.text)]
    if len(drawn) < 3 or not all(len(r.cells) == 1 and is_crown(r.cells[0]) for r in drawn):
        return ranks
    offsets = [rank.row.text.index(rank.cells[0][0]) for rank in drawn]
    margin = min(offsets)
    step = gcd(*(offset - margin for offset in offsets)) or 1
    cols = [(offset - margin) // step for offset in offsets]
    width = max(len(drawn), max(cols) + 1)
    if width > _MAX_SCATTERED:
        return ranks
    return [
        rank._replace(cells=[rank.cells[0] if x == col else "" for x in range(width)])
        for rank, col in zip(drawn, cols, strict=True)
    ]


def _blocks(ranks: Block) -> Iterator[Block]:
    """Shed borders and short titles, and split at those that stand between boards."""
    filled = [rank for rank in ranks if rank.cells]
    solid = (
        [rank for rank in filled if not _is_filler(rank)]
        or [rank for rank in filled if not may_be_frame(rank.row.text)]
        or filled
    )
    if not solid:
        return
    width = usual_width(solid)
    symbols = Counter(chain.from_iterable(rank.cells for rank in solid))
    ground = symbols.most_common(1)[0][0]

    numbered = len(solid) > 2 and is_axis([rank.cells[0] for rank in solid])

    def belongs(rank: Rank) -> bool:
        if not any(rank.cells) and (numbered or ground):
            return False  # a spreadsheet's padding
        if len(rank.cells) == width and not _is_filler(rank):
            return ground in rank.cells or all(symbols[cell] > 1 for cell in rank.cells[1:])
        if _is_filler(rank):
            return len(rank.cells) == width and (rank.cells[0] in symbols or len(symbols) == 1)
        return ground in rank.cells and 2 * len(rank.cells) >= width

    kept = [rank for rank in ranks if belongs(rank)]
    if len(kept) % width and any(not _is_filler(rank) for rank in kept):
        kept = _without_spare_fillers(kept, width)
    if len(kept) % width and not is_axis([rank.cells[0] for rank in kept]):
        kept = _with_stubs(kept, filled, width)
    boxed = len(kept) > 1 and kept[-1].place - kept[0].place >= 1.5 * len(kept)
    if boxed:
        yield kept
        return
    for _, block in groupby(enumerate(kept), lambda pair: pair[1].place - pair[0]):
        yield [rank for _, rank in block]


def _is_filler(rank: Rank) -> bool:
    """Whether this could be a border as well as a row."""
    symbols = set(rank.cells)
    return len(symbols) < 2 or (may_be_frame(rank.row.text) and symbols.isdisjoint("*.:_"))


def _without_spare_fillers(ranks: Block, width: int) -> Block:
    """`----` is an empty row or a border, whichever makes the grid square."""
    if not any(_is_filler(rank) and not rank.row.text.strip("-_#*=+,;\t ") for rank in ranks):
        return ranks
    fillers = [_is_filler(rank) for rank in ranks]
    options = (
        [rank for rank, filler in zip(ranks, fillers, strict=True) if not filler],
        ranks[fillers[0] : len(ranks) - fillers[-1]],
    )
    return next((option for option in options if len(option) % width == 0), ranks)


def _with_stubs(kept: Block, ranks: Block, width: int) -> Block:
    """Take back rows that were cut short, if they complete the grid: they must be reported."""
    symbols = set(chain.from_iterable(rank.cells for rank in kept))
    restored = [rank for rank in ranks if symbols.issuperset(rank.cells)]
    return kept if len(restored) % width else restored


def _rejoined(blocks: list[Block]) -> Iterator[Block]:
    """Join the parts of a grid that blank lines have split, and take off its axes."""
    start = 0
    while start < len(blocks):
        joined, end = list(blocks[start]), start + 1
        width = len(joined[0].cells)
        while end < len(blocks) and len(joined) + len(blocks[end]) <= min(width, _MAX_SCATTERED):
            if len(blocks[end][0].cells) != width or blocks[end][0].row.parent:
                break
            joined += blocks[end]
            end += 1
        joined = _without_margins(_without_walls(joined))
        if end > start + 1 and len(joined) != usual_width(joined):
            joined, end = _without_margins(blocks[start]), start + 1
        yield joined
        start = end


def _without_walls(block: Block) -> Block:
    """Take off a frame that is drawn with a symbol of its own, such as `#`."""
    wall, inside = block[0].cells, [rank.cells for rank in block[1:-1]]
    if len(inside) < 2 or len(set(wall)) > 1 or wall != block[-1].cells:
        return block
    if not all(row[0] == row[-1] == wall[0] and row.count(wall[0]) == 2 for row in inside):
        return block
    # Empty rows around a few queens look the same, but leave only queens inside.
    if len({cell for row in inside for cell in row}) < 3:
        return block
    return [rank._replace(cells=rank.cells[1:-1]) for rank in block[1:-1]]


def _without_margins(block: Block) -> Block:
    """Take off the axes, side walls and empty columns that make a grid wider than tall."""
    for _ in range(4):
        width = usual_width(block)
        if width < 2 or width == len(block) or min(len(rank.cells) for rank in block) < 2:
            break
        if _is_margin(block, 0):
            block = [rank._replace(cells=rank.cells[1:]) for rank in block]
        elif _is_margin(block, -1):
            block = [rank._replace(cells=rank.cells[:-1]) for rank in block]
        else:
            break
    return block


def _is_margin(block: Block, side: int) -> bool:
    edge = [rank.cells[side] for rank in block]
    if is_axis(edge):
        return len(block) > 2 or not all(map(is_number, block[0].cells))
    if set(edge) != {""}:
        return False
    symbols = set(chain.from_iterable(rank.cells for rank in block))
    return len(symbols) > 2 or (side == -1 and usual_width(block) > len(block))


def usual_width(block: Block) -> int:
    widths = Counter(len(rank.cells) for rank in block)
    return max(widths, key=lambda width: (widths[width], width == len(block), width))
