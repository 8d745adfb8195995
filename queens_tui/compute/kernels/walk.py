"""The walk of a row-by-row search through its tree, which makes no events.

The one function runs as plain Python on lists, for any N, and compiled on arrays, while a row fits
in a word. So this module does not import Numba.
"""

from typing import NamedTuple

from queens_tui.compute.kernels.layout import Words

MAX_COMPILED_N = 62
FRAME = 4
"""The words of the stack for each depth: three masks, and the open squares not yet tried."""
TALLY = 2
"""The words kept beside each solution: the steps and the placements up to it."""


class Tree(NamedTuple):
    """The rows to fill, and how far the walk has come. Bit c of a mask is column c."""

    rows: Words
    gaps: Words
    """For each depth, how far down the next row to fill is."""
    allowed: Words
    """For each depth, the squares that no pin attacks; none below the last row."""
    stack: Words
    queens: Words
    counts: Words
    """The depth, the columns dealt with at that depth, the steps and the placements."""
    boards: Words
    tallies: Words


def walk(tree: Tree, refusal: int, last_step: int) -> int:
    """Go on until `last_step`, the end, or `boards` is full. Gives how many were put there.

    Placing a queen, taking her back and reporting a solution are a step each, and passing over an
    attacked square is `refusal` steps. It stops before any change that would go past `last_step`.
    """
    rows, gaps, allowed, stack, queens, counts, boards, tallies = tree
    depth, tried, steps, placements = counts[0], counts[1], counts[2], counts[3]
    n, deepest, found = len(queens), len(rows), 0
    whole_row = (1 << n) - 1
    at = FRAME * depth
    cols, left, right, untried = stack[at], stack[at + 1], stack[at + 2], stack[at + 3]
    while True:
        if untried:
            bit = untried & -untried
            col = bit.bit_length() - 1
            reached = steps + refusal * (col - tried) + 1
            if reached > last_step:
                break
            stack[at + 3] = untried ^ bit
            queens[rows[depth]], gap = col, gaps[depth]
            cols, left, right = cols | bit, (left | bit) >> gap, (right | bit) << gap & whole_row
            depth, at, tried, placements = depth + 1, at + FRAME, 0, placements + 1
            stack[at], stack[at + 1], stack[at + 2] = cols, left, right
            untried = allowed[depth] & ~(cols | left | right)
        elif depth == deepest and not tried:
            reached = steps + 1
            if reached > last_step:
                break
            for row in range(n):
                boards[n * found + row] = queens[row]
            tallies[TALLY * found], tallies[TALLY * found + 1] = reached, placements
            found, tried = found + 1, n
            if TALLY * found == len(tallies):
                last_step = reached
        else:
            reached = steps + refusal * (n - tried) + 1
            if reached > last_step or not depth:
                break
            depth, at = depth - 1, at - FRAME
            cols, left, right, untried = stack[at], stack[at + 1], stack[at + 2], stack[at + 3]
            tried = queens[rows[depth]] + 1
        steps = reached
    stack[at + 3] = untried
    counts[0], counts[1], counts[2], counts[3] = depth, tried, steps, placements
    return found
