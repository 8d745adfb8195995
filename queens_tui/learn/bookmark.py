"""The place in a lesson, which outlasts its run."""

from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.learn.lessons import Lesson


class Bookmark(Struct):
    lesson: Lesson
    practised: bool = False

    @property
    def owes_practice(self) -> bool:
        return self.lesson.stop.practice and not self.practised

    @property
    def is_last(self) -> bool:
        return self.lesson.at + 1 == len(self.lesson.stops)

    def turned(self, by: int) -> Lesson:
        return replace(self.lesson, at=max(0, self.lesson.at + by))

    def way_on(self, has_left_stop: bool, key_for: Callable[[str], str]) -> str:
        if has_left_stop:
            return f"{key_for('page-back')}: back to the lesson"
        if self.owes_practice:
            return f"{key_for('page-on')}: practise"
        last = self.is_last
        return f"{key_for('presets')}: more lessons" if last else f"{key_for('page-on')}: next"

    def due_in(self, course: Mapping[str, Lesson]) -> str:
        """The name of this lesson or, at its last stop, of the next."""
        names = list(course)
        for name, after in zip(names, [*names[1:], names[-1]], strict=True):
            if course[name].title == self.lesson.title:
                return after if self.is_last else name
        return ""
