import psutil
import pytest

from queens_tui import Place, QueensError, solve
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.programs.naming import ProgramName
from queens_tui.solving import make_solver
from tests.sample_programs import BACKTRACKERS, HOMEWORK, played, write
from tests.support import spec_of

SOURCE = HOMEWORK.read_text()
FIXED_AT_6 = BACKTRACKERS["matrix by columns"][1].replace("[0] * N", "[0] * 6")
STEP = "            path.append(col)\n"


def while_true(*body):
    return f"\n{' ' * 16}while True:" + "".join(f"\n{' ' * 20}{line}" for line in body)


def after_third_queen(tmp_path, statement):
    return write(
        tmp_path, SOURCE.replace(STEP, f"{STEP}            if len(path) == 3: {statement}\n")
    )


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("[][1]", "it raised IndexError"),
        ("raise SystemExit(3)", "it called sys.exit(3)"),
        ("(again := lambda: again())()", "it recursed too deep"),
        ("path.pop(); queens(n)", "RecursionError"),
        ("col = [int(input()) for _ in range(30_000)]", "more input than N"),
    ],
)
def test_a_bad_end_names_its_line_and_can_be_rewound(tmp_path, statement, said):
    with Run(spec_of(after_third_queen(tmp_path, statement) + ":entry=queens", 6)) as run:
        run.seek(10**6)
        assert run.ending.outcome == "error" and said in run.ending.message
        assert run.ending.message.startswith(f"program.py, line {run.ending.line + 1}: ")
        assert "queens(n)" in statement or run.ending.line + 1 == 16
        assert run.solver.mistake.crash and run.solver.mistake.step == run.step
        run.seek(1)
        assert list(run.board.queens) == [0, -1, -1, -1, -1, -1]


def test_a_crash_shows_the_board_and_the_variables_at_the_failure(tmp_path):
    with Run(spec_of(after_third_queen(tmp_path, "beyond = 9; path[beyond]"), 6)) as run:
        run.seek(10**6)
        variables = run.narrator.variables(run.board, run.event)
        assert {one.name: one.lit for one in variables if one.lit} == {
            "path": "[0, 2, 4]",
            "beyond": "9",
        }
        assert run.board.placed == 3


def test_an_endless_loop_is_stopped_even_if_it_catches_everything(tmp_path):
    loop = while_true("try: col += 0", "except BaseException: pass")
    run, steps = played(after_third_queen(tmp_path, loop))
    assert "endless loop" in run.ending.message and run.ending.line + 1 in (17, 18)
    assert steps[-1][1][:3] == (0, 2, 4)


def test_a_search_that_goes_round_in_circles_is_stopped(tmp_path):
    loop = while_true("path.pop()", "path.append(col)")
    result = solve(6, after_third_queen(tmp_path, loop) + ":board=path")
    assert result.outcome == "error" and "keeps coming back to the same" in result.message


def test_side_effects_happen_once_and_files_are_flushed(tmp_path):
    log, head = tmp_path / "log", "import sys\nlog = open(%r, 'a')\nlog.write(repr(sys.argv))\n"
    path = write(tmp_path, head % str(log) + SOURCE)
    assert solve(6, path).queens == (1, 3, 5, 0, 2, 4)
    assert log.read_text() == repr([path])


def test_a_search_in_a_module_beside_it_is_followed(tmp_path):
    write(tmp_path, SOURCE, "search.py")
    run, steps = played(write(tmp_path, "import search\nprint(search.queens(int(input())))"))
    assert run.stats.solutions == 4 and {event.line for event, _ in steps} == {1}


def test_a_function_is_called_though_its_file_imports_and_prints(tmp_path):
    helper, search = SOURCE.partition("if __name__")[0].split("def extend")
    write(tmp_path, helper, "rules.py")
    path = write(tmp_path, f"from rules import is_safe\nprint('Hello')\ndef extend{search}")
    assert solve(5, path).queens == (0, 2, 4, 1, 3)


def test_an_n_of_its_own_is_taken_unless_another_was_asked_for(tmp_path):
    path = write(tmp_path, FIXED_AT_6)
    with Run(RunSpec(make_solver(path, Problem(8, any_n=True)), 1)) as run:
        assert run.spec.n == 6 and "fixes N = 6 itself" in run.solver.fixed_n
        assert run.solver.problem.convention.by == "columns"
    assert "may not run at N = 8, since it fixes N = 6 itself: line 15" in solve(8, path).message
    assert played(HOMEWORK, 5)[0].solver.fixed_n == ""


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ("nothing", "it has is_safe, extend and queens"),
        ("extend", "needs more than N"),
        ("f(", "not a Python"),
    ],
)
def test_a_bad_entry_is_refused(entry, said):
    with pytest.raises(QueensError, match=said):
        solve(6, f"{HOMEWORK}:entry={entry}")


def test_an_entry_may_be_a_call():
    assert solve(5, f"{HOMEWORK}:entry=extend([], n, []),board=path").queens == (0, 2, 4, 1, 3)


@pytest.mark.parametrize(
    "name", [("a:b.py", "", ""), ("C:\\x.PY", "f(n, 0)", "g:a[:k]"), ("x.py", "", "a.py")]
)
def test_a_name_reads_back_as_it_was_written(name):
    for flags in (False, False), (True, False), (False, True), (True, True):
        assert ProgramName.parse(str(ProgramName(*name, *flags))) == (*name, *flags)


def test_code_calls_variables_and_prints_are_right_after_a_rewind(tmp_path):
    path = write(tmp_path, SOURCE.replace(STEP, f"            print('try', col)\n{STEP}"))
    with Run(spec_of(path, 6)) as run:
        run.seek(10**6)
        narrator = run.narrator
        assert narrator.printed(run.event)[-1] == "4 solutions"
        run.seek(4)
        event, board = run.event, run.board
        assert isinstance(event, Place) and narrator.pseudocode[event.line].strip() == STEP.strip()
        shown = {one.name: (one.value, bool(one.lit)) for one in narrator.variables(board, event)}
        assert shown == {
            "path": ("[0, 2]", True),
            "n": ("6", False),
            "found": ("[]", False),
            "col": ("2", True),
        }
        calls = [tuple(call) for call in narrator.calls(board, event)]
        assert calls[1:] == [
            ("queens(n=6)", "line 23"),
            ("extend(n=6)", "line 17"),
            ("extend(n=6)", "line 16"),
        ]
        assert narrator.printed(event) == ["try 0", "try 2"]
        walk = narrator.lines_before(event).lines
        assert [one.line + 1 for one in walk] == [13, 14, 4, 5, 6, 14, 15, 16]
        assert [len(one.calls) for one in walk] == [4, 4, 5, 5, 5, 4, 4, 4]
        assert ("returns", "True") in [one[:2] for one in walk[4].variables]
        assert [one.printed[-1] for one in walk[-3:]] == ["try 0", "try 2", "try 2"]


def test_no_process_outlasts_its_run_or_a_spec_that_is_dropped():
    spec = spec_of(str(HOMEWORK), 20)
    unopened = spec.solver._source.child.process.pid
    with Run(RunSpec(spec.solver, 2)) as run:
        opened = run.source.child.process.pid
    del spec, run
    assert opened != unopened and not psutil.pid_exists(opened) and not psutil.pid_exists(unopened)
