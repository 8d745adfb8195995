"""Filling one column of a teacher's own export."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from queens_tui.homework.gradebook.export import Export, Row
from queens_tui.homework.gradebook.matching import Match, Matcher
from queens_tui.homework.gradebook.scale import number_in, points_possible
from queens_tui.homework.marks import Mark, full_name

_EXCUSED = re.compile("ex|excused|exempt(ed)?", re.IGNORECASE)
_NO_MARK = ("", "-", "needs grading", "in progress")


class Gradebook:
    def __init__(self, path: Path, item: str | None) -> None:
        self._export = Export(path)
        self._column = self._export.item_column(item)
        self.points_possible = points_possible(self._export, self._column)
        self.replaced: list[str] = []
        """The earlier marks that `fill` has changed."""
        self.renamed: list[str] = []
        """Those whom `fill` has entered in a row with their ID and another name."""

    def rows_of(self, marks: Sequence[Mark]) -> list[Match]:
        matchers = {
            system: Matcher(self._export, system, [m.student for m in marks if m.system is system])
            for system in {mark.system for mark in marks}
        }
        return [matchers[mark.system].match(mark.student) for mark in marks]

    def fill(self, marks: Sequence[Mark], most: float) -> list[str]:
        """Says who was not entered, and why. A mark with no points leaves its cell alone."""
        matches, unmatched = self.rows_of(marks), []
        claims = Counter(row for match in matches for row in match.rows)
        for mark, match in zip(marks, matches, strict=True):
            name, points = full_name(mark.student), mark.points(most)
            if match.problem:
                unmatched.append(f"{name} {match.problem}")
            for row in match.rows:
                who = f"{row[1]} of {name}" if len(match.rows) > 1 else name
                if claims[row] > 1:
                    unmatched.append(f"{who} matches the same row as another student")
                elif _EXCUSED.fullmatch(row[self._column]):
                    unmatched.append(f"{who} is excused there")
                elif points is not None:
                    self._enter(row, who, points)
                    if match.other_name:
                        self.renamed.append(f"{who}, in the row of {match.other_name}")
        return unmatched

    def data(self) -> bytes:
        """Canvas would offer to undo grades entered since the export, so it gets no other item."""
        export, others = self._export, []
        if export.is_from_canvas:
            after_students = range(export.headings.index("section") + 1, len(export.headings))
            others = [at for at in after_students if at != self._column]
        return export.data(without=others)

    def _enter(self, row: Row, who: str, points: float) -> None:
        before = row[self._column]
        if before.lower() not in _NO_MARK and number_in(before) != points:
            self.replaced.append(f"{who}, from {before} to {points}")
        self._export.enter(row, self._column, points)
