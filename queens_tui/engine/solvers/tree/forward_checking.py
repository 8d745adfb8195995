"""Forward checking: strike out what each queen attacks, and turn back when a row has nothing."""

from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import dropwhile
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from queens_tui.engine.board import Board, Square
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
from queens_tui.engine.solvers.diagrams import Diagram, Domain
from queens_tui.engine.solvers.narrator import Marks, ShownVariables, facts_of
from queens_tui.engine.solvers.options import Choice
from queens_tui.engine.solvers.tree.base import Exhaustive, ExhaustiveNarrator
from queens_tui.engine.solvers.tree.domain_diagram import (
    SHOWN_SQUARES,
    domains_diagram,
    open_squares,
)
from queens_tui.engine.solvers.tree.domains import (
    Open,
    Ordering,
    Propagation,
    ac_3,
    propagate,
    unattacked,
)
from queens_tui.engine.solvers.tree.rule import TreeRule
from queens_tui.engine.sources import Search
from queens_tui.helpers.text import plural

ENTER, REPORT, CHOOSE, LOOP, PLACE, WIPED, RECURSE, UNDO = range(8)
AC_3 = 8, 9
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
    summary = "Remove attacked squares. Go back when a row has no safe square left."
    definition = (
        "each placement evaluates three squares in every row that is still to fill, as does "
        "ranking a square for LCV; MAC runs AC-3 after each placement, and evaluates each square "
        "that it checks for support"
    )
    max_n = 10_000
    fills_in_order = False
    order = Choice(
        ("fewest", "rows"),
        "which row is next: the one with the fewest safe squares (MRV), or the first",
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
            "  for each safe square, by LCV:" if lcv else "  for each safe square in it:",
            "    place; remove attacked ones",
            "    if AC-3 leaves none: fail" if arcs else "    if a row has none: dead end",
            "    else: solve()",
            "    take back; restore them",
            *(("AC-3: remove each square that", "  has no support in some row") if arcs else ()),
        )

    def refusal(self) -> str:
        if self.n > _MOST_INFERRED and (self.values == "lcv" or self.propagate == "arcs"):
            return f"values=lcv and propagate=arcs take N up to {_MOST_INFERRED}, not {self.n:,}"
        return ""

    @cached_property
    def ordering(self) -> Ordering:
        return Ordering(self.n, mrv=self.order == "fewest", lcv=self.values == "lcv")

    def search(self, rng: Random) -> Search:
        return self._maintain_arcs() if self.propagate == "arcs" else self._check_forward()

    def _check_forward(self) -> Search:
        """It keeps a count for each row, not a set, and its own stack: N goes up to 10,000."""
        board = self.problem.board()
        # The rows still to fill, each with its number of open squares.
        options = dict.fromkeys(self.rows, self.n)
        for row in options if board.placed else ():
            options[row] = len(open_squares(board, row))
            yield Heartbeat(self.n)
        if not options:
            yield Solution(REPORT)
            return Outcome.SOLVED
        row = self.ordering.next_row(options)
        if not options[row]:
            return self.blocked_by_pins(row)
        if lcv := self.values == "lcv":
            yield Heartbeat(self.ordering.work(options[row], len(options) - 1))
        branch = iter(self.branch)

        def level(row: int) -> tuple[int, int, Iterator[int]]:
            row, col = next(branch, (row, NOWHERE))
            return row, options.pop(row), _from(col, self.candidates(board, row))

        stack = [level(row)]
        while stack:
            row, count, candidates = stack[-1]
            if (col := board.queens[row]) != NOWHERE:
                board.remove(row)
                restored = _strike(board, options, row, col, +1)
                yield Remove(row, col, UNDO, 0, Lookahead(count, restored, row, count))
                yield from self._heartbeat(options)
            if (col := next(candidates, NOWHERE)) == NOWHERE:
                options[row] = count
                stack.pop()
                continue
            struck = _strike(board, options, row, col, -1)
            board.place(row, col)
            yield from self._heartbeat(options)
            work = 1 + 3 * len(options)
            if not options:
                yield Place(row, col, PLACE, work, Lookahead(count, struck, NOWHERE, self.n))
                yield Solution(REPORT)
                continue
            after = self.ordering.next_row(options)
            left = options[after]
            facts = Lookahead(count, struck, after, left)
            yield Place(row, col, PLACE if left else WIPED, work, facts)
            if left:
                stack.append(level(after))
                if lcv:
                    yield Heartbeat(self.ordering.work(left, len(options)))
                yield from self._heartbeat(options)
        return Outcome.IMPOSSIBLE

    def _maintain_arcs(self) -> Search:
        domains = unattacked(self.problem.board())
        if not all(domains.values()):
            return self.blocked_by_pins(self._choose(domains))
        yield from self._solve(domains, iter(self.branch))
        return Outcome.IMPOSSIBLE if domains else Outcome.SOLVED

    def _solve(self, domains: Open, branch: Iterator[Square]) -> Iterator[Event | Heartbeat]:
        if not domains:
            yield Solution(REPORT)
            return
        row, first = next(branch, None) or (self._choose(domains), NOWHERE)
        count = len(domains[row])
        yield Heartbeat(self.ordering.work(count, len(domains) - 1))
        for col in _from(first, iter(self.ordering.values_of(domains, row))):
            left, _, checked = propagate(domains, (row, col))
            struck, alive = _size(domains) - count - _size(left), all(left.values())
            after = self._choose(left) if left else NOWHERE
            facts = Lookahead(count, struck, after, len(left[after]) if left else self.n)
            yield Place(row, col, PLACE if alive else WIPED, 1 + 3 * len(left) + checked, facts)
            if alive:
                yield from self._solve(left, branch)
            yield Remove(row, col, UNDO, 0, Lookahead(count, struck, row, count))

    def _choose(self, domains: Open) -> int:
        return self.ordering.next_row({row: len(cols) for row, cols in domains.items()})

    def candidates(self, board: Board, row: int) -> Iterator[int]:
        def strikes(col: int) -> int:
            rest = {other: 0 for other in self.rows if other != row and board.queens[other] < 0}
            return _strike(board, rest, row, col, 0)

        cols = open_squares(board, row)
        ordered = self.ordering.columns(cols if isinstance(cols, list) else cols.tolist(), strikes)
        # Packed, since a list for every row on the path would take a gigabyte at N = 10,000.
        return iter(array("H", ordered))

    def rule(self, free: bool = False) -> TreeRule:
        choices = {"order", "values", "pruning"} - self.given.keys() if free else ()
        return TreeRule(self.problem, self.ordering, self.propagate, choices)

    def blocked_by_pins(self, row: int) -> Ending:
        line = self.problem.names.row(row)
        return Ending(
            Outcome.IMPOSSIBLE, f"Impossible: the pinned queens attack every square of {line}."
        )

    @staticmethod
    def _heartbeat(options: dict[int, int]) -> Iterator[Heartbeat]:
        # On a large board, one pass over the rows is as long as a key should wait.
        if len(options) > 500:
            yield Heartbeat()

    def step_work(self) -> int:
        return self.n

    def make_narrator(self) -> "ForwardCheckingNarrator":
        return (ArcsNarrator if self.propagate == "arcs" else ForwardCheckingNarrator)(self)


