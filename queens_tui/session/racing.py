"""Watching a race, and how one leads to the next."""

from collections.abc import Sequence

from queens_tui.engine.phrases import USUAL, Convention, in_words
from queens_tui.engine.playback.race_player import RacePlayer
from queens_tui.engine.problem import MAX_RACED_N, Problem
from queens_tui.engine.runs.spec import RunSpec, draw_seed
from queens_tui.engine.solvers.options import options_of
from queens_tui.errors import QueensError
from queens_tui.session.controls import Controls, QuitMessage
from queens_tui.solving import make_solver
from queens_tui.view.frame import status_of
from queens_tui.view.live import RaceFrames

LANES = range(2, 5)
DEFAULT_RACE = ("hill-climbing", "annealing")


def race_specs(
    algorithms: Sequence[str], n: int, seed: int, convention: Convention = USUAL
) -> list[RunSpec]:
    if len(algorithms) not in LANES:
        raise QueensError(f"a race takes two to four algorithms, not {len(algorithms)}")
    if not 1 <= n <= MAX_RACED_N:
        raise QueensError(f"a race takes N from 1 to {MAX_RACED_N:,}, not {n:,}")
    problem = Problem(n, convention=convention)
    return [RunSpec(make_solver(algorithm, problem), seed) for algorithm in algorithms]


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
        self.convention = specs[0].solver.problem.convention
        self.player = RacePlayer(specs, self.speed, playing=not self.paused)
        self.frames = RaceFrames(self.player)

    def use_size(self, n: int) -> None:
        self.start(race_specs(self.algorithms, n, self.seed, self.convention))

    def resize(self, by: int) -> None:
        self.use_size(self.n + by)

    def restart(self, new_seed: bool = False) -> None:
        seed = draw_seed() if new_seed else self.seed
        self.start(race_specs(self.algorithms, self.n, seed, self.convention))

    def quit_message(self) -> QuitMessage:
        results = "; ".join(
            f"{run.solver.algorithm} {in_words(status_of(run, False))} at {run.work:,}"
            for run in self.player.runs
        )
        return QuitMessage(f"race, N {self.n:,}, seed {self.seed}, in evaluations: {results}")
