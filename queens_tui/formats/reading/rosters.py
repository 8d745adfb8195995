"""A class's spreadsheet, with a row for each student. No row may go missing from the marks."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from queens_tui.errors import QueensError
from queens_tui.formats.reading.model import Contents, Flaw, Reading, excerpt
from queens_tui.formats.reading.tables import TOTALS

_NAME = re.compile(r"(?:\w+[ _])?(?:name|surname|student|id|e-?mail|user|username)|姓名|学号", re.I)
_ANSWER = re.compile(r"(?:\w+[ _])?(?:answer|solution|board|queens|response)|答案", re.I)
_FIRST_LINE = re.compile(r"\s{0,200}([^\n]{0,2000})")


class _Record(NamedTuple):
    line: int
    name: str
    answer: str | None
    """None if no one column holds the answers."""


def read_roster(text: str, read: Callable[[str], Contents]) -> Contents | None:
    """None unless the first line is a header with a column of names."""
    records = list(_records(text))
    if not records:
        return None
    if records[0].answer is not None:
        return Contents.of(result for record in records for result in _answer(record, read))
    contents = read(text)
    results: list[Reading | Flaw] = [*contents.boards, *contents.flaws]
    names = {record.line: record.name for record in records}
    named = [replace(result, name=names.get(result.line, "")) for result in results]
    if not all(result.line in names for result in results):
        return Contents.of(named)  # Its rows are parts of boards, not a student each.
    missing = names.keys() - {result.line for result in results}
    return Contents.of(
        [*named, *(Flaw(line, "no board is given", names[line]) for line in missing)]
    )


def _records(text: str) -> Iterator[_Record]:
    found = _FIRST_LINE.match(text)
    heading = found[1] if found else ""
    delimiter = max("\t;,", key=heading.count)
    header = [cell.strip() for cell in next(csv.reader([heading], delimiter=delimiter), [])]
    names = [at for at, cell in enumerate(header) if _NAME.fullmatch(cell)]
    answer = next((at for at, cell in enumerate(header) if _ANSWER.fullmatch(cell)), None)
    if not names or (answer is None and not any(cell[-1:] in ("0", "1") for cell in header)):
        return
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in rows:
            first, line = line, rows.line_num + 1
            bare = [cell.strip() for cell in cells]
            if not any(bare) or _is_no_student(bare, header):
                continue
            cells += [""] * (len(header) - len(cells))
            if answer is not None:
                # An answer typed without quotes spills over its column.
                end = answer + 1 + len(cells) - len(header)
                cells[answer:end] = [delimiter.join(cells[answer:end]).strip(f" {delimiter}")]
            name = " ".join(" ".join(cells[at] for at in names).split())
            yield _Record(first, name, None if answer is None else cells[answer])
    except csv.Error as error:
        raise QueensError(f"line {line}: {error}") from None


def _is_no_student(cells: list[str], header: list[str]) -> bool:
    title = len(cells) == 1 and cells[0].endswith(":")
    return title or cells[:2] == header[:2] or cells[0].lower() in TOTALS


def _answer(record: _Record, read: Callable[[str], Contents]) -> list[Reading | Flaw]:
    line, name, answer = record
    if not answer:
        return [Flaw(line, "no board is given", name)]
    try:
        contents = read(answer)
    except QueensError:
        return [Flaw(line, f"{excerpt(answer)} is not a board", name)]
    results: list[Reading | Flaw] = [*contents.boards, *contents.flaws]
    return [replace(result, line=line, name=name) for result in results]
