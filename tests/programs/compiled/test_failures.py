"""What goes wrong, and whose fault that is."""

import shutil

import pytest

from queens_tui.programs.compiled import compilers
from queens_tui.programs.compiled.probes import CProbes
from tests.compiled_programs import C_COUNT, C_MAIN, JAVA_COUNT, case, judged, needs_c, verdicts
from tests.sample_programs import played, write

C = C_COUNT + C_MAIN
JAVA = f"class A {{{JAVA_COUNT} int all(int n) {{ return count(new int[n], 0); }} }}"


@pytest.mark.parametrize(
    ("name", "source", "advice"), [("A.java", JAVA, "a JDK"), ("a.c", C, "GCC or Clang")]
)
def test_a_missing_compiler_is_no_fault_of_the_program(
    cli, tmp_path, monkeypatch, name, source, advice
):
    monkeypatch.setattr(shutil, "which", lambda *args, **options: None)
    (size,) = judged(cli, write(tmp_path, source, name), sizes="6")
    assert size["verdict"] == "unsure" and f"was not found: install {advice}" in size["problem"]


@pytest.mark.parametrize(
    ("name", "source", "line"), [case("A.java", JAVA, 12, id="java"), case("a.c", C, 13, id="c")]
)
def test_a_compile_error_is_at_the_students_line(cli, tmp_path, name, source, line):
    path = write(tmp_path, source.replace("q[row] = col", "q[row] = column"), name)
    (size,) = judged(cli, path, sizes="6")
    assert size["verdict"] == "error" and size["problem"].startswith(f"{name}, line {line}: ")
    assert "column" in size["problem"]


@pytest.mark.parametrize(
    ("name", "source", "crash", "said"),
    [
        case("A.java", JAVA, "q[99] = 0", "line 12: it threw ArrayIndexOutOf", id="java"),
        case("a.c", C, "*(int *)0 = 0", "line 13: it crashed with a segmentation", id="c"),
        case("a.cpp", C, "throw 1", "line 13: it crashed with an uncaught", id="c++"),
    ],
)
def test_a_crash_ends_the_run_at_its_line_and_keeps_its_steps(tmp_path, name, source, crash, said):
    source = source.replace("q[row] = col;", f"q[row] = col; if (row == 4) {crash};")
    run, steps = played(write(tmp_path, source, name))
    assert run.ending.outcome == "error" and said in run.ending.message
    assert steps[-1][1][:5] == (0, 2, 4, 1, 3)


@needs_c
def test_the_first_mistake_is_named(cli, tmp_path):
    path = write(tmp_path, C.replace("abs(q[r] - col)", "q[r] - col"), "a.c")
    (size,) = judged(cli, path, sizes="6")
    assert size["verdict"] == "wrong"
    assert "that line 13 put at row 1, column 1 is attacked" in size["cause"]


@needs_c
def test_the_original_is_judged_though_our_copy_does_not_compile(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(CProbes, "printed", "not C;")
    path = write(tmp_path, C + "// Compiled only here.", "a.c")
    assert "That is a fault of queens-tui" in cli("solve", 6, "-a", path).err
    assert verdicts(cli, path) == ["right", "right"]


@needs_c
def test_one_compile_serves_every_size(cli, tmp_path, monkeypatch):
    commands, run = [], compilers.run
    monkeypatch.setattr(compilers, "run", lambda *args: commands.append(args) or run(*args))
    assert verdicts(cli, write(tmp_path, C, "a.c"), sizes="4..7") == ["right"] * 4
    assert len(commands) == 1


@needs_c
@pytest.mark.parametrize(("returns", "has_code"), [("int", True), ("void", False)])
def test_a_void_main_has_no_exit_code(cli, tmp_path, returns, has_code):
    source = f"#include <stdlib.h>\n{returns} main() {{ exit(3); }}"
    (size,) = judged(cli, write(tmp_path, source, "a.c"), sizes="6")
    assert ("exit code 3" in size["problem"]) == has_code and "crashes" not in str(size["cause"])
