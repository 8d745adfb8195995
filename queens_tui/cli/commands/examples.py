"""`examples`: copy the example programs to where they can be opened and changed."""

import os
from pathlib import Path

import click

import queens_tui
from queens_tui.cli import options
from queens_tui.cli.output import note
from queens_tui.engine.runs.spec import shell_command
from queens_tui.helpers.files import atomic_write
from queens_tui.helpers.text import plural

_PACKAGE = Path(queens_tui.__file__).parent
_HOMES = _PACKAGE / "examples", _PACKAGE.parent / "examples"
"""In an installed package, and in a clone."""


@click.command()
@click.argument("folder", type=options.FILE, default="examples")
def command(folder: Path) -> int:
    """Copy the example programs into FOLDER, or into examples. No file is replaced."""
    home = next(filter(Path.is_dir, _HOMES))
    examples = [one for one in home.rglob("*.*") if "__pycache__" not in one.parts]
    targets = {folder / one.relative_to(home): one for one in sorted(examples)}
    new = [target for target in targets if not os.path.lexists(target)]
    for target in new:
        target.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(target, replace=False) as stream:
            stream.write(targets[target].read_bytes())
    note(f"Copied {plural(len(new), 'example')} into {folder}.")
    if kept := len(targets) - len(new):
        note(f"Kept {plural(kept, 'file')} that the folder already had.")
    note(f"Try: {shell_command([str(folder / 'homework.py')])}")
    return 0
