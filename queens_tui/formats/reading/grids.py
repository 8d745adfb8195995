"""Finding grids and matrices among the rows, with their frames and axes."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby
from typing import NamedTuple

from queens_tui.engine.checking import Numbering
from queens_tui.formats.reading.boards import from_squares
from queens_tui.formats.reading.cells import cells_of, is_axis, is_number, may_be_frame
from queens_tui.formats.reading.model import Find, Flaw, Reading
from queens_tui.formats.reading.rows import Row, paragraphs
from queens_tui.formats.reading.symbols import is_blank, is_crown, queen_symbols
from queens_tui.text import plural


class _Rank(NamedTuple):
    """A row that may belong to a grid."""

    place: int
    row: Row
    cells: list[str]


_Block = list[_Rank]
_HEADING_CELL = re.compile(r"(?:(?:col|column|c) ?)?\d+|[^\s,;|\"']+", re.I)


def take_grids(rows: list[Row]) -> tuple[list[Find], list[Row]]:
    """The grids, and the rows that belong to none."""
    finds: list[Find] = []
    taken: set[int] = set()
    for run in _runs(rows):
        for block in _rejoined([block for part in _parts(run) for block in _blocks(part)]):
            found = list(_read_block(block))
            finds += found
            if any(find.firm for find in found):
                taken.update(range(block[0].place, block[-1].place + 1))
                taken.update(_headings(rows, block))
    return finds, [row for place, row in enumerate(rows) if place not in taken]


def _runs(rows: list[Row]) -> Iterator[_Block]:
    run: _Block = []
    for place, row in enumerate(rows):
        cells = cells_of(row.text)
        if cells is not None:
            run.append(_Rank(place, row, cells))
        elif may_be_frame(row.text):
            run.append(_Rank(place, row, []))
        elif run:
            yield run
            run = []
    if run:
        yield run


def _parts(run: _Block) -> Iterator[_Block]:
    start = 0
    for paragraph in paragraphs([rank.row for rank in run]):
        yield run[start : start + len(paragraph)]
        start += len(paragraph)


def _blocks(ranks: _Block) -> Iterator[_Block]:
    """Shed borders and short titles, and split at those that stand between boards."""
    solid = [rank for rank in ranks if not _is_filler(rank)] or [r for r in ranks if r.cells]
    if not solid:
        return
    width = _usual_width(solid)
    symbols = Counter(chain.from_iterable(rank.cells for rank in solid))
    ground = symbols.most_common(1)[0][0]

    def belongs(rank: _Rank) -> bool:
        if len(rank.cells) == width and not _is_filler(rank):
            return ground in rank.cells or all(symbols[cell] > 1 for cell in rank.cells[1:])
        if _is_filler(rank):
            return len(rank.cells) == width and (rank.cells[0] in symbols or len(symbols) == 1)
        return ground in rank.cells and 2 * len(rank.cells) >= width

    kept = [rank for rank in ranks if belongs(rank)]
    if len(kept) % width and any(not _is_filler(rank) for rank in kept):
        kept = _without_spare_fillers(kept, width)
    boxed = len(kept) > 1 and kept[-1].place - kept[0].place >= 1.5 * len(kept)
    if boxed:
        yield kept
        return
    for _, block in groupby(enumerate(kept), lambda pair: pair[1].place - pair[0]):
        yield [rank for _, rank in block]


def _is_filler(rank: _Rank) -> bool:
    """Whether this could be a border as well as a row."""
    symbols = set(rank.cells)
    return len(symbols) < 2 or (may_be_frame(rank.row.text) and symbols.isdisjoint("*.:_"))


def _without_spare_fillers(ranks: _Block, width: int) -> _Block:
    """`----` is an empty row or a border, whichever makes the grid square."""
    if not any(_is_filler(rank) and not rank.row.text.strip("-_#*=+,;\t ") for rank in ranks):
        return ranks
    fillers = [_is_filler(rank) for rank in ranks]
    options = (
        [rank for rank, filler in zip(ranks, fillers, strict=True) if not filler],
        ranks[fillers[0] : len(ranks) - fillers[-1]],
    )
    return next((option for option in options if len(option) % width == 0), ranks)


def _rejoined(blocks: list[_Block]) -> Iterator[_Block]:
    """Join the parts of a grid that blank lines have split, and take off its axes."""
    start = 0
    while start < len(blocks):
        joined, end = list(blocks[start]), start + 1
        width = len(joined[0].cells)
        while end < len(blocks) and len(joined) + len(blocks[end]) <= min(width, 200):
            if len(blocks[end][0].cells) != width or blocks[end][0].row.parent:
                break
            joined += blocks[end]
            end += 1
        joined = _without_margins(joined)
        if end > start + 1 and len(joined) != _usual_width(joined):
            joined, end = _without_margins(blocks[start]), start + 1
        yield joined
        start = end


def _without_margins(block: _Block) -> _Block:
    """Take off the axes, side walls and empty columns that make a grid wider than tall."""
    for _ in range(4):
        width = _usual_width(block)
        if width < 2 or width == len(block) or min(len(rank.cells) for rank in block) < 2:
            break
        if _is_margin(block, 0):
            block = [rank._replace(cells=rank.cells[1:]) for rank in block]
        elif _is_margin(block, -1):
            block = [rank._replace(cells=rank.cells[:-1]) for rank in block]
        else:
            break
    return block


def _is_margin(block: _Block, side: int) -> bool:
    edge = [rank.cells[side] for rank in block]
    if is_axis(edge):
        return len(block) > 2 or not all(map(is_number, block[0].cells))
    if set(edge) != {""}:
        return False
    symbols = set(chain.from_iterable(rank.cells for rank in block))
    return len(symbols) > 2 or (side == -1 and _usual_width(block) > len(block))


def _usual_width(block: _Block) -> int:
    widths = Counter(len(rank.cells) for rank in block)
    return max(widths, key=lambda width: (widths[width], width == len(block), width))


def _read_block(block: _Block) -> Iterator[Find]:
    width = _usual_width(block)
    symbols = Counter(chain.from_iterable(rank.cells for rank in block))
    numeric = all(is_number(symbol) for symbol in symbols)
    if not (_is_matrix if numeric else _is_drawing)(block, width, symbols):
        return
    telling = any(map(is_crown, symbols)) and (width > 1 or len(block) == 1)
    if len(block) % width:
        ragged = _ragged_row(block, width)
        size = f"{plural(len(block), 'row')} of {plural(width, 'square')}"
        flaw = ragged or Flaw(block[0].row.line, f"the grid that starts here has {size}")
        firm = len(block) > 2 or (telling and any(map(is_blank, symbols)) and width > 2)
        yield Find(flaw, firm and width > 1)
        return
    for start in range(0, len(block), width):
        board = block[start : start + width]
        firm = width > 2 or (width == 2 and (telling or numeric))
        yield Find(_ragged_row(board, width) or _read_board(board, numeric), firm)


def _is_matrix(block: _Block, width: int, symbols: Counter[str]) -> bool:
    """Whether rows of numbers are the squares of a board, and not a list each."""
    marks = symbols.total() - symbols.most_common(1)[0][1]
    binary = symbols.keys() <= {"0", "1"}
    if width < 3:
        return binary and width == len(block) == 2 and block[0].row.bracket != "("
    if len(block) % width == 0:
        return binary or (marks == len(block) and (len(symbols) == 2 or width > 3))
    one_mark = sum(rank.cells.count("1") == 1 for rank in block)
    return binary and len(block) > 1 and 2 * one_mark > len(block)


def _is_drawing(block: _Block, width: int, symbols: Counter[str]) -> bool:
    """Whether rows of symbols are a board, and not short words or a decoration."""
    crowned = any(map(is_crown, symbols))
    numbers = sum(map(is_number, symbols))
    if len(symbols) == 1:
        return (len(block) == width or width == 1) and (crowned or "." in symbols or width > 2)
    if numbers > 1 and not symbols.keys() <= {"0", "1", ""} and not crowned:
        return False
    if all(may_be_frame(rank.row.text) for rank in block):
        return len(block) % width == 0 or len(block) > 3
    if any(re.fullmatch(r"[A-Za-z]\d+", symbol) for symbol in symbols):
        return any(map(is_blank, symbols)) and len(block) > 2
    if len(block) % width:
        return len(symbols) <= 3 and (len(block) > 2 or crowned)
    return width > 1 and len(symbols) <= (3 if width < 4 else 5)


def _ragged_row(block: _Block, width: int) -> Flaw | None:
    for rank in block:
        if len(rank.cells) != width:
            has = plural(len(rank.cells), "square")
            return Flaw(rank.row.line, f"this row has {has}, where the others have {width}")
    return None


def _read_board(block: _Block, numeric: bool) -> Reading:
    cells = [rank.cells for rank in block]
    queens, doubt = queen_symbols(cells)
    squares = [
        (y, x)
        for y, row in enumerate(cells)
        for symbol in queens
        if symbol in row
        for x in _places(row, symbol)
    ]
    if numeric and queens <= {"1"}:
        read_as = "a 0/1 matrix"
    else:
        read_as = f"a grid with {' or '.join(sorted(queens)[:3]) or 'no'} queens"
        read_as = read_as.replace(" queens", " for a queen") if queens else read_as
    return from_squares(len(cells), squares, read_as, block[0].row.line, Numbering.FROM_0, doubt)


def _places(row: list[str], symbol: str) -> Iterator[int]:
    place = -1
    for _ in range(row.count(symbol)):
        place = row.index(symbol, place + 1)
        yield place


def _headings(rows: list[Row], block: _Block) -> Iterator[int]:
    """The lines of column labels above and below a grid, which would pass for lists."""
    width = _usual_width(block)
    for place, step in ((block[0].place - 1, -1), (block[-1].place + 1, 1)):
        while 0 <= place < len(rows) and may_be_frame(rows[place].text):
            place += step
        if 0 <= place < len(rows) and not rows[place].bracket:
            labels = _HEADING_CELL.findall(rows[place].text)
            labels = list(labels[0]) if len(labels) == 1 else labels
            if width <= len(labels) <= width + 1 and is_axis(labels[-width:]):
                yield place
