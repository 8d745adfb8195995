"""A lesson, or several in a row, as one web page."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from msgspec.structs import replace

from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.export import page
from queens_tui.export.page.board import PageBoard
from queens_tui.export.page.recording import Progress, Recording, recording_of
from queens_tui.export.pictures import MAX_SQUARES
from queens_tui.export.pictures.marks import Mark
from queens_tui.export.pictures.panels.landscape import draw_landscape
from queens_tui.export.pictures.shapes import Drawing
from queens_tui.export.pictures.symbols import Symbol
from queens_tui.export.steps import played
from queens_tui.helpers.errors import QueensError
from queens_tui.learn.lessons.exercises import exercise_of
from queens_tui.learn.lessons.model import Lesson, Stop
from queens_tui.view.landscape import has_landscape, landscape_of
from queens_tui.view.request import Panel
from queens_tui.view.scene import OverlayKind

_STEPS_AFTER, _STEPS_AROUND_LARGE = 2000, 100
_COURSE_TITLE = "The N-Queens course"
_PANELS = {
    Panel.CODE: "code",
    Panel.STACK: "picture",
    Panel.VARIABLES: "picture",
    Panel.PICTURE: "picture",
    Panel.TREE: "tree",
    Panel.LANDSCAPE: "landscape",
}


def write_lessons(
    stream: BinaryIO,
    lessons: Sequence[Lesson],
    overlay: OverlayKind | None,
    max_steps: int | None,
    progress: Progress,
) -> None:
    """It opens at the present stop of the first."""
    runs: list[Recording] = []
    stops: list[page.PageStop] = []
    for done, lesson in enumerate(lessons):
        progress(done, len(lessons))
        stops += _stops(lesson, runs, overlay, max_steps)
    title = lessons[0].title if len(lessons) == 1 else _COURSE_TITLE
    page.write_stops(stream, title, runs, stops, lessons[0].at)


def _stops(
    lesson: Lesson, runs: list[Recording], overlay: OverlayKind | None, max_steps: int | None
) -> list[page.PageStop]:
    """It adds their runs to `runs`. Stops that show the same run share its steps."""
    sharing = defaultdict(list)
    for at, stop in enumerate(lesson.stops):
        run = stop.algorithm, stop.problem(), stop.seed, stop.all, stop.at
        sharing[run, overlay or stop.overlay, _first_step(stop, stop.step)].append(at)
    stops: dict[int, page.PageStop] = {}
    for (_, shown, first), members in sharing.items():
        reach = max(lesson.stops[at].step for at in members)
        stop, board = lesson.stops[members[0]], PageBoard()
        most = max(reach, reach + _STEPS_AFTER if max_steps is None else max_steps)
        if stop.n > MAX_SQUARES:
            most = min(most, reach + _STEPS_AROUND_LARGE)
        try:
            if overlay:
                page.check_page(stop.n, 0, overlay)
            spec = replace(lesson, at=members[0]).spec()
            stops |= {at: _page_stop(replace(lesson, at=at), len(runs), board) for at in members}
            landscapes = dict(_landscapes(spec, [lesson.stops[at] for at in members]))
            with played(spec, reach, most, shown) as playback:
                # A stop beyond the end of its run is at the end.
                start = min(first, _first_step(stop, playback.run.step))
                runs.append(recording_of(playback, board, start, landscapes=landscapes))
        except QueensError as error:
            raise QueensError(f"stop {members[0] + 1}: {error}") from None
    return [stops[at] for at in sorted(stops)]


def _landscapes(spec: RunSpec, stops: Sequence[Stop]) -> Iterator[tuple[int, Drawing]]:
    for stop in stops:
        if stop.panel is Panel.LANDSCAPE and has_landscape(spec.solver):
            with Run(spec) as run:
                run.seek(stop.step)
                if (landscape := landscape_of(run, wait=True)).spots:
                    yield run.step, draw_landscape(landscape)


def _first_step(stop: Stop, step: int) -> int:
    """A stop that is far into its run, or on a large board, holds only the steps near it."""
    part = _STEPS_AROUND_LARGE if stop.n > MAX_SQUARES else page.MAX_STEPS // 2
    return step // part * part


def _page_stop(lesson: Lesson, run: int, board: PageBoard) -> page.PageStop:
    stop, names = lesson.stop, lesson.stop.problem().names
    squares = map(names.seen, stop.marks if stop.n <= MAX_SQUARES else ())
    text, exercise = names.reword(stop.page_text), None
    if stop.has_exercise:
        try:
            exercise = exercise_of(stop, lesson.spec())
        except QueensError as error:
            text += f" (The exercise is left out: {error}.)"
    return page.PageStop(
        run,
        stop.step,
        lesson=lesson.title,
        number=lesson.at + 1,
        count=len(lesson.stops),
        text=text,
        marks=board.numbered(Mark(Symbol("marked"), *square) for square in squares),
        panel=_PANELS.get(stop.panel or Panel.NONE, "graphs" if stop.graph else None),
        speed=stop.speed,
        exercise=exercise,
    )
