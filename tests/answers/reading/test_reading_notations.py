"""Each notation, for right and wrong boards of several sizes."""

import json

import pytest

from queens_tui.answers.reading import read_boards


def joined(queens, separator, base=0):
    return separator.join(str(col + base) for col in queens)


def each(queens, pattern, separator, base=0):
    return separator.join(pattern.format(row + base, col + base) for row, col in enumerate(queens))


def cells(queens, queen="Q", *blanks):
    blanks = blanks or "."
    sides = range(len(queens))
    return [
        [queen if col == queens[row] else blanks[(row + col) % len(blanks)] for col in sides]
        for row in sides
    ]


def grid(queens, *symbols, between="", line="{}"):
    n = len(queens)
    return "\n".join(
        line.format(between.join(row), zero=y, one=y + 1, rank=n - y, letter=chr(65 + y))
        for y, row in enumerate(cells(queens, *symbols))
    )


def boxes(queens, rule, *symbols, line="| {} |", between=" | "):
    rows = grid(queens, *symbols, between=between, line=line).split("\n")
    return f"{rule}\n" + "".join(f"{row}\n{rule}\n" for row in rows)


def axis(queens, separator, base=0):
    return joined(range(len(queens)), separator, base)


def files(queens, separator=" "):
    return separator.join(chr(97 + col) for col in range(len(queens)))


def chess(queens, separator, prefix=""):
    n = len(queens)
    return separator.join(f"{prefix}{chr(97 + col)}{n - row}" for row, col in enumerate(queens))


def matrix(queens):
    return [[int(cell) for cell in row] for row in cells(queens, "1", "0")]


def strings(queens):
    return grid(queens).split("\n")


def lines(rows):
    return "\n".join(map(str, rows))


