import math
import multiprocessing
import os
import signal
import time
from contextlib import closing

import pytest

from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.workers import map_unordered
from tests.support import posix_only


def id_after(seconds):
    time.sleep(seconds)
    return os.getpid()


def miss_signals(_):
    signal.signal(signal.SIGTERM, signal.SIG_IGN)


@pytest.fixture(autouse=True)
def no_worker_is_left():
    before = set(multiprocessing.active_children())
    yield
    assert set(multiprocessing.active_children()) <= before


@pytest.mark.parametrize("tasks", [0, 1, 50])
def test_every_task_is_done_once(tasks):
    assert sorted(map_unordered(abs, range(-tasks, 0), 2)) == list(range(1, tasks + 1))


def test_what_a_call_raises_reaches_the_caller():
    with pytest.raises(ValueError):
        list(map_unordered(math.sqrt, [4, -1], 2))


def test_a_worker_that_dies_at_its_task_is_an_error():
    with pytest.raises(QueensError, match="ended from outside"):
        list(map_unordered(os._exit, [1], 1))


def test_a_worker_that_misses_the_signal_ends_too():
    assert list(map_unordered(miss_signals, [0, 0], 2)) == [None, None]


@posix_only
def test_closing_ends_a_busy_worker_after_an_idle_one_was_killed():
    with closing(map_unordered(id_after, [3600, 0], 2)) as results:
        os.kill(next(results), signal.SIGKILL)
        assert multiprocessing.active_children()
