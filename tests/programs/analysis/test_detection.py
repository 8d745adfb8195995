import ast
from functools import cache

import pytest

from queens_tui import Load, Move, Place, Reject, Remove, Solution, solutions
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.solving import make_solver
from tests.sample_programs import (
    BACKTRACKERS,
    GENETIC,
    HOMEWORK,
    LOCAL_SEARCHES,
    OTHER_EXHAUSTIVE,
    played,
    write,
)
from tests.support import is_solution, spec_of


def squares(steps, *kinds):
    return [(type(event), event.row, event.col) for event, _ in steps if isinstance(event, kinds)]


def solved(steps):
    return [queens for event, queens in steps if isinstance(event, Solution)]


@cache
def textbook():
    return played("backtracking")[1]


def test_a_plain_program_takes_the_same_steps_as_the_built_in():
    run, steps = played(HOMEWORK)
    assert squares(steps, Place, Reject, Remove) == squares(textbook(), Place, Reject, Remove)
    assert run.ending.message == "homework.py found 4 of 4 solutions."


def says(run, said):
    """`said` is the variable, its direction, its first number and any doubt."""
    name, by, base, *doubt = said.split(", ")
    line = by.removeprefix("by ").removesuffix("s")
    parts = name, f"one queen in each {line}, counted {base}.", *doubt
    return all(part in run.solver.board_report.sentence for part in parts)


@pytest.mark.parametrize("style", BACKTRACKERS)
def test_each_style_of_backtracker_places_the_textbook_queens(tmp_path, style):
    said, source = BACKTRACKERS[style]
    run, steps = played(write(tmp_path, source))
    assert says(run, said)
    assert bool(run.solver.board_report.doubt) == ("but" in said)
    assert squares(steps, Place) == squares(textbook(), Place)
    assert set(squares(steps, Reject)) <= set(squares(textbook(), Reject))
    assert (run.ending.outcome, run.solver.mistake) == ("solved", None)


@pytest.mark.parametrize("style", OTHER_EXHAUSTIVE)
def test_other_exhaustive_searches_reach_every_solution_with_no_complaint(tmp_path, style):
    said, source = OTHER_EXHAUSTIVE[style]
    run, steps = played(write(tmp_path, source))
    assert says(run, said)
    assert sorted(solved(steps)) == list(solutions(6))
    assert (run.ending.outcome, run.solver.mistake) == ("solved", None)


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("style", LOCAL_SEARCHES)
def test_a_local_search_shows_its_current_board_and_no_candidate(tmp_path, style, seed):
    said, source = LOCAL_SEARCHES[style]
    log = tmp_path / "log"
    logging = f"import sys\nsys.stdout = open({str(log)!r}, 'w')\n"
    run, steps = played(write(tmp_path, logging + source), 8, seed)
    assert run.solver.board_report.sentence.startswith(f"Watching {said}.")
    shown = [list(queens) for event, queens in steps if isinstance(event, Load | Move)]
    assert shown == [ast.literal_eval(line) for line in log.read_text().splitlines()]
    assert run.ending.outcome == "solved"


def test_random_and_numpy_follow_the_seed(tmp_path):
    for style in "annealing on a copy", "swaps, undone in place":
        path = write(tmp_path, LOCAL_SEARCHES[style][1])
        one, same, other = ([q for _, q in played(path, 5, seed)[1]] for seed in (3, 3, 4))
        assert one == same != other


def test_in_doubt_it_says_so_and_a_candidate_can_be_picked(tmp_path):
    run, steps = played(write(tmp_path, GENETIC), 5)
    solver = run.solver
    assert solver.board_report.sentence.startswith("The board may be") and solver.board_report.doubt
    assert is_solution(steps[-1][1])
    assert "best" in [one.expression.split(":")[-1] for one in solver.candidates]
    with Run(RunSpec(make_solver(solver.with_board("best"), solver.problem), 1)) as picked:
        assert picked.sentence().startswith("Watching `best`. The board is taken to have one queen")
        assert "program.py:board=best" in picked.spec.command_line(0)


def test_the_board_may_be_any_expression(tmp_path):
    source = HOMEWORK.read_text().replace("append(col)", "append(col + 100)")
    source = source.replace("abs(col - c)", "abs(col + 100 - c)")
    _, steps = played(write(tmp_path, source) + ":board=[c - 100 for c in path]")
    assert squares(steps, Place) == squares(textbook(), Place)


@pytest.mark.parametrize(
    ("option", "said"),
    [("", "no board was found in the"), (":board=ways", "`ways` never held a board")],
)
def test_with_no_board_it_says_what_it_looked_for(tmp_path, option, said):
    run, steps = played(write(tmp_path, "ways = {'eight': [92]}\nprint(ways)") + option)
    assert (steps, run.ending.outcome) == ([], "error")
    assert said in run.ending.message and "a matrix, row strings" in run.ending.message


def test_a_large_board_is_found_before_any_solution_is():
    with Run(spec_of(str(HOMEWORK), 30)) as run:
        assert (
            run.sentence()
            == "Watching `path`. The board has one queen in each row, counted from 0."
        )
        run.seek(40)
        assert list(run.board.queens[:5]) == [0, 2, 4, 1, 3]


def test_a_search_that_is_not_depth_first_keeps_its_n_and_gets_no_complaint(tmp_path):
    source = """
        def safe(board, col):
            return all(abs(col - c) not in (0, len(board) - r) for r, c in enumerate(board))
        def queens(n):
            level = [[]]
            for _ in range(n):
                level = [one + [col] for one in level for col in range(n) if safe(one, col)]
            return level
    """
    run, _ = played(write(tmp_path, source), 8)
    assert run.solver.board_report.doubt and run.solver.mistake is None
    assert run.ending.outcome == "solved"
