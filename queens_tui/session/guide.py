"""Leading a session through a lesson's stops, and on through the course."""

from functools import cache

from msgspec.structs import replace

from queens_tui.config import progress_path
from queens_tui.engine.runs.run import Run
from queens_tui.helpers.errors import QueensError
from queens_tui.learn import progress
from queens_tui.learn.draft import Draft
from queens_tui.learn.lessons import COURSE, Lesson, find_lesson
from queens_tui.learn.practice import Practice
from queens_tui.session.watching import WatchSession


def lessons_done() -> list[str]:
    return progress.lessons_done(path) if (path := progress_path()) else []


def first_lesson_due(done: list[str]) -> str:
    return next((name for name in COURSE if name not in done), COURSE[0])


@cache
def _lesson_after(name: str) -> Lesson | None:
    return find_lesson(COURSE[COURSE.index(name) + 1]) if name in COURSE[:-1] else None


class Guide:
    def __init__(self, session: WatchSession) -> None:
        self._session = session
        self.bookmark = session.lesson
        """One's place in a lesson, which outlasts its run."""
        self.has_exercised = isinstance(session.due, Practice)
        """At that place."""

    @property
    def has_left_stop(self) -> bool:
        run, lesson = self._session.player.current, self._session.lesson
        return not (lesson and lesson.is_shown_at(run.step, run.finished))

    def way_on(self, lesson: Lesson) -> str:
        """What going on leads to."""
        if lesson.stop.has_exercise and not self.has_exercised:
            return "try it yourself"
        if not lesson.is_at_end:
            return "go on"
        following = _lesson_after(lesson.name)
        return f"next lesson: {following.title}" if following else "list of lessons"

    def visit(self, lesson: Lesson) -> None:
        session = self._session
        if lesson.needs_trust:
            session.due = lesson
            return
        session.start(lesson.spec(session.preferred), lesson)
        session.go_to(lesson.stop.step)
        self.bookmark, self.has_exercised = lesson, False

    def leave(self) -> None:
        """The bookmark is kept until this is asked a second time."""
        self.bookmark = self.bookmark if self._session.lesson else None
        self._session.leave_lesson()

    def turn_page(self, by: int) -> bool:
        """Between a lesson's stops, and on to the next lesson. False if there is none."""
        if not (lesson := self.bookmark):
            self._session.step(by)
        elif by < 0:
            self.visit(lesson if self.has_left_stop else replace(lesson, at=max(0, lesson.at - 1)))
        elif lesson.stop.has_exercise and not self.has_exercised:
            self._open_exercise(lesson)
        elif not lesson.is_at_end:
            self.visit(turned := replace(lesson, at=lesson.at + 1))
            if turned.is_at_end and not turned.stop.has_exercise:
                self._mark_done(lesson)
        else:
            self._mark_done(lesson)
            if not (following := _lesson_after(lesson.name)):
                return False
            self.visit(following)
        return True

    def _open_exercise(self, lesson: Lesson) -> None:
        self.visit(lesson)
        session, stop, self.has_exercised = self._session, lesson.stop, True
        if stop.practice:
            session.practise(stop.step, stop.questions)
            return
        with Run(session.spec, watched=False) as run:
            run.seek(stop.step)
            session.due = Draft(tuple(run.board.queens), stop.pin)

    def _mark_done(self, lesson: Lesson) -> None:
        try:
            if lesson.name and (path := progress_path()):
                progress.mark_done(path, lesson.name)
        except QueensError as error:
            self._session.notice = f"The lesson is not recorded as done: {error}"
