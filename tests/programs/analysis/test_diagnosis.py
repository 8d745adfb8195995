import pytest

from queens_tui import Place, Reject, Remove, Solution, solve
from tests.sample_programs import BACKTRACKERS, HOMEWORK, MIN_CONFLICTS, MISTAKES, played, write
from tests.support import ROOT, count_attacks


def variant(tmp_path, old, new, source=None):
    source = source or HOMEWORK.read_text()
    assert old in source
    return write(tmp_path, source.replace(old, new))


def test_going_deeper_on_an_attacked_square_is_caught_at_its_first_step():
    run, steps = played(MISTAKES / "one_diagonal.py")
    mistake = run.solver.mistake
    first = next(
        step
        for step, (event, queens) in enumerate(steps, 1)
        if isinstance(event, Place | Reject) and count_attacks(queens[: event.row])
    )
    assert (mistake.step, mistake.squares) == (first, ((2, 1), (1, 2)))
    assert "that line 11 put at row 2, column 1" in mistake.sentence
    assert "row + col = 3" in mistake.sentence and "N = 6 has 4 solutions" in mistake.sentence
    assert run.ending.outcome == "gave-up" and f"went wrong at step {first}" in run.ending.message
    warned = [step for step, (event, _) in enumerate(steps, 1) if run.narrator.warning(event)]
    assert warned == [first]


def test_a_set_that_keeps_a_line_is_named_with_the_step_its_queen_left():
    run, steps = played(MISTAKES / "stale_set.py")
    mistake = run.solver.mistake
    square, gone = mistake.squares
    event = steps[mistake.step - 1][0]
    assert isinstance(event, Reject) and (event.row, event.col) == square
    assert f"`rising` still holds {sum(square)}" in mistake.sentence and sum(gone) == sum(square)
    removal = steps[int(mistake.sentence.split("taken back at step ")[1].split(".")[0]) - 1][0]
    assert isinstance(removal, Remove) and (removal.row, removal.col) == gone


def test_a_matrix_that_keeps_its_queen_is_named(tmp_path):
    source = BACKTRACKERS["matrix by columns"][1]
    run, _ = played(variant(tmp_path, "            board[r][c] = 0\n", "", source))
    assert "`board` still holds the queen at column" in run.solver.mistake.sentence
    assert "without taking her off" in run.solver.mistake.sentence


def test_a_path_that_is_never_popped_is_named(tmp_path):
    run, _ = played(variant(tmp_path, "            path.pop()\n", ""))
    assert "`path` still holds the queen at row" in run.solver.mistake.sentence


def test_a_column_that_is_never_tried_is_a_square_passed_over(tmp_path):
    run, _ = played(variant(tmp_path, "range(n):", "range(n - 1):"))
    assert run.solver.mistake.squares == ((2, 5),)
    assert "never finds: 1 3 5 0 2 4" in run.solver.mistake.sentence


def test_a_path_stored_without_a_copy_is_caught_at_the_first_solution():
    run, steps = played(MISTAKES / "no_copy.py")
    mistake = run.solver.mistake
    assert mistake.step == [type(event) for event, _ in steps].index(Solution) + 1
    assert "stores `path` without a copy" in mistake.sentence
    assert solve(6, str(MISTAKES / "no_copy.py")).outcome == "gave-up"


def test_a_count_that_is_not_what_was_found(tmp_path):
    run, _ = played(variant(tmp_path, "len(queens(8))", "len(queens(8)) * 0"))
    assert run.solver.mistake.sentence == (
        "Its search reaches every solution, so the fault is in what it does with them. "
        "On a full board it runs line 10, line 11, line 12 and line 16, and sets `found`. "
        "It prints at line 27. "
        "In the end it printed a count of 0, but N = 6 has 4 solutions."
    )


def test_a_counter_that_stops_at_its_first_solution_is_wrong(tmp_path):
    run, _ = played(variant(tmp_path, "path.pop()", "if found: return\n            path.pop()"))
    assert "printed a count of 1, but N = 6 has 4" in run.solver.mistake.sentence


def test_a_matrix_that_only_spoils_the_answers_is_caught_at_the_first_backtrack(tmp_path):
    source = """
        def queens(n):
            grid, found = [["."] * n for _ in range(n)], []
            def go(r, cols):
                if r == n:
                    return found.append(["".join(line) for line in grid])
                for c in range(n):
                    if not {c, (r + c, "/"), (r - c, "-")} & cols:
                        grid[r][c] = "Q"
                        go(r + 1, cols | {c, (r + c, "/"), (r - c, "-")})
            go(0, set())
            return found
    """
    run, steps = played(write(tmp_path, source))
    mistake = run.solver.mistake
    assert mistake.step == [type(event) for event, _ in steps].index(Remove) + 1
    assert "from row 4, column 3, but `grid` still holds the queen" in mistake.sentence


