"""The way out from a board."""

from collections import deque
from itertools import pairwise
from random import Random

import pytest

from queens_tui.engine import landscape
from queens_tui.engine.board import Board, one_move_apart
from queens_tui.engine.landscape import Survey
from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers.local.neighbours import Neighbours, SwapNeighbours


def way_from(queens, kind=Neighbours, pins=None):
    return Survey().of(queens, kind(Problem(len(queens), pins)), wait=True)


def by_rising_cap(start, swaps):
    """The plain method: a breadth-first search for each cap on attacks."""
    n = len(start)
    for cap in range(Board.of(start).attacks, 99):
        depths, queue = {start: 0}, deque([start])
        while queue:
            if not Board.of(queens := queue.popleft()).attacks:
                return cap, depths[queens]
            for row in range(n):
                for to in range(n):
                    other = list(queens)
                    if swaps:
                        other[row], other[to] = other[to], other[row]
                    else:
                        other[row] = to
                    if tuple(other) not in depths and Board.of(other).attacks <= cap:
                        depths[tuple(other)] = depths[queens] + 1
                        queue.append(tuple(other))
    raise AssertionError(start)


@pytest.mark.parametrize(
    ("queens", "highest", "moves"),
    [((7, 2, 6, 3, 1, 4, 0, 5), 2, 4), ((3, 5, 6, 2, 0, 7, 1, 4), 1, 3), ((1, 3, 0, 2), 0, 0)],
)
def test_known_ways_out(queens, highest, moves):
    way = way_from(queens)
    assert (way.highest, way.moves, way.certain) == (highest, moves, True)


@pytest.mark.parametrize("seed", range(24))
def test_it_agrees_with_a_plain_search(seed, monkeypatch):
    rng, kind = Random(seed), (Neighbours, SwapNeighbours)[seed % 3 == 0]
    monkeypatch.setattr(landscape, "_LISTED_UP_TO", 9 * (seed % 2))
    problem = Problem(rng.choice([4, 5, 5, 6]))
    boards = [kind.random_board(problem, rng) for _ in range(rng.choice([3, 60]))]
    start = min(boards, key=lambda queens: Board.of(queens).attacks)
    way = way_from(start, kind)
    assert (way.highest, way.moves) == by_rising_cap(start, kind is SwapNeighbours)
    assert all(one_move_apart(*pair) for pair in pairwise(way.boards))
    assert max(Board.of(queens).attacks for queens in way.boards) == way.highest
    assert Board.of(way.boards[-1]).solved


def test_pins_that_allow_no_solution_leave_no_way_out():
    way = way_from((0, 1, 2, 3), pins=(0, -1, -1, -1))
    assert (way.boards, way.certain) == ((), True)


def test_out_of_budget_it_gives_only_a_bound(monkeypatch):
    monkeypatch.setattr(landscape, "_BUDGET", 3)
    way = way_from((7, 2, 6, 3, 1, 4, 0, 5))
    assert (way.boards, way.certain) == ((), False)
