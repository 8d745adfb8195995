"""A whole lesson as one web page."""

from collections import defaultdict
from typing import BinaryIO

from msgspec.structs import replace

from queens_tui.engine.runs.spec import shell_command
from queens_tui.errors import QueensError
from queens_tui.export import page
from queens_tui.export.page.recording import Recording, recording_of
from queens_tui.export.pictures import MAX_SQUARES
from queens_tui.export.steps import played
from queens_tui.learn.lessons.model import Lesson, Stop
from queens_tui.view.scene import OverlayKind

_STEPS_AFTER, _STEPS_AROUND_LARGE = 2000, 100


def write_lesson(
    stream: BinaryIO,
    lesson: Lesson,
    argument: str,
    overlay: OverlayKind | None = None,
    max_steps: int | None = None,
) -> None:
    """`argument` is the value of `--lesson`. Stops that show the same run share its steps."""
    sharing = defaultdict(list)
    for at, stop in enumerate(lesson.stops):
        run = stop.algorithm, stop.problem(), stop.seed, stop.all
        sharing[run, overlay or stop.overlay, _first_step(stop, stop.step)].append(at)
    runs: list[Recording] = []
    stops: dict[int, page.PageStop] = {}
    for (_, shown, first), members in sharing.items():
        reach = max(lesson.stops[at].step for at in members)
        stop = lesson.stops[members[0]]
        most = max(reach, reach + _STEPS_AFTER if max_steps is None else max_steps)
        if stop.n > MAX_SQUARES:
            most = min(most, reach + _STEPS_AROUND_LARGE)
        try:
            if overlay:
                page.check_page(stop.n, 0, overlay)
            spec = replace(lesson, at=members[0]).spec()
            with played(spec, reach, most, shown) as playback:
                # A stop beyond the end of its run is at the end.
                start = min(first, _first_step(stop, playback.run.step))
                runs.append(recording_of(playback, start))
        except QueensError as error:
            raise QueensError(f"stop {members[0] + 1}: {error}") from None
        for at in members:
            stops[at] = _page_stop(lesson.stops[at], len(runs) - 1, lesson.name or argument)
    page.write_stops(stream, lesson.title, runs, [stops[at] for at in sorted(stops)], lesson.at)


def _first_step(stop: Stop, step: int) -> int:
    """A stop that is far into its run, or on a large board, holds only the steps near it."""
    part = _STEPS_AROUND_LARGE if stop.n > MAX_SQUARES else page.MAX_STEPS // 2
    return step // part * part


def _page_stop(stop: Stop, run: int, name: str) -> page.PageStop:
    names = stop.problem().names
    command = shell_command(["--lesson", name]) if stop.has_exercise else ""
    marks = list(map(names.seen, stop.marks)) if stop.n <= MAX_SQUARES else []
    text = names.reword(stop.text)
    return page.PageStop(run, stop.step, text, command, marks, stop.panel, stop.speed)
