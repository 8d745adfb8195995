"""Everything that fixes a run."""

import os
import shlex
import subprocess

from msgspec import Struct

from queens_tui.engine.solvers import ALGORITHMS
from queens_tui.engine.solvers.base import Solver
from queens_tui.errors import QueensError
from queens_tui.text import listed

MAX_SEED = 2**63 - 1


def draw_seed() -> int:
    """A fresh seed that is short enough to read off a projector."""
    return int.from_bytes(os.urandom(4)) % 100_000


class RunSpec(Struct, frozen=True):
    """The same spec gives the same events, on any machine."""

    solver: Solver
    seed: int
    find_all: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.seed <= MAX_SEED:
            raise QueensError(f"the seed must be from 0 to {MAX_SEED}, not {self.seed}")
        if self.find_all and not self.solver.finds_all:
            able = listed(name for name, algorithm in ALGORITHMS.items() if algorithm.finds_all)
            raise QueensError(f"{self.solver.name} finds one solution; --all needs {able}")

    @property
    def n(self) -> int:
        return self.solver.n

    def command_line(self, step: int) -> str:
        """The command that reopens this run, paused at `step`."""
        arguments = self.solver.arguments(self.seed, self.find_all)
        join = subprocess.list2cmdline if os.name == "nt" else shlex.join
        return join(["queens-tui", *arguments, "--step", str(step), "--paused"])
