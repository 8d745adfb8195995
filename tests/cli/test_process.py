"""The command as a process: its pipes, its encodings and its signals."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from queens_tui.cli import screen
from tests.support import BACKTRACK, posix_only

COMMAND = [sys.executable, "-m", "queens_tui"]


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.run([*COMMAND, *line.split()], **pipes | options, timeout=120)


@pytest.fixture
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("check [0,1,2,3]", 1),
        ("check [1,3,0,2] missing.txt --json", 2),
        ("check [1,3,0,2]", 0),
        ("solve 3 --all --json", 1),
        ("solve 8 --all --max-steps 2000", 1),
        ("solve 4 --all -a one.py", 1),
        ("solve 20 --all", 0),
        ("solve 16 --all --json", 0),
        ("compare 4 --trials 2", 0),
    ],
)
def test_a_closed_pipe_does_not_change_the_exit_code(line, code, closed_pipe, tmp_path):
    (tmp_path / "one.py").write_text(
        "from queens_tui import Place\n"
        "def solve(n, rng):\n"
        "    yield from map(Place, range(4), [1, 3, 0, 2])\n"
    )
    ran = run(line, stdout=closed_pipe)
    assert ran.returncode == code, ran.stderr
    assert b"Error" not in ran.stderr and b"cannot write" not in ran.stderr


def test_notes_that_nobody_reads_do_not_stop_the_results(closed_pipe):
    ran = run("solve --pin [1,-1,-1,-1] --format list", stderr=closed_pipe)
    assert (ran.returncode, ran.stdout) == (0, b"[1, 3, 0, 2]\n")


@posix_only
def test_streams_that_are_closed_from_the_start():
    ran = run("check [0,1,2,3] --json", preexec_fn=lambda: os.close(1))
    assert (ran.returncode, ran.stderr) == (1, b"")
    shutil.copy(BACKTRACK, "mine.py")
    ran = run("solve 4 -a mine.py --format list", preexec_fn=lambda: os.close(2))
    assert (ran.returncode, ran.stdout) == (0, b"[1, 3, 0, 2]\n")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_results_lost_to_a_full_disk_are_an_error():
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        ran = run("count 4", stdout=full)
    assert ran.returncode == 2
    assert ran.stderr == b"queens-tui: cannot write the output: no space left on device\n"


def test_a_name_that_the_output_cannot_encode_is_spelt_out():
    shutil.copy(BACKTRACK, "八皇后.py")
    ran = run("compare 4 -a 八皇后.py --trials 1", env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert ran.returncode == 0
    assert rb"\u516b\u7687\u540e.py" in ran.stdout


def start_recording(folder, **options):
    command = [*COMMAND, "record", "30", "--max-steps", "1000000000", "-o", "run.jsonl"]
    process = subprocess.Popen(command, **options)
    while not any(draft.stat().st_size for draft in folder.glob(".queens-*.tmp")):
        assert process.poll() is None
        time.sleep(0.01)
    return process


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_draft(name, tmp_path):
    number = getattr(signal, name)
    process = start_recording(tmp_path, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
    process.send_signal(number)
    assert (process.wait(), list(tmp_path.iterdir())) == (-number, [])


@posix_only
def test_under_nohup_a_hangup_stays_ignored(tmp_path):
    def nohup():
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    process = start_recording(tmp_path, preexec_fn=nohup)
    process.send_signal(signal.SIGHUP)
    process.terminate()
    assert process.wait() == -signal.SIGTERM


@posix_only
def test_a_file_is_written_whole_though_standard_output_is_closed(tmp_path):
    assert run("solve 6 --all -o all.list", preexec_fn=lambda: os.close(1)).returncode == 0
    assert len((tmp_path / "all.list").read_text().splitlines()) == 4


@pytest.mark.parametrize(("platform", "stream"), [("win32", "__stdout__"), ("linux", "__stderr__")])
def test_the_screen_needs_the_stream_that_it_draws_on(platform, stream, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        drawn_on = screen._drawn_on()
    assert drawn_on is getattr(sys, stream)
