"""One plan serves `judge`, `solve` and the screen, and no verdict rests on a guess in it."""

import pytest

from queens_tui import solve
from tests.compiled_programs import C_COUNT, JAVA_COUNT, case, judged, needs_c, needs_java, verdicts
from tests.programs.judging.test_expected import COUNTER
from tests.sample_programs import COST, HOMEWORK, write

C_MAIN = C_COUNT + "int q[20];\nint f(int k) { return count(q, 0, k); }\nint main() { int n; BODY }"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", COUNTER + "n = int(input())\nprint(count([], 8))"),
        ("a.py", COUNTER + "def f(n):\n    return count([], n)\nk = int(input())\nprint(f(8))"),
        case("a.c", C_MAIN.replace("BODY", 'scanf("%d", &n); printf("%d", f(8));'), id="c"),
    ],
)
def test_a_program_that_ignores_the_n_that_it_reads_is_not_right(cli, tmp_path, name, source):
    (size,) = judged(cli, write(tmp_path, source, name), sizes="6")
    assert size["verdict"] == "unsure" and "its answer is for N = 8" in size["problem"]


@pytest.mark.parametrize("extra", ["colour = (1, 2, 3, 4)", "temperature = 64", "steps = [0] * 16"])
@pytest.mark.parametrize("own", [4, 8])
def test_solve_runs_at_any_n_that_judge_does(cli, tmp_path, extra, own):
    source = HOMEWORK.read_text().replace("queens(8)", "queens(N)")
    path = write(tmp_path, f"N = {own}\n{extra}\n{source}")
    assert verdicts(cli, path) == ["right", "right"] and solve(5, path).queens == (0, 2, 4, 1, 3)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("print(count([], N) + (N == 5))", ["unsure", "right"]),
        ("print(count([], N) + 1)", ["wrong", "wrong"]),
    ],
)
def test_a_failure_at_a_changed_n_stands_only_if_it_recurs_at_its_own(
    cli, tmp_path, script, expected
):
    assert verdicts(cli, write(tmp_path, f"{COUNTER}N = 8\n{script}")) == expected


@pytest.mark.parametrize(
    "body",
    [
        'while (scanf("%d", &n) != EOF) printf("%d\\n", f(n));',
        'while (scanf("%d", &n), n) printf("%d\\n", f(n));',
        'while (1) { scanf("%d", &n); if (n == -1) break; printf("%d\\n", f(n)); }',
        'int t; scanf("%d", &t); while (t--) { scanf("%d", &n); printf("%d\\n", f(n)); }',
        'freopen("out.txt", "w", stdout); scanf("%d", &n); printf("%d", f(n));',
        'printf("%d", f(8)); scanf("%d", &n); return 0;',
    ],
)
@pytest.mark.parametrize("name", [case("a.c", id="c")])
def test_input_as_contests_give_it(cli, tmp_path, name, body):
    path = write(tmp_path, C_MAIN.replace("BODY", body), name)
    assert verdicts(cli, path, "--expect", "count") == ["right", "right"]


SHOWN = 'IO.println(count(new int[Integer.parseInt(IO.readln("N? "))], 0));'


@needs_java
@pytest.mark.parametrize(
    "source",
    [
        f"{JAVA_COUNT} void main() {{ {SHOWN} }}",
        f"import module java.base;\nint n = 8;{JAVA_COUNT} void main() {{ IO.println(count(new int[n], 0)); }}",
        f"class A {{ {JAVA_COUNT} void main(String[] args) {{ {SHOWN} }} }}",
        f"class A {{ {JAVA_COUNT} static void main() {{ {SHOWN} }} }}",
    ],
    ids=["no class", "a module and a field", "not static", "no parameter"],
)
def test_the_forms_of_main_that_java_25_allows(cli, tmp_path, source):
    assert verdicts(cli, write(tmp_path, source, "A.java")) == ["right", "right"]


def test_the_parts_of_a_package_or_a_module_are_no_programs(cli, tmp_path):
    (package := tmp_path / "mo" / "queens").mkdir(parents=True)
    write(package, "", "__init__.py")
    write(package, "from .rules import count", "search.py")
    write(package, COUNTER, "rules.py")
    write(package.parent, "module queens {}", "module-info.java")
    write(
        package.parent, "from queens import search\nprint(search.count([], int(input())))", "go.py"
    )
    (program,) = cli("judge", "mo", "-n", 6, "--trust", "--json").json["programs"]
    assert program["source"].endswith("go.py") and program["right"]


