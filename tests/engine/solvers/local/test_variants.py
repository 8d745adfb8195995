"""Swaps, tabu, beam and the other local searches' options, against brute force."""

from collections import Counter
from itertools import combinations, islice, pairwise
from math import log2

import pytest

from queens_tui import Load, Move, QueensError, Reject, Swap, events, solve
from queens_tui.engine.runs.run import Run
from queens_tui.export.pictures.board import draw_scene
from queens_tui.export.pictures.shapes import Text
from queens_tui.view.scene import OverlayKind
from tests.support import NAUCK, VARIANTS, count_attacks, frame_at, in_line, play, spec_of


def neighbours(queens, swaps, pins=None):
    """Each board one move away, with the squares that its queens arrive on."""
    free = [row for row in range(len(queens)) if not pins or pins[row] < 0]
    arrivals = [[(row, col)] for row in free for col in range(len(queens)) if col != queens[row]]
    if swaps:
        arrivals = [[(a, queens[b]), (b, queens[a])] for a, b in combinations(free, 2)]
    for squares in arrivals:
        yield tuple(dict(squares).get(row, col) for row, col in enumerate(queens)), squares


def walk(algorithm, n, seed, most=40, pins=None):
    queens = list(pins or [-1] * n)
    for event in islice(events(n, algorithm, seed=seed, pins=pins), most):
        before = tuple(queens)
        play(queens, event)
        yield before, event, tuple(queens)


@pytest.mark.parametrize(("n", "pins"), [(8, None), (8, NAUCK), (16, None), (17, (*[-1] * 16, 3))])
def test_a_steepest_swap_is_the_best_of_all_swaps(n, pins):
    swaps = 0
    for before, event, after in walk("hill-climbing:moves=swap", n, 2, 6, pins):
        assert sorted(after) == list(range(n))
        if isinstance(event, Swap):
            scores = [count_attacks(board) for board, _ in neighbours(before, True, pins)]
            assert count_attacks(after) == min(scores)
            assert (event.work, event.facts.chosen_from) == (len(scores), scores.count(min(scores)))
            swaps += 1
    assert swaps


def test_a_swap_is_one_step_and_one_move_and_is_drawn_and_scored_as_one():
    spec = spec_of("hill-climbing:moves=swap")
    (_, _, _), (before, event, after) = walk("hill-climbing:moves=swap", 8, 1, 2)
    frame = frame_at(spec, 2, overlay=OverlayKind.SCORES, selected=(0, after[5]))
    assert (frame.stats.steps, frame.stats.moves) == (2, 1)
    rows = event.row, event.other
    assert frame.scene.moves == [((row, before[row]), (row, after[row])) for row in rows]
    assert "swap with row 5" in frame.answer
    for board, squares in neighbours(after, True):
        assert {frame.scene.overlay.values[row][col] for row, col in squares} == {
            count_attacks(board)
        }


def test_annealing_weighs_a_swap_whether_or_not_it_makes_it():
    algorithm, kinds = "annealing:moves=swap,temperature=1", set()
    for step, (before, event, after) in enumerate(walk(algorithm, 12, 1, 60), 1):
        if isinstance(event, Reject):
            other, after = before.index(event.col), list(before)
            after[event.row], after[other] = event.col, before[event.row]
            refused = frame_at(spec_of(algorithm, 12), step).scene.refusals
            assert refused == [(row, after[row]) for row in (event.row, other)]
        if isinstance(event, Reject | Swap):
            assert event.facts.delta == count_attacks(after) - count_attacks(before)
            kinds.add(type(event))
    assert kinds == {Reject, Swap}


@pytest.mark.parametrize(
    ("options", "law", "outcome"),
    [
        ("linear,floor=1", lambda step: 3 - step / 10, "frozen"),
        ("logarithmic", lambda step: 3 / log2(step + 2), "out-of-budget"),
        ("constant", lambda step: 3, "out-of-budget"),
    ],
)
def test_the_schedules(options, law, outcome):
    algorithm = f"annealing:temperature=3,steps=20,restarts=0,schedule={options}"
    seen = [event.facts.temperature for event in list(events(30, algorithm, seed=1))[1:]]
    assert seen == pytest.approx([law(step) for step in range(20)])
    assert solve(30, algorithm, seed=1).outcome == outcome


def test_min_conflicts_can_pick_the_most_attacked_queen():
    steps = list(walk("min-conflicts:pick=most-attacked,start=random", 12, 3))
    moves = [(before, event) for before, event, _ in steps if isinstance(event, Move)]
    for before, event in moves:
        squares = list(enumerate(before))
        attackers = [sum(in_line(one, other) for other in squares) for one in squares]
        assert attackers[event.row] == max(attackers)
    assert len(moves) > 10


@pytest.mark.parametrize("moves", ["queen", "swap"])
def test_tabu_makes_the_best_allowed_move(moves):
    algorithm, seen = f"tabu:tenure=7,moves={moves}", Counter()
    for seed in range(25):
        for step, (before, event, after) in enumerate(walk(algorithm, 6, seed, 25)):
            if isinstance(event, Load):
                left_at, best = {}, count_attacks(after)
            if not isinstance(event, Move | Swap):
                continue
            tabu = {square for square, when in left_at.items() if step - when <= 7}
            allowed = {
                board: count_attacks(board)
                for board, squares in neighbours(before, moves == "swap")
                if tabu.isdisjoint(squares) or count_attacks(board) < best
            }
            assert allowed[after] == min(allowed.values())
            assert event.work - event.facts.forbidden == len(allowed)
            assert event.facts.aspired == (not tabu.isdisjoint(enumerate(after)))
            best = min(best, allowed[after])
            left_at |= dict.fromkeys(enumerate(before), step)
            left_at = {(row, col): at for (row, col), at in left_at.items() if after[row] != col}
            remaining = {
                (*square, 7 - step + at) for square, at in left_at.items() if step - at < 7
            }
            assert set(event.facts.tabu) == remaining
            seen.update(uphill=allowed[after] > count_attacks(before), aspired=event.facts.aspired)
    assert seen["uphill"] and seen["aspired"]


