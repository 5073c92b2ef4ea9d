"""The board, its keys and its mouse."""

from examples.lights_out.spec import SPEC
from tuigrid.core.geometry import Direction, Point
from tuigrid.session.session import Session
from tuigrid.ui.board.scene import Scene
from tuigrid.ui.board.tiles import Scale, Tile
from tuigrid.ui.board.view import Pointer
from tuigrid.ui.input.actions import action, actions, directions
from tuigrid.ui.screens.game_screen import GameScreen
from tuigrid.ui.terminal.palette import Appearance


class LightsScene(Scene):
    width = height = 5
    cursor: Point = Point(2, 2)

    def __init__(self, session: Session[list[Point], set[Point], Point]) -> None:
        self.session = session

    def look(self, x: int, y: int) -> bool:
        return Point(x, y) in self.session.state

    def tile(self, look: bool, scale: Scale, appearance: Appearance) -> Tile:
        colour = SPEC.colour if look else appearance.muted
        if appearance.plain:
            return Tile.glyph("##" if look else ". ", colour)
        return Tile(scale).box(0, 0, scale.width - 1, scale.height - 1, colour)


class LightsScreen(GameScreen[list[Point], set[Point], Point]):
    SPEC = SPEC
    ABOUT = "Pressing a light switches it and its four neighbours. Turn them all off."
    scene: LightsScene
    scene_for = staticmethod(LightsScene)

    def pointer(self, pointer: Pointer) -> None:
        if pointer.kind == "press" and pointer.square:
            self.session.play(pointer.square)

    @actions(directions())
    def move(self, direction: Direction) -> None:
        self.scene.cursor = Point(*(n % 5 for n in self.scene.cursor.step(direction)))

    @action("space enter", "Press", footer=1)
    def action_press(self) -> None:
        self.session.play(self.scene.cursor)


SCREEN = LightsScreen
