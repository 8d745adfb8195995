import gc
import shlex

import pytest
from textual import events
from textual.strip import Strip

from queens_tui.config import config_path
from queens_tui.engine.problem import Problem
from queens_tui.engine.runs.run import Run
from queens_tui.engine.solvers import ALGORITHMS
from queens_tui.screens import keys
from queens_tui.session.racing import RaceSession, race_specs
from queens_tui.session.watching import WatchSession
from queens_tui.traces.reading import open_trace
from queens_tui.widgets.canvas import wrap
from tests.screens.driving import showing, watching
from tests.support import BACKTRACK, DATA, FORGOTTEN_UNDO, NAUCK, ROOT, spec_of


async def test_stepping_jumping_and_playing():
    async with watching() as screen:
        await screen.sees("backtracking", "N 8", "step 0 ", "attacks 0", "paused")
        await screen.press("right", "right", "right", "left")
        await screen.sees("step 2 ", "Refuse row 1, column 0")
        await screen.press("x", "right")
        await screen.sees("step 4 ", "skipping refusals")
        await screen.press("x", "]")
        await screen.sees("Dead end")
        await screen.press("end")
        await screen.sees("step 982", "solved", "876")
        await screen.press(*"+" * 8, "space")
        await screen.sees("step 1,281", "solved", "max")
        await screen.press("g")
        await screen.type("1,000")
        await screen.sees("step 1,000", "paused")
        await screen.press("home", "-")
        await screen.sees("step 0 ", "100,000 steps/s")


async def test_going_back_stops_at_each_restart():
    spec = spec_of("hill-climbing:sideways=0", 10, seed=3)
    with Run(spec) as run:
        events = [(step, *run.advance(1)) for step in range(1, 33)]
        *_, earlier, later = (step for step, event in events if getattr(event, "after", None))
    async with watching(spec, step=later + 1) as screen:
        await screen.sees(f"step {later + 1} ")
        for step in later, earlier:
            await screen.press("[")
            await screen.sees(f"step {step} ")


async def test_changing_the_run_keeps_it_paused(monkeypatch):
    monkeypatch.setattr("queens_tui.session.watching.draw_seed", lambda: 77)
    async with watching() as screen:
        for key, name in enumerate(list(ALGORITHMS)[:10], 1):
            await screen.press(str(key % 10))
            await screen.sees(f" {name} ", "step 0 ", "paused")
        await screen.press("7")
        await screen.press("up", "up", "down", "r")
        await screen.sees("N 9 ", "seed 1 ")
        await screen.press("n")
        await screen.type("101")
        await screen.sees("genetic takes N up to 100")
        await screen.press("escape", "a", "up", "enter", "R")
        await screen.sees("min-conflicts", "N 9 ")
        assert screen.run.spec.seed == 77
        assert len(screen.app.workers) == 1


async def test_an_algorithm_that_cannot_take_n_leaves_the_run_alone():
    async with watching(spec_of(n=200), step=5) as screen:
        await screen.press("7")
        await screen.told("up to 100")
        await screen.sees("backtracking", "step 5 ")


async def test_the_list_of_algorithms_has_the_same_keys_as_the_screen():
    async with watching() as screen:
        await screen.press("a")
        await screen.sees(" 0  las-vegas")
        await screen.press("0")
        await screen.sees("las-vegas · N 8")


async def test_a_stuck_climb_does_not_look_solved():
    spec = spec_of("hill-climbing:restarts=0", start=(7, 2, 6, 3, 1, 4, 0, 5))
    async with watching(spec) as screen:
        await screen.sees("attacks 1", "local minimum", "Not solved", "all are worse")


async def test_clicks_on_the_timeline_a_square_and_a_tab():
    async with watching(step=982) as screen:
        await screen.sees("step 982")
        await screen.pilot.click(offset=(38, 22))
        await screen.sees("paused")
        assert 500 < screen.run.step < 700
        await screen.pilot.click(offset=(10, 4))
        await screen.sees("Row 1, column 1 is attacked from row 0")
        await screen.click("Stats")
        await screen.sees("removed")


