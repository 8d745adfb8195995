"""Pictures of a program: its code with the lines of a step lit, and its stack and variables."""

from collections.abc import Iterator
from functools import lru_cache

from queens_tui.engine.events import NOWHERE
from queens_tui.engine.solvers.narrator import Call, ShownVariable
from queens_tui.export.pictures.figures import ACCENT, ALARM, FAINT_INK, HIGHLIGHT, INK, WASH
from queens_tui.export.pictures.legend import Entry, swatch
from queens_tui.export.pictures.panels.layout import SIZE, WIDTH, centred, corner_for, framed, label
from queens_tui.export.pictures.shapes import (
    PAPER,
    Anchor,
    Box,
    Colour,
    Drawing,
    Point,
    Polygon,
    Shape,
    Text,
    blend,
    moved,
    text_width,
    wrapped,
)
from queens_tui.helpers.text import plural
from queens_tui.view.diagrams import window_on
from queens_tui.view.panels import CodeView

_LINE = 0.95
_MOST_LINES, _MOST_CALLS, _MOST_VARIABLES, _MOST_PIECES = 40, 12, 12, 6
_WIDEST_CODE = 28
_VALUES = 8
_cached = lru_cache(maxsize=8192)
"""A page draws the stack at every step, and most of its lines stay as they were."""
_RAN = blend(PAPER, HIGHLIGHT, 0.3)
_ARROW = Polygon(((-0.15, -0.22), (0.22, 0), (-0.15, 0.22)), INK)


def draw_code(title: str, view: CodeView) -> Drawing:
    lines = list(view.lines)
    while len(lines) > 1 and not lines[-1].strip():
        lines.pop()
    shown = window_on(len(lines), view.lit, _MOST_LINES)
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
    calls, variables = tuple(map(_call_text, view.calls[-_MOST_CALLS:])), view.variables
    if len(variables) > _MOST_VARIABLES:
        kept = sorted(variables, key=lambda variable: not variable.lit)[:_MOST_VARIABLES]
        variables = [variable for variable in variables if variable in kept]
    width = max([6, *map(_call_width, calls)])
    left = width + 1.3 + _names_width(tuple([variable.name for variable in variables]))
    corner, y = corner_for(left + _VALUES), 0.45 * _LINE
    shapes: list[Shape] = []
    if calls:
        shapes += _outer_calls(calls[:-1], width, corner)
        shapes += _call(calls[-1], len(calls) - 1, True, width, corner)
    for variable in variables:
        lines, y = _variable(variable, width + 0.8, left, y, corner)
        shapes += lines
    lit = frozenset([variable.refuses for variable in variables if variable.lit])
    hidden = len(view.calls) - len(calls), len(view.variables) - len(variables)
    frame = _frame(left + _VALUES, max(len(calls) * _LINE, y - 0.6), bool(calls), lit, hidden)
    said = "; ".join([*calls[-1:], *[f"{name} = {value}" for name, value, *_ in variables]])
    return Drawing(frame.width, frame.height, f"{frame.title} {said}", shapes + frame.shapes)


@_cached
def _frame(
    width: float, height: float, has_calls: bool, lit: frozenset[bool], hidden: tuple[int, int]
) -> Drawing:
    meanings = {False: ("just changed", HIGHLIGHT), True: ("already taken", ALARM)}
    legend = [("running call", swatch(ACCENT))] if has_calls else []
    legend += [(word, swatch(fill)) for refuses, (word, fill) in meanings.items() if refuses in lit]
    counts = zip(hidden, ("outer call", "variable"), strict=True)
    notes = [f"Not shown: {plural(count, noun)}." for count, noun in counts if count]
    return framed("The call stack and variables", (), width, height, notes, legend)


@_cached
def _call_text(call: Call) -> str:
    return _cut(f"{call.name}   {call.detail}", 13)


@_cached
def _call_width(text: str) -> float:
    return text_width(text, SIZE) + 0.8


@_cached
def _names_width(names: tuple[str, ...]) -> float:
    return max((text_width(_cut(name, 6), SIZE) for name in names), default=0)


@_cached
def _cut(text: str, width: float) -> str:
    return " ".join(wrapped(text, width, SIZE, 1))


@_cached
def _outer_calls(texts: tuple[str, ...], width: float, corner: Point) -> list[Shape]:
    rows = (_call(text, depth, False, width, corner) for depth, text in enumerate(texts))
    return [shape for row in rows for shape in row]


@_cached
def _call(text: str, depth: int, is_running: bool, width: float, corner: Point) -> list[Shape]:
    fill, ink = (ACCENT, PAPER) if is_running else (WASH, INK)
    box = Box(0, depth * _LINE, width, _LINE - 0.1, fill)
    return [moved(box, corner), moved(label(0.3, (depth + 0.45) * _LINE, text, ink), corner)]


@_cached
def _variable(
    variable: ShownVariable, name_x: float, value_x: float, y: float, corner: Point
) -> tuple[list[Shape], float]:
    """Its shapes, and the y of the next."""
    x, top = corner
    value, last_line = _value(variable, x + value_x, top + y)
    name = label(x + name_x, top + y, _cut(variable.name, 6), FAINT_INK)
    return [name, *value], y + last_line + 1.2 * _LINE


def _value(variable: ShownVariable, x: float, y: float) -> tuple[list[Shape], float]:
    """Its shapes, and how far down their last line is. A set is a row of members."""
    value, lit = variable.value, variable.lit
    fill, ink = (ALARM, PAPER) if variable.refuses else (HIGHLIGHT, INK)
    shapes: list[Shape] = []
    if lit != value and value[:1] + value[-1:] == "{}" and "," not in value and value != "{}":
        members = value[1:-1].split()
        for index, member in enumerate(members):
            shapes += _member(member, index, x, y, *((fill, ink) if member == lit else (WASH, INK)))
        return shapes, _LINE * ((len(members) - 1) // _VALUES)
    lines = wrapped(value, _VALUES - 0.4, SIZE, 4) or [""]
    for index, text in enumerate(lines):
        middle = y + index * _LINE
        if lit:
            shapes.append(Box(x, middle - 0.42, text_width(text, SIZE) + 0.4, 0.84, fill))
        shapes.append(label(x + 0.2, middle, text, ink if lit else INK))
    return shapes, _LINE * (len(lines) - 1)


@_cached
def _member(text: str, index: int, x: float, y: float, fill: Colour, ink: Colour) -> list[Shape]:
    down, across = divmod(index, _VALUES)
    x, y = x + across, y + _LINE * down
    return [Box(x, y - 0.42, 0.92, 0.84, fill), centred(x + 0.46, y, text, ink, 0.95)]
