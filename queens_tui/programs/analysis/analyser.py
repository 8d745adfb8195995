"""One traced run of a program: it is rehearsed, followed and judged without a second start."""

import ast
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NoReturn

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.board import Board, Queens
from queens_tui.engine.events import NOWHERE, Ending, Event, Outcome, Reject
from queens_tui.engine.phrases import Names
from queens_tui.engine.problem import UNSOLVABLE
from queens_tui.engine.totals import total_solutions
from queens_tui.programs.analysis import line_log as line_log
from queens_tui.programs.analysis.candidates import Variable
from queens_tui.programs.analysis.describing import (
    describe,
    direction,
    nothing_found,
    shared_rows,
)
from queens_tui.programs.analysis.detection import Detection, SearchKind, detect
from queens_tui.programs.analysis.diagnosis import Diagnosis
from queens_tui.programs.analysis.follower import (
    DepthFirstFollower,
    Follower,
    WholeBoardFollower,
)
from queens_tui.programs.analysis.layouts import is_solved
from queens_tui.programs.analysis.records import Record
from queens_tui.programs.analysis.reports import BoardReport, FinalReport, Mistake
from queens_tui.programs.analysis.tries import find_try_loop, stops_a_row_short
from queens_tui.programs.answers import GivenAnswer
from queens_tui.programs.process.sender import Sender
from queens_tui.programs.python.errors import located
from queens_tui.programs.python.launch import Request, Sizing
from queens_tui.programs.python.running import (
    Exit,
    Output,
    flush_files,
    run_program,
)
from queens_tui.programs.python.tracer import Tracer
from queens_tui.programs.truth import UNREAD, judge_run, size_of
from queens_tui.programs.verdicts import Judgement, Verdict
from queens_tui.text import plural, printable

_DETECT_AFTER = 12_000, 50_000, 200_000
"""The lines after which the board is looked for. Lines, unlike seconds, make runs repeat."""
_CHECK_EVERY = 64
_IDLE_LINES = {
    SearchKind.DEPTH_FIRST: 10**6,
    SearchKind.LOCAL: 5 * 10**6,
    SearchKind.WHOLE_BOARDS: 5 * 10**6,
}
_CIRCLING_STEPS = 20_000
_DEEPEST = 5000
_OWN_FRAMES = 150


class _Followed(Struct):
    detection: Detection
    board_report: BoardReport
    follower: Follower
    diagnosis: Diagnosis