async def test_choosing_a_node_or_a_solution_goes_to_its_step():
    async with watching(spec_of(n=4, find_all=True), step=999) as screen:
        await screen.sees("solution 1 of 2", "2 solutions in 1 class")
        await screen.click("Tree")
        await screen.sees("17 nodes", "100.0% searched")
        assert screen.text.count("⊘") == 5
        await screen.click("··♛·")
        await screen.sees("Place a queen at row 0, column 2")
        await screen.press("end", "t")
        await screen.sees("2 solutions in 1 class")
        await screen.press("tab", "left", "enter")
        await screen.sees("solved", "1 of 2 by now, in 1 class")
        assert screen.run.board.queens == [1, 3, 0, 2]


async def test_the_textbook_stop_writes_the_table_on_the_board(reference):
    async with watching() as screen:
        await screen.press("p", "3", *["pagedown"] * 4)
        await screen.sees("attacks 17", "each leave 12")
        assert screen.text.count("(12)") == 8
        assert " ".join(screen.lines[2][3:43].split()) == "18 (12) 14 13 13 (12) 14 14"
        await screen.press("up", "down")
        await screen.sees("attacks 17", "each leave 12")
        await screen.reads("inside its column")


async def test_settings_edit_options_and_show_a_command_that_reopens_the_step(cli):
    async with watching(spec_of("annealing", pins=NAUCK), step=7) as screen:
        await screen.sees("step 7 ")
        await screen.press("s")
        await screen.sees("--seed 1 --pin", "cooling", "floor", "restarts")
        await screen.type("hot")
        await screen.sees("temperature must be a number above 0")
        await screen.press(*["backspace"] * 3)
        await screen.type("3")
        await screen.sees("step 7 ", "You changed temperature to 3.")
        await screen.press("right")
        await screen.sees("step 8 ", "T = 3")
        await screen.press("right", "right")
        await screen.sees("step 10 ")
        run = screen.run
    _, *words, _, step, _ = shlex.split(run.spec.command_line(10))
    assert cli("solve", *words, "--max-steps", step, "--json").json["queens"] == run.board.queens


async def test_a_given_board_outlasts_an_algorithm_that_cannot_use_it():
    async with watching(spec_of("annealing", n=5, start=(0,) * 5)) as screen:
        await screen.press("1", "r")
        await screen.sees("backtracking", "attacks 0")
        await screen.press("2")
        await screen.sees("hill-climbing", "attacks 10")
        await screen.press("up", "3")
        await screen.sees("annealing", "N 6", "attacks 0")
        await screen.press("down")
        await screen.sees("annealing", "N 5", "attacks 10")


async def test_a_replay_says_so_and_invents_no_seed(tmp_path):
    (tmp_path / "t.jsonl").write_text('{"n": 4}\n{"event": "remove", "row": 1, "col": 2}\n')
    async with watching(open_trace(tmp_path / "t.jsonl")) as screen:
        await screen.press("end")
        await screen.sees("replay", "no queen in row 1")
        assert "seed" not in screen.lines[0] and screen.app.screen.board.value.scene.refused == (
            1,
            2,
        )
        await screen.press("up")
        await screen.told("now a live run")


async def test_a_pasted_board_says_how_it_was_read_and_starts_local_search():
    async with watching() as screen:
        screen.app.post_message(events.Paste("not [/a] board"))
        await screen.pilot.pause()
        assert screen.app._notifications
        screen.app.clear_notifications()
        screen.app.post_message(events.Paste("1 2 3 4 5"))
        await screen.sees("N 5", "attacks 10", "Read as", "1-based")
        await screen.command("search")
        await screen.press("home")
        await screen.sees("hill-climbing", "attacks 10", "given board")


async def test_opening_a_trace_and_a_solver_which_r_reloads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.jsonl").write_bytes((DATA / "trace-v1.jsonl").read_bytes())
    (tmp_path / "s.py").write_bytes((ROOT / "examples" / "forgotten_undo.py").read_bytes())
    async with watching() as screen:
        await screen.press("o")
        await screen.type("a[/b].txt")
        await screen.sees("a[/b].txt", "no such file")
        await screen.press("ctrl+u")
        await screen.type("t.jsonl")
        await screen.press("end")
        await screen.sees("hill-climbing", "N 6", "solved")
        await screen.press("s")
        await screen.sees("queens-tui replay t.jsonl --step 69")
        await screen.press("escape", "o")
        await screen.type("~nobody-here.py")
        await screen.sees("cannot read ", "nobody-here.py: no such file")
        await screen.press("ctrl+u")
        await screen.type("s.py")
        await screen.press("end")
        await screen.sees("error", "s.py, line", "still has a queen", "yield Place(row, col)")
        (tmp_path / "s.py").write_bytes((ROOT / BACKTRACK).read_bytes())
        await screen.press("r", "end")
        await screen.sees("s.py", "solved")


