"""Levels and moves coming in and going out: files, exports, copying and pasting."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from tuigrid.games.sokoban.sources import Source
from tuigrid.games.sokoban.ui.controls import LevelScreen
from tuigrid.games.sokoban.ui.controls.moves import MoveTools
from tuigrid.session.events import By
from tuigrid.ui.input.actions import action


class Exchanging:
    def __init__(self, screen: LevelScreen, tools: MoveTools) -> None:
        self._screen, self._tools = screen, tools
        self._play, self._librarian = screen.play, screen.play.librarian

    def _in_collection(self) -> bool:
        return self._play.in_collection

    def _from_a_file(self) -> bool:
        return self._play.is_from_a_file

    @action("o", "Open", "Open a file", footer=5, when=_in_collection)
    def action_open(self) -> None:
        def read(path: Path) -> None:
            self._librarian.read(Source.file(path))

        self._screen.pick_to_open("Open a level file, zip or folder", read, folders=True)

    @action("ctrl+t", "Encoding", "Read this file's titles in another encoding", when=_from_a_file)
    def action_encoding(self) -> None:
        from tuigrid.games.sokoban.ui import dialogs

        show = self._screen.show_dialog
        show(dialogs.encodings(self._play.selection.source, self._librarian.read, show))

    @action("ctrl+e", "Export", "Export this collection", when=_in_collection)
    def action_export(self) -> None:
        from tuigrid.games.sokoban.ui import dialogs

        def choose_file(suffix: str, whole: bool) -> None:
            selection = self._play.selection
            name = selection.collection.title.replace("/", " ")[:60] + suffix
            write = partial(self._librarian.export, selection, whole)
            self._screen.pick_to_save("Export the collection", name, write)

        self._screen.show_dialog(dialogs.export_formats(choose_file))

    @action("C", "Copy the level", passive=True)
    def action_copy_level(self) -> None:
        from tuigrid.games.sokoban.files.writing import level_text

        level = replace(self._play.selection.level, notes="")
        self._screen.copy(level_text(level, "xsb"), "the level")

    def paste(self, text: str) -> None:
        from tuigrid.games.sokoban.pasting import pasted_levels, pasted_moves
        from tuigrid.games.sokoban.ui import dialogs

        if not self._in_collection():
            self._screen.set_status("Nothing can be pasted into this level.", "muted")
        elif not (pasted := pasted_levels(text)):
            if (moves := pasted_moves(text)).letters:
                self._tools.play_line(moves, By.IMPORT)
        elif len(pasted) == 1:
            self._librarian.read(pasted[0])
        else:
            dialogs.add_to_library(self._screen, self._librarian, pasted)
