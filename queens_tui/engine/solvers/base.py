"""What every solver declares, and the plain wording it gets if it says nothing."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar

from queens_tui.engine.board import Board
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
from queens_tui.engine.phrases import at, clash, shared_line, solved
from queens_tui.engine.problem import UNSOLVABLE, Problem
from queens_tui.engine.solvers.options import options_of
from queens_tui.engine.sources import GeneratorSource, Search, Source
from queens_tui.engine.view.scene import OverlayKind
from queens_tui.errors import QueensError
from queens_tui.text import listed, plural

Levels = tuple[float, float]
Variables = list[tuple[str, str]]


class Solver(ABC):
    """An algorithm with its options, applied to one problem.

    `open` makes the events. The rest are pure functions of the board after an event and of that
    event, so whatever they show is right after any rewind.
    """

    name: str
    summary: ClassVar[str] = ""
    definition: ClassVar[str] = ""
    """The details by which published figures for this algorithm differ."""
    max_n: ClassVar[int] = 10_000
    pseudocode: Sequence[str] = ()
    gauges: tuple[str, str] = ("attacks", "queens")
    """What the two sparklines show."""
    speed: float = 10
    """Steps a second at which N = 8 takes some 10 to 30 seconds."""
    stuck_line = NOWHERE
    """The line of pseudocode at which an attempt fails."""
    overlay = OverlayKind.NONE
    grows_tree = True
    finds_all = True
    takes_start = False
    randomised = True
    seeded = True
    """Whether the run's seed is known; a trace need not give one."""
    built_in = False
    repeatable = True
    """Whether opening it again is sure to give the same events."""
    echo = False
    """Whether what it prints goes to standard error, rather than into the steps' sentences."""

    def __init__(self, problem: Problem, options: Mapping[str, str] | None = None) -> None:
        self.problem = problem
        self.n = problem.n
        self.given = self._parse(options or {})
        if self.n > self.max_n:
            raise QueensError(f"{self.name} takes N up to {self.max_n:,}, not {self.n:,}")
        if problem.start is not None and not self.takes_start:
            raise QueensError(
                f"--from is for local search, and {self.name} builds its own board; "
                "--pin gives it queens to keep"
            )

    @property
    def algorithm(self) -> str:
        """The `-a` value that makes this solver again; empty if none can."""
        options = ",".join(f"{name}={value}" for name, value in self.given.items())
        return f"{self.name}:{options}" if options else self.name

    @property
    def title(self) -> str:
        """Its name with its options, and with no folder."""
        return self.algorithm if self.built_in else self.name

    def arguments(self, seed: int, find_all: bool) -> list[str]:
        """The words of a command line that watches it."""
        words = [str(self.n), "-a", self.algorithm, "--seed", str(seed), *["--all"] * find_all]
        for flag, queens in (("--from", self.problem.start), ("--pin", self.problem.pins)):
            if queens:
                words += [flag, f"[{','.join(map(str, queens))}]"]
        return words

    @abstractmethod
    def open(self, seed: int, find_all: bool) -> Source: ...

    def levels(self, board: Board, event: Event | None) -> Levels | None:
        """The two sparklines' values, or None if they are as on the step before."""
        return board.attacks, board.placed

    def variables(self, board: Board, event: Event | None) -> Variables:
        """Names and values to show under the pseudocode."""
        return []

    def dead_row(self, event: Event | None) -> int | None:
        """The row that this step leaves with no open square."""
        return None

    def step_work(self) -> int:
        """About how many evaluations a step takes, from which a race sets its pace."""
        return 1

    def warning(self, event: Event | None) -> str:
        """What casts doubt on a solution, though it is one."""
        return ""

    def introduce(self, board: Board) -> str:
        """The sentence for step 0."""
        if self.problem.start is not None:
            return f"The search starts on the given board, with {plural(board.attacks, 'attack')}."
        if board.placed:
            return f"{plural(board.placed, 'queen')} pinned; {self.n - board.placed:,} to place."
        return f"The board starts empty. The idea: {self.summary[:1].lower()}{self.summary[1:]}"

    def explain(self, board: Board, event: Event) -> str:
        """One sentence on what a step did and why."""
        attacks = plural(board.attacks, "attack")
        match event:
            case Solution():
                return solved(self.n)
            case Load():
                return f"{'Restart on a' if event.after else 'A'} new board, with {attacks}."
            case Remove(row, col):
                return f"Take back the queen at {at((row, col))}."
            case Move(row, col, origin):
                return f"Row {row:,}: column {origin:,} → {col:,}, which leaves {attacks}."
            case Reject(row, col, attacker):
                if attacker == NOWHERE:
                    return f"Refuse {at((row, col))}, though no queen attacks it."
                queen = attacker, board.queens[attacker]
                line = shared_line((row, col), queen)
                return f"Not {at((row, col))}: the queen at {at(queen)} attacks it along {line}."
            case Place(row, col):
                placed = f"Place a queen at {at((row, col))}"
                if attackers := board.attackers(row, col):
                    return f"{placed}. The queens {clash(attackers[0], (row, col))}."
                return f"{placed}: no queen attacks it."

    def conclude(self, outcome: Outcome, board: Board, solutions: int) -> str:
        """One sentence on why the search has stopped."""
        if outcome is Outcome.SOLVED:
            return solved(self.n)
        if outcome is Outcome.IMPOSSIBLE and self.n in UNSOLVABLE:
            return f"Impossible: {self.n} queens do not fit on a {self.n}x{self.n} board."
        return f"Not solved: the search ended as {outcome}."

    def _parse(self, texts: Mapping[str, str]) -> dict[str, Any]:
        options = options_of(type(self))
        for name in texts.keys() - options.keys():
            valid = f"it has {listed(options, 'and')}" if options else "it has no options"
            raise QueensError(f"{self.name} has no option {name!r}: {valid}")
        return {name: options[name].parse(text) for name, text in texts.items()}


class BuiltIn(Solver):
    """A solver that is a generator, and knows no clock, screen or thread."""

    built_in = True

    def open(self, seed: int, find_all: bool) -> Source:
        return GeneratorSource(self.search(Random(seed)))

    @abstractmethod
    def search(self, rng: Random) -> Search: ...


def below(rng: Random, bound: int) -> int:
    """A draw from range(bound), by `random()`: the one method that Python promises to keep."""
    return int(rng.random() * bound)
