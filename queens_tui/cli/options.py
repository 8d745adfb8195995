"""Arguments that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click
from msgspec import Struct

from queens_tui.encodings import known_encoding
from queens_tui.engine.phrases import By, Numbering
from queens_tui.errors import QueensError
from queens_tui.files import check_writable
from queens_tui.text import listed, parse_whole
from queens_tui.view.scene import OverlayKind

FILE = click.Path(path_type=Path, readable=False)


Callback = Callable[..., Any]
Decorator = Callable[[Callback], Callback]


def bundle(name: str, kind: type[Struct], *options: Decorator) -> Decorator:
    """Options that reach their command as one argument, with a field for each."""

    def decorate(command: Callback) -> Callback:
        @wraps(command)
        def bundled(**values: Any) -> Any:
            fields = {field: values.pop(field) for field in kind.__struct_fields__}
            return command(**values, **{name: kind(**fields)})

        decorated: Callback = bundled
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


def check_output(command: str, path: Path | None, kinds: str, force: bool) -> None:
    """For a command or flag that writes only such kinds of file, before any work is spent."""
    if path:
        suffixes = [f".{kind}" for kind in kinds.split()]
        if path.suffix.lower() not in suffixes:
            raise QueensError(f"{command} writes a {listed(suffixes)} file, not {path}")
        check_writable(path, replace=force)


def refuse_idle_base(base: int | None, flags: str, *boards: str | None) -> None:
    if base is not None and all(board is None for board in boards):
        raise QueensError(
            f"--base says how to read the board of {flags}, and none is given"
            "; --labels says how squares are shown"
        )


def parse_size(text: str) -> int:
    return parse_whole(text, "N")


size = click.argument("n", type=parse_size, required=False)
given_size = click.option(
    "-n", type=parse_size, metavar="N", help="N, if the input does not say it."
)
plain = click.option("--plain", is_flag=True, help="Draw the queens only, as for a question.")
pin = click.option("--pin", metavar="BOARD", help="Queens that must stay where they are.")
base = click.option(
    "--base", type=click.Choice([0, 1]), help="Whether a board's numbers start at 0 or 1."
)
by = click.option(
    "--by",
    type=click.Choice(By, False),
    help="One queen per row, or per column as in Russell and Norvig.",
)
encoding = click.option(
    "--encoding",
    type=known_encoding,
    metavar="NAME",
    help="The text encoding of input files. Default: detected.",
)
output = click.option("-o", "--output", type=FILE, metavar="FILE", help="Write to this file.")
overlay = click.option(
    "--overlay", type=click.Choice(OverlayKind, False), help="What to show on the board's squares."
)
labels = click.option(
    "--labels",
    type=click.Choice([one.value for one in Numbering]),
    callback=lambda _, __, value: value and Numbering(value),
    help="Count rows and columns from 0 or 1, or as in chess.",
)
force = click.option("--force", is_flag=True, help="Replace a file that exists.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
jobs = click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
    metavar="J",
    help="How many processor cores to use. Default: all.",
)
