"""The code with the lines of this step lit, its variables and its call stack."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from msgspec.structs import replace
from textual.geometry import Region

from queens_tui.engine.solvers.narrator import Call, ShownVariable
from queens_tui.view.diagrams import window_on
from queens_tui.view.panels import CodeView
from queens_tui.widgets.canvas import Line, Pen, length, shorten, wrap
from queens_tui.widgets.panels.sheet import Sheet, Space

_KEYWORDS = re.compile(r"\b(for|each|if|elif|else|while|until|def|return|yield|from|import)\b")
_PSEUDOCODE_WIDTH = 35
_MATRIX_LINES = 4


def has_two_columns(width: int, is_source: bool) -> bool:
    """Whether the call stack or the variables can stand beside the code."""
    return width >= (84 if is_source else 54)


def draw_code(view: CodeView, space: Space, alone: bool) -> Sheet:
    """`alone` says that the call stack has no box of its own in view."""
    sheet = _code_sheet(view, space, alone)
    # A click on a line of the source runs to it. Each is found by the number in its margin.
    number = None
    for y, line in enumerate(sheet.lines if view.is_source else ()):
        if len(line) < 3 or line[0].text not in (" ", "•", "▶"):
            break
        number = int(line[1].text) if line[1].text.strip() else number
        if number:
            sheet.spots.append((Region(0, y, space.width, 1), number - 1))
    return sheet


def _code_sheet(view: CodeView, space: Space, alone: bool) -> Sheet:
    pen, source = space.pen, view.is_source
    if has_two_columns(space.width, source) and (view.calls or view.variables):
        width = space.width * 5 // 8 if source else _PSEUDOCODE_WIDTH
        left, right = replace(space, width=width), replace(space, width=space.width - width - 1)
        if view.calls and not source:
            code, beside = _over_variables(view, left), _stack(view.calls, right)
        else:
            code, beside = _listing(view, left), draw_stack(view, right).lines
        pairs = zip_longest(code, beside, fillvalue=Line())
        return Sheet([[*pen.fit(one, width + 1), *other] for one, other in pairs])
    if source and not alone:
        return Sheet(_listing(view, space))
    if view.calls:
        top = view.calls[-1]
        here = ShownVariable("in", top.name if source else f"{top.name}, {top.detail}".rstrip(", "))
        view = replace(view, variables=[here, *view.variables])
    return Sheet(_over_variables(view, space))


def draw_stack(view: CodeView, space: Space) -> Sheet:
    """The call stack over the variables, over what was printed. Each keeps to its own lines."""
    pen, height = space.pen, space.height
    printed = min(height // 4, 6) if view.printed else 0
    room = height - printed
    variables = min(_height(view.variables, space), room // 2 if view.calls else room)
    calls = room - variables if view.calls else 0
    lines = _stack(view.calls, replace(space, height=calls - (height >= 14)))
    lines += [[] for _ in range(calls - len(lines))]
    lines += _variables(view.variables, replace(space, height=variables))
    if printed > 1:
        lines += [[] for _ in range(room - len(lines))]
        lines.append([pen(" printed", bold=True)])
        lines += [[pen(shorten(f" {text}", space.width))] for text in view.printed[1 - printed :]]
    return Sheet(lines)


def draw_variables(view: CodeView, space: Space) -> Sheet:
    if view.is_source:
        return _every_variable(view.variables, space)
    lines = _variables(view.variables, space)
    spaced = [part for line in lines for part in (Line(), line)]
    return Sheet(spaced if len(spaced) <= space.height else lines)


def _every_variable(variables: Sequence[ShownVariable], space: Space) -> Sheet:
    """With whole values, over as many lines as they take. Choosing a line scrolls to it."""
    names, lines = _name_width(variables, space), list[Line]()
    for variable in variables:
        is_new = variable.lit == variable.value
        for at, text in enumerate(wrap(variable.value, space.width - names - 2) or [""]):
            piece = ShownVariable(
                "" if at else variable.name,
                text,
                text if is_new else variable.lit,
                variable.refuses,
            )
            lines += _variable(piece, names, replace(space, height=1))
    last = max(0, len(lines) - space.height)
    top = min(space.chosen or 0, last)
    foot = [space.pen.muted(f"{last - top} more lines")] if top < last else []
    return Sheet(lines[top:], choices=range(last + 1), first_choice=0 if last else None, foot=foot)


def _over_variables(view: CodeView, space: Space) -> list[Line]:
    source = view.is_source
    needed = _height(view.variables, space)
    wanted = space.height // 3 + needed - len(view.variables)
    kept = min(wanted, space.height // 2) if source and view.variables else 0
    lines = _listing(view, replace(space, height=space.height - kept))
    lines += [[]] if len(lines) + needed < space.height else []
    return lines + _variables(view.variables, replace(space, height=space.height - len(lines)))


def _listing(view: CodeView, space: Space) -> list[Line]:
    pen, palette = space.pen, space.pen.palette
    numbered = view.is_source
    digits = len(str(len(view.lines))) if numbered else 0
    room = space.width - 2 - digits
    pieces = [
        (index, piece)
        for index in window_on(len(view.lines), view.lit, space.height)
        for piece in (_wrapped(view.lines[index], room) if numbered else [view.lines[index]])
    ]
    focus = next((at for at, (index, _) in enumerate(pieces) if index == view.lit), 0)
    lines = []
    for at in window_on(len(pieces), focus, space.height):
        index, text = pieces[at]
        lit, ran = index == view.lit, index in view.run
        first = at == 0 or pieces[at - 1][0] != index
        ink = pen.on(palette.lit if lit else palette.ran if ran else pen.paper)
        mark = ink("▶" if lit and first else "•" if ran and first else " ", palette.accent, True)
        number = ink.muted(f"{index + 1 if first and numbered else '':>{digits}} ")
        code = _coloured(shorten(text, room), ink, lit)
        lines.append(ink.fit([mark, number, *code], space.width))
    return lines


def _wrapped(source: str, width: int) -> list[str]:
    """Real code is too long and too deeply indented for a narrow panel."""
    code = source.lstrip(" ")[:400]
    depth = (len(source) - len(source.lstrip(" "))) // (
        1 if width >= 66 else 2 if width >= 44 else 4
    )
    indent = " " * min(depth, width // 2)
    if len(indent) + len(code) <= width:
        return [indent + code]
    first, *rest = wrap(code, max(width - len(indent) - 2, 8)) or [""]
    return [indent + first, *(f"{indent}… {piece}" for piece in rest)]


def _coloured(text: str, pen: Pen, lit: bool) -> Line:
    code, mark, comment = text.partition("#")
    keyword = None if lit else pen.palette.primary
    parts = enumerate(_KEYWORDS.split(code))
    line = [pen(part, keyword if index % 2 else None, lit) for index, part in parts]
    return [*line, pen.muted(mark + comment)]


def _stack(calls: Sequence[Call], space: Space) -> list[Line]:
    """The outermost frame is at the top, as its queen is on the board."""
    pen, palette, room = space.pen, space.pen.palette, space.height - 1
    if room < 1 or not calls:
        return []
    shown, heading = calls[-room:], [pen(" call stack", bold=True)]
    if hidden := len(calls) - len(shown):
        heading.append(pen.muted(f" +{hidden:,} outer"))
    lines, names = [heading], min(max(len(call.name) for call in shown), space.width - 2)
    for index, call in enumerate(shown, 1):
        top = index == len(shown)
        name = f" {shorten(call.name, names):<{names}} "
        detail = shorten(call.detail, max(space.width - names - 2, 1))
        lines.append(
            [pen(name, palette.accent if top else palette.muted, top), pen(detail, None, top)]
        )
    return lines


def _variables(variables: Sequence[ShownVariable], space: Space) -> list[Line]:
    """Each keeps its height, whatever it holds, so that nothing below it moves."""
    room = max(space.height, 0)
    # If some must be left out, those that have changed stay.
    first = sorted(range(len(variables)), key=lambda at: not variables[at].lit)[:room]
    names = _name_width([variables[at] for at in first], space)
    kept: dict[int, list[Line]] = {}
    for at in first:
        if room > 0:
            kept[at] = _variable(variables[at], names, replace(space, height=room))
            room -= len(kept[at])
    pen, lines = space.pen, [line for at in sorted(kept) for line in kept[at]]
    more = [pen.muted(f" +{len(variables) - len(kept)} more")]
    if lines and len(kept) < len(variables) and length(lines[-1] + more) < space.width:
        lines[-1] = pen.spread(lines[-1], more, space.width - 1)
    return lines


def _height(variables: Sequence[ShownVariable], space: Space) -> int:
    names = _name_width(variables, space)
    return sum(len(_pieces(one.value, space.width - names - 2)) for one in variables)


def _name_width(variables: Sequence[ShownVariable], space: Space) -> int:
    return min(max((len(one.name) for one in variables), default=0), space.width // 2)


def _variable(variable: ShownVariable, names: int, space: Space) -> list[Line]:
    pen, width = space.pen, space.width - names - 2
    whole = variable.lit == variable.value
    return [
        [
            pen.muted(f" {shorten('' if at else variable.name, names):<{names}} "),
            *_value(variable._replace(value=text, lit=text if whole else variable.lit), width, pen),
        ]
        for at, text in enumerate(_pieces(variable.value, width, space.height))
    ]


def _pieces(value: str, width: int, most: int = _MATRIX_LINES) -> Sequence[str]:
    """A matrix, which comes as a word for each row, may take a few lines. All else takes one."""
    rows = value.split(" ")
    is_matrix = len(rows) > 3 and all(len(row) == len(rows) for row in rows)
    return wrap(value, width, min(most, _MATRIX_LINES)) if is_matrix else [value]


def _value(variable: ShownVariable, width: int, pen: Pen) -> Line:
    """What is lit stays in view."""
    value, palette = variable.value, pen.palette
    found = variable.lit and re.search(rf"(?<![\w-]){re.escape(variable.lit)}(?!\w)", value)
    if not found:
        return [pen(shorten(value, width))]
    before, lit, after = value[: found.start()], shorten(found[0], width), value[found.end() :]
    while len(before) + len(lit) + 2 * bool(after) > width and " " in before.removeprefix("… "):
        before = "… " + before.removeprefix("… ").split(" ", 1)[1]
    badge = pen.badge(lit, palette.attack if variable.refuses else palette.landing)
    return [pen(before), badge, pen(shorten(after, max(width - len(before) - len(lit), 1)))]
