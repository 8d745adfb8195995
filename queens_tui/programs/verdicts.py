"""What is decided about a program at one N, in `judge` and on the screen alike."""

from enum import StrEnum

from msgspec import Struct

from queens_tui.engine.board import Queens
from queens_tui.programs.plan import Fault, Form


class Verdict(StrEnum):
    """From the worst to the best."""

    WRONG = "wrong"
    ERROR = "error"
    TIMEOUT = "timeout"
    UNSURE = "unsure"
    SKIPPED = "skipped"
    GAVE_UP = "gave-up"
    RIGHT = "right"

    @property
    def is_failure(self) -> bool:
        return self not in (Verdict.RIGHT, Verdict.UNSURE, Verdict.SKIPPED)


class Finding(Struct, frozen=True):
    """What one rule says of one run."""

    verdict: Verdict
    problem: str = ""
    """Why it is not right."""
    fault: Fault = Fault.OTHER
    attacked: Queens | None = None
    """The board with attacks that `problem` ends on. Only tracing tells what its squares are."""
    stopped_short: bool = False
    """It ended with no solution, as a local search may."""
    needs_trace: bool = False
    """It is unsure only for as long as no step is seen to be a bug."""
    cause: str = ""
    step: int | None = None
    """The step that breaks the rule of an algorithm, which `cause` tells of."""


class Judgement(Struct, frozen=True):
    n: int
    verdict: Verdict
    problem: str = ""
    forms: tuple[Form, ...] = ()
    """What it gave, the fullest first. None, where N has no solution or nothing was read."""
    seconds: float = 0.0
    seed: int = 0
    uses_random: bool = False
    attacked: Queens | None = None
    stopped_short: bool = False
    cause: str = ""
    """The first step that went wrong."""
    step: int | None = None
    """That step, if it breaks the rule of an algorithm."""
    mistake_step: int | None = None
    """That step, if it is a bug. The screen stops there by itself."""

    @property
    def wrong_step(self) -> int | None:
        return self.step or self.mistake_step
