"""A run's series as CSV, for plotting."""

from collections.abc import Iterable
from typing import BinaryIO

from queens_tui.engine.board import Board
from queens_tui.engine.events import Event
from queens_tui.engine.runs.state import State
from queens_tui.engine.solvers.base import Solver
from queens_tui.engine.solvers.narrator import Levels


def write_series(stream: BinaryIO, solver: Solver, batches: Iterable[list[Event]]) -> None:
    """A row per step from 0: the board's attacks, and whatever else the sparklines show."""
    state = State(solver, watched=True)
    extra = [index for index, label in enumerate(solver.narrator.gauges) if label != "attacks"]
    attacks = [state.board.attacks]

    def gauge(board: Board, event: Event) -> Levels | None:
        attacks.append(board.attacks)
        return solver.narrator.levels(board, event)

    def write(readings: list[Levels]) -> None:
        steps = range(state.stats.steps - len(readings) + 1, state.stats.steps + 1)
        for step, count, levels in zip(steps, attacks, readings, strict=True):
            cells = [step, count, *(max(levels[index], 0) for index in extra)]
            stream.write(",".join(map(str, cells)).encode() + b"\n")
        attacks.clear()

    labels = [solver.narrator.gauges[index].replace(" ", "_") for index in extra]
    stream.write(",".join(["step", "attacks", *labels]).encode() + b"\n")
    write([state.levels])
    for readings in state.replay(batches, gauge):
        write(readings)
