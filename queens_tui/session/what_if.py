"""The changes that have been made to a run, for undoing and redoing them."""

from typing import NamedTuple

from msgspec.structs import replace

from queens_tui.engine.changes import Change
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.steering.steering import changed, steps_by_hand
from queens_tui.helpers.errors import QueensError


class Position(NamedTuple):
    spec: RunSpec
    step: int


class WhatIf:
    """Each method gives the run that is to be shown next."""

    def __init__(self) -> None:
        self._before: list[RunSpec] = []
        self._undone: list[Position] = []

    def change(self, run: Run, change: Change) -> Position:
        spec, old = changed(run, change), run.spec
        # An option that is turned again at the same step is still one change.
        again = (
            old.changes
            and len(old.changes) == len(spec.changes)
            and old.changes[-1].step == run.step
        )
        if not again:
            self._before.append(old)
        self._undone.clear()
        return Position(spec, run.step + steps_by_hand(spec))

    def undo(self, run: Run) -> Position:
        spec = run.spec
        if not spec.changes:
            raise QueensError("this run has no change to undo")
        self._undone.append(Position(spec, run.step))
        without = replace(spec, solver=spec.solver.unchanged(len(spec.changes) - 1))
        return Position(self._before.pop() if self._before else without, spec.changes[-1].step)

    def redo(self, run: Run) -> Position:
        if not self._undone:
            raise QueensError("there is no change to redo")
        self._before.append(run.spec)
        return self._undone.pop()
