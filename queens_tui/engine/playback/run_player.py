"""The player of a single run."""

from collections.abc import Callable, Iterator
from time import perf_counter

from queens_tui.engine.events import Event, Reject, is_milestone
from queens_tui.engine.playback.player import SPEEDS, Player, TaskKind
from queens_tui.engine.runs.run import Run, Until
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.runs.state import State

_FIRST_SPEED, _FASTEST_ACCELERATED = 2, 2500
_READABLE_N = 32


def _is_change(event: Event) -> bool:
    return not isinstance(event, Reject)


def natural_speed(spec: RunSpec, part: int = 0) -> float:
    """The algorithm's own speed, raised in step with N once the board is large."""
    return spec.solver.part(part).narrator.speed * max(1, spec.n // 16)


def accelerated_speed(spec: RunSpec, step: int) -> float:
    """Slow enough to read at first, then doubling every few seconds up to the algorithm's own.

    A run that outlasts half a minute of that goes on gathering, more gently.
    """
    part = sum(change.step <= step for change in spec.changes)
    natural = natural_speed(spec, part)
    if part and spec.solver.part(part).name != spec.solver.part(part - 1).name:
        step -= spec.changes[part - 1].step
    wanted = min(
        max(_FIRST_SPEED, step / 3), max(natural, step / 30), max(natural, _FASTEST_ACCELERATED)
    )
    if spec.n > _READABLE_N:
        wanted = max(wanted, natural / 10)
    return max([SPEEDS[0], *(speed for speed in SPEEDS if speed <= wanted)])


class RunPlayer(Player):
    def __init__(self, run: Run, speed: float | None = None, playing: bool = True) -> None:
        """With no `speed`, it gathers speed until one is set."""
        super().__init__(speed or accelerated_speed(run.spec, 0), playing)
        self.accelerating = speed is None
        self.current, self._is_released = run, False
        if run.spec.n > 100_000:
            self._period *= 3  # Each density map is a pass over every queen.
        self.seconds = 0.0
        """Time spent playing forwards."""

    @property
    def position(self) -> int:
        return self.current.step

    @property
    def finished(self) -> bool:
        return self.current.finished

    def close(self) -> None:
        if not self._is_released:
            self.current.close()

    def release(self) -> Run:
        """Stop for good, and leave the run open for its next owner."""
        self.hold(True)
        self._is_released = True
        return self.current

    def step(self, by: int) -> None:
        """One step on or back; while skipping, to the next that is no refusal."""
        self.pause()
        if self.skipping:
            back = self._back_to(lambda state: state.last_change)
            self._add_task(TaskKind.FIND, self._on_to(_is_change) if by > 0 else back)
        elif self._tasks and self._tasks[-1].kind is not TaskKind.JUMP:
            self._add_task(TaskKind.FIND, self._stepping(by))
        else:
            # Jumps in a row become one, so that a held key builds up no backlog.
            start = self._tasks.pop().goal if self._tasks else self.position
            goal = max(0, start + by)
            if self.current.last_step is not None:
                goal = min(goal, self.current.last_step)
            self._add_task(TaskKind.JUMP, self._seeking(goal), goal)

    def to_milestone(self, by: int) -> None:
        """The next or the previous dead end, restart or solution."""
        self.pause()
        back = self._back_to(lambda state: state.last_milestone)
        self._add_task(TaskKind.FIND, self._on_to(is_milestone) if by > 0 else back)

    def toggle_skipping(self) -> None:
        self.skipping = not self.skipping
        self.refresh()

    def _play(self, most: int) -> int:
        # At a speed too high to follow, refusals are no longer worth picking out one by one.
        skip = self.skipping and most < 10**6
        events = self._advance(10**9 if skip else most, _is_change if skip else None)
        if events and self._stops_here():
            self.playing = False
        return sum(map(_is_change, events[-1:])) if skip else len(events)

    def _finishing(self) -> Iterator[object]:
        while not self.finished and not (self._advance(10**9) and self._stops_here()):
            yield None

    def _stops_here(self) -> bool:
        return self.current.on_solution and not self.current.spec.find_all

    def _advance(self, most: int, until: Until | None = None) -> list[Event]:
        started = perf_counter()
        events = self.current.advance(most, until)
        self.seconds += perf_counter() - started
        self._accelerate()
        return events

    def _seeking(self, position: int) -> Iterator[object]:
        yield from self.current.seeking(position)
        self._accelerate()

    def _accelerate(self) -> None:
        if self.accelerating:
            self.speed = accelerated_speed(self.current.spec, self.position)

    def _stepping(self, by: int) -> Iterator[object]:
        yield from self._seeking(self.position + by)

    def _on_to(self, wanted: Until) -> Iterator[object]:
        while not self.finished:
            events = self._advance(10**9, wanted)
            if events and wanted(events[-1]):
                return
            yield None

    def _back_to(self, latest: Callable[[State], int]) -> Iterator[object]:
        yield from self._stepping(-1)
        yield from self._seeking(latest(self.current.state))

    def _stalled(self) -> bool:
        return self.current.busy_line() is not None

    def _look_ahead(self) -> bool:
        return bool(self.current.peek()) or self.current.finished
