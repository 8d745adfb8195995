import csv
import shlex
import shutil

import pytest

from tests.sample_programs import BACKTRACKERS, HOMEWORK, MIN_CONFLICTS, MISTAKES, write
from tests.support import BACKTRACK, FORGOTTEN_UNDO


def verdicts(ran):
    return {
        one["source"].replace("\\", "/"): [size["verdict"] for size in one["sizes"]]
        for one in ran.json["programs"]
    }


def test_a_class_is_judged_and_no_bad_program_stops_the_rest(cli, tmp_path):
    (folder := tmp_path / "class").mkdir()
    for path in HOMEWORK, MISTAKES / "no_copy.py", BACKTRACK, FORGOTTEN_UNDO:
        shutil.copy(path, folder)
    sources = {
        "fixed": BACKTRACKERS["matrix by columns"][1],
        "loops": "def count(n):\n    while n == 6: pass\n    return 10",
        "dies": "import os\ndef count(n):\n    os._exit(7)",
        "typo": "def count(n)\n",
        "helped": "import helper\nprint(helper.KNOWN[int(input())])",
        "helper": "KNOWN = {5: 10, 6: 5}",
    }
    for name, source in sources.items():
        write(folder, source, f"{name}.py")
    ran = cli("judge", "class", "-n", "5..6", "--time-limit", 1, "--json", "-o", "marks.csv")
    assert ran.code == 1 and "3 of 9 programs right" in ran.err
    assert verdicts(ran) == {
        "class/backtrack.py": ["right", "right"],
        "class/dies.py": ["error", "error"],
        "class/fixed.py": ["right", "right"],
        "class/forgotten_undo.py": ["right", "error"],
        "class/helped.py": ["right", "wrong"],
        "class/homework.py": ["right", "right"],
        "class/loops.py": ["right", "timeout"],
        "class/no_copy.py": ["wrong", "wrong"],
        "class/typo.py": ["error", "error"],
    }
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert all(bool(row["command"]) == (row["verdict"] not in ("right", "skipped")) for row in rows)
    failure = next(row for row in rows if "no_copy" in row["source"])
    again = cli("solve", *shlex.split(failure["command"].replace("\\", "/"))[1:])
    assert again.code == 1 and "without a copy" in again.err


def test_the_table_names_each_first_failure(cli):
    ran = cli("judge", HOMEWORK, MISTAKES / "stale_set.py", "-n", "1..4")
    assert ran.out.splitlines()[1].split()[-4:] == ["right"] * 4
    assert "N = 4: it returned a count of 0, but N = 4 has 2" in ran.out
    assert cli("judge", HOMEWORK, "-n", 4).code == 0


def test_an_n_of_its_own_is_judged_even_if_not_asked_for(cli, tmp_path):
    write(
        tmp_path,
        BACKTRACKERS["matrix by columns"][1]
        .replace("(0, c - j)", "(0,)")
        .replace("[0] * N", "[0] * 6"),
    )
    assert verdicts(cli("judge", "program.py", "-n", 4, "--json")) == {
        "program.py": ["skipped", "wrong"]
    }


def test_a_program_that_is_skipped_at_every_size_is_not_right(cli, tmp_path):
    write(tmp_path, "print([2, 4, 1, 3])")
    ran = cli("judge", "program.py", "-n", "10..12")
    assert ran.code == 1 and "0 of 1 program right; 1 could not be judged" in ran.err
    assert "no N that can be set, and its answer is for N = 4" in ran.out


def test_only_a_program_that_draws_may_give_some_of_the_solutions(cli, tmp_path):
    some = "def queens(n):\n    print([1, 3, 5, 0, 2, 4])\n    print([4, 2, 0, 5, 3, 1])\n"
    write(tmp_path, f"import random\nrandom.seed(3)\n{some}", "idle.py")
    write(tmp_path, f"import random\n{some}    random.Random().random()", "draws.py")
    ran = cli("judge", "idle.py", "draws.py", "-n", 6, "--json")
    assert verdicts(ran) == {"idle.py": ["unsure"], "draws.py": ["right"]}


def test_giving_up_is_no_error(cli, tmp_path):
    write(tmp_path, MIN_CONFLICTS)
    ran = cli("judge", "program.py", "-n", 6)
    assert "gave-up" in ran.out and "gave up, and returned None; it was right at" in ran.out
    assert "use --as" in ran.out and "--as" not in cli("judge", MISTAKES / "no_copy.py").out


