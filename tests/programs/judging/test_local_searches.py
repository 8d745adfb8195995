"""Local searches as students write them: each once had a false verdict, or the wrong board."""

import time
from pathlib import Path
from threading import Event

import pytest

from queens_tui import Load, Place
from queens_tui.engine.method_checkers import checker_for
from queens_tui.engine.method_checkers.base import BrokenRule, Sign
from queens_tui.engine.method_checkers.readings import Reading
from queens_tui.engine.problem import Problem
from queens_tui.programs.deciding import decide
from queens_tui.programs.deciding.evidence import End, Evidence
from queens_tui.programs.judging.gathering import gather
from queens_tui.programs.judging.runs import Runner
from queens_tui.programs.plan import Mode, Request, Sizing, Task
from queens_tui.programs.reports import MethodReport
from queens_tui.programs.starting import plan_of
from queens_tui.sandbox.limits import Limits
from tests.compiled_programs import placements, verdicts
from tests.sample_programs import COST, played, write

CLIMB = (
    COST
    + """
def best_neighbour(board):
    best = board
    for row in range(len(board)):
        for col in range(len(board)):
            trial = list(board)
            trial[row] = col
            if cost(trial) < cost(best):
                best = trial
    return best
def climb(board):
    while (better := best_neighbour(board)) != board:
        board = better
    return board
def shuffled(n):
    return random.sample(range(n), n)
"""
)


def judged(cli, path, *flags):
    return cli("judge", path, "-n", 6, *flags, "--json").json["programs"][0]["sizes"][0]


@pytest.mark.parametrize("n", [4, 5, 6, 8])
@pytest.mark.parametrize("start", ["[0] * n", "shuffled(n)"])
def test_a_scan_of_neighbours_is_no_tree_search(cli, tmp_path, start, n):
    path = write(tmp_path, f"{CLIMB}n = int(input())\nprint(climb({start}))")
    _, steps = played(path, n)
    assert Load in (kinds := {type(event) for event, _ in steps}) and Place not in kinds
    assert verdicts(cli, path, "--as", "hill-climbing", sizes=str(n)) == ["right"]


def test_a_climb_from_a_fixed_start_that_says_it_is_stuck_has_given_up(cli, tmp_path):
    script = "board = climb([0] * int(input()))\nprint(board, 'h =', cost(board))"
    size = judged(cli, write(tmp_path, CLIMB + script))
    assert size["verdict"] == "gave-up" and "left" in size["problem"]


def test_so_has_one_that_says_it_is_a_local_minimum(cli, tmp_path):
    script = "print('Local minimum:', climb([0] * int(input())))"
    assert judged(cli, write(tmp_path, CLIMB + script))["verdict"] == "gave-up"


def test_a_script_that_runs_two_algorithms_is_not_held_to_one(cli, tmp_path):
    walk = """
def wander(board):
    steps = 0
    while steps < 40 and cost(board):
        board[random.randrange(n)], steps = random.randrange(n), steps + 1
    return board
n = int(input())
board = wander(shuffled(n))
"""
    for script, verdict in (
        ("print(climb(board))", {"unsure", "right"}),
        ("print(board)", {"wrong"}),
    ):
        path = write(tmp_path, CLIMB + walk + script)
        assert judged(cli, path, "--as", "hill-climbing")["verdict"] in verdict


KICKS = """
def solve(n):
    board = shuffled(n)
    while cost(board):
        better = best_neighbour(board)
        if better == board:
            better = list(board)
            better[random.randrange(n)] = random.randrange(n)
        board = better
    return board
"""


def test_a_stuck_climb_may_restart_by_moving_one_queen_at_random(cli, tmp_path):
    assert (
        judged(cli, write(tmp_path, CLIMB + KICKS), "--as", "hill-climbing")["verdict"] == "right"
    )


