"""A dialog that shows a job's progress. Closing it cancels the job."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from tuigrid.core.errors import InputError
from tuigrid.core.jobs import JobError, run_job
from tuigrid.ui.dialogs.common import Modal
from tuigrid.ui.input.actions import Action
from tuigrid.ui.sidebar.lines import bar
from tuigrid.ui.sidebar.parts import Button, Buttons, Gap, Part, Row, Text


class Waiting(Modal):
    ACTIONS = (Action("accept", "enter", "Close", method="close"),)

    def __init__(
        self,
        title: str,
        function: str,
        arguments: dict[str, Any],
        then: Callable[[Any], object],
        seconds: float,
    ) -> None:
        super().__init__(title)
        self._order, self._then, self._seconds = (function, arguments), then, seconds
        self._share, self._failure = 0.0, ""

    def content(self) -> Iterable[Part]:
        yield (
            Text(self._failure, "bad")
            if self._failure
            else Row(*bar(self._share, self.WIDTH - 4, "info", self.appearance))
        )
        yield Gap()
        yield Buttons(Button("Close" if self._failure else "Cancel", "close", lit=True))

    def on_mount(self) -> None:
        self._job = self.shell.spawn(self._wait())

    def on_unmount(self) -> None:
        self._job.cancel()

    def _progress(self, share: float) -> None:
        self._share = share
        self.redraw()

    async def _wait(self) -> None:
        try:
            result = await run_job(*self._order, on_progress=self._progress, seconds=self._seconds)
        except (InputError, JobError) as error:
            self._failure = str(error)
            self.redraw()
        else:
            self.finish(self._then, result)
