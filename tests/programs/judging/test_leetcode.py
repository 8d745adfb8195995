"""`--expect leetcode`, and the remark that a watched file in LeetCode's shape gets by itself."""

import pytest

from tests.compiled_programs import case, judged
from tests.sample_programs import HOMEWORK, played, write

PYTHON = """
class Solution:
    def NAME(self, n):
        paths = []
        def go(path):
            if len(path) == n:
                paths.append(path)
            for col in range(n):
                if all(abs(col - c) not in (0, len(path) - r) for r, c in enumerate(path)):
                    go(path + [col])
        go([])
        boards = [["." * c + "Q" + "." * (n - c - 1) for c in path] for path in paths]
        RESULT
"""
JAVA = """class Solution {
    public TYPE solveNQueens(int n) {
        TYPE all = new ArrayList<>();
        go(new int[n], 0, all);
        return all;
    }
    void go(int[] q, int row, TYPE all) {
        int n = q.length;
        if (row == n) {
            ArrayList<String> rows = new ArrayList<>();
            for (int c : q) rows.add(".".repeat(c) + "Q" + ".".repeat(n - c - 1));
            all.add(BOARD);
            return;
        }
        for (int col = 0; col < n; col++) {
            boolean safe = true;
            for (int r = 0; r < row; r++) safe &= q[r] != col && Math.abs(q[r] - col) != row - r;
            q[row] = col;
            if (safe) go(q, row + 1, all);
        }
    }
}
"""
CPP = """class Solution {
  public:
    vector<vector<ROW>> all;
    vector<vector<ROW>> solveNQueens(int n) { go({}, n); return all; }
    void go(vector<int> q, int n) {
        int row = q.size();
        if (row == n) {
            all.emplace_back(n, ROW(n, '.'));
            for (int r = 0; r < n; r++) all.back()[r][q[r]] = 'Q';
        }
        for (int col = 0; col < n; col++) {
            bool safe = true;
            for (int r = 0; r < row; r++) safe &= q[r] != col && abs(q[r] - col) != row - r;
            if (safe) { q.push_back(col); go(q, n); q.pop_back(); }
        }
    }
};
"""
C = """int q[9];
void go(int row, int n, char ***all, int *found) {
    if (row == n) {
        char **board = all[(*found)++] = malloc(n * sizeof *board);
        for (int r = 0; r < n; r++) {
            board[r] = memset(calloc(n + 1, 1), '.', n);
            board[r][q[r]] = 'Q';
        }
        return;
    }
    for (int col = 0; col < n; col++) {
        int safe = 1;
        for (int r = 0; r < row; r++) safe &= q[r] != col && abs(q[r] - col) != row - r;
        q[row] = col;
        if (safe) go(row + 1, n, all, found);
    }
}
char ***solveNQueens(int n, int *returnSize, int **returnColumnSizes) {
    char ***all = malloc(400 * sizeof *all);
    *returnSize = 0;
    go(0, n, all, returnSize);
    *returnColumnSizes = malloc(400 * sizeof(int));
    for (int i = 0; i < *returnSize; i++) (*returnColumnSizes)[i] = n;
    return all;
}
"""
TOTAL = """{opening} TYPE totalNQueens(int n) {{ return go(n, 0, 0, 0); }}
int go(int n, int cols, int left, int right) {{
    int total = cols == (1 << n) - 1 ? 1 : 0;
    for (int bit = 1; bit < 1 << n; bit *= 2)
        if (((cols | left | right) & bit) == 0)
            total += go(n, cols | bit, (left | bit) << 1, (right | bit) >> 1);
    return total;
}} {closing}
"""
JAVA_TOTAL = TOTAL.format(opening="class Solution { public", closing="}")
C_TOTAL = TOTAL.format(opening="int go(int, int, int, int);", closing="")


def python(tmp_path, result, name="solveNQueens"):
    return write(tmp_path, PYTHON.replace("NAME", name).replace("RESULT", result))


def java(kind, board="rows"):
    return JAVA.replace("TYPE", kind).replace("BOARD", board)


def test_it_tries_1_to_9_and_calls_the_function_whatever_the_script_does(cli, tmp_path):
    path = python(tmp_path, "return boards\nprint(len(Solution().solveNQueens(int(input()))) + 1)")
    ran = cli("judge", path, "--expect", "leetcode", "--json")
    sizes = ran.json["programs"][0]["sizes"]
    assert ran.code == 0 and [size["n"] for size in sizes] == list(range(1, 10))


