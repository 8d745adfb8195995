"""The genetic algorithm's operators, and a first population that is given as text."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from random import Random

from queens_tui.engine.board import Queens
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers.base import below
from queens_tui.engine.solvers.options import Option


def roulette(wheel: Sequence[int], rng: Random) -> int:
    """An index, with a chance in proportion to its fitness; any, if none is fit at all.

    The wheel holds the running totals of the fitnesses.
    """
    total = wheel[-1]
    return bisect_right(wheel, rng.random() * total) if total else below(rng, len(wheel))


def tournament(scores: Sequence[int], entrants: int, rng: Random) -> int:
    """The index of the fittest of some, drawn with replacement."""
    return max([below(rng, len(scores)) for _ in range(entrants)], key=scores.__getitem__)


def tournament_chances(scores: Sequence[int], entrants: int) -> dict[int, float]:
    """For each fitness, the chance that one board which has it wins a tournament."""
    chances, size, weaker = {}, len(scores), 0
    for score in sorted(set(scores)):
        tied = scores.count(score)
        chances[score] = ((weaker + tied) ** entrants - weaker**entrants) / size**entrants / tied
        weaker += tied
    return chances


def order_crossover(
    first_parent: Queens, second_parent: Queens, cut: int, end: int, pinned_rows: Sequence[int] = ()
) -> Queens:
    """Davis's OX. Parent B's middle stays, and the other columns follow in parent A's order."""
    kept = {*range(cut, end), *pinned_rows}
    taken = {second_parent[row] for row in kept}
    from_end = [*range(end, len(second_parent)), *range(end)]
    rest = (first_parent[row] for row in from_end if first_parent[row] not in taken)
    filled = dict(zip((row for row in from_end if row not in kept), rest, strict=True))
    return tuple([filled.get(row, col) for row, col in enumerate(second_parent)])


class Boards(Option[str]):
    """Boards as the book writes them, counted from 1."""

    expects = "boards such as 24748552+32752411, or 2-4-6-8-10-1-3-5-7-9+… beyond N = 9"

    def _convert(self, text: str) -> str:
        boards = re.split(r"[+\s]+", text)
        if not all(re.fullmatch(r"[0-9]+(-[0-9]{1,9})*", board) for board in boards):
            raise ValueError
        return "+".join(boards)


def boards_in(text: str) -> list[Queens]:
    return [
        tuple(int(gene[:10]) - 1 for gene in (board.split("-") if "-" in board else board))
        for board in text.split("+")
        if board
    ]


def misfit(queens: Queens, problem: Problem) -> str:
    """Why a given board cannot belong to this problem's population, if it cannot."""
    names = problem.names
    if len(queens) != problem.n:
        return f"has {len(queens):,} {names.row_word}s, but N is {problem.n}"
    if not all(0 <= col < problem.n for col in queens):
        return f"is off the board: as in the book, its numbers run from 1 to {problem.n}"
    for row, pin in enumerate(problem.pins or ()):
        if pin not in (NOWHERE, queens[row]):
            return f"moves the pinned queen of {names.row(row)}"
    return ""
