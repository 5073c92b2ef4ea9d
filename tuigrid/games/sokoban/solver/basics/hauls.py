"""Hauls: everywhere one box can be pushed, or pulled, while the others stand still."""

from __future__ import annotations

from array import array

from tuigrid.games.sokoban.solver.basics.groups import Groups
from tuigrid.games.sokoban.solver.basics.layout import Layout
from tuigrid.games.sokoban.solver.basics.storage import zeros


class Hauls:
    """A breadth-first search over a box's square and the player's side of it.

    With the player on side s, a push moves the box by `-step[s]` and a pull by `step[s]`, and the
    player is on side s still. So one search serves for both, with a `sign` of -1 or 1. Haul h
    ends on square `to[h]` with the player on `side[h]`, and is `length[h]` long; haul `before[h]`
    is one shorter. The box enters only squares where `allowed` is not zero. The search ends
    early at a square where `stops` is not zero.
    """

    def __init__(
        self,
        layout: Layout,
        allowed: array[int] | None = None,
        stops: array[int] | None = None,
        groups: Groups | None = None,
    ) -> None:
        size, most = layout.floor.size, 4 * layout.floor.area + 4
        self.layout = layout
        self.groups = Groups(layout) if groups is None else groups
        self.bridges = 0  # without the box that is hauled
        self.allowed = array("q", [1]) * size if allowed is None else allowed
        self._stops = zeros(size) if stops is None else stops
        self.count = 0
        self.to, self.side = zeros(most), zeros(most)
        self.length, self.before = zeros(most), zeros(most)
        self.shape = zeros(size)
        self._sides = zeros(most)
        self._seen = zeros(size)  # the number of the search times 16, plus the sides seen
        self._search = 0

    def _begin(self) -> None:
        self.groups.update()
        self.count = 0
        self._search += 16

    def _start(self, square: int, sides: int) -> None:
        """Add a haul of no length. The square must be free."""
        self.to[self.count] = square
        self.length[self.count] = 0
        self._sides[self.count] = sides
        self._seen[square] = self._search | sides
        self.shape[square] = self.groups.shape(square)
        self.count += 1

    def _spread(self, sign: int, limit: int) -> None:
        """Lengthen the first `limit` hauls in every way that reaches something new."""
        layout, floor = self.layout, self.layout.floor
        haul, count = 0, self.count
        while haul < count and haul < limit and not self._stops[self.to[haul]]:
            square, sides = self.to[haul], self._sides[haul]
            for side in range(4):
                if not sides >> side & 1:
                    continue
                step = floor.step[side]
                to = square + sign * step
                if layout.solid[to] or layout.solid[to + step] or not self.allowed[to]:
                    continue
                if self._seen[to] < self._search:
                    self._seen[to] = self._search
                    self.shape[to] = self.groups.shape(to)
                elif self._seen[to] >> side & 1:
                    continue
                self._sides[count] = self.shape[to] >> 4 * side & 15
                self._seen[to] |= self._sides[count]
                self.to[count] = to
                self.side[count] = side
                self.length[count] = self.length[haul] + 1
                self.before[count] = haul
                count += 1
            haul += 1
        self.count = count
        floor.budget.spend(5 * count)

    def of_box(self, i: int, sign: int, limit: int) -> None:
        """The hauls of the i-th box, after the layout's `walk`. Haul 0 leaves it where it is."""
        layout = self.layout
        box = layout.boxes[i]
        self.bridges = self.groups.lift(i)
        layout.solid[box] = 0
        self._begin()
        self._start(box, layout.reached_sides(box))
        self._spread(sign, limit)
        layout.solid[box] = 1
        self.groups.put_back(i)

    def find(self, square: int, side: int) -> int:
        """The haul that ends on a square with that side in the player's reach, or -1."""
        for haul in range(self.count):
            if self.to[haul] == square and self._sides[haul] >> side & 1:
                return haul
        return -1

    def lead_to(self, targets: array[int], first: int, stride: int, sign: int) -> None:
        """Backwards, the hauls that end on `targets[first::stride]`, where those are free."""
        self._begin()
        while first < len(targets):
            square, sides = targets[first], 0
            for side in range(4):
                sides |= (not self.layout.solid[square + self.layout.floor.step[side]]) << side
            if not self.layout.solid[square]:
                self._start(square, sides)
            first += stride
        self._spread(-sign, len(self.to))