def test_luck_is_found_out_and_the_squares_are_those_of_the_screen(cli, tmp_path):
    source = """
        import random
        def queens(n):
            rows = [1, 4, 1, 3]
            for col, row in (0, 2), (1, 3), (1, 4), (1, 4 if random.random() > 0.5 else 3):
                rows[col] = row
            return rows
    """
    write(tmp_path, source)
    size = cli("judge", "program.py", "-n", 4, "--json").json["programs"][0]["sizes"][0]
    assert size["verdict"] == "wrong" and "--seed 1 " in size["command"]
    clash = "the queens at column 1, row 2 and at column 2, row 3"
    assert clash in size["problem"]
    assert clash in cli("solve", *shlex.split(size["command"])[1:]).err


def test_tests_hide_nothing_and_what_is_left_out_is_named(cli, tmp_path):
    (folder := tmp_path / "mo").mkdir()
    write(folder, "import aid\ndef count(n):\n    return aid.TOTAL", "queens.py")
    for name, source in ("aid.py", "TOTAL = 2"), ("test_it.py", "import queens"), ("notes.txt", ""):
        write(folder, source, name)
    ran = cli("judge", "mo", "-n", 4, "--json")
    assert verdicts(ran) == {"mo/queens.py": ["right"]} and len(ran.json["left_out"]) == 3
    assert all(name in ran.err for name in ("aid.py", "test_it.py", "notes.txt"))


def test_the_memory_limit(cli, tmp_path):
    write(tmp_path, "def count(n):\n    hoard = b'x' * 150_000_000\n    while True: pass")
    ran = cli("judge", "program.py", "-n", 4, "--memory-limit", 100)
    assert ran.code == 1 and "more than 100 MB" in ran.out


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["."], "there is no .py,"),
        (["gone.py"], "no such file"),
        ([HOMEWORK, "-n", "8..4"], "upwards"),
    ],
)
def test_bad_usage_is_refused(cli, arguments, said):
    ran = cli("judge", *arguments)
    assert ran.code == 2 and said in ran.err


TWO = "[[1, 3, 5, 0, 2, 4], [4, 2, 0, 5, 3, 1]]"
SHOW = f"print(*{TWO}, sep='\\n')"


@pytest.mark.parametrize(
    ("n", "body", "verdict"),
    [
        (3, "print('Solution:', [2, 1, 0]); print('No more solutions.')", "wrong"),
        (6, "print('Total no solutions: 4')", "right"),
        (6, "print('Number of solutions (0 if impossible): 4')", "right"),
        (6, f"random.random(); {SHOW}; print('Found 2 solutions in 3 runs')", "right"),
        (6, f"random.random(); {SHOW}; print('Total candidate solutions: 137')", "right"),
        (6, f"random.random(); {SHOW}; print('Found 2 solutions')", "unsure"),
        (6, f"random.random(); {SHOW}; print('Found 3 solutions')", "wrong"),
        (6, "random.random(); print([1, 3, 5, 0, 2, 4]); print('Solutions: 1')", "right"),
        (6, f"random.SystemRandom().randrange(9); {SHOW}", "right"),
        (6, f"random.random(); return {TWO}", "unsure"),
    ],
)
def test_what_a_program_says_beside_its_boards(cli, tmp_path, n, body, verdict):
    write(tmp_path, f"import random\ndef queens(n):\n    {body}\n")
    assert verdicts(cli("judge", "program.py", "-n", n, "--json")) == {"program.py": [verdict]}


def test_a_submission_may_be_called_test(cli, tmp_path):
    write(tmp_path, "def count(n):\n    return 3", "test.py")
    assert verdicts(cli("judge", ".", "-n", 4, "--json")) == {"test.py": ["wrong"]}


@pytest.mark.parametrize(
    "printed",
    [
        # A solution, as the number of queens that attack each square.
        "2 0 2 2\n2 3 3 0\n0 3 3 2\n2 2 0 2",
        # A number spoils the first row, and what is left looks like a smaller board.
        "12,.Q..\n....\n..Q.\nQ...\n...Q",
    ],
)
def test_a_board_that_may_have_been_misread_is_not_called_wrong(cli, tmp_path, printed):
    program = write(tmp_path, f"print({printed!r})", "mine.py")
    (found,) = verdicts(cli("judge", program, "-n", 4, "--json")).values()
    assert "unsure" in found
    assert "wrong" not in found
