"""Tables whose header says where the board is."""

import re
from collections.abc import Iterator
from itertools import groupby

from queens_tui.answers.model import Malformed, excerpt
from queens_tui.answers.notations.grids.cells import is_axis, is_number
from queens_tui.answers.notations.lists import list_at
from queens_tui.answers.notations.page import Confidence, Find, Page
from queens_tui.answers.notations.squares import PAIRS, WrittenSquare, board_of, boards_among, fills

_ROW_NAMES = ("row", "rows", "r", "y", "rank", "行")
_COLUMN_NAMES = ("col", "cols", "column", "columns", "c", "x", "file", "列")
_NUMBERED_NAME = re.compile(r"(.{0,200}?)(\d{1,9})\D{0,60}", re.S)
_HEADER = re.compile(r"^(?![ \t]*+\d)[^\n\0]{3,20000}+$(?=\n(?:[^\w\0\n]*+\n)?[^\n\d]*+\d)", re.M)
_NEXT_LINE = re.compile(r"(\n+)([^\n\0]+)$", re.M)


def headed_tables(page: Page) -> Iterator[Find]:
    """Under `row,col` a line is a square, and under `q0,q1,...` it is a board."""
    end = 0
    for header in page.matches(_HEADER):
        delimiter = next((mark for mark in "\t;,|" if mark in header[0]), None)
        names = _fields(header[0], delimiter)
        if header.start() >= end and (wanted := square_columns(names) or numbered_columns(names)):
            finds = list(_table(page, header.end(), delimiter, len(names), wanted))
            if finds:
                min(finds, key=lambda find: find.start).start = header.start()
                end = max(find.end for find in finds)
                yield from finds


def _table(
    page: Page, position: int, delimiter: str | None, width: int, wanted: list[int]
) -> Iterator[Find]:
    squares: list[WrittenSquare] = []
    while line := _NEXT_LINE.match(page.text, position):
        position, fields = line.end(), _fields(line[2], delimiter)
        if not line[2].strip("-:|+=,;\t "):
            continue
        if len(fields) == width + 1 and not delimiter:
            del fields[0]  # pandas prints an index that has no name
        # A blank line ends the table, unless a board is half done.
        unfinished = squares and not fills([one.square for one in squares])
        if len(fields) != width or (len(line[1]) > 1 and not unfinished):
            break
        values = [fields[at].removesuffix(".0") or "-1" for at in wanted]
        strays = [value for value in values if not is_number(value)]
        if 2 * len(strays) > len(values):
            break
        if len(wanted) == 2 and not fields[wanted[0]]:
            strays.append("")  # only the column may be left out, for a row with no queen
        if strays:
            problem = f"{excerpt(strays[0])} is not a row or column number"
            yield Find(*line.span(2), Malformed(page.line(line.start(2)), problem))
        elif len(wanted) == 2:
            squares.append(WrittenSquare(*line.span(2), (int(values[0]), int(values[1]))))
        else:
            yield list_at(page, line.span(2), list(map(int, values)), "", Confidence.CERTAIN)
    one_board = len({one.square[0] for one in squares}) == len(squares)
    for board in filter(None, [squares] if one_board else boards_among(page, squares)):
        yield board_of(page, board, PAIRS)


def _fields(text: str, delimiter: str | None) -> list[str]:
    return [part.strip(' "') for part in text.split(delimiter)] or [""]


def square_columns(names: list[str]) -> list[int]:
    lowered = [name.lower() for name in names]
    row = next((at for at, name in enumerate(lowered) if name in _ROW_NAMES), None)
    col = next((at for at, name in enumerate(lowered) if name in _COLUMN_NAMES), None)
    return [] if row is None or col is None else [row, col]


def numbered_columns(names: list[str]) -> list[int]:
    """The columns headed `q0`, `q1` and so on, in the order of their numbers."""
    numbered = [(at, _NUMBERED_NAME.fullmatch(name)) for at, name in enumerate(names)]
    for stem, family in groupby(numbered, lambda item: item[1] and item[1][1]):
        members = sorted((int(found[2]), at) for at, found in family if found)
        named = stem or names[0].lower().rstrip(":") in ("", *_ROW_NAMES, "name", "student", "id")
        counts_up = len(members) > 2 and members[0][0] < 2
        if counts_up and named and is_axis([str(number) for number, _ in members]):
            return [at for _, at in members]
    return []
