"""What a sheet says above its questions. It comes from the rule by which they are marked."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from queens_tui.engine.solvers.base import Solver
from queens_tui.engine.solvers.questions import Decision
from queens_tui.homework.worksheets.exercises import Exercise

_ATTACKS = "Two queens attack each other if they share a row, column or diagonal."


def instructions(
    solver: Solver | None, pool: Sequence[Exercise], sheets: list[list[Exercise]]
) -> tuple[str, list[list[Exercise]]]:
    """What is true of every question is said once, and the rest goes into each prompt."""
    if solver is None:
        rule = f"{_ATTACKS} The queens that are given must stay. Each puzzle has one solution."
        return rule, sheets
    shared = [
        sentence
        for sentence in _sentences(pool[0])
        if all(sentence in exercise.background for exercise in pool)
    ]

    def completed(exercise: Exercise) -> Exercise:
        own = (sentence for sentence in _sentences(exercise) if sentence not in shared)
        return replace(exercise, prompt=" ".join([exercise.prompt, *own]))

    rule = " ".join([*_opening(solver), *shared, *_ties(solver, pool)])
    return rule, [list(map(completed, sheet)) for sheet in sheets]


def _sentences(exercise: Exercise) -> list[str]:
    return re.findall(r"\S[^.]*\.", exercise.background)


def _opening(solver: Solver) -> Iterator[str]:
    # An option may make the algorithm's usual summary untrue.
    yield (
        f"The search is {solver.title}."
        if solver.given
        else solver.problem.names.reword(solver.summary)
    )
    yield _ATTACKS
    if not solver.grows_tree:
        yield "Each such pair counts as one attack."
    yield "Each question is a separate moment of a search."


def _ties(solver: Solver, pool: Sequence[Exercise]) -> Iterator[str]:
    names = solver.problem.names
    if any(exercise.kind == Decision.TIE for exercise in pool):
        yield "If several answers fit the question, any of them is right."
    elif solver.given.get("ties") == "first":
        yield f"The first {names.row_word} is {names.row(0)}."
        yield f"The first {names.col_word} is {names.col(0)}."
