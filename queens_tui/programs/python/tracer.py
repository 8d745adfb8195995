"""Following a program line by line with `sys.settrace`, in its own files only."""

import dis
import inspect
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from traceback import walk_tb
from types import CodeType, FrameType, FunctionType, ModuleType, SimpleNamespace, TracebackType
from typing import Any, NamedTuple, NoReturn

from queens_tui.programs.analysis.analyser import CHECK_EVERY, Analyser
from queens_tui.programs.analysis.records import RETURNED, Activation, Record, Variables
from queens_tui.programs.analysis.snapshots import SMALL_NUMBERS, Write
from queens_tui.programs.python.copying import SnapshotCache
from queens_tui.programs.python.effects import Effect, effects_of, pure_functions
from queens_tui.programs.python.errors import is_beside
from queens_tui.programs.python.running import Program
from queens_tui.programs.python.source import LINES, one_statement_a_line, read_python

_NO_EFFECT = Effect()
_NOTHING: Variables = {}
_MOST_FIELDS = 30
_DEEPEST, _OWN_FRAMES = 5000, 150
_PLAIN = frozenset({list, tuple, set, str, int, bool, float, type(None)})
_PAUSED_AT = dis.opmap["YIELD_VALUE"], dis.opmap["RESUME"]


class _Function(NamedTuple):
    effects: dict[int, Effect]
    parameters: tuple[str, ...]
    globals: tuple[str, ...]
    in_main_file: bool
    is_pure: bool


class Tracer:
    """Hands each record to the analyser. `expression` is watched as if it were a variable."""

    def __init__(self, path: Path, program: Program, analyser: Analyser, expression: str) -> None:
        self.analyser, self.output, self.snapshots = analyser, program.printed, SnapshotCache()
        self.program = program
        self.count = 0
        self.top: _Frame | None = None
        self._path, self._expression = path, expression
        self.watched = compile(expression, "<board>", "eval") if expression else None
        self._functions: dict[int, tuple[_Function | None, CodeType]] = {}
        self._passed_over: CodeType | None = None

    def run(self) -> NoReturn:
        sys.setrecursionlimit(sys.getrecursionlimit() + _OWN_FRAMES)
        self._follow_into_threads()
        self.program.run(self.on_call)

    def _follow_into_threads(self) -> None:
        """One thread is traced at a time: the first that is started before a board is found."""
        start = threading.Thread.start

        def hand_over(thread: threading.Thread) -> None:
            # Libraries start timers, as matplotlib does while it lists the fonts.
            may_search = not (thread.daemon or isinstance(thread, threading.Timer))
            if sys.gettrace() and may_search and not self.analyser.has_board:
                sys.settrace(None)
                setattr(thread, "run", partial(traced, thread.run))  # noqa: B010
            start(thread)

        def traced(run: Callable[[], None]) -> None:
            sys.settrace(self.on_call)
            run()

        setattr(threading.Thread, "start", hand_over)  # noqa: B010

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if (code := frame.f_code) is self._passed_over:
            return None  # A generator expression comes here for each of its items.
        # By identity, since hashing a code object goes through all that it holds.
        try:
            function = self._functions[id(code)][0]
        except KeyError:
            self._functions[id(code)] = (function := self._study(code)), code
        if function is None:
            self._passed_over = code
            return None
        if function.is_pure and self.analyser.is_idle and code.co_name in self.analyser.quiet:
            return None
        if resumed := getattr(frame.f_trace, "__self__", None):
            resumed.resume()
            return resumed.on_event
        return _Frame(self, frame, function).on_event

    def has_followed(self, traceback: TracebackType | None) -> bool:
        """Whether any of its frames is one that is traced."""
        studied = (self._functions.get(id(frame.f_code)) for frame, _ in walk_tb(traceback))
        return any(one and one[0] for one in studied)

    def read(self, frame: FrameType, function: _Function) -> Variables:
        """The locals, the globals that the function names, and the fields of their objects."""
        found: Variables = {}
        take, local, shared = self.snapshots.take, frame.f_locals, frame.f_globals
        for name, value in local.items():
            if type(value) is int and value in SMALL_NUMBERS and name[:2] != "__":
                found[name] = SMALL_NUMBERS[value]
            elif name[:2] != "__":
                self._spread(name, value, found, 2)
        for name in function.globals:
            if name in shared and name not in found and type(shared[name]) is not FunctionType:
                self._spread(name, shared[name], found, 2)
        if self.watched:
            with suppress(Exception):  # It need not make sense in every function.
                found[self._expression] = take(eval(self.watched, {**shared, **local}))
        return found

    def _spread(self, name: str, value: Any, found: Variables, depth: int) -> None:
        kind: Any = type(value)
        if kind in _PLAIN:
            boards = self.analyser.boards
            # Copying the solutions found so far would take longer than all else.
            is_nested = kind is list and value and type(value[0]) is list
            if not (is_nested and boards and name not in boards):
                found[name] = self.snapshots.take(value)
        elif kind is dict and depth and _is_record(value):
            for key, field in value.items():
                self._spread(f"{name}[{key!r}]", field, found, depth - 1)
        elif (inherited := _class_fields(kind, self._path)) is not None:
            fields = dict.fromkeys([*getattr(value, "__dict__", ()), *inherited] if depth else ())
            for field in list(fields)[:_MOST_FIELDS]:
                with suppress(AttributeError):
                    self._spread(f"{name}.{field}", getattr(value, field), found, depth - 1)
        elif not (callable(value) or kind is ModuleType or hasattr(kind, "__next__")):
            found[name] = self.snapshots.take(value)

    def _study(self, code: CodeType) -> _Function | None:
        """None for what is passed over: others' code, class bodies, lambdas and comprehensions."""
        main = code.co_filename == str(self._path)
        script = main and code.co_name == "<module>"
        named = code.co_flags & inspect.CO_OPTIMIZED and code.co_name.isidentifier()
        if not (script or (named and (main or is_beside(code.co_filename, self._path)))):
            return None
        parameters = code.co_varnames[: code.co_argcount]
        names = () if script else tuple(_names_in(code))
        effects, pure = _effects_in(code.co_filename)
        return _Function(effects, parameters, names, main, code.co_name in pure)


