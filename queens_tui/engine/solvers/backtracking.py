"""Backtracking: row by row, columns left to right."""

from random import Random

from queens_tui.engine.board import Board
from queens_tui.engine.events import Event, Outcome, Place, Reject, Remove, Solution
from queens_tui.engine.phrases import brief
from queens_tui.engine.solvers.base import Levels, Variables
from queens_tui.engine.solvers.exhaustive import Exhaustive
from queens_tui.engine.sources import Search

REPORT, SKIP, PLACE, UNDO = 1, 4, 5, 7


class Backtracking(Exhaustive):
    name = "backtracking"
    summary = "Fill the rows in order, and step back from each dead end."
    definition = "rows top down, columns left to right; every square tried is one evaluation"
    speed = 50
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

    def levels(self, board: Board, event: Event | None) -> Levels | None:
        if type(event) is Reject:
            return None
        depth = self.depth(board)
        if depth == len(self.rows):
            return 0, depth
        lines = zip(*board.lines_along(self.rows[depth]), strict=True)
        return self.n - list(lines).count((0, 0, 0)), depth

    def variables(self, board: Board, event: Event | None) -> Variables:
        squares = list(board.squares())
        return [
            ("path", f"[{brief(col for row, col in squares if not self.problem.pinned(row))}]"),
            ("col", f"{{{brief(sorted(col for _, col in squares))}}}"),
            ("row-col", f"{{{brief(sorted(row - col for row, col in squares))}}}"),
            ("row+col", f"{{{brief(sorted(row + col for row, col in squares))}}}"),
        ]
