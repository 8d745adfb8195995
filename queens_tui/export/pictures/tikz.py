"""A drawing as a LaTeX document. Its `tikzpicture` stands alone and needs only the tikz package."""

from queens_tui.export.pictures.shapes import (
    BASELINE,
    Anchor,
    Box,
    Colour,
    Disc,
    Drawing,
    Point,
    Polygon,
    Polyline,
    Shape,
    Stamp,
    Text,
    in_ascii,
    needs_font,
    short,
)

_WIDTH_IN_POINTS = 340
_ANCHORS = {Anchor.START: "base west", Anchor.MIDDLE: "base", Anchor.END: "base east"}
_ESCAPES = str.maketrans(
    {char: f"\\{char}" for char in "#$%&_{}"}
    | {char: f"${char}$" for char in "<>|"}
    | {"\\": r"$\backslash$", "^": r"\^{}", "~": r"\~{}", '"': r'{\ttfamily"}', "-": "-{}"}
)


def tikz_of(drawing: Drawing) -> bytes:
    unit = _WIDTH_IN_POINTS / drawing.width
    height = short(drawing.height * unit)
    pen = _Pen(unit)
    figures = [
        f"\\def\\nq{figure.name}{{{' '.join(map(pen.command, figure.shapes))}}}"
        for figure in drawing.figures()
    ]
    body = [pen.command(shape) for shape in drawing.shapes]
    lines = [
        f"% {in_ascii(drawing.title)}. Compile this file, or copy its tikzpicture into your own.",
        r"\documentclass{article}",
        rf"\usepackage[paperwidth={_WIDTH_IN_POINTS}pt,paperheight={height}pt,margin=0pt]{{geometry}}",
        r"\usepackage{tikz}",
        r"\pagestyle{empty}",
        r"\begin{document}",
        r"\noindent",
        rf"\begin{{tikzpicture}}[x={unit:.4f}pt,y=-{unit:.4f}pt,line cap=round,inner sep=0pt]",
        *(rf"\definecolor{{{_name(c)}}}{{HTML}}{{{c[1:].upper()}}}" for c in sorted(pen.colours)),
        *figures,
        # A hair less than the page, so that rounding cannot push the picture onto a second one.
        rf"\useasboundingbox (0,0) rectangle ({_WIDTH_IN_POINTS - 0.5}pt,-{height}pt+0.5pt);",
        *body,
        r"\end{tikzpicture}",
        "\\end{document}\n",
    ]
    return "\n".join(lines).encode("ascii")


class _Pen:
    """Turns shapes into commands, and notes the colours that they need."""

    def __init__(self, unit: float) -> None:
        self._unit = unit
        self.colours: set[Colour] = set()

    def command(self, shape: Shape) -> str:
        match shape:
            case Box(x, y, width, height, fill):
                corners = f"{_at((x, y))} rectangle {_at((x + width, y + height))}"
                return rf"\fill[{self._use(fill)}] {corners};"
            case Disc(centre, radius, fill):
                return rf"\fill[{self._use(fill)}] {_at(centre)} circle[radius={self._pt(radius)}];"
            case Polygon(points, fill):
                return rf"\fill[{self._use(fill)}] {'--'.join(map(_at, points))}--cycle;"
            case Polyline(start, end, width, colour):
                style = f"{self._use(colour)},line width={self._pt(width)}"
                return rf"\draw[{style}] {_at(start)}--{_at(end)};"
            case Text(text=text, colour=colour) if needs_font(text):
                # As outlines, the letters need no font or package where the file is compiled.
                from queens_tui.export.pictures.typesetting import outlines

                curves = (f"{'--'.join(map(_at, curve))}--cycle" for curve in outlines(shape))
                return "\n".join([rf"\fill[{self._use(colour)}]", *curves, ";"])
            case Text((x, y), text, size, colour, anchor):
                # Scaling one size works with fonts that come in only a few.
                style = f"{self._use(colour)},anchor={_ANCHORS[anchor]}"
                scale = f"scale={short(size * self._unit / 10)}"
                words = rf"\fontsize{{10}}{{10}}\sffamily {in_ascii(text).translate(_ESCAPES)}"
                return rf"\node[{style},{scale}] at {_at((x, y + BASELINE * size))} {{{words}}};"
            case Stamp(figure, centre):
                return rf"\begin{{scope}}[shift={{{_at(centre)}}}]\nq{figure.name}\end{{scope}}"

    def _use(self, colour: Colour) -> str:
        self.colours.add(colour)
        return _name(colour)

    def _pt(self, length: float) -> str:
        return f"{short(length * self._unit)}pt"


def _name(colour: Colour) -> str:
    return f"nq{colour[1:]}"


def _at(point: Point) -> str:
    return f"({short(point[0])},{short(point[1])})"
