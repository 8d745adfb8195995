# ruff: noqa: E501
import csv
import io
import os
import signal
import subprocess
import sys
import time
import zipfile
import zlib
from pathlib import Path

import pytest

from queens_tui.helpers.errors import QueensError
from queens_tui.homework.hand_ins import Collector

EXAMPLES = Path(__file__).parents[2] / "examples"
RIGHT = (EXAMPLES / "homework.py").read_text()
WRONG = (EXAMPLES / "mistakes" / "one_diagonal.py").read_text()
HELPER = "def safe(board, col):\n" + (
    "    return all(c != col and abs(c - col) != len(board) - r for r, c in enumerate(board))\n"
)
TWO_FILES = """from helper import safe
def solve(n, board=()):
    if len(board) == n:
        return list(board)
    for col in range(n):
        if safe(board, col) and (found := solve(n, (*board, col))):
            return found
"""


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def collected(tmp_path, files):
    (archive := tmp_path / "class.zip").write_bytes(zipped(files))
    (scratch := tmp_path / "scratch").mkdir()
    collector = Collector(scratch)
    return collector.hand_ins(archive), collector.left_out


def contents(hand_in):
    return {f.relative_to(hand_in.path).as_posix(): f.read_text() for f in hand_in.files()}


UUID = "0f8fad5b-d9cb-469f-a165-70867728950e"
RECEIPT = "Name: Pat Example (p_example)\nFiles:\n\tOriginal filename: my q.py\n\tFilename: {}\n"
OLD, NEW = (f"HW_1_p_example_attempt_2026-03-0{day}-14-05-09" for day in (1, 2))


@pytest.mark.parametrize(
    ("files", "name", "id", "late", "kept"),
    [
        ({"expat_42_987_q.py": "a", "expat_42_988_my_aid-2.py": "b"}, "expat", "42", False, {"q.py": "a", "my_aid.py": "b"}),
        ({"expat_LATE_42_990_q-1.py": "a"}, "expat", "42", True, {"q.py": "a"}),
        ({f"expat_42_100_q-{UUID}.py": "a"}, "expat", "42", False, {"q.py": "a"}),
        ({"x_4_7_hw3.py": "a", "x_4_8_hw3-2.py": "b"}, "x", "4", False, {"hw3.py": "a", "hw3-2.py": "b"}),
        ({"x_4_7_part-1.py": "a", "x_4_8_part-2.py": "b"}, "x", "4", False, {"part-1.py": "a", "part-2.py": "b"}),
        ({"Default group_assignsubmission_file/q.py": "a"}, "Default group", "", False, {"q.py": "a"}),
        ({"expat_42_text.html": "a"}, "expat", "42", False, {"text.html": "a"}),
        ({"team_2_4214_903_q.py": "a", "team_2_4214_text.html": "b"}, "team_2", "4214", False, {"q.py": "a", "text.html": "b"}),
        ({"expat_42_987_8_queens.py": "a"}, "expat", "42", False, {"8_queens.py": "a"}),
        ({"expat_421_987_20231_q.py": "a"}, "expat", "421", False, {"20231_q.py": "a"}),
        ({"anon_Zx9k2_987_q.py": "a"}, "anon", "Zx9k2", False, {"q.py": "a"}),
        ({"Pat Ex_47_assignsubmission_file/q.py": "a"}, "Pat Ex", "47", False, {"q.py": "a"}),
        ({"all/Pat Ex_47_assignsubmission_file_/lib/q.py": "a"}, "Pat Ex", "47", False, {"lib/q.py": "a"}),
        ({"李伟_47_assignsubmission_file___init__.py": "a"}, "李伟", "47", False, {"__init__.py": "a"}),
        ({"HW_pat_attempt_2026-03-01-14-05-09_q.py": "a"}, "pat", "pat", False, {"q.py": "a"}),
        (
            {f"{OLD}_gone.py": "old", f"{NEW}_my20q.py": "new", f"{NEW}.txt": RECEIPT.format(f"{NEW}_my20q.py")},
            *("Pat Example", "p_example", False, {"my q.py": "new"}),
        ),
        (
            {"x_4_7_hw.zip": zipped({"hw\\q.py": "a", "__MACOSX/._q.py": "", "hw/.venv/x.py": ""})},
            *("x", "4", False, {"hw/hw/q.py": "a"}),
        ),
    ],
)  # fmt: skip
def test_a_students_latest_files_get_their_names_back(tmp_path, files, name, id, late, kept):
    (only,), _ = collected(tmp_path, files)
    assert (only.student.name, only.student.id, only.late) == (name, id, late)
    assert contents(only) == kept


@pytest.mark.parametrize(
    "names",
    [
        ["cs_101_20231_queens", "cs_101_20232_queens", "cs_102_20233_queens"],
        ["ann_2024_10_queens", "bob_2024_10_queens"],
        ["ann_2024_10_queens", "bob"],
    ],
)
def test_names_that_only_look_like_canvas_are_a_student_each(tmp_path, names):
    hand_ins, left_out = collected(tmp_path, {f"{name}.py": "a" for name in names})
    assert [(own.student.name, own.system) for own in hand_ins] == [(name, None) for name in names]
    assert not left_out


