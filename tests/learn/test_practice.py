"""The allowed answers, against each rule stated again from nothing."""

from contextlib import suppress
from itertools import combinations, product
from math import exp
from random import Random

import pytest

from queens_tui.engine.events import Load, Outcome, Reject, Solution
from queens_tui.engine.runs.run import Run
from queens_tui.helpers.errors import QueensError
from queens_tui.learn.practice import Practice
from tests.support import VARIANTS, spec_of

QUIZZED = [name for name in VARIANTS if spec_of(name).solver.has_quiz]


def clash(one, other):
    return one[1] == other[1] or abs(one[0] - other[0]) == abs(one[1] - other[1])


def attackers(queens, square):
    return sum(
        col >= 0 and row != square[0] and clash((row, col), square)
        for row, col in enumerate(queens)
    )


def attacks(queens):
    return sum(clash(*pair) for pair in combinations(enumerate(queens), 2))


def neighbours(queens, swaps, pins=None):
    found = {}
    for row, col in product(range(len(queens)), repeat=2):
        after = list(queens)
        if swaps:
            after[queens.index(col)] = queens[row]
        after[row] = col
        if after != queens and all(
            pin in (-1, now) for pin, now in zip(pins or (), after, strict=False)
        ):
            found[row, col] = after
    return found


def whole(spec, step=0):
    return Practice(spec, step, questions=None)


def play(practice, seed, most=40):
    """Each question with its board, and the answer that was then given, after every wrong one."""
    rng = Random(seed)
    for _ in range(most):
        if not (question := practice.question):
            return
        queens, answer = list(practice.board.queens), rng.choice(question.allowed)
        yield queens, question, answer
        for square in product(range(len(queens)), repeat=2):
            if square not in question.allowed:
                assert practice.answer(square).violation.reason.endswith(".")
        assert list(practice.board.queens) == queens and practice.answer(answer) is None


@pytest.mark.parametrize("algorithm", ["backtracking", "bitmask", "forward-checking:order=rows"])
@pytest.mark.parametrize("n", [3, 4, 6])
def test_a_tree_search_takes_the_first_untried_safe_square(algorithm, n):
    practice, tried = whole(spec_of(algorithm, n)), set()
    for queens, question, answer in play(practice, 0, 999):
        row = queens.index(-1)
        safe = [[c for c in range(n) if not attackers(queens, (r, c))] for r in range(row, n)]
        fresh = [(row, col) for col in safe[0] if (*queens[:row], col) not in tried]
        if not fresh or ("forward" in algorithm and not all(safe)):
            fresh = [(row - 1, queens[row - 1])]
        assert list(question.allowed) == fresh[:1]
        tried.add((*queens[: answer[0]], answer[1]))
    assert practice.outcome is (Outcome.IMPOSSIBLE if n == 3 else Outcome.SOLVED)


