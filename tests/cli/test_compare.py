import csv
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from queens_tui import solve
from queens_tui.engine.trials import experiment as trials
from queens_tui.engine.trials.summary import wilson
from tests.support import BACKTRACK, FORGOTTEN_UNDO, posix_only

PLAIN = "hill-climbing:sideways=0,restarts=0"


def test_wilson_intervals():
    assert wilson(14, 100) == pytest.approx((0.0853, 0.2214), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert wilson(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)


def test_results_come_in_order_and_do_not_depend_on_jobs(cli):
    words = "compare", 20, 6, "-a", PLAIN, "-a", "bitmask", "--trials", 60, "--seed", 1, "--json"
    one, two = (cli(*words, "--max-steps", 5000, "--jobs", jobs).json["results"] for jobs in (1, 2))
    assert [{**result, "seconds": 0} for result in one] == [{**r, "seconds": 0} for r in two]
    assert [(result["n"], result["trials"]) for result in one] == [
        (20, 60),
        (20, 1),
        (6, 60),
        (6, 1),
    ]
    assert one[1]["outcomes"] == {"out-of-budget": 1} and one[1]["mean_moves_solved"] is None


def test_each_row_has_the_seed_that_reopens_its_trial(cli, tmp_path):
    cli("compare", 8, "-a", PLAIN, "--trials", 30, "-o", "trials.csv")
    rows = list(csv.DictReader((tmp_path / "trials.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == 30
    for row in rows:
        again = solve(int(row["n"]), row["algorithm"], seed=int(row["seed"]))
        assert (again.outcome, again.stats.moves) == (row["outcome"], int(row["moves"]))


def test_the_report_has_a_table_charts_and_definitions(cli):
    ran = cli("compare", 6, 8, "-a", PLAIN, "-a", "backtracking", "--trials", 50, "--seed", 0)
    for part in (PLAIN, "876", "Cost against N", "ties at random", "seeds 0 to 49"):
        assert part in " ".join(ran.out.split())


def test_a_users_solver_has_a_time_limit_and_its_faults_are_named(cli, tmp_path):
    (tmp_path / "hang.py").write_text("def solve(n, rng):\n    while True: pass\n    yield")
    common = "--trials", 2, "--json"
    ran = cli("compare", "-a", "hang.py", "--time-limit", 0.3, *common)
    assert ran.json["results"][0]["solved"] == 0 and "2 trials reached the time limit" in ran.err
    assert cli("compare", "-a", BACKTRACK, *common).json["results"][0]["solved"] == 2
    broken = cli("compare", "-a", FORGOTTEN_UNDO, *common)
    assert broken.code == 2 and "still has a queen" in broken.err


@posix_only
@pytest.mark.skipif(trials.usable_cores() < 2, reason="one core starts no workers")
def test_ctrl_c_prints_what_is_finished_and_leaves_no_process():
    words = [sys.executable, "-m", "queens_tui", "compare", "-a", "annealing", "--jobs", "2"]
    with subprocess.Popen(
        [*words, "--trials", "1000000"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        children = []
        while sum(sum(child.cpu_times()[:2]) > 0.3 for child in children) < 2:
            time.sleep(0.05)
            children = psutil.Process(process.pid).children()
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert process.returncode == 130 and "100.0%" in out
    assert err.startswith("Interrupted after") and "Traceback" not in err
    _, left = psutil.wait_procs(children, timeout=5)
    assert [child for child in left if child.status() != psutil.STATUS_ZOMBIE] == []


def test_it_keeps_to_the_cores_that_it_may_use(cli, monkeypatch):
    monkeypatch.setattr(trials, "usable_cores", lambda: 1)
    monkeypatch.setattr(trials, "map_unordered", lambda *_: pytest.fail("workers on one core"))
    for jobs in [], ["--jobs", 4]:
        assert cli("compare", 20, "-a", "min-conflicts", "--trials", 3, *jobs).code == 0
