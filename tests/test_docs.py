"""The manual's examples are run, so that they stay true."""

import re
import shlex
import shutil
import sys

import pytest

import queens_tui
from queens_tui.cli import COMMANDS
from queens_tui.config import config_path, load_config
from queens_tui.engine.runs.run import Run
from queens_tui.engine.solvers import ALGORITHMS
from queens_tui.engine.solvers.options import options_of
from queens_tui.learn.lessons import COURSE, NAMED_STOPS
from queens_tui.screens.remapping import check_keys
from queens_tui.traces.reading import open_trace
from queens_tui.widgets.themes import check_theme
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BROKEN_SOLVER = "examples/forgotten_undo.py"
SLOW = re.compile(r"count (1[5-9]|2\d)|solve [\d,_]{7,}|--trials \d{4}|--scheduler|check big")


def blocks(page, language):
    text = (ROOT / page).read_text("utf-8")
    return [code for tag, code in re.findall(r"```(\w*)\n(.*?)```", text, re.S) if tag == language]


def commands(page):
    lines = [line for block in blocks(page, "") for line in block.splitlines()]
    lines += re.findall(r"\| `(queens-tui [^`]*)` \|", page.read_text("utf-8"))
    return [line for line in lines if line.startswith("queens-tui") and not SLOW.search(line)]


def opens_a_screen(words):
    screens = "watch", "play", "practice", "race", "replay"
    return not words or words[0] in screens or words[0] not in COMMANDS


def exit_code_of_screen(words):
    """Open it in a terminal, see its board and its status line, and quit."""
    # Imported here, since it skips its importer where there are no pseudo-terminals.
    from tests.test_terminal import Terminal

    screen = Terminal(*words)
    try:
        screen.sees(r"N [\d,]+ .*(running|paused|solved|error|local minimum|practice|playing)")
        screen.sees(r"(?m)^│ *[018] ")  # The label of the first row.
        if "--paused" not in words:
            screen.press("\x1b[C")
            screen.sees("♛|▀{8}|your board|[▗▄▖] [▄▆]|▗▖▆|███|▚▟▙▞| queens ─|╭─? N +1")
        if BROKEN_SOLVER in words:
            screen.press("\x1b[F")
            screen.sees("still has a queen")
        screen.press("q")
        return screen.ends()
    finally:
        screen.process.kill()
        screen.process.wait()


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda p: p.name)
def test_documented_commands_run(page, cli, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "answers").mkdir()
    cli("solve", "-o", "answers/ada.txt")
    cli("solve", "-o", "answer.txt")
    cli("solve", "--all", "-o", "solutions.txt")
    for line in commands(page):
        words = shlex.split(line, comments=True)[1:]
        if not opens_a_screen(words):
            ran = cli(*words)
            assert ran.code == 0, (line, ran.err)
        elif sys.platform != "win32":
            assert exit_code_of_screen(words) == (2 if BROKEN_SOLVER in words else 0), line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target


def test_the_library_guide(tmp_path, capsys):
    solver, usage = blocks("docs/library.md", "python")
    (tmp_path / "walk.py").write_text(solver)
    assert queens_tui.solve(4, str(tmp_path / "walk.py"), seed=1).solved
    exec(usage, {})
    assert "attacks it" in capsys.readouterr().out
    assert all(getattr(queens_tui, name) for name in queens_tui.__all__)


def test_the_sample_trace_and_config(tmp_path):
    (tmp_path / "t.jsonl").write_text(blocks("docs/traces.md", "jsonl")[0])
    with Run(open_trace(tmp_path / "t.jsonl")) as run:
        run.seek(2)
        assert run.sentence().endswith("Too close.")
        run.seek(99)
        assert run.ending.outcome == "solved"
    config_path().parent.mkdir()
    config_path().write_text(blocks("docs/screen.md", "toml")[0])
    assert load_config(check_theme, check_keys).speed == 10


def test_a_new_algorithm_is_one_class_and_one_entry(cli, monkeypatch):
    exec(blocks("docs/architecture.md", "python")[0], scope := {})
    monkeypatch.setitem(ALGORITHMS, "random-walk", scope["RandomWalk"])
    assert cli("solve", 4, "-a", "random-walk:moves=50", "--seed", 1).code == 0
    assert (
        cli("record", 4, "-a", "random-walk", "--max-steps", 1, "--seed", 1, "-o", "r.gif").code
        == 1
    )
    assert "moves and restarts" in cli("solve", "-a", "random-walk:x=1").err


def test_every_option_and_preset_is_documented():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    options = [option for algorithm in ALGORITHMS.values() for option in options_of(algorithm)]
    assert [
        name for name in [*ALGORITHMS, *COURSE, *NAMED_STOPS, *options] if f"`{name}" not in manual
    ] == []
