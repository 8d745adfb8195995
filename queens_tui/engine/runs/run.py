"""One search, which can be played forwards and wound back."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from queens_tui.engine.board import Board
from queens_tui.engine.events import Ending, Event, Outcome, Solution, ends_batch
from queens_tui.engine.runs.history import DISK_CAP, History
from queens_tui.engine.runs.journal import Journal
from queens_tui.engine.runs.recent import Recent
from queens_tui.engine.runs.recount import Recount
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.runs.state import State, Stats
from queens_tui.engine.runs.subtrees import Subtrees
from queens_tui.engine.solvers.base import Origin, Solver
from queens_tui.engine.sources import Source
from queens_tui.helpers.errors import QueensError

if TYPE_CHECKING:
    from queens_tui.engine.landscape import Survey

BATCH = 1024
_LEAD = 8
Until = Callable[[Event], bool]


class Run:
    """The board and counters at one step of a search.

    With `watched=False` it keeps no history and only goes forwards, which is faster. With
    `recounts`, its state has no visits, and `recount` gives them when they are wanted.
    """

    state: State
    history: History | None
    source: Source
    _pending: list[Event]

    def __init__(
        self,
        spec: RunSpec,
        *,
        watched: bool = True,
        by_work: bool = False,
        recounts: bool = False,
        cap: int = DISK_CAP,
    ) -> None:
        self.spec = spec
        self.solver, self.narrator = spec.solver, spec.solver.narrator
        self.left_behind: Run | None = None
        """The run without its last change, which is kept abreast once `compare` has been called."""
        self._left_at = 0
        self._costless_to = -1
        """Snapshots up to this step come from a run that graphed no cost."""
        self.repeatable = spec.solver.origin is not Origin.FILE
        self._watched, self._recounts = watched, recounts
        self._cap = cap
        self._last: tuple[int, Ending] | None = None
        self._open()
        self._by_work, self._first_levels = by_work, self.state.levels

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self.left_behind:
            self.left_behind.close()
        self._close()

    def _close(self) -> None:
        self.source.close()
        if self.history:
            self.history.close()

    def compare(self, reached: int, left_behind: "Run | None" = None) -> None:
        """Play the run that the last change left behind too, at least as far as it had reached."""
        if count := len(self.spec.changes):
            unchanged = replace(self.spec, solver=self.spec.solver.unchanged(count - 1))
            self.left_behind = left_behind or Run(unchanged, recounts=self._recounts)
            self._left_at = max(reached, self.spec.changes[-1].step + _LEAD)
        if left_behind:
            self._keep_abreast(left_behind)

    def go_on_from(self, other: "Run", source: Source) -> None:
        """Take another run's steps so far as this one's, and those that follow from `source`."""
        assert other.history
        history = other.history.up_to(other.step)
        self._close()
        self.journal = other.journal.up_to(other.step)
        self._start(other.state.copy(), history, source)
        self._costless_to = min(other._costless_to, other.step)
        if self.narrator.descends and not other.narrator.descends:
            self._costless_to = other.step
            self.journal.forget_levels()
            self.state.await_cost()

    @cached_property
    def journal(self) -> Journal:
        return Journal(self._first_levels, by_work=self._by_work)

    @cached_property
    def survey(self) -> "Survey":
        from queens_tui.engine.landscape import Survey

        return Survey()

    @property
    def search(self) -> Solver:
        """The one that made this step. In a changed run, `solver` is all of them together."""
        return self.solver.part(self.event.part if self.event else 0)

    @property
    def board(self) -> Board:
        return self.state.board

    @property
    def stats(self) -> Stats:
        return self.state.stats

    @property
    def step(self) -> int:
        return self.state.stats.steps

    @property
    def work(self) -> int:
        """The evaluations so far. At the end, also those that led to no step."""
        return self.stats.evaluations + (self._last[1].work if self._last and self.finished else 0)

    @property
    def event(self) -> Event | None:
        return self.state.event

    @property
    def on_solution(self) -> bool:
        return isinstance(self.state.event, Solution)

    @property
    def last_step(self) -> int | None:
        """How long the run is, once that is known."""
        return self._last[0] if self._last else None

    @property
    def ending(self) -> Ending | None:
        """Why the search stopped, if this is its last step."""
        if self._last is None or self._last[0] != self.step:
            return None
        ending, found = self._last[1], self.stats.solutions
        outcome = ending.outcome
        if outcome is Outcome.IMPOSSIBLE and found:
            outcome = Outcome.SOLVED
        message = ending.message or self.narrator.conclude(outcome, self.board, found)
        return replace(ending, outcome=outcome, message=message)

    @property
    def solved_or_ended(self) -> Ending | None:
        """How things stand, unless the search is in mid-course: solved here, or ended."""
        ending = self.ending
        overruled = ending and (ending.outcome is Outcome.ERROR or self.spec.find_all)
        if self.on_solution and not overruled:
            return Ending(Outcome.SOLVED, self.sentence())
        return ending

    @property
    def answer(self) -> Sequence[int]:
        """The board, or the first solution if the search has gone on to an empty one."""
        exhausted = self.finished and not self.on_solution and self.journal.solutions
        return self.journal.solutions[0].queens if exhausted else self.board.queens

    @property
    def finished(self) -> bool:
        return self._last is not None and self._last[0] == self.step

    @property
    def earliest(self) -> int:
        """The first step that can still be reached."""
        if self.history is None:
            return self.step
        return 0 if self.repeatable else self.history.earliest

    def sentence(self) -> str:
        """What this step did, and why."""
        if self.event is None:
            return self.narrator.introduce(self.board)
        return self.narrator.explain(self.board, self.event)

    def coming_change(self) -> str:
        """The sentence of a change of search that follows this step."""
        if not any(change.step == self.step and not change.square for change in self.spec.changes):
            return ""
        return "".join(event.note for event in self.peek())

    def busy_line(self) -> int | None:
        """The line that the solver is stuck on, if the next step is waiting for it."""
        line = self.source.busy_line()
        return None if line is None or self.finished or self.peek() else line

    def peek(self, most: int = 1) -> list[Event]:
        """Some of the events to come: none at the end, or if none is ready within a moment."""
        if self.history and self.step < self.history.end:
            return self.history.after(self.step, most)
        if not self._pending and not self.source.ending:
            self._pending = self.source.take()
        if self.source.ending and self._last is None:
            self._last = self.step + len(self._pending), self.source.ending
        return self._pending[:most]

    def advance(self, most: int = BATCH, until: Until | None = None) -> list[Event]:
        """Play one short batch, and give its events: none, if `peek` has none.

        A batch ends on any load or solution, and on the first event that `until` accepts.
        """
        events = self.peek(min(most, BATCH))
        if not events:
            return events
        unnoted = self._watched and self.step >= self.journal.steps
        if self._watched and not unnoted:
            del events[self.journal.steps - self.step :]
        replayed = self.history is not None and self.step < self.history.end
        if until or replayed:
            cut_batch(events, until)
        measured = self._watched and not self.narrator.scrolls
        readings = self.state.apply(events, self.narrator.levels if measured else None)
        if unnoted:
            self.journal.note(events, readings, self.board)
        if not replayed:
            del self._pending[: len(events)]
            if self.history:
                self.history.record(events, self.state)
        if self.left_behind:
            self._keep_abreast(self.left_behind)
        return events

    def _keep_abreast(self, other: "Run") -> None:
        goal = max(self.step, min(self._left_at, other.step + 2 * BATCH))
        changed_at, stops = self.spec.changes[-1].step, not self.spec.find_all
        while other.step < goal and not other.finished:
            if stops and other.on_solution and other.step > changed_at:
                break
            other.advance(goal - other.step)

    def seeking(self, step: int) -> Iterator[None]:
        """Go to a step, or as near as there is, yielding every few milliseconds."""
        self._wind_back(step)
        while self.step < step and not self.finished:
            self.advance(step - self.step)
            yield

    def seek(self, step: int) -> None:
        """Go to a step, and find out whether it is the last."""
        for _ in self.seeking(step):
            pass
        while not (self.peek() or self.finished):
            pass

    def _wind_back(self, step: int) -> None:
        """Jump to the handiest state at or before `step`, from which to play on to it."""
        step, history = max(step, 0), self.history
        if history is None:
            if step < self.step:
                raise ValueError("a run that is not watched keeps no history to go back in")
        elif step < history.earliest and self.repeatable:
            self._close()
            self._open()
        elif step < self.step or history.snapshot_step(step) > self.step:
            self.state = history.restore(step)
            if self.step <= self._costless_to:
                self.state.await_cost()

    def _open(self) -> None:
        state = State(self.solver, watched=self._watched)
        if self._recounts:
            state.visits = None
        history = History(state, self._cap) if self._watched else None
        spec = self.spec
        self._start(state, history, self.solver.open(spec.seed, spec.find_all, spec.echo))

    def _start(self, state: State, history: History | None, source: Source) -> None:
        self.state, self.history, self.source, self._pending = state, history, source, []
        self.recount = Recount(history) if history and self._recounts else None
        self.recent = Recent(history, self.narrator) if history else None
        self.subtrees = Subtrees(history, self.spec.n) if history else None


def cut_batch(events: list[Event], until: Until | None = None) -> None:
    """Drop what follows the first load, solution or accepted event."""
    for index, event in enumerate(events):
        if ends_batch(event) or (until and until(event)):
            del events[index + 1 :]
            return


def batches(run: Run, stop: int) -> Iterator[list[Event]]:
    """The events up to step `stop`, which the run has reached. A load or solution ends a batch."""
    if run.history and run.history.earliest == 0 and run.history.end >= stop:
        step = 0
        while step < stop:
            events = run.history.after(step, min(BATCH, stop - step))
            cut_batch(events)
            step += len(events)
            yield events
    elif run.repeatable:
        with Run(run.spec, watched=False) as again:
            while again.step < stop and not again.finished:
                yield again.advance(stop - again.step)
    else:
        raise QueensError(f"this run's steps before {run.earliest:,} are no longer kept")
