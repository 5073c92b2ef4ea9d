"""A trial: a small search with only a few of a position's boxes, which may prove it lost."""

from __future__ import annotations

from tuigrid.games.sokoban.solver.basics.destination import Destination
from tuigrid.games.sokoban.solver.basics.layout import Layout
from tuigrid.games.sokoban.solver.basics.storage import Column, Index, zeros
from tuigrid.games.sokoban.solver.pruning.patterns import Patterns

_FROZEN_OFF_TARGET = 2
_MOST_BOXES = 24
_PROVED = 1 << 60


class Trial:
    """Taking boxes away never makes a level harder, so if these few are lost, the position is.

    They are acquitted if each can get onto a target or out of the zone, or if the corral that they
    fence can be opened. Each proof leaves a pattern, which later trials build on.
    """

    def __init__(self, destination: Destination) -> None:
        self._destination, floor = destination, destination.floor
        self.few = Layout(floor, destination.count)
        self.patterns = Patterns(floor, _MOST_BOXES)
        self.is_acquitted = False
        self._sides = zeros(_MOST_BOXES)
        self._assumed = zeros(floor.size)  # boxes supposed to be frozen
        self._zone = zeros(floor.size)
        self._stamp = self._searches = 0
        self._visits = Index(floor.budget)  # the last search that saw a position, or _PROVED
        self._stack = Column(floor.budget)
        self._keys = Column(floor.budget)

    def begin(self, player: int) -> None:
        self.few.clear()
        self.few.player = player
        self._stamp += 1

    def take_in(self, layout: Layout, square: int) -> None:
        """Add a square to the zone, with its box if it has one."""
        self._zone[square] = self._stamp
        if layout.solid[square]:
            self.few.add(square)

    def has(self, square: int) -> bool:
        return self._zone[square] == self._stamp

    def convicts(self, limit: int) -> bool:
        """Search up to so many positions. If there is no proof, it sets `is_acquitted`."""
        few, self.is_acquitted = self.few, False
        if few.count > _MOST_BOXES or not self._search(limit):
            return False
        limit = 2 * self._keys.length + 12
        for i in range(few.count - 1, -1, -1):  # the farthest box is the first to be spared
            box = few.boxes[i]
            few.remove(i)
            if not self._search(limit):
                few.add(box)
        self.patterns.add(few)
        return True

    def _search(self, limit: int) -> bool:
        """Depth first. Returns whether it ran out of positions, and puts the boxes back."""
        few, is_lost = self.few, True
        self._stack.length = self._keys.length = 0
        self._searches += 1
        self._save(few.player)  # once to put back, and once to search from
        self._save(few.player)
        while is_lost and self._stack.length > _MOST_BOXES + 2:
            self._restore()
            if self.patterns.occur_in(few):
                continue
            key = few.walk()
            if self._visits.get(key) < self._searches:
                self._visits.put(key, self._searches)
                self.is_acquitted = self._is_free()
                is_lost = not self.is_acquitted and self._keys.append(key) < limit
                if is_lost:
                    self._save_moves()
        for i in range(self._keys.length if is_lost else 0):
            self._visits.put(self._keys.data[i], _PROVED)
        self._stack.length = _MOST_BOXES + 2
        self._restore()
        return is_lost

    def _is_free(self) -> bool:
        few, player = self.few, self._destination.player
        placed = 0
        for i in range(few.count):
            placed += self._destination.is_target[few.boxes[i]]
        if placed == few.count and (not player or few.mark[player] == few.home):
            return True
        return few.walked_count + few.count >= few.floor.area

    def _save_moves(self) -> None:
        """A box that leaves the zone alive is taken away. No other move is then worth trying."""
        few, destination = self.few, self._destination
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
                few.player = to + step
                if destination.sign > 0 or self._freeze(to, 0) < _FROZEN_OFF_TARGET:
                    if self.has(to):
                        self._save(to + step)
                    elif not self.patterns.occur_in(few):
                        few.move(i, 0)
                        self._stack.length = top
                        self._save(to + step)
                        return
                few.move(i, box)

    def _freeze(self, box: int, depth: int) -> int:
        """0 if a box may yet be pushed, else 1, or 2 if one that is frozen is off target."""
        few, destination, floor = self.few, self._destination, self._destination.floor
        worst = 1 if destination.is_target[box] else _FROZEN_OFF_TARGET
        self._assumed[box] = 1
        for axis in range(2):
            one, other = box + floor.step[axis], box - floor.step[axis]
            if floor.wall[one] or floor.wall[other] or self._assumed[one] or self._assumed[other]:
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
        few = self.few
        top = self._stack.extend(_MOST_BOXES + 2)
        self._stack.data[top], self._stack.data[top + 1] = player, few.count
        for i in range(few.count):
            self._stack.data[top + 2 + i] = few.boxes[i]

    def _restore(self) -> None:
        self._stack.length -= _MOST_BOXES + 2
        top = self._stack.length
        self.few.clear()
        self.few.player = self._stack.data[top]
        for i in range(self._stack.data[top + 1]):
            if self._stack.data[top + 2 + i]:
                self.few.add(self._stack.data[top + 2 + i])
