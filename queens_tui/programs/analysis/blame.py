"""The line of a program that must change, where its trace shows one."""

from collections.abc import Sequence

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import NOWHERE
from queens_tui.programs.analysis.records import Record
from queens_tui.programs.plan import Plan
from queens_tui.text import listed

_ENOUGH = 60


def direction(one: Square, other: Square) -> str:
    if one[1] == other[1]:
        return "|"
    return "/" if sum(one) == sum(other) else "\\"


class SquareTests:
    """The lines that test a square are the conditions that run before one is refused."""

    def __init__(self, plan: Plan | None) -> None:
        self._plan, self._seen, self.is_learning = plan, 0, True
        self._lines: set[int] = set()
        self._refusing: dict[str, int] = {}
        """The line that refuses a square which is attacked in only this direction."""

    def note_refusal(self, square: Square, board: Board, records: Sequence[Record]) -> None:
        """`records` are those of this square alone."""
        self._seen += 1
        self.is_learning = self._seen < _ENOUGH
        if lines := self._among(records):
            self._lines.update(lines)
            directions = {direction(square, other) for other in board.attackers(*square)}
            if len(directions) == 1:
                self._refusing[directions.pop()] = lines[-1]

    def letting_through(self, queen: Square, attacker: Square) -> tuple[int, str]:
        """The line, and a sentence on it."""
        along = self._refusing.get(direction(queen, attacker))
        idle = sorted(self._lines - set(self._refusing.values()))
        lines = [along] if along is not None else idle or sorted(self._lines)
        if not (lines and self._plan):
            return NOWHERE, ""
        places = listed(map(self._plan.place, lines), "and")
        said = f"The test at {places} lets" if len(lines) == 1 else f"The tests at {places} let"
        return lines[-1], f" {said} her through."

    def refusing(self, records: Sequence[Record]) -> tuple[int, str]:
        if not ((lines := self._among(records)) and self._plan):
            return NOWHERE, ""
        return lines[-1], f" The test at {self._plan.place(lines[-1])} refuses it."

    def _among(self, records: Sequence[Record]) -> list[int]:
        tests = self._plan.facts.test_lines if self._plan else frozenset()
        ran = (record for record in records if record.call.in_main_file and not record.loops)
        return [record.line - 1 for record in ran if record.line - 1 in tests]
