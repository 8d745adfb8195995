"""Hill climbing, with sideways moves and random restarts."""

from functools import cached_property
from random import Random
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from queens_tui.engine.board import Board
from queens_tui.engine.events import Event, Heartbeat, Move, Outcome, Swap
from queens_tui.engine.phrases import change_in_attacks
from queens_tui.engine.solvers.diagrams import Diagram
from queens_tui.engine.solvers.local.base import TIES, Attempt, LocalNarrator, Restarting
from queens_tui.engine.solvers.local.move_question import move_question
from queens_tui.engine.solvers.local.neighbours import MOVES, Neighbour
from queens_tui.engine.solvers.local.scoring import LEVEL, Positions, at_most, lowest
from queens_tui.engine.solvers.narrator import Levels, ShownVariables, facts_of, named
from queens_tui.engine.solvers.options import Choice, Whole
from queens_tui.engine.solvers.questions import Position, Question, Quiz
from queens_tui.helpers.text import plural

CLIMB, SIDEWAYS = 3, 5
_PICKS = {
    "steepest": "  if one helps: make the best",
    "stochastic": "  if some help: make any one",
    "first-choice": "  make the first that helps",
}


class Climb(NamedTuple):
    attacks_before: int
    chosen_from: int
    """How many moves; 0 if it was found by random tries."""
    sideways: int


class HillClimbing(Restarting):
    name = "hill-climbing"
    summary = "Start with a full board. Always make the move that leaves fewest attacks."
    definition = (
        "uniform start, one queen per row; the N(N-1) one-queen moves are the neighbours, or the "
        "N(N-1)/2 swaps of a permutation; ties at random; the sideways cap counts moves in a row"
    )
    main_option = "sideways"
    stuck_line = 6
    pick = Choice(tuple(_PICKS), "the best move, any that helps, or the first found that helps")
    sideways = Whole(100, "how many moves in a row may leave the attacks as they are")
    restarts = Whole(10_000, "how many times to start again on a new board")
    moves = MOVES
    ties = TIES

    @cached_property
    def pseudocode(self) -> tuple[str, ...]:
        look = "  score every swap" if self.swaps else "  score every one-queen move"
        if self.pick == "first-choice":
            look = f"  try {self.neighbours.noun}s at random"
        return (
            self.starting,
            "while attacks > 0:",
            look,
            _PICKS[self.pick],
            "  else if one is no worse, and",
            "    under the limit: sideways",
            f"  else: stuck, so {self.giving_up}",
            "a solution",
        )

    def improve(self, board: Board, rng: Random) -> Attempt:
        sideways = 0
        while board.attacks:
            move, change, among, work = self._choose(board, sideways, rng)
            if move is None:
                yield Heartbeat(work)
                return self._stuck(change)
            sideways = 0 if change else sideways + 1
            facts = named(Climb, (board.attacks, among, sideways))
            line = CLIMB if change else SIDEWAYS
            yield self.neighbours.move_to(board, move[0], move[1], line, work, facts)
        return Outcome.SOLVED

    def _choose(
        self, board: Board, sideways: int, rng: Random
    ) -> tuple[Neighbour | None, int, int, int]:
        """A move, the best change in attacks seen, the moves it was drawn from, and the work."""
        neighbours, draws = self.neighbours, 0
        if self.pick == "first-choice" and neighbours.count:
            # Draws alone cannot show that nothing helps, so after 4N all moves are scored.
            for draws in range(1, 4 * self.n + 1):
                move = neighbours.draw(board, rng)
                if (change := neighbours.delta(board, *move)) < 0:
                    return move, change, 0, draws
        best, allowed = self._allowed(board, sideways)
        among, work = len(allowed), draws + neighbours.count
        chosen = divmod(int(allowed[self.among(among, rng)]), self.n) if among else None
        return chosen, best, among, work

    def _allowed(self, board: Board, sideways: int) -> tuple[int, Positions]:
        """The best change in attacks, and the moves that may be made: none, if it is stuck."""
        scores = self.neighbours.scores(board)
        best = lowest(scores) - LEVEL
        if best > 0 or (best == 0 and sideways == self.sideways):
            return best, []
        return best, at_most(scores, LEVEL + (best if self.pick == "steepest" else max(best, -1)))

    def _stuck(self, best: int) -> Outcome:
        return Outcome.PLATEAU if best == 0 and self.sideways else Outcome.LOCAL_MINIMUM

    def question(self, board: Board, sideways: int, free: bool = False) -> Question:
        """Its rule, after so many sideways moves. `free` leaves open what no option has fixed."""
        any_pick, any_sideways = (free and name not in self.given for name in ("pick", "sideways"))
        spare = 1 if any_sideways else self.sideways - sideways
        best, moves = self._allowed(board, self.sideways - spare)
        if any_pick and not self.takes_first:
            moves = at_most(self.neighbours.scores(board), LEVEL if spare else LEVEL - 1)
        asked = "leaves the fewest attacks" if self.pick == "steepest" else "lowers the attacks"
        if spare and self.pick != "steepest":
            asked += " or, if none does, keeps them the same"
        level = "every move adds attacks" if spare else "no move lowers them"
        stuck = "No move lowers the attacks, and no sideways move is allowed."
        question = move_question(
            self.neighbours,
            board,
            moves,
            f"Which move {asked}? If {level}, answer stuck.",
            "Every move adds attacks." if best > 0 else stuck,
            takes_first=self.takes_first,
            only_improves=not spare,
        )
        if any_sideways and best == 0:
            return replace(question, allowed=[*question.allowed, question.words["stuck"]])
        return question

    def quiz(self, at: Position) -> Quiz:
        board = at.board
        sideways = facts_of(at.event, Climb).sideways if isinstance(at.event, Move | Swap) else 0
        while before := board.attacks:
            row, col = yield self.question(board, sideways)
            if board.queens[row] == col:
                return self._stuck(self._allowed(board, sideways)[0])
            self.neighbours.move_to(board, *self.neighbours.reaching(board, (row, col)))
            sideways = sideways + 1 if board.attacks == before else 0
        return Outcome.SOLVED

    def step_work(self) -> int:
        return self.neighbours.count

    def make_narrator(self) -> "HillClimbingNarrator":
        return HillClimbingNarrator(self)


class HillClimbingNarrator(LocalNarrator[HillClimbing]):
    metrics = ("attacks", "sideways")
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
        moves = plural(solver.step_work(), solver.neighbours.noun)
        if sideways:
            why = f"No move helped, so this was sideways move {sideways:,} of {solver.sideways:,}"
        elif not among:
            why = f"It was the first to help in {plural(event.work, 'random try', 'random tries')}"
        elif solver.pick != "steepest":
            why = f"It was a random one of the {among:,} that helped, out of {moves}"
        elif among > 1:
            which = "the first" if solver.takes_first else "one"
            why = f"It was {which} of the {among:,} best of {moves}"
        else:
            why = f"It was the best of {moves}"
        change = change_in_attacks(before, board.attacks)
        return f"{self.moved(event)}. {change}. {why}."

    def variables(self, board: Board, event: Event | None) -> ShownVariables:
        sideways = facts_of(event, Climb).sideways if isinstance(event, Move | Swap) else 0
        return [
            ("attacks", f"{board.attacks:,}"),
            ("sideways", f"{sideways:,} of {self.solver.sideways:,}"),
            ("neighbours", f"{self.solver.step_work():,}"),
        ]

    def diagram(self, board: Board, event: Event | None, chosen: int | None) -> Diagram | None:
        spread = self.spread(board)
        return spread and replace(spread, goes_sideways=self.solver.sideways > 0)
