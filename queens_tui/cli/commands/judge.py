"""`judge`: whether programs give the right answers."""

import sys
from contextlib import closing
from pathlib import Path

import click
from msgspec.structs import replace

from queens_tui.cli import options, run_options
from queens_tui.cli.marking import MarkingOptions, marking, save_gradebook, save_marks, summary
from queens_tui.cli.output import Destination, note, print_json, progress_bar
from queens_tui.cli.reports import judge as report
from queens_tui.engine.method_checkers import CHECKERS, checker_for
from queens_tui.engine.phrases import USUAL, By, Numbering
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.spec import draw_seed
from queens_tui.helpers import ranges
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import temporary_folder
from queens_tui.helpers.text import listed, plural, printable
from queens_tui.homework.feedback import FeedbackFolder
from queens_tui.homework.hand_ins import is_download
from queens_tui.homework.programs import StudentPrograms, gather, mark
from queens_tui.programs.judging.programs import (
    DEFAULT_SIZES,
    LEETCODE_SIZES,
    JudgedProgram,
    Terms,
    judge,
)
from queens_tui.programs.plan import MAX_N, Form, Task
from queens_tui.programs.planning.names import LEETCODE
from queens_tui.sandbox.confining import landlock_version
from queens_tui.sandbox.limits import Limits

_DEFAULT = Limits()
_LEETCODE = "leetcode"


def _sizes(text: str) -> list[int]:
    sizes = sorted(set(ranges.whole_numbers(text, "N", MAX_N)))
    if not 0 <= sizes[0] <= sizes[-1] <= MAX_N:
        raise QueensError(f"-n takes sizes from 0 to {MAX_N:,}, such as 4..8: not {text}")
    return sizes


