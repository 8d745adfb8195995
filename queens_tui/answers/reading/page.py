"""The text that the notations share. What one of them takes, the later ones no longer see."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cached_property
from itertools import chain

from msgspec import Struct

from queens_tui.answers.reading.model import Flaw, Hints, Reading

Span = tuple[int, int]

TAKEN = "\0"
"""Stands in for each character that has been taken, so that nothing moves."""

_CONTEXT = 160
_TAKEN_LINES = re.compile(r"\n(?:(?:[^\W\d]++ #?\d++: ?)?\0++(?:\n++|\Z))++")
"""Lines with nothing left, or only a label such as `Solution 1203:`, whose number is no board."""
_SIZE = re.compile(
    r"""\b(?:n|size)["']? ?[=:] ?(\d{1,4})\b|\b(\d{1,4})(?:[- ]?queens|皇后| ?[x×] ?\2\b)""", re.I
)


class Rank(IntEnum):
    """How surely something is meant as a board."""

    ASIDE = 0
    """It is something else, such as a statistic."""
    UNNAMED = 1
    """Numbers beside a name or an unknown label, which only their own order shows to be a board."""
    FAINT = 2
    """It may as well be a year or a heading."""
    PROSE = 3
    """Numbers in a sentence that calls them an answer."""
    BARE = 4
    """Numbers on a line of their own."""
    EXPLICIT = 5
    """A grid, a list in brackets, named squares, or a line that is labelled as the answer."""


class Find(Struct, gc=False):
    start: int
    end: int
    result: Reading | Flaw
    rank: Rank
    size: int = 0
    """How many columns a list gives, whether or not they are in range."""
    form: str = ""
    """The same for lists that are written alike."""
    reason: str = ""
    """Why it is set aside."""


class Page:
    def __init__(self, text: str, hints: Hints, source: str = "") -> None:
        self.whole = self.text = text
        self.hints = hints
        self.source = source
        self._offset, self._line = 0, 1
        self._stretches = [(0, len(text))]

    def take(self, spans: Iterable[Span], filler: str = TAKEN) -> None:
        pieces, position = [], 0
        for start, end in sorted(spans):
            start, end = max(start, position), max(end, position)
            pieces += [self.text[position:start], _blanked(self.text[start:end], filler)]
            position = end
        self.text = "".join([*pieces, self.text[position:]])
        edges = [
            0,
            *chain(*(gone.span() for gone in _TAKEN_LINES.finditer(self.text))),
            len(self.text),
        ]
        self._stretches = list(zip(edges[::2], edges[1::2], strict=True))

    def matches(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """Lines that are wholly taken are not searched again."""
        for start, end in self._stretches:
            yield from pattern.finditer(self.text, start, end)

    def split_off(self, spans: list[Span], filler: str) -> "Page | None":
        """Take these parts of the text, and give them as a page of their own."""
        if not spans:
            return None
        part, edges = Page(self.text, self.hints), [0, *chain(*spans), len(self.text)]
        part.take(zip(edges[::2], edges[1::2], strict=True), " ")
        self.take(spans, filler)
        return part

    def line(self, offset: int) -> int:
        """Counted from the last offset that was asked for, which is seldom far."""
        self._line += self.whole.count("\n", self._offset, offset)
        self._line -= self.whole.count("\n", offset, self._offset)
        self._offset = offset
        return self._line

    def before(self, offset: int) -> str:
        """The line so far, since the last thing taken."""
        return self.text[max(0, offset - _CONTEXT) : offset].split("\n")[-1].split(TAKEN)[-1]

    def after(self, offset: int) -> str:
        return self.text[offset : offset + _CONTEXT].split("\n")[0].split(TAKEN)[0]

    def heading(self, offset: int) -> str:
        """The line above, if it introduces this one: a few words, or any that end in a colon."""
        lines = self.text[max(0, offset - 2 * _CONTEXT) : offset].rsplit("\n", 2)
        above = lines[-2].strip() if len(lines) > 1 else ""
        short = len(above.split()) < 4 and above.replace(" ", "").isalpha()
        return above if TAKEN not in above and (short or above.endswith((":", "="))) else ""

    def stated_size(self, offset: int) -> int | None:
        """The N of the last heading before here, such as `N = 8` or `8 queens`."""
        place = bisect(self._sizes, (offset, 0))
        return self._sizes[place - 1][1] if place else None

    @cached_property
    def is_one_line(self) -> bool:
        return "\n" not in self.whole.strip()

    @cached_property
    def _sizes(self) -> list[tuple[int, int]]:
        return [(size.start(), int(size[1] or size[2])) for size in _SIZE.finditer(self.whole)]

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


def _blanked(text: str, filler: str) -> str:
    return "\n".join(filler * len(line) for line in text.split("\n"))
