"""A run's graphs and its timeline."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from math import inf
from operator import itemgetter

from msgspec import Struct

from queens_tui.engine.runs.journal import Milestone
from queens_tui.engine.runs.recent import Point
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.series import Range, Series

_SHORTEST_AXIS = 16


class Timeline(Struct, frozen=True):
    """`axis` positions are spread over as many columns as were asked for."""

    axis: int
    position: int
    reached: int
    earliest: int = 0
    marks: Mapping[int, Milestone] = {}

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
    marks: Mapping[int, Milestone] = {}
    plateaus: frozenset[int] = frozenset()
    """The columns in which every move left the attacks as they were."""
    left_behind: Sequence[Range | None] = ()
    """The run as it went before the latest change."""
    note: str = ""
    step_width: int = 1
    """How many columns the present step has."""


def axis_of(run: Run) -> int:
    steps = run.journal.steps
    return max(steps + 1, 1 if run.last_step == steps else _SHORTEST_AXIS)


def open_ended(axis: int, reached: int) -> int:
    """Room on a timeline for what is still to come."""
    return max(axis, reached * 5 // 4 + 1)


def timeline_of(run: Run, columns: int) -> Timeline:
    reached, axis = run.journal.steps, axis_of(run)
    if run.last_step != reached:
        axis = open_ended(axis, reached)
    marks = _marks(run, columns, axis)
    return Timeline(axis, run.step, reached, run.earliest, marks)


def graphs_of(run: Run, columns: int, axis: int) -> tuple[Graph, ...]:
    """The chief graph, and any other that has something to show."""
    if not columns:
        return ()
    if run.narrator.at(run.event).scrolls:
        return (_scrolling(run, columns),)
    narrator, journal, graphs = run.narrator, run.journal, list[Graph]()
    other = run.left_behind
    # A cost starts with the first full board. Until then, there are the queens to count.
    has_cost = journal.series[0].length or run.state.levels[0] >= 0
    waiting = narrator.descends and not has_cost and journal.steps > 0
    first = 0 if waiting or journal.by_work else journal.series[0].skipped
    axis = axis if run.last_step == journal.steps else max(axis, first + _SHORTEST_AXIS)
    if other:
        axis = max(axis, other.journal.steps + 1)
    first = min(first, axis - 1)
    position = run.stats.evaluations if journal.by_work else run.step
    marks = _marks(run, columns, axis, first)
    cursor = _column_of(position - first, axis - first, columns)
    for metric in (0, 1) if waiting else narrator.graphed:
        series, now = journal.series[metric], run.state.levels[metric]
        is_cost = narrator.descends and metric == 0
        ranges = _ranges(series, columns, axis, first)
        every_step_moves = is_cost and not (run.stats.rejections or run.solver.loads_are_moves)
        graph = Graph(
            label=narrator.metric_label(metric),
            counts_attacks=narrator.counts_attacks(metric),
            ranges=ranges,
            peak=max(series.peak, now, 0, other.journal.series[0].peak if other and is_cost else 0),
            now=now if now >= 0 else None,
            cursor=cursor,
            step_width=max(1, cursor - _column_of(position - first - 1, axis - first, columns)),
            best=run.state.best if is_cost and run.state.best < inf else None,
            marks={} if graphs else marks,
            plateaus=frozenset(
                _level(ranges, axis - first, columns)
                if every_step_moves and not journal.by_work
                else ()
            ),
            left_behind=_left_behind(run, columns, axis, first) if is_cost else (),
            note="once the board is full" if waiting and not metric else "",
        )
        graphs += [graph] if graph.peak or not graphs else []
    return tuple(graphs)


def _scrolling(run: Run, columns: int) -> Graph:
    """A column for each of the latest changes to the board."""
    narrator = run.narrator.at(run.event)
    n, metric = run.spec.n, narrator.graphed[0]
    points = run.recent.up_to(run.step, columns) if run.recent else []
    return Graph(
        label=narrator.metric_label(metric),
        counts_attacks=False,
        ranges=[_flat(point) for point in points],
        left_behind=_left_scrolling(run, points, columns),
        peak=n if metric else n * n,
        now=points[-1].level if points and points[-1].level >= 0 else None,
        cursor=len(points) - 1,
        marks={x: point.mark for x, point in enumerate(points) if point.mark},
    )


def _flat(point: Point) -> Range | None:
    return (point.level, point.level) if point.level >= 0 else None


def _left_scrolling(run: Run, points: Sequence[Point], columns: int) -> list[Range | None]:
    """For as long as the step of the change is in view."""
    other = run.left_behind
    if not (
        other and other.recent and points[0].step <= (step := run.spec.changes[-1].step) <= run.step
    ):
        return []
    before = sum(point.step <= step for point in points)
    later = other.recent.up_to(min(other.step, step + columns * run.spec.n), 2 * columns)
    return [*[None] * before, *(_flat(point) for point in later if point.step > step)]


def _left_behind(run: Run, columns: int, axis: int, first: int) -> list[Range | None]:
    other = run.left_behind
    if not (other and other.narrator.descends):
        return []
    parted = _column_of(run.spec.changes[-1].step - first, axis - first, columns) + 1
    return [*[None] * parted, *_ranges(other.journal.series[0], columns, axis, first)[parted:]]


def _ranges(series: Series, columns: int, axis: int, first: int) -> list[Range | None]:
    return [span if span[0] <= span[1] else None for span in series.resample(columns, axis, first)]


def _level(ranges: Sequence[Range | None], axis: int, columns: int) -> Iterator[int]:
    """The columns whose steps all have the value of the step before them."""
    before: Range | None = None
    for _, group in groupby(enumerate(ranges), lambda column: column[0] * axis // columns):
        xs, (span, *_) = zip(*group, strict=True)
        if span and span == before and span[0] == span[1] > 0:
            yield from xs
        before = span and (span[0], span[0])


def _column_of(position: int, axis: int, columns: int) -> int:
    """The last column that shows a position."""
    return max(-1, min(columns, -(-(position + 1) * columns // axis)) - 1)


def _marks(run: Run, columns: int, axis: int, first: int = 0) -> dict[int, Milestone]:
    """Where a step or a bucket is several columns wide, its mark goes on the last of them."""
    span = axis - first
    # In rising order, so that the highest mark of a column is the one that stays.
    peaks = sorted(run.journal.marks.peaks(), key=itemgetter(1))
    highs = {
        ((at - first + 1) * columns - 1) // span: high for at, high in peaks if first <= at < axis
    }
    marks = {x: Milestone(int(high)) for x, high in highs.items()}
    for step in run.solver.changed_after:
        if step < axis:
            marks[max(0, _column_of(step - first, span, columns))] = Milestone.CHANGE
    return marks
