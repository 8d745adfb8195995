"""`convert`: a board in any notation, written in another."""

import sys
from typing import BinaryIO

import click
from msgspec.structs import replace

from queens_tui.answers.model import Reading
from queens_tui.answers.reading import load_boards
from queens_tui.cli import options
from queens_tui.cli.formats import file_format
from queens_tui.cli.output import Destination, note
from queens_tui.engine.board import Board
from queens_tui.engine.phrases import Convention
from queens_tui.engine.problem import Problem
from queens_tui.export.pictures import MAX_SQUARES
from queens_tui.export.writing import FORMATS, choose_format, write_board, write_boards
from queens_tui.helpers.errors import QueensError
from queens_tui.helpers.text import listed, plural
from queens_tui.view.compose import scene_of_squares
from queens_tui.view.scene import OverlayKind, Scene

_MAX_ON_TERMINAL = 1_000


@click.command()
@click.argument("board")
@options.output
@file_format
@options.given_size
@options.board_options
@options.overlay
@options.plain
@options.force
def command(
    board: str,
    output: Destination,
    format: str | None,
    n: int | None,
    notation: options.BoardOptions,
    overlay: OverlayKind | None,
    plain: bool,
) -> int:
    """Write a board in another notation, or as a picture.

    BOARD is a file, the board itself, or - for standard input.
    """
    choose_format(output.path, format, 0)
    output.check()
    convention = notation.convention()
    boards = load_boards(board, notation.hints(n))
    first = boards[0]
    if other := next((other for other in boards if other.n != first.n), None):
        sizes = f"N = {first.n:,} on line {first.line}, and N = {other.n:,} on line {other.line}"
        raise QueensError(f"the boards differ in size: {sizes}")
    chosen = choose_format(output.path, format, first.n)
    scene = None
    if overlay and overlay is not OverlayKind.NONE:
        if plain:
            raise QueensError("--plain draws the queens only, so it takes no --overlay")
        scene = _overlaid(boards, chosen, overlay, convention)
    if not output.path:
        _refuse_a_flood(chosen, first.n)
    with output.open() as stream:
        _write(stream, chosen, boards, scene, convention, plain)
        stream.flush()
        _say_how_it_was_read(boards)
    return 0


def _refuse_a_flood(format: str, n: int) -> None:
    is_text = FORMATS[format].is_text
    if sys.stdout.isatty() and (not is_text or n > _MAX_ON_TERMINAL):
        what = f"a board of N = {n:,}" if is_text else f"a {format.upper()}"
        raise QueensError(f"{what} is not for a terminal: write it to a file with -o")


def _overlaid(
    boards: list[Reading], format: str, kind: OverlayKind, convention: Convention
) -> Scene:
    from queens_tui.view.frame import scene_of_position
    from queens_tui.view.request import ViewRequest

    if kind is OverlayKind.VISITS:
        raise QueensError("visits belong to a run: use `record`, or export from the screen")
    if not FORMATS[format].is_picture or len(boards) > 1 or not 0 < boards[0].n <= MAX_SQUARES:
        raise QueensError(f"--overlay is for a picture of one board, of N from 1 to {MAX_SQUARES}")
    if boards[0].extras:
        names = Problem(boards[0].n, convention=convention).names
        crowded = f"{names.row(boards[0].extras[0][0])} holds more than one queen"
        needs = f"--overlay {kind} needs one at most in each {names.row_word}"
        lack = "be scored" if kind is OverlayKind.SCORES else "take an overlay"
        raise QueensError(f"this board cannot {lack}: {crowded}, and {needs}")
    board = Board.of(boards[0].queens())
    problem = Problem(board.n, convention=convention)
    return scene_of_position(board, problem, ViewRequest(cells=MAX_SQUARES, overlay=kind))[0]


def _write(
    stream: BinaryIO,
    format: str,
    boards: list[Reading],
    scene: Scene | None,
    convention: Convention,
    plain: bool,
) -> None:
    first = boards[0]
    if len(boards) > 1:
        queens = [board.one_a_row() for board in boards]
        write_boards(stream, format, first.n, queens, convention, plain=plain)
    elif FORMATS[format].is_picture and first.extras and first.n <= MAX_SQUARES:
        scene = replace(scene_of_squares(first.n, first.squares()), labels=convention.labels)
        write_board(stream, format, first.columns, scene=scene, plain=plain)
    else:
        write_board(stream, format, first.one_a_row(), convention, scene=scene, plain=plain)


def _say_how_it_was_read(boards: list[Reading]) -> None:
    notations = listed(list(dict.fromkeys(board.read_as for board in boards))[:4], "and")
    note(f"Read {plural(len(boards), 'board')} of N = {boards[0].n:,} as {notations}.")
    if unsure := next((board for board in boards if board.doubt), None):
        note(f"In doubt on line {unsure.line}: {unsure.doubt}.")
