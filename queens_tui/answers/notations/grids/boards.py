"""Reading lines of squares as boards, without their borders, titles and axes."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby
from typing import NamedTuple

from queens_tui.answers.model import Malformed, Reading, excerpt
from queens_tui.answers.notations.boards import from_squares
from queens_tui.answers.notations.grids import cells
from queens_tui.answers.notations.grids.cells import CROWN, FRAME, Cells, is_axis, is_blank
from queens_tui.answers.notations.page import Confidence, Find, Page
from queens_tui.helpers.text import listed, plural


class GridLine(NamedTuple):
    """A piece of text that may be a row of a grid."""

    start: int
    end: int
    cells: Cells


def usual_width(rows: list[GridLine]) -> int:
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], width == len(rows), width))


def _symbols(rows: list[GridLine]) -> Counter[str]:
    return Counter(chain.from_iterable(row.cells for row in rows))


def _empty_boards(lines: list[GridLine], mixed: list[GridLine]) -> list[GridLine]:
    """Their rows, if the `mixed` lines are only titles: `Start` has as few symbols as a row."""
    blank = [line for line in lines if len(set(line.cells)) == 1 and is_blank(line.cells[0])]
    if len(blank) < 3:
        return []
    width, ground = usual_width(blank), blank[0].cells[0]
    boards, rest = divmod(len(blank), width)
    if rest or len(mixed) > boards + 1:
        return []
    return [] if any(line.cells.count(ground) > 1 for line in mixed) else blank


def blocks_in(page: Page, lines: list[GridLine]) -> Iterator[list[GridLine]]:
    """The rows of each grid. Titles and rules are dropped, and part one grid from the next."""
    inside = [line for line in lines if not FRAME.fullmatch(page.text, line.start, line.end)]
    if len(_symbols(inside)) == 1 < len(inside[0].cells) and CROWN.fullmatch(inside[0].cells[0]):
        inside = lines  # All the queens are in one row, and the empty rows look like rules.
    mixed = [line for line in lines if len(set(line.cells)) > 1]
    if empty := _empty_boards(lines, mixed):
        mixed, inside = [], empty
    model = [line for line in mixed if set(line.cells) - set("-+=|~─┼├┤")] or inside or lines
    width, symbols = usual_width(model), _symbols(model)
    ground = max(symbols, key=lambda symbol: (symbols[symbol], is_blank(symbol)))

    def is_row(line: GridLine) -> bool:
        if len(line.cells) == width and all(symbols[cell] > 1 for cell in line.cells[1:]):
            return line.cells[0] in symbols
        has_ground = ground in line.cells and symbols.keys() >= set(line.cells)
        return has_ground and 2 * len(line.cells) >= width

    runs = [list(run) for kept, run in groupby(lines, is_row) if kept]
    boxed = all(len(run) < 3 for run in runs)
    return filter(None, map(_without_rules, [list(chain(*runs))] if boxed else runs))


def _without_rules(rows: list[GridLine]) -> list[GridLine]:
    """`----` is an empty row or a border, whichever makes the grid square."""
    rules = [row for row in rows if len(set(row.cells)) < 2 and row.cells[0] in ("", *"-_#*=+")]
    ends = [row for row in rules if row in (rows[0], rows[-1])]
    options = [_without_margins([r for r in rows if r not in gone]) for gone in ([], rules, ends)]
    square = (one for one in options if one and len(one) % usual_width(one) == 0)
    return min(square, key=lambda one: len(_symbols(one)), default=options[1] or options[0])


def _without_margins(rows: list[GridLine]) -> list[GridLine]:
    """Take off the axes and empty columns that make a grid wider than tall, or a wall around it."""
    inner = [row._replace(cells=row.cells[1:-1]) for row in rows[1:-1]]
    wall = _symbols(rows).keys() - _symbols(inner).keys()
    if len(wall) == 1 < len(_symbols(inner)) and {*rows[0].cells, *rows[-1].cells} == wall:
        return inner
    for side in (0, -1, 0, -1):
        if not rows or usual_width(rows) == len(rows) or min(len(row.cells) for row in rows) < 2:
            break
        edge = [row.cells[side] for row in rows]
        padding = not any(edge) and (side or len(_symbols(rows)) > 2)
        axis = is_axis(edge) and (len(rows) > 2 or not cells.is_number(rows[0].cells[1]))
        if axis or (padding and usual_width(rows) > len(rows)):
            rows = [r._replace(cells=r.cells[:-1] if side else r.cells[1:]) for r in rows]
    return rows


def read_grids(page: Page, rows: list[GridLine]) -> Iterator[Find]:
    """Several may stand side by side, or one under another."""
    n, width, symbols = len(rows), usual_width(rows), _symbols(rows)
    queens_enough = symbols.total() - max(symbols.values()) > width - n // 2
    if width > n > 3 and width % n == 0 and symbols.total() == n * width and queens_enough:
        parts = (slice(left, left + n) for left in range(0, width, n))
        rows, width = [row._replace(cells=row.cells[part]) for part in parts for row in rows], n
    if not _is_grid(page, rows, width, symbols):
        return
    crowned = any(map(CROWN.fullmatch, symbols)) and (width > 1 or n == 1)
    height = width if len(rows) % width == 0 else len(rows)
    sure = min(width, height) > 2 or crowned or symbols.keys() <= {"0", "1"}
    for top in range(0, len(rows), height):
        part = rows[top : top + height]
        confidence = Confidence.CERTAIN if sure else Confidence.IF_ALONE
        yield Find(part[0].start, part[-1].end, _board(page, part), confidence, height, "grid")


def _is_grid(page: Page, rows: list[GridLine], width: int, symbols: Counter[str]) -> bool:
    """Whether these are squares, and not a list on each line, short words or a decoration."""
    n, numbers = len(rows), cells.numbers_in(set(symbols))
    crowned, square = any(map(CROWN.fullmatch, symbols)), n % width == 0
    if len(numbers) == len(symbols):
        if width < 3:  # 10 and 11 may be in a list
            in_list = {page.text[row.start : row.end] for row in rows} == {"10", "11"}
            return numbers <= {"0", "1"} and width == n == 2 and not in_list
        one_each = symbols.total() - max(symbols.values()) == n and (len(numbers) == 2 or width > 3)
        one_mark = 2 * sum(row.cells.count("1") == 1 for row in rows) > n > 1
        return (square or one_mark) if numbers <= {"0", "1"} else square and one_each
    if len(symbols) == 1:
        return n == width and (crowned or "." in symbols or (n > 2 and is_blank(min(symbols))))
    if any(re.fullmatch(r"[A-Za-z]\d+", symbol) for symbol in symbols):
        return any(map(is_blank, symbols)) and n > 2
    if crowned:
        return width > 1 and len(symbols) <= (5 if square and width > 3 else 3)
    if len(numbers) > 1 and numbers != {"0", "1"}:  # each queen may have her number
        in_order = [str(row) for row in range(1, width + 1)]
        counts = [symbols[number] * width for number in in_order]
        return width > 3 and len(symbols) == width + 1 and counts == [n] * width
    if len(symbols) > 2:
        queens, guessed = cells.queen_symbols([row.cells for row in rows[:width]])
        mostly_blank = 2 * sum(symbols[s] for s in symbols if is_blank(s)) > symbols.total()
        return min(width, n) > 2 and (mostly_blank or bool(queens and not guessed))
    return width > 1 and (square or n > 2 + all(map(FRAME.fullmatch, symbols)))


def _board(page: Page, rows: list[GridLine]) -> Reading | Malformed:
    n, width, line = len(rows), usual_width(rows), page.line(rows[0].start)
    for row in rows:
        if len(row.cells) != width:
            has = f"this row has {plural(len(row.cells), 'square')}"
            return Malformed(page.line(row.start), f"{has}, where the others have {width}")
    if n != width:
        shape = f"{plural(n, 'row')} of {plural(width, 'square')}"
        return Malformed(line, f"the grid that starts here has {shape}")
    queens, guessed = cells.queen_symbols([row.cells for row in rows])
    squares = [(y, x) for y, row in enumerate(rows) for x, s in enumerate(row.cells) if s in queens]
    read_as = f"a grid with {listed(sorted(queens)[:3])} for a queen" if queens else "an empty grid"
    if {*rows[0].cells, *queens} <= {"0", "1"}:
        read_as = "a 0/1 matrix"
    doubt, size = None, len(squares)
    if guessed:
        taken_for = "a queen" if guessed & queens else "an empty square"
        named = listed(map(excerpt, sorted(guessed & queens or guessed)[:6]))
        doubt = f"{named} was taken for {taken_for}; writing only Q and . settles it"
    if "" in rows[0].cells and 3 < size < n != page.hints.n:
        # In a spreadsheet, the blank cells around a board look like its empty squares.
        (top, *_, bottom), (left, *_, right) = map(sorted, zip(*squares, strict=True))
        if bottom - top == right - left == size - 1 and page.hints.n == size:
            n, squares = size, [(row - top, col - left) for row, col in squares]
        elif bottom - top == right - left == size - 1:
            doubt = f"it may be a board of N = {size} with a blank margin; -n settles it"
    return from_squares(n, squares, read_as, line, doubt=doubt)
