"""Backtracking: row by row, columns left to right."""

from random import Random

from queens_tui.engine.board import Board
from queens_tui.engine.events import Event, Outcome, Place, Reject, Remove, Solution
from queens_tui.engine.phrases import brief
from queens_tui.engine.solvers.exhaustive import Exhaustive, ExhaustiveNarrator
from queens_tui.engine.solvers.narrator import Levels, Variables
from queens_tui.engine.sources import Search

REPORT, SKIP, PLACE, UNDO = 1, 4, 5, 7


class Backtracking(Exhaustive):
    name = "backtracking"
    summary = "Fill the rows in order, and step back from each dead end."
    definition = "rows top down, columns left to right; every square tried is one evaluation"
    pseudocode = (
        "solve(row):",
        "  if row = N: a solution",
        "  for col in 0 … N-1:",
        "    if col, row-col or row+col",
        "      is taken: skip it",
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
        # `path` stands in for the call stack, which would overflow at N = 1,000.
        path: list[int] = []
        first = 0
        while True:
            depth = len(path)
            if depth == len(rows):
                yield Solution(REPORT)
            else:
                row = rows[depth]
                for col in range(first, n):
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
            if len(path) > depth:
                first = 0
            elif path:
                row, col = rows[depth - 1], path.pop()
                del columns[col], differences[row - col], sums[row + col]
                yield Remove(row, col, UNDO)
                first = col + 1
            else:
                return Outcome.IMPOSSIBLE

    def make_narrator(self) -> "BacktrackingNarrator":
        return BacktrackingNarrator(self)


class BacktrackingNarrator(ExhaustiveNarrator[Backtracking]):
    speed = 50

    def levels(self, board: Board, event: Event | None) -> Levels | None:
        if type(event) is Reject:
            return None
        depth, rows = self.solver.depth(board), self.solver.rows
        if depth == len(rows):
            return 0, depth
        lines = zip(*board.lines_along(rows[depth]), strict=True)
        return self.n - list(lines).count((0, 0, 0)), depth

    def variables(self, board: Board, event: Event | None) -> Variables:
        squares, names = list(board.squares()), self.names
        path = (col for row, col in squares if not self.solver.problem.pinned(row))
        diagonals = [names.diagonals(square) for square in squares]
        sets = {
            "col": map(names.col_label, sorted(col for _, col in squares)),
            "row-col": sorted(difference for difference, _ in diagonals),
            "row+col": sorted(total for _, total in diagonals),
        }
        taken = [(names.reword(name), f"{{{brief(lines)}}}") for name, lines in sets.items()]
        return [("path", f"[{brief(map(names.col_label, path))}]"), *taken]
