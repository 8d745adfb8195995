"""Thumbnails of the solutions found, grouped by symmetry."""

from collections import defaultdict
from functools import lru_cache

from textual.geometry import Region

from queens_tui.engine.journal import Found
from queens_tui.engine.panels import SolutionsView
from queens_tui.engine.scene import Scene, Window
from queens_tui.text import compact, plural
from queens_tui.widgets.canvas import Line, Pen
from queens_tui.widgets.palette import Palette
from queens_tui.widgets.panels.sheet import Sheet, Space, notice, window_on
from queens_tui.widgets.pixels import draw_pixels

_LARGEST = 16


def draw_solutions(view: SolutionsView, n: int, space: Space) -> Sheet:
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
    title = f"{kept}{plural(view.total, 'solution')} in {plural(len(families), 'class', 'classes')}"
    focus = next((one for one in view.found if one.step == space.chosen), view.found[-1])
    sheet = Sheet(
        [[pen(title, bold=True)]], choices=[one.step for each in families for one in each]
    )
    pitch, tall = max(side, 6) + 1, (side + 1) // 2 + 2
    across = max(1, min(8, (space.width + 1) // pitch))
    for index in window_on(len(families), focus.family, max(1, (space.height - 1) // tall)):
        members = families[index]
        at = members.index(focus) if focus in members else 0
        shown = [members[place] for place in window_on(len(members), at, across)]
        more = f", {len(members) - len(shown)} not shown" if len(shown) < len(members) else ""
        sheet.lines.append(
            [
                pen(f"class {index + 1}", pen.palette.primary),
                pen.muted(f": {len(members)} found{more}"),
            ]
        )
        sheet.add(_thumbnails(shown, focus, side, pitch, pen))
    return sheet


def _thumbnails(shown: list[Found], focus: Found, side: int, pitch: int, pen: Pen) -> Sheet:
    palette = pen.palette
    sheet = Sheet([[] for _ in range((side + 1) // 2 + 1)])
    for place, found in enumerate(shown):
        step = f"{found.step:,}" if len(f"{found.step:,}") < pitch - 1 else compact(found.step)
        label = (
            pen.on(palette.move)(f"▶{step}", palette.on_bright, True)
            if found is focus
            else pen.muted(step)
        )
        for line, part in zip(
            sheet.lines, [*_thumbnail(found.queens, side, palette), [label]], strict=True
        ):
            line += pen.fit(part, pitch)
        sheet.spots.append((Region(place * pitch, 0, pitch, len(sheet.lines)), found.step))
    return sheet


@lru_cache(maxsize=256)
def _thumbnail(queens: tuple[int, ...], side: int, palette: Palette) -> list[Line]:
    n = len(queens)
    squares = frozenset((row * side // n, col * side // n) for row, col in enumerate(queens))
    return draw_pixels(Scene(side, Window(0, 0, side), squares), side, palette)
