"""The base of every widget here: it draws whole lines, and repaints only those that changed."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, zip_longest
from typing import Generic, TypeVar

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.segment import Segment
from rich.text import Text
from textual.app import App
from textual.color import Color
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from queens_tui.helpers.text import CODE_NAME, without_backticks
from queens_tui.widgets.palette import Depth, Palette, palette_of, style
from queens_tui.widgets.workarounds import AcyclicStrip

T = TypeVar("T")

Line = list[Segment]

_CONSOLE = Console()
_DEPTHS: dict[str | None, Depth] = {"256": Depth.EIGHT_BIT, "standard": Depth.SIXTEEN}


def palette_in(app: App[object]) -> Palette:
    depth = Depth.GREY if app.no_color else _DEPTHS.get(app.console.color_system, Depth.TRUE)
    return palette_of(app.theme, depth, app.has_class("-ascii"))


class Pen:
    """Makes runs of text on one background. Text is never read as markup."""

    def __init__(self, palette: Palette, paper: str | None = None) -> None:
        self.palette = palette
        self.paper = paper or palette.paper

    def __call__(self, text: str, ink: str | None = None, bold: bool = False) -> Segment:
        return Segment(text, style(ink or self.palette.ink, self.paper, bold))

    def muted(self, text: str) -> Segment:
        return self(text, self.palette.muted)

    def faint(self, text: str) -> Segment:
        return self(text, self.palette.faint)

    def gap(self, width: int) -> Segment:
        return self(" " * width)

    def on(self, paper: str) -> "Pen":
        return Pen(self.palette, paper)

    def badge(self, text: str, paper: str) -> Segment:
        return Segment(text, style(self.palette.ink_on(paper), paper, True))

    def fit(self, line: Line, width: int) -> Line:
        """Pad or cut a line to a width."""
        spare = width - length(line)
        if spare < 0:
            return Segment.adjust_line_length(line, width)
        return [*line, self.gap(spare)] if spare else list(line)

    def spread(self, left: Line, right: Line, width: int) -> Line:
        """One line with `right` flush right."""
        return [*self.fit(left, max(0, width - length(right))), *right]

    def beside(self, blocks: Iterable[Sequence[Line]], width: int) -> list[Line]:
        """Blocks of lines side by side, each padded or cut to a width."""
        rows = zip_longest(*blocks, fillvalue=Line())
        return [[run for line in row for run in self.fit(line, width)] for row in rows]

    def paragraph(self, text: str, width: int, ink: str | None = None) -> list[Line]:
        return [[self(line, ink)] for line in wrap(text, width)]

    def prose(self, text: str, width: int, most: int = 1000, ink: str = "") -> list[Line]:
        """Names between backticks are coloured as code. With `ink`, the first sentence has it."""
        text = text.replace("→", "->") if self.palette.ascii else text
        if not ink and "`" not in text:
            return [[self(line)] for line in wrap(text, width, most)]
        plain, inks = without_backticks(text), dict[int, str]()
        for count, name in enumerate(CODE_NAME.finditer(text)):
            start = name.start() - 2 * count
            inks |= dict.fromkeys(range(start, start + len(name[1])), self.palette.primary)
        # A whole paragraph in bold is hard to read.
        loud, at, lines = len(plain.partition(". ")[0]) + 1 if ink else 0, 0, []
        for line in wrap(plain, width, most):
            at = max(at, plain.find(line[:-1], at))
            cells = enumerate(line, at)
            runs = groupby(cells, lambda cell: inks.get(cell[0], ink if cell[0] < loud else ""))
            lines.append(
                [self("".join(char for _, char in run), own, bool(own)) for own, run in runs]
            )
            at += len(line)
        return lines


def length(line: Iterable[Segment]) -> int:
    return cell_len("".join([segment.text for segment in line]))


def shorten(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


@lru_cache(maxsize=256)
def wrap(text: str, width: int, most: int = 1000) -> tuple[str, ...]:
    """Lines of at most `width` cells. If there are more than `most`, the last says so."""
    if cell_len(text) <= width:
        return (text,) if text else ()
    lines = [line.plain.rstrip() for line in Text(text).wrap(_CONSOLE, max(width, 2))]
    if len(lines) > most > 0:
        lines[most - 1] = shorten(f"{lines[most - 1]} …", width)
    return tuple(lines[:most])


def abridged(text: str, width: int, most: int) -> str:
    """A step's last sentence says what is decided, so those just before it are the first to go."""
    *first, last = re.split(r"(?<=\.) ", text)
    starts = [" ".join(first[:count]) for count in range(len(first), 0, -1)]
    forms = [text, *(f"{start} … {last}" for start in starts)]
    forms += [f"{start} …" for start in starts if 2 * len(start) > width * most]
    fitting = (form for form in forms if len(wrap(without_backticks(form), width)) <= most)
    return next(fitting, text)


class Canvas(Widget, Generic[T]):
    """Shows one value, and draws it again when the value, its size or the theme changes."""

    DEFAULT_CSS = "Canvas { position: absolute; width: 0; height: 0; }"

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self.value: T | None = None
        self.box = Region()
        self._lines: list[Line] = []
        self._strips: list[Strip] = []

    def draw(self, value: T, pen: Pen, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def show(self, value: T) -> None:
        self.value = value
        self.redraw()

    def place(self, box: Region) -> None:
        """Take this part of the screen; an empty one hides the widget."""
        if box != self.box:
            self.box, self._lines, self._strips = box, [], []
            self.styles.offset = box.x, box.y
            self.styles.width, self.styles.height = box.width, box.height
            self.redraw()

    def redraw(self) -> None:
        width, height = self.box.size
        if self.value is None or width < 1 or height < 1:
            return
        pen = Pen(palette_in(self.app))
        lines = self.draw(self.value, pen, width, height)[:height]
        lines += [[pen.gap(width)]] * (height - len(lines))
        if not self._lines:
            self._lines, self._strips = [[]] * height, [Strip([])] * height
        changed: list[Region] = []
        for y, line in enumerate(lines):
            line = line or [pen.gap(width)]
            if line != self._lines[y]:
                self._lines[y] = line
                self._strips[y] = self._strip(line, pen, width)
                top = changed.pop().y if changed and changed[-1].bottom == y else y
                changed.append(Region(0, top, width, y + 1 - top))
        if changed:
            self.refresh(*changed)

    def restyle(self) -> None:
        self._lines = []
        self.redraw()

    def render_lines(self, crop: Region) -> list[Strip]:
        """The lines are final, so Textual's pass for borders, padding and tints is left out."""
        strips = self._strips[crop.y : crop.bottom]
        if len(strips) < crop.height or crop.right > self.box.width:
            # Textual has yet to catch up with a new size.
            return [self._strip([], Pen(palette_in(self.app)), crop.width)] * crop.height
        return [strip.crop(crop.x, crop.right) for strip in strips]

    def render_line(self, y: int) -> Strip:
        return self.render_lines(Region(0, y, self.box.width, 1))[0]

    def _strip(self, line: Line, pen: Pen, width: int) -> Strip:
        runs = [run for run in pen.fit(line, width) if run.text]
        if self.app.no_color or pen.palette.ascii:
            for line_filter in self.get_line_filters():
                runs = line_filter.apply(runs, Color.parse(pen.paper))
        return AcyclicStrip(runs, width)
