"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from queens_tui.text import parse_whole


def parse_size(text: str) -> int:
    return parse_whole(text, "N")


Size = Annotated[
    int | None,
    typer.Argument(metavar="[N]", parser=parse_size, help="The board's size; 8 if not given."),
]
Pin = Annotated[
    str | None, typer.Option("--pin", metavar="BOARD", help="Queens that must stay where they are.")
]
Base = Annotated[
    int | None,
    typer.Option(min=0, max=1, metavar="0|1", help="Whether a board's numbers start at 0 or 1."),
]
Output = Annotated[
    Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write to this file.")
]
Force = Annotated[bool, typer.Option("--force", help="Let -o replace an existing file.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Jobs = Annotated[
    int | None, typer.Option(min=1, max=1024, metavar="J", help="Cores to use; all if not given.")
]
