"""A race's lane captions, and its table of results."""

from collections.abc import Iterable, Sequence

from queens_tui.engine.phrases import in_words
from queens_tui.helpers.text import compact
from queens_tui.session.captions import Caption
from queens_tui.view.frame import Frame
from queens_tui.widgets.bars import colour_of
from queens_tui.widgets.board.view import Captioned
from queens_tui.widgets.canvas import Line, Pen, abridged, shorten
from queens_tui.widgets.panels.sheet import bar
from queens_tui.widgets.sentence import Sentence

_COLUMNS = ("evaluations", "steps", "moves", "restarts", "attacks")
_PLACES = ("1st", "2nd", "3rd", "4th")


def lane_caption(title: str, frame: Frame, lanes: Sequence[Frame], width: int) -> Captioned:
    """The title stays whole, since it may be all that tells two lanes apart."""
    status = _PLACES[place - 1] if (place := _place(frame, lanes)) else in_words(frame.status)
    cost = f"{compact(frame.work)} evaluations" if place else f"step {compact(frame.stats.steps)}"
    notes = f"{cost} · {status}", status, ""
    note = next(note for note in notes if not note or len(title) + len(note) + 6 <= width)
    return Captioned(frame.scene, title, note, frame.status)


class Results(Sentence):
    """The sentence's box, with what each of the `lanes` has just done, or at the end a table."""

    lanes: Sequence[tuple[str, Frame]] = ()
    finished, lines_each = False, 1

    def body(self, words: Caption, pen: Pen, width: int, height: int) -> list[Line]:
        table = self._table(pen, width) if self.finished else self._latest_steps(pen, width)
        return table + super().body(words, pen, width, max(1, height - len(table)))

    def _latest_steps(self, pen: Pen, width: int) -> list[Line]:
        room = max(len(title) for title, _ in self.lanes) + 2
        lines = []
        for title, frame in self.lanes:
            said = frame.ending.message if frame.ending else frame.sentence
            space = width + 1 - room, self.lines_each
            wrapped = pen.prose(abridged(said, *space), *space)
            for at in range(self.lines_each):
                name = pen(f" {'' if at else title}".ljust(room), pen.palette.primary, True)
                lines.append([name, *(wrapped[at] if at < len(wrapped) else ())])
        return lines

    def _table(self, pen: Pen, width: int) -> list[Line]:
        """Those that solved it come first, the least work at the top."""
        longest = max(len(title) for title, _ in self.lanes)
        outcome = 1 + max(8, *(len(in_words(frame.status)) for _, frame in self.lanes))
        columns = _COLUMNS[: max(1, (width - 9 - outcome - longest) // 8)]
        widths = [max(len(column), 6) + 1 + (width > 100) * 3 for column in columns]
        room = min(max(width - sum(widths) - 5 - outcome, 4), longest + 2)
        ranked = sorted(self.lanes, key=lambda lane: (lane[1].status != "solved", lane[1].work))
        header = "".join(map(str.rjust, columns, widths))
        lines = [[pen.muted(f"   {'':<{room}} {'outcome':<{outcome}}{header}")]]
        most = max(1, *(frame.work for _, frame in ranked))
        spare = width - 5 - room - outcome - sum(widths)
        for title, frame in ranked:
            place, stats = _place(frame, (lane for _, lane in ranked)), frame.stats
            numbers = frame.work, stats.steps, stats.moves, stats.restarts, frame.attacks
            cells = [
                (f"{number:,}" if len(f"{number:,}") < size else compact(number)).rjust(size)
                for number, size in zip(numbers, widths, strict=False)
            ]
            if len(cells) > 2 and not stats.moves:
                cells[2] = "-".rjust(widths[2])
            rank = pen(f" {place or '-'} ", pen.palette.accent, True)
            name = pen.fit([pen(shorten(title, room), bold=place == 1)], room + 1)
            ended = pen(in_words(frame.status).ljust(outcome), colour_of(frame.status, pen.palette))
            work = f" {bar(frame.work / most, spare) if spare > 3 else ''}"
            lines.append([rank, *name, ended, pen("".join(cells)), pen(work, pen.palette.primary)])
        return lines


def _place(frame: Frame, lanes: Iterable[Frame]) -> int:
    """0 unless it is solved. Equal work shares a place."""
    if frame.status != "solved":
        return 0
    return 1 + sum(lane.status == "solved" and lane.work < frame.work for lane in lanes)
