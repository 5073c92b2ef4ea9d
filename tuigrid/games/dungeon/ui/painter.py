"""Drawing one square: stone in torchlight, what stands on it, and what has just happened there."""

from functools import lru_cache
from typing import NamedTuple

from tuigrid.games.dungeon.ui.sprites import SPRITES
from tuigrid.ui.board.tiles import Scale, Tile
from tuigrid.ui.terminal import palette as p
from tuigrid.ui.terminal.palette import Appearance, darker, lighter, mix

# The ground. A wall shows its face where there is floor in front of it.
VOID, FLOOR, SLAB, CRACKED, MOSSY, BONES, TOP, FACE, SCONCE = range(9)
BRIGHTEST = 7
"""Light runs from 0, for a square that is only remembered, up to this."""


class Zone(NamedTuple):
    name: str
    wall: int
    floor: int
    growth: int


ZONES = (
    Zone("The Cellars", 0xB88A68, 0x50443E, 0x6E8048),
    Zone("The Crypt", 0x9A9CB8, 0x444258, 0x8A84A0),
    Zone("The Grotto", 0x6FAE8C, 0x334A46, 0x5FA860),
    Zone("The Forge", 0xC8604A, 0x483234, 0xD0702E),
    Zone("The Abyss", 0x9470D0, 0x3A3058, 0x50A8B8),
)


class Look(NamedTuple):
    """`mark` is an event, a mood or a route; `health` is in eighths, and shown when below 8."""

    ground: int
    light: int
    thing: str = ""
    symbol: str = ""
    mirrored: bool = False
    health: int = 8
    mark: str = ""
    note: str = ""


