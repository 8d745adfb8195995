"""Simulated annealing, with four schedules."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, dropwhile, repeat
from math import exp, inf, log2
from random import Random
from typing import ClassVar, NamedTuple

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import NOWHERE, Event, Load, Move, Outcome, Reject, Solution, Swap
from queens_tui.engine.phrases import change_in_attacks
from queens_tui.engine.solvers.base import BuiltIn
from queens_tui.engine.solvers.diagrams import Diagram, Odds
from queens_tui.engine.solvers.local.base import Attempt, LocalNarrator, Restarting
from queens_tui.engine.solvers.local.neighbours import MOVES
from queens_tui.engine.solvers.narrator import Levels, ShownVariables, facts_of, named
from queens_tui.engine.solvers.options import Choice, Real, Whole
from queens_tui.engine.solvers.questions import Clue, Decision, Position, Question, Quiz, Violation
from queens_tui.helpers.text import listed, plural

ACCEPT, RISK, REFUSE = 3, 5, 6
_MEMORY = 50
"""How many proposals the acceptance rate looks back over."""
_RECENT = 2**_MEMORY - 1
_SCHEDULES = {
    "geometric": ("  T = T * cooling", ("cooling", "floor")),
    "linear": ("  T = T - (T0 - floor) / steps", ("floor", "steps")),
    "logarithmic": ("  T = T0 / log2(step + 2)", ("steps",)),
    "constant": ("  T stays as it is", ("steps",)),
}
"""Each one's line of pseudocode, and the options that it reads."""


class Proposal(NamedTuple):
    delta: int
    temperature: float
    draw: float
    """0 unless the move is worse."""
    accepted: int
    recent: int


