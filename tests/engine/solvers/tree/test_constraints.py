"""Arc consistency, LCV and Las Vegas, against exact figures and brute force."""

from itertools import islice, product

import pytest

from queens_tui import Load, Place, QueensError, Remove, events, solutions, solve
from queens_tui.engine.runs.job import Job
from queens_tui.engine.runs.run import Run
from tests.support import NAUCK, in_line, play, spec_of

MAC = "forward-checking:order=rows,propagate=arcs"


def unattacked(queens):
    placed = [(row, col) for row, col in enumerate(queens) if col >= 0]
    cols = range(len(queens))
    return {
        row: {col for col in cols if not any(in_line((row, col), one) for one in placed)}
        for row in cols
        if queens[row] < 0
    }


def supported(square, other, domains):
    return any(not in_line(square, (other, col)) for col in domains[other])


def consistent(queens):
    domains, before = unattacked(queens), None
    while domains != before and max(queens) >= 0:
        before = dict(domains)
        for row, other in product(domains, repeat=2):
            if row != other:
                domains[row] = {c for c in domains[row] if supported((row, c), other, domains)}
    return domains


@pytest.mark.parametrize(
    ("algorithm", "key"),
    [("forward-checking:order=rows", "forward_checking"), (MAC, "arc_consistency")],
)
def test_the_placements_for_all_solutions(algorithm, key, reference):
    for n, expected in reference["placements_for_all_solutions_in_row_order"][key].items():
        assert Job(spec_of(algorithm, int(n), find_all=True)).finish().stats.placements == expected


@pytest.mark.parametrize("options", ["values=lcv", "propagate=arcs", "propagate=arcs,values=lcv"])
def test_no_solution_is_lost(options):
    algorithm = f"forward-checking:{options}"
    for n, pins in ((3, None), (7, None), (8, NAUCK), (4, (1, 3, 0, 2)), (4, (0, 2, -1, -1))):
        found = Job(spec_of(algorithm, n, find_all=True, pins=pins))
        assert sorted(found) == list(solutions(n, pins))
    with pytest.raises(QueensError, match="up to 100"):
        solve(101, algorithm)


def test_mrv_is_fewest():
    assert list(events(6, "forward-checking:order=MRV")) == list(events(6, "forward-checking"))


def test_the_picture_shows_the_fixed_point_and_where_support_was_lost():
    losses = 0
    with Run(spec_of(MAC)) as run:
        while not run.board.solved:
            run.seek(run.step + 1)
            event, queens = run.event, list(run.board.queens)
            shown = run.narrator.diagram(run.board, event, None).domains
            shown = [one for one in shown if not one.filled]
            left = {
                one.row: {col for col, mark in enumerate(one.squares) if mark in "o+"}
                for one in shown
            }
            expected = consistent(queens)
            assert all(left.values()) == all(expected.values())
            assert left == expected or not all(left.values())
            free = unattacked(queens)
            barred = {(row, col) for row in free for col in free[row] - left[row]}
            assert set(run.narrator.marks(run.board, event).barred) == barred
            for one in shown:
                for col, other in one.unsupported.items():
                    assert col in free[one.row] and not supported((one.row, col), other, left)
                    assert "has no support in row" in run.sentence()
                    losses += 1
    assert losses > 10


@pytest.mark.parametrize(("propagate", "left_of"), [("forward", unattacked), ("arcs", consistent)])
def test_lcv_tries_first_the_square_that_strikes_out_fewest(propagate, left_of):
    queens, tried = [-1] * 7, {}
    for event in events(7, f"forward-checking:order=rows,values=lcv,propagate={propagate}"):
        if isinstance(event, Place):
            tried.setdefault(tuple(queens), []).append(event.col)
        play(queens, event)
    for board, cols in tried.items():
        left, row = left_of(board), board.index(-1)
        rest = [(other, col) for other in left if other != row for col in left[other]]
        strikes = {col: sum(in_line((row, col), one) for one in rest) for col in left[row]}
        assert cols == sorted(strikes, key=lambda col: (strikes[col], col))


@pytest.mark.parametrize("k", [0, 2, 3, 4, 8])
def test_las_vegas_succeeds_as_often_as_it_should(k, reference):
    algorithm, trials = f"las-vegas:random={k},restarts=0", 1000 if k else 1
    outcomes = [solve(8, algorithm, seed=seed).outcome for seed in range(trials)]
    expected = reference["las_vegas_at_8"]["success_by_k"][k]
    assert outcomes.count("solved") / trials == pytest.approx(expected, abs=0.04)
    assert set(outcomes) <= {"solved", "gave-up"}


def test_las_vegas_never_takes_back_a_random_queen():
    steps = list(islice(events(8, "las-vegas:random=4", seed=3), 300))
    assert min(one.row for one in steps if isinstance(one, Remove)) == 4
    assert {one.queens for one in steps if isinstance(one, Load)} == {(-1,) * 8}


def test_las_vegas_calls_it_impossible_only_with_nothing_left_to_chance():
    pins = [0, -1, -1, -1]
    assert solve(4, "las-vegas:random=0", pins=pins).outcome == "impossible"
    assert solve(4, "las-vegas:restarts=5", pins=pins).outcome == "gave-up"
