"""A run as the data that a page plays."""

from collections.abc import Callable

from msgspec.structs import replace

from queens_tui.engine.events import NOWHERE, Load, Outcome
from queens_tui.engine.phrases import in_words
from queens_tui.engine.solvers.base import Origin
from queens_tui.export.page.board import NumberedKeys, PageBoard
from queens_tui.export.page.pictures import PagePictures
from queens_tui.export.pictures.board import captions
from queens_tui.export.pictures.marks import Mark, marks_of
from queens_tui.export.steps import Playback, ShownStep, mistake_of
from queens_tui.text import printable
from queens_tui.view.panels import code_view
from queens_tui.view.scene import OverlayKind

MAX_OVERLAID_N = 16
_REPORTED_EVERY = 250

Recording = dict[str, object]
Progress = Callable[[float, float], None]
"""Takes how much is done, and out of how much."""


def recording_of(
    playback: Playback, board: PageBoard, first: int = 0, progress: Progress | None = None
) -> Recording:
    """Each step lists the marks that appear or vanish, so one list goes forwards and back."""
    run, narrator, ending = playback.run, playback.run.narrator, playback.ending
    if run.spec.n > MAX_OVERLAID_N:
        playback = replace(playback, overlay=OverlayKind.NONE)
    marks, texts, steps, restarts = NumberedKeys[Mark](), NumberedKeys[str](), [], []
    pictures, shown = PagePictures(run), set[int]()
    for moment in map(playback.with_solution, playback.moments(range(first, run.step + 1))):
        scene, state = moment.scene, moment.state
        now = set(map(marks.__getitem__, marks_of(scene)))
        if isinstance(state.event, Load) and state.event.after:
            restarts.append(moment.step - first)
        steps.append(
            [
                sorted(now ^ shown),
                texts[printable(moment.sentence)],
                texts[" ".join(captions(scene))],
                state.board.attacks,
                [round(state.levels[metric], 6) for metric in narrator.graphed],
                *_lines(playback, moment),
            ]
        )
        pictures.add(state)
        shown = now
        if progress and len(steps) % _REPORTED_EVERY == 0:
            progress(len(steps), run.step + 1 - first)
    wrong_step, verdict = _mistake(playback)
    return {
        "name": printable(run.solver.name),
        "n": run.spec.n,
        "seed": str(run.spec.seed) if run.solver.randomised else None,
        "first": first,
        "ending": ending and (verdict or in_words(ending.outcome)),
        "mistake": wrong_step if wrong_step in range(first, run.step + 1) else None,
        "verdict": verdict,
        "code": [printable(line.expandtabs(4)) for line in narrator.pseudocode],
        "isSource": run.solver.origin is Origin.FILE,
        "gauges": [narrator.metric_label(metric) for metric in narrator.graphed],
        "restarts": restarts,
        "marks": board.numbered(marks),
        "board": board.data(scene),
        "texts": list(texts),
        "steps": steps,
        "panels": pictures.panels,
        "pictureName": narrator.diagram_name or "call stack",
        "pictures": pictures.packed(),
    }


def _mistake(playback: Playback) -> tuple[int | None, str]:
    """The first wrong step, and what the run is called there and at its end."""
    mistake, ending = mistake_of(playback.run), playback.ending
    if mistake:
        return mistake.step, "error" if mistake.crash else "wrong"
    return (
        (playback.run.step, "error") if ending and ending.outcome is Outcome.ERROR else (None, "")
    )


def _lines(playback: Playback, moment: ShownStep) -> tuple[int, list[int]]:
    """The line of code at which a step happened, and all those that it ran."""
    run, board, event = playback.run, moment.state.board, moment.state.event
    if moment.step == run.step:
        code = code_view(run)
        return code.lit, list(code.run)
    return (event.line, list(run.narrator.lines_run(board, event))) if event else (NOWHERE, [])
