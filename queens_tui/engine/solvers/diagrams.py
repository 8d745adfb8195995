"""The kinds of picture by which a narrator explains a step. Every label is ready to be shown."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from math import exp
from typing import Annotated

from msgspec import Meta, Struct

DIAGRAM_NAMES = (
    "masks",
    "domains",
    "neighbours",
    "odds",
    "conflicts",
    "population",
    "beam",
    "frontier",
)


Share = Annotated[float, Meta(ge=0, le=1)]
"""Such bounds are checked only where the numbers come from a trace."""


class Tone(Enum):
    GOOD = auto()
    BAD = auto()
    NEW = auto()


class Mask(Struct, frozen=True):
    name: str
    bits: int
    tone: Tone
    heading: str = ""
    """Starts a new part of the sum."""


class Masks(Struct, frozen=True):
    """Bit c lies under column c. `focus` is the bit to keep in view."""

    masks: Sequence[Mask]
    focus: int


class Domain(Struct, frozen=True):
    row: int
    size: int
    changed: int
    """How many squares this step struck out or, if it is positive, gave back."""
    squares: str
    """On a small board: `o` open, `x` just struck, `+` just restored, `Q` a queen, `.` gone."""
    filled: bool = False
    unsupported: Mapping[int, int] = {}
    """The columns that have just lost their last support, each with the row where they did."""


class Domains(Struct, frozen=True):
    domains: Sequence[Domain]
    next_row: int


class Spread(Struct, frozen=True):
    """How many neighbours change the attacks by `lowest`, by one more, and so on."""

    lowest: int
    counts: Sequence[int]
    solved: bool
    noun: str = "move"
    forbidden: Sequence[int] | None = None
    """Likewise for the neighbours that are tabu, which `counts` leaves out."""
    goes_sideways: bool = True

    def count(self, sign: int) -> int:
        """Those that are better (-1), level (0) or worse (1)."""
        deltas = enumerate(self.counts, self.lowest)
        return sum(count for delta, count in deltas if (delta > 0) - (delta < 0) == sign)


class Odds(Struct, frozen=True):
    """The chance of accepting a move. There is a `draw` only if the move is worse."""

    temperature: Annotated[float, Meta(gt=0)]
    delta: Annotated[int, Meta(ge=-10_000, le=10_000)] | None = None
    draw: Share | None = None
    accepted: bool = False

    def chance(self, delta: float) -> float:
        return exp(-max(delta, 0) / self.temperature)


class Conflicts(Struct, frozen=True):
    """The attackers of each square of a row, from column `first` on."""

    row: int
    first: int
    counts: Sequence[int]
    origin: int | None
    chosen: int


class Child(Struct, frozen=True):
    queens: tuple[int, ...]
    fitness: int
    share: Share | None
    """Its chance of being drawn as a parent, if that is known."""


class Breeding(Struct, frozen=True):
    first_parent: tuple[int, ...]
    second_parent: tuple[int, ...]
    fitnesses: tuple[int, int]
    cut: int
    mutated: int | None
    end: int | None = None
    """A second cut, where the part from parent B ends."""
    ordered: bool = False
    """Parent A gives the columns that the part from parent B lacks, wherever it has them."""
    swapped: int | None = None
    """The row with which the mutated one traded columns."""
    changed: bool = True
    """A mutation may draw the column that was there."""


class Population(Struct, frozen=True):
    """Those children of a generation that are kept, and how the chosen one came about."""

    generation: int
    size: int
    children: Sequence[Child]
    chosen: int
    breeding: Breeding | None


class Member(Struct, frozen=True):
    """A board of a beam: which of the first ones it descends from, and the row just moved."""

    queens: tuple[int, ...]
    attacks: int
    start: int
    moved: int


class Beam(Struct, frozen=True):
    members: Sequence[Member]


class Frontier(Struct, frozen=True):
    """The first boards of a queue, in which an empty row is -1, and how many it holds."""

    front: Sequence[tuple[int, ...]]
    size: int


Diagram = Masks | Domains | Spread | Odds | Conflicts | Population | Beam | Frontier
