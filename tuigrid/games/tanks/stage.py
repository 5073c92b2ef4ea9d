"""A stage: its map, its pieces and its enemy mix, and what can be wrong with one."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tuigrid.core.errors import InputError
from tuigrid.core.geometry import Point
from tuigrid.games.tanks.ground import FAR, Ground, footprint, index, ring
from tuigrid.games.tanks.legend import Legend, describe
from tuigrid.games.tanks.measures import BASE, BRICK, ENEMY, LAST, PLAYER, ROAD, SIDE, STAGES

MOST_PIECES = {BASE: 1, ENEMY: 3, PLAYER: 2}
PIECE_NAMES = {BASE: "base", ENEMY: "enemy spawn", PLAYER: "player spawn"}
USUAL_MIX = (12, 4, 2, 2)
_USUAL_PIECES = {
    BASE: [Point(12, LAST)],
    ENEMY: [Point(0, 0), Point(12, 0), Point(LAST, 0)],
    PLAYER: [Point(8, LAST), Point(16, LAST)],
}


class Digits(NamedTuple):
    """A grid of bare digits, which do not say what they mean, and the legend that was taken."""

    rows: tuple[str, ...]
    legend: Legend

    @property
    def used(self) -> Legend:
        return {digit: self.legend[digit] for digit in sorted(set("".join(self.rows)))}

    def __str__(self) -> str:
        return f"Read as {describe(self.used)}"

    def blocks(self) -> tuple[str, ...]:
        return with_usual_pieces(translated(self.rows, self.legend))


@dataclass(frozen=True)
class Stage:
    """`rows` is 26 by 26 blocks: a digit for terrain, and two by two letters for each piece.

    `mix` is how many of the 20 enemies are basic, fast, rapid-fire and armoured. A `boss`
    comes after them. `idea` is a line of advice.
    """

    rows: tuple[str, ...]
    title: str = ""
    mix: tuple[int, ...] = USUAL_MIX
    boss: str = ""
    idea: str = ""
    digits: Digits | None = field(default=None, compare=False, repr=False)

    @cached_property
    def pieces(self) -> dict[str, list[Point]]:
        """The top left block of each piece, in reading order."""
        return {symbol: corners(self.rows, symbol) for symbol in MOST_PIECES}

    @property
    def key(self) -> str:
        """The same for stages that play the same, whatever they are called."""
        return hashlib.sha256((repr((self.rows, self.mix)) + self.boss).encode()).hexdigest()[:16]

    def missing(self) -> list[str]:
        """Why it cannot be played."""
        absent = (symbol for symbol, found in self.pieces.items() if not found)
        return [f"there is no {PIECE_NAMES[symbol]} ({symbol})" for symbol in absent]

    def problems(self) -> list[str]:
        """What is missing, and each spawn that stone or water cuts off from the other side's."""
        found, ground = self.missing(), Ground(self.rows)
        for symbol, other in ((ENEMY, PLAYER), (PLAYER, ENEMY)):
            if self.pieces[other]:
                costs = ground.distances(self.pieces[other], 0)
                found += [
                    f"the {PIECE_NAMES[symbol]} at {at.x},{at.y} is walled in"
                    for at in self.pieces[symbol]
                    if costs[index(at)] == FAR
                ]
        return found


def known_rules(name: str) -> str:
    if name not in STAGES:
        raise InputError(f"the rules are {' or '.join(STAGES)}, not {name!r}")
    return name


def doubled(tiles: Sequence[str]) -> list[str]:
    """The blocks of a grid of tiles."""
    return ["".join(tile * 2 for tile in row) for row in tiles for _ in range(2)]


def translated(rows: Sequence[str], legend: Legend) -> tuple[str, ...]:
    return tuple("".join(legend.get(square, square) for square in row) for row in rows)


def corners(rows: Sequence[str], symbol: str) -> list[Point]:
    found: list[Point] = []
    covered: set[Point] = set()
    for y, row in enumerate(rows):
        for x in range(SIDE) if symbol in row else ():
            if row[x] == symbol and (at := Point(x, y)) not in covered:
                found.append(at)
                covered.update(footprint(at))
    return found


def with_usual_pieces(rows: Sequence[str]) -> tuple[str, ...]:
    """The base at the bottom in a brick wall, a player on each side, and enemies at the top."""
    grid = [list(row) for row in rows]
    for x, y in ring(_USUAL_PIECES[BASE][0]):
        if grid[y][x] == ROAD:
            grid[y][x] = BRICK
    for symbol, places in _USUAL_PIECES.items():
        for place in places:
            for x, y in footprint(place):
                grid[y][x] = symbol
    return tuple(map("".join, grid))
