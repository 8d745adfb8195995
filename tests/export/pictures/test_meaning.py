"""What a picture says, read back from its SVG and its pixels by the labels on its axes."""

import io
import re
from itertools import product
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PIL import Image, ImageColor

from queens_tui.export.pictures import figures, scene_for, write_picture, write_sheet
from queens_tui.view.scene import Density, Overlay, OverlayKind, Scene, Window

SVG = "{http://www.w3.org/2000/svg}"
RISING = [[1 + 4 * row + col for col in range(4)] for row in range(4)]
SQUARES = list(product(range(4), repeat=2))
EMPTY = Scene(4, Window(0, 0, 4))


def written(format, scene):
    write_picture(stream := io.BytesIO(), format, scene)
    return stream.getvalue()


def numbers(element, *names):
    return [float(element.get(name)) for name in names]


def lightness(colour):
    return sum(ImageColor.getrgb(colour))


class Picture:
    """Places are (row, col) from the board's top left square, and whole at a square's centre."""

    def __init__(self, scene):
        self.scene, self.root = scene, ElementTree.fromstring(written("svg", scene))
        _paper, _rim, ground, *_ = self.boxes = self.root.findall(f"{SVG}rect")
        self.x, self.y = numbers(ground, "x", "y")

    def place(self, x, y):
        return round((y - self.y) / 100 - 0.5, 2), round((x - self.x) / 100 - 0.5, 2)

    def stamped(self, name):
        uses = (use for use in self.root.iter(f"{SVG}use") if f"#{name}" in use.attrib.values())
        return {self.place(*numbers(use, "x", "y")) for use in uses}

    def strokes(self, colour):
        paths = (path for path in self.root.findall(f"{SVG}path") if path.get("stroke") == colour)
        ends = ([float(n) for n in re.findall(r"-?[\d.]+", path.get("d"))] for path in paths)
        return [(self.place(*four[:2]), self.place(*four[2:])) for four in ends]

    def texts(self):
        for text in self.root.iter(f"{SVG}text"):
            x, y, size = numbers(text, "x", "y", "font-size")
            yield self.place(x, y - 0.35 * size), text.text

    def written_on(self, square):
        near = (text for at, text in self.texts() if tuple(map(round, at)) == square)
        return list(near)

    def fill(self, row, col):
        x, y = self.x + 100 * col + 50, self.y + 100 * row + 50
        for box in reversed(self.boxes):
            left, top, width, height = numbers(box, "x", "y", "width", "height")
            if left < x < left + width and top < y < top + height:
                return box.get("fill")
        raise AssertionError("off the paper")

    def pixel(self, row, col):
        if not hasattr(self, "image"):
            self.image = Image.open(io.BytesIO(written("png", self.scene)))
        scale = self.image.width / float(self.root.get("viewBox").split()[2])
        at = (self.x + 100 * col + 50) * scale, (self.y + 100 * row + 50) * scale
        return "#" + bytes(self.image.getpixel(tuple(map(round, at)))).hex()


def overlaid(kind, values=RISING, low=1, **more):
    return replace(EMPTY, overlay=Overlay(kind, "legend", values, low, 16, **more))


def test_only_attacked_queens_are_drawn_as_attacked():
    picture = Picture(scene_for([1, -1, 3, 2, 0]))
    assert picture.stamped("attacked") == {(0, 1), (2, 3), (3, 2)}
    assert picture.stamped("queen") == {(4, 0)}
    assert picture.pixel(4, 0.05) == figures.INK
    assert (picture.pixel(0.05, 1), picture.pixel(0, 0.65)) == ("#ffffff", figures.ALARM)


def test_a_large_board_has_dots_that_mean_the_same():
    picture = Picture(scene_for([0, 1, 45] + [-1] * 47))
    assert picture.stamped("attackeddot") == {(0, 0), (1, 1)}
    assert picture.stamped("dot") == {(2, 45)}


@pytest.mark.parametrize(
    ("queens", "ends", "clear"),
    [
        ([1, -1, 3, -1], ((0, 1), (2, 3)), (0.5, 2.5)),
        ([-1, 2, -1, 0], ((1, 2), (3, 0)), (1.5, 0.5)),
        ([-1, 3, -1, 3], ((1, 3), (3, 3)), (3, 2)),
    ],
)
def test_a_line_of_attack_joins_its_two_queens(queens, ends, clear):
    picture = Picture(scene_for(queens))
    assert picture.strokes(figures.ALARM) == [ends]
    middle = [(one + other) / 2 for one, other in zip(*ends, strict=True)]
    assert picture.pixel(*middle) == figures.ALARM != picture.pixel(*clear)


def test_a_move_goes_from_a_ring_to_a_lit_square():
    picture = Picture(replace(scene_for([-1, 3, -1, -1]), origin=(1, 0), last=(1, 3)))
    assert (picture.stamped("origin"), picture.stamped("queen")) == ({(1, 0)}, {(1, 3)})
    assert [at for at in SQUARES if picture.fill(*at) == figures.HIGHLIGHT] == [(1, 3)]
    dashes = picture.strokes(figures.ACCENT)
    assert len(dashes) > 2 and (dashes[0][0], dashes[-1][1]) == ((1, 0), (1, 3))


def test_a_refusal_is_a_cross_with_a_dashed_line_from_its_attacker():
    scene = replace(scene_for([1, -1, -1, -1]), refused=(2, 3), reasons=(((0, 1), (2, 3)),))
    picture = Picture(scene)
    assert (picture.stamped("refusal"), picture.stamped("queen")) == ({(2, 3)}, {(0, 1)})
    dashes = picture.strokes(figures.ALARM)
    assert len(dashes) > 2 and (dashes[0][0], dashes[-1][1]) == ((0, 1), (2, 3))


