import textwrap

import psutil
import pytest

from queens_tui import QueensError, solve
from queens_tui.engine.runs.job import Job
from queens_tui.engine.runs.run import Run
from tests.support import BACKTRACK, FORGOTTEN_UNDO, ROOT, spec_of


@pytest.fixture
def solver(tmp_path):
    """Writes a solver whose body starts on line 3."""

    def write(body):
        path = tmp_path / "mi:ne.py"
        head = "from queens_tui import *\ndef solve(n, rng):\n"
        path.write_text(head + textwrap.indent(textwrap.dedent(body).strip(), "    "))
        return str(path)

    return write


def variant(tmp_path, old, new):
    source = (ROOT / "examples" / "backtrack.py").read_text()
    assert old in source
    (tmp_path / "variant.py").write_text(source.replace(old, new))
    return str(tmp_path / "variant.py")


def test_the_example_takes_the_same_steps_as_the_built_in():
    assert solve(8, BACKTRACK).stats == solve(8, "backtracking").stats
    assert "found 92 of 92" in Job(spec_of(BACKTRACK, find_all=True)).finish().message
    assert solve(3, BACKTRACK).outcome == "impossible"


def test_an_error_in_a_module_beside_the_solver_names_both_lines(solver, tmp_path):
    (tmp_path / "aid.py").write_text("def safe():\n    return 1 / 0\n")
    path = solver("import aid\nyield Place(0, aid.safe())")
    message = Job(spec_of(path)).finish().message
    assert "line 4: it raised ZeroDivisionError" in message and "(in aid.py, line 2)" in message


def test_the_forgotten_undo_stops_at_its_line_and_can_be_rewound():
    with Run(spec_of(FORGOTTEN_UNDO)) as run:
        run.seek(10**6)
        assert "row 4 still has a queen" in run.ending.message
        assert run.solver.pseudocode[run.ending.line].strip() == "yield Place(row, col)"
        assert f"forgotten_undo.py, line {run.ending.line + 1}:" in run.ending.message
        run.seek(2)
        assert "yield Reject" in run.solver.pseudocode[run.event.line]


@pytest.mark.parametrize(
    ("body", "steps", "message"),
    [
        ("yield Place(0, 0)\nyield Remove(0, 1)", 1, "line 4: Remove(0, 1), but no queen is there"),
        ("yield Move(0, 0)", 0, "line 3: Move(0, 0), but there is no queen in row 0"),
        ("yield Place(0, n)", 0, "line 3: Place(0, 4) is off the board"),
        ("yield Place(-1, 0)", 0, "off the board"),
        ("yield Place(0, n / 2)", 0, "must be a whole number, not 2.0"),
        ("yield Place(0, 0)\n[][1]", 1, "line 4: it raised IndexError: list index"),
        ("yield (0, 0)", 0, "it yielded (0, 0), not a Place"),
        ("yield solve(n, rng)", 0, "needs `yield from`"),
        ("return [1, 3, 0, 2]", 0, "must yield its steps"),
        ("yield Place(0, 0)\nraise SystemExit", 1, "line 4: it raised SystemExit"),
        ("yield Reject(0, input())", 0, "EOFError"),
        ("yield Solution()", 0, "the board is not solved"),
        ("import os; os._exit(3)\nyield", 0, "ended abruptly, with code 3"),
    ],
)
def test_each_mistake_is_named_with_its_line(solver, body, steps, message):
    result = solve(4, solver(body))
    assert (result.outcome, result.stats.steps) == ("error", steps)
    assert message in result.message


@pytest.mark.parametrize("work", ["True", "np.int64(1)", "np.uint8(1)"])
def test_any_kind_of_whole_number_is_one(solver, work):
    result = solve(4, solver(f"import numpy as np\nyield Place({work}, {work}, work={work})"))
    assert (result.queens[1], result.stats.evaluations, result.outcome) == (1, 1, "gave-up")


def test_a_syntax_error_is_refused_before_anything_runs(solver):
    with pytest.raises(QueensError, match="line 3: SyntaxError"):
        solve(4, solver("yield Place(0, 0"))


def test_a_wrong_diagonal_test_is_named(solver):
    result = solve(4, solver("for row in range(n): yield Place(row, row)"))
    assert result.outcome == "gave-up" and "found no solution, but one exists" in result.message
    assert "full but still had 6 attacks" in result.message


def test_a_solution_found_despite_a_wrong_test_carries_a_warning(tmp_path):
    one_diagonal = variant(tmp_path, "abs(c - col) in", "c - col in")
    message = solve(8, one_diagonal).message
    assert message.startswith("Solved, but check the safety test") and "row - col = 0" in message


def test_missing_solutions_are_counted(tmp_path):
    half = variant(tmp_path, "for col in range(n):", "for col in range(n if row else n // 2):")
    result = Job(spec_of(half, find_all=True)).finish()
    assert result.outcome == "gave-up" and "found 46 of 92" in result.message


def test_the_seed_reaches_the_solver_and_prints_reach_the_sentence(solver):
    path = solver("print('drew', rng.random())\nyield Place(0, 0)\nyield Move(0, 2)")
    with Run(spec_of(path, seed=42)) as run:
        run.seek(1)
        assert "It printed: drew 0.6394" in run.sentence()
        run.seek(2)
        assert run.event.origin == 0


def test_numpy_follows_the_seed(solver):
    draws = "np.random.randint(n), np.random.default_rng().integers(n)"
    path = solver(f"import numpy as np\nfor row in range(n): yield Place(row, max({draws}))")
    assert solve(9, path, seed=1).queens == solve(9, path, seed=1).queens


def test_standard_output_behaves_as_a_real_one(solver):
    body = "import sys\nsys.stdout.reconfigure(encoding='utf-8')\nsys.stdout.buffer.write(b'hi')"
    with Run(spec_of(solver(f"{body}\nyield Place(0, 0)"))) as run:
        run.seek(1)
        assert run.sentence().endswith("It printed: hi")


@pytest.mark.parametrize(("last_line", "outcome"), [("pass", "gave-up"), ("1 / 0", "error")])
def test_a_bad_end_is_not_hidden_by_the_solution_before_it(solver, last_line, outcome):
    body = f"for row, col in enumerate([1, 3, 0, 2]): yield Place(row, col)\n{last_line}"
    with Run(spec_of(solver(body), 4, find_all=True)) as run:
        run.seek(99)
        assert run.on_solution and run.solved_or_ended.outcome == outcome


def test_an_endless_loop_is_located_and_can_be_cancelled(solver):
    with Run(spec_of(solver("yield Place(0, 0)\nwhile True: pass"))) as run:
        while run.busy_line() is None:
            run.advance()
        child = run.source.child.process.pid
        assert (run.step, run.busy_line()) == (1, 3)
    assert not psutil.pid_exists(child)
