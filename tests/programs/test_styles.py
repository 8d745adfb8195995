"""Small things that real programs do, each of which once led to a false verdict or board."""

import pytest

from queens_tui import Load, Move
from tests.compiled_programs import C_COUNT, case, needs_c, placements, verdicts
from tests.sample_programs import COST, MIN_CONFLICTS, SAFE, played, write


def searching(found, tried="pass", start="n = int(input())", first="0", room="n"):
    """A backtracker that does `found` at each solution, and `tried` at each queen."""
    return f"""{SAFE}
def go(row):
    if row == n:
        {found}
        return
    for col in {first} or range(n):
        if safe(q, row, col):
            q[row] = col
            {tried}
            go(row + 1)
{start}
q = [0] * {room}
go(0)
"""


NUMBERED = "print(*(' '.join(str(r + 1) if c == q[r] else '_' for c in range(n)) for r in range(n)), '', sep='\\n')"
GRID = NUMBERED.replace("str(r + 1)", "'Q'")
RIGHT = {
    "numbered queens": searching(NUMBERED),
    "a line for each queen": searching("[print('Queen in column', c) for c in q]; print('--')"),
    "its whole array at each step": searching(GRID, "print(q)", room="30"),
    "its list at each step": searching(GRID, "print(q)"),
    "a menu before N": searching(
        "print(q)", start="mode = int(input('1 or 2? '))\nn = int(input())"
    ),
    "N asked twice": searching(
        "print(q)", start="size = int(input())\nn = int(input('How many queens? '))"
    ),
    "a start at row 1": SAFE
    + "n, q = 8, [0] * 9\ndef go(k):\n    for col in range(n):\n        if safe(q, k - 1, col):\n"
    "            q[k - 1] = col\n            if k == n: print(q[:n])\n            else: go(k + 1)\n"
    "    if k < 0: return\ngo(1)",
}


@pytest.mark.parametrize("style", RIGHT)
def test_a_right_program_is_right(cli, tmp_path, style):
    assert verdicts(cli, write(tmp_path, RIGHT[style]), "--expect", "all") == ["right", "right"]


UNSURE = {
    "a first queen that is given": searching("print(q)", first="(row == 0 and [1])"),
    "a guessed answer that stops it": searching(
        "print(q)", start="n = int(input())\nassert int(input('Choice: ')) == 2"
    ),
    "an animation of each try": searching("print(q)").replace(
        "        if safe(q, row, col):",
        "        print([*q[:row], col, *[-1] * (n - row - 1)])\n        if safe(q, row, col):",
    ),
    "a total among unread numbers": searching("print('a', q[0], 'b', 10, 'c', 4, 'd')"),
}


@pytest.mark.parametrize("style", UNSURE)
def test_what_cannot_be_known_is_unsure(cli, tmp_path, style):
    assert verdicts(cli, write(tmp_path, UNSURE[style])) == ["unsure", "unsure"]


def test_an_index_that_needs_its_own_n_is_no_crash_of_the_program(cli, tmp_path):
    source = searching("print(q)", start="n = 8").replace("go(0)", "q[7] = 0\ngo(0)")
    assert verdicts(cli, write(tmp_path, source)) == ["skipped", "skipped", "right"]


def test_a_long_run_at_an_unknown_n_is_unsure(cli, tmp_path):
    path = write(tmp_path, "import random\nwhile True:\n    random.random()")
    assert verdicts(cli, path, "--time-limit", 0.2) == ["unsure", "unsure"]


def test_n_is_set_where_it_is_named_in_a_call_to_another_file(cli, tmp_path):
    body = searching("print(q)", start="n = size").replace("\n", "\n    ")
    write(tmp_path, f"def run(size, limit):{body}", "search.py")
    path = write(tmp_path, "from search import run\nrun(size=8, limit=100)")
    assert verdicts(cli, path) == ["right", "right"]


def test_a_search_that_says_it_failed_has_given_up(cli, tmp_path):
    source = "import random\nn = int(input())\nprint('FAIL')\nprint([random.randrange(2)] * n)"
    assert verdicts(cli, write(tmp_path, source)) == ["gave-up", "gave-up"]


def test_a_list_that_is_filled_from_its_end_is_followed(tmp_path):
    source = searching("print(q)").replace("q[row] =", "q[n - 1 - row] =")
    source = source.replace("abs(q[r] - col)", "abs(q[-1 - r] - col)")
    assert placements(write(tmp_path, source)) == placements("backtracking")


HOT = """
def anneal(n):
    board, temperature = [random.randrange(n) for _ in range(n)], 10**6
    for _ in range(200):
        successor = board[:]
        successor[random.randrange(n)] = random.randrange(n)
        if random.random() < 2.718 ** ((cost(board) - cost(successor)) / temperature):
            board = successor
    return None
"""


