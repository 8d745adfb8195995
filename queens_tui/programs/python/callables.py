"""The functions and methods of a Python file, and how each could be called with N alone."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from queens_tui.programs.planning.names import size_rank


class Callable(NamedTuple):
    name: str
    node: ast.FunctionDef
    call: str
    given_n: str


def callables(tree: ast.Module) -> Iterator[Callable]:
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    # Methods that were copied without their class get one.
    loose = [node.name for node in functions if ast.unparse(node.args).startswith("self")]
    made = f"type('Solution', (), dict({', '.join(f'{name}={name}' for name in loose)}))()."
    for node in functions:
        target = made + node.name if node.name in loose else node.name
        yield Callable(node.name, node, *_call(target, node, node.name))
    for owner in (node for node in tree.body if isinstance(node, ast.ClassDef)):
        methods = {node.name: node for node in owner.body if isinstance(node, ast.FunctionDef)}
        made, made_with = f"{owner.name}()", ""
        if "__init__" in methods:
            made, made_with = _call(owner.name, methods["__init__"], owner.name)
        for name, node in methods.items():
            call, given = _call(f"{made}.{name}", node, name)
            call = call if made and not name.startswith("_") else ""
            yield Callable(f"{owner.name}.{name}", node, call, given or made_with)


def parameters(function: ast.FunctionDef) -> list[str]:
    names = [argument.arg for argument in (*function.args.posonlyargs, *function.args.args)]
    return names[1:] if names[:1] in (["self"], ["cls"]) else names


def _call(target: str, function: ast.FunctionDef, scope: str) -> tuple[str, str]:
    names = parameters(function)
    required = names[: len(names) - len(function.args.defaults)]
    if not required:
        size = next(filter(size_rank, names), "")
        return (f"{target}({size}=n)", f"{scope}:{size}") if size else (f"{target}()", "")
    if required[1:] == ["rng"]:
        return f"{target}(n, __import__('random'))", f"{scope}:{required[0]}"
    parts = (part for part in ast.walk(function) if isinstance(part, ast.Subscript | ast.Attribute))
    if len(required) > 1 or any(getattr(part.value, "id", "") == required[0] for part in parts):
        return "", ""
    return f"{target}(n)", f"{scope}:{required[0]}"
