"""Sharing out the watch screen. The board is served first."""

from msgspec import Struct
from textual.geometry import Region, Size

from queens_tui.widgets.geometry import fit_board
from queens_tui.widgets.sparkline import VALUE_WIDTH

_PANEL = 36
"""The least width of the side panel, below which it gives way."""
_ROOMY_PANEL = 56
_SCALE = 8


class Layout(Struct, frozen=True):
    board: Region
    panel: Region
    sentence: Region
    graphs: tuple[Region, Region]
    timeline: Region
    gutter: int
    titled: bool = False

    @property
    def columns(self) -> int:
        return max(1, self.timeline.width - self.gutter - VALUE_WIDTH)


def lay_out(size: Size, n: int, span: int, panel: bool, labels: tuple[str, str]) -> Layout:
    return _graphs_beside(size, n, span, panel) or _graphs_below(size, n, span, panel, labels)


def _graphs_beside(size: Size, n: int, span: int, panel: bool) -> Layout | None:
    """A tall and wide terminal has room for the graphs in the side column."""
    width, height = size
    main = height - 5
    left = _board_width(n, span, width, main)
    side = width - left
    if height < 36 or side < _ROOMY_PANEL:
        return None
    # The board sits best with the same margin all round, and the graphs can use the rest.
    upper = max(22, main * 3 // 5) if panel else 0
    room = main - upper - 1
    first = (room * 3 + 2) // 5
    top = 1 + upper
    return Layout(
        board=Region(0, 1, left, main),
        panel=Region(left, 1, side, upper) if panel else Region(),
        sentence=Region(0, height - 3, width, 2),
        graphs=(
            Region(left, top + 1, side, first - 1),
            Region(left, top + first, side, room - first),
        ),
        timeline=Region(left, top + room, side, 1),
        gutter=_SCALE,
        titled=True,
    )


def _graphs_below(size: Size, n: int, span: int, panel: bool, labels: tuple[str, str]) -> Layout:
    width, height = size
    second = int(height >= 18)
    words = 2 if width >= 70 or height < 20 else 3
    main = height - 4 - second - words
    left = _board_width(n, span, width, main)
    squeezed = fit_board(n, span, width - _PANEL - 1, main)
    if panel and width - left < _PANEL and squeezed.height and width >= 80:
        left = width - _PANEL
    panel = panel and width - left >= _PANEL
    # Lines that neither the board nor the panel can use go to the graphs.
    needed = max(fit_board(n, span, left - 1, main).lines, min(main, 20 if panel else 0))
    spare = min(main - needed, 7)
    more = (spare + 1) // 2, spare // 3
    main -= sum(more)
    top = 1 + main + words
    return Layout(
        board=Region(0, 1, left if panel else width, main),
        panel=Region(left, 1, width - left, main) if panel else Region(),
        sentence=Region(0, 1 + main, width, words),
        graphs=(
            Region(0, top, width, 1 + more[0]),
            Region(0, top + 1 + more[0], width, second + more[1]),
        ),
        timeline=Region(0, height - 2, width, 1),
        gutter=min(max(8, *map(len, labels)) + 2 + _SCALE, width // 2),
    )


def _board_width(n: int, span: int, width: int, lines: int) -> int:
    """A board that is smaller than its space keeps a square space, so that little shifts with N."""
    geometry = fit_board(n, span, width - 2, lines)
    return min(width, max(geometry.columns, geometry.gutter + 2 * (lines - 1)) + 2)
