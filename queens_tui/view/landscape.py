"""The landscape around the present board: the moves just made, and the way out."""

from collections.abc import Sequence
from itertools import pairwise
from math import exp
from typing import NamedTuple

from msgspec import Struct

from queens_tui.engine.board import Board, Queens
from queens_tui.engine.events import Outcome
from queens_tui.engine.landscape import MAX_N, WayOut
from queens_tui.engine.problem import UNSOLVABLE
from queens_tui.engine.runs.run import Run
from queens_tui.engine.solvers.base import Origin, Solver
from queens_tui.engine.solvers.local.annealing import Annealing
from queens_tui.engine.solvers.local.neighbours import Neighbours, SwapNeighbours
from queens_tui.engine.solvers.local.scoring import LEVEL, lowest
from queens_tui.engine.steering.steering import present_search, present_value
from queens_tui.helpers.text import plural

_PAST = 5


class Spot(NamedTuple):
    attacks: int
    queens: Queens


class Landscape(Struct, frozen=True):
    spots: Sequence[Spot] = ()
    here: int = 0
    """The present board's place among them."""
    ground: str = ""
    """On a slope, on a plateau or in a local minimum; or else why nothing is shown."""
    caption: str = ""
    chance: str = ""
    """Of annealing's climbing the ridge."""

    def label(self, index: int) -> str:
        away = plural(abs(index - self.here), "move")
        return (
            ""
            if index == self.here
            else f"the position {away} {'ahead' if index > self.here else 'ago'}"
        )


def has_landscape(solver: Solver) -> bool:
    return solver.narrator.descends and solver.n <= MAX_N


def landscape_of(run: Run, wait: bool = False) -> Landscape:
    board, solver = run.board, run.search
    if board.n > MAX_N:
        return Landscape(ground=f"The landscape is worked out for N up to {MAX_N}.")
    if board.placed < board.n:
        return Landscape(
            ground=f"The landscape needs a queen in every {solver.problem.names.row_word}."
        )
    neighbours = (SwapNeighbours if solver.swaps else Neighbours)(solver.problem)
    here = Spot(board.attacks, tuple(board.queens))
    if board.n in UNSOLVABLE:
        way: WayOut | None = WayOut()
    else:
        way = run.survey.of(here.queens, neighbours, wait)
    past = _just_made(run)
    ahead = [Spot(Board.of(queens).attacks, queens) for queens in way.boards[1:]] if way else []
    chance = ""
    if (
        way
        and ahead
        and solver.origin is Origin.BUILT_IN
        and isinstance(present_search(run), Annealing)
    ):
        chance = _chance(way.highest - here.attacks, present_value(run))
    ground, caption = _ground(run, neighbours), _caption(way, neighbours.noun)
    return Landscape([*past, here, *ahead], len(past), ground, caption, chance)


def _just_made(run: Run) -> list[Spot]:
    """Back to the start of this attempt, at most."""
    points = run.recent.up_to(run.step, _PAST + 1) if run.recent else []
    past: list[Spot] = []
    for point, after in reversed(list(pairwise(points))):
        if not after.is_move:
            break
        past.insert(0, Spot(Board.of(point.queens).attacks, point.queens))
    return past


def _ground(run: Run, neighbours: Neighbours) -> str:
    board = run.board
    if board.solved:
        return "A solution"
    best = lowest(neighbours.scores(board)) - LEVEL if neighbours.count else 1
    if best < 0:
        return "On a slope: some move is better"
    if best > 0:
        return "In a true local minimum"
    if run.ending and run.ending.outcome is Outcome.LOCAL_MINIMUM:
        return "In a flat local minimum, or plateau"
    return "On a plateau: no move is better"


def _caption(way: WayOut | None, noun: str) -> str:
    if way is None:
        return "Looking for the way out…"
    if not way.boards and way.certain:
        return "No solution can be reached."
    if not way.boards:
        return f"No way out was found in time. Its highest point is {way.highest} or more."
    if not way.moves:
        return ""
    bound = "" if way.certain else "at most "
    highest = plural(way.highest, "attack")
    return f"The way out: {bound}{plural(way.moves, noun)}. Its highest point: {highest}."


def _chance(climb: int, temperature: float) -> str:
    """The chances of the worse moves multiply to this, however the climb is divided."""
    if climb <= 0:
        return "That way has no worse move."
    chance = exp(-climb / temperature)
    if chance >= 0.01:
        likely = f"{chance:.0%}"
    elif chance > 1e-6:
        likely = f"1 in {1 / chance:,.0f}"
    else:
        likely = "under 1 in a million"
    return f"At T = {temperature:.3g}, it accepts a climb of {climb} with a chance of {likely}."
