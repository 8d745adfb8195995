"""Playing a trace: a solver whose events come from a file, and are trusted with nothing."""

import os
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TextIO

from msgspec import DecodeError, Meta, Struct, ValidationError, json

from queens_tui.encodings import open_text
from queens_tui.engine.events import (
    NOWHERE,
    Ending,
    Event,
    Heartbeat,
    Load,
    Outcome,
    Solution,
    Swap,
)
from queens_tui.engine.outside.referee import FoulError, Referee
from queens_tui.engine.phrases import USUAL, By, Convention
from queens_tui.engine.problem import MAX_WATCHED_N, UNSOLVABLE, Problem, check_size
from queens_tui.engine.runs.spec import MAX_SEED, RunSpec
from queens_tui.engine.solvers import make_built_in
from queens_tui.engine.solvers.base import Origin, Solver
from queens_tui.engine.solvers.narrator import Narrator
from queens_tui.engine.sources import GeneratorSource, Search, Source
from queens_tui.errors import QueensError
from queens_tui.formats.piped import LONGEST_LINE, Pipe, PipeSource
from queens_tui.formats.trace import KINDS, VERSION, WRITER
from queens_tui.formats.trace_lists import Listing, changes, numbers_in, survey
from queens_tui.formats.trace_narrator import TraceNarrator
from queens_tui.text import listed, plural, printable

_LINES_A_BATCH = 200
_NEEDED: dict[type, tuple[str, ...]] = {Load: ("queens",), Swap: ("row", "other"), Solution: ()}

Small = Annotated[int, Meta(ge=-(2**31), lt=2**31)]
Fact = Small | float | str | list[list[Small]]


class _Header(Struct):
    n: Annotated[int, Meta(ge=1, le=MAX_WATCHED_N)]
    version: int = VERSION
    algorithm: str = ""
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)] | None = None
    all: bool = False
    pins: tuple[int, ...] | None = None
    start: tuple[int, ...] | None = None
    by: By | None = None
    writer: str = ""


class _Line(Struct):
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


class _Input(NamedTuple):
    source: Path | Pipe
    encoding: str | None

    @property
    def name(self) -> str:
        return "standard input" if isinstance(self.source, Pipe) else str(self.source)

    def lines(self) -> Generator[tuple[int, str] | None, None, None]:
        if isinstance(self.source, Pipe):
            yield from self.source.lines()
        else:
            with open_text(self.source, self.encoding) as file:
                yield from _lines(file)


