"""What a solver says. One event is one step.

Every event carries `line`, its line of the pseudocode; `work`, the squares or neighbours that
were evaluated for it; `facts`, the numbers that explain it, in a named tuple of its solver's;
`note`, any words that came with it from outside; and `part`, how many changes came before it.
"""

from enum import StrEnum
from typing import Any, final

from msgspec import Struct

NOWHERE = -1
"""The column of an empty row, and the value of any row, column or line that is not known."""

Facts = tuple[Any, ...]


class Outcome(StrEnum):
    SOLVED = "solved"
    IMPOSSIBLE = "impossible"
    LOCAL_MINIMUM = "local-minimum"
    PLATEAU = "plateau"
    FROZEN = "frozen"
    OUT_OF_BUDGET = "out-of-budget"
    CANCELLED = "cancelled"
    GAVE_UP = "gave-up"
    """A user's solver or a trace stopped short of what there was to find."""
    ERROR = "error"
    """A user's solver or a trace broke a rule."""


class _Event(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    pass


@final
class Place(_Event, frozen=True, tag=0):
    """Put a queen on an empty row."""

    row: int
    col: int
    line: int = NOWHERE
    work: int = 1
    facts: Facts = ()
    note: str = ""
    part: int = 0


@final
class Remove(_Event, frozen=True, tag=1):
    """Take a queen off the board."""

    row: int
    col: int
    line: int = NOWHERE
    work: int = 0
    facts: Facts = ()
    note: str = ""
    part: int = 0


@final
class Move(_Event, frozen=True, tag=2):
    """Slide the row's queen from column `origin` to `col`."""

    row: int
    col: int
    origin: int = NOWHERE
    line: int = NOWHERE
    work: int = 1
    facts: Facts = ()
    note: str = ""
    part: int = 0


@final
class Reject(_Event, frozen=True, tag=3):
    """Consider a square and refuse it. `attacker` is the row of the queen to blame, if any."""

    row: int
    col: int
    attacker: int = NOWHERE
    line: int = NOWHERE
    work: int = 1
    facts: Facts = ()
    note: str = ""
    part: int = 0


@final
class Load(_Event, frozen=True, tag=4):
    """Set the whole board. A restart says `after` what: how the attempt before it ended."""

    queens: tuple[int, ...]
    after: Outcome | None = None
    line: int = NOWHERE
    work: int = 0
    facts: Facts = ()
    note: str = ""
    part: int = 0


@final
class Solution(_Event, frozen=True, tag=5):
    """The board as it stands is solved."""

    line: int = NOWHERE
    work: int = 0
    facts: Facts = ()
    note: str = ""
    part: int = 0


@final
class Swap(_Event, frozen=True, tag=6):
    """The queens of two rows trade columns. It is one move."""

    row: int
    other: int
    line: int = NOWHERE
    work: int = 1
    facts: Facts = ()
    note: str = ""
    part: int = 0


Event = Place | Remove | Move | Swap | Reject | Load | Solution


@final
class Heartbeat(Struct, frozen=True, gc=False):
    """No step: a chance to pause or cancel. Its work is charged to the next event."""

    work: int = 0


class Ending(Struct, frozen=True):
    """Why there are no more events. With no `message`, the solver words it."""

    outcome: Outcome
    message: str = ""
    line: int = NOWHERE
    work: int = 0
    square: tuple[int, int] | None = None
    """Where a rule was broken."""


def ends_batch(event: Event) -> bool:
    """A load or a solution is always the last of its batch, so its board can be looked at."""
    return type(event) is Solution or type(event) is Load


def leaves_dead_end(change: Event | None, following: Event) -> bool:
    """Whether the search could get no further than one change, going by the next."""
    gives_up = type(following) is Remove or (type(following) is Load and bool(following.after))
    has_risen = change is not None and not isinstance(change, Remove | Solution)
    return has_risen and gives_up and not is_by_hand(following)


def is_by_hand(event: Event) -> bool:
    """Whether the user made the step, in changing a search."""
    return event.part > 0 and event.line == NOWHERE


def is_milestone(event: Event) -> bool:
    """A dead end, a restart or a solution."""
    if isinstance(event, Load):
        return event.after is not None
    return isinstance(event, Remove | Solution)
