"""How a block of a maze is drawn, at any size from one pixel."""

from typing import NamedTuple

from tuigrid.games.maze.grid import MUD, WATER
from tuigrid.games.maze.search import FADED, FAR, FRONTIER, GIVEN_UP, NEAR, ON_PATH, SHADES
from tuigrid.games.maze.ui.sprites import sprite
from tuigrid.ui.board.tiles import Scale, Tile
from tuigrid.ui.terminal import palette as p
from tuigrid.ui.terminal.palette import Appearance, darker, lighter, mix

SOLID, NORTH, SOUTH, EAST, WEST, SOUTH_EAST = (1 << bit for bit in range(6))
HUES = 14
ANCESTOR, POINTED = 1, 2  # in a lineage
REMEMBERED, HIDDEN = 4, 5  # the shades of fog, after four of lantern light

_WALLS = (p.GREEN, p.TEAL, p.BLUE, p.VIOLET)
_NEAR, _FAR = (p.ORANGE, p.RED, 0xD6459B), (p.SKY, p.TEAL, p.LIME)
_DIMMING = (0, 0.12, 0.3, 0.5, 0.68, 1)
_LETTERS = {FRONTIER: "+", ON_PATH: "*", GIVEN_UP: "x"}
_PIECE_LETTERS = {"walker": "@", "goal": "E", "head": "?"}
_ARROWS = {NORTH: "^", SOUTH: "v", EAST: ">", WEST: "<"}
_JUNCTIONS = " ╵╷│╶└┌├╴┘┐┤─┴┬┼"  # indexed by half the sum of NORTH, SOUTH, EAST and WEST
_LEAST_WATER = (MUD + WATER) // 2


class Piece(NamedTuple):
    """The part of a piece that falls on the block `across` and `down` from its own."""

    name: str
    across: int
    down: int


class Look(NamedTuple):
    """`shape` says which of the block and its neighbours are walls.

    In the same bits, `parent` is the side that its parent in the search tree is on, and `branches`
    is every side that the tree joins. `cost` is 0 in a maze that has no costs.
    """

    shape: int
    hue: int
    mark: int
    trail: int
    route: int
    shade: int
    pieces: tuple[Piece, ...]
    cost: int = 0
    lineage: int = 0
    parent: int = 0
    branches: int = 0
    claimed: int | None = None
    """Whether a mouse program has set a wall here. The fields below are a program's too."""
    paint: int = 0
    text: str = ""
    part: tuple[int, int] = (0, 0)
    """Which of its cell's four blocks this is: (1, 1) is the cell's own."""
    heading: int = 0

    @property
    def piece(self) -> str:
        """The topmost piece that stands on this very block."""
        return next((name for name, *away in self.pieces[::-1] if not any(away)), "")


def _gradient(colours: tuple[int, ...], share: float) -> int:
    place = share * (len(colours) - 1)
    index = min(int(place), len(colours) - 2)
    return mix(colours[index], colours[index + 1], place - index)


def wall_colour(hue: int) -> int:
    return _gradient(_WALLS, hue / (HUES - 1))


def is_wet(look: Look) -> bool:
    return look.cost >= _LEAST_WATER


def marked(ground: int, mark: int, appearance: Appearance) -> int:
    """Return the colour of ground under a search's mark.

    As distance grows, the colours run up and then down again, which looks like ripples.
    """
    if mark >= FADED:
        return mix(ground, marked(ground, mark - FADED, appearance), 0.42)
    if mark >= NEAR:
        swing = 1 - abs(1 - 2 * ((mark - NEAR) % SHADES) / SHADES)
        return mix(
            ground, _gradient(_FAR if mark >= FAR else _NEAR, swing), 0.6 + 0.2 * appearance.dark
        )
    if mark == FRONTIER:
        return lighter(p.GOLD, 0.45) if appearance.dark else p.ORANGE
    if mark == ON_PATH:
        return mix(ground, p.ORANGE, 0.62)
    return mix(ground, p.STEEL, 0.5) if mark == GIVEN_UP else ground


def letters(look: Look) -> str:
    """Return the characters that stand for a passage's dot or mark, and for its cost."""
    if look.lineage:
        letter = "X" if look.lineage == POINTED else "="
    elif look.route or look.trail:
        letter = "." if look.route else "o"
    elif look.parent:
        letter = _ARROWS[look.parent]
    elif look.mark >= FADED:  # in characters, faded marks would hide the route's dots
        letter = " "
    else:
        letter = (
            "~" if look.mark >= FAR else "-" if look.mark >= NEAR else _LETTERS.get(look.mark, " ")
        )
    return f"{letter}{look.cost}" if look.cost > 1 else letter


