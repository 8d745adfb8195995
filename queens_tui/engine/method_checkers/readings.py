"""The ways of taking a program's boards, and the one by which it is to be held to a rule.

A local search tries moves on its board, swaps in two halves and shuffles it. Only the boards at
the top of its main loop are settled, and neither that loop nor its cost is known. So each variable,
loop and cost gives a reading, and one that keeps the rule in every run clears the program.
"""

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from msgspec import Struct

from queens_tui.engine.board import Queens, one_move_apart
from queens_tui.engine.method_checkers import checker_for
from queens_tui.engine.method_checkers.base import BrokenRule, Sign
from queens_tui.engine.method_checkers.costs import PAIRS
from queens_tui.engine.problem import Problem


class Sample(NamedTuple):
    queens: Queens
    step: int
    draws: int
    """How many random numbers had been drawn by then."""


class Reading(Struct, frozen=True):
    broken: BrokenRule | None = None
    signs: Sign = Sign.NONE
    moves: int = 0
    jumps: int = 0
    """The changes of its board that are no move."""
    variable: str = ""


Readings = Mapping[str, Reading]
"""Those of one run. Each has the same name in every run of the program."""


def read(
    samples: Sequence[Sample], end: Sample | None, algorithm: str, problem: Problem, cost: str
) -> Reading:
    """`end` says when the search stopped, if it was seen to."""
    moves = sum(one_move_apart(before.queens, after.queens) for before, after in pairwise(samples))
    # Draws excuse a search that stops trying, but a loop that sees no move sees no search.
    counts_draws = moves > 0 or len(samples) == 1
    checker, drawn = checker_for(algorithm, problem, cost=cost), 0
    for queens, step, draws in samples:
        if not checker.broken:
            checker.see(step, queens, (draws - drawn) * counts_draws)
        drawn = draws
    if end:
        checker.finish(end.step, (end.draws - drawn) * counts_draws)
    if (broken := checker.broken) and cost != PAIRS:
        broken = BrokenRule(broken.step, broken.action, f"That breaks the rule, counting {cost}.")
    return Reading(broken, checker.signs, moves, len(samples) - 1 - moves)


class Total(NamedTuple):
    """One reading, over all the runs."""

    name: str = ""
    variable: str = ""
    faults: int = 0
    signs: Sign = Sign.NONE
    moves: int = 0
    jumps: int = 0
    runs: int = 0
    kept_until: int = 0


def fairest(runs: Sequence[Readings], needs: Sign) -> Total:
    """If all break the rule, the one to blame is the one that sees moves and keeps it best."""

    def merit(total: Total) -> tuple[object, ...]:
        shows = needs in total.signs, total.moves > 0
        searches = Sign.SEARCH in total.signs
        # A loop that sees only restarts keeps any rule, and says nothing of the moves between them.
        is_main = 5 * total.moves >= total.jumps
        rest = -total.faults, searches, total.runs, total.kept_until
        return is_main, not total.faults, *shows, *rest

    totals = [_total(name, runs) for name in dict.fromkeys(name for run in runs for name in run)]
    settled = (fine for fine in totals if not any(_holds_trials(fine, other) for other in totals))
    return max(settled, key=merit, default=Total())


def _total(name: str, runs: Sequence[Readings]) -> Total:
    readings = [run[name] for run in runs if name in run]
    broken = [reading.broken for reading in readings if reading.broken]
    # To miss a run in which every other reading breaks the rule clears nothing.
    missed = (run for run in runs if run and name not in run)
    return Total(
        name,
        readings[0].variable,
        len(broken) + sum(all(other.broken for other in run.values()) for run in missed),
        reduce(or_, (reading.signs for reading in readings)),
        sum(reading.moves for reading in readings),
        sum(reading.jumps for reading in readings),
        len(readings),
        sum(rule.step for rule in broken),
    )


def _holds_trials(fine: Total, coarse: Total) -> bool:
    """Whether another loop sees the same board get as far in far fewer moves."""
    is_whole = coarse.moves > 20 * coarse.jumps and coarse.runs >= fine.runs and not coarse.faults
    return fine.variable == coarse.variable and is_whole and fine.moves > 1.5 * coarse.moves