def open_trace(
    source: Path | Pipe,
    encoding: str | None = None,
    habit: Convention = USUAL,
    by: By | None = None,
    n: int | None = None,
    base: int | None = None,
) -> RunSpec:
    """Read a trace's header. Its events are read as they are played.

    It is shown as `by` says, else as its header does, else by habit. `n` and `base` are for a
    trace of bare lists, which has no header.
    """
    if isinstance(source, Path) and os.path.exists(source) and not os.path.isfile(source):  # noqa: PTH110, PTH113
        raise QueensError(
            f"cannot read {source}: a trace must be an ordinary file, or - for a pipe"
        )
    given = _Input(source, encoding)
    with closing(given.lines()) as lines:
        number, text = next(filter(None, lines), (1, ""))
    listing = None
    if '"' not in text or not text.lstrip().startswith("{"):
        with closing(given.lines()) as lines:
            listing = survey(lines, n, base)
    try:
        if listing:
            check_size(listing.n)
        header = _Header(listing.n) if listing else json.decode(text, type=_Header)
        if not 1 <= header.version <= VERSION:
            raise QueensError(
                f"it is version {header.version}, and this release reads up to {VERSION}"
            )
        problem = Problem(header.n, header.pins, header.start, habit.unless(by or header.by))
    except (DecodeError, RecursionError, QueensError) as error:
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
        self, problem: Problem, given: _Input, header: _Header, listing: Listing | None
    ) -> None:
        self._input, self._listing, self._ours = given, listing, header.writer == WRITER
        self.name = printable(header.algorithm.partition(":")[0] or Path(given.name).name)[:24]
        self._version = header.version
        self._by_columns = header.by is By.COLUMNS
        self.author: Solver | None = None
        with suppress(QueensError):
            self.author = make_built_in(header.algorithm, problem) if self._ours else None
        if author := self.author:
            self.pseudocode, self.stuck_line = author.pseudocode, author.stuck_line
            self.grows_tree, self.swaps = author.grows_tree, author.swaps
        self.randomised = header.seed is not None and (not author or author.randomised)
        super().__init__(problem)

    @property
    def algorithm(self) -> str:
        return "-" if isinstance(self._input.source, Pipe) else self._input.name

    @property
    def title(self) -> str:
        return self.author.title if self.author else self.name

    def make_narrator(self) -> Narrator[Any]:
        author = self.author and self.author.in_terms(self.problem.convention)
        return TraceNarrator(self, author.narrator if author else None)

    def open(self, seed: int, find_all: bool, echo: bool) -> Source:
        source = self._input.source
        search = self._play()
        return PipeSource(search, source) if isinstance(source, Pipe) else GeneratorSource(search)

    def _play(self) -> Search:
        referee, number, steps, solved = Referee(self.problem), 0, 0, False
        header_passed = self._listing is not None
        try:
            with closing(self._input.lines()) as lines:
                for turn, numbered in enumerate(lines, 1):
                    if numbered is None or turn % _LINES_A_BATCH == 0:
                        yield Heartbeat()
                    if numbered is None:
                        continue
                    number, text = numbered
                    if not header_passed:
                        header_passed = True
                        continue
                    for said in self._read(text, referee):
                        if said is None:
                            return self._cut_off(f"in the middle of line {number:,}", steps)
                        if isinstance(said, _Line):
                            return self._ending(said, solved)
                        yield referee.admit(said)
                        solved, steps = solved or isinstance(said, Solution), steps + 1
        except FoulError as foul:
            problem = printable(f"{Path(self._input.name).name}, line {number}: {foul}")
            return Ending(Outcome.ERROR, problem, square=foul.square)
        except QueensError as error:
            return Ending(Outcome.ERROR, printable(str(error)))
        if referee.owes_solution:
            solved, steps = True, steps + 1
            yield Solution()
        if solved and not self._ours:
            return Ending(Outcome.SOLVED, "The trace ends here.")
        if self._listing:
            return Ending(Outcome.GAVE_UP, "The lists end here, and none was a solution.")
        return self._cut_off("before any end line", steps)

    def _read(self, text: str, referee: Referee) -> Iterator[Event | _Line | None]:
        """A line's events, each admitted before the next is made. Or its end line, or None."""
        if self._listing:
            if (numbers := numbers_in(text)) is not None:
                yield from changes(referee.board.queens, numbers, self._listing)
            if referee.owes_solution:
                yield Solution()
            return
        line = _decode(text)
        kind = line.event.lower() if line else ""
        if referee.owes_solution and kind != "solution":
            yield Solution()
        if line is None or kind == "end":
            yield line
            return
        if kind == "swap" and self._version < 2:
            raise FoulError('a swap needs "version": 2 in the header')
        first = "col" if self._by_columns else "row"
        if kind == "swap" and getattr(line, first) is None:
            raise FoulError(f'a swap event needs "{first}"')
        if self._by_columns:
            line.row, line.col = line.col, line.row
        yield _event(kind, line)

    def _ending(self, line: _Line, solved: bool) -> Ending:
        outcome = line.outcome or (Outcome.SOLVED if solved else Outcome.GAVE_UP)
        if outcome is Outcome.SOLVED and not solved:
            raise FoulError("it ends as solved, but the board never was")
        if outcome is Outcome.IMPOSSIBLE and self.n not in UNSOLVABLE and not self.problem.pins:
            outcome = Outcome.GAVE_UP
        return Ending(outcome, printable(line.message or "") or f"The trace ends here: {outcome}.")

    @staticmethod
    def _cut_off(where: str, steps: int) -> Ending:
        said = f"The trace is cut off {where}; its {plural(steps, 'step')} have been played."
        return Ending(Outcome.CANCELLED, said)


def _lines(file: TextIO) -> Iterator[tuple[int, str]]:
    for number in count(1):
        if not (text := file.readline(LONGEST_LINE)):
            return
        if len(text) == LONGEST_LINE:
            raise QueensError(
                f"{file.name}, line {number}: longer than {LONGEST_LINE:,} characters"
            )
        if text.strip():
            yield number, text


def _decode(text: str) -> _Line | None:
    """None for a last line that breaks off."""
    try:
        return json.decode(text, type=_Line)
    except (DecodeError, RecursionError) as error:
        if text.endswith("\n") or isinstance(error, ValidationError):
            raise FoulError(f"this is no event ({error})") from None
        return None


def _event(kind: str, line: _Line) -> Event:
    if kind not in KINDS:
        raise FoulError(f"the event must be {listed([*KINDS, 'end'])}, not {line.event!r:.30}")
    fields: dict[str, Any] = {
        # Another language's `line` may be the text of one, which there is no source to light.
        "line": line.line if type(line.line) is int and abs(line.line) < 2**31 else NOWHERE,
        "facts": line.facts or (),
        "note": "" if line.note is None else str(line.note),
    }
    if line.facts and isinstance(line.facts[0], str):
        # Version 1 also holds what a user's solver printed among the facts.
        fields |= {"facts": (), "note": " ".join(map(str, line.facts))}
    needed = _NEEDED.get(KINDS[kind], ("row", "col"))
    for name in (*needed, "work", "attacker", "after"):
        value = getattr(line, name)
        if value is None and name in needed:
            raise FoulError(f'a {kind} event needs "{name}"')
        if value is not None and name in KINDS[kind].__struct_fields__:
            fields[name] = value
    return KINDS[kind](**fields)
