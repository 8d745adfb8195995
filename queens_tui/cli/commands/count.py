"""`queens-tui count`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click

from queens_tui.cli import options
from queens_tui.cli.output import Report, note, print_json, progress_bar
from queens_tui.cli.streams import reader_has_left
from queens_tui.compute.counting import Count, count_solutions
from queens_tui.compute.counting.task import Task
from queens_tui.engine.phrases import By
from queens_tui.engine.problem import DEFAULT_N, MAX_COUNTED_N
from queens_tui.helpers import ranges
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import is_whole


def _parse_sizes(text: str) -> int | list[int]:
    """A range stays one even if it has a single size, so that its output keeps its form."""
    if is_whole(text) or not re.search(r"\.\.|[,/]", text):
        return options.parse_size(text)
    return ranges.whole_numbers(text, "N", MAX_COUNTED_N + 1)


@click.command()
@click.argument("n", type=_parse_sizes, required=False, metavar="[N|A..B]")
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
    n: int | list[int] | None,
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
    """Count the solutions exactly, for N up to 27. A range prints each size and its total."""
    options.refuse_idle_base(base, "--pin", pin)
    count_at = partial(_count, unique=unique, jobs=jobs, checkpoint=checkpoint, scheduler=scheduler)
    if isinstance(n, list):
        if pin is not None or checkpoint:
            flag = "--checkpoint" if checkpoint else "--pin"
            raise QueensError(f"{flag} is for a board of one size, and not for a range")
        Task.checked(max(n), None)  # Before hours go into the sizes below it.
        _print_range(map(count_at, n), as_json)
        return 0
    pins = None
    if pin is not None:
        from queens_tui.answers.model import Hints
        from queens_tui.answers.reading import load_board

        board = load_board(pin, Hints(base, n, encoding, by or By.ROWS))
        n, pins = board.n, board.queens()
        if board.doubt:
            note(board.doubt)
    count = count_at(DEFAULT_N if n is None else n, pins)
    if as_json:
        print_json(_record(count))
    else:
        print(_total(count))
    return 0


def _count(
    n: int,
    pins: Sequence[int] | None = None,
    *,
    unique: bool,
    jobs: int | None,
    checkpoint: Path | None,
    scheduler: str | None,
) -> Count:
    with progress_bar(f"Counting N = {n}") as bar, _resumable(checkpoint, bar) as progress:
        return count_solutions(
            n,
            pins=pins,
            unique=unique,
            jobs=jobs,
            checkpoint=checkpoint,
            scheduler=scheduler,
            progress=progress,
        )


def _print_range(counts: Iterable[Count], as_json: bool) -> None:
    if as_json:
        print_json({"counts": list(map(_record, counts))})
        return
    for count in counts:
        print(count.n, _total(count), flush=True)
        if reader_has_left():
            return


def _total(count: Count) -> int:
    return count.solutions if count.unique is None else count.unique


def _record(count: Count) -> dict[str, object]:
    classes = {} if count.unique is None else {"unique": count.unique}
    return {"n": count.n, "solutions": count.solutions, **classes, "seconds": count.seconds}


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