async def test_zooming_goes_from_the_density_map_to_single_squares():
    async with watching(spec_of("min-conflicts", 3000), step=3001) as screen:
        await screen.sees("step 3,001")
        watch = screen.app.screen
        assert watch.board.value.scene.density.attacked
        await screen.press("f", "z", "right")
        await screen.sees("8 of 3,000 rows, following", "step 3,002")
        assert watch.board.value.scene.last in watch.board.value.scene.queens
        left = watch.board.value.scene.window.left
        await screen.press("shift+right" if left < 100 else "shift+left", "Z")
        await screen.sees("16 of 3,000 rows ")


@pytest.mark.parametrize("size", [(80, 24), (100, 32), (200, 60)])
async def test_the_status_line_keeps_its_facts_when_they_are_longest(size):
    async with watching(spec_of("min-conflicts:start=random", 100_000, 2**62), size, 1) as screen:
        await screen.sees("min-conflicts", "N 100,000", "step 1 ", "paused")
        assert f"attacks {screen.run.board.attacks:,}" in screen.lines[0]


async def test_a_tiny_terminal_names_the_size_needed():
    async with watching() as screen:
        await screen.pilot.resize_terminal(30, 8)
        await screen.sees("40x12")
        await screen.pilot.resize_terminal(80, 24)
        await screen.sees("step 0")


async def test_ascii_leaves_no_other_character_on_any_screen():
    async with watching(spec_of(find_all=True), step=2000, ascii=True) as screen:
        for key in ["t", "v", "t", "v", "t", "v", "v", "?", "s", "e", "p", "b", "w", "ctrl+p"]:
            await screen.press(key)
            await screen.pilot.pause()
            assert screen.text.isascii(), screen.text
            await screen.press("escape")


async def test_help_and_the_key_bar_follow_remapped_keys():
    async with watching(size=(200, 60), keys={"step": "p"}) as screen:
        await screen.press("p", "right")
        await screen.sees("step 1 ", "←p step")
        assert "p lessons" not in screen.text
        await screen.press("?")
        await screen.sees("The puzzle", "pinned", "←p one step")
        await screen.press("right")
        await screen.sees("p              One step forward")


async def test_every_key_is_in_the_command_palette():
    async with watching() as screen:
        titles = {
            one.title[:44].strip() for one in screen.app.get_system_commands(screen.app.screen)
        }
        assert titles >= {one.description for one in keys.bindings_of(keys.WATCH).values()}
        await screen.press("ctrl+p", *"Run annealing")
        await screen.sees("Run annealing")
        await screen.pilot.pause(0.4)
        await screen.press("enter")
        await screen.sees("Odds")


async def test_a_theme_picked_in_the_app_is_remembered():
    async with watching() as screen:
        assert not config_path().exists()
        await screen.press("d")
        await screen.pilot.pause()
        assert config_path().read_text() == 'theme = "light"\n'


async def test_counting_goes_on_in_the_background():
    async with watching() as screen:
        await screen.press("c")
        await screen.sees("N = 8 has 92 solutions")
        await screen.press("n")
        await screen.type("28")
        await screen.press("c")
        await screen.told("27")


async def test_a_race_ends_in_a_table_and_rewinds():
    specs = race_specs(["backtracking", "bitmask"], Problem(8), 1)
    async with showing(RaceSession(specs, paused=True)) as screen:
        await screen.sees("equal work", "backtracking", "bitmask")
        await screen.press("end")
        await screen.sees("finished", "1 bitmask", "2 backtracking", "876", "113")
        await screen.press("home", "right")
        await screen.sees("evaluations 1 ", "equal work")


