"""The pseudocode with its current line lit, and the live variables."""

import re
from textwrap import wrap

from queens_tui.engine.panels import CodeView
from queens_tui.engine.solvers.base import Variables
from queens_tui.widgets.canvas import Line, Pen, shorten
from queens_tui.widgets.palette import blend
from queens_tui.widgets.panels.sheet import Sheet, Space, notice, window_on

_KEYWORDS = re.compile(r"\b(for|each|if|elif|else|while|until|def|return|yield|from|import)\b")
_LONGEST_PSEUDOCODE = 10


def draw_code(view: CodeView, space: Space) -> Sheet:
    if not view.lines:
        return notice("This trace comes with no pseudocode.", space)
    pen = space.pen
    numbered = len(view.lines) > _LONGEST_PSEUDOCODE
    lines = []
    for index in window_on(len(view.lines), view.lit, space.height):
        lit = index == view.lit
        ink = pen.on(blend(pen.paper, pen.palette.move, 0.25)) if lit else pen
        margin = [ink("▶" if lit else " ", pen.palette.accent, True)]
        margin.append(ink.muted(f"{index + 1:>2} " if numbered else " "))
        text = _narrowed(view.lines[index], space.width) if numbered else view.lines[index]
        code = _coloured(shorten(text, space.width - 1 - len(margin[1].text)), ink, lit)
        lines.append(ink.fit([*margin, *code], space.width))
    room = space.height - len(lines)
    variables = _variables(view.variables, pen, space.width, room)
    return Sheet([*lines, *[[] for _ in range(len(variables) < room)], *variables])


def _narrowed(source: str, width: int) -> str:
    """Real code is indented too deeply for a narrow panel."""
    code = source.lstrip(" ")
    return (
        source
        if width >= 70
        else " " * ((len(source) - len(code)) // (2 if width >= 48 else 4)) + code
    )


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
        parts = wrap(value, space, max_lines=min(each, 3), placeholder=" …") if each > 1 else []
        for index, part in enumerate(parts or [shorten(value, space)]):
            lines.append([pen.muted(f"  {'' if index else name:<{names}}"), pen(part)])
    return lines if len(lines) <= room else [*lines[: max(room - 1, 0)], [pen.muted("  …")]]
