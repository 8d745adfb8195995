"""Forward checking: strike out what each queen attacks, and turn back when a row has nothing."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from queens_tui.engine.board import Board
from queens_tui.engine.events import (
    NOWHERE,
    Ending,
    Event,
    Heartbeat,
    Outcome,
    Place,
    Remove,
    Solution,
)
from queens_tui.engine.solvers.diagrams import Diagram
from queens_tui.engine.solvers.domain_diagram import domains_diagram, open_squares
from queens_tui.engine.solvers.domains import Open, struck_by
from queens_tui.engine.solvers.exhaustive import Exhaustive, ExhaustiveNarrator
from queens_tui.engine.solvers.narrator import Levels, Variables, facts_of
from queens_tui.engine.solvers.options import Choice
from queens_tui.engine.sources import Search
from queens_tui.text import plural

ENTER, REPORT, CHOOSE, LOOP, PLACE, WIPED, RECURSE, UNDO = range(8)
_MOST_INFERRED = 100
"""LCV and AC-3 look at some N² squares for each placement."""


class Lookahead(NamedTuple):
    options: int
    """Of the row that the step is in."""
    squares: int
    """Struck out, or restored."""
    next_row: int
    next_options: int


class ForwardChecking(Exhaustive):
    name = "forward-checking"
    summary = "Strike out attacked squares, and turn back when a row has none: MRV, LCV and MAC."
    definition = (
        "each placement evaluates three squares in every row that is still to fill, as does "
        "ranking a square for LCV; MAC runs AC-3 after each placement, and evaluates each square "
        "that it checks for support"
    )
    max_n = 10_000
    order = Choice(
        ("fewest", "rows"),
        "which row is next: the one with fewest options (MRV), or the first",
        aliases={"mrv": "fewest"},
    )
    values = Choice(("fixed", "lcv"), "try squares in a fixed order, or least constraining (LCV)")
    propagate = Choice(("forward", "arcs"), "only check forward, or maintain arc consistency (MAC)")

    @cached_property
    def pseudocode(self) -> tuple[str, ...]:
        arcs, lcv = self.propagate == "arcs", self.values == "lcv"
        return (
            "solve():",
            "  if no row is left: a solution",
            "  choose the next row",
            "  for each open square, by LCV:" if lcv else "  for each open square in it:",
            "    place; strike out its lines",
            "    if AC-3 leaves none: fail" if arcs else "    if a row has none: dead end",
            "    else: solve()",
            "    remove; restore them",
            *("AC-3: strike each square that", "  has no support in some row") * arcs,
        )

    def refusal(self) -> str:
        if self.n > _MOST_INFERRED and (self.values == "lcv" or self.propagate == "arcs"):
            return f"values=lcv and propagate=arcs take N up to {_MOST_INFERRED}, not {self.n:,}"
        return ""

    def search(self, rng: Random) -> Search:
        board = self.problem.board()
        # The rows still to fill, each with its number of open squares.
        options = dict.fromkeys(self.rows, self.n)
        for row in options if board.placed else ():
            options[row] = len(open_squares(board, row))
            yield Heartbeat(self.n)
        if not options:
            yield Solution(REPORT)
            return Outcome.SOLVED
        row = self.next_row(options)
        if not options[row]:
            return self.blocked_by_pins(row)
        if lcv := self.values == "lcv":
            yield Heartbeat(self.ordering_work(options[row], len(options) - 1))
        stack = [(row, options.pop(row), self.candidates(board, row))]
        while stack:
            row, count, candidates = stack[-1]
            if (col := board.queens[row]) != NOWHERE:
                board.remove(row)
                restored = _strike(board, options, row, col, +1)
                yield Remove(row, col, UNDO, 0, Lookahead(count, restored, row, count))
                yield from self._breathe(options)
            if (col := next(candidates, NOWHERE)) == NOWHERE:
                options[row] = count
                stack.pop()
                continue
            struck = _strike(board, options, row, col, -1)
            board.place(row, col)
            yield from self._breathe(options)
            work = 1 + 3 * len(options)
            if not options:
                yield Place(row, col, PLACE, work, Lookahead(count, struck, NOWHERE, self.n))
                yield Solution(REPORT)
                continue
            after = self.next_row(options)
            left = options[after]
            facts = Lookahead(count, struck, after, left)
            yield Place(row, col, PLACE if left else WIPED, work, facts)
            if left:
                stack.append((after, options.pop(after), self.candidates(board, after)))
                if lcv:
                    yield Heartbeat(self.ordering_work(left, len(options)))
                yield from self._breathe(options)
        return Outcome.IMPOSSIBLE

    def next_row(self, options: dict[int, int]) -> int:
        """A row with nothing left, if there is one; else the next in the chosen order."""
        fewest = min(options.values())
        if fewest and self.order == "rows":
            return min(options)
        return min((row for row, left in options.items() if left == fewest), key=self._centre_out)

    def candidates(self, board: Board, row: int) -> Iterator[int]:
        def strikes(col: int) -> int:
            rest = {other: 0 for other in self.rows if other != row and board.queens[other] < 0}
            return _strike(board, rest, row, col, 0)

        cols = open_squares(board, row)
        # Packed, since a list for every row on the path would take a gigabyte at N = 10,000.
        return iter(
            array("H", self.in_order(cols if isinstance(cols, list) else cols.tolist(), strikes))
        )

    def in_order(self, cols: list[int], strikes: Callable[[int], int]) -> list[int]:
        """The least constraining value strikes out fewest. Ties keep the fixed order."""
        cols = sorted(cols, key=self._centre_out) if self.order == "fewest" else cols
        return sorted(cols, key=strikes) if self.values == "lcv" else cols

    def values_of(self, domains: Open, row: int) -> list[int]:
        return self.in_order(sorted(domains[row]), lambda col: struck_by(domains, (row, col)))

    def ordering_work(self, squares: int, other_rows: int) -> int:
        return 3 * squares * other_rows if self.values == "lcv" else 0

    def blocked_by_pins(self, row: int) -> Ending:
        line = self.problem.names.row(row)
        return Ending(Outcome.IMPOSSIBLE, f"Impossible: the pins attack all of {line}.")

    @cached_property
    def _centre_out(self) -> Callable[[int], int]:
        return [abs(4 * index - 2 * self.n + 3) for index in range(self.n)].__getitem__

    @staticmethod
    def _breathe(options: dict[int, int]) -> Iterator[Heartbeat]:
        # On a large board, one pass over the rows is as long as a key should wait.
        if len(options) > 500:
            yield Heartbeat()

    def step_work(self) -> int:
        return self.n

    def make_narrator(self) -> "ForwardCheckingNarrator":
        return ForwardCheckingNarrator(self)


def _strike(board: Board, options: dict[int, int], row: int, col: int, by: int) -> int:
    """Adjust each row's options for the open squares that (row, col) attacks, and count them."""
    n, columns, sums, differences = board.n, board.columns, board.sums, board.differences
    total = 0
    for other in options:
        gap, shift = other - row, n - 1 - other
        for c in (col, col - gap, col + gap):
            if 0 <= c < n and not (columns[c] or sums[other + c] or differences[shift + c]):
                options[other] += by
                total += 1
    return total


