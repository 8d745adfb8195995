"""A program is not blamed for this machine's compiler."""

import gc
import os
import re
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from queens_tui.programs import starting
from queens_tui.programs.compiled import building, compilers
from queens_tui.programs.judging import runs
from queens_tui.programs.plan import CannotBuildError, Mode, Request
from tests.compiled_programs import C_COUNT, C_MAIN, JAVA_COUNT, case, judged, needs_c
from tests.sample_programs import write

C = C_COUNT + C_MAIN
JAVA = f"class A {{{JAVA_COUNT} int all(int n) {{ return count(new int[n], 0); }} }}"


@pytest.fixture
def install(tmp_path, monkeypatch):
    if os.name != "posix":
        pytest.skip("needs a shell")

    def script(name, body):
        (tmp_path / "bin").mkdir()
        (tool := tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{body}\n")
        tool.chmod(0o755)
        monkeypatch.setenv("PATH", str(tool.parent), prepend=os.pathsep)

    return script


def size(cli, folder, source, name):
    return judged(cli, write(folder, source, name), sizes="6")[0]


@pytest.mark.parametrize(
    ("tool", "name", "source"), [("javac", "A.java", JAVA), ("cc", "a.c", C)], ids=["java", "c"]
)
def test_a_stub_of_a_compiler(cli, tmp_path, install, tool, name, source):
    install(tool, "echo No developer tools were found; exit 1")
    found = size(cli, tmp_path, source, name)
    assert found["verdict"] == "unsure" and "does not work (No developer tools" in found["problem"]


@needs_c
@pytest.mark.parametrize(("name", "verdict"), [("col", "right"), ("column", "error")])
def test_a_compiler_that_knows_none_of_our_standards(cli, tmp_path, install, name, verdict):
    install(
        "c++",
        f'case "$*" in *-std=*) echo bad option; exit 1;; esac; exec {shutil.which("c++")} "$@"',
    )
    assert size(cli, tmp_path, C.replace("] = col", f"] = {name}"), "a.cpp")["verdict"] == verdict


@needs_c
def test_a_name_that_a_later_standard_took(cli, tmp_path):
    source = "#include <iterator>\nusing namespace std;\nint size = 1;\n" + C.replace(
        "return 1;\n    for", "return size;\n    for"
    )
    assert size(cli, tmp_path, source, "a.cpp")["verdict"] == "right"


def test_the_header_of_all_headers_with_libcxx(cli, tmp_path, install):
    command = "clang++ -stdlib=libc++ -fsyntax-only -include vector -x c++ /dev/null"
    if subprocess.run(command, shell=True, capture_output=True).returncode:
        pytest.skip("needs Clang and libc++")
    install("c++", 'exec clang++ -stdlib=libc++ "$@"')
    source = "#include <bits/stdc++.h>\nstd::map<int, std::bitset<8>> unused;\n" + C
    assert size(cli, tmp_path, source, "a.cpp")["verdict"] == "right"


@needs_c
def test_a_compiler_may_not_fill_the_disk(cli, tmp_path):
    found = size(cli, tmp_path, "char large[100 << 20] = {1};\n" + C, "a.c")
    assert found["verdict"] == "unsure" and re.search("limit|too large", found["problem"])


@pytest.mark.parametrize(
    ("name", "old", "new", "verdict"),
    [
        case("a.c", "scanf(", "scanf_s(", "unsure", id="function in c"),
        case("a.cpp", "scanf(", "scanf_s(", "unsure", id="function in c++"),
        case("a.c", "int total", "unsigned __int64 total", "unsure", id="keyword"),
        case("a.cpp", "int total", "errno_t total", "unsure", id="type"),
        case("a.c", "total = 0", "total = FALSE", "unsure", id="constant"),
        case("a.cpp", "int total = 0", "int total = 0; std::vector<int> v", "unsure", id="header"),
        case("a.cpp", "int total = 0", "int &total = 0", "unsure", id="extension"),
        case("a.c", "total = 0;", "total = 0", "error", id="semicolon"),
        case("a.cpp", "safe(q, row, col)", "safe(q, row)", "error", id="arguments"),
        case("A.java", "Math.abs", "Math.laterAbs", "unsure", id="later library"),
        case("A.java", "total = 0;", "total = 0", "error", id="java's semicolon"),
        case("A.java", "total = 0", "total = true", "error", id="java's types"),
    ],
)
def test_only_what_no_compiler_accepts_is_an_error(cli, tmp_path, name, old, new, verdict):
    source = (JAVA if name == "A.java" else C).replace(old, new)
    assert size(cli, tmp_path, source, name)["verdict"] == verdict


@needs_c
def test_a_build_lasts_as_long_as_its_run_though_the_cache_drops_it(cli, tmp_path, monkeypatch):
    folders = []

    def start_and_forget(request, *rest):
        folders.append(Path(starting.with_build(request, None).build.folder))
        child = starting.start(request, *rest)
        building._builds.clear()
        assert folders[-1].exists()
        return child

    monkeypatch.setattr(runs, "start", start_and_forget)
    assert size(cli, tmp_path, C, "a.c")["verdict"] == "right"
    gc.collect()
    assert folders and not any(map(Path.exists, folders))


@needs_c
def test_a_program_is_not_blamed_if_our_process_fails(cli, tmp_path):
    path = Path(write(tmp_path, C, "a.c"))
    build = starting.with_build(Request(starting.plan_of(path)[1], 6, 1, Mode.ANSWER), None).build
    shutil.rmtree(build.folder)
    found = judged(cli, path, sizes="6")[0]
    assert found["verdict"] == "unsure" and "ended abruptly" in found["problem"]


def test_time_in_which_we_were_stopped_is_not_held_against_the_compiler(tmp_path, monkeypatch):
    class Stopped(threading.Event):
        def wait(self, _):
            time.sleep(0.5)

    monkeypatch.setattr(compilers, "_SECONDS", 0.4)
    monkeypatch.setattr(compilers, "confined", lambda _: [sys.executable, "-c", ""])
    assert compilers.run("cc", "c", [], tmp_path, Stopped()) == ""
    endless = [sys.executable, "-c", "import time; time.sleep(600)"]
    monkeypatch.setattr(compilers, "confined", lambda _: endless)
    with pytest.raises(CannotBuildError, match="still running"):
        compilers.run("cc", "c", [], tmp_path, threading.Event())
