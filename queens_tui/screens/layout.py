"""Sharing out the screen. The board is served first, and no step changes the shares."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace
from textual.geometry import Region, Size

from queens_tui.engine.solvers.base import Origin, Solver
from queens_tui.session.viewport import Viewport
from queens_tui.session.watching import WatchSession
from queens_tui.view.panels import panels_of
from queens_tui.view.request import Panel
from queens_tui.widgets.board.geometry import Geometry, fit_board
from queens_tui.widgets.board.legend import needs_key
from queens_tui.widgets.card import lines_needed
from queens_tui.widgets.panels.code import has_two_columns

_LEAST_SIDE, _CODE = 33, 36
_LONGEST_SENTENCE = 152
_STACKED_FROM = 26
"""A side column of this many lines shows the code over the other panels."""
_PAIRED_FROM = 68
"""One of this many cells can show the code beside them."""
_CARD_BESIDE_FROM, _TALLEST_CARD, _PICTURE = 64, 22, 14
_TALL_PANELS = Panel.TREE, Panel.SOLUTIONS, Panel.LANDSCAPE
_NOWHERE = Region()


class Slot(Struct, frozen=True):
    box: Region
    panel: Panel
    tabs: Sequence[Panel]


class ScreenLayout(Struct, frozen=True):
    board: Region
    sentence: Region
    graphs: Region = _NOWHERE
    slots: Sequence[Slot] = ()
    """The last has the tabs; any before it are always in view."""
    card: Region = _NOWHERE
    colour_key: Region = _NOWHERE


def with_colour_key(
    size: Size, viewport: Viewport, share: Callable[[Region], ScreenLayout]
) -> ScreenLayout:
    """Share out the screen between its two bars, less a line for the key if the board needs one."""
    whole = Region(0, 1, size.width, size.height - 2)
    layout = share(whole)
    geometry = fit_board(viewport.n, viewport.window.span, *layout.board.size)
    if not needs_key(geometry, viewport.overlay):
        return layout
    key, rest = whole.split_horizontal(1)
    return replace(share(rest), colour_key=key)


def lay_out_beside_card(whole: Region) -> ScreenLayout:
    """A board, and the words of a game or a question."""
    if whole.width >= _CARD_BESIDE_FROM:
        board, card = whole.split_vertical(-max(32, min(whole.width * 9 // 20, 52)))
        card = card.split_horizontal(_TALLEST_CARD)[0] if card.height > _TALLEST_CARD else card
    else:
        board, card = whole.split_horizontal(-min(9, whole.height // 2))
    return ScreenLayout(board, _NOWHERE, card=card)


def lay_out_session(session: WatchSession, said: int, whole: Region) -> ScreenLayout:
    solver, span, panel = session.solver, session.viewport.window.span, session.panel
    if lesson := session.lesson:
        text = solver.problem.names.reword(lesson.stop.text)
        picture = panel if panel in (*panels_of(solver), Panel.VARIABLES) else None
        return lay_out_lesson(whole, solver.n, span, text, picture, lesson.stop.graph, said)
    layout = lay_out(whole, solver, span, panel, said)
    if (session.shows_cost or session.shows_delta) and layout.slots:
        *others, taken = sorted(layout.slots, key=lambda slot: slot.panel is not Panel.TREE)
        return replace(layout, card=taken.box, slots=others)
    if not session.welcoming:
        return layout
    # The statement of the puzzle takes the first panel's place or, with none, the sentence's.
    if layout.slots and layout.slots[0].box.height >= 9:
        return replace(layout, card=layout.slots[0].box, slots=layout.slots[1:])
    return replace(layout, card=layout.sentence, sentence=_NOWHERE)


def lay_out_lesson(
    whole: Region, n: int, span: int, text: str, picture: Panel | None, graph: bool, said: int = 0
) -> ScreenLayout:
    """The text, the board, at most one picture, and the sentence of the step."""
    pictured = (picture is not None or graph) and whole.width >= _CARD_BESIDE_FROM
    across = min(sentence_height(whole.width, whole.height, said), whole.height - 6)
    main, sentence = whole.split_horizontal(-across)
    fitted = fit_board(n, span, whole.width - _CODE, main.height).box_width
    wanted = whole.width * 9 // 20 if pictured else max(44, whole.width - 60)
    left = max(fitted, min(whole.width - _CODE, wanted))
    board, side = main.split_vertical(left)
    needed = lines_needed(text, max(side.width, _CODE))
    if whole.width >= 2 * _CODE and needed + (_PICTURE + 3 if pictured else 0) <= side.height:
        lines = needed + 3 if pictured else max(min(side.height, _TALLEST_CARD), needed)
        card, rest = side.split_horizontal(lines)
    else:
        lines = min(lines_needed(text, whole.width), whole.height - 7)
        if said:
            lines = min(lines, main.height - 3)
        card, below = whole.split_horizontal(lines)
        # A program's verdict needs the whole width. A step's sentence fits under the board.
        below, sentence = below.split_horizontal(below.height - (sentence.height if said else 0))
        board, rest = below.split_vertical(below.width // 2 if pictured else below.width)
        lines = 0 if said or board.height < 10 else sentence_height(board.width, 2 * board.height)
        if lines:
            board, sentence = board.split_horizontal(-lines)
    if not pictured:
        return ScreenLayout(board, sentence, card=card)
    if picture is None:
        return ScreenLayout(board, sentence, rest, card=card)
    return ScreenLayout(board, sentence, slots=[Slot(rest, picture, [picture])], card=card)


def lay_out(
    whole: Region, solver: Solver, span: int, panel: Panel | None, said: int = 0
) -> ScreenLayout:
    """`panel` is the user's choice, if any. `said` is the length of a verdict that needs room."""
    n = solver.n
    across = sentence_height(whole.width, whole.height, said)
    geometry = _board_beside(n, span, whole.width, whole.height - across)
    if geometry is None:
        return _with_no_side(whole, n, span, across)
    tall = _board_beside(n, span, whole.width, whole.height) or geometry
    if geometry.halves < 4 and _is_clearer(tall, geometry, span):
        # Small squares need every line, so the sentence moves over.
        board, side = whole.split_vertical(tall.box_width)
        side, sentence = side.split_horizontal(-sentence_height(side.width, side.height, said))
    else:
        left = max(geometry.box_width, min(2 * (whole.height - across), whole.width - _CODE, 44))
        left += whole.width - left > _PAIRED_FROM or _CODE < whole.width - left < 54
        under = sentence_height(left, whole.height, said)
        if (
            sentence_height(left, whole.height) <= 5
            and fit_board(n, span, left, whole.height - under) == geometry
        ):
            column, side = whole.split_vertical(left)
            board, sentence = column.split_horizontal(-under)
        else:
            main, sentence = whole.split_horizontal(-across)
            board, side = main.split_vertical(left)
    if panel is Panel.NONE:
        return ScreenLayout(board, sentence, side)
    spare = board.height - fit_board(n, span, *board.size).lines - 3
    if spare >= 6:
        board, graphs = board.split_horizontal(-min(spare, 16))
        return ScreenLayout(board, sentence, graphs, _share_side(side, solver, panel, False)[0])
    slots, graphs = _share_side(side, solver, panel, True)
    return ScreenLayout(board, sentence, graphs, slots)


