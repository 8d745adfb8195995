"""The kernel at sizes and shapes that `count` would not give it.

Numba fixes the processor on import, so the portable kernel runs this file again in a child.
"""

import os
import random
import subprocess
import sys
from itertools import product

import pytest

from queens_tui.compute.counting.cases import Case, split_by_halves
from queens_tui.compute.counting.compiled import CompiledCounter
from queens_tui.compute.counting.plain import PlainCounter
from queens_tui.compute.huge import solve_huge
from queens_tui.compute.kernels.compiler import has_avx2

PORTABLE = os.environ.get("NUMBA_CPU_NAME") == "generic"


def count_whole(n, block):
    counter = CompiledCounter(block)
    return sum(counter.count(case, 0, 1) for case in split_by_halves(n))


@pytest.mark.parametrize("n", range(2, 17))
def test_totals_match_the_published_ones(n, reference):
    assert count_whole(n, block=1 << 14) == reference["solutions"]["by_n"][str(n)]


@pytest.mark.parametrize("n", [14, 15])
def test_halves_that_overflow_a_block_are_listed_in_several(n, reference):
    assert count_whole(n, block=200) == reference["solutions"]["by_n"][str(n)]


@pytest.mark.parametrize("n", [21, 24, 26, 27])
def test_scattered_pins_on_wide_boards_agree_with_plain_python(n):
    board = solve_huge(n, seed=n).queens.tolist()
    rows = random.Random(n).sample(range(n), n - 13)
    case = Case(n, frozenset((row, board[row]) for row in rows))
    assert CompiledCounter(1 << 14).count(case, 0, 1) == PlainCounter().count(case, 0, 1) > 0


@pytest.mark.parametrize("n", [18, 22, 26])
def test_one_deal_of_a_tall_board_agrees_with_plain_python(n):
    board, chance = solve_huge(n, seed=n).queens.tolist(), random.Random(n)
    top_columns = set(board[: n // 2])
    squares = set(product(range(n), range(n)))
    holes = {(row, col) for row, col in sorted(squares) if chance.random() > 9 / n}
    holes -= set(enumerate(board))
    other_splits = {(row, col) for row, col in squares if (row < n // 2) != (col in top_columns)}

    split = sum(1 << col for col in top_columns)
    counted = CompiledCounter(1 << 10).count(Case(n, closed=frozenset(holes)), split, 1 << n)
    assert (
        counted == PlainCounter().count(Case(n, closed=frozenset(holes | other_splits)), 0, 1) > 0
    )


def test_the_other_kernel_passes_these_tests_too():
    if PORTABLE:
        assert not has_avx2()
    elif has_avx2():
        environment = {**os.environ, "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
        command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__]
        child = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert child.returncode == 0, child.stdout
    else:
        pytest.skip("this processor runs only the portable kernel")
