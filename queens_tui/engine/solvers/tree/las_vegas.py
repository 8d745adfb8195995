"""The Las Vegas search of Brassard and Bratley: place at random, and start again on failure."""

from collections.abc import Generator, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from queens_tui.engine.board import Board
from queens_tui.engine.events import NOWHERE, Ending, Event, Load, Outcome, Place, Remove, Solution
from queens_tui.engine.problem import UNSOLVABLE
from queens_tui.engine.solvers.base import BuiltIn, below
from queens_tui.engine.solvers.diagrams import Diagram
from queens_tui.engine.solvers.narrator import Marks, Narrator, ShownVariables, facts_of
from queens_tui.engine.solvers.options import Whole
from queens_tui.engine.solvers.tree.domain_diagram import domains_diagram
from queens_tui.engine.sources import Search
from queens_tui.helpers.text import plural

START, LOOP, BLOCKED, DRAW, BACKTRACK, PLACE, UNDO, EXHAUSTED = range(8)
Phase = Generator[Event, None, bool]


class Chance(NamedTuple):
    options: int
    """The open squares of the row that the step is in."""
    next_row: int
    next_options: int


class LasVegas(BuiltIn):
    name = "las-vegas"
    summary = "Put each queen on a random safe square. Start again at a dead end."
    definition = (
        "rows top down; each of the first `random` takes a uniform open square, and backtracking "
        "fills the rest; finding a row's open squares evaluates N"
    )
    max_n = 1000
    grows_tree = False
    finds_all = False
    takes_branch = True
    main_option = "random"
    random = Whole(lambda n: n, "k, the rows filled at random before backtracking takes over")
    restarts = Whole(10_000, "how many times to start again on a clear board")

    @cached_property
    def pseudocode(self) -> Sequence[str]:
        rest = (
            "backtrack over the rest:",
            "  take the next safe square,",
            "  or take the last queen back",
            "  if all of that fails: restart",
        )
        mixed = self.random < len(self.rows)
        return (
            "start on a clear board",
            "for the first k rows:" if mixed else "for each row:",
            "  if no square is safe: restart",
            "  take a safe one at random",
            *(rest if mixed else ()),
            "a solution",
        )

    def refusal(self) -> str:
        if self.random > self.n:
            lines = plural(self.n, self.problem.names.row_word)
            return f"random={self.random} is more than the {lines} that there are"
        return ""

    def search(self, rng: Random) -> Search:
        failed_at = NOWHERE
        for attempt in range(self.restarts + 1):
            board = self.problem.board()
            if attempt:
                yield Load(tuple(board.queens), Outcome.GAVE_UP, failed_at)
            kept = () if attempt else self.branch
            for row, col in kept:
                board.place(row, col)
                yield Place(row, col, DRAW)
            if not (yield from self._guess(board, rng, len(kept))):
                failed_at = BLOCKED
            elif not (yield from self._backtrack(board, max(self.random, len(kept)))):
                failed_at = EXHAUSTED
            else:
                yield Solution(len(self.pseudocode) - 1)
                return Outcome.SOLVED
            # With no queen left to chance, the next attempt would only repeat this one.
            if self.n in UNSOLVABLE or board.placed == self.n - len(self.rows):
                return Ending(Outcome.IMPOSSIBLE, line=failed_at)
        return Ending(Outcome.GAVE_UP, line=failed_at)

    def _guess(self, board: Board, rng: Random, first: int) -> Phase:
        for depth, row in enumerate(self.rows[first : self.random], first):
            if not (cols := board.open_columns(row)):
                return False
            yield self._place(board, depth, cols[below(rng, len(cols))], len(cols), DRAW)
        return True

    def _backtrack(self, board: Board, floor: int) -> Phase:
        """It never takes back a queen that was placed at random."""
        depth, tried = floor, NOWHERE
        while depth < len(self.rows):
            cols = board.open_columns(self.rows[depth])
            if untried := [col for col in cols if col > tried]:
                yield self._place(board, depth, untried[0], len(cols), PLACE)
                depth, tried = depth + 1, NOWHERE
            elif depth == floor:
                return False
            else:
                depth -= 1
                row = self.rows[depth]
                tried = board.queens[row]
                board.remove(row)
                options = len(board.open_columns(row))
                yield Remove(row, tried, UNDO, 0, Chance(options, row, options))
        return True

    def _place(self, board: Board, depth: int, col: int, options: int, line: int) -> Place:
        board.place(self.rows[depth], col)
        facts = Chance(options, NOWHERE, 0)
        if depth + 1 < len(self.rows):
            after = self.rows[depth + 1]
            facts = Chance(options, after, len(board.open_columns(after)))
        return Place(self.rows[depth], col, line, self.n, facts)

    def step_work(self) -> int:
        return self.n

    def make_narrator(self) -> "LasVegasNarrator":
        return LasVegasNarrator(self)


