"""The name on the home screen, in blocks."""

from tuigrid.ui.board.scene import Scene
from tuigrid.ui.board.tiles import Scale, Tile
from tuigrid.ui.terminal.palette import (
    GOLD,
    GREEN,
    ORANGE,
    RED,
    SKY,
    TEAL,
    VIOLET,
    Appearance,
    darker,
    lighter,
)

_LETTERS = (
    ".1........3...........6....7",
    "111..2..2....444.5.55....777",
    ".1...2..2.3.4..4.55...6.7..7",
    ".1...2..2.3..444.5....6.7..7",
    "..11..222.3....4.5....6..777",
    ".............44.............",
)
_COLOURS = dict(zip("1234567", (RED, ORANGE, GOLD, GREEN, TEAL, SKY, VIOLET), strict=True))


class Logo(Scene):
    width, height = len(_LETTERS[0]), len(_LETTERS)
    sides = (2, 1)

    def look(self, x: int, y: int) -> tuple[str, int]:
        return _LETTERS[y][x], y

    def tile(self, look: tuple[str, int], scale: Scale, appearance: Appearance) -> Tile:
        letter, y = look
        if letter not in _COLOURS:
            return Tile(scale)
        colour = _COLOURS[letter]
        if appearance.plain:
            return Tile.glyph("##", appearance.legible(colour))
        lit = lighter(colour, 0.3 - 0.06 * y)
        return Tile(scale, lit if appearance.dark else darker(colour, 0.15 + 0.03 * y))
