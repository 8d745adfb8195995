import os

import pytest

from queens_tui import QueensError
from queens_tui.engine.runs.run import Run
from queens_tui.traces.piped import Pipe
from queens_tui.traces.reading import open_trace


def piped(text, **options):
    """A trace whose writer is still open, and that writer."""
    reader, writer = os.pipe()
    os.write(writer, text.encode())
    return open_trace(Pipe(reader), **options), writer


def played(text, **options):
    reader, writer = os.pipe()
    os.write(writer, text.encode())
    os.close(writer)
    with Run(open_trace(Pipe(reader), **options)) as run:
        kinds = []
        while not run.finished:
            kinds += [type(event).__name__ for event in run.advance()]
        return run, " ".join(kinds)


def test_it_plays_what_has_come_and_never_waits_for_the_rest():
    spec, writer = piped('{"n": 4}\n{"event": "place", "row": 0, "col": 1}\n{"event": "pla')
    with Run(spec) as run:
        while not run.advance():
            pass
        assert (run.step, run.advance(), run.finished) == (1, [], False)
        os.write(writer, b'ce", "row": 1, "col": 3, "note": null, "line": "q[1] = 3"}\n')
        os.close(writer)
        run.seek(9)
        assert list(run.board.queens) == [1, 3, -1, -1] and run.ending.outcome == "cancelled"
    with Run(spec) as again:
        again.seek(9)
        assert again.step == 2


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        (
            "[]\n[0]\n[0, 2]\n[1]\n[1, 3]\n[1, 3, 0]\n[1, 3, 0, 2]\n",
            "Place Place Remove Remove" + " Place" * 4,
        ),
        ("Starting\nboard: [0 3 0 2] cost 1\n[1 3 0 2]\n[1 3 0 2]\nDone\n", "Load Move"),
        ("2 4 0 0\r\n2 4 1 0\r\n2 4 1 3", "Place Place Place Place"),
        ("{1, 3, -1, -1}\n(1, 3, 0, None)\n1,3,0,2\n", "Place Place Place Place"),
    ],
)
def test_a_list_on_each_line_is_a_trace(text, kinds):
    run, seen = played(text)
    assert (seen, list(run.board.queens)) == (f"{kinds} Solution", [1, 3, 0, 2])
    assert run.ending.outcome == "solved"


def test_a_list_that_does_not_fit_names_its_line_and_the_remedy():
    run, _ = played("[0]\n[0, 5]\n", n=4, base=0)
    assert "line 2: this list does not fit N = 4" in run.ending.message and run.step == 1


@pytest.mark.parametrize("text", ["", "Hello\n"])
def test_a_pipe_with_no_trace_in_it_is_refused(text):
    with pytest.raises(QueensError, match="standard input, line 1: a trace starts with"):
        played(text)


def test_a_foul_is_named_by_its_line_however_the_lines_arrive():
    spec, writer = piped('{"n": 4}\n\n{"event": "place", "row": 0, "col": 1}\n')
    with Run(spec) as run:
        while not run.advance():
            pass
        os.write(writer, b'{"event": "place", "row": 0, "col": 2}\n')
        os.close(writer)
        run.seek(9)
        assert "line 4:" in run.ending.message


def printed_search(n, is_safe, stops=False, order=range):
    """The lists that a backtracking search prints."""
    lines = []

    def extend(path):
        lines.append(str(path))
        if len(path) == n:
            return stops
        return any(is_safe(path, col) and extend([*path, col]) for col in order(n))

    extend([])
    return "\n".join(lines) + "\n"


def safe(path, col):
    return all(c != col and abs(c - col) != len(path) - r for r, c in enumerate(path))


@pytest.mark.parametrize(
    ("search", "cause"),
    [
        ((safe,), None),
        ((safe, True, lambda n: [2, 4, 0, 1, 3]), None),
        ((lambda path, col: col not in path,), None),
        ((lambda p, col: all(c != col != c + len(p) - r for r, c in enumerate(p)),), "goes deeper"),
        ((lambda path, col: safe(path, col) and col < 4,), "skips row"),
    ],
)
def test_a_wrong_step_is_named_only_if_the_steps_prove_it(search, cause):
    reader, writer = os.pipe()
    os.write(writer, printed_search(5, *search).encode())
    os.close(writer)
    solver = open_trace(Pipe(reader), n=5, base=0).solver
    solver.look_for_mistake()
    assert cause in solver.mistake.cause if cause else solver.mistake is None
