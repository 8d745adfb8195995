"""Opening what the user has typed or pasted. It is imported late, since the readers are large."""

from queens_tui.answers.model import Hints, Reading
from queens_tui.answers.reading import load_board
from queens_tui.engine.problem import check_size
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.files import expand_home
from queens_tui.helpers.text import printable
from queens_tui.learn.lessons import open_lesson
from queens_tui.programs.naming import ProgramName
from queens_tui.session.guide import Guide
from queens_tui.session.watching import WatchSession
from queens_tui.traces.reading import open_trace


def open_typed(session: WatchSession, guide: Guide, text: str) -> None:
    if text.lower().endswith(".jsonl"):
        session.start(open_trace(expand_home(text), preferred=session.preferred))
    elif text.lower().endswith(".toml"):
        guide.visit(open_lesson(text))
    elif ProgramName.parse(text):
        session.use_algorithm(text)
    elif text in ("", "-"):
        raise QueensError("type a file's name, or a board such as 1 3 0 2")
    else:
        session.play_on(*board_and_note(load_board(text, Hints(by=session.convention.by))))


def board_and_note(reading: Reading) -> tuple[tuple[int, ...], str]:
    """A board that the screen can take, and how it was read."""
    check_size(reading.n)
    return reading.queens(), printable(reading.account)
