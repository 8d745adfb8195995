"""CSV that opens properly in a spreadsheet."""

import codecs
import csv
import re
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from queens_tui.helpers.text import printable

_FORMULA = re.compile(r"""(?:^|(?<=[;\n]))(?=[\s"]*[-=+@＝＋－＠])""")
"""Where a cell may start: some spreadsheets split at `;`, and then ignore the quotes."""
_UNSAFE = re.compile(r"[\0-\t\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
"""What could drive a terminal, split a cell or not be saved. Names keep joiners and line breaks."""


def write_rows(stream: BinaryIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Numbers stay numbers, None is an empty cell, and a string is never taken for a formula."""
    # Without the byte-order mark, Excel reads UTF-8 in the system's legacy encoding.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream))
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    if value is None or isinstance(value, int | float):
        return value
    text = _UNSAFE.sub(lambda char: printable(char[0]), str(value))
    return _FORMULA.sub("'", text)
