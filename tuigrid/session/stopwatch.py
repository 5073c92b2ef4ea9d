"""The time that a game has taken."""

from collections.abc import Callable

from tuigrid.core.clock import Alarm, Clock


class Stopwatch:
    """While it runs, it calls `on_second` as each second begins."""

    def __init__(self, clock: Clock, on_second: Callable[[], None]) -> None:
        self._clock, self._on_second = clock, on_second
        self._counted = self._since = 0.0
        self._alarm: Alarm | None = None

    @property
    def seconds(self) -> float:
        """Cut to a hundredth and never rounded up, so that the record agrees with the clock."""
        return int(self._exact() * 100 + 1e-6) / 100

    @property
    def running(self) -> bool:
        return self._alarm is not None

    def set(self, seconds: float) -> None:
        self.stop()
        self._counted = seconds

    def start(self) -> None:
        if self._alarm is None:
            self._since = self._clock.now()
            self._alarm = self._clock.after(1 - self._counted % 1, self._next_second)

    def stop(self) -> bool:
        """Returns whether it was running."""
        self._counted, alarm, self._alarm = self._exact(), self._alarm, None
        if alarm:
            alarm.cancel()
        return alarm is not None

    def _exact(self) -> float:
        return self._counted + (self._clock.now() - self._since if self._alarm else 0)

    def _next_second(self) -> None:
        self._alarm = self._clock.after(int(self.seconds) + 1 - self._exact(), self._next_second)
        self._on_second()
