"""The functions and methods by which a file's search could be started."""

import ast
import re
from typing import NamedTuple, TypeGuard

from queens_tui.programs.python.source import called_name, calls_in, last_name
from queens_tui.programs.size_names import is_size, may_be_size
from queens_tui.text import listed

_LEETCODE = ("solveNQueens", "totalNQueens")


class _Entry(NamedTuple):
    node: ast.FunctionDef
    call: str
    """Empty if it needs more than N."""
    takes_size: bool


class Entries:
    """Named as `function` or `Class.method`."""

    def __init__(self, tree: ast.Module) -> None:
        self._entries: dict[str, _Entry] = {}
        loose = [node.name for node in tree.body if _is_method(node)]
        # Methods that were copied without their class get one.
        owner = f"type('Solution', (), dict({', '.join(f'{name}={name}' for name in loose)}))()"
        for node in tree.body:
            if isinstance(node, ast.FunctionDef) and node.name in loose:
                self._add(node.name, node, f"{owner}.{node.name}", _arguments(node, 1))
            elif isinstance(node, ast.FunctionDef):
                self._add(node.name, node, node.name, _arguments(node, 0))
            elif isinstance(node, ast.ClassDef):
                self._add_methods(node)

    def ranked(self) -> list[str]:
        """Those that can be called and that no other calls, the likeliest first."""
        usable = [name for name, entry in self._entries.items() if entry.call]
        roots = [
            name
            for name in usable
            if not any(
                name in self._reach(other) and other not in self._reach(name) for other in usable
            )
        ]
        sized = [name for name in usable if self.takes_size(name) and name not in roots]
        # A `main()` that only fixes N gives way to the search that it calls.
        wrappers = [n for n in roots if not self.takes_size(n) and self._only_calls(n, sized)]
        roots = [*(n for n in roots if n not in wrappers), *(sized if wrappers else ())]
        return sorted(roots, key=lambda name: (not self.is_leetcode(name), -self._weight(name)))

    def sized_searches(self) -> set[str]:
        """The names by which the searches that take only N are called."""
        names = (name for name in self._entries if self.takes_size(name) and self._searches(name))
        return {part for name in names for part in name.split(".")}

    def searches(self) -> set[str]:
        """The names of all the functions and methods that search."""
        return {name.split(".")[-1] for name in self._entries if self._searches(name)} - {"main"}

    def takes_size(self, name: str) -> bool:
        return self._entries[name].takes_size

    def is_leetcode(self, name: str) -> bool:
        return "." in name and name.endswith(_LEETCODE)

    def rivals(self, name: str, chosen: str) -> bool:
        """Whether it is another search, and not a part of the chosen one."""
        apart = name not in self._reach(chosen)
        return apart and self._searches(name) and 2 * self._weight(name) > self._weight(chosen)

    def prints_beyond(self, name: str, tree: ast.Module) -> bool:
        """Whether the file prints out of this one's reach, and not merely what this returns."""
        unused = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        calls = set(calls_in(tree)) - unused - set(calls_in(self._entries[name].node))
        if any(called_name(call) == name.split(".")[-1] for call in calls):
            return False
        reached = {part for one in self._reach(name) for part in ast.walk(self._entries[one].node)}
        return any(called_name(call) == "print" for call in set(calls_in(tree)) - reached)

    def call_of(self, entry: str) -> str:
        """The expression for `--entry`, which is a name or already a call."""
        if "(" in entry:
            try:
                return ast.unparse(ast.parse(entry.strip(), mode="eval"))
            except SyntaxError:
                return ""
        return next((self._entries[name].call for name in self._named(entry)), "")

    def why_not(self, entry: str) -> str:
        if "(" in entry:
            return f"--entry {entry!r} is not a Python expression"
        if names := self._named(entry):
            needed = ", ".join(one.arg for one in self._entries[names[0]].node.args.args)
            return (
                f"{entry}({needed}) needs more than N: spell out the call, "
                f"as in --entry '{entry}(n, 0, [])'"
            )
        known = f"it has {listed(self._entries, 'and')}" if self._entries else "it has none"
        return f"there is no function {entry!r} to start from: {known}"

    def _named(self, entry: str) -> list[str]:
        return [name for name in self._entries if entry in (name, name.partition(".")[2])]

    def _add(self, name: str, node: ast.FunctionDef, callee: str, arguments: str | None) -> None:
        call = "" if arguments is None else f"{callee}({arguments})"
        self._entries[name] = _Entry(node, call, bool(re.search(r"[(=]n[,)]", call)))

    def _add_methods(self, owner: ast.ClassDef) -> None:
        methods = {node.name: node for node in owner.body if isinstance(node, ast.FunctionDef)}
        made = _arguments(methods["__init__"], 1) if "__init__" in methods else ""
        for name, node in methods.items():
            static = any(last_name(mark) == "staticmethod" for mark in node.decorator_list)
            arguments = _arguments(node, 0 if static else 1)
            usable = made is not None and not name.startswith("_")
            callee = f"{owner.name}({made}).{name}"
            self._add(f"{owner.name}.{name}", node, callee, arguments if usable else None)

    def _reach(self, name: str) -> set[str]:
        """It, and all that it may call."""
        reached, ahead = {name}, [name]
        while ahead:
            used = {last_name(part) for part in ast.walk(self._entries[ahead.pop()].node)}
            found = {other for other in self._entries if other.split(".")[-1] in used} - reached
            reached |= found
            ahead += found
        return reached

    def _weight(self, name: str) -> int:
        return sum(1 for one in self._reach(name) for _ in ast.walk(self._entries[one].node))

    def _searches(self, name: str) -> bool:
        """A search compares things; what only makes or prints a board need not."""
        parts = [part for one in self._reach(name) for part in ast.walk(self._entries[one].node)]
        return sum(isinstance(part, ast.Compare | ast.If | ast.While) for part in parts) >= 3

    def _only_calls(self, name: str, searches: list[str]) -> bool:
        """Whether nearly all of its work is done by one of these."""
        own = sum(1 for _ in ast.walk(self._entries[name].node))
        return any(
            other in self._reach(name) and self._searches(other) and self._weight(other) > 2 * own
            for other in searches
        ) and not any(isinstance(p, ast.While) for p in ast.walk(self._entries[name].node))


def _is_method(node: ast.stmt) -> TypeGuard[ast.FunctionDef]:
    return isinstance(node, ast.FunctionDef) and [one.arg for one in node.args.args[:1]] == ["self"]


def _arguments(function: ast.FunctionDef, skipped: int) -> str | None:
    """How to pass it N, if it takes that. None if it needs anything else."""
    names = [one.arg for one in (*function.args.posonlyargs, *function.args.args)][skipped:]
    required = names[: len(names) - len(function.args.defaults)]
    if not required:
        return next((f"{name}=n" for name in names if is_size(name)), "")
    if required[1:] == ["rng"]:
        return "n, __import__('random')"
    indexed = any(
        isinstance(part, ast.Subscript | ast.Attribute) and last_name(part.value) == required[0]
        for part in ast.walk(function)
    )
    fits = len(required) == 1 and not indexed and may_be_size(required[0])
    return "n" if fits else None
