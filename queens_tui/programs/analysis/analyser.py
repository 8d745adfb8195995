"""One traced run: its board is found, followed and judged, though the program starts only once."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NoReturn

from queens_tui.engine.board import Queens
from queens_tui.engine.events import Event, Load, Outcome, Reject
from queens_tui.engine.problem import DEFAULT_N
from queens_tui.helpers.text import plural
from queens_tui.programs.analysis import conclusion
from queens_tui.programs.analysis.candidates import Candidate, Variable
from queens_tui.programs.analysis.describing import describe, direction, nothing_found
from queens_tui.programs.analysis.detection import Detection, SearchKind
from queens_tui.programs.analysis.detection.choosing import detect
from queens_tui.programs.analysis.diagnosis import Diagnosis
from queens_tui.programs.analysis.follower import DepthFirstFollower, Follower, WholeBoardFollower
from queens_tui.programs.analysis.method import MethodCheck
from queens_tui.programs.analysis.records import Record
from queens_tui.programs.analysis.scoring_lines import Scoring, scoring_functions, scoring_lines
from queens_tui.programs.analysis.tries import TryLoop, find_try_loop, stops_a_row_short
from queens_tui.programs.plan import Exit, Mode, Request, Sizing
from queens_tui.programs.process.pipe import Sender
from queens_tui.programs.reports import Restart

_DETECT_AFTER = 12_000, 50_000, 200_000
"""The lines after which the board is looked for. Lines, unlike seconds, make runs repeat."""
CHECK_EVERY, _OFTEN = 64, 100
_IDLE_LINES = {True: 10**6, False: 5 * 10**6}
"""By whether the search is depth first."""
_CIRCLING_STEPS = 20_000

Stop = Callable[[int, str], NoReturn]
"""Ends the program at a line, for a reason, and calls `Analyser.end`."""


class Analyser:
    """`random_state` gives a value that changes whenever the program draws a random number."""

    def __init__(
        self, request: Request, sender: Sender, stop: Stop, random_state: Callable[[], object]
    ) -> None:
        self.take: Callable[[Record], None] = self._collect
        """Give it each record in turn."""
        self._request, self._sender, self._stop = request, sender, stop
        self._wanted = Variable.parse(request.board) if request.board else None
        self._collected: list[Record] = []
        self._followed: conclusion.Followed | None = None
        self._method: MethodCheck | None = None
        self._boards_lately: set[Queens] = set()
        self._random_state, self._last_random_state = random_state, random_state()
        self._excused_until = 0
        self._sends_events = request.mode is Mode.EVENTS
        self.quiet: set[str] = set()
        """The functions that have run often, and in which the board has never changed."""
        self.is_idle = False
        """Whether the square being tried is of no interest, so that what changes nothing needs no
        record: a line, or a call of a quiet function."""
        self.boards: set[str] | None = None
        """If set, the only variables whose lists of lists are of interest."""
        self.scoring_lines: frozenset[int] = frozenset()
        """Lines of the main file that need no record, unless they change a collection. Their
        numbers still count, and each multiple of `CHECK_EVERY` must be given."""

    @property
    def has_board(self) -> bool:
        return self._followed is not None

    def end(self, exited: Exit) -> None:
        if self._collected and not self._followed and (detection := self._detect()):
            self._begin(detection)
        if self._followed:
            self._followed.follower.finish()
            report, ending = conclusion.conclude(self._followed, exited, self._request)
        else:
            report, ending = conclusion.without_board(self._collected, exited, self._request)
        if self._method:
            judgement = None if report.crashed else report.judgement
            self._sender.flush(report=self._method.report(judgement))
        report, ending = conclusion.with_remark(report, ending, exited, self._request)
        self._sender.flush(ending, report)

    def _collect(self, record: Record) -> None:
        self._collected.append(record)
        if record.number in _DETECT_AFTER:
            detection, last = self._detect(), record.number == _DETECT_AFTER[-1]
            if detection and (detection.proven or last):
                self._begin(detection)
            elif last:
                still = nothing_found(self._collected, self._wanted, self._request.plan)
                why = "" if self._has_drawn() else ", perhaps in an endless loop"
                self._stop(record.shown_line, f"it was stopped here{why}: {still}")

    def _detect(self) -> Detection | None:
        plan = self._request.plan
        n: int | None = self._request.n
        if plan.sizing is Sizing.OWN:
            n = plan.written_n or (DEFAULT_N if DEFAULT_N in plan.facts.numbers else None)
        search = conclusion.search_in(self._collected, plan)
        if n == 1 and search and not any(record.loops for record in search):
            return None  # Any array of zeros would pass for a solution.
        return detect(self._collected, n, plan.sizing is Sizing.ARGUMENT, self._wanted)

    def _begin(self, detection: Detection) -> None:
        """Follow the collected records, and carry on from there."""
        request, candidate, records = self._request, detection.candidate, self._collected
        doubt, tried, loop = "" if self._wanted else detection.doubt, "", None
        follower: Follower
        if detection.kind is SearchKind.DEPTH_FIRST:
            loop = find_try_loop(candidate, records)
            short = stops_a_row_short(candidate)
            short = short and (not loop or _takes_last(candidate, loop, records))
            if short:
                fate = "is inferred" if loop else "is never seen"
                doubt = f"the last queen never reaches it, and {fate}"
            tried = loop.variable if loop else ""
            follower = DepthFirstFollower(candidate, self._emit, loop, short)
        else:
            follower = WholeBoardFollower(candidate, self._emit, detection.kind is SearchKind.LOCAL)
        follower.keeps_lines = self._sends_events and not request.echo  # An echo has no screen.
        by = direction(detection, tried, request.plan.facts)
        report = describe(detection, doubt, by, request.preferred, request.plan, bool(tried))
        diagnosis = Diagnosis([candidate, *detection.others], report.names, request.plan, loop)
        self._followed = conclusion.Followed(detection, report, follower, diagnosis)
        self._sender.flush(report=report)
        scoring: Scoring = {}
        every_line = follower.keeps_lines or request.every_line
        if not (report.depth_first or every_line):
            scoring = scoring_functions(records, detection)
            self.scoring_lines = scoring_lines(records, scoring, request.plan)
        if request.task.method:
            self._method = MethodCheck(self._followed, request, scoring)
        self.take, self._collected = self._follow, []
        stepping = set()
        for record in records:
            self._follow(record)
            if follower.last_step_at == record.number:
                stepping.add(record.call.function)
        if tried and not (every_line or follower.implies_last or request.task.method):
            calls = Counter(record.call.function for record in records if record.enters)
            self.quiet = {name for name in calls if calls[name] > _OFTEN} - stepping
            self.boards = {board.variable.name for board in (candidate, *detection.others)}

    def _follow(self, record: Record) -> None:
        followed = self._followed
        assert followed
        follower = followed.follower
        before = follower.trying
        follower.follow(record)
        if self.boards and (trying := follower.trying) is not before:
            cares = followed.diagnosis.cares_about
            self.is_idle = trying is not None and not cares(follower.board, trying[1], trying[2])
        if self._method and (report := self._method.follow(record)):
            self._sender.flush(report=report)
            self._method = None
        if record.number % CHECK_EVERY == 0:
            idle = record.number - max(follower.last_step_at, self._excused_until)
            # A step of a local search may score every move, and every pair of queens for each.
            if idle > max(_IDLE_LINES[followed.report.depth_first], 4 * followed.report.n**4):
                lines = f"{idle // 10**6:,} million lines"
                self._suspect(record, f"it has run {lines} with no change to the board")

    def _emit(self, event: Event, records: Sequence[Record]) -> None:
        assert self._followed
        follower = self._followed.follower
        if self._sends_events:
            self._sender.emit(event)
        elif type(event) is Load and event.after is Outcome.SOLVED:
            self._sender.flush(report=Restart())
        self._followed.diagnosis.note(event, records, follower.board, follower.steps)
        if self._method:
            self._method.see(event)
        if type(event) is not Reject and len(self._boards_lately) <= 2 * follower.board.n:
            self._boards_lately.add(tuple(follower.board.queens))
        if follower.steps % _CIRCLING_STEPS == 0:
            if (count := len(self._boards_lately)) <= 2 * follower.board.n:
                boards = plural(max(count, 1), "board")
                self._suspect(records[-1], f"it keeps coming back to the same {boards}")
            self._boards_lately.clear()

    def _suspect(self, record: Record, problem: str) -> None:
        """A search that is still drawing random numbers may yet get somewhere."""
        if not self._has_drawn():
            self._stop(record.shown_line, f"{problem}, and was stopped. Is this an endless loop?")
        self._excused_until = record.number

    def _has_drawn(self) -> bool:
        """Since this was last asked."""
        before, self._last_random_state = self._last_random_state, self._random_state()
        return before != self._last_random_state


def _takes_last(candidate: Candidate, loop: TryLoop, records: Sequence[Record]) -> bool:
    follower = DepthFirstFollower(candidate, lambda event, records: None, loop, True)
    follower.keeps_lines = False
    for record in records:
        follower.follow(record)
    return bool(follower.solutions)
