"""The chessboard."""

from itertools import chain

from textual import events
from textual.message import Message

from queens_tui.engine.board import Square
from queens_tui.engine.view.scene import Scene, Window
from queens_tui.widgets.canvas import Canvas, Line, Pen
from queens_tui.widgets.geometry import Geometry, fit_board
from queens_tui.widgets.pixels import draw_pixels
from queens_tui.widgets.square_styles import styles_of
from queens_tui.widgets.squares import SquareStyle, draw_square


class BoardView(Canvas[Scene]):
    class Clicked(Message):
        def __init__(self, square: Square | None) -> None:
            super().__init__()
            self.square = square

    class Wheeled(Message):
        def __init__(self, inwards: bool, square: Square | None) -> None:
            super().__init__()
            self.inwards = inwards
            self.square = square

    def __init__(self) -> None:
        super().__init__()
        self._rows: dict[int, tuple[object, list[Line]]] = {}

    def geometry(self, n: int, span: int) -> Geometry:
        return fit_board(n, span, *self.box.size)

    def draw(self, value: Scene, pen: Pen, width: int, height: int) -> list[Line]:
        geometry = self.geometry(value.n, value.window.span)
        cells = len(value.density.counts) if value.density else value.window.span
        if cells != geometry.side:
            return []  # It was made for another size; the right one is on its way.
        if geometry.height:
            looks = styles_of(value, geometry, pen.palette)
            rows = [self._row(y, row, geometry, pen) for y, row in enumerate(looks)]
            body = list(chain.from_iterable(rows))
        else:
            body = draw_pixels(value, geometry.side, pen.palette)
        left, top = self._corner(geometry)
        labels = _row_labels(value.window, geometry, len(body))
        margin = left + geometry.gutter - 1
        header = [pen.muted(" " * (margin + 1) + _column_labels(value.window, geometry))]
        lines = [
            [pen.muted(f"{label:>{margin}} "), *line]
            for label, line in zip(labels, body, strict=True)
        ]
        return [*[[] for _ in range(top)], *[header][: geometry.header], *lines]

    def _row(self, y: int, looks: list[SquareStyle], geometry: Geometry, pen: Pen) -> list[Line]:
        """Most rows are as they were in the frame before."""
        key = looks, geometry
        if y not in self._rows or self._rows[y][0] != key:
            size = geometry.width, geometry.height, pen.palette.ascii
            squares = [draw_square(look, *size) for look in looks]
            self._rows[y] = key, [list(chain(*parts)) for parts in zip(*squares, strict=True)]
        return self._rows[y][1]

    def _corner(self, geometry: Geometry) -> tuple[int, int]:
        spare = self.box.width - geometry.columns, self.box.height - geometry.lines
        return max(0, spare[0] // 2), max(0, spare[1] // 2)

    def square_at(self, x: int, y: int) -> Square | None:
        if self.value is None:
            return None
        geometry = self.geometry(self.value.n, self.value.window.span)
        left, top = self._corner(geometry)
        return geometry.square_at(x - left, y - top, self.value.window)

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Clicked(self.square_at(event.x, event.y)))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.post_message(self.Wheeled(True, self.square_at(event.x, event.y)))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.post_message(self.Wheeled(False, self.square_at(event.x, event.y)))


def _round_numbers(first: int, span: int, gap: float) -> range:
    """The multiples of the least round number that is `gap` or more."""
    step = next(d * 10**power for power in range(10) for d in (1, 2, 5) if d * 10**power >= gap)
    return range(-(-first // step) * step, first + span, step)


def _column_labels(window: Window, geometry: Geometry) -> str:
    across = geometry.side * geometry.width
    digits = len(str(window.left + window.span - 1))
    room = digits + (1 if geometry.height else 3)
    text = ""
    for col in _round_numbers(window.left, window.span, room * window.span / across):
        label = str(col)
        x = (col - window.left) * across // window.span + max(0, (geometry.width - len(label)) // 2)
        if x + len(label) <= across:
            text = text.ljust(x) + label
    return text


def _row_labels(window: Window, geometry: Geometry, lines: int) -> list[str]:
    labels = [""] * lines
    if geometry.height:
        for y in range(window.span):
            labels[y * geometry.height + (geometry.height - 1) // 2] = str(window.top + y)
    else:
        for row in _round_numbers(window.top, window.span, 4 * window.span / geometry.side):
            labels[(row - window.top) * geometry.side // window.span // 2] = str(row)
    return labels