def terrain(look: Look, ground: int, appearance: Appearance) -> int:
    """Return a passage's colour. It is `ground` unless it has a cost or a lineage crosses it."""
    if look.cost > 1:
        wet = is_wet(look)
        colour = p.BLUE if wet else mix(p.BARK, p.WOOD, 0.15 if appearance.dark else 0.55)
        colour = darker(colour, 0.07 * (look.cost - (WATER if wet else MUD)) + 0.21 * wet)
        ground = mix(colour, ground, 0 if not look.mark else 0.15 if look.mark >= FADED else 0.42)
    if look.lineage:
        return mix(ground, p.VIOLET, 0.7) if look.lineage == ANCESTOR else lighter(p.VIOLET, 0.55)
    return ground


def roughened(drawn: Tile, look: Look, ground: int) -> Tile:
    """Water has ripples and mud has clods, so that they differ by more than colour."""
    side, wet = drawn.scale.width, is_wet(look)
    ink = lighter(ground, 0.35) if wet else darker(ground, 0.4)
    if look.cost <= 1 or side == 1:
        return drawn
    if side == 2:
        return drawn if look.piece else drawn.label(0, 0, "~~" if wet else ".:", ink)
    for x, y in ((0, 1), (3, 4)) if wet else ((1, 1), (4, 2), (2, 4)):
        drawn.box(x * side // 6, y * side // 6, side // 3 + 1 if wet else 1 + (side > 8), 1, ink)
    return drawn


def branched(drawn: Tile, look: Look, core: int, ground: int, appearance: Appearance) -> Tile:
    """Add a block's part of the search tree, whose lines meet in the middle of its `core`."""
    side, sides, middle = drawn.scale.width, look.branches, (core - 1) // 2
    if not sides or side == 1 or (look.piece and side % 2 == 0):
        return drawn
    ink = (
        p.SLATE if look.mark == FRONTIER and look.cost <= 1 else mix(ground, appearance.text, 0.75)
    )
    if side % 2 == 0:  # characters make finer lines than pixels do
        row = middle // 2
        for y in range(0 if sides & NORTH else row, side // 2 if sides & SOUTH else row):
            drawn.label(middle, y, "│", ink, ground)
        left, right = ("─" if sides & bit else "" for bit in (WEST, EAST))
        text = left * middle + _JUNCTIONS[sides // 2] + right * (side - middle - 1)
        drawn.label(0 if left else middle, row, text, ink, ground)
        if look.route or look.trail:
            drawn.label(middle, row, "●", appearance.legible(p.GOLD), ground)
        return drawn
    for bit, box in (
        (NORTH, (middle, 0, 1, middle + 1)),
        (SOUTH, (middle, middle, 1, side)),
        (WEST, (0, middle, middle + 1, 1)),
        (EAST, (middle, middle, side, 1)),
    ):
        if sides & bit:
            drawn.box(*box, ink)
    return drawn


def dot_colour(look: Look, appearance: Appearance) -> int:
    if look.route:
        return p.SNOW if appearance.dark else p.INK
    return p.GOLD if appearance.dark else darker(p.ORANGE, 0.12)


def dot(size: int, colour: int) -> Tile:
    spot = Tile((size, size), colour)
    for x in (0, size - 1) if size > 2 else ():
        spot.dot(x, 0, None).dot(x, size - 1, None)
    return spot


def core_of(side: int) -> int:
    """Return the size of a block's core: the top left part, to which a thin wall keeps.

    Everything else in the block is centred on the core.
    """
    return (side + 1) * 3 // 5


def tile(
    look: Look, scale: Scale, appearance: Appearance, thin: bool, floor: int | None = None
) -> Tile:
    wall = wall_colour(look.hue)
    if appearance.plain:
        return _characters(look, scale, appearance, wall)
    side = scale.width
    core = core_of(side) if thin else side
    if floor is None:
        dark = mix(appearance.backdrop, wall, 0.07)
        floor = dark if appearance.dark else lighter(appearance.backdrop, 0.6)
    wall = darker(wall, 0.2 if appearance.dark else 0.1)
    if look.claimed == 0:
        wall = mix(appearance.backdrop, appearance.text, 0.2)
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
    """Draw a wall lit from the top left, with a bright far edge, a dark face and a shadow."""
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
    # Water is diluted with the ground, or it would look like a wall.
    ground = mix(terrain(look, ground, appearance), ground, 0.3)
    drawn = roughened(Tile((side, side), ground), look, ground)
    if core == side > 3 and look.shape & NORTH:
        drawn.box(0, 0, side, 1, darker(ground, 0.3 if appearance.dark else 0.1))
    branched(drawn, look, core, ground, appearance)
    if look.piece or not (look.route or look.trail) or (look.branches and side % 2 == 0):
        return drawn
    colour = dot_colour(look, appearance)
    if side == 1:
        return Tile((1, 1), appearance.legible(p.GOLD) if look.route else mix(ground, colour, 0.6))
    if side == 2:
        return drawn.label(0, 0, "·" if look.route else "●", colour, ground)
    size = max(side // 4, 1) if look.route else max(side * 5 // 9, 2)
    size += bool(look.route and look.branches)  # so that it shows on a branch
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
    return Tile.glyph(letters(look)[: scale.width], ink, None, scale)
