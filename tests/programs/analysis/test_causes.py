"""One mistake at a time, in the same search in each language: its cause, and the line to light."""

import pytest

from tests.compiled_programs import case, judged
from tests.sample_programs import played, write
from tests.support import DATA, ROOT

PYTHON = """
def queens(n):
    EARLY
    found, path = [], []
    cols, up, down = [False] * n, [False] * 2 * n, [False] * SIZE
    def place(row):
        if row == n:
            found.append(COPY)
            return
        for col in range(LIMIT):
            if cols[col] or up[row + col] or down[DOWN]:
                continue
            path.append(col)
            cols[col] = True
            up[row + col] = MARK
            down[DOWN] = True
            place(row + STRIDE)
            path.pop()
            UNDO
    place(0)
    return found
for board in queens(int(input())):
    print(board)
"""
BODY = """
    EARLY
    if (row == n) {
        return WORTH;
    }
    int total = 0;
    for (int col = 0; col < LIMIT; col++) {
        if (cols[col] || up[row + col] || down[DOWN]) continue;
        path[row] = col;
        cols[col] = true;
        up[row + col] = MARK;
        down[DOWN] = true;
        total += place(row + STRIDE, n);
        UNDO
    }
    return total;
}
"""
C = f"""#include <stdbool.h>
#include <stdio.h>
int path[12];
bool cols[12], up[24], down[24];
int place(int row, int n) {{{BODY}
int main(void) {{ int n; scanf("%d", &n); printf("%d solutions\\n", place(0, n)); }}
"""
JAVA = f"""import java.util.Scanner;
public class Queens {{
static int[] path = new int[12];
static boolean[] cols = new boolean[12], up = new boolean[24], down = new boolean[24];
static int place(int row, int n) {{{BODY}
public static void main(String[] words) {{
    System.out.println(place(0, new Scanner(System.in).nextInt()) + " solutions");
}} }}
"""
RIGHT = {
    "EARLY": "",
    "SIZE": "2 * n",
    "COPY": "path[:]",
    "WORTH": "1",
    "LIMIT": "n",
    "DOWN": "row - col + n",
    "MARK": "true",
    "STRIDE": "1",
    "UNDO": "cols[col] = up[row + col] = down[DOWN] = false;",
}
LANGUAGES = [
    pytest.param("queens.py", PYTHON, id="Python"),
    case("Queens.java", JAVA, id="Java"),
    case("queens.c", C, id="C"),
    case("queens.cpp", C, id="C++"),
]


def program(tmp_path, name, source, **changes):
    """Its path, and a way to find the number of a line by a part of it."""
    for key, text in reversed((RIGHT | changes).items()):
        if name.endswith(".py"):
            text = text.replace("true", "True").replace("false;", "False").replace("false", "False")
        source = source.replace(key, text)
    path = write(tmp_path, source, name)
    lines = (tmp_path / name).read_text().splitlines()
    return path, lambda part: next(at for at, line in enumerate(lines, 1) if part in line)


def mistake_of(cli, path, n):
    """`judge`, `solve --all` and the screen must all give it."""
    mistake = played(path, n)[0].solver.mistake
    (size,) = judged(cli, path, sizes=n)
    solved = cli("solve", n, "-a", path, "--all")
    assert size["verdict"] == "wrong" and mistake.cause in size["cause"], size
    assert solved.code != 0 and mistake.cause in solved.err
    return mistake


