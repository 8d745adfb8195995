"""`compare`: seeded trials, and their statistics."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click
from msgspec import to_builtins
from msgspec.structs import astuple

from queens_tui.cli import options, run_options
from queens_tui.cli.output import note, print_json, progress_bar
from queens_tui.engine.batch.summary import summarise
from queens_tui.engine.batch.trials import (
    MAX_STEPS,
    TIME_LIMIT,
    Experiment,
    Trial,
    contestant,
    run_trials,
)
from queens_tui.engine.problem import DEFAULT_N, Problem
from queens_tui.engine.runs.spec import draw_seed
from queens_tui.engine.runs.state import Stats
from queens_tui.errors import QueensError
from queens_tui.files import atomic_write, check_writable
from queens_tui.formats.spreadsheet import write_rows
from queens_tui.text import plural

_DEFAULT_ALGORITHMS = ("hill-climbing", "annealing", "min-conflicts")


@click.command()
@click.argument("sizes", nargs=-1, type=options.parse_size, metavar="[N]...")
@run_options.algorithms
@run_options.entry
@run_options.board
@click.option(
    "--trials", type=click.IntRange(1, 10**6), default=1000, show_default=True, metavar="K"
)
@run_options.seed
@click.option(
    "--max-steps",
    type=click.IntRange(0),
    default=MAX_STEPS,
    show_default=True,
    metavar="K",
    help="The budget of a trial.",
)
@click.option(
    "--time-limit",
    type=click.FloatRange(0.1),
    default=TIME_LIMIT,
    show_default=True,
    metavar="SECONDS",
    help="For a trial of your own solver.",
)
@options.jobs
@options.output
@options.force
@options.as_json
def command(
    sizes: tuple[int, ...],
    algorithms: tuple[str, ...],
    entry: str | None,
    expression: str | None,
    trials: int,
    seed: int | None,
    max_steps: int,
    time_limit: float,
    jobs: int | None,
    output: Path | None,
    force: bool,
    as_json: bool,
) -> int:
    """Run many seeded trials, and compare success rates and costs. Give -a once for each."""
    named = run_options.with_program_options(algorithms or _DEFAULT_ALGORITHMS, entry, expression)
    solvers = [
        contestant(algorithm, Problem(n)) for n in sizes or [DEFAULT_N] for algorithm in named
    ]
    if output:
        if output.suffix.lower() != ".csv":
            raise QueensError(f"compare writes CSV, so -o needs a .csv file, not {output}")
        check_writable(output, replace=force)
    experiment = Experiment(solvers, trials, draw_seed(seed), max_steps, time_limit)
    done, interrupted = _gather(experiment, jobs)
    # The trials took long, so neither way of keeping them depends on the other.
    try:
        if output:
            _write_trials(output, force, experiment, done)
    finally:
        _print_results(experiment, done, as_json)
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


def _print_results(experiment: Experiment, done: Sequence[Sequence[Trial]], as_json: bool) -> None:
    if as_json:
        results = [summarise(*entry) for entry in zip(experiment.solvers, done, strict=True)]
        settings = {"seed": experiment.seed, "max_steps": experiment.max_steps}
        print_json({**settings, "results": to_builtins(results)})
    else:
        from queens_tui.cli.compare_report import print_report

        print_report(experiment, done)
    if late := sum(trial.timed_out for entry in done for trial in entry):
        note(f"{plural(late, 'trial')} reached the time limit of {experiment.time_limit:g} s.")


def _gather(experiment: Experiment, jobs: int | None) -> tuple[list[list[Trial]], bool]:
    done: list[list[Trial]] = [[] for _ in experiment.solvers]
    total, interrupted = experiment.size, False
    try:
        with progress_bar("trials") as progress, closing(run_trials(experiment, jobs)) as trials:
            progress(0, total)
            for count, trial in enumerate(trials, 1):
                done[trial.entry].append(trial)
                progress(count, total)
    except KeyboardInterrupt:
        interrupted = True
    return [sorted(entry, key=lambda trial: trial.seed) for entry in done], interrupted


def _write_trials(
    path: Path, force: bool, experiment: Experiment, done: Sequence[Sequence[Trial]]
) -> None:
    header = ["n", "algorithm", "seed", "outcome", "attacks", *Stats.__struct_fields__, "seconds"]
    rows = (
        [solver.n, solver.algorithm, one.seed, one.outcome.value, one.attacks, *counts, one.seconds]
        for solver, entry in zip(experiment.solvers, done, strict=True)
        for one in entry
        for counts in [astuple(one.stats)]
    )
    with atomic_write(path, replace=force) as stream:
        write_rows(stream, header, rows)
