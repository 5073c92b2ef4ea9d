"""The cheapest way through the positions near known solutions."""

from __future__ import annotations

from tuigrid.games.sokoban.optimiser.anchors import Anchors, Heights
from tuigrid.games.sokoban.optimiser.settings import Aim, Beam
from tuigrid.games.sokoban.optimiser.walks import Walks
from tuigrid.games.sokoban.solver.basics.storage import Column, Index, zeros

# The numbers kept for an offer, which is a push that may become a node, and then for a node.
_ORIGIN = 0  # its parent and its push
_KEY = 1  # of the boxes alone
_COST = 2
_PLACE = 3  # its anchor, and how many boxes stray from that
_HEIGHT = 4
_RANK = 5  # for an offer; a node's set of boxes begins here
_NEXT = 6
_OFFER_FIELDS = 7

_RANKS = 128
_ALL = 1 << 60


class Vicinity:
    """Dijkstra's search, in which only the most promising few go on at each cost.

    A position is the boxes and the square of the player after a push. Those on the known
    solutions always go on, so `best` is never worse than they are, and may be read at any moment.
    If it ends with `complete` still set, nothing was left out and `best` is the optimum.
    """

    def __init__(self, walks: Walks, heights: Heights, aim: Aim, beam: Beam) -> None:
        self._walks, self._heights = walks, heights
        self._floor = floor = walks.floor
        self._move_cost, self._push_cost = aim
        self._width, self._groups = beam.width, beam.strays
        self._first, self._second, self._per_height = beam.first, beam.second, beam.height
        self._per_stray, self._per_square = beam.stray, beam.distance
        self._noise, self._seed = beam.noise, beam.seed % 50
        self._anchors = Anchors(walks, heights, aim.move, aim.push)
        self._fields = _RANK + self._heights.words
        self._nodes = Column(floor.budget)
        self._seen = Index(floor.budget)
        self._offers = Column(floor.budget)
        self._offers.extend(_OFFER_FIELDS)  # so that 0 can end a list
        self._spare = 0
        self._waiting = Column(floor.budget)  # the list of offers for each first cost
        self._sorted = zeros(_RANKS * (beam.strays + 1))
        self._lowest = zeros(beam.strays + 1)
        self._boxes = zeros(len(walks.start_boxes))
        self._box_count = 0
        self._column = zeros(floor.size)
        self._row = zeros(floor.size)
        for square in range(floor.size):
            self._column[square] = square % self._floor.step[3]
            self._row[square] = square // self._floor.step[3]
        self._least_cost = _ALL
        self._join = 0
        self._join_anchor = 0
        self.complete = True

    def add(self, pushes: list[int]) -> None:
        """A known solution. Every one must be added before `run`."""
        anchors = self._anchors
        first = anchors.add(pushes)
        for anchor in range(first, anchors.cost.length):
            points = self._points(anchors.cost.data[anchor])
            anchors.outlook.data[anchor] = points - self._per_height * anchors.height.data[anchor]
        if anchors.cost.data[first] < self._least_cost:
            self._least_cost, self._join_anchor = anchors.cost.data[first], first

    def best(self) -> list[int]:
        pushes = []
        node = self._join
        while node:
            origin = self._nodes.data[node + _ORIGIN]
            pushes.append(origin & 0xFFFFF)
            node = origin >> 20
        pushes.reverse()
        anchor = self._join_anchor
        while self._anchors.pushes.data[anchor]:
            pushes.append(self._anchors.pushes.data[anchor])
            anchor += 1
        return pushes

    def run(self) -> None:
        self._add_root()
        self._waiting.extend((self._least_cost >> 30) + 1)
        self._walks.clear()
        self._expand(0, self._walks.start_player)
        level = 1
        while level <= self._least_cost >> 30:
            if self._waiting.data[level]:
                node = self._nodes.length
                self._sort(self._waiting.data[level])
                for group in range(self._groups + 1):
                    self._admit(group, self._width if group else _ALL)
                while node < self._nodes.length:
                    self._try_joining(node)
                    self._expand(node, self._nodes.data[node + _ORIGIN] >> 2 & 0x3FFFF)
                    node += self._fields
            level += 1

    def _points(self, cost: int) -> int:
        return self._first * (cost >> 30) + self._second * (cost & 0x3FFFFFFF)

    def _add_root(self) -> None:
        """It is not marked as seen: a level that starts solved may have to come back to it."""
        anchor, words = self._join_anchor, self._heights.words
        self._nodes.extend(self._fields)
        for box in self._walks.start_boxes:
            self._nodes.data[_KEY] ^= self._floor.keys[box]
        self._nodes.data[_PLACE] = anchor << 16
        self._nodes.data[_HEIGHT] = self._anchors.height.data[anchor]
        for word in range(words):
            self._nodes.data[_RANK + word] = self._anchors.sets.data[anchor * words + word]

    def _sort(self, first: int) -> None:
        """Deal a list of offers into lists by group and rank."""
        for group in range(self._groups + 1):
            self._lowest[group] = _ALL
        offer = first
        while offer:
            group = min(self._offers.data[offer + _PLACE] & 0xFFFF, self._groups)
            self._lowest[group] = min(self._lowest[group], self._offers.data[offer + _RANK])
            offer = self._offers.data[offer + _NEXT]
        offer = first
        while offer:
            group = min(self._offers.data[offer + _PLACE] & 0xFFFF, self._groups)
            rank = min(self._offers.data[offer + _RANK] - self._lowest[group], _RANKS - 1)
            following = self._offers.data[offer + _NEXT]
            self._offers.data[offer + _NEXT] = self._sorted[group * _RANKS + rank]
            self._sorted[group * _RANKS + rank] = offer
            offer = following
            self._floor.budget.spend(4)

    def _admit(self, group: int, room: int) -> None:
        """Make nodes of a group's best offers, and free them all."""
        for place in range(group * _RANKS, (group + 1) * _RANKS):
            offer = self._sorted[place]
            self._sorted[place] = 0
            while offer:
                if room or self.complete:
                    room -= self._consider(offer, room > 0)
                following = self._offers.data[offer + _NEXT]
                self._offers.data[offer + _NEXT] = self._spare
                self._spare = offer
                offer = following
        self._floor.budget.spend(_RANKS >> 2)

    def _consider(self, offer: int, has_room: bool) -> int:
        """Returns how many nodes it added."""
        floor, heights = self._floor, self._heights
        origin, cost = self._offers.data[offer + _ORIGIN], self._offers.data[offer + _COST]
        box = origin >> 2 & 0x3FFFF
        key = self._offers.data[offer + _KEY] ^ floor.keys[floor.size + box]
        floor.budget.spend(12)
        node = self._seen.get(key)
        if node >= 0:
            if cost < self._nodes.data[node + _COST]:  # only by its second measure
                self._nodes.data[node + _ORIGIN] = origin
                self._nodes.data[node + _COST] = cost
            return 0
        if not has_room:
            self.complete = False
            return 0
        floor.budget.count_node()
        node = self._nodes.extend(self._fields)
        self._seen.put(key, node)
        for field in range(_RANK):
            self._nodes.data[node + field] = self._offers.data[offer + field]
        for field in range(_RANK, self._fields):
            self._nodes.data[node + field] = self._nodes.data[(origin >> 20) + field]
        to = box + floor.step[origin & 3]
        self._nodes.data[node + _RANK + heights.word[box]] ^= heights.bit[box]
        self._nodes.data[node + _RANK + heights.word[to]] ^= heights.bit[to]
        return 1

    def _try_joining(self, node: int) -> None:
        """Of equally good ways it keeps the last, so that passes drift."""
        anchors, place = self._anchors, self._nodes.data[node + _PLACE]
        anchor = place >> 16
        player = self._nodes.data[node + _ORIGIN] >> 2 & 0x3FFFF
        is_elsewhere = anchors.pushes.data[anchor] and anchors.player.data[anchor] != player
        if place & 0xFFFF or is_elsewhere:
            return
        cost = self._nodes.data[node + _COST] + anchors.cost.data[anchor]
        if cost <= self._least_cost:
            self._least_cost, self._join, self._join_anchor = cost, node, anchor

    def _lay_out(self, node: int) -> None:
        heights = self._heights
        for i in range(self._box_count):
            self._walks.lift(self._boxes[i])
        count = 0
        for word in range(heights.words):
            bits = self._nodes.data[node + _RANK + word]
            while bits:
                box = heights.square[62 * word + heights.place_of_bit[(bits & -bits) % 67]]
                bits &= bits - 1
                self._walks.put(box)
                self._boxes[count] = box
                count += 1
        self._box_count = count

    def _expand(self, node: int, player: int) -> None:
        walks, floor = self._walks, self._floor
        self._lay_out(node)
        walks.spread(player, 0)
        place = self._nodes.data[node + _PLACE]
        self._anchors.look_round(place >> 16, place & 0xFFFF)
        for i in range(self._box_count):
            box = self._boxes[i]
            for way in range(4):
                step = floor.step[way]
                steps = walks.steps_to(box - step)
                if steps >= 0 and self._heights.bit[box + step] and not walks.is_solid(box + step):
                    self._offer(node, box << 2 | way, steps + 1)
        floor.budget.spend(4 * self._box_count)

    def _offer(self, node: int, push: int, moves: int) -> None:
        floor, heights, anchors = self._floor, self._heights, self._anchors
        box = push >> 2
        to = box + floor.step[push & 3]
        cost = self._nodes.data[node + _COST] + moves * self._move_cost + self._push_cost
        height = self._nodes.data[node + _HEIGHT] + heights.height[to] - heights.height[box]
        if cost + max(height, 0) * (self._move_cost + self._push_cost) > self._least_cost:
            return
        if self._jams(to, push & 3):
            return
        key = self._nodes.data[node + _KEY] ^ floor.keys[box] ^ floor.keys[to]
        anchor, strays = anchors.keyed.get(key), 0
        if anchor < 0:
            anchors.follow(box, to)
            anchor, strays = anchors.anchor, anchors.strays
        theirs = anchors.player.data[anchor]
        apart = abs(self._column[box] - self._column[theirs])
        apart += abs(self._row[box] - self._row[theirs])
        rank = self._points(cost) + anchors.outlook.data[anchor] + self._per_height * height
        rank += self._per_stray * strays + self._per_square * apart
        rank += (key >> self._seed & 255) * self._noise >> 8
        offer = self._spare
        if offer:
            self._spare = self._offers.data[offer + _NEXT]
        else:
            offer = self._offers.extend(_OFFER_FIELDS)
        self._offers.data[offer + _ORIGIN] = node << 20 | push
        self._offers.data[offer + _KEY] = key
        self._offers.data[offer + _COST] = cost
        self._offers.data[offer + _PLACE] = anchor << 16 | strays
        self._offers.data[offer + _HEIGHT] = height
        self._offers.data[offer + _RANK] = rank
        self._offers.data[offer + _NEXT] = self._waiting.data[cost >> 30]
        self._waiting.data[cost >> 30] = offer
        floor.budget.effort += 12

    def _jams(self, to: int, way: int) -> bool:
        """Whether a box pushed there fills a square of four, with some box off the goals."""
        ahead = to + self._floor.step[way]
        if not self._walks.is_solid(ahead):
            return False
        for turn in range(1, 4, 2):
            side = self._floor.step[(way + turn) & 3]
            if self._walks.is_solid(to + side) and self._walks.is_solid(ahead + side):
                at_rest = self._may_stay(to) and self._may_stay(ahead)
                if not (at_rest and self._may_stay(to + side) and self._may_stay(ahead + side)):
                    return True
        return False

    def _may_stay(self, square: int) -> bool:
        return self._floor.wall[square] != 0 or self._heights.is_goal[square] != 0
