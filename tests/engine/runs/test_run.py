import errno
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from queens_tui.engine.playback.pace import Pace
from queens_tui.engine.runs import history
from queens_tui.engine.runs.run import Run
from queens_tui.view.frame import capture
from queens_tui.view.request import Panel, TreeRoom, ViewRequest
from queens_tui.view.scene import OverlayKind
from tests.support import BACKTRACK, VARIANTS, spec_of


def everything_shown(run):
    frames = [capture(run, ViewRequest(overlay=overlay), Pace()) for overlay in OverlayKind]
    panels = capture(run, ViewRequest(panels=tuple(Panel), tree=TreeRoom(30, 6)), Pace()).panels
    # Like the graphs, the solutions that lie ahead depend on how far the run has been.
    panels[Panel.SOLUTIONS] = replace(panels[Panel.SOLUTIONS], later=())
    if tree := panels[Panel.TREE]:
        panels[Panel.TREE] = [(one.node.step, one.nodes, one.folded) for one in tree.root.walk()]
    shown = [replace(one, spec=None, solver=None, graphs=None, timeline=None) for one in frames]
    return run.state.levels, run.state.best, panels, shown


@pytest.mark.parametrize("algorithm", VARIANTS)
@settings(max_examples=6)
@given(seed=st.integers(0, 999), stops=st.lists(st.integers(0, 700), min_size=2, max_size=5))
def test_seeking_to_a_step_equals_playing_to_it(algorithm, seed, stops):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(history, "_PAGE_WEIGHT", 16)
        with Run(spec_of(algorithm, 9, seed)) as wanderer:
            for stop in stops:
                wanderer.seek(stop)
                with Run(spec_of(algorithm, 9, seed)) as walker:
                    while walker.step < stop and not walker.finished:
                        walker.advance(1)
                    walker.seek(walker.step)
                    assert everything_shown(wanderer) == everything_shown(walker)


def test_beyond_the_cap_a_built_in_is_run_again():
    with Run(spec_of(n=30), cap=100_000) as run, Run(spec_of(n=30)) as roomy:
        run.seek(200_000)
        kept = sum(volume.seek(0, 2) for volume in run.history._volumes)
        assert run.history.earliest > 50_000 and kept < 200_000
        for stop in (777, 150_000, 210_000, 0):
            run.seek(stop)
            roomy.seek(stop)
            assert everything_shown(run) == everything_shown(roomy)
        assert run.journal.series[0].length == 210_001


def test_beyond_the_cap_a_users_solver_shows_its_earliest_step():
    with Run(spec_of(BACKTRACK, 9), cap=20_000) as run:
        run.seek(60_000)
        run.seek(0)
        assert 0 < run.step == run.earliest < 60_000


def test_a_full_disk_costs_the_past_but_not_the_run(monkeypatch):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(history, "_IN_MEMORY", 30_000)
    monkeypatch.setattr(history.SpooledTemporaryFile, "rollover", no_room)
    with Run(spec_of(n=20)) as run, Run(spec_of(n=20), watched=False) as plain:
        run.seek(100_000)
        assert run.history.earliest > 0
        run.seek(5000)
        plain.seek(5000)
        assert run.board.queens == plain.board.queens


def test_the_journal_knows_each_solution_its_step_and_its_class():
    with Run(spec_of(find_all=True)) as run:
        run.seek(10**6)
        found = run.journal.solutions
        assert (len(found), len({one.family for one in found})) == (92, 12)
        assert run.ending.outcome == "solved" and "92 solutions" in run.ending.message
        for one in Random(0).sample(found, 5):
            run.seek(one.step)
            assert run.on_solution and tuple(run.board.queens) == one.queens


def test_a_run_without_history_refuses_to_go_back():
    with Run(spec_of(), watched=False) as run:
        run.seek(5)
        with pytest.raises(ValueError, match="no history"):
            run.seek(4)
