"""One run in a sandbox, within limits: untraced for its answer, or traced for its steps."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from queens_tui.helpers.errors import QueensError
from queens_tui.programs.deciding.evidence import End, Evidence, evidence_of, unfinished
from queens_tui.programs.plan import CannotBuildError, EntryError, Exit, Guess, Mode, Request
from queens_tui.programs.process.pipe import Report
from queens_tui.programs.process.source import ChildSource
from queens_tui.programs.reports import FinalReport, MethodReport, Restart, Trace
from queens_tui.programs.starting import start
from queens_tui.sandbox.limits import Exceeded, Limits, Meter

T = TypeVar("T")
_POLL = 0.02
_START_SECONDS = 60.0
_TRACING_COSTS = 3
"""How many times the time limit a traced run may take."""
_LEAD = 10_000
_ENDS = {Exceeded.CPU: End.OUT_OF_TIME, Exceeded.WALL: End.NOT_RUN}


class _Ran(NamedTuple):
    """The report that was waited for, or else why there is none."""

    report: Report | None
    seconds: float = 0.0
    end: End = End.FINISHED
    problem: str = ""
    lacks: str = ""


def end_of(error: QueensError) -> End:
    """Of a program that cannot be planned or built."""
    if isinstance(error, EntryError):
        return End.BAD_ENTRY
    return End.NOT_RUN if isinstance(error, CannotBuildError) else End.CRASHED


class Runner(NamedTuple):
    limits: Limits
    cancelled: threading.Event
    whole_folder: bool = False
    jobs: int = 1
    """How many of one program's runs may go at once."""

    def each(self, work: Callable[[int], T], numbers: Sequence[int]) -> list[T]:
        with ThreadPoolExecutor(self.jobs) as pool:
            return list(pool.map(work, numbers))

    def answer(self, request: Request, seconds: float) -> Evidence:
        ran = self._run(request, seconds, Exit)
        run = unfinished(request, ran.end, ran.problem, ran.seconds)
        if isinstance(ran.report, Exit):
            run = replace(evidence_of(ran.report, request), seconds=ran.seconds)
        return replace(run, guesses=(Guess(ran.lacks), *run.guesses)) if ran.lacks else run

    def trace(self, request: Request, end: End) -> tuple[Trace, float]:
        """With the time that it took. `end` is that of the untraced run."""
        may_be_experiment = end is End.OUT_OF_TIME and request.plan.facts.draws
        wanted = (Restart, FinalReport) if may_be_experiment else (FinalReport,)
        request = replace(request, mode=Mode.REPORTS, every_line=end is End.CRASHED)
        ran = self._run(request, self.limits.seconds, *wanted)
        if isinstance(ran.report, FinalReport):
            return ran.report.trace, ran.seconds
        return Trace(starts_again=bool(ran.report)), ran.seconds

    def method_report(self, request: Request) -> tuple[MethodReport, float]:
        seconds = _TRACING_COSTS * self.limits.seconds
        ran = self._run(replace(request, mode=Mode.REPORTS), seconds, MethodReport, FinalReport)
        if isinstance(ran.report, MethodReport):
            return ran.report, ran.seconds
        watched = f"while its steps were watched, {ran.problem}"
        doubt = watched if ran.problem else "no board was found in it"
        return MethodReport(doubt=doubt), ran.seconds

    def _run(self, request: Request, seconds: float, *wanted: type[Report]) -> _Ran:
        if self.cancelled.is_set():
            raise CancelledError
        try:
            child = start(request, True, self.whole_folder, self.cancelled)
        except QueensError as error:
            return _Ran(None, 0, end_of(error), str(error))
        with closing(ChildSource(Path(request.plan.path).name, child, _LEAD)) as source:
            source.wait_for(lambda: source.ready, _START_SECONDS)
            meter = Meter(child, self.limits._replace(seconds=seconds))
            while not self.cancelled.is_set():
                source.take(_POLL)
                final, exceeded = source.final, meter.check()
                report = next(filter(None, map(source.report, wanted)), None)
                if exceeded is Exceeded.DISK or (exceeded and not (report or final)):
                    end = _ENDS.get(exceeded, End.CRASHED)
                    return _Ran(None, meter.seconds, end, meter.describe(exceeded), child.lacks)
                if report:
                    return _Ran(report, meter.seconds, lacks=child.lacks)
                if final:
                    # Only a Python program runs in the process that ended, and so can end it.
                    is_its_own = source.has_begun and request.plan.language == "python"
                    end = End.CRASHED if is_its_own else End.NOT_RUN
                    return _Ran(None, meter.seconds, end, final.message, child.lacks)
        raise CancelledError
