"""Which variable is a local search's current board: the one that new boards are one move from."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from operator import ne

from msgspec.structs import replace

from queens_tui.engine.board import Queens, one_move_apart
from queens_tui.programs.analysis.candidates import Candidate, Change
from queens_tui.programs.analysis.detection import LARGE, Detection, SearchKind, apart
from queens_tui.programs.analysis.detection.full_boards import enumerates, fewest_attacks
from queens_tui.programs.analysis.layouts import BestOfMany, is_solved
from queens_tui.programs.analysis.records import RETURNED, Record

_MOST_BOARDS = 1600
_CANDIDATE = re.compile("next|new|succ|neigh|cand|trial", re.IGNORECASE)
_AS_GOOD = 0.04
"""A variable that holds the trial boards too gains a little at each restart."""


def find_local(candidates: list[Candidate], records: Sequence[Record]) -> Detection | None:
    new_boards, visits = first_seen(candidates), _loop_visits(records)
    single = [one for one in candidates if not isinstance(one.layout, BestOfMany)]
    guesses = [guess for one in single for guess in (one, *_settled(one, visits))]
    scored = [(_neighbour_share(one, new_boards), one) for one in guesses]
    top = max((share for share, _ in scored), default=0)
    if top < 0.3:
        return None
    tied = [one for share, one in scored if share >= top - _AS_GOOD]
    fewest = min(len(one.changes) for one in tied)
    best = min((one for one in tied if len(one.changes) <= 1.2 * fewest + 2), key=_indirectness)
    if any(map(enumerates, single)) and not scans_neighbours(best, new_boards):
        return None
    n, doubt = best.layout.n, ""
    if top < 0.6:
        doubt = "many of the boards that it tries are not one move from this one"
    elif n <= LARGE and fewest_attacks(best) > max(n // 2, 2):
        doubt = "it was not seen to come near a solution"
    elif any(isinstance(one.layout, BestOfMany) for one in candidates) and top < 0.8:
        doubt = "the program keeps many boards at once"
    ranked = sorted(scored, key=lambda entry: -entry[0])
    others = [board for _, board in ranked]
    proven = not doubt and len(best.changes) >= 6 and len(new_boards) > 2 * len(best.changes)
    readings = [board for share, board in ranked if share > top / 2]
    return Detection(best, SearchKind.LOCAL, doubt, proven, apart(best, others), readings)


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


def first_seen(candidates: Sequence[Candidate]) -> list[Change]:
    """Each full board that any variable held, at the moment when one first did."""
    first: dict[Queens, Change] = {}
    for candidate in candidates:
        if not isinstance(candidate.layout, BestOfMany):
            for change in candidate.changes:
                known = first.get(change.queens)
                if known is None or change.record.number < known.record.number:
                    first[change.queens] = change
    return sorted(first.values(), key=lambda change: change.record.number)[1:_MOST_BOARDS]


def _neighbour_share(candidate: Candidate, new_boards: Sequence[Change]) -> float:
    """The share of new boards that are one move from this one: candidates come from the current."""
    return sum(1 for _ in _neighbours(candidate, new_boards)) / max(len(new_boards), 1)


def scans_neighbours(candidate: Candidate, new_boards: Sequence[Change]) -> bool:
    """Whether it tries moves of many different queens from one board, as no tree search does."""
    rows_tried: defaultdict[Queens, list[int]] = defaultdict(list)
    for parent, child in _neighbours(candidate, new_boards):
        rows_tried[parent].append(list(map(ne, parent, child)).index(True))
    scanned = sum(len(rows) for rows in rows_tried.values() if len(set(rows)) >= 3)
    return scanned > max(0.7 * len(new_boards), 2 * candidate.layout.n)


def _neighbours(
    candidate: Candidate, new_boards: Sequence[Change]
) -> Iterator[tuple[Queens, Queens]]:
    """Each new board that is one move from what the candidate then held, after that board."""
    times = [change.record.number for change in candidate.changes]
    for record, queens in new_boards:
        index = bisect_left(times, record.number)
        if index and one_move_apart(parent := candidate.changes[index - 1].queens, queens):
            yield parent, queens


def _loop_visits(records: Sequence[Record]) -> dict[tuple[str, int], list[int]]:
    visits = defaultdict(list)
    for record in records:
        if record.loops:
            visits[record.call.function, record.line].append(record.number)
    return visits


def _settled(candidate: Candidate, visits: dict[tuple[str, int], list[int]]) -> Iterator[Candidate]:
    """The board as each loop sees it, which leaves out the moves that are only tried."""
    for loop, times in visits.items():
        kept: list[Change] = []
        for change, following in zip_longest(candidate.changes, candidate.changes[1:]):
            index = bisect_left(times, change.record.number)
            seen = index < len(times) and (not following or times[index] < following.record.number)
            if seen and (not kept or kept[-1].queens != change.queens):
                kept.append(change)
        if kept and len(kept) < len(candidate.changes) - 1:
            yield replace(candidate, changes=kept, settles_at=loop)
