"""Whether a program follows the algorithm that `--as` names, going by all its runs."""

from collections.abc import Sequence
from itertools import product

from msgspec.structs import replace

from queens_tui.engine.board import Board
from queens_tui.engine.method_checkers import CHECKERS
from queens_tui.engine.method_checkers.base import Sign
from queens_tui.engine.method_checkers.readings import fairest
from queens_tui.engine.solvers import name_of
from queens_tui.programs.deciding.evidence import Evidence
from queens_tui.programs.plan import Fault, Task
from queens_tui.programs.verdicts import Finding, Verdict

_MOVES_ENOUGH_TO_TELL = 20
_UNSEEN = {
    Sign.SEARCH: "it was never seen to search, so it may only be writing down a known answer",
    Sign.WORSE_MOVE: "it never accepted a worse board",
    Sign.ONE_QUEEN: "each move was the best of all the queens' moves, as in hill climbing",
    Sign.SELECTION: "it accepted worse boards as often as a random walk does",
}


class MethodRules:
    def __init__(self, task: Task, runs: Sequence[Evidence]) -> None:
        self._task, self._runs, self._name = task, runs, name_of(task.method)
        self._checker = CHECKERS[self._name]
        self._chosen = fairest([run.method.readings for run in runs], self._checker.needs)
        signs, is_annealing = self._chosen.signs, self._name == "annealing"
        has_formula = is_annealing and any(run.method.has_exponential for run in runs)
        unseen = [_UNSEEN[sign] for sign in self._checker.needs & ~signs]
        no_formula = "no line of it works out the probability e^(-delta/T)"
        self.missing = next(iter(unseen), no_formula if is_annealing and not has_formula else "")
        """What none of the runs has shown."""
        is_clear = Sign.SEARCH in signs and Sign.LEVEL_MOVE not in signs
        is_long = self._chosen.moves > _MOVES_ENOUGH_TO_TELL
        # Annealing that is far too hot walks at random, and is still annealing.
        self._is_another = bool(unseen) and is_clear and is_long and not has_formula

    def applies(self, answer: Finding) -> bool:
        """A local search may rightly end without a solution, unless one was asked for."""
        is_unsolved = answer.stopped_short or answer.verdict is Verdict.TIMEOUT
        may_stop = self._checker.is_local and self._task.expect is None
        return answer.verdict is Verdict.RIGHT or (may_stop and is_unsolved)

    def finding(self, run: Evidence, answer: Finding) -> Finding:
        reading, doubt = run.method.readings.get(self._chosen.name), self.doubt_at(run.n)
        if reading and (broken := reading.broken):
            cause = f"Step {broken.step:,}: {broken.sentence}"
            problem = f"it breaks the rule of {self._task.method}"
            return Finding(Verdict.WRONG, problem, Fault.METHOD, cause=cause, step=broken.step)
        if self._is_another and not doubt:
            problem = f"it is not {self._name}: {self.missing}"
            return Finding(Verdict.WRONG, problem, Fault.METHOD, step=0)
        why = doubt or self.missing
        if answer.verdict is Verdict.TIMEOUT:
            keeps = f"{answer.problem}, though its steps keep the rule of {self._name}"
            return answer if why else replace(answer, verdict=Verdict.UNSURE, problem=keeps)
        if self._name == "hill-climbing" and not why and self._stops_on_a_slope(answer):
            why = (
                "it found no solution in any run, and stopped where a move would lower the attacks"
            )
        if why:
            return Finding(Verdict.UNSURE, f"it is not certain that this is {self._name}: {why}")
        return Finding(Verdict.RIGHT)

    def _stops_on_a_slope(self, answer: Finding) -> bool:
        if not answer.attacked or any(run.answer.solutions for run in self._runs):
            return False
        board = Board.of(answer.attacked)
        return any(board.delta(*square) < 0 for square in product(range(board.n), repeat=2))

    def doubt_at(self, n: int) -> str:
        """One seed that can be read speaks for the rest. Below N = 4 there is hardly a search."""
        reports = [run.method for run in self._runs if run.n == n > 3]
        if any(self._chosen.name in report.readings for report in reports):
            return ""
        return next((report.doubt for report in reports if report.doubt), "")
