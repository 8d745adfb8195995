"""What goes down the pipe from a child process, and the child's end of that pipe."""

import os
import threading
from collections.abc import Callable

from msgspec import Struct, msgpack

from queens_tui.engine.events import NOWHERE, Ending, Event, ends_batch
from queens_tui.programs.plan import Exit
from queens_tui.programs.reports import BoardReport, FinalReport, MethodReport, Restart

Report = BoardReport | Restart | FinalReport | MethodReport | Exit
_BATCH = 512
_TICK = 0.03


class Batch(Struct, frozen=True, array_like=True):
    """Goes down the pipe after its length, in four bytes."""

    events: list[Event]
    line: int
    ending: Ending | None = None
    report: Report | None = None


class Sender:
    """Sends events in batches, and on a timer too, so that none waits behind an endless loop."""

    def __init__(self, pipe: int, present_line: Callable[[], int] = lambda: NOWHERE) -> None:
        self._pipe = os.fdopen(pipe, "wb")
        self._present_line = present_line
        self._events: list[Event] = []
        self._sent = 0
        self._lock = threading.RLock()
        threading.Thread(target=self._tick, daemon=True).start()
        self.flush()

    def emit(self, event: Event) -> None:
        self._events.append(event)
        # A long call into C stops the timer too, so the first few events do not wait for it.
        if self._sent < _BATCH or len(self._events) >= _BATCH or ends_batch(event):
            self.flush()

    def flush(self, ending: Ending | None = None, report: Report | None = None) -> None:
        with self._lock:
            # `emit` takes no lock, and may append between these two lines.
            events = self._events.copy()
            del self._events[: len(events)]
            self._sent += len(events)
            line = events[-1].line if events else self._present_line()
            data = msgpack.encode(Batch(events, line, ending, report))
            try:
                self._pipe.write(len(data).to_bytes(4) + data)
                self._pipe.flush()
            except OSError:
                os._exit(0)

    def _tick(self) -> None:
        never = threading.Event()
        while not never.wait(_TICK):
            self.flush()
