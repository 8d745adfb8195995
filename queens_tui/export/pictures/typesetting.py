"""What everything that Matplotlib draws has in common."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.textpath import TextPath

from queens_tui.export.pictures.fonts import NARROWING, fonts_for, one_font_for
from queens_tui.export.pictures.shapes import BASELINE, Anchor, Point, Text

_OUTLINE_SIZE = 100
"""Curves are cut into pieces of about one unit, so they are made large and then reduced."""


@contextmanager
def own_settings(text: str) -> Iterator[None]:
    """With fonts for all of `text`. A user's matplotlibrc could crop the page, or call LaTeX."""
    fonts = fonts_for(text)
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(
            {
                "font.family": ["DejaVu Sans", *map(_family, fonts)],
                # Matplotlib embeds only TrueType outlines correctly as Type 42.
                "pdf.fonttype": 42 if all(map(_is_truetype, fonts)) else 3,
                "svg.fonttype": "none",
                "svg.hashsalt": "queens-tui",
                "text.parse_math": False,
            }
        )
        yield


@cache
def _family(path: str) -> str:
    # Or it would warn of each such font that it has no bold.
    logging.getLogger(font_manager.__name__).setLevel(logging.ERROR)
    font_manager.fontManager.addfont(path)
    return font_manager.get_font(path).family_name


def _is_truetype(path: str) -> bool:
    with Path(path).open("rb") as file:
        return b"glyf" in file.read(4096)


def outlines(shape: Text) -> list[list[Point]]:
    """The closed curves of its letters, for a back end that has no font for them."""
    path, text = one_font_for(shape.text)
    font = font_manager.FontProperties(fname=path)
    curves = TextPath((0, 0), text.replace("$", r"\$"), _OUTLINE_SIZE, font).to_polygons()
    points = [np.asarray(curve).tolist() for curve in curves]
    scale = NARROWING * shape.size / _OUTLINE_SIZE
    width = scale * max((x for curve in points for x, _ in curve), default=0)
    left = shape.at[0] - width * list(Anchor).index(shape.anchor) / 2
    base = shape.at[1] + BASELINE * shape.size
    return [[(left + scale * x, base - scale * y) for x, y in curve] for curve in points]
