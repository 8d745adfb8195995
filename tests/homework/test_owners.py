"""Whose points a line earns, among namesakes and copies."""

import json
from pathlib import Path

import pytest

ONE_LI = "Name,ID\nLi Wei,202\nJo Day,303\nPat Example,404\n"
TWO_LIS = "Name,ID\nLi Wei,202\nJo Day,303\nLi Wei,101\n"


@pytest.fixture
def marked(cli):
    """In each file, `{0}` stands for the right line of the first sheet, and so on."""

    def run(class_list, files):
        Path("class.csv").write_text(class_list, "utf-8")
        words = "worksheet 5 -a backtracking --questions 2 --for class.csv --seed 1 -o hw"
        assert cli(*words.split()).code == 0
        lines = [sheet["line"] for sheet in json.loads(Path("hw/key.json").read_bytes())["sheets"]]
        for name, text in files.items():
            Path("in", name).parent.mkdir(parents=True, exist_ok=True)
            Path("in", name).write_text(text.format(*lines), "utf-8")
        ran = cli("check", "in", "--key", "hw/key.json", "--json")
        students = ran.json["students"]
        return {who["id"] or who["name"] for who in students if who["points"]}, students, ran.err

    return run


def canvas(**texts):
    return {f"{owner}_text.html": text for owner, text in texts.items()}


def moodle(**texts):
    return {f"{owner}_assignsubmission_file/a.txt": text for owner, text in texts.items()}


def form(*rows, heading="Name"):
    return {"form.csv": "\n".join([f"{heading},Answer", *rows])}


@pytest.mark.parametrize(
    ("class_list", "files", "credited"),
    [
        (ONE_LI, canvas(liwei_101="no sheet", liwei_202="{0}"), {"202"}),
        (ONE_LI, canvas(liwei_101="{0}", liwei_202="{0}"), {"202"}),
        (ONE_LI, canvas(liwei_101="{0}"), set()),
        (TWO_LIS, canvas(liwei_101="{0}", dayjo_303="{1}"), {"303"}),
        # Canvas's numbers are not those of the list, and one is another student's there.
        (ONE_LI, canvas(liwei_7="{0}", dayjo_202="{1}"), {"7", "202"}),
        (ONE_LI, canvas(liwei_7="no sheet", liwei_8="{0}", dayjo_9="{1}"), {"8", "9"}),
        (ONE_LI, canvas(liwei_7="{0}", liwei_8="{0}", dayjo_9="{1}"), {"9"}),
        (ONE_LI, moodle(LiWei_303="{0}"), {"303"}),
        (ONE_LI.replace(",2", ",Participant 2"), moodle(LiWei_101="{0}"), set()),
        (TWO_LIS, form("Li Wei,{0}", "Li Wei,{2}"), {"202", "101"}),
        (TWO_LIS, form("Li Wei,{0}", "Li Wei,{0}"), set()),
        (ONE_LI, form("Li Wei,{0}", "Wei Li,{0}"), {"202"}),
        (ONE_LI, form("Li Wei,a@x.org,{0}", "Li Wei,b@x.org,{0}", heading="Name,Email"), set()),
        (ONE_LI, form("Joey,303,{1}", "Li Wei,404,{0}", heading="Name,Student ID"), {"303"}),
        ("राम\nसीता\n", form("रमा,{0}", "सीता,{1}"), {"सीता"}),
        (ONE_LI, {"jo day.txt": "{1}", "zed.txt": "{0}"}, {"303"}),
        (ONE_LI, {"jo.txt": "{1}", "hw3_pat_example.txt": "{2}", "al.txt": "{0}"}, {"303", "404"}),
        (ONE_LI, {"a.txt": "{0}", "b.txt": "{0}", "c.txt": "{1}"}, {"303"}),
        (ONE_LI, {"all.txt": "Jo Day: {0}\nPat Example: {2}\nZed: {1}"}, {"404"}),
        (ONE_LI, {"all.txt": "1. {0}\n2. {1}"}, {"202", "303"}),
    ],
)
def test_points_go_only_to_a_student_who_is_beyond_doubt(marked, class_list, files, credited):
    assert marked(class_list, files)[0] == credited


GRADEBOOK = 'Student,ID\n"Example, Pat",11\n"Day, Jo",12\n"Day, Jo",13\n'


@pytest.mark.parametrize("class_list", [GRADEBOOK, "Pat Example: 11\nJo Day: 12\nJo Day: 13\n"])
@pytest.mark.parametrize(
    "files",
    [
        {"all.txt": "Example, Pat (11): {0}\nDAY, JO (12) {1}\nDay, Jo (13): {0}"},
        {"all.txt": "EXAMPLE, PAT (11)\t{0}\nDay, Jo (12)\t{1}\nDay, Jo (13)\t{1}"},
        form('"Example, Pat (11)",{0}', '"Day, Jo (12)",{1}', '"Day, Jo (13)",{1}'),
        form("Example, Pat (11),{0}", "Day, Jo (12),{1}", "Day, Jo (13),{1}"),
    ],
)
@pytest.mark.parametrize("as_folder", [True, False])
def test_a_name_is_read_as_the_sheet_prints_it(cli, marked, class_list, files, as_folder):
    _, students, notes = marked(class_list, files)
    if not as_folder:
        ran = cli("check", Path("in", *files), "--key", "hw/key.json", "--json")
        students, notes = ran.json["students"], ran.err
    assert {who["id"]: who["points"] for who in students} == {"11": 10, "12": 10, "13": None}
    assert "may have copied" not in notes


@pytest.mark.parametrize("wrap", ["\n", "\r\n", "\n> ", " \n>> ", "=\n", "\n    "])
@pytest.mark.parametrize("at", [3, 8, 10, 15])
def test_a_line_that_an_email_has_wrapped_is_whole(cli, marked, wrap, at):
    marked(ONE_LI, {"a.txt": "{0}"})
    li, jo, _ = (sheet["line"] for sheet in json.loads(Path("hw/key.json").read_bytes())["sheets"])
    li, jo = (line[:at] + wrap + line[at:] for line in (li, jo))
    for text, points in (f"Hello,\n{li}\nThanks", [10]), (f"Li Wei: {li}\nJo Day: {jo}", [10, 10]):
        Path("mail.txt").write_bytes(text.encode())
        students = cli("check", "mail.txt", "--key", "hw/key.json", "--json").json["students"]
        assert [who["points"] for who in students if who["points"] is not None] == points


def test_a_copy_is_named_beside_the_owners_own_line(marked):
    credited, students, _ = marked(ONE_LI, {"li wei.txt": "{0}", "zed.txt": "{0}"})
    assert credited == {"202"} and students[1]["name"] == "zed"
    assert "the line is from the sheet of Li Wei (202)" in students[1]["reason"]


def test_points_that_rest_on_the_line_alone_are_named(marked):
    credited, _, notes = marked(ONE_LI, {"reply.txt": "{0}"})
    assert credited == {"202"} and "may have copied: Li Wei (202)" in notes
