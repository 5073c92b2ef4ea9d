"""Time as games and screens see it. Tests swap in a clock that they step."""

import time
from collections.abc import Callable
from datetime import datetime
from typing import Protocol


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> float:
        """Monotonic seconds."""
        return time.monotonic()

    def wall(self) -> datetime:
        """The local date and time."""
        return datetime.now().astimezone()

    def after(self, seconds: float, call: Callable[[], object]) -> Alarm:
        """Call once, from the running event loop."""
        import asyncio  # headless commands do without it

        return asyncio.get_running_loop().call_later(seconds, call)


def local_time(seconds: float) -> datetime:
    """A stored time, to the second. One that no calendar holds is brought within range."""
    day = 24 * 3600
    return datetime.fromtimestamp(int(min(max(seconds, 2 * day), 1000 * 365 * day))).astimezone()


class Timers(Clock):
    """One owner's use of a clock. Each call goes through `run`, and none is made after `close`."""

    def __init__(self, clock: Clock, run: Callable[[Callable[[], object]], None]) -> None:
        self._clock, self._run, self._open = clock, run, True

    def now(self) -> float:
        return self._clock.now()

    def wall(self) -> datetime:
        return self._clock.wall()

    def after(self, seconds: float, call: Callable[[], object]) -> Alarm:
        return self._clock.after(seconds, lambda: self._run(call) if self._open else None)

    def close(self) -> None:
        self._open = False


class Ticker:
    """Calls every `period` seconds. Late ticks are dropped, so step a simulation by `now`."""

    def __init__(self, clock: Clock, period: float, call: Callable[[], object]) -> None:
        self._clock, self._period, self._call = clock, period, call
        self._due = clock.now() + period
        self._alarm = clock.after(period, self._tick)

    def _tick(self) -> None:
        now = self._clock.now()
        missed = max((now - self._due) // self._period, 0)
        self._due += (missed + 1) * self._period
        self._alarm = self._clock.after(self._due - now, self._tick)
        self._call()

    def cancel(self) -> None:
        self._alarm.cancel()
