"""Which number is N: the one that reaches the limits of the most loops."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from queens_tui.programs.outline import Number, Outline
from queens_tui.programs.plan import MAX_N, Place
from queens_tui.programs.planning.names import may_be_size, size_rank

T = TypeVar("T")
_LIKELY = range(4, 33)


def reachable(start: T, onward: Callable[[T], Iterable[T]]) -> set[T]:
    reached, ahead = {start}, [start]
    while ahead:
        found = set(onward(ahead.pop())) - reached
        reached |= found
        ahead += found
    return reached


class Site(NamedTuple):
    """A number in the source, and the variable that is given it."""

    variable: str
    number: Number


class Sizes:
    """Follows values through assignments and calls, in any order."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        given = list(outline.assignments)
        for call in (call for caller in outline.functions for call in caller.calls):
            for function in outline.functions:
                if function.callee == call.callee:
                    given += zip(function.parameters, call.arguments, strict=False)
        self._copies: defaultdict[str, set[str]] = defaultdict(set)
        self._sites = [Site(*sweep) for sweep in outline.sweeps]
        for target, value in given:
            if isinstance(value, Number):
                self._sites.append(Site(target, value))
            elif value and target:
                self._copies[value].add(target)

    def holders(self, variable: str) -> set[str]:
        """It, and every variable that may get its value."""
        return reachable(variable, lambda source: self._copies.get(source, ()))

    def limits(self, variable: str) -> int:
        return sum(self._outline.limits[holder] for holder in self.holders(variable))

    def rank(self, variable: str) -> int:
        return max(map(size_rank, self.holders(variable)))

    def is_passed(self, variable: str) -> bool:
        parameters = (name for function in self._outline.functions for name in function.parameters)
        return not self.holders(variable).isdisjoint(parameters)

    def is_asked_again(self, variable: str) -> bool:
        return not self.holders(variable).isdisjoint(self._outline.asked_again)

    def compared_with(self, variable: str) -> set[int | str]:
        holders = self.holders(variable)
        return {literal for name, literal in self._outline.comparisons if name in holders}

    def constants(self) -> list[Site]:
        """The likeliest, and then every other place that gives a size the same value."""
        sites = list(filter(self._may_be_n, self._sites))
        if not sites:
            return []
        best = max(sites, key=self._likelihood)
        holders = self.holders(best.variable)
        alike = (site for site in sites if site != best and site.number.value == best.number.value)
        linked = (s for s in alike if self.rank(s.variable) or holders & self.holders(s.variable))
        return [best, *linked]

    def tied(self, sites: list[Site]) -> Place | None:
        """The first other number that a program for this N may have spelt out."""
        n, changed = sites[0].number.value, {site.number for site in sites}
        tied = {n - 1, n, n + 1, 2 * n - 2, 2 * n - 1, 2 * n, n * (n - 1) // 2, n * n} - {0, 1, 2}
        holders = self.holders(sites[0].variable)
        # `if n < 4` asks about N, and does not fix it.
        operands = self._outline.operands
        numbers = {number for other, number in operands if other not in holders} - changed
        return min((number.place for number in numbers if number.value in tied), default=None)

    def _may_be_n(self, site: Site) -> bool:
        rank, value = self.rank(site.variable), site.number.value
        if rank > 1:
            # `solve(1)` starts at the first row, whatever its parameter is called.
            return (1 if size_rank(site.variable) == 3 else 4) <= value <= MAX_N
        used = rank or self.limits(site.variable) > 0
        return value in _LIKELY and bool(used) and may_be_size(site.variable)

    def _likelihood(self, site: Site) -> tuple[object, ...]:
        # `N = 20` may be only the room in its arrays; the real N is what loops run to.
        limits, rank = self.limits(site.variable), self.rank(site.variable)
        is_default = site.number.place in self._outline.defaults
        return site.number.value > 3, bool(limits and rank), limits, rank, not is_default
