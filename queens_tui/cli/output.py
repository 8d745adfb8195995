"""Results to standard output; notes and progress to standard error."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from queens_tui.text import printable

Report = Callable[[float, float], None]
"""Takes how much is done, and out of how much."""


def note(text: str) -> None:
    print(printable(text), file=sys.stderr)


def print_json(document: Mapping[str, object]) -> None:
    print(json.dumps({"version": 1, **document}))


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
