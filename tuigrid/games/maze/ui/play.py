"""Walking one maze: by keys, by mouse and by the auto-walk, with a clock, hints and undo."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tuigrid.core.geometry import Direction, Point
from tuigrid.core.routes import route
from tuigrid.core.text import count
from tuigrid.games.maze import jobs
from tuigrid.games.maze.flood import Bearings
from tuigrid.games.maze.grid import GAME
from tuigrid.games.maze.saved_games import Course
from tuigrid.games.maze.search import Search
from tuigrid.games.maze.solvers import SOLVERS
from tuigrid.games.maze.ui import watching
from tuigrid.games.maze.ui.scene import MazeScene
from tuigrid.games.maze.ui.sidebar import best_of, figures, victory
from tuigrid.games.maze.ui.watching import WALK_RATE
from tuigrid.games.maze.walk import Walk
from tuigrid.storage.records import Record
from tuigrid.ui.board.view import Pointer
from tuigrid.ui.clock import Alarm
from tuigrid.ui.dialogs.common import Choice
from tuigrid.ui.input.actions import HINT, MOVES, REDO, RESTART, SOLVE, UNDO, Action, directions
from tuigrid.ui.screens.game_screen import GameScreen
from tuigrid.ui.sidebar.parts import Button, Buttons, Gap, Heading, History, Part, Text
from tuigrid.ui.terminal.palette import Colour

PLAYING = (
    *MOVES,
    *directions(
        "run", "Run", "shift+up W K", "shift+down S J", "shift+left A H", "shift+right D L"
    ),
    SOLVE._replace(label="Auto-walk", help="Search for the exit, then walk there", footer=2),
    HINT,
    UNDO,
    REDO._replace(footer=6),
    RESTART._replace(footer=5),
    Action("solver", "v", "Solver", "Choose the auto-walk's solver, and watch it", footer=4),
    Action("compare", "c", "Race", "Race two solvers on this maze"),
    Action("fog", "f", "Fog", "Fog: see only what is near", passive=True),
    Action("zoom", "z", "Zoom", "Zoom out of a large maze, or back in", passive=True),
)
ARROWS = dict(zip("udlr", "↑↓←→", strict=True))
_HINT_STEPS = 14
_CLICK_REACH = 90  # blocks from the player that a clicked walk may stray


class PlayScreen(GameScreen):
    GAME = GAME
    NAME = "Maze"
    ABOUT = (
        "Take the mouse to the flag. Shift and a direction runs to the next junction. Click a "
        "passage to walk there, or drag to lead the way."
    )
    course: Course
    walk: Walk
    scene: MazeScene

    def __init__(self, solver: str | None = None) -> None:
        super().__init__()
        self.solver = solver or "bfs"
        self.search: Search | None = None
        self.records: list[Record] = []
        self._ticker: Alarm | None = None
        self._ticked, self._kept = 0.0, ""

    def begin(self, course: Course, walk: Walk, bearings: Bearings | None = None) -> None:
        self.course, self.walk, self.search = course, walk, None
        self.records = self.store.records(GAME, course.board(walk))
        self._kept = walk.played if walk.won else ""
        self.scene = self.view = MazeScene(course.maze)
        self.view.trail, self.view.fog = walk.trail, self.store.setting(GAME, "fog", False)
        if bearings:
            walk.orient(bearings)
        else:
            self._measure()
        self.redraw()

    def leave(self) -> None:
        """Put the present maze down, saved."""
        self.interrupt()
        self.stop_work()
        self._stop_clock()
        self.flush()

    def _measure(self) -> None:
        walk, maze = self.walk, self.walk.maze
        if maze.width * maze.height <= 4 * jobs.QUICK:
            walk.orient(Bearings.of(maze))
        elif not self.working:
            self.work(
                "Measuring the maze",
                jobs.MEASURE,
                {"code": self.course.code},
                lambda answer: walk.orient(jobs.bearings_in(answer)),
            )

    # The clock runs from the first move, and stands while another screen is in front.

    def _tick(self) -> None:
        if self._ticker:
            now = self.shell.clock.now()
            self.walk.seconds += now - self._ticked
            self._ticked = now
            self.redraw()

    def _stop_clock(self) -> None:
        if self._ticker:
            self._tick()
            self._ticker.stop()
            self._ticker = None
            self.changed()

    def on_screen_suspend(self) -> None:
        self._stop_clock()

    def on_unmount(self) -> None:
        if self._ticker:
            self._tick()
            self.save()

    def moved(self) -> None:
        if not self._ticker:
            self._ticked = self.shell.clock.now()
            self._ticker = self.shell.clock.every(self, 1, self._tick)
        if dots := self.view.route:  # they last while they are followed
            self.view.route = dots if dots[self.walk.square] else None
            dots[self.walk.square] = 0
        self.changed()

    def interrupt(self) -> None:
        super().interrupt()
        if self.search:
            self.search = None
            self.view.clear_search()

    def draw(self) -> None:
        self.view.walker = self.walk.square
        if not self.playback:
            self.scene = self.view
        super().draw()

    def sidebar(self) -> Iterable[Part]:
        walk, timeline, recipe = self.walk, self.walk.timeline, self.course.recipe
        title, caption = self.course.title, f"{walk.maze.width}x{walk.maze.height} blocks"
        if recipe:
            title, comma, braid = title.partition(", ")
            caption = f"Seed {recipe.seed}{comma}{braid}"
        yield Heading(title, "accent")
        if self.search:  # it takes over rows, so that the buttons stay under the mouse
            yield Text(SOLVERS[self.solver].title, "info", most=1).optional()
        else:
            yield Text(caption, "muted", most=1).optional()
        yield Gap()
        yield from figures(walk)
        yield from watching.search_figures(self.search) if self.search else [best_of(self.records)]
        yield Gap()
        rows = (
            Buttons(
                Button("Undo", "undo", enabled=timeline.cursor > 0),
                Button("Redo", "redo", enabled=timeline.cursor < len(timeline.moves)),
                Button("Restart", "restart"),
            ),
            Buttons(Button("Auto-walk", "solve"), Button("Solver", "solver")),
            Buttons(
                Button("Hint", "hint"),
                Button("Race", "compare"),
                Button("Fog", "fog", lit=self.view.fog),
            ),
            *self.extras(),
        )
        for row in rows:
            yield row.optional(2) if row is not rows[0] else row
            yield Gap().optional(5 if row is rows[-1] else 6)
        yield Heading("History" + " (with help)" * walk.assisted)
        yield History(timeline.moves, timeline.cursor, ARROWS.__getitem__)

    def extras(self) -> Iterable[Part]:
        return ()

    def status(self) -> tuple[str, Colour]:
        walk = self.walk
        if walk.won:
            return f"Reached the exit in {count(walk.steps, 'step')}.", "good"
        if self.search:
            solver = SOLVERS[self.solver]
            if self.search.status == "gave-up":
                return "The wall follower is going round a loop, so it gave up.", "bad"
            if self.search.status != "no-route":
                return solver.about, "info"
        if self.search or (walk.bearings and walk.distance < 0):
            return "No way through: the exit cannot be reached from here.", "bad"
        return "Shift runs to the next junction. Click to walk." * (not walk.steps), "muted"

    def settle(self) -> None:
        """A move, or a run of them, has come to rest."""
        if not self.walk.won:
            return
        self._stop_clock()
        record = self.course.record(self.walk)
        earlier = self.store.records(GAME, record.board)  # another copy may have won
        if record.moves != self._kept:  # undoing the last step and redoing it is no new win
            self._kept = record.moves
            self.records = [*earlier, self.keep(record)]
            self.store.save(GAME, "finished", self.store.setting(GAME, "finished", 0) + 1)
        self.flush()
        self.shell.ring()
        if not self.search:  # after an auto-walk, the board is what there is to see
            self.app.push_screen(victory(record, earlier, self.after_win()))

    def after_win(self) -> list[Choice]:
        return [Choice("Again", self.action_restart, "r"), Choice("Close")]

    def _steps(self, letters: str, *, joined: bool) -> Iterator[None]:
        for index, letter in enumerate(letters):
            if not self.walk.move(letter, joined=joined and index > 0):
                return
            self.moved()
            if index + 1 < len(letters):
                yield None

    def _carry_out(self, letters: str) -> None:
        """Animate moves as one undo step, in about a second at most."""
        self.glide(self._steps(letters, joined=True), max(40, len(letters)), self.settle)

    def _may_move(self) -> bool:
        if self.walk.won:
            self.say("Reached the exit. Undo, or restart.", "good")
        return not self.walk.won

    def pointer(self, pointer: Pointer) -> None:
        kind, target, right = pointer
        if kind not in ("press", "drag") or target is None or right:
            return
        if (kind == "drag" and self.playback) or not self._may_move():
            return
        maze, view = self.walk.maze, self.view
        here, view.walker = maze.point(self.walk.square), self.walk.square
        reach = _CLICK_REACH if kind == "press" else 3

        def passable(point: Point) -> bool:
            near = max(abs(point.x - here.x), abs(point.y - here.y)) <= reach
            return near and maze.is_open(point) and view.shows(point)

        slack = kind == "press" and not maze.is_open(target)  # thin walls look like passage
        way = route(here, lambda point: point.distance(target) <= slack, passable)
        if way and (kind == "press" or len(way) <= 4):
            letters = "".join(direction.letter for direction in way)
            if kind == "press":  # or one click on the exit would be the best time for ever
                self.walk.seconds += len(letters) / WALK_RATE
            self._carry_out(letters)
            if kind == "drag" or len(letters) < 3:  # keep up with the hand
                self.stop_playback()
        elif way is None and kind == "press":
            self.say("There is no way there that you can see.", "muted")

    def action_move(self, direction: Direction) -> None:
        if self._may_move() and self.walk.move(direction.letter):
            self.moved()
            self.settle()

    def action_run(self, direction: Direction) -> None:
        if self._may_move() and (letters := self.walk.run(direction.letter)):
            self._carry_out(letters)

    def action_jump(self, cursor: int) -> None:
        if cursor != self.walk.steps:
            self.walk.seek(cursor)
            self.moved()
            self.settle()

    def action_undo(self) -> None:
        self.action_jump(self.walk.timeline.undo_target())

    def action_redo(self) -> None:
        self.action_jump(self.walk.timeline.redo_target())

    def action_restart(self) -> None:
        self._kept *= not self.walk.won
        self.walk.restart()
        self.records = self.store.records(GAME, self.course.board(self.walk))
        self.view.route = None
        self.changed()
        if self.walk.timeline.moves:
            self.say("Restarted. Your steps are still there to redo.", "muted")

    def action_hint(self) -> None:
        walk = self.walk
        if walk.bearings is None:
            self._measure()
        elif self._may_move() and (squares := walk.ahead(_HINT_STEPS)):
            self.view.route = dots = bytearray(len(walk.trail))
            for square in squares:
                dots[square] = 1
            way = Direction(walk.maze.letters([walk.square, squares[0]])).name.lower()
            self.helped()
            self.say(f"Go {way}. The exit is {count(walk.distance, 'step')} away.", "info")

    def helped(self) -> None:
        self.walk.assisted = True
        self.changed()

    def action_solve(self) -> None:
        if self.walk.won:
            self.action_restart()
        self.helped()
        self.search = search = Search(self.walk.maze, self.walk.square)

        def steps() -> Iterator[float | None]:
            yield from watching.spread(search, SOLVERS[self.solver], self.view)
            yield from watching.reveal(search, self.view)
            yield WALK_RATE
            yield from self._steps(search.maze.letters(search.route), joined=False)

        self.play(steps(), watching.search_rate(search.maze), self.settle)

    def action_solver(self) -> None:
        def chosen(name: str) -> None:
            self.solver = name
            self.action_solve()

        self.app.push_screen(watching.solver_menu("Auto-walk with", self.solver, chosen))

    def action_compare(self) -> None:
        from tuigrid.games.maze.ui.race import RaceScreen

        if not self.walk.won:
            self.helped()
        self.app.push_screen(RaceScreen(self.walk.maze, self.solver))

    def action_fog(self) -> None:
        self.view.fog = not self.view.fog
        self.store.save(GAME, "fog", self.view.fog)

    def action_zoom(self) -> None:
        room = self.board.region
        if 2 * self.view.width <= room.width and self.view.height <= room.height:
            self.say("The whole maze is in view already.", "muted")
        else:
            self.view.whole = not self.view.whole
