"""Fine line graphs from zero."""

from collections.abc import Sequence

from queens_tui.text import compact
from queens_tui.view.graphs import Graph
from queens_tui.widgets.border import bottom_edge, edge, sides, title, top_edge
from queens_tui.widgets.canvas import Canvas, Line, Pen
from queens_tui.widgets.dots import Dots

_SCALE = 6
_STACKED_FROM = 8
"""A box of this many lines has room for a second graph. Under a flat one, two fewer do."""
_MOST_RESTARTS = 0.2
"""If more than this share of the columns have one, their marks would hide the graph."""


class GraphsView(Canvas[Sequence[Graph]]):
    foot = ""
    """For the lower edge."""

    @property
    def columns(self) -> int:
        """How many values fit side by side."""
        return 2 * max(1, self.box.width - _SCALE - 3)

    def draw(self, value: Sequence[Graph], pen: Pen, width: int, height: int) -> list[Line]:
        palette, flat = pen.palette, not value[0].peak
        graphs = value[: 2 if height >= _STACKED_FROM - 2 * flat else 1]
        second = 0 if len(graphs) == 1 else height - 4 if flat else (height - 3) * 2 // 5
        heights = height - 1 - len(graphs) - second, second
        lines: list[Line] = []
        for graph, rows in zip(graphs, heights, strict=False):
            ink = palette.bad if graph.counts_attacks else palette.primary
            name, best = _heading(graph, ink, pen)
            lines.append(
                edge(pen, width, name, best, "├┤") if lines else top_edge(pen, width, name, best)
            )
            lines += sides(pen, self._plot(graph, rows, ink, pen), width, rows)
        restarts = [pen.muted("┊ restart")] if _restarts(graphs[0], self.columns) else []
        return [*lines, bottom_edge(pen, width, title(pen, self.foot), restarts)]

    def _plot(self, graph: Graph, rows: int, ink: str, pen: Pen) -> list[Line]:
        if rows < 1:
            return []
        palette, dots = pen.palette, Dots(self.columns // 2, rows, pen)
        cursor, scale = graph.cursor, (dots.height - 1) / (graph.peak or 1)
        # Only zero itself lies on the floor.
        spans = [
            one and (max(one[0] > 0, round(one[0] * scale)), max(one[1] > 0, round(one[1] * scale)))
            for one in graph.ranges[: dots.width]
        ]
        for x in _restarts(graph, dots.width):
            for line in range(rows):
                dots.write(x // 2, line, "┊", palette.faint)
        lowest = dots.height
        for x, span in enumerate(spans[: cursor + 1] if graph.best is not None else ()):
            lowest = min(lowest, span[0] if span else lowest)
            if lowest < dots.height:
                dots.upright(x, lowest, lowest, palette.good)
        # The past is drawn last, so that it has the cell that it shares with the future.
        for x in (*range(cursor + 1, len(spans)), *range(min(cursor + 1, len(spans)))):
            if span := spans[x]:
                before = (x and spans[x - 1]) or span
                # A column of many steps has a line along its lowest and one along its highest.
                for now, was in zip(span, before, strict=True):
                    low, high = min(now, was + 1), max(now, was - 1)
                    dots.upright(x, low, high, ink if x <= cursor else palette.faint)
        marks = [compact(graph.peak) if graph.peak else "", *[""] * (rows - 2), "0"][-rows:]
        return [
            [pen.muted(f"{mark:>{_SCALE - 1}} "), *line]
            for mark, line in zip(marks, dots.lines(), strict=False)
        ]


def _heading(graph: Graph, ink: str, pen: Pen) -> tuple[Line, Line]:
    now = [] if graph.now is None else [pen(f" {compact(graph.now)}", ink, True)]
    best = [] if graph.best is None else [pen(f"lowest {compact(graph.best)}", pen.palette.good)]
    best = best or ([pen.muted(graph.note)] if graph.note else [])
    colon = ":" if bool(now) and " " in graph.label else ""
    return [pen(graph.label + colon, bold=True), *now], best


def _restarts(graph: Graph, columns: int) -> Sequence[int]:
    shown = [x for x in graph.restarts if x < columns]
    return shown if len(shown) <= _MOST_RESTARTS * columns else ()
