"""The maze screen: making, opening, saving and going back to mazes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from tuigrid.core.dice import fresh_seed
from tuigrid.core.errors import InputError
from tuigrid.core.text import count
from tuigrid.games.maze import jobs, saved_games
from tuigrid.games.maze.code import decode
from tuigrid.games.maze.files.plan import Plan
from tuigrid.games.maze.flood import Bearings
from tuigrid.games.maze.generators import GENERATORS, Quarry
from tuigrid.games.maze.grid import MAX_CELLS
from tuigrid.games.maze.recent import recent
from tuigrid.games.maze.recipe import USUAL_SIZE, Recipe
from tuigrid.games.maze.saved_games import Course
from tuigrid.games.maze.ui.play import PLAYING, PlayScreen
from tuigrid.games.maze.ui.scene import MazeScene
from tuigrid.ui.dialogs.common import Choice, Menu
from tuigrid.ui.input.actions import EDIT, NEW, OPEN, PASTE, Action
from tuigrid.ui.sidebar.parts import Button, Buttons, Part
from tuigrid.ui.terminal.palette import Colour


class MazeScreen(PlayScreen):
    ACTIONS = (
        *PLAYING,
        NEW._replace(help="A new maze of the same kind"),
        Action("options", "g", "Options", "Generator, size, braid and seed", footer=4),
        Action("carve", "m", "Carving", "Watch this maze being made"),
        Action("previous", "p", "Previous", "The maze before this one"),
        Action("browse", "b", "Mazes", "Your recent mazes, and the drawn ones"),
        EDIT._replace(label="Draw", help="Draw a maze for the cat", footer=5),
        Action("edit_this", "E", "Edit", "Take this maze to the drawing board"),
        OPEN._replace(footer=0),
        Action("export", "ctrl+s", "Save", "Save this maze as text, PNG or SVG"),
        PASTE._replace(help="Paste a maze to play it"),
    )

    def __init__(
        self,
        wanted: Plan | Recipe | None = None,
        *,
        title: str = "",
        fitted: bool = False,
        solver: str | None = None,
    ) -> None:
        """With nothing `wanted` it continues the last maze. A `fitted` recipe is resized."""
        super().__init__(solver)
        self._wanted, self._file_title = wanted, title
        self.recipe, self.fitted = Recipe(*USUAL_SIZE), True
        if isinstance(wanted, Recipe):
            self.recipe, self.fitted = wanted, fitted

    def start(self) -> None:
        wanted = self._wanted
        if isinstance(wanted, Plan) and wanted.complete:
            self.open_plan(wanted, self._file_title)
        elif isinstance(wanted, Recipe) and _is_quick(wanted):
            self.make(wanted, self.fitted)
        else:  # something has to be on the board while a maze is carved, or asked about
            self._carry_on()
            if isinstance(wanted, Recipe):
                self.make(wanted, False)
            elif wanted:
                self.call_later(self.open_plan, wanted, self._file_title)

    def _carry_on(self) -> None:
        latest = next(iter(recent(self.store)), None)
        course = latest and saved_games.load_course(self.store, latest.key)
        if latest and course and latest.progress < 1:
            self.open(course)
        elif course and course.recipe and _is_quick(course.recipe):
            self.make(course.recipe._replace(seed=fresh_seed()), course.fitted)
        else:
            self.make(Recipe(*USUAL_SIZE, seed=fresh_seed()), True)

    def open(self, course: Course, bearings: Bearings | None = None) -> None:
        if hasattr(self, "walk"):
            self.leave()
        walk = saved_games.load_walk(self.store, course, f"walk:{course.key}")
        if walk.won:
            walk.restart()
        if course.recipe:
            self.recipe, self.fitted = course.recipe, course.fitted
        self.begin(course, walk, bearings)
        self.changed()

    def open_plan(self, plan: Plan, title: str) -> None:
        if plan.complete:
            self.open(Course(plan.maze(), title))
            self.say(f"{title}: {plan.note}." if plan.note else "", "info")
        else:
            from tuigrid.games.maze.ui.placing import PlacingScreen

            self.app.push_screen(PlacingScreen(plan, title, partial(self._placed, title)))

    def _placed(self, title: str, plan: Plan) -> None:
        self.guarded(self.open_plan, plan, title)

    def make(self, recipe: Recipe, fitted: bool, *, watched: bool = False) -> None:
        if fitted:
            across, down = self._fitting_size()
            recipe = recipe._replace(across=across, down=down)

        def carved(answer: dict[str, Any]) -> None:
            course = Course(decode(answer["maze"]), recipe.title, recipe, fitted)
            course.code = answer["maze"]
            self.open(course, jobs.bearings_in(answer))

        if _is_quick(recipe):
            self.open(Course(recipe.make(), recipe.title, recipe, fitted))
            if watched and not self.appearance.still:
                self.action_carve()
        else:
            label = f"Carving {recipe.across}x{recipe.down} cells"
            self.work(label, jobs.CARVE, {"recipe": recipe}, carved)
            self.view.banner = f"Carving {recipe.across}x{recipe.down}"

    def draw(self) -> None:
        self.view.banner *= self.working
        super().draw()

    def _fitting_size(self) -> tuple[int, int]:
        """As many cells as fill the window, at the largest scale that leaves enough of them."""
        width, height = self.app.size
        if width >= 80 and height >= 20:
            width -= self.SIDEBAR[(width >= 110) + (width >= 160)]
        for side in (2,) if self.appearance.plain else (4, 3, 2):
            across, down = ((room // side - 1) // 2 for room in (width, 2 * height - 4))
            if across * down >= 150:
                break
        return min(max(across, 2), MAX_CELLS), min(max(down, 2), MAX_CELLS)

    def save(self) -> None:
        saved_games.remember(self.store, self.course, self.walk)

    def extras(self) -> Iterable[Part]:
        yield Buttons(Button("New", "new"), Button("Options", "options"), Button("Draw", "edit"))
        yield Buttons(Button("Mazes", "browse"), Button("Open", "open"), Button("Save", "export"))

    def status(self) -> tuple[str, Colour]:
        if self.scene is not self.view and self.course.recipe:
            return GENERATORS[self.course.recipe.generator].about, "info"
        return super().status()

    def after_win(self) -> list[Choice]:
        return [Choice("New maze", self.action_new, "n"), *super().after_win()]

    def action_new(self) -> None:
        under_way = self.walk.steps and not self.walk.won
        self.make(self.recipe._replace(seed=fresh_seed()), self.fitted)
        if under_way:
            self.say("The last maze is kept under Mazes.", "muted")

    def action_options(self) -> None:
        from tuigrid.games.maze.ui.options import Options

        Options(self).show()

    def action_carve(self) -> None:
        if not (recipe := self.course.recipe):
            self.say("This maze was not generated, so there is no carving to watch.", "muted")
            return
        quarry = Quarry(recipe.across, recipe.down)
        self.scene = scene = MazeScene(quarry, thin=True)
        scene.marks, scene.whole = quarry.blocks, self.view.whole

        def steps() -> Iterator[None]:
            for scene.head in recipe.carve(quarry):
                yield None

        self.play(steps(), min(max(recipe.across * recipe.down / 4, 10), 5000))

    def _reopen(self, key: str) -> None:
        if course := saved_games.load_course(self.store, key):
            self.open(course)

    def action_previous(self) -> None:
        self.flush()
        if earlier := [entry for entry in recent(self.store) if entry.key != self.course.key]:
            self._reopen(earlier[0].key)
        else:
            self.say("There is no earlier maze.", "muted")

    def action_browse(self) -> None:
        self.flush()
        choices = [
            Choice(
                entry.title,
                partial(self._reopen, entry.key),
                detail="finished" if entry.progress == 1 else count(entry.steps, "step"),
            )
            for entry in recent(self.store)
        ]
        for title, path in saved_games.gallery().items():
            choices.append(Choice(title, partial(self._open_file, path, title), detail="drawn"))
        self.app.push_screen(Menu("Mazes", choices))

    def _open_file(self, path: Path, title: str = "") -> None:
        from tuigrid.games.maze.files.reading import read_plan

        self.open_plan(read_plan(path), title or path.name)

    def action_open(self) -> None:
        from tuigrid.ui.dialogs.picker import pick_to_open

        pick_to_open(self, "Open a maze: text, .map or PNG", self._open_file)

    def paste(self, text: str) -> None:
        from tuigrid.games.maze.files.text import parse_text

        try:
            self.open_plan(parse_text(text).placed(None, None), "Pasted")
        except InputError as error:
            raise error.at("the pasted text") from None

    def action_export(self) -> None:
        from tuigrid.games.maze.files.writing import write_maze
        from tuigrid.ui.dialogs.picker import pick_to_save

        def write(path: Path) -> None:
            write_maze(self.course.maze, path)
            self.say(f"Saved {path.name}.", "good")

        pick_to_save(self, "Save as .txt, .png or .svg", "maze.txt", write)

    def action_edit(self) -> None:
        from tuigrid.games.maze.ui.draw import DrawScreen

        self.app.push_screen(DrawScreen())

    def action_edit_this(self) -> None:
        from tuigrid.games.maze.sketch import drawing_of
        from tuigrid.games.maze.ui.draw import DrawScreen

        maze = self.course.maze
        drawing = drawing_of(Plan(maze, maze.start, maze.exits))
        if not self.walk.won:
            self.helped()  # the cat would show the way
        self.app.push_screen(DrawScreen(drawing.with_fields(title=self.course.title)))


def _is_quick(recipe: Recipe) -> bool:
    return (2 * recipe.across + 1) * (2 * recipe.down + 1) <= jobs.QUICK and max(recipe[:2]) < 200
