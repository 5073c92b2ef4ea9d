"""Time as the screens see it. Tests swap in a clock that they step."""

import time
from collections.abc import Callable
from datetime import datetime
from typing import Protocol

from textual.message_pump import MessagePump


class Alarm(Protocol):
    def stop(self) -> None: ...


class Clock:
    def now(self) -> float:
        """Monotonic seconds."""
        return time.monotonic()

    def wall(self) -> datetime:
        """The local date and time."""
        return datetime.now().astimezone()

    def after(self, owner: MessagePump, seconds: float, call: Callable[[], object]) -> Alarm:
        return owner.set_timer(seconds, call)

    def every(self, owner: MessagePump, seconds: float, call: Callable[[], object]) -> Alarm:
        """Late ticks are dropped, so step a simulation by `now`, not by counting them."""
        return owner.set_interval(seconds, call)
