"""Ready-made lessons."""

from msgspec import Struct

from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers import make_solver
from queens_tui.engine.view.panels import Panel
from queens_tui.engine.view.scene import OverlayKind
from queens_tui.errors import QueensError
from queens_tui.text import listed


class Preset(Struct, frozen=True):
    name: str
    title: str
    text: str
    algorithm: str
    problem: Problem
    seed: int = 1
    find_all: bool = False
    speed: float | None = None
    panel: Panel = Panel.CODE
    overlay: OverlayKind = OverlayKind.NONE

    def spec(self) -> RunSpec:
        return RunSpec(make_solver(self.algorithm, self.problem), self.seed, self.find_all)


_PRESETS = (
    Preset(
        "tree-4",
        "The whole tree at N = 4",
        "Backtracking visits 17 nodes in all, and finds 2 solutions. Watch the right half of the "
        "board repeat the left, mirrored.",
        "backtracking",
        Problem(4),
        find_all=True,
        speed=4,
        panel=Panel.TREE,
    ),
    Preset(
        "no-solution-3",
        "Why N = 3 has no solution",
        "A corner queen leaves one square in row 1, then none in row 2. A middle queen leaves none "
        "in row 1. That is every case.",
        "backtracking",
        Problem(3),
        speed=2,
        panel=Panel.TREE,
        overlay=OverlayKind.ATTACKED,
    ),
    Preset(
        "textbook-17",
        "The textbook's board with 17 attacks",
        "Each number is the attacks left if that row's queen moves there. Eight moves tie for the "
        "best, 12; step on to see one drawn.",
        "hill-climbing:sideways=0,restarts=0",
        Problem(8, start=(4, 5, 6, 3, 4, 5, 6, 5)),
        overlay=OverlayKind.SCORES,
    ),
    Preset(
        "local-minimum",
        "A strict local minimum",
        "Only 1 attack is left, yet each square's number, the attacks after moving there, is 2 or "
        "more. Step on: the only way out is a restart.",
        "hill-climbing",
        Problem(8, start=(7, 2, 6, 3, 1, 4, 0, 5)),
        overlay=OverlayKind.SCORES,
    ),
    Preset(
        "plateau",
        "A plateau that sideways moves cross",
        "No move lowers this board's 1 attack, so a plain climb stops here. Watch 4 sideways moves "
        "cross the plateau to a way down.",
        "hill-climbing:restarts=0",
        Problem(8, start=(3, 5, 6, 2, 0, 7, 1, 4)),
        overlay=OverlayKind.SCORES,
    ),
    Preset(
        "quench",
        "Annealing, cooled too fast",
        "T falls by a tenth each step, so it freezes in 66 steps with attacks left. Press 3 for "
        "the usual slow cooling, which solves it.",
        "annealing:temperature=1,cooling=0.9,restarts=0",
        Problem(8),
        speed=4,
    ),
    Preset(
        "nauck-1850",
        "Nauck's completion puzzle of 1850",
        "The two blue queens are pinned, on b4 and d5 in chess terms. Only the green squares are "
        "open, and exactly 2 solutions keep the pins.",
        "forward-checking",
        Problem(8, pins=(-1, -1, -1, 3, 1, -1, -1, -1)),
        find_all=True,
        speed=2,
        overlay=OverlayKind.ATTACKED,
    ),
)
PRESETS = {preset.name: preset for preset in _PRESETS}


def find_preset(name: str) -> Preset:
    if name not in PRESETS:
        raise QueensError(f"there is no preset {name!r}: choose from {listed(PRESETS)}")
    return PRESETS[name]
