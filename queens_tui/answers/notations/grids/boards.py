"""Reading a block of squares as boards, and telling it from text that only resembles one."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from queens_tui.answers.model import Hints, Malformed, Reading
from queens_tui.answers.notations.boards import from_squares
from queens_tui.answers.notations.grids.blocks import Block, symbols_in, usual_width
from queens_tui.answers.notations.grids.cells import is_number, may_be_frame
from queens_tui.answers.notations.grids.symbols import (
    is_blank,
    is_chequered,
    is_crown,
    queen_symbols,
)
from queens_tui.answers.notations.page import Confidence, Find
from queens_tui.engine.board import Square
from queens_tui.text import plural


def read_block(block: Block, hints: Hints) -> Iterator[Find]:
    block = list(chain(*_side_by_side(block))) or block
    width = usual_width(block)
    symbols = symbols_in(block)
    numeric = all(is_number(symbol) for symbol in symbols)
    if not (_is_matrix if numeric else _is_drawing)(block, width, symbols):
        return
    crowned = any(map(is_crown, symbols)) and (width > 1 or len(block) == 1)
    if len(block) % width:
        size = f"{plural(len(block), 'row')} of {plural(width, 'square')}"
        malformed = _ragged_row(block, width) or Malformed(
            block[0].line, f"the grid that starts here has {size}"
        )
        sure = len(block) > 2 or (crowned and any(map(is_blank, symbols)) and width > 2)
        yield _find(block, malformed, sure and width > 1)
        return
    for start in range(0, len(block), width):
        board = block[start : start + width]
        result = _ragged_row(board, width) or _read_board(board, numeric, hints)
        yield _find(board, result, width > 2 or crowned or (width == 2 and numeric))


def _find(block: Block, result: Reading | Malformed, sure: bool) -> Find:
    end = block[-1].start + len(block[-1].text)
    confidence = Confidence.CERTAIN if sure else Confidence.IF_ALONE
    return Find(block[0].start, end, result, confidence, len(block), "grid")


def _side_by_side(block: Block) -> list[Block]:
    """A block that is several times as wide as it is tall, with queens enough for each part."""
    side, width = len(block), len(block[0].cells)
    if side < 4 or width % side or width == side or any(len(s.cells) != width for s in block):
        return []
    symbols = symbols_in(block)
    if symbols.total() - max(symbols.values()) <= width - side // 2:
        return []
    return [
        [line._replace(cells=line.cells[left : left + side]) for line in block]
        for left in range(0, width, side)
    ]


def _is_matrix(block: Block, width: int, symbols: Counter[str]) -> bool:
    """Whether rows of numbers are the squares of a board, and not a list each."""
    marks = symbols.total() - symbols.most_common(1)[0][1]
    binary = symbols.keys() <= {"0", "1"}
    texts = {line.text.strip() for line in block}
    if len(texts) == len(block) and all(text.isdecimal() and text[0] == "1" for text in texts):
        return False  # 10 and 11 in a list of one number a line
    if width < 3:
        return binary and width == len(block) == 2
    if len(block) % width == 0:
        return binary or (marks == len(block) and (len(symbols) == 2 or width > 3))
    one_mark = sum(line.cells.count("1") == 1 for line in block)
    return binary and len(block) > 1 and 2 * one_mark > len(block)


def _is_drawing(block: Block, width: int, symbols: Counter[str]) -> bool:
    """Whether rows of symbols are a board, and not short words or a decoration."""
    crowned = any(map(is_crown, symbols))
    numbers = set(filter(is_number, symbols))
    if len(symbols) == 1:
        return len(block) == width and (
            crowned or "." in symbols or (width > 2 and all(map(is_blank, symbols)))
        )
    if len(numbers) > 1 and numbers != {"0", "1"} and not crowned:
        return False
    if all(may_be_frame(line.text) for line in block):
        return len(block) % width == 0 or len(block) > 3
    if any(re.fullmatch(r"[A-Za-z]\d+", symbol) for symbol in symbols):
        return any(map(is_blank, symbols)) and len(block) > 2
    if len(symbols) > 2 and not crowned:
        ground, count = symbols.most_common(1)[0]
        plain = is_blank(ground) and 2 * count > symbols.total()
        chequered = is_chequered([line.cells for line in block[:width]])
        return min(width, len(block)) > 2 and (plain or chequered)
    if len(block) % width:
        return len(symbols) <= 3 and (len(block) > 2 or crowned)
    return width > 1 and len(symbols) <= (3 if width < 4 else 5)


def _ragged_row(block: Block, width: int) -> Malformed | None:
    for line in block:
        if len(line.cells) != width:
            has = plural(len(line.cells), "square")
            return Malformed(line.line, f"this row has {has}, where the others have {width}")
    return None


def _read_board(block: Block, numeric: bool, hints: Hints) -> Reading:
    cells = [line.cells for line in block]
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
    whole = from_squares(len(cells), squares, read_as, block[0].line, doubt=doubt)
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
        return board.with_doubt(f"it may be a board of N = {n} with a blank margin; -n settles it")
    moved = [(row - top, col - left) for row, col in squares]
    return from_squares(n, moved, board.read_as, board.line, doubt=board.doubt)


def _places(row: list[str], symbol: str) -> Iterator[int]:
    place = -1
    for _ in range(row.count(symbol)):
        place = row.index(symbol, place + 1)
        yield place
