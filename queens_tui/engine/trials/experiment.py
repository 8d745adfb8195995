"""Many seeded trials of the same solver code that the screen shows, on all cores."""

import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from time import perf_counter

from msgspec import Struct

from queens_tui.engine.events import Outcome
from queens_tui.engine.runs.job import BaseJob, Job
from queens_tui.engine.runs.spec import MAX_SEED, RunSpec
from queens_tui.engine.runs.state import Stats
from queens_tui.engine.solvers.base import Origin, Solver
from queens_tui.engine.trials.convergence import Improvement, Improvements
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.processes import usable_cores
from queens_tui.helpers.workers import map_unordered

MAX_STEPS = 1_000_000
TIME_LIMIT = 10.0
_PROBE_SECONDS = 0.1
_BATCH_SECONDS = 0.1
_MOST_JOBS = 60 if sys.platform == "win32" else 1024
"""Windows waits on at most 63 handles at once."""


class Trial(Struct, frozen=True):
    solver_index: int
    """Which of the solvers that are being compared."""
    seed: int
    outcome: Outcome
    attacks: int
    seconds: float
    stats: Stats
    timed_out: bool
    problem: str = ""
    """Why a user's file could not finish it."""
    unmeasured: frozenset[str] = frozenset()
    improvements: Sequence[Improvement] = ()

    def count(self, name: str) -> int | None:
        """One of its `stats`, unless that was not measured."""
        return None if name in self.unmeasured else int(getattr(self.stats, name))


class Experiment(Struct, frozen=True):
    """Trial k has the seed `seed + k` for every solver, so they all start on the same boards."""

    solvers: Sequence[Solver]
    trials: int
    seed: int
    max_steps: int = MAX_STEPS
    time_limit: float = TIME_LIMIT
    """For users' solvers alone, which may never take another step."""
    notes_improvements: bool = False
    job_for: Callable[[RunSpec, int], BaseJob] = Job
    """What runs a trial whose events and time nobody follows."""

    def seeds(self, solver_index: int) -> range:
        count = self.trials if self.solvers[solver_index].randomised else 1
        return range(self.seed, self.seed + count)

    @property
    def size(self) -> int:
        return sum(len(self.seeds(solver_index)) for solver_index in range(len(self.solvers)))

    def trial(self, solver_index: int, seed: int) -> Trial:
        solver = self.solvers[solver_index]
        limit = self.time_limit if solver.origin is Origin.FILE else None
        seed %= MAX_SEED + 1
        try:
            spec = RunSpec(solver, seed)
            improvements = Improvements(spec.solver) if self.notes_improvements else None
            follow = improvements.follow if improvements else None
            if follow or limit:
                result = Job(spec, self.max_steps, limit, on_events=follow).finish()
            else:
                result = self.job_for(spec, self.max_steps).finish()
        except QueensError as error:
            nothing = frozenset(Stats.__struct_fields__)
            return Trial(
                solver_index, seed, Outcome.ERROR, 0, 0.0, Stats(), False, str(error), nothing
            )
        timed_out = result.outcome is Outcome.OUT_OF_BUDGET and result.seconds >= (limit or 1e99)
        return Trial(
            solver_index,
            result.seed,
            result.outcome,
            result.attacks,
            result.seconds,
            result.stats,
            timed_out,
            result.message if result.outcome is Outcome.ERROR else "",
            spec.solver.unmeasured(),
            improvements.found if improvements else (),
        )


def run_trials(experiment: Experiment, jobs: int | None = None) -> Generator[Trial, None, None]:
    """Every trial, in no fixed order. Closing the iterator ends all the processes it started."""
    jobs = min(jobs or _MOST_JOBS, usable_cores(), _MOST_JOBS)
    left = [experiment.seeds(solver_index) for solver_index in range(len(experiment.solvers))]
    each = [_BATCH_SECONDS] * len(left)
    # A few trials here show whether processes are worth starting, and how much to send each.
    for solver_index, seeds in enumerate(left):
        started, done = perf_counter(), 0
        while done < len(seeds) and (jobs == 1 or _is_quick(experiment, solver_index, started)):
            yield experiment.trial(solver_index, seeds[done])
            done += 1
            each[solver_index] = (perf_counter() - started) / done
        left[solver_index] = seeds[done:]
    batches = (
        (experiment, solver_index, seeds[first : first + size])
        for solver_index, seeds in enumerate(left)
        for size in [max(1, int(_BATCH_SECONDS / each[solver_index]))]
        for first in range(0, len(seeds), size)
    )
    if any(left):
        with closing(map_unordered(_run_batch, batches, min(jobs, sum(map(len, left))))) as results:
            for trials in results:
                yield from trials


def _is_quick(experiment: Experiment, solver_index: int, started: float) -> bool:
    small = experiment.solvers[solver_index].n <= 16
    return small and perf_counter() - started < _PROBE_SECONDS / len(experiment.solvers)


def _run_batch(batch: tuple[Experiment, int, range]) -> list[Trial]:
    experiment, solver_index, seeds = batch
    return [experiment.trial(solver_index, seed) for seed in seeds]
