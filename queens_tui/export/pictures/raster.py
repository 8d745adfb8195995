"""A drawing as a Pillow image."""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from queens_tui.export.pictures.shapes import (
    BASELINE,
    PAPER,
    Anchor,
    Box,
    Disc,
    Drawing,
    Figure,
    Point,
    Polygon,
    Polyline,
    Shape,
    Stamp,
    Text,
    in_ascii,
    needs_font,
)

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

# Pillow draws no smooth edges, so everything is drawn larger and then reduced.
_OVERSAMPLING = 2
_ANCHORS = {Anchor.START: "ls", Anchor.MIDDLE: "ms", Anchor.END: "rs"}


@lru_cache(maxsize=32)
def font(size: int) -> Font:
    return ImageFont.load_default(max(size, 1))


def font_for(text: str, size: int) -> tuple[Font, str]:
    """A font that has its letters if there is one, and the text as that can draw it."""
    if not needs_font(text):
        return font(size), in_ascii(text)
    from queens_tui.export.pictures.fonts import NARROWING, one_font_for

    path, text = one_font_for(text)
    return ImageFont.truetype(path, max(size * NARROWING, 1)), text


def image_of(drawing: Drawing, width: int, height: int) -> Image.Image:
    """The drawing, as large as fits and centred."""
    image = Image.new("RGB", (width * _OVERSAMPLING, height * _OVERSAMPLING), PAPER)
    unit = min(image.width / drawing.width, image.height / drawing.height)
    origin = (image.width - unit * drawing.width) / 2, (image.height - unit * drawing.height) / 2
    canvas = _Canvas(image, unit, origin)
    for shape in drawing.shapes:
        canvas.draw(shape)
    return image.reduce(_OVERSAMPLING)


@lru_cache(maxsize=32)
def _sprite(figure: Figure, side: int) -> Image.Image:
    large = side * _OVERSAMPLING
    image = Image.new("RGBA", (large, large))
    canvas = _Canvas(image, large, (large / 2, large / 2))
    for shape in figure.shapes:
        canvas.draw(shape)
    return image.reduce(_OVERSAMPLING)


@lru_cache(maxsize=1024)
def _lettering(text: str, size: int, anchor: Anchor) -> tuple[Image.Image, int, int]:
    """A text's mask and its offset. The frames of an animation repeat the same few numbers."""
    face, text = font_for(text, size)
    left, top, right, bottom = map(int, face.getbbox(text, anchor=_ANCHORS[anchor]))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, face, anchor=_ANCHORS[anchor])
    return mask, left, top


class _Canvas:
    def __init__(self, image: Image.Image, unit: float, origin: Point) -> None:
        self._image = image
        self._pen = ImageDraw.Draw(image)
        self._unit = unit
        self._origin = origin

    def draw(self, shape: Shape) -> None:
        match shape:
            case Box(x, y, width, height, fill):
                self._image.paste(fill, (*self._at((x, y)), *self._at((x + width, y + height))))
            case Disc(centre, radius, fill):
                self._pen.circle(self._at(centre), radius * self._unit, fill)
            case Polygon(points, fill):
                self._pen.polygon([self._at(point) for point in points], fill)
            case Polyline(start, end, width, colour):
                ends = self._at(start), self._at(end)
                pixels = max(1, round(width * self._unit))
                self._pen.line(ends, colour, pixels)
                for point in ends:
                    self._pen.circle(point, (pixels - 1) / 2, colour)
            case Text((x, y), text, size, colour, anchor):
                mask, left, top = _lettering(text, round(size * self._unit), anchor)
                x, y = self._at((x, y + BASELINE * size))
                self._image.paste(colour, (x + left, y + top), mask)
            case Stamp(figure, (x, y)):
                sprite = _sprite(figure, max(1, round(self._unit)))
                self._image.paste(sprite, self._at((x - 0.5, y - 0.5)), sprite)

    def _at(self, point: Point) -> tuple[int, int]:
        x, y = self._origin
        return round(x + point[0] * self._unit), round(y + point[1] * self._unit)