def _from(first: int, cols: Iterator[int]) -> Iterator[int]:
    return cols if first == NOWHERE else dropwhile(first.__ne__, cols)


def _size(domains: Open) -> int:
    return sum(map(len, domains.values()))


def _lost(before: Open, after: Open) -> list[Square]:
    return [(row, col) for row, cols in before.items() for col in cols - after[row]]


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
    diagram_name = "domains"

    def marks(self, board: Board, event: Event | None) -> Marks:
        if event and event.line == WIPED:
            return Marks(dead_row=facts_of(event, Lookahead).next_row)
        return Marks()

    def explain(self, board: Board, event: Event) -> str:
        if not isinstance(event, Place | Remove):
            return super().explain(board, event)
        facts, square = facts_of(event, Lookahead), self.names.square((event.row, event.col))
        if isinstance(event, Remove):
            back = f"Nothing is left to try after the queen at {square}, so take it back."
            restored = plural(facts.squares, "square")
            return f"{back} That restores {restored}." if facts.squares else back
        choice = "the only choice" if facts.options == 1 else f"one of {facts.options:,} choices"
        if facts.options > 1 and self.solver.values == "lcv":
            choice = f"the next of {facts.options:,} by LCV"
        placed = f"Place a queen at {square}, {choice}."
        if facts.next_row == NOWHERE:
            return f"{placed} That fills the board."
        removed = plural(facts.squares, "safe square") if facts.squares else "no safe square"
        placed, after = f"{placed} It removes {removed}.", self.names.row(facts.next_row)
        if not facts.next_options:
            return f"{placed} {after.capitalize()} has none left: a dead end."
        if self.solver.order == "fewest":
            return f"{placed} Next is {after}, which has the fewest left: {facts.next_options:,}."
        return f"{placed} Next is {after}, which has {facts.next_options:,} left."

    def variables(self, board: Board, event: Event | None) -> ShownVariables:
        shown = [(self.names.reword("rows left"), f"{self.n - board.placed:,}")]
        if isinstance(event, Place | Remove):
            facts = facts_of(event, Lookahead)
            done = "removed" if isinstance(event, Place) else "restored"
            shown += [("choices", f"{facts.options:,}"), (done, f"{facts.squares:,}")]
        return shown

    def lines_run(self, board: Board, event: Event) -> Sequence[int]:
        if not isinstance(event, Place):
            return (UNDO,) if isinstance(event, Remove) else (ENTER, REPORT)
        entered = (ENTER, REPORT, CHOOSE) if self.first_tried(board, event) == event.col else ()
        return *entered, LOOP, PLACE, WIPED, *((RECURSE,) if event.line != WIPED else ())

    def first_tried(self, board: Board, event: Place) -> int:
        before = Board.of(board.queens)
        before.remove(event.row)
        return next(self.solver.candidates(before, event.row))

    def diagram(self, board: Board, event: Event | None, chosen: int | None) -> Diagram | None:
        step = event if isinstance(event, Place | Remove) else None
        after = facts_of(step, Lookahead).next_row if step else NOWHERE
        return domains_diagram(board, step, after)


