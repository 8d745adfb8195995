"""`--at` and `--from`, through the commands."""

import pytest

HEATED = "-a", "annealing", "--seed", 2, "--at", 60, "annealing:temperature=5"


def test_solve_follows_a_change_and_lists_it(cli):
    plain, heated = (cli("solve", *words, "--json").json for words in (HEATED[:4], HEATED))
    assert heated["at"] == [[60, "annealing:temperature=5"]]
    assert heated["stats"]["moves"] > 2 * plain["stats"]["moves"]


def test_solve_goes_past_a_solution_that_comes_before_the_change(cli):
    assert cli("solve", "--at", 990, "0,3", "--json").json["queens"][0] == 3


def test_a_square_is_named_as_the_labels_name_it(cli):
    for labels, square in (("0", "0,3"), ("1", "1,4"), ("chess", "d8")):
        assert cli("solve", "--labels", labels, "--at", 1, square, "--json").json["queens"][0] == 3


def test_skipped_branches_are_not_called_impossible(cli):
    ran = cli("solve", 6, "--at", 0, "0,5", "--json")
    assert (ran.code, ran.json["outcome"]) == (1, "gave-up")


def test_a_change_that_cannot_be_made_is_bad_usage(cli):
    ran = cli("solve", "--pin", "0,-1,-1,-1,-1", "--at", 0, "0,3")
    assert (ran.code, ran.err.count("is pinned")) == (2, 1)


def test_compare_starts_every_trial_on_the_given_board(cli):
    climb = "hill-climbing:sideways=0,restarts=0"
    words = "--from", "4,5,6,3,4,5,6,5", "--base", 0, "-a", climb, "--trials", 4000, "--seed", 1
    (result,) = cli("compare", *words, "--jobs", 1, "--json").json["results"]
    # Worked out exactly, over every path of the climb.
    assert result["success_rate"] == pytest.approx(0.036545, abs=0.009)


def test_a_graph_marks_the_change(cli, tmp_path):
    for name, words in ("plain.svg", HEATED[:4]), ("heated.svg", HEATED):
        cli("figure", *words, "--show", "graph", "-o", name)
        assert ("the search was changed" in (tmp_path / name).read_text()) == (words == HEATED)


def test_the_landscape_is_a_figure(cli, tmp_path):
    words = "-a", "hill-climbing", "--from", "7,2,6,3,1,4,0,5", "--step", 0, "--show", "landscape"
    assert cli("figure", *words, "-o", "way.svg").code == 0
    assert "4 moves" in (tmp_path / "way.svg").read_text()
    assert cli("figure", "--show", "landscape", "-o", "tree.svg").code == 2


def test_a_figure_and_a_trace_go_past_a_solution_to_the_change_too(cli):
    late = "--at", 990, "0,3"
    solved = cli("solve", *late, "--json").json["stats"]["steps"]
    assert f"at step {solved:,}." in cli("figure", *late).err
    assert f"{solved:,} steps" in cli("record", *late, "-o", "late.jsonl").err
