"""Ruts: the local arrangements that a search has long failed to mend."""

from __future__ import annotations

from tuigrid.games.sokoban.solver.basics.destination import Destination
from tuigrid.games.sokoban.solver.basics.layout import Layout
from tuigrid.games.sokoban.solver.basics.storage import Column

_TALLIES = 1 << 14


class Ruts:
    """A rut is an empty target with the eight squares round it. Each visit deepens it.

    All that follows from a position that is lost in one corner shares that corner's ruts, so it
    soon waits behind other positions, even where no test can prove the loss.
    """

    def __init__(self, layout: Layout, aim: Destination, weight: int) -> None:
        self._layout, self._aim, self._weight = layout, aim, weight
        self._tallies = Column(aim.floor.budget, _TALLIES)  # those that collide do no harm

    def cost(self, visits: int) -> int:
        """The cost of the layout's ruts, which are then deepened by so many visits."""
        total = 0
        for target in range(self._aim.count):
            total += self._at(self._aim.targets[target], visits)
        self._aim.floor.budget.effort += self._aim.count
        return total

    def toggle(self, square: int) -> int:
        """Put a box on a square of `solid`, or take it off. Returns the change in the cost."""
        before = self._near(square)
        self._layout.solid[square] ^= 1
        return self._near(square) - before

    def _near(self, square: int) -> int:
        """The cost of the ruts that a square is part of."""
        floor, total = self._aim.floor, self._at(square, 0)
        for side in range(4):
            total += self._at(square + floor.step[side], 0)
            total += self._at(square + floor.corner[side], 0)
        floor.budget.effort += 1
        return total

    def _at(self, square: int, visits: int) -> int:
        if self._layout.solid[square] or not self._aim.is_target[square]:
            return 0
        floor, around, depth = self._aim.floor, 0, 0
        for side in range(4):
            around = around << 2 | self._layout.solid[square + floor.step[side]] << 1
            around |= self._layout.solid[square + floor.corner[side]]
        slot = (floor.keys[square] ^ around) & (_TALLIES - 1)
        while self._tallies.data[slot] >> depth:
            depth += 1
        self._tallies.data[slot] += visits
        return self._weight * depth * depth
