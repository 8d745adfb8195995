"""Running a program in this process, as if it had been started by itself."""

import ast
import atexit
import builtins
import gc
import inspect
import io
import os
import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from traceback import walk_tb
from types import ModuleType
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from queens_tui.engine.events import NOWHERE
from queens_tui.engine.outside.programs.launch import Launch, Sizing, pauses, starts_search
from queens_tui.text import printable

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


class Finish(Struct, frozen=True):
    """How a program stopped."""

    result: Any = None
    """What its entry returned, or a list of what it yielded."""
    problem: str = ""
    """A sentence with the file and line, unless it ended well."""
    line: int = NOWHERE
    variables: dict[str, Any] = {}


def run_program(
    launch: Launch, n: int, seed: int, output: Output, trace: Callable[..., Any] | None = None
) -> Finish:
    path = Path(launch.path)
    tree = ast.parse(path.read_bytes(), launch.path)
    _supply_surroundings(launch, tree, n, seed, output)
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
        return _stopped_by(error, path, names, output.tail)
    sys.settrace(None)
    return Finish(result, variables=names)


def flush_files() -> None:
    """What Python would do on its way out."""
    atexit._run_exitfuncs()
    for thing in gc.get_objects():
        if issubclass(type(thing), io.TextIOWrapper | io.BufferedWriter | io.BufferedRandom):
            with suppress(OSError, ValueError, RuntimeError):
                thing.flush()


@cache
def is_beside(file: str, program: Path) -> bool:
    """Whether a module is one of the program's own, in its folder or below."""
    path = Path(file)
    if path.suffix != ".py" or not path.is_relative_to(program.resolve().parent):
        return False
    installed = Path(sys.prefix), Path(os.__file__).parent, Path(__file__).parents[3]
    others = (home for home in installed if not program.resolve().is_relative_to(home))
    return "site-packages" not in path.parts and not any(map(path.is_relative_to, others))


def located(path: Path, line: int, problem: str) -> str:
    """`line` counts from 0."""
    return printable(f"{path.name}{f', line {line + 1}' * (line >= 0)}: {problem}")


def _supply_surroundings(
    launch: Launch, tree: ast.Module, n: int, seed: int, output: Output
) -> None:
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
    _seed_random(seed)
    sys.meta_path.insert(0, _NumpySeeder(seed))


def _seed_random(seed: int) -> None:
    """Where a program would seed a generator from the clock, it gets a seed made from ours."""
    seeds, reseed = random.Random(seed), random.Random.seed

    def repeatable(generator: random.Random, a: Any = None, version: int = 2) -> None:
        reseed(generator, seeds.getrandbits(64) if a is None else a, version)

    vars(random)["seed"] = partial(repeatable, vars(random)["_inst"])
    setattr(random.Random, "seed", repeatable)  # noqa: B010
    random.seed(seed)


class _NumpySeeder:
    """Seeds NumPy when it is imported, since importing it for every program would be slow."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        if name != "numpy.random":
            return None
        sys.meta_path.remove(self)
        from importlib.util import find_spec

        spec: Any = find_spec(name)
        load = spec.loader.exec_module

        def load_and_seed(module: Any) -> None:
            load(module)
            module.seed(self._seed % 2**32)
            seeds, make = random.Random(self._seed), module.default_rng
            module.default_rng = lambda seed=None: make(
                seeds.getrandbits(64) if seed is None else seed
            )

        spec.loader.exec_module = load_and_seed
        return spec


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


def _stopped_by(error: BaseException, path: Path, names: dict[str, Any], printed: str) -> Finish:
    """Blame the innermost line of the program, and of any module beside it."""
    line, helper = NOWHERE, ""
    for frame, number in walk_tb(error.__traceback__):
        file = frame.f_code.co_filename
        if file == str(path):
            line, helper = number - 1, ""
        elif is_beside(file, path):
            helper = f" (in {Path(file).name}, line {number})"
        elif Path(file) == Path(__file__).with_name("tracer.py"):
            helper = ", inside the tracer: that is a fault of queens-tui, and not of the program"
    match error:
        case SystemExit(code=None | 0):
            return Finish(line=line, variables=names)
        case SystemExit():
            problem = f"it called sys.exit({error.code!r:.200})"
            problem += "".join(f" after printing {one!r}" for one in printed.splitlines()[-1:])
        case RecursionError():
            problem = "it recursed too deep (RecursionError). Is a base case missing?"
        case EOFError():
            problem = "it asked for more input than N, which is all that it is given"
        case _:
            problem = f"it raised {type(error).__name__}: {error!s:.200}".rstrip(": ")
    return Finish(None, located(path, line, problem + helper), line, names)
