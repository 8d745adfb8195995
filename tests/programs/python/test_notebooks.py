import json

from tests.compiled_programs import judged, placements, verdicts
from tests.sample_programs import SAFE, write

COUNT = """
def count(q, n):
    if len(q) == n:
        return 1
    total = 0
    for col in range(n):
        if safe(q, len(q), col):
            total += count(q + [col], n)
    return total
"""


def notebook(folder, *sources):
    cells = [{"cell_type": "markdown", "source": "The puzzle has 3 solutions."}]
    cells += [{"cell_type": "code", "source": one.strip().splitlines(True)} for one in sources]
    return write(folder, json.dumps({"cells": cells}), "lab.ipynb")


def test_magics_are_left_out_and_a_last_value_is_printed(cli, tmp_path):
    setup = "!pip install numpy\n%matplotlib inline\nN = 8"
    path = notebook(tmp_path, setup, "%%bash\nexit 1", SAFE, COUNT, "%%time\ncount([], N)")
    assert verdicts(cli, path) == ["right", "right"]
    assert placements(path) == placements("backtracking")


def test_a_place_is_a_cell_and_a_line(cli, tmp_path):
    path = notebook(tmp_path, SAFE, COUNT.replace("return 1", "return one"), "N = 8\ncount([], N)")
    assert "lab.ipynb, cell 2, line 3: " in judged(cli, path)[0]["problem"]
