"""`compare`: seeded trials, and their statistics."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

import click
from msgspec import to_builtins

from queens_tui.cli import options, run_options
from queens_tui.cli.output import Destination, note, print_json, progress_bar
from queens_tui.cli.sweeps import MAX_ROWS, swept_solvers
from queens_tui.compute.jobs import job_for
from queens_tui.engine.phrases import USUAL, By
from queens_tui.engine.runs.spec import draw_seed
from queens_tui.engine.runs.state import Stats
from queens_tui.engine.trials.experiment import (
    MAX_STEPS,
    TIME_LIMIT,
    Experiment,
    Trial,
    run_trials,
)
from queens_tui.engine.trials.summary import SolverTrials, summarise
from queens_tui.export.charts.experiment import ChartKind, charts_of
from queens_tui.export.charts.model import Chart
from queens_tui.helpers import ranges
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import plural

_DEFAULT_ALGORITHMS = ("hill-climbing", "annealing", "min-conflicts")


def _parse_sizes(text: str) -> list[int]:
    return ranges.whole_numbers(text, "N", MAX_ROWS)


@click.command(cls=run_options.Searching)
@click.argument("sizes", nargs=-1, type=_parse_sizes, metavar="[N|A..B]...")
@run_options.algorithms
@run_options.entry
@run_options.board
@click.option(
    "--trials",
    type=click.IntRange(1, 10**6),
    default=1000,
    show_default=True,
    metavar="K",
    help="How many trials for each algorithm and N.",
)
@run_options.seed
@run_options.start
@options.base
@options.by
@click.option(
    "--max-steps",
    type=click.IntRange(0),
    default=MAX_STEPS,
    show_default=True,
    metavar="K",
    help="The step limit of one trial.",
)
@click.option(
    "--time-limit",
    type=click.FloatRange(0.1),
    default=TIME_LIMIT,
    show_default=True,
    metavar="SECONDS",
    help="The time limit of one trial of your own program.",
)
@click.option("--plot", type=options.FILE, metavar="FILE", help="Draw the chart: svg, png or pdf.")
@click.option(
    "--chart",
    "kind",
    type=click.Choice(ChartKind, False),
    help="Which chart to draw. Default: the one that suits what you varied.",
)
@options.jobs
@options.output
@options.force
@options.as_json
def command(
    sizes: tuple[list[int], ...],
    algorithms: tuple[str, ...],
    entry: str | None,
    expression: str | None,
    trials: int,
    seed: int | None,
    start: str | None,
    base: int | None,
    by: By | None,
    max_steps: int,
    time_limit: float,
    plot: Path | None,
    kind: ChartKind | None,
    jobs: int | None,
    output: Destination,
    as_json: bool,
) -> int:
    """Run many seeded trials, and compare success rates and costs. Give -a once for each.

    N and any option take a range or a list: 4..12, sideways=0..100..20, cooling=0.9/0.99.
    """
    named = run_options.with_program_options(algorithms or _DEFAULT_ALGORITHMS, entry, expression)
    options.refuse_idle_base(base, "--from", start)
    given, asked = options.BoardOptions(base, None, by, None), [n for some in sizes for n in some]
    if start and len(asked) > 1:
        raise QueensError("--from sets N, so it takes no range of sizes")
    problem = given.given_problem(next(iter(asked), None), start, None, USUAL)
    solvers = swept_solvers(asked or [problem.n], named, problem.start)
    output.check("compare", "csv")
    plot_file = Destination(plot, output.force)
    plot_file.check("--plot", "svg png pdf")
    converging = kind is ChartKind.CONVERGENCE
    experiment = Experiment(
        solvers, trials, draw_seed(seed), max_steps, time_limit, converging, job_for
    )
    done, interrupted = _gather(experiment, jobs)
    rows = [SolverTrials(*entry, summarise(*entry)) for entry in zip(solvers, done, strict=True)]
    charts = charts_of(rows, kind) if plot or not as_json else []
    # The trials took long, so no way of keeping them depends on another.
    with ExitStack() as afterwards:
        afterwards.callback(_print_results, experiment, rows, charts, as_json)
        if plot and charts:
            afterwards.callback(_write_plot, plot_file, charts)
        if output.path:
            _write_trials(output, experiment, done)
    if converging and not charts and (plot or not as_json):
        note("There is no chart of convergence, because most trials never had a full board.")
    if interrupted:
        note(f"Interrupted after {sum(map(len, done)):,} of {plural(experiment.size, 'trial')}.")
    broken = _note_errors(experiment, done)
    return 130 if interrupted else 2 if broken else 0


def _note_errors(experiment: Experiment, done: Sequence[Sequence[Trial]]) -> bool:
    """The first of each user's file that had any."""
    firsts = [next((one for one in entry if one.problem), None) for entry in done]
    for solver, trial in zip(experiment.solvers, firsts, strict=True):
        if trial:
            note(f"{trial.problem} (N = {solver.n}, --seed {trial.seed})")
    return any(firsts)


def _print_results(
    experiment: Experiment, rows: Sequence[SolverTrials], charts: Sequence[Chart], as_json: bool
) -> None:
    if as_json:
        settings = {"seed": experiment.seed, "max_steps": experiment.max_steps}
        print_json({**settings, "results": to_builtins([row.summary for row in rows])})
    else:
        from queens_tui.cli.reports.compare import print_report

        print_report(experiment, rows, charts)
    if late := sum(trial.timed_out for row in rows for trial in row.trials):
        note(f"{plural(late, 'trial')} reached the time limit of {experiment.time_limit:g} s.")


def _gather(experiment: Experiment, jobs: int | None) -> tuple[list[list[Trial]], bool]:
    done: list[list[Trial]] = [[] for _ in experiment.solvers]
    total, interrupted = experiment.size, False
    try:
        with progress_bar("trials") as progress, closing(run_trials(experiment, jobs)) as trials:
            progress(0, total)
            for count, trial in enumerate(trials, 1):
                done[trial.solver_index].append(trial)
                progress(count, total)
    except KeyboardInterrupt:
        interrupted = True
    return [sorted(entry, key=lambda trial: trial.seed) for entry in done], interrupted


def _write_plot(output: Destination, charts: Sequence[Chart]) -> None:
    from queens_tui.export.charts.plot import write_plot

    with output.open() as stream:
        write_plot(stream, charts, output.kind)


def _write_trials(
    output: Destination, experiment: Experiment, done: Sequence[Sequence[Trial]]
) -> None:
    header = ["n", "algorithm", "seed", "outcome", "attacks", *Stats.__struct_fields__, "seconds"]
    rows = (
        [solver.n, solver.algorithm, one.seed, one.outcome.value, one.attacks, *counts, one.seconds]
        for solver, entry in zip(experiment.solvers, done, strict=True)
        for one in entry
        for counts in [map(one.count, Stats.__struct_fields__)]
    )
    output.write_csv(header, rows)
