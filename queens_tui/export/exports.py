"""Everything that can be saved of a board or a run as it stands on screen."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from io import BytesIO
from pathlib import Path
from threading import Event as Flag
from typing import BinaryIO

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.events import Ending, Event, Outcome, Solution
from queens_tui.engine.phrases import Convention, Names
from queens_tui.engine.runs.job import describe
from queens_tui.engine.runs.run import Run, batches
from queens_tui.engine.runs.state import State
from queens_tui.export import page, run_figures
from queens_tui.export.pictures import MAX_SQUARES, write_picture
from queens_tui.export.run_figures import Subject
from queens_tui.export.series import write_series
from queens_tui.export.steps import Playback
from queens_tui.export.writing import FORMATS, PICTURES, choose_format, write_board, write_boards
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import listed
from queens_tui.traces import writing as traces
from queens_tui.view.frame import scene_of_run
from queens_tui.view.request import ViewRequest
from queens_tui.view.scene import Scene

_BOARD_EXTENSIONS = tuple(format.extension for format in FORMATS.values())
_STRIP = 8
_FIGURES = {
    Subject.PICTURE: "the algorithm's picture",
    Subject.CODE: "the code, with its lit line",
    Subject.TREE: "the search tree",
    Subject.STEPS: f"the last {_STRIP} steps",
    Subject.GRAPH: "the graphs so far",
    Subject.LANDSCAPE: "the way out from here",
}


class Export(Struct, frozen=True):
    name: str
    summary: str
    extensions: tuple[str, ...]
    write: Callable[[BinaryIO, Path], None]
    stem: str = ""
    """What its suggested file name ends in."""

    def text(self) -> str:
        if self.name not in FORMATS or not FORMATS[self.name].is_text:
            raise QueensError(f"{self.name} needs a file: the clipboard takes a board as text")
        self.write(stream := BytesIO(), Path())
        return stream.getvalue().decode()


def _figure(
    name: str, summary: str, formats: Sequence[str], write: Callable[[BinaryIO, str], None]
) -> Export:
    """One that comes in several formats, of which its file's extension chooses."""
    return Export(
        name,
        f"{summary}: {listed(formats)}",
        tuple(f".{format}" for format in formats),
        lambda stream, path: write(stream, path.suffix[1:].lower()),
        f"-{name}",
    )


class BoardExports:
    """The board stands still while it is saved. Setting `cancelled` ends a long export."""

    def __init__(
        self, queens: Sequence[int], scene: Callable[[int], Scene], convention: Convention
    ) -> None:
        """`scene` gives the board as it is seen, with at most so many cells a side."""
        self.n, self.convention = len(queens), convention
        self.cancelled = Flag()
        self._queens, self._scene = queens, scene

    def kinds(self) -> list[Export]:
        reword = Names(self.n, self.convention.by).reword
        boards = [
            Export(name, reword(format.summary), (format.extension,), partial(self._board, name))
            for name, format in FORMATS.items()
        ]
        return [*boards, _figure("plain", "the queens only", PICTURES, self._plain)]

    def _plain(self, stream: BinaryIO, format: str) -> None:
        write_picture(stream, format, self._scene(MAX_SQUARES), plain=True)

    def _document(self) -> tuple[Sequence[int], Mapping[str, object]]:
        """The board and the other keys of a JSON export."""
        return self._queens, {}

    def _board(self, format: str, stream: BinaryIO, path: Path) -> None:
        if FORMATS[format].is_picture:
            write_board(stream, format, self._queens, scene=self._scene(MAX_SQUARES))
        else:
            queens, record = self._document() if format == "json" else (self._queens, {})
            write_board(stream, format, queens, self.convention, record=record)


class RunExports(BoardExports):
    def __init__(self, run: Run, request: ViewRequest, seconds: float) -> None:
        def scene(cells: int) -> Scene:
            return scene_of_run(run, replace(request, cells=cells))

        super().__init__(run.board.queens, scene, run.solver.problem.convention)
        self._run, self._request, self._seconds = run, request, seconds

    def kinds(self) -> list[Export]:
        series = "the attacks at every step so far, as CSV"
        solutions = "every solution found so far"
        return [
            *super().kinds(),
            *(
                _figure(subject, summary, subject.formats, partial(self._drawn, subject))
                for subject, summary in _FIGURES.items()
                if subject in run_figures.subjects_of(self._run.solver)
            ),
            Export("html", "the run so far, as a page that plays it", (".html",), self._page),
            Export("series", series, (".csv",), self._series, "-series"),
            Export("solutions", solutions, _BOARD_EXTENSIONS, self._solutions, "-all"),
            Export("gif", "the run so far, animated", (".gif",), self._animation),
            Export("trace", "the run so far, for queens-tui replay", (".jsonl",), self._trace),
        ]

    @property
    def _ending(self) -> Ending:
        unfinished = f"Saved at step {self._run.step:,}, before the search had ended."
        return self._run.solved_or_ended or Ending(Outcome.CANCELLED, unfinished)

    def _batches(self, stop: int) -> Iterator[list[Event]]:
        for events in batches(self._run, stop):
            if self.cancelled.is_set():
                raise QueensError("the export was cancelled")
            yield events

    def _found(self, stop: int) -> Iterator[tuple[int, ...]]:
        journal = self._run.journal
        if journal.has_every_solution:
            yield from (found.queens for found in journal.solutions if found.step <= stop)
            return
        state = State(self._run.solver, watched=False)
        for _ in state.replay(self._batches(stop)):
            if isinstance(state.event, Solution):
                yield tuple(state.board.queens)

    def _document(self) -> tuple[Sequence[int], Mapping[str, object]]:
        run = self._run
        record = describe(run, self._ending, self._seconds).record()
        if run.spec.find_all:
            record["solutions"] = list(self._found(run.step))
        return run.answer, record

    def _playback(self) -> Playback:
        run = self._run
        return Playback(run, self._batches(run.step), run.ending, self._request.overlay)

    def _drawn(self, subject: Subject, stream: BinaryIO, format: str) -> None:
        if subject is Subject.STEPS:
            steps = run_figures.steps_so_far(self._run)[-_STRIP:]
            run_figures.write_steps(stream, format, self._playback(), steps)
        else:
            run_figures.write_figure(stream, format, subject, self._playback())

    def _page(self, stream: BinaryIO, path: Path) -> None:
        page.write_page(stream, replace(self._playback(), ending=self._ending))

    def _series(self, stream: BinaryIO, path: Path) -> None:
        write_series(stream, self._run.solver, self._batches(self._run.step))

    def _solutions(self, stream: BinaryIO, path: Path) -> None:
        """Those that the run has been wound back past are included."""
        run = self._run
        if not (run.stats.solutions or run.journal.solutions):
            raise QueensError(f"no solution has been found by step {run.step:,}")
        found = self._found(run.journal.steps)
        write_boards(stream, choose_format(path, None, self.n), self.n, found, self.convention)

    def _animation(self, stream: BinaryIO, path: Path) -> None:
        from queens_tui.export.animation import write_animation

        write_animation(stream, self._playback())

    def _trace(self, stream: BinaryIO, path: Path) -> None:
        traces.write_header(stream, self._run.spec)
        for events in self._batches(self._run.step):
            traces.write_events(stream, events, self.convention.by)
        traces.write_ending(stream, self._ending)
