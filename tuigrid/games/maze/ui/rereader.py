"""Offering the other ways in which the open file can be read."""

from collections.abc import Callable
from functools import partial

from tuigrid.games.maze.files.plan import Plan, ReadOptions
from tuigrid.ui.dialogs.common import Choice, Menu
from tuigrid.ui.input.actions import action
from tuigrid.ui.screens.page import Page
from tuigrid.ui.sidebar.parts import Buttons, Part


class Rereader:
    """Lets the user read the open file another way. A screen calls `file_opened` for each file."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self.forget()

    def file_opened(self, plan: Plan, then: Callable[[Plan], object]) -> None:
        """Remember a file's plan. `then` gets the new plan if the file is read another way."""
        self._plan: Plan | None = plan
        self._then = then

    def forget(self) -> None:
        self._plan = None

    def _has_alternatives(self) -> bool:
        return bool(self._plan and self._plan.alternatives)

    def buttons(self) -> list[Part]:
        return [Buttons(self.action_reread)] if self._has_alternatives() else []

    @action(
        "I", "Read another way", "Read the file another way, or invert it", when=_has_alternatives
    )
    def action_reread(self) -> None:
        def read(options: ReadOptions) -> None:
            if plan and plan.reread:
                reread = partial(plan.reread, options)
                self._page.jobs.read("Reading", reread, self._then, slow=True)

        if plan := self._plan:
            choices = [
                Choice(other.label, partial(read, other.options)) for other in plan.alternatives
            ]
            about = [f"As it is now: {plan.note}."] * len(choices) if plan.note else []
            self._page.show_dialog(Menu("Read the file another way", choices, about=about))
