"""Which function starts the search."""

from functools import cache
from itertools import combinations

from queens_tui.helpers.text import listed
from queens_tui.programs.outline import Function, Outline
from queens_tui.programs.plan import EntryError
from queens_tui.programs.planning.facts import facts_of
from queens_tui.programs.planning.names import LEETCODE, may_be_size
from queens_tui.programs.planning.sizes import reachable

_PRINTS = {"print", "println", "printf", "puts", "putchar"}


class Entries:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._named = [function for function in outline.functions if function.name]
        self.reach = cache(lambda function: reachable(function, self._callees))
        """A function, and all that it may call."""

    def searches(self, function: Function) -> bool:
        """What only makes or prints a board neither recurses nor tests much."""
        reach = self.reach(function)
        repeats = any(part.repeats or _recurses(part) for part in reach)
        return repeats or sum(part.tests for part in reach) >= 3

    def weight(self, function: Function) -> int:
        return sum(part.weight for part in self.reach(function))

    def roots(self) -> list[Function]:
        """Those that can be called and that no other such calls, the likeliest first."""
        usable = [one for one in self._named if one.in_main_file and self._is_callable(one)]

        def merit(root: Function) -> tuple[bool, bool, int]:
            return root.callee in LEETCODE, self.searches(root), self.weight(root)

        return sorted(self._outermost(usable), key=merit, reverse=True)

    def demonstrated(self, start: Function) -> list[Function]:
        """The searches that it runs, in order, if it runs them at several sizes or in turn."""
        callers = self._with_mains(start)
        # Code with a loop of its own is the search itself, and what it calls only makes its boards.
        calls = [call for caller in callers if not caller.repeats for call in caller.calls]
        used = dict.fromkeys(f for call in calls for f in self._named if f.callee == call.callee)
        sized = [one for one in used if one.given_n and self._is_callable(one)]
        runs = [
            (search, getattr(call.arguments[0], "value", call.arguments[0]))
            for call in calls
            for search in filter(self.searches, sized)
            if len(call.arguments) == 1 and call.callee == search.given_n.partition(":")[0]
        ]
        heaviest = max((self.weight(search) for search, _ in runs), default=0)
        runs = [run for run in runs if 2 * self.weight(run[0]) > heaviest]
        called = dict.fromkeys(search for search, _ in runs)
        searches = [search for search in called if search in self._outermost(list(called))]
        sizes = {size for _, size in runs}
        in_turn = len(searches) > 1 and facts_of(self._outline).draws
        return searches if in_turn or len(sizes) > 1 or sizes & self._outline.loop_variables else []

    def rivals(self, chosen: Function) -> list[Function]:
        """The other searches that it never calls, unless they are small beside it."""
        others = [one for one in self._named if one not in self.reach(chosen)]
        others = [one for one in others if chosen not in self.reach(one) and self.searches(one)]
        large = [one for one in others if 2 * self.weight(one) > self.weight(chosen)]
        return self._outermost(large)

    def runs_several(self, start: Function) -> bool:
        """Whether it runs two searches that share a helper, such as a cost."""
        for caller in self._with_mains(start):
            searches = self._outermost([one for one in self._callees(caller) if self.searches(one)])
            # Code with a loop of its own is itself the search, unless what it calls recurses.
            if not caller.repeats or any(map(_recurses, searches)):
                pairs = combinations(map(self.reach, searches), 2)
                if any(first & second for first, second in pairs):
                    return True
        return False

    def prints_beyond(self, chosen: Function) -> bool:
        """Whether a function prints that it neither calls nor is called by."""
        others = (one for one in self._named if one not in self.reach(chosen))
        return any(_PRINTS & other.uses and chosen not in self.reach(other) for other in others)

    def named(self, entry: str) -> Function:
        """The one that `--entry` names."""
        found = [one for one in self._named if entry in (one.name, one.callee)]
        for function in found:
            if function.call:
                return function
        if found:
            needed = ", ".join(name.rpartition(":")[2] for name in found[0].parameters)
            raise EntryError(
                f"{entry}({needed}) needs more than N: give --entry '{entry}({needed})' with a "
                "value in place of each name, and n wherever N is meant"
            )
        names = dict.fromkeys(one.name for one in self._named if one.in_main_file)
        known = f"it has {listed(names, 'and')}" if names else "it has none"
        raise EntryError(f"there is no function {entry!r} to start from: {known}")

    def _with_mains(self, start: Function) -> list[Function]:
        return [start, *(callee for callee in self._callees(start) if not callee.parameters)]

    def _callees(self, function: Function) -> list[Function]:
        return [one for one in self._named if one.callee in function.uses and one is not function]

    def _outermost(self, functions: list[Function]) -> list[Function]:
        def is_under(inner: Function, outer: Function) -> bool:
            return inner in self.reach(outer) and outer not in self.reach(inner)

        return [one for one in functions if not any(is_under(one, other) for other in functions)]

    def _is_callable(self, function: Function) -> bool:
        """A function that passes itself another number takes a row, and not N."""
        if not function.call or function is self._outline.start:
            return False
        again = (call for call in function.calls if call.is_own and call.callee == function.callee)
        takes_n = function.given_n in function.parameters[:1]
        if takes_n and any(call.arguments[:1] != (function.given_n,) for call in again):
            return False
        return may_be_size(function.given_n)


def _recurses(function: Function) -> bool:
    return any(call.is_own and call.callee == function.callee for call in function.calls)
