"""A generation, and the crossover that made one board of it."""

from collections.abc import Iterator, Sequence

from queens_tui.engine.phrases import Names
from queens_tui.engine.solvers.diagrams import Breeding, Population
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
from queens_tui.export.pictures.panels.layout import centred, framed, label
from queens_tui.export.pictures.shapes import PAPER, Box, Colour, Drawing, Polyline, Shape, blend
from queens_tui.view.diagrams import Gene, crossover, why_no_parents, window_on

_LEFT = 3.2
_MOST_GENES, _MOST_CHILDREN = 24, 6
_FROM_A, _FROM_B = HEAT, blend(PAPER, SUCCESS, 0.25)
_FILLS = {Gene.FROM_A: _FROM_A, Gene.FROM_B: _FROM_B, Gene.UNUSED: PAPER, Gene.MUTATED: HIGHLIGHT}


def draw_population(diagram: Population, names: Names) -> Drawing:
    breeding, children = diagram.breeding, diagram.children
    rows = window_on(names.n, breeding.cut if breeding else 0, _MOST_GENES)
    right = _LEFT + len(rows)
    shapes: list[Shape] = [centred(right + 1.3, 0.3, "fitness", FAINT_INK)]
    legend: list[Entry] = []
    notes, y = [], 1.2
    if breeding:
        shapes += _crossover(diagram, breeding, rows, names)
        legend = [("from parent A", swatch(_FROM_A)), ("from parent B", swatch(_FROM_B))]
        legend += [("mutation", swatch(HIGHLIGHT))] if breeding.mutated is not None else []
        y += 3.9
    else:
        notes.append(why_no_parents(diagram))
    if any(child.share is not None for child in children):
        shapes.append(centred(right + 3.8, 0.3, "chance", FAINT_INK))
    listed = window_on(len(children), diagram.chosen, _MOST_CHILDREN)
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
    heading += f": how board {diagram.chosen + 1:,} was made" if diagram.generation else ""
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


def _crossover(diagram: Population, bred: Breeding, rows: range, names: Names) -> Iterator[Shape]:
    """What a parent does not pass on is left white."""
    for y, (name, queens, fitness, genes) in zip(
        (1.2, 2.2, 3.5), crossover(diagram, bred), strict=True
    ):
        yield label(0, y, name)
        yield from _genes(queens, fitness, [_FILLS[gene] for gene in genes], rows, y, names)
    for cut in (bred.cut, bred.end):
        if cut is not None and cut in rows:
            x = _LEFT + cut - rows.start
            yield Polyline((x, 0.6), (x, 4.1), 0.08, INK)
