"""Pictures with an axis: the neighbours' scores, the conflicts along a row, and the odds."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from queens_tui.engine.phrases import Names
from queens_tui.engine.solvers.diagrams import Conflicts, Odds, Spread
from queens_tui.export.pictures import figures
from queens_tui.export.pictures.figures import ACCENT, ALARM, FAINT_INK, INK, RULE, SUCCESS, WASH
from queens_tui.export.pictures.legend import Entry, swatch
from queens_tui.export.pictures.panels.layout import WIDTH, centred, framed, label
from queens_tui.export.pictures.shapes import Box, Colour, Disc, Drawing, Polyline, Shape, Stamp
from queens_tui.helpers.text import plural, tight
from queens_tui.view.diagrams import (
    DELTA_AXIS,
    odds_axis,
    odds_verdict,
    sign_of,
    signed,
    spread_counts,
    spread_summary,
    window_on,
)

_FLOOR = 6.5
_LABEL_LETTERS = 48
_SIGNS = {-1: ("better", SUCCESS), 0: ("the same", figures.HIGHLIGHT), 1: ("worse", RULE)}
_CURVE_PIECES = 40


class _Bar(NamedTuple):
    value: int
    colour: Colour
    name: str


def _place(index: int, count: int) -> float:
    return WIDTH * (index + 0.5) / count


def _bars(bars: Sequence[_Bar]) -> Iterator[Shape]:
    pitch, peak = WIDTH / len(bars), max(3, *(bar.value for bar in bars))
    for index, (value, colour, name) in enumerate(bars):
        x, height = _place(index, len(bars)), (_FLOOR - 1) * value / peak
        if value:
            yield Box(x - 0.4 * pitch, _FLOOR - height, 0.8 * pitch, height, colour)
        yield centred(x, _FLOOR - height - 0.45, tight(value), INK, 0.75 * pitch)
        yield centred(x, _FLOOR + 0.55, name, FAINT_INK, 0.75 * pitch)
    yield Polyline((0, _FLOOR), (WIDTH, _FLOOR), 0.04, INK)


def draw_spread(spread: Spread) -> Drawing:
    counts = spread_counts(spread)
    bars = [
        _Bar(count, _SIGNS[sign_of(delta)][1], signed(delta)) for delta, count in counts.items()
    ]
    shapes, height = list(_bars(bars)), _FLOOR + 1
    legend: list[Entry] = [
        (f"{spread.count(sign):,} {word}", swatch(colour))
        for sign, (word, colour) in _SIGNS.items()
    ]
    if any(tabu := spread.forbidden or ()):
        for delta, count in enumerate(tabu, spread.lowest):
            if count:
                x = _place(delta - min(counts), len(bars))
                shapes.append(centred(x, height + 0.4, f"×{count}", ALARM, WIDTH / len(bars)))
        legend.append((f"{sum(tabu):,} tabu, not in the bars", [centred(0, 0, "×", ALARM)]))
        height += 0.8
    heading = f"The next {spread.noun}s, by their change in attacks"
    summary = spread_summary(spread)[0].capitalize()
    return framed(heading, shapes, WIDTH, height, [f"{summary}."], legend)


def draw_conflicts(diagram: Conflicts, names: Names) -> Drawing:
    fewest, counts = min(diagram.counts), dict(enumerate(diagram.counts, diagram.first))
    cols, most = list(counts), _LABEL_LETTERS // max(2, names.label_width)
    cols = [cols[at] for at in window_on(len(cols), diagram.chosen - diagram.first, most)]
    bars = [
        _Bar(counts[col], SUCCESS if counts[col] == fewest else RULE, names.col_label(col))
        for col in cols
    ]
    shapes, legend = list(_bars(bars)), list[Entry]()
    for col, figure, meaning in (
        (diagram.origin, figures.ORIGIN, "where the queen was"),
        (diagram.chosen, figures.QUEEN, "where it is now"),
    ):
        if col in cols and (figure is figures.QUEEN or col != diagram.chosen):
            shapes.append(Stamp(figure, (_place(col - cols[0], len(cols)), _FLOOR + 1.5)))
            legend.append((meaning, figure.shapes))
    attackers = plural(counts[diagram.chosen], "attacker")
    notes = [f"The queen goes to {names.col(diagram.chosen)}, which has {attackers}."]
    if len(cols) < names.n:
        notes.append(f"{len(cols)} of the {names.n:,} squares are shown.")
    heading = f"Attackers of each square of {names.row(diagram.row)}"
    return framed(heading, shapes, WIDTH, _FLOOR + 2, notes, legend)


def draw_odds(odds: Odds) -> Drawing:
    least, most = odds_axis(odds)

    def at(delta: float, chance: float) -> tuple[float, float]:
        x = 1.6 + (WIDTH - 2) * (delta - least) / (most - least)
        return round(x, 2), round(_FLOOR - (_FLOOR - 0.5) * chance, 2)

    shapes: list[Shape] = []
    for chance in (0, 0.5, 1):
        shapes.append(Polyline(at(least, chance), at(most, chance), 0.04, WASH if chance else INK))
        shapes.append(centred(0.7, at(0, chance)[1], f"{chance:g}", FAINT_INK))
    for delta in range(least, most + 1, 1 + (most - least) // 12):
        shapes.append(centred(at(delta, 0)[0], _FLOOR + 0.7, signed(delta), FAINT_INK))
    # The curve is steepest near 0, so most of its pieces are there.
    deltas = [least, *(most * (piece / _CURVE_PIECES) ** 2 for piece in range(_CURVE_PIECES + 1))]
    curve = [at(delta, odds.chance(delta)) for delta in deltas]
    shapes += (Polyline(*ends, 0.1, ACCENT) for ends in pairwise(curve))
    shapes.append(label(1.8, _FLOOR - 1, "accept", SUCCESS))
    shapes.append(label(WIDTH - 2.6, 1.4, "refuse", ALARM))
    shapes.append(centred(WIDTH / 2, _FLOOR + 1.6, DELTA_AXIS))
    legend: list[Entry] = [("e^(-delta/T)", [Polyline((-0.4, 0), (0.4, 0), 0.11, ACCENT)])]
    verdict = ""
    if odds.delta is not None:
        colour = SUCCESS if odds.accepted else ALARM
        shapes.append(Polyline(at(odds.delta, 0), at(odds.delta, 1), 0.03, RULE))
        shapes.append(Disc(at(odds.delta, 1 if odds.draw is None else odds.draw), 0.22, colour))
        legend.append(("this move", [Disc((0, 0), 0.24, colour)]))
        why, word = odds_verdict(odds, "The random number", "is below", "is above")
        verdict = f"{'The move is ' * (odds.draw is None)}{why}: {word}."
    heading = f"The probability of accepting, at T = {odds.temperature:.3g}"
    return framed(heading, shapes, WIDTH, _FLOOR + 2, [verdict], legend)
