"""A program's standard output, however it writes to it."""

import io
import os
import sys
from contextlib import suppress
from tempfile import TemporaryFile
from typing import TYPE_CHECKING

from queens_tui.programs.plan import MAX_PRINTED

if TYPE_CHECKING:
    from typing_extensions import Buffer

_TAIL = 400


class Printed(io.BufferedIOBase):
    """Puts a file behind descriptor 1. With `echo`, what is printed goes to standard error too."""

    name = "<stdout>"

    def __init__(self, echo: bool) -> None:
        self.tail = ""
        """The last few lines."""
        self._file, self._echo, self._size = TemporaryFile(buffering=0), echo, 0  # noqa: SIM115
        os.dup2(self._file.fileno(), 1)
        sys.stdout = io.TextIOWrapper(self, "utf-8", "replace", write_through=True)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """It stays open: a wrapper that is thrown away would close it."""

    def write(self, data: "Buffer") -> int:
        written = bytes(data)
        if self._size < MAX_PRINTED:
            self._size += self._file.write(written)
        self.show(written)
        return len(written)

    def show(self, data: bytes) -> None:
        """For what is seen, but is no part of its answer."""
        self.tail = (self.tail + data.decode(errors="replace"))[-_TAIL:]
        if self._echo:
            os.write(2, data)

    def text(self) -> str:
        with suppress(Exception):
            sys.stdout.flush()
        self._file.seek(0)
        return self._file.read(MAX_PRINTED).decode(errors="replace")
