"""The main screen: it shows a session's frames, and opens the dialogs."""

from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size

from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers import ALGORITHMS
from queens_tui.engine.solvers.base import Origin
from queens_tui.engine.view.frame import Frame
from queens_tui.engine.view.panels import Panel
from queens_tui.errors import QueensError
from queens_tui.files import expand_home
from queens_tui.lessons import LESSONS, find_lesson
from queens_tui.screens import dialogs, keys
from queens_tui.screens.counting import CountWatcher
from queens_tui.screens.editor.draft import Draft
from queens_tui.screens.layout import lay_out
from queens_tui.screens.playing import PlayingScreen
from queens_tui.session.captions import note_for, words_for
from queens_tui.session.racing import RaceSession
from queens_tui.session.watching import WatchSession
from queens_tui.text import parse_whole
from queens_tui.widgets.bars import Sentence, Status, speed_texts
from queens_tui.widgets.board import BoardView
from queens_tui.widgets.side_panel import SidePanel
from queens_tui.widgets.sparkline import Sparkline
from queens_tui.widgets.timeline import TimelineView

_TURNS = 6


class WatchScreen(PlayingScreen[WatchSession]):
    KEYS = keys.WATCH
    BINDINGS: ClassVar[list[BindingType]] = keys.bindings_of(KEYS)
    HINTS = (
        ("play", "play"),
        ("back step", "step"),
        ("faster slower", "speed"),
        (" ".join(ALGORITHMS), "algorithm"),
        ("larger smaller", "N"),
        ("export", "export"),
        ("panel", "panel"),
        ("overlay", "overlay"),
        ("presets", "presets"),
        ("edit", "edit"),
        ("settings", "settings"),
        ("race", "race"),
        ("zoom-in zoom-out", "zoom"),
        ("help", "help"),
        ("quit", "quit"),
    )

    def __init__(self, session: WatchSession) -> None:
        super().__init__(session)
        self.board = BoardView()
        self.side = SidePanel()
        self.sentence = Sentence()
        self.sparklines = Sparkline(), Sparkline(chief=False)
        self.timeline = TimelineView()
        self._frames = 0
        self._count = CountWatcher(self)
        self._draft = Draft(())

    def compose(self) -> ComposeResult:
        yield from (self.status_line, self.board, self.side, self.sentence, *self.sparklines)
        yield from (self.timeline, self.key_bar, self.too_small)

    def on_unmount(self) -> None:
        self._count.cancel()

    def arrange_widgets(self, size: Size) -> None:
        session, gauges = self.session, self.session.spec.solver.narrator.gauges
        n, span = session.spec.n, session.viewport.window.span
        layout = lay_out(size, n, span, session.panel is not Panel.NONE, gauges)
        self.board.place(layout.board)
        self.side.place(layout.panel)
        self.sentence.place(layout.sentence)
        for sparkline, box in zip(self.sparklines, layout.graphs, strict=True):
            sparkline.indent, sparkline.titled = layout.gutter, layout.titled
            sparkline.place(box)
        self.timeline.indent = layout.gutter
        self.timeline.place(layout.timeline)
        if not layout.panel:
            self.set_focus(None)
        request = session.viewport.request(self.board.geometry(n, span).side)
        panel = session.panel if layout.panel else Panel.NONE
        session.player.request = replace(request, panel=panel, columns=layout.columns)

    def show_frame(self, frame: Frame) -> None:
        session, spec = self.session, frame.spec
        session.viewport.window = frame.scene.window
        facts = [
            ("N", f"{spec.n:,}"),
            *[("seed", str(spec.seed))] * spec.solver.randomised,
            ("step", f"{frame.stats.steps:,}"),
            ("attacks", f"{frame.attacks:,}"),
        ]
        speeds = speed_texts(frame.pace, "step")
        self.status_line.show(Status(spec.solver.name, facts, frame.status, speeds))
        self.board.show(frame.scene)
        self.sentence.show(words_for(frame, session.lesson, self.key_for))
        self._frames += 1
        # In a blur nobody can read the details, so they take turns and leave time for the search.
        turn = self._frames % _TURNS if frame.pace.blurred else None
        if turn in (None, 0, _TURNS // 2):
            self.side.show((frame, session.panel))
        for index, (sparkline, graph) in enumerate(zip(self.sparklines, frame.graphs, strict=True)):
            if turn in (None, 1 + index * _TURNS // 2):
                sparkline.show((graph, frame.timeline))
        if turn in (None, 2):
            self.timeline.show(frame.timeline)
        notes = [self._count.note, note_for(frame, self.key_for), *session.viewport.describe()]
        notes += ["skipping rejections"] * frame.pace.skipping
        if self.side.has_focus:
            notes = ["arrows choose · enter goes there · esc leaves"]
        self.show_hints(" · ".join(filter(None, notes)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # While the panel has the focus, the arrows are its own.
        return not (self.focused is self.side and parameters[:1] in (("step",), ("resize",)))

    def action_panel(self) -> None:
        self.set_focus(None)
        self.do("next_panel")
        if self.session.panel is not Panel.NONE and not self.side.box:
            self.tell("The side panel needs a wider terminal.")

    def action_choose(self) -> None:
        if not self.side.has_focus and self.side.has_choices:
            self.session.pause()
            self.set_focus(self.side)
        else:
            self.action_deselect()

    def action_deselect(self) -> None:
        self.set_focus(None)
        self.session.viewport.select(None)
        self.rearrange()

    def on_board_view_clicked(self, message: BoardView.Clicked) -> None:
        square, viewport = message.square, self.session.viewport
        inside = square is not None and max(square) < viewport.n
        viewport.select(square if inside and square != viewport.selected else None)
        self.rearrange()

    def on_board_view_wheeled(self, message: BoardView.Wheeled) -> None:
        self.session.viewport.zoom(message.inwards, message.square if message.inwards else None)
        self.rearrange()

    def on_side_panel_chosen(self, message: SidePanel.Chosen) -> None:
        self.set_focus(None)
        self.session.go_to(message.step)

    def on_side_panel_tab_clicked(self, message: SidePanel.TabClicked) -> None:
        self.session.panel = message.panel
        self.action_deselect()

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

    def action_presets(self) -> None:
        lessons = {name: find_lesson(name) for name in LESSONS}
        items = [(name, lesson.title, lesson.text_at(0)) for name, lesson in lessons.items()]
        now = next((name for name in lessons if lessons[name] == self.session.lesson), "")
        dialogs.offer(self, "Presets", items, now, partial(self.do, "open_lesson"))

    def action_settings(self) -> None:
        from queens_tui.screens.dialogs.settings import Settings

        settings = Settings(self.session.spec, self.session.player.position)
        self.app.push_screen(settings, lambda spec: self.do("start", spec) if spec else None)

    def action_export(self) -> None:
        from queens_tui.formats.exports import RunExports
        from queens_tui.screens.dialogs.export import ExportDialog

        player = self.session.player
        player.hold(True)
        exports = RunExports(player.current, player.request, player.seconds)
        self.app.push_screen(ExportDialog(exports), self.tell)

    def action_open(self) -> None:
        kinds = "A board's file or the board itself, a .jsonl trace, or your own .py solver."
        dialogs.ask(self, "Open", kinds, "", self._open, completes_paths=True)

    def _open(self, text: str) -> None:
        from queens_tui.formats.reading import load_board
        from queens_tui.formats.trace_reader import open_trace

        if text.lower().endswith(".jsonl"):
            self.session.start(open_trace(expand_home(text)))
        elif text.lower().endswith(".py"):
            self.session.use_algorithm(text)
        elif text in ("", "-"):
            raise QueensError("type a file's name, or a board such as 1 3 0 2")
        else:
            # After the dialog that asked for it has closed.
            self.app.call_later(self._edit, *dialogs.board_and_note(load_board(text)))
        self.catch_up()

    def on_paste(self, event: events.Paste) -> None:
        from queens_tui.formats.reading import read_board

        try:
            self._edit(*dialogs.board_and_note(read_board(event.text)))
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
            EditorScreen(self._draft, note),
            lambda problem: self.do("use_problem", problem) if problem else None,
        )

    def action_race(self) -> None:
        from queens_tui.screens.race import RaceScreen, ask_for_rivals

        def race(specs: list[RunSpec]) -> None:
            self.app.call_later(self.app.push_screen, RaceScreen(RaceSession(specs)))

        spec, solver = self.session.spec, self.session.spec.solver
        ours = "backtracking" if solver.origin is Origin.TRACE else solver.algorithm
        rival = "annealing" if solver.name != "annealing" else "hill-climbing"
        ask_for_rivals(self, [ours, rival], spec.n, spec.seed, race)

    def action_count(self) -> None:
        self._count.toggle(self.session.spec.n)
