"""Writing a run as a trace."""

from collections.abc import Sequence
from typing import BinaryIO

from msgspec import json
from msgspec.structs import asdict

from queens_tui.engine.events import (
    NOWHERE,
    Ending,
    Event,
    Load,
    Solution,
    Swap,
)
from queens_tui.engine.phrases import By, Names
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.traces.lines import VERSION, WRITER


def write_header(stream: BinaryIO, spec: RunSpec) -> None:
    problem = spec.solver.problem
    header = {
        "version": VERSION,
        "n": spec.n,
        "algorithm": spec.solver.unchanged().title,
        "seed": spec.seed,
        "all": spec.find_all,
        "pins": problem.pins,
        "start": problem.start,
        "by": problem.convention.by,
        "writer": WRITER,
        "at": [[one.step, one.text(Names(spec.n))] for one in spec.changes] or None,
    }
    _write(stream, [{key: value for key, value in header.items() if value is not None}])


def write_events(stream: BinaryIO, events: Sequence[Event], by: By) -> None:
    _write(stream, [_line(event, by) for event in events])


def write_ending(stream: BinaryIO, ending: Ending) -> None:
    _write(stream, [{"event": "end", "outcome": ending.outcome, "message": ending.message}])


def _line(event: Event, by: By) -> dict[str, object]:
    unsaid = NOWHERE, (), None, ""
    said = {key: value for key, value in asdict(event).items() if value not in unsaid}
    del said["part"]  # It follows from the header.
    if event.facts and isinstance(event.facts[0], bytes):
        del said["facts"]  # A program's trail, which means nothing without its source.
    if isinstance(event, Load):
        said["queens"] = event.queens
    elif by is By.COLUMNS and isinstance(event, Swap):
        said["col"] = said.pop("row")
    elif by is By.COLUMNS and not isinstance(event, Solution | Swap):
        said["row"], said["col"] = event.col, event.row
    return {"event": type(event).__name__.lower(), **said}


def _write(stream: BinaryIO, lines: list[dict[str, object]]) -> None:
    stream.write(json.Encoder().encode_lines(lines))
