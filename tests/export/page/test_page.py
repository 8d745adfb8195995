import base64
import io
import json
import re
import zlib
from itertools import combinations, product

import pytest
from msgspec.structs import replace

from queens_tui.engine.runs.run import Run
from queens_tui.engine.solvers import ALGORITHMS
from queens_tui.export import page
from queens_tui.export.page import pictures
from queens_tui.export.pictures import svg
from queens_tui.export.pictures.tree import draw_tree
from queens_tui.export.run_figures import picture_of
from queens_tui.export.steps import played
from queens_tui.learn.lessons import COURSE, find_lesson
from queens_tui.view.scene import OverlayKind
from queens_tui.view.tree import tree_view
from tests.support import FORGOTTEN_UNDO, ROOT, spec_of

MISTAKES = ROOT / "examples" / "mistakes"
COLOUR = r'(?:fill|stroke)="(#\w+)"'
SQUARES = list(product(range(6), repeat=2))


def page_in(path):
    return json.loads(re.search(r'application/json">(.*?)</script>', path.read_text("utf-8"))[1])


def recording_in(path):
    return page_in(path)["runs"][0]


def attack(first, second):
    down, across = abs(first[0] - second[0]), abs(first[1] - second[1])
    return 0 in (down, across) or down == across


def named(board, marks):
    """Each as its kind, its row and column, and any number that it shows."""
    symbols = board["symbols"]
    texts = [re.findall(r">([^<]+)</text>", symbol["svg"]) for symbol in symbols]
    return [[symbols[at]["kind"], row, col, *texts[at]] for at, row, col in marks]


def marks_at(recording, step):
    shown = set()
    for toggled, *_ in recording["steps"][: step + 1]:
        shown ^= set(toggled)
    return named(recording["board"], [recording["marks"][number] for number in shown])


def places(marks, *kinds):
    return {(row, col) for kind, row, col, *_ in marks if kind in kinds}


def sentences_of(recording):
    return [recording["texts"][step[1]] for step in recording["steps"]]


def pictures_of(recording, panel):
    """The elements of each step's picture, or the number that says why it has none."""
    held = json.loads(zlib.decompress(base64.b64decode(recording["pictures"])))
    return [
        number if number < 0 else [held["shapes"][at] for at in held["pictures"][number][-1]]
        for number in held["steps"][panel]
    ]


@pytest.fixture
def recorded(cli, tmp_path):
    def record(words, *more):
        cli("record", *words.split(), *more, "-o", "r.html", "--force")
        return recording_in(tmp_path / "r.html")

    return record


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_changes_add_up_to_the_board_of_every_step(cli, tmp_path, algorithm):
    cli("record", 6, "-a", algorithm, "--seed", 1, "--max-steps", 80, "-o", "r.html")
    recording = recording_in(tmp_path / "r.html")
    assert len(recording["steps"]) > 2
    with Run(spec_of(algorithm, 6)) as run:
        for step, (_, sentence, *_) in enumerate(recording["steps"]):
            run.seek(step)
            marks, queens = marks_at(recording, step), set(run.board.squares())
            assert places(marks, "queen", "attacked") == queens
            assert places(marks, "solved") == (queens if run.board.solved else set())
            if run.narrator.overlay == "attacked" and not run.board.solved:
                attacked = {s for s in SQUARES if any(attack(s, q) for q in queens)}
                assert places(marks, "shadow") == attacked - queens
            assert recording["texts"][sentence].startswith(run.sentence())


def test_a_swap_has_two_moves_and_tabu_squares_their_tenure(cli, tmp_path):
    cli("record", 8, "-a", "tabu:moves=swap", "--seed", 1, "--max-steps", 2, "-o", "r.html")
    marks = marks_at(recording_in(tmp_path / "r.html"), 2)
    assert [mark[0] for mark in marks].count("move") == 2
    assert [mark[-1] for mark in marks if mark[0] == "tabu"] == ["t5", "t5"]


def test_the_page_of_eight_queens_is_small_and_states_its_limit(cli, tmp_path):
    assert cli("record", 8, "-o", "r.html").code == 0
    assert len(recording_in(tmp_path / "r.html")["steps"]) == 983
    assert (tmp_path / "r.html").stat().st_size < 300_000
    assert "up to 20,000 steps" in (tmp_path / "r.html").read_text("utf-8")


