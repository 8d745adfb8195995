"""Calling a kernel. Numba is slow to start, so another process compiles each, once."""

import ctypes
import os
import pickle
import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from llvmlite import __version__ as llvmlite_version
from llvmlite import binding as llvm

from queens_tui.compute.kernels.arrays import Array
from queens_tui.compute.kernels.cache import cached
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.processes import module_command

_LOADING = threading.Lock()
_LONGEST_LOAD = 0.5
"""Seconds. A load takes longer only if it waits for another kernel to be compiled."""
_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)
_SETTINGS = ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES", "NUMBA_ENABLE_AVX")
"""Those of Numba's that apply. The rest are meant for the user's own code, and may break ours."""


class Kernel:
    """A function of a module beside this one, loaded at its first call. It releases the GIL.

    It takes integers, arrays and tuples of these, of the same types at every call.
    """

    def __init__(self, module: str, name: str) -> None:
        self._module, self._name = module, name
        self._function: Callable[[object], int] | None = None
        self._loader: threading.Thread | None = None
        self._loaded_or_compiling = threading.Event()

    def __call__(self, *arguments: object) -> int:
        function = self._function or self._load_once(arguments)
        words = list(_words(arguments))
        return function((ctypes.c_int64 * len(words))(*words))

    def is_ready(self, example: Callable[[], tuple[object, ...]], waits: bool) -> bool:
        """Whether a call would run at once. If not, it is compiled meanwhile, where it can be."""
        if self._loader is None:
            self._loader = threading.Thread(target=self._try_loading, args=[example()], daemon=True)
            self._loader.start()
            self._loaded_or_compiling.wait(_LONGEST_LOAD)
        if waits:
            self._loader.join()
        return self._function is not None

    def _try_loading(self, example: tuple[object, ...]) -> None:
        with suppress(QueensError, OSError):
            self._load_once(example)
        self._loaded_or_compiling.set()

    def _load_once(self, example: tuple[object, ...]) -> Callable[[object], int]:
        with _LOADING:
            self._function = self._function or self._load(example)
        return self._function

    def _load(self, example: tuple[object, ...]) -> Callable[[object], int]:
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        code = cached(self._name, cache_key(example), lambda: self._compile(example))
        machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        return _ENTRY(self._engine.get_function_address(self._name))

    def _compile(self, example: tuple[object, ...]) -> bytes:
        environment = {
            name: value
            for name, value in os.environ.items()
            if name in _SETTINGS or not name.startswith("NUMBA_")
        }
        with subprocess.Popen(
            module_command(f"{__package__}.compile_one"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=Path(__file__).parent,  # Numba also reads settings from the current folder.
            env=environment,
            start_new_session=True,
        ) as child:
            assert child.stdin and child.stdout
            pickle.dump((self._module, self._name, example), child.stdin)
            child.stdin.flush()
            # No sooner: a caller that walks and writes can keep the GIL from this thread.
            self._loaded_or_compiling.set()
            answer = child.stdout.read()
            if code := child.wait():
                why = answer.decode(errors="replace")[:300] or f"it ended with exit code {code}"
                raise QueensError(f"Numba could not compile {self._name}: {why}")
        return answer


count_splits = Kernel("count", "count_splits")
walk = Kernel("walk", "walk")
shuffle, place, repair = (Kernel("swap_repair", name) for name in ("shuffle", "place", "repair"))


def _words(value: Any) -> Iterator[int]:
    if isinstance(value, tuple):
        for part in value:
            yield from _words(part)
    elif isinstance(value, int):
        yield value
    else:
        address = value.address if isinstance(value, Array) else value.ctypes.data
        yield from (address, value.size, value.itemsize, *value.shape, *value.strides)


def _types(value: Any) -> object:
    if isinstance(value, tuple):
        return [_types(part) for part in value]
    return type(value) if isinstance(value, int) else (value.dtype, value.ndim)


def cache_key(example: tuple[object, ...]) -> bytes:
    """All that the code depends on, the processor too: machines may share a home folder."""
    sources = [source.read_bytes() for source in sorted(Path(__file__).parent.glob("*.py"))]
    host = llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features()
    settings = [os.environ.get(name) for name in _SETTINGS]
    versions = llvmlite_version, _numba_version()
    return repr((sources, _types(example), versions, host, settings)).encode()


def _numba_version() -> bytes:
    """The file that states it, since importing Numba takes longer than a small count."""
    numba = find_spec("numba")
    assert numba and numba.origin
    return Path(numba.origin).with_name("_version.py").read_bytes()
