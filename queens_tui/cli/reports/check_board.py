"""A checked board as lines of text, with its attacks marked by shape as well as colour."""

from collections.abc import Iterator
from typing import NamedTuple

from rich.text import Text

from queens_tui.answers.model import Reading
from queens_tui.engine.phrases import Names
from queens_tui.view.compose import scene_of_squares, strokes_of


class Glyphs(NamedTuple):
    right: str
    wrong: str
    queen: str
    empty: str
    strokes: str
    """For the lines `─│╲╱`, and for a crossing."""


UNICODE = Glyphs("✓", "✗", "♛", "·", "─│╲╱╳")
ASCII = Glyphs("+", "x", "Q", ".", "-|\\/X")

_SQUARES = ("on #f0e9d8", "on #b9c4ae")
_QUEEN = "bold #1c2230"
_ATTACKED = "bold #ffffff on #c23b0c"
_LINE = "bold #a82f06"
_MARGIN = 8


def fits(n: int, width: int) -> bool:
    return 0 < n <= min(40, (width - _MARGIN) // 3)


def board_lines(board: Reading, glyphs: Glyphs, *, coloured: bool) -> Iterator[Text]:
    scene = scene_of_squares(board.n, board.squares())
    crossed = {
        square: glyphs.strokes["─│╲╱".index(strokes) if len(strokes) == 1 else -1]
        for square, strokes in strokes_of(scene.lines, scene.window).items()
    }
    sides, names = range(board.n), Names(board.n, labels=board.numbering)
    labels = "".join(f"{names.col_label(col):>2} " for col in sides)
    yield Text(f"   {labels.rstrip()}", "dim")
    for row in sides:
        line = Text.assemble((f"{names.row_label(row):>2} ", "dim"))
        for col in sides:
            ground = _SQUARES[(row + col) % 2]
            if (row, col) in scene.attacked:
                line.append(f"[{glyphs.queen}]", _ATTACKED)
            elif (row, col) in scene.queens:
                line.append(f" {glyphs.queen} ", f"{_QUEEN} {ground}")
            else:
                mark = crossed.get((row, col), " " if coloured else glyphs.empty)
                line.append(
                    mark * 3 if mark == glyphs.strokes[0] else f" {mark} ", f"{_LINE} {ground}"
                )
        if not coloured:
            line.rstrip()
        yield line