def zipped_with_stored_names(tmp_path, names, encoding, unicode_path):
    """`zipfile` writes only UTF-8, so each name replaces a stand-in of its length."""
    stored, data = [name.encode(encoding) for name in names], io.BytesIO()
    stand_ins = [bytes([ord("V") + at]) * len(name) for at, name in enumerate(stored)]
    with zipfile.ZipFile(data, "w") as archive:
        for name, raw, stand_in in zip(names, stored, stand_ins, strict=True):
            entry = zipfile.ZipInfo(stand_in.decode())
            field = b"\1" + zlib.crc32(raw).to_bytes(4, "little") + name.encode()
            entry.extra = b"up" + len(field).to_bytes(2, "little") + field if unicode_path else b""
            archive.writestr(entry, "a")
    content = data.getvalue()
    for stand_in, raw in zip(stand_ins, stored, strict=True):
        content = content.replace(stand_in, raw)
    (tmp_path / "class.zip").write_bytes(content)
    return tmp_path / "class.zip"


@pytest.mark.parametrize(
    ("name", "encoding", "unicode_path"),
    [
        ("Иван Петров", "cp866", False),
        ("山田太郎", "cp932", False),
        ("김민수", "cp949", False),
        ("Zoë Roux", "utf-8", False),
        ("张伟", "gbk", True),
    ],
)
def test_names_in_a_zip_are_read_in_their_encoding(tmp_path, name, encoding, unicode_path):
    names = [f"{name}/queens.py", f"{name}/a.txt", "pat/queens.py"]
    archive = zipped_with_stored_names(tmp_path, names, encoding, unicode_path)
    found = {own.student.name: contents(own) for own in Collector(tmp_path).hand_ins(archive)}
    assert found == {name: {"queens.py": "a", "a.txt": "a"}, "pat": {"queens.py": "a"}}


def test_the_names_of_a_zip_help_to_read_each_other(tmp_path):
    students = ["张伟", "王芳", "李娜", "刘洋", "陈静", "周杰伦", "吴秀英"]
    archive = zipped_with_stored_names(tmp_path, [f"{one}/q.py" for one in students], "gbk", False)
    assert {own.student.name for own in Collector(tmp_path).hand_ins(archive)} == set(students)


def test_one_foreign_name_leaves_the_plain_ones_as_they_are(tmp_path):
    archive = zipped_with_stored_names(tmp_path, ["al/q.py", "לוי/q.py"], "cp862", False)
    found = {own.student.name: contents(own) for own in Collector(tmp_path).hand_ins(archive)}
    assert found["al"] == {"q.py": "a"} and len(found) == 2


def test_no_name_in_a_zip_leads_out_of_the_temporary_folder(tmp_path):
    names = ["../../a.py", f"{tmp_path}/b.py", "..\\..\\..\\c.py", "C:/d.py", "x/../../../e.py"]
    inner = zipped(dict.fromkeys(names, "x"))
    collected(tmp_path, {"x_4_7_hw.zip": inner, "y_5_8_..": "x", "../z_6_9_q.py": "x"})
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class.zip", "scratch"]
    assert len(list((tmp_path / "scratch").rglob("?.py"))) == 6


@pytest.mark.parametrize(
    ("own", "problem"),
    [
        (lambda: zipped({"big": bytes(101 << 20)}), "more than 100 MB, the limit for one student"),
        (lambda: zipped({str(k): "" for k in range(2001)}), "more than 2,000 files"),
        (lambda: zipped({"a.zip": zipped({"b.zip": zipped({"q.py": ""})})}), "nested more than 2"),
        (lambda: zipped({"a/" * 30 + "q.py": ""}), "nested more than 20"),
        (lambda: zipped({"q.py": RIGHT})[:-40], "damaged"),
    ],
)
def test_one_students_bad_zip_does_not_stop_the_class(tmp_path, own, problem):
    (bad, good), _ = collected(tmp_path, {"a_1_7_hw.zip": own(), "b_2_8_q.py": "fine"})
    assert problem in bad.problem and not good.problem


def test_a_download_with_too_many_files_is_refused_before_any_is_written(tmp_path):
    with pytest.raises(QueensError, match="more than 20,000 files, the limit for a whole class"):
        collected(tmp_path, {f"a_1_{k}_q.py": "" for k in range(20_001)})
    assert not any(path.is_file() for path in (tmp_path / "scratch").rglob("*"))


CLASS = {
    "rightrae_1_11_queens.py": TWO_FILES,
    "rightrae_1_12_helper-1.py": HELPER,
    "wrongwen_LATE_2_13_queens.py": WRONG,
    "halfhal_3_14_queens.py": "def solve(n):\n    return [1, 3, 0, 2] + [0] * (n - 4)\n",
    "typedtom_4_text.html": "<p>see my mail</p>",
    "twotia_5_15_hw.zip": zipped({"a.py": RIGHT, "b.py": WRONG}),
    "brokenbo_6_16_queens.py": "def solve(n:\n",
    "notes.txt": "the teacher's own",
}


