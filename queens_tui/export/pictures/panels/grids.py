"""Pictures with a cell for each column of the board: bit masks and domains."""

from collections.abc import Iterator

from queens_tui.engine.phrases import Names
from queens_tui.engine.solvers.diagrams import Domain, Domains, Masks, Tone
from queens_tui.export.pictures import figures
from queens_tui.export.pictures.figures import ACCENT, ALARM, FAINT_INK, INK, SUCCESS, WASH
from queens_tui.export.pictures.legend import Entry, swatch
from queens_tui.export.pictures.panels.layout import SIZE, centred, framed, label
from queens_tui.export.pictures.shapes import (
    PAPER,
    Box,
    Disc,
    Drawing,
    Figure,
    Shape,
    Stamp,
    text_width,
)
from queens_tui.view.diagrams import shown_domains, window_on

_MOST_CELLS = 32
_BAR = 10
_TONES = {
    Tone.BAD: ("attacked", ALARM, PAPER),
    Tone.GOOD: ("safe", SUCCESS, PAPER),
    Tone.NEW: ("this queen", figures.HIGHLIGHT, INK),
}
_SAFE = Figure("safe", (Disc((0, 0), 0.26, SUCCESS),))
_RESTORED = Figure("restored", (Disc((0, 0), 0.34, SUCCESS), Disc((0, 0), 0.2, PAPER)))
_SQUARES = {
    "Q": ("queen", figures.QUEEN),
    "o": ("safe", _SAFE),
    "x": ("just removed", figures.REFUSAL),
    "+": ("just given back", _RESTORED),
}


def draw_masks(diagram: Masks, names: Names) -> Drawing:
    cols = window_on(names.n, diagram.focus, _MOST_CELLS)
    texts = [text for mask in diagram.masks for text in (mask.name, mask.heading)]
    left = 0.6 + max(text_width(text, SIZE) for text in texts)
    shapes: list[Shape] = []
    y = 0.4
    for mask in diagram.masks:
        if mask.heading:
            y += 0.3 if shapes else 0
            shapes.append(label(0, y, mask.heading, ACCENT))
            shapes += _column_labels(cols, left, y, names)
            y += 0.9
        shapes.append(label(0, y, mask.name))
        for x, col in enumerate(cols):
            bit = mask.bits >> col & 1
            fill, ink = _TONES[mask.tone][1:] if bit else (WASH, FAINT_INK)
            shapes.append(Box(left + x + 0.05, y - 0.4, 0.9, 0.8, fill))
            shapes.append(centred(left + x + 0.5, y, str(bit), ink))
        y += 0.9
    tones = {mask.tone for mask in diagram.masks if mask.bits}
    legend = [(word, swatch(fill)) for tone, (word, fill, _) in _TONES.items() if tone in tones]
    note = f"Bits {cols[0]} to {cols[-1]}, from the left."
    return framed("The bit masks", shapes, left + len(cols), y - 0.4, [note], legend)


def _column_labels(cols: range, left: float, y: float, names: Names) -> Iterator[Shape]:
    for x, col in enumerate(cols):
        yield centred(left + x + 0.5, y, names.col_label(col), FAINT_INK, 0.85)


def draw_domains(diagram: Domains, names: Names) -> Drawing:
    domains = shown_domains(diagram, _MOST_CELLS)
    as_squares = names.n <= _MOST_CELLS
    left = 0.5 + max(text_width(names.row(row), SIZE) for row in (0, names.n - 1))
    right = left + (names.n if as_squares else _BAR)
    shapes: list[Shape] = [centred(right + 1, 0.4, "safe", FAINT_INK)]
    shapes += _column_labels(range(names.n if as_squares else 0), left, 0.4, names)
    for line, domain in enumerate(domains):
        y, is_next = 1.4 + line, domain.row == diagram.next_row
        shapes.append(label(0, y, names.row(domain.row), FAINT_INK))
        if as_squares:
            shapes += _squares(domain, left, y, names)
        elif domain.size and not domain.filled:
            shapes.append(Box(left, y - 0.3, _BAR * domain.size / names.n, 0.6, SUCCESS))
        if not domain.filled:
            shapes.append(centred(right + 1, y, f"{domain.size:,}", INK if domain.size else ALARM))
            if is_next or not domain.size:
                word, colour = ("next", ACCENT) if domain.size else ("dead end", ALARM)
                shapes.append(label(right + 2, y, word, colour))
    used = "".join(one.squares for one in domains) if as_squares else ""
    legend: list[Entry] = [
        (word, figure.shapes) for mark, (word, figure) in _SQUARES.items() if mark in used
    ]
    if as_squares and any(one.unsupported for one in domains):
        legend.append((f"no support in the {names.row_word} of this number", swatch(ALARM)))
    shown = f"{len(domains)} of the {names.n:,} {names.row_word}s are shown."
    heading = f"The safe squares of each {names.row_word}"
    notes = [shown] if len(domains) < names.n else []
    return framed(heading, shapes, right + 4.6, len(domains) + 0.9, notes, legend)


def _squares(domain: Domain, left: float, y: float, names: Names) -> Iterator[Shape]:
    for col, mark in enumerate(domain.squares):
        x, blamed = left + col + 0.5, domain.unsupported.get(col)
        yield Box(x - 0.47, y - 0.47, 0.94, 0.94, WASH if blamed is None else ALARM)
        if blamed is not None:
            yield centred(x, y, names.row_label(blamed), PAPER, 0.85)
        elif mark in _SQUARES:
            yield Stamp(_SQUARES[mark][1], (x, y))