def test_a_climb_may_not_move_at_random_while_it_can_improve(cli, tmp_path):
    source = KICKS.replace("better == board", "better == board or random.random() < 0.4")
    size = judged(cli, write(tmp_path, CLIMB + source), "--as", "hill-climbing")
    assert size["verdict"] == "wrong" and "worse" in size["cause"]


def test_keeping_the_best_of_random_boards_is_no_climb(cli, tmp_path):
    source = """
def solve(n):
    board = [0] * n
    while cost(board):
        trial = [random.randrange(n) for _ in range(n)]
        if cost(trial) <= cost(board):
            board = trial
    return board
"""
    assert "right" not in verdicts(
        cli, write(tmp_path, COST + source), "--as", "hill-climbing", sizes="5"
    )


def test_an_experiment_that_outlasts_the_limit_is_unsure_but_a_stuck_search_is_not(cli, tmp_path):
    runs = "n = int(input())\nwhile True:\n    print(cost(climb({})) + 0 * random.random())"
    long = write(tmp_path, CLIMB + runs.format("shuffled(n)"), "long.py")
    stuck = write(tmp_path, CLIMB + runs.format("[0] * n"), "stuck.py")
    assert verdicts(cli, long, "--time-limit", 3, sizes="5") == ["unsure"]
    assert verdicts(cli, stuck, "--time-limit", 0.5, sizes="6") == ["timeout"]


@pytest.mark.parametrize(
    ("report", "verdict"),
    [
        (MethodReport({"": Reading(None, Sign.SEARCH, 9)}), "unsure"),
        (MethodReport(doubt="no board was found in it"), "timeout"),
        (
            MethodReport({"": Reading(BrokenRule(3, "moves", "That is worse."), Sign.NONE, 1)}),
            "wrong",
        ),
    ],
)
def test_the_steps_of_a_search_that_times_out_still_count(report, verdict):
    run = Evidence(6, 0, Sizing.INPUT, (), End.OUT_OF_TIME, method=report)
    assert decide(Task([6], method="hill-climbing"), [run])[0].verdict == verdict


@pytest.mark.parametrize(
    ("name", "amount"), [("counts", "r != row"), ("conflicts", "2 * (r != row)")]
)
def test_a_list_of_counts_is_no_board(tmp_path, name, amount):
    counting = """
def solve(n):
    board = shuffled(n)
    while cost(board):
        row, counts = random.randrange(n), [0] * n
        for r, c in enumerate(board):
            for col in {c, c + row - r, c - row + r} & set(range(n)):
                counts[col] += r != row
        board[row] = min(range(n), key=lambda col: counts[col] + 1.5 * random.random())
    return board
"""
    run, _ = played(
        write(tmp_path, CLIMB + counting.replace("counts", name).replace("r != row", amount)), 8
    )
    assert "Watching `board`" in run.solver.board_report.sentence


@pytest.mark.parametrize("split", ["split()", "strip().split(',')"])
def test_a_board_is_typed_where_one_is_asked_for(cli, tmp_path, split):
    script = f"print(climb([int(x) for x in input('Initial state: ').{split}]))"
    path = write(tmp_path, CLIMB + script)
    assert played(path)[1][0][0].queens == tuple(range(6))
    assert verdicts(cli, path, "--as", "hill-climbing") == ["right", "right"]


def test_a_board_is_typed_a_queen_at_a_time_too(cli, tmp_path):
    script = """
board = []
for i in range(int(input("Number of queens: "))):
    board.append(int(input(f"Row for queen {i}: ")))
print(climb(board))
"""
    path = write(tmp_path, CLIMB + script)
    assert played(path)[1][0][0].queens == (1,) * 6
    assert verdicts(cli, path, "--as", "hill-climbing") == ["right", "right"]


def test_a_loop_that_only_a_word_would_end_is_no_timeout(cli, tmp_path):
    script = "n = int(input())\nwhile input('Type anything to stop') == '':\n    sum(range(10**6))"
    assert judged(cli, write(tmp_path, script), "--time-limit", 0.3)["verdict"] == "unsure"


