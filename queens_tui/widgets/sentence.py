"""The sentence, and under it the timeline: where the run stands, and a place to click."""

from rich.segment import Segment
from textual import events
from textual.message import Message

from queens_tui.helpers.text import compact
from queens_tui.session.captions import Caption
from queens_tui.view.graphs import Timeline
from queens_tui.widgets.bars import colour_of
from queens_tui.widgets.border import bottom_edge, sides, title, top_edge
from queens_tui.widgets.canvas import Canvas, Line, Pen, abridged, shorten
from queens_tui.widgets.graphs import mark_of

_LEFT, _RIGHT = 4, 8
"""The cells on either side of the timeline's track."""


class Sentence(Canvas[tuple[Caption, Timeline | None]]):
    class Clicked(Message):
        def __init__(self, position: int) -> None:
            super().__init__()
            self.position = position

    @property
    def columns(self) -> int:
        return max(1, self.box.width - _LEFT - _RIGHT)

    def draw(
        self, value: tuple[Caption, Timeline | None], pen: Pen, width: int, height: int
    ) -> list[Line]:
        words, timeline = value
        room = max(width - len(words.title) - 8, 1)
        note = [pen(shorten(words.note, room), pen.palette.primary)] if words.note else []
        return [
            top_edge(pen, width, title(pen, words.title), note),
            *sides(pen, self.body(words, pen, width - 4, height - 2), width, height - 2),
            self._timeline(timeline, pen) if timeline else bottom_edge(pen, width, [], []),
        ]

    def body(self, words: Caption, pen: Pen, width: int, height: int) -> list[Line]:
        verdict = pen.prose(words.verdict, width, height, colour_of(words.status, pen.palette))
        said = pen.prose(abridged(words.text, width, height), width, height)
        if verdict and (words.text == words.verdict or len(said) + len(verdict) > height):
            said = []
        return [[pen.gap(1), *line] for line in (*said, *verdict)]

    def _timeline(self, timeline: Timeline, pen: Pen) -> Line:
        palette, columns = pen.palette, self.columns
        cursor, track = timeline.cursor(columns), []
        for x in range(columns):
            position = x * timeline.axis // columns
            if x == cursor:
                track.append(pen("●", palette.accent, True))
            elif x in timeline.marks:
                track.append(mark_of(timeline.marks[x], pen))
            elif not timeline.earliest <= position <= timeline.reached:
                track.append(pen.faint("┈"))
            elif x < cursor:
                track.append(pen("=" if palette.ascii else "━", palette.accent))
            else:
                track.append(pen.muted("─"))
        end = f" {compact(timeline.reached)} " if timeline.reached + 1 >= timeline.axis else " … "
        corner = pen.faint("─" * (_RIGHT - len(end) - 1) + "╯")
        return [pen.faint("╰"), pen.muted(" 0 "), *Segment.simplify(track), pen.muted(end), corner]

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.y == self.box.height - 1:
            self._point_at(event.x)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self._point_at(event.x)

    def _point_at(self, x: int) -> None:
        if self.value and (timeline := self.value[1]):
            columns, x = self.columns, x - _LEFT
            position = timeline.axis if x >= columns - 1 else x * timeline.axis // columns
            self.post_message(self.Clicked(max(0, min(position, timeline.reached))))