def test_a_longer_run_is_cut_at_the_limit_and_says_so(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(page, "MAX_STEPS", 30)
    ran = cli("record", 8, "-o", "r.html")
    assert ran.code == 1 and "limit of 30 steps" in ran.err
    assert "limit of 30 steps" in "".join(recording_in(tmp_path / "r.html")["texts"])


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ("65", "N up to 64"),
        ("8 --max-steps 20001", "up to 20,000 steps"),
        ("17 --overlay scores", "overlay for N up to 16"),
    ],
)
def test_limits_are_refused(cli, tmp_path, words, problem):
    ran = cli("record", *words.split(), "-o", "r.html")
    assert ran.code == 2 and problem in ran.err and not list(tmp_path.iterdir())


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_step_has_the_picture_and_tree_of_a_run_that_stands_there(recorded, algorithm):
    recording = recorded("6 --seed 1 --max-steps 60 -a", algorithm)
    assert recording["panels"] or algorithm == "brute-force"
    with Run(spec_of(algorithm, 6)) as run:
        for panel in recording["panels"]:
            drawn = pictures_of(recording, panel)
            assert any(one != -1 for one in drawn)
            for step, elements in enumerate(drawn):
                run.seek(step)
                wanted = picture_of(run)
                if panel == "tree":
                    view = tree_view(run, pictures._TREE_ROOM, None)
                    wanted = view and draw_tree("The tree", view, run.narrator.names, small=True)
                assert elements == (list(map(svg.element, wanted.shapes)) if wanted else -1)


def test_pictures_stop_at_their_limit_but_the_last_is_kept(recorded, monkeypatch):
    monkeypatch.setattr(pictures, "MAX_SHAPES", 500)
    drawn = pictures_of(recorded("4"), "tree")
    assert drawn[-2] == -2 and isinstance(drawn[1], list) and isinstance(drawn[-1], list)


def test_the_square_just_left_shows_its_score(recorded):
    marks = marks_at(recorded("-a hill-climbing --seed 5 --overlay scores"), 4)
    assert ["origin", 2, 6] in marks and ["number", 2, 6, "1"] in marks
    assert ["least", 2, 6] in marks and "best" not in {mark[0] for mark in marks}


@pytest.mark.parametrize("algorithm", ["annealing", "tabu"])
def test_refused_and_tabu_squares_show_their_scores(recorded, algorithm):
    recording = recorded("--seed 1 --overlay scores --max-steps 12 -a", algorithm)
    for step in range(1, 13):
        marks = marks_at(recording, step)
        assert len(places(marks, "number")) == 64 - 8


def test_a_solved_board_has_no_best_move(recorded):
    recording = recorded("-a hill-climbing --seed 5 --overlay scores")
    assert not {"best", "least"} & {mark[0] for mark in marks_at(recording, 99)}
    assert "best" in {mark[0] for mark in marks_at(recording, 1)}


@pytest.mark.parametrize(
    "words",
    [
        "-a forward-checking:propagate=arcs",
        "-a tabu --overlay scores",
        "-a min-conflicts:start=random",
        "--overlay visits",
        "--overlay sums",
    ],
)
def test_the_key_has_every_mark_in_the_colours_of_the_board(recorded, words):
    board = recorded(f"8 --seed 1 --max-steps 30 {words}")["board"]
    key, drawn = dict(board["key"]), {}
    for symbol in board["symbols"]:
        assert symbol["meaning"] or symbol["kind"] == "ground"
        used = re.findall(r'href="#(\w+)"', symbol["svg"])
        figures = [re.search(f'<g id="{name}">.*?</g>', board["figures"])[0] for name in used]
        colours = set(re.findall(COLOUR, "".join([symbol["svg"], *figures])))
        drawn.setdefault(symbol["meaning"], []).append(colours)
    assert set(key) == set(drawn) - {""}
    for meaning, sample in key.items():
        shown = set(re.findall(COLOUR, sample)[1:])  # The first is the square under it.
        assert shown and any(shown <= colours for colours in drawn[meaning])


