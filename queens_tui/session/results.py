"""What the solved runs of a sitting have cost, so that each can stand beside the earlier ones."""

from typing import NamedTuple

from queens_tui.helpers.text import compact
from queens_tui.view.frame import Frame


class Cost(NamedTuple):
    n: int
    name: str
    steps: int
    evaluations: int


class Costs:
    def __init__(self) -> None:
        self._by_command: dict[str, Cost] = {}

    def note(self, command: str, name: str, frame: Frame) -> None:
        """The latest comes last. A run that is solved again is listed once."""
        self._by_command.pop(command, None)
        self._by_command[command] = Cost(frame.spec.n, name, frame.stats.steps, frame.work)

    def table(self, n: int) -> list[tuple[str, str, str]]:
        """A heading, the latest run, and then the earlier ones at this N."""
        costs = [cost for cost in reversed(self._by_command.values()) if cost.n == n]
        rows = [(cost.name, _number(cost.steps), _number(cost.evaluations)) for cost in costs]
        return [("", "steps", "evaluations"), *rows]


def _number(count: int) -> str:
    return f"{count:,}" if count < 100_000 else compact(count)
