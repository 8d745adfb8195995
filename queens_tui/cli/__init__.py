"""The command line. Each command is a module with a `command` that returns the exit code."""

import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from queens_tui import __version__
from queens_tui.cli.output import note
from queens_tui.errors import QueensError
from queens_tui.text import listed

COMMANDS = ("watch", "solve", "race", "compare", "record", "replay", "check", "convert", "count")
_GLOBAL_FLAGS = ("--help", "-h", "--version", "--install-completion", "--show-completion")


def main(argv: Sequence[str] | None = None) -> int:
    args = list(sys.argv[1:] if argv is None else argv)
    try:
        code = _dispatch(args)
        sys.stdout.flush()
    except QueensError as error:
        return _refuse(str(error))
    except typer.TyperException as error:
        return _refuse(_usage_problem(error))
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except MemoryError:
        return _refuse("this machine has too little free memory for that")
    except OSError as error:
        # Python flushes standard output again on exit, which would fail the same way.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno() if sys.__stdout__ else 1)
        if isinstance(error, BrokenPipeError):
            return 0
        return _refuse(f"cannot write {error.filename or 'the output'}: {error.strerror}")
    return code


def _dispatch(args: list[str]) -> int:
    if "_QUEENS_TUI_COMPLETE" in os.environ or (args and args[0] in _GLOBAL_FLAGS):
        return int(_commands(COMMANDS)(args, "queens-tui", standalone_mode=False) or 0)
    if args and args[0].isalpha() and args[0] not in COMMANDS:
        raise QueensError(f"{args[0]!r} is not a board size or a command: try {listed(COMMANDS)}")
    if not args or args[0] not in COMMANDS:
        args = ["watch", *args]
    # A board whose first row is empty would be taken for an option.
    args = [f" {arg}" if re.match(r"-1[,; ]", arg) else arg for arg in args]
    # Only the command asked for is imported, which keeps the first frame quick.
    group = _commands(args[:1])
    try:
        with group.make_context("queens-tui", args) as context:
            return int(group.invoke(context) or 0)
    except typer.Exit as done:
        return done.exit_code


def _commands(names: Sequence[str]) -> typer.core.TyperGroup:
    app = typer.Typer(
        context_settings={"help_option_names": ["-h", "--help"]}, rich_markup_mode=None
    )
    app.callback()(_root)
    for name in names:
        app.command(name)(import_module(f"queens_tui.cli.{name}").command)
    group = typer.main.get_command(app)
    assert isinstance(group, typer.core.TyperGroup)
    return group


def _show_version(asked: bool) -> None:
    if asked:
        print(f"queens-tui {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Watch N-Queens searches live: pause, step, rewind, and see why.

    With no command, `watch` is meant: try `queens-tui 12 -a annealing`.
    """


def _usage_problem(error: typer.TyperException) -> str:
    message = " ".join(error.format_message().split())
    if re.search(r"No such option:? '?-\d", message):
        return "N cannot be negative: give a whole number such as 8"
    return f"{message.rstrip('.')} (see --help)"


def _refuse(problem: str) -> int:
    note(f"queens-tui: {problem}")
    return 2
