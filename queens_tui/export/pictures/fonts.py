"""Which font can draw a letter: Matplotlib's own, or else one of the system's."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from matplotlib import font_manager, get_data_path
from matplotlib.ft2font import FT2Font

from queens_tui.export.pictures.shapes import in_ascii
from queens_tui.helpers.text import printable

OWN_FONT = str(Path(get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"))
NARROWING = 0.88
"""Matplotlib's own font is wider than the Helvetica that drawings are laid out for."""
_LIKELY = "wqy", "notosanscjk-regular", "msyh.", "pingfang", "hiragino", "arial unicode", "regular"
"""Parts of file names that are tried first: upright fonts of Linux, Windows and macOS."""


@cache
def _system_fonts() -> list[str]:
    # Not from Matplotlib's cache, which misses a font that was installed later.
    paths = [path for path in font_manager.findSystemFonts() if "lastresort" not in path.lower()]
    return sorted(paths, key=lambda path: ([part not in path.lower() for part in _LIKELY], path))


@cache
def _letters(path: str) -> frozenset[int]:
    with suppress(OSError, RuntimeError):
        if (font := FT2Font(path)).scalable:
            return frozenset(font.get_charmap())
    return frozenset()


@cache
def font_with(letter: str) -> str | None:
    """The path of a font that has it."""
    if ord(letter) in _letters(OWN_FONT):
        return OWN_FONT
    return next((path for path in _system_fonts() if ord(letter) in _letters(path)), None)


def drawable(text: str) -> str:
    """With the letters that no font has spelled out."""
    return "".join(char if font_with(char) else in_ascii(char) for char in printable(text))


def fonts_for(text: str) -> list[str]:
    """The system's fonts that it needs."""
    return sorted({path for char in set(text) if (path := font_with(char))} - {OWN_FONT})


def one_font_for(text: str) -> tuple[str, str]:
    """For a back end that takes one font a line: the best, and the text as it can draw it."""
    paths = [OWN_FONT, *fonts_for(text := printable(text))]
    path = max(paths, key=lambda path: sum(ord(char) in _letters(path) for char in text))
    return path, "".join(char if ord(char) in _letters(path) else in_ascii(char) for char in text)
