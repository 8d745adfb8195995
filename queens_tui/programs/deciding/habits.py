"""What a program's runs show together, and no one of them can."""

from collections.abc import Sequence
from typing import NamedTuple

from queens_tui.engine.symmetry import covers_by_symmetry
from queens_tui.engine.totals import total_solutions
from queens_tui.programs.deciding.evidence import Evidence


class Habits(NamedTuple):
    shows_answers: bool
    """Its way of writing an answer has been read."""
    gives_boards: bool
    """Or what may be boards."""
    lists: bool
    """At some size it gives several solutions."""
    lists_some: bool
    """Whenever it gives too few, that may be on purpose: the first three, say, or one half."""
    prints_few: bool
    """Never more than N solutions, as several searches for one solution would."""
    by_symmetry: bool | None
    """Whether it leaves out rotations and reflections. Small sizes cannot tell."""
    finds_all: bool
    """Its search has been seen to reach every solution, and to count no other board."""
    has_bug: bool
    starts_again: bool
    true_labels: frozenset[str]

    @classmethod
    def of(cls, runs: Sequence[Evidence]) -> "Habits":
        plain = [run for run in runs if run.n > 3 and not (run.uses_random or run.problem)]
        listing = [run for run in plain if len(run.answer.solutions) > 1]
        some = [run for run in listing if len(run.answer.solutions) != total_solutions(run.n)]
        return cls(
            any(run.answer.solutions or run.answer.totals for run in runs),
            any(run.answer.solutions or run.answer.unread for run in runs),
            bool(listing),
            bool(some) and all(map(_looks_chosen, some)),
            not any(run.answer.listed or len(run.answer.solutions) > run.n > 0 for run in runs),
            _goes_by_symmetry(plain),
            _finds_just_all(plain),
            # The steps of a search at another N would pass for a bug.
            any(run.trace.proves_bug for run in runs if not run.answer.other_sizes),
            any(map(_starts_again, runs)),
            frozenset().union(*(run.answer.true_labels for run in runs)),
        )


def gives_classes(run: Evidence) -> bool:
    answer, classes = run.answer, total_solutions(run.n, by_class=True)
    if run.n < 4:
        return False
    if len(answer.solutions) == classes:
        return covers_by_symmetry(answer.solutions, run.n)
    return classes in answer.all_numbers


def _finds_just_all(runs: Sequence[Evidence]) -> bool:
    if any(run.trace.solutions != run.trace.full_boards == run.answer.last_number for run in runs):
        return False
    return any(1 < run.trace.solutions == total_solutions(run.n) for run in runs)


def _starts_again(run: Evidence) -> bool:
    return run.trace.starts_again or (run.uses_random and len(run.answer.solutions) > 1)


def _looks_chosen(run: Evidence) -> bool:
    found = run.answer.solutions
    return len(found) in run.written_numbers - {2} or covers_by_symmetry(found, run.n)


def _goes_by_symmetry(runs: Sequence[Evidence]) -> bool | None:
    if not all(map(gives_classes, runs)):
        return False
    if any(run.n > 6 and (len(runs) > 1 or run.answer.solutions) for run in runs):
        return True
    stops_at_its_first = any(run.trace.solutions == 1 and run.n > 4 for run in runs)
    return False if stops_at_its_first else None
