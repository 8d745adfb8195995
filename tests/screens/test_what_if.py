"""A lecturer's questions, each answered in a few keys and then taken back."""

from textual.events import MouseMove

from queens_tui.engine.changes import Change
from queens_tui.traces.reading import open_trace
from tests.screens.driving import watching
from tests.support import BACKTRACK, spec_of

PROJECTOR = 100, 28
STUCK = (7, 2, 6, 3, 1, 4, 0, 5)


async def test_what_if_it_were_hotter():
    async with watching(spec_of("annealing", seed=2), PROJECTOR, 300) as screen:
        await screen.sees("step 300 ")
        board = list(screen.run.board.queens)
        await screen.press(">", ">", ">")
        await screen.sees("step 300 ", "You changed temperature to 2.")
        assert screen.run.spec.changes == [Change(300, "annealing:temperature=2")]
        await screen.press("right", "right", "right")
        await screen.sees("step 303 ", "◆", "unchanged")
        assert "--at 300 annealing:temperature=2" in screen.app.screen.session.command_line()
        await screen.press("u")
        await screen.sees("step 300 ")
        assert (screen.run.board.queens, screen.run.spec.changes) == (board, ())
        await screen.press("U")
        await screen.sees("step 303 ", "◆")


async def test_a_sentence_with_no_room_keeps_its_decision():
    async with watching(spec_of("annealing", 12, seed=2), (80, 24), 8) as screen:
        await screen.press(">", ">", ">", "right")
        await screen.sees("You changed", "…", "accept.")


async def test_a_replay_marks_the_change_too(cli, tmp_path):
    cli(
        "record",
        "-a",
        "annealing",
        "--seed",
        2,
        "--at",
        60,
        "annealing:temperature=5",
        "-o",
        "a.jsonl",
    )
    async with watching(open_trace(tmp_path / "a.jsonl"), PROJECTOR, 300) as screen:
        await screen.sees("step 300 ", "◆")


async def test_what_if_backtracking_had_begun_in_column_3():
    async with watching(spec_of(), PROJECTOR, 42, "tree") as screen:
        await screen.sees("step 42 ")
        await screen.press("i", "0", "3", "enter")
        await screen.sees("Place a queen at row 0, column 3", "by hand")
        assert screen.run.board.queens == [3, *[-1] * 7]
        await screen.press("u")
        await screen.sees("step 42 ", "searched")


async def test_a_queen_is_dragged_along_her_row():
    async with watching(spec_of("hill-climbing", start=STUCK), PROJECTOR) as screen:
        board = screen.app.screen.board
        cells = {board.square_at(x, y): (x, y) for x in range(44) for y in range(20)}
        await screen.pilot.mouse_down(board, cells[1, 2])
        before = list(board._lines)
        board.on_mouse_move(MouseMove(board, *cells[2, 5], 0, 0, 1, False, False, False))
        assert board._lines == before
        board.on_mouse_move(MouseMove(board, *cells[1, 5], 0, 0, 1, False, False, False))
        changed = {y for y, line in enumerate(board._lines) if line != before[y]}
        assert changed and all(board.square_at(cells[1, 5][0], y) == (1, 5) for y in changed)
        await screen.pilot.mouse_up(board, cells[1, 5])
        await screen.sees("You chose row 1, column 5.")
        assert screen.run.board.queens[1] == 5


async def test_would_annealing_get_out_of_this():
    async with watching(spec_of("hill-climbing:sideways=0", start=STUCK), PROJECTOR) as screen:
        await screen.press("A", "3")
        await screen.sees("You handed the board to annealing.")
        await screen.press("right")
        await screen.sees(" annealing ", "Odds")
        await screen.press("u", "w", "enter")
        await screen.sees("race", "the same given board")
        assert [spec.solver.problem.start for spec in screen.app.screen.session.specs] == [
            STUCK
        ] * 2


async def test_how_far_is_the_nearest_solution():
    async with watching(spec_of("annealing", start=STUCK), PROJECTOR) as screen:
        await screen.press("l")
        await screen.sees("true local minimum", "4 moves", "highest point: 2", "14%")
        await screen.press("tab", *["right"] * 4)
        await screen.sees("4 moves ahead", "attacks 0")
        assert screen.run.step == 0


async def test_settings_change_an_option_from_this_step_on():
    async with watching(spec_of("tabu", 12), PROJECTOR, 2) as screen:
        await screen.sees("step 2 ")
        await screen.press("s")
        await screen.type("9")
        await screen.sees("step 2 ", "You changed tenure to 9.")


async def test_a_learners_program_is_not_steered():
    async with watching(spec_of(BACKTRACK), PROJECTOR) as screen:
        await screen.press(">")
        await screen.told("program cannot be changed as it runs")


async def test_digits_that_name_no_square_move_no_queen():
    async with watching(spec_of("hill-climbing", 12), PROJECTOR, 1) as screen:
        await screen.sees("step 1 ")
        await screen.press("i", "1", "0", "1", "1", "enter")
        await screen.told("with the arrows")
        assert (screen.run.solver.name, screen.run.spec.changes) == ("hill-climbing", ())


async def test_starting_again_keeps_the_changes():
    async with watching(spec_of("annealing"), PROJECTOR, 10) as screen:
        await screen.sees("step 10 ")
        await screen.press(">", "r")
        await screen.sees("step 0 ", "◆")
