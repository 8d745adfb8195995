"""Tabu search, after Glover: take the best move even if it is worse, but do not go back."""

from collections.abc import Iterable
from functools import cached_property
from random import Random
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import Event, Heartbeat, Move, Outcome, Swap
from queens_tui.engine.phrases import change_in_attacks
from queens_tui.engine.solvers.diagrams import Diagram
from queens_tui.engine.solvers.local.base import (
    HOW_IT_ENDED,
    TIES,
    Attempt,
    LocalNarrator,
    Restarting,
)
from queens_tui.engine.solvers.local.move_question import move_question
from queens_tui.engine.solvers.local.neighbours import MOVES
from queens_tui.engine.solvers.local.scoring import (
    LEVEL,
    Positions,
    Scores,
    at_most,
    barring,
    lowest,
)
from queens_tui.engine.solvers.narrator import Levels, Marks, ShownVariables, facts_of
from queens_tui.engine.solvers.options import Whole
from queens_tui.engine.solvers.questions import Position, Question, Quiz
from queens_tui.helpers.text import plural

MOVE, STUCK, REPORT = 5, 8, 9
Tenures = dict[Square, int]


class TabuMove(NamedTuple):
    attacks_before: int
    best: int
    """The fewest attacks of this attempt, this move included."""
    forbidden: int
    """How many moves were ruled out."""
    aspired: int
    """1 if this move was tabu, and was let through for beating the best."""
    number: int
    tabu: list[tuple[int, int, int]]
    """The row and column of each square that is now tabu, and for how many moves more."""
    ties: int = 0
    """How many allowed moves were as good as this one. An older trace does not say."""


def _facts(board: Board, event: Event | None) -> TabuMove:
    if isinstance(event, Move | Swap):
        return facts_of(event, TabuMove)
    return TabuMove(board.attacks, board.attacks, 0, 0, 0, [])


def _label(moves: int) -> str:
    """A bare number would be taken for a score."""
    return f"t{moves}"


class Tabu(Restarting):
    name = "tabu"
    summary = "Make the best move, even a worse one, but never back to a recent square."
    definition = (
        "the best neighbour that is not tabu, ties at random; a square that a queen leaves is "
        "tabu for `tenure` moves, unless going there beats the attempt's best; an attempt has "
        "100 + 10N moves"
    )
    stuck_line = STUCK
    main_option = "tenure"
    tenure = Whole(5, "for how many moves a square that a queen has left is tabu", most=99)
    moves = MOVES
    ties = TIES

    @cached_property
    def pseudocode(self) -> tuple[str, ...]:
        return (
            self.starting,
            "while attacks > 0:",
            "  score every swap" if self.swaps else "  score every one-queen move",
            "  drop those to a tabu square,",
            "    unless they beat the best",
            "  make the best, even if worse",
            "  count each tenure down",
            "  each square left is now tabu",
            f"  if stuck or too long: {self.giving_up}",
            "a solution",
        )

    @property
    def budget(self) -> int:
        return 100 + 10 * self.n

    def improve(self, board: Board, rng: Random) -> Attempt:
        tabu: Tenures = {}
        best = board.attacks
        for number in range(1, self.budget + 1):
            if not (before := board.attacks):
                break
            choices, forbidden = self._allowed(board, tabu, best)
            if not len(choices):
                yield Heartbeat(self.neighbours.count)
                return Outcome.LOCAL_MINIMUM
            row, to = divmod(int(choices[self.among(len(choices), rng)]), self.n)
            best = min(best, before + self.neighbours.delta(board, row, to))

            left, reached = self._squares(board, row, to)
            aspired = any(square in tabu for square in reached)
            tabu = self._aged(tabu, left, reached)

            listed = [(*square, moves) for square, moves in tabu.items()]
            facts = TabuMove(
                before, best, len(forbidden), int(aspired), number, listed, len(choices)
            )
            yield self.neighbours.move_to(board, row, to, MOVE, self.neighbours.count, facts)
        return Outcome.OUT_OF_BUDGET if board.attacks else Outcome.SOLVED

    def _allowed(self, board: Board, tabu: Tenures, best: int) -> tuple[Positions, set[int]]:
        """The best of the moves that are not forbidden, and those that are."""
        scores = self.neighbours.scores(board)
        forbidden = self.forbidden(board, scores, tabu, best)
        if len(forbidden) == self.neighbours.count:
            return [], forbidden
        allowed = barring(scores, forbidden)
        return at_most(allowed, lowest(allowed)), forbidden

    def _aged(self, tabu: Tenures, left: list[Square], reached: list[Square]) -> Tenures:
        tabu = {one: moves - 1 for one, moves in tabu.items() if one not in reached}
        tabu |= dict.fromkeys(left, self.tenure)
        return {square: moves for square, moves in tabu.items() if moves}

    def quiz(self, at: Position) -> Quiz:
        board, facts = at.board, _facts(at.board, at.event)
        best, tabu = facts.best, {(row, col): moves for row, col, moves in facts.tabu}
        for _ in range(facts.number, self.budget):
            if not board.attacks:
                break
            square = yield self._question(board, tabu, best)
            if board.queens[square[0]] == square[1]:
                return Outcome.LOCAL_MINIMUM
            move = self.neighbours.reaching(board, square)
            tabu = self._aged(tabu, *self._squares(board, *move))
            self.neighbours.move_to(board, *move)
            best = min(best, board.attacks)
        return Outcome.OUT_OF_BUDGET if board.attacks else Outcome.SOLVED

    def _question(self, board: Board, tabu: Tenures, best: int) -> Question:
        choices, forbidden = self._allowed(board, tabu, best)

        def why_not(square: Square) -> str:
            row, to = self.neighbours.reaching(board, square)
            why = f"That move is tabu, and it is no better than the best so far, {best}."
            return why if row * self.n + to in forbidden else ""

        rule = (
            "Which move leaves the fewest attacks? A square with t is tabu: a move there is "
            f"allowed only if it leaves fewer than {best}."
        )
        question = move_question(
            self.neighbours, board, choices, rule, "Every move is tabu.", why_not, self.takes_first
        )
        return replace(question, barred={square: _label(moves) for square, moves in tabu.items()})

    def _squares(self, board: Board, row: int, to: int) -> tuple[list[Square], list[Square]]:
        """Those that a move leaves, and those that it reaches."""
        col = board.queens[row]
        if self.swaps:
            return [(row, col), (to, board.queens[to])], [(row, board.queens[to]), (to, col)]
        return [(row, col)], [(row, to)]

    def forbidden(
        self, board: Board, scores: Scores, tabu: Iterable[Square], best: int
    ) -> set[int]:
        """The positions of the moves that put a queen on a tabu square, and set no record."""
        moves = (
            sorted((row, board.queens.index(col))) if self.swaps else (row, col)
            for row, col in tabu
        )
        positions = (first * self.n + second for first, second in moves)
        return {at for at in positions if board.attacks + int(scores[at]) - LEVEL >= best}

    def step_work(self) -> int:
        return self.neighbours.count

    def make_narrator(self) -> "TabuNarrator":
        return TabuNarrator(self)


