"""Arguments that several commands share."""

from pathlib import Path

import click

from queens_tui.encodings import known_encoding
from queens_tui.engine.view.scene import OverlayKind
from queens_tui.text import parse_whole

FILE = click.Path(path_type=Path, readable=False)


def parse_size(text: str) -> int:
    return parse_whole(text, "N")


size = click.argument("n", type=parse_size, required=False)
pin = click.option("--pin", metavar="BOARD", help="Queens that must stay where they are.")
base = click.option("--base", type=click.Choice([0, 1]), help="What a board's numbers start at.")
encoding = click.option(
    "--encoding", type=known_encoding, metavar="NAME", help="Of the files read; else detected."
)
output = click.option("-o", "--output", type=FILE, metavar="FILE", help="Write to this file.")
overlay = click.option(
    "--overlay", type=click.Choice(OverlayKind, False), help="What a picture lays over the board."
)
force = click.option("--force", is_flag=True, help="Let -o replace an existing file.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
jobs = click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="J", help="Cores to use; all if not given."
)
