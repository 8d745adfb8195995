import sys

import pytest

CLIMB = "[0, 0, 0, 0]\n[0, 3, 0, 0]\n[1, 3, 0, 0]\n[1, 3, 0, 2]\n"
TREE = "[1]\n[1, 3]\n[1]\n[1, 4]\n[1, 4, 2]\n[2]\n[2, 4]\n[2, 4, 1]\n[2, 4, 1, 3]\n"


def drawn_by_columns(text):
    boards = [eval(line) for line in text.splitlines()]
    return "\n\n".join(
        "\n".join("".join(".Q"[col == row] for col in one) for row in range(4)) for one in boards
    )


@pytest.mark.parametrize(
    ("text", "method", "code", "said"),
    [
        (CLIMB, "hill-climbing:pick=steepest", 0, "4 boards follow the rule"),
        (drawn_by_columns(CLIMB), "hill-climbing", 0, "ends on a solution"),
        (CLIMB.replace("[1, 3, 0, 0]", "[0, 0, 0, 0]"), "hill-climbing", 1, "Board 3, on line 3"),
        (CLIMB.replace("[0, 3, 0, 0]\n", ""), "hill-climbing", 1, "changes 2 queens at once"),
        (TREE, "backtracking", 0, "9 boards follow the rule"),
        (TREE.replace("[1, 4, 2]\n", ""), "backtracking", 0, "right"),
        (TREE.replace("[1, 3]", "[1, 2]\n[1, 2, 4]"), "backtracking", 1, "row 2, column 2"),
        (TREE, "hill-climbing", 1, "is not full"),
        ("[1, 3, 0, 2]", "backtracking", 2, "two or more boards"),
    ],
)
def test_a_search_on_paper(cli, tmp_path, text, method, code, said):
    (tmp_path / "steps.txt").write_text(text)
    ran = cli("check", "steps.txt", "--as", method)
    assert ran.code == code and said in ran.out


def test_a_folder_of_searches_is_marked(cli, tmp_path):
    (tmp_path / "class").mkdir()
    for name, text in ("a.txt", CLIMB), ("b.txt", TREE), ("c.txt", "none"):
        (tmp_path / "class" / name).write_text(text)
    ran = cli("check", "class", "--as", "hill-climbing", "--json", "-o", "marks.csv")
    assert [one["result"] for one in ran.json["searches"]] == ["right", "wrong", "unreadable"]
    assert ran.code == 2 and "wrong" in (tmp_path / "marks.csv").read_text("utf-8-sig")


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_a_folder_is_searched_as_for_answers(cli, tmp_path):
    for folder in "class", "late":
        (tmp_path / folder).mkdir()
    for name in "class/10.txt", "class/2.txt", "late/3.txt":
        (tmp_path / name).write_text("[0]\n[0, 2]\n")
    (tmp_path / "class/late").symlink_to(tmp_path / "late")
    searches = cli("check", "class", "--as", "backtracking", "-n", 4, "--json").json["searches"]
    assert [one["source"] for one in searches] == [
        "class/2.txt",
        "class/10.txt",
        "class/late/3.txt",
    ]
