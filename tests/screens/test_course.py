import pytest

from queens_tui.learn.lessons import COURSE, find_lesson
from tests.screens.driving import watching


@pytest.mark.parametrize("name", COURSE)
async def test_a_clicker_goes_through_a_lesson_and_each_text_is_whole_at_80_by_24(name):
    stops = find_lesson(name).stops
    async with watching() as screen:
        await screen.press("p", str((COURSE.index(name) + 1) % 10))
        for number, stop in enumerate(stops, 1):
            await screen.sees(f"{number} of {len(stops)}", f"step {stop.step:,} ")
            text = screen.run.narrator.names.reword(stop.text)
            assert text in " ".join(screen.text.replace("│", "").split())
            await screen.press("pagedown")
            if stop.practice:
                await screen.sees("Question 1")
                await screen.press("pagedown", "pagedown")
        await screen.told("last stop")


async def test_wandering_off_keeps_ones_place_and_outside_a_lesson_the_page_keys_step():
    async with watching() as screen:
        await screen.press("pagedown", "pagedown", "pageup")
        await screen.sees("step 1 ")
        await screen.press("p", "2", "pagedown", "3", "up")
        await screen.sees("annealing", "back to the lesson")
        await screen.press("pageup")
        await screen.sees("2 of 7", "step 8 ")
        await screen.press("pageup")
        await screen.sees("1 of 7")
