"""How a block of a maze is drawn, at any size from one pixel."""

from typing import NamedTuple

from tuigrid.games.maze.search import FADED, FAR, FRONTIER, GIVEN_UP, NEAR, ON_PATH, SHADES
from tuigrid.games.maze.ui.sprites import sprite
from tuigrid.ui.board.tiles import Scale, Tile
from tuigrid.ui.terminal import palette as p
from tuigrid.ui.terminal.palette import Appearance, darker, lighter, mix

SOLID, NORTH, SOUTH, EAST, WEST, SOUTH_EAST = (1 << bit for bit in range(6))
HUES = 14
REMEMBERED, HIDDEN = 4, 5  # the shades of fog, after four of lantern light

_WALLS = (p.GREEN, p.TEAL, p.BLUE, p.VIOLET)
_NEAR, _FAR = (p.ORANGE, p.RED, 0xD6459B), (p.SKY, p.TEAL, p.LIME)
_DIMMING = (0, 0.12, 0.3, 0.5, 0.68, 1)
_LETTERS = {FRONTIER: "+", ON_PATH: "*", GIVEN_UP: "x"}
_PIECE_LETTERS = {"walker": "@", "goal": "E", "head": "?"}


class Piece(NamedTuple):
    """The part of a piece that falls on the block `across` and `down` from its own."""

    name: str
    across: int
    down: int


class Look(NamedTuple):
    """`shape` says which of the block and its neighbours are walls."""

    shape: int
    hue: int
    mark: int
    trail: int
    route: int
    shade: int
    pieces: tuple[Piece, ...]

    @property
    def piece(self) -> str:
        """The topmost piece that stands on this very block."""
        return next((name for name, *away in self.pieces[::-1] if not any(away)), "")


def _along(colours: tuple[int, ...], share: float) -> int:
    place = share * (len(colours) - 1)
    index = min(int(place), len(colours) - 2)
    return mix(colours[index], colours[index + 1], place - index)


def marked(ground: int, mark: int, appearance: Appearance) -> int:
    """The ground under a search's mark. Distance runs through its colours and back: ripples."""
    if mark >= FADED:
        return mix(ground, marked(ground, mark - FADED, appearance), 0.42)
    if mark >= NEAR:
        swing = 1 - abs(1 - 2 * ((mark - NEAR) % SHADES) / SHADES)
        return mix(
            ground, _along(_FAR if mark >= FAR else _NEAR, swing), 0.6 + 0.2 * appearance.dark
        )
    if mark == FRONTIER:
        return lighter(p.GOLD, 0.45) if appearance.dark else p.ORANGE
    if mark == ON_PATH:
        return mix(ground, p.ORANGE, 0.62)
    return mix(ground, p.STEEL, 0.5) if mark == GIVEN_UP else ground


def letter(look: Look) -> str:
    """What stands for a passage's dot or mark, where there are only characters."""
    if look.route or look.trail:
        return "." if look.route else "o"
    if look.mark >= FADED:  # in characters, they would hide the dots
        return " "
    return "~" if look.mark >= FAR else "-" if look.mark >= NEAR else _LETTERS.get(look.mark, " ")


def dot_colour(look: Look, appearance: Appearance) -> int:
    if look.route:
        return p.SNOW if appearance.dark else p.INK
    return p.GOLD if appearance.dark else darker(p.ORANGE, 0.12)


def dot(size: int, colour: int) -> Tile:
    spot = Tile((size, size), colour)
    for x in (0, size - 1) if size > 2 else ():
        spot.dot(x, 0, None).dot(x, size - 1, None)
    return spot


