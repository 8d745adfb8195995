"""What is learned of a program that is watched as it stands, beside its events."""

from msgspec import Struct

from queens_tui.engine.board import Square
from queens_tui.engine.phrases import Convention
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


class Mistake(Struct, frozen=True):
    """The first step at which the program went wrong."""

    step: int
    sentence: str
    squares: tuple[Square, ...] = ()
    """The square in question, and then any queen that has a part in it."""
    stale: tuple[str, str] | None = None
    """The variable that is to blame, and what it should not hold, if that is one member."""
    crash: bool = False
    """Whether the program could not go on from here."""


class FinalReport(Struct, frozen=True, tag=True):
    steps: int
    last_lines: bytes
    """The trail of the lines that ran after the last step."""
    judgement: Judgement
    mistake: Mistake | None = None
