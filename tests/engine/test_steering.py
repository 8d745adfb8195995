"""Changing a search in mid-run."""

import io
from random import Random

import pytest

from queens_tui.engine.board import Board
from queens_tui.engine.changes import Change, parse_change
from queens_tui.engine.events import Move, Outcome, Place, Reject, Remove, Swap
from queens_tui.engine.phrases import By, Names, Numbering
from queens_tui.engine.playback.pace import Pace
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.event_checker import EventChecker
from queens_tui.engine.runs.run import Run, batches
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers import make_built_in
from queens_tui.engine.steering.steering import changed, turned, with_changes
from queens_tui.helpers.errors import QueensError
from queens_tui.traces.reading import open_trace
from queens_tui.traces.writing import write_events, write_header
from queens_tui.view.frame import capture
from queens_tui.view.request import Panel, ViewRequest

TREES = ["backtracking", "bitmask", "forward-checking", "forward-checking:propagate=arcs"]
ALL = [
    *TREES,
    "forward-checking:values=lcv",
    "las-vegas",
    "las-vegas:random=2",
    "hill-climbing",
    "hill-climbing:moves=swap",
    "annealing",
    "annealing:moves=swap",
    "min-conflicts",
    "tabu",
    "beam",
    "genetic:population=10",
    "breadth-first",
    "brute-force",
]


def spec(algorithm, *changes, n=8, seed=1, find_all=False, **given):
    return with_changes(
        RunSpec(make_built_in(algorithm, Problem(n, **given)), seed, find_all), changes
    )


def events(spec, steps):
    with Run(spec) as run:
        run.seek(steps)
        return [event for batch in batches(run, run.step) for event in batch]


def at(spec, step):
    run = Run(spec)
    run.seek(step)
    return run


def test_the_steps_up_to_a_change_are_those_of_the_unchanged_run():
    plain, hot = (
        events(spec("annealing"), 70),
        events(spec("annealing", (60, "annealing:temperature=5")), 70),
    )
    assert hot[:60] == plain[:60]
    assert plain[60].facts[1] < 0.5
    assert hot[60].facts[1] == 5
    assert (
        at(spec("annealing", (60, "annealing:temperature=5")), 61)
        .sentence()
        .startswith("You changed temperature to 5.")
    )


def test_a_queen_moved_by_hand_leaves_annealing_as_cold_as_it_was():
    before = at(spec("annealing", seed=2), 200)
    col = (before.board.queens[0] + 1) % 8
    moved, after = events(spec("annealing", (200, f"0,{col}"), seed=2), 202)[200:]
    assert (type(moved), moved.row, moved.col) == (Move, 0, col)
    assert after.facts[1] == pytest.approx(before.event.facts[1], rel=0.01)


def test_a_search_by_swaps_moves_a_queen_by_a_swap():
    before = at(spec("annealing:moves=swap"), 3).board.queens
    run = at(spec("annealing:moves=swap", (3, f"0,{before[5]}")), 4)
    assert isinstance(run.event, Swap)
    assert (run.board.queens[0], run.board.queens[5]) == (before[5], before[0])


@pytest.mark.parametrize("algorithm", ["backtracking", "bitmask"])
def test_a_tree_search_goes_down_the_chosen_branch_and_backs_out_of_it(algorithm):
    with Run(spec(algorithm, (1, "0,3"), find_all=True)) as run:
        run.seek(3)
        assert [(type(one), one.row, one.col) for one in events(run.spec, 3)] == [
            (Place, 0, 0),
            (Remove, 0, 0),
            (Place, 0, 3),
        ]
        assert run.state.tree.path[1].by_hand
        run.seek(10**6)
        # Of the 92 solutions, 4, 8, 16, 18, 18, 16, 8 and 4 start in each column.
        assert run.stats.solutions == 18 + 18 + 16 + 8 + 4
        assert run.ending.outcome is Outcome.GAVE_UP
        assert "64" not in run.ending.message


@pytest.mark.parametrize("algorithm", TREES)
def test_a_run_that_has_skipped_branches_never_says_impossible(algorithm):
    assert at(spec(algorithm, (0, "0,5"), n=6), 10**6).ending.outcome is Outcome.GAVE_UP


def test_a_search_that_is_stuck_goes_on_under_another():
    stuck = "hill-climbing:sideways=0,restarts=0"
    start = {"start": (7, 2, 6, 3, 1, 4, 0, 5)}
    assert at(spec(stuck, **start), 5).ending.outcome is Outcome.LOCAL_MINIMUM
    freed = at(spec(stuck, (0, "annealing"), **start), 10**6)
    assert (freed.search.name, freed.ending.outcome) == ("annealing", Outcome.SOLVED)


