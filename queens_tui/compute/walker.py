"""Backtracking and bitmask without their events: the same solutions, order and counters."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from time import perf_counter

from queens_tui.compute.kernels import kernels_available
from queens_tui.compute.kernels.walk import FRAME, MAX_COMPILED_N, TALLY, Tree, walk
from queens_tui.engine.board import Board, Queens
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.runs.state import Stats
from queens_tui.engine.solvers.tree.backtracking import Backtracking
from queens_tui.engine.solvers.tree.bitmask import Bitmask

COMPILED_AFTER = 50_000
"""The placements that plain Python makes in the time that loading the kernel takes."""
WAITS_AFTER = 500_000
"""Those that it makes in half the time of a compile. Ending first would leave nothing cached."""
_PLAIN_SLICE, _COMPILED_SLICE = 20_000, 4_000_000
"""The steps between two chances to report progress or be interrupted: some 20 ms at most."""
_BOARDS_HELD = 1024


class Walker:
    """It stands at one step of its search, as a `Run` does, but only at those that matter."""

    def __init__(self, spec: RunSpec) -> None:
        self.spec, self.solver = spec, spec.solver
        self.seconds = 0.0
        self.finished = False
        self._problem, n = spec.solver.problem, spec.n
        self._refusal = int(isinstance(spec.solver, Backtracking))
        self._rows = rows = list(self._problem.free_rows())
        allowed = [*Bitmask(self._problem).allowed, 0]
        self._held = _BOARDS_HELD if spec.find_all and n <= MAX_COMPILED_N else 1
        self._tree = Tree(
            rows=rows,
            gaps=[below - row for row, below in pairwise([*rows, n])],
            allowed=allowed,
            stack=[0, 0, 0, allowed[0]] + [0] * FRAME * len(rows),
            queens=list(self._problem.pins or [NOWHERE] * n),
            counts=[0, 0, 0, 0],
            boards=[0] * n * self._held,
            tallies=[0] * TALLY * self._held,
        )
        self._arrays: Tree | None = None
        """The kernel's memory, of which `_tree` is then a view."""
        self._step = self._earlier_solutions = 0
        self._boards: list[Queens] = []
        self._given = 0
        """How many of this slice's `_boards` have been given. The walker stands on the last."""

    @property
    def stats(self) -> Stats:
        depth, _, _, placements = self._tree.counts
        steps, solutions = self._step, self._earlier_solutions + self._given
        if self._given:
            depth, at = len(self._rows), TALLY * (self._given - 1)
            steps, placements = self._tree.tallies[at : at + TALLY]
        removals = placements - depth
        rejections = steps - placements - removals - solutions
        evaluations = placements + rejections
        return Stats(steps, placements, removals, 0, rejections, 0, evaluations, solutions)

    @property
    def board(self) -> Board:
        if self._given:
            return Board.of(self._boards[self._given - 1])
        queens = list(self._tree.queens)
        for row in self._rows[self._tree.counts[0] :]:
            queens[row] = NOWHERE
        return Board.of(queens)

    def busy_line(self) -> None:
        """It never waits for a user's code."""

    def advance(self, last_step: int) -> Iterator[Queens]:
        """Walk one short slice, not past `last_step`, and stand on each solution as it is given."""
        self._take_kernel_if_worth_it()
        started, n = perf_counter(), self.spec.n
        stop = min(last_step, self._step + (_COMPILED_SLICE if self._arrays else _PLAIN_SLICE))
        found = self._walk(stop)
        self._boards = list(zip(*[iter(self._tree.boards[: n * found])] * n, strict=True))
        self.seconds += perf_counter() - started
        for queens in self._boards:
            self._given += 1
            yield queens
        self._earlier_solutions, self._given = self._earlier_solutions + found, 0
        depth, tried, steps, _ = self._tree.counts
        end = steps + self._refusal * (n - tried)
        if depth == 0 and not self._tree.stack[FRAME - 1] and end <= stop:
            self._step, self.finished = end, True
        elif found == self._held:
            self._step = steps
        else:
            self._step = stop  # Any steps since its last change were refusals.

    def _walk(self, stop: int) -> int:
        if self._arrays is None:
            return walk(self._tree, self._refusal, stop)
        from queens_tui.compute.kernels import native

        return native.walk(self._arrays, self._refusal, stop)

    def _take_kernel_if_worth_it(self) -> None:
        """Python walks on a while as the kernel compiles, and to the end if there is none."""
        placements = self._tree.counts[3]
        worth_it = placements >= COMPILED_AFTER and self.spec.n <= MAX_COMPILED_N
        if self._arrays or not worth_it or not self._has_numba:
            return
        from queens_tui.compute.kernels import native
        from queens_tui.compute.kernels.arrays import Array

        waits = placements >= WAITS_AFTER
        if native.walk.is_ready(lambda: (Tree(*(Array(1) for _ in Tree._fields)), 0, 0), waits):
            self._arrays = Tree(*map(Array.of, self._tree))
            self._tree = Tree(*(array.items for array in self._arrays))

    @cached_property
    def _has_numba(self) -> bool:
        return kernels_available()
