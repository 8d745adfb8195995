"""`--ascii`: a last pass over every cell, so that it covers Textual's own widgets too."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_STAND_INS = {
    "─━╸╺": "-",
    "│┃╻▏▎▍▋▊▉▕▌▐": "|",
    "┊": ":",
    "╲": "\\",
    "╱": "/",
    "╳×✕✗": "x",
    "→▶▸›": ">",
    "←◀‹": "<",
    "↑▲": "^",
    "↓↕": "v",
    "·…┈": ".",
    "★": "*",
    "⊘": "!",
    "○●◆•": "o",
    "✓": "v",
    "♛": "Q",
    "█▆▇■": "#",
    "▁▂▃▄▅": "_",
    "▔▀": " ",
}
_TABLE = {char: plain for chars, plain in _STAND_INS.items() for char in chars}


@lru_cache(maxsize=1024)
def _plain(char: str) -> str:
    if char.isascii() or char in _TABLE:
        return _TABLE.get(char, char)
    if "─" <= char <= "╿":
        return "+"
    if unicodedata.category(char) == "So":
        return " " * cell_len(char)
    return "?" * cell_len(char)


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment
            if segment.text.isascii()
            else Segment("".join(map(_plain, segment.text)), segment.style)
            for segment in segments
        ]