def test_a_square_that_arc_consistency_removes_has_one_meaning(recorded):
    marks = marks_at(recorded("-a forward-checking:propagate=arcs"), 3)
    there = [mark for mark in marks if mark[1:3] == [5, 2] and mark[0] != "ground"]
    assert there == [["unsupported", 5, 2, "!7"]]


def test_min_conflicts_shows_the_attackers_along_its_row(recorded):
    marks = marks_at(recorded("-a min-conflicts:start=random --seed 1"), 2)
    with Run(spec_of("min-conflicts:start=random", seed=1)) as run:
        run.seek(2)
        wanted = [["number", 1, col, str(run.board.conflicts(1, col))] for col in range(8)]
    assert sorted(mark for mark in marks if mark[0] == "number") == wanted


def test_a_graph_marks_dead_ends_and_restarts(recorded):
    assert recorded("4")["deadEnds"] == [4, 12]
    recording = recorded("-a hill-climbing:sideways=0 --seed 1")
    restarts = [at for at, said in enumerate(sentences_of(recording)) if "estart" in said]
    assert restarts and recording["restarts"] == restarts


def test_writing_reports_its_progress():
    reports = []
    with played(spec_of(), 0, 2000, OverlayKind.NONE) as playback:
        page.write_page(io.BytesIO(), playback, progress=lambda *report: reports.append(report))
    assert reports == [(250, 983), (500, 983), (750, 983)]


def test_a_search_for_all_ends_on_its_first_solution(recorded):
    recording = recorded("4 --all")
    queens = {tuple(place) for kind, *place in marks_at(recording, 99) if kind == "queen"}
    assert queens == set(enumerate([1, 3, 0, 2]))
    assert "solution 1 of 2" in sentences_of(recording)[-1]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("one_diagonal", "It goes deeper"),
        ("no_copy", "without a copy"),
        ("stale_set", "still holds"),
    ],
)
def test_a_wrong_program_is_diagnosed_once_and_is_never_solved(recorded, name, cause):
    recording = recorded("5 -a", MISTAKES / f"{name}.py")
    sentences = sentences_of(recording)
    assert " ".join(sentences).count(cause) == 1 and cause in sentences[recording["mistake"]]
    assert recording["ending"] == "wrong" and "Solved" not in " ".join(sentences)


def test_a_broken_rule_is_the_mistake_of_a_generator(recorded):
    recording = recorded("-a", FORGOTTEN_UNDO)
    assert (recording["mistake"], recording["ending"]) == (len(recording["steps"]) - 1, "error")


@pytest.mark.parametrize("name", COURSE)
def test_a_lessons_page_has_every_stop_with_its_text_and_board(cli, tmp_path, name):
    assert cli("record", "--lesson", name, "-o", "l.html").code == 0
    held, lesson = page_in(tmp_path / "l.html"), find_lesson(name)
    for at, (stop, written) in enumerate(zip(lesson.stops, held["stops"], strict=True)):
        recording, names = held["runs"][written["run"]], stop.problem().names
        assert written["text"] == names.reword(stop.page_text)
        assert bool(written["exercise"]) == (stop.play or stop.practice)
        assert (recording["mistake"] is not None) == (name == "mistakes")
        marks = marks_at(recording, stop.step - recording["first"])
        with Run(replace(lesson, at=at).spec()) as run:
            run.seek(stop.step)
            queens = {names.seen(square) for square in enumerate(run.answer) if square[1] >= 0}
            has_attacks = run.board.attacks > 0
        if stop.n > 64:
            assert bool(places(marks, "attacked-cell")) == has_attacks
            assert len(marks) > min(stop.n / 2, 2000) and len(recording["steps"]) <= 200
        else:
            assert places(marks, "queen", "attacked") == queens


def test_the_whole_course_is_one_page_that_names_no_key(cli, tmp_path):
    assert cli("record", "--lesson", "all", "-o", "l.html").code == 0
    stops, lessons = page_in(tmp_path / "l.html")["stops"], list(map(find_lesson, COURSE))
    wanted = [(lesson.title, at + 1) for lesson in lessons for at in range(len(lesson.stops))]
    assert [(stop["lesson"], stop["number"]) for stop in stops] == wanted
    misfits = r"[Pp]ress (?!the \w+ button|→|←)|blue queen|green squares|terminal|\{\{|left out"
    assert [stop["text"] for stop in stops if re.search(misfits, stop["text"])] == []
    ran = cli("record", "--lesson", "all", "-o", "l.gif")
    assert ran.code == 2 and "is for a page" in ran.err


