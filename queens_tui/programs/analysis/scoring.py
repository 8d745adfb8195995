"""How much a candidate looks like a depth-first search, or like a local search's current board."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from math import log
from operator import ne
from typing import NamedTuple

from msgspec.structs import replace

from queens_tui.engine.board import Queens
from queens_tui.engine.events import NOWHERE
from queens_tui.programs.analysis.candidates import Candidate, Change
from queens_tui.programs.analysis.layouts import (
    BestOfMany,
    Numbers,
    Taken,
    attacks,
    is_solved,
)
from queens_tui.programs.analysis.records import RETURNED, Record

_MOST_SCORED = 400


class Growth(NamedTuple):
    """How a board grew. The floats are shares of its placements, but for `depth`."""

    n: int
    placements: int
    backtracks: int
    """Placements higher up than the one before, short of starting again."""
    single: float
    """One queen at a time, and in place of none but the latest: a local search moves any."""
    orderly: float
    """On the next row."""
    novel: float
    safe: float
    """Beside queens that do not attack each other."""
    depth: float
    solved: bool

    @property
    def convincing(self) -> bool:
        """A search with a wrong test is not peaceful, so it must be a search in all else."""
        climbs = self.backtracks >= max(2, 0.35 * self.placements / self.n)
        searches = climbs and self.novel > 0.7 and self.orderly > 0.9 and self.single > 0.97
        # A list that only comes back to the same few values is as peaceful as any.
        ends_well = self.solved and (self.backtracks > 0 or self.novel > 0.25)
        advances = self.safe > 0.9 and (ends_well or self.novel > 0.5)
        return self.single > 0.8 and self.depth >= 0.5 and (advances or searches)

    @property
    def textbook(self) -> bool:
        """Safe queens, one row after another."""
        return self.orderly > 0.9 and self.safe > 0.9

    @property
    def sustained(self) -> bool:
        return self.convincing and self.safe > 0.2 and (self.solved or self.backtracks >= 2)


def growth_of(candidate: Candidate) -> Growth:
    n = candidate.layout.n
    before: Queens = (NOWHERE,) * n
    placements = backtracks = single = orderly = safe = tested = last_placed = 0
    seen, stack = set(), list[int]()
    for _, after in candidate.changes[:_MOST_SCORED]:
        kept = [row for row in stack if after[row] == before[row]]
        if added := [row for row in range(n) if after[row] not in (NOWHERE, before[row])]:
            row, placed = added[-1], n - after.count(NOWHERE)
            placements += 1
            single += len(added) == 1 and kept == stack[: len(kept)]
            orderly += row in (placed - 1, n - placed)
            backtracks += 1 < placed < last_placed
            if placed > 2:
                tested += 1
                safe += not attacks((*after[:row], NOWHERE, *after[row + 1 :]))
            seen.add(after)
            last_placed = placed
        before, stack = after, kept + added
    share = 1 / max(placements, 1)
    return Growth(
        n,
        placements,
        backtracks,
        single * share,
        orderly * share,
        len(seen) * share,
        safe / tested if tested else 1.0,
        max(n - change.queens.count(NOWHERE) for change in candidate.changes) / n,
        any(is_solved(change.queens) for change in candidate.changes),
    )


def depth_first_score(candidate: Candidate, growth: Growth) -> float:
    layout, variable = candidate.layout, candidate.variable
    # Of candidates that give the same steps, the plainest is best.
    plainness = 0.8 if isinstance(layout, Taken) or variable.name == RETURNED else 1.0
    oddities = layout.stale, variable.function, layout.pad, layout.base, layout.transposed
    plainness *= 0.99 ** sum(map(bool, oddities)) * (
        0.9 if variable.cursor or variable.field else 1
    )
    plainness *= 0.9 if isinstance(layout, Numbers) and layout.backwards else 1
    shape = growth.single**2 * (0.5 + growth.orderly) * (0.5 + growth.novel) * growth.depth
    activity = log(2 + min(len(candidate.boards), 40 * layout.n))
    merit = (0.5 + growth.safe) * (1.5 if growth.solved else 1)
    return plainness * candidate.fit**2 * shape * activity * merit


def full_boards(candidate: Candidate, records: Sequence[Record]) -> Candidate | None:
    """The same with only its full boards, if those are like boards and not like tallies."""
    layout, changes = candidate.layout, list[Change]()
    if layout.stale or candidate.variable.cursor or isinstance(layout, Taken):
        return None
    if isinstance(layout, Numbers) and (
        layout.backwards or (layout.roomy and _fills_its_room(candidate))
    ):
        return None
    for change, following in zip_longest(candidate.changes, candidate.changes[1:]):
        if following and _is_half_filled(candidate, change.record, following.record, records):
            continue
        if NOWHERE not in change.queens and (not changes or change.queens != changes[-1].queens):
            changes.append(change)
    used = {col for change in changes for col in change.queens}
    if 2 * len(used) <= layout.n - (len(changes) == 1):
        return None
    return replace(candidate, changes=changes)


def is_only_filled(candidate: Candidate, records: Sequence[Record]) -> bool:
    """Row after row is written, as in a search, but with no test between them."""
    steps = list(pairwise(change.record for change in candidate.changes[:_MOST_SCORED]))
    return 2 * sum(_is_half_filled(candidate, *step, records) for step in steps) > len(steps)


def _is_half_filled(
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


def first_seen(candidates: Sequence[Candidate]) -> list[Change]:
    """Each full board that any variable held, at the moment when one first did."""
    first: dict[Queens, Change] = {}
    for candidate in candidates:
        if not isinstance(candidate.layout, BestOfMany):
            for change in candidate.changes:
                known = first.get(change.queens)
                if known is None or change.record.number < known.record.number:
                    first[change.queens] = change
    return sorted(first.values(), key=lambda change: change.record.number)[1 : 4 * _MOST_SCORED]


def neighbour_share(candidate: Candidate, new_boards: Sequence[Change]) -> float:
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
        if index and _one_move_apart(parent := candidate.changes[index - 1].queens, queens):
            yield parent, queens


def _one_move_apart(one: Queens, other: Queens) -> bool:
    distance = sum(map(ne, one, other))
    return distance == 1 or (distance == 2 and sorted(one) == sorted(other))


def loop_visits(records: Sequence[Record]) -> dict[tuple[str, int], list[int]]:
    visits = defaultdict(list)
    for record in records:
        if record.loops:
            visits[record.call.function, record.line].append(record.number)
    return visits


def settled(candidate: Candidate, visits: dict[tuple[str, int], list[int]]) -> Iterator[Candidate]:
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
