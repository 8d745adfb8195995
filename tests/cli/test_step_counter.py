"""The count of steps that a search shows while standard error is a terminal."""

import re
import sys
from itertools import count

import pytest

from queens_tui import start
from queens_tui.cli.reports import search as searching


@pytest.fixture
def clock(monkeypatch, capsys):
    now = [0.0]
    monkeypatch.setattr(searching, "monotonic", lambda: now[0])
    monkeypatch.setattr(type(sys.stderr), "isatty", lambda _: True, raising=False)
    return now


def test_it_waits_then_counts_then_wipes_its_line(clock, capsys):
    crowded = start(8, "hill-climbing", start_from=[0] * 8, seed=1)
    with crowded as run, start(8) as empty, searching.step_counter() as show:
        run.seek(1)
        show(run)
        assert capsys.readouterr() == ("", "")
        clock[0] = 0.6
        show(run)
        show(run)
        assert capsys.readouterr() == ("", "\r" + (long := "step 1, 8 placed, 21 attacks"))
        clock[0] = 0.8
        show(empty)
        short = "step 0, 0 placed, 0 attacks"
        assert capsys.readouterr().err == "\r" + short.ljust(len(long))
    assert capsys.readouterr().err == "\r" + " " * len(short) + "\r"


@pytest.mark.parametrize("words", [["solve"], ["record", "-o", "run.jsonl"]])
def test_a_command_counts_its_steps(clock, cli, monkeypatch, words):
    monkeypatch.setattr(searching, "monotonic", count().__next__)
    ran = cli(*words, 30, "-a", "backtracking", "--max-steps", 50_000)
    steps = [int(step.replace(",", "")) for step in re.findall(r"\rstep ([\d,]+), ", ran.err)]
    assert ran.code == 1 and steps and steps == sorted(steps) and 0 < steps[-1] <= 50_000
    assert "placed" not in ran.out + ran.err.rpartition("\r")[2]


def test_a_pipe_gets_no_counter(cli, monkeypatch):
    monkeypatch.setattr(searching, "monotonic", count().__next__)
    assert "\r" not in cli("solve", 30, "-a", "backtracking", "--max-steps", 20_000).err