def lesson_page(cli, tmp_path, top, *stops):
    written = "".join(f'[[stops]]\ntext = "a"\n{stop}\n' for stop in stops)
    (tmp_path / "l.toml").write_text(f'version = 1\ntitle = "T"\n{top}\n{written}')
    assert cli("record", "--lesson", "l.toml", "-o", "l.html", "--force").code == 0
    return page_in(tmp_path / "l.html")


@pytest.mark.parametrize("by", ["rows", "columns"])
def test_a_pages_questions_have_the_best_moves_and_a_reason_against_the_rest(cli, tmp_path, by):
    top = f'n = 6\nby = "{by}"\nalgorithm = "hill-climbing"'
    exercise = lesson_page(cli, tmp_path, top, "practice = true")["stops"][0]["exercise"]
    assert len(exercise["questions"]) == 10
    line = int(by == "columns")
    for question in exercise["questions"]:
        queens = places(named(exercise["board"], question["marks"]), "queen", "attacked")
        boards = {s: {q for q in queens if q[line] != s[line]} | {s} for s in SQUARES}
        left = {s: attacks_of(boards[s]) for s in SQUARES if s not in queens}
        best = {square for square in left if left[square] == min(left.values())}
        may_go_sideways = "If every move adds attacks" in question["prompt"]
        assert ("it must move" in question["prompt"]) == may_go_sideways
        if min(left.values()) >= attacks_of(queens) + may_go_sideways:
            best = queens
        right = {divmod(int(at), 6): marks for at, (_, marks) in question["right"].items()}
        assert set(right) == best
        for square, marks in right.items():
            assert places(named(exercise["board"], marks), "queen", "attacked") == boards[square]
        for square in set(left) - best:
            text, _ = question["wrong"][str(6 * square[0] + square[1])]
            assert f"That leaves {left[square]} attack" in exercise["texts"][text]


def attacks_of(queens):
    return sum(attack(*pair) for pair in combinations(queens, 2))


@pytest.mark.parametrize(
    ("top", "stop", "why"),
    [
        ("n = 11", "play = true", "N up to 10"),
        ('algorithm = "beam"', "practice = true", "no question"),
    ],
)
def test_an_exercise_that_a_page_cannot_hold_is_named(cli, tmp_path, top, stop, why):
    (written,) = lesson_page(cli, tmp_path, top, stop)["stops"]
    assert written["exercise"] is None and why in written["text"]


def test_stops_with_different_changes_have_their_own_runs(cli, tmp_path):
    held = lesson_page(cli, tmp_path, "n = 4", "step = 2", 'step = 2\nat = [[1, "0,2"]]')
    first, second = (sentences_of(held["runs"][stop["run"]]) for stop in held["stops"])
    assert first[1] == second[1] and first[2] != second[2]


def test_a_lessons_program_needs_trust_even_at_a_later_stop(cli, tmp_path):
    (tmp_path / "p.py").write_text("open('ran', 'w')")
    start = 'version = 1\ntitle = "T"\n[[stops]]\ntext = "a"\nn = 4\n[[stops]]\ntext = "b"\n'
    (tmp_path / "l.toml").write_text(start + 'algorithm = "p.py"')
    ran = cli("record", "--lesson", "l.toml", "-o", "l.html")
    assert ran.code == 2 and "stop 2: " in ran.err and "add --trust" in ran.err
    assert not (tmp_path / "ran").exists() and not (tmp_path / "l.html").exists()


def test_a_mistake_after_the_first_solution_is_on_the_page(recorded, tmp_path):
    source = (MISTAKES / "stale_set.py").read_text()
    undone = "cols.remove(col)\n            if row or col != 2: rising.remove(row + col)"
    (tmp_path / "p.py").write_text(source.replace("cols.remove(col)", undone))
    recording = recorded("5 -a p.py")
    solved = sentences_of(recording).index("No queen on this board attacks another.")
    assert solved < recording["mistake"] < len(recording["steps"])
