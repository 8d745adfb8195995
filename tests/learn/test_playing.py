"""Dealing, the board that is played on, and its hints."""

from itertools import combinations
from random import Random

import pytest

from queens_tui import count_solutions
from queens_tui.engine.phrases import USUAL, Names
from queens_tui.helpers.errors import QueensError
from queens_tui.learn.dealing import deal
from queens_tui.learn.draft import Draft
from queens_tui.learn.hints import advise
from tests.support import NAUCK, in_line, is_solution


@pytest.mark.parametrize(("n", "given"), [(4, 1), (6, 1), (8, 2), (8, 7), (11, 4), (16, 8)])
def test_a_dealt_puzzle_has_exactly_one_completion(n, given):
    dealt = {deal(n, given, seed) for seed in range(4)}
    assert len(dealt) > 1
    for pins in dealt:
        assert n - pins.count(-1) == given and count_solutions(n, pins=pins).solutions == 1


def test_a_seed_keeps_its_puzzle():
    assert deal(8, 2, 1) == (3, -1, -1, -1, -1, 5, -1, -1)
    assert deal(12, 4, 1) == (1, -1, 7, -1, -1, 9, 0, -1, -1, -1, -1, -1)


@pytest.mark.parametrize(
    ("n", "given", "cause"),
    [
        (8, 1, "--given 2 or more"),
        (8, 8, "1 to 7"),
        (8, 0, "1 to 7"),
        (3, 1, "no solution"),
        (31, 20, "4 to 30"),
    ],
)
def test_a_puzzle_that_cannot_be_dealt_says_why(n, given, cause):
    with pytest.raises(QueensError, match=cause):
        deal(n, given, 1)


@pytest.mark.parametrize("seed", range(5))
def test_any_play_keeps_its_counts_and_pins_and_can_be_undone_and_taken_over(seed):
    rng, draft, seen = Random(seed), Draft(NAUCK, NAUCK), []
    for _ in range(60):
        before, square = draft.in_order(), (rng.randrange(8), rng.randrange(8))
        try:
            draft.toggle(square)
            seen.append(before)
            assert (square in draft.in_order()) != (square in before)
        except QueensError:
            assert draft.in_order() == before
        queens = draft.in_order()
        pairs = combinations(queens, 2)
        assert draft.attacks == sum(a[0] == b[0] or in_line(a, b) for a, b in pairs)
        assert draft.placed == len(set(queens)) <= 8 and queens[:2] == [(3, 3), (4, 1)]
        for moves_queens in (False, True):
            problem, note = draft.problem(moves_queens, USUAL)
            assert bool(note) == (set(problem.board().squares()) != set(queens))
            assert problem.pinned(3) and problem.pinned(4)
    while seen:
        assert draft.undo() and draft.in_order() == seen.pop()
    assert not draft.undo()


def test_with_all_queens_down_the_rows_own_queen_moves():
    draft = Draft((0, 0, 0, 0))
    draft.toggle((1, 3))
    assert draft.board.queens == [0, 3, 0, 0] and draft.placed == 4


@pytest.mark.parametrize(
    "placed", [[], [(0, 0), (1, 2)], [(0, 0), (0, 1), (1, 1), (5, 5)], [(r, r) for r in range(8)]]
)
def test_following_the_hints_solves_the_puzzle(placed):
    draft = Draft([-1] * 8)
    for square in placed:
        draft.toggle(square)
    for _ in range(20):
        advice = advise(draft.in_order(), 0, Names(8))
        if not (square := advice.lift or advice.place):
            break
        possible = not draft.attacks and count_solutions(8, pins=draft.board.queens).solutions > 0
        assert ("can still" in advice.text) == possible != draft.has_queen(square)
        draft.toggle(square)
    assert is_solution(draft.board.queens) and "solved" in advice.text


def test_a_hint_never_asks_to_lift_a_pinned_queen():
    assert advise([(0, 0), (1, 2)], 1, Names(8)).lift == (1, 2)
    advice = advise([(0, 0), (1, 2), (7, 5)], 2, Names(8))
    assert advice.lift is None and "pinned" in advice.text
