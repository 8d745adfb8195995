"""A race's lane headings, and its table of results."""

from collections.abc import Sequence

from queens_tui.engine.view.frame import Frame
from queens_tui.text import compact
from queens_tui.widgets.bars import colour_of
from queens_tui.widgets.canvas import Canvas, Line, Pen, shorten

_COLUMNS = ("evaluations", "steps", "moves", "restarts", "attacks")


def _name(frame: Frame, width: int) -> str:
    """Its options outlast its name, since they may be all that tells two lanes apart."""
    solver = frame.spec.solver
    name = solver.title
    if len(name) > width and solver.given:
        name = f"{solver.name[:4]}:{name.partition(':')[2]}"
    return shorten(name, width)


class LaneHeading(Canvas[Frame]):
    def draw(self, value: Frame, pen: Pen, width: int, height: int) -> list[Line]:
        state = pen(f"{value.status} ", colour_of(value.status, pen.palette), True)
        name = pen(f" {_name(value, width - 2)}", pen.palette.primary, True)
        counts = f" step {compact(value.stats.steps)}"
        if width >= 38:
            counts += f" · attacks {compact(value.attacks)}"
        if height == 1:
            return [pen.spread([name, pen.muted(f" ·{counts}")], [pen.gap(1), state], width)]
        counts *= len(counts) + len(state.text) < width
        return [[name], pen.spread([pen.muted(counts)], [pen.gap(1), state], width)]


class Results(Canvas[Sequence[Frame]]):
    """Those that solved it come first, the least work at the top."""

    def draw(self, value: Sequence[Frame], pen: Pen, width: int, height: int) -> list[Line]:
        longest = max(len(_name(one, 99)) for one in value)
        columns = _COLUMNS[: max(1, (width - 22 - longest) // 8)]
        widths = [max(len(column), 6) + 1 + (width > 100) * 3 for column in columns]
        room = min(max(width - sum(widths) - 18, 4), longest + 2)
        ranked = sorted(value, key=lambda frame: (frame.status != "solved", _work(frame)))
        header = "".join(map(str.rjust, columns, widths))
        lines = [[pen.muted(f"   {'results':<{room}} {'outcome':<13}{header}")]]
        for place, frame in enumerate(ranked, 1):
            stats, solved = frame.stats, frame.status == "solved"
            numbers = _work(frame), stats.steps, stats.moves, stats.restarts, frame.attacks
            cells = [
                (f"{number:,}" if len(f"{number:,}") < size else compact(number)).rjust(size)
                for number, size in zip(numbers, widths, strict=False)
            ]
            lines.append(
                [
                    pen(f" {place if solved else '-'} ", pen.palette.accent, True),
                    *pen.fit([pen(_name(frame, room), bold=solved and place == 1)], room + 1),
                    pen(f"{frame.status:<13}", colour_of(frame.status, pen.palette)),
                    pen("".join(cells)),
                ]
            )
        return lines


def _work(frame: Frame) -> int:
    return frame.stats.evaluations + (frame.ending.work if frame.ending else 0)
