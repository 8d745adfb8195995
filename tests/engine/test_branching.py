"""A run that takes over another's steps must be the one that its command gives."""

from contextlib import suppress
from functools import partial
from itertools import chain
from random import Random

import pytest

from queens_tui.engine.changes import Change
from queens_tui.engine.runs.journal import Milestone
from queens_tui.engine.runs.run import Run, batches
from queens_tui.engine.steering.steering import turned, with_changes
from queens_tui.helpers.errors import QueensError
from queens_tui.session.watching import WatchSession
from queens_tui.view.graphs import axis_of, graphs_of
from tests.support import spec_of

FIRSTS = [("annealing", 60), ("backtracking", 22), ("hill-climbing", 9), ("tabu", 12)]


def settled(session):
    while not session.player.settle():
        pass
    return session.player.current


def facts(run):
    events = [event for batch in batches(run, run.step) for event in batch]
    found = [solution for solution in run.journal.solutions if solution.step <= run.step]
    path = run.state.tree and [(node.step, node.nodes) for node in run.state.tree.path]
    return events, run.stats, run.board.queens, run.state.levels, run.state.best, found, path


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("algorithm", "n"), FIRSTS)
def test_any_changes_undoing_and_redoing_give_the_run_of_the_command(algorithm, n, seed):
    rng, session = Random(seed), WatchSession(spec_of(algorithm, n, seed), paused=True)

    def change(**what):
        session.change(lambda run: Change(run.step, **what))

    def go():
        most = 12_000 if n > 20 else 15
        session.go_to(max(0, session.player.position + rng.randint(-most // 2, most)))

    acts = [
        *(go, go, session.undo, session.redo),
        lambda: session.change(partial(turned, by=1)),
        lambda: change(square=(rng.randrange(3), rng.randrange(n))),
        lambda: change(algorithm=rng.choice([algorithm, algorithm, "annealing", "bitmask"])),
    ]
    for _ in range(14):
        with suppress(QueensError):
            rng.choice(acts)()
        run = settled(session)
        with Run(run.spec) as again:
            again.seek(run.step)
            assert facts(run) == facts(again)
        left = run.left_behind
        assert list(left.spec.changes if left else ()) == list(run.spec.changes[:-1])
    session.player.close()


def test_a_tree_search_is_handed_over_late_with_no_step_played_again():
    session = WatchSession(spec_of("backtracking", 24, 1), paused=True)
    session.go_to(30_000)
    settled(session)
    session.change(lambda run: Change(run.step, "annealing"))
    assert session.player.position == 30_000
    for step in 30_500, 17_000, 30_200:
        session.go_to(step)
        with Run((run := settled(session)).spec) as again:
            again.seek(step)
            assert facts(run) == facts(again)
            again.seek(30_500)
            ours, theirs = (one.journal.series[0].resample(9, 30_501) for one in (run, again))
            assert ours == theirs
    session.player.close()


def test_a_late_change_plays_no_step_again_and_keeps_the_graph():
    session = WatchSession(spec_of("annealing", 100, 1), paused=True)
    session.go_to(30_000)
    first = settled(session)
    for _ in range(2):
        session.change(partial(turned, by=1))
        assert (session.player.position, session.player.current.left_behind) == (30_000, first)
    for step in 31_000, 20_001:
        session.go_to(step)
        settled(session)
        session.change(partial(turned, by=-1))
        session.go_to(32_000)
        with Run((run := settled(session)).spec) as again:
            again.seek(32_000)
            ours, theirs = (one.journal.series[0].resample(40, 32_001) for one in (run, again))
        assert ours == theirs
    session.player.close()


def test_a_history_that_has_dropped_its_start_is_copied_from_any_kept_step():
    with Run(spec_of("annealing", 100, 1), cap=400_000) as old:
        old.seek(100_000)
        history = old.history
        assert history.earliest > 0
        for step in history.earliest, history.earliest + 9000, 100_000:
            kept = history.up_to(step)
            assert (kept.earliest, kept.end) == (history.earliest, step)
            assert kept.restore(step).stats == history.restore(step).stats
            ours, theirs = ([*chain(*one.between(one.earliest, step))] for one in (kept, history))
            assert ours == theirs
            kept.close()


def test_a_short_search_after_a_long_one_has_one_mark_for_its_solution():
    spec = with_changes(spec_of("backtracking", 24, 1), [(200_000, "min-conflicts")])
    with Run(spec) as run:
        run.seek(300_000)
        graph = graphs_of(run, 60, axis_of(run))[0]
    assert list(graph.marks.values()).count(Milestone.SOLUTION) == 1


@pytest.mark.parametrize(
    ("first", "reached", "then"),
    [("annealing", 60_000, "annealing:temperature=0.1"), ("las-vegas", 60, "min-conflicts")],
)
def test_an_early_change_keeps_all_the_detail_of_the_graphs(first, reached, then):
    session = WatchSession(spec_of(first, 100, 1), paused=True)
    for step in reached, 50:
        session.go_to(step)
        settled(session)
    session.change(lambda run: Change(run.step, then))
    session.go_to(60)
    with Run((run := settled(session)).spec) as again:
        again.seek(60)
        for ours, theirs in zip(run.journal.series, again.journal.series, strict=True):
            assert ours.resample(61, 61) == theirs.resample(61, 61)
    session.player.close()
