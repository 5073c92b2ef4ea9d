"""Points and directions on a grid whose origin is its top left."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple


class Direction(Enum):
    """A way to move. Its value is its LURD letter."""

    UP = "u"
    DOWN = "d"
    LEFT = "l"
    RIGHT = "r"

    def __init__(self, letter: str) -> None:
        self.letter = letter
        self.dx = (letter == "r") - (letter == "l")
        self.dy = (letter == "d") - (letter == "u")

    @property
    def opposite(self) -> Direction:
        return Direction("durl"["udlr".index(self.letter)])


class Point(NamedTuple):
    x: int
    y: int

    def step(self, direction: Direction, distance: int = 1) -> Point:
        return Point(self.x + direction.dx * distance, self.y + direction.dy * distance)

    def distance(self, other: Point) -> int:
        """Four-way steps on an empty grid."""
        return abs(self.x - other.x) + abs(self.y - other.y)


def stroke(start: Point, end: Point) -> list[Point]:
    """A straight line of squares, both ends included, each sharing a side with the next."""
    across, down = abs(end.x - start.x), abs(end.y - start.y)
    horizontal = Direction.RIGHT if end.x > start.x else Direction.LEFT
    vertical = Direction.DOWN if end.y > start.y else Direction.UP
    points, x, y = [start], 0, 0
    while x < across or y < down:
        if (2 * x + 1) * down < (2 * y + 1) * across:
            x += 1
            points.append(points[-1].step(horizontal))
        else:
            y += 1
            points.append(points[-1].step(vertical))
    return points
