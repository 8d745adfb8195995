"""A class's spreadsheet, with a row for each student. No row may go missing from the marks."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, islice
from string import ascii_uppercase
from typing import NamedTuple

from msgspec.structs import replace

from queens_tui.answers.reading.model import Contents, Flaw, Hints, PassedOver, Reading, excerpt
from queens_tui.answers.reading.ranking import is_shuffled
from queens_tui.answers.reading.sheets import Record
from queens_tui.answers.reading.tables import numbered_columns, square_columns
from queens_tui.answers.reading.words import Called, called
from queens_tui.errors import QueensError
from queens_tui.text import listed

_NAME = re.compile(
    r"(?:(?:what is|what's|please|enter|your|student'?s?|first|last|full|given|family|middle|"
    r"preferred|display|team|group|and|sur|fore|vor|nach) ?)*names?(?: of (?:the )?student)?"
    r"|students?|pupil|learner|participant|candidate|who|(?:pré)?nom|nombre|apellidos?|nome|naam"
    r"|姓名|名字|学生|氏名|имя|фамилия|фио"
)
_ID = re.compile(
    r"(?:\w+ ){0,2}(?:id|e ?mail(?: address)?)|(?:student|id|roll) ?(?:id|number|no)"
    r"|user ?(?:name)?|login|学号"
)
_KEY = re.compile(r"\b(?:key|correct|expected|model|reference|example)\b|标准|参考", re.I)
_NO_STUDENT = re.compile(r"(?:class )?(?:totals?|average)\W*|points possible|合计|平均|.*:.*", re.I)
_VERDICT = re.compile(r"(?:is )?(?:valid|correct|solved|result)\??", re.I)
_REMARKS = re.compile(r"comment|note|remark|feedback|method|algorithm|time|date|how|why")
_LETTERS = re.compile(r"[^\W\d]{2}|[^\0-\u2e7f]")
_HEADER_WITHIN = 100

Result = Reading | Flaw | PassedOver
Read = Callable[[str], list[Reading | Flaw]]


class _Column(NamedTuple):
    """Where answers may stand: under one heading, or with a cell for each queen."""

    heading: str
    places: list[int]

    @property
    def is_worded(self) -> bool:
        """Whether its heading says that it holds the answers. `Q2` is any question."""
        return len(self.places) > 1 or called(self.heading) is Called.ANSWER

    def text(self, record: Record, width: int) -> str:
        first, cells = self.places[0], record.cells + [""] * (width - len(record.cells))
        if len(self.places) > 1:
            given = [cells[at].strip() for at in self.places]
            return f"[{', '.join(given)}]" if any(given) else ""
        # An answer typed without quotes spills over its column.
        spilt = cells[first : first + 1 + len(cells) - width]
        text = record.delimiter.join(spilt).rstrip(f" {record.delimiter}")
        return re.sub(r"^(\d+)\.0$", r"\1", text)  # as pandas saves a column with a gap


def read_roster(
    records: Iterator[Record],
    hints: Hints,
    scan: Callable[[str, Hints], Contents],
    *,
    tabular: bool,
) -> Contents | None:
    """None unless the rows are students. A `tabular` file needs no header to say so."""

    @cache
    def read(text: str) -> list[Reading | Flaw]:
        try:
            contents = scan(text, hints)
        except QueensError:
            return []
        boards = contents.boards
        if passed := contents.passed_over:
            doubt = f"its cell also holds {excerpt(passed[0].text)}, which was passed over"
            boards = [board.doubting(doubt) for board in boards]
        return [*boards, *contents.flaws]

    filled = (record for record in records if any(cell.strip(" \t\n-:`") for cell in record.cells))
    top = list(islice(filled, _HEADER_WITHIN))
    header = _header(top, hints.column, read) or (_missing_header(top, read) if tabular else None)
    if header is None:
        return None
    above = [record for record in top if record.line < header.line]
    tables = [(header, list[Record]())]
    for record in chain((record for record in top if record.line > header.line), filled):
        if _headings(record)[:2] == _headings(header)[:2]:
            tables.append((record, []))
        else:
            tables[-1][1].append(record)
    results = [result for table in tables for result in _read_table(*table, hints, read)]
    if all(isinstance(result, PassedOver) for result in results):
        return None
    for record in above:
        if any(_is_board(read(cell)) for cell in record.cells):
            results.append(_passed_over(record, "it stands above the header"))
    return Contents.of(results)


def _headings(record: Record) -> list[str]:
    cells = (re.sub(r"\(.*\)|[\ufeff:*?.#]", "", cell) for cell in record.cells)
    headings = [" ".join(re.sub("[-_]", " ", cell).lower().split()) for cell in cells]
    while headings and not headings[-1]:
        headings.pop()
    return headings


def _header(top: list[Record], column: str | None, read: Read) -> Record | None:
    """Of the rows with a heading for names, the first that also has one for answers."""

    def heads_answers(record: Record) -> bool:
        asked = column and column.strip().lower() in (cell.strip().lower() for cell in record.cells)
        return bool(asked) or any(called(cell) is Called.ANSWER for cell in record.cells)

    headers = [
        record
        for record in top
        if len(headings := _headings(record)) > 1 and not record.problem
        if any(_NAME.fullmatch(cell) or _ID.fullmatch(cell) for cell in headings)
        if not any(_is_board(read(cell)) for cell in record.cells if len(cell.split()) < 2)
    ]
    return max(headers, key=lambda row: (heads_answers(row), len(_headings(row))), default=None)


def _missing_header(top: list[Record], read: Read) -> Record | None:
    """Names beside boards make a class's list, under headings that we do not know or under none."""
    rows = [record for record in top if sum(bool(cell.strip()) for cell in record.cells) > 1]
    for place, record in enumerate(rows):
        answers = [*record.cells, record.delimiter.join(record.cells[1:])]
        names = (cell for cell in record.cells if _is_name(cell, read) and not _KEY.search(cell))
        named = any(called(name) is not Called.STATISTIC for name in names)
        if named and any(is_shuffled(board) for answer in answers for board in read(answer)):
            asking = (row for row in rows[:place] if any(map(_is_question, row.cells)))
            apart = any(_is_board(read(cell)) for cell in record.cells)
            letters = list(ascii_uppercase[: len(record.cells) if apart else 2])
            first = next(row for row in top if len(row.cells) > 1)
            return next(asking, Record(first.line - 1, letters))
    return None


