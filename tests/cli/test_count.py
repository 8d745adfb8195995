import os
import signal
import subprocess
import sys

import pytest


def test_it_prints_the_bare_number(cli):
    assert cli("count") == (0, "92\n", "")
    assert cli("count", 0) == (0, "1\n", "")
    assert cli("count", 3) == (0, "0\n", "")
    assert cli("count", 8, "--unique") == (0, "12\n", "")
    assert cli("count", 14, "--jobs", 1) == (0, "365596\n", "")


def test_json_has_unique_only_when_asked(cli):
    plain, unique = cli("count", 6, "--json").json, cli("count", 6, "--unique", "--json").json
    assert plain.pop("seconds") > 0
    assert plain == {"version": 1, "n": 6, "solutions": 4}
    assert (unique["solutions"], unique["unique"]) == (4, 1)


def test_the_pinned_board_gives_n(cli):
    assert cli("count", "--pin", "0,-1,-1,-1,-1,-1,-1,-1").out == "4\n"
    assert cli("count", "--pin", "2,4,1,3", "--base", 1).out == "1\n"


def test_a_checkpoint_serves_only_its_own_count(cli):
    assert cli("count", 7, "--checkpoint", "saved").out == "40\n"
    assert cli("count", 7, "--checkpoint", "saved", "--unique").out == "6\n"
    assert cli("count", 8, "--checkpoint", "saved").code == 2


@pytest.mark.parametrize(
    ("args", "problem"),
    [
        (["28"], "from 0 to 27"),
        (["--pin", "0,1,-1,-1"], "attack each other"),
        (["--pin", "1,-1,-1,-1", "--unique"], "--unique cannot go with --pin"),
        (["5", "--pin", "1,-1,-1,-1"], "5"),
        (["--jobs", "0"], "--jobs"),
    ],
)
def test_a_refusal_is_one_line(cli, args, problem):
    ran = cli("count", *args)
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert problem in ran.err


@pytest.mark.skipif(sys.platform != "linux", reason="reads a terminal, and memory as Linux has it")
def test_ctrl_c_ends_the_largest_count_and_memory_stays_small():
    """A job of this size outlasts the wait, so threads that finished theirs first would fail."""
    import pty

    import psutil

    terminal, stderr = pty.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "queens_tui", "count", "27"],
        stderr=stderr,
        env={**os.environ, "TERM": "xterm", "COLUMNS": "80"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        try:
            os.close(stderr)
            shown = b""
            while b"Counting N = 27" not in shown:
                shown += os.read(terminal, 4096)
            process = psutil.Process(child.pid)
            started = process.cpu_times().user
            while process.cpu_times().user < started + 0.5:
                os.read(terminal, 4096)
            assert process.memory_info().rss < 400e6
            child.send_signal(signal.SIGINT)
            assert child.wait(timeout=10) == 130
        finally:
            child.kill()
            os.close(terminal)


def test_a_range_gives_each_size_with_its_total(cli):
    assert cli("count", "1..5") == (0, "1 1\n2 0\n3 0\n4 2\n5 10\n", "")
    assert cli("count", "6..6").out == "6 4\n"
    assert cli("count", "8,5", "--unique").out == "8 12\n5 2\n"
    counts = cli("count", "7..8", "--unique", "--json").json["counts"]
    assert [(c["n"], c["solutions"], c["unique"]) for c in counts] == [(7, 40, 6), (8, 92, 12)]


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ("25..28", "from 0 to 27"),
        ("0..99", "up to 28 values"),
        ("5..1", "goes upwards"),
        ("1..", "whole number"),
        ("1,000", "from 0 to 27"),
        ("4..5 --checkpoint saved", "--checkpoint is for a board of one size"),
        ("4..5 --pin 1,-1,-1,-1", "--pin is for a board of one size"),
    ],
)
def test_a_bad_range_is_refused_before_anything_is_counted(cli, words, problem):
    ran = cli("count", *words.split())
    assert (ran.code, ran.out) == (2, "") and problem in ran.err