async def test_a_race_shows_a_solvers_whole_fault_beside_the_table():
    async with showing(
        RaceSession(race_specs([FORGOTTEN_UNDO, "bitmask"], Problem(8), 1))
    ) as screen:
        await screen.press("end")
        await screen.sees("1 bitmask", "forgotten_undo.py, line", "backtracking?")


async def test_a_race_opens_from_the_watch_screen_and_returns():
    async with watching(step=3) as screen:
        await screen.press("w", "enter")
        await screen.sees("race", "annealing")
        await screen.press("escape")
        await screen.sees("step 3 ")
        assert len(screen.app.workers) == 1


@pytest.mark.parametrize(
    ("burst", "seen"),
    [
        ("n 1 3 backspace 2 enter g 5 enter right", ("N 12", "step 6")),
        ("a down enter right right", ("hill-climbing", "step 2")),
    ],
)
async def test_keys_sent_in_one_burst_act_in_order(burst, seen):
    async with watching() as screen:
        for key in burst.split():
            screen.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await screen.sees(*seen)


async def test_lines_that_are_drawn_again_are_freed_without_the_collector():
    def strips():
        return sum(type(one) is Strip for one in gc.get_objects())

    async with watching() as screen:
        gc.disable()
        try:
            await screen.press("right")
            before = strips()
            await screen.press(*["right"] * 20)
            assert strips() - before < 40
        finally:
            gc.enable()


async def test_notices_that_are_replaced_leave_nothing_behind():
    async with watching() as screen:
        for number in range(5):
            screen.app.screen.show_notice(f"notice {number}")
            await screen.sees(f"notice {number}")
        await screen.pilot.pause()
        assert len(screen.app.screen.query("ToastHolder")) == 1


async def test_the_first_screen_states_the_puzzle_until_the_first_key():
    async with showing(WatchSession(spec_of(), welcoming=True)) as screen:
        await screen.sees("attacked squares", "Place a queen")
        assert screen.text.count("no two") == 1
        await screen.reads("no two share a row, column or diagonal", "b play", "lessons")
        offered = "space pause", "←→ step", "+- speed", "a algorithm", "↑↓ N", "i what if"
        assert all(one in screen.lines[-1] for one in offered)
        await screen.press("left")
        await screen.sees("solve(row)")
        assert "start the lessons" not in screen.text


async def test_the_help_is_as_it_was_after_its_second_page():
    async with watching() as screen:
        await screen.press("?")
        await screen.sees("The marks", "lower or raise its option")
        first = screen.text
        await screen.press("right", "pagedown", "pagedown")
        await screen.sees("(ctrl+p)")
        await screen.press("left")
        await screen.sees(first)


async def test_the_arrows_move_a_square_that_is_asked_about_until_it_is_closed():
    async with watching(step=1) as screen:
        await screen.sees("step 1 ")
        await screen.press("i", "down", "right")
        await screen.sees("step 1 ", "N 8", "Row 1, column 1 is attacked from row 0")
        await screen.press("escape", "right")
        await screen.sees("step 2 ")


async def test_a_config_gives_a_key_to_a_command_that_has_none():
    async with watching(step=1, keys={"select-down": "j", "show": "g"}) as screen:
        await screen.sees("step 1 ")
        await screen.press("j", "j")
        await screen.sees("Row 1, column 0 is attacked")
        await screen.press("y", "g")
        await screen.reads("The answer is")


async def test_a_config_can_take_enter_and_leave_the_clicker_its_key():
    async with watching(keys={"play": "enter"}) as screen:
        await screen.press("pagedown")
        await screen.sees("step 1 ", "enter run")
        await screen.press("enter")
        await screen.sees("running")


def test_a_letter_has_one_meaning_and_every_released_id_is_kept():
    meanings = {}
    for screen in keys.SCREENS:
        for id, binding in keys.bindings_of(screen).items():
            for key in binding.key.split(","):
                assert len(key) > 1 or meanings.setdefault(key, id) == id
    released = (DATA / "binding-ids-v1.txt").read_text().split()
    assert {id for screen in keys.SCREENS for id in keys.bindings_of(screen)} >= set(released)


