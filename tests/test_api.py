import math
import pickle
from array import array
from copy import deepcopy
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import queens_tui as queens
from queens_tui import Board, QueensError
from tests.support import BACKTRACK, count_attacks


def seek(step):
    with queens.start(4) as run:
        run.seek(step)
        return run.step


NO_NUMBER = ["4", 2.5, [4], 1j, math.nan, np.array([1, 2])]
NO_BOARD = [
    *(4, "1302", {0: 1, 1: 3, 2: 0, 3: 2}, {0, 1, 2, 3}, np.array(4), np.eye(4, dtype=int)),
    *([1, 3, 0, 4], [1, 3, 0, -2], [1, 3, 0, 10**30], [1, 3, 0, "2"], np.zeros(4), [[1]] * 4),
]
NO_NAME = [4, ["bitmask"], "a\0.py"]
MISUSE = [
    *((f"{name}(x)", [*NO_NUMBER, None, -1, 10**30]) for name in ("solve", "start", "events")),
    *((f"{name}(x)", [*NO_NUMBER, None, -1, 10**30]) for name in ("solutions", "count_solutions")),
    *((f"{name}(4, x)", [*NO_NAME, Path("gone.py")]) for name in ("solve", "start", "events")),
    *((f"{name}(4, seed=x)", ["1", -1, -0.5, math.nan]) for name in ("solve", "start", "events")),
    *((f"{name}(4, pins=x)", NO_BOARD) for name in ("solve", "solutions", "count_solutions")),
    ("solve(4, start_from=x)", [*NO_BOARD, [1, 3, 0, None]]),
    ("solve(8, max_steps=x)", [*NO_NUMBER, -1, -math.inf]),
    ("count_solutions(4, jobs=x)", [*NO_NUMBER, 0]),
    *((f"count_solutions(4, {key}=x)", NO_NAME[:2]) for key in ("scheduler", "progress")),
    ("count_solutions(4, checkpoint=x)", NO_NAME),
    ("check_board(x)", [*NO_BOARD, None]),
    ("check_board([0], n=x)", NO_NUMBER),
    ("check_board([0], extras=x)", [4, [4], [(0,)], [(0, 1)], [(-1, 0)], [("0", 0)]]),
    *((f"check_board([0], {key}=x)", ["roman", None]) for key in ("numbering", "by")),
    ("Board(x)", [*NO_NUMBER, None, -1, 10**30]),
    ("Board.of(x)", [*NO_BOARD, None, [5, 0]]),
    ("Board(4).load(x)", [*NO_BOARD, [0] * 5]),
    *((f"Board(4).{name}(x, 0)", [*NO_NUMBER, -1, 4]) for name in ("delta", "attackers", "place")),
    ("Board(4).open_columns(x)", [*NO_NUMBER, -1, 4]),
    ("seek(x)", [*NO_NUMBER, None]),
]


@pytest.mark.parametrize(("call", "values"), MISUSE, ids=[call for call, _ in MISUSE])
def test_bad_input_raises_a_queens_error_at_once(call, values):
    names = {name: getattr(queens, name) for name in queens.__all__}
    for value in values:
        with pytest.raises(QueensError):
            eval(call, {**names, "seek": seek, "x": value})


@pytest.mark.parametrize(
    "pins",
    [
        [1, None, None, None],
        np.array([1, -1, -1, -1], np.int8),
        np.array([1, None, None, None]),
        [np.uint8(1), -1, np.int64(-1), None],
        array("i", [1, -1, -1, -1]),
    ],
)
def test_a_board_is_read_the_same_however_it_is_held(pins):
    n = np.int64(4)
    assert queens.solve(n, pins=pins).queens == (1, 3, 0, 2)
    assert list(queens.solutions(n, pins)) == [(1, 3, 0, 2)]
    assert queens.count_solutions(n, pins=pins, jobs=np.int8(1)).solutions == 1
    assert queens.check_board(pins).problems == ("Rows 1, 2 and 3 are empty.",)
    assert Board.of(pins).queens == [1, -1, -1, -1]
    with queens.start(n, pins=pins) as run:
        run.seek(np.int32(2))
        assert run.step == 2


def test_small_numpy_integers_do_not_overflow():
    diagonal = np.arange(200, dtype=np.uint8)
    assert Board.of(diagonal).attacks == queens.check_board(diagonal).attacks == 200 * 199 // 2
    assert queens.solve(np.uint8(200), start_from=diagonal, seed=np.uint8(1)).solved


def test_a_huge_board_takes_none_too():
    assert queens.check_board([None] * 60_000).problems[0].endswith("59,990 more are empty.")


def test_numbers_as_people_write_them():
    assert queens.solve(20, seed=np.int64(5)).queens == queens.solve(20, seed=5).queens
    assert queens.solve(20, seed=1.5).queens == queens.solve(20, seed=hash(1.5)).queens
    assert queens.solve(8, max_steps=1e2).stats.steps == 100
    assert queens.solve(8, max_steps=math.inf).solved
    assert seek(math.inf) == seek(10**6) > 0


def test_a_solver_may_be_given_as_a_path():
    assert queens.solve(4, Path(BACKTRACK)).queens == (1, 3, 0, 2)


@given(st.lists(st.tuples(st.sampled_from(["place", "move", "remove"]), *[st.integers(-1, 3)] * 2)))
def test_a_board_takes_exactly_the_legal_calls_and_keeps_its_count(calls):
    board, expected = Board(3), [-1] * 3
    for name, row, col in calls:
        arguments = (row,) if name == "remove" else (row, col)
        if {*arguments} <= {0, 1, 2} and (expected[row] == -1) == (name == "place"):
            getattr(board, name)(*arguments)
            expected[row] = -1 if name == "remove" else col
        else:
            with pytest.raises(QueensError):
                getattr(board, name)(*arguments)
        assert (board.queens, board.attacks) == (expected, count_attacks(expected))
        assert board.placed == 3 - expected.count(-1)


def test_copies_check_too_and_a_run_has_a_board_that_is_spared_the_checks():
    for copy in deepcopy(Board.of([0])), pickle.loads(pickle.dumps(Board.of([0]))):
        with pytest.raises(QueensError, match="has a queen already"):
            copy.place(0, 0)

    class Mine(Board):
        pass

    with queens.start(4) as run:
        assert isinstance(run.board, Board) and type(run.board) is not Board
        assert isinstance(Mine.of([0]), Mine) and not isinstance(run.board, Mine)
