import json
import re

import pytest

from queens_tui.engine.runs.run import Run
from queens_tui.engine.solvers import ALGORITHMS
from queens_tui.export import page
from tests.support import spec_of


def recording_in(path):
    return json.loads(re.search(r'application/json">(.*?)</script>', path.read_text("utf-8"))[1])


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_changes_add_up_to_the_board_of_every_step(cli, tmp_path, algorithm):
    cli("record", 6, "-a", algorithm, "--seed", 1, "--max-steps", 80, "-o", "r.html")
    recording, shown = recording_in(tmp_path / "r.html"), set()
    assert len(recording["steps"]) > 2
    with Run(spec_of(algorithm, 6)) as run:
        for step, (toggled, sentence, *_) in enumerate(recording["steps"]):
            run.seek(step)
            shown ^= set(toggled)
            marks = [recording["marks"][number] for number in shown]
            queens = {tuple(place) for kind, *place in marks if kind in ("queen", "attacked")}
            assert queens == {square for square in enumerate(run.board.queens) if square[1] >= 0}
            assert recording["texts"][sentence].startswith(run.sentence())


def test_a_swap_has_two_moves_and_tabu_squares_their_tenure(cli, tmp_path):
    cli("record", 8, "-a", "tabu:moves=swap", "--seed", 1, "--max-steps", 2, "-o", "r.html")
    marks = recording_in(tmp_path / "r.html")["marks"]
    assert [mark[0] for mark in marks].count("move") == 2
    assert [mark[-1] for mark in marks if mark[0] == "number"] == ["t5", "t5"]


def test_the_page_of_eight_queens_is_small_and_states_its_limit(cli, tmp_path):
    assert cli("record", 8, "-o", "r.html").code == 0
    assert len(recording_in(tmp_path / "r.html")["steps"]) == 983
    assert (tmp_path / "r.html").stat().st_size < 200_000
    assert "up to 20,000 steps" in (tmp_path / "r.html").read_text("utf-8")


def test_a_longer_run_is_cut_at_the_limit_and_says_so(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(page, "MAX_STEPS", 30)
    ran = cli("record", 8, "-o", "r.html")
    assert ran.code == 1 and "limit of 30 steps" in ran.err
    assert "limit of 30 steps" in "".join(recording_in(tmp_path / "r.html")["texts"])


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ("65", "N up to 64"),
        ("8 --max-steps 20001", "up to 20,000 steps"),
        ("17 --overlay scores", "overlay for N up to 16"),
    ],
)
def test_limits_are_refused(cli, tmp_path, words, problem):
    ran = cli("record", *words.split(), "-o", "r.html")
    assert ran.code == 2 and problem in ran.err and not list(tmp_path.iterdir())
