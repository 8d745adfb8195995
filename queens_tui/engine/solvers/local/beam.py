"""Local beam search: keep k boards, and choose the next k from all of their successors."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Generator, Sequence
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import ClassVar, NamedTuple

from queens_tui.engine.board import Board
from queens_tui.engine.events import NOWHERE, Event, Heartbeat, Load, Outcome, Solution
from queens_tui.engine.problem import UNSOLVABLE
from queens_tui.engine.solvers.base import below
from queens_tui.engine.solvers.diagrams import Beam, Diagram, Member
from queens_tui.engine.solvers.local.base import TIES, LocalNarrator, LocalSearch
from queens_tui.engine.solvers.local.neighbours import random_queens
from queens_tui.engine.solvers.local.scoring import LEVEL, Scores, exactly, tally
from queens_tui.engine.solvers.narrator import Levels, ShownVariables, facts_of
from queens_tui.engine.solvers.options import Choice, Whole
from queens_tui.engine.sources import Search
from queens_tui.helpers.text import plural

START, KEEP, STUCK, REPORT = 0, 4, 5, 6


class Round(NamedTuple):
    number: int
    boards: list[tuple[int, ...]]
    """The best first."""
    lineage: list[tuple[int, int]]
    """For each board, the start that it descends from, and the row that has just changed."""


class Successors:
    """Every board that is one move from a board of the beam, grouped by attacks."""

    def __init__(self, moves_each: int) -> None:
        self.counts: Counter[int] = Counter()
        self._moves_each = moves_each
        self._scored: list[tuple[Member, Scores, dict[int, int]]] = []

    def add(self, parent: Member, scores: Scores) -> None:
        tallied = tally(scores, self._moves_each)
        counts = {parent.attacks + score - LEVEL: n for score, n in tallied.items() if n}
        self.counts.update(counts)
        self._scored.append((parent, scores, counts))

    def at(self, attacks: int, index: int) -> Member:
        """One of those with this many attacks."""
        for parent, scores, counts in self._scored:
            if index < counts.get(attacks, 0):
                position = exactly(scores, LEVEL + attacks - parent.attacks)[index]
                row, col = divmod(int(position), len(parent.queens))
                queens = (*parent.queens[:row], col, *parent.queens[row + 1 :])
                return Member(queens, attacks, parent.start, row)
            index -= counts.get(attacks, 0)
        raise IndexError(index)


class LocalBeam(LocalSearch):
    name = "beam"
    summary = "Keep several boards. Go on with the best boards that are one move away."
    definition = (
        "k uniform starts; the successors are all kN(N-1) one-queen moves, and equal boards are "
        "not merged; ties at random; a step is a round, and an attempt has 20 + 2N by default"
    )
    max_n = 100
    stuck_line = STUCK
    loads_are_moves = True
    main_option = "width"
    width = Whole(6, "k, how many boards the beam holds", least=1, most=100)
    pick = Choice(
        ("best", "stochastic"),
        "keep the k best successors, or choose k at random, better ones more often",
    )
    rounds = Whole(lambda n: 20 + 2 * n, "how many rounds an attempt may take", least=1)
    restarts = Whole(100, "how many times to start again on new boards")
    ties = TIES

    @cached_property
    def pseudocode(self) -> tuple[str, ...]:
        return (
            "start with k random boards",
            "until one has no attacks:",
            "  score all successors of all k",
            "  if one is a solution: keep it",
            "  keep the k best" if self.pick == "best" else "  pick k, by weight N^-attacks",
            f"  if it takes too long: {'restart' if self.restarts else 'stop'}",
            "a solution",
        )

    def search(self, rng: Random) -> Search:
        for attempt in range(self.restarts + 1):
            given = [self.problem.start] if self.problem.start and not attempt else []
            drawn = [random_queens(self.problem, rng) for _ in range(self.width - len(given))]
            beam = [
                Member(queens, Board.of(queens).attacks, start, NOWHERE)
                for start, queens in enumerate(given + drawn)
            ]
            facts = _round(0, beam)
            after, line = (Outcome.OUT_OF_BUDGET, STUCK) if attempt else (None, START)
            yield Load(facts.boards[0], after, line, self.width, facts)
            while all(one.attacks for one in beam) and facts.number < self.rounds:
                successors = yield from self._successors(beam)
                beam = (self._best if self.pick == "best" else self._drawn)(successors, rng)
                facts = _round(facts.number + 1, beam)
                yield Load(facts.boards[0], None, KEEP, self.step_work(), facts)
            if not all(one.attacks for one in beam):
                yield Solution(REPORT, 0, facts)
                return Outcome.SOLVED
            if self.n in UNSOLVABLE:
                return Outcome.IMPOSSIBLE
        return Outcome.OUT_OF_BUDGET

    def _successors(self, beam: Sequence[Member]) -> Generator[Heartbeat, None, Successors]:
        successors = Successors(self.neighbours.count)
        for parent in beam:
            successors.add(parent, self.neighbours.scores(Board.of(parent.queens)))
            yield Heartbeat()
        return successors

    def _best(self, successors: Successors, rng: Random) -> list[Member]:
        kept: list[Member] = []
        for attacks in sorted(successors.counts):
            tied = list(range(successors.counts[attacks]))
            while tied and len(kept) < self.width:
                kept.append(successors.at(attacks, tied.pop(self.among(len(tied), rng))))
            if len(kept) == self.width:
                break
        return kept

    def _drawn(self, successors: Successors, rng: Random) -> list[Member]:
        """With replacement. One attack more makes a successor N times less likely."""
        counts, levels = successors.counts, sorted(successors.counts)
        wheel = list(accumulate(counts[one] / self.n ** (one - levels[0]) for one in levels))
        drawn = [0] if counts[0] else []
        while len(drawn) < self.width:
            drawn.append(levels[bisect_right(wheel, rng.random() * wheel[-1])])
        return [successors.at(attacks, below(rng, counts[attacks])) for attacks in drawn]

    def step_work(self) -> int:
        return self.width * self.neighbours.count

    def make_narrator(self) -> "LocalBeamNarrator":
        return LocalBeamNarrator(self)


def _round(number: int, beam: Sequence[Member]) -> Round:
    ranked = sorted(beam, key=lambda one: (one.attacks, one.start))
    return Round(number, [one.queens for one in ranked], [(one.start, one.moved) for one in ranked])


def _starts_left(facts: Round) -> int:
    return len({start for start, _ in facts.lineage})


class LocalBeamNarrator(LocalNarrator[LocalBeam]):
    metrics = ("attacks", "starts left")
    speed = 0.5
    diagram_name = "beam"
    leads_to: ClassVar = {KEEP: (1, 2, 3, 4, 5), STUCK: (STUCK, START), REPORT: (1, REPORT)}

    def levels(self, board: Board, event: Event | None) -> Levels | None:
        left = _starts_left(facts_of(event, Round)) if event else self.solver.width
        return self.cost(board), left

    def explain(self, board: Board, event: Event) -> str:
        if not isinstance(event, Load):
            return super().explain(board, event)
        solver, facts = self.solver, facts_of(event, Round)
        best = f"The best has {plural(board.attacks, 'attack')}"
        if not facts.number:
            start = "The attempt has reached its step limit. Restart" if event.after else "Start"
            return f"{start} with {plural(solver.width, 'board')}. {best}."
        kept = (
            f"keep the best {solver.width}" if solver.pick == "best" else f"choose {solver.width}"
        )
        said = f"Round {facts.number:,}: {kept} of {solver.step_work():,} successors. {best}."
        if solver.width == 1:
            return said
        if (left := _starts_left(facts)) == 1:
            return f"{said} All of them now come from starting board {facts.lineage[0][0] + 1}."
        return f"{said} They come from {left} of the {solver.width} starting boards."

    def variables(self, board: Board, event: Event | None) -> ShownVariables:
        shown = [("k", str(self.solver.width))]
        if event is None:
            return shown
        facts = facts_of(event, Round)
        return [
            *shown,
            ("starts left", str(_starts_left(facts))),
            ("round", f"{facts.number:,} of {self.solver.rounds:,}"),
        ]

    def diagram(self, board: Board, event: Event | None, chosen: int | None) -> Diagram | None:
        if event is None:
            return None
        facts = facts_of(event, Round)
        members = [
            Member(tuple(queens), Board.of(queens).attacks, start, moved)
            for queens, (start, moved) in zip(facts.boards, facts.lineage, strict=True)
        ]
        return Beam(members) if {len(one.queens) for one in members} == {self.n} else None
