"""Shortest four-way routes, for boards small enough to search square by square."""

from collections import deque
from collections.abc import Callable

from tuigrid.core.geometry import Direction, Point

_DIRECTIONS = tuple(Direction)


def route(
    start: Point, arrived: Callable[[Point], bool], passable: Callable[[Point], bool]
) -> list[Direction] | None:
    """The fewest steps to the nearest square where `arrived` holds, or None.

    `passable` must be false beyond the board's edge.
    """
    came: dict[Point, Direction | None] = {start: None}
    frontier = deque([start])
    while frontier:
        here = frontier.popleft()
        if arrived(here):
            steps = []
            while (direction := came[here]) is not None:
                steps.append(direction)
                here = here.step(direction, -1)
            return steps[::-1]
        for direction in _DIRECTIONS:
            there = here.step(direction)
            if there not in came and passable(there):
                came[there] = direction
                frontier.append(there)
    return None
