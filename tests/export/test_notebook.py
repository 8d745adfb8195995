"""What a notebook shows of the library's values."""

import subprocess
import sys
from xml.etree import ElementTree

import queens_tui as queens


def shown(value):
    root = ElementTree.fromstring(value._repr_svg_())
    links = [use.get("{http://www.w3.org/1999/xlink}href") for use in root.findall("{*}use")]
    words = " ".join(text.text for text in root.findall("{*}text"))
    return links.count("#queen"), links.count("#attacked"), words


def test_a_board_shows_its_queens_and_attacks():
    safe, attacked, words = shown(queens.Board.of([0, 2, None, 3]))
    assert (safe, attacked) == (1, 2) and "3 queens and 1 attack." in words


def test_a_result_shows_its_board_and_how_it_ended():
    safe, attacked, words = shown(queens.solve(6))
    assert (safe, attacked) == (6, 0) and "Solved" in words
    assert "Darker cells" in shown(queens.solve(500))[2]


def test_a_run_shows_its_step_with_the_sentence_and_picture():
    with queens.start(8) as run:
        run.seek(3)
        safe, _, words = shown(run)
        assert safe == 1 and run.sentence() in words and "solve(1)" in words
        assert shown(run.board)[0] == 1 and run.step == 3


def test_a_board_of_no_squares_is_left_to_its_text():
    assert queens.Board(0)._repr_svg_() is None and queens.solve(0)._repr_svg_() is None


def test_nothing_that_draws_is_imported_before_it_is_needed():
    code = "import sys, queens_tui as q; q.solve(4); q.Board(4); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "queens_tui.api" in modules and "queens_tui.export" not in modules
