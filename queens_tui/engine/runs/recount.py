"""Counting a run's visits from its history, so that they cost nothing while they are not shown."""

from collections.abc import Iterator

from queens_tui.engine.runs.history import History
from queens_tui.engine.runs.state import State
from queens_tui.engine.runs.visits import Visits

_AT_ONCE = 4000
"""Steps: a few milliseconds' worth."""
_MOST_COPIES = 64


class Recount:
    def __init__(self, history: History) -> None:
        self._history = history
        self._state: State | None = None
        self._copies: list[State] = []
        """Spread over the run, so that a step back does not count from the start."""
        self._spacing = _AT_ONCE
        self._goal = self.first = 0
        """The count leaves out the steps up to `first`, if the history had dropped them."""

    @property
    def is_behind(self) -> bool:
        return self._state is not None and self._state.stats.steps < self._goal

    def towards(self, step: int) -> Visits | None:
        """The visits up to a step, or as near to it as can be counted at once."""
        history, self._goal = self._history, step
        known = [*self._copies, *([self._state] if self._state else [])]
        usable = [state for state in known if history.earliest <= state.stats.steps <= step]
        state = max(reversed(usable), key=lambda state: state.stats.steps, default=None)
        if state is None:
            state = history.restore(history.earliest)
            state.tree, state.visits = None, Visits(state.board.n)
            self._copies, self.first = [state.copy()], history.earliest
        elif state is not self._state:
            state = state.copy()
        self._state = state
        for events in history.between(state.stats.steps, min(step, state.stats.steps + _AT_ONCE)):
            state.apply(events)
        self._keep_copy(state)
        return state.visits

    def catching_up(self) -> Iterator[None]:
        while self.is_behind:
            self.towards(self._goal)
            yield

    def _keep_copy(self, state: State) -> None:
        if state.stats.steps >= self._copies[-1].stats.steps + self._spacing:
            self._copies.append(state.copy())
        if len(self._copies) > _MOST_COPIES:
            self._copies, self._spacing = self._copies[::2], 2 * self._spacing
