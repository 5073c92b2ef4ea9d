"""Frozen boxes, and targets that the other boxes can no longer all reach."""

from __future__ import annotations

from tuigrid.games.sokoban.solver.basics.destination import Destination
from tuigrid.games.sokoban.solver.basics.groups import Groups
from tuigrid.games.sokoban.solver.basics.layout import Layout
from tuigrid.games.sokoban.solver.basics.storage import Column, Index, zeros

_LARGEST_MATCHING = 128
_CACHED_NUMBERS = 1 << 22


class Thaw:
    """Finds the boxes that can never move, by taking away in turn each one that can."""

    def __init__(self, destination: Destination) -> None:
        self._destination = destination
        self.frozen = zeros(destination.count)
        self.count = 0
        self._thawed = zeros(destination.floor.size)
        self._opened = zeros(destination.floor.area + 1)
        self._stamp = 0

    def is_dead(self, layout: Layout) -> bool:
        """Whether a box is frozen off target. Needs the layout's regions."""
        destination = self._destination
        self._stamp += 1
        self._opened[0] = self._stamp
        left = 0
        for i in range(layout.count):
            if layout.boxes[i]:
                self.frozen[left] = layout.boxes[i]
                left += 1
        self.count = left + 1
        while left < self.count:
            self.count = left
            left = 0
            for i in range(self.count):
                if not self._thaws(layout, self.frozen[i]):
                    self.frozen[left] = self.frozen[i]
                    left += 1
            destination.floor.budget.spend(2 * self.count)
        for i in range(left):  # noqa: SIM110 - a generator is slow in C
            if not destination.is_target[self.frozen[i]]:
                return True
        return False

    def _thaws(self, layout: Layout, box: int) -> bool:
        destination = self._destination
        for side in range(4):
            step = destination.floor.step[side]
            stand, to = box + step, box + destination.sign * step
            needed = to if destination.sign < 0 else to + step
            if destination.distance[to] < 0:
                continue
            if layout.solid[stand]:
                if self._thawed[stand] != self._stamp:
                    continue
            elif self._opened[layout.mark[stand] - layout.home] != self._stamp:
                continue
            if not layout.solid[needed] or self._thawed[needed] == self._stamp:
                self._thawed[box] = self._stamp
                for way in range(4):
                    near = box + destination.floor.step[way]
                    if not layout.solid[near]:
                        self._opened[layout.mark[near] - layout.home] = self._stamp
                return True
        return False


class Reach:
    """Which targets a box could get to from each square, if some boxes were walls.

    `masks` has a bit for each target. Beyond 62 targets they share bits, which can hide a
    deadlock but never invents one.
    """

    def __init__(self, destination: Destination) -> None:
        size = destination.floor.size
        self._destination = destination
        self.walls = Layout(destination.floor, destination.count + 1)
        self._groups = Groups(self.walls)
        self.masks = zeros(size)
        self._by_side = zeros(4 * size)
        self._shape = zeros(size)
        self._queue = zeros(destination.floor.area + 1)
        self._waiting = zeros(size)

    def compute(self) -> None:
        """Spread the targets' bits backwards, round the boxes of `walls`."""
        destination, walls = self._destination, self.walls
        floor = destination.floor
        self._groups.update()
        for i in range(floor.area):
            square = floor.squares[i]
            self.masks[square] = 0
            self._shape[square] = -1
            for side in range(4):
                self._by_side[4 * square + side] = 0
        head = tail = 0
        for i in range(destination.count):
            square = destination.targets[i]
            self.masks[square] = _bit(i)
            if not walls.solid[square]:
                for side in range(4):
                    if not walls.solid[square + floor.step[side]]:
                        self._by_side[4 * square + side] = _bit(i)
                self._waiting[square] = 1
                self._queue[tail] = square
                tail += 1
        while head != tail:
            square = self._queue[head]
            head = head + 1 if head < floor.area else 0
            self._waiting[square] = 0
            for side in range(4):
                bits = self._by_side[4 * square + side]
                source = square - destination.sign * floor.step[side]
                if not bits or walls.solid[source] or walls.solid[source + floor.step[side]]:
                    continue
                if not bits & ~self._by_side[4 * source + side]:
                    continue
                if self._shape[source] < 0:
                    self._shape[source] = self._groups.shape(source)
                for other in range(4):
                    if self._shape[source] >> (4 * side + other) & 1:
                        self._by_side[4 * source + other] |= bits
                self.masks[source] |= bits
                if not self._waiting[source]:
                    self._waiting[source] = 1
                    self._queue[tail] = source
                    tail = tail + 1 if tail < floor.area else 0
            floor.budget.spend(6)


