"""Every option of the algorithm, and the command line that reopens this run."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.suggester import SuggestFromList
from textual.widgets import Input, Static

from queens_tui.engine.problem import Problem, check_size
from queens_tui.engine.runs.spec import RunSpec, make_solver
from queens_tui.engine.solvers.base import Origin
from queens_tui.engine.solvers.options import options_of
from queens_tui.errors import QueensError
from queens_tui.screens.dialogs.dialog import Dialog, label
from queens_tui.text import parse_whole, printable

_YES_NO = ("no", "yes")
_LONGEST_COMMAND = 280


class Settings(Dialog[RunSpec]):
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
        Binding("ctrl+y", "copy"),
    ]

    def __init__(self, spec: RunSpec, step: int) -> None:
        super().__init__()
        self._spec, self._command = spec, spec.command_line(step)
        solver = spec.solver
        # For each field: its value, what it is for, and the words it takes.
        self._fields: dict[str, tuple[str, str, tuple[str, ...]]] = {
            name: (str(getattr(solver, name)), f"{option.help}: {option.expects}", option.choices)
            for name, option in options_of(type(solver)).items()
        }
        if solver.origin is not Origin.TRACE:
            self._fields["N"] = str(spec.n), f"the board's size, up to {solver.max_n:,}", ()
            self._fields["seed"] = str(spec.seed), "fixes every random draw", ()
        if solver.origin is not Origin.TRACE and solver.finds_all:
            advice = "go on past each solution: yes or no"
            self._fields["all"] = _YES_NO[spec.find_all], advice, _YES_NO

    def compose(self) -> ComposeResult:
        with self.box("Settings", "↑↓ field · enter apply · ctrl+y copy command · esc cancel"):
            yield label(self._spec.solver.name, "heading")
            for name, (value, _, choices) in self._fields.items():
                with Horizontal(classes="field"):
                    yield label(name)
                    suggester = SuggestFromList(choices) if choices else None
                    yield Input(value, name=name, compact=True, suggester=suggester)
            yield label(classes="advice", id="advice")
            yield label(id="problem")
            yield label("This run, at this step", "heading spaced")
            command = printable(self._command)
            if len(command) > _LONGEST_COMMAND:
                command = f"{command[:_LONGEST_COMMAND]} … (ctrl+y copies all of it)"
            yield label(command, "command")

    def on_descendant_focus(self) -> None:
        if self.focused and self.focused.name in self._fields:
            advice = self._fields[self.focused.name][1]
            self.query_one("#advice", Static).update(f"{advice[0].upper()}{advice[1:]}.")

    def on_input_submitted(self) -> None:
        typed = {field.name or "": self._completed(field) for field in self.query(Input)}
        if all(value == self._fields[name][0] for name, value in typed.items()):
            self.close(None)
            return
        try:
            self.close(self._edited(typed))
        except QueensError as error:
            self.complain(str(error))

    def _completed(self, field: Input) -> str:
        """The start of a word stands for the word, as the suggestion shows."""
        text = field.value.strip()
        choices = self._fields[field.name or ""][2]
        return next((word for word in choices if text and word.startswith(text.lower())), text)

    def _edited(self, typed: dict[str, str]) -> RunSpec:
        solver = self._spec.solver
        n, seed = parse_whole(typed.pop("N"), "N"), parse_whole(typed.pop("seed"), "the seed")
        check_size(n)
        if (find_all := typed.pop("all", "no")) not in _YES_NO:
            raise QueensError(f"all must be yes or no, not {find_all!r}")
        # An option that is left alone or emptied goes on following N.
        known = options_of(type(solver))
        options = [
            f"{name}={known[name].parse(value)}"
            for name, value in typed.items()
            if value and (name in solver.given or value != self._fields[name][0])
        ]
        algorithm = (
            f"{solver.name}:{','.join(options)}"
            if solver.origin is Origin.BUILT_IN
            else solver.algorithm
        )
        problem = solver.problem if n == solver.n else Problem(n)
        return RunSpec(make_solver(algorithm, problem), seed, find_all == "yes")

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._command)
        self.notify("The command was sent to the terminal's clipboard.")
