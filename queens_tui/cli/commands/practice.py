"""`practice`: the learner is the algorithm."""

import click

from queens_tui.cli import options, run_options, screen
from queens_tui.cli.output import Destination
from queens_tui.cli.run_options import RunOptions
from queens_tui.cli.screen import ScreenOptions, run_screen
from queens_tui.export import versioned
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import is_whole, parse_whole
from queens_tui.learn.practice import MAX_QUESTIONS, USUAL_QUESTIONS
from queens_tui.session.watching import WatchSession


def _questions(text: str) -> int | None:
    if text.strip().lower() == "all":
        return None
    if not (is_whole(text) and 1 <= (count := parse_whole(text, "--questions")) <= MAX_QUESTIONS):
        raise QueensError(
            f"--questions takes all, or a number from 1 to {MAX_QUESTIONS}, not {text!r}"
        )
    return count


@click.command(cls=run_options.Searching)
@run_options.run
@click.option(
    "--questions",
    type=_questions,
    default=str(USUAL_QUESTIONS),
    metavar="K|all",
    help=f"Ask K chosen questions, or every decision of the search. Default: {USUAL_QUESTIONS}.",
)
@options.output
@options.force
@screen.screen_options
def command(
    run: RunOptions, questions: int | None, output: Destination, look: ScreenOptions
) -> int:
    """Make a search's decisions yourself, and see if each one is right.

    With -o, your score is saved in a .json file.
    """
    output.check("practice", "json")
    config = look.config()
    spec, lesson = run.showing(config.convention)
    preferred = run.convention(config.convention)
    session = WatchSession(
        spec, speed=config.speed, paused=True, lesson=lesson, preferred=preferred
    )
    try:
        practice = session.practise(lesson.stop.step if lesson else 0, questions)
    except QueensError:
        session.player.close()
        raise

    def save() -> None:
        if output.path:
            with output.open() as stream:
                stream.write(versioned.document(practice.record()).encode() + b"\n")

    return run_screen(session, config, "-" in (run.start, run.pin), save)
