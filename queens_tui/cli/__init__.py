"""The command line. Each command is a module with a `command` that returns the exit code."""

import atexit
import gc
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise, takewhile
from pathlib import Path

import click

from queens_tui import __version__
from queens_tui.cli.inputs import guarding_inputs
from queens_tui.cli.output import note
from queens_tui.cli.streams import guarded_streams
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import reason
from queens_tui.helpers.processes import clean_up_on_signals
from queens_tui.helpers.text import listed
from queens_tui.programs.naming import ProgramName

PURPOSES = {
    "Watch and take part": ("watch", "play", "practice", "race", "replay", "examples"),
    "Make figures and statistics": ("figure", "record", "compare"),
    "Set and mark homework": ("worksheet", "check", "judge"),
    "Get answers": ("solve", "count", "convert"),
}
COMMANDS = tuple(name for names in PURPOSES.values() for name in names)
_COMPLETING = "_QUEENS_TUI_COMPLETE"
_NAMING = ("-a", "--algorithm", "--from", "--pin", "--lesson", "--entry", "--board")
_GLOBAL_FLAGS = ("--help", "-h", "--version", "--show-completion")


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        atexit.register(gc.freeze)  # The collections at exit would take a sixth of a short command.
    with guarded_streams(), clean_up_on_signals():
        return _exit_code(list(sys.argv[1:] if argv is None else argv))


def _exit_code(args: list[str]) -> int:
    try:
        code = _dispatch(args)
        sys.stdout.flush()
    except QueensError as error:
        return _refuse(str(error))
    except click.ClickException as error:
        return _refuse(_usage_problem(error))
    except KeyboardInterrupt:
        return 130
    except MemoryError:
        return _refuse("this machine has too little free memory for that")
    except OSError as error:
        return _refuse(f"cannot write {error.filename or 'the output'}: {reason(error)}")
    return code


class _Commands(click.Group):
    """Imports only the command that is asked for, which keeps the first frame quick."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return guarding_inputs(import_module(f"{__name__}.commands.{cmd_name}").command)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for purpose, names in PURPOSES.items():
            commands = ((name, self.get_command(ctx, name)) for name in names)
            rows = [
                (name.ljust(width), one.get_short_help_str(100)) for name, one in commands if one
            ]
            with formatter.section(purpose):
                formatter.write_dl(rows)


def _show_completion(context: click.Context, _: object, shell: str | None) -> None:
    if shell and not context.resilient_parsing:
        from click.shell_completion import get_completion_class

        if (script := get_completion_class(shell)) is None:
            raise QueensError(f"completion is for bash, zsh or fish, not {shell!r}")
        print(script(context.command, {}, "queens-tui", _COMPLETING).source())
        context.exit()


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="%(prog)s %(version)s")
@click.option(
    "--show-completion",
    metavar="[bash|zsh|fish]",
    is_flag=False,
    flag_value=Path(os.environ.get("SHELL", "bash")).name,
    callback=_show_completion,
    expose_value=False,
    help="Print a script that lets your shell complete these commands.",
)
def _root() -> None:
    """Place N queens on an N by N board so that no two share a row, column or diagonal.

    Watch searches solve this puzzle, step by step, and see why they take each step.

    \b
    queens-tui --lesson puzzle    start the lessons
    queens-tui play 5             place the queens yourself
    queens-tui 12 -a annealing    watch a search; N is 8 unless you give it
    queens-tui homework.py        watch and debug your own program
    queens-tui COMMAND --help     see a command's options
    """


def _dispatch(args: list[str]) -> int:
    if _COMPLETING in os.environ:
        _root.main(args, "queens-tui", _COMPLETING)
    if args and args[0].isalpha() and args[0] not in COMMANDS:
        raise QueensError(f"{args[0]!r} is not a board size or a command: try {listed(COMMANDS)}")
    late = [arg for before, arg in pairwise(args) if arg in COMMANDS and before not in _NAMING]
    if late and args[0].startswith("-") and args[0] not in _GLOBAL_FLAGS:
        args.insert(0, args.pop(args.index(late[0])))
    if not args or args[0].partition("=")[0] not in (*COMMANDS, *_GLOBAL_FLAGS):
        args = ["watch", *args]
    if args[0] == "watch":
        args = _with_program_named(args)
    # A board whose first row is empty would be taken for an option.
    args = [f" {arg}" if re.match(r"-1[,; ]", arg) else arg for arg in args]
    try:
        with _root.make_context("queens-tui", args) as context:
            return int(_root.invoke(context) or 0)
    except click.exceptions.Exit as done:
        return done.exit_code


def _with_program_named(args: list[str]) -> list[str]:
    """`PROGRAM.py [N]` and `N PROGRAM.py` are short for `-a PROGRAM.py`."""
    bare = takewhile(lambda arg: not arg.startswith("-"), args)
    at = next((index for index, arg in enumerate(bare) if ProgramName.parse(arg)), None)
    return args if at is None else [*args[:at], "-a", *args[at:]]


def _usage_problem(error: click.ClickException) -> str:
    message = " ".join(error.format_message().split())
    if re.search(r"No such option:? '?-\d", message):
        return "N cannot be negative: give a whole number such as 8"
    return f"{message.rstrip('.')} (see --help)"


def _refuse(problem: str) -> int:
    note(f"queens-tui: {problem}")
    return 2
