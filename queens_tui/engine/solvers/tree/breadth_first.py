"""Breadth-first search: every safe board with k queens, before any with k + 1."""

from collections import deque
from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import ClassVar, NamedTuple

from queens_tui.engine.board import Board, Queens
from queens_tui.engine.events import NOWHERE, Event, Load, Outcome, Place, Solution
from queens_tui.engine.solvers.base import BuiltIn
from queens_tui.engine.solvers.diagrams import Diagram, Frontier
from queens_tui.engine.solvers.narrator import Levels, Marks, Narrator, ShownVariables, facts_of
from queens_tui.engine.solvers.options import Whole
from queens_tui.engine.solvers.tree.base import all_tried
from queens_tui.engine.sources import Search
from queens_tui.helpers.text import plural

TAKE, REPORT = 2, 5
_SHOWN = 12


class Expansion(NamedTuple):
    row: int
    safe: int
    """How many squares of that row are safe."""
    size: int
    front: list[Queens]
    """The first boards of the frontier, after this step."""


class BreadthFirst(BuiltIn):
    name = "breadth-first"
    summary = "Keep every safe partial board in a queue. Extend the oldest one first."
    definition = (
        "rows top down, columns left to right; a step takes one board from the frontier and "
        "evaluates the N squares of its next row; a solution is noticed as soon as it is made"
    )
    max_n = 100
    grows_tree = False
    randomised = False
    frontier = Whole(500_000, "how many boards the frontier may hold", least=1, most=20_000_000)
    pseudocode = (
        "frontier = [the empty board]",
        "while it holds a board:",
        "  take its first board",
        "  for each safe square next:",
        "    copy it, with a queen there",
        "    if that is full: a solution",
        "    else: add it at the back",
        "  if it is too large: stop",
    )

    def search(self, rng: Random) -> Search:
        if not self.rows:
            yield Solution(REPORT)
            return Outcome.IMPOSSIBLE
        # A board is the columns of its queens, a byte each: it is memory that runs out.
        frontier = deque([b""])
        while frontier:
            path = frontier.popleft()
            queens, row = self._queens(path), self.rows[len(path)]
            safe = Board.of(queens).open_columns(row)
            is_last = row == self.rows[-1]
            if not is_last:
                frontier.extend(path + bytes([col]) for col in safe)
            front = [self._queens(one) for one in islice(frontier, _SHOWN)]
            facts = Expansion(row, len(safe), len(frontier), front)
            yield Load(queens, None, TAKE, self.n, facts)
            if is_last and safe:
                yield Place(row, safe[0], REPORT, 0, facts)
                yield Solution(REPORT, 0, facts)
            if len(frontier) > self.frontier:
                return Outcome.OUT_OF_BUDGET
        return Outcome.IMPOSSIBLE

    def _queens(self, path: bytes) -> Queens:
        if not self.problem.pins:
            return (*path, *[NOWHERE] * (self.n - len(path)))
        cols = iter(path)
        return tuple([next(cols, pin) if pin == NOWHERE else pin for pin in self.problem.pins])

    def unmeasured(self) -> frozenset[str]:
        return frozenset({"placements", "removals", "moves", "rejections"})

    def step_work(self) -> int:
        return self.n

    def make_narrator(self) -> "BreadthFirstNarrator":
        return BreadthFirstNarrator(self)


def _facts(event: Event | None) -> Expansion | None:
    return facts_of(event, Expansion) if event and event.facts else None


class BreadthFirstNarrator(Narrator[BreadthFirst]):
    metrics = ("attacked squares", "frontier")
    graphed, scrolls = (0, 1), False
    speed = 50
    diagram_name = "frontier"
    leads_to: ClassVar = {TAKE: (1, 2, 3, 4, 6, 7), REPORT: (3, 4, REPORT)}

    def levels(self, board: Board, event: Event | None) -> Levels | None:
        facts = _facts(event)
        return self.covered(board), facts.size if facts else 1

    def explain(self, board: Board, event: Event) -> str:
        if not isinstance(event, Load):
            return super().explain(board, event)
        row, safe, size, _ = facts_of(event, Expansion)
        if not safe:
            then = "no safe square, so this board is dropped"
        elif row == self.solver.rows[-1]:
            then = "a safe square, which fills the board"
        else:
            join = "1 new board joins" if safe == 1 else f"{safe} new boards join"
            then = f"{plural(safe, 'safe square')}, so {join} the back"
        return (
            f"Take the first board of the frontier. {self.names.row(row).capitalize()} has {then}. "
            f"The frontier now holds {plural(size, 'board')}."
        )

    def variables(self, board: Board, event: Event | None) -> ShownVariables:
        size = facts.size if (facts := _facts(event)) else 1
        return [("frontier", f"{size:,}"), ("limit", f"{self.solver.frontier:,}")]

    def lines_run(self, board: Board, event: Event) -> Sequence[int]:
        is_first = isinstance(event, Load) and facts_of(event, Expansion).row == self.solver.rows[0]
        return *((0,) if is_first else ()), *super().lines_run(board, event)

    def marks(self, board: Board, event: Event | None) -> Marks:
        if not isinstance(event, Load):
            return Marks()
        row, safe, *_ = facts_of(event, Expansion)
        return Marks(scored_row=row, dead_row=None if safe else row)

    def diagram(self, board: Board, event: Event | None, chosen: int | None) -> Diagram | None:
        if facts := _facts(event):
            return Frontier([tuple(queens) for queens in facts.front], facts.size)
        return None if event else Frontier([tuple(board.queens)], 1)

    def conclude(self, outcome: Outcome, board: Board, solutions: int) -> str:
        if outcome is not Outcome.OUT_OF_BUDGET:
            return all_tried(self.solver, solutions)
        return (
            f"Not finished: the frontier has passed its limit of "
            f"{plural(self.solver.frontier, 'board')}. Backtracking would keep only one."
        )
