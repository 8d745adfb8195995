"""The parent's end of the pipe from a child process, as a source of events."""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from msgspec import MsgspecError, msgpack

from queens_tui.engine.events import NOWHERE, Ending, Event, Outcome
from queens_tui.programs.process.child import ChildProcess
from queens_tui.programs.process.pipe import Batch, Report
from queens_tui.sandbox.guard import FULL

R = TypeVar("R", bound=Report)
_BUSY_AFTER = 1.0
"""Seconds without an event before a solver counts as busy."""


class ChildSource:
    """The child is held back once it is `lead` events ahead of what has been taken."""

    def __init__(self, name: str, child: ChildProcess, lead: int) -> None:
        self.ending: Ending | None = None
        self.ready = False
        self.has_begun = False
        """Whether the child has sent anything, as it does before it runs the program."""
        self._reports: dict[type, Report] = {}
        self.final: Ending | None = None
        """The ending, as soon as the child has reached it."""
        self.was_held_back = False
        self.line = NOWHERE
        self._name, self.child, self._lead = name, child, lead
        self._batches: deque[list[Event]] = deque()
        self._ahead = self.received = 0
        self._closed = False
        self._last_event_at = time.monotonic()
        self._changed = threading.Condition()
        threading.Thread(target=self._receive, daemon=True).start()

    def report(self, kind: type[R]) -> R | None:
        """The one of this kind, once it has come."""
        report = self._reports.get(kind)
        return report if isinstance(report, kind) else None

    def take(self, seconds: float = 0.002) -> list[Event]:
        with self._changed:
            self._changed.wait_for(lambda: self._batches or self.final, seconds)
            events = self._batches.popleft() if self._batches else []
            self._ahead -= len(events)
            self.ending = None if self._batches else self.final
            self._changed.notify_all()
        return events

    def wait_for(self, arrived: Callable[[], object], seconds: float) -> None:
        """Return early, too, if the child has ended or is being held back."""
        with self._changed:
            self._changed.wait_for(lambda: arrived() or self.final or self._is_ahead(), seconds)

    def busy_line(self) -> int | None:
        silent = time.monotonic() - self._last_event_at > _BUSY_AFTER
        return self.line if silent and self.ready and not (self.final or self._batches) else None

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self.child.end()

    def _is_ahead(self) -> bool:
        return self._ahead >= self._lead and not self._closed

    def _receive(self) -> None:
        assert self.child.process.stdout
        with self.child.process.stdout as pipe, suppress(MsgspecError):
            while size := int.from_bytes(pipe.read(4)):
                self.has_begun = True
                self._deliver(msgpack.decode(pipe.read(size), type=Batch))
        stopped = f"{self._name}: its process ended abruptly, with code {self.child.process.wait()}"
        self._deliver(Batch([], NOWHERE, Ending(Outcome.ERROR, stopped)))

    def _deliver(self, batch: Batch) -> None:
        if batch.ending and not self.final:
            self.child.measure_folder()
        if self.child.filled_its_folder:  # Whatever else went wrong came of that.
            batch = Batch(batch.events, batch.line, Ending(Outcome.ERROR, f"{self._name}: {FULL}"))
        with self._changed:
            if batch.events:
                self._batches.append(batch.events)
                self._ahead += len(batch.events)
                self.received += len(batch.events)
            if batch.report:
                self._reports[type(batch.report)] = batch.report
            self.line, self.final = batch.line, self.final or batch.ending
            self.was_held_back |= self._is_ahead()
            self._changed.notify_all()
            self._changed.wait_for(lambda: not self._is_ahead())
            if batch.events or not self.ready:
                self.ready, self._last_event_at = True, time.monotonic()
