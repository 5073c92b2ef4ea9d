"""Jobs that race a search in this process: the first to answer wins."""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from tuigrid.core.jobs import Job, JobError, run_job

T = TypeVar("T")


class Race(Generic[T]):
    """A thread watches the jobs, so the caller only has to look at `answer` now and then.

    One that fails, or whose result does not `count`, drops out.
    """

    def __init__(self, jobs: Sequence[Job[T]], counts: Callable[[T], bool], memory: int) -> None:
        self.answer: T | None = None
        self._loop = asyncio.new_event_loop()

        async def enter(job: Job[T]) -> None:
            with contextlib.suppress(JobError):
                if counts(result := await run_job(job, memory=memory)) and self.answer is None:
                    self.answer = result

        self._entrants = [self._loop.create_task(enter(job)) for job in jobs]
        watching = asyncio.wait(self._entrants)
        self._thread = threading.Thread(target=self._loop.run_until_complete, args=[watching])
        self._thread.start()

    def close(self) -> None:
        """End the jobs, and wait until their processes have gone."""
        for entrant in self._entrants:
            self._loop.call_soon_threadsafe(entrant.cancel)
        self._thread.join()
        self._loop.close()
