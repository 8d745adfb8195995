"""Variables that hold one full board after another, as from permutations or a population."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, zip_longest

from msgspec.structs import replace

from queens_tui.engine.events import NOWHERE
from queens_tui.programs.analysis.candidates import Candidate, Change, Variable
from queens_tui.programs.analysis.detection import Detection, SearchKind, apart
from queens_tui.programs.analysis.layouts import BestOfMany, Numbers, Taken, attacks, is_solved
from queens_tui.programs.analysis.records import RETURNED, Record


def boards_of(candidate: Candidate, records: Sequence[Record]) -> Candidate | None:
    """The same with only its full boards, if those are like boards and not like tallies."""
    layout, changes = candidate.layout, list[Change]()
    if layout.stale or candidate.variable.cursor or isinstance(layout, Taken):
        return None
    is_roomy = isinstance(layout, Numbers) and layout.roomy and _fills_its_room(candidate)
    if is_roomy or (isinstance(layout, Numbers) and layout.backwards):
        return None
    for change, following in zip_longest(candidate.changes, candidate.changes[1:]):
        if following and is_half_filled(candidate, change.record, following.record, records):
            continue
        if NOWHERE not in change.queens and (not changes or change.queens != changes[-1].queens):
            changes.append(change)
    used = {col for change in changes for col in change.queens}
    if 2 * len(used) <= layout.n - (len(changes) == 1):
        return None
    return replace(candidate, changes=changes)


def is_half_filled(
    candidate: Candidate, store: Record, following: Record, records: Sequence[Record]
) -> bool:
    """A board that is copied or drawn a queen at a time is no board until its loop ends."""
    earlier, later = map(candidate.variable.look, (store, following))
    between = (records[at] for at in range(store.number, following.number))
    return bool(later and later.stores_beside(earlier)) and all(r.repeats(store) for r in between)


def _fills_its_room(candidate: Candidate) -> bool:
    """An array that is longer than the board leaves the rest alone, unless it is something else."""
    snapshot, layout = candidate.variable.look(candidate.changes[-1].record), candidate.layout
    return snapshot is None or any(snapshot.value[layout.pad + layout.n :])


def fewest_attacks(candidate: Candidate) -> int:
    changes = candidate.changes
    return min(attacks(one.queens) for one in changes[:: len(changes) // 200 + 1] + changes[-1:])


def best_layouts(candidates: list[Candidate]) -> list[Candidate]:
    """One for each variable, and all of the size that most boards have."""
    best: dict[Variable, Candidate] = {}
    for board in sorted(candidates, key=lambda b: (-len(b.changes), -b.layout.n, -b.fit)):
        best.setdefault(board.variable, board)
    likely = [one for one in best.values() if fewest_attacks(one) <= 1.5 * one.layout.n]
    votes: Counter[int] = Counter()
    for one in likely:
        votes[one.layout.n] += len(one.changes)
    if not votes:
        return []
    n = votes.most_common(1)[0][0]
    return [one for one in likely if one.layout.n == n]


def find_whole_boards(candidates: list[Candidate]) -> Detection | None:
    if not candidates:
        return None
    ranked = sorted(
        candidates,
        key=lambda one: (
            not evolves(one),
            -one.layout.size if isinstance(one.layout, BestOfMany) and evolves(one) else 0,
            -len(one.boards),
            one.variable.name == RETURNED,
            one.changes[0].record.number,
        ),
    )
    listing = next(filter(enumerates, ranked), None)
    best, doubt = listing or ranked[0], ""
    if len(best.changes) == 1:
        solved = is_solved(best.changes[0].queens)
        if not solved and len(set(best.changes[0].queens)) == best.layout.n:
            return None  # Such as `list(range(n))`.
        doubt = "it held only one board"
    elif not listing:
        doubt = "no variable changes as one current board does"
    return Detection(best, SearchKind.WHOLE_BOARDS, doubt, bool(listing), apart(best, ranked))


def evolves(candidate: Candidate) -> bool:
    return isinstance(candidate.layout, BestOfMany) and len(candidate.changes) > 1


def enumerates(candidate: Candidate) -> bool:
    steps = list(pairwise(change.queens for change in candidate.changes))
    rising = max(sum(a < b for a, b in steps), sum(a[::-1] < b[::-1] for a, b in steps))
    return len(steps) > 2 * candidate.layout.n and rising >= 0.98 * len(steps)
