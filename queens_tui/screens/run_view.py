"""The half of the watch screen that shows a run: its widgets, and the keys that change the view."""

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.geometry import Size

from queens_tui.engine.board import Square
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.view.frame import Frame
from queens_tui.engine.view.panels import Panel
from queens_tui.engine.view.scene import Overlay, OverlayKind
from queens_tui.lessons import Preset
from queens_tui.screens.layout import lay_out
from queens_tui.screens.playing import PlayingScreen
from queens_tui.screens.viewport import Viewport
from queens_tui.widgets.bars import Sentence, Status, Words, speed_texts
from queens_tui.widgets.board import BoardView
from queens_tui.widgets.side_panel import SidePanel
from queens_tui.widgets.sparkline import Sparkline
from queens_tui.widgets.timeline import TimelineView

_TURNS = 6


class RunView(PlayingScreen[Frame]):
    def __init__(self, spec: RunSpec, speed: float | None, paused: bool) -> None:
        super().__init__(speed, paused)
        self.spec = spec
        self.preset: Preset | None = None
        self.viewport = Viewport(spec.n, spec.solver.overlay)
        self.panel = Panel.CODE
        self.aside = ""
        """A note for the key bar from something that goes on beside the run."""
        self._frames = 0
        self.board = BoardView()
        self.side = SidePanel()
        self.sentence = Sentence()
        self.sparklines = Sparkline(), Sparkline(chief=False)
        self.timeline = TimelineView()

    def compose(self) -> ComposeResult:
        yield from (self.status_line, self.board, self.side, self.sentence, *self.sparklines)
        yield from (self.timeline, self.key_bar, self.too_small)

    def arrange_widgets(self, size: Size) -> None:
        n, span = self.spec.n, self.viewport.window.span
        layout = lay_out(size, n, span, self.panel is not Panel.NONE, self.spec.solver.gauges)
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
        request = self.viewport.request(self.board.geometry(n, span).side)
        panel = self.panel if layout.panel else Panel.NONE
        self.player.request = replace(request, panel=panel, columns=layout.columns)

    def show_frame(self, frame: Frame) -> None:
        spec, stats = frame.spec, frame.stats
        self.viewport.window = frame.scene.window
        facts = [
            ("N", f"{spec.n:,}"),
            *[("seed", str(spec.seed))] * spec.solver.seeded,
            ("step", f"{stats.steps:,}"),
            ("attacks", f"{frame.attacks:,}"),
        ]
        speeds = speed_texts(frame.pace, "step")
        self.status_line.show(Status(spec.solver.name, facts, frame.status, speeds))
        self.board.show(frame.scene)
        self.sentence.show(self._words(frame))
        self._frames += 1
        # In a blur nobody can read the details, so they take turns and leave time for the search.
        turn = self._frames % _TURNS if frame.pace.blurred else None
        if turn in (None, 0, _TURNS // 2):
            self.side.show((frame, self.panel))
        for index, (sparkline, graph) in enumerate(zip(self.sparklines, frame.graphs, strict=True)):
            if turn in (None, 1 + index * _TURNS // 2):
                sparkline.show((graph, frame.timeline))
        if turn in (None, 2):
            self.timeline.show(frame.timeline)
        self.show_hints(" · ".join(self._notes(frame)))

    def _words(self, frame: Frame) -> Words:
        if (goal := frame.pace.seeking) is not None:
            done, stop = frame.stats.steps / max(goal, 1), self.key_for("play")
            return Words(f"Playing through to step {goal:,}: {done:.0%}. Press {stop} to stop.")
        if frame.warning and frame.status not in ("error", "gave-up"):
            return Words("", frame.warning, "warning")
        if frame.answer and frame.status != "error":
            return Words(frame.answer)
        if frame.stats.steps == 0 and self.preset:
            return Words(self.preset.text)
        if frame.ending:
            return Words(frame.sentence, frame.ending.message, frame.status)
        if frame.status == "solved":
            more = f"Press {self.key_for('play')} to look for the next."
            return Words("", f"{frame.sentence} {more}", frame.status)
        if 0 < frame.timeline.earliest == frame.stats.steps:
            return Words(f"Earlier steps are no longer kept. {frame.sentence}")
        return Words(frame.sentence)

    def _notes(self, frame: Frame) -> list[str]:
        if self.side.has_focus:
            return ["arrows choose · enter goes there · esc leaves"]
        if frame.answer:
            return [f"{self.key_for('deselect')} clears the selection"]
        notes = [self.aside] if self.aside else []
        if frame.scene.overlay:
            notes.append(self._overlay_note(frame.scene.overlay))
        elif frame.scene.density:
            notes.append(f"{self.key_for('zoom-in')} zooms this density map")
        elif not frame.spec.solver.algorithm:
            notes.append("replay")
        elif not frame.spec.solver.repeatable:
            notes.append(f"{self.key_for('restart')} reloads")
        return notes + self.viewport.describe() + ["skipping rejections"] * frame.pace.skipping

    def _overlay_note(self, overlay: Overlay) -> str:
        small = self.board.geometry(self.spec.n, self.viewport.window.span).width < 3
        if small and overlay.kind is OverlayKind.DIAGONALS:
            return f"{self.key_for('zoom-in')} zooms in to the diagonals' numbers"
        return f"{self.key_for('overlay')}: {overlay.legend}"

    def _action_square(self) -> Square | None:
        scene = self.frame.scene if self.frame and self.frame.spec is self.spec else None
        return (scene.last or scene.refused or scene.origin) if scene else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # While the panel has the focus, the arrows are its own.
        return not (self.focused is self.side and action in ("step", "resize"))

    def action_play(self) -> None:
        self._make_way_for_the_sentence()
        super().action_play()

    def action_step(self, by: int) -> None:
        self._make_way_for_the_sentence()
        super().action_step(by)

    def _make_way_for_the_sentence(self) -> None:
        if self.viewport.selected:
            self.action_deselect()

    def action_panel(self) -> None:
        panels = list(Panel)
        self._open_panel(panels[(panels.index(self.panel) + 1) % len(panels)])
        if self.panel is not Panel.NONE and not self.side.box:
            self.tell("The side panel needs a wider terminal.")

    def _open_panel(self, panel: Panel) -> None:
        self.panel, self.side.chosen = panel, None
        self.set_focus(None)
        self.rearrange()

    def action_choose(self) -> None:
        if not self.side.has_focus and self.side.has_choices:
            self.user_paused = True
            self.player.pause()
            self.set_focus(self.side)
        else:
            self.action_deselect()

    def action_overlay(self) -> None:
        self.viewport.next_overlay()
        self.rearrange()

    def action_zoom(self, inwards: bool) -> None:
        viewport = self.viewport
        first = inwards and not viewport.zoomed and not viewport.selected
        viewport.zoom(inwards, self._action_square() if first or viewport.follow else None)
        self.rearrange()

    def action_follow(self) -> None:
        viewport = self.viewport
        viewport.follow = not viewport.follow
        if viewport.follow and not viewport.zoomed and viewport.n > 32:
            while viewport.window.span > 16:
                viewport.zoom(True, self._action_square())
        self.rearrange()

    def action_pan(self, down: int, across: int) -> None:
        self.viewport.pan(down, across)
        self.rearrange()

    def action_select(self, down: int, across: int) -> None:
        self.viewport.move_selection(down, across, self._action_square())
        self.rearrange()

    def action_deselect(self) -> None:
        self.set_focus(None)
        self.viewport.select(None)
        self.rearrange()

    def on_board_view_clicked(self, message: BoardView.Clicked) -> None:
        square = message.square
        inside = square is not None and max(square) < self.spec.n
        self.viewport.select(square if inside and square != self.viewport.selected else None)
        self.rearrange()

    def on_board_view_wheeled(self, message: BoardView.Wheeled) -> None:
        self.viewport.zoom(message.inwards, message.square if message.inwards else None)
        self.rearrange()

    def on_side_panel_chosen(self, message: SidePanel.Chosen) -> None:
        self.set_focus(None)
        self.go_to(message.step)

    def on_side_panel_tab_clicked(self, message: SidePanel.TabClicked) -> None:
        self._open_panel(message.panel)
