"""An algorithm's options, declared as attributes of its class."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Generic, TypeVar

from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import listed

T = TypeVar("T")


class Option(ABC, Generic[T]):
    """Reads, on a solver, as the value that was given or else the default for its N."""

    expects: str
    choices: tuple[str, ...] = ()

    def __init__(self, default: T | Callable[[int], T], help: str) -> None:
        self._default = default
        self.help = help

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, solver: Any, owner: type) -> T:
        # Stored on the solver, where the next lookup finds it without coming here.
        value: T = solver.given[self.name] if self.name in solver.given else self.default(solver.n)
        vars(solver)[self.name] = value
        return value

    def default(self, n: int) -> T:
        return self._default(n) if callable(self._default) else self._default

    def parse(self, text: str) -> T:
        try:
            return self._convert(text.strip())
        except ValueError:
            raise QueensError(f"{self.name} must be {self.expects}, not {text!r}") from None

    @abstractmethod
    def _convert(self, text: str) -> T: ...


class Choice(Option[str]):
    """One of a few words; the first is the default. `aliases` are other names for them."""

    def __init__(
        self, choices: tuple[str, ...], help: str, aliases: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(choices[0], help)
        self.choices = choices
        self._aliases = aliases or {}
        self.expects = listed([*choices, *self._aliases])

    def _convert(self, text: str) -> str:
        return self.choices[self.choices.index(self._aliases.get(text.lower(), text.lower()))]


class Whole(Option[int]):
    def __init__(
        self, default: int | Callable[[int], int], help: str, least: int = 0, most: int = 10**9
    ) -> None:
        super().__init__(default, help)
        self._allowed = range(least, most + 1)
        self.expects = f"a whole number from {least:,} to {most:,}"

    def _convert(self, text: str) -> int:
        if int(text) not in self._allowed:
            raise ValueError
        return int(text)


class Real(Option[float]):
    def __init__(
        self,
        default: float | Callable[[int], float],
        help: str,
        expects: str = "a number above 0",
        allows: Callable[[float], bool] = lambda value: value > 0,
    ) -> None:
        super().__init__(default, help)
        self.expects = expects
        self._allows = allows

    def _convert(self, text: str) -> float:
        value = float(text)
        if not (math.isfinite(value) and self._allows(value)):
            raise ValueError
        return value


@cache
def options_of(solver: type) -> dict[str, Option[Any]]:
    """The options that a class and its bases declare, its own first."""
    found: dict[str, Option[Any]] = {}
    for owner in solver.__mro__:
        for name, value in vars(owner).items():
            if isinstance(value, Option):
                found.setdefault(name, value)
    return found


def next_round_value(value: float, by: int) -> float:
    """The next of 1, 2, 5, 10 and so on that is clearly above the value, or else below it."""
    if isinstance(value, int) and value + by <= 1:
        return value + by
    power = math.floor(math.log10(value)) if value > 0 else -2
    rungs = [digit * 10**at for at in range(power - 1, power + 2) for digit in (1, 2, 5)]
    if by > 0:
        return float(min(rung for rung in rungs if rung > 1.2 * value))
    return float(max((rung for rung in rungs if rung < value / 1.2), default=-1))
