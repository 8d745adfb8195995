"""The way out from a full board: the path to a solution whose highest point is lowest.

Two searches find it. The first always goes on from the board with the lowest highest point so far,
which proves how high any path must climb. The second is A* below that height, for the shortest
such path. Each has a budget, and yields often, so that keys are answered in between.
"""

from collections.abc import Callable, Generator, Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import count
from operator import ne
from random import Random

from msgspec import Struct

from queens_tui.engine.board import Board, Queens
from queens_tui.engine.events import Place, Solution
from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers.local.neighbours import Neighbours
from queens_tui.engine.solvers.local.scoring import LEVEL, at_most
from queens_tui.engine.solvers.tree.bitmask import Bitmask

MAX_N = 32
_BUDGET = 150_000
"""Boards that one search may hold: about a second of work, and 30 MB."""
_LISTED_UP_TO = 9

_Parents = dict[Queens, Queens | None]


class WayOut(Struct, frozen=True):
    boards: tuple[Queens, ...] = ()
    """From the board itself to a solution. There are none if no way was found."""
    highest: int = 0
    """In attacks. With no way found, every way goes at least this high."""
    certain: bool = True
    """With a way, that none is shorter. With none, that there is none."""

    @property
    def moves(self) -> int:
        return len(self.boards) - 1


def way_out(start: Queens, neighbours: Neighbours) -> Generator[None, None, WayOut]:
    lowest = yield from _lowest(start, neighbours)
    if not lowest.boards:
        return lowest
    return (yield from _shortest(start, neighbours, lowest))


def _lowest(start: Queens, neighbours: Neighbours) -> Generator[None, None, WayOut]:
    attacks = highest = Board.of(start).attacks
    parents: _Parents = {start: None}
    order = count()
    # A board is visited again for each greater height, so that only low neighbours are ever made.
    frontier = [(highest, attacks, next(order), start)]
    while frontier and len(parents) < _BUDGET:
        highest, attacks, _, queens = heappop(frontier)
        if not attacks:
            return WayOut(_path(parents, queens), highest, certain=False)
        found = list(_within(queens, highest, neighbours))
        for other, its_attacks, _ in found:
            if other not in parents:
                parents[other] = queens
                heappush(frontier, (highest, its_attacks, next(order), other))
        if len(found) < neighbours.count:
            heappush(frontier, (highest + 1, attacks, next(order), queens))
        yield
    return WayOut((), highest, certain=not frontier)


def _shortest(
    start: Queens, neighbours: Neighbours, known: WayOut
) -> Generator[None, None, WayOut]:
    parents: _Parents = {start: None}
    depths = {start: 0}
    frontier = [(0, 0, 1, start)]
    while frontier and frontier[0][0] < known.moves:
        if len(parents) > _BUDGET:
            return known
        bound, depth, attacks, queens = heappop(frontier)
        if -depth > depths[queens]:
            continue
        if not attacks:
            return WayOut(_path(parents, queens), known.highest)
        left, helps = _moves_needed(queens, neighbours)
        for other, its_attacks, row in _within(queens, known.highest, neighbours):
            if 1 - depth < depths.get(other, known.moves):
                parents[other], depths[other] = queens, 1 - depth
                least = max(bound, 1 - depth + left - helps(row, other[row]))
                heappush(frontier, (least, depth - 1, its_attacks, other))
        yield
    return WayOut(known.boards, known.highest)


def _within(
    queens: Queens, height: int, neighbours: Neighbours
) -> Iterator[tuple[Queens, int, int]]:
    """Each neighbour with at most so many attacks, with its attacks and a row that has changed."""
    board = Board.of(queens)
    scores, swaps = neighbours.scores(board), neighbours.noun == "swap"
    for position in map(int, at_most(scores, LEVEL + min(height - board.attacks, LEVEL - 1))):
        row, to = divmod(position, board.n)
        other = list(queens)
        if swaps:
            other[row], other[to] = other[to], other[row]
        else:
            other[row] = to
        yield tuple(other), board.attacks + int(scores[position]) - LEVEL, row


def _moves_needed(queens: Queens, neighbours: Neighbours) -> tuple[int, Callable[[int, int], bool]]:
    """A lower bound, and whether a queen's move to a square can lower it."""
    n, swaps = len(queens), neighbours.noun == "swap"
    if n <= _LISTED_UP_TO and not swaps:
        distances = [(sum(map(ne, queens, goal)), goal) for goal in _solutions(n)]
        least = min(distances)[0]
        nearest = {
            square for away, goal in distances if away == least for square in enumerate(goal)
        }
        return least, lambda row, col: (row, col) in nearest
    # All but one of the queens on a line must leave it.
    lines = ({col + slope * row for row, col in enumerate(queens)} for slope in (-1, 0, 1))
    surplus, board = n - min(map(len, lines)), Board.of(queens)
    if swaps:
        return (surplus + 1) // 2, lambda row, col: True
    return surplus, lambda row, col: board.conflicts(row, queens[row]) > 0


@cache
def _solutions(n: int) -> list[Queens]:
    queens, found = [0] * n, []
    for event in Bitmask(Problem(n)).search(Random(0)):
        if isinstance(event, Place):
            queens[event.row] = event.col
        elif isinstance(event, Solution):
            found.append(tuple(queens))
    return found


def _path(parents: _Parents, last: Queens) -> tuple[Queens, ...]:
    path = [last]
    while (before := parents[path[-1]]) is not None:
        path.append(before)
    return tuple(reversed(path))


class Survey:
    """The way out from whichever board was last asked about, worked out a little at a time."""

    def __init__(self) -> None:
        self._asked: tuple[Queens, str] | None = None
        self._work: Generator[None, None, WayOut] | None = None
        self._found: WayOut | None = None

    @property
    def is_busy(self) -> bool:
        return self._work is not None

    def of(self, queens: Queens, neighbours: Neighbours, wait: bool = False) -> WayOut | None:
        """None while it is not known yet. An easy one is known at once."""
        if (queens, neighbours.noun) != self._asked:
            self._asked, self._found = (queens, neighbours.noun), None
            self._work = way_out(queens, neighbours)
            self.work(3000 // len(queens) ** 2)
        while wait and self.is_busy:
            self.work()
        return self._found

    def work_until_done(self) -> Iterator[None]:
        while self.is_busy:
            self.work()
            yield

    def work(self, boards: int = 1) -> None:
        try:
            for _ in range(boards if self._work else 0):
                assert self._work
                next(self._work)
        except StopIteration as stop:
            self._work, self._found = None, stop.value
