"""The browser of collections and their levels, with a preview."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical

from tuigrid.core.errors import InputError
from tuigrid.core.jobs import job
from tuigrid.core.text import count
from tuigrid.games.sokoban import downloads, library, sources
from tuigrid.games.sokoban.level import Collection, Level
from tuigrid.games.sokoban.sources import GAME, Selection, Source
from tuigrid.games.sokoban.ui.scene import BoardScene
from tuigrid.games.sokoban.ui.skins import chosen_skin
from tuigrid.storage.records import Record, best
from tuigrid.ui.board.view import BoardView, Pointer
from tuigrid.ui.dialogs.common import Choice, Menu
from tuigrid.ui.dialogs.dialog import WIDGET_STYLES
from tuigrid.ui.dialogs.row_list import LIST_KEYS, RowList
from tuigrid.ui.input.actions import action, actions
from tuigrid.ui.screens.page import Page
from tuigrid.ui.sidebar.lines import Line, Span, spread
from tuigrid.ui.sidebar.panel import Panel
from tuigrid.ui.sidebar.parts import Button, Buttons, Gap, Heading, Meter, Part, Row, Text, spaced


class Browser(Page):
    """Shows one list at a time: the levels of a collection or, a step up, the collections.

    It closes with a call of `then`: with a level to play, or with None for endless levels.
    """

    CSS_PATH = WIDGET_STYLES
    GAME = GAME
    NAME = "Levels"
    ABOUT = "✓ marks a solved level, + one solved with help, ● one begun and ✗ one that is broken."

    def __init__(
        self,
        playing: Selection,
        collections: bool,
        then: Callable[[Selection | None], None],
        editor_of: Callable[[Selection], Page],
    ) -> None:
        super().__init__()
        self._then, self._editor_of = then, editor_of
        self.source, self.level_index = playing.source, playing.level.number - 1
        self.in_collection = not collections
        self._read: dict[Source, Collection | InputError] = {}
        if playing.source.key != sources.OWN.key:  # the editor may have changed it
            self._read[playing.source] = playing.collection
        self._top, self._rows = Panel(self.perform, "top"), RowList(self._row)
        self._buttons, self._details = (
            Panel(self.perform),
            Panel(self.perform, "details", "backdrop"),
        )
        self._previewed: Level | None = None
        self._scene = BoardScene(())

    def compose(self) -> ComposeResult:
        self._won = self.store.boards_won(GAME)
        self._begun = {key.partition(":")[2] for key in self.store.keys(GAME, "level:")}
        self.list_sources()
        self._preview = BoardView(self._scene, self.appearance, self._pointer)
        side = Vertical(self._top, self._rows, self._buttons, id="side")
        yield from (self.footer, side, self._details, self._preview)

    def list_sources(self) -> None:
        self._places = {place.source.key: place for place in sources.places(self.store)}
        self.sources = sources.sources(self.store)
        if self.source.key not in [source.key for source in self.sources]:
            self.sources.append(self.source)
        self._fill()

    def _fill(self) -> None:
        if self.in_collection and isinstance(collection := self._collection(), Collection):
            self._rows.fill(len(collection.levels), self.level_index)
        else:
            keys, self.in_collection = [source.key for source in self.sources], False
            self._rows.fill(len(keys), keys.index(self.source.key))
        self._listed = self._rows.chosen

    def _collection(self) -> Collection | InputError:
        if self.source not in self._read:
            if self.source.is_slow:
                return InputError("This collection is large. Choose it, and it will be read.")
            try:
                self._read[self.source] = self.source.read()
            except InputError as error:
                self._read[self.source] = error
        return self._read[self.source]

    def draw(self) -> None:
        collection = self._collection()
        levels = collection.levels if isinstance(collection, Collection) else ()
        level = levels[min(self.level_index, len(levels) - 1)] if levels else None
        if level is not self._previewed:
            self._previewed = level
            self._scene = BoardScene(level.rows if level else (), chosen_skin(self.store))
        self._preview.show(self._scene, self.appearance)
        self._details.show(tuple(self._describe(collection, level)))
        if self.in_collection and isinstance(collection, Collection):
            title = Span(f"◀ {collection.title}", "accent", None, True, self.action_collections)
            self._top.show((Gap(), Row(title)))
            buttons = [Buttons(self.action_collections, self.action_open)]
        else:
            self._top.show((Gap(), Heading("Collections", "accent")))
            buttons = [Buttons(self.action_open, self.action_add, self.action_endless)]
            buttons.append(Buttons(Button(self.action_get, "Get more levels")))
        self._buttons.show((Gap(), *spaced(*buttons)))
        self._buttons.styles.height = 1 + 2 * len(buttons)
        super().draw()

    def _row(self, index: int, width: int) -> Line:
        if self.in_collection and isinstance(collection := self._collection(), Collection):
            return self._level_row(collection.levels[index], width)
        return self._source_row(index, width)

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
        title = Span("" if level.title.lstrip("0") == str(level.number) else level.title)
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
                yield Buttons(Button(self.action_edit, "Mend it in the editor"))
                return
            size = (
                f"{self._scene.width}x{self._scene.height}, {count(len(self._scene.boxes), 'box')}"
            )
            records = self.store.records(GAME, level.key)
            if (moves := best(records, "moves")) and (pushes := best(records, "pushes")):
                size += f". Best: {moves.stats['moves']} moves, {pushes.stats['pushes']} pushes"
            yield Text(size, "muted", most=1)
            yield Row()
            yield Buttons(Button(self.action_accept, "Play", lit=True))

    def _pointer(self, pointer: Pointer) -> None:
        if pointer.kind == "press":
            self.perform(self.action_accept)

    def on_option_list_option_selected(self) -> None:
        """The first click previews a row, and the second chooses it."""
        again = self._rows.chosen == self._listed
        self.perform(self.action_accept if again else partial(self.shift, 0))

    @actions(LIST_KEYS)
    def shift(self, places: int) -> None:
        self._rows.shift(places)
        self._listed = index = self._rows.chosen
        if self.in_collection:
            self.level_index = index
        else:
            self.source = self.sources[index]
            place = self._places.get(self.source.key)
            self.level_index = place.number - 1 if place else 0

    def _selection(self) -> Selection:
        if isinstance(collection := self._collection(), InputError):
            raise collection
        self.level_index = min(self.level_index, len(collection.levels) - 1)
        return Selection(self.source, collection, collection.levels[self.level_index])

    @action("enter space right l", "Choose", footer=1)
    def action_accept(self) -> None:
        if self.source not in self._read and self.source.is_slow:
            self._show(self.source, self.level_index)
            return
        selection = self._selection()
        if self.in_collection:
            selection.level.board()  # a broken one says why, and the browser stays
            self.leave()
            self._then(selection)
        else:
            self.in_collection = True
            self._fill()

    def _shows_levels(self) -> bool:
        return self.in_collection

    @action("left h backspace", "Collections", footer=2, when=_shows_levels)
    def action_collections(self) -> None:
        self.in_collection = False
        self._fill()

    @action("o", "Open", "Open a file", footer=5)
    def action_open(self) -> None:
        title = "Open a level file, zip or folder"
        self.pick_to_open(title, lambda path: self._show(Source.file(path)), folders=True)

    def _show(self, source: Source, level_index: int = 0) -> None:
        def show(collection: Collection) -> None:
            self._read[source] = collection
            self.source, self.in_collection = source, True
            self.level_index = min(level_index, len(collection.levels) - 1)
            self.list_sources()

        self.jobs.read(f"Reading {source.label}", source.read_in_full, show, slow=source.is_slow)

    @action("a", "Add", "Keep a file, zip or folder in your library")
    def action_add(self) -> None:
        def check(file: Source) -> tuple[Source, list[Record]]:
            records = library.solution_records(collection := file.read(), self.timers)
            return library.add(collection), records

        def keep(checked: tuple[Source, list[Record]]) -> None:
            source, records = checked
            library.mark_solved(self.store, records)
            self._won = self.store.boards_won(GAME)
            self._show(source)

        def add(path: Path) -> None:
            file = Source.file(path)
            self.jobs.read(f"Reading {file.label}", partial(check, file), keep, slow=file.is_slow)

        self.pick_to_open("Add a level file, zip or folder to your library", add, folders=True)

    @action("g", "Get more", "Get more levels", footer=4)
    def action_get(self) -> None:
        def get(download: downloads.Download) -> None:
            fetching = job(downloads.fetch, download.name, download.sha256)
            failed = partial(self.show_notice, "The download failed")
            label = f"Downloading {download.name}"
            self.jobs.wait_for(label, fetching, arrived, failed, 2 * downloads.SECONDS)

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
        self.show_dialog(Menu("Get more levels", choices, about=about))

    @action("E", "Endless", "Endless generated levels")
    def action_endless(self) -> None:
        self.leave()
        self._then(None)

    def _can_forget(self) -> bool:
        return not self.in_collection and self.source.kind in ("file", "pasted", "library")

    @action(
        "delete",
        "Forget",
        "Take it off the list, or out of your library",
        footer=3,
        when=_can_forget,
    )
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
            self.confirm("Remove these levels?", text, "Remove", forget)

    @action("e", "Edit", "Edit this level, or mend it", when=_shows_levels)
    def action_edit(self) -> None:
        self.app.switch_screen(self._editor_of(self._selection()))
