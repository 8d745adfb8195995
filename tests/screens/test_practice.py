from tests.screens.driving import watching
from tests.support import spec_of


async def test_a_wrong_answer_is_drawn_and_can_be_revisited():
    async with watching(spec_of(n=4)) as screen:
        await screen.press("y", "enter", "down", "enter")
        await screen.sees("question 2 of 10", "right 1", "wrong 1", "Not right")
        assert screen.app.screen.board.value.scene.reasons == (((0, 0), (1, 0)),)
        await screen.press("right", "right", "enter", "h")
        await screen.reads("●×········", "Row 2 has no safe square")
        assert not screen.app.screen.board.value.scene.marked
        await screen.press("h")
        scene = screen.app.screen.board.value.scene
        assert scene.marked == {(1, 2)} and len(scene.barred) == 4
        await screen.press("h")
        await screen.reads("The answer is taking back the queen at row 1, column 2")
        await screen.sees("question 3 of 10")
        await screen.press("end")
        await screen.reads("1 of 3 right")
        await screen.press("right")
        await screen.sees("Mistake 1 of 1")
        assert screen.app.screen.board.value.scene.queens == {(0, 0)}
        await screen.press("y")
        await screen.sees("step 9 ", "paused")


async def test_by_columns_the_cursor_answers_with_the_square_that_is_seen():
    async with watching(spec_of(n=4, by="columns"), step=1) as screen:
        await screen.sees("step 1 ")
        await screen.press("y", "right", "down", "down", "enter")
        await screen.sees("right 1", "wrong 0")


async def test_stuck_is_a_button_and_a_search_with_no_question_says_so():
    async with watching(spec_of("hill-climbing", start=(7, 2, 6, 3, 1, 4, 0, 5))) as screen:
        await screen.press("y", "tab", "enter")
        await screen.sees("right 1", "Right: stuck")
        await screen.press("escape", "7", "y")
        await screen.told("no question")


async def test_annealing_is_answered_by_arrows_or_a_click():
    async with watching(spec_of("annealing"), step=4) as screen:
        await screen.sees("step 4 ")
        await screen.press("y", "enter")
        await screen.sees("wrong 1")
        await screen.press("right", "enter")
        await screen.sees("right 1", "question 2")
        await screen.click("  refuse  ")
        await screen.sees("wrong 2")


async def test_a_click_answers():
    async with watching(spec_of(n=4)) as screen:
        await screen.press("y")
        await screen.sees("Question 1")
        await screen.pilot.click(offset=(10, 6))
        await screen.sees("right 1", "row 0, column 0")


async def test_a_safe_square_that_was_tried_is_marked():
    async with watching(spec_of(n=6), step=28) as screen:
        await screen.sees("step 28 ")
        await screen.press("y")
        await screen.reads("○ was tried")
        assert screen.app.screen.board.value.scene.barred == {(3, 1): "○"}


async def test_picking_up_a_queen_is_no_answer_until_it_is_chosen_again():
    async with watching(spec_of("hill-climbing", start=(0,) * 6, n=6)) as screen:
        await screen.press("y", "enter")
        await screen.sees("wrong 0", "Now choose")
        await screen.press("enter")
        await screen.reads("It is not stuck")
