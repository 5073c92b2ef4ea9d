"""The level editor, and trying a level from it."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from tuigrid.core.drawing import Drawing
from tuigrid.core.errors import InputError
from tuigrid.core.files import read_text
from tuigrid.core.geometry import Point
from tuigrid.core.sizes import Sizes
from tuigrid.core.text import count
from tuigrid.games.sokoban import authoring, library
from tuigrid.games.sokoban.attempt import Attempt
from tuigrid.games.sokoban.files.reading import parse_collection, read_collection
from tuigrid.games.sokoban.files.writing import format_of, write_collection
from tuigrid.games.sokoban.level import Collection, Level, SavedGame
from tuigrid.games.sokoban.rules import MAX_SIDE, Board
from tuigrid.games.sokoban.sources import GAME, OWN, Source
from tuigrid.games.sokoban.ui.coach import COACHED, CoachScreen
from tuigrid.games.sokoban.ui.play import chosen_skin, figures
from tuigrid.games.sokoban.ui.scene import BoardScene
from tuigrid.games.sokoban.ui.victory import victory
from tuigrid.ui.clock import Alarm
from tuigrid.ui.dialogs.common import Choice, Menu, Prompt
from tuigrid.ui.editor.brushes import Brush
from tuigrid.ui.editor.screen import EDITING, EditorScreen
from tuigrid.ui.input.actions import Action
from tuigrid.ui.sidebar.parts import Button, Buttons, Gap, Heading, History, Part, Text
from tuigrid.ui.terminal import palette
from tuigrid.ui.terminal.palette import Colour

_PAUSE = 0.4  # seconds without an edit before the solver is asked
_SECONDS = 10


class TrialScreen(CoachScreen):
    """Nothing here is saved, and a win leaves no record."""

    NAME = "Trying a level"
    ABOUT = "Play your level as anyone would. Escape goes back to the editor."
    ACTIONS = COACHED

    def __init__(self, board: Board, title: str) -> None:
        super().__init__()
        self._given, self._title = board, title

    def start(self) -> None:
        self.begin(Attempt(self._given))

    def sidebar(self) -> Iterable[Part]:
        yield Heading(self.NAME, "accent")
        yield Text(self._title, bold=True, most=2)
        yield Gap()
        yield from figures(self.attempt.position)
        yield Gap()
        yield from self.undo_buttons()
        yield from self.coach_buttons()
        yield Buttons(Button("Back to the editor", "back"))
        yield Gap()
        yield Heading("History")
        yield History(self.attempt.timeline.moves, self.attempt.timeline.cursor)

    def won(self) -> None:
        choices = Choice("Editor", self.action_back, "e"), Choice("Again", self.action_restart, "r")
        self.app.push_screen(victory(self.attempt.record(self._title), None, choices))


class LevelEditor(EditorScreen):
    GAME = GAME
    NAME = "Level editor"
    ABOUT = (
        "Paint walls round the floor, as many goals as boxes, and the player. The solver checks "
        "your level as you draw. Save puts it in My levels; Save as writes it to a file."
    )
    ACTIONS = (
        *EDITING,
        Action("try", "x", "Try", "Play this level", footer=1),
        Action("title", "t", "Title", "Change the title"),
        Action("author", "i", "Author", "Change the author"),
    )
    BRUSHES = (
        Brush("#", "Wall", "##", palette.MIST),
        Brush(" ", "Floor", "  ", palette.SLATE),
        Brush("$", "Box", "[]", palette.WOOD),
        Brush(".", "Goal", "..", palette.RED),
        Brush("@", "Player", "@ ", palette.SKY, piece=True),
    )
    ERASED = " "
    SIZES = Sizes(3, MAX_SIDE)
    FILE_NAME = "level.xsb"
    scene: BoardScene

    def __init__(self, drawing: Drawing | None = None, path: Path | None = None) -> None:
        super().__init__(drawing, path)
        self._judged: tuple[str, ...] = ()
        self._verdict: tuple[str, Colour] = ("", "muted")
        self._solution = ""
        self._pause: Alarm | None = None

    def blank(self) -> Drawing:
        return authoring.blank()

    def scene_of(self, drawing: Drawing) -> BoardScene:
        scene = getattr(self, "scene", None) or BoardScene((), chosen_skin(self.store))
        scene.load(drawing.rows, all_floor=True)
        return scene

    def painted(self, drawing: Drawing, point: Point, symbol: str) -> Drawing:
        return authoring.painted(drawing, point, symbol)

    def piece_at(self, point: Point) -> str | None:
        carrying = self.BRUSHES[self.brush].symbol != "."
        return "@" if carrying and authoring.piece_at(self.drawing, point) == "@" else None

    def read(self, path: Path) -> Drawing:
        return authoring.drawing_of(read_collection(path).levels[0])

    def written(self, drawing: Drawing, path: Path) -> str:
        level = authoring.level_of(drawing)
        if not level.rows:
            raise InputError("there is nothing to save yet")
        collection = Collection((level,))
        if path == self.path and path.is_file():
            with contextlib.suppress(InputError):
                if len((old := parse_collection(read_text(path))).levels) == 1:
                    collection = authoring.rewritten(old, level)
        return write_collection(collection, format_of(path))

    def problems(self, drawing: Drawing) -> Sequence[str]:
        try:
            Board.from_rows(drawing.rows)
        except InputError as error:
            found = [error.cause + (f", row {error.line}" if error.line else "")]
            boxes, goals = (len(drawing.find(symbols)) for symbols in ("$*", ".*+"))
            if boxes != goals and " but " not in error.cause:
                found.append(f"{count(boxes, 'box')} but {count(goals, 'goal')}")
            return [problem[0].upper() + problem[1:] for problem in found]
        return []

    def edited(self) -> None:
        if self.drawing.rows != self._judged:
            self._judged, self._verdict, self._solution = self.drawing.rows, ("", "muted"), ""
            self.stop_work()
            if self._pause:
                self._pause.stop()
            if not self._problems:
                self._verdict = "The solver is thinking…", "muted"
                self._pause = self.shell.clock.after(self, _PAUSE, self._appraise)

    def _appraise(self) -> None:
        def answered(answer: tuple[str, str, bool]) -> None:
            status, self._solution, fewest = answer
            pushes = count(sum(map(str.isupper, self._solution)), "push")
            verdicts: dict[str, tuple[str, Colour]] = {
                "solved": (
                    f"✓ Can be won in {pushes}" + (", the fewest" if fewest else " or fewer"),
                    "good",
                ),
                "unsolvable": ("✗ Cannot be won", "bad"),
            }
            self._verdict = verdicts.get(
                status, (f"The solver gave up after {_SECONDS} s", "accent")
            )

        def failed(why: str) -> None:
            self._verdict = f"The solver failed: {why}", "bad"

        question = {"rows": self._judged, "seconds": _SECONDS}
        job = "tuigrid.games.sokoban.coach.jobs:appraise"
        self.work("", job, question, answered, seconds=4 * _SECONDS, failed=failed)

    def available(self, name: str) -> bool:
        return name != "cancel" and super().available(name)  # the check is not in anyone's way

    def trial(self) -> Iterable[Part]:
        yield Buttons(Button("Try", "try"), Button("Title", "title"), Button("Author", "author"))

    def details(self) -> Iterable[Part]:
        yield Text(*self._verdict, most=2)

    def _playable(self) -> Level:
        if self._problems:
            raise InputError(f"The level cannot be played yet. {self._problems[0]}.")
        return authoring.level_of(self.drawing)

    def _ask(self, field: str) -> None:
        def change(text: str) -> None:
            self.apply(self.drawing.with_fields(**{field: text}))

        now = self.drawing.fields.get(field, "")
        self.app.push_screen(Prompt(field.title(), f"The level's {field}.", change, text=now))

    def action_title(self) -> None:
        self._ask("title")

    def action_author(self) -> None:
        self._ask("author")

    def action_try(self) -> None:
        level = self._playable()
        self.app.push_screen(TrialScreen(level.board(), level.title or "Untitled"))

    def action_open(self) -> None:
        from tuigrid.ui.dialogs.picker import pick_to_open

        def edit(level: Level) -> None:
            self.begin(authoring.drawing_of(level), None)

        def choose(path: Path) -> None:
            choices = [
                Choice(level.name, partial(edit, level)) for level in read_collection(path).levels
            ]
            if len(choices) == 1:
                self.begin(self.read(path), path)
            else:
                self.app.push_screen(Menu("Which level?", choices))

        pick_to_open(self, "Open a level file", choose)

    def action_save(self) -> None:
        """To the file that it came from or was saved as, if any; else to the user's collection."""
        if self.path:
            super().action_save()
            return
        level = self._playable()
        if self._solution:
            level = replace(level, games=(SavedGame("Solution", self._solution),))
        number = library.save_own(level, self.drawing.fields.get("own", ""))
        self.annotate(own=level.key)
        self.say(f"Saved as level {number} of My levels.", "good")


def editor_for(source: Source, level: Level) -> LevelEditor:
    drawing = authoring.drawing_of(level)
    return LevelEditor(drawing.with_fields(own=level.key) if source.key == OWN.key else drawing)
