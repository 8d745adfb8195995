"""Which rows of an export a student's mark belongs in."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from queens_tui.answers.model import Student
from queens_tui.helpers.errors import QueensError
from queens_tui.homework.gradebook.export import Export, Row
from queens_tui.homework.identity import (
    Person,
    Register,
    participant_number,
    plain_words,
    spellings,
)
from queens_tui.homework.marks import System


class Match(NamedTuple):
    rows: list[Row]
    """One, or a group's. Empty if there is a `problem`."""
    problem: str = ""
    other_name: str = ""
    """The row's name, if only the ID agrees."""


class Matcher:
    """For the students of one system, or of none."""

    def __init__(self, export: Export, system: System | None, students: Sequence[Student]) -> None:
        self._export, self._system = export, system
        self._people = [Person(self._name(row), self._ids(row)) for row in export.body]
        if system and not any(any(person.ids) for person in self._people):
            kind = "grading worksheet" if system is System.MOODLE else "gradebook"
            raise QueensError(
                f"the hand-ins are from {system}, but {export.path} lacks the IDs of its {kind}"
            )
        # A system's IDs are the export's, so no evidence is needed of that.
        self._register = Register(self._people, [] if system else students)

    def match(self, student: Student) -> Match:
        if self._system is System.MOODLE:
            return self._in_moodle(student)
        found, with_id = self._register.find(student), self._register.with_id(student)
        if with_id and not found:
            return Match([], "has the ID of one row and the name of another")
        if not found or (self._system and not with_id):
            return Match([], "matches no row")
        if len(found) > 1:
            return Match([], f"matches {len(found)} rows")
        (at,) = found
        agrees = student.name in ("", student.id) or at in self._register.named(student.name)
        return Match([self._export.body[at]], other_name="" if agrees else self._people[at].name)

    def _in_moodle(self, student: Student) -> Match:
        """A group's folder is named like a participant's, but its number is from another series."""
        rows = [self._export.body[at] for at in self._register.with_id(student)]
        if len(rows) == 1 and self._is_named(rows[0], student):
            return Match(rows)
        if members := self._members_of(student.name):
            return Match(members)
        if len(rows) == 1:
            return Match([], f"may be a group: that number is the row of {self._name(rows[0])}")
        return Match([], f"matches {len(rows)} rows" if rows else "matches no row")

    def _members_of(self, group: str) -> list[Row]:
        """By a column that holds the group's name, since its heading may be in any language."""
        words = tuple(plain_words(group))
        for at, cells in self._cells_by_words.items():
            if words and len(names := cells.get(words, set())) == 1:
                return [row for row in self._export.body if row[at] in names]
        return []

    @cached_property
    def _cells_by_words(self) -> dict[int, dict[tuple[str, ...], set[str]]]:
        """Of each column after the name. A folder's name has lost some of its punctuation."""
        export = self._export
        columns = (at for at in range(2, len(export.headings)) if at not in export.name_columns)
        index = {at: dict[tuple[str, ...], set[str]]() for at in columns}
        for at, cells in index.items():
            for cell in {row[at] for row in export.body}:
                cells.setdefault(tuple(plain_words(cell)), set()).add(cell)
        return index

    def _is_named(self, row: Row, student: Student) -> bool:
        name = self._name(row)
        if spellings(name) & spellings(student.name):
            return True
        if spellings(row[0]) & spellings(f"{student.name} {student.id}"):
            return True  # Under blind marking, everybody is called Participant.
        # Some versions put a group or a username before the name.
        return bool(name) and set(plain_words(name)) <= set(plain_words(student.name))

    def _name(self, row: Row) -> str:
        unknown = [1] if self._system is System.MOODLE else []
        return " ".join(row[at] for at in self._export.name_columns or unknown)

    def _ids(self, row: Row) -> list[str]:
        export, system = self._export, self._system
        if system is None:
            return [row[at] for at in export.id_columns]
        if system is System.MOODLE:
            return [] if 0 in export.name_columns else [participant_number(row[0])]
        if (own := "id" if system is System.CANVAS else "username") in export.headings:
            return [row[export.headings.index(own)]]
        # Blackboard's heading is in the teacher's language.
        return [row[2]] if system is System.BLACKBOARD else []
