import io
import shutil
import subprocess
from itertools import islice, permutations
from xml.etree import ElementTree

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from queens_tui.export.pictures import scene_for
from queens_tui.export.pictures.board import draw_scene
from queens_tui.export.pictures.raster import image_of
from queens_tui.export.writing import write_board, write_boards
from queens_tui.helpers.errors import QueensError
from queens_tui.view.scene import Overlay, OverlayKind, Scene, Window

QUEENS = [1, 3, -1, 1]
SCENE = scene_for(QUEENS)
VALUES = [[40 + 4 * row + col for col in range(4)] for row in range(4)]
HOSTILE = r"<b>&amp; 100% \input{x} $_^~# 解"
SVG = "{http://www.w3.org/2000/svg}"


def board_image(scene, side):
    return image_of(draw_scene(scene), side, side)


def written(format, scene):
    stream = io.BytesIO()
    write_board(stream, format, QUEENS, scene=scene)
    return stream.getvalue()


def with_overlay(kind, legend="legend", marked=()):
    return replace(SCENE, overlay=Overlay(kind, legend, VALUES, 40, 55, frozenset(marked)))


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def stamps(svg):
    uses = ElementTree.fromstring(svg).iter(f"{SVG}use")
    return sorted(use.get("{http://www.w3.org/1999/xlink}href") for use in uses)


def black_and_white(scene):
    return board_image(scene, 240).convert("L").point(lambda grey: 255 * (grey > 140))


def test_a_picture_has_coordinates_queens_and_attacks():
    assert stamps(written("svg", scene_for([1, 3, 0, 2]))) == ["#queen"] * 4
    svg = written("svg", SCENE)
    assert sorted(texts(svg)) == sorted("01230123")
    assert stamps(svg) == ["#attacked"] * 3
    assert len(ElementTree.fromstring(svg).findall(f"{SVG}path")) == 2


@pytest.mark.parametrize(
    "change",
    [
        {"attacked": frozenset()},
        {"pinned": frozenset({(0, 1)})},
        {"last": (0, 1)},
        {"origin": (2, 0)},
        {"refused": (2, 0)},
        {"reasons": (((0, 3), (2, 3)),)},
        {"selected": (2, 0)},
        {"dead_line": ((2, 0), (2, 3))},
    ],
    ids=lambda change: next(iter(change)),
)
def test_every_mark_shows_in_black_and_white(change):
    marked = black_and_white(replace(SCENE, **change))
    assert ImageChops.difference(black_and_white(SCENE), marked).histogram()[255] > 50


@pytest.mark.parametrize("kind", [OverlayKind.SCORES, OverlayKind.VISITS])
def test_an_overlay_shows_its_numbers(kind):
    assert {"40", "55", "legend"} <= set(texts(written("svg", with_overlay(kind))))
    assert rb"\sffamily 55}" in written("tex", with_overlay(kind))


def test_diagonals_and_coordinates_are_those_of_the_whole_board():
    overlay = Overlay(OverlayKind.DIAGONALS, "")
    scene = Scene(1000, Window(500, 20, 4), overlay=overlay, reasons=(((0, 0), (9, 9)),))
    svg = written("svg", scene)
    assert {"500", "23", "480"} <= set(texts(svg))
    assert b"<path" not in svg


def test_a_legend_stays_text():
    scene = with_overlay(OverlayKind.SCORES, HOSTILE)
    assert HOSTILE in texts(written("svg", scene))
    assert rb"\input" not in written("tex", scene)


@pytest.mark.parametrize("n", [0, 1, 50, 200_000])
def test_every_size_gives_a_small_picture(n):
    for format in ("svg", "tex", "png"):
        stream = io.BytesIO()
        write_board(stream, format, np.arange(n, dtype=np.int32))
        assert 0 < stream.tell() < 500_000
    assert Image.open(stream).width == 1200


def test_a_huge_board_is_a_density_picture_that_marks_attacks():
    queens = np.concatenate([np.arange(1, 6400, 2), np.arange(0, 6400, 2)])
    assert stamps(written("svg", scene_for(queens))) == []
    queens[-1] = queens[0]
    svg = written("svg", scene_for(queens))
    assert set(stamps(svg)) == {"#attackeddot"}
    assert any("100 x 100 squares" in text for text in texts(svg))


@pytest.mark.parametrize("side", [16, 333])
def test_a_frame_has_the_size_asked_for(side):
    assert board_image(with_overlay(OverlayKind.VISITS), side).size == (side, side)


def test_a_sheet_numbers_its_boards_up_to_a_limit():
    stream = io.BytesIO()
    write_boards(stream, "svg", 5, islice(permutations(range(5)), 100))
    assert texts(stream.getvalue()) == [str(number) for number in range(1, 101)]
    with pytest.raises(QueensError, match="up to 100 boards"):
        write_boards(io.BytesIO(), "png", 15, permutations(range(15)))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_latex_compiles_the_tikz_to_one_page(tmp_path):
    scene = replace(with_overlay(OverlayKind.SCORES, HOSTILE, [(2, 0)]), last=(0, 1), origin=(0, 3))
    (tmp_path / "board.tex").write_bytes(written("tex", scene))
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "board.tex"]
    assert b"(1 page" in subprocess.check_output(command, cwd=tmp_path)
