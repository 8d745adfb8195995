"""The queen, drawn large."""

from functools import cache

# Two pixels to a cell. Each fits a square with that many lines, and has a margin all round.
_PIXELS = {
    5: """
        ...........
        .....#.....
        .#...#...#.
        .#..###..#.
        .##.###.##.
        ..#######..
        ..#######..
        ...#####...
        ..#######..
        ...........
    """,
    6: """
        .............
        ....#...#....
        .#..#...#..#.
        .#..##.##..#.
        .##.##.##.##.
        ..#########..
        ..#########..
        ...#######...
        ...#######...
        ....#####....
        ..#########..
        .............
    """,
}
# Small ones need quarter blocks, or their points are as stout as a rook's.
_SMALL = {
    2: ("▝▖█▗▘", " ███ "),
    3: (" ▖▗ ▖▗ ", " ▜▟▄▙▛ ", " ▗███▖ "),
    4: (" ▖▗ ▄ ▖▗ ", " ▜▟▌█▐▙▛ ", "  ▜███▛  ", " ▝▀▀▀▀▀▘ "),
}
_NARROW = ("▚▐▌▞", "▝██▘")
_ASCII = {
    2: (r" \^/ ", " [Q] "),
    3: (r"\ ^ /", r" \Q/ ", " === "),
    4: ("o  o  o", r"\\/ \//", r" \ Q / ", " ===== "),
}


@cache
def queen(width: int, height: int, ascii: bool) -> tuple[tuple[str, ...], int]:
    """Its lines, filling a square of two lines or more, and the line on which a badge goes."""
    if ascii:
        art = _ASCII[min(height, 4)]
        top = (height - len(art)) // 2
        lines = [""] * top + list(art) + [""] * (height - len(art) - top)
        return tuple(line.center(width)[-width:] for line in lines), top + len(art) // 2
    if width == 4:
        return _NARROW, 1
    if height in _SMALL:
        return _SMALL[height], min(height - 1, 2)
    scale, size = max(
        ((scale, size) for size in _PIXELS for scale in range(1, height // size + 1)),
        key=lambda fit: (fit[0] * fit[1], fit[1]),
    )
    rows = [row[1:-1] for row in _PIXELS[size].split()]
    pixels = [
        "".join(dot * scale for dot in row).center(width, ".") for row in rows for _ in range(scale)
    ]
    margin = ["." * width] * (height - size * scale)
    pixels = margin + pixels + margin
    lines = [
        "".join(
            " ▄▀█"[2 * (above == "#") + (below == "#")] for above, below in zip(*pair, strict=True)
        )
        for pair in zip(pixels[::2], pixels[1::2], strict=True)
    ]
    return tuple(lines), height // 2
