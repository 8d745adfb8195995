"""What is learned of a program that is watched as it stands, beside its events."""

from msgspec import Struct

from queens_tui.engine.board import Square
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.method_checkers.readings import Reading
from queens_tui.engine.phrases import Convention, Names
from queens_tui.programs.verdicts import Judgement


class BoardOption(Struct, frozen=True):
    """Something that may be the board. `expression` is a value for `--board`."""

    expression: str
    description: str


class BoardReport(Struct, frozen=True, tag=True):
    """The board that was chosen. It is the first of the candidates."""

    n: int
    convention: Convention
    sentence: str
    doubt: str
    candidates: tuple[BoardOption, ...]
    entry: str
    """The function that was called, or else the outermost that the script calls."""
    depth_first: bool
    shows_tries: bool
    """Whether the squares that it refuses are seen."""

    @property
    def names(self) -> Names:
        return Names(self.n, self.convention.by, self.convention.labels)


class Mistake(Struct, frozen=True):
    """The first step at which the program went wrong."""

    step: int
    cause: str
    squares: tuple[Square, ...] = ()
    """The square in question, and then any queen that has a part in it."""
    stale: tuple[str, str] | None = None
    """The variable that is to blame, and what it should not hold, if that is one member."""
    kind: str = "answer"
    """`attack`, `missed`, `copy`, `answer` or `crash`."""
    effect: str = ""
    """What is wrong with its answer in the end."""
    line: int = NOWHERE
    """The one that must change, counted from 0."""
    sources: str = ""
    """Of a crash, a sentence on where the values of its line were set."""

    @property
    def sentence(self) -> str:
        return f"{self.cause} In the end {self.effect}." if self.effect else self.cause

    @property
    def crash(self) -> bool:
        return self.kind == "crash"


class Restart(Struct, frozen=True, tag=True):
    """It has started on a new board after a solution."""


class Trace(Struct, frozen=True):
    """What the steps of a run show, and its answer does not."""

    solutions: int = 0
    """How many its board held, if the board is beyond doubt."""
    full_boards: int = 0
    """Those that a tree search reached, whether or not they are solutions."""
    proves_bug: bool = False
    """Whether a step is wrong in itself, whatever the answer."""
    mistake: Mistake | None = None
    clash: str = ""
    """A clause on two queens of its false board, named as the screen names them."""
    crash: str = ""
    """With its line, which in C only a traced run knows."""
    starts_again: bool = False


class FinalReport(Struct, frozen=True, tag=True):
    steps: int
    last_lines: bytes
    """The log of the lines that ran after the last step."""
    judgement: Judgement
    trace: Trace
    crashed: bool = False
    remark: str = ""
    """Why LeetCode would refuse an answer that is otherwise right."""


class MethodReport(Struct, frozen=True, tag=True):
    readings: dict[str, Reading] = {}
    doubt: str = ""
    """Why there are none."""
    has_exponential: bool = False
