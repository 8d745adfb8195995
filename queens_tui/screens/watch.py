"""The main screen: it shows a session's frames, and has an action for each key."""

from itertools import zip_longest
from typing import ClassVar

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Region, Size

from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers import ALGORITHMS
from queens_tui.engine.solvers.base import Origin
from queens_tui.errors import QueensError
from queens_tui.files import expand_home
from queens_tui.learn.lessons import COURSE, find_lesson
from queens_tui.programs.naming import ProgramName
from queens_tui.screens import dialogs, keys
from queens_tui.screens.counting import CountWatcher
from queens_tui.screens.editor.draft import Draft
from queens_tui.screens.layout import lay_out
from queens_tui.screens.playing import PlayingScreen
from queens_tui.screens.program_watcher import ProgramWatcher
from queens_tui.session.captions import board_note, words_for
from queens_tui.session.racing import RaceSession
from queens_tui.session.watching import WatchSession
from queens_tui.text import parse_whole
from queens_tui.view.frame import Frame
from queens_tui.view.request import Panel
from queens_tui.view.scene import OverlayKind
from queens_tui.widgets.bars import Status, speed_texts
from queens_tui.widgets.board.view import BoardView, Captioned
from queens_tui.widgets.graphs import GraphsView
from queens_tui.widgets.panel_box import PanelBox
from queens_tui.widgets.panels.tree import tree_room
from queens_tui.widgets.sentence import Sentence

_SLIDING_SPEED = 4
_COMPLAINTS = ("warning", "error", "gave-up", "wrong")
_CHOOSING = {
    Panel.TREE: [("←↓↑→", "move; down opens a fold"), ("enter", "go there"), ("esc", "leave")],
    Panel.PICTURE: [("←→", "child"), ("pgup/pgdn", "by eight"), ("esc", "leave")],
    Panel.SOLUTIONS: [("←→", "choose"), ("enter", "go there"), ("esc", "leave")],
}