class LasVegasNarrator(Narrator[LasVegas]):
    speed = 3
    diagram_name = "domains"

    def lines_run(self, board: Board, event: Event) -> Sequence[int]:
        if isinstance(event, Load):
            return LOOP if event.line == BLOCKED else BACKTRACK, event.line, START
        if isinstance(event, Solution):
            return (event.line,)
        first = isinstance(event, Place) and event.row == self.solver.rows[0]
        if event.line == DRAW:
            return *((START,) if first else ()), LOOP, BLOCKED, DRAW
        return BACKTRACK, event.line

    def marks(self, board: Board, event: Event | None) -> Marks:
        if not isinstance(event, Place):
            return Marks()
        _, after, left = facts_of(event, Chance)
        return Marks(dead_row=None if left or after == NOWHERE else after)

    def explain(self, board: Board, event: Event) -> str:
        names = self.names
        if isinstance(event, Load):
            why = "That was a dead end, and a random choice is never taken back"
            if event.line == EXHAUSTED:
                why = "Backtracking found no way to complete the queens placed at random"
            return f"{why}. Clear the board and start again."
        if not isinstance(event, Place | Remove):
            return super().explain(board, event)
        square = names.square((event.row, event.col))
        if isinstance(event, Remove):
            return f"Nothing is left to try after the queen at {square}, so take it back."
        options, after, left = facts_of(event, Chance)
        how = f"chosen at random from {options:,} safe squares"
        if options == 1:
            how = "the only safe square"
        elif event.line == PLACE:
            how = f"the next of {options:,} safe squares"
        verb = "Place" if event.line == DRAW else "Backtracking: place"
        placed = f"{verb} a queen at {square}, {how}."
        if after == NOWHERE:
            return f"{placed} That fills the board."
        has = plural(left, "safe square") if left else "no safe square: a dead end"
        return f"{placed} {names.row(after).capitalize()} has {has}."

    def variables(self, board: Board, event: Event | None) -> ShownVariables:
        shown = [("k", f"{self.solver.random:,}"), ("placed", f"{board.placed:,} of {self.n:,}")]
        if isinstance(event, Place | Remove):
            shown.append(("choices", f"{facts_of(event, Chance).options:,}"))
        return shown

    def diagram(self, board: Board, event: Event | None, chosen: int | None) -> Diagram | None:
        step = event if isinstance(event, Place | Remove) else None
        after = next((row for row in self.solver.rows if board.queens[row] == NOWHERE), NOWHERE)
        return domains_diagram(board, step, after)

    def conclude(self, outcome: Outcome, board: Board, solutions: int) -> str:
        if outcome is Outcome.GAVE_UP:
            attempts = plural(self.solver.restarts + 1, "attempt")
            return f"Not solved: the random choices led to a dead end in {attempts}."
        if outcome is Outcome.IMPOSSIBLE and self.n not in UNSOLVABLE:
            return "Impossible: no solution keeps the pinned queens."
        return super().conclude(outcome, board, solutions)
