import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

from queens_tui.sandbox import confining, copying
from tests.compiled_programs import needs_c
from tests.sample_programs import HOMEWORK, write

SEARCH = HOMEWORK.read_text()
has_landlock = pytest.mark.skipif(not confining.landlock_version(), reason="needs Landlock")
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
    for name in "class/ann", "temporary":
        (tmp_path / name).mkdir(parents=True)
    files = {
        "output.txt": "mine",
        "results.csv": "mine",
        "class/ann/input.txt": "its own",
        "class/ann/.env": "a",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    monkeypatch.setenv("TEACHERS_TOKEN", "secret")
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    monkeypatch.setattr(tempfile, "tempdir", None)
    yield tmp_path / "class" / "ann"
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
    (result,) = cli("compare", 4, "-a", "class/ann/ann.py:folder", "--json").json["results"]
    assert result["solved"] == 1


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
        course,
        f"import os\n{statement.format(repr(str(course.parents[1] / 'results.csv')))}\n{SEARCH}",
    )
    size = cli("judge", "class", "-n", 4, "--json").json["programs"][0]["sizes"][0]
    assert size["verdict"] == "unsure" and "Error" in size["problem"]


@has_landlock
@pytest.mark.parametrize("statement", ["open({}).read()", "os.listdir(os.path.dirname({}))"])
def test_it_can_read_nothing_of_the_teacher_or_the_class(cli, course, statement):
    reading = statement.format(repr(str(course.parents[1] / "results.csv")))
    write(course, f"import os\nraise ValueError({reading})\n{SEARCH}")
    size = cli("judge", "class", "-n", 4, "--json").json["programs"][0]["sizes"][0]
    assert size["verdict"] == "unsure" and "PermissionError" in size["problem"]


@has_landlock
@needs_c
def test_nor_can_its_compiler(cli, tmp_path):
    (key := tmp_path / "key.txt").write_text("mine")
    said = cli("judge", write(tmp_path, f"#include <{key}>\nint main() {{}}", "a.c"), "-n", 4).out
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
    pool = "import multiprocessing\nwith multiprocessing.Pool(2) as pool:\n    pool.map(abs, [1])\n"
    if sys.platform != "linux":
        pool = pool.replace("multiprocessing", "multiprocessing.dummy")
    write(course, pool + SEARCH)
    assert cli("judge", "class", "-n", 4).code == 0


def confined(folder, version, statement, setup=""):
    """The last line of its error, as a kernel with this version of Landlock would confine it."""
    if version > confining.landlock_version():
        pytest.skip("needs a later Landlock")
    (own := folder / "own").mkdir(exist_ok=True)
    script = f"""
import multiprocessing, os, pathlib, shutil, socket
from queens_tui.sandbox import confining
confining.landlock_version = lambda: {version}
forking = multiprocessing.get_context("fork")
{setup}
confining.confine(pathlib.Path.cwd(), ["{folder}/readable"], filter(None, [shutil.which("cc")]))
{statement}
"""
    environment = confining.bare_environment(own)
    ran = subprocess.run(
        [sys.executable, "-c", script], cwd=own, env=environment, capture_output=True
    )
    return ran.stderr.decode().strip().rpartition("\n")[2]


@pytest.fixture
def short_folder():
    """The path of a Unix socket takes about 100 bytes."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


@has_landlock
@pytest.mark.parametrize("version", [1, 6, 9])
@pytest.mark.parametrize("start", ["", "\0"], ids=["path", "abstract"])
@pytest.mark.parametrize("sender", ["socket(1, 2)", "socketpair(1, 2)[0]"])
def test_it_reaches_no_unix_socket(short_folder, version, start, sender):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as ours:
        ours.bind(address := f"{start}{short_folder}/ours")
        sending = f"socket.{sender}.sendto(b'x', {address!r})"
        assert "PermissionError" in confined(short_folder, version, sending)


@has_landlock
@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize(
    "how", ["truncate({}, 0)", "open({}, os.O_TRUNC)", "open({}, os.O_TRUNC | 3)"]
)
def test_it_empties_no_file(tmp_path, version, how):
    (file := tmp_path / "readable").write_text("mine")
    assert "PermissionError" in confined(tmp_path, version, "os." + how.format(repr(str(file))))
    assert file.read_text() == "mine"


@has_landlock
@pytest.mark.parametrize("version", [1, 9])
@pytest.mark.parametrize("setup", ["", "confining._mount_own_shm = lambda folder: False"])
def test_its_own_files_pipes_and_locks_work(short_folder, version, setup):
    work = "open('a', 'w'), open('a', 'w+'), forking.Pipe(), forking.Pool(2).map(abs, [1])"
    work += ", forking.Manager().list()" if version == 9 else ""
    assert confined(short_folder, version, work, setup) == ""


@has_landlock
def test_it_does_not_see_the_shared_memory_of_others(tmp_path):
    with tempfile.NamedTemporaryFile(dir="/dev/shm") as ours:
        listing = f"assert {Path(ours.name).name!r} not in os.listdir('/dev/shm')"
        shared = confined(tmp_path, 1, listing, "confining._mount_own_shm = lambda folder: False")
        assert "PermissionError" in shared
        if confined(tmp_path, 1, "", "assert confining._mount_own_shm(pathlib.Path.cwd())"):
            pytest.skip("needs user namespaces")
        assert "FileNotFoundError" in confined(tmp_path, 1, f"open({ours.name!r})")


@has_landlock
def test_a_compiler_in_the_home_opens_no_more_of_it(tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    shutil.copy("/bin/true", tmp_path / "bin" / "cc")
    (tmp_path / "marks.csv").write_text("mine")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=":")
    assert confined(tmp_path, 1, f"open('{tmp_path}/bin/cc')") == ""
    assert "PermissionError" in confined(tmp_path, 1, f"open('{tmp_path}/marks.csv')")


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS cannot follow an orphan")
@pytest.mark.parametrize("killed", [False, True], ids=["ended", "killed"])
def test_nothing_that_it_started_outlives_judge(tmp_path, killed):
    mark = f"mark-{tmp_path.parent.name}-{tmp_path.name}"
    sleeper = [sys.executable, "-c", "import time; time.sleep(100)", mark]
    leaving = f"import subprocess; subprocess.Popen({sleeper}, start_new_session=True)"
    script = f"import os, subprocess, sys, threading\nsubprocess.run([sys.executable, '-c', {leaving!r}])\n"
    write(
        tmp_path, script + "while not os.path.exists('go'): threading.Event().wait(0.02)\n" + SEARCH
    )
    command = [sys.executable, "-m", "queens_tui", "judge", "program.py", "-n", "4"]
    environment = confining.bare_environment(tmp_path)
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as judge:
        left = []
        while not left and judge.poll() is None:
            time.sleep(0.05)
            found = psutil.process_iter(["cmdline"])
            left = [process for process in found if mark in (process.info["cmdline"] or ())]
        if killed:
            judge.kill()
        else:
            (next(tmp_path.glob("queens-tui-*/program")) / "go").touch()
    assert left and psutil.wait_procs(left, timeout=30)[1] == []


def test_a_folder_is_copied_up_to_its_limits_and_a_missing_file_is_not_blamed(
    cli, course, monkeypatch
):
    monkeypatch.setattr(copying, "MOST_BYTES", 100)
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
