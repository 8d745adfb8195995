from tests.screens.driving import watching
from tests.support import spec_of


async def test_a_wrong_answer_is_drawn_and_can_be_revisited():
    async with watching(spec_of(n=4)) as screen:
        await screen.press("y", "enter", "down", "enter")
        await screen.sees("right 1", "wrong 1", "Not quite")
        assert screen.app.screen.board.value.scene.reasons == (((0, 0), (1, 0)),)
        await screen.press("right", "right", "enter", "h")
        await screen.sees("right 2", "Row 2 has no safe square")
        await screen.press("end", "right")
        await screen.sees("1 of 2 right", "Mistake 1 of 1")
        assert screen.app.screen.board.value.scene.queens == {(0, 0)}
        await screen.press("y")
        await screen.sees("step 4 ", "paused")


async def test_by_columns_the_cursor_answers_with_the_square_that_is_seen():
    async with watching(spec_of(n=4, by="columns"), step=1) as screen:
        await screen.sees("step 1 ")
        await screen.press("y", "right", "down", "down", "enter")
        await screen.sees("right 1", "wrong 0")


async def test_stuck_ends_a_climb_and_a_search_with_no_question_says_so():
    async with watching(spec_of("hill-climbing", start=(7, 2, 6, 3, 1, 4, 0, 5))) as screen:
        await screen.press("y", "s")
        await screen.sees("right 1", "local-minimum")
        await screen.press("escape", "7", "y")
        await screen.told("no question")


async def test_a_click_answers():
    async with watching(spec_of(n=4)) as screen:
        await screen.press("y")
        await screen.sees("Question 1")
        await screen.pilot.click(offset=(10, 4))
        await screen.sees("right 1", "row 0, column 0")


async def test_a_safe_square_that_was_tried_is_marked():
    async with watching(spec_of(n=6), step=28) as screen:
        await screen.sees("step 28 ")
        await screen.press("y")
        await screen.sees("○ was tried")
        assert screen.app.screen.board.value.scene.barred == {(3, 1): "○"}


async def test_picking_up_a_queen_is_no_answer_until_she_is_chosen_again():
    async with watching(spec_of("hill-climbing", start=(0,) * 6, n=6)) as screen:
        await screen.press("y", "enter")
        await screen.sees("wrong 0", "choose her again")
        await screen.press("enter")
        await screen.sees("wrong 1", "It is not stuck")
