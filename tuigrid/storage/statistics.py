"""Bests, streaks and trends: views of a game's records."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from tuigrid.core.message import Message, Words
from tuigrid.storage.records import Record


class Verdict(Enum):
    """How a game compares with the best before it."""

    NEW_BEST = auto()
    EQUAL = auto()
    BEHIND = auto()
    UNRANKED = auto()
    """It would be the best, but it had help."""


class Comparison(NamedTuple):
    verdict: Verdict
    earlier_best: float | None


class Measure(NamedTuple):
    """The entry of `Record.stats` that ranks games of one board, and that the trend plots."""

    stat: str
    label: Words
    highest: bool = False
    show: Callable[[float], str] = "{:,.0f}".format
    wins_only: bool = True
    """False where a lost game still makes the score table."""

    def counts(self, record: Record) -> bool:
        ended_well = record.won or not self.wins_only
        return ended_well and not record.assisted and self.stat in record.stats

    def trend(self, records: Iterable[Record]) -> list[float]:
        return [record.stats[self.stat] for record in records if self.counts(record)]

    def best(self, records: Iterable[Record]) -> Record | None:
        """Return the best record that counts. Of two equal records, the earlier is the best."""
        return min(filter(self.counts, records), key=self._rank, default=None)

    def compare(self, record: Record, earlier: Iterable[Record]) -> Comparison:
        """Say how a game compares with the best before it. Every game's new best is found here."""
        holder = self.best(earlier)
        was = holder.stats[self.stat] if holder else None
        if holder and self._rank(record) >= self._rank(holder):
            equal = self._rank(record) == self._rank(holder)
            return Comparison(Verdict.EQUAL if equal else Verdict.BEHIND, was)
        return Comparison(Verdict.NEW_BEST if self.counts(record) else Verdict.UNRANKED, was)

    def _rank(self, record: Record) -> float:
        return -record.stats[self.stat] if self.highest else record.stats[self.stat]

    def bests(self, records: Iterable[Record]) -> list[Record]:
        """The best game of each board."""
        found: dict[str, Record] = {}
        for record in filter(self.counts, records):
            if self._rank(record) < self._rank(found.setdefault(record.board, record)):
                found[record.board] = record
        return list(found.values())


MOVES = Measure("moves", Message("Moves"))


class Streak(NamedTuple):
    now: int
    longest: int


def day_streak(days: Iterable[date], today: date) -> Streak:
    """Days in a row. A streak that reached yesterday is still alive."""
    numbers = sorted({day.toordinal() for day in days})
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    alive = (run for run in runs if run[0] <= today.toordinal() <= run[-1] + 1)
    return Streak(len(next(alive, [])), max(map(len, runs), default=0))


def win_streak(records: Sequence[Record]) -> Streak:
    """Wins in a row without help, given records oldest first."""
    outcomes = (record.won and not record.assisted for record in records)
    runs = [len(list(run)) if clean else 0 for clean, run in groupby(outcomes)]
    return Streak(runs[-1] if runs else 0, max(runs, default=0))


def daily_result(records: Iterable[Record], day: date) -> Record | None:
    """The first attempt at a day's game: later tries know too much to count."""
    return next((record for record in records if record.daily == day.isoformat()), None)


def daily_line(title: Words, record: Record) -> Message:
    """A result to copy and share."""
    day, result = record.daily, record.result
    if record.assisted:
        return Message(
            "tuigrid daily {day} {game}: {result} (with help)", day=day, game=title, result=result
        )
    return Message("tuigrid daily {day} {game}: {result}", day=day, game=title, result=result)
