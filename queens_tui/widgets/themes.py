"""The themes: ours, and Textual's."""

from textual.theme import BUILTIN_THEMES, Theme

from queens_tui.helpers.errors import QueensError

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
