"""A user's own solver. It runs in a child process: the only way to cancel one that hangs."""

import os
import signal
import subprocess
import sys
import threading
import time
import warnings
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path
from queue import Empty, Full, Queue

from msgspec import msgpack

from queens_tui.engine.board import Board
from queens_tui.engine.events import NOWHERE, Ending, Event, Outcome, Place, Solution
from queens_tui.engine.outside.child_process import Parcel
from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers.base import Origin, Solver
from queens_tui.engine.solvers.narrator import Narrator
from queens_tui.engine.sources import Source
from queens_tui.errors import QueensError
from queens_tui.files import expand_home
from queens_tui.text import plural, printable

_PATIENCE = 1.0
"""Seconds without an event before a solver counts as busy."""


class OwnSolver(Solver):
    definition = "a user's solver; each Place, Move or Reject is one evaluation unless it says more"
    origin = Origin.FILE

    def __init__(self, problem: Problem, path: Path) -> None:
        self.path = expand_home(path)
        self.name = printable(path.name)
        if problem.pins is not None or problem.start is not None:
            raise QueensError(
                f"{self.name} is given only n and rng, so it takes no --pin or --from"
            )
        self.pseudocode = [printable(line.expandtabs(4)) for line in _read(self.path).split("\n")]
        super().__init__(problem)

    @property
    def algorithm(self) -> str:
        return str(self.path)

    def open(self, seed: int, find_all: bool, echo: bool) -> Source:
        return _ChildSource(self, seed, find_all, echo)

    def make_narrator(self) -> "OwnNarrator":
        return OwnNarrator(self)


class OwnNarrator(Narrator[OwnSolver]):
    def __init__(self, solver: OwnSolver) -> None:
        super().__init__(solver)
        self.pseudocode = solver.pseudocode

    def introduce(self, board: Board) -> str:
        return f"The board starts empty, and {self.solver.name} has yet to yield."

    def warning(self, event: Event | None) -> str:
        return event.note if isinstance(event, Solution) else ""

    def explain(self, board: Board, event: Event) -> str:
        if warning := self.warning(event):
            return warning
        said = super().explain(board, event)
        if isinstance(event, Place) and board.placed == board.n and (pair := board.first_attack()):
            attacks = plural(board.attacks, "attack")
            said = (
                f"The board is full but still has {attacks}: the queens {self.names.clash(*pair)}."
            )
        return f"{said} {event.note}".rstrip()


def _read(path: Path) -> str:
    try:
        source = decode_source(path.read_bytes())
        with warnings.catch_warnings(action="ignore"):
            compile(source, str(path), "exec")
    except OSError as error:
        raise QueensError(f"cannot read {path}: {(error.strerror or '').lower()}") from None
    except SyntaxError as error:
        where = f", line {error.lineno}" if error.lineno else ""
        raise QueensError(f"{path}{where}: {type(error).__name__}: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise QueensError(f"cannot read {path} as Python: {error}") from None
    return source.rstrip()


class _ChildSource:
    def __init__(self, solver: OwnSolver, seed: int, find_all: bool, echo: bool) -> None:
        self.ending: Ending | None = None
        self.ready = False
        self._name = solver.name
        arguments = map(str, (solver.path, solver.n, seed, find_all, echo))
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", Parcel.__module__, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if echo else subprocess.DEVNULL,
            env={**os.environ, "PYTHONHASHSEED": "0"},
            start_new_session=True,
        )
        # A short queue holds the child back once it is a little ahead.
        self._parcels: Queue[Parcel | None] = Queue(4)
        self._closed = False
        self._line = NOWHERE
        self._silent_since: float | None = None
        threading.Thread(target=self._receive, daemon=True).start()

    def take(self) -> list[Event]:
        try:
            parcel = self._parcels.get(timeout=0.002)
        except Empty:
            parcel = Parcel([], self._line)
        else:
            self.ready = True
        if parcel is None:
            stopped = f"{self._name}: its process ended abruptly, with code {self._child.poll()}"
            self.ending = Ending(Outcome.ERROR, stopped)
            return []
        self.ending = parcel.ending
        if parcel.events:
            self._line, self._silent_since = NOWHERE, None
        elif self.ready:
            self._line, self._silent_since = parcel.line, self._silent_since or time.monotonic()
        return parcel.events

    def busy_line(self) -> int | None:
        silent = self._silent_since and time.monotonic() - self._silent_since > _PATIENCE
        return self._line if silent and not self.ending else None

    def close(self) -> None:
        self._closed = True
        if sys.platform != "win32" and self._child.poll() is None:
            with suppress(OSError):
                os.killpg(self._child.pid, signal.SIGKILL)  # With whatever it has started.
        self._child.kill()
        self._child.wait()
        if self._child.stdin:
            self._child.stdin.close()

    def _receive(self) -> None:
        assert self._child.stdout
        with self._child.stdout as pipe:
            while size := int.from_bytes(pipe.read(4)):
                if len(data := pipe.read(size)) == size:
                    self._deliver(msgpack.decode(data, type=Parcel))
        self._child.wait()
        self._deliver(None)

    def _deliver(self, parcel: Parcel | None) -> None:
        while not self._closed:
            with suppress(Full):
                return self._parcels.put(parcel, timeout=0.2)
        return None
