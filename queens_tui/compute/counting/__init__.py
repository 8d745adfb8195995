"""Exact counts of solutions. Importing this package loads neither Numba nor NumPy."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from queens_tui.compute.counting.checkpoint import Subtotals
from queens_tui.compute.counting.cluster import cluster_runner
from queens_tui.compute.counting.local import local_runner
from queens_tui.compute.counting.plain import count_classes
from queens_tui.compute.counting.task import Task
from queens_tui.engine.arguments import text_or_path, whole
from queens_tui.helpers.errors import QueensError


@dataclass(frozen=True)
class Count:
    n: int
    solutions: int
    unique: int | None
    """The number of classes under rotation and reflection, if it was asked for."""
    seconds: float
    """Wall time of this run's counting, without loading or compiling."""


def count_solutions(
    n: int,
    *,
    pins: Sequence[int | None] | None = None,
    unique: bool = False,
    jobs: int | None = None,
    checkpoint: str | Path | None = None,
    scheduler: str | None = None,
    progress: Callable[[float, float], None] | None = None,
) -> Count:
    """Count the solutions that keep `pins` (`pins[row]` is a column, or -1 for a free row).

    The work runs on `jobs` threads, or on the Dask cluster at `scheduler`. `progress` is told how
    much is done and out of how much, on the calling thread.
    """
    task = Task.checked(n, pins)
    if unique and pins is not None:
        raise QueensError("--unique cannot go with --pin: turning the board would move the pins")
    if jobs is not None and (jobs := whole(jobs, "jobs")) < 1:
        raise QueensError(f"--jobs must be at least 1, not {jobs}")
    if jobs is not None and scheduler is not None:
        raise QueensError(
            "--jobs cannot go with --scheduler: the cluster decides how many cores are used"
        )
    if not isinstance(scheduler, str | None):
        raise QueensError(f"the scheduler must be given by its address, not as {scheduler!r}")
    if progress is not None and not callable(progress):
        raise QueensError(f"progress must be a function of (done, total), not {progress!r}")
    path = None if checkpoint is None else Path(text_or_path(checkpoint, "the checkpoint"))

    report = progress or (lambda done, total: None)
    runner = local_runner(task, jobs) if scheduler is None else cluster_runner(task, scheduler)
    with Subtotals(task, path) as subtotals, runner as run:
        started = time.perf_counter()
        report(subtotals.subtotal.done, task.jobs)
        for job, solutions in run(subtotals.subtotal.remaining(task.jobs)):
            subtotals.record(job, solutions)
            report(subtotals.subtotal.done, task.jobs)
        seconds = time.perf_counter() - started

    total = subtotals.subtotal.solutions
    started = time.perf_counter()
    classes = count_classes(task.n, total) if unique else None
    return Count(task.n, total, classes, seconds + time.perf_counter() - started)
