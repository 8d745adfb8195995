"""Reading a program in any language, and planning how to run it."""

from pathlib import Path

from queens_tui.programs.launch import Launch
from queens_tui.programs.python import planning


def plan_launch(path: Path, entry: str = "", traced: bool = False) -> tuple[str, Launch]:
    """Its source, and its launch."""
    return planning.plan(path, entry, traced)
