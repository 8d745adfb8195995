"""The fields of a form. A choice is picked with the arrows or the mouse; only numbers are typed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import ClassVar, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Static

from queens_tui.engine.solvers.base import Origin, Solver
from queens_tui.engine.solvers.options import options_of
from queens_tui.helpers.text import printable
from queens_tui.screens.dialogs.dialog import Dialog, label

T = TypeVar("T")
_SIDE_BY_SIDE = 4


class Picker(Widget, can_focus=True):
    """A few choices stand side by side; of more, one shows at a time."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)"),
        Binding("right,space", "turn(1)"),
    ]

    class Changed(Message):
        pass

    def __init__(self, choices: Sequence[str], value: str) -> None:
        super().__init__()
        self.choices, self.value = list(choices), value

    def render(self) -> Content:
        picked = "$background on $primary bold" if self.has_focus else "$primary bold"
        if len(self.choices) > _SIDE_BY_SIDE:
            return Content.assemble("‹", (f" {printable(self.value)} ", picked), "›")
        parts = (
            (f" ● {one} ", picked) if one == self.value else f" ○ {one} " for one in self.choices
        )
        return Content.assemble(*parts)

    def action_turn(self, by: int) -> None:
        self._pick(self.choices.index(self.value) + by)

    def on_click(self, event: events.Click) -> None:
        if len(self.choices) > _SIDE_BY_SIDE:
            self.action_turn(1 if event.x else -1)
            return
        ends = accumulate(len(one) + 4 for one in self.choices)
        self._pick(min(sum(end <= event.x for end in ends), len(self.choices) - 1))

    def _pick(self, index: int) -> None:
        self.value = self.choices[index % len(self.choices)]
        self.refresh()
        self.post_message(self.Changed())


class Field(Horizontal):
    def __init__(self, key: str, value: str, advice: str, choices: Sequence[str] = ()) -> None:
        self.key, self.first_value, self.advice = key, value, advice
        self.control = Picker(choices, value) if choices else Input(value, compact=True)
        super().__init__(label(key), self.control, classes="field")

    @property
    def value(self) -> str:
        return self.control.value.strip()


def option_fields(solver: Solver) -> Iterator[Field]:
    for name, option in options_of(type(solver)).items():
        advice = solver.problem.names.reword(option.help)
        advice += "" if option.choices else f": {option.expects}"
        value = getattr(solver, name)
        # A default that follows N, such as the cooling, has more digits than anyone reads.
        rounded = isinstance(value, float) and name not in solver.given
        yield Field(name, f"{value:.8g}" if rounded else str(value), advice, option.choices)


def algorithm_from(solver: Solver, fields: Iterable[Field]) -> str:
    """The solver's `-a` value, with the fields' options. One left alone goes on following N."""
    if solver.origin is not Origin.BUILT_IN:
        return solver.algorithm
    known = options_of(type(solver))
    options = [
        f"{field.key}={known[field.key].parse(field.value)}"
        for field in fields
        if field.key in known and field.value
        if field.key in solver.given or field.value != field.first_value
    ]
    return f"{solver.name}:{','.join(options)}"


class Form(Dialog[T]):
    """A dialog of fields, with a line of advice on the one that has the focus."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous", priority=True),
        Binding("down", "app.focus_next", priority=True),
        Binding("enter", "submit", priority=True),
    ]

    def result(self) -> T | None:
        raise NotImplementedError

    def action_submit(self) -> None:
        with self.complaining():
            self.close(self.result())

    def on_descendant_focus(self) -> None:
        field = self.focused.parent if self.focused else None
        advice = field.advice if isinstance(field, Field) else ""
        self.query_one("#advice", Static).update(advice and f"{advice[0].upper()}{advice[1:]}.")
