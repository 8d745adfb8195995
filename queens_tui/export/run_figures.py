"""Figures of a run: its board, its tree, a strip of its steps and its graph."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import BinaryIO

from queens_tui.engine.events import Load
from queens_tui.engine.runs.series import Series, extend_each
from queens_tui.engine.runs.state import State
from queens_tui.engine.solvers.base import Solver
from queens_tui.errors import QueensError
from queens_tui.export.pictures import (
    MAX_SHEET_N,
    MAX_SQUARES,
    queens_only,
    write_drawing,
    write_picture,
)
from queens_tui.export.pictures.graph import GraphData, draw_graph
from queens_tui.export.pictures.strip import draw_strip
from queens_tui.export.pictures.tree import draw_tree, fits
from queens_tui.export.steps import Playback
from queens_tui.export.writing import PICTURES, grid_text, write_board
from queens_tui.text import listed, printable, without_backticks
from queens_tui.view.request import TreeRoom
from queens_tui.view.scene import Scene
from queens_tui.view.tree import tree_view

MAX_STRIP = 24
MAX_LISTED_STEPS = 20_000

_TREE_ROOMS = [TreeRoom(width, levels=16) for width in (144, 112, 80, 64, 48)]
"""Rooms are in the screen's cells, of which a node takes from one to seven."""
_EXACT_STEPS, _SPANS = 1000, 400


class Subject(StrEnum):
    BOARD = "board"
    TREE = "tree"
    STEPS = "steps"
    GRAPH = "graph"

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


def check_tree(solver: Solver) -> None:
    if not solver.grows_tree:
        raise QueensError(f"{solver.name} has no search tree: draw its graph or its steps")


def check_steps(format: str, n: int, count: int) -> None:
    what, most, largest = "a strip", MAX_STRIP, MAX_SHEET_N
    if format == "txt":
        what, most, largest = "a list of steps", MAX_LISTED_STEPS, MAX_SQUARES
    if n > largest:
        raise QueensError(f"{what} takes N up to {largest}, not {n:,}")
    if count > most:
        instead = "" if format == "txt" else ", or write them as .txt"
        raise QueensError(f"{what} holds up to {most:,} steps: choose fewer{instead}")


def write_step(stream: BinaryIO, format: str, playback: Playback, plain: bool = False) -> None:
    run = playback.run
    if format == "txt":
        write_board(stream, format, run.board.queens, run.solver.problem.convention)
    else:
        write_picture(stream, format, playback.scene(run.state), plain)


def write_tree(stream: BinaryIO, format: str, playback: Playback, plain: bool = False) -> None:
    run = playback.run
    check_tree(run.solver)
    for room in _TREE_ROOMS:
        if (view := tree_view(run, room, None)) is None:
            raise QueensError("this run has no tree: it does not always take back its latest queen")
        if fits(view):
            break
    assert view
    title = f"{playback.name}, at step {run.step:,}"
    write_drawing(stream, format, draw_tree(title, view, run.solver.problem.names, plain))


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
        heading, caption = (
            f"Step {moment.step:,}",
            "" if plain else without_backticks(moment.sentence),
        )
        check_steps(format, problem.n, len(strip) + len(pages) + 1)
        if format == "txt":
            grid = grid_text(moment.state.board.queens, problem.convention)
            pages.append(f"{heading}{': ' if caption else ''}{printable(caption)}\n{grid}")
        else:
            strip.append((heading, queens_only(moment.scene) if plain else moment.scene, caption))
    if not (strip or pages):
        raise QueensError("none of those steps changes the board")
    if pages:
        stream.write("\n".join(pages).encode())
    else:
        write_drawing(stream, format, draw_strip(playback.name, strip))


def write_graph(stream: BinaryIO, format: str, playback: Playback) -> None:
    run, narrator = playback.run, playback.run.narrator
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
    write_drawing(stream, format, draw_graph(playback.name, curves, run.step, restarts))
