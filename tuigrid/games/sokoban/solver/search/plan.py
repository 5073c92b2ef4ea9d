"""A packing plan, and how far a position has got with it."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from tuigrid.games.sokoban.solver.basics.destination import Destination
from tuigrid.games.sokoban.solver.basics.hauls import Hauls
from tuigrid.games.sokoban.solver.basics.layout import Layout
from tuigrid.games.sokoban.solver.basics.storage import zeros

_NO_LIMIT = 1 << 40


class Plan:
    """Steps that fill the targets: each brings a box to a square, from a parking place or anywhere.

    Anywhere is square 0, and such a step is a delivery. The first `loose` steps may come in any
    order. Each step belongs to one of the `rooms`, numbered from 0, and only the order within a
    room counts. A position's stage is the most steps whose result it contains. A box is stranded
    if the plan would wall it off before a delivery could use it.
    """

    def __init__(
        self,
        destination: Destination,
        steps: Sequence[tuple[int, int]],
        loose: int,
        rooms: Sequence[int],
    ) -> None:
        self._destination = destination
        self.length = len(steps)
        self._source = array("q", [source for source, _ in steps])
        self.to = array("q", [to for _, to in steps])
        size, count = self._destination.floor.size, max(rooms, default=0) + 1
        self._rooms = count
        self._room_at = zeros(size)
        self._rank = zeros(self.length)  # a step's place in its room, from 1
        # For each room:
        self._loose = zeros(count)
        self._missing = zeros(count)
        self._gap = zeros(count)
        self._without = zeros(count)  # its stage without the lifted box
        self._reached = zeros(count)  # its stage in the position last measured
        for step in range(self.length):
            room = self._room_at[self.to[step]] = rooms[step]
            self._reached[room] += 1
            self._rank[step] = self._reached[room]
            self._loose[room] += step < loose
        self._last_use = zeros(size)  # the stage after the last delivery that can start there
        self._stage_with = zeros(size)
        self._is_packed = zeros(size)
        self._excess = zeros(self.length + 2)
        self._stage_without = 0
        self._stamp = 0
        self._find_last_uses()

    def _find_last_uses(self) -> None:
        packed = Layout(self._destination.floor, self._destination.count)
        hauls = Hauls(packed)
        for step in range(self.length):
            if self._source[step]:
                packed.move(packed.index(self._source[step]), self.to[step])
                continue
            hauls.begin()
            hauls.start(self.to[step], hauls.open_sides(self.to[step]))
            hauls.spread(-self._destination.sign, _NO_LIMIT)
            for haul in range(hauls.count):
                self._last_use[hauls.to[haul]] = step + 1
            packed.add(self.to[step])

    def measure(self, layout: Layout) -> int:
        """A position's stage."""
        self.lift(layout, 0)
        for room in range(self._rooms):
            self._reached[room] = self._without[room]
        return self._stage_without

    def lift(self, layout: Layout, box: int) -> None:
        """Get ready for `stage`, for the box on a square to go elsewhere."""
        self._stamp += self.length + 1
        for room in range(self._rooms):
            self._missing[room] = self._gap[room] = self._without[room] = 0
        for step in range(self.length):
            source, to = self._source[step], self.to[step]
            room, rank = self._room_at[to], self._rank[step]
            if to == box or not layout.solid[to]:
                self._missing[room] += 1
                self._gap[room] ^= to
            if source and (source == box or not layout.solid[source]):
                self._missing[room] -= 1
                self._gap[room] ^= source
            if rank <= self._loose[room] or self._missing[room] == 0:
                self._without[room] = rank - self._missing[room]
            elif self._missing[room] == 1:
                self._stage_with[self._gap[room]] = self._stamp + rank
        self._stage_without = 0
        for room in range(self._rooms):
            self._stage_without += self._without[room]
        for step in range(self.length):
            to = self.to[step]
            room = self._room_at[to]
            if self._rank[step] <= self._loose[room] and self._without[room] < self._loose[room]:
                stage = self._stamp + self._without[room] + 1
                self._stage_with[to] = max(self._stage_with[to], stage)
        layout.floor.budget.spend(self.length)

    def stage(self, to: int) -> int:
        """The stage with the lifted box on a square."""
        gain = self._stage_with[to] - self._stamp - self._without[self._room_at[to]]
        return self._stage_without + max(gain, 0)

    def count_stranded(self, layout: Layout, box: int, to: int, gain: int) -> int:
        """After `measure`: the count with the box of one square on another, or on none for 0.

        That makes a `gain` in the stage.
        """
        self._stamp += self.length + 1
        self._reached[self._room_at[to]] += gain
        self._excess[0] = 0
        for step in range(self.length):
            room = self._room_at[self.to[step]]
            is_done = self._rank[step] <= max(self._reached[room], self._loose[room])
            if is_done:
                self._is_packed[self._source[step]] = 0
                self._is_packed[self.to[step]] = self._stamp
            self._excess[step + 1] = 0 if is_done or self._source[step] else -1
        self._reached[self._room_at[to]] -= gain
        for i in range(layout.count):
            square = to if layout.boxes[i] == box else layout.boxes[i]
            if square and self._is_packed[square] != self._stamp:
                self._excess[self._last_use[square]] += 1
        for step in range(self.length):
            self._excess[step + 1] += self._excess[step]
        for step in range(self.length - 1, -1, -1):
            self._excess[step] = max(self._excess[step], self._excess[step + 1])
        layout.floor.budget.spend(2 * self.length)
        return max(self._excess[0], 0)

    def stranded(self, to: int) -> int:
        """After `count_stranded` with the box on no square: the count with it on this one."""
        if self._is_packed[to] == self._stamp:
            return max(self._excess[0], 0)
        return max(self._excess[0], self._excess[self._last_use[to]] + 1, 0)
