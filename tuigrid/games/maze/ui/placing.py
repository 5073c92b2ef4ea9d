"""Asking where a maze starts and ends, when its file does not say."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from tuigrid.core.geometry import Direction, Point
from tuigrid.games.maze.files.plan import Plan
from tuigrid.games.maze.grid import GAME, OPEN
from tuigrid.games.maze.ui.scene import MazeScene
from tuigrid.ui.board.view import Pointer
from tuigrid.ui.input.actions import MOVES, Action, directions
from tuigrid.ui.screens.game_screen import GameScreen
from tuigrid.ui.sidebar.parts import Button, Buttons, Gap, Heading, Part, Stats, Text
from tuigrid.ui.terminal.palette import Colour


class PlacingScreen(GameScreen):
    GAME = GAME
    NAME = "Start and exit"
    ABOUT = "This file marks no start or no exit. Click a passage for each, or use the cursor."
    ACTIONS = (
        *MOVES,
        *directions(
            "leap", "Ten", "shift+up W K", "shift+down S J", "shift+left A H", "shift+right D L"
        ),
        Action("accept", "enter space", "Here", "Choose the square under the cursor", footer=1),
    )
    scene: MazeScene

    def __init__(self, plan: Plan, title: str, then: Callable[[Plan], object]) -> None:
        super().__init__()
        self.plan, self.heading, self.then = plan, title, then
        self.here = plan.grid.point(max(plan.grid.blocks.find(OPEN), plan.grid.square((0, 0))))

    def start(self) -> None:
        self.scene = MazeScene(self.plan.grid)
        self.scene.goals = frozenset(map(self.plan.grid.square, self.plan.exits))

    @property
    def lacking(self) -> str:
        return "start" if self.plan.start is None else "exit"

    def draw(self) -> None:
        self.scene.cursor = self.here
        self.scene.walker = self.plan.grid.square(self.plan.start) if self.plan.start else -1
        super().draw()

    def sidebar(self) -> Iterable[Part]:
        yield Heading(self.heading, "accent")
        yield Text(self.plan.note, "muted")
        yield Gap()
        yield Text(f"The file does not say where the {self.lacking} is.")
        yield Gap()
        yield Stats(("Cursor", f"{self.here.x},{self.here.y}"))
        yield Gap()
        yield Buttons(Button("Here", "accept", lit=True), Button("Cancel", "back"))

    def status(self) -> tuple[str, Colour]:
        return (
            f"Choose the {self.lacking}: click a passage, or move to one and press enter.",
            "info",
        )

    def pointer(self, pointer: Pointer) -> None:
        if pointer.kind == "press" and pointer.square:
            self.here = pointer.square
            self.action_accept()

    def action_move(self, direction: Direction, distance: int = 1) -> None:
        (x, y), grid = self.here.step(direction, distance), self.plan.grid
        self.here = Point(min(max(x, 0), grid.width - 1), min(max(y, 0), grid.height - 1))

    def action_leap(self, direction: Direction) -> None:
        self.action_move(direction, 10)

    def action_accept(self) -> None:
        plan = self.plan
        if not plan.grid.is_open(self.here) or self.here in (plan.start, *plan.exits):
            self.say(f"The {self.lacking} needs a free passage.", "bad")
            return
        if plan.start is None:
            self.plan = plan._replace(start=self.here)
        else:
            self.plan = plan._replace(exits=(self.here,))
        if self.plan.complete:
            self.app.pop_screen()
            self.then(self.plan)
