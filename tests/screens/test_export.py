import errno
import json
import os
import re

import pytest
from PIL import Image

from queens_tui import read_boards
from queens_tui.engine.runs import journal
from queens_tui.engine.runs.run import Run
from queens_tui.traces.reading import open_trace
from queens_tui.view.request import Panel
from tests.screens.driving import watching
from tests.support import spec_of


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


async def save(screen, name, kind=None):
    screen.app.clear_notifications()
    await screen.press("e")
    while kind and screen.app.screen._export.name != kind:
        await screen.press("up")
    await screen.type(name)
    await screen.sees("Saved")


async def test_an_unfinished_board_is_saved_in_the_format_its_name_asks_for(tmp_path):
    async with watching(step=4) as screen:
        await screen.sees("step 4 ")
        for name in ("b", "b.json", "b.fen", "b.csv", "b.svg"):
            await save(screen, name)
    for name in ("b.txt", "b.json", "b.fen", "b.csv"):
        assert read_boards((tmp_path / name).read_bytes())[0].queens() == (0, 2, *[-1] * 6)
    document = json.loads((tmp_path / "b.json").read_text())
    assert (document["outcome"], document["stats"]["steps"]) == ("cancelled", 4)
    assert "<svg" in (tmp_path / "b.svg").read_text()


async def test_the_series_the_solutions_and_the_run_are_saved(tmp_path):
    async with watching(spec_of(n=4, find_all=True), step=999) as screen:
        await screen.sees("step 78")
        await save(screen, "s.csv", kind="series")
        await save(screen, "all.list", kind="solutions")
        await save(screen, "r.gif")
        await save(screen, "b.json")
        await save(screen, "r.jsonl")
    assert json.loads((tmp_path / "b.json").read_text())["queens"] == [1, 3, 0, 2]
    assert json.loads((tmp_path / "b.json").read_text())["solutions"] == [
        [1, 3, 0, 2],
        [2, 0, 3, 1],
    ]
    series = (tmp_path / "s.csv").read_text().splitlines()
    assert series[:4] == ["step,attacks,attacked_squares,depth", "0,0,0,0", "1,0,10,1", "2,0,10,1"]
    assert len(series) == 80 and len(read_boards((tmp_path / "all.list").read_text())) == 2
    with Image.open(tmp_path / "r.gif") as gif, Run(open_trace(tmp_path / "r.jsonl")) as replay:
        replay.seek(999)
        assert (gif.n_frames, replay.step) == (79, 78)


async def test_solutions_that_lie_ahead_can_be_chosen_and_are_saved(tmp_path):
    async with watching(spec_of(n=4, find_all=True), step=999) as screen:
        await screen.sees("step 78")
        await screen.press("home")
        await screen.sees("and 2 after it")
        await save(screen, "all.list", kind="solutions")
        await screen.press("tab")
        await screen.sees("2 solutions in 1 class")
        await screen.press("right", "enter")
        await screen.sees("solved")
        assert screen.run.board.queens == [2, 0, 3, 1]
    assert len(read_boards((tmp_path / "all.list").read_text())) == 2


async def test_solutions_beyond_those_kept_are_found_again(monkeypatch):
    monkeypatch.setattr(journal, "_QUEENS_KEPT", 10)
    async with watching(spec_of(n=4, find_all=True), step=999) as screen:
        await screen.sees("step 78")
        await screen.press("e", *["down"] * 6, "ctrl+y")
        await screen.sees("clipboard")
        assert len(screen.run.journal.solutions) == 1
        assert json.loads(screen.app.clipboard)["solutions"] == [[1, 3, 0, 2], [2, 0, 3, 1]]


async def test_the_editor_saves_its_own_board(tmp_path):
    async with watching(spec_of(n=4)) as screen:
        await screen.press("b", "space", "down", "space")
        await save(screen, "b.list")
        await save(screen, "b.svg")
    assert (tmp_path / "b.list").read_text() == "[0, 0, -1, -1]\n"
    assert "<svg" in (tmp_path / "b.svg").read_text()


async def test_it_asks_before_replacing(tmp_path):
    (tmp_path / "b.txt").write_text("mine")
    async with watching(step=1) as screen:
        await screen.press("e")
        await screen.type("b.txt")
        await screen.sees("Replace it?")
        await screen.press("n")
        assert (tmp_path / "b.txt").read_text() == "mine"
        await screen.press("enter")
        await screen.sees("Replace it?")
        await screen.press("y")
        await screen.sees("Saved")
    assert (tmp_path / "b.txt").read_text().startswith("Q.......")


async def test_a_failed_write_keeps_the_dialog_the_run_and_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "b.txt").write_text("mine")
    async with watching(step=9) as screen:
        await screen.press("e")
        for name, problem in (
            ("[/x]/b.txt", f"no folder [{os.sep}x]"),
            ("b.doc", "Cannot save as .doc"),
        ):
            await screen.type(name)
            await screen.sees(problem, "Export")
            await screen.press("ctrl+u")
        monkeypatch.setattr(os, "fsync", full)
        await screen.type("b.txt")
        await screen.sees("Replace it?")
        await screen.press("y")
        await screen.sees("no space left")
        await screen.press("escape", "right")
        await screen.sees("step 10 ")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("b.txt", "mine")]


async def test_the_clipboard_gets_the_chosen_format():
    async with watching(spec_of(n=4), step=31) as screen:
        await screen.sees("solved")
        await screen.press("e", *["down"] * 5, "ctrl+y")
        await screen.sees("Sent")
        assert screen.app.clipboard.strip() == "[1, 3, 0, 2]"


async def test_it_opens_on_the_tree_when_that_is_in_view(tmp_path):
    async with watching(spec_of(n=4), step=31) as screen:
        await screen.sees("solved")
        screen.app.screen.use_panel(Panel.TREE)
        await screen.press("e")
        await screen.sees("queens-4-tree.svg", "the search tree", "esc cancel")
        await screen.press("enter")
        await screen.sees("Saved")
    assert "9 nodes" in (tmp_path / "queens-4-tree.svg").read_text()


async def test_figures_and_the_page_are_saved(tmp_path):
    async with watching(spec_of(n=4), step=12) as screen:
        await screen.sees("step 12 ")
        await save(screen, "r.html")
        await save(screen, "b.pdf")
        await save(screen, "graph.svg", kind="graph")
        await save(screen, "steps.txt", kind="steps")
        await save(screen, "code.svg", kind="code")
        await save(screen, "picture.svg", kind="picture")
        await save(screen, "plain.svg", kind="plain")
    assert "<title>backtracking, N = 4</title>" in (tmp_path / "r.html").read_text("utf-8")
    assert (tmp_path / "b.pdf").read_bytes().startswith(b"%PDF")
    assert ">solve(row):<" in (tmp_path / "code.svg").read_text()
    assert ">running call<" in (tmp_path / "picture.svg").read_text()
    assert ">attacked squares<" in (tmp_path / "graph.svg").read_text()
    steps = re.findall(r"Step (\d+)", (tmp_path / "steps.txt").read_text("utf-8"))
    assert steps == [str(step) for step in range(5, 13)]
    assert set(re.findall(r'href="#(\w+)', (tmp_path / "plain.svg").read_text())) == {"queen"}