LISTS = {
    "python": str,
    "tuple": lambda q: f"({joined(q, ', ')})",
    "c": lambda q: f"int q[{len(q)}] = {{{joined(q, ',')}}};",
    "angles": lambda q: f"<{joined(q, ', ')}>",
    "lisp": lambda q: f"({joined(q, ' ')})",
    "r": lambda q: f"[1] {joined(q, ' ')}",
    **{f"apart by {gap!r}": lambda q, gap=gap: joined(q, gap) for gap in " ,;\t|-/\n"},
    "arrows": lambda q: joined(q, " -> "),
    "dashes": lambda q: joined(q, " - "),
    "chinese commas": lambda q: f"【{joined(q, '、')}】",
    "trailing comma": lambda q: joined(q, ",") + ",",
    "numpy": lambda q: f"array([{joined(q, ', ')}], dtype=int32)",
    "numpy floats": lambda q: f"[{joined(q, '. ')}.]",
    "numpy scalars": lambda q: "[" + each(q, "np.int64({1})", ", ") + "]",
    "strings": lambda q: str([str(col) for col in q]),
    "indented json": lambda q: json.dumps(q, indent=2),
    "in an object": lambda q: json.dumps({"size": len(q), "board": q, "time": 0.5}),
    "wrapped": lambda q: f"[{joined(q[:2], ', ')},\n {joined(q[2:], ', ')}]",
    "prolog": lambda q: f"?- queens({len(q)}, Qs).\nQs = [{joined(q, ',')}] .",
    "repl": lambda q: f">>> solve({len(q)})\n{q}\n>>> ",
    "notebook": lambda q: f"In [3]: solve({len(q)}, 0)\nOut[3]: {q}",
    "sentence": lambda q: f"Hi! My answer to question 2 is {joined(q, ', ')}. Thanks :)",
    "numbered": lambda q: f"1. {joined(q, ' ')}",
    "bullet": lambda q: f"- `{q}`",
    "remark": lambda q: f"Solution #1 (found in 3 ms): {joined(q, ' ')} (0 conflicts)",
    "commented": lambda q: f"# not [0, 1, 2, 3]\n{q}  // 2, 3, 4, 5 failed",
    "named": lambda q: f"Ann Lee,{joined(q, ',')}",
    "quoted cell": lambda q: f'name,answer,mark\nAnn,"{q}",7',
    "header": lambda q: f"id,{each(q, 'q{0}', ',')},seconds\n7,{joined(q, ',')},0.2",
    "titled columns": lambda q: f"{each(q, 'Row {0}', ';', 1)}\n{joined(q, ';')}",
    "pandas csv": lambda q: f",{axis(q, ',')}\n0,{joined(q, ',')}",
    "two rows": lambda q: f"row,{axis(q, ',')}\ncol,{joined(q, ',')}",
    "column header": lambda q: "column\n" + joined(q, "\n"),
    "after its size": lambda q: f"{len(q)}\n{joined(q, ' ')}",
}
SQUARES = {
    "dict": lambda q: str(dict(enumerate(q))),
    "json dict": lambda q: json.dumps(dict(enumerate(q)), indent=1),
    "java map": lambda q: "{" + each(q, "{}={}", ", ", 1) + "}",
    "named keys": lambda q: "{" + each(q, "'Q{}': {}", ", ") + "}",
    "yaml": lambda q: each(q, "{}: {}", "\n"),
    "variables": lambda q: each(q, "x{} = {}", "\n"),
    "subscripts": lambda q: each(q, "queens[{}] = {};", "\n", 1),
    "minizinc": lambda q: "q = [" + each(q, "{}: {}", ", ", 1) + "];\n----------",
    "tuples": lambda q: str(list(enumerate(q))),
    "set": lambda q: str(set(enumerate(q))),
    "nested lists": lambda q: json.dumps(list(enumerate(q))),
    "bare tuples": lambda q: each(q, "({},{})", " ", 1),
    "commas": lambda q: each(q, "{},{}", " "),
    "a pair a line": lambda q: each(q, "{} {}", "\n"),
    "labelled pairs": lambda q: each(q, "Queen {0}: ({0}, {1})", "\n", 1),
    "facts": lambda q: "Answer: 1\n" + each(q, "queen({},{})", " ", 1) + "\nSATISFIABLE",
    "words": lambda q: each(q, "Queen {0} is in row {0}, column {1}.", "\n", 1),
    "numbered queens": lambda q: each(q, "Queen {} is in column {}", "\n", 1),
    "r1c1": lambda q: each(q, "R{}C{}", " ", 1),
    "prolog": lambda q: "S = [" + each(q, "{}/{}", ", ", 1) + "]",
    "named tuples": lambda q: "[" + each(q, "Pos(row={}, col={})", ", ") + "]",
    "java points": lambda q: "[" + each(q, "java.awt.Point[x={1},y={0}]", ", ") + "]",
    "row to column": lambda q: each(q, "Row {} -> Col {}", "\n"),
    "records": lambda q: json.dumps([{"col": c, "row": r} for r, c in enumerate(q)]),
    "table": lambda q: "row,col\n" + each(q, "{},{}", "\n"),
    "swapped table": lambda q: "Queen;Column;Row\n" + each(q, "{0};{1};{0}", "\n", 1),
    "markdown": lambda q: "| Row | Column |\n|---|---|\n" + each(q, "| {} | {} |", "\n"),
    "algebraic": lambda q: chess(q, " "),
    "algebraic capitals": lambda q: "Queens: " + chess(q, ", ").upper(),
    "algebraic pieces": lambda q: chess(q, "\n", "Q"),
    "algebraic strings": lambda q: str(chess(q, " ").split()),
    "csplib": lambda q: f"letting n = {len(q)}\nletting init = {json.dumps(list(enumerate(q)))}",
}
SYMBOLS = [
    *("Q.", "Q-", "Q#", "Q*", "Q0", "X.", "XO", "OX", "*-", "#.", "+-", "10", "1.", "80"),
    *("♛·", "■□", "@_", "ab", "皇口", "q_", "o-", "Q.+", "♕□■", "👑⬜⬛", "X.:"),
]
GRIDS = {
    **{
        f"{symbols} {between!r}": lambda q, s=symbols, b=between: grid(q, *s, between=b)
        for symbols in SYMBOLS
        for between in ("", " ")
    },
    "words": lambda q: grid(q, "True", "False", between=" "),
    "wide cells": lambda q: grid(q, "QQ", "--", between=" "),
    "brackets": lambda q: grid(q, "[Q]", "[ ]"),
    "bars": lambda q: grid(q, "Q", "_", between="|", line="|{}|"),
    "inner bars": lambda q: grid(q, "Q", ".", between=" | "),
    "inner bars and spaces": lambda q: grid(q, "Q", " ", between=" | "),
    "walls": lambda q: grid(q, "Q", ".", line="|{}|"),
    "frame": lambda q: f"+{'-' * (2 * len(q) + 1)}+\n{grid(q, between=' ', line='| {} |')}\n+---+",
    "rules": lambda q: f"{'=' * len(q)}\n{grid(q)}\n{'=' * len(q)}",
    "dashed rules": lambda q: f"{'-' * len(q)}\n{grid(q, 'Q', '-')}\n{'-' * len(q)}",
    "boxes": lambda q: boxes(q, "+---" * len(q) + "+", "Q", " "),
    "chequered boxes": lambda q: boxes(q, "----", " Q ", "   ", "###", line="|{}|", between="|"),
    "drawn boxes": lambda q: boxes(q, "├───" * len(q) + "┤", "♛", " ").replace("|", "│"),
    "chess diagram": lambda q: boxes(q, "  +--+", "Q", " ", line="{rank} | {} |") + files(q, "   "),
    "axes": lambda q: f"  {axis(q, ' ')}\n" + grid(q, between=" ", line="{zero} {}"),
    "tight axes": lambda q: f"  {files(q, '')}\n" + grid(q, line="{rank} {}"),
    "both axes": lambda q: grid(q, between=" ", line="{rank} {} {rank}") + f"\n  {files(q)}",
    "right axis": lambda q: grid(q, between=" ", line="{} {rank}"),
    "letter axis": lambda q: f"  {axis(q, ' ', 1)}\n" + grid(q, between=" ", line="{letter} {}"),
    "barred axis": lambda q: (
        f"   {axis(q, ' ')}\n  +--\n" + grid(q, between=" ", line="{zero}| {}")
    ),
    "row labels": lambda q: grid(q, between=" ", line="Row {one}: {}"),
    "numbered lines": lambda q: grid(q, line="{one}. {}"),
    "double spaced": lambda q: grid(q, between=" ").replace("\n", "\n\n"),
    "quoted mail": lambda q: grid(q, line="> {}"),
    "fenced": lambda q: f"Q1:\n```text\n{grid(q)}\n```\nOK",
    "short title": lambda q: f"N={len(q)}\n{grid(q)}\n1",
    "colours": lambda q: grid(q, "\x1b[31mQ\x1b[0m", "."),
    "one line": lambda q: " ".join(strings(q)),
    "leetcode": lambda q: f"Input: n = {len(q)}\nOutput: {json.dumps([strings(q)])}",
    "python strings": lambda q: str(strings(q)),
    "java strings": lambda q: f"[[{', '.join(strings(q))}]]",
    "a string a line": lambda q: grid(q, line='"{}",'),
    "characters": lambda q: str(cells(q)),
    "characters by line": lambda q: lines(cells(q)),
    "nested matrix": lambda q: str(matrix(q)),
    "matrix by line": lambda q: lines(matrix(q)),
    "numpy matrix": lambda q: "[" + grid(q, "1.", "0.", between=" ", line=" [{}]")[1:] + "]",
    "float matrix": lambda q: grid(q, "1.0", "0.0", between=","),
    "latex": lambda q: (
        "\\begin{bmatrix}\n" + grid(q, "1", "0", between=" & ", line="{} \\\\") + "\n\\end{bmatrix}"
    ),
    "latex table": lambda q: grid(q, "Q", " ", between=" & ", line="{} \\\\ \\hline"),
    "r matrix": lambda q: (
        f"     {each(q, '[,{0}]', ' ', 1)}\n"
        + grid(q, "1", "0", between="    ", line="[{one},]    {}")
    ),
    "matlab": lambda q: "[" + grid(q, "1", "0", between=" ").replace("\n", "; ") + "]",
    "minizinc 2d": lambda q: "[" + grid(q, "true", "false", between=", ", line="| {}") + "\n|]",
    "csv": lambda q: grid(q, "1", "0", between=","),
    "csv with gaps": lambda q: grid(q, "Q", "", between=","),
    "tsv with gaps": lambda q: grid(q, "1", "", between="\t"),
    "quoted csv": lambda q: grid(q, '"1"', '"0"', between=";"),
    "padded csv": lambda q: (
        f"My board{',' * len(q)}\n" + grid(q, "1", "0", between=",", line="{},")
    ),
    "csv with axes": lambda q: (
        f",{axis(q, ',')}\n" + grid(q, "1", "0", between=",", line="{zero},{}")
    ),
    "csv with a header": lambda q: f"{axis(q, ',', 1)}\n" + grid(q, "1", "0", between=","),
    "csv with names": lambda q: (
        f"row,{each(q, 'c{0}', ',')}\n" + grid(q, "1", "0", between=",", line="r{zero},{}")
    ),
    "csv with long names": lambda q: (
        f",{each(q, 'Column {0}', ',', 1)}\n" + grid(q, "x", "", between=",", line="Row {one},{}")
    ),
    "markdown": lambda q: (
        f"|   | {files(q, ' | ')} |\n|{'---|' * (len(q) + 1)}\n"
        + grid(q, "Q", " ", between=" | ", line="| {rank} | {} |")
    ),
}
NOTATIONS = {
    f"{family}: {name}": write
    for family, notations in (("list", LISTS), ("squares", SQUARES), ("grid", GRIDS))
    for name, write in notations.items()
}
BOARDS = [
    [1, 3, 0, 2],
    [0, 2, 4, 1, 3],
    [0, 4, 7, 5, 2, 6, 1, 3],
    [0, 2, 4, 7, 9, 11, 5, 10, 1, 6, 8, 3],
    [0, 1, 2, 3],
    [5, 4, 3, 2, 1, 0],
    [0, 4, 4, 1, 0],
    [0, 0, 0, 0, 0, 0],
]


