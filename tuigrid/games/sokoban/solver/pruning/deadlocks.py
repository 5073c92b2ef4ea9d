"""Frozen boxes, and targets that the other boxes can no longer all reach."""

from __future__ import annotations

from array import array

from tuigrid.games.sokoban.solver.basics.destination import Destination
from tuigrid.games.sokoban.solver.basics.hauls import Hauls
from tuigrid.games.sokoban.solver.basics.layout import Layout
from tuigrid.games.sokoban.solver.basics.storage import Column, Index, zeros

_LARGEST_MATCHING = 128
_BITS = 62  # further targets share these, which can hide a deadlock but never invents one
_CACHED_NUMBERS = 1 << 22


class Thaw:
    """Finds the boxes that can never move, by taking away in turn each one that can."""

    def __init__(self, destination: Destination) -> None:
        self._destination = destination
        self.frozen = zeros(destination.count)
        self.count = self._stamp = 0
        self._thawed = zeros(destination.floor.size)
        self._opened = zeros(destination.floor.area + 1)

    def is_dead(self, layout: Layout) -> bool:
        """Whether a box is frozen off target, or the player shut out. Needs the regions."""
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
        for i in range(left):
            if not destination.is_target[self.frozen[i]]:
                return True
        if layout.solid[destination.player]:
            return False
        return self._opened[layout.mark[destination.player] - layout.home] != self._stamp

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


class Deadlocks:
    """Tests a position for frozen boxes off target, then matches the rest with targets.

    Afterwards `live` has a bit for each target that a box could get to from a square. It is zero
    under the boxes that must stay. A box that has been taken away must still be matched: list the
    targets that it could reach first in `options`.
    """

    def __init__(self, destination: Destination) -> None:
        self._destination = destination
        self.thaw = Thaw(destination)
        self.live_array = zeros(destination.floor.size)
        self.live = self.live_array
        self._walls = Layout(destination.floor, destination.count)
        self._hauls = Hauls(self._walls)
        self._loaded = -1
        self._known = Index(destination.floor.budget)
        self._tables = Column(destination.floor.budget)
        self._holder, self._tried = zeros(destination.count), zeros(destination.count)  # by target
        self._held, self._waiting = zeros(destination.count), zeros(destination.count)  # by box
        self._bits = array("q", [1 << target % _BITS for target in range(destination.count)])
        self.options = zeros(destination.count)
        self.gone_count = self._attempt = 0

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
            self._find_live()
            table = self._tables.extend(floor.area)
            self._known.put(key, table)
            for i in range(floor.area):
                self._tables.data[table + i] = self.live[floor.squares[i]]
        for i in range(floor.area):
            self.live[floor.squares[i]] = self._tables.data[table + i]
        floor.budget.spend(floor.area >> 2)

    def _find_live(self) -> None:
        """Haul a box back from each target, round the boxes that must stay."""
        destination, hauls = self._destination, self._hauls
        self._wall_off_unfillable()
        for i in range(destination.floor.area):
            self.live[destination.floor.squares[i]] = 0
        searches = min(destination.count, _BITS) if destination.count <= _LARGEST_MATCHING else 1
        for first in range(searches):
            hauls.lead_to(destination.targets, first, searches, destination.sign)
            for haul in range(hauls.count):
                self.live[hauls.to[haul]] |= self._bits[first]

    def _wall_off_unfillable(self) -> None:
        """Fill every target, then empty in turn each that a box could have entered last.

        No box can ever enter the rest, so the matching fails unless boxes stand on them now.
        """
        destination, walls = self._destination, self._walls
        walls.clear()
        for i in range(self.thaw.count):
            walls.add(self.thaw.frozen[i])
        for i in range(destination.count):
            if not walls.solid[destination.targets[i]]:
                walls.add(destination.targets[i])
        before = 0
        while walls.count != before:
            before = walls.count
            for i in range(before - 1, self.thaw.count - 1, -1):
                for side in range(4):
                    step = destination.floor.step[side]
                    stand = walls.boxes[i] + step
                    other = stand + step if destination.sign < 0 else stand - 2 * step
                    if not (walls.solid[stand] or walls.solid[other]):
                        walls.remove(i)
                        break
            destination.floor.budget.spend(4 * before)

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
            self._waiting[box] = 1
            if self._holder[target] == -1 and self.options[box] & self._bits[target]:
                self._holder[target], self._waiting[box] = box, 0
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
                self._holder[target], self._held[box] = box, target
                return True
        for target in range(count):
            if self._holder[target] < 0 or self._tried[target] == self._attempt:
                continue
            if self.options[box] & self._bits[target]:
                self._tried[target] = self._attempt
                if self._place(self._holder[target]):
                    self._holder[target], self._held[box] = box, target
                    return True
        return False