class WatchScreen(PlayingScreen[WatchSession]):
    KEYS = keys.WATCH
    BINDINGS: ClassVar[list[BindingType]] = [*keys.bindings_of(KEYS).values()]
    HINTS = (
        ("play", "play"),
        ("back step", "step"),
        ("line-back line-on", "line"),
        ("faster slower", "speed"),
        ("algorithms", "algorithm"),
        ("panel", "panel"),
        ("presets", "lessons"),
        ("practise", "practise"),
        ("larger smaller", "N"),
        ("overlay", "overlay"),
        ("export", "export"),
        ("edit", "edit"),
        ("settings", "settings"),
        ("race", "race"),
        ("zoom-in zoom-out", "zoom"),
        ("help", "help"),
        ("quit", "quit"),
    )
    ESSENTIALS = (
        ("play", "play or pause"),
        ("back step", "one step back or on"),
        ("faster slower", "faster or slower"),
        ("algorithms", "another algorithm"),
        ("larger smaller", "a larger or smaller N"),
        ("presets", "short lessons"),
        ("panel", "the next panel"),
        ("practise", "be the algorithm"),
    )

    def __init__(self, session: WatchSession) -> None:
        super().__init__(session)
        self.board = BoardView()
        self.boxes = PanelBox(), PanelBox(), PanelBox()
        """The first has the tabs."""
        self.sentence = Sentence()
        self.graphs = GraphsView()
        self._verdict_length = 0
        self._shown: Frame | None = None
        self._count = CountWatcher(self)
        self._program = ProgramWatcher(self, self.action_use_algorithm)
        self._draft = Draft(())

    def compose(self) -> ComposeResult:
        yield from (self.status_line, self.board, *self.boxes, self.sentence, self.graphs)
        yield from (self.key_bar, self.too_small)

    def on_mount(self) -> None:
        self.set_interval(0.4, self._program.poll)
        self._open_practice()

    def on_unmount(self) -> None:
        self._count.cancel()

    def arrange_widgets(self, size: Size) -> None:
        session, tabbed = self.session, self.boxes[0]
        n, span = session.spec.n, session.viewport.window.span
        layout = lay_out(size, session.spec.solver, span, session.panel, self._verdict_length)
        self.board.place(layout.board)
        self.sentence.place(layout.sentence)
        self.graphs.place(layout.graphs)
        for box, slot in zip_longest(self.boxes, layout.slots[::-1]):
            box.panel, box.tabs = (slot.panel, slot.tabs) if slot else (Panel.NONE, ())
            box.beside_stack = len(layout.slots) > 1
            box.place(slot.box if slot else Region())
        if session.chosen and session.chosen[0] is not tabbed.panel:
            session.clear_selection()
        tabbed.chosen = session.chosen[1] if session.chosen else None
        tabbed.choose_key = self.key_for("choose")
        self.set_focus(tabbed if session.chosen else None)
        room = tree_room(n, tabbed.box.width - 2, tabbed.box.height - 2)
        session.frames.request = replace(
            session.viewport.request(self.board.geometry(n, span).side),
            panels=tuple(slot.panel for slot in layout.slots),
            chosen=session.chosen,
            tree=replace(room, opened=session.opened_node),
            graph_columns=self.graphs.columns,
            timeline_columns=self.sentence.columns,
        )
        session.player.refresh()

    def show_frame(self, frame: Frame) -> None:
        session, spec, panel = self.session, frame.spec, self.session.panel
        frame = session.see(frame)
        facts = [
            ("N", f"{spec.n:,}"),
            *([("seed", str(spec.seed))] if spec.solver.randomised else []),
            ("step", f"{frame.stats.steps:,}"),
            ("attacks", f"{frame.attacks:,}"),
        ]
        speeds = speed_texts(frame.pace, "step")
        self.status_line.show(Status(spec.solver.name, facts, frame.status, speeds))
        unsaid = self._show_board(frame)
        asides = [self._count.note, self._program.note, unsaid]
        if session.bookmark:
            asides.insert(1, session.bookmark.way_on(session.has_left_stop, self.key_for))
        words = words_for(frame, session.lesson, self.key_for, next(filter(None, asides), ""))
        self.sentence.show((words, frame.timeline))
        for box in self.boxes:
            if box.panel in frame.panels:
                box.show(frame)
        if frame.graphs:
            self.graphs.show(frame.graphs)
        if session.chosen:
            self.key_bar.show(_CHOOSING.get(session.chosen[0], _CHOOSING[Panel.SOLUTIONS]))
        else:
            traced = session.debugger is not None and session.debugger.traced
            hidden = (
                dict.fromkeys(("algorithms", "presets", "practise"), "")
                if traced
                else {"line-back line-on": ""}
            )
            self.show_hints({"play": "pause" if frame.pace.playing else "play ", **hidden})
        said = len(words.verdict) if words.status in _COMPLAINTS else 0
        said = max(said, len(session.lesson.stop.text) if session.lesson else 0)
        if session.panel is not panel or said != self._verdict_length:
            self._verdict_length = said
            self.call_later(self.rearrange)

    def _show_board(self, frame: Frame) -> str:
        """Gives the board's note, if its frame has no room for it."""
        scene, before, self._shown = frame.scene, self._shown, frame
        same_run = before is not None and before.spec is frame.spec
        steps = frame.stats.steps - before.stats.steps if before and same_run else -1
        slow = not frame.pace.playing or frame.pace.speed <= _SLIDING_SPEED
        if steps == 1 and slow and scene.origin and scene.last:
            self.board.start_slide()
        elif steps:
            self.board.end_slide()
        geometry = self.board.geometry(scene.n, scene.window.span)
        note = board_note(scene, geometry.width, geometry.height, self.key_for)
        self.board.show(Captioned(scene, frame.stand_in or self.session.viewport.describe(), note))
        return "" if self.board.has_heading(scene.n, scene.window.span) else note

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # While something is being chosen in a panel, the arrows are the panel's.
        return not (self.session.chosen and action in ("turn_page", "step", "resize"))

    def action_to_milestone(self, by: int) -> None:
        with self.changing() as session:
            session.to_milestone(by)

    def action_toggle_skipping(self) -> None:
        with self.changing() as session:
            session.toggle_skipping()

    def action_use_algorithm(self, algorithm: str) -> None:
        with self.changing() as session:
            session.use_algorithm(algorithm)

    def action_zoom(self, inwards: bool) -> None:
        with self.changing() as session:
            session.zoom(inwards)

    def action_toggle_following(self) -> None:
        with self.changing() as session:
            session.toggle_following()

    def action_select(self, down: int, across: int) -> None:
        with self.changing() as session:
            session.move_selection(down, across)

    def action_clear_selection(self) -> None:
        with self.changing() as session:
            session.clear_selection()

    def action_step_line(self, by: int) -> None:
        with self.changing() as session:
            session.step_line(by)

    def action_to_mistake(self) -> None:
        with self.changing() as session:
            session.to_mistake()

    def action_pan(self, down: int, across: int) -> None:
        self.session.viewport.pan(down, across)
        self.rearrange()

    def use_panel(self, panel: Panel) -> None:
        with self.changing() as session:
            session.use_panel(panel)

    def action_panel(self) -> None:
        """Through the tabs, then none, and then the first again."""
        session, tabbed = self.session, self.boxes[0]
        span = session.viewport.window.span
        if tabbed.tabs:
            self.use_panel([*tabbed.tabs, Panel.NONE][tabbed.tabs.index(tabbed.panel) + 1])
        elif slots := lay_out(self.drawn_size, session.spec.solver, span, None).slots:
            self.use_panel(slots[-1].tabs[0])
        else:
            self.show_notice("The panels need a wider terminal.")

    def action_overlay(self) -> None:
        viewport = self.session.viewport
        tall = self.board.geometry(viewport.n, viewport.window.span).height > 1
        viewport.next_overlay(without=[OverlayKind.SUMS] if tall else [])
        self.rearrange()

    def action_choose(self) -> None:
        tabbed = self.boxes[0]
        with self.changing() as session:
            if session.chosen or tabbed.first_choice is None:
                session.clear_selection()
            else:
                session.choose(tabbed.panel, tabbed.first_choice)

    def on_board_view_clicked(self, message: BoardView.Clicked) -> None:
        square, viewport = message.square, self.session.viewport
        inside = square is not None and max(square) < viewport.n
        viewport.select(square if inside and square != viewport.selected else None)
        self.rearrange()

    def on_board_view_wheeled(self, message: BoardView.Wheeled) -> None:
        self.session.viewport.zoom(message.inwards, message.square if message.inwards else None)
        self.rearrange()

    def on_panel_box_tab_clicked(self, message: PanelBox.TabClicked) -> None:
        self.use_panel(message.panel)

    def on_panel_box_chosen(self, message: PanelBox.Chosen) -> None:
        with self.changing() as session:
            (session.take if message.activated else session.choose)(message.panel, message.item)

    def on_panel_box_node_opened(self, message: PanelBox.NodeOpened) -> None:
        with self.changing() as session:
            session.opened_node = message.step

    def action_which_board(self) -> None:
        self._program.ask_which_board()

    def action_count(self) -> None:
        self._count.toggle(self.session.spec.n)

    def action_go(self) -> None:
        def go(text: str) -> None:
            self.session.go_to(parse_whole(text, "the step"))

        run = self.session.player.current
        reached = f"The run has reached step {run.journal.steps:,} so far."
        dialogs.ask(self, "Go to step", reached, str(run.step), go)

    def action_algorithms(self) -> None:
        items = [(name, name, algorithm.summary) for name, algorithm in ALGORITHMS.items()]
        now = self.session.spec.solver.name
        dialogs.offer(self, "Algorithms", items, now, self.action_use_algorithm)

    def action_size(self) -> None:
        solver = self.session.spec.solver
        self.ask_for_size(f"{solver.name} takes N from 1 to {solver.max_n:,}.", solver.n)

    def action_lessons(self) -> None:
        course, bookmark = {name: find_lesson(name) for name in COURSE}, self.session.bookmark
        items = [(name, lesson.title, lesson.stop.text) for name, lesson in course.items()]
        due = bookmark.due_in(course) if bookmark else ""
        dialogs.offer(self, "Lessons", items, due, self._open_lesson)

    def action_settings(self) -> None:
        from queens_tui.screens.dialogs.settings import Settings

        settings = Settings(self.session.spec, self.session.command_line())
        self.app.push_screen(settings, lambda spec: self._apply_settings(spec) if spec else None)

    def action_export(self) -> None:
        from queens_tui.export.exports import RunExports
        from queens_tui.screens.dialogs.export import ExportDialog

        player = self.session.player
        player.hold(True)
        exports = RunExports(player.current, self.session.frames.request, player.seconds)
        in_view = player.current.solver.grows_tree and self.boxes[0].panel is Panel.TREE
        self.app.push_screen(ExportDialog(exports, "tree" if in_view else None), self.show_notice)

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
        self.sync_with_session()

    def on_paste(self, event: events.Paste) -> None:
        from queens_tui.answers.reading import read_board

        try:
            self._edit(
                *dialogs.board_and_note(read_board(event.text, by=self.session.convention.by))
            )
        except QueensError as error:
            self.show_notice(str(error), problem=True)

    def action_edit(self) -> None:
        queens = tuple(self.session.player.current.board.queens)
        self._edit(None if queens == self._draft.taken else queens, "")

    def _edit(self, queens: tuple[int, ...] | None, note: str) -> None:
        from queens_tui.screens.editor.screen import EditorScreen

        if queens and self._draft.take(queens) and not note:
            note = "This is the run's board. Undo brings back the one that you were editing."
        self.app.push_screen(
            EditorScreen(self._draft, self.session.convention, note, self.session.viewport.overlay),
            lambda problem: self._use_problem(problem) if problem else None,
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
        with self.changing() as session:
            session.turn_page(by)
        self._open_practice()

    def action_practise(self) -> None:
        with self.changing() as session:
            session.practise()
        self._open_practice()

    def _open_practice(self) -> None:
        if self.session.practice:
            from queens_tui.screens.practice import PracticeScreen

            screen = PracticeScreen(self.session.practice)
            self.app.push_screen(screen, lambda _: self._leave_practice())

    def _leave_practice(self) -> None:
        with self.changing() as session:
            session.leave_practice()

    def _open_lesson(self, name: str) -> None:
        with self.changing() as session:
            session.open_lesson(name)

    def _apply_settings(self, spec: RunSpec) -> None:
        with self.changing() as session:
            session.apply_settings(spec)

    def _use_problem(self, problem: Problem) -> None:
        with self.changing() as session:
            session.use_problem(problem)
