"""The wording of a program's steps, and the lines, calls and variables behind each."""

import re
from collections.abc import Sequence
from typing import ClassVar, NamedTuple, Protocol

from queens_tui.engine.board import Board
from queens_tui.engine.events import Event, Load, Reject
from queens_tui.engine.outside.programs.moments import RETURNED
from queens_tui.engine.outside.programs.trail import ProgramFacts, Trail, TrailLine, unpack
from queens_tui.engine.outside.reports import Closing, Finding
from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers.narrator import ABSENT, Call, Levels, Narrator, Variable, facts_of
from queens_tui.text import plural, printable

_PRINTED_LINES = 10


class Watched(Protocol):
    summary: ClassVar[str]
    name: str
    problem: Problem
    finding: Finding | None

    @property
    def pseudocode(self) -> Sequence[str]: ...

    @property
    def closing(self) -> Closing | None: ...


class LineRun(NamedTuple):
    """One line of the source, counted from 0, and how things stood when it had run."""

    line: int
    calls: Sequence[Call]
    variables: Sequence[Variable]
    printed: Sequence[str]


class LinesRun(NamedTuple):
    lines: Sequence[LineRun]
    skipped: int = 0
    """How many ran before these and were not kept."""


class ProgramNarrator(Narrator[Watched]):
    has_stack = True

    def __init__(self, solver: Watched) -> None:
        super().__init__(solver)
        self.pseudocode = solver.pseudocode
        if solver.finding and not solver.finding.depth_first:
            self.graphed, self.descends, self.speed = (0,), True, 2

    def introduce(self, board: Board) -> str:
        finding = self.solver.finding
        return finding.sentence if finding else "There is no board to play, but it steps by line."

    def levels(self, board: Board, event: Event | None) -> Levels:
        """A local search has no cost until its board is full."""
        waiting = self.descends and board.placed < board.n
        return ABSENT if waiting else board.attacks, board.placed

    def explain(self, board: Board, event: Event) -> str:
        if warning := self.warning(event):
            return warning
        said = super().explain(board, event)
        if isinstance(event, Load) and not event.after:
            said = (
                f"The board is now {self._listing(event.queens)}{plural(board.attacks, 'attack')}."
            )
        elif isinstance(event, Reject) and event.attacker < 0:
            said = f"It passes over {self.names.square((event.row, event.col))}, which is safe."
        return f"{said} {event.note}".rstrip()

    def warning(self, event: Event | None) -> str:
        """The sentence of the fault, at its step. That of a crash is the run's ending."""
        closing = self.solver.closing
        fault = closing and closing.fault
        return fault.sentence if fault and not fault.crash and fault.step == _step(event) else ""

    def lines_run(self, board: Board, event: Event) -> Sequence[int]:
        """Those of the step's own call, which ends on the step's line."""
        lines = _trail(event).lines
        depth = len(lines[-1].calls)
        ran = [one.line for one in lines if len(one.calls) == depth]
        return [*dict.fromkeys(line for line in ran if line != event.line), event.line]

    def variables(self, board: Board, event: Event | None) -> Sequence[Variable]:
        if failure := self._failure(event):
            # Those that the line names are lit, which also keeps them in view.
            named = re.findall(r"\w+", "".join(self.pseudocode[failure.line : failure.line + 1]))
            return [
                one._replace(lit=one.value * (one.name.rpartition(".")[2] in named))
                for one in failure.variables
            ]
        if event is None:
            return ()
        trail = _trail(event)
        return _variables(trail.lines[-1], trail.changed)

    def calls(self, board: Board, event: Event | None) -> Sequence[Call]:
        if failure := self._failure(event):
            return failure.calls
        return _calls(_trail(event).lines[-1]) if event else ()

    def printed(self, event: Event | None) -> Sequence[str]:
        """The last step also has what was printed after it."""
        if after := self.lines_after(event).lines:
            return after[-1].printed
        return _printed(_trail(event).lines[-1]) if event else ()

    def lines_before(self, event: Event | None) -> LinesRun:
        """The lines that ran from the step before up to this one, whose own line is the last."""
        return _lines(_trail(event)) if event else LinesRun(())

    def lines_after(self, event: Event | None) -> LinesRun:
        """If this is the program's last step, the lines that it ran afterwards."""
        closing = self.solver.closing
        if closing and closing.epilogue and closing.steps == _step(event):
            return _lines(unpack(closing.epilogue))
        return LinesRun(())

    def _failure(self, event: Event | None) -> LineRun | None:
        """If the program crashed after this step, how things stood when it did."""
        closing = self.solver.closing
        crashed = closing and closing.fault and closing.fault.crash
        return next(reversed(self.lines_after(event).lines), None) if crashed else None

    def _listing(self, queens: Sequence[int]) -> str:
        short = len(queens) <= 20
        return f"{' '.join(map(self.names.col_label, queens))}, with " if short else "one with "


def _step(event: Event | None) -> int:
    return facts_of(event, ProgramFacts).step if event else 0


def _trail(event: Event) -> Trail:
    return unpack(facts_of(event, ProgramFacts).trail)


def _lines(trail: Trail) -> LinesRun:
    lines = [
        LineRun(one.line, _calls(one), _variables(one, one.changed), _printed(one))
        for one in trail.lines
    ]
    return LinesRun(lines, trail.skipped)


def _variables(line: TrailLine, changed: frozenset[str]) -> list[Variable]:
    texts = {name: printable(text) for name, text in line.variables.items()}
    return [
        Variable("returns" if name == RETURNED else printable(name), text, text * (name in changed))
        for name, text in texts.items()
    ]


def _calls(line: TrailLine) -> list[Call]:
    return [Call(title, f"line {at + 1}") for title, at in line.calls]


def _printed(line: TrailLine) -> list[str]:
    return [printable(text.expandtabs(4)) for text in line.printed.splitlines()[-_PRINTED_LINES:]]
