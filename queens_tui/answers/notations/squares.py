"""Boards that name each queen's square. A spelling is one pattern, and all are gathered alike."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from queens_tui.answers.model import Malformed, Reading, excerpt
from queens_tui.answers.notations.boards import from_chess_squares, from_list, from_pairs
from queens_tui.answers.notations.labels import is_table_of_counts
from queens_tui.answers.notations.page import TAKEN, Confidence, Find, Page, has_words
from queens_tui.engine.board import Square
from queens_tui.engine.phrases import By

PAIRS, DICT, CHESS = "{} (row, column) pairs", "a {} dict", "algebraic squares"
_ROW, _COL = r"(?P<row>-?\d{1,18})", r"(?P<col>-?\d{1,18})"
_ROW_IS = r"""\b(?:row|rank|r|y)["']?[\s:=#]{0,4}"""
_COL_IS = r"""(?<![a-z])(?:col(?:umn)?|file|[cfx])["']?[\s:=#]{0,4}"""
_THEN = r"(?:[^\d\n\0]{0,30}?|,\s+\W?)"
_LINE_BETWEEN = re.compile(r"\n[ \t]*+([^\n]*)(?=\n)")


class WrittenSquare(NamedTuple):
    start: int
    end: int
    square: Square


class Spelling:
    """An `unmistakable` spelling can be nothing but squares; others may be any two numbers."""

    def __init__(self, pattern: str, kind: str = PAIRS, *, unmistakable: bool = False) -> None:
        self._pattern = re.compile(pattern, re.I | re.M)
        self._kind, self._unmistakable = kind, unmistakable
        self._in_words = _THEN in pattern

    def __call__(self, page: Page) -> Iterator[Find]:
        written = [WrittenSquare(*m.span(), self._square(m)) for m in page.matches(self._pattern)]
        for group in _groups(page, written, own_brackets=self._in_words):
            boards = list(boards_among(page, group))
            if _is_log(page, group, boards):
                find = board_of(page, group, self._kind)
                yield find.lower(Confidence.NEVER, "these squares are the moves of a search")
            else:
                yield from filter(None, (self._find(page, board) for board in boards))

    def _square(self, match: re.Match[str]) -> Square:
        row, col = match["row"] or match["row2"], (match["col"] or match["col2"]).lower()
        if self._kind is CHESS:
            return int(row), ord(col) - ord("a") + 1
        return int(row), -1 if col.isalpha() else int(col)

    def _find(self, page: Page, written: Sequence[WrittenSquare]) -> Find | None:
        squares, start = [one.square for one in written], written[0].start
        listed = page.text[max(0, start - 20) : start].rstrip(" \n\t\"'").endswith(("[", "(", "{"))
        gaps = "".join(_gaps(page, written)).replace("and", "")
        wordy = has_words(page.before(start) + gaps + page.after(written[-1].end))
        full = fills(squares) or len(squares) == page.hints.n
        if self._kind is not CHESS and is_table_of_counts(squares):
            if not (self._unmistakable and full):
                find = board_of(page, written, self._kind)
                return find.lower(Confidence.NEVER, "it is a table of counts")
        elif not self._is_plausible(page, squares, listed, wordy and not listed, gaps):
            return None
        find = board_of(page, written, self._kind)
        if len(squares) < 3 - listed or (wordy and not listed and not full):
            return find.lower(Confidence.IF_ALONE)
        if not (self._unmistakable or listed or self._kind is CHESS):
            return find.lower(Confidence.LIKELY if full else Confidence.IF_ALONE)
        return find

    def _is_plausible(
        self, page: Page, squares: list[Square], listed: bool, in_prose: bool, gaps: str
    ) -> bool:
        rows, cols = zip(*squares, strict=True)
        if self._kind is CHESS:  # `Q1` and `x2` are questions and variables
            return min(cols) <= max(8, page.hints.n or 0) and not (in_prose and len(squares) < 2)
        if min(*rows, *cols) >= 1000 and len(squares) < 3:
            return False  # two digit strings
        if len(squares) == 1 and not listed and not self._in_words and page.hints.n != 1:
            list_of_two = max(squares[0]) <= 2 and page.hints.n in (None, 2)
            return self._unmistakable and not in_prose and not list_of_two
        room = max(8, 2 * len(squares), page.hints.n or 0)
        on_board = 4 * sum(max(square) > room for square in squares) <= len(squares)
        among_words = has_words(gaps) or (len(squares) < 3 and in_prose)
        return self._unmistakable or (on_board and 2 * len({*rows}) > len(rows) and not among_words)


def _gaps(page: Page, written: Sequence[WrittenSquare]) -> list[str]:
    return [page.text[one.end : other.start] for one, other in pairwise(written)]


def _is_log(page: Page, group: list[WrittenSquare], boards: list[list[WrittenSquare]]) -> bool:
    """Squares among words that keep coming back to a row, as in `Placing (1, 2)`."""
    if all(len({one.square[0] for one in board}) == len(board) for board in boards):
        return False
    words = {" ".join(re.findall(r"[^\W\d]{3,}", gap)) for gap in _gaps(page, group)} - {"", "and"}
    too_many = len(group) > max(max(one.square) for one in group) + 1
    return len(words) > 1 or (bool(words) and too_many)


def board_of(page: Page, written: Sequence[WrittenSquare], kind: str) -> Find:
    start, squares = written[0].start, [one.square for one in written]
    line, stated = page.line(start), page.stated_size(start)
    # A dict is indexed like a list, and squares are read as they look.
    hints = page.hints if kind is DICT else page.hints._replace(by=By.ROWS)
    if kind is CHESS:
        board = from_chess_squares(squares, line, hints, stated)
    elif _has_two_bases(squares, kind) and (hints.n or stated) in (None, len(squares)):
        columns = [col for _, col in sorted(squares)]
        board = from_list(columns, "list of numbered queens", line, hints)
        if isinstance(board, Reading) and not (hints.n or stated):
            board = board.with_doubt(f"it may be a part of N = {len(squares) + 1}; -n settles it")
    else:
        read_as = f"{kind} of {hints.by}" if kind is DICT else kind
        board = from_pairs(squares, read_as, line, hints, stated)
    for one, other in pairwise(written):
        stray = _LINE_BETWEEN.search(page.text, one.end, other.start)
        if stray and any(map(str.isdecimal, stray[1])):
            problem = f"{excerpt(stray[1])} is not a row and a column"
            board = Malformed(page.line(stray.start(1)), problem)
    board = replace(board, by=hints.by) if isinstance(board, Reading) else board
    return Find(start, written[-1].end, board, size=len(squares))


def _has_two_bases(squares: list[Square], kind: str) -> bool:
    """Whether queens are numbered from 1 and columns from 0, or in a dict the reverse."""
    n, (rows, cols) = len(squares), map(sorted, zip(*squares, strict=True))
    from_0, from_1 = list(range(n)), list(range(1, n + 1))
    return n > 3 and (
        (rows, cols) == (from_1, from_0) or (kind is DICT and (rows, cols) == (from_0, from_1))
    )


def _groups(
    page: Page, written: list[WrittenSquare], *, own_brackets: bool
) -> Iterator[list[WrittenSquare]]:
    """Cut where a list closes, or where a line of words or a board stands between two squares."""
    first = 0
    for place, gap in enumerate(_gaps(page, written), 1):
        if gap in (", ", " ", "\n"):
            continue
        closed = len(re.findall(r"[\]}]|\)(?=[^(]*\()", gap)) > own_brackets
        lines = "".join(_LINE_BETWEEN.findall(gap))
        if closed or TAKEN in gap or re.search(r"[^\W\d]|[-=*]{3}", lines):
            yield written[first:place]
            first = place
    if written:
        yield written[first:]


def boards_among(page: Page, written: list[WrittenSquare]) -> Iterator[list[WrittenSquare]]:
    """Cut at blank lines, unless every square has one, and where a full board starts over."""
    blank = [not all(_LINE_BETWEEN.findall(gap)) for gap in _gaps(page, written)]
    double_spaced, first, rows = all(blank), 0, {written[0].square[0]}
    high = max(written[0].square)
    for place, (one, after_blank) in enumerate(zip(written[1:], blank, strict=True), 1):
        count, left = place - first, len(written) - place
        full = count == page.hints.n or high <= count > 3
        if (after_blank and not double_spaced) or (one.square[0] in rows and full and left > 2):
            yield written[first:place]
            first, rows, high = place, set(), 0
        rows.add(one.square[0])
        high = max(high, *one.square)
    yield written[first:]


def fills(squares: Sequence[Square]) -> bool:
    """Whether these are about as many as the board that holds them has rows."""
    return len(squares) > 3 and max(map(max, squares)) <= len(squares)


_VARIABLE = r"(?:row|queens?|var|[a-z])[ _]?|\w{1,20}\["
_KEY = rf"""(?<![\w.:>-])(?<![>→] )["']?(?:{_VARIABLE})?(?P<row>\d{{1,18}})\]?["']?"""
_VALUE = r"""["']?(?:col(?:umn)? ?)?(?P<col>-?\d{1,9}|none|null)["']?"""
_NO_MORE = r"""(?![\w:]|\.\d| ?(?:->|→)|[ \t,;|/-]++\d++(?!["']? ?(?:[:=→]|->)))"""

IN_WORDS = [
    Spelling(pattern, unmistakable=True)
    for pattern in (
        rf"{_ROW_IS}{_ROW}{_THEN}{_COL_IS}{_COL}"
        rf"|{_COL_IS}(?P<col2>-?\d{{1,18}}){_THEN}{_ROW_IS}(?P<row2>-?\d{{1,18}})",
        rf"第?{_ROW} ?行{_THEN}{_COL} ?列",
        rf"\bqueen #?{_ROW}{_THEN}\bcol(?:umn)?[\s:=#]{{0,4}}{_COL}",
    )
]
"""`row 0, column 2`, `"col": 2, "row": 0`, `R1C3`, `Queen 1 is in column 3`."""
tuples = Spelling(
    rf"""[(\[{{]\s*["']?{_ROW}["']?(?:\s*[,;-]\s*| +|\]\[)["']?{_COL}["']?\s*[)\]}}]""",
    unmistakable=True,
)
"""`(0, 2)`, `{1-3}`, `[0][2]`."""
keyed = Spelling(rf"{_KEY}[ \t]*(?:[-=]>|[:=→])[ \t]*{_VALUE}{_NO_MORE}", DICT)
"""`0: 2`, `x0 = 2`, `q[0] -> 2`."""
indexed = Spelling(rf"\b[a-z]{{1,6}}_?{_ROW}\[{_COL}\]", DICT)
"""`Q_0[2]`."""
dashed = Spelling(r"(?<![\w./-])(?P<row>\d{1,9})[-/](?P<col>\d{1,9})(?![\w/-]|\.\d)")
"""`0-2`, `1/3`."""
with_commas = Spelling(
    r"(?:^|(?<=[;|:])|(?<=[^,\s][ \t]))[ \t]*+"
    r"(?P<row>\d{1,9})(?:,|, (?=\d+(?:;|$)))(?P<col>\d{1,9})(?![\w,]|\.\d)"
)
"""`0,2 1,0`."""
two_a_line = Spelling(rf"^[ \t]*{_ROW}(?:\.0)?(?: *[,;\t|] *| +){_COL}(?:\.0)?[ \t,;]*$")
algebraic = Spelling(
    r"(?:(?<![\w.])[Q♛♕]?|(?<=[a-h][1-8]))(?P<col>[a-z])(?P<row>\d{1,2})"
    r"(?=(?:[a-h][1-8])*(?!\w|\.\d))",
    CHESS,
)
"""`a2`, `Qb4`."""
