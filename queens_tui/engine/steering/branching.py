"""Opening a changed run from the one that it replaces, so that few steps are played again."""

from contextlib import suppress
from operator import ne

from queens_tui.engine.problem import MAX_RACED_N
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers.base import Solver
from queens_tui.engine.steering.steered import Steered

_MOST_COARSENING = 8


def open_run(spec: RunSpec) -> Run:
    # The board of a huge run takes too long to copy for a recount.
    return Run(spec, recounts=spec.n <= MAX_RACED_N)


def branch(old: Run, spec: RunSpec) -> Run:
    """`spec` has other changes than `old`, which is closed or becomes part of the new run."""
    spare = [old, *([old.left_behind] if old.left_behind else [])]
    reached, old.left_behind = max(run.journal.steps for run in spare), None
    changes = list(spec.changes)
    unchanged = next((run for run in spare if list(run.spec.changes) == changes[:-1]), None)
    new = unchanged if unchanged and not changes else open_run(spec)
    if changes:
        if unchanged and isinstance(spec.solver, Steered) and _can_share(old, spec):
            old.seek(changes[-1].step)
            with suppress(OSError):  # With no room for a copy, it plays from the start.
                new.go_on_from(old, spec.solver.open_last_part(spec.seed))
        if unchanged:
            unchanged.seek(unchanged.journal.steps)
        new.compare(reached, unchanged)
    for run in spare:
        if run is not unchanged:
            run.close()
    return new


def _can_share(old: Run, spec: RunSpec) -> bool:
    """Whether it has kept the steps up to the last change, and measured them in the same way."""
    step = spec.changes[-1].step
    earlier = [[one for one in run.changes if one.step < step] for run in (old.spec, spec)]
    is_kept = old.history is not None and old.history.earliest <= step <= old.history.end
    # The series of a far longer run are too coarse for these steps, which are soon played again.
    is_fine = old.journal.steps <= _MOST_COARSENING * step
    return (
        is_kept
        and is_fine
        and earlier[0] == earlier[1]
        and _measures_alike(old.solver, spec.solver)
    )


def _measures_alike(old: Solver, new: Solver) -> bool:
    """A tree search has none of a local one's levels, so nothing is lost between those either."""
    before, after = old.narrator, new.narrator
    is_same = before.metrics == after.metrics and before.scrolls == after.scrolls
    shares_none = all(map(ne, before.metrics, after.metrics))
    is_handed_over = before.scrolls and after.descends and not before.descends and shares_none
    counts_alike = old.grows_tree == new.grows_tree and old.loads_are_moves == new.loads_are_moves
    return counts_alike and (is_handed_over or (is_same and before.descends == after.descends))
