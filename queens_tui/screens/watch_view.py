"""What the main screen shows: its widgets, where they go, and each frame in them."""

from collections.abc import Iterable
from functools import partial
from itertools import zip_longest

from msgspec.structs import replace
from textual.geometry import Region, Size
from textual.widget import Widget

from queens_tui.screens.counting import CountWatcher
from queens_tui.screens.key_hints import hints_for
from queens_tui.screens.layout import lay_out_session, with_colour_key
from queens_tui.screens.lessons import Lessons
from queens_tui.screens.program_watcher import ProgramWatcher
from queens_tui.screens.running import RunningScreen
from queens_tui.session.captions import Caption, board_note, words_for
from queens_tui.session.watching import WatchSession
from queens_tui.view.frame import Frame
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


class WatchView(RunningScreen[WatchSession]):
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
        self._program = ProgramWatcher(self)
        self._lessons = Lessons(self)
        self.card, self.colour_key = CardView(), ColourKey()

    def widgets(self) -> Iterable[Widget]:
        return self.board, *self.boxes, self.sentence, self.graphs, self.card, self.colour_key

    def on_mount(self) -> None:
        self.set_interval(0.1, self._program.poll)

    def on_unmount(self) -> None:
        self._count.cancel()
        self._program.close()

    def arrange_widgets(self, size: Size) -> None:
        session, tabbed = self.session, self.boxes[0]
        n, span = session.spec.n, session.viewport.window.span
        share = partial(lay_out_session, session, self._verdict_length)
        layout = with_colour_key(size, session.viewport, share)
        self.card.place(layout.card)
        self.set_class(bool(session.lesson), "-in-lesson")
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
        if refusal := self._program.refusal:
            words = replace(words, text="", verdict=refusal, status="error")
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
        self.board.can_drag = frame.solver.can_go_on()
        title = frame.stand_in or self.session.viewport.describe()
        needs_note = frame.stand_in or self.session.has_chosen_overlay
        verdicts = () if needs_note else self._program.verdicts
        self.board.show_step(Captioned(scene, title, note, verdicts=verdicts), steps, frame.pace)
        return "" if self.board.has_heading(scene.n, scene.window.span) else note
