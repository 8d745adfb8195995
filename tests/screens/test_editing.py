"""A program beside its editor."""

import os

from queens_tui.sandbox.limits import Limits
from queens_tui.session import sizes
from queens_tui.session.watching import WatchSession
from tests.screens.driving import showing, watching
from tests.support import spec_of

RIGHT = """\
def solve(n):
    found, board = [], []

    def place(row, cols, left, right):
        if row == n:
            found.append(board[:])
            return
        for col in range(n):
            bit = 1 << col
            if not bit & (cols | left | right):
                board.append(col)
                place(row + 1, cols | bit, (left | bit) >> 1, (right | bit) << 1)
                board.pop()

    place(0, 0, 0, 0)
    return found
"""
ONE_DIAGONAL = RIGHT.replace("(cols | left | right)", "(cols | left)")


def program(folder, source):
    (file := folder / "mine.py").write_text(source)
    return str(file)


async def test_the_strip_has_each_sizes_verdict_and_m_goes_to_the_smallest_that_fails(tmp_path):
    async with watching(spec_of(program(tmp_path, ONE_DIAGONAL), 6)) as screen:
        await screen.sees("1✓", "2×", "9×")
        await screen.press("m")
        await screen.sees("N 2 ", "wrong")
        assert screen.run.step == screen.run.solver.mistake.step


async def test_a_late_verdict_does_not_move_a_run_that_the_user_has_moved(tmp_path):
    slow = "import select\nselect.select([], [], [], 0.3)\n" + ONE_DIAGONAL
    async with watching(spec_of(program(tmp_path, slow), 6)) as screen:
        await screen.press("m", "home")
        await screen.sees("2×", "fails already at N = 2", "N 6 ", "step 0 ")


async def test_a_small_size_that_is_slow_gets_the_whole_time_limit_last(tmp_path, monkeypatch):
    monkeypatch.setattr(sizes, "_BRIEFLY", Limits(0.2))
    spins = "    while n == 3 and time.process_time() < 0.8: pass\n"
    slow = "import time\n" + RIGHT.replace("    place(0", spins + "    place(0")
    async with watching(spec_of(program(tmp_path, slow), 6)) as screen:
        await screen.sees("2✓", "3✓", "9✓")


async def test_m_goes_to_the_end_of_a_failure_that_no_step_explains(tmp_path):
    wanders = """
import random
n = int(input())
board = [0] * n
for _ in range(30):
    board[random.randrange(n)] = random.randrange(n)
    board[0] = board[-1] = 0
print(board)
"""
    async with watching(spec_of(program(tmp_path, wanders), 6)) as screen:
        await screen.sees("9×")
        await screen.press("m")
        await screen.sees("gave up", "counts attacks")
        assert screen.run.step == screen.run.solver.final_report.steps > 0


async def test_with_reload_a_save_is_run_and_judged_again(tmp_path):
    file = program(tmp_path, RIGHT)
    session = WatchSession(spec_of(file, 5), paused=True)
    session.reloads = True
    async with showing(session) as screen:
        await screen.sees("2✓", "9✓")
        for saved, (source, shown) in enumerate(
            [
                ("def solve(:", ["cannot be run", "line 1"]),
                (ONE_DIAGONAL, ["N 2 ", "2×", "wrong"]),
                (RIGHT, ["2✓"]),
            ],
            1,
        ):
            program(tmp_path, source)
            os.utime(file, (saved, saved))
            await screen.sees(*shown)
            screen.app.clear_notifications()
            await screen.sees(*shown)
            assert bool(screen.app.screen._program.refusal) == (saved == 1)


async def test_masks_are_in_binary_with_column_0_on_the_left(tmp_path):
    async with watching(spec_of(program(tmp_path, RIGHT), 6), (100, 28), 4, "variables") as screen:
        await screen.sees(
            "column 012345", "cols   100000 = 1", "right  010000 = 2", "bit    001000 = 4"
        )


async def test_g_and_a_click_run_to_the_next_time_that_a_line_is_reached(tmp_path):
    async with watching(spec_of(program(tmp_path, RIGHT), 4), (140, 45)) as screen:
        await screen.sees("9✓")
        await screen.press("g")
        await screen.type("6")
        await screen.sees("Line 6 has run")
        assert screen.run.board.queens == [1, 3, 0, 2]
        await screen.click("found.append")
        await screen._until(lambda: screen.run.board.queens == [2, 0, 3, 1], "no second solution")
        await screen.click("found.append")
        await screen.sees("Line 6 does not run again")
        assert screen.run.board.queens == [2, 0, 3, 1]


async def test_a_moves_delta_is_shown_line_by_line():
    async with watching(spec_of("hill-climbing", start=(0, 1, 2, 3, 4, 5, 6, 0))) as screen:
        await screen.press("i", "0", "2")
        await screen.reads(
            "Delta = 2 - 7 = -5", "column 1 1", "falling diagonal 6 0", "rising diagonal 0 1"
        )


async def test_the_algorithms_are_offered_though_the_programs_file_is_gone(tmp_path):
    async with watching(spec_of(f"{program(tmp_path, RIGHT)}:entry=solve", 4)) as screen:
        (tmp_path / "mine.py").unlink()
        await screen.press("a")
        await screen.sees("The main three")


async def test_m_says_once_that_a_program_is_right(tmp_path):
    async with watching(spec_of(program(tmp_path, RIGHT), 6)) as screen:
        await screen.sees("9✓")
        await screen.press("m")
        await screen.told("right at N = 6")
        assert len(screen.app._notifications) == 1
