"""Gathering lines of squares into blocks, without their borders, titles and axes."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby
from typing import NamedTuple

from queens_tui.answers.notations.grids.cells import is_axis, is_number, may_be_frame

_MAX_SCATTERED = 200
"""The largest grid that is pieced together across blank lines."""


class GridLine(NamedTuple):
    """A piece of text that may be a row of a grid."""

    line: int
    start: int
    text: str
    cells: list[str]


Block = list[GridLine]


def find_blocks(lines: Block) -> Iterator[Block]:
    return _rejoined([block for paragraph in _unbroken(lines) for block in _blocks(paragraph)])


def _unbroken(lines: Block) -> Iterator[Block]:
    """The runs of lines on lines that follow one another."""
    for _, run in groupby(enumerate(lines), lambda pair: pair[1].line - pair[0]):
        yield [line for _, line in run]


def _blocks(lines: Block) -> Iterator[Block]:
    """Shed borders and short titles, and split at those that stand between boards."""
    filled = [line for line in lines if line.cells]
    solid = (
        [line for line in filled if not _is_filler(line)]
        or [line for line in filled if not may_be_frame(line.text)]
        or filled
    )
    if not solid:
        return
    width = usual_width(solid)
    symbols = symbols_in(solid)
    ground = symbols.most_common(1)[0][0]

    numbered = len(solid) > 2 and is_axis([line.cells[0] for line in solid])

    def belongs(line: GridLine) -> bool:
        if not any(line.cells) and (numbered or ground):
            return False  # a spreadsheet's padding
        if len(line.cells) == width and not _is_filler(line):
            return ground in line.cells or all(symbols[cell] > 1 for cell in line.cells[1:])
        if _is_filler(line):
            return len(line.cells) == width and (line.cells[0] in symbols or len(symbols) == 1)
        return ground in line.cells and 2 * len(line.cells) >= width

    kept = [line for line in lines if belongs(line)]
    if len(kept) % width and any(not _is_filler(line) for line in kept):
        kept = _without_spare_fillers(kept, width)
    if len(kept) % width and not is_axis([line.cells[0] for line in kept]):
        kept = _with_stubs(kept, filled, width)
    boxed = len(kept) > 1 and kept[-1].line - kept[0].line >= 1.5 * len(kept)
    yield from [kept] if boxed else _unbroken(kept)


def _is_filler(line: GridLine) -> bool:
    """Whether this could be a border as well as a row."""
    symbols = set(line.cells)
    return len(symbols) < 2 or (may_be_frame(line.text) and symbols.isdisjoint("*.:_"))


def _without_spare_fillers(lines: Block, width: int) -> Block:
    """`----` is an empty row or a border, whichever makes the grid square."""
    if not any(_is_filler(line) and not line.text.strip("-_#*=+,;\t ") for line in lines):
        return lines
    fillers = [_is_filler(line) for line in lines]
    options = (
        [line for line, filler in zip(lines, fillers, strict=True) if not filler],
        lines[fillers[0] : len(lines) - fillers[-1]],
    )
    return next((option for option in options if len(option) % width == 0), lines)


def _with_stubs(kept: Block, lines: Block, width: int) -> Block:
    """Take back rows that were cut short, if they complete the grid: they must be reported."""
    symbols = symbols_in(kept)
    restored = [line for line in lines if symbols.keys() >= set(line.cells)]
    return kept if len(restored) % width else restored


def _rejoined(blocks: list[Block]) -> Iterator[Block]:
    """Join the parts of a grid that blank lines have split, and take off its axes."""
    start = 0
    while start < len(blocks):
        joined, end = list(blocks[start]), start + 1
        width = len(joined[0].cells)
        while end < len(blocks) and len(joined) + len(blocks[end]) <= min(width, _MAX_SCATTERED):
            if len(blocks[end][0].cells) != width:
                break
            joined += blocks[end]
            end += 1
        joined = _without_margins(_without_walls(joined))
        if end > start + 1 and (len(joined) < min(4, width) or usual_width(joined) % len(joined)):
            joined, end = _without_margins(blocks[start]), start + 1
        yield joined
        start = end


def _without_walls(block: Block) -> Block:
    """Take off a frame that is drawn with a symbol of its own, such as `#`."""
    wall, inside = block[0].cells, [line.cells for line in block[1:-1]]
    if len(inside) < 2 or len(set(wall)) > 1 or wall != block[-1].cells:
        return block
    if not all(row[0] == row[-1] == wall[0] and row.count(wall[0]) == 2 for row in inside):
        return block
    # Empty rows around a few queens look the same, but leave only queens inside.
    if len({cell for row in inside for cell in row}) < 3:
        return block
    return [line._replace(cells=line.cells[1:-1]) for line in block[1:-1]]


def _without_margins(block: Block) -> Block:
    """Take off the axes, side walls and empty columns that make a grid wider than tall."""
    for _ in range(4):
        width = usual_width(block)
        if width < 2 or width == len(block) or min(len(line.cells) for line in block) < 2:
            break
        if _is_margin(block, 0):
            block = [line._replace(cells=line.cells[1:]) for line in block]
        elif _is_margin(block, -1):
            block = [line._replace(cells=line.cells[:-1]) for line in block]
        else:
            break
    return block


def _is_margin(block: Block, side: int) -> bool:
    edge = [line.cells[side] for line in block]
    if is_axis(edge):
        return len(block) > 2 or not all(map(is_number, block[0].cells))
    if set(edge) != {""}:
        return False
    symbols = symbols_in(block)
    return len(symbols) > 2 or (side == -1 and usual_width(block) > len(block))


def symbols_in(block: Block) -> Counter[str]:
    return Counter(chain.from_iterable(line.cells for line in block))


def usual_width(block: Block) -> int:
    widths = Counter(len(line.cells) for line in block)
    return max(widths, key=lambda width: (widths[width], width == len(block), width))
