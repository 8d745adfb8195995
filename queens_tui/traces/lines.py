"""What the lines of a trace may say, and reading one of them."""

from typing import Annotated, Any, final

from msgspec import DecodeError, Meta, Struct, ValidationError, json

from queens_tui.engine.events import (
    NOWHERE,
    Event,
    Heartbeat,
    Load,
    Move,
    Outcome,
    Place,
    Reject,
    Remove,
    Solution,
    Swap,
)
from queens_tui.engine.phrases import By
from queens_tui.engine.problem import MAX_WATCHED_N
from queens_tui.engine.runs.event_checker import IllegalEventError
from queens_tui.engine.runs.spec import MAX_SEED
from queens_tui.helpers.text import listed

VERSION = 2
WRITER = "queens-tui"
LONGEST_LINE = 32 * 2**20
_SHORT_LINE, _REMEMBERED = 200, 2**15
_KINDS = ("place", "remove", "move", "swap", "reject", "load", "solution", "end")

Small = Annotated[int, Meta(ge=-(2**31), lt=2**31)]
Fact = Small | float | str | list[list[Small]]


class Header(Struct, frozen=True):
    n: Annotated[int, Meta(ge=1, le=MAX_WATCHED_N)]
    version: int = VERSION
    algorithm: str = ""
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)] | None = None
    all: bool = False
    pins: tuple[int, ...] | None = None
    start: tuple[int, ...] | None = None
    by: By | None = None
    writer: str = ""
    at: tuple[tuple[Annotated[int, Meta(ge=0)], str], ...] = ()
    """The changes to a built-in search. Squares are by its own rows, and counted from 0."""


@final
class End(Struct, frozen=True):
    outcome: Outcome | None
    message: str


@final
class BrokenOff(Struct, frozen=True):
    """A last line that stops in the middle."""


Meaning = Event | Heartbeat | End | BrokenOff


class _Line(Struct, gc=False):
    event: str
    row: int | None = None
    col: int | None = None
    other: int | None = None
    queens: tuple[int, ...] | None = None
    attacker: int | None = None
    after: Outcome | None = None
    line: Any = None
    work: int | None = None
    facts: tuple[Fact, ...] | None = None
    note: Any = None
    outcome: Outcome | None = None
    message: str | None = None


_decode = json.Decoder(_Line).decode


class Meanings(dict[str, Meaning]):
    """What each line after a header says. One with nothing on it is a heartbeat.

    A search says the same few thousand things again and again, so short lines are remembered.
    """

    def __init__(self, header: Header) -> None:
        self._version, self._by_columns = header.version, header.by is By.COLUMNS

    def __missing__(self, text: str) -> Meaning:
        meaning = self._read(text)
        if len(self) == _REMEMBERED:
            self.clear()
        if len(text) < _SHORT_LINE:
            self[text] = meaning
        return meaning

    def _read(self, text: str) -> Meaning:
        try:
            return self._meaning(_decode(text))
        except (DecodeError, RecursionError) as error:
            refuse_if_too_long(text)
            if not text.strip():
                return Heartbeat()
            if text.endswith("\n") or isinstance(error, ValidationError):
                raise IllegalEventError(f"this is not an event ({error})") from None
            return BrokenOff()

    def _meaning(self, said: _Line) -> Event | End:
        kind, facts, note = said.event.lower(), said.facts or (), said.note
        if self._version == 1 and facts and type(facts[0]) is str:
            # Version 1 stored a note as the facts.
            facts, note = (), " ".join(map(str, facts))
        # Another language's `line` may be the text of one, which there is no source to light.
        line = said.line if type(said.line) is int and abs(said.line) < 2**31 else NOWHERE
        work = int(kind in ("place", "move", "swap", "reject")) if said.work is None else said.work
        rest = line, work, facts, "" if note is None else str(note)
        if kind in ("reject", "place", "remove", "move"):
            row, col = said.row, said.col
            if row is None or col is None:
                raise _lacking(kind, "row" if row is None else "col")
            if self._by_columns:
                row, col = col, row
            if kind == "reject":
                return Reject(row, col, NOWHERE if said.attacker is None else said.attacker, *rest)
            if kind == "move":
                return Move(row, col, NOWHERE, *rest)
            return Place(row, col, *rest) if kind == "place" else Remove(row, col, *rest)
        if kind == "swap":
            one, other = self._swapped(said)
            return Swap(one, other, *rest)
        if kind == "load":
            if said.queens is None:
                raise _lacking(kind, "queens")
            return Load(said.queens, said.after, *rest)
        if kind == "solution":
            return Solution(*rest)
        if kind == "end":
            return End(said.outcome, said.message or "")
        raise IllegalEventError(f"the event must be {listed(_KINDS)}, not {said.event!r:.30}")

    def _swapped(self, said: _Line) -> tuple[int, int]:
        key, first = ("col", said.col) if self._by_columns else ("row", said.row)
        if first is None or said.other is None:
            raise _lacking("swap", key if first is None else "other")
        return first, said.other


def refuse_if_too_long(text: str) -> None:
    if len(text) >= LONGEST_LINE:
        raise IllegalEventError(f"a line is longer than {LONGEST_LINE:,} characters")


def _lacking(kind: str, key: str) -> IllegalEventError:
    return IllegalEventError(f'a {kind} event needs "{key}"')
