"""Choosing the board, from the first records of a run."""

from collections.abc import Sequence

from msgspec.structs import replace

from queens_tui.programs.analysis.candidates import Candidate, Variable, read_all, sample_variables
from queens_tui.programs.analysis.detection import LARGE, Detection, SearchKind, apart
from queens_tui.programs.analysis.detection.depth_first import find_depth_first, growth_of
from queens_tui.programs.analysis.detection.full_boards import (
    best_layouts,
    boards_of,
    evolves,
    find_whole_boards,
)
from queens_tui.programs.analysis.detection.local_search import (
    find_local,
    first_seen,
    scans_neighbours,
)
from queens_tui.programs.analysis.layouts import is_solved
from queens_tui.programs.analysis.records import Record
from queens_tui.programs.analysis.tries import find_try_loop

_LONG = 100_000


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
        guess = guess if guess.candidate.layout.n <= LARGE else None  # Any long list grows.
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
    tree = find_depth_first(candidates, records, sized)
    textbook = tree and growth_of(tree.candidate).textbook
    # Stale rows are only inferred, and a scan of neighbours can be read in that way too.
    if tree and tree.proven and textbook and not tree.candidate.layout.stale:
        return tree
    full = best_layouts([one for c in candidates if (one := boards_of(c, records))])
    flat = find_local(full, records)
    # Read with its zeros as empty rows, or row by row, a scan of neighbours looks like a tree.
    if flat and scans_neighbours(flat.candidate, first_seen(full)):
        tree = None
    elif tree and (tree.proven or (not tree.doubt and find_try_loop(tree.candidate, records))):
        return tree
    elif tree and flat and not (textbook or flat.doubt) and _name(tree) != _name(flat):
        tree = None  # Such as a list that is filled from the current board at each step.
    if flat is None or (flat.doubt and any(map(evolves, full))):
        if len(records) > _LONG and full and all(len(board.changes) <= 2 for board in full):
            # It is still choosing its first move, on the copy that it made last.
            full = [max(full, key=lambda board: board.changes[-1].record.number)]
        flat = find_whole_boards(full)
    detections = [one for one in (tree, flat) if one]
    if not detections:
        return None
    # A local search may build its first board as a backtracker would, but then does far more.
    best = max(detections, key=lambda one: (not one.doubt, _activity(one)))
    others = [other for one in detections for other in (one.candidate, *one.others)]
    return replace(best, others=apart(best.candidate, others))


def _name(detection: Detection) -> str:
    return detection.candidate.variable.name


def _activity(detection: Detection) -> float:
    candidate = detection.candidate
    if detection.kind is not SearchKind.DEPTH_FIRST:
        return len(candidate.changes) + candidate.layout.n / 2
    growth = growth_of(candidate)
    searches = growth.convincing and (growth.backtracks or growth.solved)
    return 10 * growth.placements if searches else 3
