"""The column beside the board: tabs, the chosen panel, and the counters."""

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.message import Message

from queens_tui.engine.runs.state import Stats
from queens_tui.engine.view.frame import Frame
from queens_tui.engine.view.panels import CodeView, Panel, SolutionsView, StatsView, TreeView
from queens_tui.widgets.canvas import Canvas, Line, Pen, length
from queens_tui.widgets.panels.code import draw_code
from queens_tui.widgets.panels.sheet import Sheet, Space, notice
from queens_tui.widgets.panels.solutions import draw_solutions
from queens_tui.widgets.panels.stats import counter_table, counters, draw_stats
from queens_tui.widgets.panels.tree import draw_tree

_MARGIN = 2
_NO_TREE = (
    "There is no tree to show: only a search that places queens, and always takes back its latest, "
    "grows one. Backtracking, bitmask and forward checking do."
)


class SidePanel(Canvas[tuple[Frame, Panel]], can_focus=True):
    FOCUS_ON_CLICK = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,left", "choose(-1)"),
        Binding("down,right", "choose(1)"),
        Binding("pageup", "choose(-8)"),
        Binding("pagedown", "choose(8)"),
        Binding("enter", "go"),
    ]

    class Chosen(Message):
        def __init__(self, step: int) -> None:
            super().__init__()
            self.step = step

    class TabClicked(Message):
        def __init__(self, panel: Panel) -> None:
            super().__init__()
            self.panel = panel

    def __init__(self) -> None:
        super().__init__()
        self.chosen: int | None = None
        self._sheet = Sheet()
        self._top = 0
        self._tabs: list[tuple[Region, Panel]] = []

    @property
    def has_choices(self) -> bool:
        return bool(self._sheet.choices) and self.box.width > 0

    def draw(self, value: tuple[Frame, Panel], pen: Pen, width: int, height: int) -> list[Line]:
        frame, panel = value
        inner = width - _MARGIN - (width > 36)
        foot = counters(frame.stats, pen, inner) if panel is Panel.CODE else []
        self._top = 2 if height >= 22 else 1
        room = height - self._top - (2 if foot else 0)
        self._sheet = _sheet(frame, panel, Space(pen, inner, room, self.chosen))
        body = self._sheet.lines[:room]
        blank: list[Line] = [[]]
        lines = [self._tab_line(panel, pen, inner), *blank * (self._top - 1), *body]
        if foot and height - len(lines) > len(Stats.__struct_fields__) + 1:
            foot = [[pen("counters", bold=True)], *counter_table(frame.stats, pen, inner)]
        lines += blank * min(1, height - len(lines) - len(foot)) + foot
        lines += blank * (height - len(lines))
        edge = pen("│ ", pen.palette.accent if self.has_focus else pen.palette.faint)
        return [[edge, *line] for line in lines]

    def _tab_line(self, current: Panel, pen: Pen, width: int) -> Line:
        line: Line = []
        self._tabs = []
        for panel in Panel:
            if panel is not Panel.NONE:
                name = f" {panel.value.capitalize()} "
                self._tabs.append((Region(_MARGIN + length(line), 0, len(name), 1), panel))
                lit = pen.on(pen.palette.primary)(name, pen.palette.paper, True)
                line += [lit if panel is current else pen.muted(name), pen.gap(int(width > 40))]
        return line

    def action_choose(self, by: int) -> None:
        if choices := list(self._sheet.choices):
            latest = choices.index(max(choices))
            at = choices.index(self.chosen) + by if self.chosen in choices else latest
            self.chosen = choices[max(0, min(at, len(choices) - 1))]
            self.redraw()

    def action_go(self) -> None:
        if self.chosen is not None:
            self.post_message(self.Chosen(self.chosen))

    def on_focus(self) -> None:
        self.call_later(self.action_choose, 0)

    def on_blur(self) -> None:
        self.chosen = None
        self.call_later(self.redraw)

    def on_mouse_scroll_up(self) -> None:
        self.action_choose(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_choose(1)

    def on_click(self, event: events.Click) -> None:
        for box, panel in self._tabs:
            if box.contains(event.x, event.y):
                self.post_message(self.TabClicked(panel))
        for box, step in self._sheet.spots:
            if box.contains(event.x - _MARGIN, event.y - self._top):
                self.post_message(self.Chosen(step))


def _sheet(frame: Frame, panel: Panel, space: Space) -> Sheet:
    match frame.panel:
        case CodeView() as code:
            return draw_code(code, space)
        case TreeView() as tree:
            return draw_tree(tree, frame.spec.n, space)
        case SolutionsView() as solutions:
            return draw_solutions(solutions, frame.spec.n, space)
        case StatsView() as stats:
            return draw_stats(stats, frame.stats, space)
    return notice(_NO_TREE if panel is Panel.TREE else "", space)
