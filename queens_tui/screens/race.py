"""Algorithms side by side."""

from collections.abc import Iterable, Sequence
from itertools import product

from textual.geometry import Region, Size
from textual.widget import Widget

from queens_tui.engine.events import Outcome
from queens_tui.engine.runs.spec import RunSpec
from queens_tui.screens import keys
from queens_tui.screens.dialogs.race_setup import RaceSetup
from queens_tui.screens.running import RunningScreen
from queens_tui.session.captions import Caption
from queens_tui.session.racing import LANES, RaceSession
from queens_tui.view.frame import Frame
from queens_tui.view.live import RaceFrame
from queens_tui.view.request import ViewRequest
from queens_tui.widgets.bars import Status, speed_texts
from queens_tui.widgets.board.geometry import Geometry, fit_board
from queens_tui.widgets.board.view import BoardView
from queens_tui.widgets.graphs import GraphsView
from queens_tui.widgets.results import Results, lane_caption

_WIDE = 170
"""From this width on, a step's sentence fits one line."""


def _rule(specs: Sequence[RunSpec]) -> str:
    costs = {spec.solver.name: spec.solver.step_work() for spec in specs}
    each = ", ".join(f"{name} {cost:,}" for name, cost in costs.items())
    return f"Each gets equal work. Evaluations a step: {each}."


def _fault(lane: Frame) -> str:
    if lane.ending and lane.status in (Outcome.ERROR, Outcome.GAVE_UP):
        return lane.ending.message
    return lane.warning and f"{lane.spec.solver.name}: {lane.warning}"


def _lane_parts(n: int, width: int, height: int) -> tuple[Geometry, int]:
    """A lane's board, which is served first, and the lines of its graph."""
    least = 0 if height < 7 else max(4 if height >= 12 else 3, height // 5)
    board = fit_board(n, n, width, height - least, titled=True)
    roomy = fit_board(n, n, width, height - min(least, 3), titled=True)
    if roomy.height > board.height:
        board, least = roomy, height - roomy.lines - 2
    spare = min(height - board.lines - 3, 14)
    return board, max(least, spare if spare >= 4 else 0)


class _Lane:
    def __init__(self) -> None:
        self.board, self.graph = BoardView(titled=True), GraphsView()

    def place(self, box: Region, n: int) -> None:
        lines = _lane_parts(n, *box.size)[1] if box else 0
        board, graph = box.split_horizontal(box.height - lines)
        self.board.place(board)
        self.graph.place(graph)


class RaceScreen(RunningScreen[RaceSession]):
    KEYS = keys.RACE
    BINDINGS = keys.flattened(KEYS)
    ESSENTIALS = (
        ("play", "run or pause"),
        ("back step", "one step back or forward"),
        ("faster slower", "faster or slower"),
        ("algorithms", "other algorithms"),
        ("reseed", "a new seed"),
        ("leave", "leave the race"),
    )

    def __init__(self, session: RaceSession) -> None:
        super().__init__(session)
        self.lanes = [_Lane() for _ in range(max(LANES))]
        self.results = Results()
        self._faults = ""

    def widgets(self) -> Iterable[Widget]:
        return *(part for lane in self.lanes for part in (lane.board, lane.graph)), self.results

    def arrange_widgets(self, size: Size) -> None:
        count, n = len(self.session.specs), self.session.n

        def split(lines_each: int) -> tuple[Region, Region]:
            # The words and the table take turns in the same place, so the boards never shift.
            foot = min((count + 1) * lines_each + 2 + 3 * bool(self._faults), size.height - 8)
            return Region(0, 1, size.width, size.height - 2).split_horizontal(-foot)

        def clarity(choice: tuple[int, int]) -> tuple[int, int, bool, int, int]:
            """The boards come first, then that there are graphs, and then whole sentences."""
            (lines_each, across), lanes = choice, split(choice[0])[0]
            board, graph = _lane_parts(
                n, lanes.width // across, lanes.height // -(-count // across)
            )
            return board.side, board.halves, graph > 0, lines_each, across

        heights = (1,) if size.width >= _WIDE else (1, 2)
        self.results.lines_each, across = max(product(heights, (count, 2)), key=clarity)
        main, results = split(self.results.lines_each)
        width, height = main.width // across, main.height // -(-count // across)
        for index, lane in enumerate(self.lanes):
            y, x = divmod(index, across)
            box = Region(x * width, 1 + y * height, width, height)
            lane.place(box if index < count else Region(), n)
        self.results.place(results)
        cells, columns = self.lanes[0].board.geometry(n, n).side, self.lanes[0].graph.columns
        self.session.frames.request = ViewRequest(
            cells=cells, graph_columns=columns, timeline_columns=1
        )
        self.session.player.refresh()

    def show_frame(self, frame: RaceFrame) -> None:
        session, faults = self.session, " ".join(filter(None, map(_fault, frame.lanes)))
        if bool(faults) != bool(self._faults):
            self.call_later(self.rearrange)
        self._faults = faults
        state = "finished" if frame.finished else "running" if frame.pace.playing else "paused"
        facts = [("N", f"{session.n:,}"), ("evaluations", f"{frame.timeline.position:,}")]
        if any(spec.solver.randomised for spec in session.specs):
            facts.insert(1, ("seed", str(session.seed)))
        self.status_line.show(Status("race", facts, state, speed_texts(frame.pace, "evaluation")))
        width = self.lanes[0].board.box.width
        for lane, title, one in zip(
            self.lanes, session.titles(width - 14), frame.lanes, strict=False
        ):
            lane.board.show(lane_caption(title, one, frame.lanes, width))
            lane.graph.show(one.graphs)
        titled = list(zip(session.titles(30), frame.lanes, strict=True))
        self.results.lanes, self.results.finished = titled, frame.finished
        heading = "Results" if frame.finished else "The latest steps"
        note = "all start on the same given board" if session.problem.start else ""
        rule = "" if frame.finished else _rule(session.specs)
        words = Caption(rule, faults, Outcome.ERROR, heading, note)
        self.results.show((words, frame.timeline))
        self.show_hints(
            ("play", "pause" if frame.pace.playing else "run  "),
            ("back step", "step"),
            ("faster slower", "speed"),
            ("algorithms", "algorithms"),
            ("larger smaller", "N"),
            ("leave", "back"),
            ("reseed", "new seed"),
        )

    def action_size(self) -> None:
        self.ask_for_size("It is the same for every algorithm.", self.session.n)

    def action_algorithms(self) -> None:
        def start(specs: list[RunSpec] | None) -> None:
            if specs:
                with self.changing() as session:
                    session.start(specs)

        self.app.push_screen(
            RaceSetup(self.session.algorithms, self.session.problem, self.session.seed), start
        )

    async def action_leave(self) -> None:
        if self.app.screen_stack[0] is self:
            await self.app.run_action("quit")
        else:
            self.leave()
