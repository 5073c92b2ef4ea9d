"""Where the boxes are going, pushed to the goals or pulled to the start, and how far that is."""

from __future__ import annotations

from array import array
from collections.abc import Iterable

from tuigrid.games.sokoban.solver.basics.hauls import Hauls
from tuigrid.games.sokoban.solver.basics.layout import Floor, Layout
from tuigrid.games.sokoban.solver.basics.storage import Column, zeros

_FAR = 1 << 30
_LARGEST_TABLE = 1 << 19


class Destination:
    """`distance` counts the pushes, or pulls, from a square to the nearest target on a bare floor.

    It is -1 on a dead square. `sign` is -1 for pushing and 1 for pulling. Pulls must also bring
    the player back to his square at the start, which is `player`. For pushes that is 0.
    """

    def __init__(self, floor: Floor, sign: int, targets: Iterable[int], player: int = 0) -> None:
        self.floor, self.sign, self.player = floor, sign, player
        self.targets = array("q", sorted(targets))
        self.count = len(self.targets)
        self.is_target = zeros(floor.size)
        self.key = 0
        for i in range(self.count):
            self.is_target[self.targets[i]] = 1
            self.key ^= self.floor.keys[self.targets[i]]
        self.hauls = Hauls(Layout(floor, 0))
        self.distance = array("q", [-1]) * floor.size
        self.hauls.lead_to(self.targets, 0, 1, sign)
        for haul in range(self.hauls.count - 1, -1, -1):
            self.distance[self.hauls.to[haul]] = self.hauls.length[haul]


class Matching:
    """The least total distance when each box has a target of its own: the Hungarian method.

    It is repaired for just the boxes that moved since it was last asked. Where a table of all
    distances would be too large, each box counts its nearest target.
    """

    def __init__(self, destination: Destination) -> None:
        self._destination = destination
        count = self._destination.count
        self._exact = count * self._destination.floor.size <= _LARGEST_TABLE
        self._table = Column(destination.floor.budget)
        self.hopeless = _FAR
        self._lifted = 0
        self._square = zeros(count)
        self._holder = array("q", [-1]) * (count + 1)
        self._box_price, self._target_price = zeros(count), zeros(count + 1)
        self._slack, self._via, self._used = zeros(count + 1), zeros(count + 1), zeros(count + 1)
        if self._exact:
            self._fill_table()

    def _fill_table(self) -> None:
        destination, hauls = self._destination, self._destination.hauls
        self._table.extend(destination.count * destination.floor.size)
        for place in range(self._table.length):
            self._table.data[place] = _FAR
        for target in range(destination.count):
            hauls.lead_to(destination.targets, target, destination.count, destination.sign)
            for haul in range(hauls.count - 1, -1, -1):
                self._table.data[hauls.to[haul] * destination.count + target] = hauls.length[haul]

    def cost(self, layout: Layout) -> int:
        """At least `hopeless` if the boxes cannot all be matched."""
        count = self._destination.count
        total = 0
        if not self._exact:
            for box in range(count):
                self._square[box] = layout.boxes[box]
                distance = self._destination.distance[layout.boxes[box]]
                total += distance if distance >= 0 else _FAR
            return total
        for target in range(count):
            box = self._holder[target]
            if box >= 0 and self._square[box] != layout.boxes[box]:
                self._holder[target] = -1
        for box in range(count):
            if self._square[box] != layout.boxes[box]:
                self._square[box] = layout.boxes[box]
                self._assign(box)
        for target in range(count):
            total += self._table.data[self._square[self._holder[target]] * count + target]
        return total

    def price_at(self, square: int) -> int:
        """After `cost`: the dual price of a box there. Its changes bound those of the cost."""
        if not self._exact:
            return self._destination.distance[square]
        count, least = self._destination.count, _FAR
        for target in range(count):
            distance = self._table.data[square * count + target]
            least = min(least, distance - self._target_price[target])
        return least

    def lift(self, box: int) -> None:
        """After `cost`: find what it costs each other box to exchange targets with this one."""
        count = self._destination.count
        self._lifted = box
        if not self._exact:
            return
        own = 0
        while self._holder[own] != box:
            own += 1
        now = self._table.data[self._square[box] * count + own]
        for target in range(count):
            row = self._square[self._holder[target]] * count
            self._slack[target] = self._table.data[row + own] - self._table.data[row + target] - now
        self._destination.floor.budget.spend(count >> 1)

    def change(self, to: int) -> int:
        """About how the cost changes with the lifted box on another square.

        The truth lies between the dual prices and the best single exchange. To find it would
        take as long as all else that a position costs.
        """
        destination, count = self._destination, self._destination.count
        if not self._exact:
            if destination.distance[to] < 0:
                return _FAR
            return destination.distance[to] - destination.distance[self._square[self._lifted]]
        destination.floor.budget.effort += count >> 2
        most = least = _FAR << 28
        for target in range(count):
            distance = self._table.data[to * count + target]
            most = min(most, distance + self._slack[target])
            least = min(least, distance - self._target_price[target])
        return min(most, least - self._box_price[self._lifted] + 2)

    def _assign(self, newcomer: int) -> None:
        """Give a box a target along the cheapest chain of exchanges."""
        count = self._destination.count
        for target in range(count + 1):
            self._slack[target] = _FAR << 28
            self._used[target] = 0
        self._holder[count] = newcomer
        self._box_price[newcomer] = 0
        current = count
        while self._holder[current] >= 0:
            self._used[current] = 1
            box = self._holder[current]
            row, price = self._square[box] * count, self._box_price[box]
            least, chosen = _FAR << 28, count
            for target in range(count):
                if not self._used[target]:
                    slack = self._table.data[row + target] - price - self._target_price[target]
                    if slack < self._slack[target]:
                        self._slack[target] = slack
                        self._via[target] = current
                    slack = self._slack[target]
                    if slack < least or (slack == least and self._holder[target] < 0):
                        least, chosen = slack, target
            for target in range(count + 1):
                if self._used[target]:
                    self._box_price[self._holder[target]] += least
                    self._target_price[target] -= least
                else:
                    self._slack[target] -= least
            current = chosen
            self._destination.floor.budget.spend(count)
        while current != count:
            self._holder[current] = self._holder[self._via[current]]
            current = self._via[current]
