"""Whether a program follows the algorithm that `--as` names, going by all its runs.

A run has a `Reading` for each variable, loop and cost by which its search may go. One reading
that keeps the rule in every run clears the program.
"""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from msgspec.structs import replace

from queens_tui.engine.method_checkers import CHECKERS
from queens_tui.engine.method_checkers.base import Sign
from queens_tui.engine.solvers import name_of
from queens_tui.programs.deciding.evidence import Evidence
from queens_tui.programs.launch import Fault, Task
from queens_tui.programs.reports import MethodReport
from queens_tui.programs.verdicts import Finding, Verdict

_MOVES_ENOUGH_TO_TELL = 20
_UNSEEN = {
    Sign.SEARCH: "it was never seen to search, so it may only be writing down a known answer",
    Sign.WORSE_MOVE: "it never accepted a worse board",
    Sign.ONE_QUEEN: "each move was the best of all the queens' moves, as in hill climbing",
    Sign.SELECTION: "it accepted worse boards as often as a random walk does",
}


class _Total(NamedTuple):
    """One reading, over all the runs."""

    name: str = ""
    variable: str = ""
    faults: int = 0
    signs: Sign = Sign.NONE
    moves: int = 0
    jumps: int = 0
    runs: int = 0
    kept_until: int = 0


class MethodRules:
    def __init__(self, task: Task, runs: Sequence[Evidence]) -> None:
        self._task, self._runs, self._name = task, runs, name_of(task.method)
        self._checker = CHECKERS[self._name]
        self._reports = [run.method for run in runs if run.method]
        names = dict.fromkeys(name for report in self._reports for name in report.readings)
        totals = [self._total(name) for name in names]
        settled = (
            total for total in totals if not any(_holds_trials(total, other) for other in totals)
        )
        self._chosen = max(settled, key=self._merit, default=_Total())
        self._missing, self._is_another = self._missing_sign()

    def applies(self, answer: Finding) -> bool:
        """A local search may rightly end without a solution, unless one was asked for."""
        is_unsolved = answer.stopped_short or answer.verdict is Verdict.TIMEOUT
        may_stop = self._checker.is_local and self._task.expect is None
        return answer.verdict is Verdict.RIGHT or (may_stop and is_unsolved)

    def finding(self, run: Evidence, answer: Finding) -> Finding:
        reading = run.method.readings.get(self._chosen.name) if run.method else None
        if reading and (broken := reading.broken):
            cause = f"Step {broken.step:,}: {broken.sentence}"
            problem = f"it breaks the rule of {self._task.method}"
            return Finding(Verdict.WRONG, problem, Fault.METHOD, cause=cause, step=broken.step)
        doubt = self._doubt_at(run.n)
        if self._is_another and not doubt:
            problem = f"it is not {self._name}: {self._missing}"
            return Finding(Verdict.WRONG, problem, Fault.METHOD, step=0)
        # At N = 1, 2 and 3 there is hardly a search to see.
        why = (doubt if run.n > 3 else "") or self._missing
        if answer.verdict is Verdict.TIMEOUT:
            keeps = f"{answer.problem}, though its steps keep the rule of {self._name}"
            return answer if why else replace(answer, verdict=Verdict.UNSURE, problem=keeps)
        if why:
            return Finding(Verdict.UNSURE, f"it is not certain that this is {self._name}: {why}")
        return Finding(Verdict.RIGHT)

    def _doubt_at(self, n: int) -> str:
        """One seed that can be read speaks for those that are over too soon to be."""
        reports = [run.method for run in self._runs if run.n == n and run.method]
        if any(self._chosen.name in report.readings for report in reports):
            return ""
        return next((report.doubt for report in reports if report.doubt), "")

    def _total(self, name: str) -> _Total:
        readings = [report.readings[name] for report in self._reports if name in report.readings]
        return _Total(
            name,
            readings[0].variable,
            sum(_counts_against(name, report) for report in self._reports),
            reduce(or_, (reading.signs for reading in readings)),
            sum(reading.moves for reading in readings),
            sum(reading.jumps for reading in readings),
            len(readings),
            sum(reading.broken.step for reading in readings if reading.broken),
        )

    def _merit(self, total: _Total) -> tuple[object, ...]:
        """If all break the rule, the one to blame is the one that sees moves and keeps it best."""
        shows = self._checker.needs in total.signs, total.moves > 0
        searches = Sign.SEARCH in total.signs
        return not total.faults, *shows, -total.faults, searches, total.runs, total.kept_until

    def _missing_sign(self) -> tuple[str, bool]:
        """What none of the runs showed, and whether that makes it another algorithm."""
        signs = self._chosen.signs
        is_annealing = self._name == "annealing"
        has_formula = is_annealing and any(report.has_exponential for report in self._reports)
        if not (unseen := self._checker.needs & ~signs):
            no_formula = "no line of it works out the probability e^(-delta/T)"
            return no_formula if is_annealing and not has_formula else "", False
        is_long = self._chosen.moves > _MOVES_ENOUGH_TO_TELL
        is_clear = Sign.SEARCH in signs and Sign.LEVEL_MOVE not in signs
        # Annealing that is far too hot walks at random, and is still annealing.
        return _UNSEEN[next(iter(unseen))], is_clear and is_long and not has_formula


def _holds_trials(fine: _Total, coarse: _Total) -> bool:
    """Whether another loop sees the same board get as far in far fewer moves."""
    is_whole = coarse.moves > 20 * coarse.jumps and coarse.runs >= fine.runs and not coarse.faults
    return fine.variable == coarse.variable and is_whole and fine.moves > 1.5 * coarse.moves


def _counts_against(name: str, report: MethodReport) -> bool:
    """A reading that misses a run in which all the others break the rule clears nothing."""
    if name in report.readings:
        return report.readings[name].broken is not None
    return bool(report.readings) and all(other.broken for other in report.readings.values())