def test_annealing_that_is_too_hot_is_not_called_another_algorithm(cli, tmp_path):
    path = write(tmp_path, COST + HOT)
    assert "`board`" in played(path)[0].solver.board_report.sentence
    assert verdicts(cli, path, "--as", "annealing", sizes="8") == ["unsure"]


COPYING = """
def copy(to, source):
    for i in range(len(source)):
        to[i] = source[i]
def climb(n):
    state, best, trial = [0] * n, [0] * n, [0] * n
    while cost(state):
        copy(best, state)
        for row in range(n):
            for col in range(n):
                copy(trial, state)
                trial[row] = col
                if cost(trial) < cost(best):
                    copy(best, trial)
        if best == state:
            for i in range(n):
                state[i] = random.randrange(n)
        else:
            copy(state, best)
    return state
"""


def test_a_board_that_is_copied_or_drawn_in_a_loop_changes_in_one_step(cli, tmp_path):
    path = write(tmp_path, COST + COPYING)
    run, steps = played(path)
    assert "`state`" in run.solver.board_report.sentence
    assert {Load, Move} < {type(event) for event, _ in steps[1:]}
    assert verdicts(cli, path, "--as", "hill-climbing", sizes="5") == ["right"]


def test_a_large_search_is_not_doubted_for_being_far_from_a_solution(tmp_path):
    run, _ = played(write(tmp_path, MIN_CONFLICTS), n=40)
    assert (run.solver.board_report.doubt, run.ending.outcome) == ("", "solved")


MATRIX = """#include <stdio.h>
HEADER
int n;
int go(BOARD, int row) {
    int total = row == n;
    for (int col = 0; col < n && row < n; col++) {
        int safe = 1;
        for (int r = 0; r < row; r++)
            for (int c = 0; c < n; c++)
                if (b[r][c] == 'Q' && (c == col || (c - col) * (c - col) == (row - r) * (row - r)))
                    safe = 0;
        if (!safe) continue;
        b[row][col] = 'Q';
        total += go(b, row + 1);
        b[row][col] = 0;
    }
    return total;
}
int main() { scanf("%d", &n); MAKE; printf("%d", go(b, 0)); }
"""


def matrix(board, make, header=""):
    return MATRIX.replace("BOARD", board).replace("MAKE", make).replace("HEADER", header)


VECTORS = "#include <vector>\nusing namespace std;"
RESIZED = """#include <vector>
int main() {
    int n, row = 0, col = 0;
    scanf("%d", &n);
    std::vector<int> state;
    state.resize(n);
    while (row < n && row >= 0)
        if (col == n) col = state[--row] + 1;
        else if (!safe(state.data(), row, col)) col++;
        else {
            state[row] = col;
            row++, col = 0;
        }
    for (int c : state) printf("%d ", c);
}
"""


@pytest.mark.parametrize(
    ("name", "source"),
    [
        case("a.c", matrix("int b[][20]", "int b[20][20] = {0}"), id="int[][]"),
        case(
            "a.cpp",
            matrix("vector<vector<char>> &b", "vector b(n, vector<char>(n))", VECTORS),
            id="vector<vector<char>>",
        ),
    ],
)
def test_a_matrix_is_followed_in_c(tmp_path, name, source):
    assert placements(write(tmp_path, source, name)) == placements("backtracking")


@needs_c
def test_a_board_that_starts_empty_and_is_resized_is_followed(tmp_path):
    found = placements(write(tmp_path, C_COUNT + RESIZED, "a.cpp"))
    assert found == placements("backtracking")[: len(found)] and len(found) == 31


@needs_c
@pytest.mark.parametrize(
    ("main", "verdict"),
    [
        ('int main() { int m, n; scanf("%d", &m); scanf("%d", &n); if (m == 1) ANSWER; }', "right"),
        ("int main(int c, char **v) { int n = atoi(v[1]); if (atoi(v[2])) ANSWER; }", "unsure"),
        (
            'int start(int n) { return rand() % n; }\nint main() { int n; scanf("%d", &n); '
            "int k = start(n); while (k) k = start(n); ANSWER; }",
            "right",
        ),
    ],
    ids=["a menu", "a second argument", "a helper that takes N"],
)
def test_a_main_is_run_as_it_was_meant(cli, tmp_path, main, verdict):
    source = C_COUNT + "int q[20];" + main.replace("ANSWER", 'printf("%d", count(q, 0, n))')
    assert verdicts(cli, write(tmp_path, source, "a.c")) == [verdict, verdict]
