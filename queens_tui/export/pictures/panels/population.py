"""A generation, and the crossover that made one board of it."""

from collections.abc import Iterator, Sequence

from queens_tui.engine.phrases import Names
from queens_tui.engine.solvers.diagrams import Breeding, Child, Population
from queens_tui.export.pictures.figures import (
    ACCENT,
    FAINT_INK,
    HEAT,
    HIGHLIGHT,
    INK,
    SUCCESS,
    WASH,
)
from queens_tui.export.pictures.legend import Entry, swatch
from queens_tui.export.pictures.panels.layout import around, centred, framed, label
from queens_tui.export.pictures.shapes import (
    PAPER,
    Box,
    Colour,
    Drawing,
    Polyline,
    Shape,
    blend,
)

_LEFT = 3.2
_MOST_GENES, _MOST_CHILDREN = 24, 6
_FROM_A, _FROM_B = HEAT, blend(PAPER, SUCCESS, 0.25)


def draw_population(diagram: Population, names: Names) -> Drawing:
    breeding, children = diagram.breeding, diagram.children
    rows = around(names.n, breeding.cut if breeding else 0, _MOST_GENES)
    right = _LEFT + len(rows)
    shapes: list[Shape] = [centred(right + 1.3, 0.3, "fitness", FAINT_INK)]
    legend: list[Entry] = []
    notes, y = [], 1.2
    if breeding:
        shapes += _crossover(breeding, children[diagram.chosen], rows, names)
        legend = [("from parent A", swatch(_FROM_A)), ("from parent B", swatch(_FROM_B))]
        legend += [("mutation", swatch(HIGHLIGHT))] if breeding.mutated is not None else []
        y += 3.9
    else:
        elite = f"Board {diagram.chosen + 1:,} is an elite board, kept as it was."
        notes.append(elite if diagram.generation else "The first boards have no parents.")
    if any(child.share is not None for child in children):
        shapes.append(centred(right + 3.8, 0.3, "chance", FAINT_INK))
    listed = around(len(children), diagram.chosen, _MOST_CHILDREN)
    for index in listed:
        child, ink = children[index], ACCENT if index == diagram.chosen else FAINT_INK
        shapes.append(label(0, y, f"board {index + 1:,}", ink))
        shapes += _genes(child.queens, child.fitness, [WASH] * names.n, rows, y, names)
        if child.share is not None:
            shapes.append(centred(right + 3.8, y, f"{child.share:.1%}"))
        y += 1
    if len(listed) < diagram.size:
        notes.append(f"{len(listed)} of the {diagram.size:,} boards are shown.")
    if len(rows) < names.n:
        notes.append(f"{len(rows)} of each board's {names.n:,} numbers are shown.")
    heading = f"Generation {diagram.generation:,}"
    heading += f": how board {diagram.chosen + 1:,} was made" if breeding else ""
    return framed(heading, shapes, right + 5, y - 0.5, notes, legend)


def _genes(
    queens: Sequence[int],
    fitness: int,
    fills: Sequence[Colour],
    rows: range,
    y: float,
    names: Names,
) -> Iterator[Shape]:
    for x, row in enumerate(rows):
        yield Box(_LEFT + x + 0.04, y - 0.44, 0.92, 0.88, fills[row])
        yield centred(_LEFT + x + 0.5, y, names.col_label(queens[row]), INK, 0.85)
    yield centred(_LEFT + len(rows) + 1.3, y, f"{fitness:,}")


def _crossover(bred: Breeding, child: Child, rows: range, names: Names) -> Iterator[Shape]:
    """What a parent does not pass on is left white."""
    middle, every = range(bred.cut, bred.end or names.n), range(names.n)
    taken = set(bred.second_parent[middle.start : middle.stop])
    unused = [bred.first_parent[row] in taken if bred.ordered else row in middle for row in every]
    inherited = [_FROM_B if row in middle else _FROM_A for row in every]
    for row in (bred.mutated, bred.swapped) if bred.mutated is not None else ():
        if row is not None:
            inherited[row] = HIGHLIGHT
    of_a = [PAPER if one else _FROM_A for one in unused]
    of_b = [_FROM_B if row in middle else PAPER for row in every]
    for y, name, queens, fitness, fills in (
        (1.2, "parent A", bred.first_parent, bred.fitnesses[0], of_a),
        (2.2, "parent B", bred.second_parent, bred.fitnesses[1], of_b),
        (3.5, "child", child.queens, child.fitness, inherited),
    ):
        yield label(0, y, name)
        yield from _genes(queens, fitness, fills, rows, y, names)
    for cut in (bred.cut, bred.end):
        if cut is not None and cut in rows:
            x = _LEFT + cut - rows.start
            yield Polyline((x, 0.6), (x, 4.1), 0.08, INK)