class ForwardCheckingNarrator(ExhaustiveNarrator[ForwardChecking]):
    speed = 4
    overlay = "attacked"
    diagram_name = "domains"

    def levels(self, board: Board, event: Event | None) -> Levels | None:
        if event is None:
            return 0, 0
        if type(event) is Solution:
            return None
        return self.n - facts_of(event, Lookahead).next_options, self.solver.depth(board)

    def dead_row(self, event: Event | None) -> int | None:
        return facts_of(event, Lookahead).next_row if event and event.line == WIPED else None

    def explain(self, board: Board, event: Event) -> str:
        if not isinstance(event, Place | Remove):
            return super().explain(board, event)
        facts, square = facts_of(event, Lookahead), self.names.square((event.row, event.col))
        changed = plural(facts.squares, "square")
        if isinstance(event, Remove):
            return f"Nothing more lies below {square}: take that queen back and restore {changed}."
        choice = "its only option" if facts.options == 1 else f"one of {facts.options:,} options"
        if facts.options > 1 and self.solver.values == "lcv":
            choice = f"next by LCV of {facts.options:,} options"
        if facts.next_row == NOWHERE:
            return f"Place at {square}, {choice}. That fills the board."
        placed = f"Place at {square}, {choice}, and strike out {changed}."
        after = self.names.row(facts.next_row)
        if not facts.next_options:
            return f"{placed} {after.capitalize()} is left with none: a dead end."
        why = "the fewest" if self.solver.order == "fewest" else f"in {self.names.row_word} order"
        return f"{placed} Next is {after}, with {facts.next_options:,} open ({why})."

    def variables(self, board: Board, event: Event | None) -> Variables:
        shown = [(self.names.reword("rows left"), f"{self.n - board.placed:,}")]
        if isinstance(event, Place | Remove):
            facts = facts_of(event, Lookahead)
            done = "struck out" if isinstance(event, Place) else "restored"
            shown += [("options", f"{facts.options:,}"), (done, f"{facts.squares:,}")]
        return shown

    def lines_run(self, board: Board, event: Event) -> Sequence[int]:
        if not isinstance(event, Place):
            return (UNDO,) if isinstance(event, Remove) else (ENTER, REPORT)
        entered = (ENTER, REPORT, CHOOSE) * (self.first_tried(board, event) == event.col)
        return *entered, LOOP, PLACE, WIPED, *(RECURSE,) * (event.line != WIPED)

    def first_tried(self, board: Board, event: Place) -> int:
        before = Board.of(board.queens)
        before.remove(event.row)
        return next(self.solver.candidates(before, event.row))

    def diagram(self, board: Board, event: Event | None, chosen: int | None) -> Diagram | None:
        step = event if isinstance(event, Place | Remove) else None
        after = facts_of(step, Lookahead).next_row if step else NOWHERE
        return domains_diagram(board, step, after)
