"""A sparkline from zero, with its scale printed, over the same axis as the timeline."""

from itertools import groupby

from rich.segment import Segment

from queens_tui.engine.frame import Graph, Timeline
from queens_tui.engine.series import Range
from queens_tui.text import compact
from queens_tui.widgets.canvas import Canvas, Line, Pen
from queens_tui.widgets.palette import Palette, blend, style

VALUE_WIDTH = 6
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
        return max(value > 0, round(value / (graph.peak or 1) * rows * 8))

    heights = [(eighths(low), eighths(high)) for low, high in graph.ranges]
    lines = []
    for floor in range(8 * (rows - 1), -1, -8):
        cells = [
            _cell(height, floor, colour if x <= cursor else palette.faint, palette)
            for x, height in enumerate(heights)
        ]
        lines.append(
            [
                Segment("".join(cell[0] for cell in run), style(ink, paper))
                for (ink, paper), run in groupby(cells, key=lambda cell: cell[1:])
            ]
        )
    return lines


def _cell(height: Range, floor: int, solid: str, palette: Palette) -> tuple[str, str, str]:
    low, high = (int(max(0, min(8, level - floor))) for level in height)
    soft = blend(solid, palette.bar, 0.55)
    blocks = _ASCII_BLOCKS if palette.ascii else _BLOCKS
    if high == 8 and 0 < low < 8 and not palette.ascii:
        return blocks[low], solid, soft
    # One cell cannot hold both ends and the space above, so a wide range shows as soft.
    return blocks[high], solid if 2 * low >= high else soft, palette.bar
