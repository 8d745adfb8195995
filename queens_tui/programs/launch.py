"""What a child process is told about a program, and what it tells of the program's end."""

from bisect import bisect_right
from collections.abc import Sequence
from enum import Enum, StrEnum, auto
from pathlib import Path

from msgspec import Struct

from queens_tui.engine.events import NOWHERE
from queens_tui.engine.phrases import USUAL, Convention
from queens_tui.errors import QueensError
from queens_tui.text import printable

MAX_N = 1000
MAX_PRINTED = 16 * 2**20
_OF_LOCAL_SEARCH = (
    *("hill", "climb", "anneal", "temperature", "restart", "neighbo", "heuristic", "cost"),
    *("min_conflict", "minconflict", "repair", "genetic", "fitness", "mutat", "local"),
)


class Sizing(Enum):
    """How N reaches the program."""

    ARGUMENT = auto()
    CONSTANT = auto()
    """The number that stands for N is changed, in the copy that runs."""
    INPUT = auto()
    ARGV = auto()
    OWN = auto()
    """It cannot be set."""


class SourceFacts(Struct, frozen=True):
    """What the text of a program says, which its run does not."""

    names: frozenset[str] = frozenset()
    """Every identifier, in lower case."""
    numbers: frozenset[int] = frozenset()
    random_lines: frozenset[int] = frozenset()
    """The lines that draw a random number, counted from 1."""
    indexes: tuple[tuple[str, str], ...] = ()
    """`(board, row)` for each `board[row]`."""
    items: tuple[tuple[str, str], ...] = ()
    """`(board, col)` for each `board.append(col)`."""
    shared_rows: dict[str, int] = {}
    """Each matrix whose rows are all one list, with the line that makes it."""

    @property
    def is_local_search(self) -> bool:
        """Going by its names. Only a traced run can be sure."""
        return self.mentions(*_OF_LOCAL_SEARCH)

    def mentions(self, *parts: str) -> bool:
        return any(part in name for name in self.names for part in parts)


def place_in(cells: Sequence[int], line: int) -> str:
    cell = bisect_right(cells, line)
    return f"cell {cell}, line {line - cells[cell - 1] + 1}" if cell else f"line {line + 1}"


class CannotBuildError(QueensError):
    """A program cannot be run here, though nothing is known to be wrong with it."""


class Build(Struct, frozen=True):
    """A compiled program."""

    folder: str
    command: tuple[str, ...]
    main_file: str
    """The name of its main file's copy."""


class Launch(Struct, frozen=True):
    """How a program is to be run and given its N, as far as its source tells."""

    path: str
    sizing: Sizing
    language: str = "python"
    facts: SourceFacts = SourceFacts()
    call: str = ""
    """An expression in `n` that starts the search. Without one, the file runs by itself."""
    entry: str = ""
    """The name of what `call` calls."""
    other_entries: tuple[str, ...] = ()
    written_n: int | None = None
    """The N that the source names."""
    constants: tuple[tuple[int, int], ...] = ()
    """Where each number is that is replaced by N, in its language's own terms."""
    constants_file: str = ""
    """The name of the module that holds them, if that is not the main file."""
    tied_line: int = 0
    """A line with a number that may have to change with N, and is not replaced."""
    flag: str = ""
    """What must precede N on the command line."""
    typed: str = "{n}\n"
    """What a compiled program finds on standard input."""
    asks_more: bool = False
    """Whether it reads other numbers than N, which have to be guessed."""
    is_partial: bool = False
    """Whether its search, or the part that prints, may never be called."""
    returns: str = ""
    """The type of what `call` gives, in a compiled language."""
    cells: tuple[int, ...] = ()
    """In a notebook, the line at which each cell starts, counted from 0."""
    yields_events: bool = False
    """Whether it is a generator `solve(n, rng)` of events, which needs no tracing."""

    def place(self, line: int) -> str:
        """`line` counts from 0."""
        return place_in(self.cells, line)

    def located(self, line: int, problem: str) -> str:
        name = Path(self.path).name
        return printable(
            f"{name}, {self.place(line)}: {problem}" if line >= 0 else f"{name}: {problem}"
        )


class Form(StrEnum):
    """What an answer may consist of."""

    ONE = "one"
    ALL = "all"
    COUNT = "count"


class Homework(Struct, frozen=True):
    """What a program was asked to do."""

    expect: Form | None = None
    method: str = ""
    """A value of `--as`."""
    pins: tuple[int, ...] | None = None


class Mode(Enum):
    ANSWER = auto()
    """Untraced, for its `Exit` alone."""
    REPORTS = auto()
    """Traced, for its board and its first mistake."""
    EVENTS = auto()
    """Traced, with every step sent too."""


class Request(Struct, frozen=True):
    """One run of a program."""

    launch: Launch
    n: int
    seed: int
    mode: Mode
    board: str = ""
    preferred: Convention = USUAL
    homework: Homework = Homework()
    find_all: bool = False
    echo: bool = False
    """Whether what it prints goes to standard error too."""
    build: Build | None = None


class SharedItems(Struct, frozen=True):
    """A list whose items are all one and the same board."""

    name: str
    count: int
    only_rows: bool
    """Whether the boards are copies, and share their rows."""


class Exit(Struct, frozen=True, tag=True):
    """How a program stopped, and all that it gave."""

    printed: str = ""
    result: str = "null"
    """What its entry returned, or a list of what it yielded, as JSON."""
    yielded: bool = False
    problem: str = ""
    """A sentence with the file and line, unless it ended well."""
    line: int = NOWHERE
    excused: bool = False
    """The problem may come only from the way in which it was run."""
    on_purpose: bool = False
    """The problem is no crash: it chose to exit, or asked for more input."""
    was_asked: bool = False
    """It asked a question, whose answer may have changed what it printed."""
    uses_random: bool = False
    seconds: float = 0.0
    shared_items: tuple[SharedItems, ...] = ()
