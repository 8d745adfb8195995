"""A command in a real pseudo-terminal, with the time at which each piece of its output came."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter
from typing import Self

import psutil

QUEENS_TUI = str(Path(sys.executable).with_name("queens-tui"))
_ESCAPE = re.compile(rb"\x1b\[[0-9;?<>=]*[ -/]*[@-~]")


class Terminal:
    """It reads the raw stream: emulating a screen would be slower than the app being measured."""

    def __init__(self, command: Sequence[str], size: tuple[int, int] = (160, 48)) -> None:
        self._fd, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        env = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        env["QUEENS_TUI_CONFIG"] = os.devnull
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        self.started = perf_counter()
        self._child = subprocess.Popen(
            command, stdin=child, stdout=child, stderr=child, env=env, start_new_session=True
        )
        os.close(child)
        self.process = psutil.Process(self._child.pid)
        self._unread = b""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._child.kill()
        self._child.wait()
        os.close(self._fd)

    def press(self, keys: str) -> None:
        os.write(self._fd, keys.encode())

    def watch(self, pattern: str, seconds: float, first: bool = False) -> list[tuple[float, str]]:
        """Each match within so many seconds, with its time."""
        found: list[tuple[float, str]] = []
        deadline, wanted = perf_counter() + seconds, re.compile(pattern.encode())
        while (left := deadline - perf_counter()) > 0 and not (first and found):
            if select.select([self._fd], [], [], left)[0]:
                text = _ESCAPE.sub(b"", self._unread + os.read(self._fd, 1 << 16))
                matches = list(wanted.finditer(text))
                found += [
                    (perf_counter(), match[match.lastindex or 0].decode()) for match in matches
                ]
                self._unread = text[matches[-1].end() if matches else 0 :][-200:]
        return found

    def wait_for(self, pattern: str, seconds: float = 60) -> tuple[float, str]:
        if not (found := self.watch(pattern, seconds, first=True)):
            raise TimeoutError(f"{pattern!r} did not appear in {seconds} s")
        return found[0]

    def idle(self, seconds: float) -> None:
        self.watch("(?!)", seconds)
        self._unread = b""

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 2**20
