"""What the watch screen says and asks around lessons: its cards, the list, and trust."""

from msgspec.structs import replace

from queens_tui.engine.phrases import puzzle
from queens_tui.helpers.text import listed
from queens_tui.learn.lessons import COURSE, Lesson, find_lesson
from queens_tui.screens import dialogs
from queens_tui.screens.running import RunningScreen
from queens_tui.session.guide import Guide, first_lesson_due, lessons_done
from queens_tui.session.watching import WatchSession
from queens_tui.view.frame import Frame
from queens_tui.widgets.card import Card

_FIRST_OFFERS = (
    ("page-on", "start the lessons"),
    ("edit", "play it yourself"),
    ("presets", "list the lessons"),
)

_LAST_OFFERS = (
    ("restart", "watch it again"),
    ("algorithms", "try another algorithm"),
    ("race", "race two algorithms"),
    ("export", "export it"),
)


class Lessons:
    def __init__(self, screen: RunningScreen[WatchSession]) -> None:
        self._screen, self._session = screen, screen.session
        self.guide = Guide(screen.session)

    def card(self, frame: Frame) -> Card | None:
        """A lesson's text, a move's delta, a solution's cost, or the puzzle for a newcomer."""
        offers, spec, lesson = self._screen.offers, self._session.spec, self.guide.bookmark
        if lesson and self._session.lesson:
            away = self.guide.has_left_stop
            back = "back to this text's board" if away else "go back" if lesson.at else ""
            return Card(
                lesson.title,
                spec.solver.problem.names.reword(lesson.stop.text),
                offers(("page-on", self.guide.way_on(lesson)), ("page-back", back)),
                f"{lesson.at + 1} of {len(lesson.stops)}",
            )
        if delta := frame.delta:
            sum_of_it = f"Delta = {sum(delta.gained)} - {sum(delta.lost)} = {delta.change}"
            moving = offers(("move-queen", "make this move" * frame.solver.can_go_on()))
            return Card(sum_of_it, "", moving, table=delta.table())
        if self._session.shows_cost:
            table = self._session.costs.table(spec.n)
            return Card("Solved", "", offers(*_LAST_OFFERS), status="solved", table=table)
        if not self._session.welcoming:
            return None
        watching = f"The computer is looking for a way, by {spec.solver.name}."
        return Card("The puzzle", f"{puzzle(spec.n)} {watching}", offers(*_FIRST_OFFERS))

    def turn_page(self, by: int) -> None:
        if self._session.welcoming and by > 0:
            self._open(first_lesson_due(self._done()))
            return
        with self._screen.changing():
            if not self.guide.turn_page(by):
                self.offer_list()

    def offer_list(self) -> None:
        done, bookmark = self._done(), self.guide.bookmark
        items = [
            (one.name, f"{one.title:<40}{'✓ done' if one.name in done else ''}", one.summary)
            for one in map(find_lesson, COURSE)
        ]
        begun = bookmark.name if bookmark and bookmark.name not in done else ""
        title = f"Lessons: {sum(name in done for name in COURSE)} of {len(COURSE)} done"
        dialogs.offer(self._screen, title, items, begun or first_lesson_due(done), self._open)

    def ask_for_trust(self, lesson: Lesson) -> None:
        from queens_tui.screens.dialogs.confirm import Confirm

        def answered(agreed: bool | None) -> None:
            if agreed:
                with self._screen.changing():
                    self.guide.visit(replace(lesson, trusted=True))

        question = (
            f"This lesson wants to run {listed(lesson.programs, 'and')}. A program can do "
            "anything that you can do on this computer. Run it only if you have read it, or "
            "trust its author."
        )
        confirm = Confirm("Run a program?", question, "y run it · n do not")
        self._screen.app.push_screen(confirm, answered)

    def _open(self, name: str) -> None:
        with self._screen.changing():
            self.guide.visit(find_lesson(name))

    def _done(self) -> list[str]:
        with self._screen.showing_refusals():
            return lessons_done()
        return []
