"""What a panel draws."""

from collections.abc import Sequence

from msgspec import Struct
from textual.geometry import Region

from queens_tui.widgets.canvas import Line, Pen


class Space(Struct, frozen=True):
    """Where a panel draws, and the step of the item that the keyboard is on."""

    pen: Pen
    width: int
    height: int
    chosen: int | None = None


class Sheet(Struct):
    lines: list[Line] = []
    spots: list[tuple[Region, int]] = []
    """Where a click goes to a step."""
    choices: Sequence[int] = ()
    """The steps that the keyboard goes through, in order."""

    def add(self, other: "Sheet") -> None:
        self.spots += [(box.translate((0, len(self.lines))), step) for box, step in other.spots]
        self.lines += other.lines
        self.choices = [*self.choices, *other.choices]


def notice(text: str, space: Space) -> Sheet:
    return Sheet(space.pen.paragraph(text, space.width, space.pen.palette.muted))


def window_on(count: int, focus: int, room: int) -> range:
    """`room` of `count` items, with `focus` near the middle."""
    first = max(0, min(focus - room // 2, count - room))
    return range(first, min(count, first + max(room, 0)))


def bar(share: float, width: int) -> str:
    eighths = max(round(share * width * 8), share > 0)
    return "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip()
