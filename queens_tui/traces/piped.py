"""A trace that is still being written, by a program at the other end of a pipe."""

import io
import threading
from collections.abc import Iterator
from tempfile import TemporaryFile
from time import monotonic

from queens_tui.engine.events import NOWHERE
from queens_tui.engine.sources import GeneratorSource, Search
from queens_tui.traces.lines import LONGEST_LINE

_BLOCK = 2**16
_LEAD = 16 * 2**20
_BUSY_AFTER = 1.0

Lines = Iterator[tuple[int, str]]
"""Each line with its number. The text is empty while that line has yet to come."""


class Pipe:
    """Keeps what it has read in a temporary file, so that it can be played from the start again."""

    def __init__(self, descriptor: int, encoding: str | None = None) -> None:
        raw = io.FileIO(descriptor)
        self._stream = io.TextIOWrapper(io.BufferedReader(raw), encoding or "utf-8-sig", "replace")
        self._spool = TemporaryFile()  # noqa: SIM115
        self._written = self._played = 0
        self._ended = False
        self._last_line_at = monotonic()
        self._news = threading.Condition()
        threading.Thread(target=self._receive, daemon=True).start()

    @property
    def silent(self) -> bool:
        """Whether all has been played, and the program has said no more for a while."""
        waiting = self._played == self._written and not self._ended
        return waiting and monotonic() - self._last_line_at > _BUSY_AFTER

    def lines(self) -> Lines:
        offset, number = 0, 1
        while not (self._ended and offset == self._written):
            block = self._block_at(offset)
            yield from enumerate([data.decode() for data in block] or [""], number)
            offset, number = offset + sum(map(len, block)), number + len(block)

    def _block_at(self, offset: int) -> list[bytes]:
        with self._news:
            self._played = max(self._played, offset)
            self._news.notify_all()
            self._news.wait_for(lambda: offset < self._written or self._ended, 0.002)
            self._spool.seek(offset)
            return self._spool.readlines(_BLOCK)

    def _receive(self) -> None:
        try:
            while text := self._stream.readline(LONGEST_LINE):
                with self._news:
                    self._news.wait_for(lambda: self._written - self._played < _LEAD)
                    self._spool.seek(self._written)
                    self._written += self._spool.write(text.encode())
                    self._last_line_at = monotonic()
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
