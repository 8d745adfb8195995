"""Reading a Python file, and the plain questions about its syntax."""

import ast
import textwrap
import warnings
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path

from queens_tui.errors import QueensError
from queens_tui.files import unreadable

DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef


def read_python(path: Path) -> tuple[str, ast.Module]:
    """Its source and syntax tree, or a refusal if it would not compile."""
    try:
        # A method that is copied out of its class keeps its indentation.
        source = decode_source(path.read_bytes())
        source = textwrap.dedent(source) if source.lstrip("\n")[:1].isspace() else source
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, str(path))
            compile(tree, str(path), "exec")
    except OSError as error:
        raise unreadable(path, error) from None
    except SyntaxError as error:
        where = f", line {error.lineno}" if error.lineno else ""
        raise QueensError(f"{path}{where}: {type(error).__name__}: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise QueensError(f"cannot read {path} as Python: {error}") from None
    return source.rstrip(), tree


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
