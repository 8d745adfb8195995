"""A user's program on the screen."""

import os
import shutil

from queens_tui.session.watching import WatchSession
from queens_tui.traces.reading import open_trace
from tests.sample_programs import BACKTRACKERS, write
from tests.screens.driving import showing, watching
from tests.support import ROOT, spec_of

HOMEWORK = str(ROOT / "examples" / "homework.py")
STALE_SET = str(ROOT / "examples" / "mistakes" / "stale_set.py")


def said(screen):
    return " ".join(screen.text.replace("│", " ").split())


async def test_it_says_what_it_found_and_steps_by_line_both_ways():
    async with watching(spec_of(HOMEWORK, 4), (120, 35)) as screen:
        await screen.sees("Watching path.", ",. line", "m mistake")
        await screen.press("right")
        await screen.sees("step 1 ", "call stack")
        seen = []
        while screen.run.step == 1:
            await screen.press("full_stop")
            await screen.pilot.pause()
            seen.append(screen.app.screen.sentence.value[0].text)
        assert "Line 16 has run: extend(path, n, found)" in seen and seen[-1].startswith(
            "Refuse row 1"
        )
        for sentence in reversed(seen[:-1]):
            await screen.press("comma")
            await screen.sees("step 1 ", sentence[:40])
        await screen.press("comma")
        await screen.sees("step 1 ", "Place a queen at row 0, column 0")


async def test_playing_stops_at_the_first_mistake_and_says_all_of_it():
    async with showing(WatchSession(spec_of(STALE_SET), speed=float("inf"))) as screen:
        await screen.sees("step 87 ", "· wrong", "rising")
        mistake = screen.run.solver.mistake
        await screen.sees(mistake.sentence.split()[-2])
        assert all(word in said(screen) for word in mistake.sentence.replace("`", "").split())
        assert screen.app.screen.board.value.scene.selected == (1, 4)
        await screen.sees("rising {0, 3, 4, 5")
        await screen.press("home")
        await screen.sees("step 0 ", "m: it fails already at N = 4")
        await screen.press("m")
        await screen.sees("N 4 ", "step 21 ", "m: mistake at step 21")


async def test_a_right_program_gets_no_complaint_and_a_save_offers_a_reload(tmp_path):
    path = shutil.copy(HOMEWORK, tmp_path / "mine.py")
    async with watching(spec_of(str(path), 6)) as screen:
        await screen.sees("its answer is right at N = 6")
        await screen.press("end", "m")
        await screen.told("Its answer is right at N = 6")
        await screen.sees("solved")
        shutil.copy(STALE_SET, path)
        os.utime(path, (1, 1))
        await screen.sees("mine.py was saved: r reloads")
        await screen.press("r")
        await screen.sees("mistake at step")


async def test_a_small_screen_shows_every_row_of_a_matrix(tmp_path):
    path = write(tmp_path, BACKTRACKERS["matrix by columns"][1])
    async with watching(spec_of(path, 6), (80, 24)) as screen:
        await screen.press("right")
        await screen.sees("board 1..... ......")
        assert screen.text.count("......") == 5


async def test_another_board_can_be_picked_and_a_fixed_n_is_kept(tmp_path):
    fixed = BACKTRACKERS["matrix by columns"][1].replace("[0] * N", "[0] * 6")
    async with watching(spec_of(write(tmp_path, fixed), 6)) as screen:
        await screen.press("up")
        await screen.told("fixes N = 6")
        await screen.press("B")
        await screen.sees("Which is the board?")
        await screen.press("enter")
        await screen.lacks("Which is the board?")
        await screen.lacks("starting")
        assert ":board=" in screen.run.solver.algorithm and screen.run.spec.n == 6


async def test_keys_answer_while_a_program_is_started_again(tmp_path):
    path, gate = shutil.copy(HOMEWORK, tmp_path / "mine.py"), tmp_path / "gate"
    async with watching(spec_of(str(path), 6)) as screen:
        wait = f"(n):\n    while not os.path.exists({str(gate)!r}):\n        time.sleep(0.05)\n"
        path.write_text(
            "import os, time\n" + (ROOT / STALE_SET).read_text().replace("(n):\n", wait, 1)
        )
        await screen.press("r", "right")
        await screen.sees("starting mine.py", "step 1 ")
        gate.touch()
        await screen.sees("mistake at step")


async def test_a_trace_stops_at_its_first_wrong_step(tmp_path):
    (path := tmp_path / "lists.txt").write_text("[3]\n[3, 2]\n[3, 2, 0]\n[3, 2, 0, 1]\n")
    async with showing(WatchSession(open_trace(path, n=4, base=0), speed=float("inf"))) as screen:
        await screen.sees("step 3 ", "wrong", "It goes deeper")
