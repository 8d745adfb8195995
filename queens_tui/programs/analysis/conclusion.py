"""What is said of a traced run once it has ended."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.answers.given import Answer
from queens_tui.engine.board import Board
from queens_tui.engine.events import NOWHERE, Ending, Outcome
from queens_tui.engine.problem import UNSOLVABLE
from queens_tui.engine.totals import total_solutions
from queens_tui.helpers.text import plural, printable
from queens_tui.programs.analysis import line_log
from queens_tui.programs.analysis.blame import Blame
from queens_tui.programs.analysis.candidates import Variable
from queens_tui.programs.analysis.describing import nothing_found, shared_rows
from queens_tui.programs.analysis.detection import Detection
from queens_tui.programs.analysis.diagnosis import Diagnosis
from queens_tui.programs.analysis.follower import Follower
from queens_tui.programs.analysis.layouts import is_solved
from queens_tui.programs.analysis.records import Record
from queens_tui.programs.deciding import decide
from queens_tui.programs.deciding.evidence import UNKNOWN_N, Evidence, evidence_of
from queens_tui.programs.plan import Exit, Plan, Request
from queens_tui.programs.reports import BoardReport, FinalReport, Mistake, Trace
from queens_tui.programs.verdicts import Judgement, Verdict

_LINES_A_ROW = 20
"""Fewer than any search takes."""


class Followed(Struct):
    """A board that has been found, and all that follows it."""

    detection: Detection
    report: BoardReport
    follower: Follower
    diagnosis: Diagnosis


def _judge(run: Evidence, request: Request) -> Judgement:
    """The user chose this N and this call, so only a guess that nobody could retry is one."""
    guesses = tuple(guess for guess in run.guesses if guess.skips or not guess.retry)
    n = request.n if run.n == UNKNOWN_N else run.n
    task = replace(request.task, sizes=[n], method="", is_watched=True)
    return decide(task, [replace(run, guesses=guesses)])[0]


def with_remark(
    report: FinalReport, ending: Ending, exited: Exit, request: Request
) -> tuple[FinalReport, Ending]:
    """A file in LeetCode's shape is also held to what LeetCode asks."""
    if not request.plan.calls_leetcode or report.judgement.verdict is not Verdict.RIGHT:
        return report, ending
    request = replace(request, task=request.task.for_leetcode(request.plan))
    judgement = _judge(evidence_of(exited, request), request)
    if judgement.verdict is not Verdict.WRONG:
        return report, ending
    remark = printable(f"LeetCode would refuse it: {judgement.problem}.")
    return replace(report, remark=remark), replace(ending, message=f"{ending.message} {remark}")


def without_board(
    records: Sequence[Record], exited: Exit, request: Request
) -> tuple[FinalReport, Ending]:
    """There are still its answer and its last lines."""
    plan, run = request.plan, evidence_of(exited, request)
    judgement, kept = _judge(run, request), records[-line_log.MOST_LINES :]
    lines = line_log.pack(kept, len(records) - len(kept), {}) if kept else b""
    if _has_crashed(exited, judgement):
        crash = _crash(0, records, exited, plan)
        report = FinalReport(0, lines, judgement, Trace(mistake=crash), True)
        return report, _crash_ending(exited, judgement, crash)
    wrong = judgement.problem if judgement.verdict is Verdict.WRONG else ""
    wanted = Variable.parse(request.board) if request.board else None
    problem = nothing_found(records, wanted, plan, wrong)
    problem += shared_rows(plan, "") if wrong else ""
    mistake = _no_queen(records, plan, judgement) if wrong else None
    if mistake:
        problem = mistake.sentence if mistake.line != NOWHERE else f"{problem} {mistake.cause}"
    if judgement.verdict is Verdict.RIGHT and judgement.n < 4:  # It need not search at these.
        outcome = Outcome.IMPOSSIBLE if judgement.n in UNSOLVABLE else Outcome.SOLVED
        right = f"{Path(plan.path).name} is right at N = {judgement.n}, with no queen placed."
        return FinalReport(0, lines, judgement, Trace()), Ending(outcome, printable(right))
    report = FinalReport(0, lines, judgement, Trace(mistake=mistake))
    return report, Ending(Outcome.ERROR, plan.located(NOWHERE, problem))


def search_in(records: Sequence[Record], plan: Plan) -> Sequence[Record]:
    """From the first record of a function that searches to the last."""
    numbers = [record.number for record in records if record.call.function in plan.searches]
    return records[numbers[0] - 1 : numbers[-1]] if numbers else ()


def _no_queen(records: Sequence[Record], plan: Plan, judgement: Judgement) -> Mistake | None:
    search = search_in(records, plan)
    loops = [record for record in search if record.loops]
    if search and not loops:
        line = search[-1].shown_line
        cause = f"It returns at {plan.place(line)}, before it searches."
        if plan.facts.test_lines.isdisjoint(record.shown_line for record in search[-2:]):
            line, cause = NOWHERE, f"It comes to {plan.place(line)} with no search begun."
    elif len(records) < _LINES_A_ROW * judgement.n and not judgement.attacked:
        start, stop, *_ = [loop.number for loop in loops if loop.call is loops[0].call] + [0, 0]
        tried = records[start - 1 : stop - 1] if stop else ()
        line, test = Blame(plan).refusing(tried, records[:start], "the first square")
        cause = f"It ends after {plural(len(records), 'line')}, and no queen was seen to be placed."
        cause += shared_rows(plan, "") or test
    else:
        return None
    return Mistake(0, cause, kind="missed", effect=judgement.problem, line=line)


