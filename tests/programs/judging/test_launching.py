"""How a program gets its N and its input, and what is not blamed on it."""

import pytest

from tests.sample_programs import COST, GENETIC, LOCAL_SEARCHES, MIN_CONFLICTS, played, write

SEARCH = """
def extend(n, path):
    if len(path) == n:
        yield tuple(path)
    for col in range(n):
        if all(abs(c - col) not in (0, len(path) - r) for r, c in enumerate(path)):
            path.append(col)
            yield from extend(n, path)
            path.pop()
def solutions(n):
    if n < 4:
        return
    yield from extend(n, [])
"""
ANNEALING = LOCAL_SEARCHES["annealing on a copy"][-1]
FIRST = "print(next(solutions({})))"


def sizes(cli, tmp_path, source, *flags):
    write(tmp_path, source)
    return cli("judge", "program.py", "--json", *flags).json["programs"][0]["sizes"]


@pytest.mark.parametrize(
    ("script", "verdict"),
    [
        ("SIZE = 8\nprint(next(extend(SIZE, [])))", "right"),
        ("print(next(extend(8, [])))", "right"),
        ("def main(n=4):\n    print(next(extend(n, [])))\nmain()", "right"),
        (
            "class Q:\n    def __init__(self):\n        self.n = 8\nprint(next(extend(Q().n, [])))",
            "right",
        ),
        ("import os\n" + FIRST.format("int(os.read(0, 9))"), "right"),
        ("for board in solutions(8):\n    pass", "right"),
        ("solutions(8)", "right"),
        ("QUEEN, SIZE = 1, 8\nprint(next(extend(SIZE, [])))", "right"),
        ("import os\nos.write(1, b'%r' % (next(solutions(int(input()))),))", "right"),
        ("while True:\n    " + FIRST.format("int(input())"), "right"),
        (
            "N = 5\nwhile True:\n    print(next(extend(N, [])))\n    a = input('More?')\n    if a == 'n': break",
            "right",
        ),
        ("N = 8\nprint(next(extend(N, []))[:7] + (0,) * (7 - N))", "skipped"),
        ("n, k = int(input()), int(input())\n" + FIRST.format("n"), "right"),
        ("n, k = map(int, input().split())\n" + FIRST.format("n"), "unsure"),
        ("import sys\nn, k = int(sys.argv[1]), int(sys.argv[2])\n" + FIRST.format("n"), "unsure"),
        ("import a_module_that_is_not_here\n" + FIRST.format(8), "unsure"),
        (
            "import threading\nthreading.Thread(target=lambda: solutions(int(input()))[0]).start()",
            "error",
        ),
        ("print(next(solutions(int(input())))[9])", "error"),
    ],
)
def test_at_another_n(cli, tmp_path, script, verdict):
    judged = {one["n"]: one for one in sizes(cli, tmp_path, SEARCH + script, "-n", 6)}
    assert judged[6]["verdict"] == verdict, judged


def test_a_constant_answer_is_not_right_at_every_size_that_was_asked_for(cli, tmp_path):
    write(tmp_path, "print(92)")
    ran = cli("judge", "program.py", "-n", "4..8")
    assert (
        ran.code == 1 and "fixes N" not in ran.out and cli("judge", "program.py", "-n", 8).code == 0
    )


@pytest.mark.parametrize(
    "make",
    [
        "np.random.RandomState().randint",
        "np.random.Generator(np.random.PCG64()).integers",
        "random.SystemRandom().randrange",
        "random.Random(time.time()).randrange",
    ],
)
def test_every_generator_follows_the_seed(cli, tmp_path, make):
    source = (
        f"import random, time\nimport numpy as np\ndef count(n):\n    return int({make}(10**9))"
    )
    said = [
        sizes(cli, tmp_path, source, "-n", 4, "--seed", seed)[0]["problem"] for seed in (1, 1, 8)
    ]
    assert said[0] == said[1] != said[2]


def test_a_search_in_a_thread_is_followed(tmp_path):
    script = "import threading\nn = int(input())\nthreading.Thread(target=lambda: print(*solutions(n))).start()"
    run, _ = played(write(tmp_path, SEARCH + script))
    assert (run.stats.solutions, run.ending.outcome) == (4, "solved")


