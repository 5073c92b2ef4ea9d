"""The map editor's keeping of a drawing: its undo steps, its draft in the store, and its file."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from tuigrid.core.drawing import Drawing
from tuigrid.core.files import write_whole
from tuigrid.ui.dialogs.common import Choice, Dialog, Menu
from tuigrid.ui.screens.game_screen import GameScreen


class DraftingScreen(GameScreen):
    """Every drawing is kept in the store as a draft, so nothing here can lose work."""

    FILE_NAME: ClassVar[str]

    def __init__(self, drawing: Drawing | None = None, path: Path | None = None) -> None:
        """With no `drawing`, it opens the latest draft. `path` need not exist yet."""
        super().__init__()
        self._given, self.path = drawing, path

    # What a game provides

    def blank(self) -> Drawing:
        raise NotImplementedError

    def read(self, path: Path) -> Drawing:
        raise NotImplementedError

    def written(self, drawing: Drawing, path: Path) -> str | bytes:
        """The content of the file at `path`. Raises InputError if there cannot be one."""
        raise NotImplementedError

    def problems(self, drawing: Drawing) -> Sequence[str]:
        return ()

    # The drawing

    def _show(self) -> None:
        raise NotImplementedError

    @property
    def drawing(self) -> Drawing:
        return self._versions[self._at]

    @property
    def unsaved(self) -> bool:
        """Whether the drawing differs from its file, or has none."""
        return self.drawing != self._on_disk

    def start(self) -> None:
        if self._given is not None:
            self.begin(self._given, self.path)
            self._recover()
        elif not any(map(self._resume, self.store.keys(self.GAME, "draft:")[:1])):
            self.begin(self.blank(), None)

    def _recover(self) -> None:
        """Bring back changes to this file that were never saved, as a step that can be undone."""
        for key in self.store.keys(self.GAME, "draft:") if self.path else ():
            if (draft := self.store.load(self.GAME, key, self._read_draft)) and draft[
                1
            ] == self.path:
                if draft[2] and self.apply(draft[0]):
                    self._draft = key
                    self.say("Your unsaved changes are back. Undo drops them.", "info")
                return

    def begin(self, drawing: Drawing, path: Path | None) -> None:
        """Switch to another drawing. The last stays among the drafts."""
        self.flush()
        self._draft = f"draft:{os.urandom(6).hex()}"
        self._versions, self._at = [drawing], 0
        self.path, self._on_disk = path, drawing if path and os.path.exists(path) else None
        self._show()

    def apply(self, drawing: Drawing, *, amend: bool = False) -> bool:
        """Make `drawing` the next undo step, or with `amend` part of the last."""
        if drawing == self.drawing:
            return False
        self._at += not amend
        self._versions[self._at :] = [drawing]
        self._show()
        self.changed()
        return True

    def annotate(self, **fields: str) -> None:
        """Set fields that undo leaves alone."""
        self._versions = [version.with_fields(**fields) for version in self._versions]
        self.changed()

    def save(self) -> None:
        draft = {"path": str(self.path or ""), "unsaved": self.unsaved, **self.drawing.to_json()}
        self.store.save(self.GAME, self._draft, draft)

    def _read_draft(self, value: Any) -> tuple[Drawing, Path | None, bool]:
        drawing = Drawing.from_json(value)
        self.problems(drawing)
        return drawing, Path(value["path"]) if value["path"] else None, bool(value["unsaved"])

    def _resume(self, key: str) -> bool:
        if draft := self.store.load(self.GAME, key, self._read_draft):
            drawing, path, unsaved = draft
            self.begin(drawing, path)
            self._draft, self._on_disk = key, None if unsaved else drawing
            self.changed()
        return draft is not None

    @staticmethod
    def _caption(drawing: Drawing, path: Path | None) -> str:
        name = drawing.fields.get("title") or (path.name if path else "Untitled")
        return f"{name}, {drawing.width}x{drawing.height}"

    def action_undo(self) -> None:
        self._wind(-1)

    def action_redo(self) -> None:
        self._wind(1)

    def _wind(self, steps: int) -> None:
        if 0 <= self._at + steps < len(self._versions):
            self._at += steps
            self._show()
            self.changed()

    def action_new(self) -> None:
        self.begin(self.blank(), None)
        self.say("A new drawing. The last one is kept under Drawings.")

    def action_drafts(self) -> None:
        self.flush()
        choices = [
            Choice(self._caption(*draft[:2]), partial(self._resume, key), detail="draft" * draft[2])
            for key in self.store.keys(self.GAME, "draft:")
            if (draft := self.store.load(self.GAME, key, self._read_draft))
        ]
        if choices:
            self.app.push_screen(Menu("Drawings, latest first", choices))
        else:
            self.say("Nothing has been drawn yet.")

    def action_open(self) -> None:
        from tuigrid.ui.dialogs.picker import pick_to_open

        pick_to_open(self, "Open", lambda path: self.begin(self.read(path), path))

    def action_save(self) -> None:
        """Asks before replacing a file, unless it still holds just what this editor last saw."""
        if self.path is None:
            self.action_save_as()
        elif not os.path.lexists(self.path) or self._is_unchanged(self.path):
            self._write(self.path)
        else:
            text = (
                f"{self.path.name} was written elsewhere. Saving puts it in this editor's layout."
            )
            choices = (
                Choice("Cancel", key="n"),
                Choice("Replace", partial(self._write, self.path), "y"),
                Choice("Save as", self.action_save_as, "a"),
            )
            self.app.push_screen(Dialog("Replace the file?", text, *choices))

    def _is_unchanged(self, path: Path) -> bool:
        if self._on_disk is None:
            return False
        try:
            content = self.written(self._on_disk, path)
            return path.read_bytes() == (content.encode() if isinstance(content, str) else content)
        except (OSError, ValueError):
            return False

    def action_save_as(self) -> None:
        from tuigrid.ui.dialogs.picker import pick_to_save

        pick_to_save(self, "Save as", self.path or self.FILE_NAME, self._write)

    def _write(self, path: Path) -> None:
        write_whole(path, self.written(self.drawing, path))
        self.path, self._on_disk = path, self.drawing
        self.changed()
        self.say(f"Saved {path.name}.", "good")
