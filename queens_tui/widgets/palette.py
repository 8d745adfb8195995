"""Every colour, for each depth of terminal. Marks are after Okabe and Ito, and differ in lightness.

Rounding blends to 256 or 16 colours makes close ones the same, so those depths have tables.
"""

from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace
from rich.style import Style
from textual.color import Color

from queens_tui.widgets.themes import THEMES

Pair = tuple[str, str]
"""For a light square, then a dark one."""
_ANSI_BLACK = "#000000"
"""An ink of sixteen colours only. It is never bold, which xterm would show as grey."""


class Depth(Enum):
    TRUE = auto()
    EIGHT_BIT = auto()
    SIXTEEN = auto()
    GREY = auto()


class Palette(Struct, frozen=True, cache_hash=True, kw_only=True):
    ascii: bool = False
    depth: Depth = Depth.TRUE
    paper: str
    bar: str
    ink: str
    muted: str
    faint: str
    primary: str
    accent: str
    good: str
    bad: str
    lit: str
    """Behind the line of code at which a step happened."""
    ran: str
    """Behind the other lines that it ran."""
    squares: Pair
    quiet: Pair
    """The squares of a board too fine for a strong chequer."""
    shaded: Pair
    """Squares that a queen attacks."""
    queen: str
    moved: str
    """The queen that has just moved."""
    attack: str
    landing: str
    """Under a small queen that has just moved."""
    solved: str
    """Under the queens of a solution."""
    pin: str
    plate: str
    """Under a safe queen amid an overlay."""
    best: str
    cursor: str
    line: str
    soft_line: str
    """Where a square is one pixel."""
    blame: Pair
    """The squares from an attacker to a refused square."""
    trail: Pair
    open: Pair
    heats: tuple[Pair, ...]
    crowds: tuple[str, ...]
    """Ever more queens to a pixel."""

    def ink_on(self, paper: str) -> str:
        return _ink_on(paper, self.depth)

    @property
    def plain(self) -> bool:
        """Whether there are too few shades to mark a square by its colour alone."""
        return self.ascii or self.depth in (Depth.SIXTEEN, Depth.GREY)

    def queen_on(self, paper: str, moved: bool) -> str:
        return _showing(self.moved if moved else self.queen, paper, self.depth)

    def line_on(self, paper: str) -> str:
        return _showing(self.line, paper, self.depth)

    def dimmed(self, ink: str, share: float) -> str:
        """Towards the paper, where there are shades for it."""
        if self.depth is Depth.TRUE:
            return _blend(ink, self.paper, share)
        return ink if share < 0.5 else self.faint

    def fading(self, ink: str, paper: str, share: float) -> str:
        """From full colour at 0 to barely there at 1."""
        return ink if self.plain else _blend(ink, paper, 0.74 * round(share, 1))


@lru_cache(maxsize=512)
def _showing(ink: str, paper: str, depth: Depth) -> str:
    """The ink, or black or white where it would be lost on this paper."""
    apart = abs(Color.parse(ink).brightness - Color.parse(paper).brightness)
    return ink if apart > 0.22 else _ink_on(paper, depth)


@lru_cache(maxsize=512)
def _ink_on(paper: str, depth: Depth) -> str:
    brightness = Color.parse(paper).brightness
    if depth is Depth.SIXTEEN:
        # Most terminals show its brown and its green far lighter than their values.
        return _ANSI_BLACK if brightness > 0.36 else "#ffffff"
    dark, light = ("#161a24", "#fff8e7") if depth is Depth.TRUE else ("#080808", "#ffffff")
    return dark if brightness > 0.46 else light


@lru_cache(maxsize=4096)
def style(ink: str, paper: str, bold: bool = False) -> Style:
    return Style(color=ink, bgcolor=paper, bold=bold and ink != _ANSI_BLACK)


@lru_cache
def palette_of(theme_name: str, depth: Depth = Depth.TRUE, ascii: bool = False) -> Palette:
    theme = THEMES[theme_name]
    ours = THEMES["dark" if theme.dark else "light"]
    paper, ink = theme.background or ours.background, theme.foreground or ours.foreground
    assert paper and ink
    palette = replace(_blended(paper, ink, theme.dark), depth=depth, ascii=ascii)
    if depth is Depth.TRUE:
        return palette
    column = 2 * list(_TABLED).index(depth) + (not theme.dark)
    tabled = {role: _parse(role, colours[column]) for role, colours in _TABLE.items()}
    if depth is Depth.EIGHT_BIT:
        del tabled["paper"]
    return replace(palette, **tabled)


@lru_cache(maxsize=1024)
def _blend(colour: str, towards: str, share: float) -> str:
    return Color.parse(colour).blend(Color.parse(towards), share).hex6.lower()


