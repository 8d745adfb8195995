"""The statistics of a batch of trials."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import fmean

from msgspec import Struct

from queens_tui.engine.events import Outcome
from queens_tui.engine.solvers.base import Solver
from queens_tui.engine.trials.experiment import Trial

_Z95 = 1.959963984540054


class Summary(Struct, frozen=True):
    """Its fields are the keys of `compare --json`."""

    n: int
    algorithm: str
    trials: int
    solved: int
    success_rate: float | None
    ci95: tuple[float, float]
    mean_moves_solved: float | None
    mean_moves_failed: float | None
    mean_restarts: float | None
    mean_evaluations: float | None
    mean_steps: float | None
    outcomes: dict[str, int]
    seconds: float
    mean_nodes: float | None
    """Queens placed by a search that grows a tree; None for any other."""
    mean_backtracks: float | None


class SolverTrials(Struct, frozen=True):
    """One solver of an experiment, with what became of it."""

    solver: Solver
    trials: Sequence[Trial]
    summary: Summary

    @property
    def grows_tree(self) -> bool:
        return _grows_tree(self.solver, self.trials)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval, which stays honest near 0 and 1."""
    if not trials:
        return 0.0, 1.0
    centre = successes + _Z95**2 / 2
    spread = _Z95 * sqrt(successes * (trials - successes) / trials + _Z95**2 / 4)
    low, high = ((centre + sign * spread) / (trials + _Z95**2) for sign in (-1, 1))
    return (low if successes else 0.0), (high if successes < trials else 1.0)


def summarise(solver: Solver, trials: Sequence[Trial]) -> Summary:
    solved = [trial for trial in trials if trial.outcome is Outcome.SOLVED]
    failed = [trial for trial in trials if trial.outcome is not Outcome.SOLVED]
    trees = trials if _grows_tree(solver, trials) else ()
    return Summary(
        n=solver.n,
        algorithm=solver.algorithm,
        trials=len(trials),
        solved=len(solved),
        success_rate=len(solved) / len(trials) if trials else None,
        ci95=wilson(len(solved), len(trials)),
        mean_moves_solved=_mean("moves", solved),
        mean_moves_failed=_mean("moves", failed),
        mean_restarts=_mean("restarts", trials),
        mean_evaluations=_mean("evaluations", trials),
        mean_steps=_mean("steps", trials),
        outcomes=dict(sorted(Counter(trial.outcome.value for trial in trials).items())),
        seconds=sum(trial.seconds for trial in trials),
        mean_nodes=_mean("placements", trees),
        mean_backtracks=_mean("removals", trees),
    )


def _grows_tree(solver: Solver, trials: Sequence[Trial]) -> bool:
    """Of a user's file, only its moves tell."""
    return solver.grows_tree and not any(
        trial.stats.moves or "placements" in trial.unmeasured for trial in trials
    )


def _mean(name: str, trials: Iterable[Trial]) -> float | None:
    numbers = [count for trial in trials if (count := trial.count(name)) is not None]
    return fmean(numbers) if numbers else None
