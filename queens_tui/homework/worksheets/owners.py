"""Who handed in each response, and which sheet was made for them."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum

from msgspec import Struct

from queens_tui.homework.identity import Person, Register, ids_of, participant_number, plain_words
from queens_tui.homework.marks import System
from queens_tui.homework.worksheets.key import Key, KeySheet
from queens_tui.homework.worksheets.line import AnswerLine, lines_in, looks_like_line
from queens_tui.homework.worksheets.responses import Response, student_called

_NO_LABEL = re.compile(r"^\W*\d{1,3}[.)] |\bNQ\S*", re.IGNORECASE)


class Basis(IntEnum):
    """What ties a student to a sheet, from the weakest. A line may be a copy."""

    LINE = 0
    NAME = 1
    ID = 2


class Respondent(Struct):
    responses: list[Response]
    lines: list[AnswerLine]
    sheet: KeySheet | None
    basis: Basis

    @property
    def has_own_line(self) -> bool:
        return any(self.sheet and line.code == self.sheet.code for line in self.lines)


def respondents(responses: Sequence[Response], key: Key) -> list[Respondent]:
    """Responses are joined only where they are surely one student's."""
    whole = _Owners(key, responses)
    parts = [part for response in responses for part in whole.separated(response)]
    owners, joined = _Owners(key, parts), dict[object, Respondent]()
    for place, response in enumerate(parts):
        found = owners.respondent(response)
        known = joined.setdefault(_identity(found, place), found)
        if known is not found:
            known.responses.append(response)
            known.lines += [line for line in found.lines if line not in known.lines]
            known.basis = max(known.basis, found.basis)
    return list(joined.values())


def _identity(found: Respondent, place: int) -> object:
    student = found.responses[0].student
    if found.sheet is None:
        return student
    if found.basis is not Basis.ID and ids_of(student):
        return found.sheet.code, *ids_of(student)
    return place if found.basis is Basis.LINE else found.sheet.code


class _Owners:
    def __init__(self, key: Key, responses: Sequence[Response]) -> None:
        self._sheets = key.sheets if key.named else []
        self._length = sum(
            2 if key.algorithm else len(question.answers) for question in key.sheets[0].questions
        )
        self._registers = {
            system: Register(
                [_person(sheet, system) for sheet in self._sheets],
                [response.student for response in responses if response.system is system],
            )
            for system in {response.system for response in responses}
        }
        self._labels_are_names = any(
            self._candidates(response) or self._bears_its_owners_name(response)
            for response in responses
            if response.label
        )

    def separated(self, response: Response) -> Iterator[Response]:
        """Text that names no student may hold the lines of many."""
        rows = list(dict.fromkeys(filter(looks_like_line, response.text.splitlines())))
        if not response.is_unnamed or self._candidates(response) or len(rows) < 2:
            yield response
            return
        for number, row in enumerate(rows, 1):
            label = _NO_LABEL.sub("", row).strip(" \t:,;=->|")
            label = label if plain_words(label) else ""
            student = student_called(label or f"{response.student.name}, answer line {number}")
            yield response._replace(student=student, text=row, label=label)

    def respondent(self, response: Response) -> Respondent:
        lines, candidates = self._lines(response), self._candidates(response)
        if len(candidates) == 1:
            by_id = self._registers[response.system].with_id(response.student)
            return Respondent([response], lines, candidates[0], Basis.ID if by_id else Basis.NAME)
        if not candidates and self._is_anonymous(response):
            candidates = self._sheets
        answered = [sheet for sheet in self._answered(response) if sheet in candidates]
        sheet = answered[0] if len(answered) == 1 else None
        return Respondent([response], lines, sheet, Basis.LINE)

    def _is_anonymous(self, response: Response) -> bool:
        """Among files that are named after students, `zed.txt` is a student who has no sheet."""
        if not response.is_unnamed:
            return False
        if response.label and self._labels_are_names:
            return self._bears_its_owners_name(response)
        return True

    def _bears_its_owners_name(self, response: Response) -> bool:
        """As `pat.txt` and `hw3_pat_example.txt` do, if they hold the line of Pat Example."""
        label = set(plain_words(response.label))
        names = (set(plain_words(sheet.name)) for sheet in self._answered(response))
        return any(label and name and (label <= name or name <= label) for name in names)

    def _candidates(self, response: Response) -> list[KeySheet]:
        return [self._sheets[at] for at in self._registers[response.system].find(response.student)]

    def _answered(self, response: Response) -> list[KeySheet]:
        codes = {line.code for line in self._lines(response)}
        return [sheet for sheet in self._sheets if sheet.code in codes]

    def _lines(self, response: Response) -> list[AnswerLine]:
        return list(dict.fromkeys(lines_in(response.text, self._length)))


def _person(sheet: KeySheet, system: System | None) -> Person:
    if system is System.MOODLE:
        return Person(sheet.name, [participant_number(sheet.id or "")])
    return Person(sheet.name, [sheet.id or "", sheet.email or ""])
