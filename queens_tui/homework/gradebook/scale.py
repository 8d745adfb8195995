"""What an export says that an item is worth."""

import re
from string import digits

from queens_tui.helpers.errors import QueensError
from queens_tui.homework.gradebook.export import Export
from queens_tui.homework.identity import participant_number

_NUMBER = re.compile(r"\d+(?:[.,](?!\d{3}$)\d+)?")
"""`1,000` is left unread, since it may be one or a thousand."""
_BLACKBOARD = re.compile(r"\[[^\[\]\d]*(?P<most>\d[\d.,]*) ?(?P<shown_as>[^\[\]]*)\] ?\|\d+$")
_BLACKBOARD_WORDS = ("letter", "text", "complete/incomplete")
_WORDS = re.compile(r".+\n.+|\D+,\D+", re.DOTALL)


def number_in(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def points_possible(export: Export, column: int) -> float | None:
    """None if it does not say. An item that takes words instead of points is refused."""
    if words := _scale_of_words(export, column):
        raise QueensError(
            f"{export.header[column]!r} in {export.path} is graded in words ({words}), not points: "
            "give the item points and export it again, or leave out --gradebook"
        )
    return number_in(_stated(export, column)) or None


def _stated(export: Export, column: int) -> str:
    if heading := _BLACKBOARD.search(export.header[column]):
        # Such a column holds percentages, whatever its total is.
        return "" if heading["shown_as"].lower() == "percentage" else heading["most"]
    for row in export.body[:3]:
        is_no_student = export.is_from_canvas and not row[export.headings.index("id")]
        is_maximum = is_no_student or row[0].lower().split() == ["points", "possible"]
        if is_maximum and number_in(row[column]) is not None:
            return row[column]
    if "maximum grade" in export.headings:
        return _same_for_all(export, export.headings.index("maximum grade"))
    beside = _beside_moodles_grade(export, column)
    return beside if re.fullmatch(r"\d+[.,]0+", beside) else ""


def _scale_of_words(export: Export, column: int) -> str:
    heading = _BLACKBOARD.search(export.header[column])
    if heading and heading["shown_as"].lower() in _BLACKBOARD_WORDS:
        return heading["shown_as"]
    if export.headings[column + 1 : column + 2] == ["scale"]:
        return ", ".join(_same_for_all(export, column + 1).splitlines()) or "a scale"
    beside = _beside_moodles_grade(export, column)
    return ", ".join(beside.splitlines()) if _WORDS.fullmatch(beside) else ""


def _beside_moodles_grade(export: Export, column: int) -> str:
    """The maximum or the scale follows the grade, under a heading in the teacher's language."""
    identifiers = [row[0] for row in export.body if participant_number(row[0])]
    titles = {identifier.rstrip(digits) for identifier in identifiers}
    is_worksheet = len(titles) == 1 and 2 * len(identifiers) > len(export.body)
    return _same_for_all(export, column + 1) if is_worksheet else ""


def _same_for_all(export: Export, column: int) -> str:
    cells = {row[column] for row in export.body} - {""}
    return cells.pop() if len(cells) == 1 else ""
