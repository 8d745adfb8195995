"""Watching a race, and how one leads to the next."""

from collections.abc import Sequence

from msgspec.structs import replace

from queens_tui.engine.phrases import in_words
from queens_tui.engine.playback.race_player import RacePlayer
from queens_tui.engine.problem import MAX_RACED_N, Problem
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec, draw_seed
from queens_tui.engine.solvers import name_of
from queens_tui.engine.solvers.base import Origin
from queens_tui.engine.solvers.options import options_of
from queens_tui.helpers.errors import QueensError
from queens_tui.session.controls import Controls, QuitMessage
from queens_tui.solving import make_solver
from queens_tui.view.frame import status_of
from queens_tui.view.live import RaceFrames

LANES = range(2, 5)
DEFAULT_RACE = ("hill-climbing", "annealing")


def race_specs(algorithms: Sequence[str], problem: Problem, seed: int) -> list[RunSpec]:
    if len(algorithms) not in LANES:
        raise QueensError(f"a race takes two to four algorithms, not {len(algorithms)}")
    if not 1 <= problem.n <= MAX_RACED_N:
        raise QueensError(f"a race takes N from 1 to {MAX_RACED_N:,}, not {problem.n:,}")
    problem = replace(problem, any_n=False)
    return [RunSpec(make_solver(algorithm, problem), seed) for algorithm in algorithms]


def race_from(run: Run) -> tuple[list[str], Problem, int]:
    """The lanes to offer beside a run. They start on its board, if that is full and unsolved."""
    solver, board = run.search, run.board
    start = tuple(board.queens) if board.placed == board.n and not board.solved else None
    ours = solver.algorithm
    if solver.origin is not Origin.BUILT_IN or not solver.takes_start:
        ours = (
            "hill-climbing" if start else "backtracking" if solver.origin is Origin.TRACE else ours
        )
    rival = "annealing" if name_of(ours) != "annealing" else "hill-climbing"
    return [ours, rival], replace(solver.problem, start=start), run.spec.seed


class RaceSession(Controls[RacePlayer]):
    def __init__(
        self, specs: Sequence[RunSpec], *, speed: float | None = None, paused: bool = False
    ) -> None:
        super().__init__(speed, paused)
        self.start(specs)

    @property
    def algorithms(self) -> list[str]:
        return [spec.solver.algorithm for spec in self.specs]

    def titles(self, width: int) -> list[str]:
        """Lanes of one algorithm are told apart by the options in which they differ."""
        solvers = [spec.solver for spec in self.specs]
        titles = []
        for solver in solvers:
            kin = [other for other in solvers if other.name == solver.name]
            differing = ",".join(
                f"{name}={getattr(solver, name)}"
                for name in options_of(type(solver))
                if len({getattr(other, name) for other in kin}) > 1
            )
            titles.append((f"{solver.name} {differing}".rstrip(), differing or solver.name))
        short = any(len(whole) > width for whole, _ in titles)
        return [title[short] for title in titles]

    def start(self, specs: Sequence[RunSpec]) -> None:
        self.specs, self.n, self.seed = specs, specs[0].n, specs[0].seed
        self.problem = specs[0].solver.problem
        self.player = RacePlayer(specs, self.speed, playing=not self.paused)
        self.frames = RaceFrames(self.player)

    def use_size(self, n: int) -> None:
        self.start(
            race_specs(self.algorithms, Problem(n, convention=self.problem.convention), self.seed)
        )

    def resize(self, by: int) -> None:
        self.use_size(self.n + by)

    def restart(self, new_seed: bool = False) -> None:
        seed = draw_seed() if new_seed else self.seed
        self.start(race_specs(self.algorithms, self.problem, seed))

    def quit_message(self) -> QuitMessage:
        results = "; ".join(
            f"{run.solver.algorithm} {in_words(status_of(run, False))} at {run.work:,}"
            for run in self.player.runs
        )
        return QuitMessage(f"race, N {self.n:,}, seed {self.seed}, in evaluations: {results}")