@pytest.mark.parametrize("lcv", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_forward_checking_allows_every_tie(lcv, seed):
    practice, path, begun = whole(spec_of("forward-checking" + ":values=lcv" * lcv, 6)), [], {}
    for queens, question, answer in play(practice, seed, 999):
        safe = {
            r: [(r, c) for c in range(6) if not attackers(queens, (r, c))]
            for r in range(6)
            if queens[r] < 0
        }
        tried, expected = begun.setdefault(tuple(path), []), set()
        fewest = min(map(len, safe.values()))
        for row in [tried[0][0]] if tried else [r for r in safe if len(safe[r]) == fewest]:
            rest = [square for r in safe if r != row for square in safe[r]]
            cost = {
                one: lcv * sum(clash(one, o) for o in rest) for one in safe[row] if one not in tried
            }
            expected |= {one for one in cost if cost[one] == min(cost.values())}
        assert set(question.allowed) == (expected or {path[-1]})
        tried += [answer] * bool(expected)
        path = [*path, answer] if expected else path[:-1]
    assert practice.outcome is Outcome.SOLVED


@pytest.mark.parametrize("pick", ["steepest", "stochastic", "first-choice"])
@pytest.mark.parametrize("moves", ["queen", "swap"])
@pytest.mark.parametrize("seed", range(4))
def test_hill_climbing_allows_the_moves_of_its_rule(pick, moves, seed):
    pins, level = (2, -1, -1, -1, -1, -1) if seed == 3 else None, 0
    name = f"hill-climbing:pick={pick},moves={moves},sideways=2"
    practice = whole(spec_of(name, 6, seed=seed, pins=pins))
    for queens, question, answer in play(practice, seed):
        boards, now = neighbours(queens, moves == "swap", pins), attacks(queens)
        best = min(map(attacks, boards.values()))
        bar = best if pick == "steepest" or best == now else now - 1
        stuck = best > now or (best == now and level == 2)
        expected = {square for square, board in boards.items() if attacks(board) <= bar}
        assert set(question.allowed) == (set(enumerate(queens)) if stuck else expected)
        level, last = (level + 1) * (best == now), boards.get(answer, queens)
    assert practice.board.queens == last and (practice.outcome is Outcome.SOLVED) != stuck


@pytest.mark.parametrize("moves", ["queen", "swap"])
@pytest.mark.parametrize("seed", range(4))
def test_tabu_allows_the_best_move_that_is_not_forbidden(moves, seed):
    practice, left, best = whole(spec_of(f"tabu:tenure=3,moves={moves}", 6, seed=seed)), {}, 99
    for turn, (queens, question, answer) in enumerate(play(practice, seed)):
        best, boards = min(best, attacks(queens)), neighbours(queens, moves == "swap")
        tabu = {one for one, when in left.items() if turn - when <= 3} - set(enumerate(queens))
        cost = {
            s: attacks(b)
            for s, b in boards.items()
            if attacks(b) < best or not tabu & set(enumerate(b))
        }
        assert set(question.allowed) == {one for one in cost if cost[one] == min(cost.values())}
        assert set(question.barred) == tabu
        left |= dict.fromkeys(set(enumerate(queens)) - set(enumerate(boards[answer])), turn)


@pytest.mark.parametrize("options", ["start=greedy", "start=random", "pick=most-attacked"])
@pytest.mark.parametrize("seed", range(3))
def test_min_conflicts_allows_every_least_attacked_square(options, seed):
    for queens, question, _ in play(whole(spec_of(f"min-conflicts:{options}", 6, seed=seed)), seed):
        counts = {(question.row, col): attackers(queens, (question.row, col)) for col in range(6)}
        assert set(question.allowed) == {s for s in counts if counts[s] == min(counts.values())}
        if -1 not in queens:
            own = [attackers(queens, queen) for queen in enumerate(queens)]
            assert own[question.row] >= (max(own) if "most" in options else 1)


@pytest.mark.parametrize("moves", ["queen", "swap"])
def test_annealing_can_be_answered_from_the_numbers_in_its_question(moves):
    answers = set()
    for queens, question, answer in play(
        whole(spec_of(f"annealing:moves={moves},temperature=1")), 0
    ):
        words = question.prompt.replace(",", " ").replace(". ", " ").split()
        delta, hot, *draw = (float(words[at + 1]) for at, word in enumerate(words) if word == "is")
        assert delta == attacks(neighbours(queens, moves == "swap")[question.proposed]) - attacks(
            queens
        )
        word = "accept" if delta <= 0 or draw[0] < exp(-delta / hot) else "refuse"
        assert answer == question.words[word]
        answers.add((word, delta > 0))
    assert len(answers) == 3


@pytest.mark.parametrize(
    "algorithm",
    [
        "backtracking",
        "forward-checking",
        "forward-checking:propagate=arcs,values=lcv",
        "hill-climbing:sideways=3",
        "tabu",
        "min-conflicts",
        "annealing",
    ],
)
def test_from_any_step_what_the_run_does_next_is_right(algorithm):
    tree = algorithm.startswith(("back", "forward"))
    spec = spec_of(algorithm, 6, find_all=tree, pins=None)
    with Run(spec) as run:
        for step in range(1, 70):
            run.seek(step)
            while (upcoming := run.peek()) and (
                isinstance(upcoming[0], Solution) or (tree and isinstance(upcoming[0], Reject))
            ):
                run.seek(run.step + 1)
            if not upcoming or isinstance(upcoming[0], Load):
                continue
            event, practice = upcoming[0], whole(spec, step)
            refused = isinstance(event, Reject)
            square = event.row, run.board.queens[event.row] if refused else event.col
            assert practice.answer(square) is None and practice.step == run.step + 1


def test_mistakes_are_told_apart_scored_and_recorded():
    practice = whole(spec_of(n=4))
    practice.answer((0, 0))
    reasons = [
        practice.answer(square).violation.reason for square in [(1, 1), (1, 3), (0, 0), (3, 1)]
    ]
    assert "row 0, column 0 attacks it" in reasons[0] and "column 2 comes first" in reasons[1]
    practice.hint()
    assert practice.show() == (1, 2)
    record = practice.record()
    assert list(record["kinds"]) == [
        "attacked square",
        "out of order",
        "turned back early",
        "wrong row",
    ]
    assert [record[key] for key in ("right", "wrong", "first_try", "hints", "shown")] == [
        1,
        4,
        1,
        1,
        1,
    ]
    assert record["command"] == "queens-tui practice 4 -a backtracking --questions all"


def test_only_an_answer_without_help_is_right_at_the_first_try():
    practice = whole(spec_of(n=4))
    practice.hint()
    for square in (0, 0), (1, 1), (1, 2), (1, 2), (0, 3):
        practice.answer(square)
    assert practice.score() == "1 of 4 right at the first try, with 2 wrong answers and 1 hint."


@pytest.mark.parametrize(
    ("spec", "step", "cause"),
    [
        (spec_of("genetic"), 0, "no question"),
        (spec_of(n=33), 0, "up to 32"),
        (spec_of("tabu"), 999, "nothing left"),
    ],
)
def test_what_cannot_be_practised_says_so(spec, step, cause):
    with pytest.raises(QueensError, match=cause):
        whole(spec, step)


@pytest.mark.parametrize("algorithm", VARIANTS)
def test_tiny_and_pinned_boards_are_asked_or_refused_but_never_break(algorithm):
    pinned = [(4, (1, -1, -1, -1)), (4, (0, -1, -1, -1)), (4, (1, 3, 0, -1)), (4, (1, 3, 0, 2))]
    for n, pins in [(1, None), (2, None), (3, None), *pinned, (4, (0, 2, -1, -1))]:
        with suppress(QueensError):
            assert 1 <= Practice(spec_of(algorithm, n, pins=pins)).total <= 10
            practice = whole(spec_of(algorithm, n, pins=pins))
            for queens, _, _ in play(practice, 0, 12):
                assert all(pin in (-1, col) for pin, col in zip(pins or (), queens, strict=False))
            assert practice.outcome is not Outcome.SOLVED or practice.board.solved


@pytest.mark.parametrize("algorithm", QUIZZED)
def test_ten_questions_are_asked_and_the_second_hint_marks_the_board(algorithm):
    practice = Practice(spec_of(algorithm))
    for number in range(1, 11):
        assert (practice.number, practice.total) == (number, 10)
        first, second = practice.hint(), practice.hint()
        assert not (first.marked or first.crossed or first.counts) and second.text != first.text
        assert second.marked or second.counts
        wrong = set(product(range(8), repeat=2)).difference(practice.question.allowed)
        assert all(practice.answer(square) for square in wrong)
        assert practice.answer(practice.question.allowed[-1]) is None
    record = practice.record()
    assert [record[key] for key in ("outcome", "questions", "hints")] == ["finished", 10, 10]
    assert "--questions" not in record["command"] and practice.question is None


def test_a_search_with_few_decisions_asks_them_all():
    assert Practice(spec_of(n=2)).total == 4
