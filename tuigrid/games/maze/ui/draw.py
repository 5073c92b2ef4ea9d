"""Draw and explore: paint passages, then watch the cat hunt for the fish."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from tuigrid.core.drawing import Drawing
from tuigrid.core.errors import InputError
from tuigrid.core.files import QUICK_TO_READ, is_slow_to_read
from tuigrid.core.geometry import Direction, Point
from tuigrid.core.routes import route
from tuigrid.core.sizes import Sizes
from tuigrid.core.text import count
from tuigrid.games.maze import saved_games, sketch
from tuigrid.games.maze.files.plan import Plan
from tuigrid.games.maze.files.reading import pasted_plan, read_plan
from tuigrid.games.maze.files.writing import content
from tuigrid.games.maze.grid import GAME, Maze
from tuigrid.games.maze.search import ON_PATH, Search
from tuigrid.games.maze.solvers import SOLVERS
from tuigrid.games.maze.ui import watching
from tuigrid.games.maze.ui.garden import GardenScene
from tuigrid.games.maze.ui.stack import Stack
from tuigrid.ui.board.view import Pointer
from tuigrid.ui.dialogs.common import Choice, Menu
from tuigrid.ui.editor.brushes import Brush
from tuigrid.ui.editor.draft import Draft
from tuigrid.ui.editor.screen import EditorScreen
from tuigrid.ui.input.actions import SHIFTED_ARROWS, action, actions, directions
from tuigrid.ui.screens.page import Status
from tuigrid.ui.sidebar.parts import Button, Buttons, Gap, Heading, Need, Part
from tuigrid.ui.terminal import palette

_CAT_RATE = 7
_MEOW_SECONDS = 1.2


class DrawScreen(EditorScreen):
    GAME = GAME
    NAME = "Draw and explore"
    ABOUT = (
        "Paint green passages from the cat to the fish, and drag either where you like. Explore "
        "sends the cat: it tries up, down, left and right, and walks back from a dead end."
    )
    PASTE = "Paste a maze to edit it"
    SIDEBAR = (24, 30, 36)
    BRUSHES = (
        Brush(sketch.PASSAGE, "Path", "  ", palette.GREEN),
        Brush(sketch.OBSTACLE, "Eraser", "##", palette.STEEL),
        Brush(sketch.CAT, "Cat", "^^", palette.ORANGE, piece=True),
        Brush(sketch.FISH, "Fish", "<>", palette.SKY, piece=True),
    )
    ERASED = sketch.OBSTACLE
    SIZES = Sizes(2, sketch.MAX_DRAWN)
    FILE_NAME = "drawing.txt"
    scene: GardenScene

    def __init__(
        self, drawing: Drawing | None = None, path: Path | None = None, note: str = ""
    ) -> None:
        super().__init__(drawing, path)
        self.solver = "dfs"
        self.search: Search | None = None
        self.steering = False
        self._note = note

    def start(self) -> None:
        super().start()
        self._tell_note(self._note)

    def _tell_note(self, note: str) -> None:
        self.set_status(f"In this file, {note}." if note else "", "info")

    def blank(self) -> Drawing:
        return sketch.blank(*sketch.BLANK_SIZE)

    def scene_of(self, drawing: Drawing) -> GardenScene:
        self.maze: Maze = sketch.maze_of(drawing)
        if not hasattr(self, "scene"):
            return GardenScene(self.maze)
        self.scene.load(self.maze)
        return self.scene

    def open_file(self, path: Path) -> None:
        then = partial(self._draw_plan, path)
        self.jobs.read("Reading", partial(read_plan, path), then, slow=is_slow_to_read(path))

    def _draw_plan(self, path: Path | None, plan: Plan) -> None:
        try:
            self.begin(Draft(sketch.drawing_of(plan), path))
        except InputError as error:
            raise error.at(path or "the pasted text") from None
        self._tell_note(plan.note)

    def written(self, drawing: Drawing, path: Path) -> str | bytes:
        return content(sketch.maze_of(drawing), path)

    def painted(self, drawing: Drawing, point: Point, symbol: str) -> Drawing:
        return sketch.painted(drawing, point, symbol)

    def reshaped(self, drawing: Drawing) -> Drawing:
        return sketch.with_pieces(drawing)

    def problems(self, drawing: Drawing) -> Sequence[str]:
        """Every drawing can be explored; this only refuses a damaged draft."""
        sketch.maze_of(drawing)
        return ()

    def first_cursor(self) -> Point:
        return self.maze.start

    def edited(self) -> None:
        self.stop_playback()
        self.search, self.steering = None, False

    def interrupt(self) -> None:
        super().interrupt()
        self.scene.banner = ""
        if self.search and not self.steering:
            self._call_back()

    def _call_back(self) -> None:
        self.search, self.steering = None, False
        self.scene.load(self.maze)

    def trial(self) -> Iterable[Part]:
        yield Buttons(
            Button(self.action_solve, lit=not self.steering),
            Button(self.action_steer, lit=self.steering),
        )
        yield Buttons(self.action_rebuild, Button(self.action_numbers, lit=self.scene.numbers))
        yield Buttons(Button(self.action_solver, f"{SOLVERS[self.solver].title} ▼"))

    def is_painting(self) -> bool:
        return self.search is None

    def details(self) -> Iterable[Part]:
        if not self.search:
            yield Buttons(self.action_gallery, self.action_compare).needed(Need.SOME)
            return
        yield Buttons(self.action_painting)
        yield Gap()
        if not self.steering:
            yield from (*watching.search_figures(self.search), Gap())
        yield Heading(f"Path stack {len(self.search.stack)}")
        yield Stack(self.maze, self.search.stack)

    def status(self) -> Status:
        if not (search := self.search):
            if self.maze.passages() == 2:
                return "Start beside the cat, and drag to paint a way to the fish.", "muted"
            return super().status()
        if self.scene.walker in self.maze.goals:
            return f"Found the fish, {count(len(search.stack) - 1, 'step')} from home.", "good"
        if self.steering:
            return (
                "Walk the cat with the arrows or a click. Escape goes back to painting.",
                "info",
            )
        if search.status == "no-route":
            return "No way through. Paint more passages, and try again.", "bad"
        if search.status == "gave-up":
            return "The cat is going round a loop, so it gave up.", "bad"
        return SOLVERS[self.solver].about, "info"

    def _hunt(self, search: Search) -> Iterator[float | None]:
        scene, solver = self.scene, SOLVERS[self.solver]
        for _ in watching.spread(search, solver, scene):
            if solver.walks:
                scene.walker = search.head
            yield None
        scene.walker = search.head if solver.walks else search.start
        if not solver.walks:
            yield from watching.reveal(search, scene)
            scene.trail = bytearray(len(search.marks))
            for square in search.route:
                search.stack.append(square)
                scene.walker, scene.trail[square] = square, 1
                if scene.route:
                    scene.route[square] = 0
                yield watching.WALK_RATE

    def _arrived(self) -> None:
        if self.scene.walker in self.maze.goals:
            self.app.ring()

    @action("x", "Explore", "Send the cat to look for the fish", footer=1)
    def action_solve(self) -> None:
        self._call_back()
        self.search, self.cursor = Search(self.maze), None
        rate = max(_CAT_RATE if SOLVERS[self.solver].walks else 14, self.maze.passages() / 12)
        self.play_back(self._hunt(self.search), rate, self._arrived)

    @action("v", "Solver", "Choose how the cat searches")
    def action_solver(self) -> None:
        def chosen(name: str) -> None:
            self.solver = name
            self.action_solve()

        self.show_dialog(watching.solver_menu("Explore with", self.solver, chosen))

    @action("r", "Rebuild map", "Stop the cat and clear the board", footer=3)
    def action_rebuild(self) -> None:
        self._call_back()
        self.apply(sketch.blank(self.drawing.width, self.drawing.height))
        self.scene.banner = "Meow!"
        self.app.ring()
        self.set_status("A clear board. Undo brings the drawing back.", "muted")
        self.timers.after(_MEOW_SECONDS, self._hush)

    def _hush(self) -> None:
        self.scene.banner = ""

    @action("0", "0/1", "Show the map as the program sees it", passive=True)
    def action_numbers(self) -> None:
        self.scene.numbers = not self.scene.numbers

    @action("c", "Race", "Race two solvers on this map")
    def action_compare(self) -> None:
        from tuigrid.games.maze.ui.race import RaceScreen

        self.app.push_screen(RaceScreen(self.maze, self.solver, GardenScene))

    @action("g", "Gallery", "Open one of the drawn mazes")
    def action_gallery(self) -> None:
        def show(title: str, path: Path) -> None:
            self.begin(Draft(sketch.drawing_of(read_plan(path)).with_fields(title=title), None))

        choices = [
            Choice(title, partial(show, title, at)) for title, at in saved_games.gallery().items()
        ]
        self.show_dialog(Menu("Gallery", choices))

    def paste(self, text: str) -> None:
        then, slow = partial(self._draw_plan, None), len(text) > QUICK_TO_READ
        self.jobs.read("Reading", partial(pasted_plan, text), then, slow=slow)

    # Walking it yourself

    @action("p", "Walk", "Walk the cat yourself, or go back to painting")
    def action_steer(self) -> None:
        was = self.steering
        self._call_back()
        if not was:
            self.search, self.steering, self.cursor = Search(self.maze), True, None
            self.search.push(self.search.start)
            self.scene.marks = self.search.marks

    def _lead(self, direction: Direction) -> None:
        search, maze = self.search, self.maze
        there = maze.square(maze.point(self.scene.walker).step(direction))
        if search and maze.blocks[there] and search.head not in maze.goals:
            if search.marks[there] != ON_PATH:
                search.push(there)
            while search.head != there:
                search.pop()
            self.scene.walker = there
            self._arrived()

    @actions(directions())
    def move(self, direction: Direction) -> None:
        (self._lead if self.steering else super().move)(direction)

    @actions(directions("draw", "Paint moving", SHIFTED_ARROWS))
    def paint_moving(self, direction: Direction) -> None:
        (self._lead if self.steering else super().paint_moving)(direction)

    def _is_trying(self) -> bool:
        return not self.is_painting()

    @action("", "Back to painting", when=_is_trying)
    def action_painting(self) -> None:
        self._call_back()

    def choose_brush(self, index: int) -> None:
        self._call_back()
        super().choose_brush(index)

    def leave(self) -> None:
        (self._call_back if self.steering else super().leave)()

    def pointer(self, pointer: Pointer) -> None:
        if not self.steering:
            super().pointer(pointer)
        elif pointer.kind in ("press", "drag") and (target := pointer.square):
            self.stop_playback()
            way = route(self.maze.point(self.scene.walker), target.__eq__, self.maze.is_open) or []
            self.glide(map(self._lead, way), max(20, len(way)))