def _blended(paper: str, ink: str, dark: bool) -> Palette:
    ours = THEMES["dark" if dark else "light"]
    assert ours.accent and ours.success and ours.error
    if dark:
        light_square, dark_square = _blend(paper, "#8fa3cc", 0.6), _blend(paper, "#8497c4", 0.46)
    else:
        light_square, dark_square = _blend(paper, "#c9a56a", 0.26), _blend(paper, "#b48c50", 0.56)

    def tinted(colour: str, share: float) -> Pair:
        return _blend(light_square, colour, share), _blend(dark_square, colour, share)

    cold, hot = _blend(paper, ink, 0.06), "#2f86c4" if dark else "#62aee0"
    heats = [_blend(cold, hot, share) for share in (0, 0.2, 0.42, 0.68, 1)]
    ground = _blend(dark_square, paper, 0.66 if dark else 0.45)
    return Palette(
        paper=paper,
        bar=_blend(paper, ink, 0.09),
        ink=ink,
        muted=_blend(paper, ink, 0.64),
        faint=_blend(paper, ink, 0.32),
        primary=ours.primary,
        accent=ours.accent,
        good=ours.success,
        bad=ours.error,
        lit=_blend(paper, "#f0b232", 0.3 if dark else 0.45),
        ran=_blend(paper, "#f0b232", 0.09 if dark else 0.14),
        squares=(light_square, dark_square),
        quiet=(_blend(ground, light_square, 0.3), ground),
        shaded=tinted("#12131c", 0.66) if dark else tinted("#57506b", 0.5),
        queen="#fff6e0" if dark else "#1f2433",
        moved="#ffc53d" if dark else "#0a5fb4",
        attack="#a33a2c" if dark else "#f08a6c",
        landing="#f0b232" if dark else "#f7c548",
        solved="#11694a" if dark else "#8fdcb4",
        pin="#0072b2",
        plate="#dfe4ee" if dark else "#2b3245",
        best="#3ecf9a",
        cursor="#e3a0c8",
        line="#ffb199" if dark else "#a82400",
        soft_line=_blend(dark_square, "#d8562b", 0.62),
        blame=tinted("#8f3326", 0.6) if dark else tinted("#f08a6c", 0.6),
        trail=tinted("#8a7434", 0.4) if dark else tinted("#f0c24a", 0.45),
        open=tinted("#22b583", 0.42),
        heats=tuple((_blend(heat, ink, 0.035), heat) for heat in heats),
        crowds=(*(_blend(ground, ours.primary, share) for share in (0.36, 0.5, 0.75)), ink),
    )


def _parse(role: str, text: str) -> str | tuple[object, ...]:
    colours = tuple("#" + (word * 3 if len(word) == 2 else word) for word in text.split())
    if role == "heats":
        return tuple((colour, colour) for colour in colours)
    return colours if len(colours) > 1 else colours[0]


_TABLED = Depth.EIGHT_BIT, Depth.SIXTEEN, Depth.GREY
# Dark then light, for each of those depths. Two digits are a grey.
_TABLE = {
    "paper": ("12", "ff", "00", "ff", "12", "ff"),
    "ink": ("ee", "1c", "ff", "00", "ee", "1c"),
    "bar": ("30", "e4", "00", "ff", "26", "e4"),
    "muted": ("a8", "62", "aa", "55", "a8", "62"),
    "faint": ("4e", "bc", "55", "aa", "4e", "bc"),
    "primary": ("5fafff", "005faf", "55ffff", "0000aa", "d0", "30"),
    "accent": ("ffaf00", "af5f00", "ffff55", "aa5500", "ff", "08"),
    "good": ("5fd7af", "00875f", "55ff55", "00aa00", "e4", "1c"),
    "bad": ("ff875f", "d70000", "ff5555", "aa0000", "ff", "08"),
    "lit": ("875f00", "ffd787", "0000aa", "ffff55", "4e", "bc"),
    "ran": ("30", "ee", "00", "ff", "26", "ee"),
    "squares": ("76 62", "ffffd7 d7af87", "55 0000aa", "ff aa", "62 4e", "ee c6"),
    "quiet": ("3a 30", "ee da", "55 00", "ff aa", "30 26", "ee da"),
    "shaded": ("30 26", "9e 8a", "00 00", "55 55", "26 1c", "9e 8a"),
    "queen": ("ffffd7", "1c", "ff", "00", "ff", "08"),
    "moved": ("ffd700", "005faf", "ffff55", "0000aa", "ff", "08"),
    "attack": ("af0000", "ff875f", "aa0000", "aa0000", "ff", "00"),
    "landing": ("ffaf00", "ffd700", "ffff55", "ffff55", "d0", "80"),
    "solved": ("005f00", "87d7af", "00aa00", "55ff55", "00", "ff"),
    "pin": ("005faf", "005faf", "aa00aa", "aa00aa", "80", "58"),
    "plate": ("e4", "30", "ff", "00", "00", "4e"),
    "best": ("5fd7af", "5fd7af", "55ff55", "55ff55", "da", "3a"),
    "cursor": ("ffafd7", "ffafd7", "ff55ff", "ff55ff", "c6", "62"),
    "line": ("ffaf87", "af0000", "ff5555", "0000aa", "e4", "44"),
    "soft_line": ("af5f5f", "d7875f", "aa5500", "ff5555", "80", "94"),
    "blame": ("875f5f 875f5f", "ffaf87 ffaf87", "aa5500 aa5500", "ff5555 ff5555", "76 76", "a8 a8"),
    "trail": ("875f00 875f00", "ffd787 ffd787", "aa5500 aa5500", "aa5500 aa5500", "6c 6c", "9e 9e"),
    "open": ("00875f 005f5f", "afffd7 87d7af", "00aa00 00aa00", "00aa00 00aa00", "8a 76", "ff ff"),
    "heats": (
        "26 3a 005f87 0087af 00afd7",
        "ee d7ffff afd7ff 87afff 5f87d7",
        "00 0000aa 5555ff 00aaaa 55ffff",
        "ff 55ffff 00aaaa 5555ff 0000aa",
        "1c 30 44 62 8a",
        "ee da bc 9e 80",
    ),
    "crowds": (
        "58 80 b2 ee",
        "b2 8a 58 1c",
        "55 55 aa ff",
        "aa aa 55 00",
        "4e 6c 8a b2",
        "bc a8 8a 6c",
    ),
}
