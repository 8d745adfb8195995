"""A framed text to read, with the keys that lead on from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct
from textual import events
from textual.geometry import Region
from textual.message import Message

from queens_tui.engine.events import Outcome
from queens_tui.widgets.bars import colour_of
from queens_tui.widgets.border import bottom_edge, sides, title, top_edge
from queens_tui.widgets.canvas import Canvas, Line, Pen, length, shorten, wrap

_LONGEST_LINE = 76


class Offer(NamedTuple):
    id: str
    """Of the binding."""
    key: str
    words: str


class Card(Struct, frozen=True):
    title: str
    text: str
    offers: Sequence[Offer] = ()
    """Where room is short, the last are left out. The first then stands in the lower edge."""
    note: str = ""
    reply: str = ""
    """To what the user last did. It wins, if there is no room for the text too."""
    status: str = ""
    buttons: Sequence[str] = ()
    """The ids of bindings, which are also their labels."""
    lit: str = ""
    """The button that has the cursor."""
    table: Sequence[tuple[str, ...]] = ()
    """A heading, the row that matters most, and others for as far as there is room."""
    cursor: str = ""
    """Where the cursor is, in words, which a screen reader can follow."""


def lines_needed(text: str, box_width: int) -> int:
    """With the frame."""
    return 2 + len(wrap(text, _room(box_width)))


def _room(box_width: int) -> int:
    return min(box_width - 4, _LONGEST_LINE)


def _table(rows: Sequence[tuple[str, ...]], pen: Pen, room: int) -> list[Line]:
    widths = [max(map(len, column)) + 1 + (room > 33) for column in zip(*rows, strict=True)][1:]
    first = min(room - sum(widths), 20)
    inks = {0: pen.palette.muted, 1: pen.palette.good}
    return [
        [
            pen(
                shorten(name, first).ljust(first) + "".join(map(str.rjust, cells, widths)),
                inks.get(at),
                at == 1,
            )
        ]
        for at, (name, *cells) in enumerate(rows)
    ]


class CardView(Canvas[Card]):
    @dataclass
    class Clicked(Message):
        id: str

    def __init__(self) -> None:
        super().__init__()
        self._spots: list[tuple[Region, str]] = []

    def draw(self, value: Card, pen: Pen, width: int, height: int) -> list[Line]:
        palette, room, rows = pen.palette, _room(width), height - 2
        ink = colour_of(value.status, palette) if value.status else ""
        text, reply = pen.prose(value.text, room, rows), pen.prose(value.reply, room, rows, ink)
        buttons = [self._buttons(value, pen)] if value.buttons else []
        offers = self._offers(value.offers, pen, room)
        cursor = [[pen.muted(shorten(value.cursor, room))]] if value.cursor else []
        table = _table(value.table[: max(2, rows - len(text) - len(offers))], pen, room)
        needed = len(reply) + len(buttons) + len(cursor)
        if len(text) + needed > rows:
            text = [] if reply else text[: rows - needed]
        parts = [part for part in (text, table, buttons, cursor, reply) if part]
        spaced = sum(map(len, parts)) + len(parts) <= rows + 1
        body: list[Line] = [[]] if sum(map(len, (*parts, *offers))) + len(parts) < rows else []
        self._spots = []
        for part in parts:
            if part is buttons:
                self._place_buttons(value.buttons, len(body) + 1)
            body += [*part, []] if spaced else part
        # They keep to the bottom, so that they stay in place as the reply changes.
        while offers and len(body) + sum(map(len, offers)) > rows:
            offers.pop()
        body += [[] for _ in range(rows - len(body) - sum(map(len, offers)))]
        for offer, lines in zip(value.offers, offers, strict=False):
            self._spots.append((Region(0, len(body) + 1, width, len(lines)), offer.id))
            body += lines
        foot: Line = []
        for offer in () if offers else value.offers[:1]:
            foot = [pen(offer.key, palette.accent, True), pen(f" {offer.words}")]
            self._spots.append((Region(0, height - 1, length(foot) + 4, 1), offer.id))
        name = shorten(value.title, width - 8 - len(value.note))
        note = [pen(value.note, palette.primary)] if value.note else []
        frame = palette.good if value.status == Outcome.SOLVED else palette.primary
        return [
            top_edge(pen, width, title(pen, name), note, frame),
            *sides(pen, [[pen.gap(1), *line] for line in body], width, rows, frame),
            bottom_edge(pen, width, foot, [], frame),
        ]

    @staticmethod
    def _offers(offers: Sequence[Offer], pen: Pen, room: int) -> list[list[Line]]:
        keys = max((len(offer.key) for offer in offers), default=0) + 1
        return [
            [
                [pen(("" if at else offer.key).ljust(keys), pen.palette.accent, True), pen(line)]
                for at, line in enumerate(wrap(offer.words, room - keys))
            ]
            for offer in offers
        ]

    @staticmethod
    def _buttons(card: Card, pen: Pen) -> Line:
        line: Line = []
        for word in card.buttons:
            lit = pen.badge(f"[ {word} ]", pen.palette.cursor)
            unlit = pen.on(pen.palette.bar)(f"  {word}  ")
            line += [lit if word == card.lit else unlit, pen.gap(2)]
        return line

    def _place_buttons(self, words: Sequence[str], y: int) -> None:
        x = 2
        for word in words:
            self._spots.append((Region(x, y, len(word) + 4, 1), word))
            x += len(word) + 6

    def on_click(self, event: events.Click) -> None:
        for box, id in self._spots:
            if id and box.contains(event.x, event.y):
                self.post_message(self.Clicked(id))
