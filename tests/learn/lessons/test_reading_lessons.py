import pytest

from queens_tui.helpers.errors import QueensError
from queens_tui.learn.lessons import open_lesson
from tests.support import DATA

SMALLEST = (DATA / "lesson-1.toml").read_text("utf-8")


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "a.toml").write_bytes(text.encode(encoding))
    return open_lesson(str(tmp_path / "a.toml"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_version_1_opens_as_editors_save_it(tmp_path, encoding, newline):
    lesson = read(tmp_path, SMALLEST.replace("\n", newline).replace("n =", "n\xa0="), encoding)
    assert (lesson.title, lesson.spec().n) == ("Dead ends", 4)
    assert (lesson.stop.step, lesson.stop.text) == (8, "Row 2 has no safe square left.")


def test_a_run_lasts_until_a_stop_names_another(tmp_path):
    stops = 'n = 6\nall = true\npanel = "tree"', "", 'algorithm = "bitmask"'
    lesson = read(tmp_path, SMALLEST + "".join(f'[[stops]]\ntext = "x"\n{one}\n' for one in stops))
    seen = [(stop.n, stop.all, stop.panel) for stop in lesson.stops[1:]]
    assert seen == [(6, True, "tree"), (6, True, None), (4, False, None)]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version = 1", "version = 2", "version = 1"),
        ("title", "titel", "needs a title"),
        ("n = 4", 'n = "four"', r"\$\.n"),
        ("step = 8", "stpe = 8", "stop 1: .*stpe"),
        ("step = 8", "step = -1", "step starts at 0"),
        ('left."', "left.", "line 8|end of document"),
        ("step = 8", "marks = [[4, 0]]", "off the board"),
        ("step = 8", "marks = [1, 2]", "marks"),
        ("step = 8", "questions = 0", "from 1 to 100"),
        ("step = 8", "play = true\npractice = true", "not both"),
        ("[[stops]]", "[stops]", "one or more"),
        ("backtracking", "backtraking", "no algorithm 'backtraking'"),
        ("backtracking", "gone.py", "gone.py, which is not a file"),
        ("n = 4", "n = 4\npin = [0, 0, -1, -1]", "stop 1"),
    ],
)
def test_a_mistake_is_named(tmp_path, old, new, cause):
    with pytest.raises(QueensError, match=cause):
        read(tmp_path, SMALLEST.replace(old, new))
