"""Drawing a large board in half-block pixels: one for each square, or for each block of them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, repeat

from rich.segment import Segment
from rich.style import Style

from queens_tui.engine.board import Square
from queens_tui.view.compose import squares_between
from queens_tui.view.scene import Overlay, OverlayKind, Scene
from queens_tui.widgets.board.square_styles import HOTTEST, heat_of, heat_papers
from queens_tui.widgets.canvas import Line
from queens_tui.widgets.palette import Palette, style

# What a pixel shows, in rising order of importance.
LIGHT, DARK, HEAT = 0, 1, 2
LINE = HEAT + HOTTEST + 1
CROWD = LINE + 1
_CROWDS = 3
PATH, BEST, QUEEN, PINNED, ORIGIN, ATTACKED, LAST, REFUSED, SELECTED = range(
    CROWD + _CROWDS, CROWD + _CROWDS + 9
)

_ASCII = " ." + " .:+#" + "'" + ":%#" + "-*QPoX@!+"
_FEW_LINES = 12


def draw_pixels(scene: Scene, side: int, palette: Palette) -> list[Line]:
    grid = _ground(scene, side)
    _mark(grid, scene, side)
    kind = scene.overlay.kind if scene.overlay else OverlayKind.NONE
    rows = [bytes(row) for row in grid]
    return [
        _line(rows[y], rows[y + 1] if y + 1 < side else None, kind, palette)
        for y in range(0, side, 2)
    ]


def colour_key(scene: Scene, in_pixels: bool, palette: Palette) -> list[tuple[Line, str]]:
    """Samples of the colours in view, each with its meaning."""
    overlay = scene.overlay
    cells = _cells(overlay.kind if overlay else OverlayKind.NONE, palette)
    key: list[tuple[Sequence[int], str]] = []
    if overlay and overlay.values:
        heats = range(HEAT, HEAT + HOTTEST + 1)
        if overlay.kind is OverlayKind.ATTACKED:
            key += [([HEAT + 1], "attacked square")]
        elif overlay.kind is OverlayKind.SCORES:
            key += [(heats[::-1], f"{overlay.low:,} to {overlay.high:,} attacks after a move")]
            key += [([BEST], "best")] if overlay.marked and overlay.helps else []
        else:
            key += [(heats, f"tried 0 to {overlay.high:,} times")]
    if scene.density:
        key += [(range(CROWD, CROWD + _CROWDS), "few to many queens")]
    if in_pixels:
        key += [] if scene.density else [([QUEEN], "queen")]
        key += [([ATTACKED], "attacked"), ([LAST], "just moved")]
        key += [([PATH], "its path")] if scene.density else []
        if scene.pinned or (scene.density and scene.density.pinned):
            key += [([PINNED], "pinned")]
    return [([cells[one][one] for one in pixels for _ in range(2)], words) for pixels, words in key]


class _HeatMap:
    """Keeps the latest, since at speed one overlay serves for several frames."""

    _overlay: Overlay | None = None
    _rows: Sequence[bytes] = ()

    def of(self, overlay: Overlay) -> Sequence[bytes]:
        if overlay is not self._overlay:
            values = set().union(*overlay.values)
            heats = {value: HEAT + heat_of(overlay, value) for value in values}
            self._overlay = overlay
            self._rows = [bytes(map(heats.__getitem__, line)) for line in overlay.values]
        return self._rows


_heat_map = _HeatMap()


def _ground(scene: Scene, side: int) -> list[bytearray]:
    overlay, density = scene.overlay, scene.density
    if overlay and overlay.values:
        grid = list(map(bytearray, _heat_map.of(overlay)))
    else:
        pattern = bytearray([DARK if density else LIGHT, DARK] * (side // 2 + 1))
        first = scene.window.top + scene.window.left
        grid = [pattern[(first + y) % 2 :][:side] for y in range(side)]
    if density:
        # A solved board spreads its queens evenly, so that is the measure of a crowd.
        even = scene.window.span**2 / scene.n / side**2
        even = max(even, 1) if even > 0.08 else 0.5
        for line, counts in zip(grid, density.counts, strict=True):
            for x in compress(range(side), counts):
                line[x] = CROWD + min(_CROWDS - 1, int(1.5 * counts[x] / even))
    return grid


def _mark(grid: list[bytearray], scene: Scene, side: int) -> None:
    window = scene.window

    def mark(square: Square | None, pixel: int) -> None:
        if square is not None and square in window:
            y, x = square[0] - window.top, square[1] - window.left
            grid[y * side // window.span][x * side // window.span] = pixel

    lines = [*scene.reasons, *(scene.lines if len(scene.lines) <= _FEW_LINES else ())]
    lines += [scene.dead_line] if scene.dead_line else []
    for one, other in lines:
        for square in squares_between(one, other, window, every=window.span // side):
            mark(square, LINE)
    for start, goal in scene.moves if scene.density and scene.last else ():
        for square in squares_between(start, goal, window, every=window.span // side):
            mark(square, PATH)
    overlay = scene.overlay if scene.overlay and scene.overlay.helps else None
    best = overlay.marked if overlay and overlay.kind is OverlayKind.SCORES else ()
    for squares, pixel in (
        (scene.barred, LINE),
        (scene.marked, SELECTED),
        (scene.origins, ORIGIN),
        (scene.refusals, REFUSED),
        (best, BEST),
        (scene.queens, QUEEN),
        (scene.attacked, ATTACKED),
        (scene.pinned, PINNED),
    ):
        for square in squares:
            mark(square, pixel)
    if scene.density:
        for spots, pixel in ((scene.density.pinned, PINNED), (scene.density.attacked, ATTACKED)):
            for y, x in spots:
                grid[y][x] = pixel
    for square in scene.landings:
        mark(square, LAST)
    mark(scene.selected, SELECTED)


@lru_cache(maxsize=256)
def _line(above: bytes, below: bytes | None, kind: OverlayKind, palette: Palette) -> Line:
    cells = _cells(kind, palette)
    row = [cells[top][bottom] for top, bottom in zip(above, below or repeat(-1), strict=False)]
    text, line, start = "".join([cell[0] for cell in row]), [], 0
    for end, cell in enumerate(row, 1):
        # Styles come from a cache, and telling them apart by identity is far quicker.
        if end == len(row) or row[end][1] is not cell[1]:
            line.append(cell if end - start == 1 else Segment(text[start:end], cell[1]))
            start = end
    return line


@lru_cache(maxsize=16)
def _cells(kind: OverlayKind, palette: Palette) -> list[Line]:
    """The character and style for each pixel over each other; the last is over the page."""
    dark, heats = palette.quiet[1], range(HOTTEST + 1)
    colours = [
        *palette.quiet,
        *(heat_papers(kind, heat, palette)[kind is OverlayKind.ATTACKED] for heat in heats),
        palette.soft_line,
        *palette.crowds,
        palette.best,
        palette.crowds[-1],
        palette.primary,
        palette.trail[0],
        palette.bad,
        palette.landing,
        palette.line,
        palette.cursor,
        palette.paper,
    ]

    def cell(top: int, bottom: int) -> tuple[str, Style]:
        chief = max(top, bottom)
        if palette.ascii:
            ink = palette.accent if chief == LAST else colours[chief]
            ink = palette.muted if chief < LINE else ink
            char = _ASCII[0 if chief == DARK else chief]
            # A line holds two rows, and without this its two queens would seem to share one.
            return char.lower() if bottom > top else char, style(ink, dark, chief >= QUEEN)
        # With the order fixed, a chequered line is a single run of one style.
        if top >= bottom:
            return "▀", style(colours[top], colours[bottom])
        return "▄", style(colours[bottom], colours[top])

    pixels = range(len(colours) - 1)
    return [[Segment(*cell(top, bottom)) for bottom in (*pixels, -1)] for top in pixels]
