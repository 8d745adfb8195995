"""AC-3, which forward checking runs after each placement under `propagate=arcs`."""

from collections import deque
from typing import NamedTuple

from queens_tui.engine.board import Square
from queens_tui.engine.solvers.tree.domains import Open, attacked, left_by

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
