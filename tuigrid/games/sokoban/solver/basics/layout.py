"""The floor, and boxes laid out on it: where the player can walk, and what a box would cut off.

Sides are numbered as in LURD: 0 left, 1 up, 2 right, 3 down. A set of sides is a 4-bit mask.
"""

from __future__ import annotations

import hashlib
from array import array
from collections.abc import Iterable

from tuigrid.games.sokoban.solver.basics.storage import Budget, zeros

_BLOCKED = 1 << 62


class Floor:
    """What never changes. An island is a group of walls that touch, if only at a corner."""

    def __init__(self, width: int, height: int, squares: Iterable[int], budget: Budget) -> None:
        self.budget = budget
        self.size = width * height
        self.squares = array("q", sorted(squares))
        self.area = len(self.squares)
        self.step = array("q", [-1, -width, 1, width])
        self.corner = array("q", [-1 - width, 1 - width, 1 + width, width - 1])
        # Two random keys a square: one for a box, one for the player.
        self.keys = array("q", hashlib.shake_128(b"sokoban").digest(16 * self.size))
        self.wall = array("q", [1]) * self.size
        for i in range(self.area):
            self.wall[self.squares[i]] = 0
        self.island = zeros(self.size)
        self.islands = 0
        self._find_islands()

    def _find_islands(self) -> None:
        stack = zeros(self.size)
        for first in range(self.size):
            if self.island[first] or not self.wall[first]:
                continue
            self.islands += 1
            self.island[first] = self.islands
            stack[0] = first
            height = 1
            while height:
                height -= 1
                square = stack[height]
                # A step off one edge lands on the other, which is the same outer wall.
                for way in range(8):
                    near = square + (self.step[way] if way < 4 else self.corner[way - 4])
                    if 0 <= near < self.size and self.wall[near] and not self.island[near]:
                        self.island[near] = self.islands
                        stack[height] = near
                        height += 1


