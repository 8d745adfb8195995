"""Saving or copying the board on screen, or the run so far."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, OptionList

from queens_tui.export.exports import BoardExports, Export
from queens_tui.export.writing import choose_format
from queens_tui.helpers.errors import WouldReplaceError
from queens_tui.helpers.files import atomic_write, expand_home
from queens_tui.helpers.text import listed
from queens_tui.screens.dialogs.confirm import Confirm
from queens_tui.screens.dialogs.dialog import Dialog, label

_KEYS = "↑↓ kind · enter save · ctrl+y copy · esc cancel"
_PLAIN = ("txt", "png", "pdf", "html", "gif")


class ExportDialog(Dialog[str]):
    """The name's extension and the kind follow each other. Dismissed with what was done."""

    AUTO_FOCUS = "Input"
    # On a low terminal the kinds scroll, so that the name and any complaint stay in view.
    DEFAULT_CSS = "ExportDialog OptionList { max-height: 66vh; scrollbar-size-vertical: 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "kind(-1)"),
        Binding("down", "kind(1)"),
        Binding("ctrl+y", "copy"),
    ]

    def __init__(self, subject: BoardExports, kind: str | None = None) -> None:
        """It opens on `kind`, or else on the board as text."""
        super().__init__("Export", _KEYS)
        self._subject, self._exports = subject, subject.kinds()
        self._by_extension: dict[str, Export] = {}
        for export in self._exports:
            for extension in export.extensions:
                self._by_extension.setdefault(extension, export)
        self._stem = f"queens-{subject.n}"
        self._saving = False
        first = kind or choose_format(None, None, subject.n)
        self._export = next(export for export in self._exports if export.name == first)
        name = self._stem + self._export.stem + self._export.extensions[0]
        self._field = Input(name, compact=True)
        self._kinds = OptionList(compact=True)
        self._kinds.can_focus = False
        plain = [export for export in self._exports if export.name in (first, *_PLAIN)]
        self._exports = plain + [export for export in self._exports if export not in plain]
        self._list(len(plain))

    def _list(self, count: int) -> None:
        """The first kinds, and a row that leads to the rest."""
        self._listed, rest = count, self._exports[count:]
        rows = [f" {export.name:<11}{export.summary}" for export in self._exports[:count]]
        rows += [f" {'more…':<11}{len(rest)} other kinds"] if rest else []
        self._kinds.set_options(map(Content, rows))

    def contents(self) -> ComposeResult:
        self._select(self._export)
        return self._field, label(id="problem"), self._kinds

    def on_mount(self) -> None:
        self.call_after_refresh(self._kinds.scroll_to_highlight)

    def on_unmount(self) -> None:
        self._subject.cancelled.set()

    def action_kind(self, by: int) -> None:
        exports = self._exports
        self._choose(exports[(exports.index(self._export) + by) % len(exports)])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(self._exports[event.option_index])

    def _choose(self, export: Export) -> None:
        stem, _ = _split(self._field.value.strip())
        if stem in ("", self._stem + self._export.stem):
            stem = self._stem + export.stem
        self._select(export)
        self._field.value = stem + export.extensions[0]
        self._field.select_all()

    def _select(self, export: Export) -> None:
        self._export = export
        if self._exports.index(export) >= self._listed:
            self._list(len(self._exports))
        self._kinds.highlighted = self._exports.index(export)

    def on_input_changed(self) -> None:
        self._follow_extension()

    def _follow_extension(self) -> None:
        extension = _split(self._field.value.strip())[1].lower()
        if extension in self._by_extension and extension not in self._export.extensions:
            self._select(self._by_extension[extension])

    def on_input_submitted(self) -> None:
        self._follow_extension()
        stem, extension = _split(self._field.value.strip())
        if not stem or stem.endswith(("/", "\\")):
            self.complain("Type a name for the file.")
        elif extension and extension.lower() not in self._by_extension:
            self.complain(f"Cannot save as {extension}: use {listed(self._by_extension)}.")
        else:
            self._start(partial(self._save, stem + (extension or self._export.extensions[0])))

    def _start(self, work: Callable[[], Awaitable[None]]) -> None:
        """One save or copy at a time."""

        async def run() -> None:
            self._subject.cancelled.clear()
            with self.complaining():
                await work()
            self._saving, self.box.border_subtitle = False, _KEYS

        if not self._saving:
            self._saving = True
            self.run_worker(run(), group="export")

    async def _save(self, name: str, replace: bool = False) -> None:
        self.complain("")
        self.box.border_subtitle = "saving… · esc stop"
        try:
            self.close(f"Saved {await asyncio.to_thread(self._write, name, replace)}")
        except WouldReplaceError:
            self.app.push_screen(
                Confirm("Replace?", f"{name} exists already. Replace it?", "y replace · n keep it"),
                lambda agreed: self._start(partial(self._save, name, True)) if agreed else None,
            )

    def _write(self, name: str, replace: bool) -> Path:
        path = expand_home(name)
        with atomic_write(path, replace=replace) as stream:
            self._export.write(stream, path)
        return path

    def action_cancel(self) -> None:
        # The run must stand still until the writer has let go of it.
        if self._saving:
            self._subject.cancelled.set()
        else:
            super().action_cancel()

    def action_copy(self) -> None:
        self._start(self._copy)

    async def _copy(self) -> None:
        self.app.copy_to_clipboard(await asyncio.to_thread(self._export.text))
        self.close("Sent to the terminal's clipboard. If it has none, save a file instead.")


def _split(name: str) -> tuple[str, str]:
    extension = Path(name).suffix
    if not extension[1:].isalpha() or not name.endswith(extension):
        return name, ""
    return name.removesuffix(extension), extension
