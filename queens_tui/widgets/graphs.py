"""Sparklines from zero, in block elements. Marks stand in the frame, under their columns."""

from collections.abc import Sequence
from itertools import groupby

from rich.segment import Segment

from queens_tui.engine.runs.journal import Milestone
from queens_tui.helpers.text import EIGHTHS, compact
from queens_tui.view.graphs import Graph
from queens_tui.widgets.border import edge, sides, top_edge
from queens_tui.widgets.canvas import Canvas, Line, Pen, length
from queens_tui.widgets.palette import Palette, style

_SCALE = 5
_STACKED_FROM = 9
"""A box of this many lines has room for a second graph. Under a flat one, three fewer do."""
_MOST_RESTARTS = 0.3
"""If more than this share of the columns have one, their marks say nothing."""
_DOTS = "⣀⠤⠒⠉"
_MARKS = {
    Milestone.CHANGE: ("◆", "your change"),
    Milestone.DEAD_END: ("×", "dead end"),
    Milestone.RESTART: ("┊", "restart"),
    Milestone.SOLUTION: ("★", "solution"),
}
_Cell = tuple[str, str, str]
"""A character, its ink and its paper."""


def mark_of(mark: Milestone, pen: Pen) -> Segment:
    palette = pen.palette
    inks = {Milestone.SOLUTION: palette.good, Milestone.DEAD_END: palette.bad}
    return pen(_MARKS[mark][0], palette.cursor if mark is Milestone.CHANGE else inks.get(mark))


class GraphsView(Canvas[Sequence[Graph]]):
    @property
    def columns(self) -> int:
        """How many values fit side by side."""
        return max(1, self.box.width - _SCALE - 3)

    def draw(self, value: Sequence[Graph], pen: Pen, width: int, height: int) -> list[Line]:
        flat = not value[0].peak
        graphs = value[: 2 if height >= _STACKED_FROM - 3 * flat else 1]
        has_foot = height > 3
        height += not has_foot
        second = 0 if len(graphs) == 1 else height - 4 if flat else (height - 3) // 3
        lines: list[Line] = []
        for graph, rows in zip(graphs, (height - 1 - len(graphs) - second, second), strict=False):
            name, key = _heading(graph, self._marks(graph), pen, width)
            lines.append(
                edge(pen, width, name, key, "├┤") if lines else top_edge(pen, width, name, key)
            )
            lines += sides(pen, self._plot(graph, rows, pen), width, rows)
        return [*lines, self._foot(graphs[0], pen, width)] if has_foot else lines

    def _marks(self, graph: Graph) -> dict[int, Milestone]:
        restarts = sum(mark is Milestone.RESTART for mark in graph.marks.values())
        hidden = Milestone.RESTART if restarts > _MOST_RESTARTS * self.columns else None
        return {x: mark for x, mark in graph.marks.items() if mark is not hidden}

    def _foot(self, graph: Graph, pen: Pen, width: int) -> Line:
        cells = {x: mark_of(mark, pen) for x, mark in self._marks(graph).items()}
        if graph.cursor >= 0:
            cells.setdefault(min(graph.cursor, self.columns - 1), pen("▲", pen.palette.accent))
        rule = pen.faint("─")
        track = (cells.get(x, rule) for x in range(-_SCALE, width - 2 - _SCALE))
        return [pen.faint("╰"), *Segment.simplify(track), pen.faint("╯")]

    def _plot(self, graph: Graph, rows: int, pen: Pen) -> list[Line]:
        if rows < 1:
            return []
        columns = [_column(graph, x, rows, pen.palette) for x in range(self.columns)]
        scale = [compact(graph.peak) if graph.peak else "", *[""] * (rows - 2), "0"][-rows:]
        lines = []
        for label, cells in zip(scale, list(zip(*columns, strict=True))[::-1], strict=False):
            runs = groupby(cells, key=lambda cell: cell[1:])
            bars = [Segment("".join(c[0] for c in run), style(*colours)) for colours, run in runs]
            lines.append([pen.muted(f"{label:>{_SCALE - 1}} "[-_SCALE:]), *bars])
        return lines


def _ink(graph: Graph, palette: Palette) -> str:
    return palette.bad if graph.counts_attacks else palette.primary


def _column(graph: Graph, x: int, rows: int, palette: Palette) -> list[_Cell]:
    """From the bottom up: solid to the lowest of its values, and dim from there to the highest."""

    def eighths(value: float) -> int:
        """Only zero itself has no height."""
        return max(value > 0, min(8 * rows, round(8 * rows * value / (graph.peak or 1))))

    span = graph.ranges[x] if x < len(graph.ranges) else None
    low, high = map(eighths, span or (0, 0))
    ink = palette.primary if x in graph.plateaus else _ink(graph, palette)
    solid, dim = palette.dimmed(ink, 0.38), palette.dimmed(ink, 0.72)
    if 0 <= graph.cursor - x < graph.step_width:
        solid = palette.accent
    elif x > graph.cursor:
        solid, dim = palette.faint, palette.bar
    cells: list[_Cell] = []
    for floor in range(0, 8 * rows, 8):
        if low > floor:
            behind = dim if high >= floor + 8 and not palette.ascii else palette.paper
            cells.append((EIGHTHS[min(8, low - floor)], solid, behind))
        else:
            char = EIGHTHS[max(0, min(8, high - floor))]
            cells.append((":" if palette.ascii and char != " " else char, dim, palette.paper))
    if x < len(graph.left_behind) and (old := graph.left_behind[x]):
        line, part = divmod(max(0, eighths((old[0] + old[1]) / 2) - 1), 8)
        under = solid if low >= 8 * line + 5 else dim if high >= 8 * line + 5 else palette.paper
        cells[line] = "." if palette.ascii else _DOTS[part // 2], palette.ink_on(under), under
    return cells


def _heading(graph: Graph, marks: dict[int, Milestone], pen: Pen, width: int) -> tuple[Line, Line]:
    """The name and the present value, and as much of a key as fits."""
    palette = pen.palette
    now = [] if graph.now is None else [pen(f" {compact(graph.now)}", palette.accent, True)]
    name = [pen(graph.label, bold=True), *now]
    entries: list[Line] = [[pen.muted(graph.note)]] if graph.note else []
    if any(graph.left_behind):
        entries.append([pen("⠒⠒" if not palette.ascii else ".."), pen.muted(" unchanged")])
    if graph.plateaus:
        entries.append([pen("▆", palette.primary), pen.muted(" plateau")])
    for mark, (_, words) in _MARKS.items():
        if mark in marks.values():
            entries.append([mark_of(mark, pen), pen.muted(f" {words}")])
    if any(span and span[0] < span[1] for span in graph.ranges):
        entries.append([pen("▆", palette.dimmed(_ink(graph, palette), 0.72)), pen.muted(" range")])
    if graph.best is not None:
        entries.append([pen(f"lowest {compact(graph.best)}", palette.good)])
    key: Line = []
    for entry in entries:
        longer = [*key, pen.gap(2), *entry] if key else entry
        key = longer if length(name) + length(longer) + 6 <= width else key
    return name, key