@pytest.mark.parametrize("entry", ["nothing", "extend", "queens(n, 1)", "lost(n)"])
def test_an_entry_that_cannot_be_called_is_bad_usage_and_costs_no_points(cli, tmp_path, entry):
    (folder := tmp_path / "class").mkdir()
    for name in "al.py", "bo.py":
        write(folder, HOMEWORK.read_text(), name)
    assert cli("judge", "class/al.py", "--entry", entry).code == 2
    ran = cli("judge", "class", "-n", 6, "--entry", entry, "--trust", "--json")
    assert [student["points"] for student in ran.json["students"]] == [None, None]


@pytest.mark.parametrize(
    "source",
    [
        "print 'Queens'\nprint 4",
        "n = 6\nif n: print'Queens'",
        "n = 6\nif n <> 0:\n    print(4)",
        "n = int(raw_input())",
        "n = 6\nprint({}.has_key(n))",
        "n = 6\nprint('%d solutions') % 4",
        "n = 6\nboard = range(n)\nboard[0] = 1\nfor row in xrange(n): pass",
        "#!/usr/bin/python2\nn = input()\nprint([0] * n)",
        "import time\nwhile time.clock(): pass",
    ],
)
def test_a_program_for_another_python_is_no_failure(cli, tmp_path, source):
    assert verdicts(cli, write(tmp_path, source), sizes="6") == ["unsure"]


@pytest.mark.parametrize(
    "source",
    [
        "n = input()\nprint([0] * n)",
        "n = input()  # as raw_input() was\nprint(['<>'] * n)",
        "'''Usage:\nprint a board'''\nn = input()\nprint([0] * n)",
        "n = 6\nprint(f'{n} queens')\nprint n",
    ],
)
def test_only_what_python_2_alone_has_excuses_a_crash(cli, tmp_path, source):
    assert verdicts(cli, write(tmp_path, source), sizes="6") == ["error"]


LINES = """
def cost(b):
    lines = [(0, c) for c in b] + [(1, r + c) for r, c in enumerate(b)] + [(2, r - c) for r, c in enumerate(b)]
    return len(lines) - len(set(lines))
"""
IN_PLACE = """
def mix(b):
    for i in range(n):
        j = random.randrange(n)
        kept = b[i]
        b[i] = b[j]
        b[j] = kept
def swap(b, i, j):
    kept = b[i]
    b[i] = b[j]
    b[j] = kept
n = int(input())
b = list(range(n))
mix(b)
while cost(b):
    best, move = cost(b), None
    for i in range(n):
        for j in range(i):
            swap(b, i, j)
            if cost(b) < best:
                best, move = cost(b), (i, j)
            swap(b, i, j)
    if move:
        swap(b, *move)
    else:
        mix(b)
print(b)
"""


@pytest.mark.parametrize("cost", ["", LINES], ids=["pairs", "surplus queens"])
def test_a_shuffle_a_half_swap_and_a_trial_are_no_moves(cli, tmp_path, cost):
    path = write(tmp_path, COST + cost + IN_PLACE)
    assert verdicts(cli, path, "--as", "hill-climbing") == ["right", "right"]


def test_trials_in_place_hide_no_worse_move_and_pass_for_no_annealing(cli, tmp_path):
    worse = IN_PLACE.replace(
        "swap(b, *move)", "swap(b, *move if random.random() < 0.6 else (0, 1))"
    )
    assert verdicts(cli, write(tmp_path, COST + worse), "--as", "hill-climbing", sizes="7") == [
        "wrong"
    ]
    path = write(tmp_path, f"{COST}math.exp(1){IN_PLACE}")
    assert "right" not in verdicts(cli, path, "--as", "annealing", sizes="7")


def test_no_queens_have_one_solution(cli, tmp_path):
    assert (
        verdicts(cli, HOMEWORK, sizes="0")
        == verdicts(cli, HOMEWORK, "--entry", "queens", sizes="0")
        == ["right"]
    )
    assert solve(0, str(HOMEWORK)).outcome == "solved"


def test_a_module_for_python_2_is_no_failure(cli, tmp_path):
    write(tmp_path, "def solve(n):\n    print 'Queens'\n", "solver.py")
    main = write(tmp_path, "import solver\nsolver.solve(int(input()))\n", "main.py")
    assert verdicts(cli, main, sizes="6") == ["unsure"]


