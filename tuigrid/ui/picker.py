"""Choosing a file to open or to save as. Import it when it is needed: it is slow to load."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message
from textual.widgets import Button, Input
from textual_fspicker.base_dialog import Dialog
from textual_fspicker.file_dialog import BaseFileDialog
from textual_fspicker.icons import Icons
from textual_fspicker.parts import CurrentDirectory, DirectoryNavigation

from tuigrid.core.files import reason
from tuigrid.core.store import APP
from tuigrid.ui.action_screen import ActionScreen
from tuigrid.ui.dialogs import confirm

# Its own icons are emoji, which many terminal fonts lack.
Icons.set_picker(lambda path: Text("▶" if os.path.isdir(path) else " "))


class Picker(BaseFileDialog):
    def __init__(self, folder: str, title: str, name: str | None, folders: bool) -> None:
        """With a `name` it asks where to save. With `folders` a folder can be the answer."""
        verb = "Open" if name is None else "Save"
        super().__init__(folder, title, verb, default_file=name, double_click_directories=False)
        self._saving, self._folders = name is not None, folders

    def _header_area(self) -> ComposeResult:
        yield CurrentDirectory(markup=False)

    def _input_bar(self) -> ComposeResult:
        yield Input(str(self._default_file or ""), "Name or path", suggester=self._suggest_path)
        if self._folders:
            yield Button("This folder", id="folder")

    def _set_error(self, message: str = "") -> None:
        self.query_one(Dialog).border_subtitle = Content(message)

    def on_mount(self) -> None:
        if self._saving:
            self.call_after_refresh(self.query_one(Input).focus)

    @on(DirectoryNavigation.Selected)
    def _open_at_once(self, event: DirectoryNavigation.Selected) -> None:
        if not self._saving and self.is_active:
            event.prevent_default()
            self.dismiss(event.path)

    @on(Button.Pressed, "#folder")
    def _open_folder(self) -> None:
        self.dismiss(self.query_one(DirectoryNavigation).location)

    @on(Input.Submitted)
    @on(Button.Pressed, "#select")
    def _check_name(self, event: Message) -> None:
        """The library would raise on a name that the system rejects."""
        name = os.path.expanduser(self.query_one(Input).value)
        try:
            os.stat(self.query_one(DirectoryNavigation).location / name)
        except (OSError, ValueError) as error:
            if not (self._saving and isinstance(error, FileNotFoundError)):
                event.prevent_default()
                self._set_error(reason(error))


def _pick(
    screen: ActionScreen,
    title: str,
    name: str | None,
    folders: bool,
    then: Callable[[Path], object],
) -> None:
    def picked(path: Path | None) -> None:
        if path is not None:
            screen.store.save(APP, "folder", str(path.parent))
            screen.guarded(then, path)

    folder = screen.store.setting(APP, "folder", ".")
    screen.app.push_screen(
        Picker(folder if os.path.isdir(folder) else ".", title, name, folders), picked
    )


def pick_to_open(
    screen: ActionScreen, title: str, then: Callable[[Path], object], *, folders: bool = False
) -> None:
    _pick(screen, title, None, folders, then)


def pick_to_save(
    screen: ActionScreen, title: str, name: str, then: Callable[[Path], object]
) -> None:
    """Asks before a file is replaced."""

    def chosen(path: Path) -> None:
        if path.exists():
            question = f"{path.name} already exists. Replace it?"
            screen.app.push_screen(
                confirm("Replace the file?", question, "Replace", lambda: then(path))
            )
        else:
            then(path)

    _pick(screen, title, name, False, chosen)
