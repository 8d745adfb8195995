"""A whole lesson as one web page."""

from collections import defaultdict
from typing import BinaryIO

from msgspec.structs import replace

from queens_tui.engine.runs.spec import shell_command
from queens_tui.errors import QueensError
from queens_tui.export import page
from queens_tui.export.page.recording import Recording, recording_of
from queens_tui.export.steps import played
from queens_tui.learn.lessons.model import Lesson, Stop
from queens_tui.view.scene import OverlayKind

STEPS_AFTER = 2000
"""How far a run goes on after its last stop."""
_PART = page.MAX_STEPS // 2
"""A stop that is far into its run holds the steps from a multiple of this."""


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
        sharing[run, overlay or stop.overlay, stop.step // _PART * _PART].append(at)
    runs: list[Recording] = []
    stops: dict[int, page.PageStop] = {}
    for (_, shown, first), members in sharing.items():
        reach = max(lesson.stops[at].step for at in members)
        most = max(reach, reach + STEPS_AFTER if max_steps is None else max_steps)
        try:
            page.check_page(lesson.stops[members[0]].n, 0, overlay or OverlayKind.NONE)
            spec = replace(lesson, at=members[0]).spec()
            with played(spec, reach, most, shown) as playback:
                # A stop beyond the end of its run is at the end.
                first = min(first, playback.run.step // _PART * _PART)
                runs.append(recording_of(playback, first))
        except QueensError as error:
            raise QueensError(f"stop {members[0] + 1}: {error}") from None
        for at in members:
            stops[at] = _page_stop(lesson.stops[at], len(runs) - 1, lesson.name or argument)
    page.write_stops(stream, lesson.title, runs, [stops[at] for at in sorted(stops)], lesson.at)


def _page_stop(stop: Stop, run: int, name: str) -> page.PageStop:
    names = stop.problem().names
    command = shell_command(["--lesson", name]) if stop.play or stop.practice else ""
    marks = list(map(names.seen, stop.marks))
    text = names.reword(stop.text)
    return page.PageStop(run, stop.step, text, command, marks, stop.panel, stop.speed)
