"""A checked board as lines of text, with its attacks marked by shape as well as colour."""

from collections.abc import Iterator
from typing import NamedTuple

from rich.text import Text

from queens_tui.engine.board import Square
from queens_tui.engine.view.compose import scene_of_squares
from queens_tui.engine.view.scene import Scene
from queens_tui.formats.reading import Reading


class Glyphs(NamedTuple):
    right: str
    wrong: str
    queen: str
    empty: str
    across: str
    down: str
    falling: str
    rising: str
    crossing: str


UNICODE = Glyphs(*"✓✗♛·─│╲╱╳")
ASCII = Glyphs(*"+xQ.-|\\/X")

_SQUARES = ("on #f0e9d8", "on #b9c4ae")
_QUEEN = "bold #1c2230"
_ATTACKED = "bold #ffffff on #c23b0c"
_LINE = "bold #a82f06"
_MARGIN = 8


def fits(n: int, width: int) -> bool:
    return 0 < n <= min(40, (width - _MARGIN) // 3)


def board_lines(board: Reading, glyphs: Glyphs, *, coloured: bool) -> Iterator[Text]:
    scene = scene_of_squares(board.n, board.squares())
    crossed = _crossed_squares(scene, glyphs)
    sides = range(board.n)
    labels = "".join(f"{board.numbering.column_label(col):>2} " for col in sides)
    yield Text(f"   {labels.rstrip()}", "dim")
    for row in sides:
        line = Text.assemble((f"{board.numbering.row_label(row, board.n):>2} ", "dim"))
        for col in sides:
            ground = _SQUARES[(row + col) % 2]
            if (row, col) in scene.attacked:
                line.append(f"[{glyphs.queen}]", _ATTACKED)
            elif (row, col) in scene.queens:
                line.append(f" {glyphs.queen} ", f"{_QUEEN} {ground}")
            else:
                mark = crossed.get((row, col), " " if coloured else glyphs.empty)
                line.append(mark * 3 if mark == glyphs.across else f" {mark} ", f"{_LINE} {ground}")
        if not coloured:
            line.rstrip()
        yield line


def _crossed_squares(scene: Scene, glyphs: Glyphs) -> dict[Square, str]:
    strokes = {
        (0, 1): glyphs.across,
        (1, 0): glyphs.down,
        (1, 1): glyphs.falling,
        (1, -1): glyphs.rising,
    }
    crossed: dict[Square, str] = {}
    for (row, col), (end_row, end_col) in map(sorted, scene.lines):
        length = max(end_row - row, abs(end_col - col))
        down, across = (end_row - row) // length, (end_col - col) // length
        for step in range(1, length):
            square = row + step * down, col + step * across
            crossed[square] = glyphs.crossing if square in crossed else strokes[down, across]
    return crossed
