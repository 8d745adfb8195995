"""One traced run of a program: it is rehearsed, followed and judged without a second start."""

import ast
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NoReturn

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.board import Board
from queens_tui.engine.events import NOWHERE, Ending, Event, Outcome, Reject
from queens_tui.engine.outside.blaming import located
from queens_tui.engine.outside.parcels import Sender
from queens_tui.engine.outside.programs import trail
from queens_tui.engine.outside.programs.answers import Answer
from queens_tui.engine.outside.programs.describing import (
    describe,
    direction,
    nothing_found,
    shared_rows,
)
from queens_tui.engine.outside.programs.diagnosis import Diagnosis
from queens_tui.engine.outside.programs.follower import (
    DepthFirstFollower,
    Follower,
    WholeBoardFollower,
)
from queens_tui.engine.outside.programs.hypotheses import Holder
from queens_tui.engine.outside.programs.launch import Order, Sizing
from queens_tui.engine.outside.programs.layouts import Queens, is_solved
from queens_tui.engine.outside.programs.moments import Moment
from queens_tui.engine.outside.programs.rehearsal import Choice, Style, choose
from queens_tui.engine.outside.programs.running import (
    Finish,
    Output,
    flush_files,
    run_program,
)
from queens_tui.engine.outside.programs.tracer import Tracer
from queens_tui.engine.outside.programs.tries import find_try_loop, stops_a_row_short
from queens_tui.engine.outside.programs.truth import UNREAD, rule_on_run, size_of
from queens_tui.engine.outside.reports import Closing, Fault, Finding
from queens_tui.engine.outside.totals import total_solutions
from queens_tui.engine.outside.verdicts import Ruling, Verdict
from queens_tui.engine.phrases import Names
from queens_tui.engine.problem import UNSOLVABLE
from queens_tui.text import plural, printable

_REHEARSALS = 12_000, 50_000, 200_000
"""The lines after which the board is looked for. Lines, unlike seconds, make runs repeat."""
_CHECK_EVERY = 64
_IDLE_LINES = {Style.DEPTH_FIRST: 10**6, Style.LOCAL: 5 * 10**6, Style.WHOLE_BOARDS: 5 * 10**6}
_CIRCLING_STEPS = 20_000
_DEEPEST = 5000
_OWN_FRAMES = 150


class _Followed(Struct):
    choice: Choice
    finding: Finding
    follower: Follower
    diagnosis: Diagnosis