def _is_name(cell: str, read: Read) -> bool:
    return bool(_LETTERS.search(cell)) and not _is_board(read(cell))


def _is_question(cell: str) -> bool:
    return called(cell) is Called.ANSWER or bool(re.search(r"\?|^Q\d", cell))


def _read_table(header: Record, rows: list[Record], hints: Hints, read: Read) -> Iterator[Result]:
    headings, width = _headings(header), len(_headings(header))
    names = [at for at, heading in enumerate(headings) if _NAME.fullmatch(heading)]
    ids = [at for at, heading in enumerate(headings) if _ID.fullmatch(heading)]
    rows = [_trimmed(row, len(header.cells) - width) for row in rows]
    column = _answer_column(header, rows, {*names, *ids}, hints.column, read)
    if column is None or square_columns(headings):
        return
    names = names or _guessed_names(headings, rows, {*ids, *column.places}, read)
    if len(column.places) > 1 and not names:
        return  # numbered boards, which are read like any other table
    typed = [_joined(row, names, column, width) for row in rows]
    uses = Counter(typed)
    best_id = sorted(ids, key=lambda at: "mail" in headings[at])[:1]
    texts = [column.text(row, width) for row in rows]
    # The column itself calls whatever stands in it an answer.
    answers = [read(text) or read(f"answer: {text}") for text in texts]
    sizes = Counter(one.n for one in chain(*answers) if isinstance(one, Reading))
    usual = hints.n or max(sizes, key=lambda n: (sizes[n], n), default=0)
    for row, name, text, results in zip(rows, typed, texts, answers, strict=True):
        student_id = _joined(row, best_id, column, width)
        if not name or uses[name] > 1:
            name = f"{name} {_joined(row, ids, column, width)}".strip()
        if _NO_STUDENT.fullmatch(name or row.cells[0].strip()) and not _is_board(results):
            yield _passed_over(row, "it is a note or a total, not a student")
        elif row.problem or not results:
            problem = f"{excerpt(text)} is not a board" if text else "no board is given"
            yield Flaw(row.line, row.problem or problem, name, student_id)
        else:
            for result in results:
                marked = _in_class(result, text, usual)
                yield replace(marked, line=row.line, name=name, student_id=student_id)


def _guessed_names(
    headings: list[str], rows: list[Record], used: set[int], read: Read
) -> list[int]:
    """Under a heading that we do not know: the first column of a few words that mostly differ."""
    for at, heading in enumerate(headings):
        cells = {cell for row in rows for cell in row.cells[at : at + 1] if len(cell.split()) < 6}
        names = sum(_is_name(cell, read) for cell in cells)
        if at not in used and 2 * names > len(rows) and not _REMARKS.search(heading):
            return [at]
    return []


