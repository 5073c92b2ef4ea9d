"""The Sokoban screen: a level within its collection, with saving, records and the clipboard."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from tuigrid.core.errors import InputError
from tuigrid.core.record import Record, best
from tuigrid.core.text import count
from tuigrid.games.sokoban import shelf
from tuigrid.games.sokoban.attempt import GAME, Attempt
from tuigrid.games.sokoban.files.reading import parse_collection
from tuigrid.games.sokoban.level import Collection, Level
from tuigrid.games.sokoban.notation import Moves, is_reverse_game, parse_moves
from tuigrid.games.sokoban.rules import Position, verify
from tuigrid.games.sokoban.shelf import Source
from tuigrid.games.sokoban.ui.play import PLAYING, WATCH_RATE, PlayScreen, figures
from tuigrid.games.sokoban.ui.victory import victory
from tuigrid.ui.actions import OPEN, PASTE, Action
from tuigrid.ui.dialogs import Choice, Menu, Prompt, whole_number
from tuigrid.ui.lines import Span
from tuigrid.ui.palette import Colour
from tuigrid.ui.parts import Button, Buttons, Gap, Heading, History, Part, Row, Stats, Text


class SokobanScreen(PlayScreen):
    ABOUT = (
        "Push every box onto a goal. You can push one box at a time, and never pull. Click a "
        "square to walk there; click or drag a box to push it anywhere it can go."
    )
    ACTIONS = (
        *PLAYING,
        Action("next", "n", "Next", "The next level", footer=4),
        Action("previous", "p", "Previous", "The previous level"),
        Action("go", "g", "Go to", "Go to a level by number"),
        Action("browse", "b", "Levels", "Browse collections and levels", footer=3),
        OPEN,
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

    def start(self) -> None:
        source, collection, number = self._asked
        problem = ""
        if source is None:
            source, collection, problem = shelf.latest(self.store)
        collection = collection or source.read()
        if number is not None and number > len(collection.levels):
            number, problem = None, f"There is no level {number} here."
        self.open(source, collection, collection.level(number) if number else None)
        if problem:
            self.say(problem, "bad")

    def open(self, source: Source, collection: Collection, level: Level | None = None) -> None:
        if level is None:
            place = shelf.place_in(self.store, source)
            level = place.level_in(collection) if place else collection.first_playable()
        board = level.board()
        self.interrupt()
        self.flush()
        saved = self.store.load(GAME, f"level:{board.key}", partial(Attempt.from_json, board))
        if saved and saved.position.won:
            saved.restart()
        arriving = getattr(self, "collection", None) is not collection
        self.source, self.collection, self.level = source, collection, level
        self.records = self.store.records(GAME, board.key)
        self.begin(saved or Attempt(board))
        self._remember()
        if arriving and collection.skipped:
            others = len(collection.skipped) - 1
            self.say(
                f"Skipped {collection.skipped[0]}" + f", and {others} more" * (others > 0), "bad"
            )
        self.redraw()

    def _remember(self) -> None:
        self.solved = shelf.solved(self.collection, self.store.boards_won(GAME))
        if not self.daily:
            shelf.remember(self.store, self.source, self.collection, self.level, self.solved)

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
        yield Gap()
        yield Buttons(
            Button("Undo", "undo", enabled=timeline.cursor > 0),
            Button("Redo", "redo", enabled=timeline.cursor < len(timeline.moves)),
            Button("Restart", "restart"),
        )
        yield Gap().optional(6)
        yield from self.extras()
        yield Buttons(Button("Prev", "previous"), Button("Go to", "go"), Button("Next", "next"))
        yield Gap().optional(6)
        yield Buttons(
            Button("Levels", "browse"), Button("Open", "open"), Button("Marks", "bookmarks")
        )
        yield Gap()
        yield Heading("History" + " (with help)" * self.attempt.assisted)
        yield History(timeline.moves, timeline.cursor)

    def extras(self) -> Iterable[Part]:
        return ()

    def _best(self) -> Part:
        moves, pushes = best(self.records, "moves"), best(self.records, "pushes")
        if not (moves and pushes):
            return Stats(("Best", "with help" if self.records else "none yet"), ink="faint")
        return Stats(
            ("Best", f"{moves.stats['moves']} moves, {pushes.stats['pushes']} pushes"), ink="good"
        )

    def status(self) -> tuple[str, Colour]:
        if self.attempt.position.won:
            return "Level complete", "good"
        return (
            self.level.notes.partition("\n")[0] if self.source.kind == "bundled" else ""
        ), "muted"

    def won(self) -> None:
        record = self.attempt.record(self.level.name)
        earlier = self.records
        same = (r for r in earlier if (r.moves, r.daily) == (record.moves, self.daily))
        if not any(r.assisted <= record.assisted for r in same):
            self.records = [*earlier, self.keep(record)]
            self._remember()
        self.flush()
        self.shell.ring()
        self.app.push_screen(victory(record, earlier, self.after_win()))

    def after_win(self) -> list[Choice]:
        onward = Choice("Levels", self.action_browse, "b")
        if self._neighbour(1):
            onward = Choice("Next level", self.action_next, "n")
        return [
            onward,
            Choice("Again", self.action_restart, "r"),
            Choice("Undo", self.action_undo, "u"),
        ]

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

    def action_browse(self) -> None:
        from tuigrid.games.sokoban.ui.browser import Browser

        self.flush()
        self.app.push_screen(
            Browser(self.source, self.collection, self.level.number, self.skin, self.open)
        )

    def action_open(self) -> None:
        from tuigrid.ui.picker import pick_to_open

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
        fields = {"Title": self.level.title, "Author": self.level.author}
        lines = [
            *self.attempt.board.rows,
            *(f"{name}: {text}" for name, text in fields.items() if text),
        ]
        self.copy("\n".join(lines) + "\n", "the level")

    def paste(self, text: str) -> None:
        if "#" in text or "W" in text:
            collection = parse_collection(text, "the pasted text")
            collection = replace(collection, title=collection.title or "Pasted")
            self.open(Source("pasted", text), collection, collection.first_playable())
            return
        try:
            moves = parse_moves(text)
        except InputError as error:
            raise InputError(f"that is neither a level nor moves: {error.cause}") from None
        from_start = verify(self.attempt.board, moves.letters)
        here = self.attempt.played
        onward = verify(self.attempt.board, here + moves.letters)
        if here and from_start.status != "solved" and onward.status != "illegal":
            self.replay(Moves(here + moves.letters, len(here) + moves.cursor), len(here))
        elif moves.letters:
            self.replay(moves)

    def replay(self, moves: Moves, start: int = 0) -> None:
        """Play a line that the player did not just make. Their own is bookmarked first."""
        attempt = self.attempt
        legal = len(Position(attempt.board).play(moves.letters))
        if legal < len(moves.letters):
            raise InputError(
                f"move {legal + 1} ({moves.letters[legal]}) is not possible on this level"
            )
        if (
            not moves.letters.lower().startswith(attempt.played.lower())
            and not attempt.position.won
        ):
            attempt.bookmark()
            self.say("Your own position is kept as a bookmark.", "muted")
        attempt.follow(moves.letters, start)
        attempt.assisted = True

        def steps() -> Iterator[None]:
            for cursor in range(start, moves.cursor):
                attempt.seek(cursor + 1)
                self.moved()
                yield None

        self.moved()
        self.play(steps(), WATCH_RATE, self.settle)

    def action_solutions(self) -> None:
        def watch(text: str) -> None:
            self.replay(parse_moves(text))

        choices = [
            Choice(f"Your best by {first}", partial(watch, record.moves), detail=record.result[10:])
            for first, second in (("moves", "pushes"), ("pushes", "moves"))
            if (record := best(self.records, first, second))
        ]
        for game in self.level.games:
            detail = "reverse mode: skipped" if is_reverse_game(game.moves) else "in the file"
            choices.append(
                Choice(game.title or "Solution", partial(watch, game.moves), detail=detail)
            )
        if choices:
            self.app.push_screen(Menu("Watch a solution", choices))
        else:
            self.say("The file has no solution for this level, and you have no best yet.", "muted")
