"""Files as students write them."""

import pytest

from tests.compiled_programs import (
    C_COUNT,
    C_MAIN,
    JAVA_COUNT,
    case,
    judged,
    needs_c,
    needs_java,
    placements,
    verdicts,
)
from tests.sample_programs import played, write
from tests.support import ROOT

LEETCODE_JAVA = """
class Solution {
    public List<List<String>> solveNQueens(int n) {
        List<List<String>> all = new ArrayList<>();
        char[][] grid = new char[n][n];
        for (char[] row : grid) Arrays.fill(row, '.');
        go(grid, 0, new HashSet<>(), all);
        return all;
    }
    void go(char[][] grid, int row, Set<String> lines, List<List<String>> all) {
        if (row == grid.length) {
            List<String> rows = new ArrayList<>();
            for (char[] one : grid) rows.add(new String(one));
            all.add(rows);
            return;
        }
        for (int col = 0; col < grid.length; col++) {
            List<String> own = List.of("c" + col, "u" + (row + col), "d" + (row - col));
            if (!Collections.disjoint(lines, own)) continue;
            grid[row][col] = 'Q';
            lines.addAll(own);
            go(grid, row + 1, lines, all);
            lines.removeAll(own);
            grid[row][col] = '.';
        }
    }
}
"""
LEETCODE_C = """
void go(int *q, int row, int n, char ***all, int *size) {
    if (row == n) {
        char **rows = all[(*size)++] = malloc(n * sizeof(char *));
        for (int r = 0; r < n; r++) {
            rows[r] = calloc(n + 1, 1);
            memset(rows[r], '.', n);
            rows[r][q[r]] = 'Q';
        }
        return;
    }
    for (int col = 0; col < n; col++) {
        bool safe = true;
        for (int r = 0; r < row; r++) safe &= q[r] != col && abs(q[r] - col) != row - r;
        if (!safe) continue;
        q[row] = col;
        go(q, row + 1, n, all, size);
    }
}
char ***solveNQueens(int n, int *returnSize, int **returnColumnSizes) {
    char ***all = malloc(1000 * sizeof(char **));
    *returnSize = 0;
    go(malloc(n * sizeof(int)), 0, n, all, returnSize);
    return all;
}
"""


def java(members, head="public class Main"):
    return f"{head} {{{JAVA_COUNT}{members}\n}}\n"


def java_main(n):
    return (
        f"public static void main(String[] args) {{ System.out.println(count(new int[{n}], 0)); }}"
    )


def c_main(declarations, parameters=""):
    return f'{C_COUNT}int main({parameters}) {{ {declarations}; printf("%d", count(q, 0, N)); }}'


FORMS = [
    case("Solution.java", LEETCODE_JAVA, id="LeetCode in Java"),
    case("solution.c", LEETCODE_C, id="LeetCode in C"),
    case("solution.cpp", (ROOT / "examples" / "solution.cpp").read_text(), id="LeetCode in C++"),
    case(
        "Main.java",
        java("int[] q; Main(int n) { q = new int[n]; } int all() { return count(q, 0); }"),
        id="a constructor that nothing calls",
    ),
    case(
        "homework 3.java",
        java("static final int SIZE = 8;" + java_main("SIZE"), "package a.b; public class Main"),
        id="a constant, a package and another name",
    ),
    case("a.c", C_COUNT + "int all(int n) { int q[20]; return count(q, 0, n); }", id="argument"),
    case("a.c", "#define N 8 // queens\n" + c_main("int q[N]"), id="define"),
    case("a.c", C_COUNT + C_MAIN, id="scanf"),
    case("a.cpp", c_main("int N = atoi(v[1]), *q = new int[N]", "int c, char **v"), id="argv"),
]


@pytest.mark.parametrize(("name", "source"), FORMS)
def test_each_form_is_judged_and_places_the_textbook_queens(cli, tmp_path, name, source):
    path = write(tmp_path, source, name)
    assert verdicts(cli, path) == ["right", "right"]
    assert placements(path) == placements("backtracking")
    assert [one.name for one in tmp_path.iterdir()] == [name]


@needs_java
@pytest.mark.parametrize(
    "n", ["new java.util.Scanner(System.in).nextInt()", "Integer.parseInt(args[0])"]
)
def test_java_reads_its_n(cli, tmp_path, n):
    assert verdicts(cli, write(tmp_path, java(java_main(n)), "Main.java")) == ["right", "right"]


@needs_java
def test_a_class_in_another_file_is_found(cli, tmp_path):
    write(tmp_path, java("", "class Search"), "Search.java")
    write(tmp_path, "class Unfinished {", "Unfinished.java")
    main = java_main("n").replace("count", "Search.count")
    path = write(tmp_path, f"class Main {{ static int n = 8; {main} }}", "Main.java")
    assert placements(path) == placements("backtracking")


@needs_c
def test_a_header_brings_its_file(cli, tmp_path):
    write(tmp_path, C_COUNT, "search.c")
    write(tmp_path, "#include <stdio.h>\nint count(int *q, int row, int n);\n", "search.h")
    assert verdicts(cli, write(tmp_path, '#include "search.h"\n' + C_MAIN, "main.c")) == [
        "right",
        "right",
    ]


@needs_java
def test_comments_in_gbk_are_shown_as_they_were_written(tmp_path):
    comment = "// 每一行放一个皇后，然后检查是否冲突"
    source = java(f"{comment}\nstatic int n = 8; {java_main('n')}")
    (path := tmp_path / "Main.java").write_bytes(source.encode("gbk"))
    run, _ = played(path)
    assert run.ending.outcome == "solved" and comment in "\n".join(run.solver.pseudocode)


@needs_c
def test_a_main_with_several_searches_gives_one_and_entry_picks_another(cli, tmp_path):
    searches = """
        int good(int n) { int q[200]; return count(q, 0, n); }
        int bad(int n) { int q[200]; return count(q, 0, n) + 1; }
        int main() { printf("%d %d %d", good(8), bad(8), good(100)); }
    """
    path = write(tmp_path, C_COUNT + searches, "a.c")
    assert verdicts(cli, path) == ["right", "right"]
    assert "a count of 5" in judged(cli, path, "--entry", "bad", sizes="6")[0]["problem"]
    refused = cli("judge", path, "--entry", "best")
    assert refused.code == 2 and "it has safe, count, good" in refused.err


@needs_c
@pytest.mark.parametrize("condition", ["n <= 8", "n < 9"])
def test_a_loop_over_sizes_runs_only_the_one_that_is_asked_for(cli, tmp_path, condition):
    loop = f'for (int n = 4; {condition}; n++) printf("%d\\n", count(q, 0, n));'
    path = write(tmp_path, f"{C_COUNT}int main() {{ int q[20]; {loop} }}", "a.c")
    assert verdicts(cli, path, "--as", "backtracking") == ["right", "right"]


@needs_c
def test_a_leetcode_solution_gets_the_headers_that_it_needs(cli, tmp_path):
    source = """class Solution {
        bitset<32> cols; map<int, bool> rising; deque<bool> falling = deque<bool>(64);
    public:
        int count(int n, int row) {
            int total = row == n;
            for (int c = 0; c < n && row < n; c++)
                if (!cols[c] && !rising[row + c] && !falling[row - c + n]) {
                    cols[c] = rising[row + c] = falling[row - c + n] = true;
                    total += count(n, row + 1);
                    cols[c] = rising[row + c] = falling[row - c + n] = false;
                }
            return total;
        }
        int totalNQueens(int n) { return count(n, 0); }
    };"""
    path = write(tmp_path, source, "a.cpp")
    assert verdicts(cli, path) == ["right", "right"]
