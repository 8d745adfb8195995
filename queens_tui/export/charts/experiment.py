"""What an experiment's charts show."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from itertools import accumulate
from math import ceil
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from queens_tui.engine.events import Outcome
from queens_tui.engine.trials.experiment import Trial
from queens_tui.engine.trials.summary import SolverTrials
from queens_tui.export.charts.convergence import convergence
from queens_tui.export.charts.model import MAX_CURVES, Axis, Chart, Curve, DataPoint
from queens_tui.export.charts.wording import option_in_words, solver_in_words
from queens_tui.helpers.text import plural

_N = "N"
_LOG_FROM = 50
"""The ratio of an axis's ends from which it is logarithmic."""


class ChartKind(Enum):
    SUCCESS = "success"
    COST = "cost"
    RUNTIME = "runtime"
    TIME = "time"
    MOVES = "moves"
    ATTACKS = "attacks"
    CONVERGENCE = "convergence"


_LEAST = {ChartKind.COST: 1, ChartKind.TIME: 0.001}
"""These always have a log axis, which cannot show 0."""
_OF_TREES = {
    ChartKind.MOVES: "A tree search's moves are its queens placed.",
    ChartKind.ATTACKS: "A tree search may end with empty rows.",
}


class _Work(NamedTuple):
    name: str
    counter: str

    def of(self, trial: Trial) -> int:
        count: int = getattr(trial.stats, self.counter)
        return count


def charts_of(rows: Sequence[SolverTrials], kind: ChartKind | None = None) -> list[Chart]:
    """One for each thing that was varied, and more where one would be crowded."""
    if not (rows := [row for row in rows if row.trials]):
        return []
    swept = _swept_options(rows)
    sized = _N if len({row.solver.n for row in rows}) > 1 else ""
    kind = kind or (ChartKind.COST if sized else ChartKind.SUCCESS if swept else ChartKind.RUNTIME)
    if kind is ChartKind.RUNTIME:
        charts = [_runtime(group, _work(rows)) for group in _grouped(rows, _size).values()]
    elif kind is ChartKind.CONVERGENCE:
        charts = [_convergence(group, _work(rows)) for group in _grouped(rows, _size).values()]
    elif kind is ChartKind.SUCCESS:
        groups = _grouped(rows, lambda row: swept.get(row.solver.name) or sized)
        charts = [_success(group, varied) for varied, group in groups.items()]
    else:
        groups = _grouped(rows, lambda row: sized or swept.get(row.solver.name, ""))
        charts = [_means(group, varied, kind, _work(rows)) for varied, group in groups.items()]
    return [part for chart in charts for part in _uncrowded(chart) if part.points]


def _uncrowded(chart: Chart) -> Iterator[Chart]:
    count = len(chart.curves)
    each = ceil(count / ceil(count / MAX_CURVES))
    return (replace(chart, curves=chart.curves[at : at + each]) for at in range(0, count, each))


def _size(row: SolverTrials) -> str:
    return f"N = {row.solver.n:,}"


