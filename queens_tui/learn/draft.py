"""A board on which a person places the queens, with undo."""

from array import array
from collections import deque
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from queens_tui.engine.board import Board, Queens, Square, attack
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.phrases import Convention
from queens_tui.engine.problem import Problem, check_size
from queens_tui.engine.solvers.local.scoring import at_most, lowest, row_conflicts
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import plural
from queens_tui.learn.dealing import deal

_QUEENS_KEPT = 20_000_000
_MOST_FILLED = 10_000


class Deal(NamedTuple):
    given: int
    seed: int


class _Saved(NamedTuple):
    queens: Sequence[int]
    by_hand: tuple[Square, ...]
    pins: Queens | None
    dealt: Deal | None


class Draft:
    """Squares are in the engine's terms. A `Board` has one queen a row; any more are `extras`."""

    def __init__(self, queens: Sequence[int], pins: Queens | None = None) -> None:
        self.by_hand: tuple[Square, ...] = ()
        """The queens that were put down here, in that order."""
        self._restore(_Saved(queens, (), pins, None))
        self.taken = tuple(queens)
        """The board that was last brought in from outside."""
        self.note = ""
        """How the board came to be as it is, for the screen to say once."""
        self._undo: deque[_Saved] = deque()
        self._redo: deque[_Saved] = deque()

    @classmethod
    def dealt_from(cls, n: int, given: int, seed: int) -> "Draft":
        pins = deal(n, given, seed)
        draft = cls(pins, pins)
        draft.dealt = Deal(given, seed)
        return draft

    @property
    def extras(self) -> list[Square]:
        return [(row, col) for row, col in self.by_hand if self.board.queens[row] != col]

    @property
    def placed(self) -> int:
        return self.board.placed + len(self.extras)

    @property
    def attacks(self) -> int:
        extras, board = self.extras, self.board
        among = sum(attack(*pair) for pair in combinations(extras, 2))
        return board.attacks + among + sum(1 + board.conflicts(*extra) for extra in extras)

    def is_pinned(self, square: Square) -> bool:
        return self.pins is not None and self.pins[square[0]] == square[1]

    def has_queen(self, square: Square) -> bool:
        return self.board.queens[square[0]] == square[1] or square in self.by_hand

    def attackers(self, square: Square) -> list[Square]:
        row = square[0]
        beside = [] if self.board.queens[row] == NOWHERE else [(row, self.board.queens[row])]
        others = [one for one in (*beside, *self.extras) if one != square and attack(one, square)]
        return sorted([*self.board.attackers(*square), *others])

    def in_order(self) -> list[Square]:
        """Every queen: first the pinned ones, and last the one that was placed last."""
        by_hand = set(self.by_hand)
        given = [square for square in self.board.squares() if square not in by_hand]
        return [*sorted(given, key=lambda square: not self.is_pinned(square)), *self.by_hand]

    def toggle(self, square: Square) -> None:
        """Put a queen down or lift it. When all N are down, the row's own queen moves."""
        row = square[0]
        here, board = (row, self.board.queens[row]), self.board
        lifted = square if self.has_queen(square) else here if self.placed == board.n else None
        if lifted and self.is_pinned(lifted):
            raise QueensError("That queen is pinned: it must stay where it is.")
        if lifted and lifted[1] == NOWHERE:
            raise QueensError(f"All {board.n:,} queens are on the board. Lift one first.")
        self._remember()
        self.by_hand = tuple(one for one in self.by_hand if one != lifted)
        self.by_hand += () if lifted == square else (square,)
        if lifted == here:
            board.remove(row)
        if board.queens[row] == NOWHERE:
            for other in [one for one in self.by_hand if one[0] == row][:1]:
                board.place(*other)

    def take(self, queens: Queens, pins: Queens | None = None) -> bool:
        """Bring in another board. Says whether it covers work by hand, which undo brings back."""
        covered = bool(self.by_hand) and tuple(self.board.queens) != queens
        if self.board.n and (self.extras or tuple(self.board.queens) != queens):
            self._remember()
        self._restore(_Saved(queens, (), pins, self.dealt if pins == self.pins else None))
        self.taken = queens
        return covered

    def clear(self) -> None:
        """Only the pinned queens stay."""
        self._remember()
        self._restore(_Saved(self.pins or [NOWHERE] * self.board.n, (), self.pins, self.dealt))

    def renew(self, n: int, dealt: Deal | None = None) -> None:
        check_size(n)
        pins = deal(n, *dealt) if dealt else None
        self._remember()
        self._restore(_Saved(pins or [NOWHERE] * n, (), pins, dealt))

    def undo(self) -> bool:
        return self._travel(self._undo, self._redo)

    def redo(self) -> bool:
        return self._travel(self._redo, self._undo)

    def problem(self, moves_queens: bool, convention: Convention) -> tuple[Problem, str]:
        """What a search takes over, and what had to change for that, if anything.

        Queens that attack none are pinned. A search that `moves_queens` starts on those that do.
        """
        n = self.board.n
        if moves_queens and (self.board.placed == n or self.attacks):
            if n - self.board.placed > _MOST_FILLED:
                raise QueensError(f"local search needs {n - self.board.placed:,} more queens")
            board = Board.of(self.board.queens)
            for row in [row for row in range(n) if board.queens[row] == NOWHERE]:
                conflicts = row_conflicts(board, row)
                board.place(row, int(at_most(conflicts, lowest(conflicts))[0]))
            problem = Problem(n, self.pins, tuple(board.queens), convention)
            filled = (
                f"Local search needs a queen in each {problem.names.row_word}, so it added some."
            )
            return problem, "" if self.board.placed == n else filled
        board = Board(n)
        for row, col in self.in_order():
            if board.queens[row] == NOWHERE and not board.conflicts(row, col):
                board.place(row, col)
        lifted = plural(self.placed - board.placed, "attacked queen")
        note = f"This search keeps only safe queens, so it lifted {lifted}."
        pins = tuple(board.queens) if board.placed else None
        return Problem(n, pins, None, convention), note if self.attacks else ""

    def _saved(self) -> _Saved:
        return _Saved(array("i", self.board.queens), self.by_hand, self.pins, self.dealt)

    def _restore(self, saved: _Saved) -> None:
        self.board = Board.of(saved.queens)
        self.by_hand = saved.by_hand
        self.pins: Queens | None = saved.pins
        self.dealt: Deal | None = saved.dealt

    def _remember(self) -> None:
        self._redo.clear()
        self._undo.append(self._saved())
        while len(self._undo) * self.board.n > _QUEENS_KEPT:
            self._undo.popleft()

    def _travel(self, source: deque[_Saved], other: deque[_Saved]) -> bool:
        if not source:
            return False
        other.append(self._saved())
        self._restore(source.pop())
        return True
