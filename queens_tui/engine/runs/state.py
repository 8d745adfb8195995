"""All that is true at one step of a run: the events so far, folded together."""

import pickle
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import inf
from typing import assert_never

from msgspec import Struct

from queens_tui.engine.board import Board, swap
from queens_tui.engine.events import (
    Event,
    Load,
    Move,
    Outcome,
    Place,
    Reject,
    Remove,
    Solution,
    Swap,
)
from queens_tui.engine.runs.series import Readings
from queens_tui.engine.runs.tree import Tree
from queens_tui.engine.runs.visits import Visits
from queens_tui.engine.solvers.base import Solver
from queens_tui.engine.solvers.narrator import ABSENT, Levels

Metric = Callable[[Board, Event], Levels | None]

_ATTEMPTS_KEPT = 40


class Stats(Struct, frozen=True):
    steps: int = 0
    placements: int = 0
    removals: int = 0
    moves: int = 0
    rejections: int = 0
    restarts: int = 0
    evaluations: int = 0
    solutions: int = 0


class EndedAttempt(Struct, frozen=True):
    """How one attempt of a restarting search ended."""

    number: int
    step: int
    moves: int
    attacks: int
    outcome: Outcome


class State:
    """Bounded in size however long the run, so that history can keep copies of it."""

    def __init__(self, solver: Solver, *, watched: bool) -> None:
        self.board = solver.problem.board()
        self.stats = Stats()
        self.event: Event | None = None
        self.last_change = 0
        """The latest step that was no refusal."""
        self.last_milestone = 0
        self.attempts: deque[EndedAttempt] = deque(maxlen=_ATTEMPTS_KEPT)
        self.endings: Counter[Outcome] = Counter()
        self.moves_before_attempt = 0
        levels = solver.narrator.levels(self.board, None) if watched else None
        self.levels: Levels = levels or (0, 0)
        self.best = self.levels[0] if self.levels[0] >= 0 else inf
        """The lowest that the first metric has been, if it is a cost."""
        self._descends = watched and solver.narrator.descends
        self._loads_are_moves = solver.loads_are_moves
        self.visits = Visits(solver.n) if watched else None
        self.tree = Tree(solver.n) if watched and solver.grows_tree else None

    def copy(self) -> "State":
        """Many times quicker than `deepcopy`."""
        copied: State = pickle.loads(pickle.dumps(self))
        return copied

    def await_cost(self) -> None:
        """For a tree search's state in a run that is later graphed by its cost: it has none yet."""
        self.levels, self.best, self._descends = (ABSENT, ABSENT), inf, True

    def apply(self, events: Sequence[Event], metric: Metric | None = None) -> Readings:
        """Play events, and give what the metric read."""
        board, before, tree = self.board, self.stats, self.tree
        step, work, last_change = before.steps, before.evaluations, self.last_change
        placements = removals = moves = rejections = restarts = solutions = 0
        changes: list[tuple[int, Event]] = []
        readings = {step + 1: self.levels}
        for event in events:
            step += 1
            work += event.work
            if type(event) is Reject:
                rejections += 1
                if not metric:
                    continue
            else:
                last_change = step
                if tree:
                    changes.append((step, event))
                if type(event) is Place:
                    placements += 1
                    board.place(event.row, event.col)
                elif type(event) is Remove:
                    removals += 1
                    self.last_milestone = step
                    board.remove(event.row)
                elif type(event) is Move:
                    moves += 1
                    board.move(event.row, event.col)
                elif type(event) is Load:
                    if event.after:
                        restarts += 1
                        self._end_attempt(event.after, step, before.moves + moves)
                    elif self._loads_are_moves and step > 1:
                        moves += 1
                    board.load(event.queens)
                elif type(event) is Solution:
                    solutions += 1
                    self.last_milestone = step
                elif type(event) is Swap:
                    moves += 1
                    swap(board, event.row, event.other)
                    if self.visits:
                        self.visits.add_swap(board, event)
                else:
                    assert_never(event)
            if metric and (levels := metric(board, event)):
                readings[step] = levels
        if self._descends:
            self.best = min([self.best, *(cost for cost, _ in readings.values() if cost >= 0)])
        if self.visits:
            self.visits.add(events)
        if tree:
            tree.grow(changes)
        self.event, self.levels = events[-1], next(reversed(readings.values()))
        self.last_change = last_change
        self.stats = Stats(
            step,
            before.placements + placements,
            before.removals + removals,
            before.moves + moves,
            before.rejections + rejections,
            before.restarts + restarts,
            work,
            before.solutions + solutions,
        )
        return readings

    def replay(
        self,
        batches: Iterable[list[Event]],
        metric: Metric | None = None,
        stops: Iterable[int] = (),
    ) -> Iterator[Readings]:
        """Apply batch after batch, giving the readings after each and on reaching each stop."""
        ahead = deque(stop for stop in stops if stop > self.stats.steps)
        for events in batches:
            while events:
                room = ahead[0] - self.stats.steps if ahead else len(events)
                yield self.apply(events[:room], metric)
                events = events[room:]
                if ahead and ahead[0] == self.stats.steps:
                    ahead.popleft()

    def _end_attempt(self, outcome: Outcome, restart_step: int, moves: int) -> None:
        self.endings[outcome] += 1
        made = moves - self.moves_before_attempt
        number = self.endings.total()
        self.attempts.append(
            EndedAttempt(number, restart_step - 1, made, self.board.attacks, outcome)
        )
        self.moves_before_attempt = moves
        self.last_milestone = restart_step
