"""What a panel draws."""

from collections.abc import Sequence

from msgspec import Struct
from textual.geometry import Region

from queens_tui.engine.phrases import Names
from queens_tui.widgets.canvas import Line, Pen, length


class Space(Struct, frozen=True):
    """Where a panel draws, and the item that the keyboard is on."""

    pen: Pen
    names: Names
    width: int
    height: int
    chosen: int | None = None
    beside_stack: bool = False


class Sheet(Struct):
    lines: list[Line] = []
    spots: list[tuple[Region, int]] = []
    """Where a click takes an item: a step to go to, or a child to look at."""
    choices: Sequence[int] = ()
    """The items that the keyboard goes through, in order."""
    first_choice: int | None = None
    ways: dict[tuple[int, str], int] = {}
    """Where an arrow leads from an item, if that is not to the next in order."""
    folds: list[tuple[Region, int]] = []
    """Where a click opens the node of a step."""
    foot: Line = []
    """For the lower edge of the frame."""

    def add(self, other: "Sheet") -> None:
        self.spots += [(box.translate((0, len(self.lines))), step) for box, step in other.spots]
        self.lines += other.lines
        self.choices = [*self.choices, *other.choices]


def notice(text: str, space: Space) -> Sheet:
    lines = space.pen.paragraph(text, space.width - 2, space.pen.palette.muted)
    above: list[Line] = [[] for _ in range((space.height - len(lines)) // 2)]
    return Sheet([*above, *(centred(line, space) for line in lines)])


def centred(line: Line, space: Space) -> Line:
    return [space.pen.gap(max(0, space.width - length(line)) // 2), *line]


def in_the_middle(lines: list[Line], width: int, height: int, space: Space) -> list[Line]:
    """A drawing that never grows beyond this size."""
    margin = space.pen.gap(max(0, space.width - width) // 2)
    above: list[Line] = [[] for _ in range((space.height - height) // 2)]
    return above + [[margin, *line] for line in lines]


def bar(share: float, width: int) -> str:
    """Thin, so that those of neighbouring lines stay apart."""
    halves = max(round(share * width * 2), share > 0)
    return "━" * (halves // 2) + "╸" * (halves % 2)
