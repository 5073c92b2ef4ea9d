"""The other processes on a level, when it has more than one core."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tuigrid.games.sokoban.solver.limits import Stopwatch

if TYPE_CHECKING:
    from tuigrid.core.race import Race

Verdict = tuple[bool, str | None]  # whether it settled the level, and the solution if there is one

# A process takes about this long to start, and most levels take less to solve.
_SECONDS_ALONE = 0.05


class Answered(Exception):
    """A helper has settled the level. `solution` is None if it has proved that there is none."""

    def __init__(self, solution: str | None) -> None:
        self.solution = solution


class Helpers:
    """Called in place of the stopwatch, it starts them, and raises Answered when one has won."""

    def __init__(self, clock: Stopwatch, start: Callable[[], Race[Verdict]]) -> None:
        self._clock, self._start = clock, start
        self._race: Race[Verdict] | None = None

    def __call__(self, nodes: int) -> None:
        if self._race and self._race.answer:
            raise Answered(self._race.answer[1])
        self._clock(nodes)
        if not self._race and self._clock.seconds >= _SECONDS_ALONE:
            self._race = self._start()

    def dismiss(self) -> None:
        if self._race:
            self._race.close()
