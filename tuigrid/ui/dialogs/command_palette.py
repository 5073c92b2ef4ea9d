"""The command palette: every action of a screen, and every theme, found by typing.

Textual's own takes keys out of order in a burst, and raises on page-down in a small terminal.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from tuigrid.ui.dialogs.common import LIST_KEYS, Choice, Prompt, choice_row
from tuigrid.ui.dialogs.help import command
from tuigrid.ui.input.actions import Action
from tuigrid.ui.screens.page import ActionScreen
from tuigrid.ui.sidebar.parts import Gap, Part, Rows, Text


class Finder(Prompt):
    ACTIONS = (*LIST_KEYS, Action("palette", "ctrl+p", "Close", method="close"))
    WIDTH = 66

    def __init__(self, screen: ActionScreen) -> None:
        super().__init__("Commands", "", str)
        self.fresh, self.chosen, self._sought = False, 0, ""
        self._commands = [
            (action.label, command(screen, action))
            for action in sorted(screen.offered(), key=lambda action: action.argument is not None)
            if action.name != "palette"
        ]
        for name in screen.shell.available_themes:
            change = partial(screen.shell.choose, "theme", name)
            self._commands.append(("Theme", Choice(f"Theme: {name}", change)))

    def _found(self) -> list[Choice]:
        """Those that have every word typed; first, those whose button or key has that name."""
        typed = self.text.strip().lower()
        if typed != self._sought:
            self._sought, self.chosen = typed, 0
        found = [
            (not label.lower().startswith(typed), choice)
            for label, choice in self._commands
            if all(word in f"{label} {choice.label}".lower() for word in typed.split())
        ]
        return [choice for _, choice in sorted(found, key=lambda ranked: ranked[0])]

    def content(self) -> Iterable[Part]:
        found = self._found()
        yield self.field()
        yield Gap()
        if found:
            yield Rows(len(found), lambda at, width: choice_row(found[at], width), self.chosen)
        else:
            yield Text("No command has those words.", "muted")

    def rows_wanted(self, width: int) -> int:
        return 18  # the same however many are found, so that the field stays put

    def action_shift(self, places: int) -> None:
        last = len(self._found()) - 1
        self.chosen = max(min(self.chosen + places, last), 0)
        self.rewind()

    def action_accept(self) -> None:
        if self._found():
            self.action_choose(self.chosen)

    def action_choose(self, index: int) -> None:
        for choice in self._found()[index : index + 1]:
            self.finish(choice.then)
