"""The main screen: it shows a session's frames, and has an action for each key."""

from collections.abc import Iterable
from functools import partial
from itertools import zip_longest

from msgspec.structs import replace
from textual import events
from textual.geometry import Region, Size
from textual.widget import Widget

from queens_tui.engine.landscape import MAX_N
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.helpers.text import parse_whole
from queens_tui.learn.draft import Draft
from queens_tui.learn.lessons import Lesson
from queens_tui.screens import dialogs, keys
from queens_tui.screens.counting import CountWatcher
from queens_tui.screens.key_hints import hints_for
from queens_tui.screens.layout import lay_out, lay_out_session, with_colour_key
from queens_tui.screens.lessons import Lessons
from queens_tui.screens.program_watcher import ProgramWatcher
from queens_tui.screens.what_if import WhatIfScreen
from queens_tui.session.captions import Caption, board_note, words_for
from queens_tui.session.racing import RaceSession, race_from
from queens_tui.session.settings import apply_settings, shown_in_settings
from queens_tui.session.watching import WatchSession
from queens_tui.view.frame import Frame
from queens_tui.view.landscape import has_landscape
from queens_tui.view.panels import panels_of
from queens_tui.view.request import Panel
from queens_tui.widgets.bars import Status, speed_texts
from queens_tui.widgets.board.legend import ColourKey
from queens_tui.widgets.board.view import BoardView, Captioned
from queens_tui.widgets.card import CardView
from queens_tui.widgets.graphs import GraphsView
from queens_tui.widgets.panel_box import PanelBox
from queens_tui.widgets.panels.tree import tree_room
from queens_tui.widgets.sentence import Sentence

_COMPLAINTS = ("warning", "error", "gave-up", "wrong")
_ARROWS = {way: (down, across) for way, down, across in keys.DIRECTIONS}


