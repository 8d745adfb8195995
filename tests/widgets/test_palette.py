"""Every theme at every depth, as Rich rounds it for the terminal."""

import pytest
from rich.color import Color, ColorSystem

from queens_tui.widgets.palette import Depth, palette_of, style
from queens_tui.widgets.themes import THEMES
from tests.widgets.cells import luminance

SYSTEMS = {Depth.EIGHT_BIT: ColorSystem.EIGHT_BIT, Depth.SIXTEEN: ColorSystem.STANDARD}
XTERM = """000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5
7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"""
pytestmark = [pytest.mark.parametrize("theme", THEMES), pytest.mark.parametrize("depth", Depth)]


def apart(depth, *colours):
    system = SYSTEMS.get(depth, ColorSystem.TRUECOLOR)
    shown = {Color.parse(colour).downgrade(system).get_truecolor() for colour in colours}
    return len(shown) == len(colours)


def as_in_xterm(colour, depth, bold=False):
    rounded = colour.downgrade(SYSTEMS.get(depth, ColorSystem.TRUECOLOR))
    if depth is not Depth.SIXTEEN:
        return rounded.get_truecolor().hex
    return "#" + XTERM.split()[rounded.number | 8 * bool(bold)]


def test_squares_marks_and_heats_stay_apart(theme, depth):
    p = palette_of(theme, depth)
    assert apart(depth, *p.squares, p.attack, p.landing, p.pin, p.cursor, p.best, p.line)
    for mark in (p.blame, p.trail, [p.soft_line] * 2):
        assert apart(depth, *p.squares, mark[0]) and apart(depth, *p.squares, mark[1])
    assert apart(depth, *(heat[1] for heat in p.heats), p.best, p.attack, p.plate)
    assert all(apart(depth, p.quiet[side], p.open[side], p.plate) for side in (0, 1))
    assert apart(depth, p.quiet[1], p.crowds[-1], p.bad, p.landing, p.cursor)
    assert all(apart(depth, p.paper, ink) for ink in (p.lit, p.faint, p.muted, p.ink))


def test_queens_and_numbers_stand_out_from_what_is_under_them(theme, depth):
    p = palette_of(theme, depth)
    papers = [*p.squares, p.attack, p.landing, p.pin, p.plate, p.best, p.cursor, *p.blame]
    for paper in [*papers, *(heat[1] for heat in p.heats)]:
        darker, lighter = sorted(map(luminance, (paper, p.ink_on(paper))))
        assert lighter / darker >= 3, paper


def test_bold_numbers_can_be_read_in_xterm(theme, depth):
    p = palette_of(theme, depth)
    for paper in [*p.squares, *p.trail, *p.open, *p.blame, p.best, p.landing, p.cursor]:
        number = style(p.ink_on(paper), paper, True)
        shown = [as_in_xterm(number.color, depth, number.bold), as_in_xterm(number.bgcolor, depth)]
        darker, lighter = sorted(map(luminance, shown))
        assert lighter / darker >= 3, paper
