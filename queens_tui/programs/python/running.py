"""Running a program in this process, as if it had been started by itself."""

import ast
import atexit
import builtins
import gc
import io
import json
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NoReturn

from msgspec.structs import replace

from queens_tui.programs.plan import Exit, Request, Sizing
from queens_tui.programs.planning.names import size_rank
from queens_tui.programs.python.errors import exit_by, present_line
from queens_tui.programs.python.output import Printed
from queens_tui.programs.python.results import ReturnedValue, plain, shared_items
from queens_tui.programs.python.rewriting import KEEP, as_planned, for_tracing, rewrite_modules
from queens_tui.programs.python.seeding import Seeding
from queens_tui.programs.python.source import LINES, read_python

_AS_ON_LEETCODE = ("typing", "collections", "itertools", "functools", "heapq", "copy", "math")
_MOST_REPLIES = 20_000
_PIPE_HOLDS = 4096


class Program:
    """It ends by calling `on_exit`, and then ends the process: it could catch an exception."""

    def __init__(self, request: Request, on_exit: Callable[[Exit], None]) -> None:
        self._plan, self._n, self._on_exit = request.plan, request.n, on_exit
        self.printed, self.seeding = Printed(request.echo), Seeding(request.seed)
        self.other_results: list[object] = []
        """Values in which it may have kept its solutions."""
        self._result, self._replies, self._asked = ReturnedValue(), list(self._plan.replies), 0
        self._module = ModuleType("program" if self._plan.call else "__main__")
        self._exiting = threading.RLock()

    def run(self, trace: Callable[..., Any] | None = None) -> NoReturn:
        plan, names = self._plan, vars(self._module)
        tree = read_python(Path(plan.path)).tree
        self._supply_surroundings(tree)
        tree, lost = as_planned(tree, plan, self._n)
        rewrite_modules(plan, self._n, traced=bool(trace))
        code = compile(for_tracing(tree) if trace else tree, plan.path, "exec", dont_inherit=True)
        names.update(dict.fromkeys(filter(size_rank, lost), self._n))

        def fail(error: BaseException) -> NoReturn:
            sys.settrace(None)
            self.exit(exit_by(error, plan, lost, self.printed.tail))

        def fail_in_thread(thread: threading.ExceptHookArgs) -> None:
            if thread.exc_value and not isinstance(thread.exc_value, SystemExit):
                fail(thread.exc_value)

        threading.excepthook = fail_in_thread
        try:
            sys.settrace(None if plan.call else trace)
            exec(code, names)
            if plan.call:
                sys.settrace(trace)
                self._result.keep(eval(plan.call, {**names, "n": self._n}))
            self._result.run_generator()
            threading._shutdown()  # type: ignore[attr-defined]  # Waits for its threads.
        except BaseException as error:
            fail(error)
        self.exit(Exit())

    def stop(self, line: int, problem: str) -> NoReturn:
        sys.setrecursionlimit(sys.getrecursionlimit() + 1000)
        self.exit(Exit(problem=self._plan.located(line, problem), line=line))

    def exit(self, how: Exit) -> NoReturn:
        sys.settrace(None)
        with self._exiting:
            flush_files()
            named = [(f"`{name}`", value) for name, value in list(vars(self._module).items())]
            results = [("its result", one) for one in (self._result.value, *self.other_results)]
            self._on_exit(
                replace(
                    how,
                    printed=self.printed.text(),
                    result=json.dumps(plain(self._result.value)),
                    yielded=self._result.yielded,
                    uses_random=self.seeding.uses_random(),
                    shared_items=tuple(shared_items(named + results)),
                )
            )
            os._exit(0)

    def _supply_surroundings(self, tree: ast.Module) -> None:
        plan = self._plan
        self._module.__file__ = plan.path
        sys.modules[self._module.__name__] = self._module
        sys.path.insert(0, str(Path(plan.path).resolve().parent))
        sys.dont_write_bytecode = True
        sys.argv = [plan.path]
        if plan.sizing is Sizing.ARGV:
            sys.argv += filter(None, [plan.flag, str(self._n)])
        reading, writing = os.pipe()
        os.write(writing, plan.typed(self._n).encode()[:_PIPE_HOLDS])
        os.close(writing)
        os.dup2(reading, 0)
        sys.stdin = open(0, closefd=False)  # noqa: SIM115
        builtins.input = lambda prompt="": self._reply(str(prompt), sys._getframe(1))
        setattr(builtins, KEEP, self._result.keep)
        if plan.cells:
            setattr(builtins, "display", _display)  # noqa: B010
        time.sleep = lambda seconds: None  # The player sets the pace.
        os.environ.setdefault("MPLBACKEND", "agg")  # A window would wait to be closed.
        _supply_leetcode_names(tree)

    def _reply(self, prompt: str, asker: FrameType) -> str:
        """When it asks for more than was planned, its user has left."""
        place = Path(asker.f_code.co_filename).name, asker.f_lineno % LINES
        planned = next((one for one in self._replies if one.place[:2] == place), None)
        self._asked += 1
        if planned and self._asked < _MOST_REPLIES:
            reply = planned.text(self._n)
            if not planned.repeats:
                self._replies.remove(planned)
                sys.stdin.readline()  # So that it is not typed a second time.
        elif self._plan.replies or not (reply := sys.stdin.readline().rstrip("\n")):
            line = present_line(self._plan.path, asker)
            asked = f": {prompt.strip()!r:.80}" if prompt.strip() else ""
            problem = self._plan.located(line, f"it asked for more input than N{asked}")
            self.exit(Exit(problem=problem, line=line, excused=True, on_purpose=True))
        self.printed.show((prompt + reply).encode(errors="replace"))
        print()  # As the Enter key would.
        return reply


def _display(*values: object) -> None:
    """As a notebook shows a value."""
    for value in values:
        if value is not None:
            print(repr(value))


def flush_files() -> None:
    """What Python would do on its way out."""
    atexit._run_exitfuncs()
    files = io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom
    for thing in gc.get_objects():
        if issubclass(type(thing), files):
            with suppress(OSError, ValueError, RuntimeError):
                thing.flush()


def _supply_leetcode_names(tree: ast.Module) -> None:
    """LeetCode imports these for its solutions. Any other file gets only `typing`."""
    leetcode = any(isinstance(node, ast.ClassDef) and node.name == "Solution" for node in tree.body)
    for name in _AS_ON_LEETCODE if leetcode else _AS_ON_LEETCODE[:1]:
        module = import_module(name)
        public = getattr(module, "__all__", None) or [n for n in dir(module) if n[0] != "_"]
        for key in public:
            vars(builtins).setdefault(key, getattr(module, key))
        setattr(builtins, name, module)