@pytest.mark.parametrize(("name", "source"), LANGUAGES)
class TestInEachLanguage:
    def test_no_undo_at_all(self, cli, tmp_path, name, source):
        path, _ = program(tmp_path, name, source, UNDO="")
        mistake = mistake_of(cli, path, 4)
        assert "An undo is missing" in mistake.cause and mistake.stale[0] in ("cols", "up", "down")

    def test_one_undo_left_out(self, cli, tmp_path, name, source):
        path, _ = program(tmp_path, name, source, UNDO="cols[col] = down[DOWN] = false;")
        assert "`up` still holds" in mistake_of(cli, path, 4).cause

    def test_a_diagonal_that_is_never_marked(self, cli, tmp_path, name, source):
        path, _ = program(tmp_path, name, source, MARK="false")
        assert "`up` does not keep track" in mistake_of(cli, path, 5).cause

    def test_a_loop_that_stops_short(self, cli, tmp_path, name, source):
        path, line_of = program(tmp_path, name, source, LIMIT="n - 1")
        mistake = mistake_of(cli, path, 5)
        assert "never reaches column 4" in mistake.cause and mistake.line + 1 == line_of("n - 1")

    def test_a_loop_that_leaves_the_board(self, cli, tmp_path, name, source):
        roomy = source.replace("[False] * n,", "[False] * 2 * n,")
        path, line_of = program(tmp_path, name, roomy, LIMIT="n + 1")
        mistake = mistake_of(cli, path, 4)
        assert "off the board" in mistake.cause and mistake.line + 1 == line_of("n + 1")

    def test_an_early_return(self, cli, tmp_path, name, source):
        early = "if n < 4: return []" if name.endswith(".py") else "if (n < 4) return 0;"
        path, line_of = program(
            tmp_path, name, source + "print(0, 'solutions')" * name.endswith(".py"), EARLY=early
        )
        mistake = mistake_of(cli, path, 1)
        assert "before it searches" in mistake.cause and mistake.line + 1 == line_of("n < 4")


def test_a_set_that_is_marked_rightly_is_not_blamed_for_a_wrong_test(tmp_path):
    source = (ROOT / "benchmarks" / "shapes" / "three_sets.py").read_text()
    path = write(tmp_path, source.replace("row + col in rising", "row - col in rising"))
    assert played(path, 5)[0].solver.mistake.cause.endswith("line 10 lets her through.")


def test_a_row_that_is_skipped(cli, tmp_path):
    path, line_of = program(tmp_path, "queens.py", PYTHON, STRIDE="2")
    assert f"Line {line_of('row + 2')} goes from `place(row=0" in mistake_of(cli, path, 4).cause


@pytest.mark.parametrize(("name", "source"), LANGUAGES[1:])
def test_a_solution_that_counts_twice(cli, tmp_path, name, source):
    path, line_of = program(tmp_path, name, source, WORTH="2")
    cause = mistake_of(cli, path, 5).cause
    assert "reaches every solution" in cause and f"line {line_of('return 2')}" in cause


def test_a_negative_index_is_named_with_both_its_diagonals(cli, tmp_path):
    path, _ = program(tmp_path, "queens.py", PYTHON, SIZE="n", DOWN="row - col")
    cause = mistake_of(cli, path, 8).cause
    assert "`down` has 8 places, and a negative index counts from its end" in cause


def test_a_path_that_is_stored_without_a_copy(cli, tmp_path):
    path, line_of = program(tmp_path, "queens.py", PYTHON, COPY="path")
    mistake = mistake_of(cli, path, 5)
    assert "without a copy" in mistake.cause and mistake.line + 1 == line_of("found.append")


HELPER = """
def is_safe(path, col):
    for row in range(len(path)):
        gap = len(path) - row
        if abs(path[row] - col) in (0, gap):
            return False
    return True
def count(path, n):
    if len(path) == n:
        return 1
    total = 0
    for col in range(n):
        if is_safe(path, col):
            total += count(path + [col], n)
    return total
print(count([], int(input())), "solutions")
"""


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("len(path) - row", "len(path) + row", "That depends on `gap` from line {}"),
        ("return False", "return True", "`is_safe` lets her through at line 5 and line {}"),
        ("range(len(path))", "range(1, len(path))", "`is_safe` lets her through at line {} and"),
        ("return True", "return None", "`is_safe` refuses the first square at line {}"),
    ],
)
def test_a_helper_is_followed_to_the_line_that_decides(cli, tmp_path, old, new, said):
    line = HELPER[: HELPER.index(old)].count("\n") + 1
    path = write(tmp_path, "# A first line.\n" + HELPER.lstrip().replace(old, new))
    assert said.format(line) in mistake_of(cli, path, 4).cause


def test_the_first_square_of_a_row_has_its_test_named_too(cli, tmp_path):
    path = write(tmp_path, HELPER.replace("in (0, gap)", "in (0, gap) or path == [6, 2]"))
    assert "row 2, column 0" in (cause := mistake_of(cli, path, 8).cause) and "The test at" in cause


def test_a_crash_says_where_the_values_of_its_line_were_set(cli, tmp_path):
    path, line_of = program(tmp_path, "queens.py", PYTHON, LIMIT="n + 1")
    (size,) = judged(cli, path, sizes=5)
    assert f"It crashes there. That depends on `col` from line {line_of('n + 1')}" in size["cause"]


