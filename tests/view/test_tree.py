import pytest
from hypothesis import given
from hypothesis import strategies as st

from queens_tui import Place, Remove, events
from queens_tui.engine.runs import subtrees
from queens_tui.engine.runs.run import Run
from queens_tui.view.request import Panel, TreeRoom
from queens_tui.view.tree import leaf_width
from tests.support import panel_at, spec_of


def true_tree(n, stop):
    """For the step of each node: its square, its parent's step, and its size."""
    nodes, path = {0: [None, None, 1]}, [0]
    for step, event in zip(range(1, stop + 1), events(n), strict=False):
        if isinstance(event, Place):
            nodes[step] = [(event.row, event.col), path[-1], 0]
            path.append(step)
            for above in path:
                nodes[above][2] += 1
        elif isinstance(event, Remove):
            path.pop()
    return nodes


@given(step=st.integers(0, 6000), width=st.integers(30, 90), opened=st.none() | st.integers(1, 900))
def test_whatever_is_folded_the_rest_is_true_and_nothing_is_lost(step, width, opened):
    view = panel_at(spec_of(), step, Panel.TREE, tree=TreeRoom(width, opened=opened))
    truth = true_tree(8, step)
    for branch in view.root.walk():
        assert not branch.children or branch.nodes == 1 + sum(one.nodes for one in branch.children)
        for child in (one for one in branch.children if one.node.col >= 0):
            square = child.node.row, child.node.col
            assert truth[child.node.step] == [square, branch.node.step, child.nodes]
    leaves = [leaf_width(one, 1) for one in view.root.walk() if not one.children]
    assert view.root.nodes == len(truth) and (opened or sum(leaves) <= width)


def test_the_oldest_subtrees_fold_first_and_can_be_opened():
    def folds(**room):
        view = panel_at(spec_of(), 982, Panel.TREE, tree=TreeRoom(**room))
        return [(one.node.step, one.nodes) for one in view.root.walk() if one.folded]

    assert folds(width=49) == []
    assert folds(width=36) == [(4, 38)]
    assert (4, 38) not in folds(width=36, opened=4) != []


@pytest.mark.parametrize("replayed", [50, 4000])
def test_a_subtree_is_found_again_from_events_or_from_a_snapshot(replayed, monkeypatch):
    monkeypatch.setattr(subtrees, "_REPLAYED", replayed)
    with Run(spec_of(find_all=True)) as run:
        run.seek(10**6)

        def count(node):
            return 1 + sum(map(count, run.subtrees.children(node)))

        second = run.state.tree.path[0].children[1]
        assert count(second) == second.nodes == true_tree(8, second.end)[second.step][2] > 200


def test_a_deep_tree_shows_the_levels_around_the_chosen_node():
    deep = panel_at(spec_of(n=30), 4000, Panel.TREE, tree=TreeRoom(40, 6))
    first = panel_at(spec_of(n=30), 4000, Panel.TREE, tree=TreeRoom(40, 6), chosen=(Panel.TREE, 1))
    assert deep.depth > 10 and (first.depth, first.root.children[0].node.step) == (0, 1)
