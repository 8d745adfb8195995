"""Figures of a run: its board, picture, code and tree, a strip of its steps and its graph."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import BinaryIO

from queens_tui.engine.events import Load
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.series import Series, extend_each
from queens_tui.engine.runs.state import State
from queens_tui.engine.solvers.base import Solver
from queens_tui.export.pictures import (
    BOARD_PIXELS,
    MAX_SHEET_N,
    MAX_SQUARES,
    write_drawing,
)
from queens_tui.export.pictures.board import draw_scene
from queens_tui.export.pictures.graph import GraphData, draw_graph
from queens_tui.export.pictures.legend import board_legend, with_legend
from queens_tui.export.pictures.panels import draw_diagram
from queens_tui.export.pictures.panels.code import draw_code, draw_stack
from queens_tui.export.pictures.panels.landscape import draw_landscape
from queens_tui.export.pictures.shapes import Drawing
from queens_tui.export.pictures.strip import draw_strip
from queens_tui.export.pictures.tree import draw_tree, fits
from queens_tui.export.steps import Playback
from queens_tui.export.writing import PICTURES, grid_text, write_board
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import listed, printable, without_backticks
from queens_tui.view.landscape import has_landscape, landscape_of
from queens_tui.view.panels import code_view
from queens_tui.view.request import TreeRoom
from queens_tui.view.scene import Scene
from queens_tui.view.tree import TreeView, tree_view

MAX_STRIP = 24
MAX_LISTED_STEPS = 20_000

_TREE_ROOMS = [TreeRoom(width, levels=16) for width in (144, 112, 80, 64, 48)]
"""Rooms are in the screen's cells, of which a node takes from one to seven."""
_EXACT_STEPS, _SPANS = 1000, 400


class Subject(StrEnum):
    BOARD = "board"
    PICTURE = "picture"
    CODE = "code"
    TREE = "tree"
    STEPS = "steps"
    GRAPH = "graph"
    LANDSCAPE = "landscape"

    @property
    def formats(self) -> tuple[str, ...]:
        return (*PICTURES, "txt") if self in (Subject.BOARD, Subject.STEPS) else PICTURES

    def format_of(self, path: Path | None) -> str:
        """By its extension. With no file, a figure is text."""
        format = path.suffix[1:].lower() if path else "txt"
        if format not in self.formats:
            extensions = listed(f".{one}" for one in self.formats)
            given = f"{path.name} is none of them" if path else "name one with -o"
            raise QueensError(f"a figure of the {self} is a {extensions} file: {given}")
        return format


def subjects_of(solver: Solver) -> list[Subject]:
    narrator = solver.narrator
    has = {
        Subject.PICTURE: narrator.diagram_name or narrator.has_stack,
        Subject.CODE: narrator.pseudocode,
        Subject.TREE: solver.grows_tree,
        Subject.LANDSCAPE: has_landscape(solver),
    }
    return [subject for subject in Subject if has.get(subject, True)]


def check_subject(subject: Subject, solver: Solver) -> None:
    if subject not in (subjects := subjects_of(solver)):
        lacking = "search tree" if subject is Subject.TREE else subject
        raise QueensError(f"{solver.name} has no {lacking}: draw its {listed(subjects)}")


def picture_of(run: Run, earlier: State | None = None) -> Drawing | None:
    """The algorithm's own picture at the run's step or an `earlier` one, if it has one there."""
    state = earlier or run.state
    narrator = run.narrator.at(state.event)
    if narrator.diagram_name:
        diagram = narrator.diagram(state.board, state.event, None)
        return draw_diagram(diagram, narrator.names) if diagram else None
    view = code_view(run, earlier)
    return draw_stack(view) if narrator.has_stack and (view.calls or view.variables) else None


def check_steps(format: str, n: int, count: int) -> None:
    what, most, largest = "a strip", MAX_STRIP, MAX_SHEET_N
    if format == "txt":
        what, most, largest = "a list of steps", MAX_LISTED_STEPS, MAX_SQUARES
    if n > largest:
        raise QueensError(f"{what} takes N up to {largest}, not {n:,}")
    if count > most:
        instead = "" if format == "txt" else ", or write them as .txt"
        raise QueensError(f"{what} holds up to {most:,} steps: choose fewer{instead}")