@pytest.mark.parametrize(
    ("algorithm", "change", "given", "refusal"),
    [
        ("annealing", (1, "0,3"), {"pins": (0, *[-1] * 7)}, "row 0 is pinned"),
        ("backtracking", (4, "1,1"), {}, "the queen at row 0, column 0 attacks row 1, column 1"),
        ("backtracking", (1, "4,1"), {}, "row 1 has no queen yet"),
        ("backtracking", (1, "0,0"), {}, "stands at row 0, column 0 already"),
        ("backtracking", (1, "0,8"), {}, "off the board"),
        ("backtracking", (1, "brute-force"), {}, "makes every board itself"),
        ("backtracking", (1, "mine.py"), {}, "not to mine.py"),
        ("tabu", (1, "tenure=2"), {}, "as in tabu:tenure=2"),
        ("backtracking", (1, "-1,2"), {}, "an algorithm or a square"),
        ("hill-climbing", (10**6, "tabu"), {}, "before the change at 1,000,000"),
        ("backtracking", (982, "tabu"), {}, "is solved"),
    ],
)
def test_what_cannot_be_changed_is_refused(algorithm, change, given, refusal):
    with pytest.raises(QueensError, match=refusal):
        spec(algorithm, change, **given)


@pytest.mark.parametrize(
    ("algorithm", "by", "wanted"),
    [
        ("annealing", 1, "annealing:temperature=1"),
        ("annealing:cooling=0.9", -1, "annealing:cooling=0.9,temperature=0.2"),
        ("hill-climbing:sideways=0", 1, "hill-climbing:sideways=1"),
        ("hill-climbing:sideways=1", -1, "hill-climbing:sideways=0"),
        ("hill-climbing", -1, "hill-climbing:sideways=50"),
        ("tabu", 1, "tabu:tenure=10"),
    ],
)
def test_the_main_option_turns_to_the_next_round_value(algorithm, by, wanted):
    assert turned(at(spec(algorithm), 1), by) == Change(1, wanted)


def test_an_option_stops_at_its_limit():
    with pytest.raises(QueensError, match="sideways is 0, and can go no lower"):
        turned(at(spec("hill-climbing:sideways=0"), 1), -1)


@pytest.mark.parametrize("by", By)
@pytest.mark.parametrize("labels", Numbering)
@pytest.mark.parametrize("n", [8, 30])
def test_a_square_reads_back_as_it_is_written(by, labels, n):
    names = Names(n, by, labels)
    for square in ((0, 3), (n - 1, 1), (2, n - 1)):
        change = Change(4, square=square)
        assert parse_change(4, change.text(names), names) == change


@pytest.mark.parametrize("seed", range(60))
def test_any_changes_give_a_legal_run_that_is_shown_repeated_and_traced(seed, tmp_path):
    rng = Random(seed)
    n, pins = 7, rng.choice([None, None, (-1, -1, 4, *[-1] * 4)])
    now, step = spec(rng.choice(ALL), n=n, seed=seed, pins=pins), 0
    while len(now.changes) < 3 and step < 200:
        with at(now, step := step + rng.randrange(6)) as run:
            square = rng.choice([None, (rng.randrange(n), rng.randrange(n))])
            try:
                now = changed(run, Change(run.step, "" if square else rng.choice(ALL), square))
            except QueensError:
                continue
    last = min(step, 40) + 25
    played, checker = events(now, last), EventChecker(now.solver.problem)
    for event in played:
        checker.admit(event)
    typed = [(change.step, change.text(Names(n))) for change in now.changes]
    assert events(spec(now.solver.algorithm, *typed, n=n, seed=seed, pins=pins), last) == played

    stream = io.BytesIO()
    write_header(stream, now)
    write_events(stream, played, By.ROWS)
    (path := tmp_path / "run.jsonl").write_bytes(stream.getvalue())
    request = ViewRequest(panels=(Panel.CODE, Panel.PICTURE, Panel.TREE, Panel.STATS))
    with Run(now) as run, Run(open_trace(path)) as replay:
        run.compare(0)
        for step in range(1, len(played) + 1):
            run.seek(step)
            replay.seek(step)
            frame = capture(run, request, Pace())
            assert frame.sentence == replay.sentence()
            assert run.search.name == replay.search.name
            assert (
                run.narrator.at(run.event).pseudocode == replay.narrator.at(replay.event).pseudocode
            )
            if run.search.takes_branch and not isinstance(run.event, Reject):
                assert Board.of(run.board.queens).attacks == 0
