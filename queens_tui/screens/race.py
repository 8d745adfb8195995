"""Algorithms side by side."""

import shlex
from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Region, Size

from queens_tui.engine.events import Outcome
from queens_tui.engine.playback.race_player import LANES, RaceFrame, race_specs
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.engine.solvers import ALGORITHMS
from queens_tui.engine.view.frame import Frame, ViewRequest
from queens_tui.errors import QueensError
from queens_tui.screens import dialogs, keys
from queens_tui.screens.base import BaseScreen
from queens_tui.screens.playing import PlayingScreen
from queens_tui.session.captions import Words
from queens_tui.session.racing import RaceSession
from queens_tui.text import listed
from queens_tui.widgets.bars import Sentence, Status, speed_texts
from queens_tui.widgets.board import BoardView
from queens_tui.widgets.geometry import fit_board
from queens_tui.widgets.results import LaneHeading, Results
from queens_tui.widgets.sparkline import VALUE_WIDTH, Sparkline
from queens_tui.widgets.timeline import TimelineView

_INDENT = 6


def _rule(specs: Sequence[RunSpec]) -> str:
    costs = {spec.solver.name: spec.solver.step_work() for spec in specs}
    each = listed([f"{cost:,} for {name}" for name, cost in costs.items()], "and")
    return f"All advance by equal work, in squares or neighbours evaluated. A step is about {each}."


def _fault(lane: Frame) -> str:
    if lane.ending and lane.status in (Outcome.ERROR, Outcome.GAVE_UP):
        return lane.ending.message
    name = lane.spec.solver.name
    return (
        lane.warning
        if lane.warning.startswith(name) or not lane.warning
        else f"{name}: {lane.warning}"
    )


def _lane_parts(n: int, width: int, height: int) -> tuple[int, int, int]:
    """The lines of a lane's heading and graph, and the width of its board."""
    heading = 1 if width >= 70 else 2
    least = 2 if height < 24 else height // 6
    board = fit_board(n, n, width, max(height - heading - least, 2))
    return heading, max(least, min(height - heading - board.lines - 1, 10)), board.columns


def ask_for_rivals(
    screen: BaseScreen,
    algorithms: Sequence[str],
    n: int,
    seed: int,
    then: Callable[[list[RunSpec]], None],
) -> None:
    def race(text: str) -> None:
        try:
            rivals = shlex.split(text.replace("\\", "\\\\"))
        except ValueError as error:
            raise QueensError(str(error).lower()) from None
        then(race_specs(rivals, n, seed))

    how = f"Two to four, with spaces between, each as after -a: {', '.join(ALGORITHMS)}."
    dialogs.ask(screen, "Race", how, shlex.join(algorithms), race)


class _Lane:
    def __init__(self) -> None:
        self.heading, self.board, self.sparkline = LaneHeading(), BoardView(), Sparkline()
        self.sparkline.indent = _INDENT

    def place(self, box: Region, n: int) -> None:
        x, y, width, height = box
        heading, graph, _ = _lane_parts(n, width, height) if height else (0, 0, 0)
        self.sparkline.titled = True
        self.heading.place(Region(x, y, width, heading))
        self.board.place(Region(x, y + heading, width, max(0, height - heading - graph)))
        self.sparkline.place(Region(x, y + height - graph, width, graph))


class RaceScreen(PlayingScreen[RaceSession]):
    KEYS = keys.RACE
    BINDINGS: ClassVar[list[BindingType]] = keys.bindings_of(KEYS)
    HINTS = (
        ("play", "play"),
        ("back step", "step"),
        ("faster slower", "speed"),
        ("reseed", "new seed"),
        ("leave", "back"),
        ("larger smaller", "N"),
        ("algorithms", "algorithms"),
        ("help", "help"),
        ("quit", "quit"),
    )

    def __init__(self, session: RaceSession) -> None:
        super().__init__(session)
        self.lanes = [_Lane() for _ in range(max(LANES))]
        self.sentence = Sentence()
        self.results = Results()
        self.timeline = TimelineView("work")
        self.timeline.indent = _INDENT
        self._finished = False
        self._faults = ""

    def compose(self) -> ComposeResult:
        for lane in self.lanes:
            yield from (lane.heading, lane.board, lane.sparkline)
        yield from (self.status_line, self.sentence, self.results, self.timeline)
        yield from (self.key_bar, self.too_small)

    def arrange_widgets(self, size: Size) -> None:
        width, height = size
        count, n = len(self.session.specs), self.session.specs[0].n
        # The words and the table take turns in the same place, so the boards never shift.
        foot = count + 1 + (height >= 24)
        # Only a solver's faults need room beside the table.
        extra = min(3, height - 11) if self._finished and self._faults else 0
        foot += extra
        room = height - 3 - foot
        across = max(
            (count, 2), key=lambda k: _lane_parts(n, width // k, room // -(-count // k))[2]
        )
        down = -(-count // across)
        for index, lane in enumerate(self.lanes):
            y, x = divmod(index, across)
            box = Region(
                x * (width // across), 1 + y * (room // down), width // across, room // down
            )
            lane.place(box if index < count else Region(), n)
        box = Region(0, height - 3 - count, width, count + 1)
        self.results.place(box if self._finished else Region())
        self.sentence.place(Region(0, box.y - extra, width, extra) if self._finished else box)
        self.timeline.place(Region(0, height - 2, width, 1))
        columns = max(1, width // across - _INDENT - VALUE_WIDTH)
        self.session.player.request = ViewRequest(
            cells=self.lanes[0].board.geometry(n, n).side, columns=columns
        )

    def show_frame(self, frame: RaceFrame) -> None:
        spec = self.session.specs[0]
        self._faults = " ".join(filter(None, map(_fault, frame.lanes)))
        if frame.finished != self._finished:
            self._finished = frame.finished
            self.rearrange()
        state = "finished" if frame.finished else "running" if frame.pace.playing else "paused"
        work = f"{frame.timeline.position:,}"
        facts = [("N", f"{spec.n:,}"), ("seed", str(spec.seed)), ("evaluations", work)]
        self.status_line.show(Status("race", facts, state, speed_texts(frame.pace, "evaluation")))
        for lane, lane_frame in zip(self.lanes, frame.lanes, strict=False):
            lane.heading.show(lane_frame)
            lane.board.show(lane_frame.scene)
            lane.sparkline.show((lane_frame.graphs[0], frame.timeline))
        rule = "" if frame.finished else _rule(self.session.specs)
        self.sentence.show(Words(rule, self._faults, Outcome.ERROR))
        self.results.show(frame.lanes)
        self.timeline.show(frame.timeline)
        self.show_hints()

    def action_size(self) -> None:
        self.ask_for_size("For every lane.", self.session.n)

    def action_algorithms(self) -> None:
        session = self.session
        start = partial(self.do, "start")
        ask_for_rivals(self, session.algorithms, session.n, session.seed, start)

    async def action_leave(self) -> None:
        if self.app.screen_stack[0] is self:
            await self.app.run_action("quit")
        elif self.is_active:
            self.dismiss()
