"""Child processes that never outlive their parent."""

import os
import sys
import threading
from collections.abc import Callable


def end_with_parent() -> None:
    """For a child in a session of its own, whose standard input is a pipe from its parent."""
    # A duplicate stays open, and unread, whatever else is done with standard input.
    pipe = os.dup(0)
    if sys.platform == "linux":
        import fcntl

        # The kernel ends this process group when the pipe closes, even amid a long call into C.
        fcntl.fcntl(pipe, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_ASYNC)
    exit_after(lambda: os.read(pipe, 1))


def exit_after(wait: Callable[[], object]) -> None:
    """End this process as soon as `wait` returns, whatever its main thread is doing."""
    threading.Thread(target=lambda: (wait(), os._exit(0)), daemon=True).start()
