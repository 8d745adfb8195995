"""The pseudocode with its current line lit, and the live variables."""

import re

from queens_tui.engine.solvers.narrator import Variables
from queens_tui.engine.view.panels import CodeView
from queens_tui.widgets.canvas import Line, Pen, shorten, wrap
from queens_tui.widgets.palette import blend
from queens_tui.widgets.panels.sheet import Sheet, Space, notice, window_on

_KEYWORDS = re.compile(r"\b(for|each|if|elif|else|while|until|def|return|yield|from|import)\b")
_LONGEST_PSEUDOCODE = 10


def draw_code(view: CodeView, space: Space) -> Sheet:
    if not view.lines:
        return notice("This trace comes with no pseudocode.", space)
    pen = space.pen
    numbered = len(view.lines) > _LONGEST_PSEUDOCODE
    room = space.width - (4 if numbered else 2)
    pieces = [
        (index, piece)
        for index in window_on(len(view.lines), view.lit, space.height)
        for piece in (_wrapped(view.lines[index], room) if numbered else [view.lines[index]])
    ]
    focus = next((at for at, (index, _) in enumerate(pieces) if index == view.lit), 0)
    lines = []
    for at in window_on(len(pieces), focus, space.height):
        index, text = pieces[at]
        lit, first = index == view.lit, at == 0 or pieces[at - 1][0] != index
        ink = pen.on(blend(pen.paper, pen.palette.move, 0.25)) if lit else pen
        number = f"{index + 1 if first else '':>2} " if numbered else " "
        margin = [ink("▶" if lit and first else " ", pen.palette.accent, True), ink.muted(number)]
        lines.append(ink.fit([*margin, *_coloured(shorten(text, room), ink, lit)], space.width))
    room = space.height - len(lines)
    variables = _variables(view.variables, pen, space.width, room)
    return Sheet([*lines, *[[] for _ in range(len(variables) < room)], *variables])


def _wrapped(source: str, width: int) -> list[str]:
    """Real code is too long and too deeply indented for a narrow panel."""
    code = source.lstrip(" ")[:400]
    depth = (len(source) - len(source.lstrip(" "))) // (
        1 if width >= 66 else 2 if width >= 44 else 4
    )
    indent = " " * min(depth, width // 2)
    first, *rest = wrap(code, max(width - len(indent) - 2, 8)) or [""]
    return [indent + first, *(f"{indent}… {piece}" for piece in rest)]


def _coloured(text: str, pen: Pen, lit: bool) -> Line:
    code, mark, comment = text.partition("#")
    parts = enumerate(_KEYWORDS.split(code))
    line = [pen(part, pen.palette.primary if index % 2 else None, lit) for index, part in parts]
    return [*line, pen.muted(mark + comment)]


def _variables(variables: Variables, pen: Pen, width: int, room: int) -> list[Line]:
    names = 2 + max((len(name) for name, _ in variables), default=0)
    lines: list[Line] = []
    each, space = max(1, room // max(len(variables), 1)), max(width - names - 2, 4)
    for name, value in variables:
        parts = wrap(value, space, min(each, 3))
        for index, part in enumerate(parts):
            lines.append([pen.muted(f"  {'' if index else name:<{names}}"), pen(part)])
    return lines if len(lines) <= room else [*lines[: max(room - 1, 0)], [pen.muted("  …")]]
