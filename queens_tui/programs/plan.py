"""What a child process is told about a program, and what it tells of the program's end."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from enum import Enum, Flag, StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.events import NOWHERE
from queens_tui.engine.phrases import USUAL, Convention
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import printable

MAX_N = 1000
MAX_PRINTED = 16 * 2**20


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

    numbers: frozenset[int] = frozenset()
    draws: bool = False
    """Whether it uses a library of random numbers."""
    random_lines: frozenset[tuple[bool, int]] = frozenset()
    """Each line that draws one: whether it is in the main file, and its number from 1."""
    has_exponential: bool = False
    test_lines: frozenset[int] = frozenset()
    """These and the rest are the outline's, with the main file's lines counted from 0."""
    indexes: tuple[tuple[str, str], ...] = ()
    items: tuple[tuple[str, str, int], ...] = ()
    shared_rows: dict[str, int] = {}
    has_exit_code: bool = True
    """C's `void main` leaves whatever was in a register."""


def place_in(cells: Sequence[int], line: int) -> str:
    cell = bisect_right(cells, line)
    return f"cell {cell}, line {line - cells[cell - 1] + 1}" if cell else f"line {line + 1}"


class CannotBuildError(QueensError):
    """A program cannot be run here, though nothing is known to be wrong with it."""


class EntryError(CannotBuildError):
    """What `--entry` names cannot be called."""


class Place(NamedTuple):
    """In a program's source. Lines count from 1."""

    file: str
    line: int
    column: int


class Reply(NamedTuple):
    """What is typed where a program reads."""

    place: Place
    template: str
    repeats: bool = False

    def text(self, n: int) -> str:
        board = " ".join(map(str, range(n)))
        return self.template.format(n=n, board=board, board_with_commas=board.replace(" ", ","))


class Fault(Flag):
    """The ways in which a run can fail."""

    ABSENCE = auto()
    """What was asked for is not there."""
    METHOD = auto()
    TIME = auto()
    OTHER = auto()
    ANY = ABSENCE | METHOD | TIME | OTHER


class Guess(Struct, frozen=True):
    """Something that we chose, or could not supply, and that may be why a run failed."""

    clause: str
    explains: Fault = Fault.ANY
    retry: "Plan | None" = None
    """How to run it without this guess."""
    own_n: int | None = None
    """The size at which it changes nothing."""
    least_n: int = 0
    """Below this size it explains no false answer."""
    skips: bool = False
    """Whether the source shows that it cannot be run at another N."""


class Build(Struct, frozen=True, weakref=True):
    """A compiled program."""

    folder: str
    command: tuple[str, ...]
    main_file: str
    """The name of its main file's copy."""
    compiler: str


class Plan(Struct, frozen=True):
    """How a program is to be run and given its N, as far as its source tells."""

    path: str
    sizing: Sizing
    language: str = "python"
    facts: SourceFacts = SourceFacts()
    lines: tuple[str, ...] = ()
    """Those of its main file."""
    call: str = ""
    """An expression in `n` that starts the search. Without one, the file runs by itself."""
    entry: str = ""
    """The name of what `call` calls."""
    other_entries: tuple[str, ...] = ()
    leetcode: str = ""
    """The function of LeetCode's that it has: the one that is called, if that is one."""
    searches: frozenset[str] = frozenset()
    """The names of the functions that search."""
    written_n: int | None = None
    """The N that the source names."""
    constants: tuple[Place, ...] = ()
    """Where each number is that is replaced by N."""
    flag: str = ""
    """What must precede N on the command line."""
    replies: tuple[Reply, ...] = ()
    guesses: tuple[Guess, ...] = ()
    returns: str = ""
    """The type of what `call` gives, in a compiled language."""
    cells: tuple[int, ...] = ()
    """In a notebook, the line at which each cell starts, counted from 0."""
    yields_events: bool = False
    """Whether it is a generator `solve(n, rng)` of events, which needs no tracing."""

    @property
    def passes_n(self) -> bool:
        return re.search(r"\bn\b", self.call) is not None

    @property
    def calls_leetcode(self) -> bool:
        return bool(self.leetcode) and f"{self.leetcode}(" in self.call

    def typed(self, n: int) -> str:
        """All its replies, for a program that reads them as a stream."""
        lines = [reply.text(n) for reply in self.replies if reply.template]
        # It may read in a way of its own.
        unseen = not lines and self.sizing is not Sizing.CONSTANT
        return "".join(f"{line}\n" for line in ([n] if unseen else lines))

    def locate(self, place: Place) -> str:
        if place.file == Path(self.path).name:
            return self.place(place.line - 1)
        return f"line {place.line} of {place.file}"

    def place(self, line: int) -> str:
        """`line` counts from 0."""
        return place_in(self.cells, line)

    def located(self, line: int, problem: str) -> str:
        name = Path(self.path).name
        place = f", {self.place(line)}" if line >= 0 else ""
        return printable(f"{name}{place}: {problem}")


class Form(StrEnum):
    """What an answer may consist of."""

    ONE = "one"
    ALL = "all"
    COUNT = "count"


class Task(Struct, frozen=True):
    """What a program was asked to do."""

    sizes: Sequence[int] = ()
    expect: Form | None = None
    method: str = ""
    """A value of `--as`."""
    pins: tuple[int, ...] | None = None
    is_watched: bool = False
    """Whether there is just the one run, which the user chose and is looking at."""
    wants_causes: bool = True
    """Whether a run that plainly fails is traced too, for its first wrong step."""
    leetcode: bool = False
    """Whether only what it returns counts, and that in LeetCode's types."""

    def for_leetcode(self, plan: Plan) -> "Task":
        expect = Form.COUNT if plan.leetcode == "totalNQueens" else Form.ALL
        return replace(self, expect=expect, leetcode=True)


class Mode(Enum):
    ANSWER = auto()
    """Untraced, for its `Exit` alone."""
    REPORTS = auto()
    """Traced, for its board and its first mistake."""
    EVENTS = auto()
    """Traced, with every step sent too."""


class Request(Struct, frozen=True):
    """One run of a program."""

    plan: Plan
    n: int
    seed: int
    mode: Mode
    board: str = ""
    preferred: Convention = USUAL
    task: Task = Task()
    find_all: bool = False
    echo: bool = False
    """Whether what it prints goes to standard error too."""
    build: Build | None = None
    every_line: bool = False
    """Whether even the lines that only test or score are traced, as the cause of a crash needs."""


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
    on_purpose: bool = False
    """The problem is no crash: it chose to exit, or asked for more input."""
    excused: bool = False
    """The problem may come only from the way in which it was run, and says so."""
    bad_entry: bool = False
    """The problem is in the call, and not in the program."""
    misuse: str = ""
    """What a C function left undone of that which comes with its result."""
    uses_random: bool = False
    shared_items: tuple[SharedItems, ...] = ()
