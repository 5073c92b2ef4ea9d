"""The browser of collections and their levels, with a preview."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import ComposeResult

from tuigrid.core.errors import InputError
from tuigrid.core.text import count
from tuigrid.games.sokoban import downloads, library, sources
from tuigrid.games.sokoban.level import Collection, Level
from tuigrid.games.sokoban.sources import GAME, Source
from tuigrid.games.sokoban.ui.scene import BoardScene
from tuigrid.storage.records import best
from tuigrid.ui.board.view import BoardView, Pointer
from tuigrid.ui.dialogs.common import LIST_KEYS, Choice, Menu, confirm
from tuigrid.ui.dialogs.waiting import Waiting
from tuigrid.ui.input.actions import EDIT, OPEN, Action
from tuigrid.ui.screens.page import ActionScreen
from tuigrid.ui.sidebar.lines import Line, Span, spread
from tuigrid.ui.sidebar.panel import Panel
from tuigrid.ui.sidebar.parts import Button, Buttons, Gap, Heading, Meter, Part, Row, Rows, Text

if TYPE_CHECKING:
    from tuigrid.games.sokoban.ui.screen import SokobanScreen


class Browser(ActionScreen):
    """Shows one list at a time: the levels of a collection or, a step up, the collections."""

    GAME = GAME
    NAME = "Levels"
    ABOUT = "✓ marks a solved level, + one solved with help, ● one begun and ✗ one that is broken."
    ACTIONS = (
        *LIST_KEYS[:-1],
        Action("accept", "enter space right l", "Choose", footer=1),
        Action("collections", "left h backspace", "Collections", footer=2),
        OPEN,
        Action("add", "a", "Add", "Keep a file, zip or folder in your library"),
        Action("get", "g", "Get more", "Get more levels", footer=4),
        Action("endless", "E", "Endless", "Endless generated levels"),
        Action("forget", "delete", "Forget", "Take it off the list, or out of your library", 3),
        EDIT._replace(help="Edit this level, or mend it"),
    )

    def __init__(self, game: SokobanScreen, collections: bool = False) -> None:
        super().__init__()
        self.game, self.source, self.skin = game, game.source, game.skin
        self.level_index, self.source_index = game.level.number - 1, 0
        self.in_collection = not collections
        self._read: dict[Source, Collection | InputError] = {}
        if game.source.kind != "library":  # the editor may have changed it
            self._read[game.source] = game.collection
        self._list, self._details = Panel("list"), Panel("details", "backdrop")
        self._footer = Panel("footer", "backdrop")
        self._previewed: Level | None = None
        self._scene = BoardScene((), self.skin)

    def compose(self) -> ComposeResult:
        self._won = self.store.boards_won(GAME)
        self._begun = {key.partition(":")[2] for key in self.store.keys(GAME, "level:")}
        self.list_sources()
        self._preview = BoardView(self._scene, self.appearance, self._pointer)
        yield from (self._footer, self._list, self._details, self._preview)

    def list_sources(self) -> None:
        self._places = {place.source.key: place for place in sources.places(self.store)}
        self.sources = sources.sources(self.store)
        if self.source.key not in [source.key for source in self.sources]:
            self.sources.append(self.source)
        self.source_index = [source.key for source in self.sources].index(self.source.key)

    def _collection(self) -> Collection | InputError:
        if self.source not in self._read:
            try:
                self._read[self.source] = self.source.read()
            except InputError as error:
                self._read[self.source] = error
        return self._read[self.source]

    def available(self, name: str) -> bool:
        if name == "forget":
            return not self.in_collection and self.source.kind in ("file", "pasted", "library")
        return self.in_collection if name in ("collections", "edit") else True

    def draw(self) -> None:
        collection = self._collection()
        levels = collection.levels if isinstance(collection, Collection) else ()
        level = levels[min(self.level_index, len(levels) - 1)] if levels else None
        if level is not self._previewed:
            self._previewed, self._scene = level, BoardScene(level.rows if level else (), self.skin)
        self._preview.show(self._scene, self.appearance)
        self._list.parts = tuple(self._listing(collection))
        self._details.parts = tuple(self._describe(collection, level))
        self._footer.parts = (Row(), self.footer())

    def _listing(self, collection: Collection | InputError) -> Iterable[Part]:
        yield Gap()
        if self.in_collection and isinstance(collection, Collection):
            levels = collection.levels
            yield Row(
                Span("◀ ", "accent", action="collections"),
                Span(collection.title, "accent", None, True, "collections"),
            )
            yield Rows(
                len(levels), lambda i, width: self._level_row(levels[i], width), self.level_index
            )
        else:
            yield Heading("Collections", "accent")
            yield Rows(len(self.sources), self._source_row, self.source_index)
        yield Gap()
        if self.in_collection:
            yield Buttons(Button("Collections", "collections"), Button("Open", "open"))
        else:
            yield Buttons(
                Button("Open", "open"), Button("Add", "add"), Button("Endless", "endless")
            )
            yield Gap()
            yield Buttons(Button("Get more levels", "get"))
        yield Gap()

    def _level_row(self, level: Level, width: int) -> Line:
        key, result = level.key, ""
        if key in self._won:
            mark = Span("✓ " if self._won[key] else "+ ", "good")
            if record := best(self.store.records(GAME, key), "moves", "pushes"):
                result = f"{record.stats['moves']}/{record.stats['pushes']} "
        else:
            mark = (
                Span("✗ ", "bad")
                if level.error
                else Span("● " if key in self._begun else "  ", "info")
            )
        title = Span(
            "" if level.title.isdigit() and int(level.title) == level.number else level.title
        )
        return spread(
            (mark, Span(f"{level.number:>3} ", "muted"), title), (Span(result, "muted"),), width
        )

    def _source_row(self, index: int, width: int) -> Line:
        source = self.sources[index]
        place = self._places.get(source.key)
        name = place.title if place else source.label
        tally = f"{place.solved}/{place.total} " if place else ""
        return spread((Span(name),), (Span(tally, "muted"),), width)

    def _describe(self, collection: Collection | InputError, level: Level | None) -> Iterable[Part]:
        if isinstance(collection, InputError) or level is None:
            yield Text(str(collection), "bad", most=4)
        elif not self.in_collection:
            total = len(collection.levels)
            solved = sources.solved(collection, self._won)
            yield Row(Span(collection.title, bold=True), Span(f"  {collection.author}", "muted"))
            yield Meter("Solved", f"{solved}/{total}", solved / total)
            yield Text(" ".join(collection.notes[:400].split()), "muted", most=2)
        else:
            yield Row(Span(level.name, bold=True), Span(f"  {level.author}", "muted"))
            if level.error:
                yield Text(f"Cannot be played: {level.error}", "bad", most=2)
                yield Buttons(Button("Mend it in the editor", "edit"))
                return
            size = (
                f"{self._scene.width}x{self._scene.height}, {count(len(self._scene.boxes), 'box')}"
            )
            records = self.store.records(GAME, level.key)
            if (moves := best(records, "moves")) and (pushes := best(records, "pushes")):
                size += f". Best: {moves.stats['moves']} moves, {pushes.stats['pushes']} pushes"
            yield Text(size, "muted", most=1)
            yield Gap().optional(0)
            yield Buttons(Button("Play", "accept", lit=True))

    def _pointer(self, pointer: Pointer) -> None:
        if pointer.kind == "press":
            self.perform("accept")

    def action_shift(self, places: int) -> None:
        self.rewind()
        collection = self._collection()
        if self.in_collection and isinstance(collection, Collection):
            self.level_index = min(max(self.level_index + places, 0), len(collection.levels) - 1)
        else:
            self.source_index = min(max(self.source_index + places, 0), len(self.sources) - 1)
            self.source = self.sources[self.source_index]
            place = self._places.get(self.source.key)
            self.level_index = max(place.number - 1, 0) if place else 0

    def action_choose(self, index: int) -> None:
        """The first click previews a row, and the second chooses it."""
        chosen = self.level_index if self.in_collection else self.source_index
        if index == chosen:
            self.action_accept()
        else:
            self.action_shift(index - chosen)

    def action_accept(self) -> None:
        collection = self._collection()
        if isinstance(collection, InputError):
            raise collection
        self.level_index = min(self.level_index, len(collection.levels) - 1)
        if self.in_collection:
            level = collection.levels[self.level_index]
            level.board()
            self.app.pop_screen()
            self.game.guarded(self.game.open, self.source, collection, level)
        self.in_collection = True
        self.rewind()

    def action_collections(self) -> None:
        self.in_collection = False
        self.rewind()

    def action_forget(self) -> None:
        def forget() -> None:
            if self.source.kind == "library":
                library.remove(self.source)
            sources.forget(self.store, self.source)
            self.source = sources.TUTORIAL
            self.list_sources()

        if self.source.kind == "file":
            forget()
        else:
            text = f"This deletes tuigrid's copy of {self.source.label}. Your records stay."
            self.app.push_screen(confirm("Remove these levels?", text, "Remove", forget))

    def action_edit(self) -> None:
        from tuigrid.games.sokoban.ui.editor import editor_for

        if self._previewed:
            self.app.switch_screen(editor_for(self.source, self._previewed))

    def action_open(self) -> None:
        from tuigrid.ui.dialogs.picker import pick_to_open

        pick_to_open(self, "Open a level file, zip or folder", self._open, folders=True)

    def _open(self, path: Path) -> None:
        self._show(Source.file(path))

    def _show(self, source: Source) -> None:
        self._read[source] = source.read()
        self.source, self.level_index, self.in_collection = source, 0, True
        self.list_sources()

    def action_add(self) -> None:
        from tuigrid.ui.dialogs.picker import pick_to_open

        def add(path: Path) -> None:
            collection = Source.file(path).read()
            source = library.add(collection)
            library.import_solutions(self.store, collection, self.shell.clock.wall())
            self._won = self.store.boards_won(GAME)
            self._show(source)

        pick_to_open(self, "Add a level file, zip or folder to your library", add, folders=True)

    def action_endless(self) -> None:
        self.app.pop_screen()
        self.game.perform("endless")

    def action_get(self) -> None:
        def get(download: downloads.Download) -> None:
            job, order = (
                "tuigrid.games.sokoban.downloads:fetch",
                {"name": download.name, "sha256": download.sha256},
            )
            title = f"Downloading {download.name}"
            self.app.push_screen(Waiting(title, job, order, arrived, 2 * downloads.SECONDS))

        def arrived(name: str) -> None:
            self._show(Source("library", name))

        def choice(download: downloads.Download) -> Choice:
            if (sources.library() / download.file_name).exists():
                return Choice(
                    download.name, partial(arrived, download.file_name), detail="in your library"
                )
            return Choice(download.name, partial(get, download), detail=f"{download.levels} levels")

        choices = list(map(choice, downloads.DOWNLOADS))
        about = [f"{downloads.CREDIT} Choosing one downloads it from GitHub."] * len(choices)
        self.app.push_screen(Menu("Get more levels", choices, about=about))
