"""The walker against the solvers that take every step."""

import sys
import tracemalloc
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from queens_tui.compute import jobs, walker
from queens_tui.compute.jobs import Walk, job_for, solutions
from queens_tui.compute.kernels import kernels_available
from queens_tui.engine.runs.job import Job
from queens_tui.engine.symmetry import canonical, is_canonical
from queens_tui.helpers.errors import QueensError
from tests.support import in_line, is_solution, spec_of

needs_numba = pytest.mark.skipif(not kernels_available(), reason="needs Numba")
ALGORITHMS = ["backtracking", "bitmask"]


@pytest.fixture(scope="module")
def kernel():
    from queens_tui.compute.kernels import native
    from queens_tui.compute.kernels.arrays import Array
    from queens_tui.compute.kernels.walk import Tree

    native.walk(Tree(*(Array(4) for _ in Tree._fields)), 0, 0)
    return native.walk


def outcome_of(job, limit=None):
    boards = list(islice(job, limit))
    return boards, replace(job.result(), seconds=0)


@st.composite
def searches(draw):
    n = draw(st.integers(0, 9) | st.sampled_from([31, 33, 62, 63, 70]))
    pinned = []
    for square in draw(st.lists(st.tuples(*[st.integers(0, max(n - 1, 0))] * 2), max_size=n)):
        if not any(square[0] == pin[0] or in_line(square, pin) for pin in pinned):
            pinned.append(square)
    pins = tuple(dict(pinned).get(row, -1) for row in range(n)) if pinned else None
    spec = spec_of(draw(st.sampled_from(ALGORITHMS)), n, find_all=draw(st.booleans()), pins=pins)
    budgets = st.integers(0, 60) | st.integers(0, 9000)
    max_steps = draw(budgets if n > 8 else st.none() | budgets)
    return spec, max_steps, draw(st.none() | st.integers(1, 12))


def check_against_stepping(search, compiled_after, slice_steps, held):
    spec, max_steps, limit = search
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(walker, "COMPILED_AFTER", compiled_after)
        patch.setattr(walker, "_PLAIN_SLICE", slice_steps)
        patch.setattr(walker, "_COMPILED_SLICE", slice_steps)
        patch.setattr(walker, "_BOARDS_HELD", held)
        walked = outcome_of(job_for(spec, max_steps), limit)
    assert walked == outcome_of(Job(spec, max_steps), limit)


SLICES, HELD = st.sampled_from([3, 50, 20_000]), st.sampled_from([1, 3, 1024])


@settings(max_examples=250)
@given(searches(), SLICES, HELD)
def test_python_gives_the_boards_order_and_counters_of_stepping(search, slice_steps, held):
    check_against_stepping(search, sys.maxsize, slice_steps, held)


@needs_numba
@settings(max_examples=250)
@given(searches(), st.sampled_from([0, 5, 100]), SLICES, HELD)
def test_so_does_the_kernel_wherever_it_takes_over(kernel, search, after, slice_steps, held):
    check_against_stepping(search, after, slice_steps, held)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("pins", [None, (-1, -1, 0, -1), (-1, -1, -1, 3), (-1, 3, 0, 2)])
@pytest.mark.parametrize("find_all", [False, True])
def test_every_step_limit_stops_it_where_stepping_stops(algorithm, pins, find_all):
    spec = spec_of(algorithm, 4, find_all=find_all, pins=pins)
    for max_steps in range(Job(spec).finish().stats.steps + 2):
        assert outcome_of(Walk(spec, max_steps, None)) == outcome_of(Job(spec, max_steps))


@needs_numba
def test_a_long_search_goes_to_the_kernel_and_a_short_one_does_not(kernel, monkeypatch):
    calls = []
    function = kernel._function
    monkeypatch.setattr(kernel, "_function", lambda words: calls.append(1) or function(words))
    assert sum(1 for _ in solutions(10)) == 724 and not calls
    assert sum(1 for _ in solutions(12)) == 14_200 and calls


def test_it_lists_without_numba(monkeypatch):
    monkeypatch.setattr(walker, "kernels_available", lambda: False)
    monkeypatch.setitem(sys.modules, "queens_tui.compute.kernels.native", None)
    monkeypatch.delattr("queens_tui.compute.kernels.native", raising=False)
    found = list(solutions(11))
    assert len(found) == 2680 and found == sorted(set(found)) and is_solution(found[-1])


@needs_numba
def test_it_walks_on_while_the_kernel_compiles_and_if_that_fails(monkeypatch, tmp_path):
    from threading import Event

    from queens_tui.compute.kernels import native

    listed, cold = Event(), native.Kernel("walk", "walk")

    def compile_slowly(example):
        cold._loaded_or_compiling.set()
        listed.wait(60)
        raise QueensError("Numba could not compile walk")

    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cold, "_compile", compile_slowly)
    monkeypatch.setattr(native, "walk", cold)
    monkeypatch.setattr(walker, "COMPILED_AFTER", 0)
    assert sum(1 for _ in solutions(9)) == 352 and cold._loader.is_alive()
    listed.set()
    cold._loader.join()
    assert sum(1 for _ in solutions(9)) == 352


@needs_numba
def test_a_longer_walk_waits_for_the_kernel_so_that_the_next_one_has_it(monkeypatch, tmp_path):
    from queens_tui.compute.kernels import native

    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(native, "walk", native.Kernel("walk", "walk"))
    monkeypatch.setattr(walker, "COMPILED_AFTER", 0)
    monkeypatch.setattr(walker, "WAITS_AFTER", 1000)
    assert sum(1 for _ in solutions(10)) == 724
    assert len(list(tmp_path.glob("walk-*.kernel"))) == 1


@needs_numba
def test_memory_does_not_grow_with_the_solutions(kernel):
    listing = solutions(14)
    next(islice(listing, 2000, None))
    tracemalloc.start()
    next(islice(listing, 30_000, None))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


@pytest.mark.parametrize("n", range(10))
def test_a_canonical_board_is_the_least_of_its_class(n):
    assert list(filter(is_canonical, solutions(n))) == sorted(set(map(canonical, solutions(n))))


@pytest.mark.parametrize(
    "command",
    [
        "solve 9 --json",
        "solve 8 --all --json",
        "solve 8 --unique --limit 9 --json -a backtracking",
        "solve 9 --all --max-steps 5000 --json",
        "solve --pin [-1,-1,3,-1,-1,-1,-1] --all -a bitmask --json",
        "compare 4..9 -a backtracking -a bitmask --jobs 1 --json",
    ],
)
def test_commands_use_it_and_print_what_stepping_would(cli, monkeypatch, command):
    def untimed(value):
        if isinstance(value, dict):
            return {key: untimed(part) for key, part in value.items() if "seconds" not in key}
        return list(map(untimed, value)) if isinstance(value, list) else value

    with monkeypatch.context() as patch:
        patch.setattr(jobs, "Job", None)
        patch.setattr("queens_tui.engine.runs.job.Run", None)
        walked = cli(*command.split(), "--seed", 1)
    monkeypatch.setattr(jobs, "can_walk", lambda spec: False)
    stepped = cli(*command.split(), "--seed", 1)
    assert (walked.code, untimed(walked.json)) == (stepped.code, untimed(stepped.json))


def test_a_run_with_a_change_keeps_to_its_steps(cli):
    ran = cli("solve", 8, "-a", "backtracking", "--at", 1, "0,3", "--json")
    assert ran.json["queens"][0] == 3
