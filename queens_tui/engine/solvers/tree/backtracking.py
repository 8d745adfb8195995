"""Backtracking: row by row, columns left to right."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from queens_tui.engine.board import Board, Square
from queens_tui.engine.events import Event, Outcome, Place, Reject, Remove, Solution
from queens_tui.engine.phrases import Names
from queens_tui.engine.solvers.narrator import Call, ShownVariable, ShownVariables
from queens_tui.engine.solvers.tree.base import Exhaustive, ExhaustiveNarrator
from queens_tui.engine.sources import Search

ENTER, REPORT, LOOP, TEST, SKIP, PLACE, RECURSE, UNDO = range(8)
_MEMBERS = 40


class Backtracking(Exhaustive):
    name = "backtracking"
    summary = "Fill the rows in order. At a dead end, take back the last queen."
    definition = "rows top down, columns left to right; every square tried is one evaluation"
    batch_work = 2000  # Its steps are the cheapest of all.
    pseudocode = (
        "solve(row):",
        "  if row = N: a solution",
        "  for col in 0 … N-1:",
        "    if col, row-col or row+col",
        "      is taken: skip the square",
        "    place; mark those 3 taken",
        "    solve(row + 1)",
        "    remove; mark them free",
    )

    def search(self, rng: Random) -> Search:
        n, rows = self.n, self.rows
        # The three sets of taken lines, each line with the row of the queen that took it.
        pins = list(self.problem.board().squares())
        columns = {col: row for row, col in pins}
        differences = {row - col: row for row, col in pins}
        sums = {row + col: row for row, col in pins}
        # The recursion of the pseudocode, as a stack: Python's own would overflow at N = 1,000.
        path: list[int] = []
        chosen = (col for _, col in self.branch)
        first_untried = next(chosen, 0)
        while True:
            depth = len(path)
            if depth == len(rows):
                yield Solution(REPORT)
            else:
                row = rows[depth]
                for col in range(first_untried, n):
                    if col in columns:
                        yield Reject(row, col, columns[col], SKIP)
                    elif row - col in differences:
                        yield Reject(row, col, differences[row - col], SKIP)
                    elif row + col in sums:
                        yield Reject(row, col, sums[row + col], SKIP)
                    else:
                        columns[col] = differences[row - col] = sums[row + col] = row
                        path.append(col)
                        yield Place(row, col, PLACE)
                        break
            if len(path) > depth:  # solve(row + 1)
                first_untried = next(chosen, 0)
            elif path:  # Return from solve(row), and take back the queen above.
                row, col = rows[depth - 1], path.pop()
                del columns[col], differences[row - col], sums[row + col]
                yield Remove(row, col, UNDO)
                first_untried = col + 1
            else:
                return Outcome.IMPOSSIBLE

    def make_narrator(self) -> "BacktrackingNarrator":
        return BacktrackingNarrator(self)


class BacktrackingNarrator(ExhaustiveNarrator[Backtracking]):
    speed = 50
    has_stack = True

    def lines_run(self, board: Board, event: Event) -> Sequence[int]:
        if isinstance(event, Place | Reject):
            entered = (ENTER, REPORT) if event.col == 0 else ()
            return *entered, LOOP, TEST, *((PLACE, RECURSE) if event.line == PLACE else (SKIP,))
        if isinstance(event, Remove):
            return (UNDO,) if self.solver.row_after(event.row) is None else (LOOP, UNDO)
        return ENTER, REPORT

    def calls(self, board: Board, event: Event | None) -> Sequence[Call]:
        rows, depth, names = self.solver.rows, self.solver.depth(board), self.names
        cols = [board.queens[row] for row in rows[:depth]]
        cols += [event.col] if isinstance(event, Reject | Remove) else []
        calls = [_call(names, row, col) for row, col in zip(rows, cols, strict=False)]
        if len(cols) == depth:
            row = names.row_label(rows[depth] if depth < len(rows) else self.n)
            calls.append(Call(f"solve({row})"))
        return calls

    def variables(self, board: Board, event: Event | None) -> ShownVariables:
        """The three sets. A placement lights what it adds, and a refusal the member to blame."""
        names = self.names
        taken = _taken(names, tuple(board.squares()))
        lit: Sequence[str] = "", "", ""
        if isinstance(event, Place | Reject):
            lit = _lines(names, (event.row, event.col))
        if isinstance(event, Reject):
            blamed = _lines(names, (event.attacker, board.queens[event.attacker]))
            lit = [mine if mine == its else "" for mine, its in zip(lit, blamed, strict=True)]
        shown = []
        refuses = isinstance(event, Reject)
        for name, members, word in zip(("col", "row-col", "row+col"), taken, lit, strict=True):
            value = f"{{{_around(members, word)}}}"
            shown.append(ShownVariable(names.reword(name), value, word, refuses))
        return shown


@lru_cache(maxsize=1024)
def _call(names: Names, row: int, col: int) -> Call:
    return Call(f"solve({names.row_label(row)})", f"{names.reword('col')} = {names.col_label(col)}")


@lru_cache(maxsize=1024)
def _lines(names: Names, square: Square) -> tuple[str, str, str]:
    difference, total = names.diagonals(square)
    return names.col_label(square[1]), str(difference), str(total)


@lru_cache(maxsize=1)
def _taken(names: Names, queens: tuple[Square, ...]) -> list[list[str]]:
    """The members of each set. They stay the same through a run of refusals."""
    lines = [_lines(names, square) for square in queens]
    return [sorted([line[index] for line in lines], key=_in_order) for index in range(3)]


def _in_order(member: str) -> int:
    return ord(member) - 200 if member.isalpha() else int(member)


def _around(members: list[str], lit: str) -> str:
    first = max(0, members.index(lit) - _MEMBERS // 2) if lit in members else 0
    more = ["…"] if first + _MEMBERS < len(members) else []
    return " ".join((["…"] if first > 0 else []) + members[first : first + _MEMBERS] + more)
