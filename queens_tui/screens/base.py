"""What every full screen has: a status line, a key bar, help, and a least size."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.notifications import SeverityLevel
from textual.screen import Screen
from textual.widget import Widget

from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import printable, without_backticks
from queens_tui.screens.keys import Group, bindings_of, key_labels
from queens_tui.session.controls import QuitMessage
from queens_tui.widgets.bars import KeyBar, StatusLine
from queens_tui.widgets.canvas import Canvas, Line, Pen
from queens_tui.widgets.card import CardView, Offer
from queens_tui.widgets.workarounds import clear_notices

LEAST = Size(40, 12)
CURSOR = "cursor-left cursor-down cursor-up cursor-right"


class TooSmall(Canvas[Size]):
    def draw(self, value: Size, pen: Pen, width: int, height: int) -> list[Line]:
        need = f"Make the terminal at least {LEAST.width}x{LEAST.height}."
        return pen.paragraph(need, width)


class BaseScreen(Screen[object]):
    AUTO_FOCUS = ""
    KEYS: ClassVar[Sequence[Group]] = ()
    ESSENTIALS: ClassVar[Sequence[tuple[str, str]]] = ()
    """For the first page of the help: the ids of one or more commands, and words for them."""

    def __init__(self) -> None:
        super().__init__()
        self.status_line = StatusLine()
        self.key_bar = KeyBar()
        self.too_small = TooSmall()
        self._hinted: tuple[tuple[str, str], ...] = ()

    @cached_property
    def _labels(self) -> dict[str, list[str]]:
        return key_labels(self.KEYS, getattr(self.app, "remapped_keys", {}))

    def compose(self) -> ComposeResult:
        yield from (self.status_line, *self.widgets(), self.key_bar, self.too_small)

    def widgets(self) -> Iterable[Widget]:
        """Those between the status line and the key bar."""
        raise NotImplementedError

    def arrange_widgets(self, size: Size) -> None:
        raise NotImplementedError

    def quit_message(self) -> QuitMessage | None:
        return None

    def key_for(self, *ids: str) -> str:
        """What is no id stands for itself: it names a key that a widget handles."""
        if ids[0] not in self._labels:
            return ids[0]
        keys = [key for id in ids for key in self._labels[id][:1]]
        return ("" if all(len(key) == 1 for key in keys) else "/").join(keys)

    def offers(self, *offered: tuple[str, str]) -> list[Offer]:
        """Each is the ids of commands, and words. Without words or a key, it is left out."""
        keyed = (Offer(ids, self.key_for(*ids.split()), words) for ids, words in offered if words)
        return [offer for offer in keyed if offer.key]

    def show_hints(self, *offered: tuple[str, str]) -> None:
        """In the key bar, which always ends with the help and the way out."""
        if offered != self._hinted:
            self._hinted = offered
            offers = self.offers(*offered, ("help", "help"), ("quit", "quit"))
            self.key_bar.show([(offer.key, offer.words) for offer in offers])

    async def run_command(self, id: str) -> None:
        if binding := bindings_of(self.KEYS).get(id):
            await self.app.run_action(binding.action, self)

    async def on_card_view_clicked(self, message: CardView.Clicked) -> None:
        await self.run_command(message.id)

    def leave(self, command: str | None = None) -> None:
        """Keys that were typed ahead may try to leave twice."""
        if self.is_active:
            self.dismiss(command)

    def show_notice(self, message: str | None, *, problem: bool = False) -> None:
        """A passing notice, in which users' text stays text."""
        if message:
            self.app.call_later(clear_notices, self)  # After any that is still on its way.
            severity: SeverityLevel = "error" if problem else "information"
            self.notify(printable(without_backticks(message)), severity=severity, markup=False)

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        try:
            yield
        except QueensError as error:
            self.show_notice(str(error), problem=True)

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
