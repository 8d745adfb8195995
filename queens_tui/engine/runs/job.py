"""Running a search to its end, with nobody watching."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from importlib import import_module
from time import perf_counter
from typing import Protocol

from msgspec import Struct
from msgspec.structs import asdict, replace

from queens_tui.engine.board import SMALL, Board, Queens
from queens_tui.engine.events import Ending, Event, Outcome
from queens_tui.engine.phrases import Convention
from queens_tui.engine.runs.run import BATCH, Run
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.runs.state import Stats
from queens_tui.engine.solvers.base import Origin, Solver
from queens_tui.helpers.text import plural


class Result(Struct, frozen=True):
    """How a search ended. `queens` is its first solution, or else the board it stopped on."""

    n: int
    algorithm: str
    seed: int
    outcome: Outcome
    message: str
    queens: Sequence[int]
    attacks: int
    seconds: float
    stats: Stats
    extra: Mapping[str, object] = {}
    """What its solver adds to its JSON."""
    convention: Convention | None = None
    account: str = ""
    """Where the board of a user's program was found, with any doubt."""
    unmeasured: frozenset[str] = frozenset()
    """The counters of `stats` that say nothing of this search."""

    @property
    def solved(self) -> bool:
        return self.outcome is Outcome.SOLVED

    def record(self) -> dict[str, object]:
        """Its JSON keys, other than those of the board."""
        unknown = {"evaluations": None} if "evaluations" in self.unmeasured else {}
        return {
            "algorithm": self.algorithm,
            "seed": self.seed,
            "outcome": str(self.outcome),
            "message": self.message,
            "attacks": self.attacks,
            "seconds": self.seconds,
            "stats": asdict(self.stats) | unknown,
            **self.extra,
        }


class Standing(Protocol):
    """Where a search stands: a `Run`, or a walker that makes no events."""

    spec: RunSpec

    @property
    def solver(self) -> Solver: ...

    @property
    def board(self) -> Board: ...

    @property
    def stats(self) -> Stats: ...

    def busy_line(self) -> int | None: ...


Progress = Callable[[Standing], None]
"""Called every few milliseconds of a search, and before it goes on from a solution."""


class BaseJob(ABC):
    """Iterate over it for the solutions as they are found; then ask for its `result`."""

    in_order = False
    """Whether it is sure to give every solution once, in lexicographic order."""
    ending = Ending(Outcome.CANCELLED, "Cancelled.")

    @abstractmethod
    def __iter__(self) -> Iterator[Queens]: ...

    @abstractmethod
    def result(self) -> Result: ...

    def finish(self) -> Result:
        for _ in self:
            pass
        return self.result()

    def _give_up(self, limit: str) -> bool:
        self.ending = Ending(Outcome.OUT_OF_BUDGET, f"Not finished: the search reached {limit}.")
        return False


class Job(BaseJob):
    """A search that is run step by step."""

    def __init__(
        self,
        spec: RunSpec,
        max_steps: int | None = None,
        max_seconds: float | None = None,
        on_progress: Progress | None = None,
        on_events: Callable[[list[Event]], None] | None = None,
        watched: bool = False,
    ) -> None:
        if spec.n > SMALL:
            import_module("numpy")  # Start-up is not to be timed as search.
        self.run = Run(spec, watched=watched)
        self._max_steps = max_steps
        self._max_seconds = max_seconds
        self._on_progress = on_progress
        self._on_events = on_events
        self._seconds = 0.0
        self._first: Queens | None = None

    def __iter__(self) -> Iterator[Queens]:
        run = self.run
        with closing(run.source):
            while not run.source.ready:
                run.peek()
            last_change = max((change.step for change in run.spec.changes), default=-1)
            while self._next_solution():
                if run.step <= last_change and not run.spec.find_all:
                    continue
                queens = tuple(run.board.queens)
                self._first = queens if self._first is None else self._first
                if not run.spec.find_all:
                    # A timed trial ends at its solution, whatever its program does next.
                    later = None if self._max_seconds else run.solver.later_failure(self._max_steps)
                    self.ending = later or Ending(Outcome.SOLVED, run.sentence())
                    yield queens
                    return
                yield queens

    def result(self) -> Result:
        return describe(self.run, self.ending, self._seconds, self._first)

    def _next_solution(self) -> bool:
        run, started = self.run, perf_counter()
        try:
            while not run.finished:
                if self._on_progress:
                    self._on_progress(run)
                left = BATCH if self._max_steps is None else self._max_steps - run.step
                if left == 0 and (run.peek() or run.busy_line() is not None):
                    return self._give_up(f"its limit of {plural(run.step, 'step')}")
                if left and (events := run.advance(left)):
                    if self._on_events:
                        self._on_events(events)
                    if run.on_solution:
                        return True
                if (
                    self._max_seconds
                    and self._seconds + perf_counter() - started > self._max_seconds
                ):
                    return self._give_up(f"its limit of {self._max_seconds:g} s")
            self.ending = run.ending or self.ending
            return False
        finally:
            self._seconds += perf_counter() - started


def describe(
    run: Standing, ending: Ending, seconds: float, solution: Queens | None = None
) -> Result:
    """The result of a run that stops where it now stands."""
    spec, solver = run.spec, run.solver
    return Result(
        n=spec.n,
        algorithm=solver.title if solver.origin is Origin.TRACE else solver.algorithm,
        seed=spec.seed,
        outcome=ending.outcome,
        message=ending.message,
        queens=tuple(run.board.queens) if solution is None else solution,
        attacks=run.board.attacks if solution is None else 0,
        seconds=seconds,
        stats=replace(run.stats, evaluations=run.stats.evaluations + ending.work),
        extra=solver.record(),
        convention=solver.problem.convention,
        account=solver.account,
        unmeasured=solver.unmeasured(),
    )
