"""The whole field squeezed into few rows, because one camera cannot follow two players."""

from tuigrid.core.geometry import Point
from tuigrid.games.tanks.constants import SIDE
from tuigrid.games.tanks.ui.scene import FieldScene, Look
from tuigrid.ui.board.scene import Scene
from tuigrid.ui.board.tiles import GLYPH, Scale, Tile
from tuigrid.ui.terminal.palette import Appearance

_Half = tuple[Look, int]  # a block, and which of its two rows of pixels


class Overview(Scene):
    """A square is a row of text high. Evenly spaced rows of the field's pixels are left out.

    Every block keeps a row of pixels. In ASCII whole rows of blocks go, but never two together.
    """

    width = height = SIDE

    def __init__(self, field: FieldScene) -> None:
        self.field = field

    def prepare(self) -> None:
        self.field.prepare()
        self.banner = self.field.banner

    def scale(self, room: Scale, appearance: Appearance) -> Scale:
        self.height = min(max(room.height // 2, SIDE // 2), SIDE)
        return self.field.use_scale(GLYPH, appearance)

    def block_at(self, square: Point) -> Point:
        return Point(square.x, _spread(square.y, self.height, SIDE))

    def look(self, x: int, y: int) -> tuple[_Half, _Half]:
        return self.row(y, range(x, x + 1))[0]

    def row(self, y: int, xs: range) -> list[tuple[_Half, _Half]]:
        rows = [divmod(_spread(2 * y + half, 2 * self.height, 2 * SIDE), 2) for half in (0, 1)]
        if self.field.plain:
            rows = [(_spread(y, self.height, SIDE), half) for half in (0, 1)]
        upper, lower = ([(look, half) for look in self.field.row(at, xs)] for at, half in rows)
        return list(zip(upper, lower, strict=True))

    def tile(self, look: tuple[_Half, _Half], scale: Scale, appearance: Appearance) -> Tile:
        (upper, first), (lower, second) = look
        tile = self.field.tile(upper, scale, appearance)
        below = tile if lower == upper else self.field.tile(lower, scale, appearance)
        tile.pixels = [tile.pixels[first], below.pixels[second]]
        return tile


def _spread(row: int, rows: int, over: int) -> int:
    return (2 * row + 1) * over // (2 * rows)