class _Frame:
    """The tracer's view of one live frame."""

    def __init__(self, tracer: Tracer, frame: FrameType, function: _Function) -> None:
        self._tracer, self._function, self._effects = tracer, function, function.effects
        self._variables = tracer.read(frame, function)
        self._version = tracer.snapshots.version
        self._effect = _NO_EFFECT
        self._scoring = tracer.analyser.scoring_lines if function.in_main_file else ()
        self._store: tuple[Any, ...] | None = None
        self._started = self._returned_to = False
        self._exception_at = 0
        """The number of the record after which a function that it called raised an exception."""
        self.in_generator = False
        """A generator that it called is paused, and so has not taken its queen back."""
        self.line = frame.f_code.co_firstlineno % LINES
        name, values = frame.f_code.co_name, frame.f_locals
        numbers = [f"{p}={values[p]}" for p in function.parameters if _is_short(values.get(p))]
        title = name if name == "<module>" else f"{name}({', '.join(numbers)})"
        self._caller = caller = tracer.top
        if caller:
            caller.announce()
            above, line = caller.call, caller.line
            called_from = line if above.in_main_file else above.called_from
            depth, in_main_file = above.depth + 1, function.in_main_file
            self.call: Activation = Activation(name, title, depth, above, called_from, in_main_file)
        else:
            self.call = Activation(name, title, 0, None, 0, function.in_main_file)
        tracer.top = self
        self._emit(self._variables, enters=True)
        # Python's own error could strike inside the tracer, and so end the tracing unseen.
        depth = self.call.depth
        if depth > 100 and depth >= min(sys.getrecursionlimit() - _OWN_FRAMES, _DEEPEST):
            problem = f"it recursed {depth:,} calls deep (RecursionError). Is a base case missing?"
            tracer.program.stop(self.call.called_from - 1, problem)

    def resume(self) -> None:
        self._caller, self._tracer.top = self._tracer.top, self

    def announce(self) -> None:
        """Its line is about to call another function."""
        if self._started:
            self._emit(_NOTHING, enters=False)

    def on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            tracer, effect = self._tracer, self._effect
            if self._returned_to and self._started:
                self._finish_line(frame)
            elif not self._started or (effect.only_tests and tracer.analyser.is_idle):
                pass
            elif (
                self.line in self._scoring
                and (tracer.count + 1) % CHECK_EVERY
                and not effect.mutates
            ):
                tracer.count += 1
            else:
                self._finish_line(frame)
            self._started, self.line = True, (line := frame.f_lineno) % LINES
            self._effect = effect = self._effects.get(line, _NO_EFFECT)
            if effect.store:
                with suppress(Exception):  # The line itself will raise it.
                    self._store = eval(effect.store, frame.f_globals, frame.f_locals)
        elif event == "return":
            self._leave(frame, argument)
        else:
            self._store = None
            if self._tracer.has_followed(argument[2] and argument[2].tb_next):
                self._exception_at = self._tracer.count
        return frame.f_trace

    def _finish_line(self, frame: FrameType, returned: object = None) -> None:
        tracer, effect, variables = self._tracer, self._effect, self._variables
        snapshots = tracer.snapshots
        changed: Variables | None = _NOTHING
        if effect.mutates:
            snapshots.version += 1
            if self._store:
                snapshots.take(self._store[0], Write(self._store[1:], effect.stores_constant))
                self._store = None
        elif effect.binds:
            changed = self._rebound(frame.f_locals)
        if changed is None or self._version != snapshots.version:
            self._version, self._variables = snapshots.version, tracer.read(frame, self._function)
            changed = {k: v for k, v in self._variables.items() if variables.get(k) is not v}
        elif changed:
            self._variables = variables | changed
        if returned is not None:
            changed = {**changed, RETURNED: snapshots.take(returned)}
            self._variables = self._variables | changed
        fresh = changed
        if self._returned_to:
            self._returned_to, fresh = False, changed if self.in_generator else self._variables
        # `_emit`, written out: this runs for every line.
        tracer.count = number = tracer.count + 1
        line, call, printed = self.line, self.call, tracer.output.tail
        tracer.analyser.take(
            Record(number, line, call, self._variables, changed, fresh, printed, effect.loops)
        )

    def _rebound(self, values: Mapping[str, Any]) -> Variables | None:
        """Most lines only give a name a plain value. None if everything must be read again."""
        tracer, changed, plain = self._tracer, {}, True
        for name in self._effect.binds:
            value = values.get(name)
            snapshot = SMALL_NUMBERS.get(value) if type(value) is int else None
            if snapshot is None and name in values:
                in_place = self._effect.augments and not isinstance(value, int | float)
                tracer.snapshots.version += in_place
                plain = plain and type(value) in _PLAIN
                snapshot = tracer.snapshots.take(value) if plain else None
            if snapshot is not self._variables.get(name):
                if snapshot is None:
                    plain = False
                else:
                    changed[name] = snapshot
        return changed if plain and not tracer.watched else None

    def _leave(self, frame: FrameType, value: object) -> None:
        tracer, caller, code = self._tracer, self._caller, frame.f_code
        # An exception that only passes through runs no line, so the last record is the failure.
        if self._exception_at != tracer.count:
            self._finish_line(frame, value)
        generator = code.co_flags & inspect.CO_GENERATOR
        paused = generator and code.co_code[frame.f_lasti] in _PAUSED_AT
        if paused:
            self._started = False
            self._variables = {k: v for k, v in self._variables.items() if k != RETURNED}
        elif value is not None and self.call.depth <= 2:
            tracer.program.other_results = [*tracer.program.other_results[-3:], value]
        if caller:
            caller._returned_to = True
            if generator:
                caller.in_generator = bool(paused)
        tracer.top = caller

    def _emit(self, fresh: Variables, enters: bool) -> None:
        """A record at which no line has finished."""
        tracer = self._tracer
        tracer.count += 1
        state = self.line, self.call, self._variables, _NOTHING, fresh, tracer.output.tail
        tracer.analyser.take(Record(tracer.count, *state, enters=enters))