class TabuNarrator(LocalNarrator[Tabu]):
    metrics = ("attacks", "moves forbidden")
    speed = 1
    diagram_name = "neighbours"
    endings: ClassVar = {**HOW_IT_ENDED, Outcome.LOCAL_MINIMUM: "No move is allowed."}
    leads_to: ClassVar = {MOVE: (1, 2, 3, 4, 5, 6, 7, 8), STUCK: (STUCK, 0), REPORT: (1, REPORT)}

    def levels(self, board: Board, event: Event | None) -> Levels | None:
        return self.cost(board), _facts(board, event).forbidden

    def explain(self, board: Board, event: Event) -> str:
        if not isinstance(event, Move | Swap):
            return super().explain(board, event)
        facts, solver = facts_of(event, TabuMove), self.solver
        allowed = solver.neighbours.count - facts.forbidden
        why = f"None of the {allowed:,} allowed was better"
        if facts.ties == 1:
            why = f"It was the best of the {allowed:,} allowed"
        elif facts.ties > 1:
            which = "the first" if solver.takes_first else "one"
            why = f"It was {which} of the {facts.ties:,} best of the {allowed:,} allowed"
        if facts.aspired:
            why = "It was tabu, but it beat the best so far"
        barred = f" {_label(solver.tenure)} means tabu for {plural(solver.tenure, 'move')}."
        change = change_in_attacks(facts.attacks_before, board.attacks)
        return f"{self.moved(event)}. {change}. {why}." + (barred if solver.tenure else "")

    def variables(self, board: Board, event: Event | None) -> ShownVariables:
        if board.placed < self.n:
            return []
        facts = _facts(board, event)
        return [
            ("attacks", f"{board.attacks:,}, best {facts.best:,}"),
            ("tabu", plural(len(facts.tabu), "square")),
            ("moves", f"{facts.number:,} of {self.solver.budget:,}"),
        ]

    def marks(self, board: Board, event: Event | None) -> Marks:
        tabu = _facts(board, event).tabu
        return Marks(barred={(row, col): _label(moves) for row, col, moves in tabu})

    def diagram(self, board: Board, event: Event | None, chosen: int | None) -> Diagram | None:
        if board.placed < self.n:
            return None
        solver, best = self.solver, _facts(board, event).best
        tabu = self.marks(board, event).barred
        return self.spread(
            board, solver.forbidden(board, solver.neighbours.scores(board), tabu, best)
        )
