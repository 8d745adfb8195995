"""The wording of a trace: that of the built-in that wrote it, for as far as its facts fit."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from msgspec import convert, to_builtins

from queens_tui.engine.board import Board
from queens_tui.engine.events import Event
from queens_tui.engine.solvers.base import Solver
from queens_tui.engine.solvers.diagrams import Diagram
from queens_tui.engine.solvers.narrator import ABSENT, Call, Levels, Marks, Narrator, ShownVariables
from queens_tui.helpers.text import printable

T = TypeVar("T")
_MISFITS = ArithmeticError, LookupError, StopIteration, TypeError, ValueError
"""What a narrator raises on facts that are not its solver's."""
_HIGHEST = 1e300


class TraceNarrator(Narrator[Solver]):
    def __init__(self, solver: Solver, author: Narrator[Any] | None) -> None:
        super().__init__(solver)
        self._author = author
        self._parts: dict[Narrator[Any], TraceNarrator] = {}
        if author:
            self.pseudocode = author.pseudocode
            self.metrics, self.speed, self.overlay = author.metrics, author.speed, author.overlay
            self.scrolls = author.scrolls
            self.graphed, self.descends = author.graphed, author.descends
            self.diagram_name, self.has_stack = author.diagram_name, author.has_stack

    def at(self, event: Event | None) -> Narrator[Any]:
        if not self._author or (author := self._author.at(event)) is self._author:
            return self
        if author not in self._parts:
            self._parts[author] = TraceNarrator(self.solver, author)
        return self._parts[author]

    def levels(self, board: Board, event: Event | None) -> Levels | None:
        # `_ask`, written out: this is asked at every step.
        try:
            if self._author:
                read = self._author.levels(board, event)
                if read is None or (ABSENT <= read[0] < _HIGHEST and ABSENT <= read[1] < _HIGHEST):
                    return read
        except _MISFITS:
            pass
        return super().levels(board, event)

    def variables(self, board: Board, event: Event | None) -> ShownVariables:
        return self._ask(lambda author: author.variables(board, event), ())

    def lines_run(self, board: Board, event: Event) -> Sequence[int]:
        return self._ask(lambda author: author.lines_run(board, event), (event.line,))

    def calls(self, board: Board, event: Event | None) -> Sequence[Call]:
        return self._ask(lambda author: author.calls(board, event), ())

    def diagram(self, board: Board, event: Event | None, chosen: int | None) -> Diagram | None:
        return self._ask(lambda author: _sound(author.diagram(board, event, chosen)), None)

    def marks(self, board: Board, event: Event | None) -> Marks:
        marks = self._ask(lambda author: author.marks(board, event), Marks())
        rows = (row for row in (marks.scored_row, marks.dead_row) if row is not None)
        return marks if all(type(row) is int and 0 <= row < self.n for row in rows) else Marks()

    def explain(self, board: Board, event: Event) -> str:
        said = self._ask(lambda author: author.explain(board, event), super().explain(board, event))
        return printable(said if event.part else f"{said} {event.note}".rstrip())

    def _ask(self, question: Callable[[Narrator[Any]], T], otherwise: T) -> T:
        try:
            return question(self._author) if self._author else otherwise
        except _MISFITS:
            return otherwise


def _sound(diagram: Diagram | None) -> Diagram | None:
    return diagram and convert(to_builtins(diagram), type(diagram))