def read(text):
    return [list(board.queens()) for board in read_boards(text)]


@pytest.mark.parametrize("name", NOTATIONS)
def test_one_board(name):
    for queens in BOARDS:
        text = NOTATIONS[name](queens)
        assert read(text) == [queens], text


@pytest.mark.parametrize("name", NOTATIONS)
def test_among_chatter(name):
    queens = BOARDS[2]
    text = (
        "Ann Lee, 20231187\nCS 188 homework 3, due 2024-03-12 10:30:00\n\n"
        f"{NOTATIONS[name](queens)}\n\nSolutions found: 92\nTime: 0.02 s (1,024 nodes)\n"
    )
    assert read(text) == [queens], text


@pytest.mark.parametrize("name", [name for name in NOTATIONS if "csplib" not in name])
@pytest.mark.parametrize("between", ["\n\n", "\nNext one:\n"])
def test_several_boards(name, between):
    text = between.join(map(NOTATIONS[name], BOARDS))
    assert read(text) == BOARDS, text


@pytest.mark.parametrize("symbols", ["Q.", "Q-", "Q_", "10", "X.", "●○", "Q.+", "*."])
@pytest.mark.parametrize("between", ["", " ", ","])
def test_grids_with_empty_rows(symbols, between):
    for queens in ([-1, 3, 0, 2], [1, 3, 0, -1], [-1, 0, 2, 4, -1], [-1, -1, 3, -1, -1, -1]):
        text = grid(queens, *symbols, between=between)
        assert read(text) == [queens], text


