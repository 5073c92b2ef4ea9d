"""Which few boxes of a position are worth a trial, and how long a one."""

from __future__ import annotations

from tuigrid.games.sokoban.solver.basics.destination import Destination
from tuigrid.games.sokoban.solver.basics.layout import Layout
from tuigrid.games.sokoban.solver.basics.storage import Index, zeros
from tuigrid.games.sokoban.solver.pruning.trial import Trial

_FIRST_TRY = 12  # positions
_FIRST_RETRY, _FIRST_WIDENING = 16, 32  # meetings
_WIDEST = 23  # boxes


class Suspects:
    """The boxes round a corral, which is a region that they shut off.

    When pulling, the corral is the player's own. A search that is stuck meets the same suspects
    again and again, so those get longer trials, with more boxes.
    """

    def __init__(self, destination: Destination) -> None:
        self._destination, self._floor = destination, destination.floor
        self.trial = Trial(destination)
        self._queue = zeros(destination.floor.area)
        self._meetings = Index(destination.floor.budget)

    def is_dead(self, layout: Layout) -> bool:
        """Needs the layout's regions."""
        if self.trial.patterns.occur_in(layout):
            return True
        if self._destination.sign > 0:
            return layout.regions > 1 and self._is_shut(layout, 0)
        for region in range(1, layout.regions):  # noqa: SIM110 - a generator is slow in C
            if self._is_shut(layout, region):
                return True
        return False

    def _is_shut(self, layout: Layout, region: int) -> bool:
        """A corral's entry in `_meetings` is twice the count, plus 1 if it was last found open."""
        trial, tail = self.trial, layout.region_size(region)
        trial.begin(layout.player)
        for i in range(tail):
            self._queue[i] = layout.walked[layout.region_start[region] + i]
            trial.take_in(layout, self._queue[i])
            self._take_boxes_round(layout, self._queue[i])
        for i in range(trial.few.count):
            self._take_boxes_round(layout, trial.few.boxes[i])
        self._floor.budget.spend(tail + 2 * trial.few.count)
        # To pass over a corral does no harm, so this key can leave out where the player is.
        key = trial.few.key ^ tail
        met = max(self._meetings.get(key), 0)
        self._meetings.put(key, met + 2)
        was_open, met = met & 1, (met >> 1) + 1
        if met > 1 and (met & (met - 1) or met < (_FIRST_WIDENING if was_open else _FIRST_RETRY)):
            return False
        if was_open:
            self._widen(layout, tail, met)
        if trial.convicts(met if was_open else max(4 * met, _FIRST_TRY)):
            self._meetings.put(key, 0)
            return True
        if trial.is_acquitted:
            self._meetings.put(key, 2 * met + 1)
        return False

    def _take_boxes_round(self, layout: Layout, square: int) -> None:
        for side in range(4):
            near = square + self._floor.step[side]
            if layout.solid[near] and not self.trial.few.solid[near]:
                self.trial.take_in(layout, near)

    def _widen(self, layout: Layout, tail: int, met: int) -> None:
        """Take in the squares nearest the queue's, with two boxes for each doubling of `met`."""
        trial, head, most = self.trial, 0, self.trial.few.count
        while met >= _FIRST_WIDENING and most < _WIDEST:
            most += 2
            met >>= 1
        for i in range(trial.few.count):
            self._queue[tail] = trial.few.boxes[i]
            tail += 1
        outside = layout.home if self._destination.sign < 0 else -1
        while head < tail and trial.few.count < most:
            for side in range(4):
                near = self._queue[head] + self._floor.step[side]
                is_new = not (self._floor.wall[near] or trial.has(near))
                if is_new and trial.few.count < most and layout.mark[near] != outside:
                    trial.take_in(layout, near)
                    self._queue[tail] = near
                    tail += 1
            head += 1
        self._floor.budget.spend(2 * tail)
