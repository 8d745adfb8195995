"""`queens-tui count`."""

from pathlib import Path
from typing import Annotated

import typer

from queens_tui.cli.options import Base, Jobs, Json, Pin, Size
from queens_tui.cli.output import note, print_json, progress_bar
from queens_tui.engine.counting import count_solutions

Unique = Annotated[
    bool,
    typer.Option("--unique", help="Count a solution and its turned or mirrored images as one."),
]
Checkpoint = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Save progress to this file, and resume from it."),
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Send the work to the Dask scheduler at this address."),
]


def command(
    n: Size = None,
    pin: Pin = None,
    base: Base = None,
    unique: Unique = False,
    jobs: Jobs = None,
    checkpoint: Checkpoint = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> int:
    """Count the solutions exactly, for N up to 27."""
    pins = None
    if pin is not None:
        from queens_tui.formats.reading import load_board

        board = load_board(pin, base=base, n=n)
        n, pins = board.n, board.queens()
        if board.doubt:
            note(board.doubt)
    n = 8 if n is None else n

    with progress_bar(f"Counting N = {n}") as progress:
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
