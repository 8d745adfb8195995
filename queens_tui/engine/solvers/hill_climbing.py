"""Hill climbing, with sideways moves and random restarts."""

from functools import cached_property
from random import Random
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from queens_tui.engine.board import Board
from queens_tui.engine.events import Event, Heartbeat, Move, Outcome, Swap
from queens_tui.engine.phrases import change_in_attacks
from queens_tui.engine.solvers.base import below
from queens_tui.engine.solvers.diagrams import Diagram
from queens_tui.engine.solvers.local import Attempt
from queens_tui.engine.solvers.narrator import Levels, Variables, facts_of, named
from queens_tui.engine.solvers.neighbours import Moving, MovingNarrator, Neighbour
from queens_tui.engine.solvers.options import Choice, Whole
from queens_tui.engine.solvers.questions import Position, Quiz
from queens_tui.engine.solvers.scoring import LEVEL, Positions, at_most, lowest
from queens_tui.text import plural

CLIMB, SIDEWAYS = 3, 5
_PICKS = {
    "steepest": ("  score every one-queen move", "  if one helps: make the best"),
    "stochastic": ("  score every one-queen move", "  if some help: make any one"),
    "first-choice": ("  try moves at random", "  make the first that helps"),
}


class Climb(NamedTuple):
    attacks_before: int
    chosen_from: int
    """How many moves; 0 if it was found by random tries."""
    sideways: int


class HillClimbing(Moving):
    name = "hill-climbing"
    summary = "Make the move that removes most attacks, until none helps."
    definition = (
        "uniform start, one queen per row; the N(N-1) one-queen moves are the neighbours, or the "
        "N(N-1)/2 swaps of a permutation; ties at random; the sideways cap counts moves in a row"
    )
    stuck_line = 6
    pick = Choice(tuple(_PICKS), "the best move, any that helps, or the first found that helps")
    sideways = Whole(100, "how many moves in a row may leave the attacks as they are")
    restarts = Whole(10_000, "how many times to start again on a new board")

    @cached_property
    def pseudocode(self) -> tuple[str, ...]:
        look, choose = _PICKS[self.pick]
        return (
            self.starting(f"start on a random {'permutation' if self.swaps else 'board'}"),
            "while attacks > 0:",
            look.replace("one-queen ", "").replace("move", "swap") if self.swaps else look,
            choose,
            "  else if one is level, and",
            "    the cap allows: go sideways",
            f"  else: stuck, so {self.giving_up}",
            "a solution",
        )

    def improve(self, board: Board, rng: Random) -> Attempt:
        n, pick, neighbours, go = self.n, self.pick, self.neighbours, self.go
        sideways = 0
        while board.attacks:
            work, among, move, level = 0, 0, None, False
            if pick == "first-choice" and neighbours:
                work, move = self._first_that_helps(board, rng)
            if move is None:
                best, choices = self._choices(board, sideways)
                work += neighbours
                if not len(choices):
                    yield Heartbeat(work)
                    return self._stuck(best)
                among, level = len(choices), best == 0
                move = divmod(int(choices[below(rng, among)]), n)
            sideways = sideways + 1 if level else 0
            facts = named(Climb, (board.attacks, among, sideways))
            yield go(board, move[0], move[1], SIDEWAYS if level else CLIMB, work, facts)
        return Outcome.SOLVED

    def _choices(self, board: Board, sideways: int) -> tuple[int, Positions]:
        """The best change in attacks, and the moves that may be made: none, if it is stuck."""
        scores = self.scores(board)
        best = lowest(scores) - LEVEL
        if best > 0 or (best == 0 and sideways == self.sideways):
            return best, []
        return best, at_most(scores, LEVEL + (best if self.pick == "steepest" else max(best, -1)))

    def _stuck(self, best: int) -> Outcome:
        return Outcome.PLATEAU if best == 0 and self.sideways else Outcome.LOCAL_MINIMUM

    def _first_that_helps(self, board: Board, rng: Random) -> tuple[int, Neighbour | None]:
        """Draws alone cannot show that nothing helps, so after 4N the caller scores them all."""
        draws, (propose, delta_of) = 4 * self.n, self.sampler(board)
        for tried in range(1, draws + 1):
            move = propose(board, rng)
            if delta_of(*move) < 0:
                return tried, move
        return draws, None

    def quiz(self, at: Position) -> Quiz:
        board, steepest = at.board, self.pick == "steepest"
        sideways = facts_of(at.event, Climb).sideways if isinstance(at.event, Move | Swap) else 0
        while before := board.attacks:
            (best, choices), spare = self._choices(board, sideways), self.sideways - sideways
            rule = (
                "Which move leaves fewest attacks?"
                if steepest
                else "Which move lowers the attacks?"
            )
            level = "If none helps, one that is no worse will do" if spare else "It must lower them"
            why = (
                "Every move adds attacks."
                if best > 0
                else "No move helps, and no sideways move is left."
            )
            square = yield self.question(board, choices, f"{rule} {level}.", why, lambda _: "")
            if not len(choices):
                return self._stuck(best)
            self.go(board, *self.neighbour_at(board, square), CLIMB, 0, ())
            sideways = sideways + 1 if board.attacks == before else 0
        return Outcome.SOLVED

    def step_work(self) -> int:
        return self.neighbours

    def make_narrator(self) -> "HillClimbingNarrator":
        return HillClimbingNarrator(self)


class HillClimbingNarrator(MovingNarrator[HillClimbing]):
    gauges = ("attacks", "sideways")
    speed = 1
    diagram_name = "neighbours"
    leads_to: ClassVar = {
        CLIMB: (1, 2, 3),
        SIDEWAYS: (1, 2, 3, 4, 5),
        6: (1, 2, 3, 4, 6, 0),
        7: (1, 7),
    }

    def levels(self, board: Board, event: Event | None) -> Levels | None:
        if type(event) is Move or type(event) is Swap:
            return board.attacks, facts_of(event, Climb).sideways
        return self.cost(board), 0

    def explain(self, board: Board, event: Event) -> str:
        if not isinstance(event, Move | Swap):
            return super().explain(board, event)
        solver, (before, among, sideways) = self.solver, facts_of(event, Climb)
        neighbours = plural(solver.step_work(), "neighbour")
        if sideways:
            why = f": nothing helps, so this is sideways move {sideways:,} of {solver.sideways:,}"
        elif not among:
            why = f", the first move to help in {plural(event.work, 'random try', 'random tries')}"
        elif solver.pick == "steepest":
            why = f", the best of {neighbours}" + (f" ({among:,} tied)" if among > 1 else "")
        else:
            why = f", drawn from the {among:,} of {neighbours} that help"
        change = change_in_attacks(before, board.attacks)
        return f"{self.moved(event)}. {change}{why}."

    def variables(self, board: Board, event: Event | None) -> Variables:
        sideways = facts_of(event, Climb).sideways if isinstance(event, Move | Swap) else 0
        return [
            ("attacks", f"{board.attacks:,}"),
            ("sideways", f"{sideways:,} of {self.solver.sideways:,}"),
            ("neighbours", f"{self.solver.step_work():,}"),
        ]

    def diagram(self, board: Board, event: Event | None, chosen: int | None) -> Diagram | None:
        spread = self.spread(board)
        return spread and replace(spread, goes_sideways=self.solver.sideways > 0)
