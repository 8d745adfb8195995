"""Reading a Python file, and the plain questions about its syntax."""

import ast
import textwrap
import warnings
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from queens_tui.errors import QueensError
from queens_tui.files import unreadable
from queens_tui.programs.launch import place_in
from queens_tui.programs.python.notebooks import program_of

DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef


class PythonSource(NamedTuple):
    text: str
    tree: ast.Module
    cells: tuple[int, ...] = ()
    """Where each starts, if it is a notebook."""


def read_python(path: Path) -> PythonSource:
    """A refusal, if it would not compile."""
    cells: tuple[int, ...] = ()
    try:
        source = decode_source(path.read_bytes())
        if path.suffix.lower() == ".ipynb":
            source, cells = program_of(source)
        # A method that is copied out of its class keeps its indentation.
        source = textwrap.dedent(source) if source.lstrip("\n")[:1].isspace() else source
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, "<program>")
            compile(tree, "<program>", "exec")
    except OSError as error:
        raise unreadable(path, error) from None
    except SyntaxError as error:
        where = f", {place_in(cells, error.lineno - 1)}" if error.lineno else ""
        raise QueensError(f"{path}{where}: {type(error).__name__}: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise QueensError(f"cannot read {path} as Python: {error}") from None
    return PythonSource(source.rstrip(), tree, cells)


def last_name(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


def called_name(call: ast.Call) -> str:
    """`solve`, for both `solve(8)` and `queens.solve(8)`."""
    return last_name(call.func)


def names_in(tree: ast.AST) -> set[str]:
    return set(map(last_name, ast.walk(tree)))


def calls_in(tree: ast.AST) -> Iterator[ast.Call]:
    return (node for node in ast.walk(tree) if isinstance(node, ast.Call))


def script_of(tree: ast.Module) -> list[ast.stmt]:
    """The statements that run by themselves, and `main`."""
    return [one for one in tree.body if not isinstance(one, DEFINITIONS) or one.name == "main"]


def imports(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""
