"""The right answers, and what is wrong with a program's."""

from collections.abc import Collection, Iterator
from functools import cache

from queens_tui.engine.board import Board
from queens_tui.engine.outside.programs.answers import Answer
from queens_tui.engine.outside.programs.launch import Launch
from queens_tui.engine.outside.programs.layouts import Queens, is_solved
from queens_tui.engine.phrases import Names
from queens_tui.engine.problem import UNSOLVABLE
from queens_tui.engine.symmetry import canonical
from queens_tui.text import plural

LISTED_UP_TO = 10
_COUNTED_UP_TO = 16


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


@cache
def total_solutions(n: int) -> int | None:
    """None where counting would take too long."""
    if n <= LISTED_UP_TO:
        return len(all_solutions(n))
    from queens_tui.engine.counting import count_solutions

    return count_solutions(n).solutions if n <= _COUNTED_UP_TO else None


def covers_by_symmetry(found: Collection[Queens], n: int) -> bool:
    """Whether these are one solution of each class, or those that start in one half of a row."""
    if n > LISTED_UP_TO:
        return False
    every, classes = all_solutions(n), {canonical(queens) for queens in found}
    halves = [{queens for queens in every if queens[0] < (n + odd) // 2} for odd in (0, 1)]
    one_each = len(found) == len(classes) == len({canonical(queens) for queens in every})
    return one_each or set(found) in halves


def objection(answer: Answer, launch: Launch, names: Names) -> str:
    """What is wrong with an answer, as words to follow "it". Empty if it is right."""
    valid = {queens for queens in answer.boards if is_solved(queens)}
    spoilt = [queens for queens in answer.boards if queens not in valid]
    if answer.blanks:
        items = plural(answer.blanks + len(answer.boards), "item")
        return f"{answer.verb} a list of {items}, of which {answer.blanks:,} hold no full board"
    # A search may print boards on its way: then only what it ends with is its answer.
    ends_well = (len(valid) == 1 and answer.boards[-1] in valid) or len(valid) == answer.count
    on_the_way = answer.verb == "printed" and (launch.draws or ends_well)
    if spoilt and not (valid and on_the_way):
        board = Board.of(spoilt[-1] if on_the_way else spoilt[0])
        pair = board.first_attack()
        assert pair
        return (
            f"{answer.verb} a board that still has {plural(board.attacks, 'attack')}: "
            f"the queens {names.clash(*pair)}"
        )
    if valid and launch.draws and not answer.listed:
        return ""
    shortfall = _shortfall(answer, valid, launch, names.n)
    return shortfall and f"{answer.verb} {shortfall}"


def _shortfall(answer: Answer, valid: set[Queens], launch: Launch, n: int) -> str:
    if answer.listed and len(answer.boards) > len(valid):
        return f"{len(answer.boards):,} boards, of which only {len(valid):,} differ"
    if answer.count == 0 and not valid:
        known = total_solutions(n)
        truth = f"{known:,}" if known else "some"
        return "" if n in UNSOLVABLE else f"no solution, but N = {n} has {truth}"
    if answer.count is None and (len(valid) == 1 or launch.draws):
        return ""
    if (total := total_solutions(n)) is None:
        return ""
    if answer.count is None:
        complete = len(valid) == total or covers_by_symmetry(valid, n)
        return "" if complete else f"{len(valid):,} of the {total:,} solutions"
    by_class = launch.mentions_symmetry and n <= LISTED_UP_TO
    classes = len({canonical(queens) for queens in all_solutions(n)}) if by_class else total
    truth = plural(total, "solution") if total else "no solution"
    right = answer.count in (total, classes)
    return "" if right else f"a count of {answer.count:,}, but N = {n} has {truth}"
