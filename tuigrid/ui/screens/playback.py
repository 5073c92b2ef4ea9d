"""The one mechanism that plays walks, searches, solutions and replays, a step at a time."""

import time
from collections.abc import Callable, Iterable

from tuigrid.core.clock import Alarm, Clock, Ticker

Steps = Iterable[float | None]
_FRAME = 1 / 30
_BUDGET = 0.02  # seconds of stepping a frame may take, so that keys are still answered
SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 64)


class Playback:
    """Advances `steps`, an iterator that makes one change each time, `rate` times a second.

    A step that yields a number changes the rate from there on.
    """

    def __init__(
        self, clock: Clock, steps: Steps, rate: float, on_end: Callable[[], object]
    ) -> None:
        self.rate, self.speed = rate, 1.0
        self.over = False
        self._clock, self._steps, self._on_end = clock, iter(steps), on_end
        self._alarm: Alarm | None = None
        self._skipping = False
        self._owed = self._ticked = 0.0  # seconds not yet played; when they were last counted

    @property
    def paused(self) -> bool:
        return self._alarm is None

    def resume(self) -> None:
        if self.paused and not self.over:
            self._ticked, self._owed = self._clock.now(), 0
            self._alarm = Ticker(self._clock, _FRAME, self._tick)

    def pause(self) -> None:
        self._skipping = False
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None

    def stop(self) -> None:
        """End here, without `on_end`."""
        self.pause()
        self.over = True

    def step(self) -> None:
        self.pause()
        self._advance()

    def toggle(self) -> None:
        if self.paused:
            self.resume()
        else:
            self.pause()

    def faster(self) -> None:
        self.speed = next((speed for speed in SPEEDS if speed > self.speed), self.speed)

    def slower(self) -> None:
        self.speed = next((speed for speed in SPEEDS[::-1] if speed < self.speed), self.speed)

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
        deadline = time.perf_counter() + _BUDGET
        while not self.paused and (self._skipping or self._owed * self.rate >= 1 - 1e-6):
            self._owed = max(self._owed - 1 / self.rate, 0)
            self._advance()
            if time.perf_counter() > deadline:
                self._owed = min(self._owed, self.speed)
                break


Control = Callable[[Playback], None]
