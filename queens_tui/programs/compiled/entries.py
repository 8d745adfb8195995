"""The functions by which a compiled program's search could be started."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from queens_tui.errors import QueensError
from queens_tui.programs.compiled.syntax import (
    CALLS,
    LOOPS,
    Function,
    SourceFile,
    ancestor,
    called_name,
    field,
    find,
    last_name,
    text,
    walk,
)
from queens_tui.programs.size_names import is_size, may_be_size
from queens_tui.text import listed

LEETCODE = "solveNQueens", "totalNQueens"
_WHOLE = re.compile(
    r"(final |const |unsigned )*(int|long|size_t|unsigned|Integer)( \w+| ?& ?\w+)( ?=.*)?"
)


def parameter_name(parameter: Node) -> str:
    return last_name(field(parameter, "name", "declarator"))


def takes_only_size(function: Function) -> bool:
    if len(function.parameters) != 1:
        return False
    (only,) = function.parameters
    return bool(_WHOLE.fullmatch(" ".join(text(only).split()))) and may_be_size(
        parameter_name(only)
    )


class CompiledEntries:
    def __init__(self, files: Sequence[SourceFile]) -> None:
        self._language = files[0].language
        self._all = [function for file in files for function in file.functions]
        self._own = [one for one in files[0].functions if not one.is_constructor]
        self.main = next((one for one in self._own if one.name == "main"), None)
        self._calls = {
            one.node.id: {called_name(c) for c in find(one.node, *CALLS)} for one in self._all
        }

    def chosen(self) -> list[Function]:
        """What to call in place of `main`, with the others that could be; or nothing."""
        callable_ = [
            one
            for one in self._own
            if one is not self.main and self.call_of(one) and self.searches(one)
        ]
        if self.main is None:
            roots = [
                one
                for one in callable_
                if not any(self._is_under(one, other) for other in callable_)
            ]
            return sorted(
                roots,
                key=lambda one: (
                    one.name not in LEETCODE,
                    not self.takes_size(one),
                    -self._weight(one),
                ),
            )
        sized = {
            one.name: one
            for one in self._all
            if one is not self.main
            and not one.is_constructor
            and self.takes_size(one)
            and self.searches(one)
        }
        calls = [call for call in find(self.main.node, *CALLS) if called_name(call) in sized]
        heaviest = max((self._weight(sized[called_name(call)]) for call in calls), default=0)
        calls = [call for call in calls if 2 * self._weight(sized[called_name(call)]) > heaviest]
        # A main with a `while` is the search itself, and what it calls only makes its boards.
        several = len(calls) > 1 and not find(self.main.node, "while_statement", "do_statement")
        if several or any(self._loops_over_sizes(call) for call in calls):
            return [sized[name] for name in dict.fromkeys(map(called_name, calls))]
        return []

    def named(self, entry: str) -> tuple[Function | None, str]:
        """The function and the call for `--entry`, which is a name or already a call."""
        name, bracket, rest = entry.strip().partition("(")
        found = [one for one in self._all if name in (one.name, f"{one.owner}.{one.name}")]
        if bracket:
            return (
                (found[0], f"{self._callee(found[0]) or name}({rest}") if found else (None, entry)
            )
        if not found:
            names = dict.fromkeys(one.name for one in self._own)
            known = f"it has {listed(names, 'and')}" if names else "it has none"
            raise QueensError(f"there is no function {entry!r} to start from: {known}")
        for function in found:
            if call := self.call_of(function):
                return function, call
        needed = ", ".join(map(parameter_name, found[0].parameters))
        raise QueensError(
            f"{entry}({needed}) needs more than N: spell out the call, "
            f"as in --entry '{entry}(n, 0)'"
        )

    def call_of(self, function: Function) -> str:
        """An expression in `n`. Empty if it needs more than that."""
        callee = self._callee(function)
        if self._language == "c" and function.name == LEETCODE[0] and len(function.parameters) == 3:
            return f"{callee}(n, &returnSize, &returnColumnSizes)"
        if not callee or (function.parameters and not takes_only_size(function)):
            return ""
        return f"{callee}({'n' if function.parameters else ''})"

    def takes_size(self, function: Function) -> bool:
        return "(n" in self.call_of(function)

    def searches(self, function: Function) -> bool:
        """A search recurses, draws or loops until it is done; what prints or counts does not."""
        return any(
            one.name in self._calls[one.node.id]
            or any(
                part.type in ("while_statement", "do_statement", "lambda_expression")
                for part in walk(one.node)
            )
            or any("rand" in name.lower() or "nextInt" in name for name in self._calls[one.node.id])
            for one in self._reach(function)
        )

    def _callee(self, function: Function) -> str:
        owner, is_java = function.owner, self._language == "java"
        if not owner:
            return function.name
        if function.is_static:
            return f"{owner}{'.' if is_java else '::'}{function.name}"
        makers = [one for one in self._all if one.is_constructor and one.owner == owner]
        sized = any(takes_only_size(one) for one in makers)
        plain = not makers or any(not one.parameters for one in makers)
        if not (sized or plain):
            return ""
        given = "n" if sized and not (plain and function.parameters) else ""
        return (
            f"new {owner}({given}).{function.name}"
            if is_java
            else f"(new {owner}({given}))->{function.name}"
        )

    def _loops_over_sizes(self, call: Node) -> bool:
        loop = ancestor(call, *LOOPS)
        variable = field(loop, "init", "initializer", "name", "declarator")
        names = {text(one) for one in find(variable, "identifier")} if variable else set()
        passed = {text(one) for one in find(call, "identifier")}
        return bool(names & passed) or any(map(is_size, names))

    def _is_under(self, function: Function, other: Function) -> bool:
        return function in self._reach(other) and other not in self._reach(function)

    def _reach(self, function: Function) -> list[Function]:
        """It, and all that it may call."""
        reached = [function]
        for one in reached:
            reached += [
                f for f in self._all if f.name in self._calls[one.node.id] and f not in reached
            ]
        return reached

    def _weight(self, function: Function) -> int:
        return sum(one.node.descendant_count for one in self._reach(function))
