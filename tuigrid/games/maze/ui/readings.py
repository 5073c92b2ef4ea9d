"""Offering the other ways in which the open file can be read."""

from collections.abc import Callable
from functools import partial

from tuigrid.games.maze.files.plan import Plan, Reading
from tuigrid.ui.dialogs.common import Choice, Menu
from tuigrid.ui.input.actions import action
from tuigrid.ui.screens.page import Page
from tuigrid.ui.sidebar.parts import Buttons, Part


class Readings:
    """A screen tells it of each file that it opens, by `opened`."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self.forget()

    def opened(self, plan: Plan, then: Callable[[Plan], object]) -> None:
        """`then` takes up another reading."""
        self._plan: Plan | None = plan
        self._then = then

    def forget(self) -> None:
        self._plan = None

    def _has_others(self) -> bool:
        return bool(self._plan and self._plan.others)

    def buttons(self) -> list[Part]:
        return [Buttons(self.action_reread)] if self._has_others() else []

    @action("I", "Read another way", "Read the file another way, or invert it", when=_has_others)
    def action_reread(self) -> None:
        def read(reading: Reading) -> None:
            if plan and plan.reread:
                reread = partial(plan.reread, reading)
                self._page.jobs.read("Reading", reread, self._then, slow=True)

        if plan := self._plan:
            choices = [Choice(other.label, partial(read, other.reading)) for other in plan.others]
            about = [f"As it is now: {plan.note}."] * len(choices) if plan.note else []
            self._page.show_dialog(Menu("Read the file another way", choices, about=about))
