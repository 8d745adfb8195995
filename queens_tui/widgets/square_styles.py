"""From a scene to the look of each of its squares."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from msgspec.structs import replace

from queens_tui.engine.board import Square
from queens_tui.engine.view.compose import squares_between, strokes_of
from queens_tui.engine.view.scene import Overlay, OverlayKind, Scene, Window
from queens_tui.text import tight
from queens_tui.widgets.geometry import Geometry
from queens_tui.widgets.palette import Palette, blend
from queens_tui.widgets.squares import Piece, SquareStyle

HEATS = 6


def heat_of(overlay: Overlay, value: int) -> int:
    """From 0 to `HEATS`: hot is a move that leaves few attacks, or a square often visited."""
    if overlay.kind is OverlayKind.ATTACKED:
        return HEATS * (value > 0)
    heat = HEATS * overlay.heat(value)
    return int(heat) if overlay.kind is OverlayKind.SCORES else ceil(heat)


def heated(paper: str, kind: OverlayKind, heat: int, palette: Palette) -> str:
    if kind is OverlayKind.ATTACKED:
        return blend(paper, palette.paper, 0.55) if heat else blend(paper, palette.best, 0.3)
    hot = blend(palette.primary, palette.paper, 0.42)
    return blend(blend(paper, palette.paper, 0.5), hot, 0.9 * heat / HEATS)


def styles_of(scene: Scene, geometry: Geometry, palette: Palette) -> list[list[SquareStyle]]:
    window = scene.window
    looks = _ground(scene, geometry, palette)

    def change(square: Square | None, **changes: object) -> None:
        if square is not None and square in window:
            line, x = looks[square[0] - window.top], square[1] - window.left
            line[x] = replace(line[x], **changes)

    def tint(square: Square, colour: str, share: float) -> str:
        return blend(palette.squares[sum(square) % 2], colour, share)

    lettered = scene.overlay is not None and scene.overlay.kind is not OverlayKind.ATTACKED
    for square in scene.overlay.marked if scene.overlay else ():
        if lettered:
            (score,) = looks[square[0] - window.top][square[1] - window.left].text
            text = f"({score})" if 0 < len(score.strip()) <= geometry.width - 2 else score
            change(square, bold=True, text=(text if score[:1].isdecimal() else "*",))
            if scene.overlay and scene.overlay.helps:
                change(square, paper=palette.best, ink=palette.on_bright)
        else:
            change(square, paper=tint(square, palette.move, 0.3), ink=palette.queen, text=("×",))
    if scene.dead_row is not None:
        for square in ((scene.dead_row, window.left + x) for x in range(window.span)):
            change(square, paper=tint(square, palette.attack, 0.6), ink=palette.queen, text=("×",))
    for square, strokes in strokes_of(() if lettered else scene.lines, window).items():
        change(square, strokes=strokes, stroke_ink=palette.bad, bold=True, text=())
    for square, strokes in strokes_of(scene.reasons, window).items():
        change(square, paper=tint(square, palette.attack, 0.38))
        if not lettered:
            change(square, strokes=strokes, stroke_ink=palette.queen, text=())
    if scene.origin and scene.origin != scene.last:
        change(scene.origin, paper=tint(scene.origin, palette.move, 0.42), ink=palette.queen)
        for square, arrow in () if lettered else _trail(scene.origin, scene.last, window):
            change(square, text=(arrow,), ink=palette.queen, bold=True)
    for square in scene.queens:
        change(square, text=(), strokes="", **_queen(scene, square, palette))
    for attacker, _ in scene.reasons:
        if attacker not in scene.attacked | scene.pinned:
            change(attacker, paper=tint(attacker, palette.attack, 0.38), ink=palette.queen)
    if scene.refused and scene.refused not in scene.queens:
        marks = {} if lettered else {"text": _cross(geometry), "strokes": ""}
        change(scene.refused, paper=palette.attack, ink=palette.on_deep, bold=True, **marks)
    change(scene.selected, paper=palette.cursor, ink=palette.on_bright, brackets="[]", strokes="")
    return looks


def _queen(scene: Scene, square: Square, palette: Palette) -> dict[str, object]:
    piece, paper, ink = Piece.QUEEN, palette.squares[sum(square) % 2], palette.queen
    if square in scene.pinned:
        piece, paper, ink = Piece.PINNED, palette.pin, palette.on_deep
    elif square in scene.attacked:
        piece, paper, ink = Piece.ATTACKED, palette.attack, palette.on_deep
    if square == scene.last:
        paper = blend(paper, palette.move, 0.4) if piece is Piece.ATTACKED else palette.landing
    return {"piece": piece, "paper": paper, "ink": ink, "brackets": "[]" * (square == scene.last)}


def _cross(geometry: Geometry) -> tuple[str, ...]:
    if geometry.height == 1:
        return ("×",)
    return ("╲╱", "╱╲") if geometry.height == 2 else ("╲ ╱", "╳", "╱ ╲")


def _ground(scene: Scene, geometry: Geometry, palette: Palette) -> list[list[SquareStyle]]:
    """The empty squares, with any overlay."""
    window, overlay = scene.window, scene.overlay
    rows = range(window.top, window.top + window.span)
    cols = range(window.left, window.left + window.span)
    if overlay is None:
        plain = [SquareStyle(paper, palette.queen) for paper in palette.squares]
        return [[plain[(row + col) % 2] for col in cols] for row in rows]
    if overlay.kind is OverlayKind.DIAGONALS:
        return [list(line) for line in _diagonals(rows, cols, geometry, palette)]
    # Numbers are written only if every one fits, and has a space before the next.
    room = geometry.width - 1
    written = len(tight(overlay.high)) <= room
    values = {value for line in overlay.values for value in line}
    by_value = {
        value: _overlaid(overlay.kind, heat_of(overlay, value), value if written else None, palette)
        for value in values
    }
    return [
        [by_value[value][(row + col) % 2] for col, value in zip(cols, line, strict=True)]
        for row, line in zip(rows, overlay.values, strict=True)
    ]


@lru_cache(maxsize=4096)
def _overlaid(
    kind: OverlayKind, heat: int, value: int | None, palette: Palette
) -> list[SquareStyle]:
    if kind is OverlayKind.ATTACKED:
        text, ink = "×" if heat else "", palette.muted
    elif value is None:
        text, ink = " ..::+#"[heat] if palette.ascii else "", palette.ink
    else:
        text, ink = tight(value) if value or kind is OverlayKind.SCORES else "", palette.ink
    return [
        SquareStyle(heated(paper, kind, heat, palette), ink, text=(text,))
        for paper in palette.squares
    ]


@lru_cache(maxsize=2)
def _diagonals(
    rows: range, cols: range, geometry: Geometry, palette: Palette
) -> list[list[SquareStyle]]:
    size = geometry.width, geometry.height
    return [[_numbered(row, col, *size, palette) for col in cols] for row in rows]


def _numbered(row: int, col: int, width: int, height: int, palette: Palette) -> SquareStyle:
    difference, total = str(row - col), str(row + col)
    if height == 1:
        # One number fits, so even rows show one family and odd rows the other.
        text: tuple[str, ...] = (total if row % 2 else difference,)
    else:
        text = difference.rjust(2), total.rjust(2)
    fits = all(len(line.strip()) <= width for line in text)
    paper = blend(palette.squares[(row + col) % 2], palette.paper, 0.4)
    return SquareStyle(paper, palette.ink, text=text if fits else ())


def _trail(origin: Square, last: Square | None, window: Window) -> Iterator[tuple[Square, str]]:
    yield origin, "○"
    if last:
        arrow = "→" if last[1] > origin[1] else "←"
        yield from ((square, arrow) for square in squares_between(origin, last, window))
