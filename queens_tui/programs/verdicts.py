"""How a program's answer is judged, in `judge` and on the screen alike."""

from enum import StrEnum

from msgspec import Struct


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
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
    seconds: float = 0.0
    seed: int = 0
    uses_random: bool = False
    """Whether it drew a random number, so that another seed may go otherwise."""
    listed: int | None = None
    """How many boards it gave, if it gave a list of them."""
    attacked: tuple[int, ...] | None = None
    """The board with attacks that `problem` ends on. Only tracing tells what its squares are."""