@click.command()
@click.argument(
    "paths", nargs=-1, required=True, type=options.FILE, metavar="PROGRAM|FOLDER|ZIP..."
)
@click.option(
    "-n", "sizes", type=_sizes, metavar="A..B", help="The sizes to try; 4..8 if not given."
)
@click.option(
    "--expect",
    "expected",
    type=click.Choice([*(form.value for form in Form), _LEETCODE], False),
    help="What the task asked for: one solution, all of them, their count, or LeetCode's function "
    "with its types, at N = 1..9. Else any of the first three.",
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
@marking
@click.option(
    "--feedback", type=options.FILE, metavar="FOLDER", help="Write a page for each student here."
)
@click.option(
    "--trust", is_flag=True, help="Run a class's programs even where there is no sandbox."
)
@options.jobs
@options.output
@options.force
@options.as_json
def command(
    paths: tuple[Path, ...],
    sizes: list[int] | None,
    expected: str | None,
    method: str | None,
    pin: str | None,
    by: By | None,
    labels: Numbering | None,
    time_limit: float,
    memory_limit: int,
    entry: str | None,
    seed: int | None,
    marking: MarkingOptions,
    feedback: Path | None,
    trust: bool,
    jobs: int | None,
    output: Destination,
    as_json: bool,
) -> int:
    """Run programs at several N, and judge their answers and their method.

    A ZIP from Canvas, Moodle or Blackboard is marked student by student. Each program runs in a
    temporary copy of its student's files. -o writes a CSV.
    """
    convention = USUAL.unless(by, labels)
    pins = _pins(pin, sizes, convention.by)
    sizes = [len(pins)] if pins else sizes
    task = Task((), None, (method or "").strip(), pins, leetcode=expected == _LEETCODE)
    if task.leetcode:
        _check_for_leetcode(entry, pins)
        sizes = sizes or list(LEETCODE_SIZES)
    elif expected:
        task = replace(task, expect=Form(expected))
    for n in (sizes or DEFAULT_SIZES) if method is not None else ():
        checker_for(method or "", Problem(n))
    gradebook = marking.prepare("judge", output)
    limits = Limits(time_limit, memory_limit)
    terms = Terms(sizes, task, convention, limits, draw_seed(seed or 0))
    by_student = marking.given or feedback is not None or any(map(is_download, paths))
    with temporary_folder() as scratch:
        students, left_out = gather(paths, scratch, by_student)
        if gradebook:
            gradebook.rows_of([mark(own, {}) for own in students])  # It may be another system's.
        is_class = len(paths) > 1 or paths[0].is_dir() or is_download(paths[0])
        if is_class and not (trust or landlock_version()):
            _ask_for_trust()
        pages = FeedbackFolder(feedback, students, marking.most, output.force) if feedback else None
        judged, interrupted = _judge_all(students, entry or "", terms, jobs, pages)
        results = report.JudgedClass(students, judged, [mark(own, judged) for own in students])
    if len(judged) == len(students) == 1 and not by_student:
        for program in (program for program in judged.values() if program.bad_entry):
            raise QueensError(program.bad_entry)
    if as_json:
        print_json(report.record(results, marking.most, left_out))
    else:
        lines = report.by_student(results, marking.most) if by_student else report.table(results)
        print(*map(printable, lines), sep="\n", flush=True)
    if output.path and gradebook:
        save_gradebook(gradebook, results.marks, marking.most, output)
    elif output.path and by_student:
        save_marks(results.marks, marking.most, *report.details(results), output)
    elif output.path:
        output.write_csv(report.COLUMNS, report.rows(results))
    if pages:
        note(f"Wrote {plural(pages.written, 'page')} in {feedback}.")
        for problem in pages.problems:
            note(f"A page is missing: {problem}")
    for reason in dict.fromkeys(left_out.values()):
        files = (name for name, why in left_out.items() if why == reason)
        note(f"Left out, as {reason}: {', '.join(files)}")
    note(summary(results.marks) if by_student else report.summary(results))
    if interrupted:
        note("Interrupted: what was finished is kept, and the rest has no verdict.")
        return 130
    if pages and pages.problems:
        return 2
    return 0 if all(one.right for one in results.marks) else 1


def _check_for_leetcode(entry: str | None, pins: tuple[int, ...] | None) -> None:
    if pins:
        raise QueensError("--expect leetcode cannot go with --pin: LeetCode pins no queens")
    if entry and entry.rpartition(".")[2] not in LEETCODE:
        raise QueensError(f"with --expect leetcode, --entry is {listed(LEETCODE)}, not {entry!r}")


def _ask_for_trust() -> None:
    risk = "has no sandbox, so a program could read, change or send any of your files"
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        raise QueensError(f"this system {risk}: --trust runs the programs anyway")
    print(f"This system {risk}. Run the programs? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise QueensError("no program was run")


def _judge_all(
    students: list[StudentPrograms],
    entry: str,
    terms: Terms,
    jobs: int | None,
    pages: FeedbackFolder | None,
) -> tuple[dict[Path, JudgedProgram], bool]:
    """What is finished, and whether Ctrl+C came first."""
    owners = {file: own for own in students for file in own.programs if not own.hand_in.problem}
    names = [own.program_name(file, entry) for file, own in owners.items()]
    judged: dict[Path, JudgedProgram] = {}
    try:
        for own in students if pages else ():
            if pages and not owners.keys() & own.programs.keys():
                pages.write(own, judged)
        with closing(judge(names, terms, jobs)) as coming, progress_bar("Judging") as progress:
            progress(0, len(names))
            for program in coming:
                judged[file := Path(program.name.path)] = program
                if pages and judged.keys() >= owners[file].programs.keys():
                    pages.write(owners[file], judged)
                progress(len(judged), len(names))
    except KeyboardInterrupt:
        return judged, True
    return judged, False


def _pins(argument: str | None, sizes: list[int] | None, by: By) -> tuple[int, ...] | None:
    if argument is None:
        return None
    from queens_tui.answers.model import Hints
    from queens_tui.answers.reading import load_board

    if sizes and len(sizes) > 1:
        raise QueensError("--pin is a board of one size: give -n one size, or leave it out")
    queens = load_board(argument, Hints(n=sizes[0] if sizes else None, by=by)).queens()
    return Problem(len(queens), queens).pins
