"""Small fixed scenes: the home screen's card, and a portrait."""

from tuigrid.core.geometry import Point
from tuigrid.games.dungeon.ui.looks import BRIGHTEST, ZONES, Ground, Look
from tuigrid.games.dungeon.ui.painter import paint
from tuigrid.ui.board.scene import ArtClass, Scene
from tuigrid.ui.board.tiles import GLYPH, Scale, Tile
from tuigrid.ui.terminal.palette import Appearance

_ITEMS = {"$": "gold", "!": "potion", ">": "down"}
_CREATURES = {"@": "hero", "G": "grue", "b": "bat"}
_ROOM = ("             ", "####T###T####", "  !  @ G$ >  ", "    $   b    ", "             ")


class CardScene(Scene):
    width, height = len(_ROOM[0]), len(_ROOM)

    def art(self) -> ArtClass:
        from tuigrid.games.dungeon.ui.art import CardArt

        return CardArt

    def focus(self) -> Point:
        return Point(6, 2)

    def look(self, x: int, y: int) -> Look:
        symbol = _ROOM[y][x]
        ground = {"#": Ground.FACE, "T": Ground.SCONCE}.get(
            symbol, Ground.SLAB if (x + y) % 2 else Ground.FLOOR
        )
        light = max(BRIGHTEST - abs(x - 5) - abs(y - 2), 1) if y else 0
        return Look(ground, light, _ITEMS.get(symbol, ""), _CREATURES.get(symbol, ""))

    def scale(self, room: Scale, appearance: Appearance) -> Scale:
        side = 8 if room.height >= 20 else 6
        return GLYPH if appearance.plain else Scale(side, side)

    def tile(self, look: Look, scale: Scale, appearance: Appearance) -> Tile:
        return paint(look, scale, ZONES[0], appearance)


class Portrait(Scene):
    width = height = 1
    sides = (16, 8, 6, 4)

    def __init__(self, thing: str) -> None:
        self._look = Look(Ground.FLOOR, 3, thing)

    def art(self) -> ArtClass:
        from tuigrid.games.dungeon.ui.art import PortraitArt

        return PortraitArt

    def look(self, x: int, y: int) -> Look:
        return self._look

    def tile(self, look: Look, scale: Scale, appearance: Appearance) -> Tile:
        return paint(look, scale, ZONES[1], appearance)
