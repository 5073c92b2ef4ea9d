"""The player's shortest walks between pushes.

A push is one number: the box's square times four, plus its way, numbered as in LURD.
"""

from __future__ import annotations

from collections.abc import Sequence

from tuigrid.games.sokoban.solver.basics.layout import Floor
from tuigrid.games.sokoban.solver.basics.storage import zeros

_SOLID = 1 << 62


class Walks:
    """Boxes on a floor. Each `spread` marks with larger numbers, so old marks need no clearing."""

    def __init__(self, floor: Floor, boxes: Sequence[int], player: int) -> None:
        self.floor = floor
        self.start_boxes, self.start_player = list(boxes), player
        self._marks = zeros(floor.size)
        self._queue = zeros(floor.area + 1)
        self._base = 0
        for square in range(floor.size):
            self._marks[square] = _SOLID * self.floor.wall[square]

    def put(self, box: int) -> None:
        self._marks[box] = _SOLID

    def lift(self, box: int) -> None:
        self._marks[box] = 0

    def is_solid(self, square: int) -> bool:
        return self._marks[square] == _SOLID

    def clear(self) -> None:
        for i in range(self.floor.area):
            self.lift(self.floor.squares[i])

    def reset(self) -> None:
        """Lay the boxes out as the level starts."""
        self.clear()
        for box in self.start_boxes:
            self.put(box)

    def spread(self, start: int, end: int) -> None:
        """Measure the walks from a square. It stops early at `end`, which may be 0 for nowhere."""
        down = self.floor.step[3]
        self._base += self.floor.area + 1
        self._marks[start] = self._base
        self._queue[0] = start
        head, tail = 0, 1
        while head < tail:
            square = self._queue[head]
            if square == end:
                break
            head += 1
            mark = self._marks[square] + 1
            tail = self._enter(square - 1, mark, tail)
            tail = self._enter(square + 1, mark, tail)
            tail = self._enter(square - down, mark, tail)
            tail = self._enter(square + down, mark, tail)
        self.floor.budget.spend(tail + 4)

    def _enter(self, square: int, mark: int, tail: int) -> int:
        """Written without a branch, which the processor could not predict."""
        old = self._marks[square]
        fresh = old < self._base
        self._marks[square] = old + (mark - old) * fresh
        self._queue[tail] = square
        return tail + fresh

    def steps_to(self, square: int) -> int:
        """After `spread`. It is -1 if there is no way."""
        mark = self._marks[square]
        return mark - self._base if self._base <= mark < _SOLID else -1

    def make(self, player: int, push: int) -> int:
        """Walk and push. Returns the moves taken, or -1 if it cannot be done."""
        box, step = push >> 2, self.floor.step[push & 3]
        if not self.is_solid(box) or self.is_solid(box + step) or self.is_solid(box - step):
            return -1
        self.spread(player, box - step)
        steps = self.steps_to(box - step)
        if steps < 0:
            return -1
        self.lift(box)
        self.put(box + step)
        return steps + 1

    def take_back(self, push: int) -> None:
        self.lift((push >> 2) + self.floor.step[push & 3])
        self.put(push >> 2)

    def moves_of(self, pushes: list[int]) -> int:
        """From the start of the level."""
        self.reset()
        player, moves = self.start_player, 0
        for push in pushes:
            moves += self.make(player, push)
            player = push >> 2
        return moves

    def letters(self, pushes: list[int]) -> str:
        """From the start of the level. A walk turns as seldom as going straight on allows."""
        self.reset()
        player = self.start_player
        letters: list[str] = []
        for push in pushes:
            way = push & 3
            box = push >> 2
            square = box - self.floor.step[way]
            self.spread(player, square)
            backwards = ["LURD"[way]]
            for steps in range(self.steps_to(square) - 1, -1, -1):
                while self.steps_to(square - self.floor.step[way]) != steps:
                    way = (way + 1) & 3
                square -= self.floor.step[way]
                backwards.append("lurd"[way])
            letters += reversed(backwards)
            self.lift(box)
            self.put(box + self.floor.step[push & 3])
            player = box
        return "".join(letters)
