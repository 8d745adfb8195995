"""Choosing separate positions of a search, so that each kind of decision is among them."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import closing
from itertools import chain, islice
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.board import Queens
from queens_tui.engine.events import Load, Outcome
from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import MAX_SEED, RunSpec
from queens_tui.engine.solvers.questions import Decision, Question
from queens_tui.learn.followed_search import FollowedSearch, check_practicable

_LEAST_LOOKED_AT = 120
_OTHER_SEEDS = 12
_SEEDS_FOR_BEING_STUCK = 80
_STEPS_FOR_BEING_STUCK = 150


class PracticePosition(Struct, frozen=True):
    """The decision that the run of `spec` faces after `step`, in the engine's terms."""

    spec: RunSpec
    step: int
    queens: Queens
    question: Question


def choose_positions(
    spec: RunSpec,
    count: int,
    step: int = 0,
    *,
    kinds: Collection[Decision] = tuple(Decision),
    rng: Random | None = None,
) -> list[PracticePosition]:
    """Up to `count` different positions from `step` on, shared evenly among the `kinds` that occur.

    They are the earliest of each kind or, with `rng`, random ones, in the order of the search.
    Where a run that uses its seed lacks a kind or is too short, the next seeds supply more.
    """
    check_practicable(spec, step)
    pool = [one for one in _pool(spec, step, count) if one.question.kind in kinds]
    ranks = [rng.random() if rng else at for at in range(len(pool))]
    taken: Counter[Decision] = Counter()

    def cost(at: int) -> tuple[int, float]:
        so_far = taken[pool[at].question.kind]
        return so_far + (2 if so_far and pool[at].spec is not spec else 0), ranks[at]

    left, chosen = set(range(len(pool))), list[int]()
    while left and len(chosen) < count:
        # A learner first sees how one decision leads to the next.
        opening = not rng and len(chosen) < min(2, count // 3)
        chosen.append(at := min(left) if opening else min(left, key=cost))
        left.remove(at)
        taken[pool[at].question.kind] += 1
    # A question judges answers by its search's board, and that search has moved on.
    return [next(positions_from(pool[at].spec, pool[at].step)) for at in sorted(chosen)]


def _pool(spec: RunSpec, step: int, count: int) -> list[PracticePosition]:
    most = max(_LEAST_LOOKED_AT, 6 * count)
    found = list(islice(positions_from(spec, step), most))
    if found and spec.solver.randomised:
        others = (
            islice(positions_from(one, 0), most // 4) for one in _reseeded(spec, _OTHER_SEEDS)
        )
        found += islice(chain.from_iterable(others), most)
        if "stuck" in found[0].question.words:
            found += islice(stuck_positions(spec, _SEEDS_FOR_BEING_STUCK), 1 + count // 5)
    different: dict[object, PracticePosition] = {}
    for one in found:
        different.setdefault((one.queens, one.question.prompt, *one.question.barred), one)
    return list(different.values())


def _reseeded(spec: RunSpec, count: int) -> Iterator[RunSpec]:
    return (replace(spec, seed=(spec.seed + by) % (MAX_SEED + 1)) for by in range(1, count + 1))


def positions_from(spec: RunSpec, step: int) -> Iterator[PracticePosition]:
    """Each decision of the run, going on past solutions and restarts."""
    while True:
        with closing(FollowedSearch(spec, step)) as search:
            if search.step < step or not search.question:
                return
            while search.question:
                if not search.board.solved:
                    queens = tuple(search.board.queens)
                    yield PracticePosition(spec, search.step, queens, search.question)
                search.go_on(search.own_answer())
        step = search.step + 1


def stuck_positions(spec: RunSpec, runs: int) -> Iterator[PracticePosition]:
    """These are rare, so many runs are played for them, without their questions."""
    for other in _reseeded(spec, runs):
        with Run(other, watched=False) as run:
            outcome = None
            while not outcome and run.step < _STEPS_FOR_BEING_STUCK:
                run.advance(_STEPS_FOR_BEING_STUCK - run.step)
                outcome, step = (run.ending and run.ending.outcome), run.step
                if isinstance(run.event, Load) and run.event.after:
                    outcome, step = run.event.after, run.step - 1
        if outcome in (Outcome.LOCAL_MINIMUM, Outcome.PLATEAU):
            yield from islice(positions_from(other, step), 1)
