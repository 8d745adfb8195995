from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from queens_tui.answers.checking import board as checking
from queens_tui.answers.checking.board import check_board
from queens_tui.answers.checking.sets import check_set
from queens_tui.engine.phrases import Numbering
from queens_tui.engine.symmetry import canonical
from queens_tui.helpers.errors import QueensError

square_sets = st.integers(1, 9).flatmap(
    lambda n: st.tuples(st.just(n), st.sets(st.tuples(*[st.integers(0, n - 1)] * 2)))
)


def attacks_among(squares):
    return sum(
        r == s or c == d or abs(r - s) == abs(c - d) for (r, c), (s, d) in combinations(squares, 2)
    )


def solutions(n):
    return [board for board in permutations(range(n)) if not attacks_among(enumerate(board))]


@pytest.mark.parametrize("numpy_from", [1, 10**9], ids=["numpy", "plain"])
@given(board=square_sets)
def test_attacks_are_the_pairs_that_share_a_line(numpy_from, board):
    n, squares = board
    firsts = dict(sorted(squares, reverse=True))
    queens = [firsts.get(row, -1) for row in range(n)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(checking, "WORTH_NUMPY", numpy_from)
        verdict = check_board(queens, extras=sorted(squares - firsts.items()))
    assert verdict.attacks == attacks_among(squares)
    assert verdict.valid == (not verdict.attacks and len(firsts) == n)
    assert sum("share" in problem for problem in verdict.problems) == min(verdict.attacks, 10)


@pytest.mark.parametrize(
    ("queens", "attacks"),
    [([0] * 5, 10), ([4, 5, 6, 3, 4, 5, 6, 5], 17), ([1, 3, 0, 2], 0), ([], 0)],
)
def test_known_boards(queens, attacks):
    verdict = check_board(queens)
    assert (verdict.attacks, verdict.valid) == (attacks, not attacks)


def test_problems_are_sentences():
    assert check_board([1, 0, -1, 1], extras=[(1, 2)], n=8).problems == (
        "The board has N = 4, but N = 8 was asked for.",
        "Two queens share a rising diagonal: (row 0, column 1) and (row 1, column 0).",
        "Two queens share row 1: (row 1, column 0) and (row 1, column 2).",
        "Two queens share a falling diagonal: (row 0, column 1) and (row 1, column 2).",
        "Two queens share column 1: (row 0, column 1) and (row 3, column 1).",
        "Row 2 is empty.",
    )


def test_problems_use_the_writers_names():
    assert check_board([1, -1, 1], numbering=Numbering.FROM_1).problems == (
        "Two queens share column 2: (row 1, column 2) and (row 3, column 2).",
        "Row 2 is empty.",
    )
    assert check_board([1, 1, -1], numbering=Numbering.CHESS).problems == (
        "Two queens share file b: b3 and b2.",
        "Rank 1 is empty.",
    )


def test_a_huge_board_names_a_few_problems_and_counts_the_rest():
    queens = np.zeros(2_000_000, np.int32)
    queens[::2] = -1
    *named, more, empty = check_board(queens).problems
    assert len(named) == 10
    assert more == f"There are {1_000_000 * 999_999 // 2 - 10:,} more attacks."
    assert empty.endswith("16, 18 and 999,990 more are empty.")


@pytest.mark.parametrize("n", [4, 60_000])
@pytest.mark.parametrize("stray", [-2, 60_000, 0.5, "1", [0]])
def test_a_queen_off_the_board_is_an_error(n, stray):
    with pytest.raises(QueensError):
        check_board([0] * (n - 1) + [stray])


def test_a_set_counts_what_is_missing_repeated_and_invalid():
    every = solutions(7)
    verdict = check_set(7, [*every[:30], every[4], None], unique=False)
    assert (verdict.missing, verdict.repeats, verdict.invalid) == (10, {30: 4}, 1)
    assert len(set(verdict.examples) & set(every[30:])) == 3
    assert check_set(7, every[::-1], unique=False).complete


def test_a_set_up_to_symmetry_takes_any_member_of_each_class():
    last_of_each = list({canonical(board): board for board in solutions(7)}.values())
    assert check_set(7, last_of_each, unique=True).complete
    verdict = check_set(7, [*last_of_each[1:], last_of_each[1][::-1]], unique=True)
    assert (verdict.examples, verdict.repeats) == ((canonical(last_of_each[0]),), {5: 0})
