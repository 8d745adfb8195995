"""Pins, how squares are numbered, and marks that are safe to open."""

import csv
from pathlib import Path

import pytest


def marks(cli, *args, column="queens"):
    cli("check", *args, "-o", "marks.csv", "--force")
    with Path("marks.csv").open(encoding="utf-8-sig", newline="") as stream:
        return [row[column] for row in csv.DictReader(stream)]


def test_an_answer_must_keep_the_pinned_queens(cli):
    assert cli("check", "2413", "--pin", "[-1, -1, 0, -1]").code == 0
    ran = cli("check", "3142", "--pin", "[-1, -1, 0, -1]")
    assert ran.code == 1 and "The pinned queen at (row 3, column 1) is missing." in ran.out
    assert "N = 5, but N = 4" in cli("check", "13524", "--pin", "[0, -1, -1, -1]").out
    assert cli("check", "2413", "--pin", "a3", "-n", 4, "--by", "columns").code == 0


def test_all_solutions_are_those_that_keep_the_pins(cli):
    pins = "--pin", "[0, -1, -1, -1, -1]"
    assert "2 of 2 solutions, complete" in cli("check", "--all", "13524\n14253", *pins).out
    assert "[1, 4, 2, 5, 3]" in cli("check", "--all", "13524", *pins).out


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["check", "2413", "--pin", "b4"], "add -n"),
        (["check", "2413", "--pin", "2413", "--all", "--unique"], "symmetry"),
        (["solve", 4, "--base", 1], "--from or --pin"),
        (["count", 4, "--base", 0], "--pin"),
    ],
)
def test_options_that_cannot_work_are_refused(cli, args, cause):
    ran = cli(*args)
    assert (ran.code, ran.out) == (2, "") and cause in ran.err


def test_marks_count_as_the_student_did_unless_labels_say_otherwise(cli):
    answers = "[2, 4, 1, -1]", "[1, 3, 0, 2]", "b4 d3 a2 c1"
    assert marks(cli, *answers) == list(answers)
    assert marks(cli, *answers, "--labels", 1)[1:] == ["[2, 4, 1, 3]"] * 2
    assert marks(cli, *answers, "--labels", 0)[0] == "[1, 3, 0, -1]"
    assert "a4 and b3" in cli("check", "0 1 2 3", "--labels", "chess").out


@pytest.mark.parametrize("command", [["solve", 4], ["convert", "1,3,0,2"]])
def test_a_list_follows_the_labels_and_json_does_not(cli, command):
    assert cli(*command, "--labels", 1, "--format", "list").out == "[2, 4, 1, 3]\n"
    assert cli(*command, "--labels", 1, "--format", "json").json["queens"] == [1, 3, 0, 2]


@pytest.mark.parametrize("name", ["a;=1+1", "a\t=1+1", 'a; "@x', "a\n-1+1", "+1"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_cell_is_a_formula_wherever_a_spreadsheet_splits(cli, name, delimiter):
    with Path("class.csv").open("w", newline="") as stream:
        csv.writer(stream).writerows([["name", "answer"], [name, "2413"]])
    assert marks(cli, "class.csv", column="result") == ["right"]
    for line in Path("marks.csv").read_text("utf-8-sig").splitlines():
        assert not any(cell.lstrip(' "').startswith((*"=+-@",)) for cell in line.split(delimiter))
