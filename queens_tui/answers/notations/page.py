"""The text that the notations share. What one of them takes, the later ones no longer see."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import chain

from msgspec import Struct

from queens_tui.answers.model import Hints, Malformed, Reading

TAKEN = "\0"
"""Stands in for each character that has been taken, so that nothing moves."""
SMALLEST_PUZZLE = 4
"""Fewer numbers than this are far more often something else, unless N is known."""

_CONTEXT = 160
_TAKEN_LINES = re.compile(
    r"\n(?:(?:[^\W\d]++ #?\d++:? ?\n?)?[\[(]?\0++[\])]?(?:\n++(?:\+[-+]++\n++)*|\Z))++"
    r"|\0(?<!\0\0)(?:[\[\], ]{0,6}\0++){99,}+"
)
"""Text with nothing left but brackets, rules, or a label such as `Solution 1203:`."""
_SIZE = re.compile(
    r"""\b(?:n|size)["']? ?[=:] ?(\d{1,4})\b|\b(\d{1,4})(?:[- ]?queens|皇后| ?[x×] ?\2\b)""", re.I
)


class Confidence(IntEnum):
    """When something counts as a board."""

    NEVER = 0
    BESIDE_OTHERS = 1
    """Only next to a board that is written the same way."""
    IF_ALONE = 2
    """If the text holds nothing better, or if it has the N that is known."""
    LIKELY = 3
    """Numbers alone on a line: unless surer boards have another N."""
    CERTAIN = 4
    """A grid, a list in brackets, or named squares."""


class Find(Struct, gc=False):
    """Something that has the shape of a board."""

    start: int
    end: int
    board: Reading | Malformed
    confidence: Confidence = Confidence.CERTAIN
    size: int = 0
    """How many columns, squares or rows are written, whether or not they make a board."""
    style: str = ""
    """The same for boards that are written alike."""
    numbers: Sequence[int] | None = None
    """Of a list, as they are written."""
    reason: str = ""
    """Why it may be passed over."""
    is_start: bool = False

    def doubt(self, doubt: str) -> None:
        if isinstance(self.board, Reading):
            self.board = self.board.with_doubt(doubt)

    def lower(self, confidence: Confidence, reason: str = "") -> "Find":
        if confidence < self.confidence:
            self.confidence, self.reason = confidence, reason
        return self


class Page:
    def __init__(self, text: str, hints: Hints, is_sheet: bool = False) -> None:
        self.whole = self.text = text
        self.hints, self.is_sheet = hints, is_sheet
        self._offset, self._line = 0, 1
        self._untaken = [(0, len(text))]

    def take(self, spans: Iterable[tuple[int, int]], filler: str = TAKEN) -> None:
        self.text = blanked(self.text, spans, filler)
        gone = (lines.span() for lines in _TAKEN_LINES.finditer(self.text))
        self._untaken = _between(gone, len(self.text))

    def split_off(self, spans: list[tuple[int, int]], filler: str) -> "Page":
        """Take these parts of the text, and give them as a page of their own."""
        part = Page(self.text if spans else "", self.hints)
        if spans:
            part.take(_between(spans, len(self.text)), " ")
            self.take(spans, filler)
        return part

    def matches(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        for start, end in self._untaken:
            yield from pattern.finditer(self.text, start, end)

    def runs(self, pattern: re.Pattern[str], gap: str = "\n") -> Iterator[list[re.Match[str]]]:
        """The pattern's matches, grouped while only what `gap` matches stands between them."""
        run: list[re.Match[str]] = []
        joins = re.compile(gap).fullmatch
        for match in self.matches(pattern):
            if run and not joins(self.text, run[-1].end(), match.start()):
                yield run
                run = []
            run.append(match)
        if run:
            yield run

    def line(self, offset: int) -> int:
        """Counted from the last offset that was asked for, which is seldom far."""
        self._line += self.whole.count("\n", self._offset, offset)
        self._line -= self.whole.count("\n", offset, self._offset)
        self._offset = offset
        return self._line

    def before(self, offset: int) -> str:
        """The line so far, since the last thing taken."""
        line = self.text[max(0, offset - _CONTEXT) : offset].rpartition("\n")[2]
        return line.rpartition(TAKEN)[2]

    def after(self, offset: int) -> str:
        return self.text[offset : offset + _CONTEXT].partition("\n")[0].partition(TAKEN)[0]

    def heading(self, offset: int) -> str:
        """The nearest line of words above, unless a board stands on it or in between."""
        above = self.text[max(0, offset - 2 * _CONTEXT) : offset].rpartition(TAKEN)
        lines = above[2].split("\n")[bool(above[1]) : -1]
        return next((line.strip(" \t-*#") for line in reversed(lines) if has_words(line)), "")

    def stated_size(self, offset: int) -> int | None:
        """The N of the last heading before here, such as `N = 8` or `8 queens`."""
        place = bisect(self._sizes, (offset, 0))
        return self._sizes[place - 1][1] if place else None

    @cached_property
    def _sizes(self) -> list[tuple[int, int]]:
        return [(size.start(), int(size[1] or size[2])) for size in _SIZE.finditer(self.whole)]


def has_words(text: str) -> bool:
    return any(map(str.isalpha, text))


def _between(spans: Iterable[tuple[int, int]], length: int) -> list[tuple[int, int]]:
    edges = [0, *chain.from_iterable(spans), length]
    return list(zip(edges[::2], edges[1::2], strict=True))


def blanked(text: str, spans: Iterable[tuple[int, int]], filler: str = TAKEN) -> str:
    pieces, position = [], 0
    for start, end in sorted(spans):
        start, end = max(start, position), max(end, position)
        lines = [filler * len(line) for line in text[start:end].split("\n")]
        pieces += [text[position:start], "\n".join(lines)]
        position = end
    return "".join([*pieces, text[position:]])
