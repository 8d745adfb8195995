"""One's place in a lesson, which outlasts its run, and in the course."""

from functools import cached_property

from msgspec.structs import replace

from queens_tui.config import progress_path
from queens_tui.learn import progress
from queens_tui.learn.lessons import COURSE, Lesson, find_lesson


def lessons_done() -> list[str]:
    return progress.lessons_done(path) if (path := progress_path()) else []


def first_lesson_due(done: list[str]) -> str:
    return next((name for name in COURSE if name not in done), COURSE[0])


class Bookmark:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.exercise_is_due = lesson.stop.practice or lesson.stop.play

    def turned(self, by: int) -> Lesson:
        return replace(self.lesson, at=max(0, self.lesson.at + by))

    @cached_property
    def next_lesson(self) -> Lesson | None:
        if self.lesson.name not in COURSE[:-1]:
            return None
        return find_lesson(COURSE[COURSE.index(self.lesson.name) + 1])

    @property
    def way_on(self) -> str:
        """What going on leads to."""
        if self.exercise_is_due:
            return "try it yourself"
        if not self.lesson.is_at_end:
            return "go on"
        return f"next lesson: {self.next_lesson.title}" if self.next_lesson else "list of lessons"

    def mark_done(self) -> None:
        if self.lesson.name and (path := progress_path()):
            progress.mark_done(path, self.lesson.name)
