"""Grids and matrices: where the rows of one are, in each way that it may be laid out."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain, groupby
from math import gcd, isqrt

from queens_tui.answers.model import Malformed, Reading
from queens_tui.answers.notations.boards import from_squares
from queens_tui.answers.notations.grids.blocks import Block, GridLine, find_blocks, usual_width
from queens_tui.answers.notations.grids.boards import read_block
from queens_tui.answers.notations.grids.cells import cells_of, is_axis, may_be_frame
from queens_tui.answers.notations.grids.symbols import is_crown
from queens_tui.answers.notations.lists import BRACKETED
from queens_tui.answers.notations.page import Confidence, Find, Page

_LINE = re.compile(r"^ *+[^\n\0]++$", re.M)
_INNER_LIST = re.compile(r"[\[({]\s*+((?:[^\[\](){}\0,\s]*+[,\s]++)++[^\[\](){}\0,\s]*+)[\])}]")
_AXIS_LABEL = re.compile(r"(?:(?:col|column|c) ?)?\d+|[^\s,;|\"']+", re.I)
_SPACED_ROW = re.compile(
    r"^(?P<left> *\d{1,2}[:|]?|\|)?(?P<marks> *+(?:[Qq♛♕👑*Xx#@●] *+)*+)\|?(?P<right>\d{1,2} *)?$",
    re.M,
)
_QUOTED = re.compile(r"""(?<=["'])[^"'\n,]{2,}(?=["'])""")
_APART_BY_MARKS = re.compile(r"[^\s;|][^;|]*")
_WORD = re.compile(r"""[^\s,;/|"']+""")
_AFTER_LABEL = re.compile(r"(?:^|(?<=[:=] ))[^\n\0:=]{11,10000}+$", re.M)
_cells = lru_cache(maxsize=1024)(cells_of)  # a file of grids repeats the same few rows


def on_lines(page: Page) -> Iterator[Find]:
    """A row to each line, perhaps with borders, axes and blank lines."""
    for rows in page.runs(_LINE, r"\s*"):
        lines = (_line(page, row, _cells(row[0])) for row in rows)
        for drawn, run in groupby(lines, lambda one: bool(one.cells) or may_be_frame(one.text)):
            for block in find_blocks(list(run)) if drawn else ():
                # A scrap with numbers in it is left to the other notations.
                scrap = any(map(str.isdecimal, block[0].text + block[-1].text))
                finds = _sure_grids(page, block) if scrap else list(read_block(block, page.hints))
                yield from with_axes(page, finds, usual_width(block))


def _line(page: Page, row: re.Match[str], cells: list[str] | None) -> GridLine:
    return GridLine(page.line(row.start()), row.start(), row[0], cells or [])


def _sure_grids(page: Page, block: Block) -> list[Find]:
    """None unless every line is a row of several squares."""
    if len(block) < 2 or any(len(line.cells) < 2 for line in block):
        return []
    return [find for find in read_block(block, page.hints) if find.confidence > Confidence.IF_ALONE]


def with_axes(page: Page, finds: list[Find], width: int) -> list[Find]:
    """Take the column labels above and below a grid too, which would pass for lists."""
    if finds:
        reach = 40 * width + 200
        above = page.text[max(0, finds[0].start - reach) : finds[0].start].split("\n")[-2::-1]
        below = page.text[finds[-1].end : finds[-1].end + reach].split("\n")[1:]
        finds[0].start -= _axis_extent(above, width)
        finds[-1].end += _axis_extent(below, width)
    return finds


def _axis_extent(lines: list[str], width: int) -> int:
    for count, line in enumerate(lines, 1):
        if not may_be_frame(line):
            labels = _AXIS_LABEL.findall(line)
            labels = list(labels[0]) if len(labels) == 1 else labels
            found = width <= len(labels) <= width + 1 and is_axis(labels[-width:])
            return sum(map(len, lines[:count])) + count if found else 0
    return 0


def in_nested_brackets(page: Page) -> Iterator[Find]:
    """`[[0, 1], [1, 0]]`, however it is broken into lines."""
    for run in page.runs(_INNER_LIST, r"[ \t,;]*+\n?[ \t]*+"):
        first = _cells(" ".join(run[0][1].split())) or []
        if len(first) > 2 or (first and run[0][0][0] != "("):  # `(0, 1)` is a square
            block = [_line(page, row, _cells(" ".join(row[1].split()))) for row in run]
            yield from _sure_grids(page, block)


