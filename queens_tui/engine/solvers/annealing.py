"""Simulated annealing, with geometric cooling."""

from collections import deque
from math import exp
from random import Random
from typing import ClassVar, NamedTuple

from queens_tui.engine.board import Board
from queens_tui.engine.events import NOWHERE, Event, Move, Outcome, Reject, Solution
from queens_tui.engine.phrases import change_in_attacks
from queens_tui.engine.solvers.diagrams import Diagram, Odds
from queens_tui.engine.solvers.local import Attempt, LocalNarrator, Restarting
from queens_tui.engine.solvers.narrator import Levels, Variables, facts_of, named
from queens_tui.engine.solvers.options import Real

ACCEPT, RISK, REFUSE = 3, 5, 6
_MEMORY = 50
"""How many proposals the acceptance rate looks back over."""


class Proposal(NamedTuple):
    delta: int
    temperature: float
    draw: float
    """0 unless the move is worse."""
    accepted: int
    recent: int


class Annealing(Restarting):
    name = "annealing"
    summary = "Try random moves, and accept worse ones less often as it cools."
    definition = (
        "uniform start; one random one-queen move a step, accepted with probability exp(-delta/T) "
        "if worse; T is multiplied by the cooling after each"
    )
    stuck_line = 1
    pseudocode = (
        "start on a random board, hot",
        "while attacks and T > floor:",
        "  propose a random move",
        "  if delta <= 0: make it",
        "  elif draw < e^(-delta/T):",
        "    make it all the same",
        "  else: refuse it",
        "  T = T * cooling",
        "a solution",
    )
    temperature = Real(0.5, "the temperature T at the start")
    cooling = Real(
        lambda n: 1 - 1 / (10 * max(n, 1) ** 2),
        "T is multiplied by this after each step",
        "a number between 0 and 1",
        lambda value: 0 < value < 1,
    )
    floor = Real(0.001, "the attempt is frozen once T falls to this")

    def improve(self, board: Board, rng: Random) -> Attempt:
        temperature, cooling, floor = self.temperature, self.cooling, self.floor
        recent: deque[bool] = deque(maxlen=_MEMORY)
        taken = 0
        while board.attacks:
            if temperature <= floor:
                return Outcome.FROZEN
            row, col = self.random_move(board, rng)
            delta = board.delta(row, col)
            draw = rng.random() if delta > 0 else 0
            accepted = delta <= 0 or draw < exp(-delta / temperature)
            taken += accepted - (len(recent) == _MEMORY and recent[0])
            recent.append(accepted)
            facts = named(Proposal, (delta, temperature, draw, taken, len(recent)))
            if accepted:
                origin = board.queens[row]
                board.move(row, col)
                yield Move(row, col, origin, RISK if delta > 0 else ACCEPT, 1, facts)
            else:
                yield Reject(row, col, NOWHERE, REFUSE, 1, facts)
            # Among the very smallest floats, multiplying no longer makes a number smaller.
            temperature = temperature * cooling if temperature > 1e-300 else 0
        return Outcome.SOLVED

    def make_narrator(self) -> "AnnealingNarrator":
        return AnnealingNarrator(self)


class AnnealingNarrator(LocalNarrator[Annealing]):
    gauges = ("attacks", "temperature")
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
        if type(event) is Reject or type(event) is Move:
            return board.attacks, facts_of(event, Proposal).temperature
        return None if type(event) is Solution else (self.cost(board), self.solver.temperature)

    def explain(self, board: Board, event: Event) -> str:
        if not isinstance(event, Move | Reject):
            return super().explain(board, event)
        delta, temperature, draw, *_ = facts_of(event, Proposal)
        origin = event.origin if isinstance(event, Move) else board.queens[event.row]
        move = self.names.move(event.row, origin, event.col)
        change = change_in_attacks(board.attacks - delta, board.attacks)
        if delta <= 0:
            return (
                f"{move} has delta {delta} at T = {temperature:.3g}: no worse, so accept. {change}."
            )
        odds = (
            f"{move} has delta +{delta}. At T = {temperature:.3g} its probability is "
            f"{exp(-delta / temperature):.3g}, and the draw is {draw:.3g}"
        )
        return f"{odds}: accept. {change}." if isinstance(event, Move) else f"{odds}: refuse."

    def variables(self, board: Board, event: Event | None) -> Variables:
        if isinstance(event, Solution):
            return [("attacks", "0")]
        solver, facts = self.solver, Proposal(0, self.solver.temperature, 0, 0, 0)
        if isinstance(event, Move | Reject):
            facts = facts_of(event, Proposal)
        rate = facts.recent and f"{facts.accepted / facts.recent:.0%} of the last {facts.recent}"
        cooled = f" → {facts.temperature * solver.cooling:.3g}" * bool(facts.recent)
        return [
            ("T", f"{facts.temperature:.3g}{cooled}"),
            ("floor", f"{solver.floor:g}"),
            ("accepted", rate or "none proposed yet"),
            ("cooling", f"{solver.cooling:.8g}"),
        ]

    def diagram(self, board: Board, event: Event | None, chosen: int | None) -> Diagram | None:
        if not isinstance(event, Move | Reject):
            return None if isinstance(event, Solution) else Odds(self.solver.temperature)
        delta, temperature, draw, *_ = facts_of(event, Proposal)
        return Odds(temperature, delta, draw if delta > 0 else None, isinstance(event, Move))
