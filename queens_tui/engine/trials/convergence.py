"""How the attacks of a trial fall as its work grows."""

from math import inf
from typing import NamedTuple

from queens_tui.engine.board import Board
from queens_tui.engine.events import Event
from queens_tui.engine.runs.state import State
from queens_tui.engine.solvers.base import Solver

_SPACING = 1.01
"""Improvements within 1% of the same work count as one, which bounds a large board's list."""


class Improvement(NamedTuple):
    steps: int
    evaluations: int
    attacks: int


class Improvements:
    """Notes each full board that has fewer attacks than any before it."""

    def __init__(self, solver: Solver) -> None:
        self.found: list[Improvement] = []
        self._state = State(solver, watched=False)
        self._steps = self._evaluations = 0
        self._fewest, self._kept_at = inf, -1
        self._look_at(self._state.board)

    def follow(self, events: list[Event]) -> None:
        self._state.apply(events, self._count)

    def _count(self, board: Board, event: Event) -> None:
        self._steps += 1
        self._evaluations += event.work
        self._look_at(board)

    def _look_at(self, board: Board) -> None:
        if board.placed < board.n or board.attacks >= self._fewest:
            return
        self._fewest = board.attacks
        if self._steps < self._kept_at * _SPACING:
            self.found.pop()
        else:
            self._kept_at = self._steps
        self.found.append(Improvement(self._steps, self._evaluations, board.attacks))
