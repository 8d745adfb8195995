import subprocess
import sys
from pathlib import Path
from statistics import fmean
from xml.etree import ElementTree

import pytest

from queens_tui import solve, start
from queens_tui.cli.sweeps import swept_solvers
from queens_tui.engine.trials.experiment import Experiment
from queens_tui.engine.trials.summary import SolverTrials, summarise, wilson
from queens_tui.export.charts.experiment import ChartKind, charts_of
from queens_tui.export.charts.model import Axis, Chart, Curve, DataPoint
from queens_tui.export.charts.terminal import chart_lines
from queens_tui.helpers import ranges
from tests.support import BACKTRACK

SWEEP = "hill-climbing:sideways=0..20..10,restarts=0"
FEW = "--trials", 5, "--seed", 0


def charts(sizes, *algorithms, kind=None, trials=40):
    experiment = Experiment(swept_solvers(sizes, algorithms), trials, 0, 5000, 10, True)
    done = [
        (solver, [experiment.trial(entry, seed) for seed in experiment.seeds(entry)])
        for entry, solver in enumerate(experiment.solvers)
    ]
    return charts_of([SolverTrials(*entry, summarise(*entry)) for entry in done], kind)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("4..6", "4 5 6"),
        ("0..100..50", "0 50 100"),
        ("0..10..4", "0 4 8 10"),
        ("0.1..0.4..0.1", "0.1 0.2 0.3 0.4"),
        ("9/1..2/first", "9 1 2 first"),
        ("1e-3..3e-3..1e-3", "0.001 0.002 0.003"),
    ],
)
def test_ranges_include_both_ends(text, values):
    assert ranges.words(text, "x", 10) == values.split()


def test_a_sweep_is_short_for_its_values_in_order(cli):
    names = [f"hill-climbing:sideways={s},restarts={r}" for s in (0, 10) for r in (3, 0)]
    spelled = cli(
        "compare", 5, 6, 9, *(word for name in names for word in ("-a", name)), *FEW, "--json"
    )
    swept = cli(
        "compare", "5..6/9", "-a", "hill-climbing:sideways=0..10..10,restarts=3/0", *FEW, "--json"
    )
    one, two = ([{**r, "seconds": 0} for r in ran.json["results"]] for ran in (spelled, swept))
    assert one == two and len(one) == 12


def test_a_path_is_no_sweep(cli, tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "x_y..z.py").write_text(Path(BACKTRACK).read_text("utf-8"))
    [result] = cli("compare", 4, "-a", "a/../x_y..z.py", "--trials", 1, "--json").json["results"]
    assert result["solved"] == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["12..4"], "goes upwards"),
        (["4..8..0"], "goes upwards"),
        (["4.."], "whole number"),
        (["1..1000000000000"], "up to 1,000 values"),
        (["4..100", "-a", "hill-climbing:sideways=0..99"], "up to 1,000 rows"),
        (["-a", "hill-climbing:sideways=0..999,restarts=0..999"], "up to 1,000 rows"),
        (["-a", "annealing:cooling=0.9..0.99"], "needs its step"),
        (["-a", "annealing:cooling=0.1..0.9..1e-300"], "up to 1,000 values"),
        (["-a", "annealing:cooling=a..nan"], "is of numbers"),
        (["-a", "hill-climbing:sideways=1...3"], "is of numbers"),
        (["-a", "hill-climbing:sideways=0..1..0.5"], "whole number"),
        (["--plot", "chart.jpg"], ".svg, .png or .pdf"),
        (["--plot", "missing/chart.png"], "missing"),
    ],
)
def test_what_cannot_be_done_is_refused_before_any_trial(cli, words, cause):
    ran = cli("compare", *words, "--trials", 1_000_000)
    assert ran.code == 2 and cause in ran.err and not ran.out


def test_the_table_has_the_columns_that_apply(cli):
    words = "compare", 8, "-a", "backtracking", "-a", "forward-checking"
    table = cli(*words).out.split("Run-time")[0]
    assert "nodes" in table and "backtracks" in table and "moves" not in table
    plain, checking = cli(*words, "--json").json["results"]
    assert (plain["mean_nodes"], plain["mean_backtracks"]) == (113, 105)
    assert checking["mean_nodes"] < 113
    climbs = cli("compare", "-a", SWEEP, *FEW).out
    assert "moves" in climbs and "nodes" not in climbs


def test_the_chart_suits_what_was_varied():
    titles = [
        chart.title.split(",")[0].split(" (")[0]
        for experiment in ([[8], SWEEP], [[5, 6], SWEEP], [[8], "bitmask", "min-conflicts"])
        for chart in charts(*experiment, trials=2)
    ]
    assert titles == [
        "Success against sideways move limit",
        "Cost against N",
        "Run-time distribution",
    ]


def test_success_is_that_of_the_same_runs_made_one_by_one():
    [chart] = charts([8], SWEEP)
    [curve] = chart.curves
    for cap, point in zip((0, 10, 20), curve.points, strict=True):
        name = f"hill-climbing:sideways={cap},restarts=0"
        solved = sum(solve(8, name, seed=seed).solved for seed in range(40))
        assert point == DataPoint(cap, solved / 40, wilson(solved, 40))


def test_cost_marks_a_mean_that_includes_unsolved_trials():
    [chart] = charts([3, 4, 8], "backtracking")
    assert chart.points == [DataPoint(3, 5, hollow=True), DataPoint(4, 8), DataPoint(8, 113)]
    assert "nodes" in chart.y.label and "unsolved" in chart.note()


