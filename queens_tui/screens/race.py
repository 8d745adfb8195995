"""Algorithms side by side."""

import shlex
from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Region, Size

from queens_tui.engine.events import Outcome
from queens_tui.engine.frame import Frame, Lens
from queens_tui.engine.race import LANES, RaceFrame, RacePlayer, race_setups
from queens_tui.engine.setup import Setup, draw_seed
from queens_tui.engine.solvers import ALGORITHMS
from queens_tui.errors import QueensError
from queens_tui.screens import dialogs, keys
from queens_tui.screens.base import BaseScreen, Parting
from queens_tui.screens.playing import PlayingScreen
from queens_tui.text import listed, parse_whole
from queens_tui.widgets.bars import Sentence, Status, Words, speed_texts
from queens_tui.widgets.board import BoardView
from queens_tui.widgets.geometry import fit_board
from queens_tui.widgets.results import LaneHeading, Results
from queens_tui.widgets.sparkline import VALUE_WIDTH, Sparkline
from queens_tui.widgets.timeline import TimelineView

_INDENT = 6


def _rule(setups: Sequence[Setup]) -> str:
    costs = {setup.solver.name: setup.solver.step_work() for setup in setups}
    each = listed([f"{cost:,} for {name}" for name, cost in costs.items()], "and")
    return f"All advance by equal work, in squares or neighbours evaluated. A step is about {each}."


def _fault(lane: Frame) -> str:
    if lane.ending and lane.status in (Outcome.ERROR, Outcome.GAVE_UP):
        return lane.ending.message
    name = lane.setup.solver.name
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
    screen: BaseScreen, specs: Sequence[str], n: int, seed: int, then: Callable[[list[Setup]], None]
) -> None:
    def race(text: str) -> None:
        try:
            rivals = shlex.split(text.replace("\\", "\\\\"))
        except ValueError as error:
            raise QueensError(str(error).lower()) from None
        then(race_setups(rivals, n, seed))

    how = f"Two to four, with spaces between, each as after -a: {', '.join(ALGORITHMS)}."
    dialogs.ask(screen, "Race", how, shlex.join(specs), race)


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


class RaceScreen(PlayingScreen[RaceFrame]):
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

    def __init__(
        self, setups: list[Setup], *, speed: float | None = None, paused: bool = False
    ) -> None:
        super().__init__(speed, paused)
        self.setups = setups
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

    def on_mount(self) -> None:
        self._start(self.setups)

    def _start(self, setups: list[Setup]) -> None:
        self.setups, self._finished = setups, False
        self.engage(RacePlayer(setups, self.chosen_speed, playing=not self.user_paused))

    def arrange_widgets(self, size: Size) -> None:
        width, height = size
        count, n = len(self.setups), self.setups[0].n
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
        self.player.lens = Lens(cells=self.lanes[0].board.geometry(n, n).side, columns=columns)

    def show_frame(self, frame: RaceFrame) -> None:
        setup = self.setups[0]
        self._faults = " ".join(filter(None, map(_fault, frame.lanes)))
        if frame.finished != self._finished:
            self._finished = frame.finished
            self.rearrange()
        state = "finished" if frame.finished else "running" if frame.pace.playing else "paused"
        work = f"{frame.timeline.position:,}"
        facts = [("N", f"{setup.n:,}"), ("seed", str(setup.seed)), ("evaluations", work)]
        self.status_line.show(Status("race", facts, state, speed_texts(frame.pace, "evaluation")))
        for lane, lane_frame in zip(self.lanes, frame.lanes, strict=False):
            lane.heading.show(lane_frame)
            lane.board.show(lane_frame.scene)
            lane.sparkline.show((lane_frame.graphs[0], frame.timeline))
        rule = "" if frame.finished else _rule(self.setups)
        self.sentence.show(Words(rule, self._faults, Outcome.ERROR))
        self.results.show(frame.lanes)
        self.timeline.show(frame.timeline)
        self.show_hints()

    def parting(self) -> Parting:
        lanes = self.frame.lanes if self.frame else ()
        results = [
            f"{one.setup.solver.spec} {one.status} at {one.stats.evaluations:,}" for one in lanes
        ]
        setup = self.setups[0]
        return Parting(
            f"race, N {setup.n:,}, seed {setup.seed}, in evaluations: {'; '.join(results)}"
        )

    def _specs(self) -> list[str]:
        return [setup.solver.spec for setup in self.setups]

    def _again(self, n: int, seed: int) -> None:
        try:
            self._start(race_setups(self._specs(), n, seed))
        except QueensError as error:
            self.tell(str(error), problem=True)

    def action_restart(self) -> None:
        self.action_resize(0)

    def action_reseed(self) -> None:
        self._again(self.setups[0].n, draw_seed())

    def action_resize(self, by: int) -> None:
        self._again(self.setups[0].n + by, self.setups[0].seed)

    def action_size(self) -> None:
        def resize(text: str) -> None:
            self._start(race_setups(self._specs(), parse_whole(text, "N"), self.setups[0].seed))

        dialogs.ask(self, "Board size N", "For every lane.", str(self.setups[0].n), resize)

    def action_algorithms(self) -> None:
        ask_for_rivals(self, self._specs(), self.setups[0].n, self.setups[0].seed, self._start)

    async def action_leave(self) -> None:
        if self.app.screen_stack[0] is self:
            await self.app.run_action("quit")
        elif self.is_active:
            self.dismiss()