def _trimmed(row: Record, padding: int) -> Record:
    """Without the empty cells that a spreadsheet adds to every row, to match its widest."""
    cells = list(row.cells)
    while padding and cells and not cells[-1].strip():
        cells.pop()
    return row._replace(cells=cells)


def _joined(row: Record, places: list[int], answer: _Column, width: int) -> str:
    spill = max(0, len(row.cells) - width) if len(answer.places) == 1 else 0
    shifted = (at + spill * (at > answer.places[0]) for at in places)
    return " ".join(filter(None, (row.cells[at].strip() for at in shifted if at < len(row.cells))))


def _in_class(result: Reading | Flaw, text: str, usual: int) -> Reading | Flaw:
    """A cell that is far too short is a mark or a slip, and must not pass as a tiny board."""
    if isinstance(result, Flaw) or result.n == usual:
        return result
    if result.n == usual - 1 > 2 and sorted(text.strip()) == list("123456789"[: result.n]):
        return Flaw(0, f"{excerpt(text)} is short: a spreadsheet may have dropped a first 0")
    smallest = 4 if text.isdecimal() else 2
    return result if result.n >= smallest else Flaw(0, f"{excerpt(text)} is not a board")


def _answer_column(
    header: Record, rows: list[Record], naming: set[int], asked: str | None, read: Read
) -> _Column | None:
    """The one column that holds boards, or else the one that its heading calls the answers."""
    width = len(_headings(header))
    cells = [cell.strip() for cell in header.cells[:width]]
    columns = [_Column(cell, [at]) for at, cell in enumerate(cells)]

    def holds_boards(column: _Column) -> bool:
        # Only a likely column may be read together with what spills over it.
        spills = column.places == [width - 1] or column.is_worded
        texts = (column.text(row, width if spills else max(width, len(row.cells))) for row in rows)
        return any(_is_board(read(text), text) for text in texts)

    family = numbered_columns(cells)
    if family and not any(holds_boards(columns[at]) for at in family):
        queens = _Column(f"{cells[family[0]]}..{cells[family[-1]]}", family)
        columns = [queens, *(one for one in columns if one.places[0] not in family)]
    if asked is not None:
        return _asked_column(columns, asked)
    columns = [c for c in columns if c.places[0] not in naming and (c.heading or holds_boards(c))]
    holding = list(filter(holds_boards, columns))
    likely = [column for column in holding if called(column.heading) is not Called.STATISTIC]
    if len(likely) == 1:
        # What holds boards may be the teacher's key, beside a column of poor answers.
        (found,), others = likely, [column for column in columns if column not in likely]
        alike = len({found.text(row, width) for row in rows}) == 1
        worded = [column for column in others if column.is_worded]
        if _KEY.search(found.heading):
            likely += worded or others
        elif not found.is_worded or alike:
            likely += [column for column in worded if not _VERDICT.fullmatch(column.heading)]
    elif not likely:
        # A question may be worded like a statistic, and all its answers may be poor.
        wordy = [column for column in holding if len(column.heading.split()) > 3]
        likely = wordy or [column for column in columns if column.is_worded]
        likely = likely or [column for column in columns if _is_question(column.heading)]
    if len(likely) > 1:
        both = listed((repr(column.heading) for column in likely), "and")
        raise QueensError(f"columns {both} could each hold the answers: name one with --column")
    return likely[0] if likely else None


def _asked_column(columns: list[_Column], asked: str) -> _Column:
    """By its heading, or else by its letter or its number from 1, as a spreadsheet shows it."""
    wanted = " ".join(asked.lower().split())
    named = [column for column in columns if " ".join(column.heading.lower().split()) == wanted]
    placed = [c for c in columns if wanted in (str(c.places[0] + 1), chr(ord("a") + c.places[0]))]
    if len(named) > 1:
        raise QueensError(
            f"several columns are headed {asked!r}: give --column a letter, such as B"
        )
    if not named and not placed:
        known = listed((repr(column.heading) for column in columns), "and")
        raise QueensError(f"it has no column {asked!r}, only {known}")
    return (named or placed)[0]


def _is_board(results: list[Reading | Flaw], text: str = "") -> bool:
    """Whether a cell is surely one. A number must use each digit once, as no year or mark does."""
    boards = [result for result in results if isinstance(result, Reading) and result.n > 3]
    return any(not text.strip().isdecimal() or len(set(b.columns)) == b.n for b in boards)


def _passed_over(record: Record, reason: str) -> PassedOver:
    return PassedOver(record.line, record.delimiter.join(record.cells), reason)
