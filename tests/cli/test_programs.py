import csv
import json

from tests.sample_programs import BACKTRACKERS, HOMEWORK, MISTAKES, write


def test_solve_says_what_it_found_and_takes_the_programs_own_n(cli, tmp_path):
    write(tmp_path, BACKTRACKERS["matrix by columns"][1].replace("[0] * N", "[0] * 6"))
    for more in [], ["--all"]:
        ran = cli("solve", "-a", "program.py", "--json", *more)
        assert (ran.code, ran.json["n"], ran.json["by"]) == (0, 6, "columns")
        assert ran.json["queens"] == [1, 3, 5, 0, 2, 4]
        assert ran.json["program"] == {
            "entry": "go",
            "board": "board",
            "by": "columns",
            "doubt": None,
            "language": "python",
        }
    assert len(ran.json["solutions"]) == 4
    assert "fixes N = 6 itself" in cli("solve", 8, "-a", "program.py").err


def test_a_grid_is_written_as_the_program_printed_it(cli, tmp_path):
    write(tmp_path, BACKTRACKERS["matrix by columns"][1])
    cli("solve", "-a", "program.py", "-o", "board.txt")
    assert (tmp_path / "board.txt").read_text().splitlines()[0] == "...Q.."


def test_entry_and_board_reach_the_program(cli):
    ran = cli("solve", 5, "-a", HOMEWORK, "--entry", "queens", "--board", "extend:path", "--json")
    assert ran.json["program"]["board"] == "extend:path"
    assert ran.json["algorithm"] == f"{HOMEWORK}:entry=queens,board=extend:path"
    assert "are for a program" in cli("solve", "--board", "path").err


def test_a_program_records_as_an_ordinary_trace(cli, tmp_path):
    assert cli("record", 4, "-a", HOMEWORK, "-o", "run.jsonl").code == 0
    lines = [json.loads(line) for line in (tmp_path / "run.jsonl").read_text().splitlines()]
    assert lines[1] == {"event": "place", "row": 0, "col": 0, "line": 14, "work": 1}


def test_one_bad_program_does_not_stop_compare(cli, tmp_path):
    write(tmp_path, "def count(n):\n    return 1 / 0", "raises.py")
    write(tmp_path, "def count(n)", "typo.py")
    programs = "raises.py", "typo.py", HOMEWORK, MISTAKES / "stale_set.py", "bitmask"
    ran = cli("compare", 6, *(word for one in programs for word in ("-a", one)), "-o", "t.csv")
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        outcomes = [row["outcome"] for row in csv.DictReader(file)]
    assert outcomes == ["error", "error", "solved", "gave-up", "solved"]
    assert ran.code == 2 and "bitmask" in ran.out
    assert "ZeroDivisionError" in ran.err and "SyntaxError" in ran.err
