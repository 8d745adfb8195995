"""Going through a run again from its start, to export it, without disturbing the one on screen."""

from collections.abc import Iterator

from queens_tui.engine.events import Event
from queens_tui.engine.run import BATCH, Run, cut_batch
from queens_tui.errors import QueensError


def batches(run: Run, stop: int) -> Iterator[list[Event]]:
    """The events up to step `stop`, which the run has reached. A load or solution ends a batch."""
    if run.history and run.history.earliest == 0 and run.history.end >= stop:
        step = 0
        while step < stop:
            events = run.history.after(step, min(BATCH, stop - step))
            cut_batch(events)
            step += len(events)
            yield events
    elif run.solver.repeatable:
        with Run(run.setup, watched=False) as again:
            while again.step < stop and not again.finished:
                yield again.advance(stop - again.step)
    else:
        raise QueensError(f"this run's steps before {run.earliest:,} are no longer kept")
