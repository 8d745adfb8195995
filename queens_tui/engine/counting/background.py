"""A count in a child process, for a caller that must stay responsive and free of Numba.

The child is this module, run as a program. It writes a line of JSON for each change of status,
and ends when its standard input closes, as it does when the parent dies.
"""

import json
import os
import subprocess
import sys
import threading
from dataclasses import asdict, dataclass, replace

from queens_tui.engine.counting import Count, count_solutions
from queens_tui.engine.counting.task import Task
from queens_tui.errors import QueensError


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
                self._status = _parse(line) or self._status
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


def _parse(line: bytes) -> CountStatus | None:
    try:
        fields = json.loads(line)
        result = fields["result"] and Count(**fields["result"])
        return CountStatus(fields["share"], result, fields["problem"])
    except (ValueError, TypeError, KeyError):  # Cut short by a kill, or printed by a library.
        return None


def _send(status: CountStatus) -> None:
    print(json.dumps(asdict(status)), flush=True)


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _serve(n: int) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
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
