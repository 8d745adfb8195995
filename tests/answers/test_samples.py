"""Small files as people hand them in, each with its right result."""

import csv
import json
from pathlib import Path

import pytest

from tests.support import DATA

ANSWERS = json.loads((DATA / "answers-expected.json").read_text("utf-8"))
NOTATIONS = json.loads((DATA / "notations-expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", ANSWERS)
def test_answers(cli, name):
    expected = ANSWERS[name]
    ran = cli("check", DATA / "answers" / name, "--json", "-o", "marks.csv")
    boards = [board["queens"] for board in ran.json["boards"]]
    if expected.get("or_refused") and ran.code == 2:
        assert ran.err and all(board in expected["boards"] for board in boards)
        return
    assert (boards, ran.code) == (expected["boards"], expected.get("exit", ran.code))
    with Path("marks.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    for key, column in (("names", "name"), ("ids", "id")):
        for value in expected.get(key, []):
            assert any(value in row[column] for row in rows)


@pytest.mark.parametrize("name", NOTATIONS)
def test_notations(cli, name):
    boards = cli("check", DATA / "notations" / name, "--json").json["boards"]
    keys = ("queens", "valid", "attacks")
    assert [{key: board[key] for key in keys} for board in boards] == NOTATIONS[name]
