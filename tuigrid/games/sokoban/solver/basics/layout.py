"""The floor, boxes laid out on it, and where the player can walk among them.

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
        self.count = self.moved = self.player = self.key = self.changes = 0
        self.solid, self.mark, self.walked = zeros(floor.size), zeros(floor.size), zeros(floor.size)
        self.walked_count = self.home = self.regions = self._stamp = 0
        self.region_start = zeros(floor.area + 2)
        for square in range(self.floor.size):
            if self.floor.wall[square]:
                self.block(square)

    def block(self, square: int) -> None:
        self.solid[square] = 1
        self.mark[square] = _BLOCKED

    def unblock(self, square: int) -> None:
        self.solid[square] = 0
        self.mark[square] = 0

    def clear(self) -> None:
        for i in range(self.count):
            if self.boxes[i]:
                self.unblock(self.boxes[i])
        self.count = self.key = 0
        self.changes += 1

    def add(self, box: int) -> None:
        self.count += 1
        self._put(self.count - 1, box)

    def move(self, i: int, box: int) -> None:
        """Put the i-th box elsewhere."""
        self.moved = i
        if self.boxes[i]:
            self.unblock(self.boxes[i])
            self.key ^= self.floor.keys[self.boxes[i]]
        self._put(i, box)

    def remove(self, i: int) -> None:
        """Take the i-th box off the list. The last takes its place."""
        self.move(i, 0)
        self.count -= 1
        self.boxes[i] = self.boxes[self.count]

    def _put(self, i: int, box: int) -> None:
        self.boxes[i] = box
        self.changes += 1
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
        least = self.flood(self.player, self.home)
        return self.key ^ self.floor.keys[self.floor.size + least]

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
        self.mark[square] = max(old, mark)
        self.walked[tail] = square
        return tail + (old < mark)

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
