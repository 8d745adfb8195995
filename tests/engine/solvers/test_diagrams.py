"""Each search's picture, against an independent statement of what it shows."""

from collections import Counter
from math import exp

import pytest

from queens_tui import Move, Place, Reject, Remove
from queens_tui.engine.runs.run import Run
from queens_tui.engine.solvers import ALGORITHMS
from tests.support import NAUCK, count_attacks, in_line, spec_of


def steps(algorithm, n=8, most=80, **given):
    with Run(spec_of(algorithm, n, **given)) as run:
        while run.step < most and not run.finished:
            for event in run.advance(1):
                yield run.narrator, run.board, event


def attackers(queens, square):
    others = [(row, col) for row, col in enumerate(queens) if col >= 0 and row != square[0]]
    return sum(in_line(square, other) for other in others)


def open_bits(queens, row):
    return sum(1 << col for col in range(len(queens)) if not attackers(queens, (row, col)))


@pytest.mark.parametrize("name", ALGORITHMS)
def test_every_line_of_pseudocode_is_shown_as_run_by_some_step(name):
    run = set()
    for seed in range(12):
        algorithm = {
            "hill-climbing": "hill-climbing:sideways=2",
            "las-vegas": "las-vegas:random=2",
        }.get(name, name)
        for narrator, board, event in steps(algorithm, 6, 400, seed=seed):
            run.update(narrator.lines_run(board, event))
    assert run == set(range(len(narrator.pseudocode)))


def test_backtracking_has_a_frame_for_each_row_and_lights_the_member_that_refuses():
    for narrator, board, event in steps("backtracking"):
        calls, lit = (
            narrator.calls(board, event),
            [one.lit for one in narrator.variables(board, event)],
        )
        assert [call.name for call in calls] == [f"solve({row})" for row in range(board.placed + 1)]
        assert calls[event.row].detail == f"col = {event.col}"
        assert (6 in narrator.lines_run(board, event)) == isinstance(event, Place)
        if isinstance(event, Reject):
            row, col = event.attacker, board.queens[event.attacker]
            assert [bool(one) for one in lit].count(True) == 1
            assert any(
                one == str(line) for one, line in zip(lit, (col, row - col, row + col), strict=True)
            )


@pytest.mark.parametrize("pins", [None, NAUCK])
def test_the_masks_add_up(pins):
    for narrator, board, event in steps("bitmask", pins=pins):
        if not isinstance(event, Place | Remove):
            continue
        masks = {mask.name: mask.bits for mask in narrator.diagram(board, event, None).masks}
        taken = masks["cols"] | masks["left"] | masks["right"] | masks.get("pins", 0)
        assert masks["open"] == 255 & ~taken == open_bits(board.queens, event.row)
        if isinstance(event, Place):
            assert masks["bit"] == masks["untried"] & -masks["untried"] == 1 << event.col
            if not pins and event.row < 7:
                assert masks["(left|bit)>>1"] == (masks["left"] | masks["bit"]) >> 1
                assert masks["(right|bit)<<1"] == 255 & (masks["right"] | masks["bit"]) << 1
                assert masks["next open"] == open_bits(board.queens, event.row + 1)


def test_the_domains_show_what_each_step_struck_or_restored():
    before = [-1] * 8
    for narrator, board, event in steps("forward-checking:order=rows"):
        for domain in narrator.diagram(board, event, None).domains:
            if not domain.filled and before[domain.row] == -1 and isinstance(event, Place | Remove):
                was, now = open_bits(before, domain.row), open_bits(board.queens, domain.row)
                marks = [".x+o"[(was >> col & 1) + 2 * (now >> col & 1)] for col in range(8)]
                assert (domain.squares, domain.size) == ("".join(marks), now.bit_count())
                assert domain.changed == now.bit_count() - was.bit_count()
        before = list(board.queens)


@pytest.mark.parametrize(("n", "pins"), [(8, None), (8, NAUCK), (33, None)])
def test_the_spread_counts_every_neighbour(n, pins):
    for narrator, board, event in steps("hill-climbing", n, 3 if n == 8 else 1, pins=pins):
        queens, spread = list(board.queens), narrator.diagram(board, event, None)
        deltas = Counter(
            attackers(queens, (row, col)) - attackers(queens, (row, queens[row]))
            for row in range(n)
            for col in range(n)
            if col != queens[row] and not (pins and pins[row] >= 0)
        )
        assert +Counter(dict(enumerate(spread.counts, spread.lowest))) == deltas
        assert spread.count(-1) == sum(count for delta, count in deltas.items() if delta < 0)


def test_a_draw_under_the_curve_is_accepted():
    seen = set()
    for narrator, board, event in steps("annealing:temperature=2", most=200):
        odds = narrator.diagram(board, event, None)
        if odds and odds.draw is not None:
            assert odds.chance(odds.delta) == exp(-odds.delta / odds.temperature)
            assert (odds.draw < odds.chance(odds.delta)) == odds.accepted == isinstance(event, Move)
            seen.add(odds.accepted)
    assert seen == {True, False}


def test_the_chosen_square_has_the_fewest_conflicts():
    for narrator, board, event in steps("min-conflicts:start=random", 12):
        if isinstance(event, Move):
            shown = narrator.diagram(board, event, None)
            assert shown.counts == [attackers(board.queens, (event.row, col)) for col in range(12)]
            assert shown.counts[shown.chosen] == min(shown.counts)


def test_each_child_is_its_parents_crossed_and_perhaps_mutated():
    parents, mutants = set(), 0
    for narrator, board, event in steps("genetic:population=20", most=5):
        whole = narrator.diagram(board, event, None)
        assert list(whole.children[whole.chosen].queens) == board.queens
        assert sum(child.share for child in whole.children) == pytest.approx(1)
        for index, child in enumerate(whole.children):
            assert child.fitness == 28 - count_attacks(child.queens)
            bred = narrator.diagram(board, event, index).breeding
            assert (bred is None) == (not parents)
            if bred:
                crossed = bred.first_parent[: bred.cut] + bred.second_parent[bred.cut :]
                assert {bred.first_parent, bred.second_parent} <= parents
                assert {row for row in range(8) if crossed[row] != child.queens[row]} <= {
                    bred.mutated
                }
                mutants += crossed != child.queens
        parents = {child.queens for child in whole.children}
    assert mutants
