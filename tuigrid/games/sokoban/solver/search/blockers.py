"""Which boxes stand in each other's way."""

from __future__ import annotations

from tuigrid.games.sokoban.solver.basics.destination import Destination
from tuigrid.games.sokoban.solver.basics.layout import Layout
from tuigrid.games.sokoban.solver.basics.storage import Column, zeros
from tuigrid.games.sokoban.solver.pruning.deadlocks import Reach


class Blockers:
    """Pairs of squares where a box on one keeps a box on the other from some target."""

    def __init__(self, destination: Destination) -> None:
        self._destination = destination
        size = self._destination.floor.size
        self._pairs = Column(self._destination.floor.budget)
        self._first = zeros(size + 1)
        self._free = zeros(size)
        self._counted = zeros(self._destination.count)
        self.clashes = zeros(size)
        self._find_pairs()

    def _find_pairs(self) -> None:
        destination = self._destination
        floor = destination.floor
        reach = Reach(destination)
        reach.compute()
        for square in range(floor.size):
            if not destination.is_target[square]:
                self._free[square] = reach.masks[square]
        blocks = Column(floor.budget)
        blocks.extend(floor.area * floor.area)
        for i in range(floor.area):
            if self._free[floor.squares[i]]:
                reach.walls.clear()
                reach.walls.add(floor.squares[i])
                reach.compute()
                for j in range(floor.area):
                    square = floor.squares[j]
                    if i != j and self._free[square] & ~reach.masks[square]:
                        blocks.data[i * floor.area + j] += 1
                        blocks.data[j * floor.area + i] += 1
        for i in range(floor.area):
            self._first[floor.squares[i]] = self._pairs.length
            for j in range(floor.area):
                if blocks.data[i * floor.area + j]:
                    self._pairs.append(floor.squares[j])
            self._first[floor.squares[i] + 1] = self._pairs.length

    def count(self, layout: Layout) -> int:
        """The pairs among a layout's boxes. `clashes` then has those that each square is in."""
        total = 0
        for i in range(layout.count):
            self.shift(self._counted[i], layout.boxes[i])
            self._counted[i] = layout.boxes[i]
        for i in range(layout.count):
            total += self.clashes[layout.boxes[i]]
        return total >> 1

    def shift(self, source: int, to: int) -> None:
        """Move a box in `clashes`. Square 0 is nowhere."""
        if source == to:
            return
        for pair in range(self._first[source], self._first[source + 1] if source else 0):
            self.clashes[self._pairs.data[pair]] -= 1
        for pair in range(self._first[to], self._first[to + 1] if to else 0):
            self.clashes[self._pairs.data[pair]] += 1