@pytest.mark.parametrize("name", ALGORITHMS)
async def test_no_value_or_sentence_is_cut(name):
    async with watching(spec_of(name), (120, 35), step=6) as screen:
        await screen.sees("attacks", "Step ")
        assert "…" not in screen.text.replace("0 … N", "").replace(" … ─", "")
        assert name != "annealing" or "temperature 0.4" in screen.text
    with Run(spec_of(name)) as run:
        for step in range(300):
            run.seek(step)
            assert len(wrap(run.sentence(), 76)) <= 2, run.sentence()


async def test_colours_that_stand_alone_have_a_key():
    async with watching(spec_of("min-conflicts", 1000, 3), step=1003) as screen:
        await screen.sees("step 1,003", "few to many queens", "just moved")
    async with watching(spec_of("hill-climbing", 20), step=2, overlay="scores") as screen:
        await screen.sees("step 2 ", "attacks after a move", " best")


async def test_settings_round_a_default_that_follows_n():
    async with watching(spec_of("annealing", 12)) as screen:
        await screen.press("s")
        await screen.sees("0.99930556 ")


async def test_all_of_n_8_to_its_first_solution_is_unfolded_at_160_by_48():
    async with watching(size=(160, 48), step=982, panel="tree") as screen:
        await screen.sees("114 nodes", "call stack", "solve(8)")
        box = screen.app.screen.boxes[0].box
        tree = "".join(line[box.x :] for line in screen.lines[box.y : box.bottom])
        assert (tree.count("×"), tree.count("▲")) == (42 + 1, 1)  # With the legend.


async def test_a_fold_opens_by_key_and_by_mouse_and_a_node_goes_to_its_step():
    async with watching(size=(80, 27), step=982, panel="tree") as screen:
        await screen.sees("▲38")
        await screen.press("tab", *["up"] * 6, "left", "left")
        await screen.sees("row 1, column 2 · 38 nodes")
        await screen.press("down")
        await screen.lacks("▲38")
        await screen.press("escape")
        await screen.sees("▲38")
        await screen.click("▲38")
        await screen.lacks("▲38")
        await screen.press("tab", *["up"] * 7, "enter")
        await screen.sees("step 1 ", "Place a queen at row 0, column 0")


async def test_a_generation_is_paged_child_by_child():
    async with watching(spec_of("genetic"), step=5) as screen:
        await screen.sees("child 30 of 100")
        await screen.press("tab", "right", "pagedown")
        await screen.sees("child 39 of 100", "The board shows child 39", "step 5 ")


async def test_no_frame_moves_from_step_to_step():
    def corners(text):
        return [at for at, char in enumerate(text) if char in "╭╯"]

    async with watching(spec_of("forward-checking"), (120, 35), step=2) as screen:
        await screen.sees("step 2 ")
        before = corners(screen.text)
        for step in range(3, 7):
            await screen.press("right")
            await screen.sees(f"step {step} ")
            assert corners(screen.text) == before


async def test_terms_are_picked_in_settings_and_keep_the_step_and_reach_play():
    async with watching(step=4) as screen:
        await screen.press("s", "down", "down", "right", "down", "left", "enter")
        await screen.sees("step 4 ", "Place a queen at b6", "solve(file)")
        await screen.press("b", "down", "space")
        await screen.reads("a7", "same file")
        await screen.press("q")
    assert screen.app.return_value.queens[:2] == [0, 2]


async def test_a_races_rivals_and_their_options_are_picked():
    async with watching() as screen:
        await screen.press("w", "right", "down", "right", "enter")
        await screen.sees("race", "hill-climbing", "annealing")
        assert screen.app.screen.session.algorithms[0] == "hill-climbing:pick=stochastic"


async def test_the_command_palette_survives_a_terminal_of_one_cell():
    async with watching() as screen:
        await screen.pilot.resize_terminal(1, 1)
        await screen.press("ctrl+p", "g")
        await screen.pilot.pause(0.5)
        await screen.press("pageup", "escape")
        await screen.pilot.resize_terminal(80, 24)
        await screen.sees("step 0")


@pytest.mark.parametrize(
    ("size", "cycle"),
    [((80, 24), "stack tree solutions stats none code"), ((160, 48), "solutions stats none tree")],
)
async def test_t_goes_through_the_tabs_on_offer(size, cycle):
    async with watching(size=size) as screen:
        for panel in cycle.split():
            await screen.press("t")
            assert screen.app.screen.boxes[0].panel == panel
