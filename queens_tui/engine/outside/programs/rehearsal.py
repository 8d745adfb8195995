"""Choosing the board, from the first moments of a run."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.outside.programs import scoring
from queens_tui.engine.outside.programs.hypotheses import Holder, Hypothesis, read_all, sight
from queens_tui.engine.outside.programs.layouts import Population, Taken, is_solved
from queens_tui.engine.outside.programs.moments import RETURNED, Moment
from queens_tui.engine.outside.programs.tries import find_try_loop

_MOST_CANDIDATES = 6


class Style(Enum):
    DEPTH_FIRST = auto()
    LOCAL = auto()
    WHOLE_BOARDS = auto()
    """One board after another, as from permutations or a population."""


class Choice(Struct, frozen=True):
    hypothesis: Hypothesis
    style: Style
    doubt: str = ""
    proven: bool = False
    """Whether a longer rehearsal could add nothing."""
    others: list[Hypothesis] = []


def choose(
    moments: Sequence[Moment], n: int | None, certain: bool, wanted: Holder | None
) -> Choice | None:
    """`n` is the size that is expected. Unless it is `certain`, the program may have another."""
    sighted = sight(moments, wanted)
    choice = _choose(read_all(sighted, n), moments, sized=True) if n else None
    if certain or (choice and not choice.doubt):
        return choice
    guess = _choose(read_all(sighted, None), moments, sized=False)
    if guess is None or n is None:
        return guess or choice
    if choice and (guess.doubt or _is_corner(guess, choice)):
        return choice
    if guess.hypothesis.layout.n == n or any(map(is_solved, guess.hypothesis.boards)):
        return guess
    return choice or replace(guess, doubt=guess.doubt or f"N was expected to be {n}")


def _is_corner(guess: Choice, expected: Choice) -> bool:
    """A search that has yet to move its first queen also looks like one on a smaller board."""
    small, whole = guess.hypothesis, expected.hypothesis
    used = map(max, whole.boards)
    return small.holder.name == whole.holder.name and max(used, default=0) >= small.layout.n


def _choose(hypotheses: list[Hypothesis], moments: Sequence[Moment], sized: bool) -> Choice | None:
    tree = _depth_first(hypotheses, moments, sized)
    if tree and tree.proven:
        return tree
    full = _best_layouts([one for one in map(scoring.full_boards, hypotheses) if one])
    flat = _local(full, moments)
    if flat is None or (flat.doubt and any(map(_evolves, full))):
        flat = _whole_boards(full)
    choices = [one for one in (tree, flat) if one]
    if not choices:
        return None
    # A local search may build its first board as a backtracker would, but then does far more.
    best = max(choices, key=lambda one: (not one.doubt, _activity(one)))
    others = [other for one in choices for other in (one.hypothesis, *one.others)]
    return Choice(
        best.hypothesis, best.style, best.doubt, best.proven, _apart(best.hypothesis, others)
    )


def _activity(choice: Choice) -> float:
    hypothesis = choice.hypothesis
    if choice.style is not Style.DEPTH_FIRST:
        return len(hypothesis.changes) + hypothesis.layout.n / 2
    growth = scoring.growth_of(hypothesis)
    return (
        10 * growth.placements if growth.convincing and (growth.backtracks or growth.solved) else 3
    )


def _depth_first(
    hypotheses: list[Hypothesis], moments: Sequence[Moment], sized: bool
) -> Choice | None:
    grown = [
        (one, scoring.growth_of(one))
        for one in hypotheses
        if not isinstance(one.layout, Population)
    ]
    scored = [
        (scoring.depth_first_score(one, growth), one, growth)
        for one, growth in grown
        if growth.placements >= min(3, one.layout.n - 1)
        # Writes to any rows at all look like a search, if the rows below are taken to be stale.
        if growth.single > (0.95 if one.layout.stale else 0.5)
        # Almost any number can be read as a mask, so that takes more evidence.
        if not isinstance(one.layout, Taken)
        or (one.fit > 0.9 and (growth.convincing if sized else growth.sustained))
    ]
    if not scored:
        return None
    scored.sort(key=lambda entry: -entry[0])
    score, best, growth = scored[0]
    close = [one for other, one, _ in scored if other > 0.85 * score]
    rival = next((one for one in _apart(best, close) if not _agree(best, one)), None)
    doubt = ""
    # A wrong test of squares spoils the boards, but not the loop that tries them row by row.
    orderly = sized and growth.single == growth.orderly == 1 and not isinstance(best.layout, Taken)
    searches = orderly and find_try_loop(best, moments)
    if not (growth.convincing or searches) or best.fit < 0.9:
        doubt = "it does not change quite as a search's board does"
    elif rival:
        doubt = f"`{rival.holder.label}` looks as much like one"
    elif not (growth.solved or searches) and growth.placements <= best.layout.n > 3:
        doubt = "it was neither solved nor seen to backtrack"
    proven = (
        not doubt
        and growth.backtracks >= 2
        and (growth.solved or growth.placements > 4 * best.layout.n)
    )
    others = [one for other, one, _ in scored if other > 0.3 * score]
    return Choice(best, Style.DEPTH_FIRST, doubt, proven, _apart(best, others))


def _agree(one: Hypothesis, other: Hypothesis) -> bool:
    """Whether they show one search, perhaps turned over, with more or less detail."""
    ours, theirs, last = one.boards, other.boards, one.layout.n - 1
    mirrored = {tuple(col if col < 0 else last - col for col in board) for board in theirs}
    shared = max(len(ours & theirs), len(ours & mirrored))
    return shared >= 0.7 * min(len(ours), len(theirs))


def _best_layouts(hypotheses: list[Hypothesis]) -> list[Hypothesis]:
    """One for each variable, and all of the size that most boards have."""
    best: dict[Holder, Hypothesis] = {}
    for hypothesis in sorted(
        hypotheses, key=lambda one: (-len(one.changes), -one.layout.n, -one.fit)
    ):
        best.setdefault(hypothesis.holder, hypothesis)
    likely = [one for one in best.values() if scoring.fewest_attacks(one) <= 1.5 * one.layout.n]
    votes: Counter[int] = Counter()
    for one in likely:
        votes[one.layout.n] += len(one.changes)
    if not votes:
        return []
    n = votes.most_common(1)[0][0]
    return [one for one in likely if one.layout.n == n]


def _local(hypotheses: list[Hypothesis], moments: Sequence[Moment]) -> Choice | None:
    born, visits = scoring.births(hypotheses), scoring.loop_visits(moments)
    single = [one for one in hypotheses if not isinstance(one.layout, Population)]
    guesses = [guess for one in single for guess in (one, *scoring.settled(one, visits))]
    scored = [(scoring.parenthood(one, born), one) for one in guesses]
    top = max((share for share, _ in scored), default=0)
    if top < 0.3 or any(map(_enumerates, single)):
        return None
    tied = [one for share, one in scored if share >= top - 0.002]
    fewest = min(len(one.changes) for one in tied)
    best = min((one for one in tied if len(one.changes) <= 1.2 * fewest + 2), key=_indirectness)
    n, doubt = best.layout.n, ""
    if top < 0.6:
        doubt = "many of the boards that it tries are not one move from this one"
    elif scoring.fewest_attacks(best) > max(n // 2, 2):
        doubt = "it was not seen to come near a solution"
    elif any(isinstance(one.layout, Population) for one in hypotheses) and top < 0.8:
        doubt = "the program keeps many boards at once"
    others = [one for _, one in sorted(scored, key=lambda entry: -entry[0])]
    proven = not doubt and len(best.changes) >= 6 and len(born) > 2 * len(best.changes)
    return Choice(best, Style.LOCAL, doubt, proven, _apart(best, others))


def _indirectness(hypothesis: Hypothesis) -> tuple[object, ...]:
    """The current board is assigned, not passed; and it takes a board after its candidate does."""
    changes = hypothesis.changes
    passed = sum(change.moment.enters for change in changes[1:]) > len(changes) / 3
    assigned = sum(hypothesis.holder.name in change.moment.changed for change in changes)
    return (
        hypothesis.holder.name == RETURNED,
        hypothesis.settles_at is not None,
        passed and not assigned,
        min(change.moment.call.depth for change in changes),
        len(changes),
        -sum(change.moment.number for change in changes),
        hypothesis.holder.function,
    )


def _evolves(hypothesis: Hypothesis) -> bool:
    return isinstance(hypothesis.layout, Population) and len(hypothesis.changes) > 1


def _enumerates(hypothesis: Hypothesis) -> bool:
    steps = list(pairwise(change.queens for change in hypothesis.changes))
    rising = max(sum(a < b for a, b in steps), sum(a[::-1] < b[::-1] for a, b in steps))
    return len(steps) > 2 * hypothesis.layout.n and rising >= 0.98 * len(steps)


def _whole_boards(hypotheses: list[Hypothesis]) -> Choice | None:
    if not hypotheses:
        return None
    ranked = sorted(
        hypotheses,
        key=lambda one: (
            not _evolves(one),
            -one.layout.size if isinstance(one.layout, Population) and _evolves(one) else 0,
            -len(one.boards),
            one.holder.name == RETURNED,
            one.changes[0].moment.number,
        ),
    )
    listing = next(filter(_enumerates, ranked), None)
    best, doubt = listing or ranked[0], ""
    if len(best.changes) == 1:
        solved = is_solved(best.changes[0].queens)
        if not solved and len(set(best.changes[0].queens)) == best.layout.n:
            return None  # Such as `list(range(n))`.
        doubt = "it held only one board"
    elif not listing:
        doubt = "no variable changes as one current board does"
    return Choice(best, Style.WHOLE_BOARDS, doubt, bool(listing), _apart(best, ranked))


def _apart(chosen: Hypothesis, hypotheses: list[Hypothesis]) -> list[Hypothesis]:
    """The best hypothesis of each other variable."""
    first: dict[str, Hypothesis] = {}
    for hypothesis in hypotheses:
        if hypothesis.holder.name != chosen.holder.name and hypothesis.layout.n == chosen.layout.n:
            first.setdefault(hypothesis.holder.name, hypothesis)
    return list(first.values())[: _MOST_CANDIDATES - 1]