class Watcher:
    """`leave` ends the process: an exception would be the program's to catch."""

    def __init__(self, order: Order, sender: Sender, leave: Callable[[], NoReturn]) -> None:
        self._order, self._sender, self._leave = order, sender, leave
        self._path = Path(order.launch.path)
        self._tree = ast.parse(self._path.read_bytes())
        self._wanted = wanted = Holder.parse(order.board) if order.board else None
        self._output = Output(order.echo)
        expression = wanted.name if wanted and wanted.computed else ""
        self._tracer = Tracer(self._path, self._output, self._rehearse, expression)
        self._rehearsed: list[Moment] = []
        self._followed: _Followed | None = None
        self._boards_lately: set[Queens] = set()

    def run(self) -> NoReturn:
        order = self._order
        sys.setrecursionlimit(sys.getrecursionlimit() + _OWN_FRAMES)
        self._end(
            run_program(order.launch, order.n, order.seed, self._output, self._tracer.on_call)
        )

    def _rehearse(self, moment: Moment) -> None:
        self._rehearsed.append(moment)
        if moment.enters:
            self._check_depth(moment)
        if moment.number in _REHEARSALS:
            choice, last = self._choose(), moment.number == _REHEARSALS[-1]
            if choice and (choice.proven or last):
                self._begin(choice)
            elif last:
                still = nothing_found(self._rehearsed, self._wanted, self._order.launch)
                self._stop(moment, f"it was stopped here, perhaps in an endless loop: {still}")

    def _choose(self) -> Choice | None:
        launch = self._order.launch
        n = launch.written_n if launch.sizing is Sizing.OWN else self._order.n
        return choose(self._rehearsed, n, launch.sizing is Sizing.ARGUMENT, self._wanted)

    def _begin(self, choice: Choice) -> None:
        """Play the rehearsal again from its notes, and carry on from there."""
        order, hypothesis, moments = self._order, choice.hypothesis, self._rehearsed
        doubt, tried = "" if self._wanted else choice.doubt, ""
        follower: Follower
        if choice.style is Style.DEPTH_FIRST:
            loop = find_try_loop(hypothesis, moments)
            short = stops_a_row_short(hypothesis)
            if short:
                fate = "is inferred" if loop else "is never seen"
                doubt = f"the last queen never reaches it, and {fate}"
            tried = loop.variable if loop else ""
            follower = DepthFirstFollower(hypothesis, self._tell, loop, short)
        else:
            follower = WholeBoardFollower(hypothesis, self._tell, choice.style is Style.LOCAL)
        by = direction(choice, tried, self._tree)
        finding = describe(choice, doubt, by, order.habit, order.launch)
        diagnosis = Diagnosis([hypothesis, *choice.others], _names(finding))
        self._followed = _Followed(choice, finding, follower, diagnosis)
        self._sender.flush(report=finding)
        self._tracer.listener = self._follow
        for moment in moments:
            follower.follow(moment)
        self._rehearsed = []

    def _follow(self, moment: Moment) -> None:
        followed = self._followed
        assert followed
        followed.follower.follow(moment)
        if moment.enters:
            self._check_depth(moment)
        elif moment.number % _CHECK_EVERY == 0:
            idle = moment.number - followed.follower.last_told
            # A step of a local search may weigh every move, and every pair of queens for each.
            if idle > max(_IDLE_LINES[followed.choice.style], 4 * followed.finding.n**4):
                problem = f"it has run {idle // 10**6:,} million lines with no change to the board"
                self._stop(moment, f"{problem}, and was stopped. Is this an endless loop?")

    def _tell(self, event: Event, moments: Sequence[Moment]) -> None:
        assert self._followed
        follower = self._followed.follower
        self._sender.emit(event)
        self._followed.diagnosis.note(event, moments, follower.board, follower.steps)
        if not isinstance(event, Reject) and len(self._boards_lately) <= 2 * follower.board.n:
            self._boards_lately.add(tuple(follower.board.queens))
        if follower.steps % _CIRCLING_STEPS == 0:
            if (count := len(self._boards_lately)) <= 2 * follower.board.n:
                problem = f"it keeps coming back to the same {plural(max(count, 1), 'board')}"
                self._stop(moments[-1], f"{problem}, and was stopped. Is this an endless loop?")
            self._boards_lately.clear()

    def _check_depth(self, moment: Moment) -> None:
        """Python's own error could strike inside the tracer, and so end the tracing unseen."""
        depth = moment.call.depth
        if depth >= min(sys.getrecursionlimit() - _OWN_FRAMES, _DEEPEST) and depth > 100:
            problem = f"it recursed {depth:,} calls deep (RecursionError). Is a base case missing?"
            self._stop(moment, problem, moment.call.called_from - 1)

    def _stop(self, moment: Moment, problem: str, line: int = NOWHERE) -> NoReturn:
        line = moment.shown_line if line == NOWHERE else line
        sys.setrecursionlimit(sys.getrecursionlimit() + 1000)
        self._end(Finish(problem=located(self._path, line, problem), line=line))

    def _end(self, finish: Finish) -> NoReturn:
        sys.settrace(None)
        flush_files()
        if self._rehearsed and not self._followed and (choice := self._choose()):
            self._begin(choice)
        if followed := self._followed:
            followed.follower.finish()
            closing = self._conclude(followed, finish)
            ending = self._ending(followed, closing)
        else:
            closing, ending = self._conclude_unseen(finish)
        if finish.problem:
            ending = Ending(Outcome.ERROR, finish.problem, finish.line)
            closing = replace(closing, fault=Fault(closing.steps, finish.problem, crash=True))
        elif finish.line != NOWHERE and ending.outcome is not Outcome.ERROR:
            left = located(self._path, finish.line, "it called sys.exit().")
            ending = Ending(ending.outcome, f"{ending.message} {left}", square=ending.square)
        self._sender.flush(ending, closing)
        self._leave()

    def _conclude_unseen(self, finish: Finish) -> tuple[Closing, Ending]:
        """With no board, there are still its answer and its last lines."""
        order, moments = self._order, self._rehearsed
        n = size_of(order, finish, self._output)
        ruling, _ = rule_on_run(order.launch, n, finish, self._output)
        wrong = ruling.problem * (ruling.verdict is Verdict.WRONG)
        problem = nothing_found(moments, self._wanted, order.launch, wrong)
        said = located(self._path, NOWHERE, problem + shared_rows(self._tree, "") * bool(wrong))
        kept = moments[-trail.MOST_LINES :]
        lines = trail.pack(kept, len(moments) - len(kept), {}) if kept else b""
        return Closing(0, lines, ruling), Ending(Outcome.ERROR, said)

    def _conclude(self, followed: _Followed, finish: Finish) -> Closing:
        follower, finding = followed.follower, followed.finding
        ruling, answer = rule_on_run(self._order.launch, finding.n, finish, self._output)
        fault = None
        if not (finish.problem or self._output.overflowed):
            if answer and answer.boards and not follower.solutions:
                _show_answer(answer, followed)
            ruling = _as_seen(ruling, answer, followed)
            fault = followed.diagnosis.conclude(follower, answer, ruling, self._results(finish))
        if fault:
            aliased = shared_rows(self._tree, followed.choice.hypothesis.holder.name)
            fault = replace(fault, sentence=fault.sentence + aliased)
        if fault and finding.doubt:
            # A board that is in doubt is no ground for a complaint, though it may explain one.
            hedged = replace(fault, sentence=f"If the board was read rightly: {fault.sentence}")
            fault = hedged if ruling.verdict is Verdict.WRONG else None
        return Closing(follower.steps, follower.epilogue(), ruling, fault)

    def _results(self, finish: Finish) -> Iterator[tuple[str, object]]:
        yield from ((f"`{name}`", value) for name, value in finish.variables.items())
        yield from (("its result", value) for value in [finish.result, *self._tracer.returned])

    def _ending(self, followed: _Followed, closing: Closing) -> Ending:
        name, n = printable(self._path.name), followed.finding.n
        found = len(followed.follower.solutions)
        if fault := closing.fault:
            said = f"{name} went wrong at step {fault.step:,}. {fault.sentence}"
            return Ending(Outcome.GAVE_UP, printable(said))
        if n in UNSOLVABLE:
            return Ending(Outcome.IMPOSSIBLE, f"{name} is right: N = {n} has no solution.")
        if closing.ruling.verdict is Verdict.GAVE_UP:
            return Ending(Outcome.GAVE_UP, f"{name}{closing.ruling.problem.removeprefix('it')}.")
        if not found:
            return Ending(Outcome.GAVE_UP, f"{name} has ended, and its board was never solved.")
        total = total_solutions(n) if found > 1 else None
        tally = f"{found:,} of {total:,} solutions" if total else plural(found, "solution")
        return Ending(Outcome.SOLVED, f"{name} found {tally}.")


