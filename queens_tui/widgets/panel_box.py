"""A framed box that shows one panel, with the others that it offers as tabs in its upper edge."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.message import Message

from queens_tui.view.frame import Frame
from queens_tui.view.request import Panel
from queens_tui.widgets.border import bottom_edge, sides, top_edge
from queens_tui.widgets.canvas import Canvas, Line, Pen, length
from queens_tui.widgets.panels.drawing import draw_panel
from queens_tui.widgets.panels.sheet import Sheet, Space
from queens_tui.widgets.panels.stats import counters

_STRIDES = {"up": -1, "left": -1, "down": 1, "right": 1, "pageup": -8, "pagedown": 8}


class PanelBox(Canvas[Frame], can_focus=True):
    FOCUS_ON_CLICK = False
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"move({key!r})") for key in _STRIDES),
        Binding("enter", "take"),
    ]

    @dataclass
    class TabClicked(Message):
        panel: Panel

    @dataclass
    class Chosen(Message):
        panel: Panel
        item: int
        activated: bool = False
        """By enter or a click, and not only by moving to it."""

    @dataclass
    class NodeOpened(Message):
        step: int

    def __init__(self) -> None:
        super().__init__()
        self.tabs: Sequence[Panel] = ()
        self.panel = Panel.NONE
        self.chosen: int | None = None
        self.choose_key = ""
        self.beside_stack = False
        self._sheet = Sheet()
        self._tab_spots: list[tuple[Region, Panel]] = []

    @property
    def first_choice(self) -> int | None:
        return self._sheet.first_choice if self.box else None

    def draw(self, value: Frame, pen: Pen, width: int, height: int) -> list[Line]:
        if self.panel not in value.panels or self.panel not in self.tabs or height < 4:
            self._sheet = Sheet()
            return []  # The frame that has it is on its way.
        names = value.spec.solver.problem.names
        space = Space(pen, names, width - 2, height - 2, self.chosen, self.beside_stack)
        self._sheet = sheet = draw_panel(self.panel, value, space)
        counted = self.panel is Panel.CODE
        foot = counters(value.stats, pen, width - 6) if counted else sheet.foot
        ink = "" if self.chosen is None else pen.palette.accent
        hint = [pen(self.choose_key, pen.palette.accent, True), pen.muted(" choose")]
        choosable = bool(self.choose_key) and sheet.first_choice is not None and not ink
        return [
            top_edge(pen, width, self._tab_line(value, pen, width - 4), [], ink),
            *sides(pen, sheet.lines, width, height - 2, ink),
            bottom_edge(pen, width, foot, hint if choosable else [], ink),
        ]

    def _tab_line(self, frame: Frame, pen: Pen, width: int) -> Line:
        picture = frame.solver.narrator.diagram_name
        names = {tab: (picture if tab is Panel.PICTURE else tab).capitalize() for tab in self.tabs}
        if len(names) == 1:
            return [pen(names[self.panel], bold=True)]
        gap = 2 if sum(map(len, names.values())) + 2 * len(names) <= width else 1
        for tab in sorted(names, key=lambda tab: -len(names[tab])):
            if tab is not self.panel and len((" " * gap).join(names.values())) > width:
                names[tab] = names[tab][:3] + "."
        line: Line = []
        self._tab_spots = []
        left = 2 + (len((" " * gap).join(names.values())) + 2 < width)
        for tab, name in names.items():
            self._tab_spots.append((Region(left + length(line), 0, len(name), 1), tab))
            current = pen.badge(name, pen.palette.primary)
            line += [current if tab is self.panel else pen.muted(name), pen.gap(gap)]
        return line[:-1]

    def action_move(self, key: str) -> None:
        sheet, chosen = self._sheet, self.chosen
        if chosen is None or chosen not in sheet.choices:
            self._choose(sheet.first_choice)
        elif sheet.ways.get((chosen, key)) == chosen and key == "down":
            self.post_message(self.NodeOpened(chosen))
        elif (chosen, key) in sheet.ways:
            self._choose(sheet.ways[chosen, key])
        else:
            at = list(sheet.choices).index(chosen) + _STRIDES[key]
            self._choose(sheet.choices[max(0, min(at, len(sheet.choices) - 1))])

    def _choose(self, item: int | None) -> None:
        if item is not None:
            self.chosen = item
            self.post_message(self.Chosen(self.panel, item))

    def action_take(self) -> None:
        if self.chosen is not None:
            self.post_message(self.Chosen(self.panel, self.chosen, activated=True))

    def on_mouse_scroll_up(self) -> None:
        self.action_move("up")

    def on_mouse_scroll_down(self) -> None:
        self.action_move("down")

    def on_click(self, event: events.Click) -> None:
        for box, panel in self._tab_spots if len(self.tabs) > 1 else ():
            if box.contains(event.x, event.y):
                self.post_message(self.TabClicked(panel))
        for box, item in self._sheet.spots:
            if box.contains(event.x - 1, event.y - 1):
                self.post_message(self.Chosen(self.panel, item, activated=True))
        for box, step in self._sheet.folds:
            if box.contains(event.x - 1, event.y - 1):
                self.post_message(self.NodeOpened(step))
