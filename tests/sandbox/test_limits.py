import os
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from queens_tui.programs.plan import Exit, Mode, Request
from queens_tui.programs.process.source import ChildSource
from queens_tui.programs.starting import plan_of, start
from queens_tui.sandbox import limits
from queens_tui.sandbox.limits import Exceeded, Limits, Meter
from tests.sample_programs import write

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
PRELUDE = """
import os, threading, time
def compute(seconds):
    until = time.process_time() + seconds
    while time.process_time() < until: pass
def rest(seconds=None):
    threading.Event().wait(seconds)
while not os.path.exists("go"): rest(0.01)
"""


@contextmanager
def metered(folder, script, allowed):
    """The script starts only once its meter is made."""
    plan = plan_of(Path(write(folder, PRELUDE + script)))[1]
    child = start(Request(plan, 4, 0, Mode.ANSWER), True)
    with closing(ChildSource("program.py", child, 100)) as source:
        source.wait_for(lambda: source.ready, 60)
        meter = Meter(child, allowed)
        (child._root / "program" / "go").touch()
        yield source, meter


def first_exceeded(source, meter):
    while True:
        source.take(0.02)
        if (exceeded := meter.check()) or source.ending:
            return exceeded


def test_an_endless_loop_uses_up_its_cpu_time(tmp_path):
    with metered(tmp_path, "compute(60)", Limits(0.2)) as (source, meter):
        assert first_exceeded(source, meter) is Exceeded.CPU
        assert meter.describe(Exceeded.CPU) == "it was still running after 0.2 s"


def test_waiting_is_no_cpu_time(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "_WALL_EXTRA", 0)
    with metered(tmp_path, "rest()", Limits(0.3)) as (source, meter):
        assert first_exceeded(source, meter) is Exceeded.WALL


def test_a_program_that_ended_while_we_were_stopped_is_within_its_limits(tmp_path, monkeypatch):
    with metered(tmp_path, "compute(0.3)", Limits()) as (source, meter):
        source.wait_for(lambda: False, 60)
        monkeypatch.setattr(limits, "monotonic", lambda: time.monotonic() + 3600)
        assert meter.check() is None and not source.report(Exit).problem
        assert meter.seconds > 0.25 or sys.platform != "linux"


@on_linux
@pytest.mark.parametrize("leave", ["", "os.setsid(); os.fork() and os._exit(0); "])
def test_the_time_of_ended_children_and_orphans_counts(tmp_path, leave):
    script = f"""
for _ in range(100):
    if not os.fork(): {leave}compute(0.01); os._exit(0)
    os.wait(); rest(0.02)
"""
    with metered(tmp_path, script, Limits(0.7)) as (source, meter):
        assert first_exceeded(source, meter) is Exceeded.CPU


@on_linux
@pytest.mark.parametrize(("own", "exceeded"), [(0, None), (60, Exceeded.MEMORY)])
def test_memory_that_workers_share_counts_once(tmp_path, own, exceeded):
    script = f"""
shared = b"x" * (60 << 20)
for _ in range(4):
    if not os.fork(): own = b"y" * ({own} << 20); rest()
rest({30 if own else 0.5})
"""
    with metered(tmp_path, script, Limits(megabytes=200)) as (source, meter):
        assert first_exceeded(source, meter) is exceeded


@pytest.mark.parametrize(
    "script",
    [
        "with open('log', 'wb') as log:\n    for _ in range(100): log.write(bytes(2**20))",
        "for at in range(100): open(str(at), 'wb').write(bytes(2**20))\nrest()",
        "os.mkdir('../up')\nfor at in range(12_000): open(f'../up/{at}', 'w').close()\nrest()",
    ],
)
def test_a_program_that_fills_its_folder_is_ended_though_nobody_checks(tmp_path, script):
    with metered(tmp_path, script, Limits()) as (source, meter):
        source.wait_for(lambda: False, 60)
        assert meter.check() is Exceeded.DISK
        assert meter.describe(Exceeded.DISK) in source.final.message


@pytest.mark.skipif(os.name != "posix", reason="needs RLIMIT_FSIZE")
def test_no_single_write_passes_the_limit(tmp_path):
    with metered(tmp_path, "open('log', 'wb').write(bytes(80 << 20))", Limits()) as (source, _):
        source.wait_for(lambda: False, 60)
        assert (source.child._root / "program" / "log").stat().st_size <= 64 << 20


@on_linux
def test_a_guard_answers_a_signal_that_did_not_interrupt_its_wait(tmp_path):
    script = """
import os, signal, subprocess, threading
from queens_tui.sandbox.guard import Guard
guard = Guard(os.getppid(), ".")
threading.Timer(0.3, lambda: signal.pthread_kill(threading.get_ident(), signal.SIGTERM)).start()
print(guard.wait(subprocess.Popen(["sleep", "30"]).pid))
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path) == b"-9\n"
