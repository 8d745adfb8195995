"""Cancelled judging starts nothing more, waits for nothing, and gives no verdict."""

import sys
import threading
from concurrent.futures import CancelledError

import pytest

from queens_tui.engine.phrases import USUAL
from queens_tui.programs.compiled import compilers
from queens_tui.programs.judging import runs
from queens_tui.programs.judging.programs import Terms, judge
from queens_tui.programs.naming import ProgramName
from queens_tui.session import sizes
from tests.compiled_programs import C_COUNT, C_MAIN, needs_c
from tests.sample_programs import HOMEWORK, write


def test_no_run_starts_after_the_one_that_was_cancelled(monkeypatch):
    stop, started, start = threading.Event(), [], runs.start

    def start_and_cancel(request, *rest):
        started.append(request.n)
        stop.set()
        return start(request, *rest)

    monkeypatch.setattr(runs, "start", start_and_cancel)
    with pytest.raises(CancelledError):
        next(judge([ProgramName.parse(str(HOMEWORK))], Terms(), 1, stop))
    assert len(started) == 1


@needs_c
def test_a_compiler_is_ended_and_its_program_not_blamed(tmp_path, monkeypatch):
    names = [ProgramName.parse(str(write(tmp_path, C_COUNT + C_MAIN, "a.c")))]
    stop, endless = threading.Event(), [sys.executable, "-c", "import time; time.sleep(600)"]
    with monkeypatch.context() as patch, pytest.raises(CancelledError):
        patch.setattr(compilers, "confined", lambda _: stop.set() or endless)
        next(judge(names, Terms([6]), 1, stop))
    assert [judged.right for judged in judge(names, Terms([6]), 1)] == [True]


@pytest.mark.parametrize(("cancels", "reported"), [(True, 0), (False, 1)])
def test_a_failure_is_reported_only_while_the_verdicts_are_wanted(monkeypatch, cancels, reported):
    may_fail, working, failures = threading.Event(), [], []
    has_begun = threading.Event()

    def refuse(names, terms, jobs, stop):
        working.append(threading.current_thread())
        has_begun.set()
        may_fail.wait()
        stop.set()  # As `judge` does at any error.
        raise RuntimeError("cannot schedule new futures after interpreter shutdown")

    monkeypatch.setattr(sizes, "judge", refuse)
    monkeypatch.setattr(threading, "excepthook", failures.append)
    verdicts = sizes.Sizes(ProgramName.parse(str(HOMEWORK)), None, USUAL)
    has_begun.wait()
    if cancels:
        verdicts.cancel()
    may_fail.set()
    working[0].join()
    assert len(failures) == reported and verdicts.is_complete
