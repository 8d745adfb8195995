"""The students of a class list. Every row is a student or is named as something else.

The header is found first, and then the column of answers. What an answer looks like is the
caller's to say, so that the same tables can hold answers of any kind.
"""

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from queens_tui.answers.classlists.sheets import SheetRow, as_typed
from queens_tui.answers.classlists.students import (
    guessed_names,
    headings_of,
    is_summary,
    naming_columns,
    students_of,
)
from queens_tui.answers.model import PassedOver, Student
from queens_tui.answers.notations.labels import names_answer, names_statistic
from queens_tui.answers.notations.page import has_words
from queens_tui.answers.notations.tables import numbered_columns, square_columns
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import listed

_KEY = re.compile(
    r"\b(?:key|expected|reference|(?:correct|right|model)(?= answer| solution|$))\b|标准|参考", re.I
)
_REMARKS = re.compile(r"\?|comment|note|remark|feedback|method|algorithm", re.I)
_HEADER_WITHIN = 100

IsAnswer = Callable[[str], bool]
"""Whether the text of a cell is surely an answer, right or wrong."""


class Submission(NamedTuple):
    student: Student
    line: int
    text: str
    """The answer as it was typed. It is empty if there is none."""
    problem: str = ""
    """Why the row or its answer cannot be read."""


class _AnswerColumn(NamedTuple):
    """Where answers may stand: under one heading, or with a cell for each queen."""

    heading: str
    places: list[int]

    @property
    def is_called_answer(self) -> bool:
        about = self.heading.lower().startswith(("points", "feedback"))  # beside each question
        return len(self.places) > 1 or (names_answer(self.heading) and not about)

    def text(self, row: SheetRow, width: int) -> str:
        first, cells = self.places[0], row.cells + [""] * (width - len(row.cells))
        if len(self.places) > 1:
            given = [re.sub(r"^[^\W\d]{3,} ", "", as_typed(cells[at])) for at in self.places]
            items = [re.sub(r"[,;\s]+", "+", cell) or "_" for cell in given]
            return f"[{', '.join(items)}]" if any(given) else ""
        # An answer typed without quotes spills over its column.
        spilt = cells[first : first + 1 + len(cells) - width]
        return as_typed(row.delimiter.join(spilt).rstrip(f" {row.delimiter}"))


def submissions_in(
    rows: Iterator[SheetRow], is_answer: IsAnswer, column: str | None, *, is_sheet: bool
) -> list[Submission | PassedOver]:
    """Empty unless the rows are students. A file that `is_sheet` needs no known heading."""
    filled = (row for row in rows if row.unreadable or "".join(row.cells).strip(" \t\n-:`"))
    top = list(islice(filled, _HEADER_WITHIN))
    header = _header(top, column, is_answer)
    if header is None and not (is_sheet and (header := _unknown_header(top, is_answer))):
        return []
    tables = [(header, list[SheetRow]())]
    for row in chain((row for row in top if row.line > header.line), filled):
        if headings_of(row)[:2] == headings_of(header)[:2]:
            tables.append((row, []))
        else:
            tables[-1][1].append(row)
    found = [item for table in tables for item in _read_table(*table, column, is_answer)]
    above = [row for row in top if row.line < header.line and _holds_answer(row, is_answer)]
    if not any(isinstance(item, Submission) for item in found):
        return []
    return [*(_passed_over(row, "it stands above the header") for row in above), *found]


def _holds_answer(row: SheetRow, is_answer: IsAnswer) -> bool:
    return any(is_answer(as_typed(cell)) for cell in row.cells)


def _header(top: list[SheetRow], column: str | None, is_answer: IsAnswer) -> SheetRow | None:
    """Of the rows with a heading for students, the widest that also has one for answers."""

    def heads_answers(row: SheetRow) -> bool:
        return any(names_answer(cell) or _same(cell, column) for cell in row.cells)

    headers = [
        row
        for row in top
        if len(headings := headings_of(row)) > 1
        and any(naming_columns(headings))
        and not row.problem
        if not any(is_answer(cell) for cell in row.cells if len(cell.split()) < 2)
    ]
    return max(headers, key=lambda row: (heads_answers(row), len(headings_of(row))), default=None)


def _unknown_header(top: list[SheetRow], is_answer: IsAnswer) -> SheetRow | None:
    """Answers in cells make a class list, under headings that we do not know or under none."""
    rows = [row for row in top if sum(map(bool, row.cells)) > 1] or top
    for place, row in enumerate(rows):
        if not place and numbered_columns(row.cells):
            return row
        words = [cell for cell in row.cells if has_words(cell) and not is_answer(as_typed(cell))]
        if any(names_statistic(cell) or _KEY.search(cell) for cell in words):
            continue
        in_a_cell = _holds_answer(row, is_answer)
        named = any(len(word) > 1 and not names_answer(word) for word in words)
        spilt = len(set(row.cells[1:])) > 3 and is_answer(row.delimiter.join(row.cells[1:]))
        if in_a_cell or (named and spilt):
            headers = (above for above in rows[:place] if _is_header(above, row, is_answer))
            width = len(row.cells) if in_a_cell else 2
            letters = SheetRow(rows[0].line - 1, [chr(ord("A") + at) for at in range(width)])
            return next(headers, letters if named else None)
    return None


def _is_header(row: SheetRow, student: SheetRow, is_answer: IsAnswer) -> bool:
    """It asks a question, or it has words where a student has a time, a number or an address."""
    pairs = zip(
        row.cells, student.cells[:3] if len(row.cells) == len(student.cells) else [], strict=False
    )
    return any(map(_is_question, row.cells)) or any(
        re.search(r"[\d@]", below)
        and not is_answer(as_typed(below))
        and not re.search(r"[\d@]", cell)
        for cell, below in pairs
    )


