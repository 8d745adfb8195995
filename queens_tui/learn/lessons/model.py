"""A lesson, and one's place in it."""

from msgspec import Struct, field
from msgspec.structs import replace

from queens_tui.engine.phrases import USUAL, By, Convention, Numbering
from queens_tui.engine.problem import DEFAULT_N, Problem
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers.base import Solver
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


class Stop(Setting, frozen=True, kw_only=True):
    text: str
    step: int = 0
    practice: bool = False
    name: str = ""

    def problem(self, preferred: Convention = USUAL) -> Problem:
        return Problem(self.n, self.pin, self.start, preferred.unless(self.by, self.labels))

    def solver(self, preferred: Convention = USUAL) -> Solver:
        return make_solver(self.algorithm, self.problem(preferred))


class Lesson(Struct, frozen=True):
    title: str
    stops: tuple[Stop, ...]
    at: int = 0

    @property
    def stop(self) -> Stop:
        return self.stops[self.at]

    def spec(self, preferred: Convention = USUAL) -> RunSpec:
        return RunSpec(self.stop.solver(preferred), self.stop.seed, self.stop.all)

    def unless(self, seed: int | None, by: By | None, labels: Numbering | None) -> "Lesson":
        """With the flags that were given. A seed is for this stop alone."""
        stops = [replace(one, by=by or one.by, labels=labels or one.labels) for one in self.stops]
        if seed is not None:
            stops[self.at] = replace(stops[self.at], seed=seed)
        return replace(self, stops=tuple(stops))

    def text_at(self, step: int, ended: bool = False) -> str:
        """A stop beyond the end of its run is at the end."""
        here = step == self.stop.step or (ended and step < self.stop.step)
        return self.stop.text if here else ""