class Analyser:
    """`leave` ends the process: an exception would be the program's to catch."""

    def __init__(self, request: Request, sender: Sender, leave: Callable[[], NoReturn]) -> None:
        self._request, self._sender, self._leave = request, sender, leave
        self._path = Path(request.launch.path)
        self._tree = ast.parse(self._path.read_bytes())
        self._wanted = wanted = Variable.parse(request.board) if request.board else None
        self._output = Output(request.echo)
        expression = wanted.name if wanted and wanted.computed else ""
        self._tracer = Tracer(self._path, self._output, self._collect, expression)
        self._collected: list[Record] = []
        self._followed: _Followed | None = None
        self._boards_lately: set[Queens] = set()

    def run(self) -> NoReturn:
        request = self._request
        sys.setrecursionlimit(sys.getrecursionlimit() + _OWN_FRAMES)
        self._end(
            run_program(request.launch, request.n, request.seed, self._output, self._tracer.on_call)
        )

    def _collect(self, record: Record) -> None:
        self._collected.append(record)
        if record.enters:
            self._check_depth(record)
        if record.number in _DETECT_AFTER:
            detection, last = self._choose(), record.number == _DETECT_AFTER[-1]
            if detection and (detection.proven or last):
                self._begin(detection)
            elif last:
                still = nothing_found(self._collected, self._wanted, self._request.launch)
                self._stop(record, f"it was stopped here, perhaps in an endless loop: {still}")

    def _choose(self) -> Detection | None:
        launch = self._request.launch
        n = launch.written_n if launch.sizing is Sizing.OWN else self._request.n
        return detect(self._collected, n, launch.sizing is Sizing.ARGUMENT, self._wanted)

    def _begin(self, detection: Detection) -> None:
        """Play the rehearsal again from its notes, and carry on from there."""
        request, candidate, records = self._request, detection.candidate, self._collected
        doubt, tried = "" if self._wanted else detection.doubt, ""
        follower: Follower
        if detection.kind is SearchKind.DEPTH_FIRST:
            loop = find_try_loop(candidate, records)
            short = stops_a_row_short(candidate)
            if short:
                fate = "is inferred" if loop else "is never seen"
                doubt = f"the last queen never reaches it, and {fate}"
            tried = loop.variable if loop else ""
            follower = DepthFirstFollower(candidate, self._emit, loop, short)
        else:
            follower = WholeBoardFollower(candidate, self._emit, detection.kind is SearchKind.LOCAL)
        by = direction(detection, tried, self._tree)
        board_report = describe(detection, doubt, by, request.preferred, request.launch)
        diagnosis = Diagnosis([candidate, *detection.others], _names(board_report))
        self._followed = _Followed(detection, board_report, follower, diagnosis)
        self._sender.flush(report=board_report)
        self._tracer.listener = self._follow
        for record in records:
            follower.follow(record)
        self._collected = []

    def _follow(self, record: Record) -> None:
        followed = self._followed
        assert followed
        followed.follower.follow(record)
        if record.enters:
            self._check_depth(record)
        elif record.number % _CHECK_EVERY == 0:
            idle = record.number - followed.follower.last_step_at
            # A step of a local search may weigh every move, and every pair of queens for each.
            if idle > max(_IDLE_LINES[followed.detection.kind], 4 * followed.board_report.n**4):
                problem = f"it has run {idle // 10**6:,} million lines with no change to the board"
                self._stop(record, f"{problem}, and was stopped. Is this an endless loop?")

    def _emit(self, event: Event, records: Sequence[Record]) -> None:
        assert self._followed
        follower = self._followed.follower
        self._sender.emit(event)
        self._followed.diagnosis.note(event, records, follower.board, follower.steps)
        if not isinstance(event, Reject) and len(self._boards_lately) <= 2 * follower.board.n:
            self._boards_lately.add(tuple(follower.board.queens))
        if follower.steps % _CIRCLING_STEPS == 0:
            if (count := len(self._boards_lately)) <= 2 * follower.board.n:
                problem = f"it keeps coming back to the same {plural(max(count, 1), 'board')}"
                self._stop(records[-1], f"{problem}, and was stopped. Is this an endless loop?")
            self._boards_lately.clear()

    def _check_depth(self, record: Record) -> None:
        """Python's own error could strike inside the tracer, and so end the tracing unseen."""
        depth = record.call.depth
        if depth >= min(sys.getrecursionlimit() - _OWN_FRAMES, _DEEPEST) and depth > 100:
            problem = f"it recursed {depth:,} calls deep (RecursionError). Is a base case missing?"
            self._stop(record, problem, record.call.called_from - 1)

    def _stop(self, record: Record, problem: str, line: int = NOWHERE) -> NoReturn:
        line = record.shown_line if line == NOWHERE else line
        sys.setrecursionlimit(sys.getrecursionlimit() + 1000)
        self._end(Exit(problem=located(self._path, line, problem), line=line))

    def _end(self, exited: Exit) -> NoReturn:
        sys.settrace(None)
        flush_files()
        if self._collected and not self._followed and (detection := self._choose()):
            self._begin(detection)
        if followed := self._followed:
            followed.follower.finish()
            final_report = self._conclude(followed, exited)
            ending = self._ending(followed, final_report)
        else:
            final_report, ending = self._conclude_unseen(exited)
        if exited.problem:
            ending = Ending(Outcome.ERROR, exited.problem, exited.line)
            final_report = replace(
                final_report, mistake=Mistake(final_report.steps, exited.problem, crash=True)
            )
        elif exited.line != NOWHERE and ending.outcome is not Outcome.ERROR:
            left = located(self._path, exited.line, "it called sys.exit().")
            ending = Ending(ending.outcome, f"{ending.message} {left}", square=ending.square)
        self._sender.flush(ending, final_report)
        self._leave()

    def _conclude_unseen(self, exited: Exit) -> tuple[FinalReport, Ending]:
        """With no board, there are still its answer and its last lines."""
        request, records = self._request, self._collected
        n = size_of(request, exited, self._output)
        judgement, _ = judge_run(request.launch, n, exited, self._output)
        wrong = judgement.problem if judgement.verdict is Verdict.WRONG else ""
        problem = nothing_found(records, self._wanted, request.launch, wrong)
        said = located(
            self._path, NOWHERE, problem + (shared_rows(self._tree, "") if wrong else "")
        )
        kept = records[-line_log.MOST_LINES :]
        lines = line_log.pack(kept, len(records) - len(kept), {}) if kept else b""
        return FinalReport(0, lines, judgement), Ending(Outcome.ERROR, said)

    def _conclude(self, followed: _Followed, exited: Exit) -> FinalReport:
        follower, board_report = followed.follower, followed.board_report
        judgement, answer = judge_run(self._request.launch, board_report.n, exited, self._output)
        mistake = None
        if not (exited.problem or self._output.overflowed):
            if answer and answer.boards and not follower.solutions:
                _show_answer(answer, followed)
            judgement = _as_seen(judgement, answer, followed)
            mistake = followed.diagnosis.conclude(
                follower, answer, judgement, self._results(exited)
            )
        if mistake:
            aliased = shared_rows(self._tree, followed.detection.candidate.variable.name)
            mistake = replace(mistake, sentence=mistake.sentence + aliased)
        if mistake and board_report.doubt:
            # A board that is in doubt is no ground for a complaint, though it may explain one.
            hedged = replace(mistake, sentence=f"If the board was read rightly: {mistake.sentence}")
            mistake = hedged if judgement.verdict is Verdict.WRONG else None
        return FinalReport(follower.steps, follower.last_lines(), judgement, mistake)

    def _results(self, exited: Exit) -> Iterator[tuple[str, object]]:
        yield from ((f"`{name}`", value) for name, value in exited.variables.items())
        yield from (("its result", value) for value in [exited.result, *self._tracer.returned])

    def _ending(self, followed: _Followed, final_report: FinalReport) -> Ending:
        name, n = printable(self._path.name), followed.board_report.n
        found = len(followed.follower.solutions)
        if mistake := final_report.mistake:
            said = f"{name} went wrong at step {mistake.step:,}. {mistake.sentence}"
            return Ending(Outcome.GAVE_UP, printable(said))
        if n in UNSOLVABLE:
            return Ending(Outcome.IMPOSSIBLE, f"{name} is right: N = {n} has no solution.")
        if final_report.judgement.verdict is Verdict.GAVE_UP:
            return Ending(
                Outcome.GAVE_UP, f"{name}{final_report.judgement.problem.removeprefix('it')}."
            )
        if not found:
            return Ending(Outcome.GAVE_UP, f"{name} has ended, and its board was never solved.")
        total = total_solutions(n) if found > 1 else None
        tally = f"{found:,} of {total:,} solutions" if total else plural(found, "solution")
        return Ending(Outcome.SOLVED, f"{name} found {tally}.")


