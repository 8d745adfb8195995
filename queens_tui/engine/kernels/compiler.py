"""How a Python function becomes a kernel."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.registry import cpu_target
from numba.extending import intrinsic
from numpy.typing import NDArray

from queens_tui.engine.kernels.cache import SelfRepairingCache

F = TypeVar("F", bound=Callable[..., Any])
Words = NDArray[np.int64]


def has_avx2() -> bool:
    """Whether kernels are compiled for AVX2. `NUMBA_CPU_NAME=generic` turns it off."""
    _triple, _name, features = cpu_target.target_context.codegen().magic_tuple()
    return "+avx2" in features.split(",")


def kernel(function: F) -> F:
    """Compile an entry point. It releases the GIL, and is cached on disk where possible."""
    # Numba would not notice a change in another file, so the cache's name covers them all.
    function.__qualname__ += f"_{_sources_digest()}"
    compiled = numba.njit(function, nogil=True, error_model="numpy")
    with suppress(RuntimeError):  # No folder for the cache is writable.
        compiled._cache = SelfRepairingCache(function)
    return cast(F, compiled)


def _sources_digest() -> str:
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:12]


def helper(function: F) -> F:
    """Compile a function that only kernels call. It cannot allocate, so it counts no references."""
    options = {
        "no_cpython_wrapper": True,
        "no_cfunc_wrapper": True,
        "_nrt": False,
        "forceinline": True,
    }
    return cast(F, numba.njit(function, error_model="numpy", **options))


def instruction(returns: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make `emit(builder, *arguments)`, which writes LLVM code, callable from kernels.

    An array arrives as the address of its first element.
    """

    def define(emit: Callable[..., Any]) -> Callable[..., Any]:
        def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
            arguments = [
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, numba.types.Array)
                else value
                for kind, value in zip(
                    signature.args[0],
                    numba.core.cgutils.unpack_tuple(builder, *packed),
                    strict=True,
                )
            ]
            result = emit(builder, *arguments)
            return context.get_dummy_value() if result is None else result

        def typed(_context: Any, *kinds: Any) -> Any:
            return returns(numba.types.StarArgTuple.from_types(kinds)), generate

        typed.__name__ = typed.__qualname__ = emit.__name__
        return cast(Callable[..., Any], intrinsic(typed))

    return define
