"""How a Python function becomes a kernel. This runs in the process of `compile_one.py`."""

from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import count, islice
from typing import Any, TypeVar, cast

import numba
from llvmlite import binding as llvm
from llvmlite import ir
from numba.core.registry import cpu_target
from numba.extending import intrinsic, is_jitted, overload_method

F = TypeVar("F", bound=Callable[..., Any])


def has_avx2() -> bool:
    """Whether kernels are compiled for AVX2. `NUMBA_CPU_NAME=generic` turns it off."""
    return "+avx2" in _processor()[2].split(",")


def machine_code(module: str, name: str, example: tuple[object, ...]) -> bytes:
    """An object file that needs nothing of Python's or Numba's, so a kernel must not raise.

    Its C function takes the address of the words of such arguments, as `native.py` lays them out.
    """
    kernel, kinds = getattr(import_module(f"{__package__}.{module}"), name), numba.typeof(example)
    if not is_jitted(kernel):  # It also runs as plain Python.
        kernel = compiled(kernel)

    def unpack(context: Any, builder: Any, _: Any, given: Any) -> Any:
        words = (builder.load(builder.gep(given[0], [ir.IntType(64)(at)])) for at in count())
        return _rebuilt(context, builder, kinds, words)

    arguments = intrinsic(lambda _, words: (kinds(words), unpack))
    signature = numba.int64(numba.types.CPointer(numba.int64))
    entry = numba.cfunc(signature, _nrt=False)(lambda words: kernel(*arguments(words)))
    code = llvm.parse_assembly(entry.inspect_llvm())
    code.get_function(entry.native_name).name = name
    for function in code.functions:
        # Loading code with a missing symbol would abort the process.
        if function.is_declaration and not function.name.startswith("llvm."):
            raise RuntimeError(f"Numba {numba.__version__} makes {name} call {function.name}")
    triple, cpu, features = _processor()
    machine = llvm.Target.from_triple(triple).create_target_machine(cpu, features, opt=3, jit=True)
    return cast(bytes, machine.emit_object(code))


def _rebuilt(context: Any, builder: Any, kind: Any, words: Iterator[Any]) -> Any:
    if isinstance(kind, numba.types.BaseTuple):
        parts = [_rebuilt(context, builder, part, words) for part in kind]
        return context.make_tuple(builder, kind, parts)
    if not isinstance(kind, numba.types.Array):
        return context.cast(builder, next(words), numba.int64, kind)
    array = context.make_array(kind)(context, builder)
    array.data = builder.inttoptr(next(words), array.data.type)
    array.nitems, array.itemsize = next(words), next(words)
    array.shape = numba.core.cgutils.pack_array(builder, list(islice(words, kind.ndim)))
    array.strides = numba.core.cgutils.pack_array(builder, list(islice(words, kind.ndim)))
    return array._getvalue()


def _processor() -> tuple[str, str, str]:
    return cast(tuple[str, str, str], cpu_target.target_context.codegen().magic_tuple())


def compiled(function: F) -> F:
    """Compile a kernel, or a part of one. It cannot allocate, so it counts no references."""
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


@instruction(numba.int64)
def _leading_zeros(builder: Any, word: Any) -> Any:
    return builder.ctlz(word, ir.IntType(1)(0))


@overload_method(numba.types.Integer, "bit_length", jit_options={"forceinline": True})  # type: ignore[untyped-decorator]
def _bit_length(word: Any) -> Callable[[Any], Any]:
    """Python's method, for words that are not negative. Numba lacks it."""

    def bit_length(word: Any) -> Any:
        return 64 - _leading_zeros(word)

    return bit_length
