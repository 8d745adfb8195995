"""`play`: the puzzle by hand."""

import click
from msgspec.structs import replace

from queens_tui.cli import options, run_options, screen
from queens_tui.cli.screen import ScreenOptions, run_screen
from queens_tui.engine.problem import check_size
from queens_tui.engine.runs.spec import draw_seed
from queens_tui.helpers.errors import QueensError
from queens_tui.learn.draft import Draft
from queens_tui.session.watching import WatchSession


@click.command()
@options.size
@options.pin
@click.option(
    "--given", type=int, metavar="K", help="Pin K queens that exactly one solution keeps."
)
@click.option(
    "--seed",
    type=run_options.parse_seed,
    metavar="S",
    help="With --given, the same seed gives the same puzzle.",
)
@options.board_options
@screen.screen_options
def command(
    n: int | None,
    pin: str | None,
    given: int | None,
    seed: int | None,
    notation: options.BoardOptions,
    look: ScreenOptions,
) -> int:
    """Place the queens yourself, with undo and hints."""
    options.refuse_idle_base(notation.base, "--pin", pin)
    if pin is not None and given is not None:
        raise QueensError("give --pin or --given, not both")
    config, seed = look.config(), draw_seed(seed)
    problem = replace(notation.given_problem(n, None, pin, config.convention), any_n=False)
    check_size(problem.n)
    if given is None:
        draft = Draft(problem.board().queens, problem.pins)
    else:
        draft = Draft.dealt_from(problem.n, given, seed)
    session = WatchSession.waiting(problem, config.speed, seed)
    draft.taken = tuple(problem.board().queens)
    session.draft = session.due = draft
    return run_screen(session, config, piped=pin == "-")
