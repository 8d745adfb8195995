"""The genetic algorithm of Russell and Norvig."""

from base64 import b64decode, b64encode
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import ClassVar, NamedTuple

from queens_tui.engine.board import Board
from queens_tui.engine.events import NOWHERE, Event, Heartbeat, Load, Outcome, Solution
from queens_tui.engine.problem import UNSOLVABLE
from queens_tui.engine.solvers.base import below
from queens_tui.engine.solvers.diagrams import Breeding, Child, Diagram, Population
from queens_tui.engine.solvers.local import LocalNarrator, LocalSearch, random_queens
from queens_tui.engine.solvers.narrator import Levels, Variables, facts_of
from queens_tui.engine.solvers.options import Real, Whole
from queens_tui.engine.sources import Search
from queens_tui.text import plural

START, BREED, REPORT = 0, 6, 7
_SHOWN, _BIRTHS_KEPT = 4, 1000

Individual = tuple[int, ...]


class Generation(NamedTuple):
    number: int
    mean_fitness: float
    fittest: list[Individual]
    births: str = ""
    """The first children, in base 64: the cut, the mutated row + 1, both parents, the child."""


def pairs(n: int) -> int:
    return n * (n - 1) // 2


@lru_cache(maxsize=4096)
def fitness(queens: Individual) -> int:
    """The pairs of queens that do not attack each other."""
    return pairs(len(queens)) - Board.of(queens).attacks


class Genetic(LocalSearch):
    name = "genetic"
    summary = "Breed a population of boards, the fitter ones more often."
    definition = (
        "parents drawn in proportion to their non-attacking pairs, one-point crossover, no "
        "elitism; a step is a generation, and scoring a board evaluates N squares"
    )
    max_n = 100
    pseudocode = (
        "start with random boards",
        "until one has no attacks:",
        "  for each child to be born:",
        "    pick two parents by fitness",
        "    cross them at a random row",
        "    by chance, move one queen",
        "  the children take over",
        "a solution",
    )
    population = Whole(100, "how many boards each generation has", least=2, most=100_000)
    mutation = Real(
        0.3,
        "the chance that a child has one queen moved",
        "a number from 0 to 1",
        lambda value: 0 <= value <= 1,
    )
    generations = Whole(5000, "how many generations to breed before giving up")

    def search(self, rng: Random) -> Search:
        hopeless = self.n in UNSOLVABLE
        size, mutation = self.population, self.mutation
        parents: list[Individual] = []
        wheel: list[int] = []
        for generation in range(1 + (min(self.generations, 20) if hopeless else self.generations)):
            scores: list[int] = []
            children: list[Individual] = []
            births: list[Individual] = []
            for birth in range(size):
                if parents:
                    child, how = self._breed(parents, wheel, mutation, rng)
                else:
                    given = self.problem.start if birth == 0 else None
                    child = given or random_queens(self.problem, rng)
                    how = 0, 0, *child, *child
                children.append(child)
                if birth < _BIRTHS_KEPT:
                    births += how, child
                scores.append(fitness(child))
                if birth % 25 == 24:
                    yield Heartbeat()
            parents, wheel = children, list(accumulate(scores))
            ranked = sorted(range(size), key=scores.__getitem__, reverse=True)
            fittest = [parents[index] for index in ranked[:_SHOWN]]
            record = b64encode(b"".join(map(bytes, births))).decode()
            facts = Generation(generation, wheel[-1] / size, fittest, record)
            yield Load(fittest[0], None, BREED if generation else START, self.step_work(), facts)
            if scores[ranked[0]] == pairs(self.n):
                yield Solution(REPORT, 0, facts)
                return Outcome.SOLVED
        return Outcome.IMPOSSIBLE if hopeless else Outcome.OUT_OF_BUDGET

    def _breed(
        self, parents: list[Individual], wheel: list[int], mutation: float, rng: Random
    ) -> tuple[Individual, tuple[int, ...]]:
        """A child, and how it came about."""
        mother, father = parents[_spin(wheel, rng)], parents[_spin(wheel, rng)]
        cut = 1 + below(rng, self.n - 1)
        child, row = mother[:cut] + father[cut:], NOWHERE
        if rng.random() < mutation:
            row = self.rows[below(rng, len(self.rows))]
            child = (*child[:row], below(rng, self.n), *child[row + 1 :])
        return child, (cut, row + 1, *mother, *father)

    def step_work(self) -> int:
        return self.population * self.n

    def make_narrator(self) -> "GeneticNarrator":
        return GeneticNarrator(self)


def _spin(wheel: list[int], rng: Random) -> int:
    """An index, with a chance in proportion to its fitness; any, if none is fit at all."""
    return bisect_right(wheel, below(rng, wheel[-1])) if wheel[-1] else below(rng, len(wheel))


class GeneticNarrator(LocalNarrator[Genetic]):
    gauges = ("attacks", "mean attacks")
    speed = 15
    diagram_name = "population"
    leads_to: ClassVar = {BREED: (1, 2, 3, 4, 5, 6), REPORT: (1, 7)}

    def levels(self, board: Board, event: Event | None) -> Levels | None:
        mean = (
            pairs(self.n) - facts_of(event, Generation).mean_fitness if event else self.cost(board)
        )
        return self.cost(board), mean

    def explain(self, board: Board, event: Event) -> str:
        if not isinstance(event, Load):
            return super().explain(board, event)
        facts = facts_of(event, Generation)
        born = "bred from the last" if facts.number else "drawn at random"
        return (
            f"Generation {facts.number:,}: {self.solver.population:,} boards {born}. The fittest "
            f"has {pairs(self.n) - board.attacks:,} of {plural(pairs(self.n), 'pair')} at peace; "
            f"the mean is {facts.mean_fitness:,.1f}."
        )

    def variables(self, board: Board, event: Event | None) -> Variables:
        shown = [("population", f"{self.solver.population:,}")]
        if event is None:
            return shown
        best = f"{pairs(self.n) - board.attacks:,} of {pairs(self.n):,}"
        return [
            *shown,
            ("best", best),
            ("mean", f"{facts_of(event, Generation).mean_fitness:,.1f}"),
        ]

    def diagram(self, board: Board, event: Event | None, chosen: int | None) -> Diagram | None:
        """Unless a child is chosen, it is about the fittest, which is the one on the board."""
        if event is None or not (facts := facts_of(event, Generation)).births:
            return None
        n, size, record = self.n, self.solver.population, b64decode(facts.births)
        births = [tuple(record[at : at + 2 + 3 * n]) for at in range(0, len(record), 2 + 3 * n)]
        total = facts.mean_fitness * size
        children = [
            Child(queens, fitness(queens), fitness(queens) / total if total else 1 / size)
            for queens in (birth[-n:] for birth in births)
        ]
        if chosen is None or chosen >= len(children):
            chosen = max(range(len(children)), key=lambda index: children[index].fitness)
        cut, row, *genes = births[chosen]
        mother, father = tuple(genes[:n]), tuple(genes[n : 2 * n])
        parents = fitness(mother), fitness(father)
        breeding = Breeding(mother, father, parents, cut, row - 1 if row else None)
        return Population(facts.number, size, children, chosen, breeding if facts.number else None)
