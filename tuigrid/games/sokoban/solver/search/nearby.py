"""Which boxes a haul has made worth a look."""

from __future__ import annotations

from tuigrid.games.sokoban.solver.basics.layout import Layout
from tuigrid.games.sokoban.solver.basics.storage import zeros


class Nearby:
    """Those near either end of the haul, and those that the player can reach from a new side.

    Among many boxes, most hauls have nothing to do with each other, and a search that tries them
    in every order gets nowhere. One that follows up each haul finishes what it began.
    """

    def __init__(self, layout: Layout, boxes: int, radius: int) -> None:
        self._layout = layout
        self.radius = radius
        self._width = self._layout.floor.step[3]
        self._sides = zeros(boxes)
        self._source = 0

    def before(self, moving: int) -> None:
        """Call this before box number `moving` is hauled."""
        layout = self._layout
        layout.walk()
        for i in range(layout.count):
            self._sides[i] = layout.reached_sides(layout.boxes[i]) if layout.boxes[i] else 0
        self._source = layout.boxes[moving]
        layout.floor.budget.spend(layout.count)

    def includes(self, i: int) -> bool:
        """After the haul, and the layout's `walk`."""
        layout = self._layout
        box = layout.boxes[i]
        if self._is_near(box, self._source) or self._is_near(box, layout.boxes[layout.moved]):
            return True
        return layout.reached_sides(box) & ~self._sides[i] != 0

    def _is_near(self, one: int, other: int) -> bool:
        across = abs(one % self._width - other % self._width)
        return across + abs(one // self._width - other // self._width) <= self.radius
