"""`worksheet`: a different sheet for each student, and a key to mark them by."""

from io import BytesIO
from pathlib import Path

import click
import msgspec

from queens_tui.answers.classlists.sheets import ZIP_SIGNATURE, rows_of, sheets_of
from queens_tui.answers.classlists.students import roster
from queens_tui.answers.model import Student, excerpt
from queens_tui.answers.reading.loading import data_of, text_of
from queens_tui.cli import options, run_options
from queens_tui.cli.output import note, progress_bar
from queens_tui.engine.phrases import USUAL, By, Numbering
from queens_tui.engine.problem import DEFAULT_N, Problem
from queens_tui.engine.runs.spec import draw_seed
from queens_tui.engine.solvers import ALGORITHMS, name_of
from queens_tui.engine.solvers.base import Solver
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import atomic_write, check_writable, make_folder, naming_input
from queens_tui.helpers.text import listed, plural
from queens_tui.homework.worksheets.exercises import decisions, draw_sheets, puzzles
from queens_tui.homework.worksheets.page import sheet_page
from queens_tui.homework.worksheets.sheets import Worksheets, assemble
from queens_tui.programs.naming import ProgramName
from queens_tui.solving import make_solver

_SIZES = range(4, 17)
_MOST_SHEETS, _MOST_QUESTIONS = 1000, 30
_USUAL_DECISIONS, _USUAL_PUZZLES = 10, 3
_ASKING = [name for name, algorithm in ALGORITHMS.items() if algorithm.quiz is not Solver.quiz]


@click.command()
@options.size
@click.option(
    "-a", "--algorithm", metavar="NAME", help=f"Ask for the next decision of {listed(_ASKING)}."
)
@click.option("--given", type=int, metavar="K", help="Set puzzles with K queens given, instead.")
@click.option(
    "--questions",
    type=click.IntRange(1, _MOST_QUESTIONS),
    metavar="K",
    help=f"How many are on a sheet. Default: {_USUAL_DECISIONS}, or {_USUAL_PUZZLES} puzzles.",
)
@run_options.seed
@click.option("--for", "class_list", metavar="CLASS.csv", help="Make a sheet for each student.")
@click.option(
    "--copies", type=click.IntRange(1, _MOST_SHEETS), metavar="K", help="Make K numbered sheets."
)
@click.option(
    "--format",
    "suffix",
    type=click.Choice(["html", "pdf"]),
    default="html",
    help="To answer in a browser, or on paper. Default: html.",
)
@options.by
@options.labels
@options.encoding
@click.option(
    "-o",
    "--output",
    "path",
    type=options.FILE,
    required=True,
    metavar="FOLDER",
    help="Write them here.",
)
@options.force
def command(
    n: int | None,
    algorithm: str | None,
    given: int | None,
    questions: int | None,
    seed: int | None,
    class_list: str | None,
    copies: int | None,
    suffix: str,
    by: By | None,
    labels: Numbering | None,
    encoding: str | None,
    path: Path,
    force: bool,
) -> int:
    """Make a different, equally hard sheet for each student.

    Hand out FOLDER/sheets. Keep FOLDER/key.json, and mark the answers with check --key.
    """
    if (algorithm is None) == (given is None):
        raise QueensError("a worksheet takes one of -a ALGORITHM and --given K")
    if (class_list is None) == (copies is None):
        raise QueensError("a worksheet takes one of --for CLASS.csv and --copies K")
    if (n := DEFAULT_N if n is None else n) not in _SIZES:
        raise QueensError(f"a worksheet takes N from {_SIZES[0]} to {_SIZES[-1]}, not {n:,}")
    problem, seed = Problem(n, convention=USUAL.unless(by, labels)), draw_seed(seed)
    students = None if class_list is None else _students(class_list, encoding)
    copies = copies or len(students or ())
    solver = None if algorithm is None else _solver(algorithm, problem)
    questions = questions or (_USUAL_DECISIONS if solver else _USUAL_PUZZLES)
    if solver:
        exercises = decisions(solver, copies * questions, seed)
    else:
        exercises = puzzles(n, given or 0, copies * questions, seed)
    drawn = draw_sheets(exercises, copies, questions, seed)
    _write(assemble(problem, solver, students, exercises, drawn, seed, suffix), path, suffix, force)
    note(f"Wrote {plural(copies, 'sheet')} in {path / 'sheets'}, with seed {seed}.")
    if suffix == "pdf":
        _note_missing_letters(students or [])
    keys = "key.json holds" if suffix == "html" else "key.pdf and key.json hold"
    note(f"{path / keys} the answers: do not hand that out.")
    return 0


def _solver(algorithm: str, problem: Problem) -> Solver:
    if ProgramName.parse(algorithm) or name_of(algorithm) not in _ASKING:
        raise QueensError(f"a worksheet asks about {listed(_ASKING)}, not {algorithm}")
    return make_solver(algorithm, problem)


def _students(argument: str, encoding: str | None) -> list[Student]:
    with naming_input(argument):
        data, name = data_of(argument)
        if argument != "-" and not name:
            raise QueensError("no such file")
        if isinstance(data, bytes) and data.startswith(ZIP_SIGNATURE):
            rosters = (roster(sheet.rows) for sheet in sheets_of(data))
            students, notes = next((found for found in rosters if found[0]), ([], []))
        else:
            students, notes = roster(next(rows_of(text_of(data, encoding), is_sheet=True), ()))
    for row in notes:
        text = excerpt(row.delimiter.join(row.cells))
        note(f"No sheet for line {row.line}, {text}: it names no student.")
    if not 1 <= len(students) <= _MOST_SHEETS:
        raise QueensError(
            f"--for takes from 1 to {_MOST_SHEETS:,} students, but {argument} has {len(students):,}"
        )
    return students


def _note_missing_letters(students: list[Student]) -> None:
    from queens_tui.export.pictures.fonts import font_with

    if names := [one.name for one in students if not all(map(font_with, one.name))]:
        more = f" and {plural(len(names) - 1, 'other name')}" if names[1:] else ""
        note(f"No font here has all the letters of {names[0]}{more}, so ? is printed for those.")


def _write(worksheets: Worksheets, folder: Path, suffix: str, force: bool) -> None:
    key = worksheets.key
    keys = ["key.json", "key.pdf"] if suffix == "pdf" else ["key.json"]
    names = [*keys, *(sheet.file for sheet in key.sheets)]
    make_folder(folder)
    make_folder(folder / "sheets")
    for name in names:
        check_writable(folder / name, replace=force)
    with progress_bar("Writing") as progress:
        for at, name in enumerate(names, -len(keys)):
            with atomic_write(folder / name, replace=force) as stream:
                stream.write(_content(worksheets, name, at))
            progress(at + len(keys) + 1, len(names))
    written = {Path(name).name for name in names}
    if others := {path.name for path in (folder / "sheets").iterdir()} - written:
        note(f"{folder / 'sheets'} also holds {plural(len(others), 'file')} not on this key.")


def _content(worksheets: Worksheets, name: str, at: int) -> bytes:
    if name == "key.json":
        return msgspec.json.encode(worksheets.key) + b"\n"
    if name.endswith(".html"):
        return sheet_page(worksheets, at)
    from queens_tui.export.pictures.pdf import write_pdf
    from queens_tui.homework.worksheets import printing

    pages = printing.key_pages(worksheets) if at < 0 else printing.sheet_pages(worksheets, at)
    write_pdf(stream := BytesIO(), pages, printing.PAGE_POINTS)
    return stream.getvalue()
