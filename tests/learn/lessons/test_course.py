"""Each stop's numbers, in the order of its text, worked out from its run. Named stops are apart."""

import re
from itertools import product
from math import comb, exp

import pytest
from msgspec.structs import replace

from queens_tui import count_solutions, solve
from queens_tui.engine.events import Reject, Remove
from queens_tui.engine.runs.run import Run
from queens_tui.learn.lessons import COURSE, find_lesson
from tests.support import in_line


def given(claim, *numbers):
    assert claim
    return numbers


def open_in(run, row):
    return run.board.open_columns(row)


def mistake(run, words):
    run.seek(10_000)
    return given(words in run.solver.mistake.sentence and not run.solver.board_report.doubt)


def unsupported(run, marks):
    [((row, col), label)] = run.narrator.marks(run.board, run.event).barred.items()
    other = int(label[1:])
    attacks_all = all(in_line((row, col), square) for square in marks)
    return given(
        col in open_in(run, row) and attacks_all and marks == safe(run, other), other, other
    )


def safe(run, row):
    return {(row, col) for col in range(run.spec.n) if not run.board.conflicts(row, col)}


def unsafe(run, row):
    return {(row, col) for col in range(run.spec.n)} - safe(run, row)


def acted(run):
    return {(run.event.row, run.event.col)}


def scores(run):
    squares = product(range(run.spec.n), repeat=2)
    return {one: run.board.attacks + run.board.delta(*one) for one in squares}


def fewest(run, marks):
    sizes = {row: len(open_in(run, row)) for row in range(8) if run.board.queens[row] < 0}
    row = run.event.facts.next_row
    return given(sizes[row] == min(sizes.values()) and marks == safe(run, row), row, sizes[row])


def chance(run, marks):
    delta, temperature, draw, *_ = run.event.facts
    numbers = (round(one, 3) for one in (temperature, exp(-delta / temperature), draw))
    return given(isinstance(run.event, Reject) and marks == acted(run), delta, *numbers)


def picture(run):
    return run.narrator.diagram(run.board, run.event, None)


def narrowed(run, marks):
    members = picture(run).members
    varied = sum(len(set(line)) > 1 for line in zip(*(one.queens for one in members), strict=True))
    return given(len({one.start for one in members}) == 1, len(members), varied)


def attacker(run):
    return run.event.attacker, run.board.queens[run.event.attacker]


def on_diagonal(run, marks, which):
    (number,) = {run.narrator.names.diagonals(square)[which] for square in marks}
    return given(marks == {attacker(run), *acted(run)}, number, number)


def delta_of(run, marks):
    [(row, col)], board = marks, run.board
    gained, lost = len(board.attackers(row, col)), len(board.attackers(row, board.queens[row]))
    delta = board.delta(row, col)
    return gained, gained, lost, delta, board.attacks, board.attacks + delta


def saving(run, marks):
    row, n, board = run.event.row, run.spec.n, run.board
    gained, lost = (len(board.attackers(row, col)) for col in (run.event.col, run.event.origin))
    return given(marks == acted(run), gained, lost, n - 1, 2 * (n - 1), comb(n, 2))


def way_out(run):
    return run.survey.of(tuple(run.board.queens), run.solver.neighbours, wait=True)


def true_minimum(run, marks):
    """The counts over all 8^8 boards take too long to redo here. The rates are tested apart."""
    is_strict = sorted(scores(run).values())[8] > run.board.attacks
    return given(is_strict and way_out(run).highest > run.board.attacks, 22_398, 28, 14, 94)


def heated(run, marks):
    with Run(replace(run.spec, solver=run.solver.unchanged())) as cold:
        cold.seek(run.step)
        is_freed = run.stats.moves and not cold.stats.moves
    return given(is_freed, run.search.temperature, run.spec.changes[0].step)


