"""A run's graphs and its timeline."""

from collections.abc import Sequence
from math import inf
from typing import Any

from msgspec import Struct

from queens_tui.engine.runs.journal import Milestone
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.series import Range
from queens_tui.engine.solvers.narrator import Narrator

_SHORTEST_AXIS = 16


class Timeline(Struct, frozen=True):
    """`axis` positions are spread over as many columns as were asked for."""

    axis: int
    position: int
    reached: int
    earliest: int = 0
    marks: Sequence[Milestone] = ()

    def cursor(self, columns: int) -> int:
        return _column_of(self.position, self.axis, columns) if self.position else 0


class Graph(Struct, frozen=True):
    label: str
    counts_attacks: bool
    ranges: Sequence[Range | None]
    """The lowest and the highest value in each column, for as far as the run has been."""
    peak: float
    now: float | None
    cursor: int
    """The last column that is not in the future."""
    best: float | None = None
    """The lowest so far, if it is a cost."""
    restarts: Sequence[int] = ()
    note: str = ""


def axis_of(run: Run) -> int:
    steps = run.journal.steps
    return max(steps + 1, 1 if run.last_step == steps else _SHORTEST_AXIS)


def timeline_of(run: Run, columns: int, axis: int) -> Timeline:
    return Timeline(axis, run.step, run.journal.steps, run.earliest, _marks(run, columns, axis))


def graphs_of(run: Run, columns: int, axis: int) -> tuple[Graph, ...]:
    """The attacks, and any other that has something to show."""
    if not columns:
        return ()
    narrator, journal, graphs = run.narrator, run.journal, []
    # A cost starts with the first full board. Until then, there are the queens to count.
    waiting = narrator.descends and not journal.series[0].length and journal.steps > 0
    first = 0 if waiting or journal.by_work else journal.series[0].skipped
    axis = axis if run.last_step == journal.steps else max(axis, first + _SHORTEST_AXIS)
    first = min(first, axis - 1)
    marks = journal.marks.resample(columns, axis, first) if narrator.descends else []
    restarts = [x for x, (_, mark) in enumerate(marks) if mark == Milestone.RESTART]
    # Where one step is several columns wide, it counts once.
    span = axis - first
    restarts = [x for x in restarts if (x - 1) * span // columns != x * span // columns]
    position = run.stats.evaluations if journal.by_work else run.step
    for metric in (0, 1) if waiting else narrator.graphed:
        series, now = journal.series[metric], run.state.levels[metric]
        is_cost = narrator.descends and metric == 0
        ranges = series.resample(columns, axis, first)
        graph = Graph(
            label=narrator.metric_label(metric),
            counts_attacks=narrator.counts_attacks(metric),
            ranges=[one if one[0] <= one[1] else None for one in ranges],
            peak=max(series.peak, now, 0),
            now=now if now >= 0 else None,
            cursor=_column_of(position - first, span, columns),
            best=run.state.best if is_cost and run.state.best < inf else None,
            restarts=restarts,
            note="" if metric else _note(narrator, waiting),
        )
        graphs += [graph] if graph.peak or not metric else []
    return tuple(graphs)


def _note(narrator: Narrator[Any], waiting: bool) -> str:
    if waiting:
        return "once the board is full"
    return "" if narrator.descends else narrator.attacks_on


def _column_of(position: int, axis: int, columns: int) -> int:
    """The last column that shows a position."""
    return max(-1, min(columns, -(-(position + 1) * columns // axis)) - 1)


def _marks(run: Run, columns: int, axis: int) -> list[Milestone]:
    marks = run.journal.marks
    return [Milestone(int(high)) for _, high in marks.resample(columns, axis)] if marks.peak else []
