"""The Sokoban screen: a level within its collection, with saving, records and the clipboard."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from tuigrid.core.errors import InputError
from tuigrid.core.text import count
from tuigrid.games.sokoban import sources
from tuigrid.games.sokoban.attempt import Attempt
from tuigrid.games.sokoban.level import Collection, Level
from tuigrid.games.sokoban.sources import GAME, Source
from tuigrid.games.sokoban.ui import exchange
from tuigrid.games.sokoban.ui.coach import COACHED, CoachScreen
from tuigrid.games.sokoban.ui.endless import Endless
from tuigrid.games.sokoban.ui.play import figures
from tuigrid.games.sokoban.ui.victory import victory
from tuigrid.storage.records import Record, best
from tuigrid.ui.dialogs.common import Choice, Prompt, whole_number
from tuigrid.ui.input.actions import EDIT, OPEN, PASTE, Action
from tuigrid.ui.sidebar.lines import Span
from tuigrid.ui.sidebar.parts import Button, Buttons, Gap, Heading, History, Part, Row, Stats, Text
from tuigrid.ui.terminal.palette import Colour


class SokobanScreen(CoachScreen):
    ABOUT = (
        "Push every box onto a goal. You can push one box at a time, and never pull. Click a "
        "square to walk there; click or drag a box to push it anywhere it can go."
    )
    ACTIONS = (
        *COACHED,
        Action("next", "n", "Next", "The next level", footer=4),
        Action("previous", "p", "Previous", "The previous level"),
        Action("go", "g", "Go to", "Go to a level by number"),
        Action("browse", "b", "Levels", "Browse collections and levels", footer=3),
        OPEN,
        EDIT._replace(help="Edit this level"),
        Action("endless", "E", "Endless", "Endless generated levels"),
        Action("export", "ctrl+e", "Export", "Export this collection"),
        Action("solutions", "v", "Solutions", "Watch your bests, or the file's solutions"),
        Action("notes", "i", "Notes", "The level's notes", passive=True),
        Action("copy_moves", "c", "Copy the moves", passive=True),
        Action("copy_level", "C", "Copy the level", passive=True),
        PASTE._replace(help="Paste a level to play it, or moves to replay them"),
    )

    def __init__(
        self,
        source: Source | None = None,
        collection: Collection | None = None,
        number: int | None = None,
    ) -> None:
        """With no source it continues the last collection; with no number, its last level."""
        super().__init__()
        self._asked = source, collection, number
        self.records: list[Record] = []
        self.endless = Endless(self)

    def start(self) -> None:
        source, collection, number = self._asked
        problem = ""
        if source is None:
            source, collection, problem = sources.latest(self.store)
        collection = collection or source.read()
        if number is not None and number > len(collection.levels):
            number, problem = None, f"There is no level {number} here."
        if (
            self.open(source, collection, collection.level(number) if number else None)
            and not (number or self.daily)
            and (following := self._neighbour(1))
        ):
            self.open(source, collection, following)
        if problem:
            self.say(problem, "bad")

    def open(self, source: Source, collection: Collection, level: Level | None = None) -> bool:
        """Returns whether the level had been left won."""
        if level is None:
            place = sources.place_in(self.store, source)
            level = place.level_in(collection) if place else collection.first_playable()
        board = level.board()
        self.interrupt()
        self.flush()
        saved = self.store.load(GAME, f"level:{board.key}", partial(Attempt.from_json, board))
        left_won = bool(saved and saved.position.won)
        if saved and left_won:
            saved.restart()
        arriving = getattr(self, "collection", None) is not collection
        self.source, self.collection, self.level = source, collection, level
        self.records = self.store.records(GAME, board.key)
        self.begin(saved or Attempt(board))
        self.remember()
        self.endless.prepare()
        if arriving and collection.skipped:
            others = len(collection.skipped) - 1
            self.say(
                f"Skipped {collection.skipped[0]}" + f", and {others} more" * (others > 0), "bad"
            )
        self.redraw()
        return left_won

    def remember(self) -> None:
        collection, level = self.collection, self.level
        self.solved = sources.solved(collection, self.store.boards_won(GAME))
        if not self.daily:
            where = collection.title, level.number, level.key, len(collection.levels)
            sources.remember(self.store, sources.Place(self.source, *where, self.solved))

    def save(self) -> None:
        self.store.save(GAME, f"level:{self.attempt.board.key}", self.attempt.to_json())

    def sidebar(self) -> Iterable[Part]:
        level, timeline = self.level, self.attempt.timeline
        yield Heading(self.collection.title or "Sokoban", "accent")
        yield Text(level.title if not level.title.isdigit() else "", bold=True, most=2)
        yield Text(level.author, "muted", most=1)
        yield Gap()
        yield Row(
            Span("Level ", "muted"),
            Span(f"{level.number}/{len(self.collection.levels)}", bold=True),
            right=(Span(f"{self.solved} solved", "good"),) if self.solved else (),
        )
        yield from figures(self.attempt.position)
        yield self._best()
        if level.par is not None:
            yield Stats(("Par", count(level.par, "push"))).optional(2)
        yield Gap()
        yield from self.undo_buttons()
        yield from self.coach_buttons()
        yield from self.collection_buttons()
        yield Heading("History" + " (with help)" * self.attempt.assisted)
        yield History(timeline.moves, timeline.cursor)

    def collection_buttons(self) -> Iterable[Part]:
        yield Buttons(Button("Prev", "previous"), Button("Go to", "go"), Button("Next", "next"))
        yield Gap().optional(6)
        yield Buttons(
            Button("Levels", "browse"), Button("Open", "open"), Button("Marks", "bookmarks")
        )
        yield Gap()

    def _best(self) -> Part:
        moves, pushes = best(self.records, "moves"), best(self.records, "pushes")
        if not (moves and pushes):
            return Stats(("Best", "with help" if self.records else "none yet"), ink="faint")
        return Stats(
            ("Best", f"{moves.stats['moves']} moves, {pushes.stats['pushes']} pushes"), ink="good"
        )

    def status(self) -> tuple[str, Colour]:
        if (status := super().status())[0] or self.source != sources.TUTORIAL:
            return status
        return self.level.notes, "muted"

    def won(self) -> None:
        record = self.attempt.record(self.level.name)
        self.records = earlier = self.store.records(GAME, record.board)  # another copy may have won
        same = (r for r in earlier if (r.moves, r.daily) == (record.moves, self.daily))
        if known := next((r for r in same if r.assisted <= record.assisted), None):
            record = known
        else:
            self.records = [*earlier, self.keep(record)]
        self.remember()
        self.flush()
        self.shell.ring()
        choices = (
            self.onward(),
            Choice("Shorten", self.action_solve, "x"),
            Choice("Again", self.action_restart, "r"),
        )
        self.app.push_screen(victory(record, earlier, choices, *self._remarks()))

    def _remarks(self) -> Iterable[Part]:
        if (par := self.level.par) is not None:
            over = self.attempt.position.pushes - par
            yield Gap()
            off = f"{count(abs(over), 'push')} {'over' if over > 0 else 'under'} par."
            yield Text(off if over else "On par.")
        if self.source == sources.TUTORIAL and not self._neighbour(1):
            yield Gap()
            yield Text(
                "That was the last lesson. Next are the graded packs, endless levels, and "
                "classic collections under Get more levels."
            )

    def onward(self) -> Choice:
        if self._neighbour(1) or self.source.kind == "endless":
            return Choice("Next level", self.action_next, "n")
        return Choice("More", partial(self.action_browse, collections=True), "n")

    def _neighbour(self, way: int) -> Level | None:
        levels = self.collection.levels
        numbers = range(self.level.number - 1 + way, len(levels) if way > 0 else -1, way)
        return next((levels[index] for index in numbers if levels[index].error is None), None)

    def _turn(self, way: int) -> None:
        number = self.level.number
        if level := self._neighbour(way):
            self.open(self.source, self.collection, level)
            if level.number != number + way:
                self.say(
                    f"Skipped level {number + way}, {self.collection.level(number + way).error}",
                    "bad",
                )
        else:
            self.say(
                f"This is the {'last' if way > 0 else 'first'} level that can be played.", "muted"
            )

    def action_next(self) -> None:
        if self.source.kind == "endless" and not self._neighbour(1):
            self.endless.wait_for_next(self.source, self.level.number + 1)
        else:
            self._turn(1)

    def action_previous(self) -> None:
        self._turn(-1)

    def action_go(self) -> None:
        def go(number: int) -> None:
            self.open(self.source, self.collection, self.collection.level(number))

        total = len(self.collection.levels)
        self.app.push_screen(
            Prompt("Go to level", f"From 1 to {total}.", go, whole_number(1, total))
        )

    def action_browse(self, collections: bool = False) -> None:
        from tuigrid.games.sokoban.ui.browser import Browser

        self.flush()
        self.app.push_screen(Browser(self, collections))

    def action_open(self) -> None:
        from tuigrid.ui.dialogs.picker import pick_to_open

        def open_file(path: Path) -> None:
            source = Source.file(path)
            self.open(source, source.read())

        pick_to_open(self, "Open a level file, zip or folder", open_file, folders=True)

    def action_notes(self) -> None:
        notes = self.level.notes or self.collection.notes or "This level has no notes."
        self.tell(self.level.name, notes)

    def action_copy_moves(self) -> None:
        self.copy(self.attempt.played, count(self.attempt.position.moves, "move"))

    def action_copy_level(self) -> None:
        exchange.copy_level(self)

    def paste(self, text: str) -> None:
        exchange.paste(self, text)

    def action_solutions(self) -> None:
        exchange.solutions(self)

    def action_export(self) -> None:
        exchange.export(self)

    def action_endless(self) -> None:
        self.endless.ask()

    def action_edit(self) -> None:
        from tuigrid.games.sokoban.ui.editor import editor_for

        self.app.push_screen(editor_for(self.source, self.level))

    def on_screen_resume(self) -> None:
        """The editor may have changed the user's own collection."""
        if self.source.key == sources.OWN.key and self.is_active:
            with contextlib.suppress(InputError):
                if (mine := self.source.read()) != self.collection:
                    self.open(self.source, mine, mine.level(self.level.number))

    def on_unmount(self) -> None:
        self.endless.stop()
