from random import Random

import pytest

from queens_tui.engine.solvers.questions import Decision
from queens_tui.learn.positions import choose_positions
from tests.support import count_attacks, frame_at, in_line, spec_of


@pytest.mark.parametrize(
    ("algorithm", "kinds"),
    [
        ("backtracking", {"dead end", "all squares tried", "after a backtrack"}),
        ("forward-checking", {"dead end", "tie"}),
        ("hill-climbing", {"tie", "sideways move", "local minimum"}),
        ("tabu", {"worse move", "sideways move"}),
        ("annealing", {"worse move", "refused move", "one right answer"}),
        ("min-conflicts", {"greedy start", "tie", "queen stays"}),
    ],
)
@pytest.mark.parametrize("seed", [1, 2])
def test_ten_different_positions_hold_the_decisions_that_matter(algorithm, kinds, seed):
    chosen = choose_positions(spec_of(algorithm, seed=seed), 10)
    assert {one.question.kind for one in chosen} >= kinds
    assert len({(one.queens, one.question.prompt, *one.question.barred) for one in chosen}) == 10


def test_kinds_can_be_asked_for_and_are_what_they_say():
    dead_ends = choose_positions(spec_of(), 5, kinds=[Decision.DEAD_END])
    assert len(dead_ends) == 5
    for one in dead_ends:
        row = one.queens.index(-1)
        queens = list(enumerate(one.queens[:row]))
        assert all(any(in_line(queen, (row, col)) for queen in queens) for col in range(8))
        assert frame_at(one.spec, one.step).scene.queens == set(queens)
        assert one.question.violation((row, 0)).kind == "attacked square"
    minima = choose_positions(
        spec_of("hill-climbing:sideways=0"), 3, kinds=[Decision.LOCAL_MINIMUM]
    )
    assert len(minima) == 3
    for queens in (one.queens for one in minima):
        moved = ((*queens[:r], c, *queens[r + 1 :]) for r in range(8) for c in range(8))
        assert min(map(count_attacks, moved)) == count_attacks(queens) > 0


def test_a_generator_varies_the_choice_and_repeats_it():
    def steps(seed):
        return [one.step for one in choose_positions(spec_of(), 4, rng=Random(seed))]

    assert steps(1) == steps(1) != steps(2)
