"""How a program is to be run and given its N, as far as its source tells."""

import ast
import pickle
import re
from collections.abc import Iterator
from enum import Enum, auto
from pathlib import Path
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.phrases import USUAL, Convention
from queens_tui.errors import QueensError
from queens_tui.programs.python.effects import called_name, last_name
from queens_tui.programs.python.entries import Entries, is_size

_DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
_SYMMETRY = re.compile(r"symmetr|rotat|canonical|fundamental", re.IGNORECASE)
_SIZE_FLAG = re.compile(r"--?(n|size|queens|n.?queens|num.?queens|board.?size)", re.IGNORECASE)


class Sizing(Enum):
    """How N reaches the program."""

    ARGUMENT = auto()
    INPUT = auto()
    ARGV = auto()
    OWN = auto()


class Launch(Struct, frozen=True):
    path: str
    sizing: Sizing
    call: str = ""
    """An expression in `n` that starts the search. Without one, the file is run as a script."""
    entry: str = ""
    """The name of what `call` calls."""
    other_entries: tuple[str, ...] = ()
    written_n: int | None = None
    """The N that the source names."""
    argument_at: tuple[int, int] | None = None
    """Where the script spells out the N that it passes to its search."""
    flag: str = ""
    """What must precede N on the command line."""
    mentions_random: bool = False
    """Whether it mentions random numbers, so that its seed is worth showing."""
    mentions_symmetry: bool = False


class Request(Struct, frozen=True):
    """All that a child process is told."""

    launch: Launch
    n: int
    seed: int
    board: str = ""
    preferred: Convention = USUAL
    echo: bool = False

    def as_argument(self) -> str:
        """Pickled, since a path need not be valid Unicode."""
        return pickle.dumps(self).hex()

    @staticmethod
    def from_argument(argument: str) -> "Request":
        return cast(Request, pickle.loads(bytes.fromhex(argument)))


def yields_events(tree: ast.Module) -> bool:
    """Whether this is a generator `solve(n, rng)` of events, which needs no tracing."""
    imported = {name.partition(".")[0] for name in imports(tree)}
    called = {called_name(node) for node in ast.walk(tree) if isinstance(node, ast.Call)}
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


def plan_launch(path: Path, tree: ast.Module, entry: str = "") -> Launch:
    entries = Entries(tree)
    beside = [file for name in imports(tree) for file in _files_beside(name, path)]
    plain = Launch(
        str(path),
        _outside_sizing(tree),
        written_n=_written_size(tree),
        flag=next(filter(_SIZE_FLAG.fullmatch, _options(tree)), ""),
        mentions_random=any(b"random" in file.read_bytes() for file in beside)
        or _mentions_random(tree),
        mentions_symmetry=any(map(_SYMMETRY.search, _names(tree))),
    )

    def calling(name: str, call: str, others: tuple[str, ...] = ()) -> Launch:
        sizing = Sizing.ARGUMENT if "n" in _names(ast.parse(call)) else plain.sizing
        return replace(plain, sizing=sizing, call=call, entry=name, other_entries=others)

    if entry:
        if not (call := entries.call_of(entry)):
            raise QueensError(f"{path.name}: {entries.why_not(entry)}")
        return calling(entry, call)
    ranked = entries.ranked()
    sizes = list(_sizes_passed(tree, entries))
    runs = not ranked or _runs_itself(tree, borrows=bool(beside))
    if runs and plain.sizing is not Sizing.OWN:
        return plain
    several = len(sizes) > 1 or None in sizes
    if ranked and (not runs or entries.is_leetcode(ranked[0]) or several):
        sized = [name for name in ranked if entries.takes_size(name)]
        first, *others = (sized if runs else None) or ranked
        rivals = tuple(name for name in others if entries.rivals(name, first))
        return calling(first, entries.call_of(first), rivals)
    if len(sizes) == 1 and (size := sizes[0]) and _is_only_mention(size, tree):
        at = size.lineno, size.col_offset
        return replace(plain, sizing=Sizing.ARGUMENT, written_n=size.value, argument_at=at)
    return plain


def _runs_itself(tree: ast.Module, borrows: bool) -> bool:
    """Whether it loops or calls its own code; or, if it `borrows` from beside it, any import."""
    own = {node.name for node in ast.walk(tree) if isinstance(node, _DEFINITIONS)}
    imported = {node.asname or node.name for node in ast.walk(tree) if isinstance(node, ast.alias)}
    code = own | imported if borrows else own
    return any(
        isinstance(node, ast.While)
        or (isinstance(node, ast.Call) and not code.isdisjoint(map(last_name, ast.walk(node))))
        for statement in tree.body
        if not isinstance(statement, _DEFINITIONS)
        for node in ast.walk(statement)
    )


