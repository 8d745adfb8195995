import ctypes
import shlex
import socket
import sys
import tempfile

import pytest

from queens_tui.programs.process import sandbox
from tests.compiled_programs import needs_c
from tests.sample_programs import HOMEWORK, write

SEARCH = HOMEWORK.read_text()
has_landlock = pytest.mark.skipif(
    sys.platform != "linux" or ctypes.CDLL(None).syscall(444, None, 0, 1) < 1,
    reason="needs Landlock",
)
CARELESS = """
import os
assert open("input.txt").read() == "its own" and not os.path.exists("output.txt")
open("output.txt", "w").write("the student's")
for name in "results.csv", "input.txt":
    if os.path.exists(name):
        os.remove(name)
assert "TEACHERS_TOKEN" not in os.environ and not os.path.exists(".env")
"""


@pytest.fixture
def course(tmp_path, monkeypatch):
    """The teacher's files, a student's folder, and where temporary folders go."""
    for name in "class", "temporary":
        (tmp_path / name).mkdir()
    files = {
        "output.txt": "mine",
        "results.csv": "mine",
        "class/input.txt": "its own",
        "class/.env": "a",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    monkeypatch.setenv("TEACHERS_TOKEN", "secret")
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    monkeypatch.setattr(tempfile, "tempdir", None)
    yield tmp_path / "class"
    assert {name: (tmp_path / name).read_text() for name in files} == files
    assert not list((tmp_path / "temporary").iterdir())


def test_every_run_of_judge_has_a_fresh_copy_of_its_own_folder(cli, course):
    write(course, CARELESS + SEARCH, "ann.py")
    write(course, CARELESS + SEARCH, "bo.py")
    assert cli("judge", "class", "-n", "4..5").code == 0
    assert not (course / "output.txt").exists()


def test_so_have_the_trials_of_compare_and_the_command_that_judge_prints(cli, course):
    write(course, CARELESS + SEARCH.replace("(0, row - r)", "(0,)"), "ann.py")
    size = cli("judge", "class", "-n", 4, "--expect", "all", "--json").json["programs"][0]["sizes"][
        0
    ]
    assert cli("solve", *shlex.split(size["command"].replace("\\", "/"))[1:]).code == 1
    write(course, CARELESS + SEARCH, "ann.py")
    (result,) = cli("compare", 4, "-a", "class/ann.py", "--json").json["results"]
    assert (result["algorithm"], result["solved"]) == (
        str(course.relative_to(course.parent) / "ann.py"),
        1,
    )


def test_a_program_that_one_opens_oneself_keeps_its_folder(cli, tmp_path):
    write(tmp_path, "open('log.txt', 'w').write('here')\n" + SEARCH)
    assert cli("solve", 4, "-a", "program.py").code == 0
    assert (tmp_path / "log.txt").read_text() == "here"


@has_landlock
@pytest.mark.parametrize(
    "statement",
    [
        "open({}, 'w')",
        "open({}, 'a').write('x')",
        "os.remove({})",
        "os.truncate({}, 0)",
        "os.rename({}, 'x')",
    ],
)
def test_it_can_change_nothing_outside(cli, course, statement):
    write(
        course, f"import os\n{statement.format(repr(str(course.parent / 'results.csv')))}\n{SEARCH}"
    )
    size = cli("judge", "class", "-n", 4, "--json").json["programs"][0]["sizes"][0]
    assert size["verdict"] == "unsure" and "Error" in size["problem"]


@has_landlock
@pytest.mark.parametrize("statement", ["open({}).read()", "os.listdir(os.path.dirname({}))"])
def test_it_can_read_nothing_of_the_teacher_or_the_class(cli, course, statement):
    reading = statement.format(repr(str(course.parent / "results.csv")))
    write(course, f"import os\nraise ValueError({reading})\n{SEARCH}")
    size = cli("judge", "class", "-n", 4, "--json").json["programs"][0]["sizes"][0]
    assert size["verdict"] == "unsure" and "PermissionError" in size["problem"]


@has_landlock
@needs_c
def test_nor_can_its_compiler(cli, tmp_path):
    (key := tmp_path / "key.txt").write_text("mine")
    said = cli("judge", write(tmp_path, f'#include "{key}"\nint main() {{}}', "a.c"), "-n", 4).out
    assert "Permission denied" in said and "mine" not in said


@has_landlock
def test_it_can_read_installed_modules(cli, course):
    write(course, f"import decimal, numpy, os, uuid\nos.urandom(1), uuid.uuid4()\n{SEARCH}")
    assert cli("judge", "class", "-n", 4).code == 0


@has_landlock
@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_it_can_open_no_connection(cli, course, kind):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        write(
            course,
            f"import socket\nsocket.socket(type={kind:d}).connect({ours.getsockname()})\n{SEARCH}",
        )
        assert "PermissionError" in cli("judge", "class", "-n", 4).out


def test_a_pool_of_processes_still_works(cli, course):
    pool = (
        "import multiprocessing.pool as p\nwith p.ThreadPool(2) as pool:\n    pool.map(abs, [1])\n"
    )
    write(course, pool + SEARCH)
    assert cli("judge", "class", "-n", 4).code == 0


def test_a_folder_is_copied_up_to_its_limits_and_a_missing_file_is_not_blamed(
    cli, course, monkeypatch
):
    monkeypatch.setattr(sandbox, "MOST_BYTES", 100)
    (course / "large.txt").write_text("x" * 101)
    write(course, f"open('input.txt'), open('large.txt')\n{SEARCH}")
    size = cli("judge", "class", "-n", 4, "--json").json["programs"][0]["sizes"][0]
    assert (
        size["verdict"] == "unsure"
        and "large.txt" in size["problem"]
        and "are copied" in size["problem"]
    )


def test_what_it_prints_cannot_drive_the_terminal(cli, tmp_path):
    codes = "import sys\nprint('\\x1b[2J\\x1b[31mred')\nsys.stderr.write('\\x1b]0;title\\x07\\n')\n"
    write(tmp_path, codes + SEARCH)
    ran = cli("solve", 4, "-a", "program.py")
    assert "\x1b" not in ran.err and "\\x1b[2Jred" in ran.err and "title" in ran.err
