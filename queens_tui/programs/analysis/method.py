"""Taking the boards of a traced run in each way that could show its method."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from queens_tui.engine.board import Queens
from queens_tui.engine.events import NOWHERE, Event, Reject
from queens_tui.engine.method_checkers import checker_for
from queens_tui.engine.method_checkers.base import BrokenRule, Sign
from queens_tui.engine.method_checkers.costs import COSTS, PAIRS
from queens_tui.engine.method_checkers.readings import Reading, Sample, read
from queens_tui.engine.problem import Problem
from queens_tui.programs.analysis.candidates import Candidate
from queens_tui.programs.analysis.conclusion import Followed
from queens_tui.programs.analysis.detection import SearchKind
from queens_tui.programs.analysis.follower import DepthFirstFollower, Follower
from queens_tui.programs.analysis.layouts import BestOfMany, attacks, is_solved
from queens_tui.programs.analysis.records import Record
from queens_tui.programs.analysis.scoring_lines import Scoring
from queens_tui.programs.plan import Form, Request
from queens_tui.programs.reports import MethodReport
from queens_tui.programs.verdicts import Judgement, Verdict

_MOST_VARIABLES = 8
_ENOUGH_LINES, _ENOUGH_STEPS = 600_000, 20_000
"""A run that is this long is not watched to its end."""


class MethodCheck:
    def __init__(self, followed: Followed, request: Request, scoring: Scoring) -> None:
        """The loops of `scoring` functions are passed over: each sees what its start sees."""
        report, detection, self._scoring = followed.report, followed.detection, scoring
        self._followed, self._facts, self._draws = followed, request.plan.facts, 0
        self._rule = request.task.method, Problem(report.n, convention=report.convention)
        self._shown = _Stepwise(*self._rule, followed.follower)
        self._by_loops = self._shown.checker.is_local and not report.depth_first
        found = *detection.readings, *detection.others
        alike = [candidate for candidate in found if candidate.layout.n == report.n]
        by_variable: dict[object, Candidate] = {}
        for candidate in (detection.candidate, *alike) if self._by_loops else ():
            by_variable.setdefault(candidate.variable, candidate)
        self._variables = list(map(_Sampled, by_variable.values()))[:_MOST_VARIABLES]
        self._names = {candidate.variable.name for candidate in by_variable.values()}
        self._sampled_at: set[tuple[str, int]] = set()
        others = [one for one in alike if report.depth_first and one is not detection.candidate]
        self._others = [_Stepwise(*self._rule, other) for other in others[:_MOST_VARIABLES]]

    def see(self, event: Event) -> None:
        if not self._by_loops:
            self._shown.see(event)

    def follow(self, record: Record) -> MethodReport | None:
        """Gives the report, if the rest of the run could add nothing."""
        line, shown = (record.call.in_main_file, record.line), self._followed.follower
        self._draws += line in self._facts.random_lines and not record.enters
        # Most records neither change a board nor show one to a loop that has yet to see it.
        if record.call.function in self._scoring and not record.enters:
            pass
        elif not self._names.isdisjoint(record.fresh):
            self._sampled_at.clear()
            self._sample(record)
        elif (record.loops or record.enters) and _loop_of(record) not in self._sampled_at:
            self._sample(record)
        for other in self._others:
            other.follower.follow(record)
        if record.number % 256:
            return None
        self._others = [other for other in self._others if not other.checker.broken]
        # Until the board has held solutions, it may yet turn out to be the wrong variable.
        is_settled = self._shown.checker.broken and len(shown.solutions) > 1 and not self._others
        is_long = record.number > _ENOUGH_LINES or shown.steps > _ENOUGH_STEPS
        return self.report(None) if is_settled or is_long else None

    def _sample(self, record: Record) -> None:
        for variable in self._variables:
            variable.follow(record, self._followed.follower.steps, self._draws)
        if record.loops or record.enters:
            self._sampled_at.add(_loop_of(record))

    def report(self, judgement: Judgement | None) -> MethodReport:
        """There is no `judgement` unless the program has run to its end."""
        if isinstance(self._followed.detection.candidate.layout, BestOfMany):
            return MethodReport(doubt="it keeps many boards at once")
        readings = dict(self._settled(judgement) if self._by_loops else self._stepwise(judgement))
        shown, doubt = self._followed.follower, self._doubt(judgement, bool(readings))
        given = attacks(judgement.attacked) if judgement and judgement.attacked else 0
        if not readings and self._by_loops and given > shown.board.attacks:
            left = f"It was last on a board with only {shown.board.attacks}."
            broken = BrokenRule(shown.steps, f"gives a board with {given} attacks", left)
            readings[""] = Reading(broken)
        # A board that is in doubt can clear a program, but not convict it.
        doubts = {name: doubt or one.broken.doubt for name, one in readings.items() if one.broken}
        kept = {name: reading for name, reading in readings.items() if not doubts.get(name)}
        doubt = doubt or "".join(doubts.values()) or "its steps do not lead to its answer"
        return MethodReport(kept, doubt, self._facts.has_exponential)

    def _doubt(self, judgement: Judgement | None, has_readings: bool) -> str:
        detection, shown = self._followed.detection, self._followed.follower
        name, boards = f"`{detection.candidate.variable.label}`", detection.candidate.boards
        report, asks_for_tree = self._followed.report, not self._shown.checker.is_local
        if judgement is None and not shown.solutions:
            return f"{name} was not seen to hold a solution"
        # Only a right answer has its method judged. Writing past an array can change it.
        if judgement and judgement.verdict is Verdict.WRONG and asks_for_tree:
            return "it gave another answer while its steps were watched"
        if shown.missed_answer and not has_readings:
            return f"{name} never held its answer"
        if asks_for_tree and judgement and not _accounts_for(shown, judgement):
            return report.doubt or f"{name} did not hold the solutions that it gave"
        if asks_for_tree and shown.hides_empty_rows and not self._facts.draws:
            return f"{name} seems always full, but some rows may be left from earlier tries"
        if asks_for_tree and detection.kind is SearchKind.LOCAL:
            return ""  # Whichever of its full boards is the current one, it is no tree search.
        # With only one variable that holds boards, there is no doubt which is the board.
        is_alone = all(other.boards <= boards for other in detection.others) and len(boards) > 1
        is_clear = is_alone and detection.kind is SearchKind.WHOLE_BOARDS
        return "" if is_clear else report.doubt

    def _stepwise(self, judgement: Judgement | None) -> Iterator[tuple[str, Reading]]:
        """The variable that is shown speaks, unless another keeps the rule where it does not."""
        shown, others = self._shown.follower, [o for o in self._others if o.checker.signs]
        for one in self._shown, *others:
            follower, reading = one.follower, one.reading(judgement)
            explains = 2 * follower.last_step_at >= shown.last_step_at
            if judgement:
                gave_none = not judgement.forms or judgement.stopped_short
                explains = gave_none or bool(follower.solutions)
            if explains and not reading.broken:
                yield "", reading
                return
        if self._shown.checker.broken and not shown.missed_answer:
            yield "", self._shown.reading(judgement)

    def _settled(self, judgement: Judgement | None) -> Iterator[tuple[str, Reading]]:
        known: dict[object, Reading] = {}
        end = Sample((), self._followed.follower.steps, self._draws) if judgement else None
        for variable in self._variables:
            for loop, samples in variable.sequences(end):
                boards = tuple(sample.queens for sample in samples)
                if not (_explains(boards, judgement) if judgement else len(boards) > 1):
                    continue
                for cost in COSTS if self._shown.checker.goes_by_cost else [PAIRS]:
                    if (boards, cost) not in known:
                        known[boards, cost] = read(samples, end, *self._rule, cost)
                    reading = replace(known[boards, cost], variable=variable.name)
                    has_gaps = loop in variable.unread or (variable.unread and not reading.moves)
                    if reading.broken and has_gaps:
                        continue
                    # A shorter run reads those loops by themselves, and the names must agree.
                    function, start = loop
                    for line in start, *sorted(self._scoring.get(function, ())):
                        yield f"{variable.name} at {function, line} by {cost}", reading


def _loop_of(record: Record) -> tuple[str, int]:
    return record.call.function, record.line


def _accounts_for(board: Follower, judgement: Judgement) -> bool:
    """Whether it held a solution, if the program rightly gave one or counted some."""
    return bool(board.solutions) or not judgement.forms or judgement.verdict is not Verdict.RIGHT


def _explains(boards: Sequence[Queens], judgement: Judgement) -> bool:
    """Whether they account for the answer. Its board may be turned, so only its cost counts."""
    if judgement.attacked:
        given = attacks(judgement.attacked)
        return given <= attacks(boards[-1]) and given in map(attacks, boards)
    return any(map(is_solved, boards)) or not judgement.forms or judgement.stopped_short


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

    def reading(self, judgement: Judgement | None) -> Reading:
        """In a search for one solution, nothing after it counts."""
        if judgement:
            self.checker.finish(self.follower.steps)
        broken, found = self.checker.broken, list(self.follower.solutions.values())
        is_for_one = judgement and len(found) == 1 and Form.ONE in judgement.forms
        broken = None if broken and is_for_one and broken.step > found[0] else broken
        return Reading(broken, self.checker.signs, self.follower.steps)


class _Sampled:
    """The full boards of one variable, as each loop and each function's start sees them."""

    def __init__(self, candidate: Candidate) -> None:
        self._variable, self._layout = candidate.variable, candidate.layout
        self.name = candidate.variable.expression
        self._snapshot: object = None
        self._now = Sample((), 0, 0)
        self._loops: dict[tuple[str, int], list[Sample]] = {}
        self._is_unread, self.unread = False, set[object]()
        """The loops that have seen it hold what is no board of ours."""
        self._begun = 0
        """How many loops had, at its last change. A later one, such as a printer's, saw nothing."""

    def follow(self, record: Record, step: int, draws: int) -> None:
        snapshot = self._variable.look(record) if self._variable.name in record.fresh else None
        if snapshot and snapshot is not self._snapshot:
            self._snapshot, queens = snapshot, self._layout.decode(snapshot.value)
            self._is_unread = queens is None
            if queens and NOWHERE not in queens and queens != self._now.queens:
                self._now, self._begun = Sample(queens, step, draws), len(self._loops)
                # A search leaves its loop at a solution, before the top sees it.
                for samples in () if attacks(queens) else self._loops.values():
                    self._add(samples, step)
        if self._now.queens and (record.loops or record.enters):
            self._add(self._loops.setdefault(loop := _loop_of(record), []), step)
            self.unread |= {loop} if self._is_unread else set()

    def sequences(self, end: Sample | None) -> Iterator[tuple[tuple[str, int], list[Sample]]]:
        for loop, samples in list(self._loops.items())[: self._begun or None]:
            if end:
                self._add(samples, end.step)
            yield loop, samples

    def _add(self, samples: list[Sample], step: int) -> None:
        if not samples or samples[-1].queens != self._now.queens:
            samples.append(self._now._replace(step=step))
