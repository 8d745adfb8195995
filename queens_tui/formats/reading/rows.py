"""Cutting text into rows: its lines, and what its innermost brackets hold.

`[[0, 1], [1, 0]]` and two lines of two numbers give the same rows, so that no reader has to know
about brackets. Nothing is evaluated, and nothing recurses.
"""

import re
from collections.abc import Iterator
from math import isqrt

from msgspec import Struct

from queens_tui.errors import QueensError
from queens_tui.formats.reading.model import MAX_NESTING, MAX_ROWS


class Row(Struct, frozen=True, gc=False):
    line: int
    text: str
    bracket: str = ""
    """The bracket that opened the row, if one did."""
    label: str = ""
    """What stands before that bracket on its line."""
    parent: int = 0
    """Rows inside the same outer bracket have the same parent; 0 is none."""
    after_gap: bool = False


_GROUP = re.compile(r"([\[({])([^\[\](){}]*+)[\])}]")
_BRACKET = re.compile(r"[\[\](){}]")
_LINE = re.compile(r"[^\n]+")
_ONLY_NUMBERS = re.compile(r"[-\d\s,]*+")
_QUOTED = re.compile(r""""([^"\n]*)"|'([^'\n]*)'""")
_ITEM = re.compile(r"[^\s,;|]+")
_WORD = re.compile(r"\b(?!(?:none|null|nil|true|false|row|col|column)\b)[^\W\d_]{3,}", re.I)
_ATOM = re.compile(
    r"(?:[a-z]+=|\d+[/-])?-?\d+(?:\.0*)?|[a-z]{1,2}\d+|.?|none|null|true|false", re.I
)
_END_OF_LINE = re.compile(r"[ \t\]),;.]{0,200}(?:\n|\Z)")
_NUMBERS_IN_A_ROW = re.compile(r"\d[ ,]+\d+[ ,]+\d+[ ,]+\d|Q\d*/")
_DIGIT_STRINGS = re.compile(r"\s*+\d{4,10}(?:[\s,]++\d{4,10})++\s*")
_LISTS_APART_BY_SPACES = re.compile(r"(?:\d{1,2}(?:,\d{1,2}){3,}+(?: ++|$)){2,}+")
_LISTS_APART_BY_MARKS = re.compile(r"(?: *+\d++(?:(?:, ?| )\d++){3,}+ *+(?:[;|/]|$)){2,}+")
_TOO_MANY = f"it has more than {MAX_ROWS:,} lines and lists"
_PUNCTUATION = " \t[](){},;"


def split_rows(text: str) -> list[Row]:
    lines = 1 + text.count("\n") - 2 * text.count("\n\n")
    if max(lines, text.count("["), text.count("(")) > MAX_ROWS:
        raise QueensError(_TOO_MANY)
    cutter = _Cutter()
    position = 0
    for group in _GROUP.finditer(text):
        if _holds_data(group, text):
            label = cutter.add_lines(text[position : group.start()], before_group=True)
            cutter.add_group(group[1], group[2], label)
            position = group.end()
    cutter.add_lines(text[position:], before_group=False)
    return cutter.rows


def _holds_data(group: re.Match[str], text: str) -> bool:
    """Whether brackets hold a list, and not an aside, an index or one square of a grid."""
    inside = group[2]
    if len(_ITEM.findall(inside[:400])) < 2 and len(inside) < 400 and ":" not in inside:
        before = text[max(0, group.start() - 3) : group.start()].removesuffix(" ")[-2:]
        attached = before[-1:] not in ("", " ", "\n", "[", ",", ":", "=")
        nested = before.endswith("[") or text.startswith(",", group.end())
        last = _END_OF_LINE.match(text, group.end()) is not None
        return before == ")," or (group[1] == "[" and not attached and (last or nested))
    if _ONLY_NUMBERS.fullmatch(inside):
        return True
    bare = _QUOTED.sub("x", inside[:2000])
    return 4 * len(_WORD.findall(bare)) <= len(_ITEM.findall(bare))


