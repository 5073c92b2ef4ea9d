"""Mazes in real pixels: the game's, the drawing board's, and a program's."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from PIL import Image

from tuigrid.games.maze.ui.garden import GardenScene
from tuigrid.games.maze.ui.laboratory.program_scene import PAINTS, ProgramScene, ink_on
from tuigrid.games.maze.ui.pixels import blocks, overview
from tuigrid.games.maze.ui.pixels.blocks import SHEET
from tuigrid.games.maze.ui.scene import MazeScene
from tuigrid.games.maze.ui.tiles import HIDDEN, Look
from tuigrid.ui.board.pixels.art import Art, Sprite
from tuigrid.ui.board.pixels.sheet import lettered, use
from tuigrid.ui.board.tiles import Scale
from tuigrid.ui.terminal import palette as p
from tuigrid.ui.terminal.palette import Appearance

M = TypeVar("M", bound=MazeScene)
_DETAILED = 9  # pixels a block, below which a block is one colour
_SHADE = Look._fields.index("shade")
_DARKNESS = (0, 30, 80, 135, 180, 255)  # by shade


class _Piece(NamedTuple):
    drawing: str
    turn: int = 0


class _Note(NamedTuple):
    paint: int
    text: str


class MazeArt(Art[M], Generic[M]):
    WALKER, GOAL = "mouse", "flag"
    WHOLE = True
    """Whether a large maze shows whole until the player says otherwise."""
    largest = 3.5

    def __init__(self, scene: M, appearance: Appearance, cell: Scale) -> None:
        super().__init__(scene, appearance, cell)
        self._side = _DETAILED
        self._looks: list[Sequence[Any]] = []

    def scale(self, room: Scale) -> Scale:
        scene, close = self.scene, max(self.cell.height, 2 * self.cell.width, _DETAILED)
        least = 1 if (self.WHOLE if scene.whole is None else scene.whole) else close
        self._side = max(self.fitting(room), least, _DETAILED * self._foggy)
        return Scale(self._side, self._side)

    def palette(self) -> Sequence[int]:
        return overview.palette(self.appearance)

    @property
    def _foggy(self) -> bool:
        return self.scene.fog and not self.scene.marks

    def rows(self, xs: range, ys: range) -> Iterable[Sequence[Hashable]]:
        if self._side < _DETAILED:
            self._looks = []
            return overview.rows(self.scene, xs, ys)
        self._looks = [self.scene.row(y, xs) for y in ys]
        return map(self.ground, self._looks)

    def ground(self, looks: Sequence[Any]) -> Sequence[Hashable]:
        """Return the looks without their shade and pieces, which are drawn over the ground."""
        if self._foggy:
            return [
                None if each[_SHADE] == HIDDEN else each[:_SHADE] + each[_SHADE + 2 :]
                for each in looks
            ]
        return [each[:_SHADE] + each[_SHADE + 2 :] for each in looks]

    def shade(self, xs: range, ys: range) -> Image.Image | None:
        if not self._foggy:
            return None
        backdrop = self.appearance.backdrop.to_bytes(3)
        shades = [backdrop + bytes([alpha]) for alpha in _DARKNESS]
        pixels = b"".join(shades[look[_SHADE]] for row in self._looks for look in row)
        return Image.frombytes("RGBA", (len(xs), len(ys)), pixels)

    def sprites(self) -> Iterable[Sprite]:
        scene, point = self.scene, self.scene.grid.point
        for goal in scene.goals - {scene.walker}:
            yield Sprite(_Piece(self.GOAL), *point(goal), 2)
        if scene.head not in (-1, scene.walker):
            yield Sprite(_Piece("head"), *point(scene.head), 3)
        if scene.walker >= 0:
            turn = 45 * scene.heading if self.WALKER == "mouse" else 0  # the cat sits upright
            yield Sprite(_Piece(self.WALKER, turn), *point(scene.walker), 4, "walker")

    def draw(self, look: Any, scale: Scale) -> Image.Image:
        if not isinstance(look, _Piece):
            fields: Any = (*look[:_SHADE], 0, (), *look[_SHADE:])
            return self.block(Look(*fields), scale)
        roomy = self.scene.thin and look.drawing != "head"  # thin walls leave a wider passage
        side = max(round(scale.width * (1.55 if roomy else 1)), self.cell.height * 4 // 5)
        colour = p.SNOW if self.appearance.dark or look.drawing == "head" else p.MIST
        return SHEET.draw(Scale(side, side), use(look.drawing, colour, turn=look.turn), span=1.3)

    def block(self, look: Look, scale: Scale) -> Image.Image:
        return blocks.block(look, scale, self.appearance, self.scene.thin)


class CardArt(MazeArt[MazeScene]):
    def scale(self, room: Scale) -> Scale:
        self._side = max(self.covering(room).width, _DETAILED)
        return Scale(self._side, self._side)


class GardenArt(MazeArt[GardenScene]):
    WALKER, GOAL, WHOLE = "cat", "fish", False
    largest = 5

    def ground(self, looks: Sequence[Any]) -> Sequence[Hashable]:
        return [(self.scene.numbers, each) for each in super().ground([look for look, _ in looks])]

    def draw(self, look: Any, scale: Scale) -> Image.Image:
        return super().draw(look if isinstance(look, _Piece) else look[1], scale)

    def block(self, look: Look, scale: Scale) -> Image.Image:
        return blocks.garden_block(look, scale, self.appearance, self.scene.numbers)


class ProgramArt(MazeArt[ProgramScene]):
    """A cell's colour and text fill the room between its walls, which is wider than its block."""

    def ground(self, looks: Sequence[Any]) -> Sequence[Hashable]:
        plain = (Look(*look)._replace(paint=0, text="", heading=0) for look in looks)
        return super().ground([*plain])

    def sprites(self) -> Iterable[Sprite]:
        scene = self.scene
        for cell in scene.paints.keys() | scene.texts.keys() if self._looks else ():
            note = _Note(scene.paints.get(cell, 0), scene.texts.get(cell, ""))
            yield Sprite(note, *scene.grid.point(cell))
        yield from super().sprites()

    def draw(self, look: Any, scale: Scale) -> Image.Image:
        if not isinstance(look, _Note):
            return super().draw(look, scale)
        paint = PAINTS[look.paint] if look.paint else None
        image = SHEET.draw(scale, "" if paint is None else use("paint", paint, size=1.5), span=1.6)
        height = min(0.55, 1.5 / max(len(look.text), 1))
        return lettered(image, look.text, ink_on(paint, self.appearance), height)
