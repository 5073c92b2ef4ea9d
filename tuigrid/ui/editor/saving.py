"""Writing an editor's drawing to its file, without replacing anyone else's work unasked."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tuigrid.core.drawing import Drawing
from tuigrid.core.files import write_whole
from tuigrid.ui.dialogs.common import Choice, Question
from tuigrid.ui.editor.draft import Draft
from tuigrid.ui.screens.page import Page


class Saving(NamedTuple):
    """Saves one draft to a file. If it is `slow`, `written` and `fields` run in a thread."""

    page: Page
    draft: Draft
    written: Callable[[Drawing, Path], str | bytes]
    fields: Callable[[Drawing, Path], dict[str, str]]
    slow: bool
    saved: Callable[[], object]

    def write(self, path: Path) -> None:
        def prepare() -> tuple[str | bytes, dict[str, str]]:
            return self.written(drawing, path), self.fields(drawing, path)

        def finish(prepared: tuple[str | bytes, dict[str, str]]) -> None:
            content, fields = prepared
            write_whole(path, content)
            draft.annotate(**fields)
            draft.path, draft.on_disk = path, drawing.with_fields(**fields)
            self.saved()
            self.page.set_status(f"Saved {path.name}.", "good")

        draft, drawing = self.draft, self.draft.drawing
        self.page.jobs.read("Saving", prepare, finish, slow=self.slow)

    def write_or_ask(self, path: Path, save_as: Callable[[], object]) -> None:
        """Asks before replacing a file, unless it still holds just what this editor last saw."""

        def checked(unchanged: bool) -> None:
            if unchanged or not os.path.lexists(path):
                self.write(path)
                return
            text = f"{path.name} was written elsewhere. Saving puts it in this editor's layout."
            choices = (
                Choice("Cancel", key="n"),
                Choice("Replace", partial(self.write, path), "y"),
                Choice("Save as", save_as, "a"),
            )
            self.page.show_dialog(Question("Replace the file?", text, *choices))

        self.page.jobs.read("Saving", partial(self._is_unchanged, path), checked, slow=self.slow)

    def _is_unchanged(self, path: Path) -> bool:
        if self.draft.on_disk is None:
            return False
        try:
            content = self.written(self.draft.on_disk, path)
            return path.read_bytes() == (content.encode() if isinstance(content, str) else content)
        except (OSError, ValueError):
            return False
