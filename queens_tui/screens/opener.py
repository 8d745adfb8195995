"""The keys of the main screen that open a dialog or another screen."""

from functools import partial

from textual import events

from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers import ALGORITHMS
from queens_tui.engine.solvers.base import Origin
from queens_tui.errors import QueensError
from queens_tui.files import expand_home
from queens_tui.learn.lessons import COURSE, find_lesson
from queens_tui.programs.naming import ProgramName
from queens_tui.screens import dialogs
from queens_tui.screens.editor.draft import Draft
from queens_tui.screens.playing import PlayingScreen
from queens_tui.session.racing import RaceSession
from queens_tui.session.watching import WatchSession
from queens_tui.text import parse_whole


class Opener(PlayingScreen[WatchSession]):
    def __init__(self, session: WatchSession) -> None:
        super().__init__(session)
        self._draft = Draft(())

    @property
    def shows_tree(self) -> bool:
        raise NotImplementedError

    def on_mount(self) -> None:
        self._open_practice()

    def action_go(self) -> None:
        def go(text: str) -> None:
            self.session.go_to(parse_whole(text, "the step"))

        run = self.session.player.current
        reached = f"The run has reached step {run.journal.steps:,} so far."
        dialogs.ask(self, "Go to step", reached, str(run.step), go)

    def action_algorithms(self) -> None:
        items = [(name, name, algorithm.summary) for name, algorithm in ALGORITHMS.items()]
        now = self.session.spec.solver.name
        dialogs.offer(self, "Algorithms", items, now, partial(self.do, "use_algorithm"))

    def action_size(self) -> None:
        solver = self.session.spec.solver
        self.ask_for_size(f"{solver.name} takes N from 1 to {solver.max_n:,}.", solver.n)

    def action_lessons(self) -> None:
        course, bookmark = {name: find_lesson(name) for name in COURSE}, self.session.bookmark
        items = [(name, lesson.title, lesson.stop.text) for name, lesson in course.items()]
        due = bookmark.due_in(course) if bookmark else ""
        dialogs.offer(self, "Lessons", items, due, partial(self.do, "open_lesson"))

    def action_settings(self) -> None:
        from queens_tui.screens.dialogs.settings import Settings

        settings = Settings(self.session.spec, self.session.command_line())
        self.app.push_screen(
            settings, lambda spec: self.do("apply_settings", spec) if spec else None
        )

    def action_export(self) -> None:
        from queens_tui.export.exports import RunExports
        from queens_tui.screens.dialogs.export import ExportDialog

        player = self.session.player
        player.hold(True)
        exports = RunExports(player.current, self.session.frames.request, player.seconds)
        in_view = player.current.solver.grows_tree and self.shows_tree
        self.app.push_screen(ExportDialog(exports, "tree" if in_view else None), self.tell)

    def action_open(self) -> None:
        kinds = "A board or its file, a .jsonl trace, a .toml lesson, or any .py program."
        dialogs.ask(self, "Open", kinds, "", self._open, completes_paths=True)

    def _open(self, text: str) -> None:
        from queens_tui.answers.reading import load_board
        from queens_tui.traces.reading import open_trace

        if text.lower().endswith(".jsonl"):
            self.session.start(open_trace(expand_home(text), preferred=self.session.preferred))
        elif text.lower().endswith(".toml"):
            self.session.open_lesson(text)
        elif ProgramName.parse(text):
            self.session.use_algorithm(text)
        elif text in ("", "-"):
            raise QueensError("type a file's name, or a board such as 1 3 0 2")
        else:
            # After the dialog that asked for it has closed.
            self.app.call_later(
                self._edit, *dialogs.board_and_note(load_board(text, by=self.session.convention.by))
            )
        self.catch_up()

    def on_paste(self, event: events.Paste) -> None:
        from queens_tui.answers.reading import read_board

        try:
            self._edit(
                *dialogs.board_and_note(read_board(event.text, by=self.session.convention.by))
            )
        except QueensError as error:
            self.tell(str(error), problem=True)

    def action_edit(self) -> None:
        queens = tuple(self.session.player.current.board.queens)
        self._edit(None if queens == self._draft.taken else queens, "")

    def _edit(self, queens: tuple[int, ...] | None, note: str) -> None:
        from queens_tui.screens.editor.screen import EditorScreen

        if queens and self._draft.take(queens) and not note:
            note = "This is the run's board. Undo brings back the one that you were editing."
        self.app.push_screen(
            EditorScreen(self._draft, self.session.convention, note, self.session.viewport.overlay),
            lambda problem: self.do("use_problem", problem) if problem else None,
        )

    def action_race(self) -> None:
        from queens_tui.screens.dialogs.race_setup import RaceSetup
        from queens_tui.screens.race import RaceScreen

        def race(specs: list[RunSpec] | None) -> None:
            if specs:
                self.app.push_screen(RaceScreen(RaceSession(specs)))

        spec, solver = self.session.spec, self.session.spec.solver
        ours = "backtracking" if solver.origin is Origin.TRACE else solver.algorithm
        rival = "annealing" if solver.name != "annealing" else "hill-climbing"
        self.app.push_screen(RaceSetup([ours, rival], spec), race)

    def action_turn_page(self, by: int) -> None:
        self.do("turn_page", by)
        self._open_practice()

    def action_practise(self) -> None:
        self.do("practise")
        self._open_practice()

    def _open_practice(self) -> None:
        if self.session.practice:
            from queens_tui.screens.practice import PracticeScreen

            screen = PracticeScreen(self.session.practice)
            self.app.push_screen(screen, lambda _: self.do("leave_practice"))
