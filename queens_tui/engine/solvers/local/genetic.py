"""The genetic algorithm of Russell and Norvig."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache, partial
from itertools import accumulate
from random import Random
from typing import ClassVar, NamedTuple

from queens_tui.engine.board import Board, Queens
from queens_tui.engine.events import NOWHERE, Event, Heartbeat, Load, Outcome, Solution
from queens_tui.engine.problem import UNSOLVABLE, Problem
from queens_tui.engine.solvers.base import below
from queens_tui.engine.solvers.diagrams import Breeding, Child, Diagram, Population
from queens_tui.engine.solvers.local.base import LocalNarrator, LocalSearch
from queens_tui.engine.solvers.local.breeding import (
    Boards,
    boards_in,
    misfit,
    order_crossover,
    roulette,
    tournament,
    tournament_chances,
)
from queens_tui.engine.solvers.local.neighbours import random_permutation, random_queens, two_of
from queens_tui.engine.solvers.narrator import Levels, ShownVariables, facts_of
from queens_tui.engine.solvers.options import Choice, Real, Whole
from queens_tui.engine.sources import Search

START, BREED, REPORT = 0, 6, 7
_SHOWN, _BIRTHS_KEPT = 4, 1000
_CROSSOVERS = {
    "one-point": "    cross them at a random row",
    "two-point": "    cross them at two rows",
    "order": "    cross them, keeping order",
}

Birth = tuple[Queens, tuple[int, ...]]
"""A child, and how it came about."""


class Generation(NamedTuple):
    number: int
    mean_fitness: float
    fittest: list[Queens]
    births: str = ""
    """The first children, in base 64: the cut, the mutated row + 1, both parents, the child.

    With two cuts, the second and the row + 1 that a mutation swapped with come before the parents.
    """


def pairs(n: int) -> int:
    return n * (n - 1) // 2


@lru_cache(maxsize=4096)
def fitness(queens: Queens) -> int:
    """The pairs of queens that do not attack each other."""
    return pairs(len(queens)) - Board.of(queens).attacks


class Genetic(LocalSearch):
    name = "genetic"
    summary = "Combine boards into new ones. Fitter boards are parents more often."
    definition = (
        "by default, parents drawn in proportion to their non-attacking pairs, one-point "
        "crossover and no elitism; a step is a generation, and "
        "scoring a board evaluates N squares"
    )
    max_n = 100
    main_option = "mutation"
    population = Whole(100, "how many boards each generation has", least=2, most=100_000)
    mutation = Real(
        0.3,
        "the chance that a child has one queen moved",
        "a number from 0 to 1",
        lambda value: 0 <= value <= 1,
    )
    generations = Whole(5000, "how many generations to make before giving up")
    selection = Choice(
        ("roulette", "tournament"),
        "a parent is chosen at random by fitness, or is the fittest of a few",
    )
    tournament = Whole(2, "how many boards compete in a tournament", least=1, most=100)
    crossover = Choice(tuple(_CROSSOVERS), "one cut, two, or two on permutations")
    elite = Whole(0, "how many of the fittest boards are kept unchanged", most=100_000)
    first = Boards("", "the first generation, counted from 1")

    @cached_property
    def given_boards(self) -> list[Queens]:
        """The boards that are given. Any more that the first generation needs are random."""
        return [self.problem.start] if self.problem.start else boards_in(self.first)

    def __init__(self, problem: Problem, options: Mapping[str, str] | None = None) -> None:
        super().__init__(problem, options)
        vars(self)["population"] = self.size  # So that Settings shows the size in force.

    @cached_property
    def size(self) -> int:
        as_given = self.first and "population" not in self.given
        return len(self.given_boards) if as_given else self.population

    @cached_property
    def pseudocode(self) -> tuple[str, ...]:
        boards = "permutations" if self.crossover == "order" else "boards"
        mutate = "swap two queens" if self.crossover == "order" else "move one queen"
        by = "two parents by fitness" if self.selection == "roulette" else "parents by tournament"
        return (
            "start with the given boards" if self.first else f"start with random {boards}",
            "until one has no attacks:",
            "  for each new child:",
            f"    pick {by}",
            _CROSSOVERS[self.crossover],
            f"    by chance, {mutate}",
            "  keep children and the elite" if self.elite else "  keep only the children",
            "a solution",
        )

    def refusal(self) -> str:
        if self.first and self.problem.start:
            return "first and --from both give the first generation; use one"
        for number, queens in enumerate(self.given_boards, 1):
            if reason := misfit(queens, self.problem):
                return f"given board {number} {reason}"
            if self.crossover == "order" and len(set(queens)) < self.n:
                return (
                    f"crossover=order needs permutations, but given board {number} has two "
                    f"queens in one {self.problem.names.col_word}"
                )
        if "tournament" in self.given and self.selection != "tournament":
            return "tournament is the size of a tournament: add selection=tournament"
        if self.size < 2:
            return "a child needs two parents: give more boards, or a larger population"
        if len(self.given_boards) > self.size:
            return f"first has {len(self.given_boards)} boards, more than population={self.size}"
        if self.elite >= self.size:
            return f"elite={self.elite} leaves no room for a child among {self.size:,} boards"
        return ""

    def search(self, rng: Random) -> Search:
        hopeless, size = self.n in UNSOLVABLE, self.size
        breed = self._breed if self.crossover == "one-point" else self._breed_by_two_cuts
        draw = random_permutation if self.crossover == "order" else random_queens
        unbred = (0,) * self.birth_numbers
        parents: list[Queens] = []
        kept = self.given_boards
        select: Callable[[Random], int] | None = None
        for generation in range(1 + (min(self.generations, 20) if hopeless else self.generations)):
            scores: list[int] = []
            children: list[Queens] = []
            births: list[Queens] = []
            first_child = len(kept)
            for birth in range(size):
                if select and birth >= first_child:
                    child, how = breed(parents[select(rng)], parents[select(rng)], rng)
                else:
                    child = kept[birth] if birth < first_child else draw(self.problem, rng)
                    how = *unbred, *child, *child
                children.append(child)
                if birth < _BIRTHS_KEPT:
                    births += how, child
                scores.append(fitness(child))
                if birth % 25 == 24:
                    yield Heartbeat()
            parents, wheel = children, list(accumulate(scores))
            if self.selection == "roulette":
                select = partial(roulette, wheel)
            else:
                select = partial(tournament, scores, self.tournament)
            ranked = sorted(range(size), key=scores.__getitem__, reverse=True)
            fittest = [parents[index] for index in ranked[:_SHOWN]]
            kept = [parents[index] for index in ranked[: self.elite]]
            record = b64encode(b"".join(map(bytes, births))).decode()
            facts = Generation(generation, wheel[-1] / size, fittest, record)
            yield Load(fittest[0], None, BREED if generation else START, self.step_work(), facts)
            if scores[ranked[0]] == pairs(self.n):
                yield Solution(REPORT, 0, facts)
                return Outcome.SOLVED
        return Outcome.IMPOSSIBLE if hopeless else Outcome.OUT_OF_BUDGET

    def _breed(self, first_parent: Queens, second_parent: Queens, rng: Random) -> Birth:
        cut = 1 + below(rng, self.n - 1)
        child, row = first_parent[:cut] + second_parent[cut:], NOWHERE
        if rng.random() < self.mutation:
            child, row = self._redraw(child, rng)
        return child, (cut, row + 1, *first_parent, *second_parent)

    def _breed_by_two_cuts(self, first_parent: Queens, second_parent: Queens, rng: Random) -> Birth:
        cut, end = (1 + one for one in two_of(rng, self.n - 1))
        mutates, row, other = rng.random() < self.mutation, NOWHERE, NOWHERE
        if self.crossover == "two-point":
            child = first_parent[:cut] + second_parent[cut:end] + first_parent[end:]
            if mutates:
                child, row = self._redraw(child, rng)
        else:
            child = order_crossover(
                first_parent, second_parent, cut, end, self.neighbours.pinned_rows
            )
            if mutates and len(self.rows) > 1:
                row, other = (self.rows[one] for one in two_of(rng, len(self.rows)))
                genes = list(child)
                genes[row], genes[other] = genes[other], genes[row]
                child = tuple(genes)
        return child, (cut, row + 1, end, other + 1, *first_parent, *second_parent)

    def _redraw(self, child: Queens, rng: Random) -> tuple[Queens, int]:
        row = self.rows[below(rng, len(self.rows))]
        return (*child[:row], below(rng, self.n), *child[row + 1 :]), row

    @property
    def birth_numbers(self) -> int:
        """How many come before the parents, in the record of a birth."""
        return 2 if self.crossover == "one-point" else 4

    def unmeasured(self) -> frozenset[str]:
        return frozenset({"moves"})

    def step_work(self) -> int:
        return self.size * self.n

    def make_narrator(self) -> "GeneticNarrator":
        return GeneticNarrator(self)


class GeneticNarrator(LocalNarrator[Genetic]):
    metrics = ("attacks", "mean attacks")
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
        solver, boards = self.solver, "random boards"
        if facts.number:
            boards = f"boards, {solver.elite:,} of them elite" if solver.elite else "children"
        elif solver.first:
            boards = "given boards" if len(solver.given_boards) == solver.size else "boards"
        return (
            f"Generation {facts.number:,} has {solver.size:,} {boards}. The fittest has "
            f"{pairs(self.n) - board.attacks:,} non-attacking pairs out of {pairs(self.n):,}. "
            f"The mean is {facts.mean_fitness:,.1f}."
        )

    def variables(self, board: Board, event: Event | None) -> ShownVariables:
        shown = [("population", f"{self.solver.size:,}")]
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
        n, solver, record = self.n, self.solver, b64decode(facts.births)
        length = solver.birth_numbers + 3 * n
        births = [tuple(record[at : at + length]) for at in range(0, len(record), length)]
        scores = [fitness(birth[-n:]) for birth in births]
        shares = self._shares(scores, facts.mean_fitness * solver.size)
        children = [
            Child(birth[-n:], score, shares.get(score))
            for birth, score in zip(births, scores, strict=True)
        ]
        if chosen is None or chosen >= len(children):
            chosen = scores.index(max(scores))
        bred = facts.number and chosen >= solver.elite
        breeding = self._breeding(births[chosen]) if bred else None
        return Population(facts.number, solver.size, children, chosen, breeding)

    def _shares(self, scores: list[int], total: float) -> dict[int, float]:
        """By fitness. A tournament's depend on every board, so on none being left out."""
        size = self.solver.size
        if self.solver.selection == "tournament":
            return tournament_chances(scores, self.solver.tournament) if len(scores) == size else {}
        return {score: score / total if total else 1 / size for score in scores}

    def _breeding(self, birth: tuple[int, ...]) -> Breeding:
        n, ordered = self.n, self.solver.crossover == "order"
        parent_a, parent_b, child = birth[-3 * n : -2 * n], birth[-2 * n : -n], birth[-n:]
        cut, row, *more = birth[: -3 * n]
        end, other = more or (n, 0)
        inherited = parent_b if cut < row <= end else parent_a
        return Breeding(
            parent_a,
            parent_b,
            (fitness(parent_a), fitness(parent_b)),
            cut,
            mutated=row - 1 if row else None,
            end=end if more else None,
            ordered=ordered,
            swapped=other - 1 if other else None,
            changed=not row or ordered or child[row - 1] != inherited[row - 1],
        )