def test_rows_that_are_one_list_are_named_and_cast_no_doubt_on_the_board(tmp_path):
    source = BACKTRACKERS["matrix by columns"][1].replace(
        "go([[0] * N for _ in range(N)], 0)", "board = [[0] * N] * N\ngo(board, 0)"
    )
    run, _ = played(write(tmp_path, source))
    assert "Line 15 makes all the rows of `board` one" in run.solver.mistake.sentence
    assert not run.solver.board_report.doubt


@pytest.mark.parametrize(("n", "seed"), [(4, 0), (4, 5), (6, 0), (6, 5)])
def test_a_local_search_that_runs_out_of_steps_has_made_no_mistake(tmp_path, n, seed):
    run, _ = played(write(tmp_path, MIN_CONFLICTS), n, seed)
    assert run.solver.mistake is None and not run.solver.board_report.depth_first
    if n == 6:
        assert run.ending.message == "program.py: it gave up, and returned None."
        assert run.state.best > 0


def test_with_no_board_a_wrong_answer_is_still_named(tmp_path):
    run, _ = played(write(tmp_path, "def count(n):\n    return 0"))
    assert run.ending.message.startswith("program.py: it returned a count of 0, but N = 6 has 4")
    assert run.narrator.lines_after(None).lines[-1].line == 1


def test_a_local_search_that_returns_attacks():
    run, steps = played(MISTAKES / "stuck_climber.py", 8)
    mistake, left = run.solver.mistake, count_attacks(steps[-1][1])
    assert left and f"returned a board that still has {left} attack" in mistake.sentence
    assert mistake.step == len(steps) and len(mistake.squares) == 2


@pytest.mark.parametrize(("n", "outcome"), [(1, "solved"), (2, "impossible"), (3, "impossible")])
def test_the_smallest_boards(tmp_path, n, outcome):
    assert played(HOMEWORK, n)[0].ending.outcome == outcome
    slip = "return found or [[0] * n]" if n > 1 else "return found[n == 1 :]"
    run, _ = played(variant(tmp_path, "return found", slip) + ":entry=queens", n)
    assert run.ending.outcome == "gave-up" and "went wrong" in run.ending.message


REPORT = 'len(queens(8)), "solutions"'
HALF = "range(n):", "range(n if path else n // 2):"


@pytest.mark.parametrize(
    "changes",
    [
        [("path.pop()", "if found: return\n            path.pop()"), (REPORT, "queens(8)[0]")],
        [HALF, (REPORT, "2 * len(queens(8))")],
        [HALF, (f"print({REPORT})", "queens(8)")],
    ],
    ids=["first solution", "mirrored count", "half, with nothing printed"],
)
def test_stopping_early_and_using_symmetry_are_no_faults(tmp_path, changes):
    source = HOMEWORK.read_text()
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    run, _ = played(write(tmp_path, source))
    assert run.stats.solutions in (1, 2)
    assert (run.ending.outcome, run.solver.mistake) == ("solved", None)


def test_flags_that_are_never_cleared_do_not_pass_for_a_smaller_board(tmp_path):
    source = """
        n, count = 8, 0
        taken, up, down = [False] * n, [False] * 2 * n, [False] * 2 * n
        def go(r):
            global count
            count += r == n
            for c in range(n if r < n else 0):
                if not (taken[c] or up[r + c] or down[r - c]):
                    taken[c] = up[r + c] = down[r - c] = True
                    go(r + 1)
                    taken[c] = up[r + c] = False
        go(0)
        print(count)
    """
    run, _ = played(write(tmp_path, source), 8)
    assert "`down` still holds" in run.solver.mistake.sentence


def test_of_two_mistakes_the_first_is_named(tmp_path):
    source = (MISTAKES / "one_diagonal.py").read_text()
    alone = played(MISTAKES / "one_diagonal.py")[0].solver.mistake
    late = "    for col in range(n):\n        if path == (4,):\n            break\n"
    run, _ = played(variant(tmp_path, "    for col in range(n):\n", late, source))
    assert (run.solver.mistake.kind, run.solver.mistake.step) == ("attack", alone.step)
    early = "    for col in range(1 if path == (0,) else 0, n - (path == (0,)) * 4):\n"
    run, _ = played(variant(tmp_path, "    for col in range(n):\n", early, source), 5)
    assert run.solver.mistake.kind == "missed"


