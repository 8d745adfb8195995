"""The parent's end of a child process that runs a user's code."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress

from msgspec import MsgspecError, msgpack

from queens_tui.engine.events import NOWHERE, Ending, Event, Outcome
from queens_tui.programs.analysis.reports import BoardReport, FinalReport
from queens_tui.programs.process.sender import Batch

_BUSY_AFTER = 1.0
"""Seconds without an event before a solver counts as busy."""


def start_child(module: str, arguments: Iterable[object], echo: bool) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", f"queens_tui.programs.python.{module}", *map(str, arguments)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=None if echo else subprocess.DEVNULL,
        env={**os.environ, "PYTHONHASHSEED": "0"},
        start_new_session=True,
    )


def end_child(child: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32" and child.poll() is None:
        with suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)  # With whatever it has started.
    child.kill()
    child.wait()
    if child.stdin:
        child.stdin.close()


class ChildSource:
    """The child is held back once it is `lead` events ahead of what has been taken."""

    def __init__(self, name: str, child: subprocess.Popen[bytes], lead: int) -> None:
        self.ending: Ending | None = None
        self.ready = False
        self.board_report: BoardReport | None = None
        self.final_report: FinalReport | None = None
        self.final: Ending | None = None
        """The ending, as soon as the child has reached it."""
        self.was_held_back = False
        self.line = NOWHERE
        self._name, self._child, self._lead = name, child, lead
        self._batches: deque[list[Event]] = deque()
        self._ahead = 0
        self._closed = False
        self._last_event_at = time.monotonic()
        self._changed = threading.Condition()
        threading.Thread(target=self._receive, daemon=True).start()

    def take(self) -> list[Event]:
        with self._changed:
            self._changed.wait_for(lambda: self._batches or self.final, 0.002)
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
        end_child(self._child)

    def _is_ahead(self) -> bool:
        return self._ahead >= self._lead and not self._closed

    def _receive(self) -> None:
        assert self._child.stdout
        with self._child.stdout as pipe, suppress(MsgspecError):
            while size := int.from_bytes(pipe.read(4)):
                self._deliver(msgpack.decode(pipe.read(size), type=Batch))
        stopped = f"{self._name}: its process ended abruptly, with code {self._child.wait()}"
        self._deliver(Batch([], NOWHERE, Ending(Outcome.ERROR, stopped)))

    def _deliver(self, batch: Batch) -> None:
        with self._changed:
            if batch.events:
                self._batches.append(batch.events)
                self._ahead += len(batch.events)
            if isinstance(batch.report, BoardReport):
                self.board_report = batch.report
            elif batch.report:
                self.final_report = batch.report
            self.line, self.final = batch.line, self.final or batch.ending
            self.was_held_back |= self._is_ahead()
            self._changed.notify_all()
            self._changed.wait_for(lambda: not self._is_ahead())
            if batch.events or not self.ready:
                self.ready, self._last_event_at = True, time.monotonic()
