"""Picking the algorithms of a race, each with its options."""

from collections.abc import Sequence
from contextlib import suppress

from textual.app import ComposeResult
from textual.containers import VerticalGroup

from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers import ALGORITHMS, name_of
from queens_tui.engine.solvers.base import Solver
from queens_tui.helpers.errors import QueensError
from queens_tui.screens.dialogs.dialog import label
from queens_tui.screens.dialogs.fields import Field, Form, algorithm_from, option_fields
from queens_tui.session.racing import LANES, race_specs
from queens_tui.solving import make_solver

_EMPTY = "empty"


class _Lane(VerticalGroup):
    def __init__(self, number: int, algorithm: str, others: Sequence[str], n: int) -> None:
        name = algorithm if algorithm in others else name_of(algorithm)
        advice = "an algorithm to race; a race has two to four"
        self._choice = Field(f"search {number}", name, advice, [*ALGORITHMS, *others, _EMPTY])
        self._n = n
        self._fields = self._fields_of(algorithm)
        self._options = VerticalGroup(*self._fields, classes="options")
        super().__init__(self._choice, self._options)

    @property
    def algorithm(self) -> str:
        if self._solver is None or self._choice.value != self._choice.first_value:
            return self._choice.value
        return algorithm_from(self._solver, self._fields)

    def _fields_of(self, algorithm: str) -> list[Field]:
        self._solver: Solver | None = None
        # What cannot be made is refused with its reason when the race is started.
        with suppress(QueensError):
            if name_of(algorithm) in ALGORITHMS:
                self._solver = make_solver(algorithm, Problem(self._n))
        return list(option_fields(self._solver)) if self._solver else []

    async def on_picker_changed(self) -> None:
        if self._choice.value != self._choice.first_value:
            self._choice.first_value = self._choice.value
            self._fields = self._fields_of(self._choice.value)
            await self._options.remove_children()
            if self._options.is_attached:
                await self._options.mount_all(self._fields)


class RaceSetup(Form[list[RunSpec]]):
    AUTO_FOCUS = "Picker"

    def __init__(self, algorithms: Sequence[str], problem: Problem, seed: int) -> None:
        title = "Race from this board" if problem.start else "Race from a new board"
        super().__init__(title, "↑↓ field · ←→ pick · enter start · esc cancel")
        self._algorithms = [*algorithms, _EMPTY, _EMPTY][: max(LANES)]
        self._problem, self._seed = problem, seed

    def contents(self) -> ComposeResult:
        known = (*ALGORITHMS, _EMPTY)
        own = [one for one in dict.fromkeys(self._algorithms) if name_of(one) not in known]
        for number, algorithm in enumerate(self._algorithms, 1):
            yield _Lane(number, algorithm, own, self._problem.n)
        yield label(classes="advice", id="advice")
        yield label(id="problem")

    def result(self) -> list[RunSpec]:
        algorithms = [lane.algorithm for lane in self.query(_Lane) if lane.algorithm != _EMPTY]
        return race_specs(algorithms, self._problem, self._seed)
