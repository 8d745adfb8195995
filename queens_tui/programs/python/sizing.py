"""Where a program spells out its N."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from queens_tui.engine.problem import DEFAULT_N
from queens_tui.programs.launch import MAX_N
from queens_tui.programs.python.entries import Entries
from queens_tui.programs.python.source import (
    DEFINITIONS,
    called_name,
    calls_in,
    last_name,
    names_in,
    script_of,
)
from queens_tui.programs.size_names import is_size, size_rank, tied_numbers

_SIZE_FLAG = re.compile(r"--?(n|size|queens|n.?queens|num.?queens|board.?size)", re.IGNORECASE)
_PASSED, _USED_AS_SIZE = 4, 0
"""Ranks beside those of names: what is passed to the search, and a constant that loops run to."""
_LIKELY = range(4, 33)


class SizeConstant(NamedTuple):
    """A number that may be N."""

    rank: int
    name: str
    node: ast.Constant
    n: int
    is_global: bool = False


def size_sites(tree: ast.Module, entries: Entries) -> list[SizeConstant]:
    """The likeliest, and every other place that gives a size the same value."""
    sites = [*_named_sites(tree), *_passed_sites(tree, entries), *_loop_bounds(tree)]
    sites = [one for one in sites if 1 <= one.n <= MAX_N and (one.rank > 2 or one.n in _LIKELY)]
    # What is passed overrides a parameter's default.
    defaults = [one for node in ast.walk(tree) for one in getattr(node, "defaults", ())]
    best = max(
        sites,
        key=lambda one: (one.n > 3, one.rank, one.is_global, one.node not in defaults),
        default=None,
    )
    return [one for one in sites if best and one.n == best.n and (one.rank or one is best)]


def tied_line(tree: ast.Module, sites: list[SizeConstant]) -> int:
    """The first line with another number that is used as a size, and fits this N; or 0."""
    n, changed = sites[0].n, [one.node for one in sites]
    # A search that is handed its N is meant for any, so only N itself counts against it.
    tied = {n} - {1, 2, 3} if any(one.rank == _PASSED for one in sites) else tied_numbers(n)
    sizes = {one.name for one in sites}
    lines = []
    for node in ast.walk(tree):
        operands: list[ast.expr] = []
        match node:
            case ast.Call(args=arguments) if called_name(node) != "print":
                operands = [*arguments, *(keyword.value for keyword in node.keywords)]
            case ast.BinOp(left, _, right):
                operands = [left, right]
            case ast.Compare(left, _, comparators):
                # `if n < 4` asks about N, and does not fix it.
                asks = any(
                    last_name(one) in sizes or is_size(last_name(one))
                    for one in [left, *comparators]
                )
                operands = [] if asks else [left, *comparators]
            case ast.Assign(value=value) | ast.Subscript(slice=value):
                operands = [value]
            case ast.List(items) | ast.Tuple(items) if len(items) in tied and len(items) >= n:
                lines.append(node.lineno)
        lines += [one.lineno for one in operands if _whole(one) in tied and one not in changed]
    return min(lines, default=0)


def runs_several_sizes(tree: ast.Module, entries: Entries) -> bool:
    looped = {last_name(node.target) for node in ast.walk(tree) if isinstance(node, ast.For)} - {""}
    passed = list(_arguments_of_searches(tree, entries))
    literals = [one for one in passed if _whole(one) is not None]
    return (
        len(literals) > 1
        or any(last_name(one) in looped for one in passed)
        or (len(passed) > 1 and len({one.n for one in _passed_sites(tree, entries)}) > 1)
    )


def size_loops(tree: ast.Module) -> Iterator[tuple[ast.For, int]]:
    """Each loop such as `for n in range(4, 9)` that runs the program's code, with its last N."""
    own = {node.name for node in ast.walk(tree) if isinstance(node, DEFINITIONS)}
    for node in ast.walk(tree):
        if isinstance(node, ast.For) and is_size(last_name(node.target)):
            is_range = isinstance(node.iter, ast.Call) and called_name(node.iter) == "range"
            parts = getattr(node.iter, "args" if is_range else "elts", [])
            sizes = [_whole(part) or 0 for part in parts[: 2 if is_range else None]]
            runs = any(called_name(call) in own for call in calls_in(node))
            if runs and len(sizes) > 1 and min(sizes) > 0 and 4 <= max(sizes) - is_range <= MAX_N:
                yield node, max(sizes) - is_range


def reads_several_arguments(tree: ast.Module) -> bool:
    subscripts = (node for node in ast.walk(tree) if isinstance(node, ast.Subscript))
    return any(last_name(one.value) == "argv" and _whole(one.slice) == 2 for one in subscripts)


