import pytest

from queens_tui.config import progress_path
from queens_tui.learn.lessons import COURSE, find_lesson
from queens_tui.learn.progress import lessons_done
from queens_tui.session.watching import WatchSession
from tests.screens.driving import showing, watching
from tests.support import spec_of, write_lesson_with_program


@pytest.mark.parametrize("name", COURSE)
async def test_enter_goes_through_a_lesson_and_each_text_is_whole_at_80_by_24(name):
    stops = find_lesson(name).stops
    async with watching() as screen:
        await screen.press("p", *["down"] * COURSE.index(name), "enter")
        for number, stop in enumerate(stops, 1):
            await screen.sees(f"{number} of {len(stops)}", f"step {stop.step:,} ")
            await screen.reads(screen.run.narrator.names.reword(stop.text).replace("`", ""))
            watch = screen.app.screen
            assert len(watch.board.value.scene.marked) == len(stop.marks)
            pictures = [one for one in (*watch.boxes, watch.graphs) if one.box]
            assert len(pictures) == (stop.panel not in (None, "none") or stop.graph)
            await screen.press("enter")
            if stop.practice or stop.play:
                await screen.sees("question 1 of" if stop.practice else "your board")
                await screen.press("pagedown")
        await screen.sees("Lessons: 1 of 11 done" if name == COURSE[-1] else " 1 of ")
        assert lessons_done(progress_path()) == [name]


async def test_a_newcomer_is_led_to_a_solved_board_and_comes_back_to_the_next_lesson():
    async with showing(WatchSession(spec_of(), welcoming=True)) as screen:
        await screen.reads("no two share a row, column or diagonal", "enter start the lessons")
        await screen.press(*["enter"] * 5)
        await screen.sees("your board", "N 4")
        await screen.press("right", "enter", "down", "right", "right", "enter", "down")
        await screen.press("left", "left", "left", "enter", "down", "right", "right", "enter")
        await screen.reads("Solved", "go on with the lesson")
        await screen.press("enter")
        await screen.reads("5 of 8")
        await screen.press(*["enter"] * 3)
        await screen.reads("8 of 8", "next lesson: Backtracking")
        await screen.press("p")
        await screen.sees("Lessons: 1 of 11 done", "✓ done")
    async with showing(WatchSession(spec_of(), welcoming=True)) as screen:
        await screen.press("enter")
        await screen.reads("Backtracking", "1 of 7")


async def test_the_text_stays_while_one_steps_and_wandering_off_keeps_ones_place():
    async with watching() as screen:
        await screen.press("pagedown", "pagedown", "pageup")
        await screen.sees("step 1 ")
        await screen.press("p", "2", "pagedown", "right")
        await screen.sees("step 5 ", "Refuse row 2")
        await screen.reads("two marked squares")
        assert not screen.app.screen.board.value.scene.marked
        await screen.press("3", "up")
        await screen.sees("annealing", "back to the lesson")
        await screen.press("pageup")
        await screen.sees("2 of 7", "step 4 ")
        await screen.press("pageup")
        await screen.sees("1 of 7")
        await screen.press("escape")
        await screen.sees("solve(row)", "step 1 ")


async def test_a_damaged_record_is_named_and_stops_no_lesson():
    progress_path().parent.mkdir()
    progress_path().write_text("{")
    async with watching() as screen:
        await screen.press("p")
        await screen.told("delete it")
        await screen.press("enter")
        await screen.reads("1 of 8")


async def test_the_screen_asks_once_before_a_lessons_program_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    _, evidence = write_lesson_with_program(tmp_path)
    async with watching() as screen:
        for answer in "ny":
            await screen.press("o")
            await screen.type("mine.toml")
            await screen.sees("Run a program?", "mine.py")
            await screen.press("enter")
            assert not evidence.exists()
            await screen.press(answer)
        await screen.reads("First [/b].")
        await screen.press("enter")
        await screen.reads("Second.")
        assert evidence.exists()
