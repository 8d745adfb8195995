import json
import subprocess
import sys

import pytest

from queens_tui import Board, __version__, read_boards
from queens_tui.cli import COMMANDS
from tests.support import FORGOTTEN_UNDO, is_solution

COMMAND = [sys.executable, "-m", "queens_tui"]


def test_it_prints_the_board_and_says_what_it_chose(cli):
    ran = cli("solve", 4)
    assert (ran.code, ran.out) == (0, ".Q..\n...Q\nQ...\n..Q.\n")
    assert "backtracking: solved" in ran.err and "seed" in ran.err


def test_json_has_the_promised_keys(cli):
    document = cli("solve", 8, "-a", "annealing", "--seed", 3, "--json").json
    assert document.keys() >= {"version", "n", "algorithm", "seed", "outcome", "attacks", "seconds"}
    assert document["stats"].keys() >= {"steps", "placements", "removals", "moves", "rejections"}
    assert is_solution(document["queens"]) and (document["seed"], document["version"]) == (3, 1)


@pytest.mark.parametrize("n", [0, 1, 13, 47, 106, 2000])
def test_without_an_algorithm_every_n_is_solved(cli, n):
    assert Board.of(cli("solve", n, "--json").json["queens"]).placed == n


def test_a_stuck_board_is_never_printed_as_an_answer(cli, tmp_path):
    stuck = "solve", "--from", "7,2,6,3,1,4,0,5", "-a", "hill-climbing:restarts=0"
    ran = cli(*stuck)
    assert (ran.code, ran.out) == (1, "") and "local minimum" in ran.err
    assert cli(*stuck, "-o", "b.txt").code == 1 and not (tmp_path / "b.txt").exists()
    assert cli(*stuck, "--json").json["outcome"] == "local-minimum"


def test_all_unique_and_a_step_limit(cli):
    everything = cli("solve", 8, "--all", "--json").json
    assert len(everything["solutions"]) == 92 and everything["queens"] == everything["solutions"][0]
    assert len(cli("solve", 8, "--all", "--unique", "--json").json["solutions"]) == 12
    assert len(read_boards(cli("solve", 8, "--all").out)) == 92
    assert cli("solve", 3, "--all", "--json").json["solutions"] == []
    short = cli("solve", 8, "-a", "backtracking", "--all", "--max-steps", 982, "--json")
    assert (short.code, short.json["outcome"], len(short.json["solutions"])) == (
        1,
        "out-of-budget",
        1,
    )


def test_a_limit_of_exactly_enough_steps_is_enough(cli):
    assert [cli("solve", 8, "--max-steps", limit).code for limit in (981, 982)] == [1, 0]
    assert cli("solve", 2, "--max-steps", 8, "--json").json["outcome"] == "impossible"


def test_with_a_file_the_json_leaves_the_boards_out(cli, tmp_path):
    summary = cli("solve", 6, "--all", "-o", "all.json", "--json").json
    assert not summary.keys() & {"queens", "solutions"}
    assert len(json.loads((tmp_path / "all.json").read_text())["solutions"]) == 4


def test_a_file_is_replaced_only_by_force(cli, tmp_path):
    (tmp_path / "b.txt").write_text("mine")
    assert cli("solve", "-o", "b.txt").code == 2 and (tmp_path / "b.txt").read_text() == "mine"
    assert cli("solve", "-o", "b.txt", "--force").code == 0
    assert [path.name for path in tmp_path.iterdir()] == ["b.txt"]


def test_pins_give_n_and_stay(cli):
    document = cli("solve", "--pin", "b4 d5", 8, "--all", "--json").json
    assert [(queens[3], queens[4]) for queens in document["solutions"]] == [(3, 1), (3, 1)]
    assert cli("solve", "--pin", "0,-1,-1,-1", "--json").json["outcome"] == "impossible"


def test_a_board_may_begin_with_an_empty_row(cli):
    assert cli("solve", "--pin", "-1,3,-1,-1", "--json").json["queens"] == [1, 3, 0, 2]
    assert cli("check", "-1,3,-1,-1").code == 1


def test_slips_in_typing_a_command_are_forgiven(cli):
    assert cli("check", 2, 4, 1, 3, "--json").json["boards"][0]["queens"] == [1, 3, 0, 2]
    assert len(cli("check", 2413, 3142, "--json").json["boards"]) == 2
    assert cli("--seed", 4, "solve", "--json").json["seed"] == 4


def test_a_preset_can_be_recorded_and_a_count_says_that_it_resumes(cli):
    assert "solved, N 8, seed 1, 6 steps" in cli("record", "--lesson", "plateau", "-o", "p.gif").err
    notes = [cli("count", 9, "--checkpoint", "nine").err for _ in range(2)]
    assert notes == ["", "Resuming from nine, at 100%.\n"]


