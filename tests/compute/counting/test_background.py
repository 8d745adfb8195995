import subprocess
import sys
import time

import psutil
import pytest

from queens_tui.compute.counting.background import BackgroundCount


def wait_for(condition):
    while not (value := condition()):
        time.sleep(0.01)
    return value


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def endless():
    """A count that will not finish, and its process."""
    before = set(psutil.Process().children())
    count = BackgroundCount(27)
    (child,) = set(psutil.Process().children()) - before
    yield count, child
    count.cancel()


def test_it_delivers_the_count_and_writes_nothing(capfd):
    count = BackgroundCount(8)
    result = wait_for(lambda: count.poll().result or count.poll().problem)
    assert (result.n, result.solutions, result.unique) == (8, 92, 12)
    count.cancel()
    assert (count.poll().share, count.poll().problem) == (1, None)
    assert capfd.readouterr() == ("", "")


def test_a_refusal_is_a_problem_and_not_an_exception():
    assert "from 0 to 27" in BackgroundCount(1000).poll().problem


def test_cancelling_ends_the_child(endless):
    count, child = endless
    assert count.poll().problem is None
    count.cancel()
    wait_for(lambda: has_ended(child))
    assert (count.poll().result, count.poll().problem) == (None, "cancelled")


def test_a_child_that_dies_is_reported(endless):
    count, child = endless
    child.kill()
    assert "ended early" in wait_for(lambda: count.poll().problem)


def test_the_parent_stays_free_of_numba_and_takes_the_child_with_it():
    script = (
        "import sys, time\n"
        "from queens_tui.compute.counting.background import BackgroundCount\n"
        "count = BackgroundCount(22)\n"
        "while not (count.poll().share or count.poll().problem): time.sleep(0.01)\n"
        "print(count.poll().problem, 'numba' in sys.modules, flush=True)\n"
        "sys.stdin.read()\n"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as parent:
        assert parent.stdout.readline() == "None False\n"
        (child,) = psutil.Process(parent.pid).children()
        parent.kill()
    wait_for(lambda: has_ended(child))
