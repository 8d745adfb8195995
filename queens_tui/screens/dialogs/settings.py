"""Every option of the run, and the command line that reopens it."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from queens_tui.engine.phrases import By, Convention, Numbering
from queens_tui.engine.problem import Problem, check_size
from queens_tui.engine.runs.spec import RunSpec, draw_seed
from queens_tui.engine.solvers.base import Origin
from queens_tui.helpers.text import parse_whole, printable
from queens_tui.screens.dialogs.dialog import label
from queens_tui.screens.dialogs.fields import Field, Form, algorithm_from, option_fields
from queens_tui.solving import make_solver

_LONGEST_COMMAND = 200


class Settings(Form[RunSpec]):
    AUTO_FOCUS = "Input, Picker"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+y", "copy")]

    def __init__(self, spec: RunSpec, command: str) -> None:
        super().__init__("Settings", "↑↓ field · ←→ pick · enter apply · ctrl+y copy · esc cancel")
        self._spec, self._command = spec, command

    def contents(self) -> ComposeResult:
        yield label(self._spec.solver.name, "heading")
        yield from self._fields()
        yield label(classes="advice", id="advice")
        yield label(id="problem")
        yield label("This run, at this step", "heading")
        command = printable(self._command)
        if len(command) > _LONGEST_COMMAND:
            command = f"{command[:_LONGEST_COMMAND]} … (ctrl+y copies all of it)"
        yield label(command, "command")

    def _fields(self) -> Iterator[Field]:
        spec, solver = self._spec, self._spec.solver
        convention, live = solver.problem.convention, solver.origin is not Origin.TRACE
        yield from option_fields(solver)
        if live:
            yield Field("N", str(spec.n), f"the board's size, up to {solver.max_n:,}")
        if live and solver.randomised:
            yield Field("seed", str(spec.seed), "the same seed gives the same run")
        if live and solver.finds_all:
            answers = "no", "yes"
            yield Field("all", answers[spec.find_all], "go on past each solution", answers)
        book = "one queen in each row, or in each column as in Russell and Norvig"
        yield Field("by", convention.by, book, [one.value for one in By])
        naming = "count rows and columns from 0 or from 1, or name squares as in chess"
        yield Field("labels", convention.labels, naming, [one.value for one in Numbering])

    def result(self) -> RunSpec | None:
        fields = list(self.query(Field))
        if all(field.value == field.first_value for field in fields):
            return None
        spec, solver = self._spec, self._spec.solver
        typed = {field.key: field.value for field in fields}
        convention = Convention(By(typed["by"]), Numbering(typed["labels"]))
        if solver.origin is Origin.TRACE:
            return replace(spec, solver=solver.in_terms(convention))
        n = parse_whole(typed["N"], "N")
        check_size(n)
        seed = draw_seed(parse_whole(typed.get("seed", str(spec.seed)), "the seed"))
        problem = replace(solver.problem if n == solver.n else Problem(n), convention=convention)
        solver = make_solver(algorithm_from(solver, fields), problem)
        return RunSpec(solver, seed, typed.get("all") == "yes")

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._command)
        self.notify("The command was sent to the terminal's clipboard.")
