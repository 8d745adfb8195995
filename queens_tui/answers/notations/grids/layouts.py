"""Grids and matrices: where the rows of one are, in each way that it may be laid out."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain, groupby
from math import gcd, isqrt

from queens_tui.answers.model import Malformed, Reading
from queens_tui.answers.notations.boards import from_squares
from queens_tui.answers.notations.grids.boards import GridLine, blocks_in, read_grids
from queens_tui.answers.notations.grids.cells import CROWN, FRAME, cells_of, is_axis
from queens_tui.answers.notations.lists import BRACKETED
from queens_tui.answers.notations.page import Confidence, Find, Page

_LINE = re.compile(r"^ *+[^\n\0]++$", re.M)
_INNER_LIST = re.compile(r"[\[({]\s*+((?:[^\[\](){}\0,\s]*+[,\s]++)++[^\[\](){}\0,\s]*+)[\])}]")
_AXIS_LABEL = re.compile(r"(?:(?:col|column|c) ?)?\d+|[^\s,;|\"']+", re.I)
_SPACED_ROW = re.compile(
    r"^(?P<left> *\d{1,2}[:|]?|\|)?(?P<marks> *+(?:[Qq♛♕👑*Xx#@●] *+)*+)\|?(?P<right>\d{1,2} *)?$",
    re.M,
)
_ROWS_IN_A_BRACKET = r"""(?<=["'])[^"'\n,]{2,}(?=["'])""", r"[^\s;|][^;|]*", r"""[^\s,;/|"']+"""
"""In quotes, between marks, or one word each."""
_AFTER_LABEL = re.compile(r"(?:^|(?<=[:=] ))[^\n\0:=]{11,10000}+$", re.M)


def on_lines(page: Page) -> Iterator[Find]:
    """A row to each line, perhaps with borders, axes and blank lines."""
    for paragraph in _paragraphs(page):
        for rows in blocks_in(page, paragraph):
            # A scrap with numbers in it is left to the other notations.
            scrap = re.search(r"\d", page.text[rows[0].start : rows[0].end] + rows[-1].cells[-1])
            yield from with_axes(page, _sure(page, rows) if scrap else [*read_grids(page, rows)])


def _paragraphs(page: Page) -> Iterator[list[GridLine]]:
    """Words end one. So does a blank line, unless the grid above it has room for what is below."""
    for run in page.runs(_LINE, r"\s*"):
        for drawn, rows in groupby(
            run, lambda row: bool(cells_of(row[0]) or FRAME.fullmatch(row[0]))
        ):
            parts: list[list[GridLine]] = []
            end = -2
            for row in rows if drawn else ():
                parts += [[]] if row.start() > end + 1 else []
                parts[-1] += [GridLine(*row.span(), cells_of(row[0]))] if cells_of(row[0]) else []
                end = row.end()
            yield from _rejoined(filter(None, parts))


def _rejoined(parts: Iterable[list[GridLine]]) -> Iterator[list[GridLine]]:
    joined: list[GridLine] = []
    for part in parts:
        rows = [line for line in part if len(set(line.cells)) > 1] or part
        width = len(rows[0].cells)
        fits = len(joined) + len(part) <= width or (len(rows) < 3 and len(part) < 4 <= width)
        same_width = any(len(line.cells) == width for line in joined[-3:])
        if joined and not (fits and same_width and min(len(joined), len(rows)) < 4):
            yield joined
            joined = []
        joined += part
    if joined:
        yield joined


def _sure(page: Page, rows: list[GridLine]) -> list[Find]:
    """None unless every line is a row of several squares."""
    if len(rows) < 2 or any(len(row.cells) < 2 for row in rows):
        return []
    return [find for find in read_grids(page, rows) if find.confidence is Confidence.CERTAIN]


def with_axes(page: Page, finds: list[Find]) -> list[Find]:
    """Take the column labels above and below a grid too, which would pass for lists."""
    if finds:
        start, end, n = finds[0].start, finds[-1].end, finds[0].size
        above = page.text[max(0, start - 40 * n - 200) : start].split("\n")[-2::-1]
        finds[0].start -= _axis_extent(above, n)
        finds[-1].end += _axis_extent(page.text[end : end + 40 * n + 200].split("\n")[1:], n)
    return finds


def _axis_extent(lines: list[str], n: int) -> int:
    for count, line in enumerate(lines, 1):
        if not FRAME.fullmatch(line):
            return sum(map(len, lines[:count])) + count if _labels_columns(line, n) else 0
    return 0


@lru_cache(maxsize=1024)
def _labels_columns(line: str, n: int) -> bool:
    labels = _AXIS_LABEL.findall(line)
    labels = list(labels[0]) if len(labels) == 1 else labels
    return abs(len(labels) - n) < 2 and is_axis(labels[-n:])


def in_nested_brackets(page: Page) -> Iterator[Find]:
    """`[[0, 1], [1, 0]]`, however it is broken into lines."""
    for run in page.runs(_INNER_LIST, r"[ \t,;]*+\n?[ \t]*+"):
        rows = [GridLine(*row.span(), cells_of(" ".join(row[1].split()))) for row in run]
        if len(rows[0].cells) > 2 or run[0][0][0] != "(":  # `(0, 1)` is a square
            yield from _sure(page, rows)


def in_one_bracket(page: Page) -> Iterator[Find]:
    """`[".Q", "Q."]`, `[.Q, Q.]`, `[0 1; 1 0]`."""
    for group in page.matches(BRACKETED):
        if group[1] in ('"Q"', "'Q'") or (len(page.text) < 9 and group[1] == "Q"):
            yield from read_grids(page, [GridLine(*group.span(), ("Q",))])
        elif not re.fullmatch(r"[-\d\s,]*|.*[=:].*", group[1]):
            for pattern in _ROWS_IN_A_BRACKET:
                found = re.compile(pattern).finditer(page.text, *group.span(1))
                rows = [GridLine(*row.span(), _string_cells(row[0])) for row in found]
                empty = len(rows) > 1 and set(group[1]) == set('"., ')  # as we write it
                if finds := list(read_grids(page, rows)) if empty else _sure(page, rows):
                    yield from finds
                    break


def _string_cells(row: str) -> tuple[str, ...]:
    return cells_of(row.replace(" ", ".") if set(row) == {" ", "Q"} else row.strip("\n"))


def on_one_line(page: Page) -> Iterator[Find]:
    """`.Q../...Q/Q.../..Q.`; with nothing between the rows, only a queen in each tells them."""
    for line in page.matches(_AFTER_LABEL):
        words = re.findall(_ROWS_IN_A_BRACKET[-1], line[0].replace("\\n", " "))
        squares = "".join(words)
        n = isqrt(len(squares))
        if n > 2 and n * n == len(squares) and len(set(squares)) == 2:
            rows = [squares[at : at + n] for at in range(0, n * n, n)]
            if rows == words or (n > 3 and all(row.upper().count("Q") == 1 for row in rows)):
                yield from _sure(page, [GridLine(*line.span(), tuple(row)) for row in rows])


def with_spaces(page: Page) -> Iterator[Find]:
    """Where empty squares are not drawn at all, a queen's column is how far along it stands."""
    for run in page.runs(_SPACED_ROW):
        numbered = any(row["left"] and row["marks"].strip() for row in run)
        for drawn, group in groupby(run, partial(_is_spaced_row, numbered=numbered)):
            rows = list(group)
            if drawn and len(rows) > 2 and (result := _spaced_board(page, rows)):
                find = Find(rows[0].start(), rows[-1].end(), result, size=len(rows), style="grid")
                yield from with_axes(page, [find])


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
    bullets = not CROWN.fullmatch(marks[0]) and (n < 4 or len(used) < n - 1)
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
