"""A run's series as CSV, for plotting."""

from collections.abc import Iterable
from itertools import chain
from typing import BinaryIO

from queens_tui.engine.events import Event
from queens_tui.engine.runs.state import State
from queens_tui.engine.solvers.base import Solver


def write_series(stream: BinaryIO, solver: Solver, batches: Iterable[list[Event]]) -> None:
    """A row per step from 0: the board's attacks, and whatever else the sparklines show."""
    narrator, state = solver.narrator, State(solver, watched=True)
    extra = [index for index, label in enumerate(narrator.gauges) if label != "attacks"]

    def write(*cells: object) -> None:
        stream.write(",".join(map(str, cells)).encode() + b"\n")

    def write_step() -> None:
        levels = (max(state.levels[index], 0) for index in extra)
        write(state.stats.steps, state.board.attacks, *levels)

    write("step", "attacks", *(narrator.gauges[index].replace(" ", "_") for index in extra))
    write_step()
    for event in chain.from_iterable(batches):
        state.apply([event], narrator.levels)
        write_step()
