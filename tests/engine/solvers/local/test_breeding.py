from collections import Counter
from itertools import pairwise, product
from random import Random

import pytest

from queens_tui.engine.runs.run import Run
from queens_tui.engine.solvers.local.breeding import order_crossover, tournament, tournament_chances
from tests.support import NAUCK, spec_of


def generations(algorithm, count=5, **given):
    """Each one's children, with how they were bred."""
    with Run(spec_of(f"genetic:{algorithm}", **given)) as run:
        for step in range(1, count + 1):
            run.seek(step)
            children = run.narrator.diagram(run.board, run.event, None).children
            views = (run.narrator.diagram(run.board, run.event, at) for at in range(len(children)))
            yield [(child, view.breeding) for child, view in zip(children, views, strict=True)]
            if run.board.solved:
                return


def test_the_books_four_strings_are_bred():
    first, second = generations("first=24748552+32752411+24415124+32543213", 2)
    assert [child.fitness for child, _ in first] == [24, 23, 20, 11]
    assert [round(100 * child.share) for child, _ in first] == [31, 29, 26, 14]
    assert len(second) == 4
    assert {bred.first_parent for _, bred in second} <= {child.queens for child, _ in first}


def test_a_larger_population_is_filled_at_random():
    (first,) = generations("first=1-2-3-4-5-6-7-8-9-10,population=3", 1, n=10)
    assert len({child.queens for child, _ in first}) == 3 and first[0][0].queens == (*range(10),)


def test_order_crossover_is_that_of_eiben_and_smith():
    one, other = (1, 2, 3, 4, 5, 6, 7, 8, 9), (9, 3, 7, 8, 2, 6, 5, 1, 4)
    assert order_crossover(other, one, 3, 7) == (3, 8, 2, 4, 5, 6, 7, 1, 9)


def test_order_crossover_keeps_permutations_and_pins():
    for generation in generations("crossover=order,population=10,mutation=0.5", pins=NAUCK):
        for child, _ in generation:
            assert sorted(child.queens) == list(range(8)) and child.queens[3:5] == (3, 1)


def test_two_point_crossover_takes_the_fathers_middle():
    for generation in list(generations("crossover=two-point,population=10,mutation=0"))[1:]:
        for child, bred in generation:
            assert 0 < bred.cut < bred.end < 8
            parents = [
                bred.second_parent if bred.cut <= r < bred.end else bred.first_parent
                for r in range(8)
            ]
            assert child.queens == tuple(parent[row] for row, parent in enumerate(parents))


def test_the_elite_live_on_unchanged():
    every = list(generations("elite=2,population=6,mutation=1", 8))
    for before, after in pairwise(every):
        fittest = sorted((child for child, _ in before), key=lambda child: -child.fitness)[:2]
        assert [child.queens for child, _ in after[:2]] == [child.queens for child in fittest]
        assert [bred is None for _, bred in after] == [True] * 2 + [False] * 4


def test_a_tournament_is_won_as_often_as_its_share_says():
    scores, rng = [24, 20, 20, 11], Random(1)
    exact = Counter(max(pair, key=scores.__getitem__) for pair in product(range(4), repeat=2))
    won = Counter(tournament(scores, 2, rng) for _ in range(4000))
    for index, score in enumerate(scores):
        assert tournament_chances(scores, 2)[score] == exact[index] / 16
        assert won[index] / 4000 == pytest.approx(exact[index] / 16, abs=0.03)