class Annealing(Restarting):
    name = "annealing"
    summary = "Try random moves. Accept worse ones less often as the temperature falls."
    definition = (
        "uniform start; one random move or swap a step, accepted with probability exp(-delta/T) "
        "if worse; after each, T is multiplied by the cooling, unless the schedule is linear (to "
        "the floor), logarithmic (T0/log2(k+2)) or constant"
    )
    main_option = "temperature"
    stuck_line = 1
    temperature = Real(0.5, "the temperature T at the start")
    cooling = Real(
        lambda n: 1 - 1 / (10 * max(n, 1) ** 2),
        "T is multiplied by this after each step",
        "a number between 0 and 1",
        lambda value: 0 < value < 1,
    )
    floor = Real(0.001, "the attempt stops when T falls to this")
    schedule = Choice(tuple(_SCHEDULES), "how T falls from step to step")
    steps = Whole(lambda n: 60 * n * n, "the steps of an attempt, unless geometric", least=1)
    moves = MOVES
    cooled_to = inf
    """How far the first attempt had cooled before a queen was moved by hand."""

    def main_value(self, event: Event | None) -> float:
        if isinstance(event, Move | Swap | Reject) and event.facts:
            return facts_of(event, Proposal).temperature
        return (
            self.temperature if isinstance(event, Load) else min(self.temperature, self.cooled_to)
        )

    def resume(self, earlier: BuiltIn, event: Event | None) -> None:
        self.cooled_to = earlier.main_value(event)

    @property
    def reads(self) -> tuple[str, ...]:
        return _SCHEDULES[self.schedule][1]

    @cached_property
    def pseudocode(self) -> tuple[str, ...]:
        return (
            self.starting,
            f"while attacks and {'T > floor' if 'floor' in self.reads else 'steps left'}:",
            f"  propose a random {'swap' if self.swaps else 'move'}",
            "  if delta <= 0: accept it",
            "  elif random < e^(-delta/T):",
            "    accept it anyway",
            "  else: refuse it",
            _SCHEDULES[self.schedule][0],
            "a solution",
        )

    def refusal(self) -> str:
        for name in ("cooling", "floor", "steps"):
            if name in self.given and name not in self.reads:
                takes = listed(("temperature", *self.reads), "and")
                return f"{name} has no part in the {self.schedule} schedule, which takes {takes}"
        return super().refusal()

    def temperatures(self) -> Iterator[float]:
        """T for each step of an attempt."""
        hot, cooling, floor, steps = self.temperature, self.cooling, self.floor, self.steps
        if self.schedule == "geometric":
            while hot > floor:
                yield hot
                # Among the very smallest floats, multiplying no longer makes a number smaller.
                hot = hot * cooling if hot > 1e-300 else 0
        elif self.schedule == "linear":
            fall = (hot - floor) / steps
            yield from (
                max(hot - fall * step, floor) for step in range(steps if hot > floor else 0)
            )
        elif self.schedule == "logarithmic":
            yield from filter(None, (hot / log2(step + 2) for step in range(steps)))
        else:
            yield from repeat(hot, steps)

    def go_on(self, board: Board, rng: Random) -> Attempt:
        return self._anneal(board, rng, dropwhile(self.cooled_to.__lt__, self.temperatures()))

    def improve(self, board: Board, rng: Random) -> Attempt:
        return self._anneal(board, rng, self.temperatures())

    def _anneal(self, board: Board, rng: Random, temperatures: Iterator[float]) -> Attempt:
        if board.attacks and not self.neighbours.count:
            return Outcome.LOCAL_MINIMUM
        propose, delta_of = self.neighbours.draw, self.neighbours.delta
        move_to, random, swaps = self.neighbours.move_to, rng.random, self.swaps
        counts = chain(range(1, _MEMORY), repeat(_MEMORY))
        recent = 0  # A bit for each of the latest proposals, set if it was accepted.
        for seen, temperature in zip(counts, temperatures, strict=False):
            if not board.attacks:
                break
            row, to = propose(board, rng)
            delta = delta_of(board, row, to)
            draw = random() if delta > 0 else 0
            accepted = delta <= 0 or draw < exp(-delta / temperature)
            recent = (recent << 1 | accepted) & _RECENT
            facts = named(Proposal, (delta, temperature, draw, recent.bit_count(), seen))
            if accepted:
                yield move_to(board, row, to, RISK if delta > 0 else ACCEPT, 1, facts)
            else:
                yield Reject(row, board.queens[to] if swaps else to, NOWHERE, REFUSE, 1, facts)
        return self._outcome(board)

    def quiz(self, at: Position) -> Quiz:
        board = at.board
        while isinstance(event := at.lead(), Move | Swap | Reject):
            col = board.queens[event.other] if isinstance(event, Swap) else event.col
            goal, accepted = (event.row, col), not isinstance(event, Reject)
            yield self._question(board, goal, facts_of(event, Proposal), accepted)
            if accepted:
                self.neighbours.move_to(board, *self.neighbours.reaching(board, goal))
        return self._outcome(board)

    def _outcome(self, board: Board) -> Outcome:
        if not board.attacks:
            return Outcome.SOLVED
        return Outcome.FROZEN if "floor" in self.reads else Outcome.OUT_OF_BUDGET

    def _question(self, board: Board, goal: Square, facts: Proposal, accepted: bool) -> Question:
        names, (row, col), (delta, hot, draw, *_) = self.problem.names, goal, facts
        words = {"accept": goal, "refuse": (row, board.queens[row])}
        given = f"Delta is {delta} and T is {hot:.4g}"
        why = "It adds no attack, and such a move is always accepted."
        kind = Decision.ONE_BEST
        clue = f"Delta is the change in attacks, and {delta} is not above 0."
        if delta > 0:
            given = f"Delta is {delta:+}, T is {hot:.4g} and the random number is {draw:.4g}"
            side, chance = "below" if accepted else "above", exp(-delta / hot)
            why = f"The random number, {draw:.4g}, is {side} e^(-delta/T), which is {chance:.4g}."
            kind = Decision.WORSE_MOVE if accepted else Decision.REFUSAL
            clue = f"Here e^(-delta/T) is {chance:.4g}. Is {draw:.4g} below that?"

        def violation(square: Square) -> Violation:
            if square not in words.values():
                return Violation("wrong square", "Choose accept or refuse.")
            return Violation("refused wrongly" if accepted else "accepted wrongly", why)

        move = names.move(row, board.queens[row], col) + (", by a swap" if self.swaps else "")
        rule = (
            "A move with delta above 0 is accepted only if the random number is below "
            "e^(-delta/T). Any other move is always accepted."
        )
        return Question(
            f"Annealing tries to move {move}. {given}. Does it accept the move?",
            rule,
            Clue(clue, list(words.values())),
            kind,
            [words["accept" if accepted else "refuse"]],
            violation,
            words,
            proposed=goal,
            reason=why,
            background=f"Delta is the change in attacks. {rule}",
        )

    def make_narrator(self) -> "AnnealingNarrator":
        return AnnealingNarrator(self)