def test_a_search_that_is_never_called_has_no_line_to_light(cli, tmp_path):
    path, _ = program(
        tmp_path, "queens.py", PYTHON.replace("    place(0)\n", "") + "print(0, 'solutions')"
    )
    mistake = mistake_of(cli, path, 5)
    assert "with no search begun" in mistake.cause and mistake.line == -1


def test_a_search_of_one_row_does_not_clear_a_loop_that_goes_too_far(cli):
    (program,) = (DATA / "hand-ins" / "off-the-board").glob("*.py")
    said = cli("solve", 1, "-a", program, "--all").err
    assert "a count of 2" in said
    assert "the fault is in" not in said


def test_a_missing_copy_is_named_even_at_n_1(cli):
    said = cli("solve", 1, "-a", ROOT / "examples" / "mistakes" / "no_copy.py", "--all").err
    assert "line 9 stores `path` without a copy" in said


def test_a_fresh_board_that_is_printed_badly_is_not_called_uncopied(cli, tmp_path):
    (tmp_path / "fresh.py").write_text(
        "def solve(n):\n"
        "    found = []\n"
        "    def place(path):\n"
        "        if len(path) == n:\n"
        "            found.append(path)\n"
        "            return\n"
        "        for col in range(n):\n"
        "            if all(abs(col - c) not in (0, len(path) - r) for r, c in enumerate(path)):\n"
        "                place(path + [col])\n"
        "    place([])\n"
        "    return [[col + 5 for col in path] for path in found]\n"
    )
    ran = cli("solve", 1, "-a", "fresh.py", "--all")
    assert ran.code == 1
    assert "without a copy" not in ran.err


@pytest.mark.parametrize("n", [5, 7])
def test_a_square_is_missed_even_if_symmetry_could_make_up_for_it(cli, tmp_path, n):
    path, _ = program(tmp_path, "queens.py", PYTHON, LIMIT="n - (row == 0)")
    assert f"It skips row 0, column {n - 1}" in mistake_of(cli, path, n).cause


SHORT_DIAGONAL = """
def is_safe(board, row, col):
    for i in range(row):
        if board[i][col]:
            return False
    i, j = row, col
    while i > 0 and j > 0:
        if board[i][j]:
            return False
        i, j = i - 1, j - 1
    i, j = row, col
    while i >= 0 and j < len(board):
        if board[i][j]:
            return False
        i, j = i - 1, j + 1
    return True
def solve(board, row):
    for col in range(len(board) * (row < len(board))):
        if is_safe(board, row, col):
            board[row][col] = 1
            if solve(board, row + 1):
                return True
            board[row][col] = 0
    return row == len(board)
n = int(input())
board = [[0] * n for _ in range(n)]
print(board if solve(board, 0) else "No solution")
"""


def test_of_several_tests_that_may_be_at_fault_none_is_lit(cli, tmp_path):
    mistake = mistake_of(cli, write(tmp_path, SHORT_DIAGONAL), 2)
    assert mistake.cause.endswith("let her through.") and mistake.line == -1


def test_a_matrix_with_two_faults_is_read_as_its_loop_fills_it(cli, tmp_path):
    path = write(tmp_path, SHORT_DIAGONAL.replace("[col] = 0", "[col] == 0"))
    assert mistake_of(cli, path, 8).cause.startswith("It goes deeper, though the queen")


def test_a_table_of_smaller_boards_breaks_no_rule(cli, tmp_path):
    table = "for k in range(1, n):\n    print(f'{k}x{k}:', count([], k))\n"
    source = HELPER.replace("int(input())", "n := int(input())") + table
    (size,) = judged(cli, write(tmp_path, source), "--as", "backtracking", sizes=5)
    assert size["verdict"] in ("right", "unsure")


def test_no_test_is_blamed_for_a_board_that_was_made_whole(cli, tmp_path):
    source = """
def safe(q, row, col):
    for above in range(row):
        if abs(q[above] - col) in (0, row - above):
            return False
    return True
def count(q, row):
    total = int(row == len(q))
    for col in range(len(q) * (row < len(q))):
        if safe(q, row, col):
            q[row] = col
            total += count(q, row + 1)
            q[row] = -1
    return total
def show(q):
    print("Solution:", q)
total = count([-1] * int(input()), 0)
show([0] * 8)
print(total + 1, "solutions")
"""
    assert "her through" not in mistake_of(cli, write(tmp_path, source), 8).cause


