"""Maintaining arc consistency (MAC): forward checking, with AC-3 after each placement."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import NOWHERE, Event, Heartbeat, Outcome, Place, Remove, Solution
from queens_tui.engine.solvers.diagrams import Diagram, Domain
from queens_tui.engine.solvers.domain_diagram import SHOWN_SQUARES, domains_diagram
from queens_tui.engine.solvers.domains import Open, attacked, left_by, unattacked
from queens_tui.engine.solvers.forward_checking import (
    PLACE,
    REPORT,
    UNDO,
    WIPED,
    ForwardChecking,
    ForwardCheckingNarrator,
    Lookahead,
)
from queens_tui.engine.solvers.forward_quiz import ForwardQuiz
from queens_tui.engine.solvers.narrator import facts_of
from queens_tui.engine.solvers.questions import Position, Quiz
from queens_tui.engine.sources import Search
from queens_tui.text import plural

AC_3 = 8, 9
_MOST_ATTACKED = 3
"""A square attacks at most three of another row, so a row with more supports every square."""


class Propagation(NamedTuple):
    domains: Open
    unsupported: dict[Square, int]
    """The squares that AC-3 struck out, in order, each with the row that had no support left."""
    checked: int


def ac_3(given: Open) -> Propagation:
    """Strike out each square that attacks all that another row has left, until none does."""
    domains, checked = dict(given), 0
    unsupported: dict[Square, int] = {}
    tight = [row for row in domains if len(domains[row]) <= _MOST_ATTACKED]
    arcs = deque((row, other) for other in tight for row in domains if row != other)
    while arcs and all(domains.values()):
        row, other = arcs.popleft()
        checked += len(domains[row])
        lost = [
            col for col in sorted(domains[row]) if domains[other] <= attacked((row, col), other)
        ]
        if lost:
            domains[row] = domains[row].difference(lost)
            unsupported |= {(row, col): other for col in lost}
            if len(domains[row]) <= _MOST_ATTACKED:
                arcs += [(third, row) for third in domains if third != row]
    return Propagation(domains, unsupported, checked)


def propagate(domains: Open, square: Square) -> Propagation:
    """What is left once a queen is on this square."""
    return ac_3(left_by(domains, square))


def _size(domains: Open) -> int:
    return sum(map(len, domains.values()))


class ArcConsistency(ForwardChecking):
    """Forward checking, whose search this replaces under `propagate=arcs`."""

    def search(self, rng: Random) -> Search:
        return self._maintain_arcs() if self.propagate == "arcs" else super().search(rng)

    def _maintain_arcs(self) -> Search:
        domains = unattacked(self.problem.board())
        if not all(domains.values()):
            return self.blocked_by_pins(self._choose(domains))
        yield from self._solve(domains)
        return Outcome.IMPOSSIBLE if domains else Outcome.SOLVED

    def _solve(self, domains: Open) -> Iterator[Event | Heartbeat]:
        if not domains:
            yield Solution(REPORT)
            return
        row = self._choose(domains)
        count = len(domains[row])
        yield Heartbeat(self.ordering_work(count, len(domains) - 1))
        for col in self.values_of(domains, row):
            left, _, checked = propagate(domains, (row, col))
            struck, alive = _size(domains) - count - _size(left), all(left.values())
            after = self._choose(left) if left else NOWHERE
            facts = Lookahead(count, struck, after, len(left[after]) if left else self.n)
            yield Place(row, col, PLACE if alive else WIPED, 1 + 3 * len(left) + checked, facts)
            if alive:
                yield from self._solve(left)
            yield Remove(row, col, UNDO, 0, Lookahead(count, struck, row, count))

    def _choose(self, domains: Open) -> int:
        return self.next_row({row: len(cols) for row, cols in domains.items()})

    def quiz(self, at: Position) -> Quiz:
        def narrow(domains: Open, square: Square) -> Open:
            arcs = self.propagate == "arcs"
            return propagate(domains, square).domains if arcs else left_by(domains, square)

        return ForwardQuiz(self, narrow).ask(at)

    def make_narrator(self) -> ForwardCheckingNarrator:
        return ArcsNarrator(self) if self.propagate == "arcs" else super().make_narrator()


@lru_cache(maxsize=4)
def _around(queens: tuple[int, ...], square: Square, first: bool) -> tuple[Open, Propagation]:
    """The domains without the queen on this square, and with it.

    AC-3 has one fixed point, so the board alone says what the search had left.
    """
    without = unattacked(Board.of([*queens[: square[0]], NOWHERE, *queens[square[0] + 1 :]]))
    without = without if first else ac_3(without).domains
    return without, propagate(without, square)


class ArcsNarrator(ForwardCheckingNarrator):
    solver: ArcConsistency

    def _around(self, board: Board, step: Place | Remove) -> tuple[Open, Propagation]:
        first = self.solver.depth(board) == isinstance(step, Place)
        return _around(tuple(board.queens), (step.row, step.col), first)

    def explain(self, board: Board, event: Event) -> str:
        if not isinstance(event, Place) or not (lost := self._around(board, event)[1].unsupported):
            return super().explain(board, event)
        names, facts = self.names, facts_of(event, Lookahead)
        square, other = next(iter(lost.items()))
        more = f", and AC-3 strikes {plural(len(lost) - 1, 'more', 'more')}" * (len(lost) > 1)
        after = names.row(facts.next_row)
        then = f"Next is {after}." if facts.next_options else f"Dead end: {after} has none."
        return (
            f"Place at {names.square((event.row, event.col))}. Then {names.square(square)} "
            f"loses its last support in {names.row(other)}{more}. {then}"
        )

    def first_tried(self, board: Board, event: Place) -> int:
        return self.solver.values_of(self._around(board, event)[0], event.row)[0]

    def lines_run(self, board: Board, event: Event) -> Sequence[int]:
        return *super().lines_run(board, event), *(AC_3 if isinstance(event, Place) else ())

    def barred(self, board: Board, event: Event | None) -> Mapping[Square, str]:
        """Squares that no queen attacks, but that have no support. The latest say in which row."""
        if not isinstance(event, Place | Remove):
            return {}
        without, (left, unsupported, _) = self._around(board, event)
        if isinstance(event, Remove):
            left, unsupported = without, {}
        gone = {
            (row, col): "!" for row, cols in unattacked(board).items() for col in cols - left[row]
        }
        return gone | {one: f"!{self.names.row_label(row)}" for one, row in unsupported.items()}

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
