"""`record`: save a run as a trace or an animation."""

from collections.abc import Iterator
from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer

from queens_tui.cli.options import Base, Force, Pin, Size
from queens_tui.cli.output import note
from queens_tui.cli.run_options import Algorithm, All, From, Seed, read_problem, read_setup
from queens_tui.cli.searching import checked, report, step_counter
from queens_tui.engine.events import Ending, Event, Outcome
from queens_tui.engine.headless import describe
from queens_tui.engine.retelling import batches
from queens_tui.engine.run import Run
from queens_tui.engine.scene import OverlayKind
from queens_tui.errors import QueensError
from queens_tui.files import atomic_write
from queens_tui.formats import trace
from queens_tui.text import plural


def command(
    output: Annotated[
        Path, typer.Option("-o", "--output", metavar="FILE", help="RUN.jsonl or RUN.gif.")
    ],
    n: Size = None,
    algorithm: Algorithm = None,
    seed: Seed = None,
    find_all: All = False,
    start: From = None,
    pin: Pin = None,
    base: Base = None,
    max_steps: Annotated[int, typer.Option(min=0, metavar="K", help="Stop here.")] = 2_000_000,
    overlay: Annotated[
        OverlayKind | None, typer.Option(help="What a GIF lays over the board.")
    ] = None,
    force: Force = False,
) -> int:
    """Save a run as an animated GIF, or as a trace for `replay`."""
    kind = output.suffix.lower()
    if kind not in (".gif", ".jsonl"):
        raise QueensError(f"record writes .jsonl or .gif, and {output} is neither")
    setup = read_setup(read_problem(n, start, pin, base), algorithm, seed, find_all)
    if setup.n < 1:
        raise QueensError("N must be at least 1 for there to be a board to show")
    with atomic_write(output, replace=force) as stream, Run(setup, watched=kind == ".gif") as run:
        started = perf_counter()
        if kind == ".jsonl":
            trace.write_header(stream, setup)
        for events in _play(run, max_steps):
            if kind == ".jsonl":
                trace.write_events(stream, events)
        ending = _ending(run)
        result = describe(run, ending, perf_counter() - started)
        if kind == ".jsonl":
            trace.write_ending(stream, ending)
        else:
            from queens_tui.formats.animation import write_animation

            shown = overlay or setup.solver.overlay
            write_animation(stream, run, batches(run, run.step), ending, shown)
    note(f"Wrote {output}.")
    return report(checked(result))


def _solved(run: Run) -> bool:
    return run.on_solution and not run.setup.find_all


def _play(run: Run, max_steps: int) -> Iterator[list[Event]]:
    with step_counter() as on_progress:
        while not (run.finished or _solved(run) or (run.step == max_steps and run.peek())):
            yield run.advance(max_steps - run.step)
            if on_progress:
                on_progress(run)


def _ending(run: Run) -> Ending:
    if _solved(run):
        return Ending(Outcome.SOLVED, run.sentence())
    limit = f"Not finished: the recording reached its limit of {plural(run.step, 'step')}."
    return run.ending or Ending(Outcome.OUT_OF_BUDGET, limit)
