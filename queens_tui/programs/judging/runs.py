"""One run in a sandbox, within limits: untraced for its answer, or traced for its steps."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from msgspec.structs import replace

from queens_tui.engine.events import Event, Outcome, Solution
from queens_tui.engine.method_checkers import checker_for
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.event_checker import EventChecker
from queens_tui.errors import QueensError
from queens_tui.programs.languages import start
from queens_tui.programs.launch import CannotBuildError, Exit, Form, Mode, Request, Sizing
from queens_tui.programs.process.limits import Exceeded, Limits, Meter
from queens_tui.programs.process.source import ChildSource, R
from queens_tui.programs.reports import MethodReport
from queens_tui.programs.verdicts import Judgement, Verdict
from queens_tui.programs.verdicts.answer import own_size
from queens_tui.programs.verdicts.exits import guess_in, judge_exit, why_tied

_POLL = 0.02
_START_SECONDS = 60.0
_TRACING_COSTS = 3
"""How many times the time limit a traced run may take."""
_LEAD = 10_000
_VERDICTS = {Exceeded.CPU: Verdict.TIMEOUT, Exceeded.WALL: Verdict.UNSURE}


class _LimitError(Exception):
    def __init__(self, verdict: Verdict, problem: str) -> None:
        self.verdict, self.problem = verdict, problem


class Runner(NamedTuple):
    limits: Limits
    cancelled: threading.Event
    whole_folder: bool = False

    def answer(self, request: Request) -> Judgement:
        """A program whose N cannot be set is judged at its own, or at 0 if that is not known."""
        started = monotonic()
        try:
            with self._started(request) as source:
                if request.launch.yields_events:
                    return self._judge_events(source, request)
                self._wait(source, lambda: False, self.limits.seconds)
        except _LimitError as limit:
            if request.launch.tied_line and request.n != request.launch.written_n:
                return Judgement(request.n, Verdict.SKIPPED, why_tied(request.launch))
            seconds, verdict, problem = monotonic() - started, limit.verdict, limit.problem
            if guess := guess_in(request.launch, entry_matters=False):
                verdict, problem = Verdict.UNSURE, f"{problem}. But {guess}"
            return Judgement(request.n, verdict, problem, seconds=seconds, seed=request.seed)
        except QueensError as error:
            verdict = Verdict.UNSURE if isinstance(error, CannotBuildError) else Verdict.ERROR
            n = 0 if request.launch.sizing is Sizing.OWN else request.n
            return Judgement(n, verdict, str(error), seed=request.seed)
        if (exited := source.report(Exit)) is None:
            problem = source.final.message if source.final else "it was cancelled"
            return Judgement(request.n, Verdict.ERROR, problem, seed=request.seed)
        own = own_size(exited, request.launch) if request.launch.sizing is Sizing.OWN else request.n
        judgement = replace(judge_exit(exited, own or request.n, request)[0], n=own or 0)
        if source.child.lacks and judgement.verdict not in (Verdict.RIGHT, Verdict.SKIPPED):
            problem = f"{judgement.problem.rstrip('.')}. But {source.child.lacks}"
            return replace(judgement, verdict=Verdict.UNSURE, problem=problem)
        return judgement

    def trace(self, request: Request, until: type[R]) -> R | None:
        """The report of this kind. None if the traced run does not give it in time."""
        try:
            with self._started(replace(request, mode=Mode.REPORTS)) as source:
                self._wait(source, lambda: source.report(until), self.limits.seconds)
        except (_LimitError, QueensError):
            return None
        return source.report(until)

    def method_report(self, request: Request) -> MethodReport:
        try:
            with self._started(replace(request, mode=Mode.REPORTS)) as source:
                if request.launch.yields_events:
                    return self._check_events(source, request)
                seconds = _TRACING_COSTS * self.limits.seconds
                self._wait(source, lambda: source.report(MethodReport), seconds)
        except _LimitError as limit:
            return MethodReport(doubt=f"while its steps were watched, {limit.problem}")
        except QueensError as error:
            return MethodReport(doubt=str(error))
        return source.report(MethodReport) or MethodReport(doubt="no board was found in it")

    @contextmanager
    def _started(self, request: Request) -> Iterator[ChildSource]:
        child = start(request, True, self.whole_folder)
        with closing(ChildSource(Path(request.launch.path).name, child, _LEAD)) as source:
            source.wait_for(lambda: source.ready, _START_SECONDS)
            yield source

    def _wait(self, source: ChildSource, arrived: Callable[[], object], seconds: float) -> None:
        for _ in self._events(source, seconds):
            if arrived():
                return

    def _events(self, source: ChildSource, seconds: float) -> Iterator[list[Event]]:
        meter = Meter(source.child, self.limits._replace(seconds=seconds))
        while not (source.ending or self.cancelled.is_set()):
            yield source.take(_POLL)
            if (exceeded := meter.check()) and not source.final:
                raise _LimitError(_VERDICTS.get(exceeded, Verdict.ERROR), meter.describe(exceeded))

    def _judge_events(self, source: ChildSource, request: Request) -> Judgement:
        """A generator of events is right once it has a solution, unless it was to find all."""
        started, expect = monotonic(), request.homework.expect
        for events in self._events(source, self.limits.seconds):
            if not request.find_all and Solution in map(type, events):
                break
        else:
            ending, exited = source.ending, source.report(Exit) or Exit()
            if ending is None or ending.outcome not in (Outcome.SOLVED, Outcome.IMPOSSIBLE):
                unsolved = Verdict.GAVE_UP if exited.uses_random else Verdict.WRONG
                verdict = (
                    unsolved if ending and ending.outcome is not Outcome.ERROR else Verdict.ERROR
                )
                return Judgement(
                    request.n,
                    verdict,
                    ending.message if ending else "it was cancelled",
                    seconds=exited.seconds,
                    seed=request.seed,
                    uses_random=exited.uses_random,
                    stopped_short=verdict is not Verdict.ERROR and expect is None,
                )
        return Judgement(
            request.n,
            Verdict.RIGHT,
            forms=(expect or Form.ONE,),
            seconds=monotonic() - started,
            seed=request.seed,
            uses_random=request.launch.facts.mentions("rand", "rng"),
        )

    def _check_events(self, source: ChildSource, request: Request) -> MethodReport:
        problem = Problem(request.n, convention=request.preferred)
        checker, board = checker_for(request.homework.method, problem), EventChecker(problem)
        for events in self._events(source, self.limits.seconds):
            for event in events:
                if not (checker.broken or board.has_seen_solution):
                    board.admit(event)
                    checker.see(board.steps, tuple(board.board.queens))
            if checker.broken or board.has_seen_solution:
                break
        else:
            checker.finish(board.steps)
        return MethodReport(checker.broken, evidence=checker.evidence.value, steps=board.steps)
