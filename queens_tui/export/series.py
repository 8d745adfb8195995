"""A run's series as CSV, for plotting."""

from collections.abc import Iterable
from itertools import chain
from typing import BinaryIO

from queens_tui.engine.events import Event
from queens_tui.engine.runs.state import State
from queens_tui.engine.solvers.base import Solver


def write_series(stream: BinaryIO, solver: Solver, batches: Iterable[list[Event]]) -> None:
    """A row per step from 0: the board's attacks, and whatever else the graphs show."""
    narrator, state = solver.narrator, State(solver, watched=True)
    extra = [index for index, label in enumerate(narrator.metrics) if label != "attacks"]
    labels = [narrator.metrics[index].replace(" ", "_") for index in extra]
    stream.write(",".join(["step", "attacks", *labels]).encode() + b"\n")

    def row() -> bytes:
        cells = state.board.attacks, *(max(state.levels[index], 0) for index in extra)
        return ",".join(map(str, cells)).encode() + b"\n"

    stream.write(b"0," + row())
    for step, event in enumerate(chain.from_iterable(batches), 1):
        state.apply([event], narrator.levels)
        stream.write(b"%d,%s" % (step, row()))
