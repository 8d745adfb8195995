"""A changed run, as one solver."""

from collections.abc import Sequence
from copy import copy
from random import Random
from typing import Any, Self

from msgspec.structs import replace

from queens_tui.engine.events import Ending, Heartbeat, Outcome, Place
from queens_tui.engine.phrases import Convention
from queens_tui.engine.solvers.base import BuiltIn, below
from queens_tui.engine.solvers.narrator import Narrator
from queens_tui.engine.sources import GeneratorSource, Search, Source
from queens_tui.engine.steering.handover import Part
from queens_tui.engine.steering.narrator import SteeredNarrator
from queens_tui.helpers.text import listed

_SKIPPED = (
    "The search has tried every branch that was left. Your change made it skip others, so it "
    "cannot say what those hold."
)


class Steered(BuiltIn):
    """It is named after the first search, and looks like the last."""

    def __init__(self, first: BuiltIn, parts: Sequence[Part]) -> None:
        self.first, self.parts = first, parts
        self.solvers = solvers = [first, *(part.solver for part in parts)]
        self.problem, self.n, self.name, self.given = (
            first.problem,
            first.n,
            first.name,
            first.given,
        )
        self.changes = [part.change for part in parts]
        last = solvers[-1]
        self.pseudocode, self.stuck_line, self.swaps = last.pseudocode, last.stuck_line, last.swaps
        self.finds_all = all(solver.finds_all for solver in solvers)
        self.grows_tree = any(solver.grows_tree for solver in solvers)
        self.randomised = any(solver.randomised for solver in solvers)
        self.loads_are_moves = any(solver.loads_are_moves for solver in solvers)
        self.account = f"After its last change, the search is {last.title}."
        self.batch_work = min(solver.batch_work for solver in solvers)

    @property
    def title(self) -> str:
        steps = listed([f"{change.step:,}" for change in self.changes], "and")
        return f"{self.first.title}, changed after step {steps}"

    @property
    def algorithm(self) -> str:
        return self.first.algorithm

    def part(self, number: int) -> BuiltIn:
        return self.solvers[number]

    def unchanged(self, count: int = 0) -> BuiltIn:
        return Steered(self.first, self.parts[:count]) if count else self.first

    def in_terms(self, convention: Convention) -> Self:
        parts = [part._replace(solver=part.solver.in_terms(convention)) for part in self.parts]
        return type(self)(self.first.in_terms(convention), parts)

    def make_narrator(self) -> Narrator[Any]:
        return SteeredNarrator.of(self)

    def record(self) -> dict[str, object]:
        return {"at": [[change.step, change.text(self.problem.names)] for change in self.changes]}

    def search(self, rng: Random) -> Search:
        streams = self._streams(rng)
        step, search = 0, self.first.search(rng)
        for number, part in enumerate(self.parts, 1):
            while step < part.change.step:
                event = next(search)
                step += type(event) is not Heartbeat
                yield event
            search = _numbered(part, number, streams[number - 1])
        return (yield from search)

    def open_last_part(self, seed: int) -> Source:
        """The steps after the last change."""
        rng = self._streams(Random(seed))[-1]
        return GeneratorSource(_numbered(self.parts[-1], len(self.parts), rng), self.batch_work)

    def _streams(self, rng: Random) -> list[Random]:
        """One for each part, so that it can start without the draws of those before it."""
        seeds = copy(rng)
        return [Random(below(seeds, 2**53)) for _ in self.parts]


def _numbered(part: Part, number: int, rng: Random) -> Search:
    search, note = part.solver.search(rng), part.sentence
    # The board holds the branch already.
    for _ in part.solver.branch:
        while type(next(search)) is not Place:
            pass
    by_hand = iter(part.by_hand)
    try:
        while True:
            event = next(by_hand, None) or next(search)
            if isinstance(event, Heartbeat):
                yield event
            else:
                yield replace(event, part=number, note=note)
                note = ""
    except StopIteration as stop:
        ending: Outcome | Ending = stop.value
    outcome = ending.outcome if isinstance(ending, Ending) else ending
    skipped = part.solver.finds_all and (part.solver.branch or part.change.step)
    return (
        Ending(Outcome.GAVE_UP, _SKIPPED) if skipped and outcome is Outcome.IMPOSSIBLE else ending
    )
