"""Reading a Python file, and the plain questions about its syntax."""

import ast
import sys
import textwrap
import threading
import warnings
from collections import Counter
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path
from typing import Any, NamedTuple

from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import unreadable
from queens_tui.programs.plan import CannotBuildError, place_in
from queens_tui.programs.python.notebooks import program_of
from queens_tui.programs.python.versions import is_python_2

DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
LINES = 100_000
"""More than any program has."""
_PARSING = threading.Lock()
"""In Python 3.11, two threads that parse at once can raise a SystemError."""


class PythonSource(NamedTuple):
    text: str
    tree: ast.Module
    cells: tuple[int, ...] = ()
    """Where each starts, if it is a notebook."""


def read_python(path: Path) -> PythonSource:
    """A refusal, if it would not compile."""
    source = ""
    cells: tuple[int, ...] = ()
    try:
        source = decode_source(path.read_bytes())
        if path.suffix.lower() == ".ipynb":
            source, cells = program_of(source)
        # A method that is copied out of its class keeps its indentation.
        source = textwrap.dedent(source) if source.lstrip("\n")[:1].isspace() else source
        with _PARSING, warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, "<program>")
            compile(tree, "<program>", "exec")
    except OSError as error:
        raise unreadable(path, error) from None
    except SyntaxError as error:
        where = f", {place_in(cells, error.lineno - 1)}" if error.lineno else ""
        problem = f"{path}{where}: {type(error).__name__}: {error.msg}"
        if version := _other_python(error, source):
            maybe = f"It may be written for Python {version}"
            raise CannotBuildError(f"{problem.split('. Did you')[0]}. {maybe}") from None
        raise QueensError(problem) from None
    except (ValueError, RecursionError) as error:
        raise QueensError(f"cannot read {path} as Python: {error}") from None
    return PythonSource(source.rstrip(), tree, cells)


def _other_python(error: SyntaxError, source: str) -> str:
    if is_python_2(source):
        return "2"
    is_newer = error.msg.startswith("f-string") and sys.version_info < (3, 12)
    return "3.12 or later" if is_newer else ""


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


def yields_events(tree: ast.Module) -> bool:
    """Whether this is a generator `solve(n, rng)` of events, which needs no tracing."""
    imported = {name.partition(".")[0] for name in imports(tree)}
    called = {called_name(node) for node in calls_in(tree)}
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name="solve", args=ast.arguments(args=[_, second, *_])):
                yields = any(isinstance(part, ast.Yield | ast.YieldFrom) for part in ast.walk(node))
                if "queens_tui" in imported or (second.arg == "rng" and yields):
                    return True
            case ast.alias(name, asname) if (asname or name) == "solve" and "solve" not in called:
                return True
            case ast.Name("solve", ast.Store()) | ast.FunctionDef(name="solve"):
                if "queens_tui" in imported and "solve" not in called:
                    return True
    return False


def own_parts(node: ast.AST) -> Iterator[ast.AST]:
    """All that is in a statement, short of the statements in its body."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt):
            yield child
            yield from own_parts(child)


def one_statement_a_line(tree: ast.Module) -> ast.Module:
    """Python traces lines, so each further statement of a line gets a number `LINES` higher."""
    taken: Counter[int] = Counter()
    for statement in [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]:
        every = statement, *own_parts(statement)
        parts: list[Any] = [part for part in every if hasattr(part, "lineno")]
        lines = {part.lineno for part in parts}
        shift = max(taken[line] for line in lines)
        taken.update(lines)
        for part in parts:
            part.lineno += shift * LINES
            part.end_lineno += shift * LINES
    return tree
