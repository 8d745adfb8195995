"""Standard output and error whose reader may leave, without changing a command's verdict."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import IO, TYPE_CHECKING, TextIO

from queens_tui.cli.waiting import waiting_line

if TYPE_CHECKING:
    from typing_extensions import Buffer

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


class _GuardedStream(io.RawIOBase):
    """Drops what follows a failure. Only a result that somebody awaits makes it an error."""

    def __init__(self, raw: IO[bytes], *, results: bool) -> None:
        self._raw, self._results = raw, results
        self.lost, self._is_terminal = False, raw.isatty()

    def write(self, data: "Buffer") -> int:
        if not self._is_terminal:
            return self.write_through(data)
        with waiting_line.making_way(bytes(data)):
            return self.write_through(data)

    def write_through(self, data: "Buffer") -> int:
        if not self.lost:
            try:
                return self._raw.write(data)
            except OSError as error:
                self.lost = True
                if self._results and error.errno not in _CLOSED_PIPE:
                    raise
        return memoryview(data).nbytes

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._raw.fileno()

    def isatty(self) -> bool:
        return self._raw.isatty()


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Guards the process's own streams, and leaves alone any that a caller has put in."""
    with ExitStack() as stack:
        if sys.stdout is sys.__stdout__:
            stack.enter_context(redirect_stdout(stack.enter_context(_guarded(sys.stdout, 1))))
        if sys.stderr is sys.__stderr__:
            errors = stack.enter_context(
                redirect_stderr(stack.enter_context(_guarded(sys.stderr, 2)))
            )
            raw = getattr(errors.buffer, "raw", None)
            if isinstance(raw, _GuardedStream) and raw.isatty():
                stack.enter_context(waiting_line.shown_by(raw.write_through))
        yield


def reader_has_left() -> bool:
    """Whether what goes to standard output is now dropped."""
    raw_stream = getattr(sys.stdout.buffer, "raw", None)
    return isinstance(raw_stream, _GuardedStream) and raw_stream.lost


@contextmanager
def _guarded(stream: TextIO | None, descriptor: int) -> Iterator[TextIO]:
    closed = stream is None
    if stream is None:
        # Left closed, its number would go to the next file opened, and be missing in children.
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        os.set_inheritable(descriptor, True)
        stream = open(descriptor, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
    raw_stream = _GuardedStream(
        getattr(stream.buffer, "raw", stream.buffer), results=descriptor == 1
    )
    raw_stream.lost = closed
    guarded = io.TextIOWrapper(
        io.BufferedWriter(raw_stream),
        stream.encoding,
        "backslashreplace",
        line_buffering=bool(stream.line_buffering or getattr(stream, "write_through", False)),
    )
    try:
        yield guarded
    finally:
        with suppress(OSError):
            guarded.flush()
