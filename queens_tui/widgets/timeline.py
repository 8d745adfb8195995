"""The timeline: where the run stands, its restarts and solutions, and a place to click."""

from rich.segment import Segment
from textual import events
from textual.message import Message

from queens_tui.engine.runs.journal import Milestone
from queens_tui.engine.view.frame import Timeline
from queens_tui.text import compact
from queens_tui.widgets.canvas import Canvas, Line, Pen
from queens_tui.widgets.sparkline import VALUE_WIDTH, cursor_column


class TimelineView(Canvas[Timeline]):
    class Clicked(Message):
        def __init__(self, position: int) -> None:
            super().__init__()
            self.position = position

    def __init__(self, label: str = "timeline") -> None:
        super().__init__()
        self.indent = 0
        self._label = label

    def draw(self, value: Timeline, pen: Pen, width: int, height: int) -> list[Line]:
        palette, columns = pen.palette, width - self.indent - VALUE_WIDTH
        cursor = cursor_column(value, columns)
        track = []
        for x in range(columns):
            position = x * value.axis // columns
            mark = value.marks[x] if x < len(value.marks) else Milestone.NONE
            # Where one step is several columns wide, its mark goes on the last of them.
            last_of_its_step = (x + 1) * value.axis // columns != position
            if x == cursor:
                track.append(pen("●", palette.accent, True))
            elif mark and last_of_its_step:
                track.append(pen("★", palette.good) if mark is Milestone.SOLUTION else pen("┊"))
            elif not value.earliest <= position <= value.reached:
                track.append(pen.faint("·"))
            elif x < cursor:
                track.append(pen("=" if palette.ascii else "━", palette.accent))
            else:
                track.append(pen.muted("─"))
        label = f" {self._label}" if self.indent > len(self._label) + 1 else " step"
        end = pen.muted(f" {compact(value.reached)}")
        return [[pen(label.ljust(self.indent)), *Segment.simplify(track), end]]

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._point_at(event.x)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._point_at(event.x)

    def _point_at(self, x: int) -> None:
        columns, x = self.box.width - self.indent - VALUE_WIDTH, x - self.indent
        if self.value and columns > 0 and x >= -1:
            position = self.value.axis if x >= columns - 1 else x * self.value.axis // columns
            self.post_message(self.Clicked(max(0, min(position, self.value.reached))))
