"""Each stop's numbers, in the order of its text, worked out from its run. Presets are apart."""

import re
from math import comb, exp

import pytest
from msgspec.structs import replace

from queens_tui import count_solutions, solve
from queens_tui.engine.events import Reject, Remove
from queens_tui.engine.runs.run import Run
from queens_tui.learn.lessons import COURSE, find_lesson


def given(claim, *numbers):
    assert claim
    return numbers


def open_in(run, row):
    return run.board.open_columns(row)


def mistake(run, words):
    run.seek(10_000)
    return given(words in run.solver.mistake.sentence and not run.solver.board_report.doubt)


def struck(run):
    [((row, col), _)] = run.narrator.barred(run.board, run.event).items()
    rest = range(8)
    blamed = [
        r
        for r in rest
        if r != row
        and run.board.queens[r] < 0
        and all(abs(c - col) in (0, abs(r - row)) for c in open_in(run, r))
    ]
    return given(col in open_in(run, row), *blamed)


def fewest(run):
    sizes = {row: len(open_in(run, row)) for row in range(8) if run.board.queens[row] < 0}
    row = run.event.facts.next_row
    return given(sizes[row] == min(sizes.values()), row, sizes[row])


def chance(run):
    delta, temperature, draw, *_ = run.event.facts
    return given(isinstance(run.event, Reject), round(exp(-delta / temperature), 3), round(draw, 3))


def picture(run):
    return run.narrator.diagram(run.board, run.event, None)


def narrowed(run):
    members = picture(run).members
    varied = sum(len(set(line)) > 1 for line in zip(*(one.queens for one in members), strict=True))
    return given(len({one.start for one in members}) == 1, len(members), varied)


def attacker(run):
    return run.event.attacker, run.board.queens[run.event.attacker]


CLAIMS = {
    "puzzle": [
        lambda r: given(r.board.solved, r.spec.n, count_solutions(8).solutions),
        lambda r: [r.board.attacks],
        lambda r: [r.spec.n, comb(64, 8), 8**8],
        lambda r: given(count_solutions(8, pins=r.board.queens).solutions, r.board.placed),
    ],
    "backtracking": [
        lambda r: [r.stats.rejections],
        lambda r: given(r.board.placed == 2 and not open_in(r, 2)),
        lambda r: given(isinstance(r.event, Remove)),
        lambda r: given(r.on_solution and r.board.queens[0] == 1, r.stats.placements),
        lambda r: given(r.ending.outcome == "impossible" and r.stats.placements == 2, r.spec.n),
    ],
    "three-sets": [
        lambda r: given(r.event.row - r.event.col == attacker(r)[0] - attacker(r)[1]),
        lambda r: given(
            sum(attacker(r)) == r.event.row + r.event.col, sum(attacker(r)), *attacker(r)
        ),
        lambda r: given(attacker(r) == (1, 2), r.event.row - r.event.col),
        lambda r: given(r.board.placed == 3),
    ],
    "mistakes": [
        lambda r: mistake(r, "It refuses"),
        lambda r: mistake(r, "row + col"),
        lambda r: mistake(r, "without a copy"),
    ],
    "bit-masks": [
        lambda r: given(r.board.placed == 1),
        lambda r: given(r.board.placed == 2),
        lambda r: given(r.event.col == open_before(r)[0], len(open_before(r))),
        lambda r: given(
            r.on_solution and solve(8, "backtracking").stats.placements == r.stats.placements,
            r.stats.placements,
            r.stats.evaluations,
            solve(8, "backtracking").stats.evaluations,
        ),
    ],
    "looking-ahead": [
        lambda r: [sum(8 - len(open_in(r, row)) for row in range(1, 8))],
        lambda r: given(
            open_in(r, 4), r.board.placed, *(x for x in range(4, 8) if not open_in(r, x)), 4
        ),
        fewest,
        struck,
    ],
    "hill-climbing": [
        lambda r: [r.board.attacks],
        lambda r: [len(r.board.lines_along(0))] * 2 + [comb(8, 2)],
        lambda r: given(r.stats.restarts == 1),
    ],
    "annealing": [
        lambda r: given(r.stats.moves == 2, r.event.facts[0]),
        chance,
        lambda r: given(r.on_solution, r.stats.moves, r.stats.moves + r.stats.rejections),
    ],
    "min-conflicts": [
        lambda r: r.event.facts[:2],
        lambda r: r.event.facts[2:3],
        lambda r: given(not r.stats.moves, r.board.placed, r.board.attacks),
        lambda r: given(r.on_solution, r.stats.moves),
    ],
    "populations": [
        lambda r: [len(picture(r).members), len(picture(r).members) * 8 * 7],
        narrowed,
        lambda r: [picture(r).breeding.cut],
    ],
}


def open_before(run):
    return [col for col in range(8) if not run.board.conflicts(run.event.row, col)]


@pytest.mark.parametrize("name", COURSE)
def test_every_number_and_claim_is_true_at_its_step(name):
    lesson = find_lesson(name)
    places = [at for at, stop in enumerate(lesson.stops) if not stop.name]
    for at, claim in zip(places, CLAIMS[name], strict=True):
        stop = lesson.stops[at]
        said = re.findall(r"-?\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d)", "", stop.text))
        with Run(replace(lesson, at=at).spec()) as run:
            run.seek(stop.step)
            assert run.step == stop.step and list(claim(run)) == list(map(float, said)), stop.text


def test_the_books_four_strings_have_the_books_fitness():
    lesson = find_lesson("textbook-genetic")
    with Run(lesson.spec()) as run:
        run.seek(lesson.stop.step)
        assert [child.fitness for child in picture(run).children] == [24, 23, 20, 11]
        run.seek(2)
        bred, child = picture(run).breeding, picture(run).children[0].queens
        assert child == bred.first_parent[: bred.cut] + bred.second_parent[bred.cut :]
        assert bred.mutated is not None and not bred.changed
