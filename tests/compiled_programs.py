"""Parts of programs in Java, C and C++, and what their tests share."""

import shutil

import pytest

from queens_tui import Place
from tests.sample_programs import played

needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="javac is not installed")
needs_c = pytest.mark.skipif(
    not (shutil.which("cc") and shutil.which("c++")), reason="cc and c++ are not installed"
)

C_COUNT = """#include <stdio.h>
#include <stdlib.h>
int safe(int *q, int row, int col) {
    for (int r = 0; r < row; r++)
        if (q[r] == col || abs(q[r] - col) == row - r) return 0;
    return 1;
}
int count(int *q, int row, int n) {
    int total = 0;
    if (row == n) return 1;
    for (int col = 0; col < n; col++)
        if (safe(q, row, col)) {
            q[row] = col;
            total += count(q, row + 1, n);
        }
    return total;
}
"""
C_MAIN = 'int main() { int n, q[20]; scanf("%d", &n); printf("%d\\n", count(q, 0, n)); }\n'

JAVA_COUNT = """
    static boolean safe(int[] q, int row, int col) {
        for (int r = 0; r < row; r++)
            if (q[r] == col || Math.abs(q[r] - col) == row - r) return false;
        return true;
    }
    static int count(int[] q, int row) {
        if (row == q.length) return 1;
        int total = 0;
        for (int col = 0; col < q.length; col++)
            if (safe(q, row, col)) {
                q[row] = col;
                total += count(q, row + 1);
            }
        return total;
    }
"""


def case(name, *values, id):
    """A test's parameters, starting with a file's name, which says what compiler it needs."""
    marks = needs_java if name.endswith(".java") else needs_c
    return pytest.param(name, *values, marks=marks, id=id)


def judged(cli, path, *options, sizes="5..6"):
    return cli("judge", path, "-n", sizes, "--jobs", 1, "--json", *options).json["programs"][0][
        "sizes"
    ]


def verdicts(cli, path, *options, sizes="5..6"):
    return [size["verdict"] for size in judged(cli, path, *options, sizes=sizes)]


def placements(algorithm):
    """At N = 6, once it is seen to have solved the board."""
    run, steps = played(algorithm)
    assert run.ending.outcome == "solved", run.ending.message
    return [(event.row, event.col) for event, _ in steps if isinstance(event, Place)]
