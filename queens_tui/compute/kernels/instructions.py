"""Machine instructions that Numba has no words for.

These are written for no processor in particular: LLVM turns a `Tile` into one AVX2 register
where there is AVX2, and into two NEON or SSE2 registers elsewhere.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.extending import models, register_model

from queens_tui.compute.kernels.compiler import instruction
from queens_tui.compute.kernels.layout import TILE_BITS, TILE_WORDS

_BYTE, INT, WORD = ir.IntType(8), ir.IntType(32), ir.IntType(64)
TILE = ir.VectorType(WORD, TILE_WORDS)
_BYTES = ir.VectorType(_BYTE, TILE_BITS)


class Tile(types.Type):  # type: ignore[misc]
    """256 bits, or four 64-bit sums, held in registers."""


@register_model(Tile)
class _TileModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Tile) -> None:
        super().__init__(manager, kind, TILE)


_tile = Tile("Tile")


def call(builder: Any, name: str, returns: Any, *arguments: Any) -> Any:
    signature = ir.FunctionType(returns, [argument.type for argument in arguments])
    return builder.call(get_or_insert_function(builder.module, signature, name), arguments)


def address(builder: Any, array: Any, index: Any, kind: Any) -> Any:
    return builder.bitcast(builder.gep(array, [index]), kind.as_pointer())


def broadcast(builder: Any, value: Any, vector: Any) -> Any:
    first = builder.insert_element(vector(None), value, INT(0))
    return builder.shuffle_vector(first, first, ir.VectorType(INT, vector.count)(None))


@instruction(types.int64)
def count_bits(builder: Any, word: Any) -> Any:
    return builder.ctpop(word)


@instruction(types.int64)
def lowest_bit(builder: Any, word: Any) -> Any:
    """The position of the lowest bit of a word that is not zero."""
    return builder.cttz(word, ir.IntType(1)(1))


@instruction(types.int64)
def word_at(builder: Any, words: Any, index: Any) -> Any:
    """`words[index]`, without the detour for negative indices."""
    return builder.load(address(builder, words, index, WORD))


@instruction(types.void)
def prefetch(builder: Any, array: Any, index: Any) -> None:
    line = address(builder, array, index, _BYTE)
    for_reading, keep_close, is_data = INT(0), INT(3), INT(1)
    call(builder, "llvm.prefetch.p0", ir.VoidType(), line, for_reading, keep_close, is_data)


@instruction(_tile)
def empty_tile(builder: Any) -> Any:
    return TILE(None)


@instruction(_tile)
def load_tile(builder: Any, words: Any, index: Any) -> Any:
    return builder.load(address(builder, words, index, TILE), align=8)


@instruction(types.void)
def store_tile(builder: Any, words: Any, index: Any, tile: Any) -> None:
    builder.store(tile, address(builder, words, index, TILE), align=8)


@instruction(_tile)
def lacking_bit(builder: Any, octets: Any, bit: Any) -> Any:
    """For each of 256 bytes, whether this bit of it is clear."""
    every = broadcast(builder, builder.trunc(builder.shl(WORD(1), bit), _BYTE), _BYTES)
    loaded = builder.load(address(builder, octets, WORD(0), _BYTES), align=1)
    clear = builder.icmp_unsigned("==", builder.and_(loaded, every), _BYTES(None))
    return builder.bitcast(clear, TILE)


@instruction(_tile)
def both(builder: Any, first: Any, second: Any) -> Any:
    return builder.and_(first, second)


@instruction(_tile)
def add_bit_counts(builder: Any, sums: Any, tile: Any) -> Any:
    return builder.add(sums, call(builder, f"llvm.ctpop.v{TILE_WORDS}i64", TILE, tile))


@instruction(types.int64)
def total(builder: Any, sums: Any) -> Any:
    return call(builder, f"llvm.vector.reduce.add.v{TILE_WORDS}i64", WORD, sums)
