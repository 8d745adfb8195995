from io import BytesIO

import pytest

from queens_tui.engine.runs.run import Run, batches
from queens_tui.export.series import write_series
from tests.support import spec_of


@pytest.mark.parametrize("algorithm", ["backtracking", "annealing:cooling=0.9"])
def test_each_row_is_what_the_screen_shows_at_that_step(algorithm):
    with Run(spec_of(algorithm)) as run:
        run.seek(40)
        write_series(stream := BytesIO(), run.solver, batches(run, 40))
        rows = stream.getvalue().decode().splitlines()[1:]
        assert len(rows) == 41
        for step, row in enumerate(rows):
            run.seek(step)
            levels = (
                run.narrator.levels(run.board, None) if run.narrator.scrolls else run.state.levels
            )
            cells = list(map(float, row.split(",")))
            assert (*cells[:2], cells[-1]) == (step, run.board.attacks, levels[1])