def _bit(target: int) -> int:
    one = 1
    return one << target % 62


class Deadlocks:
    """Tests a position for frozen boxes off target, then matches the rest with targets.

    Afterwards `live` is zero wherever a box would be lost, and on the frozen boxes. A box that has
    been taken away must still be matched: list the targets that it could reach first in `options`.
    """

    def __init__(self, destination: Destination) -> None:
        self._destination = destination
        self.thaw = Thaw(destination)
        self.live_array = zeros(destination.floor.size)
        self.live = self.live_array
        self._reach = Reach(destination)
        self._loaded = -1
        self._known = Index(destination.floor.budget)
        self._tables = Column(destination.floor.budget)
        self._holder = zeros(destination.count)
        self._tried = zeros(destination.count)
        self._held = zeros(destination.count)
        self._waiting = zeros(destination.count)
        self._bits = zeros(destination.count)
        for target in range(self._destination.count):
            self._bits[target] = _bit(target)
        self._attempt = 0
        self.options = zeros(destination.count)
        self.gone_count = 0

    def is_dead(self, layout: Layout) -> bool:
        """Needs the layout's regions."""
        if self.thaw.is_dead(layout):
            return True
        key = 0
        for i in range(self.thaw.count):
            key ^= layout.floor.keys[self.thaw.frozen[i]]
        if key != self._loaded:
            self._load_live(key)
        return not self._can_match(layout)

    def _load_live(self, key: int) -> None:
        floor = self._destination.floor
        self._loaded = key
        table = self._known.get(key)
        if table < 0:
            if self._tables.length > _CACHED_NUMBERS:
                self._tables.length = 0
                self._known = Index(floor.budget)
            walls = self._reach.walls
            walls.clear()
            for i in range(self.thaw.count):
                walls.add(self.thaw.frozen[i])
            self._reach.compute()
            for i in range(self.thaw.count):
                self._reach.masks[self.thaw.frozen[i]] = 0
            table = self._tables.extend(floor.area)
            self._known.put(key, table)
            for i in range(floor.area):
                self._tables.data[table + i] = self._reach.masks[floor.squares[i]]
        for i in range(floor.area):
            self.live[floor.squares[i]] = self._tables.data[table + i]
        floor.budget.spend(floor.area >> 2)

    def _can_match(self, layout: Layout) -> bool:
        destination = self._destination
        count = self.gone_count
        for i in range(layout.count):
            box = layout.boxes[i]
            if box and self.live[box]:
                self.options[count] = self.live[box]
                count += 1
            elif box and not destination.is_target[box]:
                return False
        if destination.count > _LARGEST_MATCHING:
            return True
        for target in range(destination.count):
            self._holder[target] = -1 if self.live[destination.targets[target]] else -2
        # Most boxes can keep the target that they had last time.
        for box in range(count):
            target = self._held[box]
            if self._holder[target] == -1 and self.options[box] & self._bits[target]:
                self._holder[target] = box
                self._waiting[box] = 0
            else:
                self._waiting[box] = 1
        destination.floor.budget.spend(count)
        for box in range(count):
            self._attempt += 1
            if self._waiting[box] and not self._place(box):
                return False
        return True

    def _place(self, box: int) -> bool:
        """Find a box a target, moving others along. Holder -1 is nobody, and -2 a frozen box."""
        count = self._destination.count
        self._destination.floor.budget.spend(count >> 2)
        for target in range(count):
            if self._holder[target] == -1 and self.options[box] & self._bits[target]:
                self._holder[target] = box
                self._held[box] = target
                return True
        for target in range(count):
            if self._holder[target] < 0 or self._tried[target] == self._attempt:
                continue
            if self.options[box] & self._bits[target]:
                self._tried[target] = self._attempt
                if self._place(self._holder[target]):
                    self._holder[target] = box
                    self._held[box] = target
                    return True
        return False
