"""Finding the loop in which a backtracker tries the squares of a row."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from queens_tui.engine.board import Board
from queens_tui.engine.events import NOWHERE
from queens_tui.programs.analysis.candidates import Candidate
from queens_tui.programs.analysis.records import Activation, Record

_NEAREST_CALLS = 3


class TryLoop(NamedTuple):
    function: str
    line: int
    variable: str
    first_col: int
    """The variable's value at column 0."""
    first_depth: int
    """The depth of the call that fills row 0."""
    in_main_file: bool


def find_try_loop(candidate: Candidate, records: Sequence[Record]) -> TryLoop | None:
    """Its variable names the column of every queen placed, and the depth of its call the row."""
    placed = {}
    before: Sequence[int] = (NOWHERE,) * candidate.layout.n
    for record, queens in candidate.changes:
        rows = [row for row, col in enumerate(queens) if col not in (NOWHERE, before[row])]
        if len(rows) == 1:
            placed[record.number] = rows[0], queens[rows[0]]
        before = queens
    latest: defaultdict[Activation, dict[tuple[int, str], list[int]]] = defaultdict(dict)
    votes: Counter[TryLoop] = Counter()
    repeating = set()
    for record in records[: max(placed, default=0)]:
        if record.loops:
            for name, snapshot in record.changed.items():
                if type(snapshot.value) is int:
                    values = latest[record.call].setdefault((record.line, name), [])
                    if snapshot.value in values:
                        repeating.add((record.call.function, record.line))
                    values.append(snapshot.value)
        if record.number in placed:
            row, col = placed[record.number]
            call: Activation | None = record.call
            for _ in range(_NEAREST_CALLS):
                if call:
                    for (line, name), values in latest[call].items():
                        firsts = values[-1] - col, call.depth - row
                        votes[TryLoop(call.function, line, name, *firsts, call.in_main_file)] += 1
                    call = call.caller
    fitting = (
        loop
        for loop, count in votes.most_common()
        if count >= max(0.95 * len(placed), 2) and loop.first_col in (0, 1)
    )
    return next((loop for loop in fitting if loop[:2] not in repeating), None)


def stops_a_row_short(candidate: Candidate) -> bool:
    """Whether its board came within one safe square of a solution, yet was never full."""
    boards = [Board.of(queens) for queens in candidate.boards if queens.count(NOWHERE) <= 1]
    return all(board.placed < board.n for board in boards) and any(
        not board.attacks and board.open_columns(board.queens.index(NOWHERE)) for board in boards
    )
