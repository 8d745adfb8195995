"""A count of seconds, for any work that has shown nothing on the terminal for a while."""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic, process_time

_TICK, _SILENCE = 0.25, 1.5
_BUSY = 0.2
"""The share of a core below which a command is waiting for its input or its reader."""


class WaitingLine:
    """All that is written to the terminal goes through `making_way`."""

    def __init__(self) -> None:
        self._write: Callable[[bytes], object] | None = None
        self._lock = threading.RLock()
        self._label = ""
        self._written_at, self._busy_at = monotonic(), -inf
        self._line, self._is_shown = b"\r", False
        """The last line that was written, from its break on. After a return, it may be covered."""

    @contextmanager
    def shown_by(self, write: Callable[[bytes], object]) -> Iterator[None]:
        self._write, done = write, threading.Event()
        threading.Thread(target=self._count, args=[done], daemon=True).start()
        try:
            yield
        finally:
            done.set()
            self.stop()

    def stop(self) -> None:
        with self._lock:
            self._erase()
            self._write = None

    @contextmanager
    def for_program(self, is_one: bool) -> Iterator[None]:
        """A user's program works in another process, so this one looks idle."""
        self._label = "waiting for the program" * is_one
        try:
            yield
        finally:
            self._label = ""

    @contextmanager
    def making_way(self, data: bytes) -> Iterator[None]:
        with self._lock:
            self._erase()
            yield
            self._line = re.split(rb"(?=[\r\n])", data[-200:])[-1]
            self._written_at = monotonic()

    def _count(self, done: threading.Event) -> None:
        used = process_time()
        while not done.wait(_TICK):
            before, used = used, process_time()
            self.tick(used - before > _BUSY * _TICK)

    def tick(self, is_busy: bool) -> None:
        with self._lock:
            self._busy_at = monotonic() if is_busy else self._busy_at
            label = self._label or ("working" if monotonic() - self._busy_at < 2 * _TICK else "")
            seconds = monotonic() - self._written_at
            is_free = self._line == b"\n" or self._line.startswith(b"\r")
            if not label:
                self._erase()  # A pager may have the terminal now.
            elif self._write and seconds > _SILENCE and is_free:
                text = f"\r{label}, {seconds:.0f} s".encode()
                self._line, self._is_shown = text.ljust(len(self._line)), True
                self._write(self._line)

    def _erase(self) -> None:
        if self._write and self._is_shown:
            self._write(b"\r".ljust(len(self._line)) + b"\r")
            self._line, self._is_shown = b"\r", False


waiting_line = WaitingLine()
