"""Dialogs. Each is imported when it is first opened, which keeps the first frame quick."""

from collections.abc import Callable, Mapping, Sequence

from textual.screen import Screen

from queens_tui.engine.solvers import ALGORITHMS

Item = tuple[str, str, str]
"""Id, title and description."""
Groups = Mapping[str, Sequence[str]]
"""Headings, each with the ids that stand under it."""


def ask(
    screen: Screen[object],
    title: str,
    advice: str,
    value: str,
    accept: Callable[[str], None],
    *,
    completes_paths: bool = False,
) -> None:
    """Ask for a line of text. If `accept` raises a `QueensError`, it is shown and asked again."""
    from queens_tui.screens.dialogs.prompt import Prompt

    screen.app.push_screen(Prompt(title, advice, value, accept, completes_paths))


def offer(
    screen: Screen[object],
    title: str,
    items: Sequence[Item],
    current: str,
    choose: Callable[[str], None],
    groups: Groups | None = None,
) -> None:
    from queens_tui.screens.dialogs.menu import Menu

    screen.app.push_screen(
        Menu(title, items, current, groups or {}), lambda id: choose(id) if id else None
    )


def offer_algorithms(
    screen: Screen[object],
    title: str,
    current: str,
    choose: Callable[[str], None],
    own: Sequence[Item] = (),
    takes_over: bool = False,
) -> None:
    """`own` are the searches of the user's program. Only some can take a board over."""
    names = [name for name, kind in ALGORITHMS.items() if kind.can_go_on() or not takes_over]
    items = [(name, name, ALGORITHMS[name].summary) for name in names]
    main, others = names[:3], names[3:]
    groups = {"Your program": [id for id, _, _ in own]} if own else {}
    groups |= {
        "The main three: a tree search and two local ones": main,
        "Tree searches place queens one by one": [
            n for n in others if not ALGORITHMS[n].takes_start
        ],
        "Local searches improve a full board": [n for n in others if ALGORITHMS[n].takes_start],
    }
    offer(screen, title, [*items, *own], own[0][0] if own else current, choose, groups)
