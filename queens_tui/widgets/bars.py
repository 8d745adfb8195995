"""The lines of text around the board: the status and the keys."""

from collections.abc import Sequence

from msgspec import Struct

from queens_tui.engine.events import Outcome
from queens_tui.engine.phrases import in_words
from queens_tui.engine.playback.pace import Pace
from queens_tui.engine.playback.player import UNTHROTTLED
from queens_tui.helpers.text import compact
from queens_tui.widgets.canvas import Canvas, Line, Pen, length, shorten
from queens_tui.widgets.palette import Palette


def colour_of(status: str, palette: Palette) -> str:
    if status in (Outcome.SOLVED, "finished"):
        return palette.good
    if status in (*Outcome, "wrong"):
        return palette.bad
    return palette.primary if status == "running" else palette.accent


def speed_texts(pace: Pace, unit: str) -> tuple[str, ...]:
    """The speed in words, longest first."""
    if pace.speed != UNTHROTTLED:
        speed = f"{pace.speed:,g} {unit}{'' if pace.speed == 1 else 's'}/s"
        rising = pace.accelerating and pace.playing
        return *([f"{speed}, speeding up"] if rising else []), speed, f"{compact(pace.speed)}/s"
    if pace.playing and pace.rate:
        return f"max: {compact(round(pace.rate))} {unit}s/s", "max"
    return "max speed", "max"


class Status(Struct, frozen=True):
    name: str
    facts: Sequence[tuple[str, str]]
    state: str
    asides: Sequence[str] = ()
    """For the right-hand end: the first that fits is shown."""


class StatusLine(Canvas[Status]):
    def draw(self, value: Status, pen: Pen, width: int, height: int) -> list[Line]:
        pen = pen.on(pen.palette.bar)
        unseeded = [fact for fact in value.facts if fact[0] != "seed"]
        for facts, asides in ((value.facts, value.asides), (value.facts, [""]), (unseeded, [""])):
            for separator in (" · ", "  "):
                left = _status(value, facts, separator, pen)
                for aside in asides:
                    if length(left) + len(aside) + 2 * bool(aside) <= width:
                        return [pen.spread(left, [pen.muted(f"{aside} " if aside else "")], width)]
        name = shorten(value.name, max(8, len(value.name) + width - length(left)))
        return [pen.fit(_status(Status(name, (), value.state), unseeded, "  ", pen), width)]


def _status(status: Status, facts: Sequence[tuple[str, str]], separator: str, pen: Pen) -> Line:
    line = [pen(f" {status.name}", pen.palette.primary, True)]
    for label, number in facts:
        line += [pen.faint(separator), pen.muted(f"{label} "), pen(number, bold=True)]
    return [
        *line,
        pen.faint(separator),
        pen(in_words(status.state), colour_of(status.state, pen.palette), True),
    ]


class KeyBar(Canvas[Sequence[tuple[str, str]]]):
    """Keys and their actions. The last two, help and the way out, stay whatever else must go."""

    def draw(
        self, value: Sequence[tuple[str, str]], pen: Pen, width: int, height: int
    ) -> list[Line]:
        pen = pen.on(pen.palette.bar)
        if pen.palette.ascii:  # As `<>`, the arrows would read as two other keys.
            value = [(key.replace("←→", "left/right"), action) for key, action in value]
        hints = [
            [pen(f" {key}", pen.palette.accent, True), pen.muted(f" {action} ")]
            for key, action in value
        ]
        while len(hints) > 2 and sum(map(length, hints)) > width + 1:
            del hints[-3]
        return [pen.fit([segment for hint in hints for segment in hint], width)]
