"""Corrals, the regions that boxes fence off, and proofs that one can never be opened."""

from __future__ import annotations

from tuigrid.games.sokoban.solver.basics.destination import Destination
from tuigrid.games.sokoban.solver.basics.layout import Layout
from tuigrid.games.sokoban.solver.basics.storage import Column, Index, zeros
from tuigrid.games.sokoban.solver.pruning.patterns import Patterns

_OPEN = 0
_SHUT = 1
_UNSURE = 2
_FROZEN_OFF_TARGET = 2
_FIRST_TRY = 12
_LARGEST_FENCE = 24
_FIRST_RETRY = 16
_FIRST_WIDENING = 32
_PROVED = 1 << 60


class Corrals:
    """Proves a corral shut by a small search with only the boxes near it.

    Taking boxes away never makes a level harder, so if these few can neither open the corral nor
    all get onto targets, the position is lost. When pulling, the corral tested is the player's own.
    A search that is stuck meets the same corrals again and again, so those get longer proofs, and
    ones with more boxes. Each proof leaves a pattern.
    """

    def __init__(self, destination: Destination) -> None:
        budget = destination.floor.budget
        self._destination = destination
        self._few = Layout(destination.floor, destination.count)
        self._sides = zeros(_LARGEST_FENCE)
        self._assumed = zeros(destination.floor.size)  # walls, and boxes supposed to be frozen
        for square in range(self._destination.floor.size):
            self._assumed[square] = self._destination.floor.wall[square]
        self._zone = zeros(destination.floor.size)
        self._stamp = 0
        self._searches = 0
        self._kept = zeros(_LARGEST_FENCE)
        self._queue = zeros(destination.floor.area)
        self.patterns = Patterns(destination.floor, _LARGEST_FENCE)
        self._meetings = Index(budget)  # twice the count, plus 1 if it was last found open
        self._visits = Index(budget)  # the last search that saw a position, or _PROVED
        self._stack = Column(budget)
        self._keys = Column(budget)

    def is_dead(self, layout: Layout) -> bool:
        """Needs the layout's regions."""
        if layout.regions == 1:
            return False
        if self.patterns.occur_in(layout):
            return True
        if self._destination.sign > 0:
            return self._is_shut(layout, 0)
        for region in range(1, layout.regions):  # noqa: SIM110 - a generator is slow in C
            if self._is_shut(layout, region):
                return True
        return False

    def _is_shut(self, layout: Layout, region: int) -> bool:
        few = self._few
        self._gather(layout, region)
        if few.count > _LARGEST_FENCE:
            return False
        # To pass over a corral does no harm, so this key can leave out where the player is.
        rough_key = few.key ^ layout.region_size(region)
        met = max(self._meetings.get(rough_key), 0)
        self._meetings.put(rough_key, met + 2)
        was_open = met & 1
        met = (met >> 1) + 1
        if met == 1:
            limit = _FIRST_TRY
        elif met & (met - 1) or met < (_FIRST_WIDENING if was_open else _FIRST_RETRY):
            return False
        elif was_open:
            self._widen(layout, region, met)
            limit = met
        else:
            limit = 4 * met
        outcome = self._search_from_here(limit)
        if outcome == _OPEN:
            self._meetings.put(rough_key, 2 * met + 1)
        elif outcome == _SHUT:
            self._meetings.put(rough_key, 0)
            self._learn(2 * self._keys.length + _FIRST_TRY)
        return outcome == _SHUT

    def _search_from_here(self, limit: int) -> int:
        """`_search`, with the boxes put back after it."""
        few = self._few
        count, player = few.count, few.player
        for i in range(count):
            self._kept[i] = few.boxes[i]
        outcome = self._search(limit)
        few.clear()
        few.player = player
        for i in range(count):
            few.add(self._kept[i])
        return outcome

    def _learn(self, limit: int) -> None:
        """Leave out each box that the proof can do without, the farthest first."""
        few = self._few
        for i in range(few.count - 1, -1, -1):
            box, last = few.boxes[i], few.boxes[few.count - 1]
            few.move(few.count - 1, 0)
            few.count -= 1
            if i < few.count:
                few.move(i, last)
            if self._search_from_here(limit) != _SHUT:
                few.add(box)
        self.patterns.add(few)

    def _widen(self, layout: Layout, region: int, met: int) -> None:
        """Take in the next nearest boxes: more of them, the more often the corral was met."""
        few, floor = self._few, self._destination.floor
        most = few.count
        while met >= _FIRST_WIDENING:
            most += 2
            met >>= 1
        most = min(most, _LARGEST_FENCE)
        tail = layout.region_size(region)
        for i in range(tail):
            self._queue[i] = layout.walked[layout.region_start[region] + i]
        for i in range(few.count):
            self._queue[tail] = few.boxes[i]
            tail += 1
        head = 0
        while head < tail and few.count < most:
            for side in range(4):
                near = self._queue[head] + floor.step[side]
                if floor.wall[near] or self._zone[near] == self._stamp or few.count == most:
                    continue
                if layout.solid[near]:
                    few.add(near)
                elif layout.mark[near] == layout.home and self._destination.sign < 0:
                    continue
                self._zone[near] = self._stamp
                self._queue[tail] = near
                tail += 1
            head += 1
        floor.budget.spend(2 * tail)

    def _gather(self, layout: Layout, region: int) -> None:
        """Lay out the region's fence and the boxes that touch it. Their squares are the zone."""
        few, floor = self._few, self._destination.floor
        few.clear()
        few.player = layout.player
        self._stamp += 1
        for i in range(layout.region_start[region], layout.region_start[region + 1]):
            square = layout.walked[i]
            self._zone[square] = self._stamp
            self._gather_round(layout, square)
        for i in range(few.count):
            self._gather_round(layout, few.boxes[i])
        floor.budget.spend(layout.region_size(region) + 2 * few.count)

    def _gather_round(self, layout: Layout, square: int) -> None:
        floor = self._destination.floor
        for side in range(4):
            near = square + floor.step[side]
            if layout.solid[near] and not self._few.solid[near]:
                self._few.add(near)
                self._zone[near] = self._stamp

    def _search(self, limit: int) -> int:
        """Depth first. A box that leaves the zone unfrozen is taken away."""
        few = self._few
        self._stack.length = 0
        self._keys.length = 0
        self._searches += 1
        self._save(few.player)
        while self._stack.length:
            self._restore()
            key = few.walk()
            if self._visits.get(key) >= self._searches:
                continue
            self._visits.put(key, self._searches)
            if self._is_open():
                return _OPEN
            if self._keys.append(key) >= limit:
                return _UNSURE
            self._save_moves()
        for i in range(self._keys.length):
            self._visits.put(self._keys.data[i], _PROVED)
        return _SHUT

    def _is_open(self) -> bool:
        few = self._few
        placed = 0
        for i in range(few.count):
            placed += self._destination.is_target[few.boxes[i]]
        if placed == few.count:
            return True
        return few.walked_count + few.count >= few.floor.area

    def _save_moves(self) -> None:
        """To have a box taken away is as good as any other move, so it is then the only one."""
        few, destination = self._few, self._destination
        top = self._stack.length
        for i in range(few.count):
            self._sides[i] = few.reached_sides(few.boxes[i])
        for i in range(few.count):
            box = few.boxes[i]
            for side in range(4):
                step = destination.floor.step[side]
                to = box + destination.sign * step
                if not self._sides[i] >> side & 1 or few.solid[to] or destination.distance[to] < 0:
                    continue
                if destination.sign > 0 and few.solid[to + step]:
                    continue
                few.move(i, to)
                if destination.sign > 0 or self._freeze(to, 0) < _FROZEN_OFF_TARGET:
                    if self._zone[to] != self._stamp:
                        few.move(i, 0)
                        self._stack.length = top
                        self._save(to + step)
                        return
                    self._save(to + step)
                few.move(i, box)

    def _freeze(self, box: int, depth: int) -> int:
        """0 if a box may yet be pushed, else 1, or 2 if one that is frozen is off target."""
        few, destination = self._few, self._destination
        worst = 1 if destination.is_target[box] else _FROZEN_OFF_TARGET
        self._assumed[box] = 1
        for axis in range(2):
            one, other = box + destination.floor.step[axis], box - destination.floor.step[axis]
            if self._assumed[one] or self._assumed[other]:
                continue
            if destination.distance[one] < 0 and destination.distance[other] < 0:
                continue
            held = self._freeze(one, depth + 1) if few.solid[one] and depth < 5 else 0
            if not held and few.solid[other] and depth < 5:
                held = self._freeze(other, depth + 1)
            if not held:
                worst = 0
                break
            worst = max(worst, held)
        self._assumed[box] = 0
        return worst

    def _save(self, player: int) -> None:
        few = self._few
        top = self._stack.extend(_LARGEST_FENCE + 2)
        count = 0
        for i in range(few.count):
            if few.boxes[i]:
                self._stack.data[top + 2 + count] = few.boxes[i]
                count += 1
        self._stack.data[top] = player
        self._stack.data[top + 1] = count

    def _restore(self) -> None:
        self._stack.length -= _LARGEST_FENCE + 2
        top = self._stack.length
        self._few.clear()
        self._few.player = self._stack.data[top]
        for i in range(self._stack.data[top + 1]):
            self._few.add(self._stack.data[top + 2 + i])
