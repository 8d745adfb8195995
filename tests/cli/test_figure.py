import shutil
import subprocess
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from queens_tui.engine.solvers import ALGORITHMS
from queens_tui.export.pictures import fonts
from queens_tui.export.pictures.figures import ACCENT, ALARM, HIGHLIGHT, SUCCESS
from tests.support import BACKTRACK, FORGOTTEN_UNDO

TEXTBOOK = "4,5,6,3,4,5,6,5"


class Picture:
    def __init__(self, path):
        self.source = path.read_text()
        self.root = ElementTree.fromstring(self.source)
        self.texts = [text.text for text in self.root.findall("{*}text")]
        links = (
            use.get("{http://www.w3.org/1999/xlink}href") for use in self.root.findall("{*}use")
        )
        self.stamps = Counter(link[1:] for link in links)

    def count(self, tag, colour):
        return sum(colour in one.attrib.values() for one in self.root.findall(f"{{*}}{tag}"))


@pytest.fixture
def drawn(cli, tmp_path):
    def draw(words, *more):
        ran = cli(*words.split(), *more, "-o", "f.svg", "--force")
        assert ran.code == 0, ran.err
        return Picture(tmp_path / "f.svg")

    return draw


@pytest.mark.parametrize("show", ["board", "picture", "code", "tree", "steps", "graph"])
def test_every_figure_in_every_format(cli, tmp_path, show):
    for format in ("svg", "png", "pdf", "tex"):
        assert cli("figure", 4, "--step", 2, "--show", show, "-o", f"f.{format}").code == 0
    assert Picture(tmp_path / "f.svg").texts
    with Image.open(tmp_path / "f.png") as image:
        assert image.convert("L").getextrema()[0] < 64
    pdf = (tmp_path / "f.pdf").read_bytes()
    assert pdf.startswith(b"%PDF") and b"/FontFile2" in pdf and b"/Subtype /Image" not in pdf
    assert r"\end{tikzpicture}" in (tmp_path / "f.tex").read_text()


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler's pdftotext and pdftoppm")
def test_a_pdf_looks_like_the_png_and_keeps_text_as_text(cli, tmp_path):
    for format in ("pdf", "png"):
        cli("convert", TEXTBOOK, "-o", f"f.{format}")
    subprocess.run(["pdftoppm", "-png", "-singlefile", "f.pdf", "read"], check=True)
    with Image.open("f.png") as png, Image.open("read.png") as pdf:
        one, other = (image.convert("L").resize((16, 16)).tobytes() for image in (png, pdf))
    assert max(abs(a - b) for a, b in zip(one, other, strict=True)) < 12
    shutil.copy(BACKTRACK, "$x_1$.py")
    cli("figure", 4, "-a", "$x_1$.py", "--show", "tree", "-o", "t.pdf")
    assert b"$x_1$" in subprocess.check_output(["pdftotext", "t.pdf", "-"])


def test_any_step_is_drawn_solved_or_not(drawn):
    assert drawn("figure 4 --step 3").stamps == {"queen": 1, "refusal": 1}
    assert drawn("figure 4").stamps == drawn("figure 4 --all").stamps == {"queen": 4}
    assert drawn("figure 3").stamps == {"origin": 1}
    assert drawn("figure --lesson textbook-17 --step 0").stamps == {"attacked": 8, "best": 8}


@pytest.mark.parametrize(
    ("words", "queens"),
    [
        (f"convert {TEXTBOOK}", 8),
        ("convert QQ../..../..../...Q", 3),
        ("convert [[0,1,2,3],[0,0,0,0],[1,1,1,1]]", 12),
        ("figure --lesson textbook-17 --step 1", 8),
        ("figure --lesson textbook-17 --steps 0..1", 16),
    ],
)
def test_plain_gives_no_answer_away(drawn, words, queens):
    assert ALARM in drawn(words).source
    plain = drawn(words, "--plain")
    assert plain.stamps == {"queen": queens}
    assert ALARM not in plain.source and "ttack" not in plain.source


def test_the_whole_tree_of_four(drawn):
    tree = drawn("figure --lesson tree-4 --show tree")
    # The key has one of each mark, and a cross is two strokes.
    assert (tree.count("circle", SUCCESS), tree.count("path", ALARM)) == (2 + 1, 2 * (4 + 1))
    assert tree.stamps == {"queen": 4 * 1 + 6 * 2 + 4 * 3 + 2 * 4}
    plain = drawn("figure --lesson tree-4 --show tree --plain")
    assert plain.stamps == tree.stamps
    assert not any(colour in plain.source for colour in (SUCCESS, ALARM, ACCENT))
    assert "file d" in drawn("figure 4 --show tree --by columns --labels chess").texts


def test_a_large_tree_is_folded_and_its_counts_add_up(drawn):
    tree = drawn("figure 8 --all --show tree --labels chess")
    folded = sum(int(text.replace(",", "")) for text in tree.texts if text[0].isdigit())
    shown = sum(len(text) == 1 and text.isalpha() for text in tree.texts)
    assert folded > 1000 and 1 + shown + folded == 2057


