"""A run as one web page. It gets what changes at each step, and knows nothing of events."""

import json
from collections.abc import Hashable, Iterator
from html import escape
from pathlib import Path
from string import Template
from typing import BinaryIO

from msgspec.structs import replace

from queens_tui.engine.events import NOWHERE
from queens_tui.engine.phrases import in_words
from queens_tui.errors import QueensError
from queens_tui.export.page.marks import PageMark, marks_of
from queens_tui.export.pictures import MAX_SQUARES
from queens_tui.export.pictures.figures import QUEEN
from queens_tui.export.pictures.shapes import Disc, Polygon, short
from queens_tui.export.steps import Playback, ShownStep
from queens_tui.text import printable
from queens_tui.view.panels import CodeView, panel_view
from queens_tui.view.request import Panel, ViewRequest
from queens_tui.view.scene import OverlayKind

MAX_STEPS = 20_000
MAX_OVERLAID_N = 16


def check_page(n: int, steps: int, overlay: OverlayKind = OverlayKind.NONE) -> None:
    if n > MAX_SQUARES:
        raise QueensError(f"a page takes N up to {MAX_SQUARES}, not {n:,}: record a .gif")
    if steps > MAX_STEPS:
        raise QueensError(f"a page holds up to {MAX_STEPS:,} steps, not {steps:,}")
    if overlay is not OverlayKind.NONE and n > MAX_OVERLAID_N:
        raise QueensError(f"a page takes an overlay for N up to {MAX_OVERLAID_N}, not {n:,}")


def write_page(
    stream: BinaryIO, playback: Playback, *, first: int = 0, opening: int = 0, preface: str = ""
) -> None:
    """It holds the steps from `first` on, and opens at `opening`, under the HTML of `preface`."""
    check_page(playback.run.spec.n, playback.run.step - first)
    if playback.run.spec.n > MAX_OVERLAID_N:
        playback = replace(playback, overlay=OverlayKind.NONE)
    # With no `<` in it, nothing that a user wrote can end the element that holds it.
    held = {**_recording(playback, first), "first": first, "opening": max(first, opening)}
    recording = json.dumps(held, separators=(",", ":")).replace("<", "\\u003c")
    page = Template(_part("page.html")).substitute(
        title=escape(printable(playback.name)),
        preface=preface,
        style=_part("page.css"),
        script=_part("page.js"),
        queen=queen_svg(),
        limit=f"{MAX_STEPS:,}",
        recording=recording,
    )
    stream.write(page.encode())


def _part(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def queen_svg() -> str:
    return "".join(_queen())


def _queen() -> Iterator[str]:
    for shape in QUEEN.shapes:
        match shape:
            case Polygon(points):
                yield f'<polygon points="{" ".join(short(v) for p in points for v in p)}"/>'
            case Disc((x, y), radius):
                yield f'<circle cx="{short(x)}" cy="{short(y)}" r="{short(radius)}"/>'


class _Table(dict[Hashable, int]):
    """Numbers its keys as they come, so that the page holds each only once."""

    def __missing__(self, key: Hashable) -> int:
        return self.setdefault(key, len(self))


def _recording(playback: Playback, first: int) -> dict[str, object]:
    run, narrator = playback.run, playback.run.narrator
    marks, texts, steps = _Table(), _Table(), []
    shown: set[PageMark] = set()
    for moment in playback.moments(range(first, run.step + 1)):
        scene, state = moment.scene, moment.state
        now = set(marks_of(scene))
        steps.append(
            [
                [marks[mark] for mark in sorted(now ^ shown, key=str)],
                texts[printable(moment.sentence)],
                texts[scene.overlay.legend if scene.overlay else ""],
                state.board.attacks,
                [round(state.levels[metric], 6) for metric in narrator.graphed],
                *_lines(playback, moment),
            ]
        )
        shown = now
    return {
        "name": printable(run.solver.name),
        "n": run.spec.n,
        "seed": str(run.spec.seed) if run.solver.randomised else None,
        "outcome": playback.ending and playback.ending.outcome,
        "ending": playback.ending and in_words(playback.ending.outcome),
        "speed": narrator.speed,
        "rows": [scene.names.row_label(row) for row in range(scene.n)],
        "columns": [scene.names.col_label(col) for col in range(scene.n)],
        "code": [printable(line.expandtabs(4)) for line in narrator.pseudocode],
        "gauges": [narrator.metric_label(metric) for metric in narrator.graphed],
        "marks": list(marks),
        "texts": list(texts),
        "steps": steps,
    }


def _lines(playback: Playback, moment: ShownStep) -> tuple[int, list[int]]:
    """The line of code at which a step happened, and all those that it ran."""
    run, board, event = playback.run, moment.state.board, moment.state.event
    if moment.step == run.step:
        code = panel_view(Panel.CODE, run, ViewRequest())
        assert isinstance(code, CodeView)
        return code.lit, list(code.run)
    return (event.line, list(run.narrator.lines_run(board, event))) if event else (NOWHERE, [])
