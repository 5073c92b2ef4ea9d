# cython: auto_pickle=False
"""A packing plan, how far a position has got with it, and which boxes stand in each other's way."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from tuigrid.games.sokoban.solver.course import Course
from tuigrid.games.sokoban.solver.deadlocks import Reach
from tuigrid.games.sokoban.solver.hauls import Hauls
from tuigrid.games.sokoban.solver.layout import Layout
from tuigrid.games.sokoban.solver.storage import Column, zeros

_NO_LIMIT = 1 << 40


class Plan:
    """Steps that fill the targets: each brings a box to a square, from a parking place or anywhere.

    Anywhere is square 0, and such a step is a delivery. The first `loose` steps may come in any
    order. A position's stage is the most steps whose result it contains. A box is stranded if the
    plan would wall it off before a delivery could use it.
    """

    def __init__(self, course: Course, steps: Sequence[tuple[int, int]], loose: int) -> None:
        self._course = course
        self.length = len(steps)
        self._loose = loose
        self._source = array("q", [source for source, _ in steps])
        self.to = array("q", [to for _, to in steps])
        size = self._course.floor.size
        self._last_use = zeros(size)  # the stage after the last delivery that can start there
        self._stage_with = zeros(size)
        self._is_packed = zeros(size)
        self._excess = zeros(self.length + 2)
        self._stage_without = 0
        self._stamp = 0
        self._find_last_uses()

    def _find_last_uses(self) -> None:
        packed = Layout(self._course.floor, self._course.count)
        hauls = Hauls(packed)
        for step in range(self.length):
            if self._source[step]:
                packed.move(packed.index(self._source[step]), self.to[step])
                continue
            packed.group(-1)
            hauls.begin()
            hauls.start(self.to[step], hauls.open_sides(self.to[step]))
            hauls.spread(-self._course.sign, _NO_LIMIT)
            for haul in range(hauls.count):
                self._last_use[hauls.to[haul]] = step + 1
            packed.add(self.to[step])

    def lift(self, layout: Layout, box: int) -> None:
        """Get ready for `stage`, for the box on a square to go elsewhere."""
        self._stamp += self.length + 1
        missing = gap = best = 0
        for step in range(self.length):
            source, to = self._source[step], self.to[step]
            if to == box or not layout.solid[to]:
                missing += 1
                gap ^= to
            if source and (source == box or not layout.solid[source]):
                missing -= 1
                gap ^= source
            if step + 1 == self._loose:
                best = self._loose - missing
                for early in range(self._loose):
                    self._stage_with[self.to[early]] = self._stamp + best + 1
            elif step >= self._loose and missing == 0:
                best = step + 1
            elif step >= self._loose and missing == 1:
                self._stage_with[gap] = self._stamp + step + 1
        self._stage_without = best
        layout.floor.budget.spend(self.length)

    def stage(self, to: int) -> int:
        """The stage with the lifted box on a square."""
        return max(self._stage_without, self._stage_with[to] - self._stamp)

    def count_stranded(self, layout: Layout, stage: int, box: int, to: int) -> int:
        """How many are stranded with the box of one square on another, or on none if that is 0."""
        self._stamp += self.length + 1
        for step in range(max(stage, self._loose)):
            self._is_packed[self._source[step]] = 0
            self._is_packed[self.to[step]] = self._stamp
        for step in range(self.length + 1):
            self._excess[step] = 0
        for i in range(layout.count):
            square = to if layout.boxes[i] == box else layout.boxes[i]
            if square and self._is_packed[square] != self._stamp:
                self._excess[self._last_use[square]] += 1
        for step in range(self.length):
            delivers = step >= stage and step >= self._loose and not self._source[step]
            self._excess[step + 1] += self._excess[step] - delivers
        for step in range(self.length - 1, -1, -1):
            self._excess[step] = max(self._excess[step], self._excess[step + 1])
        layout.floor.budget.spend(2 * self.length)
        return max(self._excess[0], 0)

    def stranded(self, to: int) -> int:
        """After `count_stranded` with the box on no square: the count with it on this one."""
        if self._is_packed[to] == self._stamp:
            return max(self._excess[0], 0)
        return max(self._excess[0], self._excess[self._last_use[to]] + 1, 0)


class Blockers:
    """Pairs of squares where a box on one keeps a box on the other from some target."""

    def __init__(self, course: Course) -> None:
        self._course = course
        size = self._course.floor.size
        self._pairs = Column(self._course.floor.budget)
        self._first = zeros(size + 1)
        self._free = zeros(size)
        self._counted = zeros(self._course.count)
        self.clashes = zeros(size)
        self._find_pairs()

    def _find_pairs(self) -> None:
        course = self._course
        floor = course.floor
        reach = Reach(course)
        reach.compute()
        for square in range(floor.size):
            if not course.is_target[square]:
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