REFUSED = [
    ("solveNQueens", "return paths", "returned a list of lists of numbers"),
    ("solveNQueens", "return [list(map(list, b)) for b in boards]", "lists of lists of strings"),
    ("solveNQueens", "return [[' '.join(r) for r in b] for b in boards]", "such as '. Q . ."),
    ("solveNQueens", "return boards[0]", "returned a list of strings"),
    ("solveNQueens", "return boards[:1]", "to give all the solutions"),
    ("solveNQueens", "return len(boards)", "returned a number"),
    ("solveNQueens", "yield from boards", "is a generator"),
    ("solveNQueens", "print(boards)", "returned nothing"),
    ("solveNQueens", "print(boards); return []", "returned no solution"),
    ("totalNQueens", "return boards", "LeetCode needs an integer"),
]


@pytest.mark.parametrize(("name", "result", "problem"), REFUSED)
def test_what_is_right_in_another_form_is_refused_and_remarked_on(
    cli, tmp_path, name, result, problem
):
    path = python(tmp_path, result, name)
    (size,) = judged(cli, path, "--expect", "leetcode", sizes="6")
    assert size["verdict"] == "wrong" and problem in size["problem"]
    run = played(path)[0]
    assert run.solver.final_report.judgement.verdict == "right"
    assert problem in run.solver.final_report.remark and problem in run.ending.message


def test_solve_makes_the_remark_and_still_succeeds(cli, tmp_path):
    for flags in [], ["--all"]:
        ran = cli("solve", 5, "-a", python(tmp_path, "return paths"), *flags)
        assert ran.code == 0 and "LeetCode would refuse it: solveNQueens returned" in ran.err
    assert "LeetCode" not in cli("solve", 5, "-a", python(tmp_path, "return boards")).err
    assert not played(HOMEWORK)[0].solver.final_report.remark


def test_no_solution_must_be_an_empty_list_and_a_total_an_integer(cli, tmp_path):
    for name, result, verdicts in [
        ("solveNQueens", "return boards or None", ["right", "wrong", "wrong", "right"]),
        ("totalNQueens", "return len(paths)", ["right"] * 4),
        ("totalNQueens", "return len(paths) / 1", ["wrong"] * 4),
    ]:
        sizes = judged(cli, python(tmp_path, result, name), "--expect", "leetcode", sizes="1..4")
        assert [size["verdict"] for size in sizes] == verdicts


@pytest.mark.parametrize(
    ("name", "source", "problem"),
    [
        case("Solution.java", java("List<List<String>>"), "", id="Java"),
        case("Solution.java", java("List<ArrayList<String>>"), "declared", id="Java ArrayList"),
        case(
            "Solution.java",
            java("List<String[]>", "rows.toArray(new String[0])"),
            "declared to return List<String[]>",
            id="Java arrays",
        ),
        case("Solution.java", JAVA_TOTAL.replace("TYPE", "int"), "", id="Java int"),
        case("Solution.java", JAVA_TOTAL.replace("TYPE", "long"), "needs int", id="Java long"),
        case("a.cpp", CPP.replace("ROW", "string"), "", id="C++"),
        case("a.cpp", CPP.replace("ROW", "vector<char>"), "LeetCode needs", id="C++ characters"),
        case("a.c", C, "", id="C"),
        case("a.c", C.replace("[i] = n", "[i] = 0"), "*returnColumnSizes", id="C sizes"),
        case("a.c", C_TOTAL.replace("TYPE", "int"), "", id="C total"),
    ],
)
def test_each_language_has_its_types(cli, tmp_path, name, source, problem):
    path = write(tmp_path, source, name)
    sizes = judged(cli, path, "--expect", "leetcode", sizes="1..4" if not problem else "4")
    assert {size["verdict"] for size in sizes} == {"wrong" if problem else "right"}, sizes
    assert problem in (sizes[0]["problem"] or "")
    if problem:
        assert judged(cli, path, sizes="4")[0]["verdict"] == "right"


def test_a_file_without_the_function_fails_and_flags_that_contradict_are_refused(cli):
    (size,) = judged(cli, HOMEWORK, "--expect", "leetcode", sizes="4")
    assert size["verdict"] == "error" and "no solveNQueens or totalNQueens" in size["problem"]
    for flags in ["--entry", "queens"], ["--pin", "1,-1,-1,-1"]:
        ran = cli("judge", HOMEWORK, "--expect", "leetcode", *flags)
        assert ran.code == 2 and flags[0] in ran.err
