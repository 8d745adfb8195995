"""The landscape as a row of bars, with the present board as a queen on one of them."""

from itertools import groupby

from textual.geometry import Region

from queens_tui.helpers.text import EIGHTHS
from queens_tui.view.diagrams import window_on
from queens_tui.view.landscape import Landscape
from queens_tui.widgets.canvas import Line
from queens_tui.widgets.panels.sheet import Sheet, Space, notice

_WIDEST = 6


def draw_landscape(view: Landscape, space: Space) -> Sheet:
    if not view.spots:
        return notice(view.ground, space)
    pen, palette = space.pen, space.pen.palette
    said = [
        [pen(line.text, palette.accent, True)]
        for (line,) in pen.paragraph(view.ground, space.width)
    ]
    for sentence in (*view.caption.replace(". ", ".\n").splitlines(), view.chance):
        said += pen.paragraph(sentence, space.width)
    rows = max(2, min(space.height - len(said), 12))
    focus = view.here if space.chosen is None else space.chosen
    shown = window_on(len(view.spots), focus, space.width // 2)
    each = min(_WIDEST, space.width // len(shown))
    # A line is kept for the number on the tallest bar. Zero is a thin floor, so that it is seen.
    peak = max(2, *(view.spots[index].attacks for index in shown))
    sheet = Sheet([*said], first_choice=view.here, choices=list(range(len(view.spots))))
    sheet.lines.extend([] for _ in range(space.height - len(said) - rows))
    cells: list[list[tuple[str, str]]] = [[] for _ in range(rows)]
    left = (space.width - each * len(shown)) // 2
    for place, index in enumerate(shown):
        attacks = view.spots[index].attacks
        ink = palette.primary if attacks else palette.good
        if index <= view.here:
            ink = palette.accent if index == view.here else palette.faint
        ink = palette.cursor if index == space.chosen else ink
        height = 1 + round((8 * (rows - 1) - 1) * attacks / peak)
        label = "♛" * (index == view.here and each > len(str(attacks)) + 1)
        label = f"{label} {attacks}".strip() if each > 3 else f"{label}{attacks}"
        for line in range(rows):
            text = EIGHTHS[max(0, min(8, height - 8 * line))] * each
            follows_number = cells[line] and cells[line][-1][0][-1].isdigit()
            if line == -(-height // 8) and not (follows_number and label.center(each)[0].isdigit()):
                text = label.center(each)[:each]
            cells[line].append(
                (text, palette.muted if text.strip().isdigit() and index < view.here else ink)
            )
        sheet.spots.append((Region(left + place * each, len(sheet.lines), each, rows), index))
    for row in reversed(cells):
        runs = groupby(row, key=lambda cell: cell[1])
        bars: Line = [pen("".join(text for text, _ in run), ink) for ink, run in runs]
        sheet.lines.append([pen.gap(left), *bars])
    sheet.foot = [
        pen("▆", palette.faint),
        pen.muted(" just made  "),
        pen("▆", palette.primary),
        pen.muted(" way out"),
    ]
    return sheet
