import shlex
from itertools import pairwise

import pytest

from queens_tui.engine.playback.run_player import accelerated_speed
from queens_tui.engine.problem import Problem
from queens_tui.learn.lessons import find_lesson
from queens_tui.session.racing import RaceSession, race_specs
from queens_tui.session.watching import Opening, WatchSession
from queens_tui.view.request import Panel
from queens_tui.view.scene import OverlayKind
from tests.support import spec_of


def test_a_run_starts_slowly_and_gathers_speed_until_one_is_set():
    speeds = [accelerated_speed(spec_of(), step) for step in range(983)]
    assert speeds[0] == 2 and all(a <= b for a, b in pairwise(speeds))
    # Three queens are placed and six squares refused by step 9.
    assert sum(1 / speed for speed in speeds[:9]) < 5
    assert 25 < sum(1 / speed for speed in speeds) < 60
    session = WatchSession(spec_of())
    assert session.player.accelerating
    session.change_speed(1)
    session.resize(1)
    assert (session.player.speed, session.player.accelerating) == (4, False)


def test_coming_back_to_a_lessons_size_brings_the_lesson_back():
    lesson = find_lesson("textbook-17")
    session = WatchSession(lesson.spec(), lesson=lesson)
    for by in (1, 1, -1):
        session.resize(by)
        assert session.lesson is None and session.convention.by == "columns"
    session.resize(-1)
    assert session.lesson is lesson and session.player.current.board.attacks == 17


def test_the_command_line_holds_the_view():
    spec = spec_of(by="columns", labels="chess")
    session = WatchSession(spec, Opening(None, Panel.TREE, OverlayKind.VISITS))
    assert " ".join(shlex.split(session.command_line())[4:]) == (
        "--by columns --labels chess --panel tree --overlay visits --step 0 --paused"
    )


def test_lanes_are_titled_by_what_differs():
    algorithms = [
        "annealing:cooling=0.9,floor=0.01",
        "annealing:cooling=0.95,floor=0.01",
        "bitmask",
    ]
    session = RaceSession(race_specs(algorithms, Problem(8), 1))
    assert session.titles(12) == ["cooling=0.9", "cooling=0.95", "bitmask"]
    assert session.titles(40)[1] == "annealing cooling=0.95"


def test_a_race_parts_with_the_work_that_found_it_stuck():
    session = RaceSession([spec_of("hill-climbing:restarts=0,sideways=0"), spec_of()])
    climb = session.player.runs[0]
    climb.seek(100)
    assert f"local minimum at {(climb.stats.moves + 1) * 8 * 7};" in session.quit_message().summary
    session.player.close()


@pytest.mark.parametrize(
    ("algorithm", "first", "stuck"),
    [
        ("hill-climbing:restarts=0", "start on the given board", "so stop"),
        ("hill-climbing", "given board, then random ones", "so restart"),
    ],
)
def test_the_pseudocode_tells_of_this_run(algorithm, first, stuck):
    solver = spec_of(algorithm, start=(0,) * 8).solver
    assert solver.pseudocode[0] == first and stuck in solver.pseudocode[solver.stuck_line]


def test_a_race_on_a_board_with_no_neighbours_still_has_a_speed():
    session = RaceSession([spec_of("hill-climbing", n=1), spec_of(n=1)])
    assert session.player.speed > 0
    session.player.close()
