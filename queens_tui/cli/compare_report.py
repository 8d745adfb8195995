"""The table, charts and definitions that `compare` prints."""

from collections.abc import Iterator, Sequence
from math import log
from statistics import median

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from queens_tui.engine.batch.summary import Summary, summarise
from queens_tui.engine.batch.trials import Experiment, Trial
from queens_tui.text import compact, plural, printable

_BINS = 48
_ROWS = 3
_HEADINGS = (
    "solved",
    "95%\ninterval",
    "moves\nsolved",
    "moves\nstuck",
    "restarts",
    "evals",
    "ms a\ntrial",
)


def print_report(experiment: Experiment, done: Sequence[Sequence[Trial]]) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    if not console.is_terminal:
        console.width = 120
    blocks = " ...::::#" if console.options.ascii_only else " ▁▂▃▄▅▆▇█"
    summaries = [summarise(*entry) for entry in zip(experiment.solvers, done, strict=True)]
    names = list(dict.fromkeys(summary.algorithm for summary in summaries))
    sizes = list(dict.fromkeys(summary.n for summary in summaries))
    console.print(_table(summaries, console.width))
    for n in sizes:
        entries = [entry for entry in zip(summaries, done, strict=True) if entry[0].n == n]
        console.print(*_histograms(n, entries, blocks), sep="\n")
    if len(sizes) > 1:
        console.print(*_growth(summaries, names, blocks[-1]), sep="\n")
    console.print(*_definitions(experiment), sep="\n")


def _mean(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:,.1f}" if value < 1000 else f"{value:,.0f}" if value < 1e7 else compact(value)


def _table(summaries: Sequence[Summary], width: int) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("N", justify="right", no_wrap=True)
    table.add_column("algorithm", overflow="fold")
    for heading in _HEADINGS:
        table.add_column(heading, justify="right", no_wrap=True)
    for summary in summaries:
        name = printable(summary.algorithm)
        low, high = summary.ci95
        table.add_row(
            f"{summary.n:,}",
            Text(name if width >= 110 else name.replace(":", "\n ").replace(",", "\n ")),
            "-" if summary.success_rate is None else f"{summary.success_rate:.1%}",
            f"{low * 100:.1f}-{high:.1%}" if summary.trials > 1 else plural(summary.trials, "run"),
            _mean(summary.mean_moves_solved),
            _mean(summary.mean_moves_failed),
            _mean(summary.mean_restarts),
            _mean(summary.mean_evaluations),
            _mean(1000 * summary.seconds / summary.trials if summary.trials else None),
        )
    return table


def _heading(text: str) -> Text:
    return Text(f"\n{text}", "bold")


def _histograms(
    n: int, entries: Sequence[tuple[Summary, Sequence[Trial]]], blocks: str
) -> Iterator[RenderableType]:
    """All on one logarithmic axis, since costs differ by orders of magnitude."""
    costs = [[max(trial.stats.evaluations, 1) for trial in trials] for _, trials in entries]
    if not any(costs):
        return
    low, high = min(map(min, filter(None, costs))), max(map(max, filter(None, costs)))
    spread = log(high / low) or 1
    yield _heading(f"Histogram of evaluations per trial, N = {n:,} (log scale)")
    for (summary, _), values in zip(entries, costs, strict=True):
        if not values:
            continue
        counts = [0] * _BINS
        for value in values:
            counts[min(_BINS - 1, int(log(value / low) / spread * _BINS))] += 1
        eighths = [-(-count * 8 * _ROWS // max(counts)) for count in counts]
        yield Text.assemble(
            printable(summary.algorithm), (f"  median {median(values):,.0f}", "dim")
        )
        for row in reversed(range(_ROWS)):
            scale = f"{max(counts):,}" if row == _ROWS - 1 else ""
            bars = "".join(blocks[max(0, min(8, height - 8 * row))] for height in eighths)
            yield Text.assemble((f"{scale:>8} ", "dim"), (bars.rstrip(), "cyan"))
    ticks = [compact(round(low * (high / low) ** (third / 3))) for third in range(4)]
    yield Text(" " * 9 + "".join(tick.ljust(_BINS // 3) for tick in ticks).rstrip(), "dim")


def _growth(summaries: Sequence[Summary], names: Sequence[str], block: str) -> Iterator[Text]:
    yield _heading("Mean evaluations against N (log scale)")
    longest = log(2 + max(summary.mean_evaluations or 0 for summary in summaries))
    for name in names:
        yield Text(printable(name))
        for summary in summaries:
            if summary.algorithm == name and summary.mean_evaluations is not None:
                bar = block * round(_BINS * log(1 + summary.mean_evaluations) / longest)
                cost = _mean(summary.mean_evaluations)
                yield Text.assemble((f"{summary.n:>8,} ", "dim"), (bar, "cyan"), f" {cost}")


def _definitions(experiment: Experiment) -> Iterator[Text]:
    yield _heading("Definitions")
    last = experiment.seed + experiment.trials - 1
    yield Text(
        f"{plural(experiment.trials, 'trial')} each, with seeds {experiment.seed} to {last} and a "
        f"budget of {plural(experiment.max_steps, 'step')}; a search that draws nothing runs "
        "once. Intervals are Wilson's. An evaluation (eval) is one square or neighbour scored. "
        "A start or restart is no move.",
        "dim",
    )
    for name, definition in {one.name: one.definition for one in experiment.solvers}.items():
        yield Text.assemble(name, (f": {definition}.", "dim"))