def in_one_bracket(page: Page) -> Iterator[Find]:
    """`[".Q", "Q."]`, `[.Q, Q.]`, `[0 1; 1 0]`."""
    for group in page.matches(BRACKETED):
        if group[1] in ('"Q"', "'Q'") or (len(page.text) < 9 and group[1] == "Q"):
            yield from read_block([_line(page, group, ["Q"])], page.hints)
        elif not re.fullmatch(r"[-\d\s,]*|.*[=:].*", group[1]):
            for pattern in (_QUOTED, _APART_BY_MARKS, _WORD):
                rows = pattern.finditer(page.text, *group.span(1))
                block = [_line(page, row, _string_cells(row[0])) for row in rows]
                empty = len(block) > 1 and set(group[1]) == set('"., ')  # as we write it
                finds = list(read_block(block, page.hints)) if empty else _sure_grids(page, block)
                if finds:
                    yield from finds
                    break


def _string_cells(row: str) -> list[str] | None:
    return list(row.replace(" ", ".")) if set(row) == {" ", "Q"} else _cells(row.strip("\n"))


def on_one_line(page: Page) -> Iterator[Find]:
    """`.Q../...Q/Q.../..Q.`; with nothing between the rows, only a queen in each tells them."""
    for line in page.matches(_AFTER_LABEL):
        words = _WORD.findall(line[0].replace("\\n", " "))
        squares = "".join(words)
        n = isqrt(len(squares))
        if n > 2 and n * n == len(squares) and len(set(squares)) == 2:
            rows = [squares[at : at + n] for at in range(0, n * n, n)]
            if rows == words or (n > 3 and all(row.upper().count("Q") == 1 for row in rows)):
                yield from _sure_grids(page, [_line(page, line, list(row)) for row in rows])


def with_spaces(page: Page) -> Iterator[Find]:
    """Where empty squares are not drawn at all, a queen's column is how far along it stands."""
    for run in page.runs(_SPACED_ROW):
        numbered = any(row["left"] and row["marks"].strip() for row in run)
        for drawn, group in groupby(run, partial(_is_spaced_row, numbered=numbered)):
            rows = list(group)
            if drawn and len(rows) > 2 and (result := _spaced_board(page, rows)):
                find = Find(rows[0].start(), rows[-1].end(), result, size=len(rows), style="grid")
                yield from with_axes(page, [find], len(rows))


def _is_spaced_row(row: re.Match[str], *, numbered: bool) -> bool:
    """An empty row shows by its label, its frame or its spaces."""
    return bool(row["marks"].strip() or (row["left"] and numbered) or row[0].startswith("    "))


def _spaced_board(page: Page, rows: list[re.Match[str]]) -> Reading | Malformed | None:
    n, line = len(rows), page.line(rows[0].start())
    marks = "".join(row["marks"] for row in rows).replace(" ", "")
    offsets = [[at for at, mark in enumerate(row[0]) if mark in marks] for row in rows]
    used = set(chain(*offsets))
    if len(set(marks)) != 1 or not n - 1 <= len(marks) <= n + 2:
        return None
    bullets = not is_crown(marks[0]) and (n < 4 or len(used) < n - 1)
    if bullets or (len(used) == 1 and rows[0]["right"]):  # or questions Q1, Q2 and Q3
        return None
    top = rows[0].start()
    axis = list(re.finditer(r"\w", page.text[max(0, top - 400) : top].rstrip().split("\n")[-1]))
    places = [label.start() for label in axis]
    if len(places) != n or not used <= set(places) or not is_axis([label[0] for label in axis]):
        pitch = gcd(*(offset - min(used) for offset in used)) or 1
        places = list(range(min(used), min(used) + n * pitch, pitch))
    if not used <= set(places):
        return Malformed(line, f"the queens that start here are spread over more than {n} columns")
    squares = [(row, places.index(at)) for row, found in enumerate(offsets) for at in found]
    spans = {places[0], places[-1]} <= used or len(axis) == n
    doubt = None if spans else "its edges do not show; a dot for each empty square settles it"
    return from_squares(n, squares, "a grid with spaces for empty squares", line, doubt=doubt)