def tile(look: Look, scale: Scale, appearance: Appearance, thin: bool) -> Tile:
    wall = _along(_WALLS, look.hue / (HUES - 1))
    if appearance.plain:
        return _characters(look, scale, appearance, wall)
    side = scale.width
    # A thin wall keeps to the top left `core` of its block, and all else is centred on that.
    core = (side + 1) * 3 // 5 if thin and side > 1 else side
    floor = (
        mix(appearance.backdrop, wall, 0.07)
        if appearance.dark
        else lighter(appearance.backdrop, 0.6)
    )
    wall = darker(wall, 0.2 if appearance.dark else 0.1)
    if look.shape & SOLID:
        drawn = _wall(look.shape, side, core, wall, floor, appearance)
    else:
        drawn = _passage(look, side, core, marked(floor, look.mark, appearance), appearance)
    if look.shade:
        dimming = _DIMMING[look.shade]
        drawn.pixels = [
            [mix(c or 0, appearance.backdrop, dimming) for c in row] for row in drawn.pixels
        ]
        drawn.labels = [] if look.shade == HIDDEN else drawn.labels
    room = 2 * side - core + 2 * (side in (3, 4)) if thin else max(side, 3)
    for name, across, down in look.pieces:
        if name == "head" or side == 1:
            if not (across or down):
                drawn = Tile(scale, p.RED if name == "goal" else appearance.text)
        else:
            figure = sprite(
                "mouse" if name == "walker" else "flag", room, on_light=not appearance.dark
            )
            x, y = ((core - length) // 2 for length in figure.scale)
            drawn.stamp(figure, x - across * side, y - down * side)
            if (across, down) == (0, -1):  # a dot here would be drawn over the piece
                drawn.labels = []
    return drawn


def _wall(
    shape: int, side: int, core: int, colour: int, floor: int, appearance: Appearance
) -> Tile:
    """Lit from the top left: a bright far edge, a dark near face, and a shadow to the right."""
    if side == 1:
        return Tile((1, 1), darker(colour, 0.25))
    shadow = darker(floor, 0.35 if appearance.dark else 0.09)
    face, bright = darker(colour, 0.58 if appearance.dark else 0.3), lighter(colour, 0.25)
    drawn, east, south = Tile((side, side), shadow), shape & EAST, shape & SOUTH
    if core == side:
        drawn.box(0, 0, side, side, colour)
        if not shape & NORTH and side > 2:
            drawn.box(0, 0, side, 1, bright)
        depth = max(side // 4, 1)
        return drawn if south else drawn.box(0, side - depth, side, depth, face)
    if east and south and shape & SOUTH_EAST:  # rock that has not been carved yet
        return Tile((side, side), colour)
    top, depth = core - (side > 2), 1 + (side > 3) + (side > 7)
    drawn.box(0, top, side if east else core, depth, face)
    drawn.box(0, 0, side if east else core, top, colour).box(0, 0, core, side * bool(south), colour)
    if side > 3:
        drawn.box(
            core * bool(shape & NORTH), 0, side if east else core * (not shape & NORTH), 1, bright
        )
    return drawn


def _passage(look: Look, side: int, core: int, ground: int, appearance: Appearance) -> Tile:
    drawn = Tile((side, side), ground)
    if core == side > 3 and look.shape & NORTH:
        drawn.box(0, 0, side, 1, darker(ground, 0.3 if appearance.dark else 0.1))
    if look.piece or not (look.route or look.trail):
        return drawn
    colour = dot_colour(look, appearance)
    if side == 1:
        return Tile((1, 1), appearance.legible(p.GOLD) if look.route else mix(ground, colour, 0.6))
    if side == 2:
        return drawn.label(0, 0, "·" if look.route else "●", colour)
    size = max(side // 4, 1) if look.route else max(side * 5 // 9, 2)
    size += (core - size) % 2 * (side > 3 and (not look.route or side > 5))
    return drawn.stamp(dot(size, colour), (core - size) // 2, (core - size) // 2)


def _characters(look: Look, scale: Scale, appearance: Appearance, wall: int) -> Tile:
    piece, drawn = look.piece, Tile(scale)
    if piece:
        colour = {"walker": p.GOLD, "goal": p.RED}.get(piece, p.SKY)
        return Tile.glyph(_PIECE_LETTERS[piece].ljust(min(scale.width, 2)), p.INK, colour, scale)
    if look.shade == HIDDEN:
        return drawn
    if look.shape & SOLID:
        ink = appearance.faint if look.shade == REMEMBERED else appearance.legible(wall)
        for row in range(scale.height // 2):
            drawn.label(0, row, "#" * scale.width, ink)
        return drawn
    searched = appearance.faint if look.mark == GIVEN_UP else appearance.legible(p.ORANGE)
    ink = dot_colour(look, appearance) if look.route or look.trail else searched
    return Tile.glyph(letter(look), ink, None, scale)