def zone_of(depth: int) -> Zone:
    return ZONES[(depth - 1) // 2]


@lru_cache(maxsize=2048)
def _lit(colour: int, light: int, dark: bool) -> int:
    """Warm near the torch, sinking to a cold blue; on a light theme, to a faded parchment."""
    share = (light + 1) / (BRIGHTEST + 1) if light else 0
    if dark:
        return mix(
            mix(darker(colour, 0.7), 0x222C50, 0.3), mix(colour, 0xFFA040, 0.3 * share**2), share
        )
    return mix(mix(colour, 0xD8D4CC, 0.62), mix(colour, 0xFFC860, 0.5 * share**2), share)


def _stone(ground: int, side: int, light: int, zone: Zone, dark: bool) -> Tile:
    def lit(colour: int) -> int:
        return _lit(colour, light, dark)

    wall, scale = zone.wall if dark else darker(zone.wall, 0.3), (side, side)
    if ground >= TOP:
        # Two courses of bricks. On a wall's face the lower is in shadow.
        half, stone = side // 2, lit(wall)
        lower = stone if ground == TOP else lit(darker(wall, 0.28))
        tile = Tile(scale, stone).box(0, half, side, side, lower)
        if side >= 6:
            mortar = lit(darker(wall, 0.24))
            deeper = mortar if ground == TOP else lit(darker(wall, 0.48))
            tile.box(0, half - 1, side, 1, mortar).box(0, 0, 1, half, mortar)
            tile.box(0, side - 1, side, 1, deeper).box(half, half, 1, half, deeper)
        if ground == SCONCE:
            flame = {"y": lighter(p.GOLD, 0.3), "o": p.ORANGE, "b": p.INK}
            rows = ".y. oyo .o. .b." if side >= 6 else "y o b" if side > 2 else "y o"
            tile.stamp(Tile.sprite(rows, flame))
        return tile
    floor = zone.floor if dark else lighter(zone.floor, 0.62)
    tile = Tile(scale, lit(floor if ground == FLOOR else darker(floor, 0.08 if dark else 0.04)))
    if side > 2 and ground == CRACKED:
        crack = lit(darker(floor, 0.25))
        tile.box(side // 4, side // 2, side // 3, 1, crack).dot(
            side // 4 + side // 3, side // 2 + 1, crack
        )
    elif side > 2 and ground == MOSSY:
        growth = lit(mix(floor, zone.growth, 0.7))
        tile.box(side // 3, side - 2, side // 2, 1, growth).dot(side // 2, side - 3, growth)
    elif side > 2 and ground == BONES:
        colours = {"w": lit(p.SAND if dark else p.SNOW), "r": lit(mix(floor, 0xA02030, 0.6))}
        tile.stamp(Tile.sprite(".... .wr. rrrw" if side > 4 else "wr", colours))
    return tile


def _characters(look: Look, tile: Tile, appearance: Appearance) -> Tile:
    """Two characters a square, over the stone unless the terminal is plain."""
    if look.thing:
        colour = p.SKY if look.thing == "hero" else SPRITES[look.thing].colour
        after = {"asleep": "z", "poised": "!", "hit": "*", "hurt": "*"}.get(look.mark, " ")
        if appearance.plain:
            ink = appearance.legible(colour) if look.light else appearance.muted
            return tile.label(0, 0, look.symbol + after, appearance.bad if after in "*!" else ink)
        if look.symbol.isalpha() or look.symbol in "@&":  # creatures are counters
            paper = p.SNOW if look.thing == "hero" else lighter(colour, 0.15)
            paper = {"hurt": p.RED, "poised": p.RED, "heal": p.GREEN}.get(look.mark, paper)
            return tile.label(0, 0, look.symbol + after, p.INK, paper)
        ink = lighter(colour, 0.3) if appearance.dark else darker(colour, 0.55)
        return tile.label(0, 0, look.symbol * 2 if look.symbol in "<>" else look.symbol, ink)
    if look.mark:
        ink = appearance.accent if look.mark == "missile" else appearance.info
        return tile.label(
            0, 0, "*" if look.mark == "missile" else "o" if appearance.plain else "•", ink
        )
    if not appearance.plain:
        if look.ground == BONES:
            tile.label(0, 0, "%", mix(tile.pixels[0][0] or 0, appearance.text, 0.4))
        return tile
    ink = (
        appearance.accent if look.light > 4 else appearance.text if look.light else appearance.faint
    )
    if look.ground >= TOP:
        return tile.label(0, 0, "#'" if look.ground == SCONCE else "##", ink)
    return tile.label(0, 0, "%" if look.ground == BONES else "." if look.light else "`", ink)


def _figure(look: Look, side: int, appearance: Appearance) -> Tile:
    sprite = SPRITES[look.thing].draw(side)
    tint, share = {"hit": (p.SNOW, 0.35), "hurt": (p.RED, 0.3), "heal": (p.GREEN, 0.5)}.get(
        look.mark, (appearance.backdrop, 0 if look.light else 0.3)
    )
    if not appearance.dark and not share:
        tint, share = p.INK, 0.16
    if share:
        sprite.pixels = [[c and mix(c, tint, share) for c in row] for row in sprite.pixels]
    return sprite.mirrored() if look.mirrored else sprite


def paint(look: Look, scale: Scale, zone: Zone, appearance: Appearance) -> Tile:
    side = scale.width
    if look.ground == VOID:
        return Tile(scale)
    if appearance.plain:
        return _characters(look, Tile(scale), appearance)
    tile = _stone(look.ground, side, look.light, zone, appearance.dark)
    if side <= 2:
        return _characters(look, tile, appearance)
    if not look.thing:
        if look.mark:
            colour = p.ORANGE if look.mark == "missile" else appearance.info
            tile.stamp(Tile((2, 2), mix(tile.pixels[0][0] or 0, colour, 0.7)))
        return tile
    tile.stamp(_figure(look, side, appearance))
    if look.health < 8:
        left = max(look.health * side // 8, 1)
        tile.box(0, side - 1, side, 1, p.INK).box(0, side - 1, left, 1, p.RED)
    if look.note:
        paper = {"hurt": p.RED, "heal": p.GREEN, "miss": p.MIST}.get(look.mark, p.GOLD)
        tile.label(max(side - len(look.note), 0), 0, look.note, p.INK, paper)
    elif look.mark == "poised":
        tile.label(side - 2, 0, "!!", p.INK, p.RED)
    elif look.mark == "asleep":
        tile.label(side - 1, 0, "z", appearance.text)
    return tile