def loops_to_eight(tree: ast.Module) -> bool:
    ranges = (call for call in calls_in(tree) if called_name(call) == "range")
    return sum(DEFAULT_N in map(_whole, call.args) for call in ranges) > 1


def size_flag(tree: ast.Module) -> str:
    return next(filter(_SIZE_FLAG.fullmatch, _options(tree)), "")


def reads_arguments(tree: ast.Module) -> bool:
    return _reads_argv(tree) or any(
        _SIZE_FLAG.fullmatch(f"-{a.lstrip('-')}") for a in _options(tree)
    )


def _whole(node: ast.AST | None) -> int | None:
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


def _bindings(tree: ast.Module) -> Iterator[tuple[str, ast.expr | None]]:
    """Each name with what it is given: by assignment, by default, or as an argument."""
    parameters = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            made = (one for one in node.body if getattr(one, "name", "") == "__init__")
            function = next(made, node)
            if isinstance(function, ast.FunctionDef):
                parameters[node.name] = [one.arg for one in function.args.args if one.arg != "self"]
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                yield from zip(map(last_name, targets), values, strict=False)
            case ast.Assign(targets, value):
                yield from ((last_name(target), value) for target in targets)
            case ast.AnnAssign(target, _, given):
                yield last_name(target), given
            case ast.arguments(args=names, defaults=defaults):
                yield from zip((one.arg for one in names[::-1]), defaults[::-1], strict=False)
            case ast.Call(callee) if called_name(node) in parameters or isinstance(
                callee, ast.Name
            ):
                yield from zip(parameters.get(called_name(node), ()), node.args, strict=False)
                yield from ((one.arg or "", one.value) for one in node.keywords)


def _numbers(tree: ast.Module) -> Iterator[SizeConstant]:
    top = [getattr(statement, "value", None) for statement in tree.body]
    for name, value in _bindings(tree):
        if isinstance(value, ast.Constant) and (n := _whole(value)) is not None:
            yield SizeConstant(size_rank(name), name, value, n, value in top)


def _named_sites(tree: ast.Module) -> Iterator[SizeConstant]:
    return (one for one in _numbers(tree) if one.rank)


def _arguments_of_searches(tree: ast.Module, entries: Entries) -> Iterator[ast.expr]:
    searches = entries.sized_searches()
    for call in (call for statement in script_of(tree) for call in calls_in(statement)):
        arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
        if called_name(call) in searches and len(arguments) == 1:
            yield arguments[0]


def _passed_sites(tree: ast.Module, entries: Entries) -> Iterator[SizeConstant]:
    scripted = {node for statement in script_of(tree) for node in ast.walk(statement)}
    for argument in _arguments_of_searches(tree, entries):
        # `solve(1)` starts at the first row, whatever its parameter is called.
        if isinstance(argument, ast.Constant) and (n := _whole(argument) or 0) > 1:
            yield SizeConstant(_PASSED, "", argument, n)
        for one in _numbers(tree):
            if one.name == last_name(argument) and one.node in scripted:
                yield one._replace(rank=_PASSED)


def _loop_bounds(tree: ast.Module) -> Iterator[SizeConstant]:
    """The constant, whatever it is called, that most loops run to."""
    ranges = (call for call in calls_in(tree) if called_name(call) == "range")
    uses = Counter(name for call in ranges for name in names_in(call))
    constants = [one for one in _numbers(tree) if one.is_global and uses[one.name] > 1]
    for one in sorted(constants, key=lambda one: -uses[one.name])[:1]:
        yield one._replace(rank=_USED_AS_SIZE)


def _reads_argv(tree: ast.Module) -> bool:
    """To show it, to take its own name from it, or to comb it for flags is not to take N."""
    idle: list[ast.AST] = []
    for node in ast.walk(tree):
        match node:
            case (
                ast.For(iter=part) | ast.Subscript(part, ast.Constant(0)) | ast.FormattedValue(part)
            ):
                idle += [part] if isinstance(part, ast.Name | ast.Attribute) else []
                idle += [part.value] if isinstance(part, ast.Subscript) else []
            case ast.Call(args=shown) if called_name(node) in ("print", "repr", "str", "dumps"):
                idle += shown
    uses = (node for node in ast.walk(tree) if last_name(node) == "argv" and node not in idle)
    return any(uses) and "int" in names_in(tree)


def _options(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and called_name(node) == "add_argument":
            yield from (str(name.value) for name in node.args if isinstance(name, ast.Constant))
