"""A generation, and how one child of it was made, as in Russell and Norvig's figure."""

from collections.abc import Sequence

from textual.geometry import Region

from queens_tui.engine.solvers.diagrams import Breeding, Population
from queens_tui.view.diagrams import Gene, crossover, why_no_parents, window_on
from queens_tui.widgets.canvas import Line
from queens_tui.widgets.panels.sheet import Sheet, Space, bar

_NAME = 10


def draw_population(diagram: Population, space: Space) -> Sheet:
    pen, palette, names = space.pen, space.pen.palette, space.names
    children, breeding = diagram.children, diagram.breeding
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
        sheet.lines += _bred(diagram, breeding, fit, rows, space)
    else:
        sheet.lines += [[], [pen.muted(f" {why_no_parents(diagram)}")], []]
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


def _bred(diagram: Population, bred: Breeding, fit: int, rows: range, space: Space) -> list[Line]:
    """Each parent's part is in its colour. What it does not pass on is grey."""
    pen, palette, names, lines = space.pen, space.pen.palette, space.names, []
    inks = {Gene.FROM_A: palette.primary, Gene.FROM_B: palette.good, Gene.UNUSED: palette.muted}
    for name, queens, fitness, genes in crossover(diagram, bred):
        line = [pen.muted(f" {name:<{_NAME - 1}}")]
        for row in rows:
            text = names.col_label(queens[row]).rjust(names.label_width)
            if genes[row] is Gene.MUTATED:
                line.append(pen.badge(text, palette.landing))
            else:
                line.append(pen(text, inks[genes[row]], name == "child"))
            line.append(pen("│" if row + 1 in (bred.cut, bred.end) else " "))
        tag = " mutated" if bred.changed else " same"
        mutant = pen(tag if Gene.MUTATED in genes else "", palette.accent)
        lines.append([*line, pen(f"{fitness:>{fit}}", bold=True), mutant])
    return lines
