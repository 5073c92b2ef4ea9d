"""The corral that has to be opened first. A corral is a region that boxes fence off."""

from __future__ import annotations

from tuigrid.games.sokoban.solver.basics.destination import Destination
from tuigrid.games.sokoban.solver.basics.layout import Layout
from tuigrid.games.sokoban.solver.basics.storage import zeros
from tuigrid.games.sokoban.solver.pruning.deadlocks import Deadlocks


class Fence:
    """PI-corral pruning, for pushes.

    If a corral has work left, and every possible first push of its fence goes inwards and can be
    made now, then some solution with the fewest pushes starts with one of them.
    """

    def __init__(self, destination: Destination, deadlocks: Deadlocks) -> None:
        self._destination, self._deadlocks = destination, deadlocks
        self._inside, self._chosen = zeros(destination.floor.size), zeros(destination.floor.size)
        self._boxes = zeros(destination.count)
        self._count = self._stamp = self.choice = 0
        self._has_work = False

    def choose(self, layout: Layout) -> None:
        """Pick the corral with the fewest pushes, or leave `choice` 0. Needs the regions."""
        self.choice = 0
        fewest = 4 * layout.count + 1
        for region in range(1, layout.regions if self._destination.sign < 0 else 0):
            pushes = self._pushes_into(layout, region)
            if 0 <= pushes < fewest:
                fewest = pushes
                self.choice = self._stamp
                for i in range(self._count):
                    self._chosen[self._boxes[i]] = self._stamp

    def allows(self, box: int) -> bool:
        return not self.choice or self._chosen[box] == self.choice

    def _pushes_into(self, layout: Layout, region: int) -> int:
        """Grow a corral by whatever hinders its fence. -1 if a fence box can go elsewhere."""
        floor = self._destination.floor
        self._stamp += 1
        self._count = 0
        self._has_work = False
        self._take_in(layout, layout.walked[layout.region_start[region]])
        pushes = done = 0
        while done < self._count:
            box = self._boxes[done]
            done += 1
            for side in range(4):
                stand, to = box + floor.step[side], box - floor.step[side]
                if floor.wall[stand] or not self._deadlocks.live[to]:
                    continue
                if self._inside[stand] == self._stamp:
                    continue
                if layout.solid[to] and self._inside[to] == self._stamp:
                    continue
                if layout.mark[stand] != layout.home:
                    self._take_in(layout, stand)
                elif layout.mark[to] == layout.home:
                    return -1
                else:
                    pushes += not layout.solid[to]
                    self._take_in(layout, to)
        return pushes if self._has_work else -1

    def _take_in(self, layout: Layout, square: int) -> None:
        """Add a box, or a whole region with the boxes round it."""
        floor = self._destination.floor
        if layout.solid[square]:
            self._take_box(square)
        elif self._inside[square] != self._stamp:
            region = layout.mark[square] - layout.home
            floor.budget.spend(layout.region_size(region))
            for i in range(layout.region_start[region], layout.region_start[region + 1]):
                inner = layout.walked[i]
                self._inside[inner] = self._stamp
                self._has_work |= self._destination.is_target[inner] != 0
                for side in range(4):
                    near = inner + floor.step[side]
                    if layout.solid[near] and not floor.wall[near]:
                        self._take_box(near)

    def _take_box(self, box: int) -> None:
        if self._inside[box] != self._stamp:
            self._inside[box] = self._stamp
            if self._deadlocks.live[box]:
                self._boxes[self._count] = box
                self._count += 1
            self._has_work |= not self._destination.is_target[box]