def test_every_student_gets_one_line_and_a_page_of_their_own(cli):
    Path("canvas.zip").write_bytes(zipped(CLASS))
    words = "-n 4..5 --points 5 --feedback pages -o marks.csv --json"
    ran = cli("judge", "canvas.zip", *words.split())
    students = {one["name"]: one for one in ran.json["students"]}
    points = {name: one["points"] for name, one in students.items()}
    assert points == {
        **{"rightrae": 5, "wrongwen": 0, "halfhal": 2.5, "brokenbo": 0},
        **{"typedtom": None, "twotia": None},
    }
    assert ran.code == 1 and [one["name"] for one in students.values() if one["late"]] == [
        "wrongwen"
    ]
    assert students["rightrae"]["sources"] == ["rightrae-1/queens.py"]
    assert students["typedtom"]["reason"] == "it has no program, only text.html"
    assert "hw/a.py is right; hw/b.py is right at 0 of 2 sizes" in students["twotia"]["reason"]
    assert ran.json["left_out"] == [{"source": "notes.txt", "reason": "not named after a student"}]
    with Path("marks.csv").open(encoding="utf-8-sig") as saved:
        rows = {row["name"]: row["points"] for row in csv.DictReader(saved)}
    assert rows == {name: "" if value is None else str(value) for name, value in points.items()}
    pages = {page.stem.split("-")[0]: page.read_text() for page in Path("pages").iterdir()}
    assert pages.keys() == students.keys()
    for name, page in pages.items():
        assert [one for one in students if one in page] == [name]
        assert "queens-tui-" not in page  # the temporary folder
    assert '"opening":' in pages["wrongwen"] and "Here is queens.py at step" in pages["wrongwen"]


def test_an_unpacked_download_is_marked_the_same_and_is_left_as_it_was(cli):
    files = {name: CLASS[name] for name in list(CLASS)[:2]}
    zipfile.ZipFile(io.BytesIO(zipped(files))).extractall("canvas")
    ran = cli("judge", "canvas", "-n", 4)
    assert ran.code == 0 and ran.out.splitlines()[1].split() == [
        "rightrae",
        "(1)",
        "10",
        "one",
        "right",
    ]
    assert sorted(path.name for path in Path("canvas").iterdir()) == sorted(files)


@pytest.mark.parametrize(("first", "verdict"), [([1, 3, 0, 2], "right"), ([0, 1, 2, 3], "wrong")])
def test_an_unsure_size_costs_no_points(cli, first, verdict):
    """At N = 6 it shows two of the four boards, and nothing says whether it meant to show all."""
    boards = {4: first, 6: [[1, 3, 5, 0, 2, 4], [2, 5, 1, 4, 0, 3]]}
    program = f"import random\ndef queens(n):\n    random.random()\n    return {boards}[n]\n"
    Path("ann.py").write_text(program)
    Path("export.csv").write_text("Name,Quiz\nAnn,9\n")
    words = "ann.py -n 4,6 --points 10 --gradebook export.csv --item Quiz -o up.csv --json"
    marks = cli("judge", *words.split()).json
    assert [size["verdict"] for size in marks["programs"][0]["sizes"]] == [verdict, "unsure"]
    assert marks["students"][0]["points"] is None
    assert Path("up.csv").read_text() == "Name,Quiz\nAnn,9\n"


def test_a_plain_folder_has_a_student_for_each_entry(cli):
    for name, text in {"ann/q.py": RIGHT, "bob.py": WRONG, "cy/essay.pdf": ""}.items():
        Path("class", name).parent.mkdir(parents=True, exist_ok=True)
        Path("class", name).write_text(text)
    Path("class/dee.zip").write_bytes(zipped({"q.py": RIGHT}))
    students = cli("judge", "class", "-n", 5, "--points", 1, "--json").json["students"]
    assert {s["name"]: s["points"] for s in students} == {"ann": 1, "bob": 0, "cy": None, "dee": 1}


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_ctrl_c_keeps_what_is_finished(tmp_path):
    endless = "def solve(n):\n    while True:\n        pass\n"
    (tmp_path / "c.zip").write_bytes(zipped({"a_1_7_q.py": endless, "b_2_8_q.py": RIGHT}))
    words = "-m queens_tui judge c.zip -n 4 --jobs 2 --time-limit 100 --feedback pages -o m.csv"
    with subprocess.Popen([sys.executable, *words.split()], cwd=tmp_path) as process:
        while not (tmp_path / "pages" / "b-2.html").exists() and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
    _, stopped, finished = (tmp_path / "m.csv").read_text("utf-8-sig").splitlines()
    assert process.returncode == 130 and finished.startswith("b,2,10,yes")
    assert stopped.startswith("a,1,,no") and "interrupted" in stopped
