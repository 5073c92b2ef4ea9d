"""The drawing board's look: green passages on a dark bed, a cat and a fish."""

from collections.abc import Hashable, Sequence
from typing import Any

from tuigrid.games.maze.grid import Grid
from tuigrid.games.maze.search import FADED, GIVEN_UP, NEAR, ON_PATH
from tuigrid.games.maze.ui import tiles
from tuigrid.games.maze.ui.scene import MazeScene
from tuigrid.games.maze.ui.sprites import sprite
from tuigrid.games.maze.ui.tiles import Look
from tuigrid.ui.board.scene import ArtClass
from tuigrid.ui.board.tiles import GLYPH, Scale, Tile
from tuigrid.ui.terminal import palette as p
from tuigrid.ui.terminal.palette import Appearance, darker, lighter, mix

GRASS = mix(p.MOSS, p.GREEN, 0.3)
_PAWS = {6: "p..p .pp. .pp.", 10: "..p.p.. p.....p ..ppp.. .ppppp. .pp.pp."}
_FACES = {
    "walker": ("C ", "/\\/\\|=..="),
    "goal": ("F ", "    |><> "),
    "head": ("? ", " ?? |    "),
}


class GardenScene(MazeScene):
    """The drawing board's scene. With `numbers`, obstacles show 0 and passages their cost."""

    sides: Sequence[int] = (16, 14, 12, 10, 8, 6, 4, 2)  # even, so that digits sit in a square

    def __init__(self, grid: Grid) -> None:
        self.numbers = False
        super().__init__(grid, thin=False)

    def art(self) -> ArtClass:
        from tuigrid.games.maze.ui.pixels.art import GardenArt

        return GardenArt

    def load(self, grid: Grid) -> None:
        super().load(grid)
        self._hues = b"\0\1" * (self.width + self.height)  # a chequer

    def row(self, y: int, xs: range) -> Sequence[Hashable]:
        return [(look, self.numbers) for look in super().row(y, xs)]

    def scale(self, room: Scale, appearance: Appearance) -> Scale:
        most = min(room.width // self.width, room.height // self.height)
        if appearance.plain and most >= 2:
            return next((Scale(side, side) for side in (6, 4) if side <= most), GLYPH)
        return super().scale(room, appearance)

    def tile(self, look: Any, scale: Scale, appearance: Appearance) -> Tile:
        look, side = Look(*look[0]), scale.width
        if appearance.plain:
            return self._characters(look, scale, appearance)
        bed, grass = colours(look.hue, appearance)
        if look.shape & tiles.SOLID:
            return Tile.glyph("0" * self.numbers, appearance.faint, bed, scale)
        ground = tiles.terrain(look, marked(grass, look.mark, appearance), appearance)
        digit = str(look.cost or 1) if self.numbers else ""
        if side < 4 or self.numbers:
            if side < 6 and look.piece:
                colour = {"walker": p.ORANGE, "goal": p.SKY}.get(look.piece, p.SNOW)
                text = _FACES[look.piece][0][0] + digit
                if look.piece == "walker" and NEAR <= look.mark < FADED:  # amid its own colour
                    return Tile.glyph(text[:side], colour, p.INK, scale)
                return Tile.glyph(text[:side], p.INK, colour, scale)
            if not look.piece:
                text = digit + ("·" if look.route else "●" if look.trail else "")
                drawn = Tile(scale, ground)
                if not self.numbers:
                    tiles.branched(
                        tiles.roughened(drawn, look, ground), look, side, ground, appearance
                    )
                ink = p.SNOW if appearance.dark else p.INK
                if self.numbers or not look.branches:
                    drawn.labels += Tile.glyph(text[:side], ink, ground, scale).labels
                return drawn
        drawn = tiles.branched(_turf(look, side, ground, bed), look, side, ground, appearance)
        if look.piece == "head":
            return drawn.corners(appearance.text)
        if look.piece:
            drawn.stamp(sprite("cat" if look.piece == "walker" else "fish", side))
            if side == 4 and look.piece == "walker":  # too few pixels for a face
                drawn.label(0, 1, ">••<", p.INK)
            elif side == 4:
                drawn.label(0, 0, "  ° ", p.SNOW).label(0, 1, "><°>", p.INK)
            return drawn.label(0, 0, "1", p.SNOW, p.MOSS) if self.numbers else drawn
        if look.branches:
            return drawn
        if look.route:
            return drawn.stamp(tiles.dot(1 if side < 6 else 2, p.SNOW))
        if look.trail or look.mark == ON_PATH:
            return drawn.stamp(_paw(side, lighter(p.GOLD, 0.3) if appearance.dark else p.BARK))
        return drawn

    def _characters(self, look: Look, scale: Scale, appearance: Appearance) -> Tile:
        solid = look.shape & tiles.SOLID
        if look.piece:
            ink = p.ORANGE if look.piece == "walker" else p.SKY
            small, large = _FACES[look.piece]
            if scale.width < 4 or self.numbers:
                text = small[0] + " 1"[self.numbers]
                return Tile.glyph(text[: scale.width], p.INK, ink, scale)
            drawn = Tile(scale, ink)
            for row, text in enumerate(large.split("|")):
                drawn.label(scale.width // 2 - 2, row, text, p.INK)
            return drawn
        if solid:
            return Tile.glyph("0" if self.numbers else "#", appearance.faint, None, scale)
        text = ("1" if self.numbers and look.cost <= 1 else "") + tiles.letters(look).strip()
        paper = tiles.terrain(look._replace(mark=0), p.GREEN, appearance._replace(dark=False))
        return Tile.glyph(text[: scale.width], p.INK, paper, scale)


def colours(hue: int, appearance: Appearance) -> tuple[int, int]:
    """Return the colours of the bed and the grass, for one of the chequer's two hues."""
    bed = mix(appearance.backdrop, appearance.text, 0.085 if hue else 0.06)
    grass = GRASS if appearance.dark else mix(p.GREEN, p.LIME, 0.25)
    return bed, lighter(grass, 0.05) if hue else grass


def marked(grass: int, mark: int, appearance: Appearance) -> int:
    if mark >= FADED:
        return mix(grass, p.GOLD, 0.22)
    if mark == GIVEN_UP:
        return mix(grass, p.STEEL if appearance.dark else p.MIST, 0.8)
    if mark == ON_PATH:
        return mix(grass, p.LIME, 0.18)
    return tiles.marked(p.WOOD if appearance.dark else p.SAND, mark, appearance) if mark else grass


def _turf(look: Look, side: int, ground: int, bed: int) -> Tile:
    """Draw a slab of turf that stands up from the bed, rounded where it ends."""
    drawn, shape = tiles.roughened(Tile((side, side), ground), look, ground), look.shape
    if side >= 6 and look.cost <= 1 and not (look.mark or look.trail or look.route):
        for x, y in ((1, 2), (4, 4)) if look.hue else ((3, 1),):
            drawn.box(x * side // 6, y * side // 6, 1, 1 + (side > 8), lighter(ground, 0.12))
    if shape & tiles.NORTH and side > 4:
        drawn.box(0, 0, side, 1, lighter(ground, 0.18))
    if shape & tiles.SOUTH:
        drawn.box(0, side - 1 - (side > 10), side, 2, darker(ground, 0.38))
    for y, vertical in ((0, tiles.NORTH), (side - 1, tiles.SOUTH)) if side > 4 else ():
        for x, level in ((0, tiles.WEST), (side - 1, tiles.EAST)):
            if shape & vertical and shape & level:
                drawn.dot(x, y, bed)
    return drawn


def _paw(side: int, colour: int) -> Tile:
    if side < 6:
        return tiles.dot(2, colour)
    return Tile.sprite(_PAWS[10 if side >= 10 else 6], {"p": colour})
