"""What every full screen has: a status line, a key bar, help, and a least size."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from textual import events
from textual.geometry import Region, Size
from textual.notifications import SeverityLevel
from textual.screen import Screen

from queens_tui.screens.keys import Group, key_labels
from queens_tui.session.controls import QuitMessage
from queens_tui.text import printable
from queens_tui.widgets.bars import KeyBar, StatusLine
from queens_tui.widgets.canvas import Canvas, Line, Pen
from queens_tui.workarounds import clear_notices

LEAST = Size(40, 12)


class TooSmall(Canvas[Size]):
    def draw(self, value: Size, pen: Pen, width: int, height: int) -> list[Line]:
        need = f"Too small: {value.width}x{value.height}. Needs {LEAST.width}x{LEAST.height}."
        return pen.paragraph(need, width)


class BaseScreen(Screen[object]):
    AUTO_FOCUS = ""
    KEYS: ClassVar[Sequence[Group]] = ()
    HINTS: ClassVar[Sequence[tuple[str, str]]] = ()
    """For the key bar: the ids of one or more commands, and a word for them."""
    ESSENTIALS: ClassVar[Sequence[tuple[str, str]]] = ()
    """The same for the first page of the help, with a few words each."""

    def __init__(self) -> None:
        super().__init__()
        self.status_line = StatusLine()
        self.key_bar = KeyBar()
        self.too_small = TooSmall()

    @cached_property
    def _labels(self) -> dict[str, list[str]]:
        return key_labels(self.KEYS, getattr(self.app, "remapped_keys", {}))

    @cached_property
    def _hint_keys(self) -> list[str]:
        return [self.key_for(*ids.split()) for ids, _ in self.HINTS]

    def arrange_widgets(self, size: Size) -> None:
        """Place the widgets between the status line and the key bar."""
        raise NotImplementedError

    def quit_message(self) -> QuitMessage | None:
        return None

    def key_for(self, *ids: str) -> str:
        keys = [key for id in ids for key in self._labels.get(id, [])[:1]]
        if len(keys) > 4:
            return f"{keys[0]}-{keys[-1]}"
        return ("" if all(len(key) == 1 for key in keys) else "/").join(keys)

    def show_hints(self, words: Mapping[str, str] | None = None) -> None:
        """A hint's word may be given anew, by its ids. With no word, it is left out."""
        worded = [(words or {}).get(ids, word) for ids, word in self.HINTS]
        hints = [hint for hint in zip(self._hint_keys, worded, strict=True) if all(hint)]
        if hints != self.key_bar.value:
            self.key_bar.show(hints)

    def show_notice(self, message: str | None, *, problem: bool = False) -> None:
        """A passing notice, in which users' text stays text."""
        if message:
            clear_notices(self)
            severity: SeverityLevel = "error" if problem else "information"
            self.notify(printable(message), severity=severity, markup=False)

    @property
    def drawn_size(self) -> Size:
        return Size(*map(max, self.app.size, LEAST))

    def rearrange(self) -> None:
        width, height = size = self.app.size
        fits = width >= LEAST.width and height >= LEAST.height
        self.too_small.value = size
        self.too_small.place(Region() if fits else size.region)
        self.status_line.place(Region(0, 0, width, 1))
        self.key_bar.place(Region(0, max(height, LEAST.height) - 1, width, 1))
        self.arrange_widgets(self.drawn_size)

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, self._restyle)

    def on_resize(self, event: events.Resize) -> None:
        self.rearrange()

    def _restyle(self, _: object) -> None:
        for canvas in self.query(Canvas):
            canvas.restyle()

    def action_help(self) -> None:
        from queens_tui.screens.dialogs.help import Help

        self.app.push_screen(Help(self.KEYS, self._labels, self.ESSENTIALS, self.key_for))
