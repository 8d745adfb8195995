"""Starting Python children by forking one that has its modules loaded: a tenth of the time.

The server, used on Linux, has a bare environment and has run no program, so each fork starts clean.
"""

import os
import pickle
import shutil
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

from queens_tui.helpers.processes import module_command
from queens_tui.sandbox.confining import bare_environment
from queens_tui.sandbox.guard import Guard

_SENDING = threading.Lock()


class ForkedProcess:
    """As much of `Popen` as a `ChildProcess` needs. `pid` is that of the program's guard."""

    stderr = None

    def __init__(self, module: str, root: Path, folder: Path) -> None:
        self.returncode: int | None = None
        self._waiting = threading.Lock()
        (their_input, typed), (printed, their_output), (news, their_news) = (
            os.pipe() for _ in range(3)
        )
        theirs = [their_input, their_output, their_news]
        self.stdin, self.stdout, self._news = (
            os.fdopen(typed, "wb"),
            os.fdopen(printed, "rb"),
            os.fdopen(news, "rb"),
        )
        message = pickle.dumps((os.getpid(), root, folder, bare_environment(root)))
        try:
            with _SENDING:
                if _server(module)[0].poll() is not None:
                    _server.cache_clear()
                socket.send_fds(_server(module)[1], [message], theirs)
        finally:
            for descriptor in theirs:
                os.close(descriptor)
        if not (pid := self._news.readline()):
            raise ChildProcessError("the process that starts programs has ended")
        self.pid = int(pid)

    def wait(self) -> int:
        with self._waiting:
            if self.returncode is None:
                with self._news:
                    self.returncode = int(self._news.readline() or -signal.SIGKILL)
        return self.returncode

    def terminate(self) -> None:
        if self.returncode is None:
            with suppress(OSError):
                os.kill(self.pid, signal.SIGTERM)


@cache
def _server(module: str) -> tuple[subprocess.Popen[bytes], socket.socket]:
    """It ends when this process does, since its socket then closes."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        server = subprocess.Popen(
            [*module_command(__name__), module],
            stdin=theirs.fileno(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd="/",
            env={**bare_environment(Path("/")), "PYTHONHASHSEED": "0"},
            start_new_session=True,
        )
    return server, ours


def _serve(module: str) -> None:
    main, requests = import_module(module).main, socket.socket(fileno=os.dup(0))
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The kernel then clears away the guards.
    while (request := socket.recv_fds(requests, 2**16, 3))[0]:
        if os.fork() == 0:
            requests.close()
            _start(*request[:2])
            main()
            os._exit(1)
        for descriptor in request[1]:
            os.close(descriptor)


def _start(message: bytes, descriptors: list[int]) -> None:
    """Returns in the child. Its guard stays, to tell its own id and then the child's exit code."""
    typed, printed, news = descriptors
    owner, root, folder, environment = pickle.loads(message)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.dup2(typed, 0)
    os.dup2(printed, 1)
    os.close(typed)
    os.close(printed)
    guard = Guard(owner, root)
    os.write(news, b"%d\n" % os.getpid())
    if pid := os.fork():
        os.close(1)
        with suppress(OSError):
            os.write(news, b"%d\n" % guard.wait(pid))
        sys.stdin.buffer.read()  # Until its owner has done, the CPU time can be read from it.
        shutil.rmtree(root, ignore_errors=True)  # An owner that was killed cannot.
        os._exit(0)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    os.setsid()
    os.close(news)
    os.chdir(folder)
    os.environ.update(environment)


if __name__ == "__main__":
    _serve(sys.argv[1])
