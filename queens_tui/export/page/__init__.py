"""A run or a lesson as one web page. It gets what each step shows, and knows nothing of events."""

import zlib
from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import BinaryIO

from msgspec import Struct, json

from queens_tui.export.page.board import PageBoard, PageMark
from queens_tui.export.page.recording import MAX_OVERLAID_N, Progress, Recording, recording_of
from queens_tui.export.pictures import MAX_SQUARES
from queens_tui.export.steps import Playback
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import printable
from queens_tui.view.scene import OverlayKind

MAX_STEPS = 20_000
_SCRIPTS = "panels.js", "exercise.js", "player.js"
_SHARED = Path(__file__).parent
"""Every page has its elements.js, board.js and board.css."""


class PageStop(Struct, frozen=True):
    """A step of one of a page's runs. The page of a single run has one, with no text."""

    run: int
    step: int
    lesson: str = ""
    number: int = 1
    count: int = 1
    """Of the stops in its lesson."""
    text: str = ""
    marks: Sequence[PageMark] = ()
    panel: str | None = None
    speed: float | None = None
    exercise: dict[str, object] | None = None


def check_page(n: int, steps: int, overlay: OverlayKind = OverlayKind.NONE) -> None:
    if n > MAX_SQUARES:
        raise QueensError(f"a page takes N up to {MAX_SQUARES}, not {n:,}: record a .gif")
    if steps > MAX_STEPS:
        raise QueensError(f"a page holds up to {MAX_STEPS:,} steps, not {steps:,}")
    if overlay is not OverlayKind.NONE and n > MAX_OVERLAID_N:
        raise QueensError(f"a page takes an overlay for N up to {MAX_OVERLAID_N}, not {n:,}")


def write_page(
    stream: BinaryIO,
    playback: Playback,
    *,
    first: int = 0,
    opening: int = 0,
    preface: str = "",
    progress: Progress | None = None,
) -> None:
    """It holds the steps from `first` on, and opens at `opening`, under the HTML of `preface`."""
    check_page(playback.run.spec.n, playback.run.step - first)
    runs, stops = [recording_of(playback, PageBoard(), first, progress)], [PageStop(0, opening)]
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
    held = {"title": title, "runs": runs, "stops": stops, "opening": opening}
    parts = {"title": escape(title), "preface": preface, "limit": f"{MAX_STEPS:,}"}
    template = Path(__file__).with_name("page.html")
    stream.write(filled(template, _SCRIPTS, held, **parts))


def filled(template: Path, scripts: Sequence[str], data: object, **parts: str) -> bytes:
    """A page that needs no other file: it holds its stylesheet, its scripts and their data."""
    text = json.encode(data)
    styles = _SHARED / "board.css", template.with_suffix(".css")
    sources = _SHARED / "elements.js", _SHARED / "board.js", *map(template.with_name, scripts)
    page = Template(template.read_text("utf-8")).substitute(
        parts,
        style="\n".join(path.read_text("utf-8") for path in styles),
        script="\n".join(path.read_text("utf-8") for path in sources),
        checksum=zlib.crc32(text),
        # With no `<` in it, nothing that a user wrote can end the element that holds it.
        data=text.decode().replace("<", "\\u003c"),
    )
    return page.encode()
