"""A lesson, and one's place in it."""

from msgspec import Struct, field
from msgspec.structs import replace

from queens_tui.engine.board import Square
from queens_tui.engine.phrases import USUAL, By, Convention, Names, Numbering
from queens_tui.engine.problem import DEFAULT_N, Problem
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.steering.steering import with_changes
from queens_tui.helpers.errors import QueensError
from queens_tui.learn.practice import USUAL_QUESTIONS
from queens_tui.programs.naming import ProgramName
from queens_tui.solving import make_solver
from queens_tui.view.request import Panel
from queens_tui.view.scene import OverlayKind


class Setting(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A run and its view: the keys that a file takes at its top, and in any stop."""

    n: int = DEFAULT_N
    algorithm: str = "backtracking"
    start: tuple[int, ...] | None = field(default=None, name="from")
    pin: tuple[int, ...] | None = None
    seed: int = 1
    all: bool = False
    speed: float | None = None
    by: By | None = None
    labels: Numbering | None = None
    panel: Panel | None = None
    overlay: OverlayKind = OverlayKind.NONE
    graph: bool = False


class Stop(Setting, frozen=True, kw_only=True):
    text: str
    page_text: str = ""
    """The same text in a page's words. Reading a file works it out."""
    step: int = 0
    marks: tuple[Square, ...] = ()
    practice: bool = False
    questions: int = USUAL_QUESTIONS
    play: bool = False
    name: str = ""
    at: tuple[tuple[int, str], ...] = ()
    """Changes to the run, as `--at` takes them."""

    @property
    def has_exercise(self) -> bool:
        return self.play or self.practice

    def problem(self, preferred: Convention = USUAL) -> Problem:
        return Problem(self.n, self.pin, self.start, preferred.unless(self.by, self.labels))


class Lesson(Struct, frozen=True):
    title: str
    stops: tuple[Stop, ...]
    summary: str = ""
    at: int = 0
    name: str = ""
    """In the course. A lesson from a file has none."""
    trusted: bool = False
    """Whether the programs that it names may run."""

    @property
    def stop(self) -> Stop:
        return self.stops[self.at]

    @property
    def is_at_end(self) -> bool:
        return self.at + 1 == len(self.stops)

    @property
    def programs(self) -> list[str]:
        named = dict.fromkeys(stop.algorithm for stop in self.stops)
        return [algorithm for algorithm in named if ProgramName.parse(algorithm)]

    @property
    def needs_trust(self) -> bool:
        return not self.trusted and self.stop.algorithm in self.programs

    def algorithm(self) -> str:
        """Of the present stop. Making a solver of a program runs it, so the check is here."""
        if self.needs_trust:
            raise QueensError(
                f"this lesson would run the program {self.stop.algorithm}. "
                "Read that file first; if it is safe, add --trust"
            )
        return self.stop.algorithm

    def spec(self, preferred: Convention = USUAL) -> RunSpec:
        solver = make_solver(self.algorithm(), self.stop.problem(preferred))
        # A stop's squares are counted from 0, whatever the reader's labels are.
        return with_changes(
            RunSpec(solver, self.stop.seed, self.stop.all), self.stop.at, Names(solver.n)
        )

    def unless(self, seed: int | None, by: By | None, labels: Numbering | None) -> "Lesson":
        """With the flags that were given. A seed is for this stop alone."""
        stops = [replace(one, by=by or one.by, labels=labels or one.labels) for one in self.stops]
        if seed is not None:
            stops[self.at] = replace(stops[self.at], seed=seed)
        return replace(self, stops=tuple(stops))

    def is_shown_at(self, step: int, ended: bool) -> bool:
        """Whether a run is at the stop's step. A stop beyond the end of its run is at the end."""
        return step == self.stop.step or (ended and step < self.stop.step)