def test_a_strip_has_numbers_and_sentences(drawn):
    texts = drawn("figure 4 --steps 1/3..4 --labels chess").texts
    assert [text for text in texts if text.startswith("Step")] == ["Step 1", "Step 3", "Step 4"]
    assert "Place a queen at c3: no queen attacks it." in " ".join(texts)


def test_steps_as_text(cli, tmp_path):
    assert cli("figure", 4, "--steps", "3..4", "--plain", "--by", "columns").out == (
        "Step 3\nQ...\n....\n....\n....\n\nStep 4\nQ...\n....\n.Q..\n....\n"
    )
    assert cli("figure", 8, "--show", "steps", "-o", "s.txt").code == 0
    assert (tmp_path / "s.txt").read_text("utf-8").count("Step ") == 982
    changes = cli("figure", 4, "--changes").out
    assert (changes.count("Place a queen"), changes.count("Not ")) == (8, 0)


def test_the_graph_has_a_dot_for_each_value(drawn):
    graph = drawn("figure --lesson textbook-17 --step 2 --show graph")
    dots = [float(dot.get("cy")) for dot in graph.root.findall("{*}circle")][:3]
    assert (dots[1] - dots[0]) / (dots[2] - dots[0]) == pytest.approx((17 - 12) / (17 - 7), 0.01)
    assert "attacks" in graph.texts


def test_programs_are_drawn_even_where_they_break(cli, drawn, tmp_path):
    (tmp_path / "mine.py").write_text(
        "def place(board, n):\n"
        "    if len(board) == n:\n"
        "        return True\n"
        "    for col in range(n):\n"
        "        if all(abs(col - c) not in (0, len(board) - r) for r, c in enumerate(board)):\n"
        "            board.append(col)\n"
        "            if place(board, n):\n"
        "                return True\n"
        "            board.pop()\n"
        "def solve(n):\n"
        "    board = []\n"
        "    place(board, n)\n"
        "    return board\n"
    )
    assert drawn("figure 4 -a mine.py --show tree").count("circle", SUCCESS) == 2
    ran = cli("figure", "-a", FORGOTTEN_UNDO, "-o", "broken.svg")
    assert ran.code == 2 and "still has a queen" in ran.err
    assert Picture(tmp_path / "broken.svg").stamps["refusal"] == 1


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ("figure 4 --step 500", "ends after 78 steps"),
        ("figure 30 --step 3000000", "beyond --max-steps"),
        ("figure 8 --steps 0..24", "up to 24 steps"),
        ("figure 8 --show steps", "up to 24 steps"),
        ("figure 8 --changes", "up to 24 steps"),
        ("figure 21 --steps 0..1", "N up to 20"),
        ("figure --steps 0..99999999999", "up to 20,000 values"),
        ("figure --steps 5..2", "goes upwards"),
        ("figure --steps 2..3 --changes", "none of those steps"),
        ("figure --steps 1..2 --step 1", "not both"),
        ("figure --steps 1..2 --show tree", "takes one --step"),
        ("figure -a annealing --show tree", "has no search tree"),
        ("figure -a annealing --step 0 --show picture --plain", "queens only, not the picture"),
        ("figure --show code --overlay scores", "the code takes no --overlay"),
        ("figure -a min-conflicts --step 0 --show picture", "no picture at step 0"),
        ("figure --plain --overlay scores", "takes no --overlay"),
        (f"convert {TEXTBOOK} --plain --overlay scores", "takes no --overlay"),
        ("convert QQ../Q.../..../...Q --overlay scores", "cannot be scored: row 0 holds more"),
    ],
)
def test_refusals_name_their_cause(cli, tmp_path, words, problem):
    ran = cli(*words.split(), "-o", "f.svg")
    assert ran.code == 2 and problem in ran.err and not list(tmp_path.iterdir())


def test_only_boards_and_steps_are_text(cli):
    assert cli("figure", 4).out == ".Q..\n...Q\nQ...\n..Q.\n"
    assert "name one with -o" in cli("figure", "--show", "tree").err
    assert "f.doc is none of them" in cli("figure", "-o", "f.doc").err


@pytest.mark.parametrize("preset", ["local-minimum", "textbook-17"])
def test_a_lessons_board_is_the_one_at_its_stop(cli, preset):
    drawn = cli("figure", "--lesson", preset)
    assert drawn.out == cli("figure", "--lesson", preset, "--step", 0).out
    assert drawn.out != cli("figure", "--lesson", preset, "--step", 1).out


def test_a_legend_names_the_marks_that_are_drawn_and_no_others(drawn):
    words = {"safe queen", "refused square", "just placed or moved", "attacked queen"}
    assert words & set(drawn("figure 4 --step 3").texts) == {"safe queen", "refused square"}
    assert words - set(drawn("figure 4 --steps 1..3").texts) == {"attacked queen"}
    assert not words & set(drawn("figure 4 --steps 1..3 --plain").texts)


