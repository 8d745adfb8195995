"""The forms in which programs print thousands of boards, read before the slower notations."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise

from queens_tui.answers.model import Reading
from queens_tui.answers.notations.boards import from_pairs
from queens_tui.answers.notations.grids.cells import cells_of
from queens_tui.answers.notations.grids.layouts import with_axes
from queens_tui.answers.notations.lists import list_at
from queens_tui.answers.notations.page import Confidence, Find, Page
from queens_tui.answers.notations.squares import PAIRS

_LONG_TEXT = 50_000
_LIST = re.compile(r"[\[(](\d{1,3}+(?:, ?\d{1,3}+){3,}+)[\])]")
_PAIRS = re.compile(r"\[(?:\(\d{1,3}, \d{1,3}\)(?:, )?){4,}+\]")
_ROW = re.compile(
    r"""\[(?!["'][.Q]{2})[^\[\]\n\0]{7,500}+\]"""
    r"""|["'][.Q]{4,}+["']|^[^\[\n\0]{4,500}+$""",
    re.M,
)


def lists(page: Page) -> Iterator[Find]:
    """`[1, 3, 0, 2]`, with more different numbers than a row of a grid has."""
    for group in page.matches(_LIST):
        numbers = list(map(int, group[1].split(",")))
        if len(set(numbers)) > 3:
            yield list_at(page, group.span(), numbers, group[0][0], Confidence.CERTAIN)


def pairs(page: Page) -> Iterator[Find]:
    for group in page.matches(_PAIRS) if len(page.text) > _LONG_TEXT else ():
        numbers = list(map(int, re.findall(r"\d+", group[0])))
        squares = list(zip(numbers[::2], numbers[1::2], strict=True))
        board = from_pairs(squares, PAIRS, page.line(group.start()), page.hints, None)
        yield Find(*group.span(), board, size=len(squares))


def grids(page: Page) -> Iterator[Find]:
    """N rows with one queen each, and the same text between each row and the next."""
    text = page.text
    matches = _ROW.finditer(text) if len(text) > _LONG_TEXT else ()
    rows = [(*row.span(), *queen) for row in matches if (queen := _only_queen(row[0]))]
    for (n, read_as), group in groupby(rows, lambda row: row[3]):
        alike, first = list(group), 0
        gaps = [text[one[1] : other[0]] for one, other in pairwise(alike)]
        if len(gaps) < 10 * n or re.search(
            r"\w|\n.*[.\0]", usual := max(gaps[:n], key=gaps[:n].count)
        ):
            continue
        for end in (at for at, gap in enumerate([*gaps, None], 1) if gap != usual):
            for top in range(first, end, n) if (end - first) % n == 0 else ():
                board = alike[top : top + n]
                reading = Reading([row[2] for row in board], read_as, page.line(board[0][0]))
                find = Find(board[0][0], board[-1][1], reading, size=n, style="grid")
                yield from with_axes(page, [find])
            first = end


@lru_cache(maxsize=1024)
def _only_queen(row: str) -> tuple[int, tuple[int, str]] | None:
    """Her column; and the width of the row, with what the grid is read as."""
    cells = cells_of(row)
    for queen in ("Q", "♛", "♕", "X", "1", "True"):
        if cells.count(queen) == 1 and len(set(cells)) == 2 < len(cells) - 1:
            read_as = "a 0/1 matrix" if "0" in cells else f"a grid with {queen} for a queen"
            return cells.index(queen), (len(cells), read_as)
    return None
