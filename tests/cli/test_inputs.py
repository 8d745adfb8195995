import os
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from queens_tui.cli import COMMANDS, inputs
from queens_tui.cli.commands import compare
from tests.support import BACKTRACK, posix_only


@pytest.fixture(autouse=True)
def answers(tmp_path):
    (tmp_path / "answers" / "late").mkdir(parents=True)
    for name in ("class.csv", "b.jsonl", "answers/ada.txt", "answers/late/bo.csv"):
        (tmp_path / name).write_text("[1, 3, 0, 2]\n")
    os.link(tmp_path / "class.csv", tmp_path / "twin.csv")
    shutil.copy(BACKTRACK, tmp_path / "mine.py")
    os.link(tmp_path / "mine.py", tmp_path / "mine.csv")


@pytest.mark.parametrize("force", [[], ["--force"]])
@pytest.mark.parametrize(
    "line",
    [
        "check class.csv -o class.csv",
        "check answers class.csv -o answers/../class.csv",
        "check class.csv -o twin.csv",
        "check answers -o answers/late/bo.csv",
        "convert class.csv -o class.csv",
        "solve --pin class.csv -o class.csv",
        "solve --from class.csv -o class.csv",
        "solve 4 -a mine.py --format list -o mine.py",
        "record --pin b.jsonl -o b.jsonl",
        "compare 4 --trials 1 -a annealing -a mine.py -o mine.csv",
    ],
)
def test_an_input_is_never_replaced(cli, line, force):
    output = Path(line.split()[-1])
    before = output.read_bytes()
    ran = cli(*line.split(), *force)
    assert (ran.code, output.read_bytes()) == (2, before)
    assert "is one of this command's inputs" in ran.err


@posix_only
def test_an_answer_that_is_linked_into_a_folder_is_an_input(cli):
    Path("course").mkdir()
    Path("course/again").symlink_to(".")
    Path("course/group").symlink_to("../answers")
    assert "inputs" in cli("check", "course", "-o", "answers/late/bo.csv", "--force").err


def test_a_file_on_standard_input_is_an_input(tmp_path):
    command = [sys.executable, "-m", "queens_tui", "check", "-", "-o", "class.csv", "--force"]
    with (tmp_path / "class.csv").open() as roster:
        ran = subprocess.run(command, stdin=roster, cwd=tmp_path, capture_output=True)
    assert (ran.returncode, (tmp_path / "class.csv").read_text()) == (2, "[1, 3, 0, 2]\n")


def test_what_is_no_input_is_still_replaced(cli):
    Path("answers/class.csv").write_text("name,answer\nCy,2 4 1 3\n")
    Path("annealing").touch()
    for line in [
        "check answers/late -o answers/late/marks.csv",
        "check answers -o answers/marks.csv",
        "convert class.csv -o answers/ada.txt",
        "solve 4 -a annealing --seed 1 --format list -o annealing",
    ]:
        assert [cli(*line.split(), "--force").code for _ in range(2)] == [0, 0], line
        Path(line.split()[-1]).unlink()


def test_every_parameter_that_takes_a_board_is_minded():
    commands = [import_module(f"queens_tui.cli.commands.{name}").command for name in COMMANDS]
    parameters = [parameter for command in commands for parameter in command.params]
    assert {one.name for one in parameters if "BOARD" in (one.metavar or "")} <= {*inputs.BOARDS}


def test_wildcards_are_expanded_where_the_shell_does_not(cli, monkeypatch):
    monkeypatch.setattr(inputs, "_SHELL_EXPANDS", False)
    shutil.copytree("answers", "term [1]")
    Path("1").write_text("no board")
    ran = cli("check", Path("term [1]", "*.txt"), "cl?ss.csv", "[1,3,0,2]", "--json")
    sources = [board["source"] for board in ran.json["boards"]]
    assert sources == [str(Path("term [1]", "ada.txt")), "class.csv", "[1,3,0,2]"]
    assert "*.md: no such file" in cli("check", "*.md").err


def test_compare_saves_before_it_prints_and_prints_if_it_cannot_save(cli, monkeypatch):
    saved, gather = [], compare._gather
    with monkeypatch.context() as patch:
        patch.setattr(compare, "print_json", lambda _: saved.append(Path("a.csv").exists()))
        cli("compare", 4, "--trials", 2, "--json", "-o", "a.csv")
    assert saved == [True]

    def gather_while_a_file_appears(*arguments):
        Path("b.csv").write_text("theirs")
        return gather(*arguments)

    monkeypatch.setattr(compare, "_gather", gather_while_a_file_appears)
    ran = cli("compare", 4, "--trials", 2, "--json", "-o", "b.csv")
    assert (ran.code, len(ran.json["results"]), Path("b.csv").read_text()) == (2, 3, "theirs")