def _grouped(
    rows: Sequence[SolverTrials], key: Callable[[SolverTrials], str]
) -> dict[str, list[SolverTrials]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def _swept_options(rows: Sequence[SolverTrials]) -> dict[str, str]:
    """For each algorithm, the number that all its rows give and that takes the most values."""
    swept = {}
    for name, group in _grouped(rows, lambda row: row.solver.name).items():
        counts = {
            option: len({row.solver.given[option] for row in group})
            for option in group[0].solver.given
            if all(isinstance(row.solver.given.get(option), int | float) for row in group)
        }
        if max(counts.values(), default=0) > 1:
            swept[name] = max(counts, key=counts.__getitem__)
    return swept


def _work(rows: Sequence[SolverTrials]) -> _Work:
    """The best measure that every row has: a user's solver may count no evaluations."""
    if all(row.grows_tree for row in rows):
        return _Work("nodes", "placements")
    if all(row.summary.mean_evaluations or not row.summary.mean_steps for row in rows):
        return _Work("evaluations", "evaluations")
    return _Work("steps", "steps")


def _success(rows: Sequence[SolverTrials], varied: str) -> Chart:
    def point(row: SolverTrials, x: float) -> DataPoint:
        interval = row.summary.ci95 if row.solver.randomised else None
        return DataPoint(x, row.summary.success_rate or 0, interval)

    chart = _against(rows, varied, "Success", Axis("trials solved", share=True), point)
    bars = any(point.interval for point in chart.points)
    return replace(chart, remark="Bars are 95% Wilson intervals." if bars else "")


def _means(rows: Sequence[SolverTrials], varied: str, kind: ChartKind, work: _Work) -> Chart:
    measures: dict[ChartKind, tuple[str, str, Callable[[SolverTrials, Trial], float]]] = {
        ChartKind.COST: ("Cost", f"{work.name} per trial", lambda _, trial: work.of(trial)),
        ChartKind.TIME: ("Time", "milliseconds per trial", lambda _, trial: 1000 * trial.seconds),
        ChartKind.MOVES: ("Moves", "moves per trial", _moves),
        ChartKind.ATTACKS: ("Final attacks", "attacks at the end", lambda _, trial: trial.attacks),
    }
    title, name, measure = measures[kind]

    def mean(row: SolverTrials) -> float:
        return fmean(measure(row, trial) for trial in row.trials)

    def point(row: SolverTrials, x: float) -> DataPoint:
        y = max(mean(row), _LEAST.get(kind, 0))
        return DataPoint(x, y, hollow=row.summary.solved < row.summary.trials)

    log = kind in _LEAST or 0 < min(map(mean, rows)) <= max(map(mean, rows)) / _LOG_FROM
    chart = _against(rows, varied, title, Axis(f"mean {name}", log, from_zero=not log), point)
    has_trees = any(row.grows_tree for row in rows)
    return replace(chart, remark=_OF_TREES.get(kind, "") if has_trees else "")


def _moves(row: SolverTrials, trial: Trial) -> int:
    """A search that only ever loads whole boards, a generation at a time, makes one move each."""
    stats = trial.stats
    if row.grows_tree:
        return stats.placements
    loads = stats.steps - stats.placements - stats.removals - stats.rejections - stats.solutions
    return stats.moves or max(0, loads - stats.restarts - 1)


def _against(
    rows: Sequence[SolverTrials],
    varied: str,
    title: str,
    y: Axis,
    point: Callable[[SolverTrials, float], DataPoint],
) -> Chart:
    """Rows that differ only in what is varied make a curve. With nothing varied, each is one."""
    one_size = len({row.solver.n for row in rows}) == 1

    def label(row: SolverTrials) -> str:
        size = "" if one_size or varied == _N else f", {_size(row)}"
        return solver_in_words(row.solver, without=varied) + size

    def curves() -> Iterator[Curve]:
        for place, (name, group) in enumerate(_grouped(rows, label).items()):
            xs = [{_N: row.solver.n, **row.solver.given}.get(varied, place) for row in group]
            yield Curve(name, sorted(map(point, group, xs), key=lambda one: one.x))

    words = option_in_words(varied)
    title += (f" against {words}" if varied else "") + (f", {_size(rows[0])}" if one_size else "")
    chart = Chart(title + _trials_each(rows), Axis(varied), y, list(curves()))
    xs = [one.x for one in chart.points]
    return replace(chart, x=Axis(words, log=bool(varied) and 0 < min(xs) <= max(xs) / _LOG_FROM))


def _runtime(rows: Sequence[SolverTrials], work: _Work) -> Chart:
    """Unsolved trials count in every share, so their curve stops short of the top."""
    longest = max(1, *(work.of(trial) for row in rows for trial in row.trials))
    curves = []
    for row in rows:
        solved = [trial for trial in row.trials if trial.outcome is Outcome.SOLVED]
        counts = Counter(max(work.of(trial), 1) for trial in solved)
        costs = sorted(counts)
        shares = [total / len(row.trials) for total in accumulate(counts[c] for c in costs)]
        start = min(costs, default=max(1, min(map(work.of, row.trials))))
        corners = [(start, 0), *zip(costs, shares, strict=True), (longest, max(shares, default=0))]
        label = solver_in_words(row.solver)
        if unsolved := len(row.trials) - len(solved):
            label += f" ({unsolved:,} of {len(row.trials):,} unsolved)"
        curves.append(Curve(label, [DataPoint(*corner) for corner in corners]))
    title = f"Run-time distribution, {_size(rows[0])}{_trials_each(rows)}"
    x, y = Axis(work.name, log=True), Axis("trials solved", share=True)
    return Chart(title, x, y, curves, stairs=True)


def _convergence(rows: Sequence[SolverTrials], work: _Work) -> Chart:
    work = _Work("steps", "steps") if work.name == "nodes" else work
    longest = max(1, *(work.of(trial) for row in rows for trial in row.trials))
    curves = []
    for row in rows:
        points = convergence(row.trials, work.counter, longest)
        missing = "" if points else " (most trials had no full board)"
        curves.append(Curve(solver_in_words(row.solver) + missing, points))
    title = f"Convergence, {_size(rows[0])}{_trials_each(rows)}"
    x, y = Axis(work.name, log=True), Axis("fewest attacks so far", from_zero=True)
    remark = "A curve is the median trial, and its band holds the middle half."
    return Chart(title, x, y, curves, remark, stairs=True)


def _trials_each(rows: Sequence[SolverTrials]) -> str:
    counts = {len(row.trials) for row in rows if row.solver.randomised}
    return f" ({plural(counts.pop(), 'trial')} each)" if len(counts) == 1 else ""
