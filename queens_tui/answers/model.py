"""What the readers find, and how much they are willing to read."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.board import Square
from queens_tui.engine.phrases import By, Names, Numbering
from queens_tui.helpers.errors import QueensError

MAX_BYTES = 2**30
MAX_READ_N = 100_000_000
MAX_TEXT = 2**26
"""Characters outside long lists of numbers, which are far cheaper to read."""
MAX_LINES = 2_000_000
MAX_NESTING = 100
WORTH_NUMPY = 50_000
"""The N from which NumPy repays the time that it takes to import."""


class Student(Struct, frozen=True):
    """One row of a class list. What the list does not give is empty."""

    name: str = ""
    id: str = ""
    email: str = ""
    label: str = ""
    """What to call them in a report: the name, with the ID if another student has that name."""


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
    by: By = By.ROWS
    student: Student | None = None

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

    def with_doubt(self, doubt: str) -> "Reading":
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


class Malformed(Struct, frozen=True):
    """Something that is meant as a board and cannot be read as one."""

    line: int
    problem: str
    student: Student | None = None

    def __str__(self) -> str:
        whose = f" ({self.student.label[:60]})" if self.student and self.student.label else ""
        return f"line {self.line}{whose}: {self.problem}"


class PassedOver(Struct, frozen=True):
    """Something that looks like a board, and was taken for something else."""

    line: int
    text: str
    reason: str

    def __str__(self) -> str:
        return f"line {self.line}, {excerpt(self.text)}: {self.reason}"


class Contents(NamedTuple):
    """Everything in one file. With no board of any kind, it is an empty list of solutions."""

    boards: list[Reading]
    malformed: list[Malformed]
    passed_over: Sequence[PassedOver] = ()
    n: int | None = None
    """The size that a JSON document states."""

    @classmethod
    def of(cls, items: Iterable[Reading | Malformed | PassedOver]) -> "Contents":
        in_order = sorted(items, key=lambda item: item.line)
        return cls(
            [item for item in in_order if isinstance(item, Reading)],
            [item for item in in_order if isinstance(item, Malformed)],
            [item for item in in_order if isinstance(item, PassedOver)],
        )


class NoBoardError(QueensError):
    """The text holds no answer, though it may hold boards that are labelled as the start."""

    def __init__(
        self, problem: str, passed_over: Sequence[PassedOver] = (), starts: Sequence[Reading] = ()
    ) -> None:
        super().__init__(problem)
        self.passed_over, self.starts = passed_over, starts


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
