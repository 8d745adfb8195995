"""A run or a lesson as one web page. It gets what each step shows, and knows nothing of events."""

import json
import zlib
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import BinaryIO

from msgspec import Struct, to_builtins

from queens_tui.engine.board import Square
from queens_tui.errors import QueensError
from queens_tui.export.page.marks import MEANINGS
from queens_tui.export.page.recording import MAX_OVERLAID_N, Recording, recording_of
from queens_tui.export.pictures import MAX_SQUARES
from queens_tui.export.pictures.figures import QUEEN
from queens_tui.export.pictures.shapes import Disc, Polygon, short
from queens_tui.export.steps import Playback
from queens_tui.text import printable
from queens_tui.view.request import Panel
from queens_tui.view.scene import OverlayKind

MAX_STEPS = 20_000
_SCRIPTS = "elements.js", "board.js", "panels.js", "player.js"


class PageStop(Struct, frozen=True):
    """A step of one of a page's runs. The page of a single run has one, with no text."""

    run: int
    step: int
    text: str = ""
    command: str = ""
    """What opens it in the terminal, if it has a part that only works there."""
    marks: Sequence[Square] = ()
    panel: Panel | None = None
    speed: float | None = None


def check_page(n: int, steps: int, overlay: OverlayKind = OverlayKind.NONE) -> None:
    if n > MAX_SQUARES:
        raise QueensError(f"a page takes N up to {MAX_SQUARES}, not {n:,}: record a .gif")
    if steps > MAX_STEPS:
        raise QueensError(f"a page holds up to {MAX_STEPS:,} steps, not {steps:,}")
    if overlay is not OverlayKind.NONE and n > MAX_OVERLAID_N:
        raise QueensError(f"a page takes an overlay for N up to {MAX_OVERLAID_N}, not {n:,}")


def write_page(
    stream: BinaryIO, playback: Playback, *, first: int = 0, opening: int = 0, preface: str = ""
) -> None:
    """It holds the steps from `first` on, and opens at `opening`, under the HTML of `preface`."""
    check_page(playback.run.spec.n, playback.run.step - first)
    runs, stops = [recording_of(playback, first)], [PageStop(0, opening)]
    write_stops(stream, playback.name, runs, stops, preface=preface)


def write_stops(
    stream: BinaryIO,
    title: str,
    runs: Sequence[Recording],
    stops: Sequence[PageStop],
    opening: int = 0,
    preface: str = "",
) -> None:
    """`opening` is the index of the stop that is shown first."""
    title = printable(title)
    held = {"title": title, "runs": runs, "stops": to_builtins(stops), "opening": opening}
    parts = {"title": escape(title), "preface": preface, "limit": f"{MAX_STEPS:,}"}
    template = Path(__file__).with_name("page.html")
    stream.write(filled(template, _SCRIPTS, held | {"meanings": MEANINGS}, **parts))


def filled(template: Path, scripts: Sequence[str], data: object, **parts: str) -> bytes:
    """A page that needs no other file: it holds its stylesheet, its scripts and their data."""
    text = json.dumps(data, separators=(",", ":"))
    page = Template(template.read_text("utf-8")).substitute(
        parts,
        style=template.with_suffix(".css").read_text("utf-8"),
        script="\n".join(template.with_name(name).read_text("utf-8") for name in scripts),
        queen="".join(_queen()),
        checksum=zlib.crc32(text.encode()),
        # With no `<` in it, nothing that a user wrote can end the element that holds it.
        data=text.replace("<", "\\u003c"),
    )
    return page.encode()


def _queen() -> Iterator[str]:
    for shape in QUEEN.shapes:
        match shape:
            case Polygon(points):
                yield f'<polygon points="{" ".join(short(v) for p in points for v in p)}"/>'
            case Disc((x, y), radius):
                yield f'<circle cx="{short(x)}" cy="{short(y)}" r="{short(radius)}"/>'
