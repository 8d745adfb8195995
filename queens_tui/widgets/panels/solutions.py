"""Thumbnails of the solutions found, grouped by symmetry."""

from collections import defaultdict

from msgspec.structs import replace
from textual.geometry import Region

from queens_tui.engine.runs.journal import Found
from queens_tui.helpers.text import compact, plural
from queens_tui.view.diagrams import window_on
from queens_tui.view.panels import SolutionsView
from queens_tui.widgets.board.geometry import Geometry
from queens_tui.widgets.panels.sheet import Sheet, Space, notice
from queens_tui.widgets.panels.thumbnails import sizes, thumbnail


def draw_solutions(view: SolutionsView, space: Space) -> Sheet:
    n = space.names.n
    if space.chosen is not None and view.later:
        view = SolutionsView([*view.found, *view.later], view.total + len(view.later))
    if view.later and not view.total:
        ahead = f"There is no solution by this step, and {len(view.later):,} after it."
        first = view.later[0].step
        return replace(notice(ahead, space), choices=[first], first_choice=first)
    if not view.total:
        return notice("There is no solution yet. Each one that is found will show here.", space)
    if not view.found:
        return notice("Solved. This board is too large to draw here.", space)
    grouped: defaultdict[int, list[Found]] = defaultdict(list)
    for found in view.found:
        grouped[found.family].append(found)
    families = list(grouped.values())
    pen, options = space.pen, sizes(n, space.pen.palette)
    widest = max(map(len, families))

    def fits(size: Geometry) -> bool:
        low = len(families) * (size.lines + 2) < space.height
        return low and widest * _pitch(size) <= space.width + 1

    size = next(filter(fits, options), options[-1])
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
    pitch, tall = _pitch(size), size.lines + 2
    across, down = max(1, (space.width + 1) // pitch), space.height - 1
    if space.chosen is None and len(families) * tall > down:
        # Too many to show whole: one board stands for each class, until the user looks closer.
        rows = -(-len(families) // across)
        if rows > down // (tall - 1):
            sheet.lines[0].append(pen.muted(" ↕"))
        for row in window_on(rows, focus.family // across, max(1, down // (tall - 1))):
            classes = families[row * across : (row + 1) * across]
            labelled = [(each[0], f"{len(each)} found") for each in classes]
            sheet.add(_thumbnails(labelled, families[focus.family][0], size, space))
        return sheet
    for index in window_on(len(families), focus.family, max(1, down // tall)):
        members = families[index]
        at = members.index(focus) if focus in members else 0
        shown = [members[place] for place in window_on(len(members), at, across)]
        more = f", {len(members) - len(shown)} not shown" if len(shown) < len(members) else ""
        heading = pen(f"class {index + 1}", pen.palette.primary)
        sheet.lines.append([heading, pen.muted(f": {len(members)} found{more}")])
        labelled = [
            (one, f"step {compact(one.step)}" if pitch > 10 else compact(one.step)) for one in shown
        ]
        sheet.add(_thumbnails(labelled, focus, size, space))
    return sheet


def _pitch(size: Geometry) -> int:
    return max(size.side * size.width, 6) + size.width


def _thumbnails(
    shown: list[tuple[Found, str]], focus: Found, size: Geometry, space: Space
) -> Sheet:
    pen, palette, pitch = space.pen, space.pen.palette, _pitch(size)
    blocks, spots = [], []
    for place, (found, words) in enumerate(shown):
        text = words.center(pitch - size.width)
        label = pen.badge(text, palette.landing) if found is focus else pen.muted(text)
        blocks.append([*thumbnail(found.queens, size, space.names, palette), [label]])
        spots.append((Region(place * pitch, 0, pitch, size.lines + 1), found.step))
    return Sheet(pen.beside(blocks, pitch), spots)
