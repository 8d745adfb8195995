"""A sparkline from zero, with its scale printed, over the same axis as the timeline."""

from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.segment import Segment

from queens_tui.engine.view.frame import Graph, Timeline
from queens_tui.text import compact
from queens_tui.widgets.canvas import Canvas, Line, Pen
from queens_tui.widgets.palette import Palette, blend, style

VALUE_WIDTH = 7
"""Columns on the right, for the present value."""
_BLOCKS = " ▁▂▃▄▅▆▇█"
_ASCII_BLOCKS = " __..==##"


def cursor_column(timeline: Timeline, columns: int) -> int:
    """The last column that shows the present position."""
    return max(0, min(columns, -(-(timeline.position + 1) * columns // timeline.axis)) - 1)


class Sparkline(Canvas[tuple[Graph, Timeline]]):
    """Each column is solid up to its lowest value, and soft from there up to its highest."""

    def __init__(self, chief: bool = True) -> None:
        super().__init__()
        self.indent = 0
        self.titled = False
        """Whether its name has a line of its own, or shares the gutter with the scale."""
        self._chief = chief

    def draw(self, value: tuple[Graph, Timeline], pen: Pen, width: int, height: int) -> list[Line]:
        graph, timeline = value
        palette, rows = pen.palette, height - self.titled
        colour = palette.bad if self._chief else palette.primary
        columns = width - self.indent - VALUE_WIDTH
        bars = _bars(graph, cursor_column(timeline, columns), rows, colour, palette)
        peak = compact(graph.peak)
        scale = [f"0-{peak}"] if rows == 1 else [peak, *[""] * (rows - 2), "0"]
        lines = [[pen.gap(1), pen(graph.label, bold=True)]] if self.titled else []
        for y, (mark, bar) in enumerate(zip(scale, bars, strict=False)):
            name = "" if self.titled or y else f" {graph.label}"
            gutter = pen.spread([pen(name)], [pen.muted(f"{mark} ")], self.indent)
            now = [pen(f" {compact(graph.now)}", colour, True)] if y == rows - 1 else []
            lines.append([*gutter, *pen.on(palette.bar).fit(bar, max(columns, 0)), *now])
        return lines


def _bars(graph: Graph, cursor: int, rows: int, colour: str, palette: Palette) -> list[Line]:
    def eighths(value: float) -> int:
        # A sliver at the top stays empty, to part this graph from the one above.
        return max(value > 0, round(value / (graph.peak or 1) * (rows * 8 - 1)))

    columns = [
        _column(
            eighths(low), eighths(high), rows, colour if x <= cursor else palette.faint, palette
        )
        for x, (low, high) in enumerate(graph.ranges)
    ]
    lines = [
        [
            Segment("".join([cell[0] for cell in run]), style(*colours))
            for colours, run in groupby(cells, key=itemgetter(1))
        ]
        for cells in zip(*columns, strict=True)
    ]
    return lines or [[] for _ in range(rows)]


@lru_cache(maxsize=4096)
def _column(
    low: int, high: int, rows: int, solid: str, palette: Palette
) -> list[tuple[str, tuple[str, str]]]:
    """From the top down, a character with its ink and paper. Heights are in eighths of a cell."""
    soft = blend(solid, palette.bar, 0.55)
    blocks = _ASCII_BLOCKS if palette.ascii else _BLOCKS
    cells = []
    for floor in range(8 * (rows - 1), -1, -8):
        under, over = (max(0, min(8, level - floor)) for level in (low, high))
        if over == 8 and 0 < under < 8 and not palette.ascii:
            cells.append((blocks[under], (solid, soft)))
        else:
            # One cell cannot hold both ends and the space above, so a wide range shows as soft.
            cells.append((blocks[over], (solid if 2 * under >= over else soft, palette.bar)))
    return cells