def test_a_run_that_tracing_has_changed_breaks_no_rule(cli, tmp_path):
    """As happens in C, to a program that writes past the end of an array."""
    differs = "import sys\n" + HELPER.replace("range(n)", "range(bool(sys.gettrace()), n)")
    (size,) = judged(cli, write(tmp_path, differs), "--as", "backtracking", sizes=5)
    assert size["verdict"] == "unsure" and "another answer" in size["problem"]


@pytest.mark.parametrize(("after", "verdict"), [("2057", "right"), ("'Ways:', 8", "unsure")])
def test_a_later_number_is_harmless_once_the_search_is_seen_to_be_right(
    cli, tmp_path, after, verdict
):
    source = HELPER.replace(', "solutions")', ")") + f"print({after})\n"
    (size,) = judged(cli, write(tmp_path, source), sizes=6)
    assert size["verdict"] == verdict


def test_half_a_search_that_gives_the_true_count_has_no_mistake(cli, tmp_path):
    half = """
def count(q, n):
    total = int(len(q) == n)
    for col in range(n * (len(q) < n)):
        if all(abs(col - at) not in (0, len(q) - row) for row, at in enumerate(q)):
            q.append(col); total += count(q, n); q.pop()
    return total
n = int(input())
print("Answer:", 2 * sum(count([col], n) for col in range(n // 2)))
print("Work done:", 8)
"""
    assert played(path := write(tmp_path, half), 4)[0].solver.mistake is None
    assert judged(cli, path, sizes=4)[0]["verdict"] == "unsure"


@pytest.mark.parametrize("bug", ["abs(path[row] - col)", "range(len(path))"])
def test_an_expected_count_does_not_hide_a_search_that_finds_too_many(cli, tmp_path, bug):
    wrong = {"abs(path[row] - col)": "path[row] - col", "range(len(path))": "range(1, len(path))"}
    source = HELPER.replace(bug, wrong[bug]).replace(', "solutions")', ")")
    source = source.replace("print(count", "print('Expected', 4)\nprint('Got', count")
    assert judged(cli, write(tmp_path, source), sizes=6)[0]["verdict"] == "unsure"


def test_a_row_that_no_test_looks_at_is_not_taken_for_padding(cli, tmp_path):
    source = """
def safe(q, row, col):
    for above in range(1, row):
        if q[above] == col or abs(q[above] - col) == row - above:
            return False
    return True
def count(q, row, n):
    if row == n: return 1
    total = 0
    for col in range(n):
        if safe(q, row, col):
            q[row] = col
            total += count(q, row + 1, n)
    return total
n = int(input())
print(count([0] * n, 0, n), "solutions")
"""
    assert mistake_of(cli, write(tmp_path, source), 7).kind == "attack"


def test_a_step_after_changes_that_went_unseen_is_not_stated_as_fact(cli, tmp_path):
    source = """
def safe(board, row, col):
    return not any(
        board[r][c] for r in range(row) for c in range(n) if abs(c - col) in (0, row - r)
    )
def place(board, row):
    if row == n:
        print(board)
        return True
    for col in range(n):
        if safe(board, row, col):
            board[row][col] = 1
            place(board, row + 1)
            if place(board, row + 1):
                return True
            board[row][col] = 0
    return False
n = int(input())
place([[0] * n for _ in range(n)], 0)
"""
    (size,) = judged(cli, write(tmp_path, source), sizes=8)
    assert size["verdict"] == "wrong" and "If the board was read correctly" in size["cause"]


def test_a_board_is_not_read_only_inside_its_wrong_test(cli, tmp_path):
    source = """
def free(grid, row, col):
    for left in range(1, col + 1):
        for other in (row, row - left, row + left):
            if 0 <= other < n and grid[other][col - left]:
                return False
    return True
def fill(row):
    if row == n:
        for line in grid:
            for square in line:
                print(square, end=" ")
            print()
        print()
        return
    for col in range(n):
        if free(grid, row, col):
            grid[row][col] = 1
            fill(row + 1)
            grid[row][col] = 0
n = int(input())
grid = [[0] * n for _ in range(n)]
fill(0)
"""
    path = write(tmp_path, source.lstrip())
    (size,) = judged(cli, path, "--time-limit", 60, sizes=6)
    assert "the queen that line 17 put" in size["cause"]
