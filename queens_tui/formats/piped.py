"""A trace that is still being written, by a program at the other end of a pipe."""

import io
import threading
from collections.abc import Iterator
from itertools import count
from tempfile import TemporaryFile
from time import monotonic

from queens_tui.engine.events import NOWHERE
from queens_tui.engine.sources import GeneratorSource, Search

LONGEST_LINE = 32 * 2**20
_LEAD = 16 * 2**20
_PATIENCE = 1.0

Lines = Iterator[tuple[int, str] | None]
"""Each line that is not blank, with its number; or None, while the next has yet to come."""


class Pipe:
    """Keeps what it has read in a temporary file, so that it can be played from the start again."""

    def __init__(self, descriptor: int, encoding: str | None = None) -> None:
        raw = io.FileIO(descriptor)
        self._stream = io.TextIOWrapper(io.BufferedReader(raw), encoding or "utf-8-sig", "replace")
        self._spool = TemporaryFile()  # noqa: SIM115
        self._written = self._played = 0
        self._ended = False
        self._last_heard = monotonic()
        self._news = threading.Condition()
        threading.Thread(target=self._receive, daemon=True).start()

    @property
    def silent(self) -> bool:
        """Whether all has been played, and the program has said no more for a while."""
        waiting = self._played == self._written and not self._ended
        return waiting and monotonic() - self._last_heard > _PATIENCE

    def lines(self) -> Lines:
        offset = 0
        for number in count(1):
            while (data := self._line_at(offset)) is None:
                yield None
            if not data:
                return
            offset += len(data)
            if data.strip():
                yield number, data.decode()

    def _line_at(self, offset: int) -> bytes | None:
        with self._news:
            if not self._news.wait_for(lambda: offset < self._written or self._ended, 0.002):
                return None
            self._spool.seek(offset)
            data = self._spool.readline()
            self._played = offset + len(data)
            self._news.notify_all()
            return data

    def _receive(self) -> None:
        try:
            while text := self._stream.readline(LONGEST_LINE):
                with self._news:
                    self._news.wait_for(lambda: self._written - self._played < _LEAD)
                    self._spool.seek(self._written)
                    self._written += self._spool.write(text.encode())
                    self._last_heard = monotonic()
                    self._news.notify_all()
                if len(text) == LONGEST_LINE:
                    break
        except (OSError, UnicodeError):
            pass  # The trace is cut off here, and says so.
        self._ended = True


class PipeSource(GeneratorSource):
    def __init__(self, search: Search, pipe: Pipe) -> None:
        super().__init__(search)
        self._pipe = pipe

    def busy_line(self) -> int | None:
        return NOWHERE if self._pipe.silent else None
