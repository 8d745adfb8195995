"""Pictures of a program: its code with the lines of a step lit, and its stack and variables."""

from collections.abc import Iterator

from queens_tui.engine.events import NOWHERE
from queens_tui.engine.solvers.narrator import ShownVariable
from queens_tui.export.pictures.figures import ACCENT, ALARM, FAINT_INK, HIGHLIGHT, INK, WASH
from queens_tui.export.pictures.legend import Entry, swatch
from queens_tui.export.pictures.panels.layout import SIZE, WIDTH, around, centred, framed, label
from queens_tui.export.pictures.shapes import (
    PAPER,
    Anchor,
    Box,
    Drawing,
    Polygon,
    Shape,
    Text,
    blend,
    moved,
    text_width,
    wrapped,
)
from queens_tui.text import plural
from queens_tui.view.panels import CodeView

_LINE = 0.95
_MOST_LINES, _MOST_CALLS, _MOST_VARIABLES, _MOST_PIECES = 40, 12, 12, 6
_WIDEST_CODE = 28
_VALUES = 9
_RAN = blend(PAPER, HIGHLIGHT, 0.3)
_ARROW = Polygon(((-0.15, -0.22), (0.22, 0), (-0.15, 0.22)), INK)


def draw_code(title: str, view: CodeView) -> Drawing:
    lines = list(view.lines)
    while len(lines) > 1 and not lines[-1].strip():
        lines.pop()
    shown = around(len(lines), view.lit, _MOST_LINES)
    left = 1 + (0.5 + text_width(str(len(lines)), SIZE) if view.is_source else 0)
    pieces = [(index, *piece) for index in shown for piece in _pieces(lines[index])]
    width = max([WIDTH, *(left + x + text_width(text, SIZE) + 0.5 for _, x, text, _ in pieces)])
    shapes: list[Shape] = []
    for line, (index, x, text, is_first) in enumerate(pieces):
        y = (line + 0.5) * _LINE
        if index == view.lit or index in view.run:
            fill = HIGHLIGHT if index == view.lit else _RAN
            shapes.append(Box(0, y - _LINE / 2, width, _LINE, fill))
        if is_first and index == view.lit:
            shapes.append(moved(_ARROW, (0.45, y)))
        if is_first and view.is_source:
            shapes.append(Text((left - 0.5, y), str(index + 1), SIZE, FAINT_INK, Anchor.END))
        shapes += [label(left + x, y, text)] if text else []
    legend: list[Entry] = []
    if view.lit != NOWHERE:
        legend.append(("the line of this step", [*swatch(HIGHLIGHT), _ARROW]))
    if set(view.run) - {view.lit}:
        legend.append(("also ran", swatch(_RAN)))
    part = f"Lines {shown.start + 1:,} to {shown.stop:,} of {len(lines):,}."
    notes = [part] if len(shown) < len(lines) else []
    return framed(title, shapes, width, len(pieces) * _LINE, notes, legend)


def _pieces(line: str) -> Iterator[tuple[float, str, bool]]:
    """Each with its indent, and whether it starts the line."""
    indent = min(0.35 * (len(line) - len(line.lstrip(" "))), _WIDEST_CODE / 2)
    pieces = wrapped(line.strip(), _WIDEST_CODE - indent, SIZE, _MOST_PIECES) or [""]
    return ((indent + (1 if at else 0), text, not at) for at, text in enumerate(pieces))


def draw_stack(view: CodeView) -> Drawing:
    """The outermost call is at the top, as its queen is on the board."""
    calls = view.calls[-_MOST_CALLS:]
    texts = [" ".join(wrapped(f"{call.name}   {call.detail}", 13, SIZE, 1)) for call in calls]
    width = max([6, *(text_width(text, SIZE) + 0.8 for text in texts)])
    shapes: list[Shape] = []
    for depth, text in enumerate(texts):
        fill, ink = (ACCENT, PAPER) if depth == len(texts) - 1 else (WASH, INK)
        shapes.append(Box(0, depth * _LINE, width, _LINE - 0.1, fill))
        shapes.append(label(0.3, (depth + 0.45) * _LINE, text, ink))
    # If some must be left out, those that have changed stay.
    kept = sorted(view.variables, key=lambda one: not one.lit)[:_MOST_VARIABLES]
    variables = [one for one in view.variables if one in kept]
    names = [" ".join(wrapped(one.name, 6, SIZE, 1)) for one in variables]
    left = width + 1.3 + max((text_width(name, SIZE) for name in names), default=0)
    y = 0.45 * _LINE
    for name, variable in zip(names, variables, strict=True):
        shapes.append(label(width + 0.8, y, name, FAINT_INK))
        value, last_line = _value(variable)
        shapes += (moved(shape, (left, y)) for shape in value)
        y += last_line + 1.2 * _LINE
    lit = {one.refuses for one in variables if one.lit}
    meanings = {False: ("just changed", HIGHLIGHT), True: ("already taken", ALARM)}
    legend = [("running call", swatch(ACCENT))] if calls else []
    legend += [(word, swatch(fill)) for key, (word, fill) in meanings.items() if key in lit]
    hidden = {"outer call": len(view.calls) - len(calls)}
    hidden["variable"] = len(view.variables) - len(variables)
    notes = [f"Not shown: {plural(count, noun)}." for noun, count in hidden.items() if count]
    height = max(len(calls) * _LINE, y - 0.6)
    drawing = framed("The call stack and variables", shapes, left + _VALUES, height, notes, legend)
    said = [*texts[-1:], *(f"{one.name} = {one.value}" for one in variables)]
    return drawing._replace(title=f"{drawing.title} {'; '.join(said)}")


def _value(variable: ShownVariable) -> tuple[list[Shape], float]:
    """Its shapes, and the y of their last line. A set is a row of members, of which one is lit."""
    value, lit = variable.value, variable.lit
    fill, ink = (ALARM, PAPER) if variable.refuses else (HIGHLIGHT, INK)
    shapes: list[Shape] = []
    if lit != value and value[:1] + value[-1:] == "{}" and "," not in value and value != "{}":
        members, pitch = value[1:-1].split(), _VALUES / 8
        for index, member in enumerate(members):
            x, y = pitch * (index % 8), _LINE * (index // 8)
            paper, letters = (fill, ink) if member == lit else (WASH, INK)
            shapes.append(Box(x, y - 0.42, pitch - 0.1, 0.84, paper))
            shapes.append(centred(x + pitch / 2 - 0.05, y, member, letters, 1))
        return shapes, _LINE * ((len(members) - 1) // 8)
    lines = wrapped(value, _VALUES - 0.4, SIZE, 4) or [""]
    for index, text in enumerate(lines):
        if lit:
            shapes.append(Box(0, index * _LINE - 0.42, text_width(text, SIZE) + 0.4, 0.84, fill))
        shapes.append(label(0.2, index * _LINE, text, ink if lit else INK))
    return shapes, _LINE * (len(lines) - 1)
