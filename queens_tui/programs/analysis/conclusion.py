"""What is said of a traced run once it has ended."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.board import Board
from queens_tui.engine.events import NOWHERE, Ending, Outcome
from queens_tui.engine.problem import UNSOLVABLE
from queens_tui.engine.totals import total_solutions
from queens_tui.programs.analysis import line_log
from queens_tui.programs.analysis.candidates import Variable
from queens_tui.programs.analysis.describing import nothing_found, shared_rows
from queens_tui.programs.analysis.detection import Detection
from queens_tui.programs.analysis.diagnosis import Diagnosis
from queens_tui.programs.analysis.follower import Follower
from queens_tui.programs.analysis.layouts import is_solved
from queens_tui.programs.analysis.records import Record
from queens_tui.programs.launch import Exit, Request, Sizing
from queens_tui.programs.reports import BoardReport, FinalReport, Mistake
from queens_tui.programs.verdicts import Judgement, Verdict
from queens_tui.programs.verdicts.answer import GivenAnswer, own_size
from queens_tui.programs.verdicts.checks import NO_ANSWER
from queens_tui.programs.verdicts.exits import judge_exit
from queens_tui.text import plural, printable

_LINES_A_ROW = 20
"""Fewer than any search takes."""


class Followed(Struct):
    """A board that has been found, and all that follows it."""

    detection: Detection
    report: BoardReport
    follower: Follower
    diagnosis: Diagnosis


def conclude_without_board(
    records: Sequence[Record], exited: Exit, request: Request
) -> tuple[FinalReport, Ending]:
    """There are still its answer and its last lines."""
    launch, n = request.launch, request.n
    if launch.sizing is Sizing.OWN:
        n = own_size(exited, launch) or n
    judgement, _ = judge_exit(exited, n, request)
    kept = records[-line_log.MOST_LINES :]
    lines = line_log.pack(kept, len(records) - len(kept), {}) if kept else b""
    if exited.problem and launch.asks_more:
        return FinalReport(0, lines, judgement), Ending(
            Outcome.ERROR, judgement.problem, exited.line
        )
    if _has_crashed(exited, judgement):
        crash = Mistake(0, exited.problem, kind="crash")
        return FinalReport(0, lines, judgement, crash, True), _crash_ending(exited, crash)
    wrong = judgement.problem if judgement.verdict is Verdict.WRONG else ""
    wanted = Variable.parse(request.board) if request.board else None
    problem = nothing_found(records, wanted, launch, wrong)
    problem += shared_rows(launch, "") if wrong else ""
    mistake = None
    if wrong and len(records) < _LINES_A_ROW * n and not judgement.attacked:
        unseen = (
            f"It ends after {plural(len(records), 'line')}, and no queen was seen to be placed."
        )
        mistake = Mistake(0, unseen + shared_rows(launch, ""), kind="missed", effect=wrong)
    return FinalReport(0, lines, judgement, mistake), Ending(
        Outcome.ERROR, launch.located(NOWHERE, problem)
    )


def conclude(followed: Followed, exited: Exit, request: Request) -> tuple[FinalReport, Ending]:
    follower, launch = followed.follower, request.launch
    judgement, answer = judge_exit(exited, followed.report.n, request)
    crashed, mistake = _has_crashed(exited, judgement), None
    if crashed:
        mistake = (
            None
            if exited.excused
            else followed.diagnosis.certain_mistake(follower.solutions, follower.steps)
        )
    elif answer:
        if answer.boards and not follower.solutions:
            _show_answer(answer, followed)
        judgement = _as_seen(judgement, answer, followed)
        mistake = followed.diagnosis.conclude(follower, answer, judgement, exited.shared_items)
    if mistake:
        shared = shared_rows(launch, followed.detection.candidate.variable.name)
        mistake = replace(mistake, cause=mistake.cause + shared)
    if mistake and followed.report.doubt:
        # A board that is in doubt is no ground for a complaint, though it may explain one.
        hedged = replace(mistake, cause=f"If the board was read correctly: {mistake.cause}")
        mistake = hedged if judgement.verdict is Verdict.WRONG else None
    if crashed:
        mistake = mistake or Mistake(follower.steps, exited.problem, kind="crash")
        ending = _crash_ending(exited, mistake)
    else:
        ending = _ending(followed, judgement, mistake, printable(Path(launch.path).name))
        if exited.line != NOWHERE and not exited.excused:
            left = launch.located(exited.line, "it called exit().")
            ending = replace(ending, message=f"{ending.message} {left}")
    return FinalReport(follower.steps, follower.last_lines(), judgement, mistake, crashed), ending


def _has_crashed(exited: Exit, judgement: Judgement) -> bool:
    return bool(exited.problem) and (not exited.on_purpose or judgement.problem == exited.problem)


def _crash_ending(exited: Exit, mistake: Mistake) -> Ending:
    earlier = f". It first went wrong at step {mistake.step:,}. {mistake.sentence}"
    return Ending(
        Outcome.ERROR, exited.problem + ("" if mistake.crash else printable(earlier)), exited.line
    )


def _ending(followed: Followed, judgement: Judgement, mistake: Mistake | None, name: str) -> Ending:
    n, found = followed.report.n, len(followed.follower.solutions)
    if mistake:
        said = f"{name} went wrong at step {mistake.step:,}. {mistake.sentence}"
        return Ending(Outcome.GAVE_UP, printable(said))
    if n in UNSOLVABLE:
        return Ending(Outcome.IMPOSSIBLE, f"{name} is right: N = {n} has no solution.")
    if judgement.verdict is Verdict.GAVE_UP:
        return Ending(Outcome.GAVE_UP, f"{name}: {judgement.problem}.")
    if not found:
        return Ending(Outcome.GAVE_UP, f"{name} has ended, and its board was never solved.")
    total = total_solutions(n) if found > 1 else None
    tally = f"{found:,} of {total:,} solutions" if total else plural(found, "solution")
    return Ending(Outcome.SOLVED, f"{name} found {tally}.")


def _show_answer(answer: GivenAnswer, followed: Followed) -> None:
    """A printed grid may be the board turned over, so the follower's own view comes first."""
    follower, given = followed.follower, next(filter(is_solved, answer.boards), answer.boards[-1])
    unseen = answer.verb == "returned" and NOWHERE not in given and not follower.as_shown(given)
    if is_solved(given) or (unseen and not followed.report.depth_first):
        follower.show_answer(given)


def _as_seen(judgement: Judgement, answer: GivenAnswer, followed: Followed) -> Judgement:
    """The judgement of its answer, in the light of the boards that it has had."""
    follower = followed.follower
    if judgement.verdict is Verdict.GAVE_UP and follower.solutions and not answer.admits_attacks:
        if answer.is_empty:
            return replace(judgement, verdict=Verdict.ERROR, problem=NO_ANSWER)
        return replace(judgement, verdict=Verdict.WRONG, problem=f"it {answer.verb} no solution")
    shown = judgement.attacked and follower.as_shown(judgement.attacked)
    if shown and (pair := Board.of(shown).first_attack()):
        clash = followed.report.names.clash(*pair)
        return replace(judgement, problem=f"{judgement.problem}: the queens {clash}")
    return judgement
