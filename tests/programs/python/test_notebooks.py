import json

import pytest

from queens_tui.programs.python.notebooks import program_of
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


@pytest.mark.parametrize(
    "cells",
    [
        [" x = 1\n x += 1"],
        [">>> x = 0\n>>> for _ in 'ab':\n...     x += 1"],
        ["In [1]: if True:\n   ...:     x = 2"],
        ["pip install numpy", "cd ..", "ls", "time x = 2"],
        ["def run(y): return y", "run", "time = 2", "x = time"],
        ["a = !ls\nb = %pwd\nx = %time 2"],
        ["?len\nlen??\nstr.join?\n! echo it's\nx = 2"],
        ["!pip install a \\\n  b c\nif True:\n    !ls\nx = 2"],
        ["x = (5\n%len('abc'))"],
        ['x = len("""\n!ls\n""") - 3'],
        ["\n%%timeit -n 1 -r1\n  x = 2"],
        ["%timeit -n 10 x = 2"],
        ["%%capture out\n!ls\nx = 2", "%%html\n<b>x = 3"],
        ["%%writefile n.txt\n2", "x = int(open('n.txt').read())"],
        ["%%writefile q.py\nx = 2", "!python q.py"],
        ["x = 2", "from __future__ import annotations\ny: Later = 1"],
    ],
)
def test_cells_are_read_as_ipython_reads_them(cells, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})
    source, starts = program_of(text)
    exec(source, names := {})
    assert names["x"] == 2
    assert len(source.split("\n")) - starts[-1] == len(cells[-1].splitlines())
