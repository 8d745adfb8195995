"""The ready-made lessons: a TOML file each, beside this one."""

from pathlib import Path

from msgspec import Struct, field, toml

from queens_tui.engine.phrases import USUAL, By, Convention
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.spec import RunSpec, make_solver
from queens_tui.engine.view.request import Panel
from queens_tui.engine.view.scene import OverlayKind
from queens_tui.errors import QueensError
from queens_tui.text import listed

LESSONS = (
    "tree-4",
    "no-solution-3",
    "textbook-17",
    "local-minimum",
    "plateau",
    "quench",
    "nauck-1850",
)


class Stop(Struct, frozen=True):
    step: int
    text: str


class Lesson(Struct, frozen=True):
    title: str
    n: int
    algorithm: str
    stops: tuple[Stop, ...]
    start: tuple[int, ...] | None = field(default=None, name="from")
    pin: tuple[int, ...] | None = None
    seed: int = 1
    all: bool = False
    speed: float | None = None
    by: By | None = None
    panel: Panel | None = None
    overlay: OverlayKind = OverlayKind.NONE

    def spec(self, habit: Convention = USUAL) -> RunSpec:
        problem = Problem(self.n, self.pin, self.start, habit.unless(self.by))
        return RunSpec(make_solver(self.algorithm, problem), self.seed, self.all)

    def text_at(self, step: int) -> str:
        return next((stop.text for stop in self.stops if stop.step == step), "")


def find_lesson(name: str) -> Lesson:
    if name not in LESSONS:
        raise QueensError(f"there is no preset {name!r}: choose from {listed(LESSONS)}")
    return toml.decode(Path(__file__).with_name(f"{name}.toml").read_bytes(), type=Lesson)