def write_figure(
    stream: BinaryIO, format: str, subject: Subject, playback: Playback, plain: bool = False
) -> None:
    """Of any subject but the steps, which `write_steps` chooses among."""
    run, title = playback.run, f"{playback.name}, at step {playback.run.step:,}"
    if format == "txt":
        write_board(stream, format, run.board.queens, run.solver.problem.convention)
    elif subject is Subject.BOARD:
        write_drawing(stream, format, _board(playback.scene(run.state), plain), BOARD_PIXELS)
    elif subject is Subject.CODE:
        write_drawing(stream, format, draw_code(title, code_view(run)))
    elif subject is Subject.TREE:
        write_drawing(stream, format, draw_tree(title, _tree(run), run.solver.problem.names, plain))
    elif subject is Subject.GRAPH:
        write_drawing(stream, format, _graph(playback))
    elif subject is Subject.LANDSCAPE:
        write_drawing(stream, format, draw_landscape(landscape_of(run, wait=True)))
    elif drawing := picture_of(run):
        write_drawing(stream, format, drawing)
    else:
        raise QueensError(
            f"{run.solver.name} has no picture at step {run.step:,}, which makes no choice: "
            "choose another step"
        )


def _board(scene: Scene, plain: bool) -> Drawing:
    drawing = draw_scene(scene, plain=plain)
    return with_legend(drawing, [] if plain else board_legend([scene]), drawing.width / 34)


def _tree(run: Run) -> TreeView:
    """As much of it as is legible."""
    for room in _TREE_ROOMS:
        if (view := tree_view(run, room, None)) is None:
            raise QueensError("this run has no tree: it does not always take back its latest queen")
        if fits(view):
            break
    assert view
    return view


def steps_so_far(run: Run) -> range:
    """Step 0 is left out if its board is empty."""
    problem = run.solver.problem
    return range(1 if run.step and not problem.board().placed else 0, run.step + 1)


def write_steps(
    stream: BinaryIO,
    format: str,
    playback: Playback,
    steps: Sequence[int],
    plain: bool = False,
    changes_only: bool = False,
) -> None:
    """`plain` leaves out the sentences too, which would give the answers away."""
    problem = playback.run.solver.problem
    strip: list[tuple[str, Scene, str]] = []
    pages: list[str] = []
    for moment in playback.moments(steps):
        if changes_only and moment.refuses:
            continue
        heading = f"Step {moment.step:,}"
        caption = "" if plain else without_backticks(moment.sentence)
        check_steps(format, problem.n, len(strip) + len(pages) + 1)
        if format == "txt":
            grid = grid_text(moment.state.board.queens, problem.convention)
            pages.append(f"{heading}{': ' if caption else ''}{printable(caption)}\n{grid}")
        else:
            strip.append((heading, moment.scene, caption))
    if not (strip or pages):
        raise QueensError("none of those steps changes the board")
    if pages:
        stream.write("\n".join(pages).encode())
    else:
        write_drawing(stream, format, draw_strip(playback.name, strip, plain))


def _graph(playback: Playback) -> Drawing:
    run, narrator = playback.run, playback.run.spec.solver.narrator
    # Played again, since the journal of a run that was wound back is coarser than need be.
    state, series, restarts = State(run.solver, watched=True), (Series(), Series()), []
    for one, level in zip(series, state.levels, strict=True):
        one.hold(level, 1)
    for readings in state.replay(playback.batches, narrator.levels):
        extend_each(series, readings, state.stats.steps)
        if isinstance(state.event, Load) and state.event.after:
            restarts.append(state.stats.steps)
    axis = run.step + 1
    spans = axis if axis <= _EXACT_STEPS else _SPANS
    speaking = [metric for metric in narrator.graphed if series[metric].peak > 0]
    curves = [
        GraphData(
            narrator.metric_label(metric),
            narrator.counts_attacks(metric),
            series[metric].resample(spans, axis),
        )
        for metric in speaking or narrator.graphed[:1]
    ]
    changes = [step for step in run.solver.changed_after if step < run.step]
    return draw_graph(playback.name, curves, run.step, restarts, changes)
