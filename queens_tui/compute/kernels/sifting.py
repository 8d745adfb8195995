"""Copying the words that share no bit with a given one: with AVX2, or portably.

This is the inner loop of listing half boards. Neither form branches on the data.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import global_constant

from queens_tui.compute.kernels.compiler import has_avx2, instruction
from queens_tui.compute.kernels.instructions import INT, TILE, WORD, address, broadcast, call
from queens_tui.compute.kernels.layout import STRIDE

_LANES = TILE.count
_HALF_WORDS = ir.VectorType(INT, 2 * _LANES)


@instruction(types.int64)
def sift(builder: Any, source: Any, start: Any, stop: Any, taken: Any, into: Any, end: Any) -> Any:
    """Append `word | taken` for each word clear of `taken`, from `start` to at most STRIDE on.

    Returns the new end of `into`.
    """
    read, width = (_read_lanes, _LANES) if has_avx2() else (_read_word, 1)
    # Every load comes before the first store: where speculation past stores is switched off, as
    # on many cloud machines, a load waits until the place of each earlier store is known.
    pieces = [
        read(builder, source, builder.add(start, WORD(offset)), stop, taken)
        for offset in range(0, STRIDE, width)
    ]
    for words, kept in pieces:
        builder.store(words, address(builder, into, end, words.type), align=8)
        end = builder.add(end, kept)
    return end


def _read_word(builder: Any, source: Any, index: Any, stop: Any, taken: Any) -> tuple[Any, Any]:
    """One word joined with `taken`, and 1 if it is to be kept."""
    word = builder.load(address(builder, source, index, WORD))
    clear = builder.icmp_signed("==", builder.and_(word, taken), WORD(0))
    kept = builder.and_(clear, builder.icmp_signed("<", index, stop))
    return builder.or_(word, taken), builder.zext(kept, WORD)


def _read_lanes(builder: Any, source: Any, index: Any, stop: Any, taken: Any) -> tuple[Any, Any]:
    """Four words joined with `taken`, those to be kept first, and how many they are."""
    words = builder.load(address(builder, source, index, TILE), align=8)
    taken = broadcast(builder, taken, TILE)
    clear = builder.icmp_signed("==", builder.and_(words, taken), TILE(None))
    left = broadcast(builder, builder.sub(stop, index), TILE)
    kept = builder.and_(clear, builder.icmp_signed("<", TILE(list(range(_LANES))), left))
    choice = builder.zext(builder.bitcast(kept, ir.IntType(_LANES)), WORD)

    order = builder.load(builder.gep(_packing_orders(builder.module), [WORD(0), choice]))
    joined = builder.bitcast(builder.or_(words, taken), _HALF_WORDS)
    return call(builder, "llvm.x86.avx2.permd", _HALF_WORDS, joined, order), builder.ctpop(choice)


def _packing_orders(module: Any) -> Any:
    """For each choice of lanes, the shuffle of half words that brings those lanes to the front."""
    orders = []
    for choice in range(1 << _LANES):
        lanes = sorted(range(_LANES), key=lambda lane: not choice >> lane & 1)
        orders.append(_HALF_WORDS([2 * lane + half for lane in lanes for half in (0, 1)]))
    return global_constant(module, "packing_orders", ir.Constant.literal_array(orders))