def test_a_dropped_test_is_named_before_the_crash_that_it_leads_to(tmp_path):
    source = (ROOT / "benchmarks" / "shapes" / "three_sets.py").read_text()
    for n in 4, 6:
        run, _ = played(variant(tmp_path, " or row + col in rising", "", source), n)
        assert run.solver.mistake.kind == "attack" and "row + col" in run.solver.mistake.sentence
        assert run.ending.outcome == "error" and "KeyError" in run.ending.message
        assert f"first went wrong at step {run.solver.mistake.step}" in run.ending.message


@pytest.mark.parametrize("n", [4, 5])
def test_a_forgotten_pop_is_no_solved_run(tmp_path, n):
    source = (ROOT / "benchmarks" / "shapes" / "three_sets.py").read_text()
    run, _ = played(variant(tmp_path, "            path.pop()\n", "", source), n)
    assert run.ending.outcome == "gave-up" and run.solver.mistake.kind == "missed"


def test_a_list_that_grows_by_plus_equals_has_changed(tmp_path):
    run, steps = played(variant(tmp_path, "path.append(col)", "path += [col]"))
    assert [queens for _, queens in steps] == [queens for _, queens in played(HOMEWORK)[1]]
    assert {
        run.narrator.pseudocode[one.line].strip() for one, _ in steps if isinstance(one, Place)
    } == {"path += [col]"}


BY_COLUMNS = """
def safe(b, row, col):
    for gap in range(1, col + 1):
        if any(0 <= r < n and b[r][col - gap] for r in (row - gap, row, row + gap)):
            return False
    return True
def fill(b, col):
    if col == n:
        return True
    for row in range(n):
        if safe(b, row, col):
            b[row][col] = 1
            if fill(b, col + 1):
                return True
            b[row][col] = 0
n = int(input())
b = [[0] * n for _ in range(n)]
print(b if fill(b, 0) else "No solution")
"""


def test_a_matrix_is_read_the_right_way_round_from_two_queens(tmp_path):
    run, _ = played(write(tmp_path, BY_COLUMNS.replace("r < n", "r <= n")), 4)
    assert "in each column" in run.solver.board_report.sentence and run.solver.mistake.crash


def test_a_last_queen_that_is_refused_is_not_taken_for_a_solution(tmp_path):
    run, _ = played(write(tmp_path, BY_COLUMNS.replace("0 <= r < n", "r < n")), 4)
    assert "which is safe and leads to a solution" in run.solver.mistake.cause
    assert run.stats.solutions == 0


SKIPS_ROW_0 = """
def safe(cols, row, col):
    for r in range(1, row):
        if cols[r] == col or abs(cols[r] - col) == row - r:
            return False
    return True
def solve(n, cols, row):
    if row == n:
        return True
    for col in range(n):
        if safe(cols, row, col):
            cols.append(col)
            if solve(n, cols, row + 1):
                return True
            cols.pop()
    return False
n, cols = int(input()), []
print(cols if solve(n, cols, 0) else "No solution")
"""


@pytest.mark.parametrize("n", range(2, 9))
def test_a_list_is_not_read_so_as_to_hide_the_queen_that_a_test_ignores(tmp_path, n):
    run, steps = played(write(tmp_path, SKIPS_ROW_0), n)
    mistake = run.solver.mistake
    assert steps[1][1][:2] == (0, 0) and mistake.step == min(n, 3)
    assert set(mistake.squares) == {(0, 0), (1, 0)} and "no solution" not in mistake.cause


COPIES_AFTERWARDS = """
import copy
found = []
def fill(col, grid, n):
    before = copy.deepcopy(grid)
    for row in range(n):
        if grid[row][col] == 0:
            grid[row][col] = 1
            for later in range(col + 1, n):
                for struck in row, row + later - col, row - later + col:
                    if 0 <= struck < n:
                        grid[struck][later] = -1
            if col == n - 1:
                found.append(grid)
            else:
                fill(col + 1, grid, n)
            grid = copy.deepcopy(before)
n = int(input())
fill(0, [[0] * n for _ in range(n)], n)
print(len(found))
"""


def test_queens_that_a_call_leaves_on_its_callers_board_are_not_placed_again(tmp_path):
    _, steps = played(write(tmp_path, COPIES_AFTERWARDS), 8)
    assert sum(type(event).__name__ == "Place" for event, _ in steps) == 2056
