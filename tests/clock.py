"""A clock that the test steps."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from tuigrid.core.clock import Clock


@dataclass
class SteppedAlarm:
    due: float
    call: object
    spent: bool = False

    def cancel(self):
        self.spent = True


class SteppedClock(Clock):
    def __init__(self):
        self.time, self.alarms = 0.0, []

    def now(self):
        return self.time

    def wall(self):
        return datetime(2026, 3, 14, 12, tzinfo=UTC) + timedelta(seconds=self.time)

    def after(self, seconds, call):
        self.alarms.append(SteppedAlarm(self.time + seconds, call))
        return self.alarms[-1]

    def advance(self, seconds):
        end = self.time + seconds
        while True:
            self.alarms = [alarm for alarm in self.alarms if not alarm.spent]
            alarm = min(self.alarms, key=lambda alarm: alarm.due, default=None)
            if alarm is None or alarm.due > end + 1e-9:
                break
            self.time, alarm.spent = alarm.due, True
            alarm.call()
        self.time = end
