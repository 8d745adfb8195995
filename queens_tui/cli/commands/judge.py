"""`judge`: whether programs give the right answers."""

from contextlib import closing
from pathlib import Path

import click

from queens_tui import ranges
from queens_tui.cli import options, run_options
from queens_tui.cli.output import note, print_json, progress_bar
from queens_tui.cli.reports import judge as report
from queens_tui.engine.phrases import USUAL, By, Numbering
from queens_tui.engine.problem import Problem
from queens_tui.engine.rules import CHECKERS, checker_for
from queens_tui.engine.runs.spec import draw_seed
from queens_tui.errors import QueensError
from queens_tui.export.spreadsheet import write_rows
from queens_tui.files import atomic_write
from queens_tui.programs.judging.finding import find_programs
from queens_tui.programs.judging.programs import DEFAULT_SIZES, JudgedProgram, Terms, judge
from queens_tui.programs.judging.runs import Limits
from queens_tui.programs.launch import MAX_N, Form, Homework
from queens_tui.programs.naming import ProgramName
from queens_tui.text import listed, printable

_DEFAULT = Limits()


def _sizes(text: str) -> list[int]:
    sizes = sorted(set(ranges.whole_numbers(text, "N", MAX_N)))
    if not 1 <= sizes[0] <= sizes[-1] <= MAX_N:
        raise QueensError(f"-n takes sizes from 1 to {MAX_N:,}, such as 4..8: not {text}")
    return sizes


@click.command()
@click.argument("paths", nargs=-1, required=True, type=options.FILE, metavar="PROGRAM.py|FOLDER...")
@click.option(
    "-n", "sizes", type=_sizes, metavar="A..B", help="The sizes to try; 4..8 if not given."
)
@click.option(
    "--expect",
    type=click.Choice(Form, False),
    help="What the task asked for: one solution, all of them, or their count. Else any of these.",
)
@click.option(
    "--as",
    "method",
    metavar="ALGORITHM",
    help=f"The method that it must follow: {listed(CHECKERS)}.",
)
@options.pin
@options.by
@options.labels
@click.option(
    "--time-limit",
    type=click.FloatRange(0, 1e6, min_open=True),
    default=_DEFAULT.seconds,
    metavar="SECONDS",
    help=f"For each run; {_DEFAULT.seconds:g} if not given.",
)
@click.option(
    "--memory-limit",
    type=click.IntRange(64),
    default=_DEFAULT.megabytes,
    metavar="MB",
    help=f"For each run; {_DEFAULT.megabytes} if not given.",
)
@run_options.entry
@click.option("--seed", type=run_options.parse_seed, metavar="S", help="0 if not given.")
@options.jobs
@options.output
@options.force
@options.as_json
def command(
    paths: tuple[Path, ...],
    sizes: list[int] | None,
    expect: Form | None,
    method: str | None,
    pin: str | None,
    by: By | None,
    labels: Numbering | None,
    time_limit: float,
    memory_limit: int,
    entry: str | None,
    seed: int | None,
    jobs: int | None,
    output: Path | None,
    force: bool,
    as_json: bool,
) -> int:
    """Run programs at several N, and judge their answers and their method.

    Each runs in a temporary copy of its folder. -o writes a CSV.
    """
    convention = USUAL.unless(by, labels)
    pins = _pins(pin, sizes, convention.by)
    sizes = [len(pins)] if pins else sizes
    for n in (sizes or DEFAULT_SIZES) if method is not None else ():
        checker_for(method or "", Problem(n))
    programs, left_out = find_programs(paths)
    names = [ProgramName(str(path), entry or "") for path in programs]
    options.check_output("judge", output, "csv", force)
    homework = Homework(expect, (method or "").strip(), pins)
    terms = Terms(
        sizes, homework, convention, Limits(time_limit, memory_limit), draw_seed(seed or 0)
    )
    judged: list[JudgedProgram] = []
    with closing(judge(names, terms, jobs)) as coming, progress_bar("Judging") as progress:
        for program in coming:
            judged.append(program)
            progress(len(judged), len(names))
    if as_json:
        others = [{"source": str(path), "reason": why} for path, why in left_out.items()]
        print_json({"programs": list(map(report.record, judged)), "left_out": others})
    else:
        print(*map(printable, report.table(judged)), sep="\n")
    if output:
        with atomic_write(output, replace=force) as stream:
            write_rows(stream, report.COLUMNS, report.rows(judged))
        note(f"Wrote {output}.")
    for reason in dict.fromkeys(left_out.values()):
        files = (str(path) for path, why in left_out.items() if why == reason)
        note(f"Left out, as {reason}: {', '.join(files)}")
    note(report.summary(judged))
    return 0 if all(one.right for one in judged) else 1


def _pins(argument: str | None, sizes: list[int] | None, by: By) -> tuple[int, ...] | None:
    if argument is None:
        return None
    from queens_tui.answers.reading import load_board

    if sizes and len(sizes) > 1:
        raise QueensError("--pin is a board of one size: give -n one size, or leave it out")
    queens = load_board(argument, n=sizes[0] if sizes else None, by=by).queens()
    return Problem(len(queens), queens).pins
