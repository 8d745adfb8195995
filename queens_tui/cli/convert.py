"""`convert`: a board in any notation, written in another."""

import sys
from pathlib import Path
from typing import BinaryIO

import click

from queens_tui.cli import options
from queens_tui.cli.output import note
from queens_tui.engine.board import Board
from queens_tui.engine.phrases import USUAL, By, Convention, Numbering
from queens_tui.engine.problem import Problem
from queens_tui.engine.view.compose import scene_of_squares
from queens_tui.engine.view.scene import OverlayKind, Scene
from queens_tui.errors import QueensError
from queens_tui.files import atomic_write, check_writable
from queens_tui.formats.pictures import MAX_SQUARES
from queens_tui.formats.reading import Reading, load_boards
from queens_tui.formats.writing import FORMATS, choose_format, write_board, write_boards
from queens_tui.text import listed, plural

_MAX_ON_TERMINAL = 1_000


@click.command()
@click.argument("board")
@options.output
@click.option("--format", metavar="F", help=f"{', '.join(FORMATS)}; else by the extension of -o.")
@click.option("-n", type=options.parse_size, metavar="N", help="The board's size.")
@options.base
@options.encoding
@options.by
@options.labels
@options.overlay
@options.force
def command(
    board: str,
    output: Path | None,
    format: str | None,
    n: int | None,
    base: int | None,
    encoding: str | None,
    by: By | None,
    labels: Numbering | None,
    overlay: OverlayKind | None,
    force: bool,
) -> int:
    """Write a board in another notation, or as a picture.

    BOARD is a file, the board itself, or - for standard input.
    """
    choose_format(output, format, 0)
    if output:
        check_writable(output, replace=force)
    convention = USUAL.unless(by, labels)
    boards = load_boards(board, base=base, n=n, encoding=encoding, by=convention.by)
    first = boards[0]
    if other := next((other for other in boards if other.n != first.n), None):
        sizes = f"N = {first.n:,} on line {first.line}, and N = {other.n:,} on line {other.line}"
        raise QueensError(f"the boards differ in size: {sizes}")
    chosen = choose_format(output, format, first.n)
    scene = None
    if overlay and overlay is not OverlayKind.NONE:
        scene = _overlaid(boards, chosen, overlay, convention)
    if output:
        with atomic_write(output, replace=force) as stream:
            _write(stream, chosen, boards, scene, convention)
    else:
        _refuse_a_flood(chosen, first.n)
        _write(sys.stdout.buffer, chosen, boards, scene, convention)
        sys.stdout.flush()
    _say_how_it_was_read(boards)
    if output:
        note(f"Wrote {output}.")
    return 0


def _refuse_a_flood(format: str, n: int) -> None:
    if sys.stdout.isatty() and (format == "png" or n > _MAX_ON_TERMINAL):
        what = "a PNG" if format == "png" else f"a board of N = {n:,}"
        raise QueensError(f"{what} is not for a terminal: write it to a file with -o")


def _overlaid(
    boards: list[Reading], format: str, kind: OverlayKind, convention: Convention
) -> Scene:
    from queens_tui.engine.view.frame import scene_of_position
    from queens_tui.engine.view.request import ViewRequest

    if kind is OverlayKind.VISITS:
        raise QueensError("visits belong to a run: use `record`, or export from the screen")
    if not FORMATS[format].is_picture or len(boards) > 1 or not 0 < boards[0].n <= MAX_SQUARES:
        raise QueensError(f"--overlay is for a picture of one board, of N from 1 to {MAX_SQUARES}")
    board = Board.of(boards[0].queens())
    problem = Problem(board.n, convention=convention)
    return scene_of_position(board, problem, ViewRequest(cells=MAX_SQUARES, overlay=kind))[0]


def _write(
    stream: BinaryIO,
    format: str,
    boards: list[Reading],
    scene: Scene | None,
    convention: Convention,
) -> None:
    first = boards[0]
    if len(boards) > 1:
        write_boards(stream, format, first.n, [board.one_a_row() for board in boards], convention)
    elif FORMATS[format].is_picture and first.extras and first.n <= MAX_SQUARES:
        write_board(stream, format, first.columns, scene=scene_of_squares(first.n, first.squares()))
    else:
        write_board(stream, format, first.one_a_row(), convention, scene=scene)


def _say_how_it_was_read(boards: list[Reading]) -> None:
    notations = listed(list(dict.fromkeys(board.read_as for board in boards))[:4], "and")
    note(f"Read {plural(len(boards), 'board')} of N = {boards[0].n:,} as {notations}.")
    if unsure := next((board for board in boards if board.doubt), None):
        note(f"In doubt on line {unsure.line}: {unsure.doubt}.")
