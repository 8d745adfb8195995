"""Playing a trace: a solver whose events come from a file, and are trusted with nothing."""

import os
from bisect import bisect_left
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from io import StringIO
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import DecodeError, json
from msgspec.structs import replace

from queens_tui.engine.events import (
    Ending,
    Event,
    Heartbeat,
    Outcome,
    Solution,
)
from queens_tui.engine.phrases import USUAL, By, Convention, Names, in_words
from queens_tui.engine.problem import MAX_WATCHED_N, UNSOLVABLE, Problem, check_size
from queens_tui.engine.runs.event_checker import EventChecker, IllegalEventError
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers import make_built_in, name_of
from queens_tui.engine.solvers.base import Origin, Solver
from queens_tui.engine.solvers.narrator import Narrator
from queens_tui.engine.sources import BATCH_WORK, GeneratorSource, Search, Source
from queens_tui.engine.steering.steering import with_changes
from queens_tui.helpers.encodings import open_text
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import plural, printable
from queens_tui.programs.reports import Mistake
from queens_tui.traces.lines import (
    LONGEST_LINE,
    VERSION,
    WRITER,
    BrokenOff,
    End,
    Header,
    Meanings,
)
from queens_tui.traces.lists import Listing, changes, numbers_in, survey
from queens_tui.traces.narrator import TraceNarrator
from queens_tui.traces.piped import Lines, Pipe, PipeSource

_LISTS_A_BATCH = 100
_BLOCK = 2**16
_MOST_RERUN = 1_000_000

_Playing = Generator[Event | Heartbeat, None, Ending | None]
"""It gives no ending if the lines just run out."""


class _Input(NamedTuple):
    source: Path | Pipe
    encoding: str | None

    @property
    def name(self) -> str:
        return "standard input" if isinstance(self.source, Pipe) else str(self.source)

    @contextmanager
    def lines(self) -> Iterator[Lines]:
        if isinstance(self.source, Pipe):
            yield self.source.lines()
        else:
            with open_text(self.source, self.encoding) as file:
                blocks = iter(lambda: file.read(_BLOCK) + file.readline(LONGEST_LINE), "")
                yield enumerate(chain.from_iterable(map(StringIO, blocks)), 1)


def open_trace(
    source: Path | Pipe,
    encoding: str | None = None,
    preferred: Convention = USUAL,
    by: By | None = None,
    n: int | None = None,
    base: int | None = None,
) -> RunSpec:
    """Read a trace's header. Its events are read as they are played.

    It is shown as `by` says, else as its header does, else as `preferred`. `n` and `base` are for a
    trace of bare lists, which has no header.
    """
    if isinstance(source, Path) and os.path.exists(source) and not os.path.isfile(source):  # noqa: PTH110, PTH113
        raise QueensError(
            f"cannot read {source}: a trace must be an ordinary file, or - for a pipe"
        )
    given = _Input(source, encoding)
    with given.lines() as lines:
        number, text = _first_said(lines)
    listing = None
    try:
        if '"' not in text or not text.lstrip().startswith("{"):
            with given.lines() as lines:
                listing = survey(lines, n, base)
        if listing:
            check_size(listing.n)
        header = Header(listing.n) if listing else json.decode(text, type=Header)
        if not 1 <= header.version <= VERSION:
            raise QueensError(
                f"it is version {header.version}, and this release reads up to {VERSION}"
            )
        problem = Problem(header.n, header.pins, header.start, preferred.unless(by or header.by))
    except (DecodeError, IllegalEventError, RecursionError, QueensError) as error:
        expected = (
            'a trace starts with a line such as {"version": 1, "n": 8}, '
            "or has a list such as [1, 3, 0, 2] on each line"
        )
        raise QueensError(f"{given.name}, line {number}: {expected} ({error})") from None
    return RunSpec(TraceSolver(problem, given, header, listing), header.seed or 0, header.all)


