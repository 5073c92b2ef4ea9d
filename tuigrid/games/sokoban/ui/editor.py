"""The level editor."""

import contextlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from tuigrid.core.clock import Alarm
from tuigrid.core.drawing import Drawing
from tuigrid.core.errors import InputError
from tuigrid.core.files import is_slow_to_read, read_text
from tuigrid.core.geometry import Point
from tuigrid.core.jobs import Work, job
from tuigrid.core.sizes import Sizes
from tuigrid.core.text import count
from tuigrid.games.sokoban import authoring, library
from tuigrid.games.sokoban.coach.jobs import Answer, appraise
from tuigrid.games.sokoban.files.reading import parse_collection, read_collection
from tuigrid.games.sokoban.files.writing import format_of, write_collection
from tuigrid.games.sokoban.level import Collection, Level, SavedGame
from tuigrid.games.sokoban.rules import MAX_SIDE, Board, UnevenError
from tuigrid.games.sokoban.sources import GAME
from tuigrid.games.sokoban.ui.scene import BoardScene
from tuigrid.games.sokoban.ui.skins import chosen_skin
from tuigrid.ui.dialogs.common import Choice, Menu, Prompt, Question
from tuigrid.ui.editor.brushes import Brush
from tuigrid.ui.editor.draft import Draft
from tuigrid.ui.editor.screen import EditorScreen
from tuigrid.ui.input.actions import action
from tuigrid.ui.screens.page import Figure, Page, Status
from tuigrid.ui.sidebar.parts import Buttons, Part, Text
from tuigrid.ui.terminal import palette

_PAUSE = 0.4  # seconds without an edit before the solver is asked
_SECONDS = 10


class LevelEditor(EditorScreen):
    GAME = GAME
    NAME = "Level editor"
    ABOUT = (
        "Paint walls round the floor, as many goals as boxes, and the player. The solver checks "
        "your level as you draw. Save puts it in My levels; Save as writes it to a file."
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
    verdict = Figure[Status](("", "muted"))
    scene: BoardScene

    def __init__(
        self,
        trial_of: Callable[[Level], Page],
        drawing: Drawing | None = None,
        path: Path | None = None,
    ) -> None:
        super().__init__(drawing, path)
        self._trial_of, self._solution = trial_of, ""
        self._judged: tuple[str, ...] = ()
        self._check: Alarm | Work | None = None  # the pause before the solver, and then its job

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

    def written(self, drawing: Drawing, path: Path) -> str:
        level = authoring.level_of(drawing)
        if not level.rows:
            raise InputError("there is nothing to save yet")
        collection = Collection((level,))
        if path == self.draft.path and path.is_file():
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
            if boxes != goals and not isinstance(error, UnevenError):
                found.append(f"{count(boxes, 'box')} but {count(goals, 'goal')}")
            return [problem[0].upper() + problem[1:] for problem in found]
        return []

    def edited(self) -> None:
        if self.drawing.rows != self._judged:
            self._judged, self.verdict, self._solution = self.drawing.rows, ("", "muted"), ""
            if self._check:
                self._check.cancel()
            if not self.faults:
                self.verdict = "The solver is thinking…", "muted"
                self._check = self.timers.after(_PAUSE, self._appraise)

    def _appraise(self) -> None:
        def answered(answer: Answer) -> None:
            self._solution = answer.solution
            if answer.status == "solved":
                pushes = count(sum(map(str.isupper, answer.solution)), "push")
                bound = ", the fewest" if answer.fewest else " or fewer"
                self.verdict = f"✓ Can be won in {pushes}{bound}", "good"
            elif answer.status == "unsolvable":
                self.verdict = "✗ Cannot be won", "bad"
            else:
                self.verdict = f"The solver gave up after {_SECONDS} s", "accent"

        def failed(why: str) -> None:
            self.verdict = f"The solver failed: {why}", "bad"

        asked = job(appraise, self._judged, _SECONDS)
        self._check = self.jobs.start("Checking", asked, answered, failed, 4 * _SECONDS)

    def trial(self) -> Iterable[Part]:
        yield Buttons(self.action_try, self.action_title, self.action_author)

    def details(self) -> Iterable[Part]:
        yield Text(*self.verdict, most=2)

    def _playable(self) -> Level:
        if self.faults:
            raise InputError(f"The level cannot be played yet. {self.faults[0]}.")
        return authoring.level_of(self.drawing)

    def _ask(self, field: str) -> None:
        def change(text: str) -> None:
            self.apply(self.drawing.with_fields(**{field: text}))

        now = self.drawing.fields.get(field, "")
        self.show_dialog(Prompt(field.title(), f"The level's {field}.", change, str, now))

    @action("x", "Try", "Play this level", footer=1)
    def action_try(self) -> None:
        self.app.push_screen(self._trial_of(self._playable()))

    @action("t", "Title", "Change the title")
    def action_title(self) -> None:
        self._ask("title")

    @action("i", "Author", "Change the author")
    def action_author(self) -> None:
        self._ask("author")

    def open_file(self, path: Path) -> None:
        def edit(level: Level) -> None:
            self.begin(Draft(authoring.drawing_of(level), None))

        def choose(collection: Collection) -> None:
            if len(levels := collection.levels) == 1:
                self.begin(Draft(authoring.drawing_of(levels[0]), path))
            else:
                choices = [Choice(level.name, partial(edit, level)) for level in levels]
                self.show_dialog(Menu("Which level?", choices))

        reading = partial(read_collection, path)
        self.jobs.read(f"Reading {path.name}", reading, choose, slow=is_slow_to_read(path))

    def save_new(self) -> None:
        """A level with no file goes to the user's own collection."""
        level = self._playable()
        if self._solution:
            level = replace(level, games=(SavedGame("Solution", self._solution),))
        old = library.earlier_version(level, self.drawing.fields.get("own", ""))
        if old and old.title and old.title != level.title:
            text = f"This began as {old.title}, which is in My levels."
            both = Choice("Keep both", partial(self._save_own, level, None), "k")
            replace_it = Choice("Replace", partial(self._save_own, level, old), "r")
            self.show_dialog(Question("Replace, or keep both?", text, both, replace_it))
        else:
            self._save_own(level, old)

    def _save_own(self, level: Level, replacing: Level | None) -> None:
        number = library.save_own(level, replacing)
        self.draft.annotate(own=level.key)
        self.touch()
        self.set_status(f"Saved as level {number} of My levels.", "good")
