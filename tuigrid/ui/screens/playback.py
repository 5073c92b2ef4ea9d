"""The one mechanism that plays walks, searches, solutions and replays, a step at a time."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable

from textual.message_pump import MessagePump

from tuigrid.ui.clock import Alarm, Clock

_FRAME = 1 / 30
_BUDGET = 0.02  # seconds of stepping a frame may take, so that keys are still answered
SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 64)


class Playback:
    """Advances `steps`, an iterator that makes one change each time, `rate` times a second.

    A step that yields a number changes the rate from there on.
    """

    def __init__(
        self,
        clock: Clock,
        owner: MessagePump,
        steps: Iterable[float | None],
        rate: float,
        on_change: Callable[[], None],
        on_end: Callable[[], None],
    ) -> None:
        self.rate, self.speed = rate, 1.0
        self.over = False
        self._clock, self._owner, self._steps = clock, owner, iter(steps)
        self._on_change, self._on_end = on_change, on_end
        self._alarm: Alarm | None = None
        self._skipping = False
        self._owed = self._ticked = 0.0  # seconds not yet played; when they were last counted

    @property
    def paused(self) -> bool:
        return self._alarm is None

    def resume(self) -> None:
        if self.paused and not self.over:
            self._ticked, self._owed = self._clock.now(), 0
            self._alarm = self._clock.every(self._owner, _FRAME, self._tick)

    def pause(self) -> None:
        self._skipping = False
        if self._alarm:
            self._alarm.stop()
            self._alarm = None

    def stop(self) -> None:
        """End here, without `on_end`."""
        self.pause()
        self.over = True

    def step(self) -> None:
        self.pause()
        self._advance()

    def change_speed(self, notches: int) -> None:
        index = SPEEDS.index(self.speed) + notches
        self.speed = SPEEDS[min(max(index, 0), len(SPEEDS) - 1)]

    def skip(self) -> None:
        """Run to the end as fast as possible, still answering keys if that takes a while."""
        self.resume()
        self._skipping = True
        self._tick()

    def finish(self) -> None:
        """Run to the end now."""
        while not self.over:
            self._advance()

    def _advance(self) -> None:
        try:
            rate = next(self._steps)
        except StopIteration:
            if not self.over:
                self.stop()
                self._on_end()
        else:
            self.rate = rate or self.rate

    def _tick(self) -> None:
        now = self._clock.now()
        self._owed += (now - self._ticked) * self.speed
        self._ticked = now
        deadline, stepped = time.perf_counter() + _BUDGET, False
        while not self.paused and (self._skipping or self._owed * self.rate >= 1 - 1e-6):
            self._owed = max(self._owed - 1 / self.rate, 0)
            self._advance()
            stepped = True
            if time.perf_counter() > deadline:
                self._owed = min(self._owed, self.speed)
                break
        if stepped:
            self._on_change()
