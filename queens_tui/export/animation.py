"""A run as an animated GIF: the board, the sparkline and a caption."""

from typing import BinaryIO

from PIL import Image, ImageDraw

from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.state import State
from queens_tui.export.pictures.board import draw_scene
from queens_tui.export.pictures.raster import font, font_for, image_of
from queens_tui.export.pictures.shapes import wrapped
from queens_tui.export.steps import Playback
from queens_tui.helpers.text import compact, without_backticks

MAX_FRAMES = 150
_SIDE, _MARGIN, _HEIGHT = 480, 16, 660
_SECONDS = 15
_PAPER, _INK, _MUTED, _BAR, _SOFT, _AHEAD = (
    "#ffffff",
    "#1d2330",
    "#667085",
    "#0072b2",
    "#9cc7e2",
    "#e6e9ef",
)

_BAR_WIDTH = 4


def write_animation(stream: BinaryIO, playback: Playback) -> None:
    """Steps 0 to the run's present one, thinned evenly to `MAX_FRAMES`."""
    run, frames = playback.run, []
    steps = sorted({run.step * frame // (MAX_FRAMES - 1) for frame in range(MAX_FRAMES)})
    for moment in map(playback.with_solution, playback.moments(steps)):
        ended = playback.ending if moment.step == run.step else None
        image = Image.new("RGB", (_SIDE + 2 * _MARGIN, _HEIGHT), _PAPER)
        image.paste(image_of(draw_scene(moment.scene), _SIDE, _SIDE), (_MARGIN, 40))
        draw = ImageDraw.Draw(image)
        _letter(
            draw, run, moment.state, without_backticks(ended.message if ended else moment.sentence)
        )
        _sparkline(draw, run, moment.step)
        frames.append(image.quantize(64, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE))
    each = min(1000, _SECONDS * 1000 // len(frames))
    durations = [each] * (len(frames) - 1) + [3000]
    frames[0].save(
        stream, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0
    )


def _letter(draw: ImageDraw.ImageDraw, run: Run, state: State, caption: str) -> None:
    name = f"{run.solver.name}   N {run.spec.n:,}"
    name += f"   seed {run.spec.seed}" if run.solver.randomised else ""
    face, name = font_for(name, 15)
    draw.text((_MARGIN, 22), name, _INK, face, "lm")
    counts = f"step {state.stats.steps:,}   attacks {state.board.attacks:,}"
    draw.text((_MARGIN + _SIDE, 22), counts, _INK, font(15), "rm")
    # The bundled font has no arrow.
    for number, line in enumerate(wrapped(caption.replace("→", "to"), 515, 15, 3)):
        face, line = font_for(line, 15)
        draw.text((_MARGIN, _SIDE + 46 + 19 * number), line, _INK, face)


def _sparkline(draw: ImageDraw.ImageDraw, run: Run, step: int) -> None:
    left, top, bottom = _MARGIN + 34, _HEIGHT - 52, _HEIGHT - 12
    columns, axis = _SIDE - 34, run.step + 1
    narrator = run.spec.solver.narrator
    metric = narrator.graphed[0]
    if narrator.scrolls and run.recent:
        points = run.recent.up_to(step, columns // _BAR_WIDTH)
        ranges = [(point.level, point.level) for point in points for _ in range(_BAR_WIDTH)]
        peak, axis = float(run.spec.n if metric else run.spec.n**2), 0
    else:
        ranges = run.journal.series[metric].resample(columns, axis)
        peak = max(1, *(high for _, high in ranges))
    for x, (low, high) in enumerate(ranges):
        if low > high:
            continue
        seen = x * axis // columns <= step
        for value, colour in ((high, _SOFT), (low, _BAR)):
            y = bottom - (bottom - top) * value / peak
            draw.line((left + x, y, left + x, bottom), colour if seen else _AHEAD)
    draw.text((left, top - 4), narrator.metric_label(metric), _MUTED, font(12), "ls")
    draw.text((left - 5, top), compact(peak), _MUTED, font(12), "rt")
    draw.text((left - 5, bottom), "0", _MUTED, font(12), "rs")
