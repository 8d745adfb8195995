"""Whether a program's answer is right, in `judge` and on the screen alike.

`answer` reads what it returned and printed, `checks` holds that against the task, and `exits`
adds how the run ended.
"""

from enum import StrEnum

from msgspec import Struct

from queens_tui.engine.board import Queens
from queens_tui.programs.launch import Form


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    UNSURE = "unsure"
    GAVE_UP = "gave-up"
    ERROR = "error"
    TIMEOUT = "timeout"
    SKIPPED = "skipped"


class Judgement(Struct, frozen=True):
    """How a program did at one N."""

    n: int
    verdict: Verdict
    problem: str = ""
    """Why it is not right."""
    forms: tuple[Form, ...] = ()
    """What it gave, the fullest first. None, where N has no solution or nothing was read."""
    seconds: float = 0.0
    seed: int = 0
    uses_random: bool = False
    listed: int | None = None
    """How many boards it returned, if it returned a list of them."""
    attacked: Queens | None = None
    """The board with attacks that `problem` ends on. Only tracing tells what its squares are."""
    stopped_short: bool = False
    """It ended with no solution, as a local search may."""
    certain: bool = False
    """Its answer is false whatever input it was given."""
    cause: str = ""
    """The first step that went wrong."""
    step: int | None = None
    """That step, if it breaks the rule of an algorithm."""
    mistake_step: int | None = None
    """That step, if it is a bug. The screen stops there by itself."""
    shows_bug: bool = False
    """Whether that step is wrong in itself, and not only the one at which the run ended."""

    @property
    def wrong_step(self) -> int | None:
        return self.step or self.mistake_step
