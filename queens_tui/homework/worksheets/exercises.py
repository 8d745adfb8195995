"""Many exercises of one sort, and sheets drawn from them that all have the same mix of kinds."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count, cycle, islice
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.board import Board, Queens, Square
from queens_tui.engine.runs.spec import MAX_SEED, RunSpec
from queens_tui.engine.solvers.base import Solver, below
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import plural
from queens_tui.learn.dealing import completion, deal
from queens_tui.learn.positions import PracticePosition, positions_from, stuck_positions

_FEWEST, _MOST_POSITIONS, _MOST_PUZZLES = 400, 4000, 150
_FROM_ONE_RUN = 100
_RARE = 4
"""A kind with fewer exercises than this would be the same on many sheets."""
_TRIES = 200


class Exercise(Struct, frozen=True):
    """Squares are in the engine's terms."""

    queens: Queens
    kind: str
    prompt: str
    answers: Sequence[Square]
    words: Mapping[str, Square] = {}
    labels: Mapping[Square, str] = {}
    """What is written on some squares."""
    about: Sequence[Square] = ()
    """The squares that the prompt speaks of."""
    words_only: bool = False
    background: str = ""
    seed: int | None = None
    step: int | None = None


def decisions(solver: Solver, wanted: int, seed: int) -> list[Exercise]:
    """From one whole search or, where the seed matters, from the start of many."""
    most = min(max(_FEWEST, 4 * wanted), _MOST_POSITIONS)
    spec = RunSpec(solver, seed, solver.finds_all)
    if not solver.randomised:
        found = list(islice(positions_from(spec, 0), _MOST_POSITIONS))
    else:
        runs = (replace(spec, seed=(seed + by) % (MAX_SEED + 1)) for by in range(most))
        each = (islice(positions_from(run, 0), _FROM_ONE_RUN) for run in runs)
        found = list(islice(chain.from_iterable(each), most))
        if found and "stuck" in found[0].question.words:
            # At its limit of sideways moves the question is worded otherwise, which gives it away.
            usual, stuck = found[0].question.prompt, stuck_positions(spec, most)
            found += islice((one for one in stuck if one.question.prompt == usual), most // 10)
    different = {
        (exercise.queens, exercise.prompt, exercise.background, *exercise.labels): exercise
        for exercise in map(_exercise, found)
    }
    return [exercise for exercise in different.values() if max(exercise.queens) >= 0]


def _exercise(position: PracticePosition) -> Exercise:
    asked = position.question
    return Exercise(
        position.queens,
        asked.kind.value,
        asked.prompt.strip(),
        asked.allowed,
        asked.words,
        asked.barred,
        asked.about(len(position.queens)),
        asked.proposed is not None,
        asked.background,
        position.spec.seed,
        position.step,
    )


def puzzles(n: int, given: int, wanted: int, seed: int) -> list[Exercise]:
    seeds = range(seed, seed + min(2 * wanted + _RARE, _MOST_PUZZLES))
    prompt = f"Add {plural(n - given, 'queen')} so that no two queens attack each other."
    return [
        Exercise(
            queens,
            "forced" if _is_forced(queens) else "needs a guess",
            prompt,
            [square for square in completion(queens) if queens[square[0]] < 0],
        )
        for queens in dict.fromkeys(deal(n, given, one) for one in seeds)
    ]


def _is_forced(queens: Queens) -> bool:
    """Whether some row or column always has just one safe square, until the board is full."""
    board, lines = Board.of(queens), range(len(queens))
    while not board.solved:
        empty = (row for row in lines if board.queens[row] < 0)
        safe = [(row, col) for row in empty for col in lines if not board.conflicts(row, col)]
        rows, cols = Counter(row for row, _ in safe), Counter(col for _, col in safe)
        if not (only := [(row, col) for row, col in safe if 1 in (rows[row], cols[col])]):
            return False
        board.place(*only[0])
    return True


def draw_sheets(
    exercises: list[Exercise], copies: int, questions: int, seed: int
) -> list[list[Exercise]]:
    """No two are the same, and no exercise comes again before the rest of its kind have come."""
    rng, by_kind = Random(seed), defaultdict(list)
    for at, exercise in enumerate(exercises):
        by_kind[exercise.kind].append(at)
    mix = _mix({kind: len(some) for kind, some in sorted(by_kind.items())}, questions)
    supply = {kind: _endless(by_kind[kind], rng) for kind in mix}
    sheets: dict[frozenset[int], list[int]] = {}
    for failures in count():
        if len(sheets) == copies:
            break
        if failures > copies + _TRIES or mix.total() < questions:
            raise QueensError(
                f"there are too few different questions for {plural(copies, 'sheet')} of "
                f"{questions}: give a larger N, or fewer --questions"
            )
        chosen: list[int] = []
        for kind in mix.elements():
            chosen.append(_unlike(chosen, supply[kind], exercises))
        sheets.setdefault(frozenset(chosen), _shuffled(chosen, rng))
    return [[exercises[at] for at in sheet] for sheet in sheets.values()]


def _mix(available: dict[str, int], questions: int) -> Counter[str]:
    """As even as can be, with room left for sheets to differ."""
    mix: Counter[str] = Counter()
    for spare in _RARE, 1:
        for kind in islice(cycle(available), questions * len(available)):
            if mix.total() < questions and mix[kind] < available[kind] // spare:
                mix[kind] += 1
    return mix


def _unlike(chosen: list[int], supply: Iterator[int], exercises: list[Exercise]) -> int:
    """A board that is one step from another on the sheet would give that one's answer away."""

    def is_near(one: int, other: int) -> bool:
        pairs = zip(exercises[one].queens, exercises[other].queens, strict=True)
        return sum(a != b for a, b in pairs) < 2

    unused = (at for at in supply if at not in chosen)
    apart = (at for at in islice(unused, _TRIES) if not any(is_near(at, one) for one in chosen))
    return next(chain(apart, unused))


def _endless(items: list[int], rng: Random) -> Iterator[int]:
    while True:
        yield from _shuffled(items, rng)


def _shuffled(items: list[int], rng: Random) -> list[int]:
    """`random.shuffle` is not promised to stay the same from one Python to the next."""
    return sorted(items, key=lambda _: below(rng, 2**30))