class WatchScreen(WhatIfScreen):
    KEYS = keys.WATCH
    BINDINGS = keys.flattened(KEYS)
    ESSENTIALS = (
        ("play", "run or pause"),
        ("back step", "one step back or forward"),
        ("faster slower", "faster or slower"),
        ("algorithms", "another algorithm"),
        ("larger smaller", "a larger or smaller N"),
        ("presets", "short lessons"),
        ("edit", "place the queens yourself"),
        ("lower raise", "turn the main option"),
        ("panel", "the next panel"),
        ("inspect", "ask about a square, or move"),
    )

    def __init__(self, session: WatchSession) -> None:
        super().__init__(session)
        session.starts_in_background = True
        self.board = BoardView()
        self.boxes = PanelBox(), PanelBox(), PanelBox()
        """The first has the tabs."""
        self.sentence = Sentence()
        self.graphs = GraphsView()
        self._verdict_length = 0
        self._shown: Frame | None = None
        self._count = CountWatcher(self)
        self._program = ProgramWatcher(self, self.action_use_algorithm)
        self._lessons = Lessons(self)
        self.card, self.colour_key = CardView(), ColourKey()

    def widgets(self) -> Iterable[Widget]:
        return self.board, *self.boxes, self.sentence, self.graphs, self.card, self.colour_key

    def on_mount(self) -> None:
        self.set_interval(0.1, self._program.poll)

    def on_screen_resume(self) -> None:
        self._open_what_is_due()

    def sync_with_session(self) -> None:
        super().sync_with_session()
        self._program.await_start()
        self._open_what_is_due()

    def _open_what_is_due(self) -> None:
        """Not over a dialog, which closes first."""
        session, due = self.session, self.session.due
        if due is None or not self.is_active:
            return
        session.due = None
        if isinstance(due, Lesson):
            self._lessons.ask_for_trust(due)
        elif isinstance(due, Draft):
            from queens_tui.screens.play import PlayScreen

            self.app.push_screen(PlayScreen(due, session), self._come_back)
        else:
            from queens_tui.screens.practice import PracticeScreen

            self.app.push_screen(PracticeScreen(due, session), self._come_back)

    async def _come_back(self, command: object) -> None:
        """A screen that closes may name the command that is to follow."""
        self.sync_with_session()
        if isinstance(command, str):
            await self.run_command(command)

    def end_welcome(self) -> None:
        if self.session.welcoming:
            self.session.welcoming = False
            self.rearrange()

    def on_unmount(self) -> None:
        self._count.cancel()
        self._program.close()

    def arrange_widgets(self, size: Size) -> None:
        session, tabbed = self.session, self.boxes[0]
        n, span = session.spec.n, session.viewport.window.span
        share = partial(lay_out_session, session, self._verdict_length)
        layout = with_colour_key(size, session.viewport, share)
        self.card.place(layout.card)
        self.colour_key.place(layout.colour_key)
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
        session, spec = self.session, frame.spec
        arranged_for = session.arrangement
        frame = session.see(frame)
        facts = [
            ("N", f"{spec.n:,}"),
            *([("seed", str(spec.seed))] if spec.solver.randomised else []),
            ("step", f"{frame.stats.steps:,}"),
            ("attacks", f"{frame.attacks:,}"),
        ]
        speeds = speed_texts(frame.pace, "step")
        self.status_line.show(Status(frame.solver.name, facts, frame.status, speeds))
        unsaid, guide = self._show_board(frame), self._lessons.guide
        asides = [self._count.note, self._program.note, unsaid]
        if guide.bookmark and not session.lesson:
            asides.insert(1, f"{self.key_for('page-back')}: back to the lesson")
        words = words_for(frame, self.key_for, next(filter(None, asides), ""))
        has_more = (
            frame.coming
            or frame.answer
            or frame.stand_in
            or frame.warning
            or frame.status != "paused"
        )
        if not (guide.has_left_stop or has_more):
            # The lesson's text says it better, and one text at a time is enough.
            how = f"You can press {self.key_for('step')} to see the next step."
            words = Caption(how, title=f"Step {frame.stats.steps:,}")
        if card := self._lessons.card(frame):
            self.card.show(card)
        self.sentence.show((words, frame.timeline))
        for box in self.boxes:
            if box.panel in frame.panels:
                box.show(frame)
        if frame.graphs:
            self.graphs.show(frame.graphs)
        self.show_hints(*hints_for(session, frame))
        said = len(words.verdict) if words.status in _COMPLAINTS else 0
        moved = arranged_for != session.arrangement
        if moved or said != self._verdict_length:
            self._verdict_length = said
            self.call_later(self.rearrange)

    def _show_board(self, frame: Frame) -> str:
        """Gives the board's note, if its frame has no room for it."""
        scene, before, self._shown = frame.scene, self._shown, frame
        same_run = before is not None and before.spec is frame.spec
        steps = frame.stats.steps - before.stats.steps if before and same_run else -1
        geometry = self.board.geometry(scene.n, scene.window.span)
        note = board_note(scene, geometry.width, self.key_for)
        if (lesson := self.session.lesson) and not self._lessons.guide.has_left_stop:
            marked = map(frame.spec.solver.problem.names.seen, lesson.stop.marks)
            scene = replace(scene, marked=frozenset(marked))
        self.colour_key.show((scene, geometry))
        title = frame.stand_in or self.session.viewport.describe()
        needs_note = frame.stand_in or self.session.has_chosen_overlay
        verdicts = () if needs_note else self._program.verdicts
        self.board.show_step(Captioned(scene, title, note, verdicts=verdicts), steps, frame.pace)
        return "" if self.board.has_heading(scene.n, scene.window.span) else note

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # While something is chosen in a panel or on the board, the arrows move that choice.
        if action in ("step", "resize"):
            return not (self.session.chosen or self.session.viewport.selected)
        if action == "move_queen" or (action == "turn_page" and self.session.viewport.selected):
            return action == "move_queen" and bool(self.session.viewport.selected)
        if action == "use_algorithm" and self.session.viewport.selected:
            return False
        return not (self.session.chosen and action == "turn_page")

    def action_step(self, by: int) -> None:
        self._program.seeks_mistake = False
        super().action_step(by)

    def on_key(self, event: events.Key) -> None:
        if event.key in _ARROWS and self.session.viewport.selected:
            self.action_select(*_ARROWS[event.key])
        elif event.key.isdecimal() and self.session.viewport.selected:
            viewport = self.session.viewport
            with self.changing() as session:
                viewport.type_label(event.key, session.convention.labels)

    def action_landscape(self) -> None:
        if not has_landscape(self.session.solver):
            self.show_notice(f"Only a local search has a landscape, for N up to {MAX_N}.")
        else:
            self.use_panel(
                Panel.PICTURE if self.session.panel is Panel.LANDSCAPE else Panel.LANDSCAPE
            )

    def action_to_milestone(self, by: int) -> None:
        self.session.to_milestone(by)

    def action_toggle_skipping(self) -> None:
        self.session.player.toggle_skipping()

    def action_use_algorithm(self, algorithm: str) -> None:
        with self.changing() as session:
            session.use_algorithm(algorithm)

    def action_zoom(self, inwards: bool) -> None:
        self.session.viewport.zoom_on(inwards, self.session.busy_square)
        self.rearrange()

    def action_toggle_following(self) -> None:
        self.session.viewport.toggle_following(self.session.busy_square)
        self.rearrange()

    def action_select(self, down: int, across: int) -> None:
        self.session.viewport.move_selection(down, across, self.session.busy_square)
        self.rearrange()

    def action_inspect(self) -> None:
        if self.session.viewport.selected:
            self.action_close()
        else:
            self.action_select(0, 0)

    def action_close(self) -> None:
        with self.changing() as session:
            if not (session.chosen or session.viewport.selected):
                self._lessons.guide.leave()
            session.clear_selection()

    def action_step_line(self, by: int) -> None:
        self._program.seeks_mistake = False
        with self.changing() as session:
            session.step_line(by)

    def action_to_mistake(self) -> None:
        self._program.to_mistake()

    def action_pan(self, down: int, across: int) -> None:
        self.session.viewport.pan(down, across)
        self.rearrange()

    def use_panel(self, panel: Panel) -> None:
        with self.changing() as session:
            session.use_panel(panel)

    def action_panel(self) -> None:
        """Through the tabs, then none, and then the first again."""
        session, tabbed = self.session, self.boxes[0]
        solver, whole = session.solver, self.drawn_size.region.shrink((1, 0, 1, 0))
        if session.lesson:
            cycle = [Panel.NONE, *panels_of(solver), Panel.NONE]
            self.use_panel(cycle[cycle.index(tabbed.panel) + 1 if tabbed.panel in cycle else 0])
        elif session.shows_cost:
            self.use_panel(Panel.STATS)
        elif tabbed.tabs and not session.welcoming:
            self.use_panel([*tabbed.tabs, Panel.NONE][tabbed.tabs.index(tabbed.panel) + 1])
        elif slots := lay_out(whole, solver, session.viewport.window.span, None).slots:
            self.use_panel(slots[-1].tabs[0])
        else:
            self.show_notice("The panels need a wider terminal.")

    def action_overlay(self) -> None:
        self.session.viewport.next_overlay()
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
        if message.panel is Panel.CODE:
            self._run_to_line(message.item)
            return
        with self.changing() as session:
            (session.take if message.activated else session.choose)(message.panel, message.item)

    def on_panel_box_node_opened(self, message: PanelBox.NodeOpened) -> None:
        with self.changing() as session:
            session.opened_node = message.step

    def action_which_board(self) -> None:
        self._program.ask_which_board()

    def action_count(self) -> None:
        self._count.toggle(self.session.spec.n)

    def _run_to_line(self, line: int) -> None:
        with self.changing() as session:
            session.run_to_line(
                line, partial(self.show_notice, f"Line {line + 1} does not run again.")
            )

    def action_go(self) -> None:
        def go_in_program(text: str) -> None:
            if (typed := text.strip().lower()).startswith("s"):
                go(typed.lstrip("step "))
            else:
                self._run_to_line(parse_whole(typed.lstrip("line "), "the line") - 1)

        def go(text: str) -> None:
            self.session.go_to(parse_whole(text, "the step"))

        run = self.session.player.current
        reached = f"The run has reached step {run.journal.steps:,} so far."
        if self.session.debugger and self.session.debugger.program:
            advice = "Type a line's number, to run to the next time that it is reached, or: step 40"
            dialogs.ask(self, "Run to line", advice, "", go_in_program)
        else:
            dialogs.ask(self, "Go to step", reached, str(run.step), go)

    def action_algorithms(self) -> None:
        now = self.session.spec.solver.name
        dialogs.offer_algorithms(
            self, "Algorithms", now, self._program.open_search, self._program.searches()
        )

    def action_size(self) -> None:
        solver = self.session.spec.solver
        self.ask_for_size(f"{solver.name} takes N from 1 to {solver.max_n:,}.", solver.n)

    def action_lessons(self) -> None:
        self._lessons.offer_list()

    def action_settings(self) -> None:
        from queens_tui.screens.dialogs.settings import Settings

        settings = Settings(shown_in_settings(self.session), self.session.command_line())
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
        kinds = "Type a board, or a file: a board, a .jsonl trace, a .toml lesson or a program."
        dialogs.ask(self, "Open", kinds, "", self._open, completes_paths=True)

    def _open(self, text: str) -> None:
        from queens_tui.session.opening import open_typed

        open_typed(self.session, self._lessons.guide, text)
        self.sync_with_session()

    def on_paste(self, event: events.Paste) -> None:
        from queens_tui.answers.reading import read_board
        from queens_tui.session.opening import board_and_note

        with self.changing() as session:
            session.play_on(*board_and_note(read_board(event.text, by=session.convention.by)))

    def action_edit(self) -> None:
        with self.changing() as session:
            session.play_by_hand()

    def action_race(self) -> None:
        from queens_tui.screens.dialogs.race_setup import RaceSetup
        from queens_tui.screens.race import RaceScreen

        def race(specs: list[RunSpec] | None) -> None:
            if specs:
                self.app.push_screen(RaceScreen(RaceSession(specs)))

        self.app.push_screen(RaceSetup(*race_from(self.session.player.current)), race)

    def action_turn_page(self, by: int) -> None:
        self._lessons.turn_page(by)

    def action_practise(self) -> None:
        with self.changing() as session:
            session.practise()
            self._lessons.guide.has_exercised = True

    def _apply_settings(self, spec: RunSpec) -> None:
        with self.changing() as session:
            apply_settings(session, spec)