def _is_question(heading: str) -> bool:
    return names_answer(heading) or re.search(r"\?|^Q(?:uestion )?\d", heading) is not None


def _read_table(
    header: SheetRow, rows: list[SheetRow], asked: str | None, is_answer: IsAnswer
) -> Iterator[Submission | PassedOver]:
    headings = headings_of(header)
    width = len(headings)
    names, ids = naming_columns(headings)
    rows = [row.trimmed() if len(header.cells) > width else row for row in rows]
    if square_columns(headings):
        return
    column = _answer_column(header, rows, {*names, *ids}, asked, is_answer)
    if column is None:
        return
    cells = [_without_spill(row, column, width) for row in rows]
    remarks = (at for at, cell in enumerate(header.cells) if _REMARKS.search(cell))
    names = names or guessed_names(cells, {*ids, *column.places, *remarks}, is_answer)
    is_form = any(re.search(r"\d:\d\d|@", cell) for row in cells for cell in row)
    if len(column.places) > 1 and not names and not is_form:
        return  # numbered boards, which are read like any other table
    students = students_of(headings, cells, names, ids)
    given = [sum(bool(row[at]) for at in names + ids) for row in cells]
    for row, student, count in zip(rows, students, given, strict=True):
        text = column.text(row, width)
        # A course system ends its list with averages, under a name and nothing else.
        footer = row is rows[-1] and not text and count == 1 < min(given[:-1], default=0) - 1
        named = student.name or (row.cells[0] if not any(row.cells[1:]) else "")
        is_note = is_summary(named) and not student.email
        if footer or (is_note and not is_answer(text)):
            yield _passed_over(row, "it is a note or a total, not a student")
        else:
            causes = (row.unreadable.get(at, "") for at in column.places)
            yield Submission(student, row.line, text, row.problem or next(filter(None, causes), ""))


def _without_spill(row: SheetRow, answer: _AnswerColumn, width: int) -> list[str]:
    """A cell for each heading."""
    cells, first = [cell.strip() for cell in row.cells], answer.places[0]
    if len(answer.places) == 1:
        del cells[first + 1 : first + 1 + max(0, len(cells) - width)]
    return cells + [""] * (width - len(cells))


def _answer_column(
    header: SheetRow, rows: list[SheetRow], naming: set[int], asked: str | None, is_answer: IsAnswer
) -> _AnswerColumn | None:
    """The one column that holds answers, or else the one that its heading calls the answers."""
    width = len(headings_of(header))
    cells = [cell.strip() for cell in header.cells[:width]]
    columns = [_AnswerColumn(cell, [at]) for at, cell in enumerate(cells)]

    def holds_answers(column: _AnswerColumn) -> bool:
        # Only a likely column may be read together with what spills over it.
        spills = column.places == [width - 1] or column.is_called_answer
        given = (column.text(row, width if spills else max(width, len(row.cells))) for row in rows)
        return any(map(is_answer, given))

    def varies(column: _AnswerColumn) -> bool:
        texts = {column.text(row, width) for row in rows}
        return len(texts if column.is_called_answer else texts - {""}) > 1

    family = numbered_columns(cells)
    if family and not any(holds_answers(columns[at]) for at in family):
        queens = _AnswerColumn(f"{cells[family[0]]}..{cells[family[-1]]}", family)
        columns = [queens, *(one for one in columns if one.places[0] not in family)]
    if asked is not None:
        return _asked_column(columns, asked)
    columns = [column for column in columns if column.places[0] not in naming]
    likely = [
        column
        for column in filter(holds_answers, columns)
        if len(column.heading.split()) > 3 or not names_statistic(column.heading)
    ]
    # What is the same for everyone may be the question, or the teacher's key.
    own = [column for column in likely if varies(column) and not _KEY.search(column.heading)]
    likely = own or likely
    if not any(column.is_called_answer and column in own for column in likely):
        called = [column for column in columns if column.is_called_answer and column not in likely]
        likely += [column for column in called if not own or not _KEY.search(column.heading)]
    likely = likely or [column for column in columns if _is_question(column.heading)]
    if len(likely) > 1:
        both = listed((repr(column.heading) for column in likely), "and")
        raise QueensError(f"columns {both} could each hold the answers: name one with --column")
    if likely and _KEY.search(likely[0].heading) and len(likely[0].heading.split()) < 4:
        raise QueensError(f"{likely[0].heading!r} may be the key: name the answers with --column")
    return likely[0] if likely else None


def _asked_column(columns: list[_AnswerColumn], asked: str) -> _AnswerColumn:
    """By its heading, or else by its letter or its number from 1, as a spreadsheet shows it."""
    named = [column for column in columns if _same(column.heading, asked)]
    wanted = asked.strip().lower()
    placed = [c for c in columns if wanted in (str(c.places[0] + 1), chr(ord("a") + c.places[0]))]
    if len(named) > 1:
        raise QueensError(f"several columns are headed {asked!r}: give --column a letter")
    if not named and not placed:
        known = listed((repr(column.heading) for column in columns), "and")
        raise QueensError(f"it has no column {asked!r}, only {known}")
    return (named or placed)[0]


def _same(heading: str, asked: str | None) -> bool:
    return asked is not None and heading.lower().split() == asked.lower().split()


def _passed_over(row: SheetRow, reason: str) -> PassedOver:
    return PassedOver(row.line, row.delimiter.join(row.cells), reason)