class Layout:
    """Boxes and the player. A box that has been taken away is listed on square 0.

    A flood writes a new, larger number into `mark`, so that old marks never need clearing.
    """

    def __init__(self, floor: Floor, capacity: int) -> None:
        self.floor = floor
        self.boxes = zeros(capacity)
        self.count = 0
        self.moved = 0
        self.player = 0
        self.key = 0
        self.solid = zeros(floor.size)
        self.mark = zeros(floor.size)
        self.walked = zeros(floor.size)
        self.walked_count = 0
        self.home = 0
        self.least = 0
        self.regions = 0
        self.region_start = zeros(floor.area + 2)
        self.bridges = 0
        self._stamp = 0
        self._member = zeros(floor.size)
        self._group = zeros(floor.islands + capacity + 1)
        for square in range(self.floor.size):
            if self.floor.wall[square]:
                self.block(square)
                self._member[square] = self.floor.island[square]

    def block(self, square: int) -> None:
        self.solid[square] = 1
        self.mark[square] = _BLOCKED

    def unblock(self, square: int) -> None:
        self.solid[square] = 0
        self.mark[square] = 0
        self._member[square] = 0

    def clear(self) -> None:
        for i in range(self.count):
            if self.boxes[i]:
                self.unblock(self.boxes[i])
        self.count = 0
        self.key = 0

    def add(self, box: int) -> None:
        self.count += 1
        self._put(self.count - 1, box)

    def move(self, i: int, box: int) -> None:
        """Put the i-th box elsewhere."""
        self.moved = i
        self.unblock(self.boxes[i])
        self.key ^= self.floor.keys[self.boxes[i]]
        self._put(i, box)

    def _put(self, i: int, box: int) -> None:
        self.boxes[i] = box
        if box:
            self.block(box)
            self.key ^= self.floor.keys[box]

    def arrange(self, boxes: Iterable[int], player: int) -> None:
        self.clear()
        for box in boxes:
            self.add(box)
        self.player = player

    def index(self, square: int) -> int:
        """Which box stands on a square, or -1."""
        for i in range(self.count):
            if self.boxes[i] == square:
                return i
        return -1

    def walk(self) -> int:
        """Mark the player's region with `home`. Returns the key of the position."""
        self._stamp += 1
        self.home = self._stamp
        self.walked_count = 0
        self.least = self.flood(self.player, self.home)
        return self.key ^ self.floor.keys[self.floor.size + self.least]

    def flood(self, start: int, mark: int) -> int:
        """Mark a region unseen since `walk` and list it in `walked`. Returns its least square."""
        down = self.floor.step[3]
        head = self.walked_count
        tail = head + 1
        least = start
        self.walked[head] = start
        self.mark[start] = mark
        while head < tail:
            square = self.walked[head]
            head += 1
            least = min(least, square)
            tail = self._enter(square - 1, mark, tail)
            tail = self._enter(square + 1, mark, tail)
            tail = self._enter(square - down, mark, tail)
            tail = self._enter(square + down, mark, tail)
        self.floor.budget.spend(tail - self.walked_count + 4)
        self.walked_count = tail
        return least

    def _enter(self, square: int, mark: int, tail: int) -> int:
        """Written without a branch, which the processor could not predict."""
        old = self.mark[square]
        fresh = old < self.home
        self.mark[square] = old + (mark - old) * fresh
        self.walked[tail] = square
        return tail + fresh

    def find_regions(self) -> None:
        """After `walk`: region r gets the mark `home + r`, and is in `walked` from its start."""
        self.regions = 1
        for i in range(self.floor.area):
            square = self.floor.squares[i]
            if self.mark[square] < self.home:
                self.region_start[self.regions] = self.walked_count
                self.flood(square, self.home + self.regions)
                self.regions += 1
        self.region_start[self.regions] = self.walked_count
        self._stamp += self.regions

    def one_square_a_region(self) -> list[int]:
        self.walk()
        self.find_regions()
        return [self.walked[self.region_start[region]] for region in range(self.regions)]

    def region_size(self, region: int) -> int:
        return self.region_start[region + 1] - self.region_start[region]

    def reached_sides(self, square: int) -> int:
        """After `walk`: the sides of a square that the player can get to."""
        sides = 0
        for side in range(4):
            if self.mark[square + self.floor.step[side]] == self.home:
                sides |= 1 << side
        return sides

    def group(self, without: int) -> None:
        """Join the walls and boxes that touch, but for box number `without`, ready for `shape`.

        `bridges` counts the joins between islands: each closes a way round for the player.
        """
        floor = self.floor
        members = floor.islands + self.count + 1
        for member in range(members):
            self._group[member] = member
        for i in range(self.count):
            if self.boxes[i]:
                self._member[self.boxes[i]] = 0
        self.bridges = 0
        for i in range(self.count):
            box = self.boxes[i]
            if i == without or not box:
                continue
            own = floor.islands + 1 + i
            self._member[box] = own
            for way in range(4):
                other = self._member[box + floor.step[way]]
                if other:
                    own = self._join(own, other)
                other = self._member[box + floor.corner[way]]
                if other:
                    own = self._join(own, other)
        for member in range(members):
            self._group[member] = self._group[self._group[member]]
        floor.budget.spend(3 * self.count + (members >> 1))

    def _join(self, root: int, member: int) -> int:
        """The lower number leads, so a group that holds a wall is named for an island."""
        while self._group[member] != member:
            self._group[member] = self._group[self._group[member]]
            member = self._group[member]
        if member == root:
            return root
        low, high = min(root, member), max(root, member)
        if high <= self.floor.islands:
            self.bridges += 1
        self._group[high] = low
        return low

    def shape(self, square: int) -> int:
        """What a box on a free square would do, found from its eight neighbours and no flood.

        It parts two of its sides exactly when one group of obstacles touches it on both ways
        round. Bits 4s to 4s+3 hold the sides joined to side s; bits 16 to 18 count the pieces
        that its region falls into, and the bits from 20 the bridges that it makes.
        """
        down = self.floor.step[3]
        left, right = self._member[square - 1], self._member[square + 1]
        above, below = self._member[square - down], self._member[square + down]
        a = self._group[left or above or self._member[square - 1 - down]]
        b = self._group[above or right or self._member[square + 1 - down]]
        c = self._group[right or below or self._member[square + 1 + down]]
        d = self._group[below or left or self._member[square - 1 + down]]
        if not a | b | c | d:
            return 0x1FFFF
        ab, ac, ad = a != 0 and a == b, a != 0 and a == c, a != 0 and a == d
        bc, bd, cd = b != 0 and b == c, b != 0 and b == d, c != 0 and c == d
        joined = (not left) | (not above) << 5 | (not right) << 10 | (not below) << 15
        if not (ab or ac or ad):
            joined |= 0x0012
        if not (ab or bc or bd):
            joined |= 0x0240
        if not (ac or bc or cd):
            joined |= 0x4800
        if not (ad or bd or cd):
            joined |= 0x1008
        if not (ac or ad or bc or bd):
            joined |= 0x0104
        if not (ab or ac or bd or cd):
            joined |= 0x2080
        pieces = joined & 1
        pieces += (joined & 0x30) == 0x20
        pieces += (joined & 0x700) == 0x400
        pieces += (joined & 0xF000) == 0x8000
        islands = self.floor.islands
        touched = 0
        touched += 0 < a <= islands
        touched += 0 < b <= islands and not ab
        touched += 0 < c <= islands and not (ac or bc)
        touched += 0 < d <= islands and not (ad or bd or cd)
        return joined | pieces << 16 | max(touched - 1, 0) << 20
