"""Breadth-first search, brute force, and the options that make a run match one on paper."""

from itertools import permutations, product

import pytest

import queens_tui
from queens_tui import Load, Move, QueensError
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.job import Job
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.solving import make_solver


def attacks(queens):
    placed = [(row, col) for row, col in enumerate(queens) if col >= 0]
    return sum(b == d or abs(a - c) == abs(b - d) for a, b in placed for c, d in placed if a < c)


def run(algorithm, n, find_all=False, seed=0, max_steps=None, **given):
    events = []
    spec = RunSpec(make_solver(algorithm, Problem(n, **given)), seed, find_all)
    job = Job(spec, max_steps, on_events=events.extend)
    return list(job), job.result(), events


@pytest.mark.parametrize("algorithm", ["breadth-first", "brute-force", "brute-force:boards=all"])
@pytest.mark.parametrize(("n", "pins"), [(1, None), (3, None), (5, None), (5, (-1, -1, 4, -1, -1))])
def test_they_find_every_solution_in_order(algorithm, n, pins):
    kept = [q for q in permutations(range(n)) if not attacks(q) and (not pins or q[2] == 4)]
    found, result, _ = run(algorithm, n, True, pins=pins)
    assert found == kept and result.outcome == ("solved" if kept else "impossible")


def test_breadth_first_takes_each_safe_board_once_level_by_level():
    _, result, events = run("breadth-first", 8, True)
    depths = [8 - event.queens.count(-1) for event in events if isinstance(event, Load)]
    assert depths == sorted(depths)
    assert [depths.count(k) for k in range(8)] == [1, 8, 42, 140, 344, 568, 550, 312]
    assert result.stats.evaluations == run("backtracking", 8, True)[1].stats.evaluations


def test_the_frontier_has_a_limit():
    found, result, _ = run("breadth-first:frontier=100", 8)
    assert not found and result.outcome == "out-of-budget" and "100 boards" in result.message


@pytest.mark.parametrize("algorithm", ["hill-climbing:ties=first", "tabu:ties=first,tenure=0"])
def test_ties_first_makes_the_first_best_move_whatever_the_seed(algorithm):
    for seed in 1, 2:
        moves = run(algorithm, 6, seed=seed, max_steps=4, start=(0,) * 6)[2]
        queens = [0] * 6
        for move in moves:
            squares = [(r, c) for r, c in product(range(6), repeat=2) if queens[r] != c]
            best = min(squares, key=lambda s: attacks([*queens[: s[0]], s[1], *queens[s[0] + 1 :]]))
            assert isinstance(move, Move) and (move.row, move.col) == best
            queens[move.row] = move.col
        assert len(moves) == 4


def test_with_ties_first_min_conflicts_needs_no_seed():
    algorithm = "min-conflicts:ties=first,pick=most-attacked"
    one, other = (run(algorithm, 8, seed=seed, max_steps=20)[2] for seed in (1, 2))
    assert one == other and [event.col for event in one[:5]] == [0, 2, 4, 1, 3]


def test_a_tie_that_is_not_the_first_breaks_the_rule(cli, tmp_path):
    (tmp_path / "steps.txt").write_text("[0,0,0,0]\n[0,0,3,0]\n")
    assert "earlier move" not in cli("check", "steps.txt", "--as", "hill-climbing").out
    ran = cli("check", "steps.txt", "--as", "hill-climbing:ties=first")
    assert ran.code == 1 and "so does an earlier move, to row 1, column 3" in ran.out


def test_beam_rounds_and_tournament_size():
    assert run("beam:rounds=1,restarts=0", 20)[1].stats.steps == 2
    sizes = [f"genetic:selection=tournament,generations=9,tournament={k}" for k in (1, 8)]
    loose, strict = (run(one, 20)[2][-1].facts.mean_fitness for one in sizes)
    assert strict > loose + 3
    with pytest.raises(QueensError, match="add selection=tournament"):
        queens_tui.solve(8, "genetic:tournament=3")


def test_limit_stops_after_so_many_solutions(cli):
    ran = cli("solve", 20, "--all", "--limit", 2, "--json")
    assert ran.code == 0 and len(ran.json["solutions"]) == 2 and "--limit" in ran.json["message"]
    assert len(cli("solve", 8, "--unique", "--limit", 50, "--json").json["solutions"]) == 12
    assert cli("solve", 8, "--limit", 2).code == 2