def _show_answer(answer: GivenAnswer, followed: _Followed) -> None:
    """A printed grid may be the board turned over, so the follower's own view comes first."""
    follower, given = followed.follower, next(filter(is_solved, answer.boards), answer.boards[-1])
    unseen = answer.verb == "returned" and not follower.as_shown(given)
    if is_solved(given) or (unseen and not followed.board_report.depth_first):
        follower.show_answer(given)


def _as_seen(judgement: Judgement, answer: GivenAnswer | None, followed: _Followed) -> Judgement:
    """The ruling on its answer, in the light of the boards that it has had."""
    follower = followed.follower
    if judgement.verdict is Verdict.GAVE_UP and follower.solutions:
        if answer is None:
            return replace(judgement, verdict=Verdict.ERROR, problem=UNREAD)
        return replace(judgement, verdict=Verdict.WRONG, problem=f"it {answer.verb} no solution")
    if not (answer and judgement.attacked):
        return judgement
    shown = follower.as_shown(judgement.attacked)
    if shown and (pair := Board.of(shown).first_attack()):
        clash = _names(followed.board_report).clash(*pair)
        return replace(judgement, problem=f"{judgement.problem}: the queens {clash}")
    if answer.verb == "printed" and follower.solutions:
        doubt = "its search never had that board, so its output may have been misread"
        return replace(judgement, verdict=Verdict.ERROR, problem=f"{judgement.problem}; {doubt}")
    return judgement


def _names(board_report: BoardReport) -> Names:
    return Names(board_report.n, board_report.convention.by, board_report.convention.labels)
