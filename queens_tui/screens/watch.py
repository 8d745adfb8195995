"""The main screen: an action for each key."""

from textual import events

from queens_tui.engine.landscape import MAX_N
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.helpers.text import parse_whole
from queens_tui.learn.draft import Draft
from queens_tui.learn.lessons import Lesson
from queens_tui.screens import dialogs, keys
from queens_tui.screens.layout import lay_out
from queens_tui.screens.what_if import WhatIfScreen
from queens_tui.session.racing import RaceSession, race_from
from queens_tui.session.settings import apply_settings, shown_in_settings
from queens_tui.view.landscape import has_landscape
from queens_tui.view.panels import panels_of
from queens_tui.view.request import Panel
from queens_tui.widgets.board.view import BoardView
from queens_tui.widgets.panel_box import PanelBox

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
        ("lower raise", "lower or raise its option"),
        ("panel", "the next panel"),
        ("inspect", "ask about a square, or move"),
    )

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

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # While something is chosen in a panel or on the board, the arrows move that choice.
        if action in ("step", "resize"):
            return not (self.session.chosen or self.session.viewport.selected)
        if action == "move_queen" or (action == "turn_page" and self.session.viewport.selected):
            return action == "move_queen" and bool(self.session.viewport.selected)
        if action == "use_algorithm" and self.session.viewport.selected:
            return False
        return not (self.session.chosen and action == "turn_page")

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
        self._program.step_line(by)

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
            self._program.run_to_line(message.item)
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

    def action_go(self) -> None:
        def go_in_program(text: str) -> None:
            if (typed := text.strip().lower()).startswith("s"):
                go(typed.lstrip("step "))
            else:
                self._program.run_to_line(parse_whole(typed.lstrip("line "), "the line") - 1)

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
