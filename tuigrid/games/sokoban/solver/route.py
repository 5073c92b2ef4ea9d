"""From a list of hauls to LURD, with the obvious detours taken out."""

from __future__ import annotations

from collections.abc import Iterable

from tuigrid.games.sokoban.solver.basics.hauls import Hauls
from tuigrid.games.sokoban.solver.basics.layout import Floor, Layout
from tuigrid.games.sokoban.solver.basics.storage import zeros
from tuigrid.games.sokoban.solver.notebook import Haul


class Route:
    def __init__(self, floor: Floor, boxes: Iterable[int], player: int) -> None:
        self._boxes, self._player = sorted(boxes), player
        self._layout = Layout(floor, len(self._boxes))
        self._hauls = Hauls(self._layout)
        self._came, self._seen = zeros(floor.size), zeros(floor.size)
        self._queue = zeros(floor.size)
        self._stamp = 0

    def without_detours(self, hauls: list[Haul], effort: int) -> list[Haul]:
        """Make one haul of a box's two, at the time of either, wherever that adds no push."""
        layout, budget = self._layout, self._layout.floor.budget
        stop = budget.effort + effort
        hauls = list(hauls)
        layout.arrange(self._boxes, self._player)
        first = 0
        while first < len(hauls) and budget.effort < stop:
            if not self._merge(hauls, first):
                self._play(hauls[first : first + 1])
                first += 1
        return hauls

    def _merge(self, hauls: list[Haul], first: int) -> bool:
        """With the layout as it is before the first haul, and left so."""
        second = first + 1
        while second < len(hauls) and hauls[second][0] != hauls[first][1]:
            second += 1
        if second == len(hauls):
            return False
        # One haul more is replayed, so that the player ends up in the same region.
        old = hauls[first : second + 2]
        between, after = hauls[first + 1 : second], hauls[second + 1 : second + 2]
        merged = [(hauls[first][0], hauls[second][1], hauls[second][2])]
        for new in (between + merged + after, merged + between + after):
            pushes = self._try(new)
            if 0 < pushes <= self._try(old):
                hauls[first : second + 2] = new
                return True
        return False

    def _try(self, hauls: list[Haul]) -> int:
        layout = self._layout
        boxes, player = [layout.boxes[i] for i in range(layout.count)], layout.player
        pushes = self._play(hauls)
        layout.arrange(boxes, player)
        return pushes

    def _play(self, hauls: list[Haul]) -> int:
        """Returns the pushes made, or -1 if a haul cannot be made."""
        layout = self._layout
        pushes = 0
        for source, to, side in hauls:
            i = layout.index(source)
            haul = self._find(i, to, side) if i >= 0 else -1
            if haul < 0:
                return -1
            pushes += self._hauls.length[haul]
            layout.move(i, to)
            layout.player = to + layout.floor.step[side]
        return pushes

    def _find(self, i: int, to: int, side: int) -> int:
        """Most hauls are short, so on a large floor it pays to look nearby first."""
        self._layout.walk()
        limit = 256
        while True:
            self._hauls.of_box(i, -1, limit)
            haul = self._hauls.find(to, side)
            if haul >= 0 or self._hauls.count <= limit:
                return haul
            limit *= 8

    def letters(self, hauls: list[Haul]) -> str:
        layout = self._layout
        layout.arrange(self._boxes, self._player)
        letters: list[str] = []
        for source, to, side in hauls:
            i = layout.index(source)
            haul = self._find(i, to, side)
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
