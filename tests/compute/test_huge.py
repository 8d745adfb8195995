import hashlib
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

import queens_tui
from queens_tui.compute import huge, kernels
from queens_tui.compute.huge import MAX_SOLVED_N, check_fits, is_solution, solve_huge
from queens_tui.helpers.errors import QueensError


def solves(board):
    n = len(board)
    rising = {row + col for row, col in enumerate(board)}
    falling = {row - col for row, col in enumerate(board)}
    return sorted(board) == list(range(n)) and len(rising) == len(falling) == n


@pytest.mark.parametrize("seed", [0, -1, 10**5000], ids=["zero", "negative", "enormous"])
def test_every_small_size_is_solved(seed):
    for n in [0, 1, *range(4, 130), 1000, 65_537]:
        queens = solve_huge(n, seed).queens
        assert (queens.dtype, len(queens)) == (np.int32, n)
        assert solves(queens.tolist())


@pytest.mark.parametrize("n", [2, 3])
def test_two_and_three_have_no_solution(n):
    assert solve_huge(n, seed=1).queens is None


def test_different_seeds_give_different_boards():
    seeds = [0, 1, -1, 2**64, 2**64 + 1]
    assert len({solve_huge(100, seed).queens.tobytes() for seed in seeds}) == len(seeds)
    assert len({solve_huge(6, seed).queens.tobytes() for seed in range(60)}) == 4


def test_a_seed_fixes_the_board_on_every_machine():
    assert solve_huge(8, seed=1).queens.tolist() == [3, 5, 7, 2, 0, 6, 4, 1]
    queens = solve_huge(3_000_000, seed=1).queens.astype("<i4")
    assert hashlib.sha256(queens).hexdigest()[:16] == "10460947b098b40d"


def test_progress_rises_to_the_end_and_can_interrupt():
    shares = []
    solve_huge(3_000_000, 1, lambda done, total: shares.append(done / total))
    assert shares == sorted(shares)
    assert shares[0] < 0.1
    assert shares[-1] == 1

    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve_huge(3_000_000, 1, interrupt)


@given(st.permutations(range(5)) | st.lists(st.integers(-2, 6), max_size=6))
def test_the_verifier_agrees_with_the_definition(board):
    assert is_solution(np.array(board, np.int32)) == solves(board)


@pytest.mark.parametrize(
    ("board", "verdict"),
    [
        ([1, 3, 0, 2], True),
        ([0, 0, 0, 0], False),
        ([0, 1, 2, 3], False),
        ([3, 2, 1, 0], False),
        ([1, -1, 0, 2], False),
        ([2, 4, 1, 3], False),
    ],
)
def test_the_verifier_sees_each_kind_of_fault_across_slices(board, verdict, monkeypatch):
    monkeypatch.setattr(huge, "_SLICE", 1)
    assert is_solution(np.array(board, np.int32)) == verdict


def test_a_wrong_board_is_never_returned(monkeypatch):
    monkeypatch.setattr(huge, "_attempt", lambda *_: 0)
    with pytest.raises(QueensError, match="wrong board"):
        solve_huge(50, seed=1)


@pytest.mark.parametrize("n", [-1, MAX_SOLVED_N + 1])
def test_a_size_beyond_the_limit_is_refused(n):
    with pytest.raises(QueensError, match="from 0 to 1,000,000,000"):
        solve_huge(n, seed=1)


def test_a_size_beyond_the_memory_is_refused(monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=500_000_000))
    check_fits(10_000_000)
    with pytest.raises(QueensError, match=r"needs 0\.8 GB of memory, and 0\.5 GB is available"):
        solve_huge(100_000_000, seed=1)


def test_without_numba_it_says_so(monkeypatch):
    monkeypatch.setattr(kernels, "find_spec", lambda name: None)
    with pytest.raises(QueensError, match="swap-repair needs Numba"):
        solve_huge(8, seed=1)


def test_the_library_and_the_command_choose_alike(cli):
    result = queens_tui.solve(2_000_000, seed=5)
    assert (result.algorithm, result.solved) == ("swap-repair", True)
    assert cli("solve", 2_000_000, "--seed", 5, "--json").json["queens"] == list(result.queens)
    assert queens_tui.solve(6, "swap-repair").solved
    assert queens_tui.solve(100_000, seed=5, max_steps=1).algorithm == "min-conflicts"