def sentence_height(width: int, room: int, said: int = 0) -> int:
    usual = min(-(-_LONGEST_SENTENCE // (width - 4)), room // 4)
    # Wrapping leaves a few cells of each line unused.
    return 2 + max(2, usual, min(-(-said // (width - 9)), room // 2))


def _board_beside(n: int, span: int, width: int, height: int) -> Geometry | None:
    """None if a side column would cost the board too much."""
    roomy, tight = (fit_board(n, span, width - side, height) for side in (_CODE, _LEAST_SIDE))
    geometry = tight if _is_clearer(tight, roomy, span) else roomy
    alone = fit_board(n, span, width, height)
    cramped = width < 76 and (width < 60 or _is_clearer(alone, geometry, span))
    return None if cramped else geometry


def _is_clearer(one: Geometry, other: Geometry, span: int) -> bool:
    return (one.halves, one.side == span) > (other.halves, other.side == span)


def _with_no_side(whole: Region, n: int, span: int, across: int) -> ScreenLayout:
    main, sentence = whole.split_horizontal(-across)
    spare = main.height - fit_board(n, span, *main.size).lines - 2
    if spare < 4 and fit_board(n, span, main.width, main.height - 4).halves < 2:
        return ScreenLayout(main, sentence)
    board, graphs = main.split_horizontal(-max(4, min(spare, 12)))
    return ScreenLayout(board, sentence, graphs)


def _share_side(
    side: Region, solver: Solver, panel: Panel | None, with_graphs: bool
) -> tuple[list[Slot], Region]:
    tabs, pinned = panels_of(solver), []
    has_code, is_source = Panel.CODE in tabs, solver.origin is Origin.FILE
    wide, tall = side.width >= _PAIRED_FROM, side.height >= _STACKED_FROM

    def pin(box: Region, *panels: Panel) -> None:
        pinned.append(Slot(box, panels[0], panels[:1]))
        tabs[:] = [tab for tab in tabs if tab not in panels]

    if has_code and wide and side.height >= 36 and {Panel.TREE, Panel.PICTURE} <= set(tabs):
        row, side = side.split_horizontal(14 + 2 * (side.height >= 44))
        code, picture = row.split_vertical(_CODE - 1)
        pin(code, Panel.CODE)
        pin(picture, Panel.PICTURE)
    elif has_code and tall:
        code, side = side.split_horizontal(_code_height(solver, side))
        pin(
            code, Panel.CODE, *([Panel.STACK] if has_two_columns(side.width - 2, is_source) else [])
        )
    beside = has_code and wide and not tall and not is_source
    offered = [tab for tab in tabs if not (beside and tab is Panel.CODE)]
    wishes = panel, Panel.PICTURE, Panel.CODE, is_source and Panel.STACK, Panel.TREE, offered[0]
    current = next(one for one in wishes if one and one in offered)
    lines = _graph_height(side.height, solver, current, bool(pinned)) if with_graphs else 0
    side, graphs = side.split_horizontal(side.height - lines)
    if beside:
        code, side = side.split_vertical(_CODE - 1)
        pin(code, Panel.CODE)
    return [*pinned, Slot(side, current, tabs)], graphs if lines else _NOWHERE


def _code_height(solver: Solver, side: Region) -> int:
    lines, beside = len(solver.pseudocode), has_two_columns(side.width - 2, False)
    if solver.origin is Origin.FILE:
        return max(min(lines + 2, side.height // 2), 14 * solver.narrator.has_stack)
    if solver.narrator.has_stack:
        return lines + 5 + (not beside) + (side.height >= 40)
    return lines + 2 + 3 * (not beside and side.height >= 32)


def _graph_height(height: int, solver: Solver, current: Panel, under_code: bool) -> int:
    if height < 16 or (not under_code and current in _TALL_PANELS):
        return 5 if height >= 16 else 4 if height >= 10 else 0
    if not solver.grows_tree:
        return max(7, min(height - 13, height * 9 // 20))
    wanted = max(14, solver.n + 5 if current is Panel.PICTURE else 2 * solver.n + 6)
    if current is Panel.PICTURE and solver.narrator.diagram_name == "domains":
        wanted = max(12, solver.n + 4)
    return max(6, height // 4, min(height - wanted, 12))
