"""What each line of a file can change, so that the tracer looks at nothing else."""

import ast
from types import CodeType

from msgspec import Struct

from queens_tui.programs.python.source import called_name, own_parts

_HARMLESS = {
    *("abs", "all", "any", "bool", "enumerate", "float", "int", "isinstance", "len", "list", "max"),
    *("min", "print", "range", "reversed", "set", "sorted", "str", "sum", "tuple", "zip"),
    *("copy", "count", "deepcopy", "exp", "fabs", "format", "index", "items", "join", "values"),
    *("choice", "randint", "random", "randrange"),
}
_CONTAINER_METHODS = {*dir(list), *dir(set), *dir(dict), "shuffle"}
_ARITHMETIC = ast.Name, ast.Constant, ast.BinOp, ast.UnaryOp, ast.Tuple, ast.Attribute
_IMPURE = ast.While, ast.Yield, ast.YieldFrom, ast.Global, ast.Nonlocal
_GRAMMAR = ast.operator, ast.unaryop, ast.expr_context


class Effect(Struct):
    binds: tuple[str, ...] = ()
    mutates: bool = False
    augments: bool = False
    """`x += y`, which changes a list in place but not a number."""
    store: CodeType | None = None
    """For `a[i][j] = x`, code that gives `(a, i, j)` and runs none of the program's."""
    stores_constant: bool = False
    loops: bool = False
    only_tests: bool = False


def effects_of(tree: ast.Module) -> dict[int, Effect]:
    """By line number."""
    nodes = list(ast.walk(tree))
    traced = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    harmless = _HARMLESS | (traced - _CONTAINER_METHODS)
    declarations = (node for node in nodes if isinstance(node, ast.Global | ast.Nonlocal))
    shared = {name for node in declarations for name in node.names}
    effects: dict[int, Effect] = {}
    for statement in (node for node in nodes if isinstance(node, ast.stmt)):
        parts = list(own_parts(statement))
        names = (part for part in parts if isinstance(part, ast.Name))
        binds = tuple(name.id for name in names if not isinstance(name.ctx, ast.Load))
        mutates = not shared.isdisjoint(binds) or any(_mutates(part, harmless) for part in parts)
        last = max(getattr(part, "lineno", 0) for part in [statement, *parts])
        for line in range(statement.lineno, last + 1):
            alone = line not in effects and last == statement.lineno
            effect = effects.setdefault(line, Effect())
            effect.binds += binds
            effect.mutates |= mutates
            effect.augments |= isinstance(statement, ast.AugAssign)
            effect.loops |= isinstance(statement, ast.For | ast.While)
            effect.only_tests = alone and type(statement) is ast.If and not (binds or mutates)
            effect.store = _store(statement) if alone else None
            effect.stores_constant = isinstance(statement, ast.Assign) and not any(
                isinstance(part, ast.Name) for part in ast.walk(statement.value)
            )
    return effects


def pure_functions(tree: ast.Module) -> set[str]:
    """Those that change nothing, call none of the program's, and cannot loop for ever."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    names = {function.name for function in functions}
    harmless = _HARMLESS - names
    parts = ((function.name, node) for function in functions for node in ast.walk(function))
    return names - {f for f, node in parts if isinstance(node, _IMPURE) or _mutates(node, harmless)}


def _mutates(node: ast.AST, harmless: set[str]) -> bool:
    if isinstance(node, ast.Subscript | ast.Attribute):
        return not isinstance(node.ctx, ast.Load)
    if isinstance(node, ast.Call):
        return called_name(node) not in harmless
    return isinstance(node, ast.alias | ast.pattern)


def _store(statement: ast.stmt) -> CodeType | None:
    match statement:
        case ast.Assign(targets=[target, *_]) | ast.AugAssign(target=target):
            node: ast.expr = target.elts[0] if isinstance(target, ast.Tuple) else target
        case _:
            return None
    index: list[ast.expr] = []
    while isinstance(node, ast.Subscript) and type(getattr(node.slice, "value", 0)) is not str:
        index[:0] = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        node = node.value
    simple = all(isinstance(p, _ARITHMETIC + _GRAMMAR) for part in index for p in ast.walk(part))
    if not (index and simple) or any(isinstance(part, ast.Call) for part in ast.walk(node)):
        return None
    return compile(f"({', '.join(map(ast.unparse, [node, *index]))})", "<store>", "eval")
