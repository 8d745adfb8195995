"""The memory that the counting kernel works in. Python lays it out, so this needs no Numba."""

from typing import Any, NamedTuple, TypeAlias

Words: TypeAlias = Any
"""An `Array` of 64-bit integers, which a kernel sees as one of NumPy's."""

TILE_BITS = 256
TILE_WORDS = TILE_BITS // 64
STRIDE = 16
"""The words sifted at a time. Both arrays need this much spare room at their ends."""
MAX_INNER_ROWS = 5
"""Five rows of 27 squares lie on 62 diagonals, which is what a word holds."""
MAX_TABLE_COLUMNS = 16
"""The most columns that one table can cover; a half of the largest board has 13."""
STACK_FIELDS = 6
MAX_KEY_BITS = 12
MAX_BYTES = 7
PAGE = 256 * TILE_WORDS
"""The words of the index that belong to one byte."""


class Table(NamedTuple):
    """The ways to fill a half's inner rows, grouped by the subset of columns that they use."""

    ways: Words
    starts: Words
    columns: Words
    """One word: the columns whose subsets are tabulated, or 0."""


class Half(NamedTuple):
    """The free rows on one side of the middle, outermost first, and the room to list them."""

    rows: Words
    open_columns: Words
    """For each row, a bit for each column where a queen may stand."""
    diagonals: Words
    """For each row and column, the bits of the square's diagonals."""
    outer_rows: int
    table: Table
    slots: Words
    """For each column in use, its bit in a subset."""
    stack: Words


class Sorted(NamedTuple):
    """Ways in groups, by a key made of their highest bits."""

    ways: Words
    starts: Words


class Matcher(NamedTuple):
    shared_bits: int
    """The low bits of a way: diagonals that both halves reach, the busiest highest."""
    doubling_bits: int
    """The next bits: diagonals that double the weight of a bottom that takes them."""
    lookups: Words
    octets: Any


class Workspace(NamedTuple):
    """One case of a count, with all the memory that one thread needs for it."""

    columns: int
    mirrored: bool
    top: Half
    bottom: Half
    matcher: Matcher
    unsorted: Words
    tops: Sorted
    bottoms: Sorted
