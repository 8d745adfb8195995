"""The option of the commands that write boards. It is apart, since the writers are slow to load."""

import click

from queens_tui.export.writing import FORMATS

file_format = click.option(
    "--format", metavar="F", help=f"{', '.join(FORMATS)}. Default: from the name given to -o."
)
