"""From a program's outline to its plan: what is called, how N arrives and what is typed.

Whatever the outline leaves open becomes a `Guess`, with the plan that does without it.
"""

from msgspec.structs import replace

from queens_tui.programs.outline import Function, Outline
from queens_tui.programs.plan import Fault, Guess, Plan, Sizing
from queens_tui.programs.planning.entries import Entries
from queens_tui.programs.planning.facts import facts_of, guesses_of
from queens_tui.programs.planning.names import LEETCODE, size_rank
from queens_tui.programs.planning.replies import plan_typing
from queens_tui.programs.planning.sizes import Site, Sizes

_MOST_RIVALS = 3
_ARGUMENTS = Guess("it takes more arguments than N, so this may not be its fault")
UNCALLED = Guess("nothing calls its search: --entry sets a call", Fault.ABSENCE)
_IN_TURN = Guess("it runs several searches in turn: --entry chooses one", Fault.METHOD)


class Planner:
    """`blank` has the program's path, language and cells."""

    def __init__(self, outline: Outline, blank: Plan) -> None:
        self._outline, self._entries, self._sizes = outline, Entries(outline), Sizes(outline)
        self._constants = self._sizes.constants()
        written = self._constants[0].number.value if self._constants else None
        searching = filter(self._entries.searches, outline.functions)
        searches = frozenset(function.callee for function in searching) - {"", "main"}
        blank = replace(blank, facts=facts_of(outline), searches=searches, written_n=written)
        own = {function.callee for function in outline.functions if function.given_n}
        self._blank = replace(blank, leetcode=next((name for name in LEETCODE if name in own), ""))

    def plan(self, entry: str) -> Plan:
        """`entry` is the user's: a function's name, a call, or nothing."""
        if entry:
            return self._as_told(entry.strip())
        start, roots = self._outline.start, self._entries.roots()
        if start is None and not roots:
            return _guessing(self._sized(self._blank), *[UNCALLED] * bool(self._blank.searches))
        if start is None and (roots[0].given_n or not self._entries.demonstrated(roots[0])):
            return self._chosen(roots[0], None)
        start = start or roots[0]
        script = self._calling(start) if start is not self._outline.start else self._blank
        sized = self._sized(script)
        leetcode = [root for root in roots if root.callee in LEETCODE and root.given_n]
        searches = leetcode or self._entries.demonstrated(start)
        if searches and not self._sweeps(sized) and sized.sizing not in (Sizing.INPUT, Sizing.ARGV):
            return self._chosen(searches[0], self._sized(script, changes=False))
        return _guessing(sized, *[_IN_TURN] * self._entries.runs_several(start))

    def _as_told(self, entry: str) -> Plan:
        if "(" not in entry:
            return self._sized(self._calling(self._entries.named(entry)))
        name, _, arguments = entry.partition("(")
        told = replace(self._blank, call=entry, entry=entry)
        for function in self._outline.functions:
            if function.target and name.rpartition(".")[2] == function.callee:
                call = f"{function.target}({arguments}"
                told = replace(told, call=call, returns=function.returns)
        return self._sized(told)

    def _chosen(self, function: Function, script: Plan | None) -> Plan:
        """A call that we choose, in place of the program's own `script` if it has one."""
        plan, guesses = self._sized(self._calling(function)), []
        if script:
            guesses.append(Guess(f"{plan.call} was run in place of its own start", retry=script))
        rivals = self._entries.rivals(function)
        for rival in rivals[:_MOST_RIVALS]:
            retry = self._sized(self._calling(rival)) if rival.call else None
            other = f"{rival.name} may be the search, and not {function.name}: --entry chooses one"
            guesses.append(Guess(f"it has several searches. {other}", retry=retry))
        wrong_call = f"{plan.call} may be the wrong call: --entry sets one"
        given = function.given_n
        if given and not (self._sizes.limits(given) or self._sizes.rank(given)):
            guesses.append(Guess(wrong_call))
        elif self._entries.prints_beyond(function):
            guesses.append(Guess(wrong_call, Fault.ABSENCE))
        others = tuple(rival.name if rival.call else rival.signature for rival in rivals)
        return _guessing(replace(plan, other_entries=others), *guesses)

    def _sweeps(self, plan: Plan) -> bool:
        return any(last.place in plan.constants for _, last in self._outline.sweeps)

    def _calling(self, function: Function) -> Plan:
        plan = replace(self._blank, call=function.call, entry=function.name)
        leetcode = function.callee if function.callee in LEETCODE else plan.leetcode
        return replace(plan, returns=function.returns, leetcode=leetcode)

    def _sized(self, plan: Plan, changes: bool = True) -> Plan:
        """With a way for N to reach it. Unless it `changes` the source, there may be none."""
        outline, constants = self._outline, self._constants
        flag = next(filter(size_rank, outline.flags), "")
        if plan.passes_n:
            sizing = Sizing.ARGUMENT
        elif outline.arguments or flag:
            sizing = Sizing.ARGV
        else:
            sizing = Sizing.OWN
        typing = plan_typing(outline.reads, self._sizes, constants, sizing is not Sizing.OWN)
        guesses = [] if plan.passes_n else list(typing.guesses)
        guesses += [_ARGUMENTS] if sizing is Sizing.ARGV and outline.arguments > 1 else []
        guesses += guesses_of(outline, reads=not plan.passes_n)
        sizing, flag = Sizing.INPUT if typing.has_n else sizing, flag if flag[:1] == "-" else ""
        plan = replace(plan, sizing=sizing, flag=flag, replies=typing.replies, guesses=(*guesses,))
        if plan.sizing is Sizing.ARGUMENT:
            # Beside the N that is passed, its helpers may run to a global one.
            shared = (site for site in constants if ":" not in site.variable)
            sites = [site for site in shared if site.variable in outline.limits]
            sites = [site for site in sites if size_rank(site.variable) > 1]
            return self._replacing(plan, sites) if sites else plan
        if plan.sizing is Sizing.OWN and constants and changes:
            return replace(self._replacing(plan, constants), sizing=Sizing.CONSTANT)
        return plan

    def _replacing(self, plan: Plan, sites: list[Site]) -> Plan:
        own, tied = sites[0].number.value, self._sizes.tied(sites)
        changed_n = f"its N was changed from {own}, and it may be written only for that N"
        # A function that takes N is meant for any, and the smallest sizes are there to test that.
        guess = Guess(changed_n, least_n=4 if self._sizes.is_passed(sites[0].variable) else 0)
        if tied and plan.sizing is Sizing.OWN:
            number = f"{plan.locate(tied)} has a number that may depend on N too"
            guess = Guess(f"it fixes N = {own} itself: {number}", skips=True)
        # A number that is replaced everywhere no longer stands in the source.
        numbers = {site.number.value for site in sites}
        kept = {number.value for _, number in self._outline.operands}
        facts = replace(plan.facts, numbers=plan.facts.numbers - (numbers - kept))
        changed = replace(plan, constants=tuple(site.number.place for site in sites), facts=facts)
        own_n = None if self._sweeps(changed) else own
        return _guessing(changed, replace(guess, retry=plan, own_n=own_n))


def _guessing(plan: Plan, *guesses: Guess) -> Plan:
    return replace(plan, guesses=(*plan.guesses, *guesses))
