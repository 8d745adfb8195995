"""The worker: it keeps the pace, does what the keys ask, and says when to draw a frame."""

import asyncio
import math
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum, auto
from time import perf_counter

from msgspec import Struct

from queens_tui.engine.playback.pace import Pace

UNTHROTTLED = math.inf
SPEEDS = (0.5, 1, 2, 4, 10, 15, 30, 50, 100, 250, 1000, 2500, 10_000, 100_000, UNTHROTTLED)

_SLICE = 0.007
_YIELD = 0.001
_TURNS = 25
"""Of the event loop, between slices: enough to carry a key or a frame through."""
_SLEEP_EVERY = 0.06
"""A real sleep costs the core its caches, but with none the thread that reads keys can starve."""
_FRAME = 1 / 27
_STALLED_REST = 0.25
_UNREADABLE_SPEED = 1000
_SLOW_JUMP = 0.3
"""A jump that takes longer than this shows its progress."""


class TaskKind(Enum):
    JUMP = auto()
    """To a known position, showing nothing on the way."""
    FIND = auto()
    """To the next or the previous step of some kind."""
    FINISH = auto()
    """To the end, which may never come."""


class _Task(Struct):
    """Something to do before playing on."""

    kind: TaskKind
    work: Iterator[object]
    goal: int = 0
    started: float | None = None


