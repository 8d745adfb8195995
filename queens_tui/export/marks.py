"""Marks for programs and spreadsheets: `check --json` and `check -o`."""

import json
from collections.abc import Iterator, Sequence
from math import inf
from typing import BinaryIO, cast

from msgspec.structs import asdict

from queens_tui.answers.checking.marking import CheckedBoard, CheckedFile
from queens_tui.answers.model import Reading, Student
from queens_tui.engine.phrases import By, Numbering
from queens_tui.export import versioned
from queens_tui.export.spreadsheet import write_rows
from queens_tui.export.writing import list_pieces

_COLUMNS = ("source", "line", "result", "n", "attacks", "problems", "read_as", "doubt", "queens")
_SET_COLUMNS = ("missing", "duplicates", "invalid")
_LONGEST_IN_A_CELL = 1_000
_PASSED_IN_A_CELL = 20


def write_marks_json(
    stream: BinaryIO, answers: Sequence[CheckedFile], *, sets: bool, by: By = By.ROWS
) -> None:
    """Written in pieces, since a board may hold millions of queens."""
    document: dict[str, object] = {
        "by": by,
        "unreadable": [
            {
                "source": answer.source,
                "problem": answer.unreadable,
                "parts": [
                    {"line": part.line, "name": _name(part.student), "problem": part.problem}
                    for part in answer.malformed
                ],
            }
            for answer in answers
            if answer.unreadable
        ],
        "passed_over": [
            {"source": answer.source, **asdict(passed)}
            for answer in answers
            for passed in answer.passed_over
        ],
        "skipped": [
            {"source": answer.source, "reason": answer.skipped}
            for answer in answers
            if answer.skipped
        ],
    }
    if sets:
        document["sets"] = [keys for answer in answers if (keys := _set_keys(answer))]
    stream.write(versioned.opening(document, "boards") + b"[")
    separator = b""
    for answer in answers:
        for mark in answer.boards:
            stream.write(separator)
            stream.writelines(_board_pieces(answer.source, mark))
            separator = b", "
    stream.write(b"]}\n")


def _board_pieces(source: str, mark: CheckedBoard) -> Iterator[bytes]:
    board, verdict = mark
    keys = {
        "source": source,
        "line": board.line,
        "name": _name(board.student),
        "read_as": board.read_as,
        "doubt": board.doubt,
        "n": board.n,
        "by": board.by,
        "valid": verdict.valid,
        "attacks": verdict.attacks,
        "problems": verdict.problems,
    }
    yield f'{json.dumps(keys)[:-1]}, "queens": '.encode()
    yield from [b"null"] if board.extras else list_pieces(board.columns)
    yield b"}"


def _set_keys(answer: CheckedFile) -> dict[str, object]:
    if (verdict := answer.set_check) is None:
        return {}
    return {
        "source": answer.source,
        "n": verdict.n,
        "expected": verdict.expected,
        "missing": verdict.missing,
        "duplicates": len(verdict.repeats),
        "invalid": verdict.invalid,
        "missing_examples": verdict.examples,
    }


def write_marks_csv(stream: BinaryIO, answers: Sequence[CheckedFile], *, sets: bool) -> None:
    header: tuple[str, ...] = _COLUMNS + _SET_COLUMNS if sets else _COLUMNS
    rows = [row for answer in answers if not answer.skipped for row in _in_order(answer)]
    if any(row.get("name") for row in rows):
        header = (header[0], "name", *header[1:])
    if any(answer.passed_over for answer in answers):
        header = (*header, "passed_over")
    if any(row.get("by") is By.COLUMNS for row in rows):
        header = (*header, "by")
    header += tuple(key for key in ("id", "email") if any(row.get(key) for row in rows))
    write_rows(stream, header, ([row.get(column) for column in header] for row in rows))


def _in_order(answer: CheckedFile) -> list[dict[str, object]]:
    """Students stay in the order of their list. The first row says what was passed over."""
    rows = sorted(_rows(answer), key=lambda row: cast(float, row.get("line", inf)))
    rows[0]["passed_over"] = "; ".join(map(str, answer.passed_over[:_PASSED_IN_A_CELL]))
    return rows


def _rows(answer: CheckedFile) -> Iterator[dict[str, object]]:
    shared = {"source": answer.source, **_set_keys(answer)}
    repeats = answer.set_check.repeats if answer.set_check else {}
    for place, (board, verdict) in enumerate(answer.boards):
        fits = not board.extras and board.n <= _LONGEST_IN_A_CELL
        yield shared | {
            "line": board.line,
            **_student_cells(board.student),
            "result": "repeated" if place in repeats else "right" if verdict.valid else "wrong",
            "n": board.n,
            "attacks": verdict.attacks,
            "problems": " ".join(verdict.problems),
            "read_as": board.read_as,
            "doubt": board.doubt,
            "queens": _as_numbered(board) if fits else None,
            "by": board.by,
        }
    unreadable = shared | {"result": "unreadable"}
    if answer.is_class:
        for part in answer.malformed:
            student = {"line": part.line, **_student_cells(part.student)}
            yield unreadable | student | {"problems": part.problem}
    elif answer.unreadable:
        yield unreadable | {"problems": answer.unreadable}
    elif not answer.boards:
        yield shared | {"result": "no boards"}


def _name(student: Student | None) -> str | None:
    return (student and student.label) or None


def _student_cells(student: Student | None) -> dict[str, object]:
    if student is None:
        return {}
    return {"name": student.label, "id": student.id or student.email, "email": student.email}


def _as_numbered(board: Reading) -> str:
    """So that a teacher sees the numbers that the student wrote."""
    if board.numbering is Numbering.CHESS and board.n <= 26:
        squares = ((row, col) for row, col in enumerate(board.columns) if col >= 0)
        return " ".join(map(board.names.square, squares))
    return b"".join(list_pieces(board.columns, board.numbering)).decode()
