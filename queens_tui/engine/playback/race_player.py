"""Several runs side by side, advancing by equal work."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.phrases import USUAL, Convention
from queens_tui.engine.playback.player import Errand, Player
from queens_tui.engine.playback.run_player import natural_speed
from queens_tui.engine.problem import MAX_RACED_N, Problem
from queens_tui.engine.runs.history import DISK_CAP
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec, make_solver
from queens_tui.engine.view.frame import Frame, Pace, capture
from queens_tui.engine.view.graphs import Timeline
from queens_tui.errors import QueensError

LANES = range(2, 5)
DEFAULT_RIVALS = ("hill-climbing", "annealing")
_BATCH = 256


class RaceFrame(Struct, frozen=True):
    lanes: tuple[Frame, ...]
    timeline: Timeline
    """In evaluations, not steps."""
    pace: Pace
    finished: bool


def race_specs(
    algorithms: Sequence[str], n: int, seed: int, convention: Convention = USUAL
) -> list[RunSpec]:
    if len(algorithms) not in LANES:
        raise QueensError(f"a race takes two to four algorithms, not {len(algorithms)}")
    if not 1 <= n <= MAX_RACED_N:
        raise QueensError(f"a race takes N from 1 to {MAX_RACED_N:,}, not {n:,}")
    return [
        RunSpec(make_solver(algorithm, Problem(n, convention=convention)), seed)
        for algorithm in algorithms
    ]


def _done(run: Run) -> bool:
    return run.on_solution or run.finished


class RacePlayer(Player[RaceFrame]):
    """Its position is a clock of work: each lane has played every event that it can pay for."""

    def __init__(
        self, specs: Sequence[RunSpec], speed: float | None = None, playing: bool = True
    ) -> None:
        """With no `speed`, it starts at the pace of the cheapest steps and gathers speed."""
        self._paces = [natural_speed(spec) * max(1, spec.solver.step_work()) for spec in specs]
        super().__init__(speed or min(self._paces), playing)
        self.gathering = speed is None
        self.runs = [Run(spec, by_work=True, cap=DISK_CAP // len(specs)) for spec in specs]
        self._clock = self._reached = 0
        self._level = False
        """Whether every lane has caught up with the clock."""

    @property
    def position(self) -> int:
        return self._clock

    @property
    def finished(self) -> bool:
        return all(map(_done, self.runs))

    def close(self) -> None:
        for run in self.runs:
            run.close()

    def step(self, by: int) -> None:
        """To the next or the previous moment at which any lane moves."""
        self.pause()
        self._order(Errand.HUNT, self._step_on() if by > 0 else self._step_back())

    def _step_on(self) -> Iterator[object]:
        yield from self._seeking(self._clock)
        if (moment := self._next_moment()) is not None:
            yield from self._seeking(moment)

    def _step_back(self) -> Iterator[object]:
        yield from self._seeking(self._latest_moment() - 1)
        self._clock = self._latest_moment()

    def _next_moment(self) -> int | None:
        moments = [
            run.stats.evaluations + event.work
            for run in self.runs
            if not _done(run)
            for event in run.peek()
        ]
        return min(moments, default=None)

    def _latest_moment(self) -> int:
        return max(run.stats.evaluations for run in self.runs)

    def _play(self, most: int) -> int:
        if not self._look_ahead():
            return 0
        # The clock runs only a batch ahead of the slowest lane, so the lanes are seen level.
        ahead = [
            run.stats.evaluations + sum(event.work for event in events)
            for run in self.runs
            if not _done(run) and (events := run.peek(_BATCH))
        ]
        before = self._clock
        self._set_clock(min(before + most, max(before + 1, min(ahead, default=before))))
        self._look_ahead()
        return max(self._clock - before, 0)

    def _seeking(self, position: int) -> Iterator[object]:
        position = max(position, 0)
        for run in self.runs:
            if run.stats.evaluations > position and run.history:
                forgotten = position < run.history.earliest_work
                yield from run.seeking(0 if forgotten else run.history.step_before_work(position))
        self._set_clock(position)
        while not self._look_ahead():
            yield None

    def _set_clock(self, work: int) -> None:
        self._clock, self._level = work, False
        if self.gathering:
            # Up to the pace at which the lane whose steps cost most is seen to move.
            self.speed = max(min(self._paces), min(work // 2, max(self._paces)))

    def _look_ahead(self) -> bool:
        if not self._level:
            self._level = all([self._catch_up(run) for run in self.runs])  # noqa: C419
            self._stale = True
            if self.finished:
                self._clock = self._latest_moment()
            if self._level:
                self._reached = max(self._reached, self._clock)
        return self._level

    def _catch_up(self, run: Run) -> bool:
        """Play a batch of the lane. Says whether it is level, or is not worth waiting for."""
        for _ in range(2):
            events = [] if _done(run) else run.peek(_BATCH)
            if not events:
                return _done(run) or run.source.busy_line() is not None
            costs = list(accumulate(event.work for event in events))
            if not (paid := bisect_right(costs, self._clock - run.stats.evaluations)):
                return True
            run.advance(paid)
        return False

    def _frame(self, pace: Pace) -> RaceFrame:
        axis = max(self._reached, self._clock) + 1
        if not self.finished:
            axis = max(axis, self.runs[0].spec.n ** 2)
        timeline = Timeline(axis, self._clock, max(self._reached, self._clock))
        stopped = replace(pace, playing=False)
        lanes = [
            # A lane that has ended fills its graph: beside a slow rival it would be one dot wide.
            capture(run, self.request, stopped, axis=run.stats.evaluations + 1)
            if _done(run)
            else capture(run, self.request, pace, axis=axis)
            for run in self.runs
        ]
        # Lanes that graph the same thing share a scale.
        chief = sorted((lane.graphs[0] for lane in lanes), key=lambda graph: graph.peak)
        peaks = {graph.label: graph.peak for graph in chief}
        scaled = [
            replace(lane, graphs=(replace(lane.graphs[0], peak=peaks[lane.graphs[0].label]),))
            for lane in lanes
        ]
        return RaceFrame(tuple(scaled), timeline, pace, self.finished)
