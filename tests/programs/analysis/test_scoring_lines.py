"""Without a screen, the lines that score a board are passed over. The run must stay the same."""

from pathlib import Path
from threading import Event

import pytest

from queens_tui.engine.runs.run import Run
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.programs.judging.runs import Runner
from queens_tui.programs.plan import Mode, Request, Task
from queens_tui.programs.starting import plan_of
from queens_tui.sandbox.limits import Limits
from tests.compiled_programs import case
from tests.sample_programs import played, write

PYTHON = """
import random
def cost(q):
    pairs = 0
    for i in range(len(q)):
        j = 0
        while j < i:
            if abs(q[i] - q[j]) in (0, i - j):
                pairs += 1
            j += STRIDE
    return pairs
def climb(n):
    global STRIDE
    q, STRIDE = [random.randrange(n) for _ in range(n)], 1
    for attempt in range(400):
        row, before = random.randrange(n), cost(q)
        was, q[row] = q[row], random.randrange(n)
        if cost(q) > before:
            q[row] = was
        pass
    return q
"""
JAVA = """
class A {
    static int cost(int[] q) {
        int pairs = 0;
        for (int i = 0; i < q.length; i++)
            for (int j = 0; j < i; j++) {
                int gap = Math.abs(q[i] - q[j]);
                if (gap == 0 || gap == i - j) pairs++;
            }
        return pairs;
    }
    static int[] climb(int n) {
        int[] q = new int[n];
        for (int attempt = 0; attempt < 400; attempt++) {
            int row = (int) (Math.random() * n), before = cost(q), was = q[row];
            q[row] = (int) (Math.random() * n);
            if (cost(q) > before) q[row] = was;
        }
        return q;
    }
}
"""


@pytest.mark.parametrize(
    ("name", "source"), [pytest.param("a.py", PYTHON, id="py"), case("A.java", JAVA, id="java")]
)
def test_the_steps_are_those_of_the_screen(tmp_path, name, source):
    shown, steps = played(write(tmp_path, source, name), 12)
    with Run(RunSpec(shown.solver, shown.spec.seed, True, echo=True)) as run:
        events = []
        while not run.finished:
            events += run.advance()
    assert len(steps) > 30 and [event.line for event in events] == [
        event.line for event, _ in steps
    ]
    assert tuple(run.board.queens) == steps[-1][1]


def test_an_endless_loop_among_them_is_stopped(cli, tmp_path):
    hangs = write(tmp_path, PYTHON.replace("pass", "STRIDE = attempt < 390"))
    assert "no change to the board" in cli("solve", 14, "-a", hangs, "--seed", 1).err


def test_their_loops_are_read_under_the_names_that_a_short_run_gives_them(tmp_path):
    """A reading that only some runs have would escape the faults of the others."""
    plan = plan_of(Path(write(tmp_path, PYTHON)))[1]
    request = Request(plan, 8, 1, Mode.REPORTS, task=Task(method="hill-climbing"))
    readings = Runner(Limits(), Event()).method_report(request)[0].readings
    assert {f"q at ('cost', {line}) by attacking pairs" for line in (2, 4, 6)} <= readings.keys()


def test_a_crash_among_them_has_its_sources_named(cli, tmp_path):
    source = PYTHON.replace("    return pairs", "    spare = STRIDE - 2\n    return pairs / spare")
    source = source.replace("pass", "STRIDE += attempt == 390")
    sizes = cli("judge", write(tmp_path, source), "-n", 14, "--json").json["programs"][0]
    assert all("`spare` from line" in size["cause"] for size in sizes["sizes"])
