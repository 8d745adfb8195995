"""A run as the data that a page plays."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from queens_tui.engine.events import (
    NOWHERE,
    Event,
    Load,
    Outcome,
    Reject,
    Solution,
    leaves_dead_end,
)
from queens_tui.engine.phrases import in_words
from queens_tui.engine.runs.state import State
from queens_tui.engine.solvers.base import Origin
from queens_tui.engine.solvers.narrator import Narrator
from queens_tui.export.page.board import NumberedKeys, PageBoard
from queens_tui.export.page.pictures import PagePictures
from queens_tui.export.pictures.board import captions
from queens_tui.export.pictures.marks import Mark, marks_of
from queens_tui.export.pictures.shapes import Drawing
from queens_tui.export.steps import Playback, ShownStep, mistake_of
from queens_tui.helpers.text import printable
from queens_tui.view.panels import code_view
from queens_tui.view.scene import OverlayKind

MAX_OVERLAID_N = 16
_REPORTED_EVERY = 250
_SHADING = "shadow", "ground"

Recording = dict[str, object]
Progress = Callable[[float, float], None]
"""Takes how much is done, and out of how much."""


def recording_of(
    playback: Playback,
    board: PageBoard,
    first: int = 0,
    progress: Progress | None = None,
    landscapes: Mapping[int, Drawing] | None = None,
) -> Recording:
    """Each step lists the marks that appear or vanish, so one list goes forwards and back."""
    run, narrator, ending = playback.run, playback.run.spec.solver.narrator, playback.ending
    marks, texts, steps = NumberedKeys[Mark](), NumberedKeys[str](), []
    pictures, shown, milestones = PagePictures(run, landscapes or {}), set[int](), _Milestones()
    parts = NumberedKeys[Narrator[Any]]()  # A changed run has one for each of its searches.
    for moment, now, caption in _shown(playback, first, marks):
        state = moment.state
        milestones.add(state, moment.step - first)
        part = parts[narrator.at(state.event)]
        steps.append(
            [
                sorted(now ^ shown),
                texts[printable(moment.sentence)],
                texts[caption],
                state.board.attacks,
                [round(state.levels[metric], 6) for metric in narrator.graphed],
                *_lines(playback, moment),
                part,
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
        "codes": [[printable(line.expandtabs(4)) for line in own.pseudocode] for own in parts],
        "isSource": run.solver.origin is Origin.FILE,
        "gauges": [narrator.metric_label(metric) for metric in narrator.graphed],
        "scrolls": narrator.scrolls,
        "peak": run.spec.n if narrator.graphed[0] else run.spec.n**2,
        "changes": milestones.changes,
        "restarts": milestones.restarts,
        "deadEnds": milestones.dead_ends,
        "marks": board.numbered(marks),
        "board": board.data(moment.scene),
        "texts": list(texts),
        "steps": steps,
        "panels": pictures.panels,
        "pictureName": " or ".join(
            dict.fromkeys(own.diagram_name or "call stack" for own in parts)
        ),
        "pictures": pictures.packed(),
    }


def _shown(
    playback: Playback, first: int, marks: NumberedKeys[Mark]
) -> Iterator[tuple[ShownStep, set[int], str]]:
    """Each step, with the numbers of its marks, and its caption."""
    run, bare = playback.run, replace(playback, overlay=OverlayKind.NONE)
    if run.spec.n > MAX_OVERLAID_N:
        playback = bare
    is_shaded, shading, caption = playback.overlay is OverlayKind.ATTACKED, set[int](), ""
    ends = first, run.step
    for state in playback.states(range(first, run.step + 1)):
        # Most steps of a tree search are refusals, which leave the same squares attacked.
        if is_shaded and isinstance(state.event, Reject) and state.stats.steps not in ends:
            moment = bare.moment(state)
            others = marks_of(moment.scene)
        else:
            moment = playback.with_solution(playback.moment(state))
            every, caption = marks_of(moment.scene), " ".join(captions(moment.scene))
            shading, others = set(), []
            for mark in every:
                if mark.symbol.kind in _SHADING:
                    shading.add(marks[mark])
                else:
                    others.append(mark)
        yield moment, shading.union(map(marks.__getitem__, others)), caption


class _Milestones:
    """The steps that a graph marks, counted from the page's first."""

    def __init__(self) -> None:
        self.changes: list[int] = [0]
        self.restarts: list[int] = []
        self.dead_ends: list[int] = []
        """The change after which the search could go no further."""
        self._last_change: Event | None = None

    def add(self, state: State, step: int) -> None:
        event = state.event
        if not (step and event) or state.last_change != state.stats.steps:
            return
        if isinstance(event, Load) and event.after:
            self.restarts.append(step)
        if leaves_dead_end(self._last_change, event):
            self.dead_ends.append(self.changes[-1])
        if not isinstance(event, Solution):
            self.changes.append(step)
        self._last_change = event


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
