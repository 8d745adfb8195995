"""`queens-tui count`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from queens_tui.cli import options
from queens_tui.cli.output import Report, note, print_json, progress_bar
from queens_tui.compute.counting import count_solutions
from queens_tui.engine.phrases import By
from queens_tui.engine.problem import DEFAULT_N


@click.command()
@options.size
@options.pin
@options.base
@options.by
@options.encoding
@click.option(
    "--unique", is_flag=True, help="Count a solution and its turned or mirrored images as one."
)
@options.jobs
@click.option(
    "--checkpoint",
    type=options.FILE,
    metavar="FILE",
    help="Save progress to this file, and resume from it.",
)
@click.option(
    "--scheduler", metavar="ADDRESS", help="Send the work to the Dask scheduler at this address."
)
@options.as_json
def command(
    n: int | None,
    pin: str | None,
    base: int | None,
    by: By | None,
    encoding: str | None,
    unique: bool,
    jobs: int | None,
    checkpoint: Path | None,
    scheduler: str | None,
    as_json: bool,
) -> int:
    """Count the solutions exactly, for N up to 27."""
    options.refuse_idle_base(base, "--pin", pin)
    pins = None
    if pin is not None:
        from queens_tui.answers.model import Hints
        from queens_tui.answers.reading import load_board

        board = load_board(pin, Hints(base, n, encoding, by or By.ROWS))
        n, pins = board.n, board.queens()
        if board.doubt:
            note(board.doubt)
    n = DEFAULT_N if n is None else n

    with progress_bar(f"Counting N = {n}") as bar, _resumable(checkpoint, bar) as progress:
        count = count_solutions(
            n,
            pins=pins,
            unique=unique,
            jobs=jobs,
            checkpoint=checkpoint,
            scheduler=scheduler,
            progress=progress,
        )
    if as_json:
        classes = {"unique": count.unique} if unique else {}
        print_json({"n": n, "solutions": count.solutions, **classes, "seconds": count.seconds})
    else:
        print(count.unique if unique else count.solutions)
    return 0


@contextmanager
def _resumable(checkpoint: Path | None, bar: Report) -> Iterator[Report]:
    """Passes progress on, and says when a checkpoint is taken up and when it is left."""
    share: float | None = None

    def progress(done: float, total: float) -> None:
        nonlocal share
        if share is None and done:
            note(f"Resuming from {checkpoint}, at {done / total:.0%}.")
        share = done / total if total else 1
        bar(done, total)

    try:
        yield progress
    except KeyboardInterrupt:
        if checkpoint and share is not None:
            note(f"Stopped at {share:.0%}, and saved in {checkpoint}. The same command resumes it.")
        raise
