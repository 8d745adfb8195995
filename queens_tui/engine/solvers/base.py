"""What every search declares."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from enum import Enum, auto
from functools import cached_property
from math import floor
from random import Random
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from queens_tui.engine.board import Square
from queens_tui.engine.changes import Change
from queens_tui.engine.events import NOWHERE, Ending, Event
from queens_tui.engine.phrases import Convention
from queens_tui.engine.problem import Problem
from queens_tui.engine.solvers.narrator import Narrator
from queens_tui.engine.solvers.options import options_of
from queens_tui.engine.solvers.questions import Position, Quiz
from queens_tui.engine.sources import BATCH_WORK, GeneratorSource, Search, Source
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import listed


class Origin(Enum):
    BUILT_IN = auto()
    FILE = auto()
    """A user's solver: the only kind that may give other events when it is opened again."""
    TRACE = auto()


class Solver(ABC):
    """An algorithm with its options, applied to one problem. Its `narrator` puts it into words."""

    name: str
    origin: ClassVar[Origin]
    summary: ClassVar[str] = ""
    definition: ClassVar[str] = ""
    """The details by which published figures for this algorithm differ."""
    max_n: ClassVar[int] = 10_000
    stuck_line = NOWHERE
    """The line at which an attempt fails."""
    grows_tree = True
    finds_all = True
    takes_start = False
    changes: Sequence[Change] = ()
    """Those that the user has made to it in mid-run."""
    loads_are_moves = False
    """Whether a whole board that is no start is one move on, as a round of beam search is."""
    randomised = True
    account = ""
    """How the board of a user's program was found."""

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
        if reason := self.refusal():
            raise QueensError(f"{self.name}: {reason}")

    @cached_property
    def pseudocode(self) -> Sequence[str]:
        """What the events' `line` counts in."""
        return ()

    @cached_property
    def swaps(self) -> bool:
        """Whether its neighbours are swaps, so that a square is scored by the swap to it."""
        return False

    def refusal(self) -> str:
        """Why its options make no sense together, or for this problem, if they do not."""
        return ""

    @property
    def title(self) -> str:
        """Its name with its options."""
        options = ",".join(f"{name}={value}" for name, value in self.given.items())
        return f"{self.name}:{options}" if options else self.name

    @property
    def algorithm(self) -> str:
        """The argument that makes this solver again: its title, or the path of its file."""
        return self.title

    @cached_property
    def narrator(self) -> Narrator[Any]:
        return self.make_narrator()

    def make_narrator(self) -> Narrator[Any]:
        return Narrator(self)

    @classmethod
    def can_go_on(cls) -> bool:
        """Whether it can be handed a board in mid-run."""
        return False

    @property
    def changed_after(self) -> list[int]:
        """The steps at which the search was changed, now or when it was recorded."""
        return [change.step for change in self.changes]

    def part(self, number: int) -> "Solver":
        """The search that goes on after so many changes."""
        return self

    def unchanged(self, count: int = 0) -> "Solver":
        """With only the first `count` of its changes."""
        return self

    def in_terms(self, convention: Convention) -> Self:
        """The same solver, with its squares named another way."""
        solver = copy(self)
        solver.problem = replace(self.problem, convention=convention)
        vars(solver).pop("narrator", None)
        return solver

    @abstractmethod
    def open(self, seed: int, find_all: bool, echo: bool) -> Source: ...

    def started(self, seed: int, echo: bool) -> "Solver":
        """The solver for one run. A program's N and direction are known only once it has begun."""
        return self

    def later_failure(self, last_step: int | None = None) -> Ending | None:
        """What is to be said against a run that has reached a solution, if it goes on to fail."""
        return None

    def record(self) -> dict[str, object]:
        """What it adds to the JSON of a result."""
        return {}

    def quiz(self, at: Position) -> Quiz:
        """Its decisions from here on, as questions for practice."""
        raise NotImplementedError

    @property
    def has_quiz(self) -> bool:
        return type(self).quiz is not Solver.quiz

    def unmeasured(self) -> frozenset[str]:
        """The counters of `Stats` that say nothing of this search."""
        return frozenset()

    def step_work(self) -> int:
        """About how many evaluations a step takes, from which a race sets its pace."""
        return 1

    def _parse(self, texts: Mapping[str, str]) -> dict[str, Any]:
        options = options_of(type(self))
        for name in texts.keys() - options.keys():
            valid = f"it has {listed(options, 'and')}" if options else "it has no options"
            raise QueensError(f"{self.name} has no option {name!r}: {valid}")
        return {name: options[name].parse(text) for name, text in texts.items()}


class BuiltIn(Solver):
    """A solver that is a generator, and knows no clock, screen or thread."""

    origin = Origin.BUILT_IN
    batch_work = BATCH_WORK
    main_option = ""
    """The one that the keys turn up and down."""
    takes_branch = False
    fills_in_order = True
    branch: Sequence[Square] = ()
    """The queens that a tree search places first, passing over the squares before them."""

    @classmethod
    def can_go_on(cls) -> bool:
        return cls.takes_start or cls.takes_branch

    @property
    def given_texts(self) -> dict[str, str]:
        return {
            name: f"{value:.12g}" if type(value) is float else str(value)
            for name, value in self.given.items()
        }

    def main_value(self, event: Event | None) -> float:
        """Of the main option, as it stands after a step."""
        value: float = getattr(self, self.main_option)
        return value

    def resume(self, earlier: "BuiltIn", event: Event | None) -> None:
        """Keep what should outlast a queen's being moved by hand after this step."""

    def differences_from(self, other: "BuiltIn") -> str:
        """Such as `temperature to 5`."""
        texts = self.given_texts
        names = options_of(type(self))
        differing = [name for name in names if getattr(self, name) != getattr(other, name)]
        differing = differing or [name for name in texts if name == self.main_option]
        return (
            listed([f"{name} to {texts.get(name, 'its default')}" for name in differing], "and")
            if differing
            else ""
        )

    @cached_property
    def rows(self) -> Sequence[int]:
        """The rows that have no pin, in order."""
        return self.problem.free_rows()

    def open(self, seed: int, find_all: bool, echo: bool) -> Source:
        return GeneratorSource(self.search(Random(seed)), self.batch_work)

    @abstractmethod
    def search(self, rng: Random) -> Search: ...


def below(rng: Random, bound: int) -> int:
    """A draw from range(bound), by `random()`: the one method that Python promises to keep."""
    return floor(rng.random() * bound)