def test_a_huge_board_goes_to_the_compiled_search(cli, tmp_path):
    assert cli("solve", "100,000", "-o", "b.list", "--json").json["algorithm"] == "swap-repair"
    assert Board.of(json.loads((tmp_path / "b.list").read_text())).solved


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("solve eight", "whole number"),
        ("solve -3", "negative"),
        ("slove 8", "solve, count"),
        ("solve -a dfs", "choose from backtracking"),
        ("solve -a annealing:heat=2", "it has temperature, cooling"),
        ("solve -a annealing:cooling=1", "between 0 and 1"),
        ("solve -a annealing:floor=nan", "above 0"),
        ("solve -a hill-climbing:pick=best", "steepest, stochastic or first-choice"),
        ("solve -a hill-climbing:sideways=-1", "whole number"),
        ("solve 101 -a genetic", "up to 100"),
        ("solve -a annealing --all", "--all needs backtracking"),
        ("solve -a bitmask --from 0,0,0,0", "--from is for local search"),
        ("solve -a swap-repair --all", "takes no --all"),
        ("solve 5 --from 0,0,0,0", "5"),
        ("solve --pin 0,0,-1,-1", "share column 0"),
        ("solve --pin 1,-1,-1,-1 --unique", "--unique cannot"),
        ("check 0,4,7,5,2,6,1 -n 8", "N = 8 needs 8 numbers"),
        ("solve --from nowhere.txt", "nowhere.txt"),
        ("solve -o no/such/b.txt", "no folder"),
        ("solve -o b.docx", "txt"),
        ("solve 10000000 -o b.txt", "list"),
        ("solve 999999999999", "swap-repair"),
        ("solve -a missing.py", "cannot read missing.py"),
        (f"solve -a {FORGOTTEN_UNDO}", "forgotten_undo.py, line"),
        ("record -o run.mp4", ".jsonl or .gif"),
        ("replay nothing.jsonl", "cannot read"),
        ("race -a annealing", "two to four"),
        ("solve -a bitmask -a annealing", "race and compare take several"),
        ("watch 0", "1 or more"),
        ("--speed fast", "or max"),
        ("--lesson nope", "tree-4"),
        ("--theme neon", "dark, light"),
        ("-a swap-repair", "solve"),
        ("8", "needs a terminal"),
        ("race", "queens-tui solve"),
    ],
)
def test_bad_usage_gets_one_line_that_names_the_cause(cli, words, cause):
    ran = cli(*words.split())
    lines = [line for line in ran.err.splitlines() if ": Read as " not in line]
    assert (ran.code, ran.out, len(lines)) == (2, "", 1)
    assert cause in lines[0]


def test_help_and_version(cli):
    assert cli("--version").out == f"queens-tui {__version__}\n"
    overview = cli("--help").out
    for command in COMMANDS:
        ran = cli(command, "--help")
        assert command in overview and ran.code == 0 and f"queens-tui {command}" in ran.out


def test_the_shell_can_complete_algorithms(cli, monkeypatch):
    assert "_QUEENS_TUI_COMPLETE=zsh_complete" in cli("--show-completion", "zsh").out
    monkeypatch.setenv("_QUEENS_TUI_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", "queens-tui solve -a b")
    monkeypatch.setenv("COMP_CWORD", "3")
    ran = subprocess.run(COMMAND, capture_output=True, text=True)
    names = "backtracking", "bitmask", "beam", "breadth-first", "brute-force"
    assert ran.stdout.split() == [f"plain,{name}" for name in names]


def test_solutions_stream_and_a_closed_pipe_is_quiet():
    words = [*COMMAND, "solve", "17", "--all", "--format", "list"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert is_solution(json.loads(process.stdout.readline()))
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize(
    ("code", "heavy"),
    [
        ("from queens_tui import Place", "textual numpy click rich"),
        ("import queens_tui; queens_tui.solve(8)", "textual numpy click"),
        ("from queens_tui.cli import main; main(['solve'])", "textual numpy numba PIL"),
        (
            "import queens_tui.cli.commands.watch, queens_tui.app, queens_tui.screens.watch",
            "numpy numba PIL",
        ),
    ],
)
def test_start_up_imports_only_what_it_needs(code, heavy):
    probe = f"{code}; import sys; print(set({heavy.split()}) & set(sys.modules))"
    ran = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True)
    assert ran.stdout.endswith("set()\n")


def test_solve_takes_a_lessons_run(cli):
    ran = cli("solve", "--lesson", "textbook-17", "--json")
    assert (ran.json["outcome"], ran.json["by"], ran.json["attacks"]) == (
        "local-minimum",
        "columns",
        2,
    )


def test_help_groups_every_command_by_its_purpose(cli):
    said = cli("--help").out
    assert said.index("Watch and take part:") < said.index("  practice ") < said.index("Set and")
    assert all(said.count(f"\n  {name} ") == 1 for name in COMMANDS)
    assert "sideways, restarts" in cli("solve", "--help").out
