"""What is noted once as a run first gets there: its series, its marks and its solutions."""

from collections.abc import Sequence
from copy import copy, deepcopy
from enum import IntEnum
from itertools import islice

from msgspec import Struct

from queens_tui.engine.board import Board
from queens_tui.engine.events import Event, Load, Solution
from queens_tui.engine.runs.series import Readings, Series, extend_each
from queens_tui.engine.solvers.narrator import ABSENT, Levels
from queens_tui.engine.symmetry import canonical

_QUEENS_KEPT = 500_000


class Milestone(IntEnum):
    NONE = 0
    RESTART = 1
    SOLUTION = 2
    CHANGE = 3
    """The user changed the search."""
    DEAD_END = 4


class Found(Struct, frozen=True):
    """A solution. `family` numbers its class under symmetry, in the order they first appeared."""

    step: int
    queens: tuple[int, ...]
    family: int


class Journal:
    """Its series run along the steps or, for a race, along the work done."""

    def __init__(self, start: Levels, *, by_work: bool = False) -> None:
        self.steps = 0
        self.series = Series(), Series()
        self.marks = Series()
        self.solutions: list[Found] = []
        """The first solutions, up to a cap on memory."""
        self.has_every_solution = True
        self._families: dict[tuple[int, ...], int] = {}
        self.by_work = by_work
        self._levels = start
        self._hold(1)

    def note(self, events: Sequence[Event], readings: Readings, board: Board) -> None:
        """Take in a batch. Only its last event may be a load or a solution."""
        first, self.steps = self.steps + 1, self.steps + len(events)
        if self.by_work:
            for step, event in enumerate(events, first):
                self._hold(event.work - 1)
                self._levels = readings.get(step, self._levels)
                self._hold(min(event.work, 1))
        else:
            extend_each(self.series, readings, self.steps)
            self.marks.hold(Milestone.NONE, len(events))
        last = events[-1]
        if isinstance(last, Solution):
            self.marks.raise_last(Milestone.SOLUTION)
            self._keep(board)
        elif isinstance(last, Load) and last.after:
            self.marks.raise_last(Milestone.RESTART)

    def up_to(self, step: int) -> "Journal":
        """A copy, as it was at an earlier step."""
        kept = copy(self)
        kept.steps, (kept.series, kept.marks) = step, deepcopy((self.series, self.marks))
        for series in *kept.series, kept.marks:
            series.cut(step + 1)
        kept.solutions = [found for found in self.solutions if found.step <= step]
        count = 1 + max((found.family for found in kept.solutions), default=-1)
        kept._families = dict(islice(self._families.items(), count))
        kept.has_every_solution |= len(kept.solutions) < len(self.solutions)
        return kept

    def forget_levels(self) -> None:
        self.series = Series(), Series()
        for series in self.series:
            series.hold(ABSENT, self.steps + 1)

    def _hold(self, span: int) -> None:
        for series, level in zip(self.series, self._levels, strict=True):
            series.hold(level, span)
        self.marks.hold(Milestone.NONE, span)

    def _keep(self, board: Board) -> None:
        if (len(self.solutions) + 1) * max(board.n, 10) <= _QUEENS_KEPT and board.n <= 10_000:
            queens = tuple(board.queens)
            family = self._families.setdefault(canonical(queens), len(self._families))
            self.solutions.append(Found(self.steps, queens, family))
        else:
            self.has_every_solution = False