CLAIMS = {
    "puzzle": [
        lambda r, m: given(r.board.placed == 1),
        lambda r, m: given(m == set(r.board.first_attack()) == {(3, 1), (4, 1)}, r.board.attacks),
        lambda r, m: given(r.board.solved, r.spec.n),
        lambda r, m: given(not r.board.placed, r.spec.n),
        lambda r, m: given(r.board.solved, r.spec.n, 8**8, count_solutions(8).solutions),
        lambda r, m: given(not open_in(r, r.board.placed), r.board.placed),
        lambda r, m: [r.event.facts[0], r.board.attacks],
        lambda r, m: given(r.board.placed == 1),
    ],
    "backtracking": [
        lambda r, m: given(m == set(r.board.squares())),
        lambda r, m: given(m == unsafe(r, 1) and r.board.placed == 2),
        lambda r, m: given(m == unsafe(r, 2) and r.board.placed == 2 and not safe(r, 2)),
        lambda r, m: given(isinstance(r.event, Remove) and m == acted(r)),
        lambda r, m: given(r.on_solution and r.board.queens[0] == 1, r.stats.placements),
    ],
    "hill-climbing": [
        lambda r, m: [r.board.attacks],
        lambda r, m: given({scores(r)[one] for one in m} == {min(scores(r).values())}, 2),
        lambda r, m: given(m == acted(r), r.event.facts[0], r.board.attacks),
        lambda r, m: given(r.stats.restarts == 1),
        lambda r, m: given(r.finished, way_out(r).moves, way_out(r).highest),
        true_minimum,
    ],
    "scoring": [
        lambda r, m: [r.spec.n * (r.spec.n - 1), comb(r.spec.n, 2), 8 * 7 * comb(8, 2)],
        lambda r, m: given(m == {(5, r.board.queens[5]), *r.board.attackers(5, 5)}, 5, len(m) - 1),
        delta_of,
        saving,
        lambda r, m: [r.spec.n, comb(r.spec.n, 2), 2 * (r.spec.n - 1), 2 * 3],
        lambda r, m: given(r.on_solution and not r.stats.restarts, r.stats.moves),
    ],
    "three-sets": [
        lambda r, m: on_diagonal(r, m, 0),
        lambda r, m: on_diagonal(r, m, 1),
        lambda r, m: given(attacker(r) == (1, 2) and m == acted(r), r.event.row - r.event.col),
        lambda r, m: given(r.board.placed == 3 and m == acted(r)),
    ],
    "mistakes": [
        lambda r, m: mistake(r, "It refuses"),
        lambda r, m: mistake(r, "row + col"),
        lambda r, m: mistake(r, "without a copy"),
    ],
    "bit-masks": [
        lambda r, m: given(m == unsafe(r, 1), 1, r.event.row),
        lambda r, m: given(m == {(2, c) for c in range(8) if in_line((2, c), *acted(r))}),
        lambda r, m: given(m == safe(r, r.event.row) and acted(r) == {min(m)}, 1, len(m)),
        lambda r, m: given(
            r.on_solution and solve(8, "backtracking").stats.placements == r.stats.placements,
            r.stats.placements,
            r.stats.evaluations,
            solve(8, "backtracking").stats.evaluations,
        ),
    ],
    "looking-ahead": [
        lambda r, m: [sum(8 - len(open_in(r, row)) for row in range(1, 8))],
        lambda r, m: given(
            open_in(r, 4), r.board.placed, *(x for x in range(4, 8) if not open_in(r, x)), 4
        ),
        fewest,
        unsupported,
    ],
    "annealing": [
        lambda r, m: given(m == acted(r), r.event.facts[0]),
        chance,
        lambda r, m: given(r.on_solution, r.stats.moves, r.stats.moves + r.stats.rejections),
        lambda r, m: given(not r.stats.moves, r.solver.temperature, r.stats.rejections),
        heated,
        lambda r, m: given(r.stats.moves > r.stats.rejections, r.solver.temperature),
    ],
    "min-conflicts": [
        lambda r, m: given(m == acted(r), *r.event.facts[:2]),
        lambda r, m: given(m == acted(r), r.event.facts[2]),
        lambda r, m: given(not r.stats.moves, r.board.placed, r.board.attacks),
        lambda r, m: given(r.on_solution, r.stats.moves),
        lambda r, m: [r.board.placed, r.board.attacks],
    ],
    "populations": [
        lambda r, m: [len(picture(r).members), len(picture(r).members) * 8 * 7],
        narrowed,
        lambda r, m: given(not picture(r).breeding.changed, picture(r).breeding.cut),
    ],
}


@pytest.mark.parametrize("name", COURSE)
def test_every_number_and_claim_is_true_at_its_step(name):
    lesson = find_lesson(name)
    places = [at for at, stop in enumerate(lesson.stops) if not stop.name]
    for at, claim in zip(places, CLAIMS[name], strict=True):
        stop = lesson.stops[at]
        said = re.findall(r"-?\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d)", "", stop.text))
        with Run(replace(lesson, at=at).spec()) as run:
            run.seek(stop.step)
            assert run.step == stop.step
            assert list(claim(run, set(stop.marks))) == list(map(float, said)), stop.text


@pytest.mark.parametrize("name", COURSE)
def test_a_text_that_speaks_of_marks_has_some_and_no_exercise_shows_its_answer(name):
    for stop in find_lesson(name).stops:
        assert stop.marks or "marked" not in stop.text
        assert not (stop.practice and stop.overlay == "scores")


def test_the_books_four_strings_have_the_books_fitness():
    lesson = find_lesson("textbook-genetic")
    with Run(lesson.spec()) as run:
        run.seek(lesson.stop.step)
        assert [child.fitness for child in picture(run).children] == [24, 23, 20, 11]
        run.seek(2)
        bred, child = picture(run).breeding, picture(run).children[0].queens
        assert child == bred.first_parent[: bred.cut] + bred.second_parent[bred.cut :]
        assert bred.mutated is not None and not bred.changed