def test_a_strip_opens_on_step_0_only_if_that_has_queens(drawn):
    assert drawn("figure 4 --show steps --step 24").texts[0] == "Step 1"
    assert drawn("figure --lesson textbook-17 --show steps --step 1").texts[0] == "Step 0"
    assert drawn("figure 4 --steps 0..1").texts[0] == "Step 0"


@pytest.mark.parametrize("words", ["hill-climbing --seed 5", "annealing --seed 1", "tabu --seed 1"])
def test_every_square_without_a_queen_shows_its_score(drawn, words):
    texts = drawn(f"figure --step 4 --overlay scores -a {words}").texts
    assert sum(map(str.isdigit, texts)) == 64 - 8 + 16 + 1  # With the labels, and one in the key.


@pytest.mark.parametrize("n", [1, 8, 70])
@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_picture_stays_inside_its_figure(cli, tmp_path, algorithm, n):
    words = f"figure {n} -a {algorithm} --seed 1 --max-steps 90 --show picture -o f.svg"
    if (ran := cli(*words.split(), "--by", "columns", "--labels", "chess")).code:
        assert n != 8 or algorithm == "brute-force"
        assert "has no picture" in ran.err or "takes N up to" in ran.err
        return
    root = Picture(tmp_path / "f.svg").root
    width, height = map(float, root.get("viewBox").split()[2:])
    for one in [*root.findall("{*}text"), *root.findall("{*}rect"), *root.findall("{*}use")]:
        assert 0 <= float(one.get("x")) <= float(one.get("x")) + float(one.get("width", 0)) <= width
        assert 0 <= float(one.get("y")) <= height


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("--step 40", "solve(3)   col = 3|col|0|2|4|row-col|-2|-1|0|row+col|0|3|6"),
        ("4 -a bitmask --step 2", "cols|1|0|0|0|left|0|0|0|0|right|0|1|0|0|open|0|0|1|1"),
        ("4 -a forward-checking:order=rows --step 1", "row 1|2|next|row 2|2|row 3|2"),
        ("--lesson textbook-17", "8|-5|"),
        ("-a annealing --seed 1 --step 9", "0.422 is above 0.0175: refuse."),
        ("-a min-conflicts --seed 1", "goes to column 0, which has 0 attackers"),
        ("-a genetic --seed 1 --step 3", "parent B|0|2|7|5|0|0|4|7|23|child|2|6|6|3|0|0|4|7|25"),
        ("4 -a breadth-first --step 1", "next|2|3|4|The frontier: 4 boards"),
        ("-a beam --seed 1 --step 3", "#5: 2 attacks|#6: 2 attacks|#6: 2 attacks"),
    ],
)
def test_a_picture_has_the_numbers_of_its_step(drawn, words, wanted):
    assert wanted in "|".join(drawn(f"figure {words} --show picture").texts)


def test_the_code_has_the_line_of_its_step_lit(drawn):
    for step, line in (1, "place; mark those 3 taken"), (2, "is taken: skip the square"):
        root = drawn(f"figure 4 --step {step} --show code").root
        lit = next(box for box in root.findall("{*}rect") if box.get("fill") == HIGHLIGHT)
        top, height = float(lit.get("y")), float(lit.get("height"))
        texts = root.findall("{*}text")
        assert [one.text for one in texts if 0 < float(one.get("y")) - top < height] == [line]


@pytest.mark.parametrize("format", ["png", "pdf", "tex"])
@pytest.mark.filterwarnings("error:Glyph")
def test_chinese_letters_are_drawn_and_not_replaced(cli, tmp_path, format):
    if not fonts.font_with("八"):
        pytest.skip("needs a font with Chinese letters")
    files = set()
    for comment in ("八皇后", "回溯法"):
        (tmp_path / "p.py").write_text(f"# {comment}\n{Path(BACKTRACK).read_text()}", "utf-8")
        words = f"figure 4 -a p.py --seed 1 --step 1 --show code -o f.{format} --force"
        assert cli(*words.split()).code == 0
        files.add((tmp_path / f"f.{format}").read_bytes())
    assert len(files) == 2


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler's pdftoppm")
def test_a_pdf_has_its_letters_upright_and_in_place(cli):
    cli("figure", 4, "--step", 2, "--show", "code", "-o", "f.pdf")
    words = subprocess.check_output(["pdftotext", "-layout", "f.pdf", "-"], text=True)
    assert words.index("at step 2") < words.index("solve(row):") < words.index("also ran")


def test_a_tree_search_shades_what_its_queens_attack_unless_told_not_to(drawn):
    assert "attacked square" in drawn("figure 4 --step 3").texts
    assert "attacked square" not in drawn("figure 4 --step 3 --overlay none").texts


def test_a_letter_that_no_font_has_becomes_a_question_mark():
    assert fonts.drawable("a\U00030000é") == "a?é" or fonts.font_with("\U00030000")
