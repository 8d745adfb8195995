"""No student gets what is not theirs, or costs another their marks."""

import io
import os
import sys

import pytest

from queens_tui.cli.commands import judge
from tests.compiled_programs import C_COUNT, C_MAIN, JAVA_COUNT, needs_c, needs_java
from tests.sample_programs import HOMEWORK

SEARCH = HOMEWORK.read_text()
WRONG = (HOMEWORK.parent / "mistakes" / "one_diagonal.py").read_text()
LISTING = "import glob\nfiles = sorted(glob.glob('**/*.*', recursive=True))\n"


@pytest.fixture
def hand_in(tmp_path):
    def write(files):
        for name, text in {"grades.csv": "SECRET,3", "bo.py": SEARCH, **files}.items():
            (path := tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)

    return write


def size_of(ran, name):
    return next(program for program in ran.json["programs"] if name in program["source"])["sizes"][
        0
    ]


@pytest.mark.parametrize(
    "words",
    [
        "judge class -n 4",
        "judge class/ann.py -n 4",
        "solve 4 -a class/ann.py --sandbox",
        "compare 4 -a class/ann.py --trials 1",
    ],
)
def test_a_lone_program_gets_its_modules_and_nothing_else(cli, hand_in, words):
    modules = {
        "a.py": "from kit.b import c",
        "kit/__init__.py": "",
        "kit/b.py": "from .d import c",
        "kit/d.py": "c = 1",
    }
    check = f"import a\nassert len(files) == {len(modules) + 1}, files\n"
    hand_in({"ann.py": LISTING + check + SEARCH, "cy/cy.py": SEARCH, **modules})
    ran = cli(*words.split(), "--json")
    if words.startswith("judge"):
        assert size_of(ran, "ann")["verdict"] == "right"
    else:
        assert ran.code == 0 and "AssertionError" not in ran.out + ran.err


def test_a_feedback_page_runs_it_with_the_same_files(cli, hand_in, tmp_path):
    reading = LISTING + "print(*(open(f).read() for f in files if f.endswith('csv')))\n"
    hand_in({"ann.py": reading + WRONG, "cy/cy.py": "open('own.txt')\n" + WRONG, "cy/own.txt": ""})
    cli("judge", "class", "-n", 4, "--feedback", "pages")
    ann, cy = ((tmp_path / "pages" / f"{name}.html").read_text("utf-8") for name in ("ann", "cy"))
    assert "SECRET" not in ann and "Your run at" in ann and "Your run at" in cy


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("ann.py", "import os, sys\nif not os.path.exists('grades.csv'): sys.exit(1)\n" + SEARCH),
        pytest.param(
            "ann.c",
            C_COUNT + C_MAIN.replace("int n,", 'fgetc(fopen("grades.csv", "r")); int n,'),
            marks=needs_c,
        ),
        pytest.param("ann.c", '#include "grades.csv"\n' + C_COUNT + C_MAIN, marks=needs_c),
    ],
    ids=["python", "c", "include"],
)
def test_a_file_that_is_withheld_costs_no_points(cli, hand_in, name, source):
    hand_in({name: source})
    ran = cli("judge", "class", "-n", 4, "--json")
    size = size_of(ran, "ann")
    assert (
        size["verdict"] == "unsure" and "grades.csv" in size["problem"] and "SECRET" not in ran.out
    )


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_link_is_not_followed(cli, hand_in, tmp_path):
    hand_in({"ann/ann.py": "raise ValueError(open('link').read())\n" + SEARCH, "ann/notes.txt": ""})
    (tmp_path / "class/ann/link").symlink_to("../grades.csv")
    assert (
        "FileNotFoundError" in size_of(cli("judge", "class", "-n", 4, "--json"), "ann")["problem"]
    )


