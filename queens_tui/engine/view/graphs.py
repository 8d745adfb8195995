"""A run's graphs and its timeline."""

from collections.abc import Sequence
from math import inf

from msgspec import Struct

from queens_tui.engine.runs.journal import Milestone
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.series import Range

_SHORTEST_AXIS = 16


class Timeline(Struct, frozen=True):
    """`axis` positions are spread over as many columns as were asked for."""

    axis: int
    position: int
    reached: int
    earliest: int = 0
    marks: Sequence[Milestone] = ()

    def cursor(self, columns: int) -> int:
        """The last column that shows the present position."""
        return max(0, min(columns, -(-(self.position + 1) * columns // self.axis)) - 1)


class Graph(Struct, frozen=True):
    label: str
    ranges: Sequence[Range | None]
    """The lowest and the highest value in each column, for as far as the run has been."""
    peak: float
    now: float | None
    best: float | None = None
    """The lowest so far, if it is a cost."""
    restarts: Sequence[int] = ()


def axis_of(run: Run) -> int:
    steps = run.journal.steps
    return max(steps + 1, 1 if run.last_step == steps else _SHORTEST_AXIS)


def timeline_of(run: Run, columns: int, axis: int) -> Timeline:
    return Timeline(axis, run.step, run.journal.steps, run.earliest, _marks(run, columns, axis))


def graphs_of(run: Run, columns: int, axis: int) -> tuple[Graph, ...]:
    """Those that have something to say; if none has, the chief one."""
    narrator, graphs = run.narrator, []
    marks = _marks(run, columns, axis) if narrator.descends else []
    # Where one step is several columns wide, it counts once.
    restarts = [x for x, mark in enumerate(marks) if mark is Milestone.RESTART]
    restarts = [x for x in restarts if (x - 1) * axis // columns != x * axis // columns]
    for gauge in narrator.graphed:
        series, now = run.journal.series[gauge], run.state.levels[gauge]
        is_cost = narrator.descends and gauge == 0
        graph = Graph(
            label=narrator.names.reword(narrator.gauges[gauge]),
            ranges=[one if one[0] <= one[1] else None for one in series.resample(columns, axis)],
            peak=max(series.peak, now, 0),
            now=now if now >= 0 else None,
            best=run.state.best if is_cost and run.state.best < inf else None,
            restarts=restarts,
        )
        graphs.append((graph, is_cost or graph.peak > 0))
    return tuple(graph for graph, speaks in graphs if speaks) or (graphs[0][0],)


def _marks(run: Run, columns: int, axis: int) -> list[Milestone]:
    return [Milestone(int(high)) for _, high in run.journal.marks.resample(columns, axis)]
