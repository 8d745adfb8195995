"""What `judge` and `check --key` share: points, the table of students, and the gradebook."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec import Struct
from rich.cells import cell_len

from queens_tui.cli import options
from queens_tui.cli.output import Destination, note
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import plural, printable
from queens_tui.homework.marks import USUAL_POINTS, Mark, full_name

if TYPE_CHECKING:
    from queens_tui.homework.gradebook import Gradebook


class MarkingOptions(Struct, frozen=True, dict=True):
    points: float | None
    gradebook: Path | None
    item: str | None

    @property
    def given(self) -> bool:
        return self != MarkingOptions(None, None, None)

    @property
    def most(self) -> float:
        if self.points is not None:
            return self.points
        if self._opened is None:
            return USUAL_POINTS
        if self._opened.points_possible is None:
            raise QueensError(
                f"{self.gradebook} does not say what {self.item!r} is worth: give --points"
            )
        return self._opened.points_possible

    @cached_property
    def _opened(self) -> "Gradebook | None":
        if self.gradebook is None:
            return None
        from queens_tui.homework.gradebook import Gradebook

        return Gradebook(self.gradebook, self.item)

    def prepare(self, command: str, output: Destination) -> "Gradebook | None":
        """Refuses what would fail later, before any work is spent."""
        if not isfinite(self.points or 0):
            raise QueensError("--points takes a number, such as 10")
        if self.gradebook is None or self._opened is None:
            if self.item is not None:
                raise QueensError(
                    "--item names a column of a gradebook: add --gradebook EXPORT.csv"
                )
            output.check(command, "csv")
            return None
        if output.path is None:
            raise QueensError("--gradebook needs -o FILE.csv, for the copy with the points in it")
        if output.path.exists() and output.path.samefile(self.gradebook):
            raise QueensError(f"{output.path} is the gradebook itself: give -o another name")
        output.check(command, f"csv {self.gradebook.suffix[1:].lower()}")
        most, possible = self.most, self._opened.points_possible
        if possible not in (None, most):
            note(
                f"The gradebook has {possible:g} points for this item, but a right answer gets "
                f"{most:g}. To change that, leave out --points."
            )
        return self._opened


marking = options.bundle(
    "marking",
    MarkingOptions,
    click.option(
        "--points",
        type=click.FloatRange(0, 1e6, min_open=True),
        metavar="P",
        help=f"What a student gets if all is right. Default: the item's maximum in --gradebook, "
        f"or {USUAL_POINTS} without one.",
    ),
    click.option(
        "--gradebook",
        type=options.FILE,
        metavar="EXPORT.csv",
        help="A course system's export. -o is then a copy with the points in it.",
    ),
    click.option("--item", metavar="HEADING", help="The gradebook's column for this homework."),
)


def save_gradebook(
    gradebook: "Gradebook", marks: Sequence[Mark], most: float, output: Destination
) -> None:
    unmatched = gradebook.fill(marks, most)
    with output.open() as stream:
        stream.write(gradebook.data())
    for problem in unmatched:
        note(f"Not entered in the gradebook: {problem}.")
    for entry in gradebook.renamed:
        note(f"Entered by the ID alone: {entry}.")
    for change in gradebook.replaced:
        note(f"Changed in the gradebook: {change}.")


def save_marks(
    marks: Sequence[Mark],
    most: float,
    headings: Sequence[str],
    details: Iterable[Sequence[object]],
    output: Destination,
) -> None:
    rows = (
        [one.student.name, one.student.id, one.points(most), _yes(one.right), *more, one.reason]
        for one, more in zip(marks, details, strict=True)
    )
    output.write_csv(["name", "id", "points", "right", *headings, "reason"], rows)


def _yes(value: bool) -> str:
    return "yes" if value else "no"


def table(
    marks: Sequence[Mark], most: float, headings: Sequence[str], details: Iterable[Sequence[object]]
) -> Iterator[str]:
    rows = [["student", "points", *headings]]
    for one, more in zip(marks, details, strict=True):
        points = one.points(most)
        cells = full_name(one.student), "?" if points is None else points, *more
        rows.append([printable(str(cell)) for cell in cells])
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        padded = (
            one + " " * (width - cell_len(one)) for one, width in zip(row, widths, strict=True)
        )
        yield "  ".join(padded).rstrip()


def summary(marks: Sequence[Mark]) -> str:
    right, undecided = sum(one.right for one in marks), sum(one.share is None for one in marks)
    apart = f"; for {undecided:,}, a person must decide" if undecided else ""
    return f"{right:,} of {plural(len(marks), 'student')} had everything right{apart}."