class Player(ABC):
    """Await `run()`, and cancel it to stop. Every other method returns at once."""

    def __init__(self, speed: float, playing: bool) -> None:
        self.speed = speed
        self.playing = playing
        self.skipping = self.accelerating = False
        self._period = _FRAME
        self._held = False
        self._idle_work: Iterator[None] | None = None
        self.can_draw: Callable[[], bool] = lambda: True
        """While it says no, the search goes on and frames are left out."""
        self._tasks: deque[_Task] = deque()
        self._subscribers: list[Callable[[Pace], None]] = []
        self._wake = asyncio.Event()
        self._credit = 1.0
        self._credited_at = perf_counter()
        self._stale = True
        self._next_frame = self._slept_at = 0.0
        self._samples: deque[tuple[float, int]] = deque(maxlen=30)

    @property
    @abstractmethod
    def position(self) -> int: ...

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def step(self, by: int) -> None:
        """Pause, and go one step on or, with a negative number, back."""

    @abstractmethod
    def _play(self, most: int) -> int:
        """Go on by a short batch and say how far. It may stop `playing`."""

    @abstractmethod
    def _seeking(self, position: int) -> Iterator[object]: ...

    @abstractmethod
    def _look_ahead(self) -> bool:
        """Whether it is known yet if anything follows this position."""

    def _stalled(self) -> bool:
        """Whether the next step has been so long in coming that it is not worth waiting up for."""
        return False

    def subscribe(self, subscriber: Callable[[Pace], None]) -> None:
        self._subscribers.append(subscriber)

    @property
    def idle(self) -> bool:
        """Nothing is left to do, and the last frame is up to date."""
        return not (self.playing or self._tasks or self._stale or self._idle_work)

    def refresh(self) -> None:
        """Publish a frame as soon as possible."""
        self._stale, self._next_frame = True, 0.0
        self._wake.set()

    def when_idle(self, work: Callable[[], Iterator[None]]) -> None:
        """Work that gives way to every step and key. A frame follows it."""
        self._idle_work = work()
        self._wake.set()

    def settle(self) -> bool:
        """Finish at once what keys have asked for, if that is quick. Says whether it was."""
        deadline = perf_counter() + _SLOW_JUMP
        while self._tasks and self._tasks[0].kind is not TaskKind.FINISH:
            if perf_counter() > deadline:
                return False
            self._advance_task(self._tasks[0])
        return True

    def hold(self, held: bool) -> None:
        """Stand still, as while a dialog is open, without forgetting what was going on."""
        self._held, self._credited_at = held, perf_counter()
        self.refresh()

    def play(self) -> None:
        self._drop_slow_tasks()
        self.playing, self._credit, self._credited_at = True, 1.0, perf_counter()
        self._samples.clear()
        self.refresh()

    def pause(self) -> None:
        self._drop_slow_tasks()
        self.playing = False
        self.refresh()

    def toggle(self) -> None:
        if any(task.kind is TaskKind.FINISH for task in self._tasks):
            self._tasks.clear()
            self.pause()
        elif self.playing or self._slow_task():
            self.pause()
        else:
            self.play()

    def change_speed(self, by: int) -> None:
        """Go to the next faster speed, or with a negative number the next slower."""
        self.accelerating = False
        faster = [speed for speed in SPEEDS if speed > self.speed] or [UNTHROTTLED]
        slower = [speed for speed in SPEEDS if speed < self.speed] or [self.speed]
        self.speed, self._credit = faster[0] if by > 0 else slower[-1], 0.0
        self.refresh()

    def seek(self, position: int) -> None:
        self._tasks.clear()
        self._add_task(TaskKind.JUMP, self._seeking(position), position)
        self.playing = False

    def find(self, work: Iterator[object]) -> None:
        """Pause, and let this work move the run."""
        self.pause()
        self._add_task(TaskKind.FIND, work)

    def run_to_end(self) -> None:
        self.pause()
        self._add_task(TaskKind.FINISH, self._finishing())

    async def run(self) -> None:
        try:
            while True:
                self._wake.clear()
                rest = None if self._held else self._work()
                if self._stale and (rest is None or perf_counter() >= self._next_frame):
                    if self.can_draw():
                        self._publish()
                    else:
                        rest = min(rest or _SLICE, _SLICE)
                await self._rest(rest)
        finally:
            self.close()

    def _finishing(self) -> Iterator[object]:
        while not self.finished:
            yield self._play(10**9)

    def _add_task(self, kind: TaskKind, work: Iterator[object], goal: int = 0) -> None:
        self._tasks.append(_Task(kind, work, goal))
        self.refresh()

    def _slow_task(self) -> _Task | None:
        task = self._tasks[0] if self._tasks else None
        slow = task and task.started and perf_counter() - task.started > _SLOW_JUMP
        return task if slow else None

    def _drop_slow_tasks(self) -> None:
        # Quick ones stand, so that keys pressed in a burst all count.
        if self._slow_task():
            self._tasks.clear()

    def _work(self) -> float | None:
        """Work for one slice. Gives how long to rest, or None to rest until told otherwise."""
        now = perf_counter()
        deadline = now + _SLICE
        earned = (now - self._credited_at) * self.speed if self.speed < UNTHROTTLED else 10**12
        self._credit = min(self._credit + earned, 1 + self.speed / 10, 10**12)
        self._credited_at = now
        while perf_counter() < deadline:
            if (not self._tasks or self._slow_task()) and self._stalled():
                self._stale = True
                return _STALLED_REST
            if self._tasks:
                self._advance_task(self._tasks[0])
            elif self.playing and self.finished:
                self.playing, self._stale = False, True
            elif self.playing and self._credit >= 1:
                self._credit -= self._play(int(self._credit))
                self._stale = True
            elif not self._look_ahead():
                self._stale = True
            elif self._idle_work:
                if next(self._idle_work, True):
                    self._idle_work, self._stale = None, True
            elif self.playing and not self.finished:
                due = (1 - self._credit) / self.speed
                return max(due, _FRAME / 2) if not self._stale else _FRAME / 2
            elif not self.playing:
                return None
        return _YIELD

    def _advance_task(self, task: _Task) -> None:
        task.started = task.started or perf_counter()
        self._stale, self._credit = True, 0.0
        if task.kind is TaskKind.FINISH and len(self._tasks) > 1 and self._slow_task():
            task.work = iter(())  # A later key has waited for it long enough.
        try:
            next(task.work)
        except StopIteration:
            self._tasks.popleft()

    def _publish(self) -> None:
        slow = self._slow_task()
        if self._tasks and self._tasks[0].kind is TaskKind.JUMP and not slow:
            return  # The states that a short jump passes through would only flicker.
        started = perf_counter()
        self._samples.append((started, self.position))
        (then, before), (now, after) = self._samples[0], self._samples[-1]
        rate = max(after - before, 0) / (now - then) if now > then else 0
        running = self.playing or any(task.kind is not TaskKind.JUMP for task in self._tasks)
        speed = UNTHROTTLED if running and not self.playing else self.speed
        too_fast_to_read = (
            running and speed >= _UNREADABLE_SPEED and self._next_frame > 0 and not self._held
        )
        goal = slow.goal if slow and slow.kind is TaskKind.JUMP else None
        pace = Pace(running, speed, rate, self.skipping, goal, too_fast_to_read, self.accelerating)
        self._stale = False
        for subscriber in self._subscribers:
            subscriber(pace)
        # A frame that is costly to make must not crowd out the search.
        due = max(self._next_frame, started - _SLICE * 2) + self._period
        self._next_frame = max(due, started + 2.5 * (perf_counter() - started))

    async def _rest(self, seconds: float | None) -> None:
        if seconds == _YIELD:
            await self._yield_to_event_loop()
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._wake.wait()

    async def _yield_to_event_loop(self) -> None:
        if perf_counter() - self._slept_at < _SLEEP_EVERY:
            for _ in range(_TURNS):
                await asyncio.sleep(0)
        else:
            await asyncio.sleep(_YIELD)
            self._slept_at = perf_counter()
