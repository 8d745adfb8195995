"""Deciding how a Python program is to be run and given its N."""

import ast
from pathlib import Path

from msgspec.structs import replace

from queens_tui.errors import QueensError
from queens_tui.programs.launch import Launch, Sizing, SourceFacts
from queens_tui.programs.python.entries import Entries
from queens_tui.programs.python.inputs import (
    asks_for_words,
    board_replies,
    number_replies,
    reads_input,
)
from queens_tui.programs.python.sizing import (
    loops_to_eight,
    reads_arguments,
    reads_several_arguments,
    runs_several_sizes,
    size_flag,
    size_loops,
    size_sites,
    tied_line,
)
from queens_tui.programs.python.source import (
    DEFINITIONS,
    called_name,
    calls_in,
    imports,
    last_name,
    names_in,
    read_python,
)

_DRAWS = {"random", "randint", "randrange", "choice", "choices", "sample", "shuffle", "uniform"}
_NUMPY_DRAWS = {"integers", "permutation", "rand"}


def plan(path: Path, entry: str, traced: bool) -> tuple[str, Launch]:
    """Its source, and its launch. Unless it must be `traced`, a generator of events is not."""
    source, tree, cells = read_python(path)
    if not (entry or traced) and _yields_events(tree):
        return source, Launch(
            str(path.absolute()), Sizing.ARGUMENT, facts=_facts(tree, []), yields_events=True
        )
    return source, replace(_launch(path.absolute(), tree, entry), cells=cells)


def _launch(path: Path, tree: ast.Module, entry: str) -> Launch:
    entries = Entries(tree)
    beside = [file for name in imports(tree) for file in _files_beside(name, path)]
    sites = size_sites(tree, entries)
    script = Launch(
        str(path),
        Sizing.OWN,
        facts=_facts(tree, beside),
        written_n=sites[0].n if sites else None,
        flag=size_flag(tree),
    )
    if reads_arguments(tree):
        script = replace(script, sizing=Sizing.ARGV)
    elif reads_input(tree, has_constant=bool(sites)):
        script = replace(script, sizing=Sizing.INPUT)
    elif (loops := list(size_loops(tree))) and all(one.rank < 2 for one in sites):
        places = tuple((loop.lineno, loop.col_offset) for loop, _ in loops)
        script = replace(script, sizing=Sizing.CONSTANT, constants=places, written_n=loops[0][1])
    elif sites:
        constants = tuple({(one.node.lineno, one.node.col_offset) for one in sites})
        tied = tied_line(tree, sites)
        script = replace(script, sizing=Sizing.CONSTANT, constants=constants, tied_line=tied)
    else:
        script = _sized_beside(script, tree, beside)
    guesses = not all(number_replies(tree, script.sizing is Sizing.CONSTANT).values())
    guesses |= bool(board_replies(tree, 1)) or asks_for_words(tree) or reads_several_arguments(tree)
    # With 8 written into its loops, a number that it does not call N is something else.
    unnamed = script.sizing in (Sizing.ARGV, Sizing.INPUT) and not number_replies(tree, False)
    guesses |= unnamed and loops_to_eight(tree)

    def calling(name: str, call: str, others: tuple[str, ...] = ()) -> Launch:
        launch = replace(script, call=call, entry=name, other_entries=others)
        launch = replace(launch, is_partial=not entry and entries.prints_beyond(name, tree))
        if "n" not in names_in(ast.parse(call)):
            return launch
        shared = [one.node for one in sites if one.is_global and one.rank > 1]
        constants = tuple((node.lineno, node.col_offset) for node in shared) or (
            script.constants if script.constants_file else ()
        )
        return replace(launch, sizing=Sizing.ARGUMENT, constants=constants, tied_line=0)

    if entry:
        if not (call := entries.call_of(entry)):
            raise QueensError(f"{path.name}: {entries.why_not(entry)}")
        return calling(entry, call)
    ranked, by_itself = entries.ranked(), replace(script, asks_more=guesses)
    runs = _runs_itself(tree, borrows=bool(beside))
    if not (ranked or runs):
        return replace(by_itself, is_partial=bool(entries.searches()))
    if runs and script.sizing in (Sizing.ARGV, Sizing.INPUT):
        return by_itself
    if ranked and (not runs or entries.is_leetcode(ranked[0]) or runs_several_sizes(tree, entries)):
        sized = [name for name in ranked if entries.takes_size(name)]
        first, *others = (sized if runs else None) or ranked
        rivals = tuple(name for name in others if entries.rivals(name, first))
        return calling(first, entries.call_of(first), rivals)
    return by_itself


def _sized_beside(script: Launch, tree: ast.Module, beside: list[Path]) -> Launch:
    """N may be one constant in a module of settings, if no other file depends on its value."""
    try:
        modules = {file.name: read_python(file).tree for file in beside}
    except QueensError:
        return script
    for name, module in modules.items():
        sites = [one for one in size_sites(module, Entries(module)) if one.is_global]
        others = (one for one in (tree, *modules.values()) if one is not module)
        if sites and not any(tied_line(one, sites) for one in others):
            places = tuple((one.node.lineno, one.node.col_offset) for one in sites)
            script = replace(script, sizing=Sizing.CONSTANT, written_n=sites[0].n)
            tied = tied_line(module, sites)
            return replace(script, constants=places, constants_file=name, tied_line=tied)
    return script


def _yields_events(tree: ast.Module) -> bool:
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


def _runs_itself(tree: ast.Module, borrows: bool) -> bool:
    """Whether it loops or calls its own code; or, if it `borrows` from beside it, any import."""
    own = {node.name for node in ast.walk(tree) if isinstance(node, DEFINITIONS)}
    imported = {node.asname or node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}
    code = own | imported if borrows else own
    return any(
        isinstance(node, ast.While)
        or (isinstance(node, ast.Call) and not code.isdisjoint(map(last_name, ast.walk(node))))
        for statement in tree.body
        if not isinstance(statement, DEFINITIONS)
        for node in ast.walk(statement)
    )


def _files_beside(module: str, path: Path) -> list[Path]:
    stem = path.parent / module.partition(".")[0]
    files = [Path(f"{stem}.py"), *stem.glob("*.py")] if module else []
    return [file for file in files if file.is_file()]


def _facts(tree: ast.Module, beside: list[Path]) -> SourceFacts:
    names = {
        *names_in(tree),
        *imports(tree),
        *(getattr(one, "name", "") or "" for one in ast.walk(tree)),
    }
    if any(b"random" in file.read_bytes() for file in beside):
        names.add("random")
    indexes, items, shared_rows, numbers = [], [], {}, set()
    for node in ast.walk(tree):
        match node:
            case ast.Constant(int(number)):
                numbers.add(number)
            case ast.Subscript(board, index):
                indexes.append((last_name(board), last_name(index)))
            case ast.Call(ast.Attribute(board, "append"), [item]):
                items.append((last_name(board), last_name(item)))
            case ast.Assign(
                [target], ast.BinOp(ast.List([ast.BinOp(ast.List()) | ast.ListComp()]), ast.Mult())
            ):
                shared_rows[last_name(target)] = node.lineno
    draws = (call for call in calls_in(tree) if called_name(call) in _DRAWS | _NUMPY_DRAWS)
    return SourceFacts(
        frozenset(name.lower() for name in names),
        frozenset(numbers),
        frozenset(call.lineno for call in draws),
        tuple(indexes),
        tuple(items),
        shared_rows,
    )
