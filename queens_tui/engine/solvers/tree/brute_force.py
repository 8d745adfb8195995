"""Brute force: make every full board, and only then test it."""

from functools import cached_property
from itertools import permutations, product
from math import factorial
from random import Random
from typing import ClassVar, NamedTuple

from queens_tui.engine.board import Board
from queens_tui.engine.events import NOWHERE, Event, Load, Outcome, Solution
from queens_tui.engine.solvers.base import BuiltIn
from queens_tui.engine.solvers.narrator import ABSENT, Levels, Narrator, ShownVariables, facts_of
from queens_tui.engine.solvers.options import Choice
from queens_tui.engine.solvers.tree.base import all_tried
from queens_tui.engine.sources import Search
from queens_tui.helpers.text import plural

TEST, REPORT = 3, 4
_WRITTEN_OUT = 10**15


class Tested(NamedTuple):
    number: int


class BruteForce(BuiltIn):
    name = "brute-force"
    summary = "Make every full board in turn, and only then look for attacks."
    definition = (
        "the N! boards with one queen in each row and column, or the N^N with one in each row, in "
        "dictionary order; a step tests one board, which evaluates N squares"
    )
    max_n = 100
    grows_tree = False
    loads_are_moves = True
    randomised = False
    boards = Choice(("permutations", "all"), "one queen in each row and column, or just each row")

    @cached_property
    def pseudocode(self) -> tuple[str, ...]:
        return (
            "for each board that has",
            "    one queen in each row,",
            "    in any column:" if self.boards == "all" else "    and in each column:",
            "  count its attacks",
            "  if it has none: a solution",
        )

    @cached_property
    def total(self) -> int:
        return self.n ** len(self.rows) if self.boards == "all" else factorial(len(self.rows))

    def search(self, rng: Random) -> Search:
        pins = self.problem.pins or (NOWHERE,) * self.n
        unused = sorted(set(range(self.n)) - set(pins))
        every = product(range(self.n), repeat=len(self.rows))
        for number, chosen in enumerate(every if self.boards == "all" else permutations(unused), 1):
            cols = iter(chosen)
            queens = tuple([next(cols) if pin == NOWHERE else pin for pin in pins])
            yield Load(queens, None, TEST, self.n, Tested(number))
            if not Board.of(queens).attacks:
                yield Solution(REPORT, 0, Tested(number))
        return Outcome.IMPOSSIBLE

    def unmeasured(self) -> frozenset[str]:
        return frozenset({"placements", "removals", "rejections"})

    def step_work(self) -> int:
        return self.n

    def make_narrator(self) -> "BruteForceNarrator":
        return BruteForceNarrator(self)


class BruteForceNarrator(Narrator[BruteForce]):
    metrics = ("attacks", "queens")
    descends, scrolls, overlay = True, False, "none"
    speed = 100
    leads_to: ClassVar = {TEST: (0, 1, 2, TEST), REPORT: (REPORT,)}

    def levels(self, board: Board, event: Event | None) -> Levels | None:
        return board.attacks if event else ABSENT, board.placed

    def _place(self, event: Event | None) -> str:
        total = self.solver.total
        number = facts_of(event, Tested).number if event else 0
        return f"{number:,} of {total:,}" if total < _WRITTEN_OUT else f"{number:,} of {total:.1e}"

    def explain(self, board: Board, event: Event) -> str:
        if not isinstance(event, Load):
            return super().explain(board, event)
        said = f"Test board {self._place(event)}. It has {plural(board.attacks, 'attack')}"
        pair = board.first_attack()
        return f"{said}: the queens {self.names.clash(*pair)}." if pair else f"{said}."

    def variables(self, board: Board, event: Event | None) -> ShownVariables:
        return [("board", self._place(event)), ("attacks", f"{board.attacks:,}")]

    def conclude(self, outcome: Outcome, board: Board, solutions: int) -> str:
        return all_tried(self.solver, solutions, "board", "has an attack")
