"""A count in a child process, for a caller that must stay responsive and free of Numba.

The child is this module, run as a program. It writes a line of JSON for each change of status,
and ends when its standard input closes, as it does when the parent dies.
"""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, replace

from msgspec import DecodeError, json

from queens_tui.compute.counting import Count, count_solutions
from queens_tui.compute.counting.task import Task
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.processes import end_with_parent


@dataclass(frozen=True)
class CountStatus:
    """The count is over once it has a result or a problem."""

    share: float = 0.0
    result: Count | None = None
    problem: str | None = None


class BackgroundCount:
    """Never raises and never blocks: whatever goes wrong becomes the status's `problem`."""

    def __init__(self, n: int) -> None:
        self._status = CountStatus()
        self._cancelled = False
        self._child: subprocess.Popen[bytes] | None = None
        try:
            self._child = _start_child(Task.checked(n).n)
        except QueensError as error:
            self._status = CountStatus(problem=str(error))
        except OSError as error:
            self._status = CountStatus(problem=f"the count could not start: {error.strerror}")
        else:
            threading.Thread(target=self._listen, args=[self._child], daemon=True).start()

    def poll(self) -> CountStatus:
        return replace(self._status, problem="cancelled") if self._cancelled else self._status

    def cancel(self) -> None:
        if self._child and not (self._status.result or self._status.problem):
            self._cancelled = True
            self._child.kill()

    def _listen(self, child: "subprocess.Popen[bytes]") -> None:
        with child:
            for line in child.stdout or ():
                with suppress(DecodeError):  # Cut short by a kill, or printed by a library.
                    self._status = json.decode(line, type=CountStatus)
        if not (self._status.result or self._status.problem):
            problem = f"the count ended early, with exit code {child.returncode}"
            self._status = replace(self._status, problem=problem)


def _start_child(n: int) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, str(n)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,
    )


def _send(status: CountStatus) -> None:
    print(json.encode(status).decode(), flush=True)


def _serve(n: int) -> None:
    end_with_parent()
    if hasattr(os, "nice"):
        os.nice(10)  # The screen comes first.
    try:
        result = count_solutions(
            n, unique=True, progress=lambda done, of: _send(CountStatus(done / of))
        )
    except QueensError as error:
        _send(CountStatus(problem=str(error)))
    else:
        _send(CountStatus(1.0, result))


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
