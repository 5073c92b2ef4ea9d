"""The maze as a program shows it: the walls that it claims, its colours and text, and its mouse."""

import math
from collections.abc import Hashable, Sequence
from typing import Any

from tuigrid.games.maze.mouse.protocol import COLOURS, Mouse
from tuigrid.games.maze.ui import tiles
from tuigrid.games.maze.ui.scene import MazeScene
from tuigrid.games.maze.ui.tiles import Look
from tuigrid.ui.board.scene import ArtClass
from tuigrid.ui.board.tiles import Scale, Tile
from tuigrid.ui.terminal import palette as p
from tuigrid.ui.terminal.palette import Appearance, darker

_BRIGHT = {"k": 0, "b": p.BLUE, "a": p.MIST, "c": p.TEAL, "g": p.GREEN, "o": p.ORANGE}
_BRIGHT |= {"r": p.RED, "w": p.SNOW, "y": p.GOLD, "v": p.VIOLET}
PAINTS = [0, *(darker(_BRIGHT[c.lower()], 0.6 if c.isupper() else 0) for c in COLOURS)]
"""The colour for each value of a look's `paint`."""
_ARROWS = "↑↗→↘↓↙←↖"
_PLAIN_ARROWS = ("/\\", "^>", "->", "v>", "\\/", "<v", "<-", "<^")


class ProgramScene(MazeScene):
    """A cell is drawn over four blocks: its own, and those of the walls to its left and above.

    `claimed` marks the walls that the program has set. `paints` and `texts` are by a cell's
    square.
    """

    sides: Sequence[int] = (12, 10, 8, 6, 4, 2)  # even, so that text sits in a cell

    def __init__(self, mouse: Mouse) -> None:
        super().__init__(mouse.arena.maze, thin=True)
        self._mouse, self.heading = mouse, mouse.heading
        self.claimed, self.paints, self.texts = mouse.claimed, mouse.paints, mouse.texts

    def art(self) -> ArtClass:
        from tuigrid.games.maze.ui.pixels.art import ProgramArt

        return ProgramArt

    def prepare(self) -> None:
        mouse = self._mouse
        self.walker, self.heading = mouse.square, mouse.heading
        self.trail = None if self.paints or self.texts else mouse.trail

    def row(self, y: int, xs: range) -> Sequence[Hashable]:
        claimed, stride, looks = self.claimed, self.grid.stride, []
        first, no_tree = self.grid.square((xs.start, y)), (0, 0)
        plain: Sequence[Any] = super().row(y, xs)
        for x, square, look in zip(xs, range(first, first + len(xs)), plain, strict=True):
            cell, claim = square + (1 - x % 2) + (1 - y % 2) * stride, claimed[square]
            if not (x % 2 or y % 2):  # a post is claimed with any wall that meets it
                claim = max(claimed[square + step] for step in self.grid.steps)
            text = self.texts.get(cell, "") if y % 2 else ""
            heading = self.heading if abs(square - self.walker) <= stride + 1 else 0
            part = (x % 2, y % 2)
            looks.append((*look, *no_tree, claim, self.paints.get(cell, 0), text, part, heading))
        return looks

    def tile(self, look: Any, scale: Scale, appearance: Appearance) -> Tile:
        look = Look(*look)
        if appearance.plain:
            return _characters(look, scale, appearance)
        side, others = scale.width, tuple(each for each in look.pieces if each.name != "walker")
        ground = PAINTS[look.paint] if look.paint else None
        if look.piece == "walker" and side <= 2:
            return Tile(scale, p.GOLD).label(0, 0, _ARROWS[look.heading] * (side - 1), p.INK)
        drawn = tiles.tile(look._replace(pieces=others), scale, appearance, True, ground)
        core = tiles.core_of(side)
        if look.claimed and not look.shape & tiles.SOLID:  # a wall that is not there
            drawn.box(0, 0, *((side, core) if look.part[0] else (core, side)), p.RED)
        for name, across, down in look.pieces:
            if name == "walker" and side > 2:
                room = 2 * side - core
                at = (core - room) // 2
                drawn.stamp(_arrowhead(room, look.heading), at - across * side, at - down * side)
        if look.text and side > 1 and not any(map(_covers, look.pieces)):
            _write_text(drawn, look, core, ink_on(ground, appearance))
        return drawn


def _covers(piece: tiles.Piece) -> bool:
    """Return whether a piece stands in the cell that this block is part of."""
    return piece.down == 0 and piece.across in (-1, 0)


def ink_on(ground: int | None, appearance: Appearance) -> int:
    """Return a colour for text that can be read on `ground`."""
    if ground is None:
        return appearance.muted
    red, green, blue = ground.to_bytes(3)
    brightness = (3 * red + 6 * green + blue) / 10
    return p.INK if brightness > 130 else p.SNOW


def _write_text(drawn: Tile, look: Look, core: int, ink: int) -> None:
    """Write a cell's text, from just after the wall on its left to the end of its own block."""
    side = drawn.scale.width
    room = 2 * side - core
    text = look.text if len(look.text) <= room else look.text[: room - 1] + "…"
    x = core + (room - len(text) + 1) // 2 - side * look.part[0]
    drawn.label(x, (core - 1) // 4, text, ink)


def _arrowhead(room: int, heading: int) -> Tile:
    """Draw the mouse as an arrowhead with a pink nose."""
    drawn, middle, angle = Tile((room, room)), (room - 1) / 2, heading * math.pi / 4
    for y in range(room):
        for x in range(room):
            across, down = (x - middle) / room * 2, (y - middle) / room * 2
            ahead = across * math.sin(angle) - down * math.cos(angle)
            aside = abs(across * math.cos(angle) + down * math.sin(angle))
            if aside < 0.52 * (1.15 - ahead) and ahead > -0.55 - aside / 3:
                drawn.dot(x, y, p.PINK if ahead > 0.5 else p.GOLD)
    return drawn


def _characters(look: Look, scale: Scale, appearance: Appearance) -> Tile:
    solid = look.shape & tiles.SOLID
    if look.piece == "walker":
        return Tile.glyph(_PLAIN_ARROWS[look.heading][: scale.width], p.INK, p.GOLD, scale)
    if solid or look.claimed:
        letter, ink = ("#", appearance.text) if solid else ("!", appearance.bad)
        if not look.claimed:
            letter, ink = ":", appearance.faint
        drawn = Tile(scale)
        for row in range(scale.height // 2):
            drawn.label(0, row, letter * scale.width, ink)
        return drawn
    if look.piece or not (all(look.part) and (look.text or look.paint)):
        return tiles.tile(look, scale, appearance, True)
    ground = PAINTS[look.paint] if look.paint else None
    text = look.text or COLOURS[look.paint - 1]
    text = text if len(text) <= scale.width else text[: scale.width - 1] + "~"
    return Tile.glyph(text, ink_on(ground, appearance), ground, scale)
