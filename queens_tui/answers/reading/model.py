"""What the readers find, and how much they are willing to read."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.board import Square
from queens_tui.engine.phrases import By, Names, Numbering
from queens_tui.errors import QueensError

MAX_BYTES = 2**30
MAX_READ_N = 100_000_000
MAX_TEXT = 2**26
"""Characters outside long lists of numbers, which are far cheaper to read."""
MAX_LINES = 2_000_000
MAX_NESTING = 100


class NoBoardError(QueensError):
    """The text holds no board."""

    def __init__(self, problem: str, passed_over: Sequence["PassedOver"] = ()) -> None:
        super().__init__(problem)
        self.passed_over = passed_over


class Reading(Struct, frozen=True):
    """One board, and how it was understood."""

    columns: Sequence[int]
    """The first queen of each row, or -1. By columns, this and `extras` are transposed."""
    read_as: str
    line: int
    extras: tuple[Square, ...] = ()
    """Queens whose row holds one already."""
    numbering: Numbering = Numbering.FROM_0
    doubt: str | None = None
    name: str = ""
    """Whose answer it is, in a spreadsheet that says."""
    by: By = By.ROWS
    student_id: str = ""

    @property
    def n(self) -> int:
        return len(self.columns)

    @property
    def names(self) -> Names:
        return Names(self.n, self.by, self.numbering)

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
        if not self.extras:
            return self.columns
        other = self.indexed(By.COLUMNS if self.by is By.ROWS else By.ROWS)
        advice = f"; --by {other.by} reads one queen per {other.by[:-1]}"
        raise QueensError(
            f"{self.names.row(self.extras[0][0])} holds more than one queen, "
            f"which only `check` and pictures can show{'' if other.extras else advice}"
        )

    def squares(self) -> Iterator[Square]:
        """(row, column) of each queen as the board looks, whatever `by` is."""
        firsts = ((row, col) for row, col in enumerate(self.columns) if col >= 0)
        return map(self.names.seen, chain(firsts, self.extras))

    def indexed(self, by: By) -> "Reading":
        """The same squares, as a list with a place for each row or for each column."""
        if by is self.by:
            return self
        columns, extras = arranged(self.n, map(Names(self.n, by).seen, self.squares()))
        return replace(self, columns=columns, extras=extras, by=by)


def arranged(n: int, squares: Iterable[Square]) -> tuple[Sequence[int], tuple[Square, ...]]:
    """The first queen of each row, and the other queens."""
    columns = array("i", [-1]) * n
    extras = []
    for row, col in squares:
        if columns[row] < 0:
            columns[row] = col
        else:
            extras.append((row, col))
    return columns, tuple(extras)


class Flaw(Struct, frozen=True):
    """Something that looks like a board and cannot be read as one."""

    line: int
    problem: str
    name: str = ""
    student_id: str = ""

    def __str__(self) -> str:
        whose = f" ({self.name[:60]})" if self.name else ""
        return f"line {self.line}{whose}: {self.problem}"


class PassedOver(Struct, frozen=True):
    """Something that looks like a board, and was taken for something else."""

    line: int
    text: str
    reason: str

    def __str__(self) -> str:
        return f"line {self.line}, {excerpt(self.text)}: {self.reason}"


class Contents(NamedTuple):
    """Everything in one file. With neither boards nor flaws, it is an empty list of solutions."""

    boards: list[Reading]
    flaws: list[Flaw]
    n: int | None = None
    """The size that a JSON document states."""
    passed_over: Sequence[PassedOver] = ()
    is_marks: bool = False
    """Whether `check` wrote the file. Its flaws are then the answers that had no list."""

    @classmethod
    def of(cls, results: Iterable[Reading | Flaw | PassedOver], n: int | None = None) -> "Contents":
        in_order = sorted(results, key=lambda result: result.line)
        return cls(
            [result for result in in_order if isinstance(result, Reading)],
            [result for result in in_order if isinstance(result, Flaw)],
            n,
            [result for result in in_order if isinstance(result, PassedOver)],
        )


class Hints(NamedTuple):
    """What the user said, with `--base`, `-n`, `--encoding`, `--by` and `--column`."""

    base: int | None = None
    n: int | None = None
    encoding: str | None = None
    by: By = By.ROWS
    column: str | None = None


def excerpt(text: str) -> str:
    """Users' text, quoted and short enough for a message."""
    return repr(text if len(text) <= 24 else text[:21] + "...")
