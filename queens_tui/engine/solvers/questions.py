"""What a search asks of a learner who makes its decisions."""

from collections.abc import Callable, Generator, Mapping, Sequence
from enum import StrEnum
from random import Random
from typing import NamedTuple

from msgspec import Struct

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import Event, Outcome


class Decision(StrEnum):
    """The kinds of position in which a search has to decide."""

    ONE_BEST = "one right answer"
    TIE = "tie"
    DEAD_END = "dead end"
    """A row has no safe square."""
    ALL_TRIED = "all squares tried"
    """A row has safe squares, but each has led to a dead end."""
    NEXT_TRY = "after a backtrack"
    SIDEWAYS = "sideways move"
    LOCAL_MINIMUM = "local minimum"
    WORSE_MOVE = "worse move"
    """Tabu search has to make one, or annealing accepts one."""
    REFUSAL = "refused move"
    STAY = "queen stays"
    GREEDY_START = "greedy start"


class Clue(Struct, frozen=True):
    """A second hint, with what it puts on the board."""

    text: str
    marked: Sequence[Square] = ()
    crossed: Sequence[Square] = ()
    counts: Mapping[Square, int] = {}


class Violation(Struct, frozen=True):
    kind: str
    reason: str
    lines: Sequence[tuple[Square, Square]] = ()
    """From each queen that is to blame."""
    counts: Mapping[Square, int] = {}
    """Numbers to write on the board."""


class Question(Struct, frozen=True):
    """Every answer is a square. A word, such as `stuck`, stands for one."""

    prompt: str
    hint: str
    clue: Clue
    kind: Decision
    allowed: Sequence[Square]
    violation: Callable[[Square], Violation | None]
    """Of any other square. It is called before the board changes."""
    words: Mapping[str, Square] = {}
    row: int | None = None
    """The row that it is about."""
    barred: Mapping[Square, str] = {}
    proposed: Square | None = None
    reason: str = ""
    """Why an allowed answer is right, where the hint does not say."""
    background: str = ""
    """What else a person needs who has not followed the search this far."""

    def about(self, n: int) -> list[Square]:
        """The squares that its prompt speaks of."""
        if self.proposed:
            return [self.proposed]
        return [] if self.row is None else [(self.row, col) for col in range(n)]


class Position(NamedTuple):
    board: Board
    """The quiz's own, which it changes with each answer."""
    event: Event | None
    """The one that led here."""
    lead: Callable[[], Event | None]
    """What the seeded run does next; None once it has ended, or the learner has left its way."""
    rng: Random


Quiz = Generator[Question, Square, Outcome]
"""It is sent only allowed answers, and lasts for one attempt or until the next solution."""

PINNED = Violation("pinned queen", "That queen is pinned: it must stay.")

TRIED_MARK = "○"
"""On a safe square that the board alone would not show to be tried."""
