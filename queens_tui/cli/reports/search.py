"""What the commands that search without a screen say while they do, and afterwards."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from queens_tui.cli.output import note
from queens_tui.engine.events import Outcome
from queens_tui.engine.phrases import in_words
from queens_tui.engine.runs.job import Progress, Result, Standing
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import plural


@contextmanager
def step_counter() -> Iterator[Progress | None]:
    """A search has no known length, so its progress on a terminal is a count."""
    if not sys.stderr.isatty():
        yield None
        return
    due, width = monotonic() + 0.5, 0

    def show(run: Standing) -> None:
        nonlocal due, width
        if monotonic() >= due:
            board, step = run.board, run.stats.steps
            text = f"step {step:,}, {board.placed:,} placed, {plural(board.attacks, 'attack')}"
            if run.busy_line() is not None:
                text += "; the solver gives no new step"
            print("\r" + text.ljust(width), end="", file=sys.stderr, flush=True)
            width = len(text)
            due = monotonic() + 0.1

    try:
        yield show
    finally:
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
