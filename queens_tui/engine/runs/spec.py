"""Everything that fixes a run."""

import os
import shlex
import subprocess
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import force_setattr

from queens_tui.engine.changes import Change
from queens_tui.engine.solvers import ALGORITHMS
from queens_tui.engine.solvers.base import Origin, Solver
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import listed

MAX_SEED = 2**63 - 1


def draw_seed(given: int | None = None) -> int:
    """The given seed, or a fresh one that is short enough to read off a projector."""
    if given is not None and not 0 <= given <= MAX_SEED:
        raise QueensError(f"the seed must be from 0 to {MAX_SEED}, not {given}")
    return int.from_bytes(os.urandom(4)) % 100_000 if given is None else given


def shell_command(arguments: Sequence[str]) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["queens-tui", *arguments])


class RunSpec(Struct, frozen=True):
    """The same spec gives the same events, on any machine. Making one starts a user's program."""

    solver: Solver
    seed: int
    find_all: bool = False
    echo: bool = False
    """Whether what a user's solver prints goes to standard error, not into the sentences."""

    def __post_init__(self) -> None:
        if self.find_all and not self.solver.finds_all:
            able = listed(name for name, algorithm in ALGORITHMS.items() if algorithm.finds_all)
            raise QueensError(
                f"{self.solver.name} finds one solution; --unique or --all needs {able}"
            )
        force_setattr(self, "solver", self.solver.started(self.seed, self.echo))

    @property
    def n(self) -> int:
        return self.solver.n

    @property
    def changes(self) -> Sequence[Change]:
        return self.solver.changes

    def command_line(self, step: int, view: Sequence[str] = ()) -> str:
        """The command that reopens this run, paused at `step`."""
        return shell_command([*self._arguments(), *view, "--step", str(step), "--paused"])

    def command_for(self, command: str) -> str:
        return shell_command([command, *self._arguments()])

    def _arguments(self) -> list[str]:
        solver, problem = self.solver, self.solver.problem
        words = [str(self.n), "-a", solver.algorithm]
        words += ["--seed", str(self.seed)] if solver.randomised else []
        words += ["--all"] if self.find_all else []
        for flag, queens in (("--from", problem.start), ("--pin", problem.pins)):
            words += [flag, f"[{','.join(map(str, queens))}]"] if queens else []
        for change in self.changes:
            words += ["--at", str(change.step), change.text(problem.names)]
        if solver.origin is Origin.TRACE:
            words = ["replay", solver.algorithm]
        return words + problem.convention.flags()
