"""Holding a traced run against the rule of the algorithm that it was asked to be."""

from collections.abc import Sequence

from queens_tui.engine.board import Board, Queens
from queens_tui.engine.events import Event, Reject
from queens_tui.engine.method_checkers import checker_for
from queens_tui.engine.method_checkers.base import BrokenRule, Evidence
from queens_tui.engine.problem import Problem
from queens_tui.programs.analysis.candidates import Candidate
from queens_tui.programs.analysis.conclusion import Followed
from queens_tui.programs.analysis.detection import SearchKind
from queens_tui.programs.analysis.follower import DepthFirstFollower, Follower, WholeBoardFollower
from queens_tui.programs.analysis.layouts import BestOfMany, attacks
from queens_tui.programs.analysis.records import Record
from queens_tui.programs.launch import Exit, Request
from queens_tui.programs.reports import MethodReport
from queens_tui.programs.verdicts import Judgement

_MOST_READINGS = 12
_ENOUGH_LINES, _ENOUGH_STEPS = 600_000, 20_000
"""A run that has kept the rule for this long is not watched to its end."""


class _Checked:
    """One way of seeing the search, with its own checker."""

    def __init__(self, method: str, problem: Problem, follower: Follower | None = None) -> None:
        self.checker = checker_for(method, problem)
        self.draws = self._drawn_before = 0
        if follower:
            self.follower = follower

    def see(self, event: Event, records: Sequence[Record] = ()) -> None:
        if isinstance(event, Reject):
            self.checker.evidence |= Evidence.NONE if self.checker.is_local else Evidence.SEARCH
        elif not self.checker.broken:
            queens, drawn = tuple(self.follower.board.queens), self.draws - self._drawn_before
            self.checker.see(self.follower.steps, queens, drawn)
            self._drawn_before = self.draws

    def finish(self) -> None:
        self.follower.finish()
        self.checker.finish(self.follower.steps, self.draws - self._drawn_before)


class MethodCheck:
    """A variable that is shown may hold trial moves too, so the others get their say."""

    def __init__(self, followed: Followed, request: Request) -> None:
        method, report, detection = request.homework.method, followed.report, followed.detection
        problem = Problem(report.n, convention=report.convention)
        self._followed, self._random_lines = followed, request.launch.facts.random_lines
        self._shown = _Checked(method, problem, followed.follower)
        self._others = []
        # Many variables hold the same boards, and one of them can speak for all.
        distinct: dict[tuple[Queens, ...], Candidate] = {}
        for one in detection.candidate, *detection.readings:
            if one.layout.n == report.n:
                distinct.setdefault(tuple(change.queens for change in one.changes), one)
        for candidate in list(distinct.values())[1 : _MOST_READINGS + 1]:
            self._others.append(reading := _Checked(method, problem))
            reading.follower = _quiet_follower(candidate, reading, report.depth_first)

    def see(self, event: Event) -> None:
        self._shown.see(event)

    def follow(self, record: Record) -> MethodReport | None:
        """Gives the report, if the rest of the run could add nothing."""
        draws = record.line in self._random_lines and record.call.in_main_file and not record.enters
        self._shown.draws += draws
        for reading in self._others:
            reading.draws += draws
            reading.follower.follow(record)
        if record.number % 256:
            return None
        self._others = [one for one in self._others if not one.checker.broken]
        # Until the board has held a solution, it may yet turn out to be the wrong variable.
        confirmed = self._shown.follower.solutions and not self._others
        settled = self._shown.checker.broken and confirmed
        long = record.number > _ENOUGH_LINES or self._shown.follower.steps > _ENOUGH_STEPS
        return self._report(None) if settled or long else None

    def report(self, exited: Exit, judgement: Judgement) -> MethodReport:
        """The program has ended."""
        if exited.problem and not exited.on_purpose:
            return self._report(None)
        for reading in self._shown, *self._others:
            reading.finish()
        return self._report(judgement)

    def _report(self, judgement: Judgement | None) -> MethodReport:
        shown, steps = self._shown, self._shown.follower.steps
        if isinstance(self._followed.detection.candidate.layout, BestOfMany):
            return MethodReport(doubt="it keeps many boards at once")
        others = [one for one in self._others if Evidence.SEARCH in one.checker.evidence]
        for reading in shown, *others:
            if not reading.checker.broken and self._explains(reading, judgement):
                return MethodReport(evidence=reading.checker.evidence.value, steps=steps)
        if judgement is None and not shown.follower.solutions:
            return MethodReport(doubt=f"{self._name()} was not seen to hold a solution")
        if doubt := self._doubt():
            return MethodReport(doubt=doubt)
        if broken := shown.checker.broken:
            return (
                MethodReport(doubt=broken.doubt)
                if broken.doubt
                else MethodReport(broken, steps=steps)
            )
        if judgement and judgement.attacked and shown.checker.is_local:
            left = f"It was last on a board with only {shown.follower.board.attacks}."
            worse = f"gives a board with {attacks(judgement.attacked)} attacks"
            return MethodReport(BrokenRule(steps, worse, left), steps=steps)
        return MethodReport(doubt="the steps that were seen do not lead to its answer")

    def _explains(self, reading: _Checked, judgement: Judgement | None) -> bool:
        """Whether its steps account for the answer. A reading that misses some may not."""
        follower = reading.follower
        if judgement is None:
            # Within a long run, only a reading that keeps up with the search can speak for it.
            return (
                reading is self._shown
                or follower.last_step_at * 2 > self._shown.follower.last_step_at
            )
        if judgement.attacked:
            return Board.of(judgement.attacked).attacks <= follower.board.attacks
        return bool(follower.solutions) or not judgement.forms or judgement.stopped_short

    def _name(self) -> str:
        return f"`{self._followed.detection.candidate.variable.label}`"

    def _doubt(self) -> str:
        """With only one variable that holds boards, there is no doubt which is the board."""
        detection = self._followed.detection
        boards = detection.candidate.boards
        alone = all(other.boards <= boards for other in detection.others) and len(boards) > 1
        if self._shown.follower.missed_answer:
            return f"{self._name()} never held its answer"
        if detection.kind is SearchKind.LOCAL and not self._shown.checker.is_local:
            return ""  # Whichever of its full boards is the current one, it is no tree search.
        return (
            ""
            if detection.kind is SearchKind.WHOLE_BOARDS and alone
            else self._followed.report.doubt
        )


def _quiet_follower(candidate: Candidate, reading: _Checked, depth_first: bool) -> Follower:
    follower: Follower = WholeBoardFollower(candidate, reading.see, True)
    if depth_first:
        follower = DepthFirstFollower(candidate, reading.see, None, False)
    follower.keeps_lines = False
    return follower
