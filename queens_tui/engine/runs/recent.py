"""The latest changes to the board, worked out from the history only when a graph shows them."""

from collections import deque
from typing import Any, NamedTuple

from queens_tui.engine.board import SMALL, Queens
from queens_tui.engine.events import (
    Event,
    Move,
    Reject,
    Solution,
    Swap,
    leaves_dead_end,
)
from queens_tui.engine.runs.history import History
from queens_tui.engine.runs.journal import Milestone
from queens_tui.engine.runs.state import State
from queens_tui.engine.solvers.narrator import ABSENT, Narrator

_KEPT, _FURTHEST = 240, 12_000
_FOLLOWED = 2000
"""After a longer stride than this, starting from a snapshot is quicker than catching up."""


class Point(NamedTuple):
    step: int
    level: float
    queens: Queens
    """They are left out on a large board."""
    is_move: bool
    mark: Milestone = Milestone.NONE


class Recent:
    def __init__(self, history: History, narrator: Narrator[Any]) -> None:
        self._history, self._narrator = history, narrator
        self._state: State | None = None
        self._points: deque[Point] = deque(maxlen=_KEPT)
        self._last_change: Event | None = None

    def up_to(self, step: int, count: int) -> list[Point]:
        """The board after each of the last `count` changes."""
        state, points, earliest = self._state, self._points, self._history.earliest
        if state and max(earliest, step - _FOLLOWED) <= state.stats.steps <= step:
            self._catch_up(state, step)
        else:
            # Most steps change nothing, so it looks further and further back.
            for span in (8 * count, 40 * count, _FURTHEST):
                self._catch_up(self._start_at(step - span), step)
                if len(points) > count + 1 or step - span <= earliest:
                    break
        return list(points)[-count:]

    def _start_at(self, step: int) -> State:
        state = self._state = self._history.restore(step)
        state.tree = state.visits = None
        for events in self._history.between(state.stats.steps, step):
            state.apply(events)
        self._points.clear()
        self._points.append(self._point(state))
        self._last_change = None
        return state

    def _catch_up(self, state: State, step: int) -> None:
        for events in self._history.between(state.stats.steps, step):
            done = 0
            for index, event in enumerate(events, 1):
                if type(event) is not Reject:
                    state.apply(events[done:index])
                    self._note(state, event)
                    done = index
            if done < len(events):
                state.apply(events[done:])

    def _note(self, state: State, event: Event) -> None:
        points = self._points
        if isinstance(event, Solution):
            points[-1] = points[-1]._replace(mark=Milestone.SOLUTION)
        else:
            if leaves_dead_end(self._last_change, event):
                points[-1] = points[-1]._replace(mark=Milestone.DEAD_END)
            points.append(self._point(state))
        self._last_change = event

    def _point(self, state: State) -> Point:
        board, event = state.board, state.event
        narrator = self._narrator.at(event)
        level = (
            (narrator.levels(board, None) or (0, 0))[narrator.graphed[0]]
            if narrator.scrolls
            else ABSENT
        )
        queens = tuple(board.queens) if board.n <= SMALL else ()
        mark = Milestone.CHANGE if event and event.part and event.note else Milestone.NONE
        return Point(state.stats.steps, level, queens, isinstance(event, Move | Swap), mark)
