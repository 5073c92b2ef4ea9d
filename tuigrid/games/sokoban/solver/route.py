# cython: auto_pickle=False
"""From a list of hauls to LURD."""

from __future__ import annotations

from collections.abc import Iterable

from tuigrid.games.sokoban.solver.hauls import Hauls
from tuigrid.games.sokoban.solver.layout import Floor, Layout
from tuigrid.games.sokoban.solver.storage import zeros

_NO_LIMIT = 1 << 40


class Route:
    """A haul is a box's square, where it goes, and a side of it that the player can then reach."""

    def __init__(self, floor: Floor, boxes: Iterable[int], player: int) -> None:
        self._boxes = sorted(boxes)
        self._player = player
        self._layout = Layout(floor, len(self._boxes))
        self._hauls = Hauls(self._layout)
        self._came = zeros(floor.size)
        self._seen = zeros(floor.size)
        self._queue = zeros(floor.size)
        self._stamp = 0

    def letters(self, hauls: list[tuple[int, int, int]]) -> str:
        layout = self._layout
        layout.arrange(self._boxes, self._player)
        letters: list[str] = []
        for source, to, side in hauls:
            i = layout.index(source)
            layout.walk()
            self._hauls.of_box(i, -1, _NO_LIMIT)
            haul = self._hauls.find(to, side)
            sides = []
            while haul > 0:
                sides.append(self._hauls.side[haul])
                haul = self._hauls.before[haul]
            for side in reversed(sides):
                box, step = layout.boxes[i], layout.floor.step[side]
                self._walk_to(box + step, letters)
                letters.append("RDLU"[side])
                layout.move(i, box - step)
                layout.player = box
        return "".join(letters)

    def _walk_to(self, end: int, letters: list[str]) -> None:
        layout = self._layout
        self._stamp += 1
        self._seen[end] = self._stamp
        self._queue[0] = end
        head, tail = 0, 1
        while head < tail and self._seen[layout.player] != self._stamp:
            square = self._queue[head]
            head += 1
            for side in range(4):
                near = square - layout.floor.step[side]
                if not layout.solid[near] and self._seen[near] != self._stamp:
                    self._seen[near] = self._stamp
                    self._came[near] = side
                    self._queue[tail] = near
                    tail += 1
        while layout.player != end:
            letters.append("lurd"[self._came[layout.player]])
            layout.player += layout.floor.step[self._came[layout.player]]
        layout.floor.budget.spend(tail)
