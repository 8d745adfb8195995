"""Running a program in this process, as if it had been started by itself."""

import ast
import atexit
import builtins
import gc
import inspect
import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from queens_tui.engine.events import NOWHERE
from queens_tui.programs.python.errors import locate_error, located, raised
from queens_tui.programs.python.launch import Launch, Sizing, pauses, starts_search
from queens_tui.programs.python.seeding import Seeding

if TYPE_CHECKING:
    from typing_extensions import Buffer

_TAIL = 400
_MOST_KEPT = 16 * 2**20
_AS_ON_LEETCODE = ("typing", "collections", "itertools", "functools", "heapq", "copy", "math")


class Output(io.RawIOBase):
    """Stands in for standard output. With `echo`, it also writes to standard error."""

    def __init__(self, echo: bool = False) -> None:
        self.tail = ""
        self.overflowed = False
        self._all = bytearray()
        self._echo = echo

    def writable(self) -> bool:
        return True

    def write(self, data: "Buffer") -> int:
        written = bytes(data)
        self.overflowed |= len(self._all) > _MOST_KEPT
        if not self.overflowed:
            self._all += written
        self.tail = (self.tail + written.decode(errors="replace"))[-_TAIL:]
        if self._echo:
            os.write(2, written)
        return len(written)

    def fileno(self) -> int:
        return 1

    def text(self) -> str:
        return self._all.decode(errors="replace")


class Exit(Struct, frozen=True):
    """How a program stopped."""

    result: Any = None
    """What its entry returned, or a list of what it yielded."""
    problem: str = ""
    """A sentence with the file and line, unless it ended well."""
    line: int = NOWHERE
    variables: dict[str, Any] = {}
    uses_random: bool = False
    """Whether it drew a random number."""


def run_program(
    launch: Launch, n: int, seed: int, output: Output, trace: Callable[..., Any] | None = None
) -> Exit:
    path = Path(launch.path)
    tree = ast.parse(path.read_bytes(), launch.path)
    _supply_surroundings(launch, tree, n, output)
    seeding = Seeding(seed)
    module = ModuleType("__main__" if not launch.call else "program")
    module.__file__ = launch.path
    sys.modules[module.__name__] = module
    names = vars(module)
    _supply_leetcode_names(tree)
    code = compile(_as_launched(tree, launch, n), launch.path, "exec", dont_inherit=True)
    try:
        sys.settrace(None if launch.call else trace)
        exec(code, names)
        sys.settrace(trace)
        result = eval(launch.call, {**names, "n": n}) if launch.call else None
        if inspect.isgenerator(result) or isinstance(result, Iterator):
            result = list(result)
    except BaseException as error:
        sys.settrace(None)
        return replace(
            _stopped_by(error, path, output.tail),
            variables=names,
            uses_random=seeding.uses_random(),
        )
    sys.settrace(None)
    return Exit(result, variables=names, uses_random=seeding.uses_random())


def flush_files() -> None:
    """What Python would do on its way out."""
    atexit._run_exitfuncs()
    for thing in gc.get_objects():
        if issubclass(type(thing), io.TextIOWrapper | io.BufferedWriter | io.BufferedRandom):
            with suppress(OSError, ValueError, RuntimeError):
                thing.flush()


def _supply_surroundings(launch: Launch, tree: ast.Module, n: int, output: Output) -> None:
    sys.path.insert(0, str(Path(launch.path).resolve().parent))
    sys.dont_write_bytecode = True
    sys.argv = [launch.path]
    if launch.sizing is Sizing.ARGV:
        sys.argv += filter(None, [launch.flag, str(n)])
    typed, typist = os.pipe()
    os.write(typist, b"%d\n" % n)
    os.close(typist)
    os.dup2(typed, 0)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    sys.stdout = io.TextIOWrapper(output, "utf-8", "replace", write_through=True)
    waits, ask = pauses(tree), input

    def answer(prompt: object = "") -> str:
        caller = sys._getframe(1)
        waiting = caller.f_code.co_filename == launch.path and caller.f_lineno in waits
        line = "" if waiting else ask(prompt)
        print()  # As the Enter key would, or the prompt would run into the first row printed.
        return line

    builtins.input = answer
    time.sleep = lambda seconds: None  # The player sets the pace.
    os.environ.setdefault("MPLBACKEND", "agg")  # A window would wait to be closed.


def _supply_leetcode_names(tree: ast.Module) -> None:
    """LeetCode imports these for its solutions. Any other file gets only `typing`."""
    leetcode = any(isinstance(node, ast.ClassDef) and node.name == "Solution" for node in tree.body)
    for name in _AS_ON_LEETCODE if leetcode else _AS_ON_LEETCODE[:1]:
        module = import_module(name)
        public = getattr(module, "__all__", None) or [n for n in dir(module) if n[0] != "_"]
        for key in public:
            vars(builtins).setdefault(key, getattr(module, key))
        setattr(builtins, name, module)


def _as_launched(tree: ast.Module, launch: Launch, n: int) -> ast.Module:
    """With N in the script's own call; or, if the call is ours, without the script's."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and (node.lineno, node.col_offset) == launch.argument_at:
            node.value = n
    if not launch.call:
        return tree
    kept: list[ast.stmt] = []
    dropped: set[str] = set()
    for statement in tree.body:
        names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
        defines = isinstance(statement, ast.FunctionDef | ast.ClassDef)
        if starts_search(statement, tree) or (not defines and any(n.id in dropped for n in names)):
            dropped |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
        else:
            kept.append(statement)
    return ast.Module(kept, [])


def _stopped_by(error: BaseException, path: Path, printed: str) -> Exit:
    line, helper = locate_error(error, path)
    match error:
        case SystemExit(code=None | 0):
            return Exit(line=line)
        case SystemExit():
            problem = f"it called sys.exit({error.code!r:.200})"
            problem += "".join(f" after printing {one!r}" for one in printed.splitlines()[-1:])
        case RecursionError():
            problem = "it recursed too deep (RecursionError). Is a base case missing?"
        case EOFError():
            problem = "it asked for more input than N, which is all that it is given"
        case _:
            problem = raised(error)
    return Exit(None, located(path, line, problem + helper), line)
