"""Breadth-first search at full speed, and the map of distances to the exit that it leaves.

Neighbours differ in distance by one at most, so a distance modulo 3 is enough to tell nearer from
further. That keeps the whole map in a byte a block.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from tuigrid.games.maze.grid import OPEN, Grid, Maze

_FIRST = 2  # rings are marked 2, 3, 4, 2, ... over a copy of the blocks
_NEXT = (0, 0, 3, 4, 2)
_NEARER = (0, 0, 4, 2, 3)


class Flood(NamedTuple):
    """The result of a flood. `reached` is the first target met, `distance` steps out, or -1."""

    rings: bytearray
    reached: int
    distance: int
    visited: int


def flood(grid: Grid, sources: Iterable[int], targets: Set[int], *, whole: bool = False) -> Flood:
    """Spread until a target is met or, with `whole`, until there is nowhere left to go."""
    rings, stride, ring = bytearray(grid.blocks), grid.stride, list(sources)
    for square in ring:
        rings[square] = _FIRST
    mark, distance, visited, misses = _FIRST, 0, 0, targets.isdisjoint
    found = (-1, -1, 0)
    while ring:
        if not misses(ring):
            index = next(n for n, square in enumerate(ring) if square in targets)
            found = ring[index], distance, visited + index + 1
            if not whole:
                break
            misses = frozenset[int]().isdisjoint
        visited += len(ring)
        distance += 1
        mark, inner, ring = _NEXT[mark], ring, []
        for square in inner:  # unrolled, with 1 for OPEN, since nearly all the time goes here
            if rings[near := square - stride] == 1:
                rings[near] = mark
                ring.append(near)
            if rings[near := square + stride] == 1:
                rings[near] = mark
                ring.append(near)
            if rings[near := square - 1] == 1:
                rings[near] = mark
                ring.append(near)
            if rings[near := square + 1] == 1:
                rings[near] = mark
                ring.append(near)
    return Flood(rings, found[0], found[1], found[2] or visited)


def least_cost(maze: Maze, start: int) -> int | None:
    """Return the cost of the cheapest route from `start` to an exit, or None if there is none.

    A cost belongs to the square that is entered, so the first way found into a square is the
    cheapest.
    """
    unvisited, steps = bytearray(maze.costs or maze.blocks), maze.steps
    by_cost, unvisited[start] = defaultdict(list, {0: [start]}), 0
    while by_cost:
        ring = by_cost.pop(spent := min(by_cost))
        if not maze.goals.isdisjoint(ring):
            return spent
        for square in ring:
            for step in steps:
                if cost := unvisited[near := square + step]:
                    unvisited[near] = 0
                    by_cost[spent + cost].append(near)
    return None


def moves_to_source(
    grid: Grid, rings: bytes | bytearray, square: int, distance: int
) -> Iterator[str]:
    """Yield the moves from a square, `distance` steps out, back to where the flood began."""
    stride = grid.stride
    for _ in range(distance):
        nearer = _NEARER[rings[square]]
        if rings[square - stride] == nearer:
            square -= stride
            yield "u"
        elif rings[square + stride] == nearer:
            square += stride
            yield "d"
        elif rings[square - 1] == nearer:
            square -= 1
            yield "l"
        else:
            square += 1
            yield "r"


class ExitDistances(NamedTuple):
    """How far every square is from the exit. `shortest` is the start's distance, or -1."""

    rings: bytes
    shortest: int

    @classmethod
    def of(cls, maze: Maze) -> ExitDistances:
        found = flood(maze, sorted(maze.goals), {maze.origin}, whole=True)
        return cls(bytes(found.rings), found.distance)

    def change(self, here: int, there: int) -> int:
        """Return what a step between neighbours adds to the distance from the exit."""
        if self.rings[here] == OPEN:
            return 0
        return (self.rings[there] - self.rings[here] + 1) % 3 - 1
