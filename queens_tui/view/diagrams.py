"""What a diagram selects and says, wherever it is drawn. Each back end has its own layout."""

from collections.abc import Sequence
from enum import Enum, auto

from queens_tui.engine.board import Queens
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.solvers.diagrams import (
    Beam,
    Breeding,
    Domain,
    Domains,
    Frontier,
    Odds,
    Population,
    Spread,
    Tone,
)
from queens_tui.helpers.text import plural

DELTA_AXIS = "delta: the change in attacks"
_USUAL_REACH = 4
"""An axis of deltas always runs this far, so that it seldom shifts."""


def window_on(count: int, focus: int, room: int) -> range:
    """`room` of `count` items, with `focus` near the middle."""
    first = max(0, min(focus - room // 2, count - room))
    return range(first, min(count, first + max(room, 0)))


def signed(delta: int) -> str:
    return f"{delta:+}" if delta else "0"


def sign_of(delta: int) -> int:
    return (delta > 0) - (delta < 0)


def spread_counts(spread: Spread) -> dict[int, int]:
    """For each delta of the axis, in order."""
    counts = dict(enumerate(spread.counts, spread.lowest))
    deltas = range(min(spread.lowest, -_USUAL_REACH), max([*counts, _USUAL_REACH]) + 1)
    return {delta: counts.get(delta, 0) for delta in deltas}


def spread_summary(spread: Spread) -> tuple[str, Tone]:
    """What the neighbours of a board make of it."""
    if spread.solved:
        return "a solution", Tone.GOOD
    if spread.count(-1):
        return "some moves lower the attacks", Tone.GOOD
    if spread.forbidden is not None:
        way = "no allowed move is better" if spread.count(0) else "all allowed moves are worse"
        return way if any(spread.counts) else "stuck: all are tabu", Tone.NEW
    if spread.count(0) and not spread.goes_sideways:
        return "a flat local minimum", Tone.BAD
    if spread.count(0):
        return "a plateau: no move is better", Tone.NEW
    return "a local minimum: all are worse", Tone.BAD


def odds_axis(odds: Odds) -> tuple[int, int]:
    """The least and the greatest delta."""
    return min(-1, odds.delta or 0), max(_USUAL_REACH, odds.delta or 0)


def odds_verdict(odds: Odds, number: str, below: str, above: str) -> tuple[str, str]:
    """Why, and then what is done with the move."""
    why = "no worse"
    if odds.draw is not None:
        chance = odds.chance(odds.delta or 0)
        why = f"{number} {odds.draw:.3g} {below if odds.accepted else above} {chance:.3g}"
    return why, "accept" if odds.accepted else "refuse"


def shown_domains(diagram: Domains, room: int) -> list[Domain]:
    """Filled rows are the first to go. The next row stays in view."""
    domains = list(diagram.domains)
    if len(domains) > room:
        domains = [domain for domain in domains if not domain.filled] or domains
    focus = next((at for at, domain in enumerate(domains) if domain.row == diagram.next_row), 0)
    return [domains[at] for at in window_on(len(domains), focus, room)]


class Gene(Enum):
    FROM_A = auto()
    FROM_B = auto()
    UNUSED = auto()
    MUTATED = auto()


def crossover(diagram: Population, bred: Breeding) -> list[tuple[str, Queens, int, list[Gene]]]:
    """The parents and the child: each one's name, board, fitness, and the fate of each gene."""
    child, rows = diagram.children[diagram.chosen], range(len(bred.first_parent))
    middle = range(bred.cut, bred.end or len(rows))
    taken = set(bred.second_parent[middle.start : middle.stop])
    is_dropped = [
        bred.first_parent[row] in taken if bred.ordered else row in middle for row in rows
    ]
    of_a = [Gene.UNUSED if dropped else Gene.FROM_A for dropped in is_dropped]
    of_b = [Gene.FROM_B if row in middle else Gene.UNUSED for row in rows]
    inherited = [Gene.FROM_B if row in middle else Gene.FROM_A for row in rows]
    for row in (bred.mutated, bred.swapped):
        if row is not None and bred.mutated is not None:
            inherited[row] = Gene.MUTATED
    return [
        ("parent A", bred.first_parent, bred.fitnesses[0], of_a),
        ("parent B", bred.second_parent, bred.fitnesses[1], of_b),
        ("child", child.queens, child.fitness, inherited),
    ]


def why_no_parents(diagram: Population) -> str:
    if diagram.generation:
        return "An elite board, kept as it was."
    return "The first boards have no parents."


def small_boards(diagram: Beam | Frontier) -> Sequence[tuple[str, int | None, Queens, int]]:
    """Each one's name, its attacks if they count, its queens and the row just moved."""
    if isinstance(diagram, Beam):
        return [
            (f"#{one.start + 1}", one.attacks, one.queens, one.moved) for one in diagram.members
        ]
    places = enumerate(diagram.front, 1)
    return [
        (str(place) if place > 1 else "next", None, queens, NOWHERE) for place, queens in places
    ]


def boards_heading(diagram: Beam | Frontier, shown: int) -> str:
    if isinstance(diagram, Frontier):
        whole = plural(diagram.size, "board")
        return f"the first {shown} of {whole}" if shown < diagram.size else whole
    whole = plural(len(diagram.members), "board")
    return f"the best {shown} of {whole}" if shown < len(diagram.members) else whole