def test_only_a_solution_is_gold_and_not_if_it_is_plain():
    picture = Picture(scene_for([1, 3, 0, 2]))
    assert {at for at in SQUARES if picture.fill(*at) == figures.GOLD} == picture.stamped("queen")
    unmarked = replace(scene_for([0, 1, 2, 3]), attacked=frozenset())
    write_picture(plain := io.BytesIO(), "svg", picture.scene, plain=True)
    assert figures.GOLD.encode() not in plain.getvalue() + written("svg", unmarked)


def test_only_pinned_queens_have_a_pin():
    picture = Picture(replace(scene_for([1, 3, 0, 2]), pinned=frozenset({(1, 3)})))
    assert picture.stamped("pin") == {(1, 3)}
    assert picture.pixel(0.6, 2.6) == figures.ACCENT != picture.pixel(-0.4, 0.6)


@pytest.mark.parametrize(
    ("change", "colour", "corners"),
    [
        ({"dead_line": ((2, 0), (2, 3))}, figures.ALARM, {(2, 0), (2, 1), (2, 2), (2, 3)}),
        ({"selected": (3, 1)}, figures.ACCENT, {(3, 1)}),
    ],
)
def test_an_outline_surrounds_its_squares(change, colour, corners):
    strokes = Picture(replace(EMPTY, **change)).strokes(colour)
    assert {tuple(map(round, end)) for stroke in strokes for end in stroke} == corners


@pytest.mark.parametrize(
    ("kind", "more_is_darker"),
    [(OverlayKind.VISITS, True), (OverlayKind.SCORES, False)],
)
def test_heat_is_darker_for_more_visits_and_for_better_moves(kind, more_is_darker):
    picture = Picture(overlaid(kind))
    shades = [lightness(picture.fill(*at)) for at in SQUARES if sum(at) % 2 == 0]
    assert shades == sorted(set(shades), reverse=more_is_darker)
    assert picture.pixel(0.4, 2.4) == picture.fill(0, 2)
    assert [picture.written_on(at) for at in SQUARES] == [[str(n)] for n in range(1, 17)]


def test_an_open_square_is_far_lighter_than_one_attacked_once():
    picture = Picture(overlaid(OverlayKind.ATTACKED, [[0, 0, 1, 0]] * 4, low=0))
    assert lightness(picture.fill(0, 0)) - lightness(picture.fill(0, 2)) > 80
    assert (picture.written_on((0, 0)), picture.written_on((0, 2))) == ([], [])


@pytest.mark.parametrize(
    ("kind", "best", "struck", "number"),
    [(OverlayKind.SCORES, {(0, 2)}, set(), ["3"]), (OverlayKind.ATTACKED, set(), {(0, 2)}, [])],
)
def test_best_moves_are_circled_and_lost_squares_struck(kind, best, struck, number):
    picture = Picture(overlaid(kind, marked=frozenset({(0, 2)})))
    assert (picture.stamped("best"), picture.stamped("struck")) == (best, struck)
    assert picture.written_on((0, 2)) == number


def test_a_zoomed_window_keeps_the_whole_boards_labels_and_colours():
    queens = frozenset({(501, 22), (9, 9)})
    overlay = Overlay(OverlayKind.DIAGONALS, "")
    lines = (((490, 11), (501, 22)),)
    picture = Picture(Scene(1000, Window(500, 21, 4), queens, lines=lines, overlay=overlay))
    assert picture.stamped("queen") == {(1, 1)}
    assert picture.strokes(figures.ALARM) == [((-0.5, -0.5), (1, 1))]
    rows = {row: text for (row, col), text in picture.texts() if col < -0.5}
    columns = {col: text for (row, col), text in picture.texts() if row < -0.5}
    assert rows == {0: "500", 1: "501", 2: "502", 3: "503"}
    assert columns == {0: "21", 1: "22", 2: "23", 3: "24"}
    assert picture.written_on((2, 3)) == ["478"]
    assert (picture.fill(0, 0), picture.fill(0, 1)) == (figures.DARK, figures.LIGHT)


def test_a_density_cell_is_darker_for_more_queens_and_marked_where_it_is():
    counts = [[0, 9, 0], [1, 0, 0], [0, 0, 5]]
    density = Density(counts, attacked=frozenset({(0, 1)}), pinned=frozenset({(1, 0)}))
    picture = Picture(Scene(300, Window(0, 0, 300), density=density))
    shades = [lightness(picture.fill(*at)) for at in [(0, 1), (2, 2), (1, 0), (0, 0)]]
    assert shades == sorted(set(shades))
    assert (picture.stamped("attackeddot"), picture.stamped("pinnedcell")) == ({(0, 1)}, {(1, 0)})


def test_tikz_puts_the_queens_where_svg_does():
    scene = scene_for([1, -1, 3, 2, 0])
    picture, tex = Picture(scene), written("tex", scene).decode()
    assert re.search(r"x=([\d.]+)pt,y=-\1pt", tex)
    for name in ("queen", "attacked"):
        shifts = re.findall(rf"shift={{\(([\d.]+),([\d.]+)\)}}\]\\nq{name}\\", tex)
        places = {picture.place(100 * float(x), 100 * float(y)) for x, y in shifts}
        assert places == picture.stamped(name)


def test_a_sheet_shows_its_boards_in_reading_order():
    write_sheet(stream := io.BytesIO(), "svg", 1, [[-1], [0], [-1], [-1]])
    root = ElementTree.fromstring(stream.getvalue())
    (queen,) = root.iter(f"{SVG}use")
    labels = {text.text: numbers(text, "x", "y") for text in root.iter(f"{SVG}text")}
    x, y = numbers(queen, "x", "y")
    assert labels["1"][0] < x == labels["2"][0] and y < labels["2"][1] < labels["3"][1]