class TraceSolver(Solver):
    """A trace of a built-in has that algorithm as its `author`."""

    origin = Origin.TRACE
    max_n = MAX_WATCHED_N
    takes_start = True

    def __init__(
        self, problem: Problem, given: _Input, header: Header, listing: Listing | None
    ) -> None:
        self._input, self._header, self._listing = given, header, listing
        self.name = printable(name_of(header.algorithm) or Path(given.name).name)[:24]
        self.author: Solver | None = None
        with suppress(QueensError):
            if header.writer == WRITER:
                self.author = _author(header, problem)
        if author := self.author:
            self.pseudocode, self.stuck_line = author.pseudocode, author.stuck_line
            self.loads_are_moves = author.loads_are_moves
            self.grows_tree, self.swaps = author.grows_tree, author.swaps
        self.randomised = header.seed is not None and (not author or author.randomised)
        self.mistake: Mistake | None = None
        self._parts: dict[int, Solver] = {}
        super().__init__(problem)

    def look_for_mistake(self) -> None:
        """It reads ahead of what is played, and may wait for a pipe: give it a thread."""
        from queens_tui.traces.mistakes import first_mistake

        self.mistake = None if self.author else first_mistake(self._play(), self.problem)

    @property
    def algorithm(self) -> str:
        return "-" if isinstance(self._input.source, Pipe) else self._input.name

    @property
    def title(self) -> str:
        return self.author.title if self.author else self.name

    @property
    def changed_after(self) -> list[int]:
        return self.author.changed_after if self.author else []

    def part(self, number: int) -> Solver:
        """A changed run takes the name and the panels of each search in turn."""
        if not (self.author and self.author.changes):
            return self
        if number not in self._parts:
            part = self._parts[number] = copy(self)
            search, marker = self.author.part(number), Solution(part=number)
            part.name, part.grows_tree, part.swaps = search.name, search.grows_tree, search.swaps
            part.narrator = self.narrator.at(marker)
        return self._parts[number]

    def make_narrator(self) -> Narrator[Any]:
        author = self.author and self.author.in_terms(self.problem.convention)
        return TraceNarrator(self, author.narrator if author else None)

    def open(self, seed: int, find_all: bool, echo: bool) -> Source:
        source = self._input.source
        search = self._play()
        if isinstance(source, Pipe):
            return PipeSource(search, source)
        return GeneratorSource(search, getattr(self.author, "batch_work", BATCH_WORK))

    def _play(self) -> Search:
        checker = EventChecker(self.problem)
        try:
            with self._input.lines() as lines:
                listing = self._listing
                ending = yield from (
                    self._play_lists(lines, checker, listing)
                    if listing
                    else self._play_events(lines, checker)
                )
        except QueensError as error:
            return Ending(Outcome.ERROR, printable(str(error)))
        if checker.solution_pending:
            yield checker.admit(Solution())
        if ending:
            return ending
        if checker.has_seen_solution and self._header.writer != WRITER:
            return Ending(Outcome.SOLVED, "The trace ends here.")
        if self._listing:
            return Ending(Outcome.GAVE_UP, "The lists end here, and none was a solution.")
        return self._cut_off("before any end line", checker.steps)

    def _play_events(self, lines: Lines, checker: EventChecker) -> _Playing:
        meanings, admit = Meanings(self._header), checker.admit
        changes = self.changed_after
        number, _ = _first_said(lines)
        try:
            for number, text in lines:
                said = meanings[text]
                if type(said) is Heartbeat:
                    yield said
                    continue
                if checker.solution_pending and type(said) is not Solution:
                    yield admit(Solution())
                if type(said) is End:
                    return self._ending(said, checker.has_seen_solution)
                if type(said) is BrokenOff:
                    return self._cut_off(f"in the middle of line {number:,}", checker.steps)
                event = admit(said)
                if changes:
                    event = replace(event, part=bisect_left(changes, checker.steps))
                yield event
        except IllegalEventError as illegal:
            return self._ended_by(number, illegal)
        return None

    def _play_lists(self, lines: Lines, checker: EventChecker, listing: Listing) -> _Playing:
        for number, text in lines:
            if not text or number % _LISTS_A_BATCH == 0:
                yield Heartbeat()
            try:
                if text.strip() and (numbers := numbers_in(text)) is not None:
                    yield from map(checker.admit, changes(checker.board.queens, numbers, listing))
            except IllegalEventError as illegal:
                return self._ended_by(number, illegal)
            if checker.solution_pending:
                yield checker.admit(Solution())
        return None

    def _ended_by(self, number: int, illegal: IllegalEventError) -> Ending:
        problem = printable(f"{Path(self._input.name).name}, line {number}: {illegal}")
        return Ending(Outcome.ERROR, problem, square=illegal.square)

    def _ending(self, end: End, solved: bool) -> Ending:
        outcome = end.outcome or (Outcome.SOLVED if solved else Outcome.GAVE_UP)
        if outcome is Outcome.SOLVED and not solved:
            raise IllegalEventError("it says that the board is solved, but no board was")
        if outcome is Outcome.IMPOSSIBLE and self.n not in UNSOLVABLE and not self.problem.pins:
            outcome = Outcome.GAVE_UP
        return Ending(
            outcome, printable(end.message) or f"The trace ends here: {in_words(outcome)}."
        )

    @staticmethod
    def _cut_off(where: str, steps: int) -> Ending:
        said = f"The trace is cut off {where}; its {plural(steps, 'step')} have been played."
        return Ending(Outcome.CANCELLED, said)


def _author(header: Header, problem: Problem) -> Solver:
    """A changed search is run again up to its changes, which must then be few and early."""
    if sum(step + 1000 for step, _ in header.at) > _MOST_RERUN:
        raise QueensError("its changes come too late")
    spec = RunSpec(make_built_in(header.algorithm, problem), header.seed or 0)
    return with_changes(spec, header.at, Names(problem.n)).solver


def _first_said(lines: Lines) -> tuple[int, str]:
    return next(((number, text) for number, text in lines if text.strip()), (1, ""))
