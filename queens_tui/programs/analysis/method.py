"""Reading a traced run in each way that could show its method, and holding each to the rule.

A local search tries moves on its board, swaps in two halves and shuffles it. Only the boards at
the top of its main loop are settled, and that loop is not known. So each loop gives a reading.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from queens_tui.engine.board import Queens
from queens_tui.engine.events import NOWHERE, Event, Reject
from queens_tui.engine.method_checkers import checker_for
from queens_tui.engine.method_checkers.base import BrokenRule, Sign
from queens_tui.engine.method_checkers.costs import COSTS, PAIRS
from queens_tui.engine.problem import Problem
from queens_tui.programs.analysis.candidates import Candidate
from queens_tui.programs.analysis.conclusion import Followed
from queens_tui.programs.analysis.detection import SearchKind
from queens_tui.programs.analysis.detection.local_search import one_move_apart
from queens_tui.programs.analysis.follower import DepthFirstFollower, Follower
from queens_tui.programs.analysis.layouts import BestOfMany, attacks, is_solved
from queens_tui.programs.analysis.records import Record
from queens_tui.programs.analysis.snapshots import Snapshot
from queens_tui.programs.launch import Request
from queens_tui.programs.reports import MethodReport, Reading
from queens_tui.programs.verdicts import Judgement

_MOST_VARIABLES = 8
_ENOUGH_LINES, _ENOUGH_STEPS = 600_000, 20_000
"""A run that is this long is not watched to its end."""


class MethodCheck:
    def __init__(self, followed: Followed, request: Request) -> None:
        report, detection = followed.report, followed.detection
        self._followed, self._facts = followed, request.launch.facts
        self._method, self._problem = (
            request.task.method,
            Problem(report.n, convention=report.convention),
        )
        self._shown = _Stepwise(self._method, self._problem, followed.follower)
        self._draws = 0
        candidates = (detection.candidate, *detection.readings, *detection.others)
        by_variable = {
            one.variable: one for one in reversed(candidates) if one.layout.n == report.n
        }
        kept = [
            by_variable[v]
            for v in dict.fromkeys(c.variable for c in candidates)
            if v in by_variable
        ]
        self._is_settled = self._shown.checker.is_local and not report.depth_first
        self._variables = [_Sampled(one) for one in kept[:_MOST_VARIABLES] if self._is_settled]
        self._others = [
            _Stepwise(self._method, self._problem, other)
            for other in detection.readings[:_MOST_VARIABLES]
            if report.depth_first
            and other.layout.n == report.n
            and other is not detection.candidate
        ]

    def see(self, event: Event) -> None:
        if not self._is_settled:
            self._shown.see(event)

    def follow(self, record: Record) -> MethodReport | None:
        """Gives the report, if the rest of the run could add nothing."""
        line = record.call.in_main_file, record.line
        self._draws += line in self._facts.random_lines and not record.enters
        shown = self._followed.follower
        for variable in self._variables:
            variable.follow(record, shown.steps, self._draws)
        for other in self._others:
            other.follower.follow(record)
        if record.number % 256:
            return None
        self._others = [other for other in self._others if not other.checker.broken]
        # Until the board has held a solution, it may yet turn out to be the wrong variable.
        is_settled = self._shown.checker.broken and shown.solutions and not self._others
        is_long = record.number > _ENOUGH_LINES or shown.steps > _ENOUGH_STEPS
        return self.report(None) if is_settled or is_long else None

    def report(self, judgement: Judgement | None) -> MethodReport:
        """There is no `judgement` unless the program has run to its end."""
        detection, shown = self._followed.detection, self._followed.follower
        name = f"`{detection.candidate.variable.label}`"
        if isinstance(detection.candidate.layout, BestOfMany):
            return MethodReport(doubt="it keeps many boards at once")
        readings = dict(self._settled(judgement) if self._is_settled else self._stepwise(judgement))
        doubt = self._doubt()
        if judgement is None and not shown.solutions:
            doubt = f"{name} was not seen to hold a solution"
        elif shown.missed_answer and not readings:
            doubt = f"{name} never held its answer"
        if not (readings or doubt) and judgement and judgement.attacked and self._is_settled:
            left = f"It was last on a board with only {shown.board.attacks}."
            worse = f"gives a board with {attacks(judgement.attacked)} attacks"
            if attacks(judgement.attacked) > shown.board.attacks:
                readings = {"": Reading(BrokenRule(shown.steps, worse, left), Sign.NONE, 0)}
        # A board that is in doubt can clear a program, but not convict it.
        kept = {
            key: one
            for key, one in readings.items()
            if not one.broken or not (doubt or one.broken.doubt)
        }
        doubts = (one.broken.doubt for one in readings.values() if one.broken)
        doubt = doubt or next(doubts, "") or "the steps that were seen do not lead to its answer"
        return MethodReport(kept, doubt, self._facts.has_exponential)

    def _doubt(self) -> str:
        """With only one variable that holds boards, there is no doubt which is the board."""
        detection = self._followed.detection
        boards = detection.candidate.boards
        is_alone = all(other.boards <= boards for other in detection.others) and len(boards) > 1
        if detection.kind is SearchKind.LOCAL and not self._shown.checker.is_local:
            return ""  # Whichever of its full boards is the current one, it is no tree search.
        if detection.kind is SearchKind.WHOLE_BOARDS and is_alone:
            return ""
        return self._followed.report.doubt

    def _stepwise(self, judgement: Judgement | None) -> Iterator[tuple[str, Reading]]:
        """The variable that is shown speaks, unless another keeps the rule where it does not."""
        shown = self._shown
        for one in [shown, *self._others] if judgement else ():
            one.follower.finish()
            one.checker.finish(one.follower.steps)
        others = (other for other in self._others if Sign.SEARCH in other.checker.signs)
        for one in shown, *others:
            keeps_up = 2 * one.follower.last_step_at >= shown.follower.last_step_at
            explains = (
                bool(one.follower.solutions or not judgement.forms or judgement.stopped_short)
                if judgement
                else keeps_up
            )
            if explains and not one.checker.broken:
                yield "", Reading(None, one.checker.signs, one.follower.steps)
                return
        if shown.checker.broken and not shown.follower.missed_answer:
            yield "", Reading(shown.checker.broken, shown.checker.signs, shown.follower.steps)

    def _settled(self, judgement: Judgement | None) -> Iterator[tuple[str, Reading]]:
        known: dict[object, Reading] = {}
        steps = self._followed.follower.steps
        for variable in self._variables:
            for loop, samples in variable.sequences(steps, self._draws, ended=bool(judgement)):
                boards = tuple(sample.queens for sample in samples)
                if judgement and not self._explains(boards, judgement):
                    continue
                for cost in COSTS if self._shown.checker.goes_by_cost else [PAIRS]:
                    if (boards, cost) not in known:
                        known[boards, cost] = self._check(samples, cost, ended=bool(judgement))
                    if judgement or known[boards, cost].moves:
                        yield (
                            f"{variable.name} at {loop} by {cost}",
                            replace(known[boards, cost], variable=variable.name),
                        )

    def _explains(self, boards: Sequence[Queens], judgement: Judgement) -> bool:
        """Whether they account for the answer. Its board may be turned, so only its cost counts."""
        if judgement.attacked:
            given = attacks(judgement.attacked)
            return given <= attacks(boards[-1]) and given in map(attacks, boards)
        return any(map(is_solved, boards)) or not judgement.forms or judgement.stopped_short

    def _check(self, samples: Sequence["_Sample"], cost: str, ended: bool) -> Reading:
        boards = [sample.queens for sample in samples]
        moves = sum(one_move_apart(*pair) for pair in pairwise(boards))
        # Draws excuse a search that stops trying, but a loop that sees no move sees no search.
        counts_draws = bool(moves) or len(boards) == 1
        checker, drawn = checker_for(self._method, self._problem, cost=cost), 0
        for queens, step, draws in samples:
            checker.see(step, queens, (draws - drawn) * counts_draws)
            drawn = draws
            if checker.broken:
                break
        if ended:
            checker.finish(self._followed.follower.steps, (self._draws - drawn) * counts_draws)
        broken = checker.broken
        if broken and cost != PAIRS:
            broken = BrokenRule(
                broken.step, broken.action, f"That breaks the rule, if its cost counts {cost}."
            )
        return Reading(broken, checker.signs, moves, len(boards) - 1 - moves)


class _Stepwise:
    """Every change of one variable, with its own checker."""

    def __init__(self, method: str, problem: Problem, source: Follower | Candidate) -> None:
        self.checker = checker_for(method, problem)
        if isinstance(source, Candidate):
            source = DepthFirstFollower(source, self.see, None, False)
            source.keeps_lines = False
        self.follower = source

    def see(self, event: Event, records: Sequence[Record] = ()) -> None:
        if isinstance(event, Reject):
            self.checker.signs |= Sign.NONE if self.checker.is_local else Sign.SEARCH
        elif not self.checker.broken:
            self.checker.see(self.follower.steps, tuple(self.follower.board.queens))


class _Sample(NamedTuple):
    queens: Queens
    step: int
    draws: int


class _Sampled:
    """The full boards of one variable, as each loop and each function's start sees them."""

    def __init__(self, candidate: Candidate) -> None:
        self._variable, self._layout = candidate.variable, candidate.layout
        self.name = candidate.variable.expression
        self._snapshot: Snapshot | None = None
        self._now: _Sample | None = None
        self._loops: dict[tuple[str, int], list[_Sample]] = {}
        self._before_last_change = 0
        """How many of the loops had begun by then. A later one, such as a printer's, saw nothing."""

    def follow(self, record: Record, step: int, draws: int) -> None:
        if self._variable.name in record.fresh:
            snapshot = self._variable.look(record)
            if snapshot and snapshot is not self._snapshot:
                self._snapshot = snapshot
                self._take(self._layout.decode(snapshot.value), step, draws)
        if self._now and (record.loops or record.enters):
            samples = self._loops.setdefault((record.call.function, record.line), [])
            self._add(samples, step)

    def sequences(self, step: int, draws: int, ended: bool) -> Iterator[tuple[str, list[_Sample]]]:
        loops = list(self._loops.items())
        for (function, line), samples in loops[: self._before_last_change or None]:
            if ended:
                self._add(samples, step)
            yield f"{function}:{line}", samples

    def _take(self, queens: Queens | None, step: int, draws: int) -> None:
        if not queens or NOWHERE in queens or (self._now and queens == self._now.queens):
            return
        self._now, self._before_last_change = _Sample(queens, step, draws), len(self._loops)
        if not attacks(queens):  # A search leaves its loop at a solution, before the top sees it.
            for samples in self._loops.values():
                self._add(samples, step)

    def _add(self, samples: list[_Sample], step: int) -> None:
        now = self._now
        assert now
        if not samples or (samples[-1].queens != now.queens and len(samples) < _ENOUGH_STEPS):
            samples.append(now._replace(step=step))