@pytest.mark.parametrize("gutter", ["  ", "     ", "\t", " | "])
@pytest.mark.parametrize(("symbols", "between"), [("Q.", ""), ("Q-", " "), ("10", " ")])
def test_grids_side_by_side(gutter, symbols, between):
    boards = [(0, 2, 4, 1, 3), (1, 3, 0, 2, 4), (0, 0, 0, 1, 1)]
    grids = [grid(queens, *symbols, between=between).split("\n") for queens in boards]
    band = lines(map(gutter.join, zip(*grids, strict=True)))
    assert [board.queens() for board in read_boards(f"Found:\n{band}\n\n{band}")] == boards * 2


@pytest.mark.parametrize(
    "text",
    [
        "a2b4c1d3",
        "b d a c",
        "Columns: ['B', 'D', 'A', 'C']",
        ".Q.....QQ.....Q.",
        ". Q . . . . . Q Q . . . . . Q .",
        "-- Q1 -- --\n-- -- -- Q2\nQ3 -- -- --\n-- -- Q4 --",
        ".. q0 .. ..\n.. .. .. q1\nq2 .. .. ..\n.. .. q3 ..",
    ],
)
def test_squares_that_are_run_together_or_padded(text):
    assert [board.queens() for board in read_boards(text)] == [(1, 3, 0, 2)]


def test_column_numbers_head_a_csv_file_but_are_a_board_elsewhere():
    text = "0,1,2,3\n1,3,0,2\n2,0,3,1\n"
    first, second = read_boards(text, source="pandas.csv")
    assert (first.queens(), second.queens()) == ((1, 3, 0, 2), (2, 0, 3, 1))
    assert "line 1 was taken for a header" in first.doubt
    assert len(read_boards(text, source="log.txt")) == 3
    assert len(read_boards(f"My boards\n{text}", source="titled.csv")) == 3


@pytest.mark.parametrize(
    "text",
    ['"0","1","2","3"\n"1","3","0","2"', "sep=;\n0;1;2;3\n1;3;0;2", ",,,\n0,1,2,3\n1,3,0,2"],
)
def test_column_numbers_still_head_a_csv_file_that_a_spreadsheet_saved_again(text):
    (board,) = read_boards(text, source="pandas.csv")
    assert board.queens() == (1, 3, 0, 2) and "taken for a header" in board.doubt
