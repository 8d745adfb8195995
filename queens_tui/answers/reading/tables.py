"""Tables whose header says where the board is, or that there is none."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from queens_tui.answers.reading.boards import from_list
from queens_tui.answers.reading.cells import is_axis, is_number
from queens_tui.answers.reading.model import Flaw, Reading, excerpt
from queens_tui.answers.reading.page import Find, Page, Rank
from queens_tui.answers.reading.ranking import aside
from queens_tui.answers.reading.squares import PAIRS, Named, board_of, boards_among, fills
from queens_tui.answers.reading.words import Called, called, counts_answers

_ROW_NAMES = ("row", "rows", "r", "y", "rank", "行")
_COLUMN_NAMES = ("col", "cols", "column", "columns", "c", "x", "file", "列")
_NUMBERED_NAME = re.compile(r"(\D{0,12}?)[ _\[]?(\d{1,9})\]?")
_HEADER = re.compile(r"^(?![ \t]*+\d)[^\n\0]{3,20000}+$(?=\n(?:[^\w\0\n]*+\n)?[^\n\d]*+\d)", re.M)
_NEXT_LINE = re.compile(r"\n([^\n\0]+)$", re.M)
_NEXT_FILLED_LINE = re.compile(r"\n+([^\n\0]+)$", re.M)
_PANDAS_HEADER = re.compile(r"0(?:[,;\t]\d+){3,}(?=\n\d)")
_TOTALS = ("total", "sum", "mean", "average")

Row = tuple[re.Match[str], list[str]]


def headed_tables(page: Page) -> Iterator[Find]:
    """Under `row,col` a line is a square, and under `q0,q1,...` it is a board."""
    end = 0
    for header in page.matches(_HEADER):
        delimiter = next((mark for mark in "\t;,|" if mark in header[0]), " ")
        names = _fields(header[0], delimiter)
        wanted = square_columns(names) or numbered_columns(names)
        if header.start() < end or not (wanted or _heads_statistics(names)):
            continue
        body = partial(_body, page, header.end(), delimiter, len(names), wanted)
        whole = _one_board(page, body(_NEXT_FILLED_LINE)) if len(wanted) == 2 else []
        if finds := whole or list(_read_table(page, list(body(_NEXT_LINE)), wanted)):
            finds[0].start, end = header.start(), finds[-1].end
            yield from finds


def _body(
    page: Page,
    position: int,
    delimiter: str,
    width: int,
    wanted: list[int],
    next_line: re.Pattern[str],
) -> Iterator[Row]:
    """Each line of the table with its wanted fields, leaving out rules and totals."""
    while line := next_line.match(page.text, position):
        position, fields = line.end(), _fields(line[1], delimiter)
        if len(fields) == width + 1 and delimiter == " ":
            del fields[0]  # pandas prints an index that has no name
        if not line[1].strip("-:|+=,;\t ") or fields[0].lower() in _TOTALS:
            continue
        if len(fields) != width:
            return
        values = [fields[at].removesuffix(".0") or "-1" for at in wanted or range(width)]
        if 2 * sum(is_number(value.replace(".", "")) for value in values) < len(values):
            return
        yield line, values


def _one_board(page: Page, rows: Iterator[Row]) -> list[Find]:
    """Squares that fill a board with one in each row belong together, even across blank lines."""
    named = []
    for line, (row, col) in rows:
        if not (is_number(row) and is_number(col)):
            return []
        named.append(Named(*line.span(1), (int(row), int(col))))
    squares = [one.square for one in named]
    whole = fills(squares) and len(dict(squares)) == len(squares)
    return [board_of(page, named, PAIRS)] if whole else []


def _read_table(page: Page, rows: list[Row], wanted: list[int]) -> Iterator[Find]:
    if rows and not wanted:
        start, end = rows[0][0].start(1), rows[-1][0].end()
        find = Find(start, end, Flaw(page.line(start), ""), Rank.ASIDE)
        yield aside(find, "it is a table of statistics")
        return
    named = []
    for line, values in rows:
        number = page.line(line.start(1))
        if strays := [value for value in values if not is_number(value)]:
            flaw = Flaw(number, f"{excerpt(strays[0])} is not a row or column number")
            yield Find(*line.span(1), flaw, Rank.EXPLICIT)
        elif len(wanted) == 2:
            named.append(Named(*line.span(1), (int(values[0]), int(values[1]))))
        else:
            board = from_list(list(map(int, values)), "list", number, page.hints)
            yield Find(*line.span(1), board, Rank.EXPLICIT)
    for squares in boards_among(page, named) if named else ():
        yield board_of(page, squares, PAIRS)


def pandas_header(page: Page) -> Iterator[Find]:
    """pandas heads unnamed columns `0,1,2,3`, which would read as a board of its own."""
    header = _PANDAS_HEADER.match(page.text)
    line = header and _NEXT_LINE.match(page.text, header.end())
    if header and line and page.source.lower().endswith((".csv", ".tsv", ".xlsx")):
        labels, fields = (re.split(r"[,;\t]", text) for text in (header[0], line[1]))
        if is_axis(labels) and len(fields) == len(labels) and all(map(is_number, fields)):
            board = from_list(list(map(int, fields)), "list", 2, page.hints)
            if isinstance(board, Reading):
                doubt = "line 1 was taken for a header; if it is a board, put a title above it"
                board = board.doubting(doubt)
            yield Find(0, line.end(), board, Rank.BARE, len(fields))


def _fields(text: str, delimiter: str) -> list[str]:
    parts = text.split() if delimiter == " " else text.split(delimiter)
    return [part.strip(' "') for part in parts] or [""]


def _heads_statistics(names: list[str]) -> bool:
    """`n, solutions, seconds`."""
    kinds = [Called.STATISTIC if counts_answers(name) else called(name) for name in names]
    statistics = kinds.count(Called.STATISTIC) + ("n" in map(str.lower, names))
    plain = not any(map(str.isdecimal, "".join(names)))
    return plain and statistics > 1 and Called.ANSWER not in kinds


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
