import pickle
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from queens_tui import Board, QueensError
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.series import Series
from queens_tui.engine.solvers.local.scoring import LEVEL, move_scores, row_conflicts
from tests.support import count_attacks, in_line

boards = st.integers(1, 40).flatmap(
    lambda n: st.lists(st.integers(-1, n - 1), min_size=n, max_size=n)
)


def test_attacks_count_pairs_even_through_a_third_queen():
    assert Board.of([0] * 5).attacks == 10
    assert Board.of([4, 5, 6, 3, 4, 5, 6, 5]).attacks == 17


@given(boards, st.data())
def test_counts_agree_with_counting_every_pair(queens, data):
    board = Board.of(queens)
    row, col = (data.draw(st.integers(0, len(queens) - 1)) for _ in range(2))
    moved = [*queens[:row], col, *queens[row + 1 :]]
    assert board.attacks == count_attacks(queens)
    assert board.attacks + board.delta(row, col) == count_attacks(moved)
    others = [square for square in board.squares() if square[0] != row]
    assert board.attackers(row, col) == [one for one in others if in_line(one, (row, col))]


@pytest.mark.parametrize(("n", "spread"), [(6, 6), (32, 32), (32, 1), (40, 40)])
def test_bytes_and_numpy_both_score_every_move(n, spread):
    rng = Random(n)
    queens = [rng.randrange(spread) for _ in range(n)]
    board = Board.of(queens)
    scores = dict(enumerate(move_scores(board, pinned_rows=[2])))
    allowed = []
    for row, col in product(range(n), repeat=2):
        if row != 2 and col != queens[row]:
            allowed.append(scores.pop(row * n + col))
            assert allowed[-1] == LEVEL + board.delta(row, col)
    assert len(scores) == 2 * n - 1 and min(scores.values()) > max(allowed)
    board.remove(3)
    assert list(row_conflicts(board, 3)) == [len(board.attackers(3, col)) for col in range(n)]


def test_a_large_board_loads_as_if_placed_one_by_one():
    rng, board = Random(0), Board(3000)
    for row in range(0, 3000, 2):
        board.place(row, rng.randrange(3000))
    copy = pickle.loads(pickle.dumps(board))
    assert (copy.attacks, copy.placed, copy.sums) == (board.attacks, 1500, board.sums)
    assert copy.attackers(1, 7) == [one for one in board.squares() if in_line(one, (1, 7))]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"pins": (0, -1, 2, -1)}, "row 0, column 0 and at row 2, column 2 share the diagonal"),
        ({"start": (0, -1, 2, 1)}, "row 1 is empty"),
        ({"start": (0, 1, 2)}, "3 rows, but N is 4"),
        ({"pins": (9, -1, -1, -1)}, "off the board"),
        ({"pins": (1, -1, -1, -1), "start": (0, 0, 0, 0)}, "row 0 is pinned to column 1"),
    ],
)
def test_given_queens_are_refused_by_name(given, message):
    with pytest.raises(QueensError, match=message):
        Problem(4, **given)


def test_a_long_series_keeps_a_single_dip_and_a_single_peak():
    series = Series()
    series.extend([0, 30_000, 30_001], [50, 0, 50], 80_001)
    series.hold(90, 1)
    series.hold(50, 19_998)
    ranges = series.resample(7, series.length)
    assert ranges == [(50, 50), (50, 50), (0, 50), (50, 50), (50, 50), (50, 90), (50, 50)]


def test_a_series_starts_at_its_first_value_however_the_batches_fall():
    series = Series()
    series.hold(-1, 1)
    series.extend([1], [-1], 3)
    series.extend([3, 4, 6], [-1, 7, 2], 7)
    assert series.skipped == 4
    assert series.resample(3, 7, first=4) == [(7, 7), (7, 7), (2, 2)]
