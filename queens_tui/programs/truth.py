"""The right answers, and what is wrong with a program's."""

from collections.abc import Collection, Iterator
from functools import cache

from msgspec.structs import replace

from queens_tui.engine.board import Board, Queens
from queens_tui.engine.problem import DEFAULT_N, UNSOLVABLE
from queens_tui.engine.symmetry import canonical
from queens_tui.engine.totals import total_solutions
from queens_tui.programs.analysis.layouts import is_solved
from queens_tui.programs.answers import GivenAnswer, read_answer
from queens_tui.programs.python.launch import Launch, Request, Sizing
from queens_tui.programs.python.running import Exit, Output
from queens_tui.programs.verdicts import Judgement, Verdict
from queens_tui.text import plural

LISTED_UP_TO = 10
UNREAD = "no full board or count could be read from what it returned or printed"
_LIKELY_SIZES = (DEFAULT_N, *range(32, 3, -1))


@cache
def all_solutions(n: int) -> tuple[Queens, ...]:
    board = Board(n)

    def fill(row: int) -> Iterator[Queens]:
        if row == n:
            yield tuple(board.queens)
            return
        for col in board.open_columns(row):
            board.place(row, col)
            yield from fill(row + 1)
            board.remove(row)

    return tuple(fill(0))


def covers_by_symmetry(found: Collection[Queens], n: int) -> bool:
    """Whether these are one solution of each class, or those that start in one half of a row."""
    if n > LISTED_UP_TO:
        return False
    every, classes = all_solutions(n), {canonical(queens) for queens in found}
    halves = [{queens for queens in every if queens[0] < (n + odd) // 2} for odd in (0, 1)]
    one_each = len(found) == len(classes) == len({canonical(queens) for queens in every})
    return one_each or set(found) in halves


def size_of(request: Request, exited: Exit, output: Output) -> int:
    """Its own N is that of the boards that it gives; else of its source, or of its count."""
    written = request.launch.written_n
    if request.launch.sizing is not Sizing.OWN:
        return request.n
    answers, text = {}, output.text()[-100_000:]
    for n in [written, *_LIKELY_SIZES] if written else _LIKELY_SIZES:
        answers[n] = answer = read_answer(exited.result, text, n)
        if answer and any(map(is_solved, answer.boards)):
            return n
    fitting = (
        n
        for n, answer in answers.items()
        if answer and (answer.boards or (n <= LISTED_UP_TO and answer.count == total_solutions(n)))
    )
    return written or next(fitting, DEFAULT_N)


def judge_run(
    launch: Launch, n: int, exited: Exit, output: Output
) -> tuple[Judgement, GivenAnswer | None]:
    text, uses_random = output.text(), exited.uses_random
    problem = exited.problem or ("it printed too much to be read" if output.overflowed else "")
    answer = None if problem else read_answer(exited.result, text, n, uses_random)
    if answer:
        judgement = judge_answer(answer, n, uses_random, launch.mentions_symmetry)
    elif n in UNSOLVABLE and not problem:
        judgement = Judgement(n, Verdict.RIGHT)
    elif uses_random and launch.call and exited.result is None and not (problem or text.strip()):
        judgement = Judgement(n, Verdict.GAVE_UP, "it gave up, and returned None")
    else:
        judgement = Judgement(n, Verdict.ERROR, problem or UNREAD)
    listed = len(answer.boards) if answer and answer.listed else None
    return replace(judgement, uses_random=uses_random, listed=listed), answer


def judge_answer(
    answer: GivenAnswer, n: int, uses_random: bool, by_class: bool = False
) -> Judgement:
    """A search that `uses_random` need not find all, or any. One `by_class` may count classes."""
    verb, count, total = answer.verb, answer.count, total_solutions(n)
    valid = {queens for queens in answer.boards if is_solved(queens)}
    attacked = [queens for queens in answer.boards if queens not in valid]
    truth = f"N = {n} has {plural(total, 'solution') if total else 'many'}"
    truth = f"N = {n} has no solution" if n in UNSOLVABLE else truth

    def wrong(what: str, board: Queens | None = None) -> Judgement:
        return Judgement(n, Verdict.WRONG, f"it {verb} {what}", attacked=board)

    if answer.blanks:
        items = plural(answer.blanks + len(answer.boards), "item")
        blanks = plural(answer.blanks, "is", "are")
        return wrong(f"a list of {items}, of which {blanks} no board of exactly {n} queens")
    if attacked and not _only_on_the_way(answer, valid, uses_random):
        board = attacked[-1] if verb == "printed" and uses_random else attacked[0]
        return wrong(f"a board that still has {plural(Board.of(board).attacks, 'attack')}", board)
    if answer.listed and len(answer.boards) > len(valid):
        return wrong(f"{len(answer.boards):,} boards, of which only {len(valid):,} differ")
    if count and total is None:
        return Judgement(n, Verdict.SKIPPED, f"it {verb} a count, and nobody knows that of N = {n}")
    if count is not None and count not in (total, total_solutions(n, by_class)):
        return wrong(f"a count of {count:,}, but {truth}")
    if count is None and not valid and n not in UNSOLVABLE:
        gave_up = Judgement(n, Verdict.GAVE_UP, f"it gave up, and {verb} no solution")
        return gave_up if uses_random else wrong(f"no solution, but {truth}")
    if count is None and len(valid) not in (1, total) and not covers_by_symmetry(valid, n):
        some = f"{len(valid):,} of the {f'{total:,}' if total else 'many'} solutions"
        if not uses_random:
            return wrong(some)
        if answer.listed and verb == "returned":
            unsure = f"it drew random numbers and returned {some}, so it may or may not be right"
            return Judgement(n, Verdict.SKIPPED, unsure)
    return Judgement(n, Verdict.RIGHT)


def _only_on_the_way(answer: GivenAnswer, valid: set[Queens], uses_random: bool) -> bool:
    """Whether the boards with attacks are those that a search printed as it went."""
    if answer.verb != "printed" or not valid:
        return False
    # Each of these suggests it, as a random search wanders and may go on to other attempts.
    signs = len(valid) == 1, answer.boards[-1] in valid, uses_random
    return sum(signs) >= 2 or len(valid) == answer.count
