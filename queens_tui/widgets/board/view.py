"""The chessboard in its frame."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from time import monotonic

from msgspec import Struct
from msgspec.structs import replace
from rich.segment import Segment
from textual import events
from textual.message import Message
from textual.timer import Timer

from queens_tui.engine.board import Square
from queens_tui.engine.events import Outcome
from queens_tui.engine.phrases import Names, Numbering
from queens_tui.engine.playback.pace import Pace
from queens_tui.helpers.text import round_step
from queens_tui.view.scene import Scene, Window
from queens_tui.widgets.bars import colour_of
from queens_tui.widgets.board.geometry import Geometry, fit_board
from queens_tui.widgets.board.motion import Glide, glides_of, seconds_for
from queens_tui.widgets.board.pixels import draw_pixels
from queens_tui.widgets.board.square_styles import Styles
from queens_tui.widgets.board.squares import SquareStyle, draw_square, joined
from queens_tui.widgets.border import bottom_edge, sides, top_edge
from queens_tui.widgets.canvas import Canvas, Line, Pen, shorten
from queens_tui.widgets.palette import Palette
from queens_tui.widgets.workarounds import is_behind


class Captioned(Struct, frozen=True):
    scene: Scene
    title: str = ""
    note: str = ""
    status: str = ""
    """Colours the note and, once it is an outcome, the title."""
    verdicts: Sequence[tuple[int, str]] = ()
    """Of a program, at each N. They take the note's place."""


class BoardView(Canvas[Captioned]):
    @dataclass
    class Clicked(Message):
        square: Square | None

    @dataclass
    class Wheeled(Message):
        inwards: bool
        square: Square | None

    @dataclass
    class Dragged(Message):
        start: Square
        end: Square

    def __init__(self, titled: bool = False) -> None:
        super().__init__()
        self._titled = titled
        self._glides: Sequence[Glide] = ()
        self._share = 1.0
        self._timer: Timer | None = None
        self.can_drag = False
        self._pressed: Square | None = None
        self._dragged_to: Square | None = None
        self._rows: dict[int, tuple[object, list[Line]]] = {}

    def geometry(self, n: int, span: int) -> Geometry:
        return fit_board(n, span, *self.box.size, self._titled)

    def has_heading(self, n: int, span: int) -> bool:
        return self.geometry(n, span).lines <= self.box.height - 2

    def show_step(self, value: Captioned, steps: int, pace: Pace) -> None:
        """Show the board that is so many steps on. A single one is animated, if there is time."""
        if steps:
            self._stop_gliding()
        seconds = seconds_for(pace)
        if steps == 1 and seconds and self.value and self.app.animation_level == "full":
            self._glide(glides_of(self.value.scene, value.scene), seconds)
        self.show(value)

    def _glide(self, glides: Sequence[Glide], seconds: float) -> None:
        started = monotonic()

        def advance() -> None:
            share = min(1, (monotonic() - started) / seconds)
            self._share = share * share * (3 - 2 * share)
            if share == 1:
                self._stop_gliding()
            if share == 1 or not is_behind(self.app):
                self.redraw()

        if glides:
            self._glides, self._share = glides, 0.0
            self._timer = self.set_interval(1 / 50, advance)

    def _stop_gliding(self) -> None:
        if self._timer:
            self._timer.stop()
        self._glides, self._timer = (), None

    def draw(self, value: Captioned, pen: Pen, width: int, height: int) -> list[Line]:
        scene = value.scene
        geometry = self.geometry(scene.n, scene.window.span)
        if geometry.side != (len(scene.density.counts) if scene.density else scene.window.span):
            return []  # It was made for another size; the right one is on its way.
        left, top = self._corner(geometry)
        squares = self._squares(scene, geometry, pen)
        labels = zip(_row_labels(scene.names, scene.window, geometry), squares, strict=True)
        upright, spare = pen.faint("│"), width - left - geometry.side * geometry.width - 1
        end = [pen.gap(spare), upright] if spare else [upright]
        body = [
            [upright, _label(label, left - 1, pen.palette), *line, *end] for label, line in labels
        ]
        header = " " * (left - 1) + _column_labels(scene.names, scene.window, geometry)
        above: list[Line] = [[] for _ in range(top - 1)]
        below: list[Line] = [[] for _ in range(height - 1 - top - len(body))]
        bottom = bottom_edge(pen, width, [], [])
        if not above + below:
            bottom = _labelled_edge(header, pen, width)
        elif scene.labels is Numbering.CHESS:
            below[0] = [pen.muted(header)]
        else:
            above[-1] = [pen.muted(header)]
        above, below = (sides(pen, lines, width, len(lines)) for lines in (above, below))
        return [*([_heading(value, pen, width)] if top else []), *above, *body, *below, bottom]

    def _squares(self, scene: Scene, geometry: Geometry, pen: Pen) -> list[Line]:
        if not geometry.height:
            return draw_pixels(scene, geometry.side, pen.palette)
        start, goal, glides, share = self._pressed, self._dragged_to, self._glides, self._share
        if start and goal and start in scene.queens:
            scene, glides, share = replace(scene, selected=goal), [Glide(start, start, goal)], 1
        styles = Styles(scene, geometry, pen.palette)
        for glide in glides:
            styles.glide(glide, share)
        rows = enumerate(styles.rows)
        return [line for y, row in rows for line in self._row(y, row, geometry, pen)]

    def _row(self, y: int, styles: list[SquareStyle], geometry: Geometry, pen: Pen) -> list[Line]:
        """Most rows are as they were in the frame before."""
        key = styles, geometry
        if y not in self._rows or self._rows[y][0] != key:
            size = geometry.width, geometry.height, pen.palette.ascii
            self._rows[y] = key, joined(draw_square(look, *size) for look in styles)
        return self._rows[y][1]

    def _corner(self, geometry: Geometry) -> tuple[int, int]:
        """Where the first square lies in the box."""
        spare = self.box.height - 2 - geometry.lines
        left = 1 + geometry.gutter + max(0, self.box.width - geometry.box_width) // 2
        labels_below = self.value is not None and self.value.scene.labels is Numbering.CHESS
        return left, 0 if spare < 0 else 1 + (spare + (not labels_below)) // 2

    def square_at(self, x: int, y: int) -> Square | None:
        if self.value is None:
            return None
        scene = self.value.scene
        geometry = self.geometry(scene.n, scene.window.span)
        left, top = self._corner(geometry)
        return geometry.square_at(x - left, y - top, scene.window)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self.square_at(event.x, event.y)

    def on_click(self, event: events.Click) -> None:
        square = self.square_at(event.x, event.y)
        if self._pressed in (square, None):
            self.post_message(self.Clicked(square))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._drag_to(self.square_at(event.x, event.y) if event.button and self.can_drag else None)

    def on_leave(self) -> None:
        self._pressed = None
        self._drag_to(None)

    def _drag_to(self, square: Square | None) -> None:
        """She follows the pointer only to squares on which she can be dropped."""
        if square and self._pressed and self.value:
            names = self.value.scene.names
            square = square if names.seen(square)[0] == names.seen(self._pressed)[0] else None
        if square != self._dragged_to:
            self._dragged_to = square
            self.redraw()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self._drag_to(None)
        square = self.square_at(event.x, event.y)
        if square and self._pressed and square != self._pressed:
            self.post_message(self.Dragged(self._pressed, square))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.post_message(self.Wheeled(True, self.square_at(event.x, event.y)))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.post_message(self.Wheeled(False, self.square_at(event.x, event.y)))


