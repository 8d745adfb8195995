"""CSV that opens properly in a spreadsheet."""

import codecs
import csv
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from queens_tui.text import printable

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write_rows(stream: BinaryIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Numbers stay numbers, None is an empty cell, and a string is never taken for a formula."""
    # Without the byte-order mark, Excel reads UTF-8 in the system's legacy encoding.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream))
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    if value is None or isinstance(value, int | float):
        return value
    text = printable(str(value))
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