def _is_short(value: object) -> bool:
    return type(value) is int and abs(value) < 10**9


def _is_record(value: dict[Any, Any]) -> bool:
    return 0 < len(value) <= _MOST_FIELDS and all(type(key) is str for key in value)


def _names_in(code: CodeType) -> dict[str, None]:
    """The globals that a function or its comprehensions use."""
    names = {op.argval: None for op in dis.get_instructions(code) if "GLOBAL" in op.opname}
    for inner in code.co_consts:
        if isinstance(inner, CodeType) and not inner.co_name.isidentifier():
            names |= _names_in(inner)
    return names


@cache
def _effects_in(file: str) -> tuple[dict[int, Effect], set[str]]:
    tree = one_statement_a_line(read_python(Path(file)).tree)
    return effects_of(tree), pure_functions(tree)


@cache
def _class_fields(kind: type, program: Path) -> tuple[str, ...] | None:
    """The data that one of the program's own classes declares. None for any other class."""
    file = getattr(sys.modules.get(kind.__module__), "__file__", None) or ""
    own = file == str(program) or is_beside(file, program) or kind is SimpleNamespace
    if not own or issubclass(kind, list | dict | set | tuple):
        return None
    slots = getattr(kind, "__slots__", ())
    data = (name for name, field in vars(kind).items() if name in slots or type(field) in _PLAIN)
    return tuple(name for name in data if name[:1] != "_")
