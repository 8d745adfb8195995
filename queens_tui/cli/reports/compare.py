"""The tables, charts and definitions that `compare` prints."""

from collections.abc import Callable, Iterator, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from queens_tui.engine.trials.experiment import Experiment
from queens_tui.engine.trials.summary import SolverTrials, Summary
from queens_tui.export.charts.model import Chart
from queens_tui.export.charts.terminal import chart_lines
from queens_tui.helpers.text import compact, plural, printable

_CHART_WIDTH = 80
_Columns = dict[str, Callable[[Summary], float | None]]
_OF_TREES: _Columns = {
    "nodes": lambda summary: summary.mean_nodes,
    "backtracks": lambda summary: summary.mean_backtracks,
}
_OF_MOVES: _Columns = {
    "moves\nsolved": lambda summary: summary.mean_moves_solved or None,
    "moves\nstuck": lambda summary: summary.mean_moves_failed or None,
}
_OF_ALL: _Columns = {
    "restarts": lambda summary: summary.mean_restarts,
    "evaluations": lambda summary: summary.mean_evaluations,
    "ms a\ntrial": lambda summary: summary.trials and 1000 * summary.seconds / summary.trials,
}


def print_report(
    experiment: Experiment, rows: Sequence[SolverTrials], charts: Sequence[Chart]
) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    if not console.is_terminal:
        console.width = 120
    for grows_tree in dict.fromkeys(row.grows_tree for row in rows):
        kin = [row for row in rows if row.grows_tree == grows_tree]
        console.print(_table(kin, _OF_TREES if grows_tree else _OF_MOVES, console.width), "")
    for chart in charts:
        lines = chart_lines(chart, min(console.width, _CHART_WIDTH), console.options.ascii_only)
        console.print(*lines, "", sep="\n")
    console.print(*_definitions(experiment, rows), sep="\n")


def _mean(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:,.1f}" if value < 1000 else f"{value:,.0f}" if value < 1e7 else compact(value)


def _table(rows: Sequence[SolverTrials], own: _Columns, width: int) -> Table:
    """Without the columns in which no row has anything to show."""
    summaries = [row.summary for row in rows]
    columns = {
        "solved": ["-" if s.success_rate is None else f"{s.success_rate:.1%}" for s in summaries]
    }
    if any(row.solver.randomised for row in rows):
        columns["95%\ninterval"] = [_interval(summary) for summary in summaries]
    for heading, figure in (own | _OF_ALL).items():
        if any(figures := [figure(summary) for summary in summaries]):
            columns[heading] = [_mean(one) for one in figures]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.padding = (0, 1) if width >= 110 else (0, 0)
    table.add_column("N", justify="right", no_wrap=True)
    table.add_column("algorithm", overflow="fold")
    for heading in columns:
        table.add_column(heading, justify="right", no_wrap=True)
    for summary, *cells in zip(summaries, *columns.values(), strict=True):
        name = printable(summary.algorithm)
        folded = name if width >= 110 else name.replace(":", "\n ").replace(",", "\n ")
        table.add_row(f"{summary.n:,}", Text(folded), *cells)
    return table


def _interval(summary: Summary) -> str:
    low, high = summary.ci95
    return f"{low * 100:.1f}-{high:.1%}" if summary.trials > 1 else plural(summary.trials, "run")


def _definitions(experiment: Experiment, rows: Sequence[SolverTrials]) -> Iterator[Text]:
    yield Text("Definitions", "bold")
    last = experiment.seed + experiment.trials - 1
    terms = [
        f"{plural(experiment.trials, 'trial')} each, with seeds {experiment.seed} to {last} and a "
        f"limit of {plural(experiment.max_steps, 'step')}; a search without randomness runs "
        "once. The intervals are Wilson intervals, and the costs are means. "
        "An evaluation is one square or neighbour scored."
    ]
    if any(row.grows_tree for row in rows):
        terms.append("A node is a queen placed, and a backtrack is a queen taken back.")
    if not all(row.grows_tree for row in rows):
        terms.append("A start or restart does not count as a move.")
    yield Text(" ".join(terms), "dim")
    for name, definition in {one.name: one.definition for one in experiment.solvers}.items():
        yield Text.assemble(name, (f": {definition}.", "dim"))
