"""Finding what each student wrote, in a class list, a folder, a download or typed text."""

import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from queens_tui.answers.classlists.sheets import ZIP_SIGNATURE, rows_of, sheets_of
from queens_tui.answers.classlists.tables import Submission, submissions_in
from queens_tui.answers.model import Student
from queens_tui.answers.reading.loading import data_of, existing_path, source_of, text_of
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import naming_input, temporary_folder
from queens_tui.homework.hand_ins import Collector, HandIn, is_download
from queens_tui.homework.marks import System
from queens_tui.homework.worksheets.line import looks_like_line, unwrapped

_LARGEST_FILE = 2**20
_TAG = re.compile(r"<[^<>]*>")
_PRINTED_NAME = re.compile(r"(.*\S) \(((?:Participant )?[^()\s]*[\d@][^()\s]*)\)")
_SURNAME_FIRST = re.compile(r'^([^\d,;"\t\n]+),( [^\d,;"\t\n]+ \([^()\n]+\))', re.MULTILINE)
"""Its comma parts no cells."""


class Response(NamedTuple):
    student: Student
    text: str
    problem: str = ""
    """Why some of it could not be read."""
    system: System | None = None
    is_unnamed: bool = False
    """Whether `student` is only where it was found, such as a file's name."""
    label: str = ""
    """Of an unnamed one, what may yet be a name: its file's, or the words beside its line."""


def student_called(label: str) -> Student:
    """A sheet prints the ID after the name, in brackets."""
    found = _PRINTED_NAME.fullmatch(label)
    if not found:
        return Student(label)
    name, id = found.groups()
    return Student(name, email=id) if "@" in id else Student(name, id)


def _with_printed_id(student: Student) -> Student:
    printed = student_called(student.name)
    return replace(
        student,
        name=printed.name,
        id=student.id or printed.id,
        email=student.email or printed.email,
    )


def _without_markup(text: str) -> str:
    return unwrapped(unescape(_TAG.sub(" ", text)))


def responses_in(
    argument: str, column: str | None, encoding: str | None, passed_over: list[Path]
) -> list[Response]:
    path = existing_path(argument)
    if path and (path.is_dir() or is_download(path)):
        skipped = {one.resolve() for one in passed_over}
        with temporary_folder() as scratch:
            hand_ins = Collector(scratch).hand_ins(path)
            kept = (one for one in hand_ins if one.path.resolve() not in skipped)
            return [response for one in kept for response in _of_hand_in(one, column, encoding)]
    with naming_input(source_of(argument)):
        data = argument if not path and looks_like_line(argument) else data_of(argument)[0]
        return _of_data(data, path.stem if path else source_of(argument), column, encoding)


def _of_data(
    data: bytes | str, name: str, column: str | None, encoding: str | None
) -> list[Response]:
    if isinstance(data, bytes) and data.startswith(ZIP_SIGNATURE):
        sheets = [sheet.rows for sheet in sheets_of(data)]
        text = "\n".join(cell for rows in sheets for row in rows for cell in row.cells)
        tables = [[iter(rows)] for rows in sheets]
    else:
        text = _SURNAME_FIRST.sub(r"\1\2", unwrapped(text_of(data, encoding)))
        tables = [list(rows_of(text, is_sheet=False))]
    listed: list[Submission] = []
    for readings in tables:
        found = (submissions_in(rows, looks_like_line, column, is_sheet=True) for rows in readings)
        listed += [one for one in next(filter(None, found), []) if isinstance(one, Submission)]
    if not listed:
        return [Response(Student(name), _without_markup(text), is_unnamed=True, label=name)]
    return [
        Response(_with_printed_id(one.student), one.text, one.problem)
        if one.student.label
        else Response(Student(f"{name}, line {one.line}"), one.text, one.problem, is_unnamed=True)
        for one in listed
    ]


def _of_hand_in(hand_in: HandIn, column: str | None, encoding: str | None) -> Iterator[Response]:
    texts, problem = [], hand_in.problem
    for file in hand_in.files():
        try:
            if file.stat().st_size > _LARGEST_FILE:
                raise QueensError("it is too large to be an answer line")
            data = data_of(str(file))[0]
            if file == hand_in.path and file.suffix.lower() in (".csv", ".tsv", ".xlsx"):
                yield from _of_data(data, file.stem, column, encoding)
                return
            texts.append(_without_markup(text_of(data, encoding)))
        except (QueensError, OSError):
            problem = f"{file.name} cannot be read as plain text: look for the line in it yourself"
    response = Response(hand_in.student, "\n".join(texts), problem, hand_in.system)
    if hand_in.system:
        yield response
    else:
        yield response._replace(is_unnamed=True, label=hand_in.student.name)