def _show_answer(answer: Answer, followed: _Followed) -> None:
    """A printed grid may be the board turned over, so the follower's own view comes first."""
    follower, given = followed.follower, next(filter(is_solved, answer.boards), answer.boards[-1])
    unseen = answer.verb == "returned" and not follower.as_shown(given)
    if is_solved(given) or (unseen and not followed.finding.depth_first):
        follower.show_answer(given)


def _as_seen(ruling: Ruling, answer: Answer | None, followed: _Followed) -> Ruling:
    """The ruling on its answer, in the light of the boards that it has had."""
    follower = followed.follower
    if ruling.verdict is Verdict.GAVE_UP and follower.solutions:
        if answer is None:
            return replace(ruling, verdict=Verdict.ERROR, problem=UNREAD)
        return replace(ruling, verdict=Verdict.WRONG, problem=f"it {answer.verb} no solution")
    if not (answer and ruling.spoilt):
        return ruling
    shown = follower.as_shown(ruling.spoilt)
    if shown and (pair := Board.of(shown).first_attack()):
        clash = _names(followed.finding).clash(*pair)
        return replace(ruling, problem=f"{ruling.problem}: the queens {clash}")
    if answer.verb == "printed" and follower.solutions:
        doubt = "its search never had that board, so its output may have been misread"
        return replace(ruling, verdict=Verdict.ERROR, problem=f"{ruling.problem}; {doubt}")
    return ruling


def _names(finding: Finding) -> Names:
    return Names(finding.n, finding.convention.by, finding.convention.labels)
