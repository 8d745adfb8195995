"""The words for a changed run: each step gets those of the search that made it."""

from collections.abc import Sequence
from typing import Any

from queens_tui.engine.board import Board
from queens_tui.engine.events import Event, Load, Outcome, Reject, Remove, is_by_hand
from queens_tui.engine.solvers.base import Solver
from queens_tui.engine.solvers.diagrams import Diagram
from queens_tui.engine.solvers.narrator import ABSENT, Call, Levels, Marks, Narrator, ShownVariables
from queens_tui.helpers.text import plural

_LOOKS = (
    "metrics",
    "graphed",
    "descends",
    "scrolls",
    "has_stack",
    "diagram_name",
    "speed",
    "overlay",
    "pseudocode",
)


def _narrators(solver: Solver) -> list[Narrator[Any]]:
    return [solver.part(number).narrator for number in range(len(solver.changes) + 1)]


class SteeredNarrator(Narrator[Solver]):
    """There is one for each part, which looks like that part's own, and one for the whole run."""

    def __init__(self, solver: Solver, like: Narrator[Any], parts: list[Narrator[Any]]) -> None:
        super().__init__(solver)
        vars(self).update({name: getattr(like, name) for name in _LOOKS})
        self._like, self._parts = like, parts
        self._own = _narrators(solver)

    @classmethod
    def of(cls, solver: Solver) -> "SteeredNarrator":
        """The whole run graphs attacks, if any part of it does."""
        own, parts = _narrators(solver), list[Narrator[Any]]()
        parts += [cls(solver, like, parts) for like in own]
        whole = cls(solver, max(reversed(own), key=lambda like: like.descends), parts)
        whole._like = own[0]  # Before any step, the levels are those of the first search.
        return whole

    def at(self, event: Event | None) -> Narrator[Any]:
        return self._parts[event.part if event else 0]

    def _asked(self, event: Event | None) -> tuple[Narrator[Any], Event | None]:
        """A search knows nothing of a step by hand, and sees only the board that it left."""
        if event is None:
            return self._own[0], None
        if is_by_hand(event) and isinstance(event, Remove):
            return Narrator(self.solver), None  # The search could not have made this board.
        return self._own[event.part], None if is_by_hand(event) else event

    def levels(self, board: Board, event: Event | None) -> Levels | None:
        own, seen = self._asked(event) if event else (self._like, None)
        if own.metrics[0] != self.metrics[0] and own.metrics[1] != self.metrics[1]:
            return None if type(event) is Reject else (ABSENT, ABSENT)
        if (levels := own.levels(board, seen)) is None or own.metrics == self.metrics:
            return levels
        first, second = (
            level if name == ours else ABSENT
            for level, name, ours in zip(levels, own.metrics, self.metrics, strict=True)
        )
        return first, second

    def variables(self, board: Board, event: Event | None) -> ShownVariables:
        own, seen = self._asked(event)
        return own.variables(board, seen)

    def lines_run(self, board: Board, event: Event) -> Sequence[int]:
        return () if is_by_hand(event) else self._own[event.part].lines_run(board, event)

    def calls(self, board: Board, event: Event | None) -> Sequence[Call]:
        own, seen = self._asked(event)
        return own.calls(board, seen)

    def diagram(self, board: Board, event: Event | None, chosen: int | None) -> Diagram | None:
        own, seen = self._asked(event)
        return own.diagram(board, seen, chosen)

    def marks(self, board: Board, event: Event | None) -> Marks:
        own, seen = self._asked(event)
        return own.marks(board, seen)

    def introduce(self, board: Board) -> str:
        return self._own[0].introduce(board)

    def explain(self, board: Board, event: Event) -> str:
        if not is_by_hand(event):
            said = self._own[event.part].explain(board, event)
        elif not isinstance(event, Load):
            said = super().explain(board, event)
        elif board.placed == self.n:
            said = f"The board is filled at random, and has {plural(board.attacks, 'attack')}."
        else:
            said = "The board is cleared. The queens that are safe are put back."
        return f"{event.note} {said}".lstrip()

    def conclude(self, outcome: Outcome, board: Board, solutions: int) -> str:
        return self._own[-1].conclude(outcome, board, solutions)
