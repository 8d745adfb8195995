import subprocess
import sys
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from queens_tui.compute import kernels
from queens_tui.compute.counting import count_solutions
from queens_tui.compute.counting.plain import count_classes
from queens_tui.compute.counting.task import Task
from queens_tui.helpers.errors import QueensError

SOLUTIONS_OF_7 = [
    board
    for board in permutations(range(7))
    if len({row + col for row, col in enumerate(board)}) == 7
    and len({row - col for row, col in enumerate(board)}) == 7
]


@pytest.mark.parametrize("n", range(17))
def test_totals_match_the_published_ones(n, reference):
    count = count_solutions(n)
    assert (count.n, count.unique) == (n, None)
    assert count.solutions == reference["solutions"]["by_n"][str(n)]


@pytest.mark.parametrize("n", range(1, 18))
def test_classes_match_the_published_ones(n, reference):
    total = reference["solutions"]["by_n"][str(n)]
    assert count_classes(n, total) == reference["unique_solutions"]["by_n"][str(n)]


@given(st.sampled_from(SOLUTIONS_OF_7), st.sets(st.integers(0, 6)))
def test_pins_count_the_solutions_that_keep_them(board, rows):
    pins = [col if row in rows else -1 for row, col in enumerate(board)]
    expected = sum(all(other[row] == board[row] for row in rows) for other in SOLUTIONS_OF_7)
    assert count_solutions(7, pins=pins).solutions == expected


@pytest.mark.parametrize(("n", "row"), [(14, 0), (14, 7), (15, 7), (15, 11)])
def test_the_pins_of_one_row_add_up_to_the_total(n, row, reference):
    boards = [[col if index == row else -1 for index in range(n)] for col in range(n)]
    total = sum(count_solutions(n, pins=pins).solutions for pins in boards)
    assert total == reference["solutions"]["by_n"][str(n)]


@pytest.mark.parametrize(
    ("n", "options", "problem"),
    [
        (28, {}, "from 0 to 27, not 28"),
        (-1, {}, "from 0 to 27, not -1"),
        (8.0, {}, "N must be a whole number"),
        (4, {"pins": [0, -1, 2, -1]}, "row 0, column 0 and row 2, column 2 attack each other"),
        (4, {"pins": [1, -1, -1, 1]}, "row 0, column 1 and row 3, column 1 attack each other"),
        (4, {"pins": [4, -1, -1, -1]}, "row 0 is off the board"),
        (4, {"pins": [-1, -2, -1, -1]}, "row 1 is off the board"),
        (4, {"pins": [1]}, "but N is 4"),
        (4, {"pins": [1, -1, -1, -1], "unique": True}, "--unique cannot go with --pin"),
        (4, {"jobs": 0}, "at least 1"),
        (4, {"jobs": 2, "scheduler": "tcp://127.0.0.1:1"}, "--jobs cannot go with --scheduler"),
    ],
)
def test_bad_requests_are_refused(n, options, problem):
    with pytest.raises(QueensError, match=problem):
        count_solutions(n, **options)


def test_progress_rises_from_nothing_to_everything():
    reports = []
    count_solutions(14, progress=lambda done, total: reports.append(done / total))
    assert reports == sorted(set(reports))
    assert (reports[0], reports[-1]) == (0, 1)
    assert len(reports) > 20


@pytest.mark.parametrize("n", [13, 16, 19, 20])
def test_the_jobs_visit_every_part_of_every_case_once(n):
    class Recorder(list):
        def count(self, case, part, parts):
            self.append((case, part))

    task, visited = Task(n), Recorder()
    for job in range(task.jobs):
        task.run(job, visited)
    assert len(visited) == len(set(visited))
    assert set(visited) == {(case, part) for case in task.cases for part in range(task.parts)}


def test_without_numba_small_boards_count_and_large_ones_say_why_not(monkeypatch):
    monkeypatch.setattr(kernels, "find_spec", lambda name: None)
    assert count_solutions(8).solutions == 92
    with pytest.raises(QueensError, match="more than 12 free rows needs Numba"):
        count_solutions(13)


def test_a_script_needs_no_main_guard_and_imports_numba_only_to_compile(tmp_path):
    count_solutions(13)
    script = tmp_path / "script.py"
    script.write_text(
        "import sys\n"
        "from queens_tui.compute.counting import count_solutions\n"
        "for n in 8, 13:\n"
        "    print(count_solutions(n).solutions, 'numba' in sys.modules,\n"
        "          'numpy' in sys.modules)\n"
    )
    output = subprocess.check_output([sys.executable, script], text=True)
    assert output.splitlines() == ["92 False False", "73712 False False"]
