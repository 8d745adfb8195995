"""Playing a trace: a solver whose events come from a file, and are trusted with nothing."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated, Any, TextIO

from msgspec import DecodeError, Meta, Struct, ValidationError, json

from queens_tui.encodings import open_text
from queens_tui.engine.events import NOWHERE, Ending, Event, Heartbeat, Load, Outcome, Solution
from queens_tui.engine.outside.referee import FoulError, Referee
from queens_tui.engine.phrases import USUAL, By, Convention
from queens_tui.engine.problem import MAX_WATCHED_N, UNSOLVABLE, Problem
from queens_tui.engine.runs.spec import MAX_SEED, RunSpec
from queens_tui.engine.solvers import make_built_in
from queens_tui.engine.solvers.base import Origin, Solver
from queens_tui.engine.solvers.narrator import Narrator
from queens_tui.engine.sources import GeneratorSource, Search, Source
from queens_tui.errors import QueensError
from queens_tui.formats.trace import KINDS, VERSION, WRITER
from queens_tui.formats.trace_narrator import TraceNarrator
from queens_tui.text import listed, plural, printable

_LONGEST_LINE = 32 * 2**20
_LINES_A_BATCH = 200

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
    queens: tuple[int, ...] | None = None
    attacker: int = NOWHERE
    after: Outcome | None = None
    line: Small = NOWHERE
    work: int | None = None
    facts: tuple[Fact, ...] = ()
    note: str = ""
    outcome: Outcome | None = None
    message: str = ""


def open_trace(
    path: Path, encoding: str | None = None, habit: Convention = USUAL, by: By | None = None
) -> RunSpec:
    """Read a trace's header. Its events are read as they are played.

    It is shown as `by` says, else as its header does, else by habit.
    """
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113
        raise QueensError(f"cannot read {path}: a trace must be an ordinary file")
    with open_text(path, encoding) as file:
        number, text = next(_lines(file), (1, ""))
    try:
        header = json.decode(text, type=_Header)
        if header.version != VERSION:
            raise QueensError(f"it is version {header.version}, and this release reads {VERSION}")
        problem = Problem(header.n, header.pins, header.start, habit.unless(by or header.by))
    except (DecodeError, RecursionError, QueensError) as error:
        expected = 'a trace starts with a line such as {"version": 1, "n": 8}'
        raise QueensError(f"{path}, line {number}: {expected} ({error})") from None
    return RunSpec(TraceSolver(problem, path, header, encoding), header.seed or 0, header.all)


class TraceSolver(Solver):
    """A trace of a built-in has that algorithm as its `author`."""

    origin = Origin.TRACE
    max_n = MAX_WATCHED_N
    takes_start = True

    def __init__(self, problem: Problem, path: Path, header: _Header, encoding: str | None) -> None:
        self.path, self._encoding, self._ours = path, encoding, header.writer == WRITER
        self.name = printable(header.algorithm.partition(":")[0] or path.name)[:24]
        self._by_columns = header.by is By.COLUMNS
        self.author: Solver | None = None
        with suppress(QueensError):
            self.author = make_built_in(header.algorithm, problem) if self._ours else None
        if author := self.author:
            self.pseudocode, self.stuck_line = author.pseudocode, author.stuck_line
            self.grows_tree = author.grows_tree
        self.randomised = header.seed is not None and (not author or author.randomised)
        super().__init__(problem)

    @property
    def algorithm(self) -> str:
        return str(self.path)

    @property
    def title(self) -> str:
        return self.author.title if self.author else self.name

    def make_narrator(self) -> Narrator[Any]:
        author = self.author and self.author.in_terms(self.problem.convention)
        return TraceNarrator(self, author.narrator if author else None)

    def open(self, seed: int, find_all: bool, echo: bool) -> Source:
        return GeneratorSource(self._play())

    def _play(self) -> Search:
        referee, number, steps, solved = Referee(self.problem), 0, 0, False
        try:
            with open_text(self.path, self._encoding) as file:
                lines = _lines(file)
                next(lines, None)
                for number, text in lines:
                    line = _decode(text)
                    kind = line.event.lower() if line else ""
                    if referee.owes_solution and kind != "solution":
                        solved, steps = True, steps + 1
                        yield referee.admit(Solution())
                    if line is None:
                        return self._cut_off(f"in the middle of line {number:,}", steps)
                    if kind == "end":
                        return self._ending(line, solved)
                    if self._by_columns:
                        line.row, line.col = line.col, line.row
                    yield referee.admit(_event(kind, line))
                    solved, steps = solved or kind == "solution", steps + 1
                    if number % _LINES_A_BATCH == 0:
                        yield Heartbeat()
        except FoulError as foul:
            problem = printable(f"{self.path.name}, line {number}: {foul}")
            return Ending(Outcome.ERROR, problem, square=foul.square)
        except QueensError as error:
            return Ending(Outcome.ERROR, printable(str(error)))
        if referee.owes_solution:
            solved, steps = True, steps + 1
            yield Solution()
        if solved and not self._ours:
            return Ending(Outcome.SOLVED, "The trace ends here.")
        return self._cut_off("before any end line", steps)

    def _ending(self, line: _Line, solved: bool) -> Ending:
        outcome = line.outcome or (Outcome.SOLVED if solved else Outcome.GAVE_UP)
        if outcome is Outcome.SOLVED and not solved:
            raise FoulError("it ends as solved, but the board never was")
        if outcome is Outcome.IMPOSSIBLE and self.n not in UNSOLVABLE and not self.problem.pins:
            outcome = Outcome.GAVE_UP
        return Ending(outcome, printable(line.message) or f"The trace ends here: {outcome}.")

    @staticmethod
    def _cut_off(where: str, steps: int) -> Ending:
        said = f"The trace is cut off {where}; its {plural(steps, 'step')} have been played."
        return Ending(Outcome.CANCELLED, said)


def _lines(file: TextIO) -> Iterator[tuple[int, str]]:
    for number in count(1):
        if not (text := file.readline(_LONGEST_LINE)):
            return
        if len(text) == _LONGEST_LINE:
            raise QueensError(
                f"{file.name}, line {number}: longer than {_LONGEST_LINE:,} characters"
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
    fields: dict[str, Any] = {"line": line.line, "facts": line.facts, "note": line.note}
    if line.facts and isinstance(line.facts[0], str):
        # Version 1 also holds what a user's solver printed among the facts.
        fields |= {"facts": (), "note": " ".join(map(str, line.facts))}
    needed = {Load: ("queens",), Solution: ()}.get(KINDS[kind], ("row", "col"))
    for name in (*needed, "work", "attacker", "after"):
        value = getattr(line, name)
        if value is None and name in needed:
            raise FoulError(f'a {kind} event needs "{name}"')
        if value is not None and name in KINDS[kind].__struct_fields__:
            fields[name] = value
    return KINDS[kind](**fields)
