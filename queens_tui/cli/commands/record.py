"""`record`: save a run as a trace, an animation or a web page."""

import gc
from contextlib import ExitStack
from functools import partial
from typing import BinaryIO

import click
from msgspec.structs import replace

from queens_tui.cli import options, run_options
from queens_tui.cli.output import Destination, note, progress_bar
from queens_tui.cli.reports.search import checked, report, step_counter
from queens_tui.cli.run_options import RunOptions
from queens_tui.engine.runs.job import Job, Result
from queens_tui.engine.runs.run import batches
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.export import page
from queens_tui.export.steps import Playback, mistake_of, played
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import plural
from queens_tui.learn.lessons import COURSE
from queens_tui.learn.lessons.page import write_lessons
from queens_tui.traces import writing as traces
from queens_tui.view.scene import OverlayKind

_MAX_STEPS = 2_000_000
_WHOLE_COURSE = "all"


@click.command(cls=run_options.Searching)
@run_options.run
@click.option(
    "--max-steps",
    type=click.IntRange(0),
    metavar="K",
    help=f"Stop at this step. Default: {_MAX_STEPS:,}, or for a page {page.MAX_STEPS:,}.",
)
@options.overlay
@options.destination(help="Write to this .html, .gif or .jsonl file.", required=True)
@options.force
def command(
    run: RunOptions, max_steps: int | None, overlay: OverlayKind | None, output: Destination
) -> int:
    """Save a run as a web page, a GIF, or a trace to replay.

    A page can hold a whole --lesson, or the whole course with --lesson all.
    """
    output.check("record", "html jsonl gif")
    kind = output.kind
    if run.lesson and kind == "html":
        _record_lessons(run, max_steps, overlay, output)
        return 0
    if run.lesson == _WHOLE_COURSE:
        raise QueensError(f"--lesson {_WHOLE_COURSE} is for a page: give -o a .html file")
    spec, lesson = run.showing()
    if overlay and kind == "jsonl":
        note("A trace holds no overlay. Give --overlay to the replay command.")
    if max_steps is None:
        max_steps = page.MAX_STEPS if kind == "html" else _MAX_STEPS
    if kind == "html":
        page.check_page(spec.n, max_steps, overlay or OverlayKind.NONE)
    overlay = overlay or OverlayKind((lesson.stop if lesson else spec.solver.narrator).overlay)
    with output.open() as stream:
        if kind == "jsonl":
            result = _record_trace(stream, spec, max_steps)
        else:
            result = _record_shown(stream, kind, spec, max_steps, overlay)
    return report(checked(result))


def _record_lessons(
    run: RunOptions, max_steps: int | None, overlay: OverlayKind | None, output: Destination
) -> None:
    page.check_page(1, max_steps or 0)
    names = COURSE if run.lesson == _WHOLE_COURSE else [run.lesson]
    lessons = [lesson for name in names if (lesson := replace(run, lesson=name).showing()[1])]
    with output.open() as stream, progress_bar("Writing") as progress:
        write_lessons(stream, lessons, overlay, max_steps, progress)
    for lesson in lessons:
        note(f"{lesson.title}: {plural(len(lesson.stops), 'stop')}.")


def _record_trace(stream: BinaryIO, spec: RunSpec, max_steps: int) -> Result:
    traces.write_header(stream, spec)
    with step_counter() as on_progress:
        write = partial(traces.write_events, stream, by=spec.solver.problem.convention.by)
        job = Job(spec, max_steps, on_progress=on_progress, on_events=write)
        result = job.finish()
    traces.write_ending(stream, job.ending)
    return result


def _record_shown(
    stream: BinaryIO, kind: str, spec: RunSpec, max_steps: int, overlay: OverlayKind
) -> Result:
    with step_counter() as on_progress:
        job = Job(spec, max_steps, on_progress=on_progress, watched=True)
        result = job.finish()
    with job.run as run, ExitStack() as stack:
        playback = Playback(run, batches(run, run.step), job.ending, overlay)
        if (mistake := mistake_of(run)) and run.step < mistake.step <= max_steps:
            # The job ended at the first solution, before the program went wrong.
            again = RunSpec(spec.solver, spec.seed)
            playback = stack.enter_context(played(again, mistake.step, max_steps, overlay))
        if kind == "html":
            gc.disable()  # A page keeps most of what it makes, so a collection only takes time.
            stack.callback(gc.enable)
            progress = stack.enter_context(progress_bar("Writing"))
            page.write_page(stream, playback, progress=progress)
        else:
            from queens_tui.export.animation import write_animation

            write_animation(stream, playback)
    return result
