"""The rules that events from outside must keep."""

import operator

from msgspec.structs import replace

from queens_tui.engine.board import Square
from queens_tui.engine.events import (
    NOWHERE,
    Event,
    Load,
    Move,
    Outcome,
    Place,
    Reject,
    Remove,
    Solution,
    Swap,
)
from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers.swaps import swap

_MOST_WORK = 10**12


class FoulError(Exception):
    """An event broke a rule. The message says which, and what the likely slip was."""

    def __init__(self, problem: str, square: Square | None = None) -> None:
        super().__init__(problem)
        self.square = square


class Referee:
    """Follows the board, so as to check each event and to fill in what it left out."""

    def __init__(self, problem: Problem) -> None:
        self.board = problem.board()
        self.owes_solution = self.board.solved
        """The board has just become solved, and no `Solution` has said so yet."""
        self._problem = problem

    def admit(self, event: Event) -> Event:
        """The event as it is to be played, in which every number is a plain `int`."""
        if not 0 <= (work := _whole(event.work, "work")) <= _MOST_WORK:
            raise FoulError(f"work must be from 0 to {_MOST_WORK:,}")
        if work is not event.work:
            event = replace(event, work=work)
        if isinstance(event, Solution):
            if not self.board.solved:
                raise FoulError("it claims a solution, but the board is not solved")
            self.owes_solution = False
            return event
        if isinstance(event, Swap):
            event = self._swap(event)
        else:
            event = self._load(event) if isinstance(event, Load) else self._play(event)
        self.owes_solution = self.board.solved and not isinstance(event, Reject)
        return event

    def _play(self, event: Place | Remove | Move | Reject) -> Event:
        board, row, col = self.board, _whole(event.row, "the row"), _whole(event.col, "the column")
        call = f"{type(event).__name__}({row}, {col})"
        if not (0 <= row < board.n and 0 <= col < board.n):
            raise FoulError(
                f"{call} is off the board: rows and columns run from 0 to {board.n - 1}"
            )
        here = board.queens[row]
        if isinstance(event, Reject):
            return replace(event, row=row, col=col, attacker=self._attacker(event, row, col))
        if self._problem.pinned(row):
            raise FoulError(f"{call} touches row {row}, whose queen is pinned", (row, col))
        if isinstance(event, Place):
            if here != NOWHERE:
                raise FoulError(
                    f"{call}, but row {row} still has a queen in column {here}. "
                    f"Is a Remove({row}, {here}) missing after backtracking?",
                    (row, col),
                )
            board.place(row, col)
        elif here == NOWHERE:
            raise FoulError(f"{call}, but there is no queen in row {row}", (row, col))
        elif isinstance(event, Move):
            board.move(row, col)
            return replace(event, row=row, col=col, origin=here)
        elif here != col:
            problem = f"{call}, but no queen is there: row {row} has it in column {here}"
            raise FoulError(problem, (row, col))
        else:
            board.remove(row)
        return replace(event, row=row, col=col)

    def _swap(self, event: Swap) -> Swap:
        board = self.board
        row, other = _whole(event.row, "the row"), _whole(event.other, "the other row")
        call = f"Swap({row}, {other})"
        for one in (row, other):
            if not 0 <= one < board.n:
                raise FoulError(f"{call} is off the board: rows run from 0 to {board.n - 1}")
            if board.queens[one] == NOWHERE:
                raise FoulError(f"{call}, but there is no queen in row {one}")
            if self._problem.pinned(one):
                raise FoulError(f"{call} touches row {one}, whose queen is pinned")
        swap(board, row, other)
        return replace(event, row=row, other=other)

    def _attacker(self, event: Reject, row: int, col: int) -> int:
        rows = [attacker for attacker, _ in self.board.attackers(row, col)]
        if event.facts and event.attacker == NOWHERE:
            return NOWHERE  # A recorded built-in refused it for a reason of its own.
        named = _whole(event.attacker, "the attacker")
        return named if named in rows else rows[0] if rows else NOWHERE

    def _load(self, event: Load) -> Load:
        n = self.board.n
        try:
            queens = tuple(_whole(col, "each column") for col in event.queens)
        except TypeError:
            queens = ()
        if len(queens) != n or not all(NOWHERE <= col < n for col in queens):
            raise FoulError(f"Load needs {n} columns, each from 0 to {n - 1}, or -1 for none")
        pins = self._problem.pins or ()
        if any(pin not in (NOWHERE, col) for pin, col in zip(pins, queens, strict=False)):
            raise FoulError("Load moves a pinned queen")
        self.board.load(queens)
        after = event.after if isinstance(event.after, Outcome) else Outcome.GAVE_UP
        return replace(event, queens=queens, after=None if event.after is None else after)


def _whole(value: int, what: str) -> int:
    try:
        return int(operator.index(value))
    except TypeError:
        raise FoulError(f"{what} must be a whole number, not {value!r:.40}") from None
