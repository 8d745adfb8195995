"""Turning records into events, once the board is known."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import compress, count
from operator import ne
from typing import Any

from queens_tui.engine.board import Board, Queens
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
)
from queens_tui.programs.analysis import line_log
from queens_tui.programs.analysis.candidates import Candidate
from queens_tui.programs.analysis.records import Activation, Record, Variables
from queens_tui.programs.analysis.snapshots import Snapshot
from queens_tui.programs.analysis.tries import TryLoop

Listener = Callable[[Event, Sequence[Record]], None]
"""Takes each event, with the records that led up to it."""
_MOST_QUEENS_KEPT, _MOST_SNAPSHOTS = 100_000, 20_000


class Follower:
    def __init__(self, candidate: Candidate, listener: Listener) -> None:
        self.board = Board(candidate.layout.n)
        self.steps = 0
        self.solutions: dict[Queens, int] = {}
        """The step at which each was found."""
        self._full_boards: dict[Queens, int] = {}
        self.last_step_at = 0
        """The number of the record of the latest step."""
        self.recent: deque[Record] = deque(maxlen=line_log.MOST_LINES)
        self._variable, self._layout = candidate.variable, candidate.layout
        self._listener = listener
        self._trigger = candidate.variable.cursor or candidate.variable.name
        self._snapshot: Snapshot | None = None
        self._earlier: Variables = {}
        self.missed_answer = False
        """Whether the program's answer was a board that its variable never held."""
        self.unread_after: int | None = None
        """The step after which its variable first held no board, so that changes went unseen."""
        self.hides_empty_rows = False
        """Whether it shows only full boards, though a row was emptied after the first of them."""
        self.implies_last = False
        """Whether a safe square that is tried on the last row counts as placed."""
        self.trying: tuple[Activation, int, int] | None = None
        """The call that is testing a square, with its row and column."""
        self.keeps_lines = True
        """Whether each event carries the lines that led to it."""

    def follow(self, record: Record) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """The program has stopped."""

    def show_answer(self, queens: Queens) -> None:
        """End on the board that the program gave, which its variable may never have held."""
        if queens != tuple(self.board.queens) and queens not in self.solutions:
            self.missed_answer = True
            self.board.load(queens)
            self._emit(Load, self.recent, queens, None, note="It is the program's answer.")
            self._notice_full_board(self.recent)

    def as_shown(self, given: Queens) -> Queens | None:
        """The board that this was, though it may be counted from elsewhere, or turned over."""
        forms = [tuple(col + shift for col in given) for shift in (0, -1, 1)]
        if len(set(given)) == len(given):
            forms.append(tuple(map(given.index, range(len(given)))))
        if (last := tuple(self.board.queens)) in forms:
            return last
        shown = self._full_boards
        return min(filter(shown.__contains__, forms), key=shown.__getitem__, default=None)

    def last_lines(self) -> bytes:
        """The lines since the last step."""
        return self._pack(self.recent) if self.recent else b""

    def _read(self, record: Record) -> Queens | None:
        snapshot = self._variable.look(record)
        if snapshot is None or snapshot is self._snapshot:
            return None
        earlier, self._snapshot = self._snapshot, snapshot
        queens = self._layout.read(snapshot, earlier, tuple(self.board.queens))
        if queens is None and self.board.placed and self.unread_after is None:
            self.unread_after = self.steps
        return queens

    def _notice_full_board(self, records: Sequence[Record]) -> None:
        if self.board.placed < self.board.n:
            return
        queens = tuple(self.board.queens)
        if len(self._full_boards) * self.board.n < _MOST_QUEENS_KEPT:
            self._full_boards.setdefault(queens, self.steps)
        if self.board.solved and queens not in self.solutions:
            self.solutions[queens] = self.steps + 1
            self._emit(Solution, records)

    def _emit(
        self, kind: Callable[..., Event], records: Sequence[Record], *fields: Any, note: str = ""
    ) -> None:
        last = records[-1]
        # A board that is passed down changes at the call, and not at the `def`.
        is_here = last.call.in_main_file and not (last.enters and last.call.caller)
        line = (last.line if is_here else last.call.called_from) - 1
        self.steps += 1
        log = self._pack(records) if self.keeps_lines else b""
        event = kind(*fields, line=line, facts=(log, self.steps), note=note)
        self.last_step_at, self._earlier = last.number, last.variables
        self._listener(event, records)

    def _pack(self, records: Sequence[Record]) -> bytes:
        """Those since the last step, or at least that step's own."""
        pending = list(records)[-max(1, records[-1].number - self.last_step_at) :]
        skipped = max(0, pending[0].number - self.last_step_at - 1)
        return line_log.pack(pending, skipped, self._earlier)


