"""Calling a kernel. Numba is slow to start, so it is imported only to compile one, once."""

import ctypes
import os
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from llvmlite import __version__ as llvmlite_version
from llvmlite import binding as llvm

from queens_tui.compute.kernels.cache import cached

_LOADING = threading.Lock()
_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)
_SETTINGS = ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES", "NUMBA_ENABLE_AVX")


class Kernel:
    """A function of a module beside this one, loaded at its first call. It releases the GIL.

    It takes integers, arrays and tuples of these, of the same types at every call.
    """

    def __init__(self, module: str, name: str) -> None:
        self._module, self._name = module, name
        self._function: Callable[[object], int] | None = None

    def __call__(self, *arguments: object) -> int:
        with _LOADING:
            self._function = self._function or self._load(arguments)
        words = list(_words(arguments))
        return self._function((ctypes.c_int64 * len(words))(*words))

    def _load(self, example: tuple[object, ...]) -> Callable[[object], int]:
        def compile_it() -> bytes:
            from queens_tui.compute.kernels.compiler import machine_code

            return machine_code(self._module, self._name, example)

        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        code = cached(self._name, _origin(example), compile_it)
        machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        return _ENTRY(self._engine.get_function_address(self._name))


count_splits = Kernel("count", "count_splits")
shuffle, place, repair = (Kernel("swap_repair", name) for name in ("shuffle", "place", "repair"))


def _words(value: Any) -> Iterator[int]:
    if isinstance(value, tuple):
        for part in value:
            yield from _words(part)
    elif isinstance(value, np.ndarray):
        yield from (value.ctypes.data, value.size, value.itemsize, *value.shape, *value.strides)
    else:
        yield value


def _types(value: object) -> object:
    if isinstance(value, tuple):
        return [_types(part) for part in value]
    return (value.dtype, value.ndim) if isinstance(value, np.ndarray) else type(value)


def _origin(example: tuple[object, ...]) -> bytes:
    """All that the code depends on, the processor too: machines may share a home folder."""
    sources = [source.read_bytes() for source in sorted(Path(__file__).parent.glob("*.py"))]
    host = llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features()
    settings = [os.environ.get(name) for name in _SETTINGS]
    return repr((sources, _types(example), llvmlite_version, host, settings)).encode()
