"""What the commands that search without a screen say while they do, and afterwards."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from queens_tui.cli.output import note
from queens_tui.engine.events import Outcome
from queens_tui.engine.phrases import in_words
from queens_tui.engine.runs.job import Progress, Result, Standing
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import plural

_SECOND = 1.0


@contextmanager
def step_counter(shown: bool = True, waits: bool = False) -> Iterator[Progress | None]:
    """A search has no known length, so its progress on a terminal is a count.

    One that `waits` for a user's program, to start or to end, shows for how long it has.
    """
    if not (shown and sys.stderr.isatty()):
        yield None
        return
    due, width, silent = monotonic() + 0.5, 0, 0
    done = threading.Event()

    def write(text: str) -> None:
        nonlocal width
        print("\r" + text.ljust(width), end="", file=sys.stderr, flush=True)
        width = len(text)

    def show(run: Standing) -> None:
        nonlocal due, silent
        silent = 0
        if monotonic() >= due:
            board, step = run.board, run.stats.steps
            text = f"step {step:,}, {board.placed:,} placed, {plural(board.attacks, 'attack')}"
            if run.busy_line() is not None:
                text += "; the solver gives no new step"
            write(text)
            due = monotonic() + 0.1

    def count_seconds() -> None:
        nonlocal silent
        while waits and not done.wait(_SECOND):
            silent += 1
            if silent > 1:
                write(f"waiting for the program, {silent} s")

    waiting = threading.Thread(target=count_seconds, daemon=True)
    waiting.start()
    try:
        yield show
    finally:
        done.set()
        waiting.join()
        if width:
            print("\r" + " " * width, end="\r", file=sys.stderr)


def checked(result: Result) -> Result:
    """A solver that breaks a rule is bad input."""
    if result.outcome is Outcome.ERROR:
        raise QueensError(f"{result.message} (after {plural(result.stats.steps, 'step')})")
    return result


def report(result: Result) -> int:
    """Say how a search ended, and give the exit code."""
    steps = [plural(result.stats.steps, "step")] if result.stats.steps else []
    facts = [f"N {result.n:,}", f"seed {result.seed}", *steps, f"{result.seconds:.3f} s"]
    if result.account:
        note(result.account)
    note(result.message)
    note(f"{result.algorithm}: {in_words(result.outcome)}, {', '.join(facts)}")
    return 0 if result.solved else 1
