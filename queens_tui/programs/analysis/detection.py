"""Choosing the board, from the first records of a run."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.programs.analysis import scoring
from queens_tui.programs.analysis.candidates import Candidate, Variable, read_all, sample_variables
from queens_tui.programs.analysis.layouts import BestOfMany, Numbers, Taken, is_solved
from queens_tui.programs.analysis.records import RETURNED, Record
from queens_tui.programs.analysis.tries import find_try_loop

_MOST_CANDIDATES = 6
_SHORT_RUN = 300
_CANDIDATE = re.compile("next|new|succ|neigh|cand|trial", re.IGNORECASE)
_AS_GOOD = 0.04
"""A variable that holds the trial boards too gains a little at each restart."""
_LARGE = 16
"""Above this N, the first records hold too few moves to come near a solution."""


class SearchKind(Enum):
    DEPTH_FIRST = auto()
    LOCAL = auto()
    WHOLE_BOARDS = auto()
    """One board after another, as from permutations or a population."""


class Detection(Struct, frozen=True):
    candidate: Candidate
    kind: SearchKind
    doubt: str = ""
    proven: bool = False
    """Whether more records could add nothing."""
    others: list[Candidate] = []
    """The best candidate of each other variable."""
    readings: list[Candidate] = []
    """Every candidate that may show the same search, with more or less detail."""


def detect(
    records: Sequence[Record], n: int | None, certain: bool, wanted: Variable | None
) -> Detection | None:
    """`n` is the size that is expected. Unless it is `certain`, the program may have another."""
    sampled = sample_variables(records, wanted)
    detection = _choose(read_all(sampled, n), records, sized=True) if n else None
    if certain or (detection and not detection.doubt):
        return detection
    guess = _choose(read_all(sampled, None), records, sized=False)
    if guess and guess.doubt and guess.kind is SearchKind.DEPTH_FIRST:
        guess = guess if guess.candidate.layout.n <= _LARGE else None  # Any long list grows.
    if guess is None or n is None:
        return guess or detection
    if detection and (guess.doubt or _is_corner(guess, detection)):
        return detection
    if guess.candidate.layout.n == n or any(map(is_solved, guess.candidate.boards)):
        return guess
    if detection or guess.doubt:
        return detection
    return replace(guess, doubt=f"N was expected to be {n}")


def _is_corner(guess: Detection, expected: Detection) -> bool:
    """A search that has yet to move its first queen also looks like one on a smaller board."""
    small, whole = guess.candidate, expected.candidate
    used = map(max, whole.boards)
    return small.variable.name == whole.variable.name and max(used, default=0) >= small.layout.n


def _choose(
    candidates: list[Candidate], records: Sequence[Record], sized: bool
) -> Detection | None:
    tree = _depth_first(candidates, records, sized)
    textbook = tree and scoring.growth_of(tree.candidate).textbook
    if tree and tree.proven and textbook:
        return tree
    full = _best_layouts([one for c in candidates if (one := scoring.full_boards(c, records))])
    flat = _local(full, records)
    # Read with its zeros as empty rows, or row by row, a scan of neighbours looks like a tree.
    if flat and scoring.scans_neighbours(flat.candidate, scoring.first_seen(full)):
        tree = None
    elif tree and tree.proven:
        return tree
    elif tree and flat and not (textbook or flat.doubt) and _name(tree) != _name(flat):
        tree = None  # Such as a list that is filled from the current board at each step.
    if flat is None or (flat.doubt and any(map(_evolves, full))):
        flat = _whole_boards(full)
    detections = [one for one in (tree, flat) if one]
    if not detections:
        return None
    # A local search may build its first board as a backtracker would, but then does far more.
    best = max(detections, key=lambda one: (not one.doubt, _activity(one)))
    others = [other for one in detections for other in (one.candidate, *one.others)]
    return replace(best, others=_apart(best.candidate, others))


def _name(detection: Detection) -> str:
    return detection.candidate.variable.name


def _activity(detection: Detection) -> float:
    candidate = detection.candidate
    if detection.kind is not SearchKind.DEPTH_FIRST:
        return len(candidate.changes) + candidate.layout.n / 2
    growth = scoring.growth_of(candidate)
    return (
        10 * growth.placements if growth.convincing and (growth.backtracks or growth.solved) else 3
    )


def _depth_first(
    candidates: list[Candidate], records: Sequence[Record], sized: bool
) -> Detection | None:
    # A search with a mistake may be over before its third queen.
    least = 2 if sized and len(records) < _SHORT_RUN else 3
    grown = [
        (one, scoring.growth_of(one))
        for one in candidates
        if not (isinstance(one.layout, BestOfMany) or scoring.is_only_filled(one, records))
    ]
    scored = [
        (scoring.depth_first_score(one, growth), one, growth)
        for one, growth in grown
        if growth.placements >= min(least, one.layout.n - 1)
        # Writes to any rows at all look like a search, if the rows below are taken to be stale.
        if growth.single > (0.95 if one.layout.stale else 0.5)
        # So do moves that are tried row by row, but they run over the board without backtracking.
        if growth.backtracks or not one.layout.stale or growth.placements <= one.layout.n**2
        # Read from its end, a list on which moves are tried looks like a search with no test.
        if growth.safe > 0.9 or not _is_filled_from_its_end(one)
        # Almost any number can be read as a mask, so that takes more evidence.
        if not isinstance(one.layout, Taken)
        or (one.fit > 0.9 and (growth.convincing if sized else growth.sustained))
    ]
    if not scored:
        return None
    scored.sort(key=lambda entry: -entry[0])
    score, best, growth = scored[0]
    if len(records) < _SHORT_RUN:
        # A few queens fit many layouts, but only one agrees with the loop that tries them.
        alike = (entry for entry in scored if entry[1].variable == best.variable)
        score, best, growth = next(
            (one for one in alike if find_try_loop(one[1], records)), scored[0]
        )
    close = [one for other, one, _ in scored if other > 0.85 * score]
    rival = next((one for one in _apart(best, close) if not _agree(best, one)), None)
    doubt = ""
    # A wrong test of squares spoils the boards, but not the loop that tries them row by row.
    orderly = sized and growth.single == growth.orderly == 1 and not isinstance(best.layout, Taken)
    searches = orderly and find_try_loop(best, records)
    if not (growth.convincing or searches) or best.fit < 0.9:
        doubt = "it does not change quite as a search's board does"
    elif rival:
        doubt = f"`{rival.variable.label}` looks as much like one"
    elif not (growth.solved or searches) and growth.placements <= best.layout.n > 3:
        doubt = "it was neither solved nor seen to backtrack"
    proven = (
        not doubt
        and growth.backtracks >= 2
        and (growth.solved or growth.safe > 0.5)
        and (growth.solved or growth.placements > 4 * best.layout.n)
    )
    others = [one for other, one, _ in scored if other > 0.3 * score]
    return Detection(best, SearchKind.DEPTH_FIRST, doubt, proven, _apart(best, others), others)


def _is_filled_from_its_end(candidate: Candidate) -> bool:
    layout = candidate.layout
    return isinstance(layout, Numbers) and layout.backwards and layout.stale


def _agree(one: Candidate, other: Candidate) -> bool:
    """Whether they show one search, perhaps turned over, with more or less detail."""
    ours, theirs, last = one.boards, other.boards, one.layout.n - 1
    mirrored = {tuple(col if col < 0 else last - col for col in board) for board in theirs}
    shared = max(len(ours & theirs), len(ours & mirrored))
    return shared >= 0.7 * min(len(ours), len(theirs))


def _best_layouts(candidates: list[Candidate]) -> list[Candidate]:
    """One for each variable, and all of the size that most boards have."""
    best: dict[Variable, Candidate] = {}
    for candidate in sorted(
        candidates, key=lambda one: (-len(one.changes), -one.layout.n, -one.fit)
    ):
        best.setdefault(candidate.variable, candidate)
    likely = [one for one in best.values() if scoring.fewest_attacks(one) <= 1.5 * one.layout.n]
    votes: Counter[int] = Counter()
    for one in likely:
        votes[one.layout.n] += len(one.changes)
    if not votes:
        return []
    n = votes.most_common(1)[0][0]
    return [one for one in likely if one.layout.n == n]


def _local(candidates: list[Candidate], records: Sequence[Record]) -> Detection | None:
    new_boards, visits = scoring.first_seen(candidates), scoring.loop_visits(records)
    single = [one for one in candidates if not isinstance(one.layout, BestOfMany)]
    guesses = [guess for one in single for guess in (one, *scoring.settled(one, visits))]
    scored = [(scoring.neighbour_share(one, new_boards), one) for one in guesses]
    top = max((share for share, _ in scored), default=0)
    if top < 0.3:
        return None
    tied = [one for share, one in scored if share >= top - _AS_GOOD]
    fewest = min(len(one.changes) for one in tied)
    best = min((one for one in tied if len(one.changes) <= 1.2 * fewest + 2), key=_indirectness)
    if any(map(_enumerates, single)) and not scoring.scans_neighbours(best, new_boards):
        return None
    n, doubt = best.layout.n, ""
    if top < 0.6:
        doubt = "many of the boards that it tries are not one move from this one"
    elif n <= _LARGE and scoring.fewest_attacks(best) > max(n // 2, 2):
        doubt = "it was not seen to come near a solution"
    elif any(isinstance(one.layout, BestOfMany) for one in candidates) and top < 0.8:
        doubt = "the program keeps many boards at once"
    others = [one for _, one in sorted(scored, key=lambda entry: -entry[0])]
    proven = not doubt and len(best.changes) >= 6 and len(new_boards) > 2 * len(best.changes)
    readings = [
        one for share, one in sorted(scored, key=lambda entry: -entry[0]) if share > top / 2
    ]
    return Detection(best, SearchKind.LOCAL, doubt, proven, _apart(best, others), readings)


def _indirectness(candidate: Candidate) -> tuple[object, ...]:
    """The current board is assigned, not passed; and it takes a board after its candidate does."""
    changes = candidate.changes
    passed = sum(change.record.enters for change in changes[1:]) > len(changes) / 3
    assigned = sum(candidate.variable.name in change.record.changed for change in changes)
    return (
        candidate.variable.name == RETURNED,
        candidate.settles_at is not None,
        not any(map(is_solved, candidate.boards)),
        passed and not assigned,
        # The best so far, or a candidate that is always accepted, may match it for a while.
        "cur" not in candidate.variable.name.lower(),
        bool(_CANDIDATE.search(candidate.variable.name)),
        min(change.record.call.depth for change in changes),
        len(changes),
        -sum(change.record.number for change in changes),
        candidate.variable.function,
    )


def _evolves(candidate: Candidate) -> bool:
    return isinstance(candidate.layout, BestOfMany) and len(candidate.changes) > 1


def _enumerates(candidate: Candidate) -> bool:
    steps = list(pairwise(change.queens for change in candidate.changes))
    rising = max(sum(a < b for a, b in steps), sum(a[::-1] < b[::-1] for a, b in steps))
    return len(steps) > 2 * candidate.layout.n and rising >= 0.98 * len(steps)


def _whole_boards(candidates: list[Candidate]) -> Detection | None:
    if not candidates:
        return None
    ranked = sorted(
        candidates,
        key=lambda one: (
            not _evolves(one),
            -one.layout.size if isinstance(one.layout, BestOfMany) and _evolves(one) else 0,
            -len(one.boards),
            one.variable.name == RETURNED,
            one.changes[0].record.number,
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
    return Detection(best, SearchKind.WHOLE_BOARDS, doubt, bool(listing), _apart(best, ranked))


def _apart(chosen: Candidate, candidates: list[Candidate]) -> list[Candidate]:
    """The best candidate of each other variable."""
    first: dict[str, Candidate] = {}
    for candidate in candidates:
        if (
            candidate.variable.name != chosen.variable.name
            and candidate.layout.n == chosen.layout.n
        ):
            first.setdefault(candidate.variable.name, candidate)
    return list(first.values())[: _MOST_CANDIDATES - 1]
