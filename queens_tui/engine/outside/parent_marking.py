"""Running a program untraced, within limits, for its answer alone."""

import subprocess
import threading
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

import psutil
from msgspec import DecodeError, json

from queens_tui.engine.outside.parent_source import end_child, start_child
from queens_tui.engine.outside.programs.launch import Order
from queens_tui.engine.outside.reports import Marking, Verdict

_POLL = 0.02
_READING_SECONDS = 120.0


class Limits(NamedTuple):
    seconds: float = 10.0
    megabytes: int = 1024


def mark(order: Order, limits: Limits, cancelled: threading.Event) -> Marking:
    child = start_child("child_answer", [order.as_argument()], echo=False)
    heard: list[bytes] = []
    listener = threading.Thread(target=_listen, args=(child, heard), daemon=True)
    try:
        assert child.stdout
        child.stdout.readline()
        listener.start()
        started = monotonic()
        while listener.is_alive() and child.poll() is None and not cancelled.is_set():
            listener.join(_POLL)
            seconds = monotonic() - started
            if seconds > limits.seconds + _READING_SECONDS * bool(heard):
                problem = f"it was still running after {limits.seconds:g} s"
                return Marking(order.n, Verdict.TIMEOUT, problem, seconds)
            if _megabytes(child.pid) > limits.megabytes:
                problem = f"it took more than {limits.megabytes:,} MB of memory"
                return Marking(order.n, Verdict.ERROR, problem, seconds)
        with suppress(subprocess.TimeoutExpired):
            child.wait(1)
    finally:
        end_child(child)
    listener.join(1)
    try:
        return json.decode(b"".join(heard), type=Marking)
    except DecodeError:
        problem = f"its process ended abruptly, with code {child.returncode}"
        return Marking(order.n, Verdict.ERROR, problem, monotonic() - started)


def _listen(child: subprocess.Popen[bytes], heard: list[bytes]) -> None:
    assert child.stdout
    with child.stdout as pipe:
        for line in pipe:
            heard.append(line)


def _megabytes(pid: int) -> float:
    """Of a process and all that it has started."""
    try:
        process = psutil.Process(pid)
        family = [process, *process.children(recursive=True)]
        return sum(int(one.memory_info().rss) for one in family) / 2**20
    except psutil.Error:
        return 0