class _Cutter:
    def __init__(self) -> None:
        self.rows: list[Row] = []
        self._line = 1
        self._last_used = 0
        self._open: list[int] = []
        self._brackets_seen = 0

    def add_lines(self, text: str, *, before_group: bool) -> str:
        """Add the text between two groups, and give the part that labels the second."""
        label = ""
        position = 0
        for match in _LINE.finditer(text):
            self._line += text.count("\n", position, match.start())
            position = match.end()
            line = match[0]
            labels_group = before_group and position == len(text)
            if labels_group:
                label = line.strip(_PUNCTUATION)
            if labels_group or self._last_used == self._line:
                cut_short = not labels_group and line.lstrip(_PUNCTUATION[:2] + ",")[:1] == "["
                if cut_short or _NUMBERS_IN_A_ROW.search(line):
                    self._add(line)
            elif line.strip(" \t[](){}") or line.count("\t") > 1 or line.count("[") > 2:
                self._add(line)
            self._follow_brackets(line)
        self._line += text.count("\n", position)
        return label

    def add_group(self, bracket: str, inside: str, label: str) -> None:
        first_line = self._line
        if parts := _inner_rows(inside):
            self._enter()
            position = 0
            for start, part in parts:
                self._line += inside.count("\n", position, start)
                position = start
                self._add(part.replace("\n", " "), bracket)
            self._open.pop()
        else:
            self._add(inside.replace("\n", " "), bracket, label)
        self._line = self._last_used = first_line + inside.count("\n")

    def _add(self, text: str, bracket: str = "", label: str = "") -> None:
        if len(self.rows) >= MAX_ROWS:
            raise QueensError(_TOO_MANY)
        parent = self._open[-1] if self._open else 0
        after_gap = self._line > self._last_used + 1
        parts = [] if bracket else _rows_on_one_line(text)
        for part in parts or [text]:
            self.rows.append(Row(self._line, part, bracket, label, parent, after_gap))
            after_gap = False
        self._last_used = self._line

    def _follow_brackets(self, text: str) -> None:
        for bracket in _BRACKET.finditer(text):
            if bracket[0] in "[({":
                self._enter()
            elif self._open:
                self._open.pop()

    def _enter(self) -> None:
        self._brackets_seen += 1
        self._open.append(self._brackets_seen)
        if len(self._open) > MAX_NESTING:
            raise QueensError(f"line {self._line}: brackets nest more than {MAX_NESTING} deep")


def _inner_rows(inside: str) -> list[tuple[int, str]]:
    """The rows, each with its offset, of `".Q", "Q."`, `.Q, Q.` or `0 1; 1 0`."""
    if _ONLY_NUMBERS.fullmatch(inside):
        return _parts(r"\d+", inside) if _are_digit_strings(inside) else []
    if ":" in inside:
        return []
    strings = [(found.start(), found[1] or found[2] or "") for found in _QUOTED.finditer(inside)]
    if strings:
        atoms = all(_ATOM.fullmatch(string) for _, string in strings)
        digit_rows = all(len(string) > 2 and string.isdecimal() for _, string in strings)
        return strings if digit_rows or not atoms else []
    parts = _parts(r"[^\s;|][^;|]*", inside)
    if len(parts) > 1 and all(len(_ITEM.findall(part)) > 1 for _, part in parts):
        return parts
    parts = _parts(_ITEM.pattern, inside)
    return parts if len(parts) > 1 and not any(_ATOM.fullmatch(part) for _, part in parts) else []


def _parts(pattern: str, text: str) -> list[tuple[int, str]]:
    return [(part.start(), part[0]) for part in re.finditer(pattern, text)]


def _are_digit_strings(text: str) -> bool:
    if not _DIGIT_STRINGS.fullmatch(text):
        return False
    strings = re.findall(r"\d+", text)
    return all(len(set(digits)) == len(strings[0]) >= int(max(digits)) for digits in strings)


def _rows_on_one_line(text: str) -> list[str]:
    """The rows of `.Q.. ...Q Q... ..Q.`, or the lists of `1 3 0 2; 2 0 3 1` or `1302 2031`."""
    if _are_digit_strings(text) or _LISTS_APART_BY_SPACES.fullmatch(text):
        return re.split(r",? +|,(?=\d{4})", text.strip())
    if _LISTS_APART_BY_MARKS.fullmatch(text):
        lists = re.findall(r"[^;|/]+", text)
        side_by_side = set(text) <= set("01 |") and len(lists) != len(lists[0].split())
        return [] if side_by_side else lists
    if len(text) > 10_000 or len(set(text)) > 7:
        return []
    if ranks := _unbroken_ranks("".join(text.split())):
        return ranks
    parts = re.findall(r"""[^\s,;/|"']+""", text.replace("\\n", " "))
    square = len(parts) > 2 and all(len(part) == len(parts) for part in parts)
    return parts if square and len(set("".join(parts))) == 2 else []


def _unbroken_ranks(squares: str) -> list[str]:
    """The rows of `.Q.....QQ.....Q.`, which only a queen in each tells from one long row."""
    n = isqrt(len(squares))
    if n < 4 or n * n != len(squares) or len(set(squares)) != 2:
        return []
    ranks = [squares[start : start + n] for start in range(0, n * n, n)]
    return ranks if all(rank.upper().count("Q") == 1 for rank in ranks) else []


def paragraphs(rows: list[Row]) -> Iterator[list[Row]]:
    """Split at blank lines and wherever an outer bracket opens or closes."""
    start = 0
    for index in range(1, len(rows)):
        row = rows[index]
        if row.parent != rows[index - 1].parent or (row.after_gap and not row.parent):
            yield rows[start:index]
            start = index
    if rows:
        yield rows[start:]