def test_a_variable_that_never_holds_the_answer_is_no_ground_for_a_verdict(cli, tmp_path):
    source = """
def solve(n):
    decoy = [0] * n
    for _ in range(40):
        decoy[random.randrange(n)] = random.randrange(n)
    print(*(f"({row}, {(2 * row + 1) % (n + 1)})" for row in range(n)))
"""
    size = judged(cli, write(tmp_path, COST + source), "--as", "hill-climbing")
    assert size["verdict"] == "unsure" and "never held its answer" in size["problem"]


ROWS = """
class Row:
    def __init__(self, col):
        self.col, self.notes = col, []
def solve(n):
    rows = MAKE([Row(col) for col in shuffled(n)])
    while cost([row.col for row in rows]):
        row = random.choice(rows)
        was = [one.col for one in rows]
        row.col = random.randrange(n)
        if cost([one.col for one in rows]) > cost(was) + (random.random() < 0.1):
            row.col = was[list(rows).index(row)]
    return [row.col for row in rows]
"""


@pytest.mark.parametrize("make", ["list", "__import__('numpy').array"])
def test_a_board_may_be_one_field_of_a_list_of_objects(tmp_path, make):
    path = write(tmp_path, CLIMB + ROWS.replace("MAKE", make))
    run, steps = played(path, 5)
    assert "`rows[*].col`" in [f"`{one.expression}`" for one in run.solver.candidates]
    named, steps = played(f"{path}:board=rows[*].col", 5)
    assert isinstance(steps[0][0], Load) and named.ending.outcome == "solved"


CELLS = """
class Cell:
    def __init__(self):
        self.has_queen, self.visits = False, 0
def solve(n):
    grid = [[Cell() for _ in range(n)] for _ in range(n)]
    def safe(row, col):
        return not any(grid[r][c].has_queen and abs(c - col) in (0, row - r) for r in range(row) for c in range(n))
    def count(row):
        total = row == n
        for col in range(n if row < n else 0):
            grid[row][col].visits += 1
            if safe(row, col):
                grid[row][col].has_queen = True
                total += count(row + 1)
                grid[row][col].has_queen = False
        return total
    return count(0)
"""


def test_a_board_may_be_a_matrix_of_objects(tmp_path):
    assert placements(write(tmp_path, CELLS)) == placements("backtracking")


def test_a_restart_that_happens_to_be_a_swap_does_not_make_it_a_search_by_swaps():
    checker = checker_for("hill-climbing", Problem(4))
    for step, queens in enumerate(
        [(1, 2, 0, 3), (3, 2, 0, 1), (3, 1, 0, 2), (3, 2, 1, 0), (0, 2, 1, 0)]
    ):
        checker.see(step, queens, draws=1)
    assert checker.broken is None


@pytest.mark.parametrize(
    ("first", "is_setup"), [((0, 1, 2, 3), True), ((0, 0, 0, 0), True), ((0, 1, 2, 2), False)]
)
def test_a_board_that_is_made_only_to_be_shuffled_is_no_attempt(first, is_setup):
    checker = checker_for("hill-climbing", Problem(4))
    checker.see(1, first)
    checker.see(2, (2, 0, 3, 1), draws=1)
    assert (checker.broken is None) == is_setup


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_seeds_that_count_do_not_depend_on_the_cores(tmp_path, jobs):
    class SlowRunner(Runner):
        def method_report(self, request):
            time.sleep(0.1)
            return MethodReport(doubt="watched"), self.limits.seconds

    plan = plan_of(Path(write(tmp_path, f"{CLIMB}print(climb(shuffled(int(input()))))")))[1]
    request = Request(plan, 0, 0, Mode.ANSWER, task=Task([6], method="hill-climbing"))
    runs = gather(request, SlowRunner(Limits(), Event(), jobs=jobs))
    assert [run.method.doubt for run in runs] == ["watched", "", "", "", ""]
