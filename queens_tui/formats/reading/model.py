"""What the readers find, and how much they are willing to read."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.board import Square
from queens_tui.engine.phrases import Names, Numbering
from queens_tui.errors import QueensError

MAX_BYTES = 2**30
MAX_READ_N = 100_000_000
MAX_TEXT = 2**26
"""Characters outside long lists of numbers, which are far cheaper to read."""
MAX_ROWS = 2_000_000
MAX_NESTING = 100


class NoBoardError(QueensError):
    """The text holds nothing that even looks like a board."""


class Reading(Struct, frozen=True):
    """One board, and how it was understood."""

    columns: Sequence[int]
    """The first queen of each row, or -1."""
    read_as: str
    line: int
    extras: tuple[Square, ...] = ()
    """Queens whose row holds one already."""
    numbering: Numbering = Numbering.FROM_0
    doubt: str | None = None
    name: str = ""
    """Whose answer it is, in a spreadsheet that says."""

    @property
    def n(self) -> int:
        return len(self.columns)

    @property
    def account(self) -> str:
        """How it was read, and any doubt, in sentences."""
        return f"Read as {self.read_as}." + (f" In doubt: {self.doubt}." if self.doubt else "")

    def doubting(self, doubt: str) -> "Reading":
        return replace(self, doubt=f"{self.doubt}; {doubt}" if self.doubt else doubt)

    def queens(self) -> tuple[int, ...]:
        return tuple(self.one_a_row())

    def one_a_row(self) -> Sequence[int]:
        """The same as `queens`, without copying a huge board."""
        if self.extras:
            row = Names(self.n, labels=self.numbering).row(self.extras[0][0])
            raise QueensError(
                f"{row} holds more than one queen, which only `check` and pictures can show"
            )
        return self.columns

    def squares(self) -> Iterator[Square]:
        yield from ((row, col) for row, col in enumerate(self.columns) if col >= 0)
        yield from self.extras


class Flaw(Struct, frozen=True):
    """Something that looks like a board and cannot be read as one."""

    line: int
    problem: str
    name: str = ""

    def __str__(self) -> str:
        whose = f" ({self.name[:60]})" if self.name else ""
        return f"line {self.line}{whose}: {self.problem}"


class Find(NamedTuple):
    result: Reading | Flaw
    firm: bool = True
    """False for what may as well be a year or a heading: it counts if nothing better is there."""


class Contents(NamedTuple):
    """Everything in one file. With neither boards nor flaws, it is an empty list of solutions."""

    boards: list[Reading]
    flaws: list[Flaw]
    n: int | None = None
    """The size that a JSON document states."""

    @classmethod
    def of(cls, results: Iterable[Reading | Flaw], n: int | None = None) -> "Contents":
        in_order = sorted(results, key=lambda result: result.line)
        return cls(
            [result for result in in_order if isinstance(result, Reading)],
            [result for result in in_order if isinstance(result, Flaw)],
            n,
        )


class Hints(NamedTuple):
    """What the user said about the boards, with `--base`, `-n` and `--encoding`."""

    base: int | None = None
    n: int | None = None
    encoding: str | None = None


def excerpt(text: str) -> str:
    """Users' text, quoted and short enough for a message."""
    return repr(text if len(text) <= 24 else text[:21] + "...")
