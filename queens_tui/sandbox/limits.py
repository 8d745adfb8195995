"""The limits of a judged run, and the meter that holds a run to them."""

import sys
from contextlib import suppress
from enum import Enum, auto
from time import monotonic
from typing import NamedTuple, Protocol

import psutil

from queens_tui.sandbox.guard import FULL

_WALL_FACTOR, _WALL_EXTRA = 5, 10.0
_LONGEST_GAP = 0.5
"""A longer time between checks means that we were stopped, and counts as this much."""
_SEARCH_EVERY = 0.1
"""Finding a program's processes reads all those of the machine."""


class Limits(NamedTuple):
    seconds: float = 10.0
    """Of CPU time."""
    megabytes: int = 1024


class Exceeded(Enum):
    CPU = auto()
    WALL = auto()
    MEMORY = auto()
    DISK = auto()


class Guarded(Protocol):
    filled_its_folder: bool

    @property
    def pid(self) -> int:
        """Of its guard."""


class Meter:
    """It counts from when it is made."""

    def __init__(self, child: Guarded, limits: Limits) -> None:
        self._child, self._limits = child, limits
        self._most_wall = _WALL_FACTOR * limits.seconds + _WALL_EXTRA
        self._wall, self._checked = 0.0, monotonic()
        self._own: dict[psutil.Process, float] = {}
        self._total = 0.0
        self._guard: psutil.Process | None = None
        with suppress(psutil.Error):
            self._guard = psutil.Process(child.pid)
        self._search()
        self._before = self._cpu()

    @property
    def seconds(self) -> float:
        """CPU time of the program and all that it started. Read it before the child is ended."""
        return self._cpu() - self._before

    def check(self) -> Exceeded | None:
        """`DISK` is known only once the run has ended, so check once more then."""
        now = monotonic()
        self._wall, self._checked = self._wall + min(now - self._checked, _LONGEST_GAP), now
        if now - self._searched > _SEARCH_EVERY:
            self._search()
        if self._child.filled_its_folder:
            return Exceeded.DISK
        if self.seconds > self._limits.seconds:
            return Exceeded.CPU
        if self._takes_too_much_memory():
            return Exceeded.MEMORY
        if self._wall > self._most_wall:
            return Exceeded.WALL
        return None

    def describe(self, exceeded: Exceeded) -> str:
        return {
            Exceeded.CPU: f"it was still running after {round(self._limits.seconds, 2):g} s",
            Exceeded.WALL: f"it was still waiting after {self._most_wall:.0f} s, of which it "
            f"computed for only {self.seconds:.1f} s",
            Exceeded.MEMORY: f"it took more than {self._limits.megabytes:,} MB of memory",
            Exceeded.DISK: FULL,
        }[exceeded]

    def _search(self) -> None:
        self._family, self._searched = list[psutil.Process](), monotonic()
        with suppress(psutil.Error):
            self._family = self._guard.children(recursive=True) if self._guard else []

    def _cpu(self) -> float:
        """Linux adds an ended child's time to its parent's. Elsewhere its last reading stands."""
        total = 0.0
        # Parents come first, so a child that ends meanwhile is not counted twice.
        for process in [self._guard, *self._family] if self._guard else []:
            with suppress(psutil.Error):
                times = process.cpu_times()
                self._own[process] = 0 if process is self._guard else times.user + times.system
                total += self._own[process] + times.children_user + times.children_system
        self._total = max(self._total, total, sum(self._own.values()))
        return self._total

    def _takes_too_much_memory(self) -> bool:
        most = self._limits.megabytes << 20
        resident = proportional = 0
        for process in self._family:
            with suppress(psutil.Error):
                resident += process.memory_info().rss
        if sys.platform != "linux" or resident <= most:
            return resident > most
        # Forked workers share most of their pages, which this slower measure counts once.
        for process in self._family:
            with suppress(psutil.Error):
                proportional += process.memory_full_info().pss
        return proportional > most
