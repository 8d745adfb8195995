"""`solve`: search without a screen."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from typing import BinaryIO

import click
from msgspec import json
from msgspec.structs import replace

from queens_tui.cli import options, run_options
from queens_tui.cli.formats import file_format
from queens_tui.cli.output import Destination, note, print_json, progress_bar
from queens_tui.cli.reports.search import checked, report, step_counter
from queens_tui.cli.run_options import RunOptions
from queens_tui.cli.streams import reader_has_left
from queens_tui.cli.waiting import waiting_line
from queens_tui.compute.jobs import job_for
from queens_tui.engine.board import Queens
from queens_tui.engine.events import Ending, Outcome
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.job import BaseJob, Result, Standing
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers.base import Origin
from queens_tui.engine.symmetry import canonical, is_canonical
from queens_tui.export import versioned
from queens_tui.export.writing import FORMATS, choose_format, write_board, write_boards
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import plural
from queens_tui.programs.naming import ProgramName
from queens_tui.solving import solve, specs_for

_LARGEST_ON_A_TERMINAL = 10_000


class _Target:
    """Where the boards go, and how. Made first, so that a bad path is refused at once."""

    def __init__(self, problem: Problem, output: Destination, format: str | None, json: bool):
        path = output.path
        if json and not path and format not in (None, "json"):
            raise QueensError(f"--json and --format {format} both want standard output: add -o")
        self.format = choose_format(path, "json" if json and not path else format, problem.n)
        self.convention = problem.convention
        self.path, self.open, self.summary = path, output.open, json and path is not None
        output.check()
        if not path and not FORMATS[self.format].is_text and sys.stdout.isatty():
            advice = f"add -o FILE.{self.format}"
            raise QueensError(f"a {self.format.upper()} cannot be shown on a terminal: {advice}")


@click.command(cls=run_options.Searching)
@run_options.run
@click.option("--max-steps", type=click.IntRange(0), metavar="K", help="Give up after K steps.")
@click.option(
    "--unique", is_flag=True, help="Leave out solutions that are turned or mirrored copies."
)
@click.option(
    "--limit", type=click.IntRange(1), metavar="K", help="With --all, stop after K solutions."
)
@options.output
@file_format
@options.force
@options.as_json
def command(
    run: RunOptions,
    max_steps: int | None,
    unique: bool,
    limit: int | None,
    output: Destination,
    format: str | None,
    as_json: bool,
) -> int:
    """Find a solution, or all of them, without the screen.

    Without -a, an algorithm is chosen to suit the problem: for huge N that is swap-repair.
    """
    problem, algorithm, seed, find_all = run.wanted()
    find_all = find_all or unique
    if limit and not find_all:
        raise QueensError("--limit goes with --all or --unique")
    if unique and (run.pin is not None or problem.pins):
        raise QueensError(
            "--unique cannot go with --pin, because turning the board would move the pinned queens"
        )
    target = _Target(problem, output, format, as_json)
    is_program = bool(algorithm and ProgramName.parse(algorithm))
    if run.is_changed:
        spec = replace(run.showing()[0], find_all=find_all)
        if find_all:
            result = _solve_all(spec, max_steps, unique, limit, target)
        else:
            with step_counter() as steps:
                result = job_for(spec, max_steps, steps).finish()
            _write_one(checked(result), target)
    elif find_all:
        with waiting_line.for_program(is_program):
            spec = specs_for(problem, algorithm, seed, find_all, echo=True)[0]
        target.convention = spec.solver.problem.convention
        result = _solve_all(spec, max_steps, unique, limit, target)
    else:
        with (
            waiting_line.for_program(is_program),
            step_counter() as steps,
            progress_bar(f"N = {problem.n:,}") as bar,
        ):
            result = solve(
                problem, algorithm, seed, max_steps, echo=True, on_steps=steps, on_share=bar
            )
        # A program that goes by columns has its board written by columns.
        target.convention = result.convention or problem.convention
        _write_one(checked(result), target)
    if target.summary:
        print_json({"n": result.n, "by": target.convention.by, **result.record()})
    return report(result)


def _write_one(result: Result, target: _Target) -> None:
    # Only JSON can say beside a board that it is no answer.
    if not result.solved and target.format != "json":
        if target.path:
            note(f"{target.path} was not written.")
    elif result.n > _LARGEST_ON_A_TERMINAL and not target.path and sys.stdout.isatty():
        if target.format == "json":
            print_json({"n": result.n, "by": target.convention.by, **result.record()})
        note("The board is too large for a terminal: -o FILE.list saves it.")
    else:
        with target.open() as stream:
            write_board(
                stream, target.format, result.queens, target.convention, record=result.record()
            )
            stream.flush()


def _solve_all(
    spec: RunSpec, max_steps: int | None, unique: bool, limit: int | None, target: _Target
) -> Result:
    # Only with these is one solution enough to know the exit code.
    may_leave = max_steps is None and spec.solver.origin is not Origin.FILE

    def on_progress(run: Standing) -> None:
        if not target.path and run.stats.solutions:
            sys.stdout.buffer.flush()
            if may_leave and reader_has_left():
                raise click.exceptions.Exit(0)
        if show_steps and not (shares_terminal and run.stats.solutions):
            show_steps(run)

    shares_terminal = not target.path and sys.stdout.isatty()
    classes = _Classes()
    with ExitStack() as counting:
        show_steps = counting.enter_context(step_counter())
        job = job_for(spec, max_steps, on_progress)
        found = classes.one_of_each(job) if unique else iter(job)
        found = _limited(job, found, limit) if limit else found
        first = list(islice(found, 1))
        if shares_terminal:
            counting.close()  # From here on, the boards show the progress.
        if target.format == "json":
            with target.open() as stream:
                _stream_json(stream, spec.solver.problem, job, chain(first, found))
        elif first:
            with target.open() as stream:
                write_boards(stream, target.format, spec.n, chain(first, found), target.convention)
                checked(job.result())
                stream.flush()
        elif target.path:
            note(f"{target.path} was not written.")
    if unique:
        note(f"Listed {plural(classes.count, 'class', 'classes')} under rotation and reflection.")
    return checked(job.result())


class _Classes:
    count = 0

    def one_of_each(self, job: BaseJob) -> Iterator[Queens]:
        # In lexicographic order a class begins with its canonical board, so none need be kept.
        for queens in filter(is_canonical, job) if job.in_order else _unseen(job):
            self.count += 1
            yield queens


def _unseen(solutions: Iterable[Queens]) -> Iterator[Queens]:
    seen: set[Queens] = set()
    for queens in solutions:
        if (family := canonical(queens)) not in seen:
            seen.add(family)
            yield queens


def _limited(job: BaseJob, solutions: Iterable[Queens], limit: int) -> Iterator[Queens]:
    for count, queens in enumerate(solutions, 1):
        yield queens
        if count == limit:
            stopped = f"Stopped at {plural(limit, 'solution')}, as --limit asks. There may be more."
            job.ending = Ending(Outcome.SOLVED, stopped)
            return


def _stream_json(
    stream: BinaryIO, problem: Problem, job: BaseJob, solutions: Iterable[Queens]
) -> None:
    """The solutions come first, since the rest is known only once they are all out."""
    stream.write(versioned.opening({"n": problem.n, "by": problem.convention.by}, "solutions"))
    stream.write(b"[")
    for index, queens in enumerate(solutions):
        stream.write(b",\n"[index == 0 :] + json.encode(queens))
    result = job.result()
    stream.write(b"\n]," + json.encode({"queens": result.queens, **result.record()})[1:] + b"\n")
    stream.flush()