def conclude(followed: Followed, exited: Exit, request: Request) -> tuple[FinalReport, Ending]:
    follower, plan = followed.follower, request.plan
    run = evidence_of(exited, request, followed.report.n)
    if run.answer.boards and not follower.solutions:
        _show_answer(run.answer, followed)
    trace = _trace_of(followed, run, is_c=plan.language in ("c", "cpp"))
    judgement = _judge(replace(run, trace=trace), request)
    crashed, mistake = _has_crashed(exited, judgement), None
    if crashed and judgement.verdict is Verdict.ERROR:
        mistake = followed.diagnosis.certain_mistake(follower.solutions, follower.steps)
    elif not crashed and judgement.verdict is not Verdict.SKIPPED:
        mistake = followed.diagnosis.conclude(follower, run.answer, judgement, exited)
    if mistake:
        shared = shared_rows(plan, followed.detection.candidate.variable.name)
        mistake = replace(mistake, cause=mistake.cause + shared)
    if mistake and (followed.report.doubt or _follows_unseen_changes(mistake, follower)):
        # A board that is in doubt is no ground for a complaint, though it may explain one.
        hedged = replace(mistake, cause=f"If the board was read correctly: {mistake.cause}")
        mistake = hedged if judgement.verdict is Verdict.WRONG else None
    if crashed:
        mistake = mistake or _crash(follower.steps, follower.recent, exited, plan)
        ending = _crash_ending(exited, judgement, mistake)
    else:
        ending = _ending(followed, judgement, mistake, printable(Path(plan.path).name))
        if exited.line != NOWHERE and not exited.excused:
            left = plan.located(exited.line, "it called exit().")
            ending = replace(ending, message=f"{ending.message} {left}")
    trace = replace(trace, mistake=mistake)
    return FinalReport(follower.steps, follower.last_lines(), judgement, trace, crashed), ending


def _follows_unseen_changes(mistake: Mistake, follower: Follower) -> bool:
    return follower.unread_after is not None and follower.unread_after < mistake.step


def _trace_of(followed: Followed, run: Evidence, is_c: bool) -> Trace:
    follower, trace = followed.follower, Trace(crash=run.problem if is_c else "")
    given = run.false_board
    shown = follower.as_shown(given) if given and NOWHERE not in given else None
    if shown and (pair := Board.of(shown).first_attack()):
        trace = replace(trace, clash=f": the queens {followed.report.names.clash(*pair)}")
    if followed.report.doubt:
        return trace
    proves_bug = followed.diagnosis.proves_bug(follower.solutions, follower.steps, run.uses_random)
    proves_bug = proves_bug and follower.unread_after is None
    found, full_boards = len(follower.solutions), followed.diagnosis.full_boards
    return replace(trace, solutions=found, full_boards=full_boards, proves_bug=proves_bug)


def _crash(step: int, records: Sequence[Record], exited: Exit, plan: Plan) -> Mistake:
    sources = Blame(plan).sources([exited.line], records)
    return Mistake(step, exited.problem, kind="crash", sources=sources)


def _has_crashed(exited: Exit, judgement: Judgement) -> bool:
    is_held_against_it = exited.problem.rstrip(".") in judgement.problem
    return bool(exited.problem) and (is_held_against_it or not exited.on_purpose)


def _crash_ending(exited: Exit, judgement: Judgement, mistake: Mistake) -> Ending:
    said = exited.problem if judgement.verdict is Verdict.ERROR else judgement.problem
    if judgement.verdict is Verdict.SKIPPED:
        said = f"{exited.problem}. It may not run at N = {judgement.n}, since {judgement.problem}"
    earlier = f". It first went wrong at step {mistake.step:,}. {mistake.sentence}"
    return Ending(Outcome.ERROR, said + ("" if mistake.crash else printable(earlier)), exited.line)


def _ending(followed: Followed, judgement: Judgement, mistake: Mistake | None, name: str) -> Ending:
    n, found = followed.report.n, len(followed.follower.solutions)
    if mistake:
        said = f"{name} went wrong at step {mistake.step:,}. {mistake.sentence}"
        return Ending(Outcome.GAVE_UP, printable(said))
    if judgement.verdict is Verdict.SKIPPED and not found:
        return Ending(Outcome.GAVE_UP, f"{name} may not run at N = {n}, since {judgement.problem}.")
    if n in UNSOLVABLE:
        return Ending(Outcome.IMPOSSIBLE, f"{name} is right: N = {n} has no solution.")
    if judgement.verdict is Verdict.GAVE_UP:
        return Ending(Outcome.GAVE_UP, f"{name}: {judgement.problem}.")
    if not found:
        return Ending(Outcome.GAVE_UP, f"{name} has ended, and its board was never solved.")
    total = total_solutions(n) if found > 1 else None
    tally = f"{found:,} of {total:,} solutions" if total else plural(found, "solution")
    return Ending(Outcome.SOLVED, f"{name} found {tally}.")


def _show_answer(answer: Answer, followed: Followed) -> None:
    """A printed grid may be the board turned over, so the follower's own view comes first."""
    follower, given = followed.follower, next(filter(is_solved, answer.boards), answer.boards[-1])
    unseen = answer.verb == "returned" and NOWHERE not in given and not follower.as_shown(given)
    if is_solved(given) or (unseen and not followed.report.depth_first):
        follower.show_answer(given)
