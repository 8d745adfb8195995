"""What the watch screen says and asks around lessons: its cards, the list, and trust."""

from collections.abc import Callable

from msgspec.structs import replace

from queens_tui.engine.phrases import puzzle
from queens_tui.errors import QueensError
from queens_tui.learn.lessons import COURSE, Lesson, find_lesson
from queens_tui.screens import dialogs
from queens_tui.screens.base import BaseScreen
from queens_tui.session.bookmark import Bookmark, first_lesson_due, lessons_done
from queens_tui.session.watching import WatchSession
from queens_tui.text import listed
from queens_tui.widgets.card import Card


def welcome_card(screen: BaseScreen, session: WatchSession) -> Card:
    offers = screen.offers(
        ("page-on", "start the lessons"),
        ("edit", "play it yourself"),
        ("presets", "list the lessons"),
    )
    watching = f"The computer is looking for a way, by {session.spec.solver.name}."
    return Card("The puzzle", f"{puzzle(session.spec.n)} {watching}", offers)


def lesson_card(screen: BaseScreen, session: WatchSession, bookmark: Bookmark) -> Card:
    lesson, away = bookmark.lesson, session.has_left_stop
    back = "back to this text's board" if away else "go back" if lesson.at else ""
    return Card(
        lesson.title,
        session.spec.solver.problem.names.reword(lesson.stop.text),
        screen.offers(("page-on", bookmark.way_on), ("page-back", back)),
        f"{lesson.at + 1} of {len(lesson.stops)}",
    )


def done_so_far(screen: BaseScreen) -> list[str]:
    try:
        return lessons_done()
    except QueensError as error:
        screen.show_notice(str(error), problem=True)
        return []


def offer_lessons(screen: BaseScreen, bookmark: Bookmark | None, go: Callable[[str], None]) -> None:
    done, course = done_so_far(screen), [find_lesson(name) for name in COURSE]
    items = [
        (one.name, f"{one.title:<40}{'✓ done' if one.name in done else ''}", one.summary)
        for one in course
    ]
    begun = bookmark.lesson.name if bookmark and bookmark.lesson.name not in done else ""
    title = f"Lessons: {sum(name in done for name in COURSE)} of {len(COURSE)} done"
    dialogs.offer(screen, title, items, begun or first_lesson_due(done), go)


def ask_for_trust(screen: BaseScreen, lesson: Lesson, go: Callable[[Lesson], None]) -> None:
    from queens_tui.screens.dialogs.confirm import Confirm

    question = (
        f"This lesson wants to run {listed(lesson.programs, 'and')}. A program can do anything "
        "that you can do on this computer. Run it only if you have read it, or trust its author."
    )
    screen.app.push_screen(
        Confirm("Run a program?", question, "y run it · n do not"),
        lambda agreed: go(replace(lesson, trusted=True)) if agreed else None,
    )
