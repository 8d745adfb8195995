"""The squares that each row has left, with those that this step struck out."""

from queens_tui.engine.solvers.diagrams import Domain, Domains
from queens_tui.view.diagrams import shown_domains
from queens_tui.widgets.canvas import Line
from queens_tui.widgets.panels.sheet import Sheet, Space, bar, in_the_middle

_NUMBERS = 12
"""The cells after a domain, for its size, its change and a mark."""


def draw_domains(diagram: Domains, space: Space) -> Sheet:
    pen, palette, names = space.pen, space.pen.palette, space.names
    domains = shown_domains(diagram, space.height - 1)
    word = names.reword("(row)")[1:-1]
    gutter = max(len(word), len(str(names.n))) + 2
    width = space.width - gutter - _NUMBERS
    pitch = max(0, min(4, width // names.n)) if all(one.squares for one in domains) else 0
    width = pitch * names.n or max(1, min(width, 30))
    cols = range(names.n if pitch else 0)
    labels = "".join(names.col_label(col)[-max(1, pitch - 1) :].ljust(pitch) for col in cols)
    lines: list[Line] = [[pen.muted(f"{word:>{gutter - 1}} {labels:<{width}} safe")]]
    for domain in domains:
        is_next = domain.row == diagram.next_row and not domain.filled
        label = f"{names.row_label(domain.row):>{gutter - 1}} "
        squares = [pen(bar(domain.size / names.n, width), palette.good)]
        squares = _squares(domain, pitch, space) if pitch else squares
        named = pen(label, None if is_next else palette.muted, is_next)
        lines.append([named, *pen.fit(squares, width), *_numbers(domain, is_next, space)])
    foot = [pen("■", palette.good), pen.muted(" safe  ")]
    foot += [pen("×", palette.accent, True), pen.muted(" just removed")]
    if blamed := [row for one in domains for row in one.unsupported.values()]:
        label = _unsupported(blamed[0], pitch, space)
        why = "has no support" if label == "!" else f"no support in {names.row(blamed[0])}"
        foot = [pen.badge(label, palette.attack), pen.muted(f" {why}")]
    return Sheet(
        in_the_middle(lines, gutter + width + _NUMBERS, names.n + 1, space),
        foot=foot if pitch else [],
    )


def _squares(domain: Domain, pitch: int, space: Space) -> Line:
    pen, palette = space.pen, space.pen.palette
    marks = {
        "o": pen("■".ljust(pitch), palette.good),
        "+": pen("+".ljust(pitch), palette.good, True),
        "x": pen("×".ljust(pitch), palette.accent, True),
        "Q": pen("♛".ljust(pitch)),
        ".": pen.faint((" " if domain.filled else "·").ljust(pitch)),
    }
    line: Line = []
    for col, mark in enumerate(domain.squares):
        if col in domain.unsupported:
            label = _unsupported(domain.unsupported[col], pitch, space)
            line += [pen.badge(label, palette.attack), pen.gap(pitch - len(label))]
        else:
            line.append(marks[mark])
    return line


def _unsupported(row: int, pitch: int, space: Space) -> str:
    """The row in which a square has no support, if every row's label fits."""
    names = space.names
    fits = max(len(names.row_label(end)) for end in (0, names.n - 1)) <= pitch
    return names.row_label(row) if fits else "!"


def _numbers(domain: Domain, is_next: bool, space: Space) -> Line:
    pen, palette = space.pen, space.pen.palette
    if domain.filled:
        return []
    size = pen(f"{domain.size:>4}", None if domain.size else palette.bad, is_next)
    change = pen(
        f" {'↑' if domain.changed > 0 else '↓'}{abs(domain.changed)}" if domain.changed else "   ",
        palette.accent,
    )
    mark = pen(" next", palette.primary, True) if domain.size else pen(" dead", palette.bad, True)
    return [size, change, *([mark] if is_next else [])]
