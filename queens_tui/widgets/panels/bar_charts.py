"""Upright bars: how the neighbours' scores are spread, and the conflicts along a row."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from rich.segment import Segment

from queens_tui.engine.solvers.diagrams import Conflicts, Spread, Tone
from queens_tui.helpers.text import EIGHTHS, compact, plural, tight
from queens_tui.view.diagrams import sign_of, signed, spread_counts, spread_summary, window_on
from queens_tui.widgets.canvas import Line, Pen, length
from queens_tui.widgets.panels.sheet import Sheet, Space, centred, in_the_middle

_TALLEST_CONFLICTS = 18


class _Bar(NamedTuple):
    value: int
    ink: str
    label: str


def draw_spread(spread: Spread, space: Space) -> Sheet:
    pen, palette = space.pen, space.pen.palette
    inks = {-1: palette.good, 0: palette.accent, 1: palette.muted}
    counts = spread_counts(spread)
    deltas = list(counts)
    bars = [_Bar(count, inks[sign_of(delta)], signed(delta)) for delta, count in counts.items()]
    tally: Line = [pen("Next: ", bold=True)]
    for sign, word in ((-1, "better "), (0, "same "), (1, "worse")):
        tally += [pen(compact(spread.count(sign)), inks[sign], True), pen.muted(f" {word}")]
    marks, foot = {}, [pen.muted(f"next {spread.noun}s, by change in attacks")]
    if spread.forbidden is not None:
        tabu = dict(enumerate(spread.forbidden, spread.lowest))
        marks = {at: f"×{tabu[one]}" if tabu.get(one) else "" for at, one in enumerate(deltas)}
        foot = [pen.muted(f"allowed {spread.noun}s; × counts tabu ones")]
    level = deltas.index(0)
    chart = _chart(bars, level, max(spread.counts), space, space.height - 2, marks, level)
    lines = [centred(tally, space), centred([_summary(spread, pen)], space), *chart]
    return Sheet(lines, foot=foot)


def _summary(spread: Spread, pen: Pen) -> Segment:
    palette, (text, tone) = pen.palette, spread_summary(spread)
    inks = {Tone.GOOD: palette.good, Tone.BAD: palette.bad, Tone.NEW: palette.accent}
    return pen(text, inks[tone], True)


def draw_conflicts(diagram: Conflicts, space: Space) -> Sheet:
    pen, palette, names = space.pen, space.pen.palette, space.names
    fewest, at = min(diagram.counts), diagram.chosen - diagram.first
    bars = [
        _Bar(count, palette.good if count == fewest else palette.muted, names.col_label(col))
        for col, count in enumerate(diagram.counts, diagram.first)
    ]
    bars[at] = bars[at]._replace(ink=palette.accent)
    marks = {} if diagram.origin is None else {diagram.origin - diagram.first: "○"}
    heading = [pen.muted("attackers along "), pen(names.row(diagram.row), bold=True)]
    shown = window_on(len(bars), at, space.width - 2)
    if len(shown) < names.n:
        heading = [pen.muted(f"{len(shown)} squares of "), heading[1]]
    marks = {place: mark for place, mark in marks.items() if place in shown}
    foot = [pen.muted("○ was  " if marks else ""), pen("♛", palette.accent)]
    foot.append(pen.muted(f" now, {plural(diagram.counts[at], 'attacker')}"))
    inset, height = replace(space, width=space.width - 2), min(space.height - 1, _TALLEST_CONFLICTS)
    chart = _chart(bars, at, max(3, *diagram.counts), inset, height, marks | {at: "♛"})
    lines = [centred(heading, inset), *chart]
    return Sheet(in_the_middle(lines, inset.width, height + 1, space), foot=foot)


def _chart(
    bars: Sequence[_Bar],
    focus: int,
    peak: int,
    space: Space,
    height: int,
    marks: Mapping[int, str],
    zero: int | None = None,
) -> list[Line]:
    """Each bar has its value over it and its label under it, where they fit.

    A spread has a `zero`, the bar that is always labelled, and writes nothing over an empty bar.
    """
    pen, rows = space.pen, max(1, height - 2 - bool(marks))
    pitch = max(1, min(7, space.width // len(bars)))
    thick = max(1, pitch - 1)
    shown = window_on(len(bars), focus, max(1, space.width // pitch))
    lines: list[Line] = [[] for _ in range(rows + 1)]
    for bar in (bars[index] for index in shown):
        eighths = max(bar.value > 0, round(8 * rows * bar.value / max(peak, 1)))
        top, value = -(-eighths // 8), tight(bar.value)
        for y, line in enumerate(reversed(lines)):
            text = EIGHTHS[max(0, min(8, eighths - 8 * y))] * thick
            if pitch == 1:
                text = " ╻┃"[max(0, min(2, (eighths - 8 * y + 3) // 4))]
            if y == top and len(value) < pitch and (bar.value or zero is None):
                text = value.center(thick)
            line.append(pen(text.ljust(pitch), bar.ink))
    if marks:
        fitted = {at: mark if len(mark) <= thick else mark[:1] for at, mark in marks.items()}
        lines.append(
            [pen(fitted.get(at, "").center(thick).ljust(pitch), bars[at].ink, True) for at in shown]
        )
    widest, axis = max(len(bars[index].label) for index in shown), ""
    every = next(step for step in (1, 2, 5, 10) if step * pitch > widest)
    for place, index in enumerate(shown):
        label = bars[index].label.center(thick)
        fits = place * pitch + len(label) <= len(shown) * pitch
        if fits and (index - (zero or 0)) % every == 0:
            axis = axis.ljust(place * pitch) + label
    lines.append([pen.muted(axis)])
    margin = pen.gap((space.width - length(lines[0]) + 1) // 2)
    return [[margin, *line] for line in lines]
