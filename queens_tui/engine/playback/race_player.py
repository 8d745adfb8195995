"""Several runs side by side, advancing by equal work."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from queens_tui.engine.playback.player import Player, TaskKind
from queens_tui.engine.playback.run_player import natural_speed
from queens_tui.engine.runs.history import DISK_CAP
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec

_BATCH = 256


def is_done(run: Run) -> bool:
    return run.on_solution or run.finished


class RacePlayer(Player):
    """Its position is a clock of work: each lane has played every event that it can pay for."""

    def __init__(
        self, specs: Sequence[RunSpec], speed: float | None = None, playing: bool = True
    ) -> None:
        """With no `speed`, it starts at the pace of the cheapest steps and gathers speed."""
        self._paces = [natural_speed(spec) * max(1, spec.solver.step_work()) for spec in specs]
        super().__init__(speed or min(self._paces), playing)
        self.accelerating = speed is None
        self.runs = [
            Run(spec, by_work=True, recounts=True, cap=DISK_CAP // len(specs)) for spec in specs
        ]
        self._clock = self.reached = 0
        self._level = False
        """Whether every lane has caught up with the clock."""

    @property
    def position(self) -> int:
        return self._clock

    @property
    def finished(self) -> bool:
        return all(map(is_done, self.runs))

    def close(self) -> None:
        for run in self.runs:
            run.close()

    def step(self, by: int) -> None:
        """To the next or the previous moment at which any lane moves."""
        self.pause()
        self._add_task(TaskKind.FIND, self._step_on() if by > 0 else self._step_back())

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
            if not is_done(run)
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
            if not is_done(run) and (events := run.peek(_BATCH))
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
        if self.accelerating:
            # Up to the pace at which the lane whose steps cost most is seen to move.
            self.speed = max(min(self._paces), min(work // 2, max(self._paces)))

    def _look_ahead(self) -> bool:
        if not self._level:
            self._level = all([self._catch_up(run) for run in self.runs])  # noqa: C419
            self._stale = True
            if self.finished:
                self._clock = self._latest_moment()
            if self._level:
                self.reached = max(self.reached, self._clock)
        return self._level

    def _catch_up(self, run: Run) -> bool:
        """Play a batch of the lane. Says whether it is level, or is not worth waiting for."""
        for _ in range(2):
            events = [] if is_done(run) else run.peek(_BATCH)
            if not events:
                return is_done(run) or run.source.busy_line() is not None
            costs = list(accumulate(event.work for event in events))
            if not (paid := bisect_right(costs, self._clock - run.stats.evaluations)):
                return True
            run.advance(paid)
        return False
