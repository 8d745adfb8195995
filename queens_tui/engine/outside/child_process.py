"""The process in which a user's solver runs: `python -m` this, with the arguments of `main`."""

import io
import os
import sys
import threading
import time
from pathlib import Path

from msgspec import Struct, msgpack

from queens_tui.engine.events import Ending, Event, ends_batch
from queens_tui.engine.outside.child_supervisor import Supervisor
from queens_tui.processes import end_with_parent

_BATCH = 512
_TICK = 0.03


class Parcel(Struct, frozen=True, array_like=True):
    """Goes down the pipe after its length, in four bytes."""

    events: list[Event]
    line: int
    ending: Ending | None = None


class _Sender:
    """Sends events in batches, and on a timer too, so that none waits behind an endless loop."""

    def __init__(self, pipe: int, supervisor: Supervisor) -> None:
        self._pipe = os.fdopen(pipe, "wb")
        self._supervisor = supervisor
        self._events: list[Event] = []
        self._sent = 0
        self._lock = threading.RLock()

    def emit(self, event: Event) -> None:
        with self._lock:
            self._events.append(event)
            self._sent += 1
            # A long call into C stops the timer too, so the first few events do not wait for it.
            if self._sent < _BATCH or len(self._events) >= _BATCH or ends_batch(event):
                self.flush()

    def flush(self, ending: Ending | None = None) -> None:
        frame = sys._current_frames().get(threading.main_thread().ident or 0)
        with self._lock:
            data = msgpack.encode(Parcel(self._events, self._supervisor.line_of(frame), ending))
            self._events = []
            try:
                self._pipe.write(len(data).to_bytes(4) + data)
                self._pipe.flush()
            except OSError:
                os._exit(0)

    def tick(self) -> None:
        while True:
            time.sleep(_TICK)
            self.flush()


def main(path: str, n: str, seed: str, find_all: str, echo: str) -> None:
    end_with_parent()
    # The pipes move out of reach of the user's print() and input().
    to_parent = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    supervisor = Supervisor(Path(path), int(n), int(seed), find_all == "True")
    if echo == "True":
        sys.stdout = sys.stderr
    else:
        sys.stdout = sys.stderr = io.TextIOWrapper(supervisor.printed, "utf-8", write_through=True)
    sender = _Sender(to_parent, supervisor)
    threading.Thread(target=sender.tick, daemon=True).start()
    sender.flush()
    ending = supervisor.run(sender.emit)
    sys.stderr.flush()
    sender.flush(ending)
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
