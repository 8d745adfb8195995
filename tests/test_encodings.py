from pathlib import Path

import pytest

from queens_tui import QueensError
from queens_tui.helpers.encodings import decode, open_text

GRID = ".Q..\n...Q\nQ...\n..Q.\n"
CLASSES = [
    (["Müller"], "cp1252"),
    (["Müller"], "utf-8"),
    (["王伟"], "gbk"),
    (["Иван Петров", "Анна Смирнова"], "cp1251"),
    (["山田太郎", "佐藤花子", "鈴木一郎"], "cp932"),
    (["김민수", "이서연"], "cp949"),
]


@pytest.mark.parametrize(("names", "encoding"), CLASSES)
def test_students_names_are_kept(cli, names, encoding):
    rows = "".join(f"{name},2413\n" for name in names)
    Path("class.csv").write_bytes(f"name,answer\n{rows}".encode(encoding))
    assert [board["name"] for board in cli("check", "class.csv", "--json").json["boards"]] == names


def test_a_name_after_much_plain_text_is_kept(tmp_path):
    text = "1\n" * 1_000_000 + "Müller\n"
    (path := tmp_path / "long.txt").write_bytes(text.encode())
    assert decode(path.read_bytes()) == text
    with open_text(path) as file:
        assert list(file)[-1] == "Müller\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32", "gbk"])
@pytest.mark.parametrize("shift", range(3))
def test_the_start_of_a_long_file_may_end_amid_a_character(tmp_path, encoding, shift):
    text = "x" * shift + "这是八皇后问题的第一个解答。" * 10_000
    (tmp_path / "t").write_bytes(text.encode(encoding))
    with open_text(tmp_path / "t") as file:
        assert file.read() == text


def test_terminal_codes_are_text():
    assert decode(b"\x1b[31m2413\x1b[0m\x1a") == "\x1b[31m2413\x1b[0m\x1a"


@pytest.mark.parametrize("command", [["check"], ["convert"], ["count", "--pin"]])
def test_a_file_that_cannot_be_told_asks_for_the_option(cli, command):
    Path("grid.txt").write_bytes(GRID.encode("utf-16-le"))
    refused = cli(*command, "grid.txt")
    assert refused.code == 2 and "--encoding utf-16-le" in refused.err
    ran = cli(*command, "grid.txt", "--encoding", "utf-16-le")
    assert ran.code == 0 and ran.out == cli(*command, "grid.txt", "--encoding", "UTF_16LE").out
    assert {"check": "right", "convert": GRID, "count": "1\n"}[command[0]] in ran.out


@pytest.mark.parametrize("name", ["klingon", "hex", "rot13", ""])
def test_an_unknown_encoding_is_refused(cli, name):
    ran = cli("check", "2413", "--encoding", name)
    assert ran.code == 2 and f"no encoding {name!r}" in ran.err


def test_a_named_encoding_must_fit():
    with pytest.raises(QueensError, match="not in utf-8"):
        decode("Müller".encode("cp1252"), "utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("named", [False, True])
def test_a_byte_order_mark_is_no_part_of_the_first_line(tmp_path, encoding, named):
    (tmp_path / "t").write_bytes("\ufeffone\r\ntwo".encode(encoding))
    with open_text(tmp_path / "t", encoding if named else None) as file:
        assert list(file) == ["one\n", "two"]
    assert decode((tmp_path / "t").read_bytes(), encoding if named else None) == "one\r\ntwo"


@pytest.mark.parametrize(
    ("content", "encoding", "cause"),
    [(None, None, "no such file"), (b"\0\1\2", None, "--encoding"), (b"\xfc", "utf-8", "not in")],
)
def test_opening_names_the_file_and_the_cause(tmp_path, content, encoding, cause):
    if content:
        (tmp_path / "t.jsonl").write_bytes(content)
    refusal = pytest.raises(QueensError, match=f"t.jsonl: .*{cause}")
    with refusal, open_text(tmp_path / "t.jsonl", encoding) as file:
        file.read()
