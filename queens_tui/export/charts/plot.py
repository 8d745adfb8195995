"""Charts for a report, drawn by Matplotlib."""

from collections.abc import Sequence
from math import ceil
from textwrap import fill
from typing import BinaryIO

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import (
    FuncFormatter,
    LogLocator,
    MaxNLocator,
    NullFormatter,
    PercentFormatter,
)

from queens_tui.export.charts.model import Chart, Curve
from queens_tui.export.pictures.fonts import drawable
from queens_tui.export.pictures.typesetting import own_settings

_INCHES = 6.4, 3.9
_LEGEND_LINE_INCHES = 0.21
_DOTS_AN_INCH = 200
_MOST_DOTS = 40e6
_MOST_TICKS = 13
# Okabe and Ito's colours; a mark and a dash of its own keep each curve apart in grey.
_STYLES = (
    ("#0072B2", "o", "solid"),
    ("#D55E00", "s", (0, (5, 2))),
    ("#009E73", "^", (0, (1, 1.2))),
    ("#000000", "D", (0, (6, 1.5, 1, 1.5))),
    ("#CC79A7", "v", (0, (2.5, 2.5))),
    ("#E69F00", "P", (0, (9, 2))),
)


def write_plot(stream: BinaryIO, charts: Sequence[Chart], suffix: str) -> None:
    across = ceil(len(charts) ** 0.5) if len(charts) > 2 else 1
    down = ceil(len(charts) / across)
    legend = _LEGEND_LINE_INCHES * max(len(chart.curves) for chart in charts)
    width, height = _INCHES[0] * across, (_INCHES[1] + legend) * down
    with own_settings("".join(curve.label for chart in charts for curve in chart.curves)):
        figure = Figure((width, height), layout="constrained")
        for place, chart in enumerate(charts, 1):
            _draw(figure.add_subplot(down, across, place), chart)
        undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(suffix)
        dots = min(_DOTS_AN_INCH, (_MOST_DOTS / width / height) ** 0.5)
        figure.savefig(stream, format=suffix, dpi=dots, metadata=undated)


def _draw(axes: Axes, chart: Chart) -> None:
    for number, curve in enumerate(chart.curves):
        _draw_curve(axes, curve, number, chart.stairs)
    axes.set_title(fill(chart.title, 62), loc="left", fontweight="bold", fontsize=11)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="0.9")
    axes.set_axisbelow(True)
    _scale(axes, chart)
    # Handed over, since Matplotlib leaves out a label that starts with an underscore.
    lines = [line for line in axes.lines if line.get_gid()]
    axes.legend(
        lines,
        [fill(drawable(curve.label), 70) for curve in chart.curves],
        title=fill(chart.note(), 80),
        title_fontsize=9,
        alignment="left",
        loc="upper left",
        bbox_to_anchor=(0, -0.16),
        borderaxespad=0,
        borderpad=0,
        handlelength=4,
        fontsize=9,
        frameon=False,
    )


def _draw_curve(axes: Axes, curve: Curve, number: int, stairs: bool) -> None:
    colour, marker, dashes = _STYLES[number]
    axes.plot(
        [point.x for point in curve.points],
        [point.y for point in curve.points],
        color=colour,
        linestyle=dashes,
        marker=marker,
        markersize=5,
        markevery=(0.02 * number, 0.12) if stairs and len(curve.points) > 1 else None,
        drawstyle="steps-post" if stairs else "default",
        gid=f"curve-{number + 1}",
    )
    if bars := [(point.x, *point.interval) for point in curve.points if point.interval]:
        xs, lows, highs = zip(*bars, strict=True)
        if stairs:
            axes.fill_between(xs, lows, highs, step="post", color=colour, alpha=0.18, linewidth=0)
        else:
            axes.vlines(xs, lows, highs, color=colour, linewidth=1)
            axes.plot(xs * 2, lows + highs, "_", color=colour, markersize=8)
    if hollow := [(point.x, point.y) for point in curve.points if point.hollow]:
        axes.plot(*zip(*hollow, strict=True), marker, color=colour, markerfacecolor="white")


def _scale(axes: Axes, chart: Chart) -> None:
    axes.set(xscale="log" if chart.x.log else "linear", yscale="log" if chart.y.log else "linear")
    for drawn, axis in (axes.xaxis, chart.x), (axes.yaxis, chart.y):
        drawn.set_label_text(axis.label + (" (log scale)" if axis.log else ""))
        drawn.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
        drawn.set_minor_formatter(NullFormatter())
        low, high = drawn.get_view_interval()
        if axis.log and high < 100 * low:
            drawn.set_major_locator(LogLocator(subs=(1, 2, 5)))
    if chart.y.share:
        axes.set_ylim(-0.03, 1.03)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    elif chart.y.from_zero:
        top = axes.get_ylim()[1] if any(point.y for point in chart.points) else 1
        axes.set_ylim(-0.03 * top, top)
        axes.yaxis.set_major_locator(MaxNLocator(8, integer=top > 3, steps=(1, 2, 5, 10)))
    xs = sorted({point.x for point in chart.points})
    if not chart.x.label:
        axes.set(xticks=[], xlim=(xs[0] - 0.5, xs[-1] + 0.5))
    elif not (chart.stairs or chart.x.log):
        whole = MaxNLocator(_MOST_TICKS, integer=True, steps=(1, 2, 5, 10))
        if len(xs) > 1 and all(x == int(x) for x in xs) and xs[-1] < 1000:
            axes.xaxis.set_major_locator(whole)
