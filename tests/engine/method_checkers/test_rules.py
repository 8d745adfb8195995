import random

import pytest

from queens_tui import QueensError, Reject, events
from queens_tui.engine.method_checkers import checker_for
from queens_tui.engine.method_checkers.base import Sign
from queens_tui.engine.problem import Problem
from tests.support import count_attacks, play


def boards_of(algorithm, n, seed):
    queens = [-1] * n
    for _, event in zip(range(4000), events(n, algorithm, seed=seed), strict=False):
        play(queens, event)
        if not isinstance(event, Reject):
            yield tuple(queens)


def checked(rule, boards, n, on_paper=False):
    checker = checker_for(rule, Problem(n), on_paper)
    for step, queens in enumerate(boards, 1):
        checker.see(step, (*queens, *[-1] * (n - len(queens))))
    return checker


@pytest.mark.parametrize(
    ("algorithm", "follows", "breaks"),
    [
        ("backtracking", "backtracking", "forward-checking"),
        ("bitmask", "backtracking", "forward-checking"),
        ("forward-checking", "backtracking", "forward-checking:order=rows"),
        ("forward-checking", "forward-checking:order=mrv", "forward-checking:propagate=arcs"),
        ("forward-checking:order=rows", "forward-checking", "forward-checking:order=mrv"),
        ("forward-checking:propagate=arcs", "forward-checking", "forward-checking:values=lcv"),
        (
            "forward-checking:values=lcv",
            "forward-checking:values=lcv",
            "forward-checking:order=rows",
        ),
        ("hill-climbing", "hill-climbing:pick=steepest", "hill-climbing:sideways=0"),
        ("hill-climbing:sideways=0", "hill-climbing:sideways=0", "hill-climbing:restarts=0"),
        ("hill-climbing:sideways=2", "hill-climbing:sideways=2", "hill-climbing:sideways=3"),
        ("hill-climbing:pick=stochastic", "hill-climbing", "hill-climbing:pick=steepest"),
        ("hill-climbing:moves=swap", "hill-climbing", "hill-climbing:moves=queen"),
        ("annealing", "annealing", "hill-climbing"),
        ("annealing:moves=swap", "annealing:moves=swap", "min-conflicts"),
        ("tabu", "annealing", "hill-climbing"),
        ("min-conflicts", "min-conflicts", "backtracking"),
        ("min-conflicts:start=random", "min-conflicts", "min-conflicts:pick=most-attacked"),
        ("min-conflicts:start=random", "min-conflicts", "hill-climbing:pick=steepest"),
    ],
)
def test_a_built_in_follows_its_own_rule_and_breaks_another(algorithm, follows, breaks):
    runs = [
        list(boards_of(algorithm, 7, seed))
        for seed in range(1 if "backtracking" in follows or "forward" in follows else 8)
    ]
    assert [checked(follows, boards, 7).broken for boards in runs] == [None] * len(runs)
    assert any(checked(breaks, boards, 7).broken for boards in runs)


@pytest.mark.parametrize(
    ("boards", "step", "said"),
    [
        ([[0], [0, 2], [0], [0, 3], [0, 3, 1], [1], [1, 3], [1, 3, 0], [1, 3, 0, 2]], None, ""),
        ([[2], [2, 0], [2, 0, 3], [2, 0, 3, 1]], None, ""),
        ([[0], [0, 0], [0, 1], [0, 2]], None, ""),
        ([[0], [0, 1], [0, 1, 3]], 2, "attacks it along the diagonal"),
        ([[1], [1, 3], [1], [], [2]], 3, "still a safe square to try, row 2, column 0"),
        ([[0], [0, 2], [0, 3], [0, 3, 1], [0, 2]], 5, "has been tried"),
        ([[0], [0, 2], [-1, 2]], 3, "must go first"),
    ],
)
def test_backtracking_on_paper(boards, step, said):
    broken = checked("backtracking", boards, 4, on_paper=True).broken
    assert (broken and broken.step) == step and said in (broken.sentence if broken else "")


def test_a_climb_may_stop_only_where_no_move_helps():
    boards = list(boards_of("hill-climbing:sideways=0,restarts=0", 8, 2))
    assert count_attacks(boards[-1])
    for kept, reason in (len(boards), None), (2, "It is not stuck"):
        checker = checked("hill-climbing", boards[:kept], 8)
        checker.finish(kept)
        assert (checker.broken and checker.broken.reason[:15]) == reason


def test_annealing_is_told_from_a_climb_and_from_a_random_walk():
    rng, walk = random.Random(1), [(0,) * 8]
    for _ in range(5000):
        row = rng.randrange(8)
        walk.append((*walk[-1][:row], rng.randrange(8), *walk[-1][row + 1 :]))
    assert Sign.SELECTION not in checked("annealing", walk, 8).signs
    assert Sign.WORSE_MOVE not in checked("annealing", boards_of("hill-climbing", 8, 1), 8).signs
    # A cool run may make no move that is plainly worse, so several seeds are looked at.
    annealed = [checked("annealing", boards_of("annealing", 8, seed), 8) for seed in range(5)]
    assert any(checker.signs == checker.needs for checker in annealed)


def test_min_conflicts_is_told_from_a_steepest_climb():
    def evidence(algorithm):
        return checked("min-conflicts", boards_of(algorithm, 8, 1), 8).signs

    assert evidence("hill-climbing:sideways=0,restarts=0") == Sign.SEARCH
    assert evidence("hill-climbing") & Sign.LEVEL_MOVE
    assert Sign.ONE_QUEEN in evidence("min-conflicts:start=random")


@pytest.mark.parametrize(
    ("rule", "said"), [("tabu", "--as takes"), ("annealing:cooling=0.9", "cannot check cooling")]
)
def test_what_cannot_be_checked_is_refused(rule, said):
    with pytest.raises(QueensError, match=said):
        checker_for(rule, Problem(8))
