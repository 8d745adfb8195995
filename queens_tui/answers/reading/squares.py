"""Boards that name each queen's square. A spelling is one pattern, and all are gathered alike."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from queens_tui.answers.reading.boards import from_chess_squares, from_list, from_pairs
from queens_tui.answers.reading.model import Flaw, Reading, excerpt
from queens_tui.answers.reading.page import TAKEN, Find, Page, Rank
from queens_tui.answers.reading.ranking import aside, ranked
from queens_tui.answers.reading.words import is_table_of_counts
from queens_tui.engine.board import Square
from queens_tui.engine.phrases import By

PAIRS, DICT, CHESS = "{} (row, column) pairs", "a {} dict", "algebraic squares"
_ROW, _COL = r"(?P<row>-?\d{1,18})", r"(?P<col>-?\d{1,18})"
_ROW_IS = r"""\b(?:row|rank|r|y)["']?[\s:=#]{0,4}"""
_COL_IS = r"""(?<![a-z])(?:col(?:umn)?|file|[cfx])["']?[\s:=#]{0,4}"""
_THEN = r"(?:[^\d\n\0]{0,30}?|,\s+\W?)"
_QUEEN_ON = re.compile(r"queens? .{0,12}(?:on|at) ", re.I)
_MOVES = re.compile(r"remov|backtrack|trying|undo|unsafe|attacks|threat", re.I)
_LINE_BETWEEN = re.compile(r"\n[ \t]*+([^\n]*)(?=\n)")


class Named(NamedTuple):
    """A square, and where the text names it."""

    start: int
    end: int
    square: Square


class Spelling:
    """`marked` spellings can be nothing but squares; others may be any two numbers."""

    def __init__(self, pattern: str, kind: str = PAIRS, *, marked: bool = False) -> None:
        self._pattern = re.compile(pattern, re.I | re.M)
        self._kind, self._marked = kind, marked
        self._in_words = _THEN in pattern

    def __call__(self, page: Page) -> Iterator[Find]:
        named = [Named(*match.span(), self._square(match)) for match in page.matches(self._pattern)]
        for group in _groups(page, named, own_brackets=self._in_words):
            for board in boards_among(page, group):
                if find := self._find(page, board):
                    yield find

    def _square(self, match: re.Match[str]) -> Square:
        row, col = match["row"] or match["row2"], (match["col"] or match["col2"]).lower()
        if self._kind is CHESS:
            return int(row), ord(col) - ord("a") + 1
        return int(row), -1 if col.isalpha() else int(col)

    def _find(self, page: Page, named: Sequence[Named]) -> Find | None:
        squares = [one.square for one in named]
        before, after = page.before(named[0].start), page.after(named[-1].end)
        listed = re.search(
            r"""[\[({][\s"']*$""", page.text[max(0, named[0].start - 20) : named[0].start]
        )
        gaps = [page.text[one.end : other.start] for one, other in pairwise(named)]
        wordy = any(map(str.isalpha, "".join([before, *gaps, after]).replace("and", "")))
        counts = self._kind is not CHESS and is_table_of_counts(squares)
        if not counts and not self._is_plausible(page, squares, gaps, bool(listed), wordy):
            return None
        find = board_of(page, named, self._kind)
        if counts and not (self._marked and fills(squares)):
            return aside(find, "it is a table of counts")
        if _MOVES.search("".join(gaps) or before + after):
            return aside(find, "these squares are a search's moves")
        if len(squares) < 3 - bool(listed) or (wordy and not listed and not fills(squares)):
            find.rank = Rank.FAINT
        elif not (self._marked or listed or self._kind is CHESS):
            find.rank = Rank.BARE if fills(squares) else Rank.FAINT
        return ranked(page, find)

    def _is_plausible(
        self, page: Page, squares: list[Square], gaps: list[str], listed: bool, wordy: bool
    ) -> bool:
        rows, cols = zip(*squares, strict=True)
        if self._kind is CHESS:
            # `Q1` and `x2` are questions and variables.
            few = wordy and len(squares) < 4 and not _QUEEN_ON.search(page.whole, 0, 10_000)
            return min(cols) <= max(8, page.hints.n or 0) and not few
        if self._marked and min(*rows, *cols) >= 1000:
            return False  # two digit strings
        if len(squares) == 1 and not listed and not self._in_words:
            list_of_two = max(squares[0]) <= 2 and page.hints.n in (None, 2)
            return self._marked and not wordy and not list_of_two
        room = max(8, 2 * len(squares), page.hints.n or 0)
        on_board = 4 * sum(max(square) > room for square in squares) <= len(squares)
        labelled = any(re.search(r"[^\W\d]{2}", gap.replace("and", "")) for gap in gaps)
        in_prose = labelled or (len(squares) < 3 and wordy and not listed)
        return self._marked or (on_board and 2 * len(set(rows)) > len(rows) and not in_prose)


def board_of(page: Page, named: Sequence[Named], kind: str) -> Find:
    start, squares = named[0].start, [one.square for one in named]
    line, stated = page.line(start), page.stated_size(start)
    # A dict is indexed like a list, and squares are read as they look.
    hints = page.hints if kind is DICT else page.hints._replace(by=By.ROWS)
    if kind is CHESS:
        result = from_chess_squares(squares, line, hints, stated)
    elif _has_two_bases(squares, kind) and (hints.n or stated) in (None, len(squares)):
        columns = [col for _, col in sorted(squares)]
        result = from_list(columns, "list of numbered queens", line, hints)
        if isinstance(result, Reading) and not (hints.n or stated):
            result = result.doubting(f"it may be a part of N = {len(squares) + 1}; -n settles it")
    else:
        read_as = f"{kind} of {hints.by}" if kind is DICT else kind
        result = from_pairs(squares, read_as, line, hints, stated)
    for one, other in pairwise(named):
        stray = _LINE_BETWEEN.search(page.text, one.end, other.start)
        if stray and any(map(str.isdecimal, stray[1])):
            problem = f"{excerpt(stray[1])} is not a row and a column"
            result = Flaw(page.line(stray.start(1)), problem)
    if isinstance(result, Reading):
        result = replace(result, by=hints.by)
    return Find(start, named[-1].end, result, Rank.EXPLICIT, len(squares))


def _has_two_bases(squares: list[Square], kind: str) -> bool:
    """Whether queens are numbered from 1 and columns from 0, or in a dict the reverse."""
    n, (rows, cols) = len(squares), map(sorted, zip(*squares, strict=True))
    from_0, from_1 = list(range(n)), list(range(1, n + 1))
    return n > 3 and (
        (rows, cols) == (from_1, from_0) or (kind is DICT and (rows, cols) == (from_0, from_1))
    )


def _groups(page: Page, named: list[Named], *, own_brackets: bool) -> Iterator[list[Named]]:
    """Cut where a list closes, or where words or another board stand between two squares."""
    first = 0
    for place, (one, other) in enumerate(pairwise(named), 1):
        gap = page.text[one.end : other.start]
        closed = len(re.findall(r"[\]}]|\)(?=[^(]*\()", gap)) > own_brackets
        lines = "".join(_LINE_BETWEEN.findall(gap))
        if closed or TAKEN in gap or re.search(r"[^\W\d]|[-=*]{3}", lines):
            yield named[first:place]
            first = place
    if named:
        yield named[first:]


def boards_among(page: Page, named: list[Named]) -> Iterator[list[Named]]:
    """Cut at blank lines, unless every line has one, and where a full board starts over."""
    lines = [list(line) for _, line in groupby(named, lambda one: page.line(one.start))]
    blank = [
        bool(re.search(r"\n\s*\n", page.text[one[-1].end : other[0].start]))
        for one, other in pairwise(lines)
    ]
    spaced = all(blank) and len(lines) == len(named)
    board, rows, left = list(lines[0]), {one.square[0] for one in lines[0]}, len(named)
    for line, after_blank in zip(lines[1:], blank, strict=True):
        new_rows = {one.square[0] for one in line}
        again = not rows.isdisjoint(new_rows) and left - len(board) > 2
        if (after_blank and not spaced) or (again and fills([one.square for one in board])):
            yield board
            board, rows, left = [], set(), left - len(board)
        board += line
        rows |= new_rows
    yield board


def fills(squares: Sequence[Square]) -> bool:
    """Whether these are about as many as the board that holds them has rows."""
    return len(squares) > 3 and max(map(max, squares)) <= len(squares)


_VARIABLE = r"(?:row|queens?|var|[a-z])[ _]?|\w{1,20}\["
_KEY = rf"""(?<![\w.:>-])(?<![>→] )["']?(?:{_VARIABLE})?(?P<row>\d{{1,18}})\]?["']?"""
_VALUE = r"""["']?(?:col(?:umn)? ?)?(?P<col>-?\d{1,9}|none|null)["']?"""
_NO_MORE = r"""(?![\w:]|\.\d| ?(?:->|→)|[ \t,;|/-]++\d++(?!["']? ?(?:[:=→]|->)))"""

named_in_words = Spelling(
    rf"{_ROW_IS}{_ROW}{_THEN}{_COL_IS}{_COL}"
    rf"|{_COL_IS}(?P<col2>-?\d{{1,18}}){_THEN}{_ROW_IS}(?P<row2>-?\d{{1,18}})",
    marked=True,
)
"""`row 0, column 2`, `"col": 2, "row": 0`, `R1C3`."""
named_in_chinese = Spelling(rf"第?{_ROW} ?行{_THEN}{_COL} ?列", marked=True)
numbered_queens = Spelling(
    rf"\bqueen #?{_ROW}{_THEN}\bcol(?:umn)?[\s:=#]{{0,4}}{_COL}", marked=True
)
tuples = Spelling(
    rf"""[(\[{{]\s*["']?{_ROW}["']?(?:\s*[,;-]\s*| +|\]\[)["']?{_COL}["']?\s*[)\]}}]""", marked=True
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
