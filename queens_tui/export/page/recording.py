"""A run as the data that a page plays."""

from msgspec.structs import replace

from queens_tui.engine.events import NOWHERE, Outcome
from queens_tui.engine.phrases import in_words
from queens_tui.engine.solvers.base import Origin
from queens_tui.export.page.marks import PageMark, marks_of
from queens_tui.export.page.pictures import NumberedKeys, PagePictures
from queens_tui.export.pictures.board import captions
from queens_tui.export.steps import Playback, ShownStep, mistake_of
from queens_tui.text import printable
from queens_tui.view.panels import code_view
from queens_tui.view.scene import OverlayKind, Scene

MAX_OVERLAID_N = 16

Recording = dict[str, object]


def recording_of(playback: Playback, first: int = 0) -> Recording:
    """Each step lists the marks that appear or vanish, so one list goes forwards and back."""
    run, narrator, ending = playback.run, playback.run.narrator, playback.ending
    if run.spec.n > MAX_OVERLAID_N:
        playback = replace(playback, overlay=OverlayKind.NONE)
    marks, texts, steps = NumberedKeys[PageMark](), NumberedKeys[str](), []
    pictures, shown = PagePictures(run), set[PageMark]()
    for moment in map(playback.with_solution, playback.moments(range(first, run.step + 1))):
        scene, state = moment.scene, moment.state
        now = set(marks_of(scene))
        steps.append(
            [
                [marks[mark] for mark in sorted(now ^ shown, key=str)],
                texts[printable(moment.sentence)],
                texts[_caption(scene)],
                state.board.attacks,
                [round(state.levels[metric], 6) for metric in narrator.graphed],
                *_lines(playback, moment),
            ]
        )
        pictures.add(state)
        shown = now
    lines = range(0 if scene.density else scene.n)
    wrong_step, verdict = _mistake(playback)
    return {
        "name": printable(run.solver.name),
        "n": run.spec.n,
        "side": len(scene.density.counts) if scene.density else scene.n,
        "seed": str(run.spec.seed) if run.solver.randomised else None,
        "first": first,
        "ending": ending and (verdict or in_words(ending.outcome)),
        "mistake": wrong_step if wrong_step in range(first, run.step + 1) else None,
        "verdict": verdict,
        "rows": [scene.names.row_label(row) for row in lines],
        "columns": [scene.names.col_label(col) for col in lines],
        "code": [printable(line.expandtabs(4)) for line in narrator.pseudocode],
        "isSource": run.solver.origin is Origin.FILE,
        "gauges": [narrator.metric_label(metric) for metric in narrator.graphed],
        "marks": list(marks),
        "texts": list(texts),
        "steps": steps,
        "panels": pictures.panels,
        "pictureName": narrator.diagram_name or "call stack",
        "pictures": pictures.packed(),
    }


def _caption(scene: Scene) -> str:
    if scene.density:
        return next(captions(scene))
    return scene.overlay.legend if scene.overlay else ""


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
