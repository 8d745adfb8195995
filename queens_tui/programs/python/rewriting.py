"""The changes that are made to the copy of a program that runs. Every line keeps its number."""

import ast
import sys
from bisect import bisect_right
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType

from queens_tui.programs.plan import Plan
from queens_tui.programs.python.errors import is_beside
from queens_tui.programs.python.source import (
    DEFINITIONS,
    called_name,
    calls_in,
    names_in,
    one_statement_a_line,
    script_of,
)

KEEP = "__keep_result__"
_SEEDED = {"seed", "default_rng", "Random", "RandomState"}
_CLOCKS = {"time", "time_ns", "now", "getpid", "urandom", "perf_counter"}
_SELF_TESTS = "doctest.testmod(", "testmod(", "unittest.main("
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp


def as_planned(tree: ast.Module, plan: Plan, n: int) -> tuple[ast.Module, set[str]]:
    """With N for its constant; and, if the call is ours, without its own. Gives the names lost."""
    _set_size(tree, Path(plan.path).name, plan, n)
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and called_name(node) in _SEEDED:
            # A seed from the clock would make two runs differ.
            node.args = [one for one in node.args if not names_in(one) & _CLOCKS]
        elif isinstance(node, ast.Expr) and ast.unparse(node).startswith(_SELF_TESTS):
            node.value = ast.copy_location(ast.Constant(None), node)  # They are for other sizes.
    if not plan.call:
        _keep_results(tree, plan.searches)
        _show_last_values(tree, plan.cells)
        return tree, set()
    kept: list[ast.stmt] = []
    lost: set[str] = set()
    for statement in tree.body:
        names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
        needs_lost = any(name.id in lost for name in names)
        is_script = not isinstance(statement, DEFINITIONS)
        if is_script and (needs_lost or _starts_search(statement, tree)):
            lost |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
        else:
            kept.append(statement)
    return ast.Module(kept, []), lost


def for_tracing(tree: ast.Module) -> ast.Module:
    """Without the searches that only test it, and with each statement a line of its own."""
    for statement in [node for top in script_of(tree) for node in ast.walk(top)]:
        if isinstance(statement, ast.Assert) and any(calls_in(statement)):
            statement.test = ast.copy_location(ast.Constant(True), statement.test)
    one_statement_a_line(tree)
    return _Outlining().visit(tree) if sys.version_info >= (3, 12) else tree


def rewrite_modules(plan: Plan, n: int, traced: bool) -> None:
    """Make the same changes to the modules beside the program, as they are imported."""
    get_code = SourceFileLoader.get_code

    def rewritten(loader: SourceFileLoader, name: str) -> CodeType | None:
        if not is_beside(file := str(loader.path), Path(plan.path)):
            return get_code(loader, name)
        tree = ast.parse(Path(file).read_bytes(), file)
        _set_size(tree, Path(file).name, plan, n)
        return compile(for_tracing(tree) if traced else tree, file, "exec", dont_inherit=True)

    setattr(SourceFileLoader, "get_code", rewritten)  # noqa: B010


def _set_size(tree: ast.Module, file: str, plan: Plan, n: int) -> None:
    places = {(place.line, place.column) for place in plan.constants if place.file == file}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and (node.lineno, node.col_offset) in places:
            node.value = n
        elif isinstance(node, ast.For) and (node.lineno, node.col_offset) in places:
            only = ast.Tuple([ast.copy_location(ast.Constant(n), node.iter)], ast.Load())
            node.iter = ast.copy_location(only, node.iter)


def _starts_search(statement: ast.stmt, tree: ast.Module) -> bool:
    """Whether a statement at the top of a file does more than define and prepare."""
    own = {node.name for node in ast.walk(tree) if isinstance(node, DEFINITIONS)}
    loops = ast.While if own else (ast.While, ast.For)
    if any(isinstance(node, loops) for node in ast.walk(statement)):
        return True
    return any(called_name(call) in {*own, "print", "input"} for call in calls_in(statement))


def _show_last_values(tree: ast.Module, cells: tuple[int, ...]) -> None:
    last = {bisect_right(cells, one.lineno - 1): one for one in tree.body} if cells else {}
    for statement in last.values():
        if isinstance(statement, ast.Expr):
            shown = ast.Call(ast.Name("display", ast.Load()), [statement.value], [])
            statement.value = ast.fix_missing_locations(ast.copy_location(shown, statement))


def _keep_results(tree: ast.Module, searches: frozenset[str]) -> None:
    """`solve(8)` becomes `KEEP(solve(8))`, for a script that does nothing with its answer."""
    for call in [call for statement in script_of(tree) for call in calls_in(statement)]:
        if called_name(call) in searches:
            inner = ast.copy_location(ast.Call(call.func, call.args, call.keywords), call)
            call.func = ast.copy_location(ast.Name(KEEP, ast.Load()), call)
            call.args, call.keywords = [inner], []


class _Outlining(ast.NodeTransformer):
    """Gives each comprehension a frame of its own, which the tracer passes over.

    From Python 3.12 on, a comprehension runs in its function's frame (PEP 709), where each of its
    turns would count as a line, and its loop variables as the function's.
    """

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        for part in node.body:
            if isinstance(part, DEFINITIONS):
                self.visit(part)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """Python 3.14 does the same to `all(... for ...)`, unless the argument is starred."""
        self.generic_visit(node)
        if len(node.args) == 1 and isinstance(node.args[0], ast.GeneratorExp):
            node.args = [ast.Starred(ast.Tuple(node.args, ast.Load()), ast.Load())]
        return ast.fix_missing_locations(node)

    def _outline(self, node: _Comprehension) -> ast.AST:
        self.generic_visit(node)
        parts, first = list(ast.walk(node)), node.generators[0]
        if any(isinstance(one, ast.Await) or getattr(one, "is_async", 0) for one in parts):
            return node
        if any(isinstance(one, ast.NamedExpr) for one in parts):
            # In a lambda, `:=` would bind another variable; in a generator it binds the same.
            if isinstance(node, ast.DictComp):
                return node
            lazy = ast.GeneratorExp(node.elt, node.generators)
            items: list[ast.expr] = [ast.Starred(lazy, ast.Load())]
            made = ast.Set(items) if isinstance(node, ast.SetComp) else ast.List(items, ast.Load())
            return ast.fix_missing_locations(ast.copy_location(made, node))
        iterable, first.iter = first.iter, ast.Name(".items", ast.Load())
        function = ast.Lambda(ast.arguments([], [ast.arg(".items")], None, [], [], None, []), node)
        call = ast.Call(function, [iterable], [])
        return ast.fix_missing_locations(ast.copy_location(call, node))

    visit_ListComp = visit_SetComp = visit_DictComp = _outline
