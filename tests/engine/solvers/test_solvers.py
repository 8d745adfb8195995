import hashlib
import sys
from itertools import islice, permutations
from math import exp
from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import queens_tui
from queens_tui import Board, Load, Move, Outcome, Place, QueensError, Reject, solutions, solve
from queens_tui.engine.runs.job import Job
from queens_tui.engine.runs.run import Run
from queens_tui.engine.solvers import ALGORITHMS
from queens_tui.engine.solvers.local.genetic import fitness
from tests.support import NAUCK, VARIANTS, count_attacks, is_solution, play, spec_of

EXHAUSTIVE = VARIANTS[:4]


def all_of(algorithm, n, pins=None):
    return list(Job(spec_of(algorithm, n, find_all=True, pins=pins)))


@pytest.mark.parametrize("algorithm", VARIANTS)
@given(n=st.sampled_from([*range(1, 10), 35]), seed=st.integers(0, 10**6), pinned=st.booleans())
def test_events_replay_into_an_independent_count(algorithm, n, seed, pinned):
    pins = tuple(seed % n if row == seed // n % n else -1 for row in range(n)) if pinned else None
    queens = list(pins or [-1] * n)
    with Run(spec_of(algorithm, n, seed, pins=pins)) as run:
        while run.step < 80 and not run.finished:
            for event in run.advance(1):
                play(queens, event)
                assert list(run.board.queens) == queens
                assert run.board.attacks == count_attacks(queens)
                assert not pins or queens[seed // n % n] == seed % n
                assert 0 <= event.line < len(run.solver.pseudocode)
                assert event.line in run.narrator.lines_run(run.board, event)
                assert run.sentence().endswith(".")
                assert all(name for name, *_ in run.narrator.variables(run.board, event))


@pytest.mark.parametrize("name", ALGORITHMS)
def test_the_smallest_boards(name):
    results = [solve(n, name, seed=3) for n in range(5)]
    assert [result.outcome for result in results] == [
        "solved",
        "solved",
        "impossible",
        "impossible",
        "solved",
    ]
    assert (results[0].queens, results[1].queens) == ((), (0,))
    assert results[2].stats.restarts == results[3].stats.restarts == 0


@pytest.mark.parametrize("name", ALGORITHMS)
def test_it_starts_at_its_largest_n_and_refuses_a_larger(name):
    limit = ALGORITHMS[name].max_n
    assert solve(limit, name, max_steps=3).stats.steps == 3
    with pytest.raises(QueensError, match=f"up to {limit:,}"):
        solve(limit + 1, name)


@pytest.mark.parametrize("name", ALGORITHMS)
def test_pseudocode_fits_the_narrowest_panel(name):
    assert max(map(len, spec_of(name).solver.pseudocode)) <= 31


def test_backtracking_reaches_its_first_solution_on_step_982():
    stats = solve(8, "backtracking").stats
    assert (stats.steps, stats.placements, stats.rejections, stats.removals) == (982, 113, 763, 105)


def test_squares_tried_and_first_solutions(reference):
    for n, tried in reference["squares_tried_to_first_solution"]["by_n"].items():
        result = solve(int(n), "backtracking")
        assert result.stats.placements + result.stats.rejections == tried
        if result.solved:
            assert list(result.queens) == reference["first_solution"]["by_n"][n]


@pytest.mark.parametrize("algorithm", ["backtracking", "bitmask"])
def test_the_search_tree_has_the_published_size(algorithm, reference):
    for n in range(9):
        stats = Job(spec_of(algorithm, n, find_all=True)).finish().stats
        assert stats.placements + 1 == reference["search_tree_nodes"]["by_n"][str(n)]
        assert stats.solutions == reference["solutions"]["by_n"][str(n)]


def test_all_92_come_in_lexicographic_order():
    expected = [queens for queens in permutations(range(8)) if is_solution(queens)]
    assert all_of("backtracking", 8) == list(solutions(8)) == expected
    assert all_of("forward-checking:order=rows", 8) == expected
    assert sorted(all_of("forward-checking", 8)) == expected


@pytest.mark.parametrize("algorithm", EXHAUSTIVE)
def test_pins_are_completed_in_every_way(algorithm):
    everything = list(solutions(6))
    for row in range(6):
        for col in range(6):
            pins = tuple(col if r == row else -1 for r in range(6))
            assert sorted(all_of(algorithm, 6, pins)) == [
                one for one in everything if one[row] == col
            ]
    assert len(all_of(algorithm, 8, NAUCK)) == 2
    assert all_of(algorithm, 4, (1, 3, 0, 2)) == [(1, 3, 0, 2)]
    assert solve(4, algorithm, pins=(0, -1, -1, -1)).outcome is Outcome.IMPOSSIBLE


@pytest.mark.parametrize("algorithm", ["backtracking", "bitmask"])
def test_the_search_goes_deeper_than_the_recursion_limit(algorithm):
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(300)
    try:
        assert any(event.row == 400 for event in queens_tui.events(1000, algorithm))
    finally:
        sys.setrecursionlimit(limit)


@pytest.mark.parametrize("n", [100, 1000])
def test_fewest_options_first_hardly_backtracks(n):
    result = solve(n, "forward-checking", max_steps=2 * n)
    assert result.solved and Board.of(result.queens).solved


def test_forward_checking_names_the_row_that_is_left_with_none():
    with queens_tui.start(4, "forward-checking:order=rows") as run:
        run.seek(2)
        assert "Row 2 has none left" in run.sentence()
        assert run.narrator.marks(run.board, run.event).dead_row == 2


@pytest.mark.parametrize(("sideways", "key"), [(0, "sideways_0"), (100, "sideways_100")])
def test_hill_climbing_matches_the_textbook(sideways, key, reference):
    expected = reference["hill_climbing_at_8"][key]["reproduced"]
    algorithm = f"hill-climbing:sideways={sideways},restarts=0"
    results = [solve(8, algorithm, seed=seed) for seed in range(1500)]
    solved = [result.stats.moves for result in results if result.solved]
    assert len(solved) / 1500 == pytest.approx(expected["success"], abs=0.025)
    assert fmean(solved) == pytest.approx(expected["moves_solved"], rel=0.1)
    stuck = {result.outcome for result in results if not result.solved}
    assert stuck == ({"local-minimum", "plateau"} if sideways else {"local-minimum"})


def test_restarts_take_about_seven_attempts():
    results = [solve(8, "hill-climbing:sideways=0", seed=seed) for seed in range(400)]
    assert fmean(result.stats.restarts + 1 for result in results) == pytest.approx(7.1, abs=0.8)


@pytest.mark.parametrize("pick", ["steepest", "stochastic", "first-choice"])
def test_each_pick_draws_from_exactly_the_moves_it_should(pick, reference):
    boards = reference["textbook_boards"]
    start, table = boards["attacks_17"], boards["attacks_after_moving_row_to_col"]
    limit = 12 if pick == "steepest" else 16
    algorithm = f"hill-climbing:pick={pick}"
    firsts = [
        next(queens_tui.events(8, algorithm, seed=seed, start_from=start)) for seed in range(400)
    ]
    allowed = {(row, col) for row in range(8) for col in range(8) if table[row][col] <= limit}
    assert {(move.row, move.col) for move in firsts} == allowed


def test_a_stuck_climb_says_so(reference):
    start = reference["textbook_boards"]["local_minimum"]
    result = solve(8, "hill-climbing:restarts=0", start_from=start)
    assert (result.outcome, result.attacks, result.stats.steps) == ("local-minimum", 1, 0)
    assert result.message.startswith("Not solved") and result.stats.evaluations == 56


@pytest.mark.parametrize(("n", "seeds"), [(8, 300), (32, 40), (100, 4)])
def test_the_default_schedule_solves_nearly_every_seed(n, seeds):
    solved = sum(solve(n, "annealing:restarts=0", seed=seed).solved for seed in range(seeds))
    assert solved >= 0.95 * seeds


def test_annealing_accepts_by_the_metropolis_rule_and_freezes():
    algorithm = "annealing:temperature=2,cooling=0.99,floor=0.5,restarts=0"
    steps = [one for one in queens_tui.events(20, algorithm, seed=1) if not isinstance(one, Load)]
    for index, event in enumerate(steps):
        delta, temperature, draw, taken, of = event.facts
        recent = steps[: index + 1][-50:]
        assert (taken, of) == (sum(isinstance(one, Move) for one in recent), len(recent))
        assert temperature == pytest.approx(2 * 0.99**index)
        assert isinstance(event, Move) == (delta <= 0 or draw < exp(-delta / temperature))
    assert {type(event) for event in steps} == {Move, Reject}
    assert (len(steps), solve(20, algorithm, seed=1).outcome) == (138, "frozen")


@pytest.mark.parametrize("n", [100, 5000])
def test_min_conflicts_repairs_in_about_fifty_moves(n):
    results = [solve(n, "min-conflicts", seed=seed) for seed in range(20)]
    assert all(Board.of(result.queens).solved for result in results)
    assert 30 < fmean(result.stats.moves for result in results) < 90
    assert max(result.stats.evaluations for result in results) < 400 * n


def test_min_conflicts_always_takes_a_least_attacked_square():
    board = Board(40)
    for event in queens_tui.events(40, "min-conflicts", seed=2):
        if isinstance(event, Move):
            assert board.conflicts(event.row, event.origin) > 0
            board.remove(event.row)
        if isinstance(event, Place | Move):
            fewest = min(board.conflicts(event.row, col) for col in range(40))
            assert board.conflicts(event.row, event.col) == fewest
            board.place(event.row, event.col)
    assert board.solved


def test_min_conflicts_finishes_on_small_boards():
    assert all(solve(n, "min-conflicts", seed=s).solved for n in range(4, 11) for s in range(15))


def test_fitness_is_the_textbooks(reference):
    for digits, expected in reference["genetic_fitness"]["by_board"].items():
        assert fitness(tuple(int(digit) - 1 for digit in digits)) == expected


def test_the_genetic_defaults_solve_eight_queens():
    assert all(solve(8, "genetic", seed=seed).solved for seed in range(6))


def test_random_starts_are_the_same_board_for_every_algorithm():
    algorithms = "hill-climbing", "annealing", "min-conflicts:start=random"
    assert (
        len({next(queens_tui.events(12, algorithm, seed=9)).queens for algorithm in algorithms})
        == 1
    )


def test_without_an_algorithm_hard_pins_are_settled():
    rng, board = Random(1), Board(1000)
    while board.placed < 500:
        row, col = rng.randrange(1000), rng.randrange(1000)
        if board.queens[row] == -1 and not board.conflicts(row, col):
            board.place(row, col)
    result = solve(1000, pins=board.queens, seed=1)
    assert Board.of(result.queens).solved
    assert all(result.queens[row] == col for row, col in board.squares())
    assert solve(6, pins=[0, -1, -1, -1, -1, -1]).outcome is Outcome.IMPOSSIBLE


GOLDEN = {
    "backtracking": ("1982c468bd", "ab5e868155"),
    "hill-climbing": ("cf1f6001fd", "1ba2afdf2b"),
    "annealing": ("224deb726e", "cc85508794"),
    "min-conflicts": ("20572c659d", "7d7ec058d3"),
    "bitmask": ("c2563090cf", "7b6b5cb25e"),
    "forward-checking": ("7c2f921b0d", "e949f97ead"),
    "genetic": ("6087962422", "77dc179294"),
    "forward-checking:order=rows": ("80bfef3ab4", "f1989bcab2"),
    "hill-climbing:pick=stochastic": ("8802f55ee3", "b5e81f6479"),
    "hill-climbing:pick=first-choice": ("971bd8f660", "ff9beb9cbb"),
    "min-conflicts:start=random": ("b0b8171c43", "bec0b5ba31"),
}


def fingerprint(algorithm, n):
    lines = [
        (type(event).__name__, *(getattr(event, name, "") for name in ("row", "col", "queens")))
        for event in islice(
            queens_tui.events(n, algorithm, seed=7), 30 if algorithm == "genetic" else 500
        )
    ]
    return hashlib.sha256(repr(lines).encode()).hexdigest()[:10]


@pytest.mark.parametrize("algorithm", GOLDEN)
def test_a_seed_gives_the_same_events_for_ever(algorithm):
    assert (fingerprint(algorithm, 8), fingerprint(algorithm, 40)) == GOLDEN[algorithm]
