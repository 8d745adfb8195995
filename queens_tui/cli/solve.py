"""`solve`: search without a screen."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click
from msgspec import json

from queens_tui.cli import options, run_options
from queens_tui.cli.output import note, print_json, progress_bar
from queens_tui.cli.run_options import (
    headless_solver,
    read_problem,
    seed_or_drawn,
)
from queens_tui.cli.searching import checked, report, step_counter
from queens_tui.engine.batch.job import Job, Queens, Result
from queens_tui.engine.batch.solve import COMPILED_FROM, candidates, settle
from queens_tui.engine.events import Outcome
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.runs.state import Stats
from queens_tui.engine.solvers import SWAP_REPAIR
from queens_tui.engine.symmetry import canonical
from queens_tui.errors import QueensError
from queens_tui.files import atomic_write, check_writable
from queens_tui.formats.writing import FORMATS, choose_format, write_board, write_boards
from queens_tui.text import plural

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_LARGEST_ON_A_TERMINAL = 10_000


class _Destination:
    """Where the boards go, and how. Made first, so that a bad path is refused at once."""

    def __init__(self, n: int, path: Path | None, format: str | None, json: bool, force: bool):
        if json and not path and format not in (None, "json"):
            raise QueensError(f"--json and --format {format} both want standard output: add -o")
        self.format = choose_format(path, "json" if json and not path else format, n)
        self.path, self.summary, self._force = path, json and path is not None, force
        if path:
            check_writable(path, replace=force)
        elif self.format == "png" and sys.stdout.isatty():
            raise QueensError("a PNG cannot be shown on a terminal: add -o FILE.png")

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        if self.path is None:
            yield sys.stdout.buffer
            return
        with atomic_write(self.path, replace=self._force) as stream:
            yield stream
        note(f"Wrote {self.path}.")


@click.command()
@run_options.run
@click.option("--max-steps", type=click.IntRange(0), metavar="K", help="Give up after K steps.")
@click.option("--unique", is_flag=True, help="List one solution of each class under symmetry.")
@options.output
@click.option("--format", metavar="F", help=f"{', '.join(FORMATS)}; else by the extension of -o.")
@options.force
@options.as_json
def command(
    n: int | None,
    algorithm: str | None,
    seed: int | None,
    find_all: bool,
    start: str | None,
    pin: str | None,
    base: int | None,
    max_steps: int | None,
    unique: bool,
    output: Path | None,
    format: str | None,
    force: bool,
    as_json: bool,
) -> int:
    """Find a solution, or all of them, without the screen.

    Without -a, an algorithm is chosen to suit the problem: for huge N that is swap-repair.
    """
    problem, seed = read_problem(n, start, pin, base), seed_or_drawn(seed)
    find_all = find_all or unique
    if unique and pin is not None:
        raise QueensError("--unique cannot go with --pin, since pins break the symmetry")
    plain = problem == Problem(problem.n) and not find_all and max_steps is None
    if algorithm == SWAP_REPAIR and not plain:
        raise QueensError(f"{SWAP_REPAIR} takes no --all, --from, --pin or --max-steps")
    destination = _Destination(problem.n, output, format, as_json, force)
    if algorithm == SWAP_REPAIR or (algorithm is None and plain and _is_huge(problem.n)):
        result = _solve_huge(problem.n, seed, destination)
    else:
        algorithms = (
            [algorithm] if algorithm else [one.name for one in candidates(problem, find_all)]
        )
        specs = [
            RunSpec(headless_solver(algorithm, problem), seed, find_all) for algorithm in algorithms
        ]
        if find_all:
            result = _solve_all(specs[0], max_steps, unique, destination)
        else:
            with step_counter() as on_progress:
                result = checked(settle(specs, max_steps, on_progress).result())
            _write_one(result, result.queens, destination)
    if destination.summary:
        print_json({"n": result.n, **result.record()})
    return report(result)


def _is_huge(n: int) -> bool:
    if n < COMPILED_FROM:
        return False
    from queens_tui.engine.kernels import kernels_available

    return kernels_available()


def _solve_huge(n: int, seed: int, destination: _Destination) -> Result:
    from queens_tui.engine.batch.huge import solve_huge

    with progress_bar(f"N = {n:,}") as progress:
        huge = solve_huge(n, seed, progress)
    if huge.queens is None:
        outcome, message = Outcome.IMPOSSIBLE, f"Impossible: N = {n} has no solution."
    else:
        outcome, message = Outcome.SOLVED, f"Solved and verified: {plural(n, 'queen')}."
    placed = 0 if huge.queens is None else n
    stats = Stats(placements=placed, moves=huge.swaps, restarts=huge.restarts)
    result = Result(n, SWAP_REPAIR, seed, outcome, message, (), 0, huge.seconds, stats)
    _write_one(result, (-1,) * n if huge.queens is None else huge.queens, destination)
    return result


def _write_one(
    result: Result, queens: "Queens | NDArray[np.int32]", destination: _Destination
) -> None:
    # Only JSON can say beside a board that it is no answer.
    if not result.solved and destination.format != "json":
        if destination.path:
            note(f"{destination.path} was not written.")
    elif result.n > _LARGEST_ON_A_TERMINAL and not destination.path and sys.stdout.isatty():
        if destination.format == "json":
            print_json({"n": result.n, **result.record()})
        note("The board is too large for a terminal: -o FILE.list saves it.")
    else:
        with destination.open() as stream:
            write_board(stream, destination.format, queens, record=result.record())
            stream.flush()


def _solve_all(
    spec: RunSpec, max_steps: int | None, unique: bool, destination: _Destination
) -> Result:
    classes: set[Queens] = set()
    with step_counter(shown=destination.path is not None or not sys.stdout.isatty()) as on_progress:
        job = Job(spec, max_steps, on_progress=on_progress)
        found = _one_of_each(job, classes) if unique else iter(job)
        if destination.format == "json":
            with destination.open() as stream:
                _stream_json(stream, job, found)
        elif (first := next(found, None)) is not None:
            with destination.open() as stream:
                boards = _flushing(chain([first], found), None if destination.path else stream)
                write_boards(stream, destination.format, spec.n, boards)
                checked(job.result())
                stream.flush()
        elif destination.path:
            note(f"{destination.path} was not written.")
    if unique:
        note(f"Listed {plural(len(classes), 'class', 'classes')} under rotation and reflection.")
    return checked(job.result())


def _one_of_each(solutions: Iterable[Queens], classes: set[Queens]) -> Iterator[Queens]:
    for queens in solutions:
        if (family := canonical(queens)) not in classes:
            classes.add(family)
            yield queens


def _flushing(solutions: Iterable[Queens], stream: BinaryIO | None) -> Iterator[Queens]:
    for queens in solutions:
        yield queens
        if stream:
            stream.flush()


def _stream_json(stream: BinaryIO, job: Job, solutions: Iterable[Queens]) -> None:
    """The solutions come first, since the rest is known only once they are all out."""
    stream.write(b'{"version":1,"n":%d,"solutions":[' % job.run.spec.n)
    for index, queens in enumerate(solutions):
        stream.write(b",\n"[index == 0 :] + json.encode(queens))
    result = job.result()
    stream.write(b"\n]," + json.encode({"queens": result.queens, **result.record()})[1:] + b"\n")
    stream.flush()
