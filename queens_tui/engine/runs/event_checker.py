"""The rules that events from outside must keep."""

import operator

from msgspec.structs import replace

from queens_tui.engine.board import Square, swap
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

_MOST_WORK = 10**12
_NUMBERS = {
    "work": "work",
    "row": "the row",
    "col": "the column",
    "other": "the other row",
    "attacker": "the attacker",
}

_OnSquare = Place | Remove | Move | Reject


class IllegalEventError(Exception):
    """An event broke a rule. The message says which, and what the likely slip was."""

    def __init__(self, problem: str, square: Square | None = None) -> None:
        super().__init__(problem)
        self.square = square


class EventChecker:
    """Follows the board, so as to check each event and to fill in what it left out."""

    def __init__(self, problem: Problem) -> None:
        self.board = problem.board()
        self.solution_pending = self.board.solved
        """The board has just become solved, and no `Solution` has said so yet."""
        self.has_seen_solution = False
        self.steps = 0
        self._problem = problem

    def admit(self, event: Event) -> Event:
        """The event as it is to be played. Its numbers must be plain: see `plain`."""
        if not 0 <= event.work <= _MOST_WORK:
            raise IllegalEventError(f"work must be from 0 to {_MOST_WORK:,}")
        self.steps += 1
        if type(event) is Reject:
            # Most events are refusals that blame the right queen, and pass as they are.
            row, col, named, n = event.row, event.col, event.attacker, self.board.n
            if 0 <= row < n and 0 <= col < n and 0 <= named < n and named != row:
                at = self.board.queens[named]
                if at != NOWHERE and (at == col or abs(at - col) == abs(named - row)):
                    return event
            return self._with_attacker(event)
        if type(event) is Solution:
            if not self.board.solved:
                raise IllegalEventError("it claims a solution, but the board is not solved")
            self.solution_pending, self.has_seen_solution = False, True
            return event
        if type(event) is Swap:
            self._swap(event)
        else:
            event = self._load(event) if type(event) is Load else self._play(event)
        self.solution_pending = self.board.solved
        return event

    def _with_attacker(self, event: Reject) -> Reject:
        """With a queen to blame who does attack the square, if any does."""
        board, row, col = self.board, event.row, event.col
        if not (0 <= row < board.n and 0 <= col < board.n):
            raise _off_the_board(event, board.n)
        if event.attacker == NOWHERE and event.facts:
            return event  # A recorded built-in refused it for a reason of its own.
        attackers = board.attackers(row, col)
        return replace(event, attacker=attackers[0][0] if attackers else NOWHERE)

    def _play(self, event: Place | Remove | Move) -> Event:
        board, row, col = self.board, event.row, event.col
        if not (0 <= row < board.n and 0 <= col < board.n):
            raise _off_the_board(event, board.n)
        here = board.queens[row]
        if self._problem.pinned(row):
            raise _illegal(event, f" touches row {row}, whose queen is pinned")
        if type(event) is Place:
            if here != NOWHERE:
                raise _illegal(
                    event,
                    f", but row {row} still has a queen in column {here}. "
                    f"Is a Remove({row}, {here}) missing after backtracking?",
                )
            board.place(row, col)
        elif here == NOWHERE:
            raise _illegal(event, f", but there is no queen in row {row}")
        elif type(event) is Move:
            board.move(row, col)
            return replace(event, origin=here)
        elif here != col:
            raise _illegal(event, f", but no queen is there: row {row} has it in column {here}")
        else:
            board.remove(row)
        return event

    def _swap(self, event: Swap) -> None:
        board, row, other = self.board, event.row, event.other
        call = f"Swap({row}, {other})"
        for one in (row, other):
            if not 0 <= one < board.n:
                raise IllegalEventError(
                    f"{call} is off the board: rows run from 0 to {board.n - 1}"
                )
            if board.queens[one] == NOWHERE:
                raise IllegalEventError(f"{call}, but there is no queen in row {one}")
            if self._problem.pinned(one):
                raise IllegalEventError(f"{call} touches row {one}, whose queen is pinned")
        swap(board, row, other)

    def _load(self, event: Load) -> Load:
        n, queens = self.board.n, event.queens
        if len(queens) != n or not all(NOWHERE <= col < n for col in queens):
            raise IllegalEventError(
                f"Load needs {n} columns, each from 0 to {n - 1}, or -1 for none"
            )
        pins = self._problem.pins or ()
        if any(pin not in (NOWHERE, col) for pin, col in zip(pins, queens, strict=False)):
            raise IllegalEventError("Load moves a pinned queen")
        self.board.load(queens)
        after = event.after if isinstance(event.after, Outcome) else Outcome.GAVE_UP
        return replace(event, after=None if event.after is None else after)


def plain(event: Event) -> Event:
    """A solver's event, with each NumPy integer or `bool` as an `int`."""
    fields: dict[str, object] = {
        name: _whole(getattr(event, name), what)
        for name, what in _NUMBERS.items()
        if name in event.__struct_fields__
    }
    if isinstance(event, Load):
        try:
            fields["queens"] = tuple(_whole(col, "each column") for col in event.queens)
        except TypeError:
            fields["queens"] = ()
    return replace(event, **fields)


def _off_the_board(event: _OnSquare, n: int) -> IllegalEventError:
    return IllegalEventError(
        f"{_call(event)} is off the board: rows and columns run from 0 to {n - 1}"
    )


def _illegal(event: _OnSquare, problem: str) -> IllegalEventError:
    return IllegalEventError(_call(event) + problem, (event.row, event.col))


def _call(event: _OnSquare) -> str:
    return f"{type(event).__name__}({event.row}, {event.col})"


def _whole(value: int, what: str) -> int:
    try:
        return int(operator.index(value))
    except TypeError:
        raise IllegalEventError(f"{what} must be a whole number, not {value!r:.40}") from None
