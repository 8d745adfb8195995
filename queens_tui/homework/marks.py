"""What a student gets for a homework of any kind."""

import os
import re
import sys
import unicodedata
from enum import StrEnum

from msgspec import Struct

from queens_tui.answers.model import Student
from queens_tui.homework.identity import words_of

USUAL_POINTS = 10


class System(StrEnum):
    """Where hand-ins come from. Each system has its own kind of ID."""

    CANVAS = "Canvas"
    MOODLE = "Moodle"
    BLACKBOARD = "Blackboard"


class Mark(Struct, frozen=True):
    student: Student
    share: float | None
    """Of the sizes or questions, those that are right. None where a person must decide."""
    reason: str = ""
    system: System | None = None
    """Whose ID the student's is, if it is from a download."""

    @property
    def right(self) -> bool:
        return self.share == 1

    def points(self, most: float) -> float | None:
        if self.share is None:
            return None
        points = round(most * self.share, 2)
        return int(points) if points % 1 == 0 else points

    def record(self, most: float) -> dict[str, object]:
        return {
            "name": self.student.name,
            "id": self.student.id or None,
            "right": self.right,
            "points": self.points(most),
            "reason": self.reason or None,
        }


def full_name(student: Student) -> str:
    """With the ID, which tells namesakes apart."""
    name, id = student.name, student.id or student.email
    return f"{name} ({id})" if name and id and id != name else name or id


def file_stems(students: list[Student]) -> list[str]:
    """A name for each one's file that every system accepts, and that no two share."""
    stems: dict[str, str] = {}
    for student in students:
        name = unicodedata.normalize("NFC", full_name(student))
        words = words_of(os.fsdecode(name.encode(sys.getfilesystemencoding(), "ignore")))
        stem = wanted = "-".join(words)[:60] or "student"
        copy = 1
        while stem.casefold() in stems or re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", stem):
            stem = f"{wanted}-{(copy := copy + 1)}"
        stems[stem.casefold()] = stem
    return list(stems.values())
