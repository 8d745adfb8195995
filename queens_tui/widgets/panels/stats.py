"""The counters, and how each attempt ended."""

from collections.abc import Sequence

from msgspec.structs import asdict
from textual.geometry import Region

from queens_tui.engine.events import Outcome
from queens_tui.engine.phrases import in_words
from queens_tui.engine.runs.state import Stats
from queens_tui.helpers.text import compact
from queens_tui.view.diagrams import window_on
from queens_tui.view.panels import StatsView
from queens_tui.widgets.bars import colour_of
from queens_tui.widgets.canvas import Line, Pen, length
from queens_tui.widgets.panels.sheet import Sheet, Space, bar

_WIDEST = 44
_ENDED = {Outcome.OUT_OF_BUDGET: "step limit"}
_BRIEFLY = {
    "evaluations": "evaluations",
    "restarts": "restarts",
    "moves": "moves",
    "placements": "placed",
    "removals": "removed",
    "rejections": "refused",
    "solutions": "found",
}


def counters(stats: Stats, pen: Pen, width: int) -> Line:
    """As many as fit of the counters that have moved."""
    line: Line = []
    for name, label in _BRIEFLY.items():
        count = getattr(stats, name)
        item = [pen.faint(" · " if line else ""), pen.muted(f"{label} "), pen(compact(count))]
        if count and length(line) + length(item) <= width:
            line += item
    return line


def _per_depth(counts: Sequence[int], space: Space, room: int) -> list[Line]:
    pen, peak, width = space.pen, max(counts), max(1, min(space.width - 14, 48))
    lines: list[Line] = [[], [pen("nodes per depth", bold=True)]]
    if room < len(counts) + 2:
        return lines + pen.paragraph(" ".join(map(compact, counts[:200])), space.width)
    for depth, count in enumerate(counts):
        drawn = pen(bar(count / peak, width), pen.palette.primary)
        lines.append([pen.muted(f"{depth:>3} "), drawn, pen(f" {count:,}")])
    return lines


def draw_stats(view: StatsView, stats: Stats, space: Space) -> Sheet:
    pen, width = space.pen, min(space.width, _WIDEST)
    sheet = Sheet()
    for name, count in asdict(stats).items():
        if count or name == "steps":
            label = pen.muted(_BRIEFLY.get(name, name))
            sheet.lines.append(pen.spread([label], [pen(f"{count:,}")], width))
    if view.per_depth:
        sheet.lines += _per_depth(view.per_depth, space, space.height - len(sheet.lines))
    if view.per_depth or not view.attempts:
        return sheet
    sheet.lines += [[], [pen("how attempts ended", bold=True)]]
    for outcome, count in view.endings:
        label = pen(in_words(outcome), colour_of(outcome, pen.palette))
        sheet.lines.append(pen.spread([label], [pen(f"{count:,}")], width))
    sheet.lines += [[]] if space.height > 20 else []
    sheet.lines.append(pen.spread([pen.muted("    # ended")], [pen.muted("moves attacks")], width))
    attempts = view.attempts[::-1]
    sheet.choices, sheet.first_choice = [attempt.step for attempt in attempts], attempts[0].step
    focus = sheet.choices.index(space.chosen) if space.chosen in sheet.choices else 0
    for index in window_on(len(attempts), focus, space.height - len(sheet.lines)):
        attempt = attempts[index]
        ink = pen.on(pen.palette.lit) if attempt.step == space.chosen else pen
        how = _ENDED.get(attempt.outcome) or in_words(attempt.outcome)
        ended = ink(how, colour_of(attempt.outcome, pen.palette))
        which = ink.muted(f"{compact(attempt.number):>5} ")
        numbers = ink(f"{compact(attempt.moves):>5} {compact(attempt.attacks):>7}")
        sheet.spots.append((Region(0, len(sheet.lines), width, 1), attempt.step))
        sheet.lines.append(ink.spread([which, ended], [numbers], width))
    return sheet
