"""`figure`: a step of a run as a picture, for slides and exams."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click

from queens_tui.cli import options, run_options
from queens_tui.cli.output import Destination, note
from queens_tui.cli.reports.search import step_counter
from queens_tui.cli.run_options import RunOptions
from queens_tui.engine.events import Ending, Outcome
from queens_tui.engine.runs.job import Job
from queens_tui.engine.runs.run import Run, batches
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.export import run_figures
from queens_tui.export.run_figures import MAX_LISTED_STEPS, Subject
from queens_tui.export.steps import Playback
from queens_tui.helpers import ranges
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import plural
from queens_tui.view.scene import OverlayKind

_OF_QUEENS = Subject.BOARD, Subject.TREE, Subject.STEPS
_OF_ONE_STEP = Subject.BOARD, Subject.PICTURE, Subject.CODE, Subject.LANDSCAPE
_LOOK_BACK = 3


def parse_steps(text: str) -> list[int]:
    """`3..8`, `0..100..20`, or several of those or of single steps with `/` between."""
    return sorted(set(ranges.whole_numbers(text, "a step", MAX_LISTED_STEPS)))


@click.command(cls=run_options.Searching)
@run_options.run
@click.option(
    "--step",
    type=click.IntRange(0),
    metavar="K",
    help="The step to draw. Default: the last one, or that of the lesson's stop.",
)
@click.option(
    "--steps", type=parse_steps, metavar="A..B", help="The steps to draw with --show steps."
)
@click.option("--show", type=click.Choice(Subject, False), help="What to draw. Default: the board.")
@click.option("--changes", is_flag=True, help="Leave out the steps that refuse a square.")
@options.plain
@options.overlay
@click.option(
    "--max-steps",
    type=click.IntRange(0),
    default=2_000_000,
    show_default=True,
    metavar="K",
    help="Search no further than this.",
)
@options.output
@options.force
def command(
    run: RunOptions,
    step: int | None,
    steps: Sequence[int] | None,
    show: Subject | None,
    changes: bool,
    plain: bool,
    overlay: OverlayKind | None,
    max_steps: int,
    output: Destination,
) -> int:
    """Draw a run's board, its own picture, code, search tree, steps, graph or landscape.

    -o names a .svg, .png, .pdf or .tex file. The board and the steps can be text too: in a .txt
    file or, with no -o, on standard output.
    """
    show = show or (Subject.STEPS if steps or changes else Subject.BOARD)
    format = show.format_of(output.path)
    overlaid = overlay not in (None, OverlayKind.NONE)
    stop = steps[-1] if steps else step
    for clashes, problem in (
        (steps and step is not None, "give --step or --steps, not both"),
        ((steps or changes) and show is not Subject.STEPS, f"the {show} takes one --step"),
        (plain and overlaid, "--plain draws the queens only, so it takes no --overlay"),
        (plain and show not in _OF_QUEENS, f"--plain draws the queens only, not the {show}"),
        (overlaid and show not in (Subject.BOARD, Subject.STEPS), f"the {show} takes no --overlay"),
        (overlaid and format == "txt", "--overlay needs a picture, not text"),
        (stop and stop > max_steps, f"that step is beyond --max-steps, which is {max_steps:,}"),
    ):
        if clashes:
            raise QueensError(problem)
    output.check()
    spec, lesson = run.showing()
    overlay = overlay or OverlayKind((lesson.stop if lesson else spec.solver.narrator).overlay)
    exact = stop is not None
    if lesson and show in _OF_ONE_STEP and not exact:
        stop = lesson.stop.step
    run_figures.check_subject(show, spec.solver)
    if show is Subject.STEPS:
        count = len(steps) if steps else step or 0
        run_figures.check_steps("txt" if changes else format, spec.n, count)
        max_steps = min(max_steps, MAX_LISTED_STEPS)
    with (
        _played(spec, stop, max_steps, exact) as (played, ending),
        output.open() as stream,
    ):
        if show is Subject.BOARD and stop is None:
            _return_to_a_solution(played, ending)
        if show is Subject.PICTURE and stop is None:
            ending = _return_to_a_picture(played, ending)
        playback = Playback(played, batches(played, played.step), ending, overlay)
        if show is Subject.STEPS:
            chosen = steps or run_figures.steps_so_far(played)
            run_figures.check_steps("txt" if changes else format, spec.n, len(chosen))
            run_figures.write_steps(stream, format, playback, chosen, plain, changes)
        else:
            run_figures.write_figure(stream, format, show, playback, plain)
    return _report(playback)


@contextmanager
def _played(
    spec: RunSpec, step: int | None, most: int, exact: bool
) -> Iterator[tuple[Run, Ending | None]]:
    """The run at a step, which may lie past a solution as on the screen; or else at its end."""
    if step is not None:
        with Run(spec) as run:
            _seek(run, step, exact)
            yield run, run.ending
        return
    with step_counter() as on_progress:
        job = Job(spec, most, on_progress=on_progress, watched=True)
        job.finish()
    with job.run as run:
        yield run, job.ending


def _seek(run: Run, step: int, exact: bool) -> None:
    """Unless `exact`, a step beyond the end is the end, as a lesson's stop may be."""
    with step_counter() as on_progress:
        for _ in run.seeking(step):
            if on_progress:
                on_progress(run)
    run.seek(step)
    if exact and run.step < step and run.ending:
        ends = f"the run ends after {plural(run.step, 'step')}"
        raise QueensError(f"there is no step {step:,}: {ends}. {run.ending.message}")


def _return_to_a_solution(run: Run, ending: Ending | None) -> None:
    """A search that has found them all ends on an empty board, which is no figure."""
    if (
        ending
        and ending.outcome is Outcome.SOLVED
        and run.journal.solutions
        and not run.board.solved
    ):
        run.seek(run.journal.solutions[0].step)


def _return_to_a_picture(run: Run, ending: Ending | None) -> Ending | None:
    """The step of a solution may make no choice. Gives the ending, if that still holds."""
    last = run.step
    while run.step > max(0, last - _LOOK_BACK) and not run_figures.picture_of(run):
        run.seek(run.step - 1)
    return ending if run.step == last else None


def _report(playback: Playback) -> int:
    run, ending = playback.run, playback.ending
    if run.solver.account:
        note(run.solver.account)
    if ending and ending.outcome is Outcome.ERROR:
        raise QueensError(f"{ending.message} (after {plural(run.step, 'step')})")
    note(f"{playback.name}, at step {run.step:,}." + (f" {ending.message}" if ending else ""))
    return 0
