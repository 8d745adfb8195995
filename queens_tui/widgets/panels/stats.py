"""The counters, and how each attempt ended."""

from msgspec.structs import asdict
from textual.geometry import Region

from queens_tui.engine.runs.state import Stats
from queens_tui.engine.view.panels import StatsView
from queens_tui.text import compact
from queens_tui.widgets.bars import colour_of
from queens_tui.widgets.canvas import Line, Pen, length
from queens_tui.widgets.panels.sheet import Sheet, Space, window_on

_WIDEST = 44
_BRIEFLY = {
    "placements": "placed",
    "removals": "removed",
    "moves": "moves",
    "rejections": "refused",
    "restarts": "restarts",
    "solutions": "found",
    "evaluations": "evals",
}


def counters(stats: Stats, pen: Pen, width: int) -> list[Line]:
    """The counters that have moved, in at most two lines."""
    lines: list[Line] = [[]]
    for name, label in _BRIEFLY.items():
        if count := getattr(stats, name):
            item = [pen.muted(f"{label} "), pen(f"{count:,}" if width >= 60 else compact(count))]
            if length(lines[-1]) + length(item) > width:
                lines.append([])
            lines[-1] += [*item, pen.gap(2)]
    return lines[:2]


def counter_table(stats: Stats, pen: Pen, width: int, zeros: bool = True) -> list[Line]:
    counts = [(name, count) for name, count in asdict(stats).items() if count or zeros]
    width = min(width, _WIDEST)
    return [pen.spread([pen.muted(name)], [pen(f"{count:,}")], width) for name, count in counts]


def draw_stats(view: StatsView, stats: Stats, space: Space) -> Sheet:
    pen, width = space.pen, min(space.width, _WIDEST)
    sheet = Sheet(counter_table(stats, pen, width, zeros=space.height > 20 or not view.attempts))
    if not view.attempts:
        return sheet
    sheet.lines += [[], [pen("how attempts ended", bold=True)]]
    for outcome, count in view.endings:
        name = pen(outcome.value, colour_of(outcome, pen.palette))
        sheet.lines.append(pen.spread([name], [pen(f"{count:,}")], width))
    sheet.lines += [[]] * (space.height > 20)
    sheet.lines.append(pen.spread([pen.muted("    # ended")], [pen.muted("moves attacks")], width))
    attempts = view.attempts[::-1]
    sheet.choices = [attempt.step for attempt in attempts]
    focus = sheet.choices.index(space.chosen) if space.chosen in sheet.choices else 0
    for index in window_on(len(attempts), focus, space.height - len(sheet.lines)):
        attempt = attempts[index]
        ink = pen.on(pen.palette.faint) if attempt.step == space.chosen else pen
        ended = ink(attempt.outcome.value, colour_of(attempt.outcome, pen.palette))
        numbers = ink(f"{compact(attempt.moves):>5} {compact(attempt.attacks):>7}")
        sheet.spots.append((Region(0, len(sheet.lines), width, 1), attempt.step))
        sheet.lines.append(
            ink.spread([ink.muted(f"{compact(attempt.number):>5} "), ended], [numbers], width)
        )
    return sheet