def starts_search(statement: ast.stmt, tree: ast.Module) -> bool:
    """Whether a statement at the top of a file does more than define and prepare."""
    if isinstance(statement, _DEFINITIONS):
        return False
    own = {node.name for node in ast.walk(tree) if isinstance(node, _DEFINITIONS)}
    return any(
        isinstance(node, ast.While)
        or (isinstance(node, ast.For) and not own)
        or (isinstance(node, ast.Call) and called_name(node) in {*own, "print", "input"})
        for node in ast.walk(statement)
    )


def pauses(tree: ast.Module) -> set[int]:
    """The lines that wait for Enter, and do nothing with what is typed."""
    return {
        node.lineno
        for node in ast.walk(tree)
        if isinstance(node, ast.Expr)
        and isinstance(node.value, ast.Call)
        and called_name(node.value) == "input"
    }


def imports(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""


def _files_beside(module: str, path: Path) -> list[Path]:
    stem = path.parent / module.partition(".")[0]
    files = [Path(f"{stem}.py"), *stem.glob("*.py")] if module else []
    return [file for file in files if file.is_file()]


def _mentions_random(tree: ast.Module) -> bool:
    return any("random" in name for name in [*imports(tree), *_names(tree)])


def _outside_sizing(tree: ast.Module) -> Sizing:
    waiting = pauses(tree)
    names = {
        last_name(node)
        for node in ast.walk(tree)
        if isinstance(node, ast.Name | ast.Attribute) and node.lineno not in waiting
    }
    if _reads_argv(tree) or any(_SIZE_FLAG.fullmatch(f"-{a.lstrip('-')}") for a in _options(tree)):
        return Sizing.ARGV
    return Sizing.INPUT if names & {"input", "stdin"} else Sizing.OWN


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
    return any(uses) and "int" in _names(tree)


def _options(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and called_name(node) == "add_argument":
            yield from (str(name.value) for name in node.args if isinstance(name, ast.Constant))


def _names(tree: ast.Module) -> set[str]:
    return set(map(last_name, ast.walk(tree)))


def _assigned_numbers(tree: ast.AST) -> Iterator[tuple[str, ast.Constant]]:
    for node in ast.walk(tree):
        match node:
            case ast.Assign([target], ast.Constant() as number) | ast.AnnAssign(
                target, _, ast.Constant() as number
            ) if type(number.value) is int and number.value > 0:
                yield last_name(target), number


def _written_size(tree: ast.Module) -> int | None:
    sizes = (number.value for name, number in _assigned_numbers(tree) if is_size(name))
    return next((size for size in sizes if isinstance(size, int)), None)


def _sizes_passed(tree: ast.Module, entries: Entries) -> Iterator[ast.Constant | None]:
    """The number in each call of a search that takes N. None stands for a loop over sizes."""
    searches = entries.sized_searches()
    looped = {last_name(node.target) for node in ast.walk(tree) if isinstance(node, ast.For)}
    numbers = dict(_assigned_numbers(tree))
    for statement in tree.body:
        if isinstance(statement, _DEFINITIONS) and statement.name != "main":
            continue
        for node in ast.walk(statement):
            if isinstance(node, ast.Call) and called_name(node) in searches:
                match [*node.args, *(keyword.value for keyword in node.keywords)]:
                    case [ast.Constant(int()) as number]:
                        yield number
                    case [ast.Name(name)] if name in numbers and not _read_within(name, tree):
                        yield numbers[name]
                    case [ast.Name(name)] if name in looped and name not in numbers:
                        yield None


def _read_within(name: str, tree: ast.Module) -> bool:
    """Whether some function takes this name from the globals."""
    for function in ast.walk(tree):
        outermost = function in tree.body or any(
            isinstance(owner, ast.ClassDef) and function in owner.body for owner in tree.body
        )
        if isinstance(function, ast.FunctionDef) and outermost:
            parts = list(ast.walk(function))
            names = [part for part in parts if isinstance(part, ast.Name) and part.id == name]
            bound = any(isinstance(part, ast.arg) and part.arg == name for part in parts)
            if names and not bound and all(isinstance(one.ctx, ast.Load) for one in names):
                return True
    return False


def _is_only_mention(number: ast.Constant, tree: ast.Module) -> bool:
    """A size that is spelled out twice cannot be changed in one place."""
    defaults = {id(d) for n in ast.walk(tree) if isinstance(n, ast.arguments) for d in n.defaults}
    return number.value in (1, 2, 3) or not any(
        isinstance(node, ast.Constant) and node.value == number.value
        for node in ast.walk(tree)
        if node is not number and id(node) not in defaults
    )
