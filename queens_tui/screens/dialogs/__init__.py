"""Dialogs. Each is imported when it is first opened, which keeps the first frame quick."""

from collections.abc import Callable, Sequence

from textual.screen import Screen

from queens_tui.engine.solvers import ALGORITHMS

Item = tuple[str, str, str]
"""Id, title and description."""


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
) -> None:
    from queens_tui.screens.dialogs.menu import Menu

    screen.app.push_screen(Menu(title, items, current), lambda id: choose(id) if id else None)


def offer_algorithms(
    screen: Screen[object], title: str, current: str, choose: Callable[[str], None]
) -> None:
    items = [(name, name, algorithm.summary) for name, algorithm in ALGORITHMS.items()]
    offer(screen, title, items, current, choose)
