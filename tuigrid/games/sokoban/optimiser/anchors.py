"""The arrangements of the boxes along known solutions, and how far another strays from them."""

from __future__ import annotations

from array import array

from tuigrid.games.sokoban.optimiser.walks import Walks
from tuigrid.games.sokoban.solver.basics.destination import Destination, Matching
from tuigrid.games.sokoban.solver.basics.layout import Layout
from tuigrid.games.sokoban.solver.basics.storage import Column, Index, zeros

_FARTHEST_LOOK = 250
_A_STRAY = 1 << 40


class Heights:
    """A height for each square where a box can live, which falls as it is pushed towards a goal.

    The sum over the boxes, less `base`, is never more than the pushes that are left. Each such
    square also has a `word` and a `bit` in a set of squares, which has `words` numbers.
    """

    def __init__(self, destination: Destination, boxes: list[int]) -> None:
        floor = destination.floor
        layout, matching = Layout(floor, len(boxes)), Matching(destination)
        layout.arrange(boxes, 0)
        pushes = matching.cost(layout)
        self.is_goal = destination.is_target
        self.height = zeros(floor.size)
        self.word = zeros(floor.size)
        self.bit = zeros(floor.size)
        self.square = zeros(floor.area + 62)
        self.place_of_bit = zeros(67)  # no two powers of 2 below 2**66 are equal modulo 67
        one = 1
        for place in range(62):
            self.place_of_bit[(one << place) % 67] = place
        live = 0
        for i in range(floor.area):
            square = floor.squares[i]
            if destination.distance[square] >= 0:
                self.height[square] = matching.price_at(square)
                self.word[square] = live // 62
                self.bit[square] = one << live % 62
                self.square[live] = square
                live += 1
        self.words = (live + 61) // 62
        self.base = -pushes
        for box in boxes:
            self.base += self.height[box]


class Anchors:
    """Anchor i is a moment of a solution, and `pushes[i]` leads to anchor i + 1. A last one has 0.

    `cost[i]` is what the solution still costs, and `keyed` finds the cheapest anchor of an
    arrangement. A box *strays* from an anchor if that has none on its square.
    """

    def __init__(self, walks: Walks, heights: Heights, move_cost: int, push_cost: int) -> None:
        self._walks, self._heights = walks, heights
        self._floor = floor = walks.floor
        self._move_cost, self._push_cost = move_cost, push_cost
        self.pushes = Column(floor.budget)
        self.player = Column(floor.budget)
        self.cost = Column(floor.budget)
        self.height = Column(floor.budget)
        self.outlook = Column(floor.budget)
        self.sets = Column(floor.budget)
        self.keyed = Index(floor.budget)
        self._near = zeros(2 * _FARTHEST_LOOK + 1)
        self._near_strays = zeros(2 * _FARTHEST_LOOK + 1)
        self._near_count = 0
        self._changing = zeros(floor.size)
        self._stamp = 0
        self._least = 0
        self._nearest = 0
        self.anchor = 0
        self.strays = 0

    def add(self, pushes: list[int]) -> int:
        """Returns the solution's first anchor."""
        walks, heights, floor = self._walks, self._heights, self._floor
        first = self.pushes.length
        words = heights.words
        row = self.sets.extend(words * (len(pushes) + 1))
        keys = array("q", [0]) * (len(pushes) + 1)
        height = -heights.base
        for box in walks.start_boxes:
            self.sets.data[row + heights.word[box]] |= heights.bit[box]
            keys[0] ^= floor.keys[box]
            height += heights.height[box]
        walks.reset()
        player = walks.start_player
        for i in range(len(pushes)):
            push = pushes[i]
            box = push >> 2
            to = box + floor.step[push & 3]
            self._append(push, player, height)
            self.cost.data[first + i] = walks.make(player, push) * self._move_cost + self._push_cost
            for word in range(words):
                self.sets.data[row + words + word] = self.sets.data[row + word]
            row += words
            self.sets.data[row + heights.word[box]] ^= heights.bit[box]
            self.sets.data[row + heights.word[to]] ^= heights.bit[to]
            keys[i + 1] = keys[i] ^ floor.keys[box] ^ floor.keys[to]
            height += heights.height[to] - heights.height[box]
            player = box
        self._append(0, player, height)
        for i in range(len(pushes), -1, -1):
            if i < len(pushes):
                self.cost.data[first + i] += self.cost.data[first + i + 1]
            known = self.keyed.get(keys[i])
            if known < 0 or self.cost.data[first + i] < self.cost.data[known]:
                self.keyed.put(keys[i], first + i)
        return first

    def _append(self, push: int, player: int, height: int) -> None:
        self.pushes.append(push)
        self.player.append(player)
        self.height.append(height)
        self.cost.append(0)
        self.outlook.append(0)

    def _holds(self, anchor: int, square: int) -> int:
        heights = self._heights
        word = self.sets.data[anchor * heights.words + heights.word[square]]
        return word & heights.bit[square] != 0

    def look_round(self, anchor: int, strays: int) -> None:
        """List the nearest anchors to the boxes of `walks`, given one and the strays from it."""
        self._stamp += 1
        self._near[0] = self._nearest = anchor
        self._near_strays[0] = self._least = strays
        self._near_count = 1
        self._look_along(anchor, strays, 1)
        self._look_along(anchor, strays, -1)
        kept = 0
        for i in range(self._near_count):
            if self._near_strays[i] <= self._least + 1:
                self._near[kept] = self._near[i]
                self._near_strays[kept] = self._near_strays[i]
                kept += 1
        self._near_count = kept

    def _look_along(self, anchor: int, strays: int, way: int) -> None:
        looked = 0
        while looked < _FARTHEST_LOOK and strays <= self._least + 2 and anchor + way >= 0:
            push = self.pushes.data[anchor if way > 0 else anchor - 1]
            if not push:
                break
            box = push >> 2
            to = box + self._floor.step[push & 3]
            strays += way * (self._walks.is_solid(box) - self._walks.is_solid(to))
            anchor += way
            looked += 1
            self._changing[box] = self._changing[to] = self._stamp
            if strays <= self._least + 1:
                self._near[self._near_count] = anchor
                self._near_strays[self._near_count] = strays
                self._near_count += 1
                if strays < self._least or (
                    strays == self._least
                    and self.outlook.data[anchor] < self.outlook.data[self._nearest]
                ):
                    self._least, self._nearest = strays, anchor
        self._floor.budget.effort += looked

    def follow(self, box: int, to: int) -> None:
        """After `look_round`: set the `anchor` and `strays` for one push more.

        Of the anchors with the fewest strays it takes the one with the best `outlook`.
        """
        if self._changing[box] != self._stamp and self._changing[to] != self._stamp:
            self.anchor = anchor = self._nearest
            self.strays = self._least + self._holds(anchor, box) - self._holds(anchor, to)
            return
        best = _A_STRAY << 20
        for i in range(self._near_count):
            anchor = self._near[i]
            strays = self._near_strays[i] + self._holds(anchor, box) - self._holds(anchor, to)
            score = strays * _A_STRAY + self.outlook.data[anchor]
            if score < best:
                best, self.anchor, self.strays = score, anchor, strays
        self._floor.budget.effort += self._near_count