def test_unsolved_trials_keep_a_run_time_curve_down():
    name = "hill-climbing:sideways=0,restarts=0"
    runs = [solve(8, name, seed=seed) for seed in range(40)]
    costs = [run.stats.evaluations for run in runs if run.solved]
    [[curve]] = [chart.curves for chart in charts([8], name)]
    for point in curve.points[1:]:
        assert point.y == sum(cost <= point.x for cost in costs) / 40
    assert f"{40 - len(costs)} of 40 unsolved" in curve.label


@pytest.mark.parametrize("kind", [kind for kind in ChartKind if kind.value != "convergence"])
def test_no_row_is_left_out_of_the_charts(kind):
    names = SWEEP, "annealing:cooling=0.9/0.99", "bitmask"
    drawn = charts([0, 1, 3, 5], *names, kind=kind, trials=2)
    parts = [len(chart.curves if chart.stairs else chart.points) for chart in drawn]
    assert sum(parts) == 4 * 6 and max(len(chart.curves) for chart in drawn) <= 6
    for chart in drawn:
        assert all(line.cell_len <= 80 for line in chart_lines(chart, 80, False))


def test_the_terminal_puts_each_mark_at_its_values():
    curve = Curve("one", [DataPoint(0, 0), DataPoint(5, 0.5), DataPoint(10, 1, hollow=True)])
    chart = Chart("Title", Axis("x"), Axis("y", share=True), [curve])
    lines = [line.plain for line in chart_lines(chart, 60, ascii_only=True)]
    numbers = next(line for line in lines if line.split() == ["0", "5", "10"])
    for label, mark, x in ("0%", "A", "0"), ("50%", "A", "5"), ("100%", "a", "10"):
        [row] = [line for line in lines if line.split()[0] == label]
        assert row.index(mark) == numbers.index(x)
    assert "".join(lines).isascii()


@pytest.mark.parametrize(
    ("name", "start", "kind"),
    [("a.png", b"\x89PNG", "success"), ("a.PDF", b"%PDF", "cost"), ("a.svg", b"<?xml", "runtime")],
)
def test_a_plot_is_written_and_never_over_a_file(cli, tmp_path, name, start, kind):
    words = "compare", "-a", SWEEP, *FEW, "--chart", kind, "--plot", name
    assert cli(*words, "--json").code == 0
    written = (tmp_path / name).read_bytes()
    assert written.startswith(start) and cli(*words).code == 2
    assert cli(*words, "--force").code == 0 and (tmp_path / name).read_bytes() == written


def test_a_files_name_stays_text_in_a_plot(cli, tmp_path):
    name = "_a$^$&[red]{x}.py"
    (tmp_path / name).write_text(Path(BACKTRACK).read_text("utf-8"))
    ran = cli("compare", 4, "-a", name, "--trials", 1, "--plot", "a.svg")
    words = "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert name in words and "trials solved" in words and f"● {name}" in ran.out


def test_matplotlib_is_imported_only_for_a_plot():
    words = [sys.executable, "-X", "importtime", "-m", "queens_tui", "compare", "--trials", "1"]
    ran = subprocess.run(words, capture_output=True, check=True)
    assert b"charts.terminal" in ran.stderr and b"matplotlib" not in ran.stderr


def test_moves_and_final_attacks_are_means_of_the_same_runs():
    name = "hill-climbing:sideways=0,restarts=0"
    runs = [solve(8, name, seed=seed) for seed in range(40)]
    [moves] = charts([8], name, "backtracking", "genetic:generations=3", kind=ChartKind.MOVES)
    assert [one.y for one in moves.points] == [fmean(run.stats.moves for run in runs), 113, 3]
    [attacks] = charts([8], name, kind=ChartKind.ATTACKS)
    assert attacks.points == [DataPoint(0, fmean(run.attacks for run in runs), hollow=True)]


def test_time_is_in_milliseconds(cli, tmp_path):
    ran = cli("compare", "6..8", "-a", "bitmask", "--chart", "time", "--plot", "t.svg")
    assert "Time against N" in ran.out and "milliseconds" in (tmp_path / "t.svg").read_text()
    [chart] = charts([10], "backtracking", kind=ChartKind.TIME)
    assert 0.05 < chart.points[0].y < 5000


def test_convergence_is_the_quartiles_of_the_fewest_attacks_so_far():
    name, seen = "hill-climbing:restarts=1", []
    for seed in range(8):
        with start(8, name, seed=seed) as run:
            seen.append([])
            while not run.finished and not run.on_solution:
                run.seek(run.step + 1)
                seen[-1].append((run.stats.evaluations, run.board.attacks))
    [chart] = charts([8], name, kind=ChartKind.CONVERGENCE, trials=8)
    assert len({point.y for point in chart.points}) > 3
    for point in chart.points:
        ranked = sorted(min(left for work, left in trial if work <= point.x) for trial in seen)
        assert (point.y, point.interval) == (ranked[3], (ranked[1], ranked[5]))


def test_convergence_says_which_searches_had_no_full_board(cli, tmp_path):
    words = "--chart", "convergence", "--plot", "c.svg", *FEW
    assert "no chart of convergence" in cli("compare", 3, "-a", "bitmask", *words).err
    ran = cli("compare", 3, "-a", "bitmask", "-a", "tabu", "--max-steps", 50, *words)
    assert "bit masks (most trials had no full board)" in ran.out
    assert "PolyCollection" in (tmp_path / "c.svg").read_text()


def test_legends_read_as_words():
    names = SWEEP, "hill-climbing:sideways=0/5,moves=swap,restarts=2"
    [chart] = charts([5], *names, trials=1)
    assert [curve.label for curve in chart.curves] == [
        "Hill climbing, no restarts",
        "Hill climbing, swap moves, restart limit 2",
    ]
