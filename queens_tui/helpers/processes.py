"""How many processes to start, and how they end: none outlives its parent or leaves a file."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from queens_tui.helpers.files import remove_temporary_files

_ENDING_SIGNALS = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def module_command(module: str) -> list[str]:
    """The command that runs one of our modules, and imports nothing from the current folder."""
    return [sys.executable, "-P", "-m", module]


@contextmanager
def clean_up_on_signals() -> Iterator[None]:
    """A signal ends the process at once, as it would have, but without its half-written files."""

    def end(number: int, _: object) -> None:
        remove_temporary_files()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
        os._exit(128 + number)  # A container's first process ignores its own signals.

    with ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():
            for number in (getattr(signal, name, None) for name in _ENDING_SIGNALS):
                # Under `nohup`, a hangup is to stay ignored.
                if number and signal.getsignal(number) == signal.SIG_DFL:
                    restore.callback(signal.signal, number, signal.signal(number, end))
        yield


def end_with_parent() -> None:
    """For a child in a session of its own, whose standard input is a pipe from its parent."""
    # A duplicate stays open, and unread, whatever else is done with standard input. And on Windows
    # a thread that waits on standard input itself would hold up the import of NumPy.
    pipe = os.dup(0)
    if sys.platform == "linux":
        import fcntl

        # The kernel ends this process group when the pipe closes, even amid a long call into C.
        fcntl.fcntl(pipe, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_ASYNC)
    exit_after(lambda: os.read(pipe, 1))


def exit_after(wait: Callable[[], object]) -> None:
    """End this process as soon as `wait` returns, whatever its main thread is doing."""

    def end() -> None:
        wait()
        remove_temporary_files()
        os._exit(0)

    threading.Thread(target=end, daemon=True).start()
