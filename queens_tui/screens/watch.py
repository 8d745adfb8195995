"""The main screen: it shows a session's frames."""

from itertools import zip_longest
from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Region, Size

from queens_tui.screens import keys
from queens_tui.screens.counting import CountWatcher
from queens_tui.screens.layout import lay_out
from queens_tui.screens.opener import Opener
from queens_tui.screens.program_watcher import ProgramWatcher
from queens_tui.session.captions import board_note, words_for
from queens_tui.session.watching import WatchSession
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


class WatchScreen(Opener):
    KEYS = keys.WATCH
    BINDINGS: ClassVar[list[BindingType]] = keys.bindings_of(KEYS)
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
        self._program = ProgramWatcher(self)

    @property
    def shows_tree(self) -> bool:
        return self.boxes[0].panel is Panel.TREE

    def compose(self) -> ComposeResult:
        yield from (self.status_line, self.board, *self.boxes, self.sentence, self.graphs)
        yield from (self.key_bar, self.too_small)

    def on_mount(self) -> None:
        self.set_interval(0.4, self._program.poll)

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
        moves = action == "turn_page" or parameters[:1] in (("step",), ("resize",))
        return not (self.session.chosen and moves)

    def action_panel(self) -> None:
        """Through the tabs, then none, and then the first again."""
        session, tabbed = self.session, self.boxes[0]
        span = session.viewport.window.span
        if tabbed.tabs:
            self.do("use_panel", [*tabbed.tabs, Panel.NONE][tabbed.tabs.index(tabbed.panel) + 1])
        elif slots := lay_out(self.drawn_size, session.spec.solver, span, None).slots:
            self.do("use_panel", slots[-1].tabs[0])
        else:
            self.tell("The panels need a wider terminal.")

    def action_overlay(self) -> None:
        viewport = self.session.viewport
        tall = self.board.geometry(viewport.n, viewport.window.span).height > 1
        viewport.next_overlay(without=[OverlayKind.SUMS] if tall else [])
        self.rearrange()

    def action_choose(self) -> None:
        tabbed = self.boxes[0]
        if self.session.chosen or tabbed.first_choice is None:
            self.do("clear_selection")
        else:
            self.do("choose", tabbed.panel, tabbed.first_choice)

    def on_board_view_clicked(self, message: BoardView.Clicked) -> None:
        square, viewport = message.square, self.session.viewport
        inside = square is not None and max(square) < viewport.n
        viewport.select(square if inside and square != viewport.selected else None)
        self.rearrange()

    def on_board_view_wheeled(self, message: BoardView.Wheeled) -> None:
        self.session.viewport.zoom(message.inwards, message.square if message.inwards else None)
        self.rearrange()

    def on_panel_box_asked(self, message: PanelBox.Asked) -> None:
        self.do(message.method, *message.arguments)

    def action_which_board(self) -> None:
        self._program.ask_which_board()

    def action_count(self) -> None:
        self._count.toggle(self.session.spec.n)
