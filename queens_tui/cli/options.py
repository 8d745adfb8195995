"""Arguments that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click
from msgspec import Struct

from queens_tui.answers.model import Hints
from queens_tui.cli.output import Destination, note
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.phrases import USUAL, By, Convention, Numbering
from queens_tui.engine.problem import DEFAULT_N, Problem
from queens_tui.helpers.encodings import known_encoding
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import parse_whole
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


def destination(
    metavar: str = "FILE", help: str = "Write to this file.", required: bool = False
) -> Decorator:
    """`-o`, which reaches the command as a `Destination` together with its `force` option."""
    path = click.option(
        "-o", "--output", "path", type=FILE, required=required, metavar=metavar, help=help
    )
    return bundle("output", Destination, path)


class BoardOptions(Struct, frozen=True):
    """How a given board is read, and how its squares are named."""

    base: int | None
    encoding: str | None
    by: By | None
    labels: Numbering | None

    def convention(self, preferred: Convention = USUAL) -> Convention:
        return preferred.unless(self.by, self.labels)

    def hints(self, n: int | None, preferred: Convention = USUAL) -> Hints:
        return Hints(self.base, n, self.encoding, self.by or preferred.by)

    def given_problem(
        self, n: int | None, start: str | None, pin: str | None, preferred: Convention
    ) -> Problem:
        """A given board sets N, which must then agree with any N beside it."""
        queens = _given_board("--from", start, self.hints(n, preferred))
        n = n if queens is None else len(queens)
        pins = _given_board("--pin", pin, self.hints(n, preferred))
        n = n if pins is None else len(pins)
        pins = pins if pins and max(pins) != NOWHERE else None
        size = DEFAULT_N if n is None else n
        return Problem(size, pins, queens, self.convention(preferred), any_n=n is None)


def _given_board(flag: str, argument: str | None, hints: Hints) -> tuple[int, ...] | None:
    if argument is None:
        return None
    from queens_tui.answers.reading import load_board

    reading = load_board(argument, hints)
    note(f"{flag}: {reading.account}")
    return reading.queens()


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
output = destination()
overlay = click.option(
    "--overlay", type=click.Choice(OverlayKind, False), help="What to show on the board's squares."
)
labels = click.option(
    "--labels",
    type=click.Choice([one.value for one in Numbering]),
    callback=lambda _, __, value: value and Numbering(value),
    help="Count rows and columns from 0 or 1, or as in chess.",
)
board_options = bundle("notation", BoardOptions, base, encoding, by, labels)
force = click.option("--force", is_flag=True, help="Replace a file that exists.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
jobs = click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
    metavar="J",
    help="How many processor cores to use. Default: all.",
)
