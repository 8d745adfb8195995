"""Which row forward checking fills next, and in what order it tries that row's squares."""

from collections.abc import Callable

from queens_tui.engine.solvers.tree.domains import Open, struck_by


class Ordering:
    """`mrv` is minimum remaining values, and `lcv` is least constraining value."""

    def __init__(self, n: int, mrv: bool, lcv: bool) -> None:
        self.mrv, self.lcv = mrv, lcv
        self._centre_out = [abs(4 * index - 2 * n + 3) for index in range(n)].__getitem__

    def next_row(self, options: dict[int, int]) -> int:
        """A row with no square left, if there is one. `options` counts each row's squares."""
        fewest = min(options.values())
        if fewest and not self.mrv:
            return min(options)
        return min((row for row, left in options.items() if left == fewest), key=self._centre_out)

    def columns(self, cols: list[int], strikes: Callable[[int], int]) -> list[int]:
        """The least constraining value strikes out fewest squares. Ties keep the fixed order."""
        cols = sorted(cols, key=self._centre_out) if self.mrv else cols
        return sorted(cols, key=strikes) if self.lcv else cols

    def values_of(self, domains: Open, row: int) -> list[int]:
        return self.columns(sorted(domains[row]), lambda col: struck_by(domains, (row, col)))

    def work(self, squares: int, other_rows: int) -> int:
        return 3 * squares * other_rows if self.lcv else 0
