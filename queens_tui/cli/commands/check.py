"""`check`: is this board right, and if not, why not."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from queens_tui.answers.checking.marking import Assignment, CheckedFile, mark_answers
from queens_tui.answers.model import Hints, Reading
from queens_tui.answers.reading import load_board
from queens_tui.cli import options
from queens_tui.cli.marking import MarkingOptions, marking
from queens_tui.cli.output import Destination, note
from queens_tui.export.marks import write_marks_csv, write_marks_json
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import atomic_write
from queens_tui.helpers.text import plural

_PIECE = re.compile(r"[\[({]?(\d{1,2}| ?-1)[,;\])}]?")


@click.command()
@click.argument("boards", nargs=-1, required=True, metavar="BOARD|FOLDER...")
@click.option("-n", type=options.parse_size, metavar="N", help="The size that was asked for.")
@click.option(
    "--all", "all_solutions", is_flag=True, help="Each file claims to list every solution."
)
@click.option("--unique", is_flag=True, help="With --all: one solution of each symmetry class.")
@click.option("--column", metavar="NAME", help="The answers' column in a class's spreadsheet.")
@click.option(
    "--as",
    "method",
    metavar="ALGORITHM",
    help="Read the boards as the steps of one search by this algorithm.",
)
@click.option(
    "--key", type=options.FILE, metavar="key.json", help="Mark the answer lines of a worksheet."
)
@marking
@options.pin
@options.bundle(
    "notation", options.BoardOptions, options.base, options.by, options.labels, options.encoding
)
@options.destination("FILE.csv", "Write marks here.")
@options.force
@options.as_json
def command(
    boards: tuple[str, ...],
    n: int | None,
    all_solutions: bool,
    unique: bool,
    column: str | None,
    method: str | None,
    key: Path | None,
    marking: MarkingOptions,
    pin: str | None,
    notation: options.BoardOptions,
    output: Destination,
    as_json: bool,
) -> int:
    """Check boards in any notation, and say what is wrong with them.

    A BOARD is a file, the board itself, or - for standard input.
    """
    if key is not None:
        has_numbering = notation.by or notation.labels or notation.base is not None
        if any((n, all_solutions, unique, method, pin, has_numbering)):
            raise QueensError("the key says what was asked, so leave out the options that do")
        from queens_tui.cli.reports.check_sheets import report_sheets

        return report_sheets(boards, key, column, notation.encoding, marking, output, as_json)
    if marking.given:
        raise QueensError("--points, --gradebook and --item go with --key")
    if method is not None:
        if all_solutions or unique or column or pin:
            raise QueensError(
                "--as checks steps, so it takes no --all, --unique, --column or --pin"
            )
        from queens_tui.cli.reports.check_steps import report_steps

        return report_steps(boards, method, n, notation, output, as_json)
    pins = None if pin is None else _pins(pin, notation.hints(n))
    hints = notation.hints(pins.n if pins else n)._replace(column=column)
    assignment = Assignment(hints, all_solutions, unique, pins, notation.labels)
    _refuse_bad_usage(assignment, output)
    answers = list(mark_answers(_rejoined(boards), assignment, skip=output.path))
    if output.path:
        with atomic_write(output.path, replace=output.force) as stream:
            write_marks_csv(stream, answers, sets=all_solutions)
    if as_json:
        write_marks_json(sys.stdout.buffer, answers, sets=all_solutions, by=hints.by)
    elif len(answers) > 1 or answers[0].boards or answers[0].set_check or answers[0].is_class:
        from queens_tui.cli.reports.check import print_report

        print_report(answers)
    sys.stdout.flush()
    if output.path and not as_json:
        note(f"Wrote {output.path}.")
    return _exit_code(answers)


def _pins(argument: str, hints: Hints) -> Reading:
    pins = load_board(argument, hints)
    # With a wrong guess at N, every answer would be marked wrong.
    if hints.n is None and (pins.n < 4 or "-n settles" in (pins.doubt or "")):
        raise QueensError("--pin does not show the size of the board: add -n")
    pins.one_a_row()  # refuses two pins in one row
    note(f"--pin: {pins.account}")
    return pins


def _rejoined(arguments: Sequence[str]) -> Sequence[str]:
    """`check 2 4 1 3` is one board, which the shell has split for want of quotes."""
    pieces = all(_PIECE.fullmatch(one) and not Path(one).exists() for one in arguments)
    return [" ".join(arguments)] if pieces else arguments


def _refuse_bad_usage(assignment: Assignment, output: Destination) -> None:
    if assignment.unique and not assignment.all_solutions:
        raise QueensError("--unique goes with --all")
    if assignment.unique and assignment.pins:
        raise QueensError("--unique cannot go with --pin, since pins break the symmetry")
    if assignment.all_solutions and assignment.hints.n is not None:
        from queens_tui.answers.checking.sets import require_markable

        require_markable(assignment.hints.n)
    if output.path and output.kind not in ("", "csv"):
        raise QueensError(
            f"marks are written as CSV: end the name in .csv, not {output.path.suffix}"
        )
    output.check()


def _exit_code(answers: list[CheckedFile]) -> int:
    unreadable = [answer for answer in answers if answer.unreadable]
    if not unreadable:
        return 0 if all(answer.right for answer in answers) else 1
    first, *others = unreadable
    also = f" (and {plural(len(others), 'other file')})" if others else ""
    part = "part of " if first.boards else ""
    note(f"queens-tui: cannot read {part}{first.source}: {first.unreadable}{also}")
    return 2
