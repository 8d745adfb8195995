from queens_tui.learn.draft import Draft
from queens_tui.session.watching import WatchSession
from tests.screens.driving import showing, watching
from tests.support import spec_of


async def test_attacks_show_as_they_arise_and_a_hint_says_what_to_lift():
    async with watching(spec_of(n=4)) as screen:
        await screen.press("b", "enter", "right", "enter")
        await screen.sees("attacks 1")
        await screen.reads("in the same row")
        assert screen.app.screen.board.value.scene.lines == (((0, 0), (0, 1)),)
        await screen.press("down", "space")
        await screen.sees("attacks 3")
        await screen.press("u", "h")
        await screen.reads("cannot be completed", "Lift the queen at row 0, column 0")
        await screen.press("enter")
        for _ in range(3):
            await screen.press("h")
            await screen.reads("can still be completed")
            await screen.press("h", "enter")
        await screen.sees("attacks 0", "solved")


async def test_a_click_places_and_lifts():
    async with watching(spec_of(n=4)) as screen:
        await screen.press("b")
        for queens in (1, 0):
            await screen.pilot.click(offset=(10, 6))
            await screen.sees(f"queens {queens}")


async def test_a_search_takes_over_whatever_the_position():
    async with watching(spec_of(n=4)) as screen:
        await screen.press("b", "right", "enter", "down", "enter", "a", "1")
        await screen.told("lifted 1 attacked queen")
        assert screen.run.solver.problem.pins == (1, -1, -1, -1)
        await screen.press("home", "b", "a", "2")
        await screen.sees("hill-climbing")
        assert screen.run.solver.problem.start[:2] == (1, 1)


async def test_a_dealt_puzzle_keeps_its_queens_and_can_be_dealt_again(monkeypatch):
    monkeypatch.setattr("queens_tui.screens.play.draw_seed", lambda: 77)
    session = WatchSession(spec_of(), paused=True)
    session.draft = session.due = Draft.dealt_from(8, 2, 1)
    async with showing(session) as screen:
        await screen.reads("exactly one solution")
        await screen.press("enter", "right", "right", "right", "enter")
        await screen.reads("That queen is pinned")
        await screen.press("r")
        await screen.sees("seed 1 ", "queens 2")
        await screen.press("R")
        await screen.sees("seed 77", "queens 2")


async def test_work_outlasts_leaving_and_quitting():
    async with watching(spec_of(n=4)) as screen:
        await screen.press("b", "right", "space", "down", "space", "escape", "b")
        await screen.sees("your board", "queens 2")
        await screen.press("escape", "right")
        await screen.sees("step 1 ")
        await screen.press("b")
        await screen.sees("queens 1")
        await screen.reads("Undo brings it back")
        await screen.press("u", "q")
    assert list(screen.app.return_value.queens) == [1, 1, -1, -1]
