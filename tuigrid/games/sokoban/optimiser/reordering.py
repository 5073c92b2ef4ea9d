"""Saving walks by making the same pushes in another order."""

from __future__ import annotations

from array import array

from tuigrid.games.sokoban.optimiser.walks import Walks
from tuigrid.games.sokoban.solver.basics.storage import zeros


class Reordering:
    """Exchanges two neighbouring blocks of runs wherever that saves moves.

    A run is the pushes of one box in a row, and a block has up to `span` of them. `pushes` is a
    solution at every moment, so the work may be stopped.
    """

    def __init__(self, walks: Walks, pushes: list[int], span: int) -> None:
        self._walks = walks
        self._floor = walks.floor
        self._span = span
        self._count = len(pushes)
        self._pushes = array("q", pushes)
        self._moves = zeros(len(pushes))  # of each push, with the walk to it

    def pushes(self) -> list[int]:
        return self._between(0, self._count)

    def run(self) -> None:
        walks = self._walks
        walks.reset()
        self._measure(0, self._count)
        first = 0
        while first < self._count:
            if not (self._begins_run(first) and self._exchange_from(first)):
                walks.make(self._player_before(first), self._pushes[first])
                first += 1

    def _player_before(self, i: int) -> int:
        return self._pushes[i - 1] >> 2 if i else self._walks.start_player

    def _begins_run(self, i: int) -> bool:
        if i == 0 or i == self._count:
            return True
        last = self._pushes[i - 1]
        return self._pushes[i] >> 2 != (last >> 2) + self._floor.step[last & 3]

    def _measure(self, first: int, end: int) -> None:
        for i in range(first, end):
            self._moves[i] = self._walks.make(self._player_before(i), self._pushes[i])
        self._take_back(first, end)

    def _take_back(self, first: int, end: int) -> None:
        for i in range(end - 1, first - 1, -1):
            self._walks.take_back(self._pushes[i])

    def _exchange_from(self, first: int) -> bool:
        """With the boxes as they are before that push, and left so."""
        runs = 0
        for second in range(first + 1, self._count):
            if not self._begins_run(second):
                continue
            end = self._block_to_advance(first, second)
            if end:
                exchanged = self._between(second, end) + self._between(first, second)
                for i in range(first, end):
                    self._pushes[i] = exchanged[i - first]
                self._measure(first, min(end + 1, self._count))
                return True
            runs += 1
            if runs == self._span:
                break
        return False

    def _between(self, first: int, end: int) -> list[int]:
        return [self._pushes[i] for i in range(first, end)]

    def _block_to_advance(self, first: int, second: int) -> int:
        """The end of a block from `second` that is better made before `first`, or 0."""
        player = self._player_before(first)
        end = second
        extra = runs = found = 0
        while end < self._count and runs < self._span and not found:
            moves = self._walks.make(player, self._pushes[end])
            if moves < 0:
                break
            extra += moves - self._moves[end]
            player = self._pushes[end] >> 2
            end += 1
            if self._begins_run(end):
                runs += 1
                if self._pays_to_delay(first, second, end, extra):
                    found = end
        self._take_back(second, end)
        return found

    def _pays_to_delay(self, first: int, second: int, end: int, extra: int) -> bool:
        """Try the first block after the second. It gives up once no last walk could make it pay."""
        walks = self._walks
        hope = self._moves[end] - 1 if end < self._count else 0
        player = self._pushes[end - 1] >> 2
        done = first
        while done < second and (done == first or extra < hope):
            moves = walks.make(player, self._pushes[done])
            if moves < 0:
                break
            extra += moves - self._moves[done]
            player = self._pushes[done] >> 2
            done += 1
        pays = done == second and extra < hope
        if pays and end < self._count:
            moves = walks.make(player, self._pushes[end])
            pays = moves > 0 and extra + moves < self._moves[end]
            if moves > 0:
                walks.take_back(self._pushes[end])
        self._take_back(first, done)
        return pays
