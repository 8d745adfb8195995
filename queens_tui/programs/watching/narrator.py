"""The wording of a program's steps, and the lines, calls and variables behind each."""

import re
from collections.abc import Sequence
from typing import ClassVar, NamedTuple, Protocol

from queens_tui.engine.board import Board
from queens_tui.engine.events import Event, Load, Reject
from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers.narrator import (
    Call,
    Narrator,
    ShownVariable,
    facts_of,
)
from queens_tui.helpers.text import plural, printable
from queens_tui.programs.analysis.line_log import LineLog, LoggedLine, ProgramFacts, unpack
from queens_tui.programs.analysis.records import RETURNED
from queens_tui.programs.plan import Plan
from queens_tui.programs.reports import BoardReport, FinalReport

_PRINTED_LINES = 10


class Watched(Protocol):
    summary: ClassVar[str]
    name: str
    problem: Problem
    plan: Plan
    board_report: BoardReport | None

    @property
    def pseudocode(self) -> Sequence[str]: ...

    @property
    def final_report(self) -> FinalReport | None: ...


class LineRun(NamedTuple):
    """One line of the source, counted from 0, and how things stood when it had run."""

    line: int
    calls: Sequence[Call]
    variables: Sequence[ShownVariable]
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
        if solver.board_report and not solver.board_report.depth_first:
            self.graph_attacks()
            self.speed = 2

    def introduce(self, board: Board) -> str:
        board_report = self.solver.board_report
        return board_report.sentence if board_report else "There is no board, but it steps by line."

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
        """The sentence of the mistake, at its step. That of a crash is the run's ending."""
        final_report = self.solver.final_report
        mistake = final_report.trace.mistake if final_report else None
        is_here = mistake and not mistake.crash and mistake.step == _step(event)
        return mistake.sentence if mistake and is_here else ""

    def lines_run(self, board: Board, event: Event) -> Sequence[int]:
        """Those of the step's own call, which ends on the step's line."""
        lines = _log(event).lines
        depth = len(lines[-1].calls)
        ran = [one.line for one in lines if len(one.calls) == depth]
        return [*dict.fromkeys(line for line in ran if line != event.line), event.line]

    def variables(self, board: Board, event: Event | None) -> Sequence[ShownVariable]:
        if failure := self._failure(event):
            # Those that the line names are lit, which also keeps them in view.
            named = re.findall(r"\w+", "".join(self.pseudocode[failure.line : failure.line + 1]))
            return [
                one._replace(lit=(one.value if one.name.rpartition(".")[2] in named else ""))
                for one in failure.variables
            ]
        if event is None:
            return ()
        log = _log(event)
        return _variables(log.lines[-1], log.changed)

    def calls(self, board: Board, event: Event | None) -> Sequence[Call]:
        if failure := self._failure(event):
            return failure.calls
        return _calls(_log(event).lines[-1], self.solver.plan) if event else ()

    def printed(self, event: Event | None) -> Sequence[str]:
        """The last step also has what was printed after it."""
        if after := self.lines_after(event).lines:
            return after[-1].printed
        return _printed(_log(event).lines[-1]) if event else ()

    def lines_before(self, event: Event | None) -> LinesRun:
        """The lines that ran from the step before up to this one, whose own line is the last."""
        return _lines(_log(event), self.solver.plan) if event else LinesRun(())

    def lines_after(self, event: Event | None) -> LinesRun:
        """If this is the program's last step, the lines that it ran afterwards."""
        final_report = self.solver.final_report
        if final_report and final_report.last_lines and final_report.steps == _step(event):
            return _lines(unpack(final_report.last_lines), self.solver.plan)
        return LinesRun(())

    def _failure(self, event: Event | None) -> LineRun | None:
        """If the program crashed after this step, how things stood when it did."""
        final_report = self.solver.final_report
        crashed = final_report and final_report.crashed
        return next(reversed(self.lines_after(event).lines), None) if crashed else None

    def _listing(self, queens: Sequence[int]) -> str:
        short = len(queens) <= 20
        return f"{' '.join(map(self.names.col_label, queens))}, with " if short else "one with "


def _step(event: Event | None) -> int:
    return facts_of(event, ProgramFacts).step if event else 0


def _log(event: Event) -> LineLog:
    return unpack(facts_of(event, ProgramFacts).log)


def _lines(log: LineLog, plan: Plan) -> LinesRun:
    lines = [
        LineRun(one.line, _calls(one, plan), _variables(one, one.changed), _printed(one))
        for one in log.lines
    ]
    return LinesRun(lines, log.skipped)


def _variables(line: LoggedLine, changed: frozenset[str]) -> list[ShownVariable]:
    texts = {name: printable(text) for name, text in line.variables.items()}
    labels = {name: "returns" if name == RETURNED else printable(name) for name in texts}
    return [
        ShownVariable(labels[name], text, text * (name in changed)) for name, text in texts.items()
    ]


def _calls(line: LoggedLine, plan: Plan) -> list[Call]:
    return [Call(title, plan.place(at)) for title, at in line.calls]


def _printed(line: LoggedLine) -> list[str]:
    return [printable(text.expandtabs(4)) for text in line.printed.splitlines()[-_PRINTED_LINES:]]
