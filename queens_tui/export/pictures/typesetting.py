"""What everything that Matplotlib draws has in common."""

from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib
from matplotlib import font_manager

from queens_tui.export.pictures.shapes import in_ascii
from queens_tui.text import printable

_FONT = "DejaVu Sans"


@contextmanager
def own_settings() -> Iterator[None]:
    """A user's matplotlibrc could crop the page, or hand the text to LaTeX."""
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(
            {
                "font.family": _FONT,
                "pdf.fonttype": 42,
                "svg.fonttype": "none",
                "svg.hashsalt": "queens-tui",
                "text.parse_math": False,
            }
        )
        yield


def drawable(text: str) -> str:
    """With the letters that the font lacks spelled out."""
    font = font_manager.get_font(font_manager.findfont(_FONT))
    return "".join(c if font.get_char_index(ord(c)) else in_ascii(c) for c in printable(text))
