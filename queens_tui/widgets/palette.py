"""Colours. The board's marks are after Okabe and Ito, and differ in lightness as well as hue."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace
from rich.style import Style
from textual.color import Color
from textual.theme import BUILTIN_THEMES, Theme

from queens_tui.errors import QueensError

_OURS = (
    Theme(
        "dark",
        primary="#56b4e9",
        accent="#f0b232",
        warning="#f0b232",
        error="#ff7a4d",
        success="#3ecf9a",
        foreground="#e6e9f0",
        background="#11141b",
        surface="#1b202b",
        panel="#272e3d",
    ),
    Theme(
        "light",
        primary="#0068a8",
        accent="#9a5b00",
        warning="#9a5b00",
        error="#b83a00",
        success="#00764f",
        foreground="#1a2030",
        background="#fbfaf6",
        surface="#efece3",
        panel="#e0dccf",
        dark=False,
    ),
)
# The ANSI themes leave their colours to the terminal, so no square could be blended from them.
THEMES = {
    theme.name: theme for theme in (*_OURS, *BUILTIN_THEMES.values()) if "ansi" not in theme.name
}


def check_theme(name: str) -> str:
    if name.lower() not in THEMES:
        raise QueensError(f"there is no theme {name!r}: choose from {', '.join(THEMES)}")
    return name.lower()


@lru_cache(maxsize=4096)
def blend(colour: str, towards: str, share: float) -> str:
    return Color.parse(colour).blend(Color.parse(towards), share).hex6


@lru_cache(maxsize=4096)
def style(ink: str, paper: str, bold: bool = False) -> Style:
    return Style(color=ink, bgcolor=paper, bold=bold)


class Palette(Struct, frozen=True, cache_hash=True):
    ascii: bool
    paper: str
    bar: str
    ink: str
    muted: str
    faint: str
    primary: str
    accent: str
    good: str
    bad: str
    squares: tuple[str, str]
    """Light, then dark."""
    queen: str
    landing: str
    """Under the queen that has just moved."""
    grey: bool = False
    attack: str = "#c8420a"
    move: str = "#f0b232"
    pin: str = "#0072b2"
    best: str = "#3ecf9a"
    cursor: str = "#e3a0c8"
    on_deep: str = "#ffffff"
    """Ink for the attack and pin colours."""
    on_bright: str = "#161a24"
    """Ink for the move, best and cursor colours."""


@lru_cache
def palette_of(theme_name: str, ascii: bool, grey: bool = False) -> Palette:
    theme = THEMES[theme_name]
    marks = _OURS[0] if theme.dark else _OURS[1]
    paper, ink = theme.background or marks.background, theme.foreground or marks.foreground
    assert paper and ink and marks.accent and marks.success and marks.error
    if theme.dark:
        squares = blend(paper, "#8a9cc4", 0.50), blend(paper, "#8a9cc4", 0.32)
    else:
        squares = blend(paper, "#c9a56a", 0.30), blend(paper, "#b48c50", 0.66)
    palette = Palette(
        ascii=ascii,
        paper=paper,
        bar=blend(paper, ink, 0.09),
        ink=ink,
        muted=blend(paper, ink, 0.66),
        faint=blend(paper, ink, 0.28),
        primary=marks.primary,
        accent=marks.accent,
        good=marks.success,
        bad=marks.error,
        squares=squares,
        queen="#fff8e7" if theme.dark else "#161a24",
        landing="#a87400" if theme.dark else "#f5bb3d",
    )
    if grey:
        # As a grey, orange is hardly told from a square, so marked queens are inverted instead.
        return replace(palette, grey=True, attack=ink, pin=blend(ink, paper, 0.3), on_deep=paper)
    return palette
