"""Counting the pairs of a top half and a bottom half that share no diagonal.

Tops are taken 256 at a time, a bit each. For every value of every byte of a word, an index
holds the tops that this byte does not clash with, so one bottom meets all 256 in a few lookups.
Both lists are sorted by their busiest diagonals: neighbouring tops then agree on some of those,
and the bottoms that need one of them are passed over as a group.
"""

import numpy as np

from queens_tui.compute.kernels.compiler import compiled
from queens_tui.compute.kernels.instructions import (
    add_bit_counts,
    both,
    count_bits,
    empty_tile,
    lacking_bit,
    load_tile,
    store_tile,
    total,
    word_at,
)
from queens_tui.compute.kernels.layout import (
    MAX_BYTES,
    MAX_KEY_BITS,
    PAGE,
    TILE_BITS,
    TILE_WORDS,
    Matcher,
    Sorted,
    Words,
)

_LEAST_BYTES = 4


@compiled
def sort_ways(matcher: Matcher, ways: Words, into: Sorted, group_size: int) -> int:
    """Sort by counting, into groups of about `group_size`.

    Returns the shift that turns a way into its key.
    """
    width = matcher.shared_bits + matcher.doubling_bits
    key_bits = matcher.doubling_bits
    while key_bits < min(width, MAX_KEY_BITS) and group_size << key_bits < len(ways):
        key_bits += 1
    shift, keys, mask = width - key_bits, 1 << key_bits, (1 << width) - 1

    starts = into.starts
    for key in range(keys + 2):
        starts[key] = 0
    for way in ways:
        starts[np.uint64(((way & mask) >> shift) + 2)] += 1
    for key in range(keys):
        starts[key + 2] += starts[key + 1]
    # Reading one way ahead keeps that load from waiting on the stores.
    upcoming = word_at(ways, 0)
    for index in range(len(ways)):
        way, upcoming = upcoming & mask, word_at(ways, index + 1)
        cursor = np.uint64((way >> shift) + 1)
        place = starts[cursor]
        starts[cursor] = place + 1
        into.ways[np.uint64(place)] = way
    return shift


@compiled
def count_pairs(matcher: Matcher, tops: Words, bottoms: Sorted, shift: int) -> int:
    """The weighted number of bottoms that fit each of up to 256 tops."""
    used_bytes = max(_LEAST_BYTES, (matcher.shared_bits + 7) // 8)
    _index_tops(matcher, tops, used_bytes)
    always_taken = -1
    for top in tops:
        always_taken &= top

    keys = 1 << (matcher.shared_bits + matcher.doubling_bits - shift)
    allowed = (keys - 1) & ~(always_taken >> shift)
    pairs = key = 0
    while True:
        group = bottoms.ways[bottoms.starts[key] : bottoms.starts[key + 1]]
        doublings: int = count_bits((key << shift) >> matcher.shared_bits)
        pairs += _count_fits(matcher.lookups, group, used_bytes) << doublings
        if key == allowed:
            return pairs
        key = (key - allowed) & allowed


@compiled
def _index_tops(matcher: Matcher, tops: Words, used_bytes: int) -> None:
    lookups, octets = matcher.lookups, matcher.octets
    for place in range(TILE_BITS):
        octets[place] = place >= len(tops)
    present = lacking_bit(octets, 0)
    for byte in range(used_bytes):
        for place in range(len(tops)):
            octets[place] = tops[place] >> (8 * byte)
        page = byte * PAGE
        store_tile(lookups, page, present)
        for bit in range(8):
            clear, known = lacking_bit(octets, bit), TILE_WORDS << bit
            for entry in range(page, page + known, TILE_WORDS):
                store_tile(lookups, entry + known, both(load_tile(lookups, entry), clear))


@compiled
def _count_fits(lookups: Words, bottoms: Words, used_bytes: int) -> int:
    sums = empty_tile()
    for index in range(len(bottoms)):
        bottom = word_at(bottoms, index)
        fits = load_tile(lookups, _entry(bottom, 0))
        for byte in range(1, MAX_BYTES):
            if byte < _LEAST_BYTES or byte < used_bytes:
                fits = both(fits, load_tile(lookups, _entry(bottom, byte)))
        sums = add_bit_counts(sums, fits)
    return total(sums)  # type: ignore[no-any-return]


@compiled
def _entry(way: int, byte: int) -> int:
    return byte * PAGE + (way >> (8 * byte) & 255) * TILE_WORDS
