"""Results to standard output; notes and progress to standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct

from queens_tui.export import versioned
from queens_tui.export.spreadsheet import write_rows
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import atomic_write, check_writable
from queens_tui.helpers.text import listed, printable

Report = Callable[[float, float], None]
"""Takes how much is done, and out of how much."""


def note(text: str) -> None:
    print(printable(text), file=sys.stderr)


def print_json(document: Mapping[str, object]) -> None:
    print(versioned.document(document))


class Destination(Struct, frozen=True):
    """The file that `-o` names, or else standard output."""

    path: Path | None
    force: bool

    @property
    def kind(self) -> str:
        return self.path.suffix[1:].lower() if self.path else ""

    def check(self, writer: str = "", kinds: str = "") -> None:
        """Before any work is spent. A `writer` is a command or flag that takes only some kinds."""
        if self.path and kinds and self.kind not in kinds.split():
            suffixes = listed(f".{kind}" for kind in kinds.split())
            raise QueensError(f"{writer} writes a {suffixes} file, not {self.path}")
        if self.path:
            check_writable(self.path, replace=self.force)

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        """A file is written whole or not at all."""
        if self.path is None:
            yield sys.stdout.buffer
            sys.stdout.flush()
            return
        with atomic_write(self.path, replace=self.force) as stream:
            yield stream
        note(f"Wrote {self.path}.")

    def write_csv(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        with self.open() as stream:
            write_rows(stream, header, rows)


@contextmanager
def progress_bar(label: str) -> Iterator[Report]:
    """A bar with the time remaining, shown on a terminal from the first report on."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task(label, total=None)

    def report(done: float, total: float) -> None:
        bar.update(task, completed=done, total=total)
        bar.start()

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