@lru_cache(maxsize=256)
def _label(text: str, width: int, palette: Palette) -> Segment:
    return Pen(palette).muted(f"{text} ".rjust(width))


def _heading(value: Captioned, pen: Pen, width: int) -> Line:
    """A long note pushes the title out, unless it is a lane's state."""
    if value.verdicts and width >= 24:
        gap = " " * ((width >= 32) + (width > 42))
        label = pen("N =" if width > 34 else "N" if gap else "N ", bold=True)
        return top_edge(pen, width, [label, *_strip(value.verdicts, pen, gap)], [])
    ink = colour_of(value.status, pen.palette) if value.status else pen.palette.primary
    note, room = shorten(value.note, width - 4), width - 6 - len(value.note)
    name = shorten(value.title, room if value.note else width - 4)
    if name != value.title and not value.status:
        return top_edge(pen, width, [pen(note, ink)], [])
    named = [pen(name, ink if value.status in tuple(Outcome) else None, True)] if name else []
    return top_edge(pen, width, named, [pen(note, ink, bool(value.status))] if note else [])


def _strip(verdicts: Sequence[tuple[int, str]], pen: Pen, gap: str) -> Line:
    palette = pen.palette
    marks = {
        "": ("…", palette.muted),
        "right": ("✓", palette.good),
        "skipped": ("-", palette.muted),
        "unsure": ("?", palette.accent),
    }
    line = []
    for n, verdict in verdicts:
        mark, ink = marks.get(verdict, ("×", palette.bad))
        line += [pen.muted(f"{gap}{n}"), pen(mark, ink, True)]
    return line


def _labelled_edge(labels: str, pen: Pen, width: int) -> Line:
    runs = groupby(labels.ljust(width - 2), str.isspace)
    parts = [
        pen.faint("─" * len(list(run))) if gap else pen.muted("".join(run)) for gap, run in runs
    ]
    return [pen.faint("╰"), *parts, pen.faint("╯")]


def _round_places(names: Names, first: int, span: int, gap: float, across: bool) -> list[int]:
    """The rows or columns whose numbers are multiples of the least round one of `gap` or more."""
    step = int(round_step(gap))
    ranks = names.labels is Numbering.CHESS and not across
    zero = names.n if ranks else -(names.labels is not Numbering.FROM_0)
    return list(range(first + (zero - first) % step, first + span, step))


@lru_cache(maxsize=8)
def _column_labels(names: Names, window: Window, geometry: Geometry) -> str:
    across = geometry.side * geometry.width
    digits = len(names.col_label(window.left + window.span - 1))
    room = digits + (1 if geometry.height else 3)
    text = ""
    for col in _round_places(names, window.left, window.span, room * window.span / across, True):
        label = names.col_label(col)
        x = (col - window.left) * across // window.span + max(0, (geometry.width - len(label)) // 2)
        if x + len(label) <= across:
            text = text.ljust(x) + label
    return text


@lru_cache(maxsize=8)
def _row_labels(names: Names, window: Window, geometry: Geometry) -> list[str]:
    labels = [""] * geometry.lines
    gap = 1 if geometry.height else 4 * window.span / geometry.side
    for row in _round_places(names, window.top, window.span, gap, False):
        halves = (row - window.top) * geometry.side // window.span * geometry.halves
        labels[(halves + (geometry.halves - 1) // 2) // 2] = names.row_label(row)
    return labels
