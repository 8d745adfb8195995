"""The lines that led up to a step. They travel in its facts, packed, until someone looks."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import msgpack

from queens_tui.programs.analysis.records import Activation, Record, Variables
from queens_tui.programs.analysis.snapshots import Snapshot

MOST_LINES = 60
_MOST_CALLS = 14
_encode = msgpack.Encoder(enc_hook=Snapshot.text).encode


class ProgramFacts(NamedTuple):
    log: bytes
    step: int


class LoggedLine(NamedTuple):
    line: int
    calls: list[tuple[str, int]]
    """Each with its line, from the outermost in."""
    variables: dict[str, str]
    changed: frozenset[str]
    printed: str


class LineLog(NamedTuple):
    lines: list[LoggedLine]
    skipped: int
    """How many lines ran before these, since the step before."""
    changed: frozenset[str]
    """The variables of the last line that differ from those of the step before."""


def pack(records: Sequence[Record], skipped: int, earlier: Variables) -> bytes:
    """Each line holds only what differs from the line before it."""
    rows: list[tuple[Any, ...]] = []
    call, printed = None, ""
    for record in records:
        if record.call is call and record.printed is printed and call.in_main_file:
            rows.append((record.line - 1, record.changed))
        else:
            text = None if record.printed is printed else record.printed
            call, printed = record.call, record.printed
            place = call.depth, call.title, record.variables, text
            rows.append((record.shown_line, record.changed, *place))
    now = records[-1].variables
    other = (name for name in now if earlier.get(name) is not now[name])
    changed = [key for key in other if key not in earlier or earlier[key].value != now[key].value]
    return _encode((rows, _callers(records[0].call), skipped, changed))


@lru_cache(maxsize=64)
def _callers(call: Activation) -> list[tuple[int, str, int]]:
    found: list[tuple[int, str, int]] = []
    while call.caller and len(found) < _MOST_CALLS:
        found.append((call.caller.depth, call.caller.title, call.called_from - 1))
        call = call.caller
    return found


@lru_cache(maxsize=8)
def unpack(packed: bytes) -> LineLog:
    rows, callers, skipped, changed_in_step = msgpack.decode(packed)
    stack = {depth: (title, line) for depth, title, line in callers}
    lines: list[LoggedLine] = []
    variables, printed, depth, title = {}, "", 0, ""
    for line, changed, *place in rows:
        if place:
            depth, title, variables, text = place
            printed = printed if text is None else text
        variables = variables | changed
        stack[depth] = title, line
        depths = range(max(0, depth - _MOST_CALLS), depth + 1)
        calls = [stack[one] for one in depths if one in stack]
        lines.append(LoggedLine(line, calls, variables, frozenset(changed), printed))
    return LineLog(lines, skipped, frozenset(changed_in_step))