def test_the_board_shows_each_remaining_tenure():
    left = [(one.row, one.origin) for one in islice(events(12, "tabu:tenure=3", seed=1), 1, 5)]
    scene = frame_at(spec_of("tabu:tenure=3", 12), 5).scene
    assert scene.barred == dict(zip(left[1:], ("t1", "t2", "t3"), strict=True))


def test_a_picture_shows_both_queens_of_a_swap_and_their_tenure():
    scene = frame_at(spec_of("tabu:moves=swap,tenure=42"), 2).scene
    shapes = draw_scene(scene).shapes
    assert sum(isinstance(one, Text) and one.text == "t42" for one in shapes) == 2
    assert len(scene.landings) == 2 and set(scene.barred) == set(scene.origins)


def test_tabu_calls_a_move_the_best_only_if_none_ties_with_it():
    counts = set()
    with Run(spec_of("tabu:tenure=0")) as run:
        for step in range(2, 12):
            run.seek(step - 1)
            board = run.board
            deltas = [board.delta(r, c) for r in range(8) for c in range(8) if board.queens[r] != c]
            run.seek(step)
            if isinstance(run.event, Move):
                counts.add(ties := deltas.count(min(deltas)))
                said = "It was the best" if ties == 1 else f"It was one of the {ties} best"
                assert f"{said} of the 56 allowed" in run.sentence()
    assert 1 in counts and len(counts) > 1


def test_tabu_says_when_every_move_is_forbidden():
    result = solve(6, "tabu:tenure=99,restarts=0", seed=1, pins=[0, -1, -1, -1, -1, -1])
    assert result.outcome == "local-minimum" and "No move is allowed" in result.message


@pytest.mark.parametrize(("n", "pins"), [(8, None), (8, NAUCK)])
def test_the_beam_keeps_the_best_of_all_successors(n, pins):
    rounds = [one.facts for one in islice(events(n, "beam:width=4", seed=4, pins=pins), 4)]
    for before, after in pairwise(rounds):
        successors = Counter(
            (board, start)
            for parent, (start, _) in zip(before.boards, before.lineage, strict=True)
            for board, _ in neighbours(parent, False, pins)
        )
        best = sorted(count_attacks(board) for board, _ in successors.elements())[:4]
        assert list(map(count_attacks, after.boards)) == best
        starts = (start for start, _ in after.lineage)
        assert Counter(zip(after.boards, starts, strict=True)) <= successors


def test_the_stochastic_beam_draws_by_weight(reference):
    start = reference["textbook_boards"]["attacks_17"]
    weights = Counter()
    for board, _ in neighbours(start, False):
        weights[count_attacks(board)] += 8.0 ** -count_attacks(board)
    runs = (events(8, "beam:width=1,pick=stochastic", seed=s, start_from=start) for s in range(600))
    drawn = Counter(count_attacks(next(islice(run, 1, None)).queens) for run in runs)
    for attacks, weight in weights.items():
        assert drawn[attacks] / 600 == pytest.approx(weight / weights.total(), abs=0.04)


@pytest.mark.parametrize("algorithm", ["beam", "beam:pick=stochastic", "tabu", "las-vegas"])
def test_the_defaults_solve_eight_queens(algorithm):
    assert all(solve(8, algorithm, seed=seed).solved for seed in range(40))


@pytest.mark.parametrize(
    ("algorithm", "given", "reason"),
    [
        ("tabu:moves=swap", {"start_from": [0] * 8}, "one queen in every column"),
        ("annealing:schedule=linear,cooling=0.9", {}, "cooling has no part in the linear"),
        ("annealing:schedule=constant,floor=0.1", {}, "floor has no part"),
        ("annealing:steps=9", {}, "steps has no part in the geometric"),
        ("las-vegas:random=9", {}, "more than the 8 rows"),
        ("genetic:elite=100", {}, "no room for a child"),
        ("genetic:first=24748552", {}, "needs two parents"),
        ("genetic:first=24748552+1234567", {}, "board 2 has 7 rows"),
        ("genetic:first=24748552+01234567", {}, "from 1 to 8"),
        ("genetic:first=queens", {}, "boards such as"),
        ("genetic:first=12345678+24748552,crossover=order", {}, "needs permutations"),
        ("genetic:first=12345678+12345678+12345678,population=2", {}, "more than population"),
        ("genetic:first=12345678+12345678", {"pins": NAUCK}, "pinned queen of row 4"),
        ("genetic:first=12345678+12345678", {"start_from": [0] * 8}, "use one"),
    ],
)
def test_senseless_combinations_are_refused(algorithm, given, reason):
    with pytest.raises(QueensError, match=reason):
        solve(8, algorithm, **given)


@pytest.mark.parametrize("algorithm", VARIANTS[11:])
def test_the_words_fit_the_screen(algorithm):
    with Run(spec_of(algorithm, 20, by="columns", labels="1")) as run:
        assert len(run.solver.pseudocode) <= 10
        assert max(map(len, run.solver.pseudocode)) <= 31
        for step in range(1, 60):
            run.seek(step)
            assert len(run.sentence()) <= 152