class AnnealingNarrator(LocalNarrator[Annealing]):
    metrics = ("attacks", "temperature")
    speed = 30
    diagram_name = "odds"
    leads_to: ClassVar = {
        ACCEPT: (1, 2, 3, 7),
        RISK: (1, 2, 3, 4, 5, 7),
        REFUSE: (1, 2, 3, 4, 6, 7),
        1: (1, 0),
        8: (1, 8),
    }

    def levels(self, board: Board, event: Event | None) -> Levels | None:
        if type(event) is Reject or type(event) is Move or type(event) is Swap:
            return board.attacks, facts_of(event, Proposal).temperature
        return (
            None if type(event) is Solution else (self.cost(board), self.solver.main_value(event))
        )

    def explain(self, board: Board, event: Event) -> str:
        if not isinstance(event, Move | Swap | Reject):
            return super().explain(board, event)
        delta, temperature, draw, *_ = facts_of(event, Proposal)
        move = self._proposed(board, event)
        if delta <= 0:
            change = change_in_attacks(board.attacks - delta, board.attacks)
            return f"{move}. {change}. A move that is no worse is always accepted."
        refused = isinstance(event, Reject)
        return (
            f"{move}: delta +{delta}. At T = {temperature:.3g} its probability is "
            f"{exp(-delta / temperature):.3g}. The random number {draw:.3g} is "
            + ("higher: refuse." if refused else "lower: accept.")
        )

    def _proposed(self, board: Board, event: Move | Swap | Reject) -> str:
        if self.solver.swaps and not isinstance(event, Move):
            other = event.other if isinstance(event, Swap) else board.queens.index(event.col)
            return f"Try to swap {self.names.row(event.row)} and {self.names.row(other)}"
        if isinstance(event, Reject):
            return f"Try moving {self.names.move(event.row, board.queens[event.row], event.col)}"
        return self.moved(event)

    def variables(self, board: Board, event: Event | None) -> ShownVariables:
        if isinstance(event, Solution):
            return [("attacks", "0")]
        solver, facts = self.solver, Proposal(0, self.solver.main_value(event), 0, 0, 0)
        if isinstance(event, Move | Swap | Reject):
            facts = facts_of(event, Proposal)
        rate = facts.recent and f"{facts.accepted} of {facts.recent}"
        given, pace = ("floor", f"{solver.floor:g}"), ("cooling", f"{solver.cooling:.8g}")
        if solver.schedule != "geometric":
            given, pace = ("T0", f"{solver.temperature:g}"), ("steps", f"{solver.steps:,}")
        return [("T", f"{facts.temperature:.3g}"), given, ("accepted", rate or "none yet"), pace]

    def conclude(self, outcome: Outcome, board: Board, solutions: int) -> str:
        if outcome is not Outcome.FROZEN:
            return super().conclude(outcome, board, solutions)
        left = f"The board still has {plural(board.attacks, 'attack')}."
        return f"Not solved. The temperature fell to {self.solver.floor:g}, so it stopped. {left}"

    def diagram(self, board: Board, event: Event | None, chosen: int | None) -> Diagram | None:
        if not isinstance(event, Move | Swap | Reject):
            return None if isinstance(event, Solution) else Odds(self.solver.main_value(event))
        delta, temperature, draw, *_ = facts_of(event, Proposal)
        return Odds(temperature, delta, draw if delta > 0 else None, type(event) is not Reject)
