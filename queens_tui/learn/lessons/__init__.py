"""Lessons: the built-in course, and teachers' own files."""

from pathlib import Path

from msgspec.structs import replace

from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import expand_home
from queens_tui.helpers.text import listed
from queens_tui.learn.lessons.model import Lesson

__all__ = ["COURSE", "NAMED_STOPS", "Lesson", "find_lesson", "open_lesson"]

COURSE = (
    "puzzle",
    "backtracking",
    "hill-climbing",
    "scoring",
    "three-sets",
    "mistakes",
    "bit-masks",
    "looking-ahead",
    "annealing",
    "min-conflicts",
    "populations",
)
NAMED_STOPS = {
    "tree-4": "backtracking",
    "no-solution-3": "backtracking",
    "textbook-17": "hill-climbing",
    "local-minimum": "hill-climbing",
    "plateau": "hill-climbing",
    "hundred-queens": "scoring",
    "quench": "annealing",
    "textbook-genetic": "populations",
    "nauck-1850": "looking-ahead",
}
"""Stops that have a name, each with its lesson."""


def find_lesson(name: str) -> Lesson:
    """A lesson of the course, at its first stop or at the one that `name` names."""
    from queens_tui.learn.lessons.reading import read_lesson

    if name not in (*COURSE, *NAMED_STOPS):
        raise QueensError(
            f"there is no lesson {name!r}: choose from {listed([*COURSE, *NAMED_STOPS])}"
        )
    lesson = read_lesson(Path(__file__).parent / "course" / f"{NAMED_STOPS.get(name, name)}.toml")
    named = (at for at, stop in enumerate(lesson.stops) if stop.name == name)
    return replace(lesson, at=next(named, 0), name=NAMED_STOPS.get(name, name), trusted=True)


def open_lesson(name: str) -> Lesson:
    """The same, or a `.toml` file."""
    from queens_tui.learn.lessons.reading import read_lesson

    return read_lesson(expand_home(name)) if name.lower().endswith(".toml") else find_lesson(name)