@lru_cache(maxsize=4)
def _around(queens: tuple[int, ...], square: Square, first: bool) -> tuple[Open, Propagation]:
    """The domains without the queen on this square, and with it.

    AC-3 has one fixed point, so the board alone says what the search had left.
    """
    without = unattacked(Board.of([*queens[: square[0]], NOWHERE, *queens[square[0] + 1 :]]))
    without = without if first else ac_3(without).domains
    return without, propagate(without, square)


class ArcsNarrator(ForwardCheckingNarrator):
    def _around(self, board: Board, step: Place | Remove) -> tuple[Open, Propagation]:
        first = self.solver.depth(board) == isinstance(step, Place)
        return _around(tuple(board.queens), (step.row, step.col), first)

    def explain(self, board: Board, event: Event) -> str:
        if not isinstance(event, Place) or not (lost := self._around(board, event)[1].unsupported):
            return super().explain(board, event)
        names, facts = self.names, facts_of(event, Lookahead)
        square, other = next(iter(lost.items()))
        more = f", and {len(lost) - 1:,} more" if len(lost) > 1 else ""
        after = names.row(facts.next_row)
        then = f"Next is {after}." if facts.next_options else f"{after.capitalize()} has none left."
        return (
            f"Place a queen at {names.square((event.row, event.col))}. AC-3 removes "
            f"{names.square(square)}, which has no support in {names.row(other)}{more}. {then}"
        )

    def first_tried(self, board: Board, event: Place) -> int:
        return self.solver.ordering.values_of(self._around(board, event)[0], event.row)[0]

    def lines_run(self, board: Board, event: Event) -> Sequence[int]:
        return *super().lines_run(board, event), *(AC_3 if isinstance(event, Place) else ())

    def marks(self, board: Board, event: Event | None) -> Marks:
        """It bars safe squares that have no support. The latest say in which row."""
        if not isinstance(event, Place | Remove):
            return Marks()
        without, (left, unsupported, _) = self._around(board, event)
        safe = unattacked(board)
        if isinstance(event, Remove):
            return Marks(barred=dict.fromkeys(_lost(safe, without), "!"))
        barred = dict.fromkeys(_lost(safe, left), "!")
        barred |= {one: f"!{self.names.row_label(row)}" for one, row in unsupported.items()}
        earlier = _lost(dict.fromkeys(without, frozenset(range(self.n))), without)
        return super().marks(board, event)._replace(barred=barred, removed_earlier=earlier)

    def diagram(self, board: Board, event: Event | None, chosen: int | None) -> Diagram | None:
        if not isinstance(event, Place | Remove):
            return domains_diagram(board, None, NOWHERE)
        without, (left, unsupported, _) = self._around(board, event)
        before, now = (without, left) if isinstance(event, Place) else (left, without)

        def pruned(row: int) -> Domain:
            was, cols = before.get(row, now[row]), range(self.n * (self.n <= SHOWN_SQUARES))
            squares = "".join(".x+o"[(col in was) + 2 * (col in now[row])] for col in cols)
            lost = {
                col: unsupported[row, col] for col in was - now[row] if (row, col) in unsupported
            }
            return Domain(row, len(now[row]), len(now[row]) - len(was), squares, unsupported=lost)

        plain = domains_diagram(board, None, facts_of(event, Lookahead).next_row)
        domains = [one if one.filled else pruned(one.row) for one in plain.domains]
        return replace(plain, domains=domains)