class DepthFirstFollower(Follower):
    def __init__(
        self, candidate: Candidate, listener: Listener, loop: TryLoop | None, implies_last: bool
    ) -> None:
        super().__init__(candidate, listener)
        self._loop, self.implies_last = loop, implies_last
        self._order: list[int] = []
        self._refusing_lines: set[int] = set()
        self._snapshots: dict[int, Snapshot] = {}
        """Those that it has read lately, by identity."""

    def follow(self, record: Record) -> None:
        loop = record.loops and self._loop
        at_loop = loop and record.line == loop.line and record.call.function == loop.function
        if at_loop and self.trying:
            self._refuse(record.call)
        self.recent.append(record)
        if self.implies_last and self.trying and self.trying[0] is record.call:
            self._infer_last(record)
        queens = self._read(record) if self._trigger in record.fresh else None
        if queens is not None and not self._is_left_over(record, queens):
            self._go_to(queens)
        if at_loop:
            self._begin_try(record)

    def _is_left_over(self, record: Record, queens: Queens) -> bool:
        """A call that went on with copies may have left its first queens on its caller's board."""
        assert self._snapshot
        was_read, read = id(self._snapshot) in self._snapshots, self._snapshots
        if len(read) > _MOST_SNAPSHOTS:
            read.clear()
        read[id(self._snapshot)] = self._snapshot
        if not was_read or record.enters or record.fresh is not record.variables:
            return False
        return self.board.n - queens.count(NOWHERE) > self.board.placed

    def _begin_try(self, record: Record) -> None:
        assert self._loop
        board, tried = self.board, record.changed.get(self._loop.variable)
        row = record.call.depth - self._loop.first_depth
        if not 0 <= row < board.n:
            return
        # The loop has come round, so the queens from here down are gone, whatever is left of them.
        while self._order and self._order[-1] >= row:
            self._remove(self._order[-1])
        if tried is None or type(tried.value) is not int or board.placed != row:
            return
        col = tried.value - self._loop.first_col
        if not 0 <= col < board.n:
            return
        self.trying = record.call, row, col

    def _infer_last(self, record: Record) -> None:
        """She is taken if a line runs that never ran for an attacked square."""
        assert self.trying
        _, row, col = self.trying
        if self.board.conflicts(row, col):
            self._refusing_lines.add(record.line)
        elif row == self.board.n - 1 and record.line not in self._refusing_lines:
            self._place(row, col)

    def _refuse(self, call: Activation) -> None:
        assert self.trying
        (trier, row, col), self.trying = self.trying, None
        if trier is call and self.board.placed == row:
            self._emit(Reject, self.recent, row, col, self._first_attacker(row, col))

    def _first_attacker(self, row: int, col: int) -> int:
        rising, falling = col + row, col - row
        for other, at in enumerate(self.board.queens):
            is_in_line = at == col or at + other == rising or at - other == falling
            if is_in_line and at != NOWHERE and other != row:
                return other
        return NOWHERE

    def _go_to(self, queens: Queens) -> None:
        held = self.board.queens
        changed = list(compress(count(), map(ne, queens, held)))
        added = [row for row in changed if queens[row] != NOWHERE]
        if len(added) > 1 and queens in self.solutions:
            return  # It is going through its results.
        gone = [row for row in changed if held[row] != NOWHERE]
        for row in sorted(gone, key=self._order.index, reverse=True) if gone else ():
            self._remove(row)
        for row in added:
            self._place(row, queens[row])

    def _place(self, row: int, col: int) -> None:
        self.trying = None
        self._order.append(row)
        self.board.place(row, col)
        self._emit(Place, self.recent, row, col)
        self._notice_full_board(self.recent)

    def _remove(self, row: int) -> None:
        col = self.board.queens[row]
        self._order.remove(row)
        self.board.remove(row)
        self._emit(Remove, self.recent, row, col)


class WholeBoardFollower(Follower):
    """With `restarts`, a board that has little in common with the last is a fresh start."""

    def __init__(self, candidate: Candidate, listener: Listener, restarts: bool) -> None:
        super().__init__(candidate, listener)
        self._settles_at, self._restarts = candidate.settles_at, restarts
        self._unsettled: tuple[Queens, Sequence[Record]] | None = None
        self._store: Record | None = None
        """The latest store to the board, for as long as a loop may be filling it."""

    def follow(self, record: Record) -> None:
        if self._store and not record.repeats(self._store):
            self._store = None
            self.finish()
        self.recent.append(record)
        earlier = self._snapshot
        queens = self._read(record) if self._trigger in record.fresh else None
        if queens and NOWHERE in queens:
            self.hides_empty_rows |= bool(self.board.placed)
        elif queens:
            assert self._snapshot
            if self._store and not self._snapshot.stores_beside(earlier):
                self.finish()
            if not self._unsettled or queens != self._unsettled[0]:
                self._unsettled = queens, tuple(self.recent)
            if self._settles_at is None and self._snapshot.write:
                self._store = record
            elif self._settles_at is None:
                self.finish()
        if record.loops and (record.call.function, record.line) == self._settles_at:
            self.finish()

    def finish(self) -> None:
        if self._unsettled:
            self._go_to(*self._unsettled)
            self._unsettled = None

    def _go_to(self, queens: Queens, records: Sequence[Record]) -> None:
        board = self.board
        moved = [row for row, col in enumerate(queens) if col != board.queens[row]]
        if len(moved) == 1 and board.placed:
            row, origin = moved[0], board.queens[moved[0]]
            board.move(row, queens[row])
            self._emit(Move, records, row, queens[row], origin)
        elif moved:
            afresh = self._restarts and board.placed and len(moved) > max(2, board.n // 2)
            after = Outcome.SOLVED if board.solved else Outcome.GAVE_UP
            board.load(queens)
            self._emit(Load, records, queens, after if afresh else None)
        self._notice_full_board(records)
