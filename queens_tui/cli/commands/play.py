"""`play`: the puzzle by hand."""

import click

from queens_tui.cli import options, run_options, screen
from queens_tui.cli.screen import ScreenOptions, run_screen
from queens_tui.engine.events import NOWHERE
from queens_tui.engine.phrases import By, Numbering
from queens_tui.engine.problem import DEFAULT_N, Problem, check_size
from queens_tui.engine.runs.spec import draw_seed
from queens_tui.errors import QueensError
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
@options.base
@options.encoding
@options.by
@options.labels
@screen.screen_options
def command(
    n: int | None,
    pin: str | None,
    given: int | None,
    seed: int | None,
    base: int | None,
    encoding: str | None,
    by: By | None,
    labels: Numbering | None,
    look: ScreenOptions,
) -> int:
    """Place the queens yourself, with undo and hints."""
    options.refuse_idle_base(base, "--pin", pin)
    if pin is not None and given is not None:
        raise QueensError("give --pin or --given, not both")
    config, seed = look.config(), draw_seed(seed)
    convention = config.convention.unless(by, labels)
    pins = run_options.given_board("--pin", pin, n, convention.by, base, encoding)
    size = len(pins) if pins else DEFAULT_N if n is None else n
    check_size(size)
    pins = pins if pins and max(pins) != NOWHERE else None
    problem = Problem(size, pins, None, convention)
    if given is None:
        draft = Draft(problem.board().queens, pins)
    else:
        draft = Draft.dealt_from(size, given, seed)
    session = WatchSession.waiting(problem, config.speed, seed)
    draft.taken = tuple(problem.board().queens)
    session.draft = session.due = draft
    return run_screen(session, config, piped=pin == "-")
