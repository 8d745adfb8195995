"""The verdict on one run: on its answer, unless a crash or its launch says otherwise."""

from msgspec.structs import replace

from queens_tui.programs.launch import MAX_PRINTED, Exit, Launch, Request, Sizing
from queens_tui.programs.verdicts import Judgement, Verdict
from queens_tui.programs.verdicts.answer import GivenAnswer, is_solution, own_size, read_answer
from queens_tui.programs.verdicts.checks import judge_answer


def judge_exit(exited: Exit, n: int, request: Request) -> tuple[Judgement, GivenAnswer | None]:
    launch, answer = request.launch, None
    if len(exited.printed) >= MAX_PRINTED:
        too_long = f"it printed more than {MAX_PRINTED // 2**20} MB, which is too much to read"
        judgement = Judgement(n, Verdict.UNSURE, too_long)
    elif exited.problem and not exited.on_purpose:
        judgement = Judgement(
            n, Verdict.UNSURE if exited.excused else Verdict.ERROR, exited.problem
        )
    else:
        answer = read_answer(exited, n, launch)
        judgement = _judge_readings(answer, n, exited, request)
        cut_short = exited.excused and judgement.verdict is not Verdict.RIGHT
        if exited.problem and (answer.is_empty or cut_short):
            verdict = Verdict.UNSURE if exited.excused else Verdict.ERROR
            judgement = Judgement(n, verdict, exited.problem)
    # A false answer is false whichever search gave it, but another may do what was asked.
    may_choose = exited.uses_random or request.homework.expect not in (None, *judgement.forms)
    if judgement.verdict is not Verdict.RIGHT and (fixed := _why_fixed(exited, n, request)):
        judgement = Judgement(n, Verdict.SKIPPED, fixed)
    elif (
        judgement.verdict is not Verdict.RIGHT
        and not judgement.certain
        and (guess := guess_in(launch, may_choose))
    ):
        problem = (
            judgement.problem if exited.excused else f"{judgement.problem.rstrip('.')}. But {guess}"
        )
        judgement = Judgement(n, Verdict.UNSURE, problem, stopped_short=judgement.stopped_short)
    listed = len(answer.boards) if answer and answer.listed else None
    facts = {"seconds": exited.seconds, "seed": request.seed, "uses_random": exited.uses_random}
    return replace(judgement, listed=listed, **facts), answer


def guess_in(launch: Launch, entry_matters: bool = True) -> str:
    """What had to be guessed to run it, and so may be the cause of a failure."""
    if launch.other_entries and entry_matters:
        return f"it has several searches, and only {launch.entry} was run: --entry chooses one"
    return "it asks for more input than N, so this may not be its fault" if launch.asks_more else ""


def why_tied(launch: Launch) -> str:
    line = launch.place(launch.tied_line - 1)
    line += f" of {launch.constants_file}" if launch.constants_file else ""
    return f"it fixes N = {launch.written_n} itself: {line} has a number that depends on N too"


def _why_fixed(exited: Exit, n: int, request: Request) -> str:
    """A program whose constant we changed is not to blame if that was not enough."""
    launch = request.launch
    if launch.sizing is not Sizing.CONSTANT or n == launch.written_n:
        return ""
    if launch.tied_line:
        return why_tied(launch)
    own = own_size(exited, replace(launch, written_n=None))
    boards = read_answer(exited, own, launch).boards if own and own != n else []
    if any(map(is_solution, boards)):
        return f"its N could not be set: its boards still have {own} queens"
    return ""


def _judge_readings(answer: GivenAnswer, n: int, exited: Exit, request: Request) -> Judgement:
    first = judge_answer(answer, n, exited, request)
    if answer.alternative:
        second = judge_answer(answer.alternative, n, exited, request)
        if n == 1:  # A lone 0 or 1 is both a board and a count.
            return first if first.verdict is Verdict.RIGHT else second
        if (first.verdict is Verdict.RIGHT) != (second.verdict is Verdict.RIGHT):
            two = "its answer can be read in two ways, and only one of them is right"
            return Judgement(
                n, Verdict.UNSURE, f"{two}. In the other, {first.problem or second.problem}"
            )
    return first