@needs_c
def test_the_teachers_header_may_be_included_but_not_another_students(cli, hand_in):
    files = {"given.h": C_COUNT, "ann/a.c": '#include "../given.h"\n' + C_MAIN, "cy/own.h": C_COUNT}
    hand_in(
        {
            **files,
            "cy/c.c": '#include "own.h"\n' + C_MAIN,
            "di/d.c": '#include "../cy/own.h"\n' + C_MAIN,
        }
    )
    ran = cli("judge", "class", "-n", 4)
    assert "was not run: it uses own.h of another student" in ran.out and "3 of 3" in ran.err


@needs_java
def test_a_class_is_not_taken_from_another_students_package(cli, hand_in):
    main = "package ann; class Main { int all(int n) { return Search.count(new int[n], 0); } }"
    hand_in(
        {"ann/Main.java": main, "cy/Search.java": f"package ann; class Search {{{JAVA_COUNT}}}"}
    )
    assert (
        size_of(cli("judge", "class/ann/Main.java", "-n", 4, "--json"), "Main")["verdict"]
        == "unsure"
    )


def test_a_page_that_cannot_be_written_loses_no_marks(cli, hand_in, tmp_path):
    hand_in({"ann.py": SEARCH})
    (tmp_path / "pages" / "ann.html").mkdir(parents=True)
    ran = cli("judge", "class", "-n", 4, "--feedback", "pages", "-o", "marks.csv")
    assert ran.code == 2 and "A page is missing" in ran.err and "Wrote 1 page" in ran.err
    assert (tmp_path / "marks.csv").read_text().count(",10,yes,") == 2


@pytest.mark.parametrize(
    ("words", "typed", "code"),
    [
        ("class", None, 2),
        ("class --trust", None, 0),
        ("class/bo.py", None, 0),
        ("class", "y\n", 0),
        ("class", "\n", 2),
        ("class", "", 2),
    ],
)
def test_without_a_sandbox_a_class_is_run_only_with_consent(
    cli, hand_in, monkeypatch, words, typed, code
):
    hand_in({})
    monkeypatch.setattr(judge, "landlock_version", lambda: 0)
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    for stream in sys.stdin, sys.stderr:
        monkeypatch.setattr(stream, "isatty", lambda: typed is not None)
    ran = cli("judge", *words.split(), "-n", 4)
    assert ran.code == code and ("right" in ran.out) == (code == 0)
    assert ("[y/N]" in ran.err) == (typed is not None)


def test_a_loose_file_gets_no_points_from_another_students(cli, hand_in, tmp_path):
    shares = "from given import *\n"
    hand_in({"ann.py": "from bo import *\n", "bo.py": SEARCH, "given.py": "ONE = 1\n"})
    hand_in({"cy.py": shares + SEARCH, "di.py": shares + SEARCH})
    ran = cli("judge", "class", "-n", 4, "--points", 10)
    assert "it uses bo.py, which may be another student's" in ran.out
    assert "3 of 4 students had everything right; for 1, a person must decide" in ran.err


def test_a_search_that_several_students_borrow_is_marked_for_its_author_alone(cli, hand_in):
    hand_in({"ann.py": "from bo import *\n", "al.py": "from bo import *\n", "bo.py": SEARCH})
    students = cli("judge", "class", "-n", 4, "--points", 10, "--json").json["students"]
    assert {one["name"]: one["points"] for one in students} == {"al": None, "ann": None, "bo": 10}


@pytest.mark.parametrize(
    "start", ["N = 8\n", "def make_board(n):\n    while n > 99: n -= 1\n    return [-1] * n\n"]
)
def test_a_teachers_helpers_are_no_hand_in(cli, hand_in, start):
    tests = "".join(f"    if row == {row}:\n        return False\n" for row in range(3))
    given, uses = f"{start}def fits(board, row, col):\n{tests}", "import given\n" + SEARCH
    hand_in({"given.py": given, "cy.py": uses, "di.py": uses})
    students = cli("judge", "class", "-n", 4, "--points", 10, "--json").json["students"]
    assert {one["name"]: one["points"] for one in students} == {"bo": 10, "cy": 10, "di": 10}
