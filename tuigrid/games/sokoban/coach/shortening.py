"""The optimiser at work on one level, in the background."""

from collections.abc import Callable, Sequence

import msgspec

from tuigrid.core.jobs import Jobs, job
from tuigrid.core.message import Message, Words
from tuigrid.games.sokoban.coach.jobs import Improvement, improve
from tuigrid.games.sokoban.rules import TitledBoard

SECONDS = 20.0
_GRACE = 60  # seconds beyond its own limit before the job is stopped from outside


class Shortening:
    """A job that joins the `known` solutions, of which the first is the one to beat.

    `found` is the best so far. `ended` is called once: when the time is up, or at `stop`.
    """

    def __init__(
        self,
        jobs: Jobs,
        level: TitledBoard,
        known: Sequence[str],
        seconds: float,
        ended: Callable[["Shortening"], object],
    ) -> None:
        self.level, self.known, self.seconds, self._ended = level, list(known), seconds, ended
        self.found = Improvement(known[0], known[0])
        self.failure: Words = ""
        self._work = jobs.start(
            Message("Optimising"),
            job(improve, list(level.board.rows), self.known, seconds),
            self._finished,
            self._failed,
            seconds + _GRACE,
            hear=self._heard,
        )

    @property
    def better(self) -> dict[str, str]:
        return self.found.shorter_than(self.known[0])

    def stop(self) -> None:
        self._work.cancel()
        self._ended(self)

    def _heard(self, fields: Sequence[object]) -> None:
        self.found = msgspec.convert(fields, Improvement)

    def _finished(self, found: Improvement) -> None:
        self.found = found
        self._ended(self)

    def _failed(self, why: Words) -> None:
        self.failure = why
        self._ended(self)
