"""The name on the home screen, in blocks."""

from tuigrid.ui.board.scene import ArtClass, Scene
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


def letter_colour(letter: str, y: int, appearance: Appearance) -> int | None:
    if (colour := _COLOURS.get(letter)) is None:
        return None
    return lighter(colour, 0.3 - 0.06 * y) if appearance.dark else darker(colour, 0.15 + 0.03 * y)


class Logo(Scene):
    width, height = len(_LETTERS[0]), len(_LETTERS)
    sides = (2, 1)

    def art(self) -> ArtClass:
        from tuigrid.ui.screens.home_art import LogoArt

        return LogoArt

    def look(self, x: int, y: int) -> tuple[str, int]:
        return _LETTERS[y][x], y

    def tile(self, look: tuple[str, int], scale: Scale, appearance: Appearance) -> Tile:
        letter, y = look
        if appearance.plain and letter in _COLOURS:
            return Tile.glyph("##", appearance.legible(_COLOURS[letter]))
        return Tile(scale, letter_colour(letter, y, appearance))
