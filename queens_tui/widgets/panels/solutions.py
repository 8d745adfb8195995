"""Thumbnails of the solutions found, grouped by symmetry."""

from collections import defaultdict
from functools import lru_cache

from textual.geometry import Region

from queens_tui.engine.phrases import Names
from queens_tui.engine.runs.journal import Found
from queens_tui.text import compact, plural
from queens_tui.view.panels import SolutionsView
from queens_tui.view.scene import Scene, Window
from queens_tui.widgets.board.pixels import draw_pixels
from queens_tui.widgets.canvas import Line, Pen
from queens_tui.widgets.palette import Palette
from queens_tui.widgets.panels.sheet import Sheet, Space, notice, window_on

_LARGEST = 16


def draw_solutions(view: SolutionsView, space: Space) -> Sheet:
    n = space.names.n
    if space.chosen is not None and view.later:
        view = SolutionsView([*view.found, *view.later], view.total + len(view.later))
    if view.later and not view.total:
        ahead = f"No solution by this step; {len(view.later):,} later, to choose among."
        return Sheet(
            notice(ahead, space).lines,
            choices=[view.later[0].step],
            first_choice=view.later[0].step,
        )
    if not view.total:
        return notice("No solution so far. Each one found will show here, by class.", space)
    if not view.found:
        return notice("Solved. A board this large has no thumbnail.", space)
    grouped: defaultdict[int, list[Found]] = defaultdict(list)
    for found in view.found:
        grouped[found.family].append(found)
    families = list(grouped.values())
    pen, side = space.pen, min(n, _LARGEST)
    kept = f"{len(view.found):,} of " if len(view.found) < view.total else ""
    count = kept + plural(view.total, "solution")
    if view.later:
        count = f"{view.total:,} of {view.total + len(view.later):,} by now,"
    title = f"{count} in {plural(len(families), 'class', 'classes')}"
    focus = next((one for one in view.found if one.step == space.chosen), view.found[-1])
    sheet = Sheet(
        [[pen(title, bold=True)]],
        choices=[one.step for each in families for one in each],
        first_choice=focus.step,
    )
    pitch, tall = max(side, 6) + 1, _height(side, pen.palette) + 2
    across, down = max(1, (space.width + 1) // pitch), space.height - 1
    if space.chosen is None and len(families) * tall > down:
        # Too many to show whole: one board stands for each class, until the user looks closer.
        rows = -(-len(families) // across)
        if rows > down // (tall - 1):
            sheet.lines[0].append(pen.muted(" ↕"))
        for row in window_on(rows, focus.family // across, max(1, down // (tall - 1))):
            classes = families[row * across : (row + 1) * across]
            labelled = [(each[0], f"{len(each)} found") for each in classes]
            sheet.add(_thumbnails(labelled, families[focus.family][0], side, pitch, space))
        return sheet
    for index in window_on(len(families), focus.family, max(1, down // tall)):
        members = families[index]
        at = members.index(focus) if focus in members else 0
        shown = [members[place] for place in window_on(len(members), at, across)]
        more = f", {len(members) - len(shown)} not shown" if len(shown) < len(members) else ""
        heading = pen(f"class {index + 1}", pen.palette.primary)
        sheet.lines.append([heading, pen.muted(f": {len(members)} found{more}")])
        labelled = [(one, compact(one.step)) for one in shown]
        sheet.add(_thumbnails(labelled, focus, side, pitch, space))
    return sheet


def _thumbnails(
    shown: list[tuple[Found, str]], focus: Found, side: int, pitch: int, space: Space
) -> Sheet:
    pen, palette = space.pen, space.pen.palette
    sheet = Sheet([[] for _ in range(_height(side, palette) + 1)])
    for place, (found, text) in enumerate(shown):
        lit = pen.badge(text.center(pitch - 1), palette.landing)
        label = lit if found is focus else pen.muted(text.center(pitch - 1))
        parts = [*_thumbnail(found.queens, side, space.names, palette), [label]]
        for line, part in zip(sheet.lines, parts, strict=True):
            line += pen.fit(part, pitch)
        sheet.spots.append((Region(place * pitch, 0, pitch, len(sheet.lines)), found.step))
    return sheet


def _height(side: int, palette: Palette) -> int:
    return side if palette.ascii else (side + 1) // 2


@lru_cache(maxsize=256)
def _thumbnail(queens: tuple[int, ...], side: int, names: Names, palette: Palette) -> list[Line]:
    n = len(queens)
    squares = frozenset(
        names.seen((row * side // n, col * side // n)) for row, col in enumerate(queens)
    )
    if palette.ascii:
        pen = Pen(palette, palette.bar)
        return [
            [pen("Q", bold=True) if (y, x) in squares else pen.muted(".") for x in range(side)]
            for y in range(side)
        ]
    return draw_pixels(Scene(side, Window(0, 0, side), squares), side, palette)
