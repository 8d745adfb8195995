"""Putting a search into words, and the plain wording that it gets if it has none of its own."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from queens_tui.engine.board import Board, Square, attacked_squares
from queens_tui.engine.events import (
    NOWHERE,
    Event,
    Load,
    Move,
    Outcome,
    Place,
    Reject,
    Remove,
    Solution,
    Swap,
)
from queens_tui.engine.phrases import in_words, puzzle, solved
from queens_tui.engine.problem import UNSOLVABLE, Problem
from queens_tui.engine.solvers.diagrams import Diagram
from queens_tui.helpers.text import plural

Levels = tuple[float, float]
ABSENT = -1
"""The level of a metric that has nothing to show."""
_MOST_SHADED = 200
"""On a larger board, counting the attacked squares would cost far more than a step does."""


class ShownVariable(NamedTuple):
    name: str
    value: str
    lit: str = ""
    """The word of the value that this step added or met, or the whole of a changed value."""
    refuses: bool = False


ShownVariables = Sequence[ShownVariable | tuple[str, str]]


class Call(NamedTuple):
    """A frame of the call stack, such as `solve(2)`, at `col = 4`."""

    name: str
    detail: str = ""


class Marks(NamedTuple):
    """What a step puts on the board, beyond what its event shows."""

    scored_row: int | None = None
    """The row whose squares it weighed against each other."""
    dead_row: int | None = None
    """The row that it leaves with no open square."""
    barred: Mapping[Square, str] = {}
    """Squares that the search has ruled out for now, each with the label that says why."""
    removed_earlier: Collection[Square] = ()
    """Squares that no queen attacked before this step, but that were already ruled out."""


class Narrated(Protocol):
    problem: Problem

    @property
    def summary(self) -> str: ...

    @property
    def pseudocode(self) -> Sequence[str]: ...


S = TypeVar("S", bound=Narrated)
F = TypeVar("F", bound=tuple[object, ...])


named = tuple.__new__
"""`named(Kind, values)` makes facts for a third of the cost of `Kind(*values)`, in hot loops."""


def facts_of(event: Event, kind: type[F]) -> F:
    """An event's facts by name. History and traces give them back as a plain tuple."""
    return event.facts if type(event.facts) is kind else kind(*event.facts)


class Narrator(Generic[S]):
    """Pure functions of an event and the board after it, so they are right after any rewind."""

    metrics = ("attacked squares", "queens")
    """What `levels` measures. The word `attacks` is kept for pairs of queens on the board."""
    graphed: tuple[int, ...] = (0,)
    """The metrics that are worth a graph, the chief one first."""
    descends = False
    """Whether the first metric is a cost that the search tries to bring down."""
    scrolls = True
    """Whether the screen graphs only the latest changes, since a whole run would be noise."""
    has_stack = False
    diagram_name = ""
    """What its own picture is called, if it has one."""
    leads_to: ClassVar[Mapping[int, tuple[int, ...]]] = {}
    """For an event's line, all the lines that its step runs."""
    speed: float = 10
    """Steps a second at which N = 8 takes some 10 to 30 seconds."""
    overlay = "attacked"

    def __init__(self, solver: S) -> None:
        self.solver, self.n, self.names = solver, solver.problem.n, solver.problem.names
        if self.n > _MOST_SHADED and not self.descends:
            self.graphed, self.overlay = (1,), "none"

    @cached_property
    def pseudocode(self) -> Sequence[str]:
        return [self.names.reword(line) for line in self.solver.pseudocode]

    def at(self, event: Event | None) -> "Narrator[Any]":
        """The narrator whose code, picture and graphs go with a step. A changed run has several."""
        return self

    def counts_attacks(self, metric: int) -> bool:
        return self.metrics[metric] == "attacks"

    def metric_label(self, metric: int) -> str:
        return self.names.reword(self.metrics[metric])

    def levels(self, board: Board, event: Event | None) -> Levels | None:
        """The two graphs' values, or None if they are as on the step before."""
        if self.descends:
            return board.attacks if board.placed == self.n else ABSENT, board.placed
        return None if type(event) is Reject else (self.covered(board), board.placed)

    def covered(self, board: Board) -> int:
        return attacked_squares(board) if self.n <= _MOST_SHADED else ABSENT

    def graph_attacks(self) -> None:
        """For a search that improves a full board."""
        self.metrics, self.overlay = ("attacks", "queens"), "none"
        self.descends, self.scrolls = True, False

    def variables(self, board: Board, event: Event | None) -> ShownVariables:
        """Names and values to show under the pseudocode."""
        return []

    def lines_run(self, board: Board, event: Event) -> Sequence[int]:
        return self.leads_to.get(event.line, (event.line,))

    def calls(self, board: Board, event: Event | None) -> Sequence[Call]:
        """The call stack, from the outermost frame in."""
        return ()

    def printed(self, event: Event | None) -> Sequence[str]:
        """The latest lines that a user's program has printed."""
        return ()

    def diagram(self, board: Board, event: Event | None, chosen: int | None) -> Diagram | None:
        """Its own picture of this step. `chosen` is the item of it that the viewer is on."""
        return None

    def marks(self, board: Board, event: Event | None) -> Marks:
        return Marks()

    def moved(self, event: Move | Swap) -> str:
        if isinstance(event, Swap):
            return (
                f"Swap the queens of {self.names.row(event.row)} and {self.names.row(event.other)}"
            )
        return f"Move {self.names.move(event.row, event.origin, event.col)}"

    def warning(self, event: Event | None) -> str:
        """What casts doubt on a solution, though it is one."""
        return ""

    def introduce(self, board: Board) -> str:
        """The sentence for step 0."""
        if self.solver.problem.start is not None:
            return f"The search starts on the given board, with {plural(board.attacks, 'attack')}."
        if board.placed:
            pinned = plural(board.placed, "pinned queen")
            return f"The search must keep {pinned}, and place {self.n - board.placed:,} more."
        return f"{puzzle(self.n)} {self.names.reword(self.solver.summary)}".rstrip()

    def explain(self, board: Board, event: Event) -> str:
        """One sentence on what a step did and why."""
        attacks, names = plural(board.attacks, "attack"), self.names
        match event:
            case Solution():
                return solved(self.n)
            case Load():
                return f"{'Restart' if event.after else 'Start'} on a new board, with {attacks}."
            case Remove(row, col):
                return f"Take back the queen at {names.square((row, col))}."
            case Move() | Swap():
                return f"{self.moved(event)}, which leaves {attacks}."
            case Reject(row, col, attacker):
                square = names.square((row, col))
                if attacker == NOWHERE:
                    return f"Refuse {square}, though no queen attacks it."
                queen = attacker, board.queens[attacker]
                line = names.shared_line((row, col), queen)
                return (
                    f"Refuse {square}: the queen at {names.square(queen)} attacks it along {line}."
                )
            case Place(row, col):
                placed = f"Place a queen at {names.square((row, col))}"
                if attackers := board.attackers(row, col):
                    return f"{placed}. The queens {names.clash(attackers[0], (row, col))}."
                return f"{placed}: no queen attacks it."

    def conclude(self, outcome: Outcome, board: Board, solutions: int) -> str:
        """One sentence on why the search has stopped."""
        if outcome is Outcome.SOLVED:
            return solved(self.n)
        if outcome is Outcome.IMPOSSIBLE and self.n in UNSOLVABLE:
            return f"Impossible: {self.n} queens do not fit on a {self.n}x{self.n} board."
        return f"Not solved: the search has stopped ({in_words(outcome)})."
