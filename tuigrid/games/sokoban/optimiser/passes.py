"""Passes of vicinity search and reordering, widened while time remains."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from random import Random

from tuigrid.games.sokoban.optimiser.anchors import Heights
from tuigrid.games.sokoban.optimiser.reordering import Reordering
from tuigrid.games.sokoban.optimiser.settings import (
    FEWEST_MOVES,
    FEWEST_PUSHES,
    Aim,
    Beam,
    Schedule,
)
from tuigrid.games.sokoban.optimiser.vicinity import Vicinity
from tuigrid.games.sokoban.optimiser.walks import Walks
from tuigrid.games.sokoban.solver.basics.storage import MemoryFull

Pushes = list[int]
_DETOURS_KEPT = 2


class Passes:
    """Every solution that a pass ends with goes to `offer`, even if a limit has cut it short."""

    def __init__(
        self,
        walks: Walks,
        heights: Heights,
        aim: Aim,
        schedule: Schedule,
        offer: Callable[[Pushes], object],
    ) -> None:
        self._walks, self._heights, self._aim = walks, heights, aim
        self._schedule, self._offer = schedule, offer
        self._dice = Random(0)

    def run(self, best: Pushes, others: Sequence[Pushes]) -> None:
        """Returns when the last solution offered is proved the optimum. A limit raises GaveUp."""
        aim, schedule = self._aim, self._schedule
        other_aim = FEWEST_PUSHES if aim == FEWEST_MOVES else FEWEST_MOVES
        detours: deque[Pushes] = deque(maxlen=_DETOURS_KEPT)
        width, may_widen = 1.0, True
        best = self._reordered(best)
        while True:
            before = self._cost(best)
            try:
                if self._dice.random() < schedule.detours:
                    detours.append(self._reordered(self._search(other_aim, width, [best])[0]))
                best, proved = self._search(aim, width, [best, *others, *detours])
            except MemoryFull:
                if width < 2:
                    raise
                width, may_widen = width / 2, False
                continue
            if proved:
                return
            best = self._reordered(best)
            if may_widen and self._cost(best) >= before * (1 - schedule.least_gain):
                width *= schedule.growth

    def _cost(self, pushes: Pushes) -> int:
        return self._aim.cost(self._walks.moves_of(pushes), len(pushes))

    def _reordered(self, pushes: Pushes) -> Pushes:
        reordering = Reordering(self._walks, pushes, self._schedule.span)
        try:
            reordering.run()
        finally:
            self._offer(pushes := reordering.pushes())
        return pushes

    def _search(self, aim: Aim, width: float, known: Sequence[Pushes]) -> tuple[Pushes, bool]:
        pick, schedule = self._dice.choice, self._schedule
        beam = Beam(
            width=int(width),
            strays=pick(schedule.strays),
            first=pick(schedule.first),
            second=int(aim == FEWEST_PUSHES),  # short walks keep to the boxes that belong together
            height=pick(schedule.height),
            stray=pick(schedule.stray),
            distance=pick(schedule.distance),
            noise=pick(schedule.noise),
            seed=self._dice.getrandbits(16),
        )
        vicinity = Vicinity(self._walks, self._heights, aim, beam)
        for pushes in known:
            vicinity.add(pushes)
        try:
            vicinity.run()
        finally:
            self._offer(best := vicinity.best())
        return best, vicinity.complete
