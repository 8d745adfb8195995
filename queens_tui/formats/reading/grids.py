"""Reading grids and matrices, and telling them from text that only resembles one."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from queens_tui.engine.board import Square
from queens_tui.formats.reading.blocks import Block, find_blocks, usual_width
from queens_tui.formats.reading.boards import from_squares
from queens_tui.formats.reading.cells import is_axis, is_number, may_be_frame
from queens_tui.formats.reading.model import Find, Flaw, Hints, Reading
from queens_tui.formats.reading.rows import Row
from queens_tui.formats.reading.symbols import is_blank, is_chequered, is_crown, queen_symbols
from queens_tui.text import plural

_HEADING_CELL = re.compile(r"(?:(?:col|column|c) ?)?\d+|[^\s,;|\"']+", re.I)


def take_grids(rows: list[Row], hints: Hints) -> tuple[list[Find], list[Row]]:
    """The grids, and the rows that belong to none."""
    finds: list[Find] = []
    taken: set[int] = set()
    for block in find_blocks(rows):
        found = list(_read_block(block, hints))
        finds += found
        if any(find.firm for find in found):
            taken.update(range(block[0].place, block[-1].place + 1))
            taken.update(_headings(rows, block))
    return finds, [row for place, row in enumerate(rows) if place not in taken]


def _read_block(block: Block, hints: Hints) -> Iterator[Find]:
    width = usual_width(block)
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
        yield Find(_ragged_row(board, width) or _read_board(board, numeric, hints), firm)


def _is_matrix(block: Block, width: int, symbols: Counter[str]) -> bool:
    """Whether rows of numbers are the squares of a board, and not a list each."""
    marks = symbols.total() - symbols.most_common(1)[0][1]
    binary = symbols.keys() <= {"0", "1"}
    texts = {rank.row.text.strip() for rank in block}
    if len(texts) == len(block) and all(text.isdecimal() and text[0] == "1" for text in texts):
        return False  # 10 and 11 in a list of one number a line
    if width < 3:
        return binary and width == len(block) == 2 and block[0].row.bracket != "("
    if len(block) % width == 0:
        return binary or (marks == len(block) and (len(symbols) == 2 or width > 3))
    one_mark = sum(rank.cells.count("1") == 1 for rank in block)
    return binary and len(block) > 1 and 2 * one_mark > len(block)


def _is_drawing(block: Block, width: int, symbols: Counter[str]) -> bool:
    """Whether rows of symbols are a board, and not short words or a decoration."""
    crowned = any(map(is_crown, symbols))
    numbers = set(filter(is_number, symbols))
    if len(symbols) == 1:
        return len(block) == width and (crowned or "." in symbols or width > 2)
    if len(numbers) > 1 and numbers != {"0", "1"} and not crowned:
        return False
    if all(may_be_frame(rank.row.text) for rank in block):
        return len(block) % width == 0 or len(block) > 3
    if any(re.fullmatch(r"[A-Za-z]\d+", symbol) for symbol in symbols):
        return any(map(is_blank, symbols)) and len(block) > 2
    if len(symbols) > 2 and not crowned:
        ground, count = symbols.most_common(1)[0]
        plain = is_blank(ground) and 2 * count > symbols.total()
        chequered = is_chequered([rank.cells for rank in block[:width]])
        return min(width, len(block)) > 2 and (plain or chequered)
    if len(block) % width:
        return len(symbols) <= 3 and (len(block) > 2 or crowned)
    return width > 1 and len(symbols) <= (3 if width < 4 else 5)


def _ragged_row(block: Block, width: int) -> Flaw | None:
    for rank in block:
        if len(rank.cells) != width:
            has = plural(len(rank.cells), "square")
            return Flaw(rank.row.line, f"this row has {has}, where the others have {width}")
    return None


def _read_board(block: Block, numeric: bool, hints: Hints) -> Reading:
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
    elif len(queens) > 2 and all(symbol[-1:].isdecimal() for symbol in queens):
        read_as = "a grid with numbered queens"
    elif queens:
        read_as = f"a grid with {' or '.join(sorted(queens)[:3])} for a queen"
    else:
        read_as = "an empty grid"
    whole = from_squares(len(cells), squares, read_as, block[0].row.line, doubt=doubt)
    return _without_padding(whole, squares, hints) if "" in cells[0] else whole


def _without_padding(board: Reading, squares: list[Square], hints: Hints) -> Reading:
    """In a spreadsheet, the blank cells around a board look like its empty squares."""
    n = len(squares)
    if not 3 < n < board.n or hints.n == board.n:
        return board
    rows, cols = zip(*squares, strict=True)
    top, left = min(rows), min(cols)
    if (max(rows) - top, max(cols) - left) != (n - 1, n - 1):
        return board
    if hints.n != n:
        return board.doubting(f"it may be a board of N = {n} with a blank margin; -n settles it")
    moved = [(row - top, col - left) for row, col in squares]
    return from_squares(n, moved, board.read_as, board.line, doubt=board.doubt)


def _places(row: list[str], symbol: str) -> Iterator[int]:
    place = -1
    for _ in range(row.count(symbol)):
        place = row.index(symbol, place + 1)
        yield place


def _headings(rows: list[Row], block: Block) -> Iterator[int]:
    """The lines of column labels above and below a grid, which would pass for lists."""
    width = usual_width(block)
    for place, step in ((block[0].place - 1, -1), (block[-1].place + 1, 1)):
        while 0 <= place < len(rows) and may_be_frame(rows[place].text):
            place += step
        if 0 <= place < len(rows) and not rows[place].bracket:
            labels = _HEADING_CELL.findall(rows[place].text)
            labels = list(labels[0]) if len(labels) == 1 else labels
            if width <= len(labels) <= width + 1 and is_axis(labels[-width:]):
                yield place