def test_a_timer_does_not_take_the_place_of_the_search(tmp_path):
    script = "import threading\ntimer = threading.Timer(60, print)\ntimer.start()\ntimer.cancel()\n"
    run, _ = played(write(tmp_path, SEARCH + script + "print(*solutions(int(input())))"))
    assert (run.stats.solutions, run.ending.outcome) == (4, "solved")


def test_a_bounded_genetic_search_is_no_endless_loop(tmp_path):
    wander = "def wander(n):\n    b = [random.randrange(n) for _ in range(n)]\n    for i in range(21_000):\n        b[0] = (b[0] + random.randrange(1, n)) % n\n    return None"
    run, _ = played(write(tmp_path, COST + wander) + ":board=b", 4)
    assert run.ending.outcome == "gave-up" and run.step > 20_000


@pytest.mark.parametrize(
    ("source", "method", "verdict"),
    [
        (MIN_CONFLICTS, "min-conflicts", "right"),
        (MIN_CONFLICTS, "annealing", "wrong"),
        (ANNEALING, "annealing", "right"),
        (ANNEALING, "hill-climbing", "wrong"),
        (ANNEALING.replace("math.exp(", "1 + math.exp("), "annealing", "unsure"),
        (MIN_CONFLICTS, "backtracking", "wrong"),
        (SEARCH, "backtracking", "right"),
        (SEARCH, "forward-checking", "wrong"),
        (SEARCH, "hill-climbing", "wrong"),
        (
            "def solve(n):\n    b = []\n    for c in (1, 3, 5, 0, 2, 4):\n        b.append(c)\n    return b",
            "backtracking",
            "unsure",
        ),
        (GENETIC, "hill-climbing", "unsure"),
    ],
    ids=range(11),
)
def test_the_method(cli, tmp_path, source, method, verdict):
    (size,) = sizes(cli, tmp_path, source, "-n", 6, "--as", method)
    assert size["verdict"] == verdict, size


def test_n_is_set_where_it_is_a_constant_of_another_file(cli, tmp_path):
    write(tmp_path, "BOARD_SIZE = 8\nSEED = 3", "settings.py")
    source = "import settings\n" + SEARCH + FIRST.format("settings.BOARD_SIZE")
    assert [one["verdict"] for one in sizes(cli, tmp_path, source, "-n", "5..6")] == ["right"] * 2


KEEPS_ITS_ANSWER = """
class Puzzle:
    def __init__(self, n):
        self.n = n
    def solve(self):
        if self.n > 3:
            self.board = next(extend(self.n, [])) if self.n > 1 else []
    def show(self, out=None, *, mark):
        for row, col in enumerate(self.board):
            print((row, col), end=mark)
"""


def test_a_script_that_prints_its_answer_is_run_to_its_end(cli, tmp_path):
    script = "puzzle = Puzzle(8)\npuzzle.solve()\npuzzle.show(mark=' ')"
    assert (
        sizes(cli, tmp_path, SEARCH + KEEPS_ITS_ANSWER + script, "-n", 6)[0]["verdict"] == "right"
    )


def test_no_answer_from_a_call_that_we_chose_is_not_blamed_on_it(cli, tmp_path):
    (size,) = sizes(cli, tmp_path, SEARCH + KEEPS_ITS_ANSWER, "-n", 6)
    assert size["verdict"] == "unsure" and "--entry" in size["problem"]


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (SEARCH.partition("def solutions")[0] + "    if n and path and n > 9: return", "unsure"),
        ("def helper(a, b):\n    return a + b", "error"),
        (
            SEARCH
            + "def run(size=8):\n    print(next(extend(size, [])))\nrun(4)\nfor a, b in []: pass",
            "right",
        ),
        (
            SEARCH
            + "import sys\nif len(sys.argv) == 2: sys.exit(1)\nprint(next(solutions(8)), int(sys.argv[2]))",
            "unsure",
        ),
        (
            SEARCH
            + "for _ in range(int(input())):\n    print([c for c in range(8) for _ in range(8)] and next(extend(4 + 4, [])))",
            "unsure",
        ),
        (
            SEARCH + "N = 8\nprint(next((b for b in extend(N, []) if b[0] == 0), 'No solution'))",
            "unsure",
        ),
        (SEARCH + "N = 8\nprint(len(list(extend(N, []))) + 1)", "wrong"),
        (
            SEARCH
            + "def solve(n):\n    return {r: (c, {c}) for r, c in enumerate(next(extend(n, [])))}",
            "unsure",
        ),
    ],
    ids=[
        "no function takes only N",
        "no search at all",
        "an argument overrides a default",
        "two arguments",
        "the input is not N",
        "right at its own N",
        "wrong at its own N too",
        "an answer of its own shape",
    ],
)
def test_only_what_is_certain_is_blamed_on_a_program(cli, tmp_path, source, verdict):
    size = sizes(cli, tmp_path, source, "-n", 6)[0]
    assert size["verdict"] == verdict, size


