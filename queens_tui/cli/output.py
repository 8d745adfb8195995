"""Results to standard output; notes and progress to standard error."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from queens_tui.export import versioned
from queens_tui.files import atomic_write
from queens_tui.text import printable

Report = Callable[[float, float], None]
"""Takes how much is done, and out of how much."""


def note(text: str) -> None:
    print(printable(text), file=sys.stderr)


def print_json(document: Mapping[str, object]) -> None:
    print(versioned.document(document))


@contextmanager
def writing(path: Path | None, force: bool) -> Iterator[BinaryIO]:
    """The file that `-o` names, whole or not at all; or else standard output."""
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.flush()
        return
    with atomic_write(path, replace=force) as stream:
        yield stream
    note(f"Wrote {path}.")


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
