"""How much a candidate looks like the board of a depth-first search."""

from collections.abc import Sequence
from itertools import pairwise
from math import log
from typing import NamedTuple

from queens_tui.engine.board import Queens
from queens_tui.engine.events import NOWHERE
from queens_tui.programs.analysis.candidates import Candidate
from queens_tui.programs.analysis.detection import Detection, SearchKind, apart
from queens_tui.programs.analysis.detection.full_boards import is_half_filled
from queens_tui.programs.analysis.layouts import BestOfMany, Numbers, Taken, attacks, is_solved
from queens_tui.programs.analysis.records import RETURNED, Record
from queens_tui.programs.analysis.tries import find_try_loop

_SHORT_RUN = 300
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


def find_depth_first(
    candidates: list[Candidate], records: Sequence[Record], sized: bool
) -> Detection | None:
    # A search with a mistake may be over before its third queen.
    least = 2 if sized and len(records) < _SHORT_RUN else 3
    single = (board for board in candidates if not isinstance(board.layout, BestOfMany))
    grown = [(board, growth_of(board)) for board in single if not _is_only_filled(board, records)]
    scored = [
        (_score(one, growth), one, growth)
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
    is_short, is_taken = len(records) < _SHORT_RUN, isinstance(best.layout, Taken)
    if is_short or not (growth.solved if is_taken else growth.convincing):
        # A few queens fit many layouts, but only one agrees with the loop that tries them.
        alike = (entry for entry in scored if is_taken or entry[1].variable == best.variable)
        # Looking for the loop reads every record, so a long run is read only for a fair rival.
        fair = (
            entry
            for entry in alike
            if is_short or is_taken or entry[2].orderly == 1 > growth.orderly
        )
        looped = (entry for entry in fair if find_try_loop(entry[1], records))
        score, best, growth = next(looped, scored[0])
    # A wrong test lets queens attack, and so favours any reading that hides some of them.
    whole = (entry for entry in scored if entry[1].variable.name == best.variable.name)
    is_cut = growth.depth < 1  # As when a row that no test looks at is taken for padding.
    plain = (entry for entry in whole if _needs_no_assumption(*entry[1:], records, is_cut))
    score, best, growth = next(plain, (score, best, growth))
    everywhere = (entry for entry in scored if _sees_more(*entry[1:], best, growth))
    score, best, growth = next(everywhere, (score, best, growth))
    close = [one for other, one, _ in scored if other > 0.85 * score]
    rival = next((one for one in apart(best, close) if not _agree(best, one)), None)
    doubt = ""
    # A wrong test of squares spoils the boards, but not the loop that tries them row by row.
    orderly = sized and growth.single == growth.orderly == 1 and not isinstance(best.layout, Taken)
    searches = orderly and find_try_loop(best, records)
    if not (growth.convincing or searches) or best.fit < 0.9:
        doubt = "it does not change quite as a search's board does"
    elif rival and not searches:
        doubt = f"`{rival.variable.label}` looks as much like one"
    elif not (growth.solved or searches) and growth.placements <= best.layout.n > 3:
        doubt = "it was neither solved nor seen to backtrack"
    is_long = growth.safe > 0.5 and growth.placements > 4 * best.layout.n
    proven = not doubt and growth.backtracks >= 2 and (growth.solved or is_long)
    others = [one for other, one, _ in scored if other > 0.3 * score]
    return Detection(best, SearchKind.DEPTH_FIRST, doubt, proven, apart(best, others), others)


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


def _score(candidate: Candidate, growth: Growth) -> float:
    layout, variable = candidate.layout, candidate.variable
    # Of candidates that give the same steps, the plainest is best.
    plainness = 0.8 if isinstance(layout, Taken) or variable.name == RETURNED else 1.0
    oddities = layout.stale, variable.function, layout.pad, layout.base, layout.transposed
    plainness *= 0.99 ** sum(map(bool, oddities))
    plainness *= 0.9 if variable.cursor or variable.field else 1
    plainness *= 0.9 if isinstance(layout, Numbers) and layout.backwards else 1
    shape = growth.single**2 * (0.5 + growth.orderly) * (0.5 + growth.novel) * growth.depth
    activity = log(2 + min(len(candidate.boards), 40 * layout.n))
    merit = (0.5 + growth.safe) * (1.5 if growth.solved else 1)
    return plainness * candidate.fit**2 * shape * activity * merit


def _needs_no_assumption(
    candidate: Candidate, growth: Growth, records: Sequence[Record], may_be_stale: bool
) -> bool:
    """Read just as it stands, a list is filled to its end, row by row, by a loop over squares."""
    variable, layout = candidate.variable, candidate.layout
    if (
        layout != Numbers(layout.n, stale=layout.stale and may_be_stale)
        or variable.cursor
        or variable.field
    ):
        return False
    is_orderly = min(growth.single, growth.orderly, growth.depth, candidate.fit) > 0.999
    return is_orderly and find_try_loop(candidate, records) is not None


def _sees_more(candidate: Candidate, growth: Growth, part: Candidate, of_part: Growth) -> bool:
    """Read in one function only, such as its test, a board shows each queen late, or never."""
    in_any_function = part.variable._replace(function="")
    is_same = candidate.variable == in_any_function and candidate.layout == part.layout
    is_orderly = growth.single == growth.orderly == candidate.fit == 1
    return is_same and is_orderly and growth.depth > of_part.depth


def _is_only_filled(candidate: Candidate, records: Sequence[Record]) -> bool:
    """Row after row is written, as in a search, but with no test between them."""
    steps = list(pairwise(change.record for change in candidate.changes[:_MOST_SCORED]))
    return 2 * sum(is_half_filled(candidate, *step, records) for step in steps) > len(steps)


def _is_filled_from_its_end(candidate: Candidate) -> bool:
    layout = candidate.layout
    return isinstance(layout, Numbers) and layout.backwards and layout.stale


def _agree(one: Candidate, other: Candidate) -> bool:
    """Whether they show one search, perhaps turned over, with more or less detail."""
    ours, theirs, last = one.boards, other.boards, one.layout.n - 1
    mirrored = {tuple(col if col < 0 else last - col for col in board) for board in theirs}
    shared = max(len(ours & theirs), len(ours & mirrored))
    return shared >= 0.7 * min(len(ours), len(theirs))