def test_a_number_of_trials_is_not_taken_for_n(cli, tmp_path):
    source = "def run(num_trials):\n    for _ in range(num_trials):\n        board = next(extend(8, []))\n    print(board)\nrun(20)"
    assert [one["verdict"] for one in sizes(cli, tmp_path, SEARCH + source, "-n", 6)] == ["right"]


TWO_SEARCHES = """
def NAME(n, path=()):
    if len(path) == n:
        return LAST
    safe = [c for c in range(n) if all(abs(c - q) not in (0, len(path) - r) for r, q in enumerate(path))]
    return sum((NAME(n, (*path, c)) for c in safe), START)
"""


@pytest.mark.parametrize(("second", "verdict"), [("1", "unsure"), ("3", "wrong")])
def test_a_search_that_was_chosen_for_it_fails_only_if_the_others_do(
    cli, tmp_path, second, verdict
):
    one = TWO_SEARCHES.replace("START", "0")
    source = one.replace("NAME", "first").replace("LAST", "1 + 1")
    source += one.replace("NAME", "second").replace("LAST", second)
    assert sizes(cli, tmp_path, source, "-n", 6)[0]["verdict"] == verdict


COUNT = "print(len(list(extend(N, []))), 'solutions')\n"
ONE_DIAGONAL = SEARCH.replace("abs(c - col)", "c - col")


@pytest.mark.parametrize(
    ("source", "verdicts"),
    [
        (
            ONE_DIAGONAL + f"N = int(input())\n{COUNT}if input('Press Enter') == '': pass",
            "wrong wrong",
        ),
        (
            ONE_DIAGONAL + f"import tempfile\ntempfile.mkdtemp()\nN = int(input())\n{COUNT}",
            "wrong wrong",
        ),
        (
            ONE_DIAGONAL + f"import random\nrandom.random()\nN = int(input())\n{COUNT}",
            "wrong wrong",
        ),
        (SEARCH + f"N = input('N: ')\nif N > 3: {COUNT}", "error error"),
        (
            SEARCH
            + "N = int(input())\nprint(2 * sum(b[0] < N // 2 for b in extend(N, [])), 'solutions')",
            "wrong right",
        ),
        (
            SEARCH.partition("def solutions")[0]
            + "def queens(n):\n    list(extend(n, []))\nprint(queens(4))\nprint(queens(6))",
            "error error",
        ),
    ],
    ids=["a key press", "a temporary file", "a random order", "no int()", "odd N", "no return"],
)
def test_a_plain_bug_is_not_excused(cli, tmp_path, source, verdicts):
    assert [
        one["verdict"] for one in sizes(cli, tmp_path, source, "-n", "5..6")
    ] == verdicts.split()


def test_a_temporary_file_makes_no_program_random(cli, tmp_path):
    source = "import tempfile\ntempfile.mkdtemp()\nprint('No solution for', int(input()))"
    assert sizes(cli, tmp_path, source, "-n", 6)[0]["verdict"] == "wrong"


def test_a_file_that_is_called_input_is_no_way_to_give_n(cli, tmp_path):
    (own := tmp_path / "class" / "ann").mkdir(parents=True)
    write(own, "4", "size.txt")
    source = SEARCH + "input = open('size.txt')\nprint(next(extend(int(input.read()), [])))"
    write(own, source)
    judged = cli("judge", "class", "--json", "-n", 6).json["programs"][0]["sizes"]
    assert [size["verdict"] for size in judged] == ["right", "skipped"]
