"""The plain facts of one run."""

from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.problem import DEFAULT_N
from queens_tui.engine.totals import total_solutions
from queens_tui.programs.deciding.answer import Answer, read_answer
from queens_tui.programs.launch import MAX_N, MAX_PRINTED, Exit, Guess, Launch, Request, Sizing
from queens_tui.programs.reports import MethodReport, Trace

_LIKELY_SIZES = (DEFAULT_N, *range(4, 33))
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
    """It is 0 if the program has an N of its own, and that is not known."""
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
    retried: str = ""
    """The clause of the guess that this run does without."""
    trace: Trace | None = None
    method: MethodReport | None = None


def unfinished(request: Request, end: End, problem: str, seconds: float = 0.0) -> Evidence:
    launch = request.launch
    n = (launch.written_n or 0) if launch.sizing is Sizing.OWN else request.n
    guesses = tuple(
        guess for guess in launch.guesses if not (guess.skips and n == launch.written_n)
    )
    return Evidence(n, request.seed, launch.sizing, guesses, end, problem, seconds)


def evidence_of(exited: Exit, request: Request, seen_n: int | None = None) -> Evidence:
    """`seen_n` is the size of the board that was traced."""
    launch = request.launch
    run = unfinished(request, _end_of(exited), exited.problem, exited.seconds)
    guesses = (Guess(""), *run.guesses) if exited.excused else run.guesses
    run = replace(run, guesses=guesses, uses_random=exited.uses_random, n=seen_n or run.n)
    if len(exited.printed) >= MAX_PRINTED:
        too_long = f"it printed more than {MAX_PRINTED // 2**20} MB, which is too much to read"
        return replace(run, end=End.NOT_RUN, problem=too_long)
    if run.end not in (End.FINISHED, End.EXITED):
        return run
    if launch.sizing is Sizing.OWN and not seen_n:
        sizes = [run.n, *_LIKELY_SIZES] if run.n else list(_LIKELY_SIZES)
        run = replace(run, n=_size_of(exited, launch, sizes, least_total=1) or run.n)
    answer = read_answer(exited, run.n or request.n, launch)
    if answer.boards or total_solutions(run.n) in answer.totals + answer.numbers:
        return replace(run, answer=answer)
    written = sorted(n for n in launch.facts.numbers if 4 <= n <= MAX_N and n != run.n)
    other_n = _size_of(exited, launch, written[:_MOST_SIZES], _TELLING_TOTAL)
    return replace(run, answer=answer, other_n=other_n)


def _end_of(exited: Exit) -> End:
    if not exited.problem:
        return End.FINISHED
    if exited.bad_entry:
        return End.BAD_ENTRY
    return End.EXITED if exited.on_purpose else End.CRASHED


def _size_of(exited: Exit, launch: Launch, sizes: list[int], least_total: int) -> int | None:
    """The first at which it gave a solution; or else a board, or the right count."""
    exited, answers = replace(exited, printed=exited.printed[-20_000:]), {}
    for n in sizes:
        answers[n] = read_answer(exited, n, launch)
        if answers[n].solutions:
            return n
    for n, answer in answers.items():
        # Boards with attacks may be a misreading, so a large size must stand in the source too.
        if answer.boards and (n <= DEFAULT_N or n in launch.facts.numbers):
            return n
    for n, answer in answers.items():
        total = total_solutions(n) or 0
        is_own = n == launch.written_n or not launch.written_n or total >= _TELLING_TOTAL
        if total >= least_total and total in answer.totals + answer.numbers and is_own:
            return n
    return None
