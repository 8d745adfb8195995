"""Everything that can be saved of a run as it stands on screen."""

from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import Path
from threading import Event as Flag
from typing import BinaryIO

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.events import Ending, Event, Outcome, Solution
from queens_tui.engine.frame import Lens, scene_of_state
from queens_tui.engine.headless import describe
from queens_tui.engine.retelling import batches
from queens_tui.engine.run import Run
from queens_tui.engine.state import State
from queens_tui.errors import QueensError
from queens_tui.formats import trace
from queens_tui.formats.series import write_series
from queens_tui.formats.writing import FORMATS, choose_format, write_board, write_boards

PICTURES = ("svg", "png", "tex")


class Subject(Struct):
    """A run that stands still while it is saved. Setting `cancelled` ends a long export."""

    run: Run
    lens: Lens
    seconds: float
    cancelled: Flag

    @property
    def ending(self) -> Ending:
        unfinished = f"Saved at step {self.run.step:,}, before the search had ended."
        return self.run.verdict or Ending(Outcome.CANCELLED, unfinished)

    def batches(self) -> Iterator[list[Event]]:
        for events in batches(self.run, self.run.step):
            if self.cancelled.is_set():
                raise QueensError("the export was cancelled")
            yield events


class Export(Struct, frozen=True):
    name: str
    summary: str
    extensions: tuple[str, ...]
    write: Callable[[BinaryIO, Path, Subject], None]
    stem: str = ""
    """What its suggested file name ends in."""


def _board(format: str) -> Export:
    def write(stream: BinaryIO, path: Path, subject: Subject) -> None:
        run = subject.run
        choose_format(None, format, run.setup.n)
        scene = None
        if format in PICTURES:
            from queens_tui.formats.pictures import MAX_SQUARES

            scene = scene_of_state(run.state, run.solver, replace(subject.lens, cells=MAX_SQUARES))
        record = describe(run, subject.ending, subject.seconds).record()
        queens = run.answer if format == "json" else run.board.queens
        write_board(stream, format, queens, record=record, scene=scene)

    extension = "." + FORMATS[format].extension.lstrip(".")
    return Export(format, FORMATS[format].summary, (extension,), write)


def _series(stream: BinaryIO, path: Path, subject: Subject) -> None:
    write_series(stream, subject.run.solver, subject.batches())


def _solutions(stream: BinaryIO, path: Path, subject: Subject) -> None:
    run = subject.run
    if not run.stats.solutions:
        raise QueensError(f"no solution has been found by step {run.step:,}")

    def found() -> Iterator[tuple[int, ...]]:
        state = State(run.solver, watched=False)
        for events in filter(None, subject.batches()):
            state.apply(events)
            if isinstance(state.event, Solution):
                yield tuple(state.board.queens)

    write_boards(stream, choose_format(path, None, run.setup.n), run.setup.n, found())


def _animation(stream: BinaryIO, path: Path, subject: Subject) -> None:
    from queens_tui.formats.animation import write_animation

    run = subject.run
    write_animation(stream, run, subject.batches(), run.ending, subject.lens.overlay)


def _trace(stream: BinaryIO, path: Path, subject: Subject) -> None:
    trace.write_header(stream, subject.run.setup)
    for events in subject.batches():
        trace.write_events(stream, events)
    trace.write_ending(stream, subject.ending)


_BOARDS = [_board(format) for format in FORMATS]
_ANY_BOARD = tuple(dict.fromkeys(export.extensions[0] for export in _BOARDS))
EXPORTS = (
    *_BOARDS,
    Export("series", "the attacks at every step so far, as CSV", (".csv",), _series, "-series"),
    Export("solutions", "every solution so far, by extension", _ANY_BOARD, _solutions, "-all"),
    Export("gif", "the run so far, animated", (".gif",), _animation),
    Export("trace", "the run so far, for queens-tui replay", (".jsonl",), _trace),
)


def clipboard_text(export: Export, subject: Subject) -> str:
    if export not in _BOARDS or export.name == "png":
        raise QueensError(f"{export.name} needs a file: the clipboard takes a board as text")
    export.write(text := BytesIO(), Path(), subject)
    return text.getvalue().decode()