READ, COUNTED = 'scanf("%d", &n);', 'printf("%d", f(n));'
ASKING_JAVA = """import java.io.*;
public class A {
    public static void main(String[] args) {
        BufferedReader keys = new BufferedReader(new InputStreamReader(System.in));
        int n = 0;
        while (n < 4) {
            try { n = Integer.parseInt(keys.readLine()); } catch (Exception error) {}
        }
        System.out.println(count(new int[n], 0));
    }
"""


@pytest.mark.parametrize(
    ("name", "source"),
    [
        case("a.c", f"do {{ {READ} }} while (n < 4);", id="do"),
        case("a.c", f"int least = 4; {READ} while (n < least || n > 19) {READ}", id="while"),
        case("a.c", f"again: {READ} if (n <= 3) goto again;", id="goto"),
        case("a.c", "for (n = 0; n < 4;) n = ask();", id="helper"),
        case("A.java", ASKING_JAVA + JAVA_COUNT + "}", id="java"),
    ],
)
def test_asking_again_for_an_n_that_it_refuses_is_no_timeout(cli, tmp_path, name, source):
    if name == "a.c":
        helper = f"int ask() {{ int n; {READ} return n; }}\n" if "ask" in source else ""
        source = C_MAIN.replace("int main", helper + "int main").replace("BODY", source + COUNTED)
    assert verdicts(cli, write(tmp_path, source, name), "--time-limit", 1, sizes="3") == ["unsure"]


@needs_c
def test_an_endless_search_in_a_loop_over_sizes_is_a_timeout(cli, tmp_path):
    endless = C_MAIN.replace("BODY", f"while ({READ[:-1]} == 1 && n > 0) {{ {COUNTED} }}")
    endless = endless.replace("col++)", "col += row < 2)")
    path = write(tmp_path, endless, "a.c")
    assert verdicts(cli, path, "--time-limit", 1, sizes="5") == ["timeout"]


@needs_c
def test_a_function_that_is_one_try_block_is_watched(cli, tmp_path):
    source = C_MAIN.replace("main() {", "main() try {").replace("BODY", READ + COUNTED)
    path = write(tmp_path, source + " catch (...) { return 1; }", "a.cpp")
    assert verdicts(cli, path, "--as", "backtracking", sizes="6") == ["right"]


SWEEP = """
def fits(q, r):
    return all(abs(q[r] - q[i]) not in (0, r - i) for i in range(r))
def count(n):
    q, r, total = [0] * n, 0, 0
    q[0] = -1
    while r >= 0:
        q[r] += 1
        if q[r] == n:
            r -= 1
        elif fits(q, r) and r == n - 1:
            total += 1
        elif fits(q, r):
            r += 1
            q[r] = -1
    return total
for size in range(1, int(input()) + 1):
    print(count(size), "solutions for", size, "queens")
"""
SHADING = """import java.util.Scanner;
public class A {
    static int n, total;
    static void count(Boolean[][] shaded, int row) {
        for (int col = 0; col < n; col++) {
            if (shaded[row][col]) continue;
            Boolean[][] more = new Boolean[n][n];
            for (int r = 0; r < n; r++) more[r] = shaded[r].clone();
            if (row == n - 1) total++;
            else count(shade(more, row, col), row + 1);
        }
    }
    static Boolean[][] shade(Boolean[][] shaded, int row, int col) {
        for (int c = 0; c < n; c++) shaded[row][c] = true;
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++)
                if (c == col || Math.abs(c - col) == Math.abs(r - row)) shaded[r][c] = true;
        return shaded;
    }
    public static void main(String[] args) {
        n = new Scanner(System.in).nextInt();
        Boolean[][] shaded = new Boolean[n][n];
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) shaded[r][c] = false;
        count(shaded, 0);
        System.out.println(total);
    }
}
"""


@pytest.mark.parametrize(
    ("name", "source"),
    [pytest.param("a.py", SWEEP, id="sweep"), case("A.java", SHADING, id="shading")],
)
def test_a_misread_board_does_not_convict_a_backtracker(cli, tmp_path, name, source):
    given = verdicts(cli, write(tmp_path, source, name), "--as", "backtracking", sizes="4..8")
    assert set(given) <= {"right", "unsure"}


def test_the_table_explains_what_costs_points_before_what_is_unsure(cli, tmp_path):
    path = write(
        tmp_path,
        "n = int(input())\nprint('Expected solutions: 2\\nGot: 7' if n == 4 else '7 solutions')",
    )
    out = cli("judge", path, "-n", "4..5").out
    assert "unsure   wrong" in out and "N = 5: it printed a count of 7" in out
