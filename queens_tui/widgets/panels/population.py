"""A generation, and how one child of it was made, as in Russell and Norvig's figure."""

from collections.abc import Sequence

from textual.geometry import Region

from queens_tui.engine.solvers.diagrams import Breeding, Population
from queens_tui.widgets.canvas import Line
from queens_tui.widgets.panels.sheet import Sheet, Space, bar, window_on

_NAME = 10


def draw_population(diagram: Population, space: Space) -> Sheet:
    pen, palette, names = space.pen, space.pen.palette, space.names
    children, breeding, child = diagram.children, diagram.breeding, diagram.children[diagram.chosen]
    digits = names.label_width
    fit = max(3, len(str(names.n * (names.n - 1) // 2)))
    room = space.width - _NAME - fit - 7
    rows = window_on(names.n, breeding.cut if breeding else 0, max(1, room // (digits + 1)))
    width = (digits + 1) * len(rows)

    def genes(queens: Sequence[int]) -> list[str]:
        return [names.col_label(queens[row]).rjust(digits) for row in rows]

    heading = [pen(f" child {diagram.chosen + 1:,} of {diagram.size:,}", bold=True)]
    sheet = Sheet(
        [[*pen.fit(heading, max(_NAME + width, 17)), pen.muted(f"{'fit':>{fit}} chance")]]
    )
    if breeding:
        boards = genes(breeding.first_parent), genes(breeding.second_parent), genes(child.queens)
        fits = [f"{one:>{fit}}" for one in (*breeding.fitnesses, child.fitness)]
        sheet.lines += _bred(breeding, boards, fits, rows, space)
    else:
        why = "The first boards have no parents."
        why = "An elite board, kept as it was." if diagram.generation else why
        sheet.lines += [[], [pen.muted(f" {why}")], []]
    sheet.lines.append([pen.faint("─" * space.width)])
    fittest, bars = max(one.share or 0 for one in children) or 1, min(room - width - 2, 24)
    for index in window_on(len(children), diagram.chosen, space.height - len(sheet.lines)):
        one = children[index]
        ink = pen.on(palette.lit) if index == diagram.chosen else pen
        line = [ink.muted(f"#{index + 1}  ".rjust(_NAME)), ink(" ".join(genes(one.queens)) + " ")]
        line.append(ink(f"{one.fitness:>{fit}}", palette.primary, True))
        if one.share is not None:
            line.append(ink(f"{one.share:>7.2%} "))
            line.append(ink(bar(one.share / fittest, bars) if bars > 2 else "", palette.primary))
        sheet.spots.append((Region(0, len(sheet.lines), space.width, 1), index))
        sheet.lines.append(ink.fit(line, space.width))
    sheet.choices, sheet.first_choice = range(len(children)), diagram.chosen
    if len(children) < diagram.size:
        sheet.foot = [pen.muted(f"the first {len(children):,} are kept")]
    elif len(rows) < names.n:
        sheet.foot = [pen.muted(f"{len(rows)} of each board's {names.n} numbers")]
    return sheet


def _bred(
    breeding: Breeding, boards: Sequence[list[str]], fits: Sequence[str], rows: range, space: Space
) -> list[Line]:
    """Each parent's part is in its colour. What it does not pass on is grey."""
    pen, palette = space.pen, space.pen.palette
    parts = {
        "parent A": (palette.primary, palette.muted),
        "parent B": (palette.muted, palette.good),
        "child": (palette.primary, palette.good),
    }
    middle, lines = range(breeding.cut, breeding.end or space.names.n), []
    taken = breeding.second_parent[middle.start : middle.stop]
    for (name, inks), genes, fit in zip(parts.items(), boards, fits, strict=True):
        line = [pen.muted(f" {name:<{_NAME - 1}}")]
        mutated = breeding.mutated if name == "child" else None
        for row, gene in zip(rows, genes, strict=True):
            by_value = breeding.ordered and name == "parent A"
            from_b = breeding.first_parent[row] in taken if by_value else row in middle
            changed = mutated is not None and row in (mutated, breeding.swapped)
            inherited = pen(gene, inks[from_b], name == "child")
            line.append(pen.badge(gene, palette.landing) if changed else inherited)
            line.append(pen("│" if row + 1 in (breeding.cut, breeding.end) else " "))
        tag = " mutated" if breeding.changed else " same"
        mutant = pen((tag if mutated is not None else ""), palette.accent)
        lines.append([*line, pen(fit, bold=True), mutant])
    return lines
