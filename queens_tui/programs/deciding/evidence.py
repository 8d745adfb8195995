"""The plain facts of one run."""

import json
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.answers.given import Answer, read_answer
from queens_tui.engine.board import Queens
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.problem import DEFAULT_N
from queens_tui.engine.totals import total_solutions
from queens_tui.programs.deciding.leetcode import type_fault
from queens_tui.programs.plan import MAX_N, MAX_PRINTED, Exit, Guess, Plan, Request, Sizing
from queens_tui.programs.reports import MethodReport, Trace

UNKNOWN_N = -1
_LIKELY_SIZES = [DEFAULT_N, *range(4, 33)]
_MOST_SIZES = 8
_TELLING_TOTAL = 40
"""A smaller count may be the total of another size by chance."""


class End(Enum):
    FINISHED = auto()
    EXITED = auto()
    """It chose to end with an error, or asked for more input."""
    CRASHED = auto()
    """Or it did not compile, or took too much memory or disk."""
    OUT_OF_TIME = auto()
    NOT_RUN = auto()
    """To its end, for a reason that is not known to lie in the program."""
    BAD_ENTRY = auto()


class Evidence(Struct, frozen=True):
    n: int
    seed: int
    sizing: Sizing
    guesses: tuple[Guess, ...]
    end: End
    problem: str = ""
    """How it ended, unless it finished."""
    seconds: float = 0.0
    uses_random: bool = False
    answer: Answer = Answer("printed")
    other_n: int | None = None
    """The size that its answer is for, if that is not `n`."""
    written_numbers: frozenset[int] = frozenset()
    type_fault: str = ""
    """Why LeetCode would not take what it returned, if that is the task."""
    retried: str = ""
    """The clause of the guess that this run does without."""
    trace: Trace = Trace()
    method: MethodReport = MethodReport()

    @property
    def false_board(self) -> Queens | None:
        """The one to speak of, of the boards that it gave and that are no solutions."""
        answer = self.answer
        order = -1 if self.uses_random and not answer.listed else 1
        return next(iter(answer.claimed or answer.unsolved[::order]), None)


def unfinished(request: Request, end: End, problem: str, seconds: float = 0.0) -> Evidence:
    plan = request.plan
    n = (plan.written_n or UNKNOWN_N) if plan.sizing is Sizing.OWN else request.n
    guesses = tuple(guess for guess in plan.guesses if n != guess.own_n)
    return Evidence(n, request.seed, plan.sizing, guesses, end, problem, seconds)


def evidence_of(exited: Exit, request: Request, seen_n: int | None = None) -> Evidence:
    """`seen_n` is the size of the board that was traced."""
    plan, numbers = request.plan, request.plan.facts.numbers
    run = unfinished(request, _end_of(exited), exited.problem)
    guesses = (Guess(""), *run.guesses) if exited.excused else run.guesses
    run = replace(run, guesses=guesses, uses_random=exited.uses_random, written_numbers=numbers)
    if len(exited.printed) >= MAX_PRINTED:
        too_long = f"it printed more than {MAX_PRINTED // 2**20} MB, which is too much to read"
        return replace(run, end=End.NOT_RUN, problem=too_long)
    if run.end not in (End.FINISHED, End.EXITED):
        return replace(run, n=seen_n or run.n)
    if request.task.leetcode:
        exited = replace(exited, printed="")
        run = replace(run, type_fault=type_fault(exited, plan, run.n))
    if plan.sizing is Sizing.OWN and not seen_n:
        sizes = [run.n, *_LIKELY_SIZES] if plan.written_n else _LIKELY_SIZES
        seen_n = _size_of(exited, plan, sizes, _TELLING_TOTAL if plan.written_n else 1)
    n = seen_n or run.n
    answer = _read(exited, request.n if n == UNKNOWN_N else n, plan)
    is_spoilt = answer.malformed or any(NOWHERE in board for board in answer.boards)
    if run.n == UNKNOWN_N and is_spoilt and not answer.solutions:
        misread = Guess("its N was told from a board that may have been misread")
        run = replace(run, guesses=(misread, *run.guesses))
    if answer.boards or plan.sizing is Sizing.OWN or total_solutions(n) in answer.all_numbers:
        return replace(run, n=n, answer=answer)
    written = sorted(size for size in numbers if 4 <= size <= MAX_N and size != n)[:_MOST_SIZES]
    return replace(run, n=n, answer=answer, other_n=_size_of(exited, plan, written, _TELLING_TOTAL))


def _end_of(exited: Exit) -> End:
    if exited.bad_entry:
        return End.BAD_ENTRY
    if exited.problem:
        return End.EXITED if exited.on_purpose else End.CRASHED
    return End.FINISHED


def _read(exited: Exit, n: int, plan: Plan) -> Answer:
    verb = "yielded" if exited.yielded else "returned"
    is_called, shares = bool(plan.call or plan.yields_events), bool(exited.shared_items)
    return read_answer(exited.printed, json.loads(exited.result), verb, n, is_called, shares)


def _size_of(exited: Exit, plan: Plan, sizes: list[int], least_total: int) -> int | None:
    """The first at which it gave a solution; or else a board, or the right count."""
    exited, answers = replace(exited, printed=exited.printed[-20_000:]), {}
    for n in sizes:
        answers[n] = _read(exited, n, plan)
        if answers[n].solutions:
            return n
    totals = {n: total_solutions(n) or 0 for n in sizes}
    likely = [n for n in sizes if totals[n] >= least_total and totals[n] in answers[n].all_numbers]
    # Boards with attacks may be a misreading, so a large size must stand in the source too.
    if not (plan.written_n and plan.sizing is Sizing.OWN):
        written = {*range(DEFAULT_N + 1), *plan.facts.numbers}
        likely[:0] = [n for n in sizes if answers[n].boards and n in written]
    return next(iter(likely), None)
